"""A whole game through the camera path: simulated table, real vision, real box."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from tableside_firmware.box.box import Box
from tableside_firmware.box.loop import Loop
from tableside_firmware.game import Game, Setup
from tableside_firmware.inputs import Input
from tableside_firmware.screens.canvas import wordings
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.sim.feed import Feed
from tableside_firmware.sim.hands import FilmedHand
from tableside_firmware.sim.player import SimulatedPlayer
from tableside_firmware.sim.simulated_game import SimulatedGame
from tableside_firmware.sim.tabletops import FilmedTabletop
from tableside_firmware.storage.recording import Recorder, StartUp
from tableside_firmware.storage.settings import Settings
from tableside_hardware.display import Display
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tableside_vision.render.things import ON_THE_STAND, Sheet
from tableside_vision.sheets.raster import raster

PRINT_PIXELS_PER_MM = 5


class DemoPlayer(Protocol):
    narrate: Callable[[str], None]
    """Told what the player is about to do."""

    def play(self) -> None: ...

    def tally(self) -> str:
        """A sentence on what the game took."""


class Demo:
    def __init__(
        self,
        game: Game[Any],
        seed: int,
        displays: Sequence[Display] = (),
        record: Path | None = None,
        setup: Setup | None = None,
    ) -> None:
        """With cubes, if the game has a sheet. Raises RecordingError."""
        start_up = StartUp(game.name, dict(setup or {}), seed, True, Settings.parse({}))
        self.box = Box(game, start_up)
        self.watch: Callable[[Input], None] = lambda happened: None
        """Told of each input, once the box has answered it."""
        self.player: DemoPlayer
        if layout := game.sheet_layout(start_up.setup):
            printed = raster(game.sheet(start_up.setup), PRINT_PIXELS_PER_MM)
            sheet = Sheet(layout, printed, ON_THE_STAND)
            table = SimulatedTable(FIRST_TEST_SEED + seed, (1280, 720), sheet=sheet, fps=5)
            feed = Feed(table, self.box, self._feed)
            self.player = SimulatedGame(self.box, feed.send, FilmedTabletop(feed, layout), seed)
        else:
            table = SimulatedTable(FIRST_TEST_SEED + seed)
            self.player = SimulatedPlayer(self.box, self._feed, FilmedHand(table, self._feed), seed)
        recorder = Recorder(record, start_up, None, lambda: table.seconds) if record else None
        self._loop = Loop(self.box, displays, recorder)

    def play(self) -> None:
        self.player.play()

    def outcome(self) -> str:
        """In the last screen's words."""
        screen = self.box.screen()
        assert isinstance(screen, PromptScreen)
        return f"{wordings(screen.caption)[0]}. {wordings(screen.main)[0]}"

    def _feed(self, happened: Input) -> None:
        self._loop.feed(happened)
        self.watch(happened)
