"""A frame's dice: which it rolls, and where the whites can go."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from tableside_rules.mobile_frame_zero.state import Frame, Turn
from tableside_rules.mobile_frame_zero.tables import ARTILLERY, DIRECT, HAND

D8S = ("red-d8", "green-d8")
ACTIONS = ("defence", "move", "attack")
"""Those that choose their die. The spot comes last, and takes the best that is left."""


class Plan(NamedTuple):
    defence: int
    move: int
    attack: int
    spot: int


_WORTH = Plan(defence=5, move=3, attack=6, spot=2)


def ranges(frame: Frame) -> tuple[str, ...]:
    """Those that it can name, with its best weapon first."""
    armed = sorted(
        (at for at in (DIRECT, ARTILLERY, HAND) if at in frame.systems),
        key=lambda at: -frame.systems.count(at),
    )
    return tuple(dict.fromkeys([*armed, HAND, *[DIRECT] * bool(frame.rockets)]))


def pool(frame: Frame, at: str | None, rockets: int = 0) -> dict[str, int]:
    """By colour, for an attack at that range or for none."""
    fitted = frame.systems.count
    weapons = fitted(at) if at else 0
    dice = {
        "white": frame.whites,
        "blue": fitted("defence"),
        "green": fitted("movement"),
        "yellow": fitted("comms"),
        "red": 2 if weapons else 0,
        "red-d8": (weapons > 1) + rockets,
        "green-d8": 0 if fitted(DIRECT) or fitted(ARTILLERY) else 1,
    }
    return {colour: count for colour, count in dice.items() if count}


def turn_with(dice: Mapping[str, Sequence[int]]) -> Turn:
    def best(colour: str) -> int:
        return max((*dice.get(colour, ()), *dice.get(f"{colour}-d8", ())), default=0)

    whites = tuple(sorted(dice["white"], reverse=True))
    through_cover = "green" in dice or "green-d8" in dice
    return Turn(whites, best("blue"), best("green"), best("red"), best("yellow"), through_cover)


def plans(turn: Turn, open_to: Sequence[str], to_beat: int | None) -> list[Plan]:
    """The ways to place the whites on those actions or the spot that no other way outdoes, the best first.

    The attack must be higher than `to_beat`; with None, there is no attack.
    """
    places = [*(action for action in open_to if action != "attack" or to_beat is not None), "spot", "spot"]
    found = set()
    for chosen in permutations(places, len(turn.whites)):
        dice = {action: getattr(turn, action) for action in Plan._fields}
        for action, white in zip(chosen, turn.whites, strict=True):
            dice[action] = max(dice[action], white)
        if to_beat is None or dice["attack"] > to_beat:
            found.add(Plan(**dice | ({"attack": 0} if to_beat is None else {})))
    best = [it for it in found if not any(other != it and min(map(int.__ge__, other, it)) for other in found)]
    return sorted(best, key=lambda plan: (sum(map(int.__mul__, plan, _WORTH)), plan), reverse=True)
