"""A phone as a camera, in the camera's own process. Its frames come from the box's `Uploads`."""

from multiprocessing.connection import Client

import cv2
import numpy as np

from tableside_firmware.camera.uploads import SILENT, SILENT_SECONDS, Upload
from tableside_hardware.camera import Shot
from tableside_hardware.camera.source import Interrupted

RESTARTED = "the phone has started again; throw once more if a throw was missed"


class PhoneCamera:
    name, live = "a phone", True

    def __init__(self, address: str) -> None:
        self._box = Client(address)
        self._last: Upload | None = None

    def capture(self) -> Shot:
        """Any break in the film is an interruption, since dice may have been moved unseen."""
        frame = None
        while frame is None:  # a damaged one is passed over
            self._box.send_bytes(b"")
            last, self._last, upload = self._last, None, self._box.recv()
            if isinstance(upload, str):
                raise Interrupted(upload)
            if last and (upload.run != last.run or upload.seconds - last.seconds > 4 * SILENT_SECONDS):
                raise Interrupted(RESTARTED if upload.run != last.run else SILENT)
            self._last = upload
            frame = cv2.imdecode(np.frombuffer(upload.jpeg, np.uint8), cv2.IMREAD_COLOR)
        return Shot(np.asarray(frame, np.uint8), upload.seconds)

    def close(self) -> None:
        self._box.close()
