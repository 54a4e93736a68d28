"""Remembers what was worked out from a state, since a state cannot be hashed."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from tableside_rules.paper_mech.state import State

T = TypeVar("T")


class Memo(Generic[T]):
    """It holds the answers for one edition and load-out, and starts afresh when it has `most` of them."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._held: tuple[object, str, dict[Hashable, T]] = None, "", {}

    def get(self, state: State, key: Hashable, work: Callable[[], T]) -> T:
        """The key must cover all that the work reads from the state, but for the edition and load-out."""
        edition, loadout, known = self._held  # in one read, since the adviser has a thread of its own
        if edition is not state.edition or loadout != state.loadout.text or len(known) >= self._most:
            known = {}
            self._held = state.edition, state.loadout.text, known
        if (answer := known.get(key)) is None:
            answer = known[key] = work()
        return answer
