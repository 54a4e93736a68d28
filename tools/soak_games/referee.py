"""Checks a game at the box against the rules, the dice really thrown and the moves intended."""

from collections import Counter, defaultdict
from itertools import chain, zip_longest

from tableside_firmware.box.box import Box
from tableside_firmware.sim.simulated_game import SimulatedGame
from tableside_firmware.storage.timeline import Step
from tableside_rules.game import Answer, Choice, Dice, Event, Roll
from tableside_rules.paper_mech import PaperMech
from tableside_rules.paper_mech.state import State

ROLES = ("attack", "location", "circle", "enemy-attack")
"""Of the player's colours, in the order in which the box lists them once they have been shown."""
BOX_MAY_ROLL = {"enemy-attack", "position", "token", "location", "circle"}
"""At the default settings: the dull dice, and the two that are left out once they cannot matter."""
UNSPOKEN = {"wait": "continue", "move": "none", "pull": "none", "repair": "none"}


class Foul(AssertionError):
    """The box has played something that the player did not."""


class Referee:
    """Plays its own game, and takes from the box only the dice that are the box's to roll."""

    def __init__(self, simulated: SimulatedGame, box: Box) -> None:
        self._simulated, self._context, self._rules = simulated, box.context, PaperMech()
        self.state = self._rules.start(box.context.setup)
        self.turns: list[tuple[Answer, list[Event], State]] = []
        self.choices: Counter[str] = Counter()
        self._throws = self._intents = 0
        self._pool: dict[str, list[int]] = defaultdict(list)
        self._meant: list[tuple[str, str]] = []

    def check(self) -> None:
        """Raises Foul."""
        assert self._context.match
        timeline = self._context.match.timeline
        self._collect()
        answers = [answer for step in timeline.steps for answer in step.answers]
        for given in answers[len(self.turns) :]:
            request = self._rules.request(self.state)
            if isinstance(request, Roll) and not isinstance(given, str):
                self._check_roll(request, given)
            elif isinstance(request, Choice) and given != (meant := self._meant_for(request, given)):
                raise Foul(f"{request.about}: the box played {given}, and the player meant {meant}")
            self.state, events = self._rules.answer(self.state, given)
            self.turns.append((given, events, self.state))
        self._check_throws(timeline.steps)
        self._check_owners()
        if unplayed := [each for each in self._meant if each[0] not in ("target", "repair")]:
            raise Foul(f"the box has not played {unplayed}")
        self._meant = []
        if self.state != timeline.state:
            raise Foul(f"the box has {timeline.state}, and the rules give {self.state}")
        held = [die for dice in timeline.steps[-1].held.values() for die in dice]
        left = Counter(die for dice in self._pool.values() for die in dice) - Counter(held)
        if left and self.state.unfilled("torso"):
            raise Foul(f"the box has not played the dice {sorted(left.elements())}")

    def _check_throws(self, steps: list[Step[State]]) -> None:
        """By themselves, since dice that nobody threw could pass for ones that the box may roll."""
        played = (sorted(chain(*step.dice.values())) for step in steps if step.thrown)
        thrown = (sorted(value for value, _ in throw.dice) for throw in self._simulated.thrown)
        for ours, theirs in zip_longest(thrown, played, fillvalue="nothing"):
            if ours != theirs:
                raise Foul(f"the box played {theirs}, and the player threw {ours}")

    def _check_owners(self) -> None:
        """Once the box has seen every cube in its space, it must know whose each is."""
        sheet, cubes, play = self._context.camera.sheet, self._simulated.cubes, self._context.dialogs[0]
        if not sheet or Counter(cube.space for cube in sheet.cubes) != Counter(space for _, space in cubes):
            return
        colours = self._simulated.player.colours
        for piece, space in play.follower.board.seen.items():
            there = [colour for colour, at in cubes if at == space]
            if piece.shared and piece.owner in colours and there and colours[piece.owner] not in there:
                raise Foul(f"the box took {there[0]} on {space} for {colours[piece.owner]} {piece.name}")

    def _collect(self) -> None:
        self._meant += self._simulated.player.intended[self._intents :]
        self._intents = len(self._simulated.player.intended)
        roles = dict(zip(self._context.settings.dice, ROLES, strict=False))
        for dice, by_colour in self._simulated.thrown[self._throws :]:
            for value, colour in dice:
                self._pool[roles[colour] if by_colour else "any"].append(value)
        self._throws = len(self._simulated.thrown)

    def _check_roll(self, roll: Roll, given: Dice) -> None:
        for purpose in sorted(roll.dice, key=lambda purpose: purpose != "attack"):
            dice = self._pool.pop(purpose, [])
            while len(dice) < roll.dice[purpose] and self._pool["any"]:
                dice.append(self._pool["any"].pop(0))
            if sorted(dice) != sorted(given[purpose]) and (dice or purpose not in BOX_MAY_ROLL):
                raise Foul(f"{purpose}: the box played {given[purpose]}, and the player threw {dice}")

    def _meant_for(self, choice: Choice, given: Answer) -> str | None:
        about = choice.about
        if about == "order":
            return next(code for code in self.state.edition.enemies if code in choice.options)
        if about == "wait" and (haste := ("haste", str(self.state.time))) in self._meant:
            self._meant.remove(haste)
            self.choices["haste"] += 1
            return "haste"
        meant = [each for each in self._meant if each[0] == about]
        if not meant:
            self.choices["declined move"] += about == "move"
            return UNSPOKEN.get(about)
        chosen = next((each for each in meant if about == "repair" and each[1] == given), meant[0])
        self._meant.remove(chosen)
        self.choices[about] += 1
        return chosen[1]
