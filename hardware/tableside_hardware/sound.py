"""A buzzer and a voice. Each works on a thread of its own, so that play never waits for a sound."""

import logging
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Thread, Timer
from typing import Any, Generic, TypeAlias, TypeVar

from tableside_hardware.errors import HardwareError

Tune: TypeAlias = Sequence[tuple[int, float]]
"""Hertz and seconds. 0 Hz is a rest."""

ESPEAK = ("espeak-ng", "-v", "en", "-s", "170", "--stdin")
LONGEST_SPEECH = 1000
"""Letters."""
NO_SOUND_CARD = "espeak-ng finds no sound output: plug in a speaker, and make it the default sound card"
TRIAL_SECONDS = 10

T = TypeVar("T")
log = logging.getLogger(__name__)


class _Performer(Generic[T]):
    """Performs one piece at a time. A new one cuts the last one short, since it is newer news."""

    def __init__(self, perform: Callable[[T, Event], None]) -> None:
        self._perform, self._cut = perform, Event()
        self._pieces: SimpleQueue[tuple[T, Event] | None] = SimpleQueue()
        self._thread = Thread(target=self._run, name="sound", daemon=True)
        self._thread.start()

    def begin(self, piece: T) -> None:
        self._cut.set()
        self._cut = Event()
        self._pieces.put((piece, self._cut))

    def close(self) -> None:
        self._cut.set()
        self._pieces.put(None)
        self._thread.join(timeout=1)

    def _run(self) -> None:
        for piece, cut in iter(self._pieces.get, None):
            try:
                if not cut.is_set():
                    self._perform(piece, cut)
            except Exception as error:  # lgpio's own error class exists only on a Pi
                log.warning("a sound could not be made: %s", error)


class Buzzer:
    """A passive buzzer between a GPIO pin and ground, from 220 to 3520 Hz."""

    def __init__(self, pin: int, pins: Any) -> None:
        """Raises HardwareError."""
        from gpiozero import TonalBuzzer

        try:
            self._buzzer = TonalBuzzer(pin, mid_tone="A5", octaves=2, pin_factory=pins)
        except Exception as error:
            raise HardwareError(f"GPIO {pin} cannot be the buzzer ({error}): change buzzer_pin") from error
        self._performer: _Performer[Tune] = _Performer(self._play)

    def play(self, tune: Tune) -> None:
        self._performer.begin(tune)

    def close(self) -> None:
        self._performer.close()
        self._buzzer.close()

    def _play(self, tune: Tune, cut: Event) -> None:
        try:
            for hertz, seconds in tune:
                self._buzzer.play(float(hertz) or None)  # gpiozero would take a small int for a MIDI note
                if cut.wait(seconds):
                    break
        finally:
            self._buzzer.stop()


class Voice:
    """Speaks through espeak-ng."""

    def __init__(self, command: Sequence[str] = ESPEAK) -> None:
        """Raises HardwareError."""
        if not shutil.which(command[0]):
            raise HardwareError("speech needs espeak-ng: run sudo apt install espeak-ng")
        self._command = command
        self._performer: _Performer[str] = _Performer(self._speak)

    def say(self, text: str) -> None:
        # espeak-ng obeys [[phonemes]] and control characters even in plain text.
        self._performer.begin(" ".join(re.sub(r"[^\w.,:?!'-]", " ", text).split())[:LONGEST_SPEECH])

    def try_out(self) -> None:
        """Says one word, and waits for it. Raises HardwareError."""
        limit = Timer(TRIAL_SECONDS, (cut := Event()).set)
        limit.start()
        try:
            self._speak("Hello.", cut)
        finally:
            limit.cancel()

    def close(self) -> None:
        self._performer.close()

    def _speak(self, text: str, cut: Event) -> None:
        # With no sound card, espeak-ng exits with 0, and says so only among a page of ALSA's complaints.
        with tempfile.TemporaryFile() as complaints:
            with subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=complaints
            ) as speaker:
                assert speaker.stdin
                with suppress(BrokenPipeError), speaker.stdin:
                    speaker.stdin.write(text.encode() + b"\n")
                while speaker.poll() is None:
                    if cut.wait(0.05):
                        speaker.kill()
                        return
            complaints.seek(0)
            if speaker.returncode or any(line.startswith(b"error:") for line in complaints):
                raise HardwareError(NO_SOUND_CARD)
