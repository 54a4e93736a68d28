"""Chromium as a phone that is the camera, with a clip for what it sees."""

import re
import subprocess
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
from playwright.sync_api import Page

from tableside_hardware.camera import Shot
from tools import browsing

FPS = 30
"""Chromium's, for MJPEG."""
PORT = re.compile(r"localhost:(\d+)")


def write_clip(path: Path, shots: Iterable[Shot], before: float, after: float) -> Path:
    """As MJPEG, which Chromium plays in a loop in place of a camera. Its ends are held that long."""
    written = 0
    with path.open("wb") as file:
        for shot in shots:
            jpeg = cv2.imencode(".jpg", shot.frame, (cv2.IMWRITE_JPEG_QUALITY, 95))[1].tobytes()
            due = round((before + shot.seconds) * FPS) + 1
            file.write(jpeg * (due - written))
            written = max(written, due)
        file.write(jpeg * round(after * FPS))
    return path


@contextmanager
def box_for_a_phone(home: Path, *options: str, set_up: bool = True) -> Iterator[int]:
    """Runs `tableside play --camera phone`, and gives its port."""
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text("camera_set_up = true\ndice = { white = 8 }\n" * set_up)
    command = [*browsing.TABLESIDE, "play", *options, "--camera", "phone", "--port", "0", "--home", str(home)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as box:
        try:
            yield int(next(found[1] for line in box.stderr if (found := PORT.search(line))))
        finally:
            box.terminate()


def become_the_camera(
    laptop: browsing.Visitor, phone: Page, port: int, meanwhile: Callable[[], object] = tuple
) -> None:
    """As a player would: by the code on the screen, and on past the warning."""
    laptop.until_it_says("Scan the code")
    code = re.sub(r"\D", "", laptop.says.rpartition("type")[2])
    phone.goto(f"http://{browsing.OWN_NAME}:{port}/{code}")
    phone.locator("#secure").wait_for()
    meanwhile()
    phone.locator("#secure").click()
    phone.locator("#details-button").click()
    phone.locator("#proceed-link").click()
    phone.locator("#status.sending").wait_for()
