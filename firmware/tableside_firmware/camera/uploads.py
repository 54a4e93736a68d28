"""Frames from a phone: whose are taken, and their way to the camera's process. Any thread may call it."""

import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from multiprocessing.connection import Listener
from threading import Condition, Thread
from typing import NamedTuple

from PIL import Image

FRAME_BYTES, FRAME_PIXELS, MOST_A_SECOND = 1_000_000, 1920 * 1440, 25
SMALLEST_SIDE = 64
LATE_SECONDS = 0.75
"""A frame is dropped if its way took this much longer than that of the quickest recent one."""
SILENT_SECONDS, HELD_SECONDS = 1.5, 4.0
"""Without a frame: until the camera counts as lost, and until another phone may take its place."""
WAITING = "no phone is sending; open the box's page on it, and choose Be the camera"
SILENT = "the phone has gone quiet; wake it, or bring it nearer to the Wi-Fi"
PAUSES = {
    "hidden": "the phone is asleep; wake it, and keep the camera's page in front",
    "busy": "the phone is busy; a call or another app has its camera",
    "moved": "the phone has moved; prop it up, and keep it still",
}


class Refused(Exception):
    """With the HTTP status that suits it."""

    def __init__(self, status: int, words: str) -> None:
        super().__init__(words)
        self.status = status


class Upload(NamedTuple):
    jpeg: bytes
    seconds: float
    """By the phone's clock."""
    run: str
    """It changes whenever the phone starts to film afresh."""


def check_jpeg(jpeg: bytes, most_pixels: int) -> None:
    """By its header alone. Raises Refused."""
    try:
        width, height = Image.open(BytesIO(jpeg), formats=["JPEG"]).size
    except Image.DecompressionBombError:
        width = height = most_pixels
    except (OSError, SyntaxError, ValueError) as error:
        raise Refused(415, "that is not a JPEG picture") from error
    if width * height > most_pixels or min(width, height) < SMALLEST_SIDE:
        limits = f"from {SMALLEST_SIDE} pixels a side to {most_pixels / 1e6:.1f} megapixels"
        raise Refused(413, f"a picture may be {limits}")


class Uploads:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.port = 0
        """Of the HTTPS server that they come by."""
        self._clock, self._changed = clock, Condition()
        self._sender, self._heard = "", -math.inf
        self._arrivals: deque[float] = deque(maxlen=MOST_A_SECOND)
        self._delays: deque[float] = deque(maxlen=600)
        self._last = Upload(b"", -math.inf, "")
        self._news: Upload | str | None = None
        self._trouble = WAITING

    @property
    def in_use(self) -> bool:
        return self._clock() - self._heard < HELD_SECONDS

    def admit(self, sender: str) -> None:
        """Before its picture is read. Raises Refused."""
        with self._changed:
            now = self._clock()
            if sender != self._sender and self.in_use:
                raise Refused(409, "another phone is the camera")
            if len(self._arrivals) == MOST_A_SECOND and now - self._arrivals[0] < 1:
                raise Refused(429, f"the box takes up to {MOST_A_SECOND} pictures a second")
            self._sender, self._heard = sender, now
            self._arrivals.append(now)

    def add(self, upload: Upload) -> bool:
        """Whether it came in time. Raises Refused."""
        check_jpeg(upload.jpeg, FRAME_PIXELS)
        with self._changed:
            if upload.run != self._last.run:
                self._delays.clear()
            elif upload.seconds <= self._last.seconds:
                return False
            self._delays.append(delay := self._clock() - upload.seconds)
            self._last = upload._replace(jpeg=b"")
            if in_time := delay - min(self._delays) <= LATE_SECONDS:
                self._news, self._trouble = upload, SILENT
                self._changed.notify()
            return in_time

    def pause(self, why: str) -> None:
        with self._changed:
            self._news = self._trouble = PAUSES[why]
            self._changed.notify()

    def take(self) -> Upload | str:
        """The newest frame, or else the trouble and its mend."""
        with self._changed:
            self._changed.wait_for(lambda: self._news, SILENT_SECONDS)
            news, self._news = self._news, None
            return news or self._trouble

    def serve(self, listener: Listener) -> None:
        """In a thread: each `PhoneCamera` in turn asks for one frame after another."""

        def answer() -> None:
            with suppress(OSError):  # until the listener is closed
                while True:
                    with listener.accept() as camera, suppress(EOFError, OSError):
                        while True:
                            camera.recv_bytes()
                            camera.send(self.take())

        Thread(target=answer, name="phone's frames", daemon=True).start()
