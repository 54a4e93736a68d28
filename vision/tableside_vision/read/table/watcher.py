"""Watches the sheet and the dice together.

Each frame goes to the sheet's watcher first, and to the dice's only if that has no use for it. So in a
recording, too, the dice's watcher is given its own key frames and no others, and tells the same story.
"""

import math
from collections.abc import Iterable
from dataclasses import replace

from tableside_vision.dice import Frame, Reading
from tableside_vision.read.look import Look
from tableside_vision.read.sheet import Placement, find_sheet
from tableside_vision.read.table.beside import carried_over, watch_beside
from tableside_vision.read.table.search import Search
from tableside_vision.read.table.sheet import SheetWatcher
from tableside_vision.read.throws import Area, ThrowWatcher
from tableside_vision.sheets import layout as known
from tableside_vision.sheets.layout import Layout

THROW_WAITS = 0.985
"""Seconds for which a throw is kept back, so that a move made before it is reported before it."""


class TableWatcher:
    """Give it frames in order, at 3 to 30 a second. With no sheet in view it is a `ThrowWatcher`."""

    def __init__(self, area: Area | None = None, layouts: Iterable[Layout] | None = None) -> None:
        """`layouts` are the sheets to look for; by default, all that are known."""
        self._area = area or Area()
        self._layouts = list(known.layouts().values() if layouts is None else layouts)
        self._shape: tuple[int, ...] = ()
        self._latest = -math.inf
        self._state: _WithSheet | _DiceOnly | None = None

    @property
    def placement(self) -> Placement | None:
        """Where the sheet lay when it was last at rest, if one is in view."""
        return self._state.sheet.rest.placement if isinstance(self._state, _WithSheet) else None

    def watch(self, frame: Frame, seconds: float) -> Look:
        """`seconds` is when the frame was taken. If it goes back, or the frame's size changes, the
        camera has been opened anew, and the watcher starts again."""
        had_sheet = self.placement is not None
        if self._state is None or frame.shape != self._shape or seconds < self._latest:
            self._state = _DiceOnly(ThrowWatcher(self._area), frame, seconds)
        self._shape, self._latest = frame.shape, seconds
        if isinstance(state := self._state, _WithSheet):
            look = state.watch(frame, seconds)
            if look.sheet_lost:
                self._state = _DiceOnly(state.throws, frame, seconds)
            return look
        look = state.throws.watch(frame, seconds)
        due = self._layouts and state.search.is_due(frame, seconds, look.key)
        if due and (placement := find_sheet(frame, self._layouts)):
            sheet = SheetWatcher(frame, seconds, placement, self._layouts)
            self._state = _WithSheet(self._area, sheet, frame, seconds)
            return Look(sheet=sheet.rest.reading, key=True)
        return replace(look, sheet_lost=True, key=True) if had_sheet else look


class _DiceOnly:
    def __init__(self, throws: ThrowWatcher, frame: Frame, seconds: float) -> None:
        self.throws, self.search = throws, Search(frame, seconds)


class _WithSheet:
    """Play with a sheet in view."""

    def __init__(self, area: Area, sheet: SheetWatcher, frame: Frame, seconds: float) -> None:
        self.sheet, self._area = sheet, area
        self.throws = watch_beside(area, sheet.rest.placement, frame, seconds)
        self._told = frame.copy(), sheet.rest.placement
        """The last frame of whose dice the player has been told all, and where the sheet then lay."""
        self._kept_back: Reading | None = None
        self._dice_key = -math.inf

    def watch(self, frame: Frame, seconds: float) -> Look:
        view = self.sheet.rest.view
        look = self.sheet.watch(frame, seconds)
        if look.sheet_lost or self.sheet.rest.view is not view:
            placement = None if look.sheet_lost else self.sheet.rest.placement
            before = carried_over(*self._told, frame, placement)
            self.throws = watch_beside(self._area, placement, before, seconds)
            self._told = before, self.sheet.rest.placement
        if self._kept_back:
            return self._with_throw(look, frame, seconds)
        return look if look.key or self.sheet.adrift else self._watch_dice(frame, seconds)

    def _watch_dice(self, frame: Frame, seconds: float) -> Look:
        look = self.throws.watch(frame, seconds)
        if look.throw or look.muddled or look.cleared:
            self._told = frame.copy(), self.sheet.rest.placement
        if look.key:
            # At the key frame before a throw, its dice were already lying.
            landed, self._dice_key = self._dice_key, seconds
            if look.throw and self.sheet.disturbed is not None and self.sheet.disturbed < landed:
                self._kept_back = look.throw
                return Look(key=True)
        return look

    def _with_throw(self, look: Look, frame: Frame, seconds: float) -> Look:
        if not (look.sheet or look.sheet_lost):
            if seconds - self._dice_key < THROW_WAITS:
                return look
            look = Look(sheet=self.sheet.read_now(frame, seconds), key=True)
        throw, self._kept_back = self._kept_back, None
        return replace(look, throw=throw)
