"""A plain pilot, by rules of thumb. The box offers its options in this pilot's order."""

from collections.abc import Callable
from functools import partial

from tableside_rules.game import Choice
from tableside_rules.mecha_squad.abilities import NO_MORE
from tableside_rules.mecha_squad.attack import Move, pools, without
from tableside_rules.mecha_squad.city import beside, named, reached
from tableside_rules.mecha_squad.combinations import bonuses
from tableside_rules.mecha_squad.damage import TakeHit
from tableside_rules.mecha_squad.fate_pilot import place_scores, pool_worth
from tableside_rules.mecha_squad.state import State
from tableside_rules.mecha_squad.worth import best_strike, hit_cost, strike_worth, throw_worth

_ABILITIES = {"reroll": 0.4, "flip": 0.8, "red-step": 0.8, "white-step": 0.8, "set": 1.6}
"""What a use must gain, not to be saved for later."""
_ZONES = {"lab": 20, "power-plant": 30, "reactor": 60}
_ENOUGH_ROOM, _ENOUGH_NEAR, _ENOUGH_EDGE = 30, 14, 4
"""Free squares: in reach at all, within three steps, and touching."""


def choose(state: State, choice: Choice) -> str:
    return ranked(state, choice)[0]


def ranked(state: State, choice: Choice) -> list[str]:
    """The best first."""
    return sorted(choice.options, key=_scores(state, choice), reverse=True)


def _scores(state: State, choice: Choice) -> Callable[[str], float]:
    match choice.about, state.agenda[0]:
        case "place", _:
            return place_scores(state)
        case "part", TakeHit() as step:
            return lambda part: -hit_cost(state.mecha, step.hits(state)[part])
        case "shape", _:
            return partial(_safety, state)
        case "head-start" | "box", _:
            return partial(_box_worth, state)
        case "unlock", _:
            return partial(_line_worth, state)
        case "pool", _:
            handful, named_pools = partial(throw_worth, state, ()), pools(state, state.fate)
            return lambda pool: pool_worth(handful, named_pools[pool], state.fate)
        case "attack", _:
            return _attack_scores(state, choice).__getitem__
    return lambda option: 0


def _safety(state: State, option: str) -> float:
    """Keep off the zones, leave room to go on, and waste little by hugging what is drawn already."""
    city, squares = state.sheet.city, named(option.split("."))
    whole = [zone for zone in city.zones if zone not in state.damaged + state.threatened]
    free = city.land & ~(state.filled | state.outline | squares)
    safe = free & ~sum(city.zones[zone] for zone in whole)
    edge = near = beside(squares) & safe
    for _ in range(2):
        near |= beside(near) & safe
    room = min(reached(near, safe).bit_count(), _ENOUGH_ROOM)
    covered = sum(_ZONES[zone] for zone in city.zones_under(squares) if zone in whole)
    return 2 * room + min(near.bit_count(), _ENOUGH_NEAR) - max(edge.bit_count(), _ENOUGH_EDGE) - covered


def _line_worth(state: State, line: str) -> float:
    return sum(_ABILITIES[ability] for ability in state.sheet.grid.rewards[line])


def _box_worth(state: State, box: str) -> float:
    if box == NO_MORE:
        return -1
    mecha, lines = state.mecha, state.sheet.grid.lines.items()
    locked = ((line, boxes) for line, boxes in lines if box in boxes and line not in mecha.unlocked)
    return sum(_line_worth(state, line) / len(boxes - mecha.crossed) ** 2 for line, boxes in locked)


def _attack_scores(state: State, choice: Choice) -> dict[str, float]:
    scores, abilities, made = {}, {}, bonuses(state.dice)
    for option in choice.options:
        means, _, combination = option.partition(".")
        if means == "strike":
            scores[option] = strike_worth(state, combination, made.get(combination, ""))
        elif means == "earned":
            scores[option] = _move_worth(state, Move.named(option)) - 0.01
        else:
            abilities[option] = _move_worth(state, Move.named(option)) - _ABILITIES[means]
    best = max(scores, key=scores.__getitem__)
    if best.startswith("earned") and max(abilities.values(), default=0) < 2 * scores[best]:
        scores[best] = max([scores[best], *abilities.values()])  # it is free, and abilities can follow it
    return scores | abilities


def _move_worth(state: State, move: Move) -> float:
    kept = without(state.dice, move.dice)
    if move.face:
        return best_strike(state, [*kept, move.dice[0]._replace(value=move.face)])
    return throw_worth(state, kept, len(move.dice))
