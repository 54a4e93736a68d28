"""What the same game would take with the rule book alone: throws, and moves of all twelve cubes."""

from collections import Counter
from collections.abc import Iterable

from tableside_firmware.game import Arrangement
from tableside_firmware.games.paper_mech.cubes import cubes
from tableside_rules.game import Answer, Event
from tableside_rules.paper_mech.state import State

TURN_ENDS = {"action", "enemy-choice", "move", "destroyed"}


def rule_book(turns: Iterable[tuple[Answer, list[Event], State]]) -> Counter[str]:
    """Counted kindly: an enemy's attack is one throw, and a cube moves once a turn, to where it ends up."""
    counts: Counter[str] = Counter()
    table: Arrangement = {}
    for answer, events, state in turns:
        counts["throws"] += not isinstance(answer, str)
        if any(event["event"] in TURN_ENDS for event in events):
            before, table = table, cubes(state, "all")
            counts["cube moves"] += sum(before.get(piece) != table.get(piece) for piece in {*before, *table})
    return counts
