"""Cameras that misbehave. The camera's own process imports this, so it is kept light."""

import fcntl
import os
import signal
import time

import numpy as np

from tableside_hardware.camera import CameraError, Shot
from tableside_hardware.camera.source import NoCamera


def _sign(folder, name="pid"):
    (folder / "draft").write_text(str(os.getpid()))
    (folder / "draft").replace(folder / name)


class Scripted:
    """Each opening takes the first word that is left in the script, which is a file, and acts it out."""

    name, live = "scripted camera", True

    def __init__(self, script):
        self._act, *rest = script.read_text().split() or ["missing"]
        if rest:
            script.write_text(" ".join(rest))
        self._in_use = script.open()
        fcntl.flock(self._in_use, fcntl.LOCK_SH)
        _sign(script.parent)
        _sign(script.parent, self._act)
        if self._act in ("missing", "busy"):
            raise (NoCamera if self._act == "missing" else CameraError)(f"the camera is {self._act}")
        self._frames = 0

    def capture(self):
        self._frames += 1
        if self._frames > 6:
            match self._act:
                case "hangs":
                    signal.signal(signal.SIGTERM, signal.SIG_IGN)
                    time.sleep(3600)
                case "crashes":
                    os.kill(os.getpid(), signal.SIGKILL)
                case "fails":
                    raise CameraError("the cable is loose")
                case "raises":
                    raise ZeroDivisionError("in the vision")
            time.sleep(0.05)
        return Shot(np.full((120, 160, 3), 90, np.uint8), self._frames / 10)


class Gated:
    """Gives as many of a folder's frames as are allowed, and then says who is waiting for more."""

    name, live = "gated camera", True

    def __init__(self, folder):
        self._folder, self._frames, self._next = folder, np.load(folder / "frames.npy"), 0

    def capture(self):
        while self._next >= int((self._folder / "allowed").read_text() or 0):
            _sign(self._folder)
            time.sleep(0.01)
        self._next += 1
        return Shot(self._frames[min(self._next, len(self._frames)) - 1], self._next / 10)
