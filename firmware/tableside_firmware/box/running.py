"""The box while it is switched on: a turn of this loop takes whatever has happened, and waits for nothing."""

import math
import time
from collections.abc import Callable, Iterator
from threading import Event
from typing import Protocol

from PIL.Image import Image

from tableside_firmware.box.announcer import Announcer
from tableside_firmware.box.box import Box
from tableside_firmware.box.loop import Loop
from tableside_firmware.box.result_keeper import ResultKeeper
from tableside_firmware.camera.client import CameraClient
from tableside_firmware.camera.late_throws import LateThrows
from tableside_firmware.inputs import AdviceReady, Input, Order, Press, Sighting
from tableside_firmware.storage.bug_report import RecentInputs
from tableside_hardware.display import Display, Glow
from tableside_hardware.service import Service
from tableside_hardware.sound import Tune
from tableside_hardware.terminal import QUIT

TURN_SECONDS = 0.02
WATCHDOG_SECONDS = 1.0
CATCH_UP_SECONDS = 1.0
"""Between tries at writing. The option on show is saved then, so that Up and Down never wait."""
STORY_PAGE_SECONDS = 3.0
DARK_AFTER = 5
"""A multiple of the time that it takes to dim."""
IGNORE_PRESS_SECONDS = 0.4
"""A button pressed this soon after a browser has moved the game on was meant for the same prompt."""


class Parts(Display, Protocol):
    """The buttons, the keyboard, the screens and the sound."""

    def pressed(self) -> list[str]: ...

    def typed(self) -> list[str]: ...

    def sound(self, tune: Tune, words: str) -> None: ...

    def glow(self, glow: Glow) -> None: ...

    def tend(self) -> bool:
        """Picks up parts that have come back, and says whether the OLED has."""


class Browsers(Protocol):
    def requests(self) -> Iterator[Press | Order]: ...

    def note(self, happened: Input | None, picture: Image) -> None: ...


class Running:
    def __init__(
        self,
        box: Box,
        parts: Parts,
        recent_inputs: RecentInputs,
        service: Service | None,
        clock: Callable[[], float],
    ) -> None:
        """Shows the first screen. The clock must be a steady one: a Pi's date jumps as it finds a network."""
        self.camera_client: CameraClient | None = None
        self.bridge: Browsers | None = None
        self.result_keeper: ResultKeeper | None = None
        self.redraw = Event()
        """Set it from any thread when the screen may have changed with no input."""
        self.box, self._parts, self._service, self._clock = box, parts, service, clock
        box.tells_stories = True
        self._page: tuple[object, int | None] = None, None
        self._page_shown = clock()
        self._loop, self._announcer = Loop(box, [parts], recent_inputs), Announcer(box)
        self._recent_inputs = recent_inputs
        self._feed = LateThrows(self._handle, lambda: box.progress, clock).feed
        self.before_menu = self._loop.shown
        """The screen as it was before any dialog that is now open."""
        self._active, self._glow = clock(), "bright"
        self._moved_by_browser = self._pinged = self._caught_up = -math.inf
        self._announce(None)
        if service:
            service.ready()

    @property
    def picture(self) -> Image:
        assert self._loop.shown
        return self._loop.shown

    def run(self) -> None:
        while self.turn():
            time.sleep(TURN_SECONDS)

    def turn(self) -> bool:
        """False once the player quits."""
        for key in self._parts.pressed():
            if self._glow == "bright":
                self._press(key)
            self._wake()
        for key in self._parts.typed():  # a terminal never dims, so its keys always count
            if key == QUIT:
                return False
            self._press(key)
            self._wake()
        for wanted in self.bridge.requests() if self.bridge else ():
            progress = self.box.progress
            self._feed(wanted)
            self._wake()
            if self.box.progress != progress:
                self._moved_by_browser = self._clock()
        if self.camera_client and not self._recent_inputs.behind:
            for seen in self.camera_client.poll():
                self._see(seen)
            self.camera_client.camera_request(self.box.camera_request())
        if self.box.has_advice:
            self._feed(AdviceReady())
        if self._clock() - self._caught_up >= CATCH_UP_SECONDS:
            self._catch_up()
        if self._page[1] is not None and self._clock() - self._page_shown >= STORY_PAGE_SECONDS:
            self.box.turn_page()
            self.redraw.set()
        if self.redraw.is_set():
            self.redraw.clear()
            self._loop.show()
            self._announce(None)
        self._rest()
        if self._parts.tend():
            self._wake()
        if self._service and self._clock() - self._pinged >= WATCHDOG_SECONDS:
            self._pinged = self._clock()
            self._service.alive()
        return True

    def _catch_up(self) -> None:
        files = self.box.context.files
        unsaved = files.unsaved
        files.catch_up()
        self._caught_up = self._clock()
        if files.unsaved != unsaved:
            self.redraw.set()

    def _press(self, key: str) -> None:
        if self._clock() - self._moved_by_browser >= IGNORE_PRESS_SECONDS:
            self._feed(Press(key))

    def _see(self, seen: Input) -> None:
        before = self._loop.shown
        self._feed(seen)
        if isinstance(seen, Sighting) and self._loop.shown is not before:
            self._wake()

    def _handle(self, happened: Input) -> None:
        if not self.box.in_menu:
            self.before_menu = self._loop.shown
        self._loop.feed(happened)
        self._announce(happened)

    def _announce(self, happened: Input | None) -> None:
        if (page := (self.box.progress, self.box.story_page)) != self._page:
            self._page, self._page_shown = page, self._clock()
        if self.result_keeper:
            self.result_keeper.note()
        if self.bridge:
            self.bridge.note(happened, self.picture)
        announcement = self._announcer.after(happened)
        self._parts.sound(announcement.tune, announcement.words)

    def _wake(self) -> None:
        self._active = self._clock()
        self._rest()

    def _rest(self) -> None:
        patience = 60 * self.box.context.settings.dim_minutes or math.inf
        idle = (self._clock() - self._active) / patience
        glow: Glow = "bright" if idle < 1 else "dim" if idle < DARK_AFTER else "off"
        if glow != self._glow:
            self._glow = glow
            self._parts.glow(glow)
