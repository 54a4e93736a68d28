"""Games that the judge plays by the real rules, and what each position in them turned out to be worth."""

from dataclasses import dataclass, field
from random import Random

import numpy as np

from tableside_rules.agenda import settle
from tableside_rules.game import Choice, End, Request, Roll
from tableside_rules.paper_mech import PaperMech, stand_off
from tableside_rules.paper_mech.adviser.chances import rolled_out
from tableside_rules.paper_mech.adviser.features import Features, features
from tableside_rules.paper_mech.adviser.judge import HURRY, Judge, reward_for
from tableside_rules.paper_mech.plans import plans
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.tables import CIRCLES

THROWS = 5
"""Each roll is made so often and the results averaged, though only the first is played on."""
LONGEST = 700


@dataclass
class Game:
    state: State
    request: Request
    whole: bool
    """It began at the first wave, so that it counts towards the share won."""
    positions: list[State] = field(default_factory=list)
    expected: list[float] = field(default_factory=list)
    """The worth of each position, by a look one step ahead."""
    following: list[tuple[float, float]] = field(default_factory=list)
    """For the position that did follow: what the judge made of it, and how much it counts."""

    @property
    def going(self) -> bool:
        return not isinstance(self.request, End) and len(self.positions) < LONGEST

    def targets(self, trace: float) -> list[float]:
        """By TD(lambda), where `trace` is the lambda."""
        targets = self.expected[:]
        for number in reversed(range(len(targets) - 1)):
            judged, share = self.following[number]
            targets[number] += trace * share * (targets[number + 1] - judged)
        return targets


def new_game(setup: dict[str, str], rng: Random) -> Game:
    """Some begin at a later wave with some damage, which a weak judge would seldom live to see."""
    state = PaperMech().start(setup)
    if not (whole := rng.random() < 0.6):
        state.wave = rng.randint(2, len(state.edition.waves))
        wear = rng.random() ** 2 / 2
        for location, count in CIRCLES.items():
            state.damage[location] = tuple(n for n in range(1, count + 1) if rng.random() < wear)
        state.damage["torso"] = tuple(range(1, len(state.damage["torso"][:3]) // 2 + 1))
        feats = (skill.name for skill in state.edition.skills for _ in range(rng.randint(0, skill.feats)))
        state.stance, state.feats = rng.choice(("stand", "squat")), tuple(sorted(feats))
    return Game(state, settle(state), whole)


def play(
    games: list[Game], judge: Judge, rng: Random, noise: float, trace: float
) -> tuple[Features, np.ndarray]:
    """All in step, so that the judge reads many positions at once. `noise` makes it try second bests."""
    while going := [game for game in games if game.going]:
        ways = [_ways(game, rng) for game in going]
        worths = iter(judge.worths([state for each in ways for state, _ in each]).tolist())
        for game, each in zip(going, ways, strict=True):
            _step(game, each, [next(worths) for _ in each], rng, noise)
    targets = [target for game in games for target in game.targets(trace)]
    return features([state for game in games for state in game.positions]), np.float32(targets)


def _ways(game: Game, rng: Random) -> list[tuple[State, Request]]:
    state, request = game.state, game.request
    if isinstance(request, Roll):
        return [rolled_out(state, request, rng) for _ in range(THROWS)]
    assert isinstance(request, Choice)
    every, forced = list(plans(state, request)), stand_off.way_out(state, request)
    return [plan[1:] for plan in every if plan.answer == forced] or [plan[1:] for plan in every]


def _step(
    game: Game, ways: list[tuple[State, Request]], worths: list[float], rng: Random, noise: float
) -> None:
    taken, expected = 0, sum(worths) / len(worths)
    if isinstance(game.request, Choice):
        spread = noise * (1 if game.state.enemies else 2)
        taken = max(range(len(ways)), key=lambda number: worths[number] + spread * rng.gauss(0, 1))
        expected = HURRY * max(worths)
    game.positions.append(game.state)
    game.expected.append(expected)
    game.state, game.request = ways[taken]
    reward, share = reward_for(game.state)
    game.following.append(((worths[taken] - reward) / (share or 1), share))
