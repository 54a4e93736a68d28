"""A verdict on the dice, and how long it has to wait before it is believed."""

from dataclasses import replace
from typing import Self

from tableside_vision.dice import Die
from tableside_vision.read.candidates import COLD
from tableside_vision.read.table.masks import Mask, count, opened
from tableside_vision.read.table.stillness import DOUBTFUL_HOLD, LONG_PATIENCE, PATIENCE, SHORT_PATIENCE
from tableside_vision.read.table.tracker import DiceChanges, apart
from tableside_vision.read.table.verdict import JOSTLE, Verdict, rolling_dice
from tableside_vision.read.table.view import Change

HIDES = 0.25
"""The share of the dice's zone under a hand, from which it may well be hiding a die."""


class Pending:
    def __init__(
        self, change: Change, changes: DiceChanges, verdict: Verdict, began: float, before: Self | None
    ):
        """`began` is the time of the pause, and `before` is a throw that was already waiting."""
        self.changes, self.verdict = changes, verdict
        self.since: float = began
        """When the dice were first seen lying."""
        self._unseen: Mask = changes.hand & change.before.hand & changes.view.zones.dice
        """What the hand has hidden ever since."""
        disputed = bool(before and len(before.changes.new) > len(changes.new))  # The rest have been gathered.
        if before and len(before.changes.new) == len(changes.new):
            disputed = before.sure and _values(before.changes) != _values(changes)
            self.since, self._unseen = before.since, self._unseen & before._unseen
        self._for_hand = self._wait_for_hand()
        if verdict.throw and (disputed or self._for_hand >= PATIENCE or _others_rolled(change, changes)):
            self.verdict = replace(verdict, throw=replace(verdict.throw, sure=False))

    @property
    def sure(self) -> bool:
        return bool(self.verdict.throw and self.verdict.throw.sure)

    def wait(self, began: float, sheet_disturbed: bool) -> float:
        """Seconds from the latest pause."""
        # A doubtful die may yet topple, or stop spinning.
        doubtful = self.verdict.muddled or (self.verdict.throw and not self.sure)
        wait = max(self._for_hand, DOUBTFUL_HOLD if doubtful else 0)
        if not self.verdict.throw:
            return wait
        if sheet_disturbed:  # A move made before a throw is to be reported before it.
            wait = max(wait, SHORT_PATIENCE)
        # A restless hand makes pause after pause.
        return wait + min(0, self.since + SHORT_PATIENCE - began)

    def is_gathered(self, now: DiceChanges) -> bool:
        """Whether the hand that the throw was waiting for has come to take it."""
        return self._for_hand < LONG_PATIENCE and bool(self._lost(now))

    def may_show_again(self, now: DiceChanges) -> bool:
        """Whether a doubtful throw is only hidden, and may yet be read well."""
        return not self.sure and all(count(now.hand & now.view.around([it], 0.5)) for it in self._lost(now))

    def _lost(self, now: DiceChanges) -> list[Die]:
        return [die for die in self.changes.new if all(apart(die, other) > JOSTLE for other in now.new)]

    def _wait_for_hand(self) -> float:
        changes, verdict, view = self.changes, self.verdict, self.changes.view
        if verdict.throw is None:  # It may be half-way through tidying, or be hiding a whole throw.
            gathered = any(it.state == "gone" for it in changes.missing) and not (
                changes.new or verdict.muddled
            )
            return PATIENCE if view.is_hand(changes.hand & view.zones.dice) and not gathered else 0
        unseen = self._unseen & view.solid
        rings = (view.around([die], 1.4, 2) & ~view.around([die], 0.9, 2) for die in verdict.throw.dice)
        if any(count(ring & unseen) > count(ring) / 3 for ring in rings):
            return LONG_PATIENCE  # It may still be holding them.
        if count(unseen) > HIDES * count(view.zones.dice):
            return PATIENCE
        # Dice roll away from the hand that threw them, so one that then lies still is taken to hide none.
        return SHORT_PATIENCE if count(opened(unseen, 1.2 * view.die)) else 0


def _values(changes: DiceChanges) -> list[int]:
    return sorted(die.value for die in changes.new)


def _others_rolled(change: Change, changes: DiceChanges) -> bool:
    """Whether a die that has not been read was moving at the pause."""
    moving = change.things & ~changes.view.around(changes.new, 0.9, 2)
    return change.dice_moved and any(spot.heat >= COLD for spot in rolling_dice(change.before, moving))
