"""Remembers what was worked out from a state, since a state cannot be hashed."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from tableside_rules.paper_mech.state import State

T = TypeVar("T")


SETUPS = 3


class Memo(Generic[T]):
    """It holds the answers for the last few editions and load-outs, and starts afresh at `most` of them."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._held: tuple[tuple[object, str, dict[Hashable, T]], ...] = ((None, "", {}),)

    def get(self, state: State, key: Hashable, work: Callable[[], T]) -> T:
        """The key must cover all that the work reads from the state, but for the edition and load-out."""
        edition, loadout, known = self._held[0]  # in one read, since the adviser has a thread of its own
        if edition is not state.edition or loadout != state.loadout.text or len(known) >= self._most:
            known = self._turn_to(state)
        if (answer := known.get(key)) is None:
            answer = known[key] = work()
        return answer

    def _turn_to(self, state: State) -> dict[Hashable, T]:
        known, others = {}, []
        for held in self._held:
            if held[0] is not state.edition or held[1] != state.loadout.text:
                others.append(held)
            elif len(held[2]) < self._most:
                known = held[2]
        self._held = ((state.edition, state.loadout.text, known), *others[: SETUPS - 1])
        return known
