"""Compares the pencil marks on the sheet with the damage that the box has counted."""

from collections.abc import Iterator, Set

from tableside_firmware.game import Line
from tableside_firmware.games.paper_mech.names import (
    BRIEF_LOCATIONS,
    LOCATIONS,
    circles_line,
    enemy_name,
    has_card,
    numbers,
)
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.tables import CIRCLES


def circles(state: State) -> dict[str, bool]:
    """Whether each circle that matters now should be filled."""
    own = {
        f"{location}.c{number}": number in state.damage[location]
        for location, count in CIRCLES.items()
        for number in range(1, count + 1)
    }
    return own | {
        f"enemy.{enemy.code}.c{number}": number <= enemy.damage
        for enemy in state.enemies
        if has_card(state.edition, enemy.code)
        for number in range(1, enemy.kind.circles + 1)
    }


def pencil_lines(state: State, wrong: Set[str]) -> Iterator[Line]:
    """What to do to those circles."""
    groups: dict[tuple[str, str], list[int]] = {}
    for circle, filled in circles(state).items():
        if circle in wrong:
            owner, number = circle.removeprefix("enemy.").split(".c")
            groups.setdefault((owner, "fill" if filled else "erase"), []).append(int(number))
    for (owner, verb), which in groups.items():
        if owner in LOCATIONS:
            yield circles_line(owner, verb, which, f"{BRIEF_LOCATIONS[owner]} {verb}")
        else:
            yield Line(
                f"{enemy_name(state, owner)}: {verb} {numbers(which)}", f"{owner} {verb} {numbers(which, '')}"
            )


def between_waves(state: State) -> bool:
    return not state.enemies and state.last_action is not None
