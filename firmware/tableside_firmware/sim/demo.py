"""A whole game through the camera path: simulated table, real vision, real box."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tableside_firmware.core.inputs import Input, Press, Sighting
from tableside_firmware.core.loop import Loop
from tableside_firmware.core.recording import Opening, Recorder
from tableside_firmware.core.settings import Settings
from tableside_firmware.pages.box import Box
from tableside_firmware.pages.game import Game
from tableside_firmware.sim.hands import FilmedHand
from tableside_firmware.sim.player import SimulatedPlayer
from tableside_hardware.display import Display
from tableside_rules.game import End
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable

THINKING_SECONDS = {"up": 0.5, "down": 0.5, "ok": 1.5, "throw": 4.0}


class Demo:
    def __init__(
        self,
        game: Game[Any],
        seed: int,
        displays: Sequence[Display] = (),
        record: Path | None = None,
        **look: Any,
    ) -> None:
        """`look` goes to the SimulatedTable. Raises RecordingError."""
        self.narrate: Callable[[str, float], None] = lambda doing, seconds: None
        """Told what the player is about to do, and how long a person would take over it."""
        table = SimulatedTable(FIRST_TEST_SEED + seed, **look)
        opening = Opening(game.name, {}, seed, True, Settings.parse({}))
        self.box = Box(game, opening)
        recorder = Recorder(record, opening, None, lambda: table.seconds) if record else None
        self._loop = Loop(self.box, displays, recorder)
        self.player = SimulatedPlayer(self.box, self._feed, FilmedHand(table, self._feed), seed)

    def play(self) -> End:
        self.player.play()
        assert self.box.table.match
        end = self.box.table.match.history.request
        assert isinstance(end, End)
        return end

    def _feed(self, happened: Input) -> None:
        match happened:
            case Press(key):
                self.narrate(f"presses {key.upper()}", THINKING_SECONDS.get(key, 0.5))
            case Sighting(look=look) if look.throw:
                dice = " ".join(str(die.value) for die in look.throw.dice)
                self.narrate(f"throws, and the camera reads {dice}", THINKING_SECONDS["throw"])
        self._loop.feed(happened)
