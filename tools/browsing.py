"""The real program and real headless Chromium, for the page's tests, its benchmark and its picture."""

import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Dialog, Locator, Page, sync_playwright

SIZES: dict[str, dict[str, Any]] = {
    "phone": {
        "viewport": {"width": 390, "height": 844},
        "device_scale_factor": 2,
        "is_mobile": True,
        "has_touch": True,
    },
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
PATIENCE = 60_000
"""Milliseconds. It only keeps a failure from hanging the run."""
_FLICK = 0.008
"""Seconds between a finger's places, so that a drag is as quick on a busy machine as on an idle one."""
_FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP *.local 127.0.0.1"]
"""The last lets it pass for a phone, which knows the box by its name."""
OWN_NAME = f"{socket.gethostname().lower().split('.')[0]}.local"
TABLESIDE = [sys.executable, "-c", "from tableside_firmware.cli import main; main()"]


@contextmanager
def chromium(clip: Path | None = None) -> Iterator[Browser]:
    """A `clip` is what its camera sees."""
    camera = [f"--use-fake-{it}-for-media-stream" for it in ("ui", "device")]
    flags = [*_FLAGS, *camera, f"--use-file-for-fake-video-capture={clip}"] if clip else _FLAGS
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def virtual_table(home: Path, *options: str) -> Iterator[str]:
    """Runs `tableside play --virtual`, and gives its address."""
    command = [*TABLESIDE, "play", "--virtual", "--port", "0", "--home", str(home), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as box:
        try:
            assert box.stdout
            address = re.search(r"http://\S+", box.stdout.readline())
            assert address, "the table did not start"
            yield address[0]
        finally:
            box.terminate()


class Visitor:
    """Someone at the page, with a mouse or a finger."""

    def __init__(self, browser: Browser, size: str = "desktop") -> None:
        self.page: Page = browser.new_context(**SIZES[size]).new_page()
        self.page.set_default_timeout(PATIENCE)
        self.faults: list[str] = []
        """Errors in the page's scripts, and anything that its content policy had to block."""
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda said: self._heard(said.text))
        self.questions: list[str] = []
        self.agrees = True
        self.page.on("dialog", self._asked)
        self.requests: list[str] = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self._touch = self.page.context.new_cdp_session(self.page) if size == "phone" else None

    def visit(self, url: str) -> "Visitor":
        self.page.goto(url)
        self.page.locator("body[data-prompt]").wait_for()
        return self

    def open(self, view: str) -> "Visitor":
        self.tap(f'nav a[href="#{view}"]')
        self.page.locator(f"body[data-view={view}]").wait_for()
        return self

    def start(self, title: str) -> "Visitor":
        """That game, from the hangar."""
        self.open("hangar").page.locator("#start:enabled").wait_for()
        if (games := self.page.get_by_label("Game", exact=True)).count():
            games.select_option(label=title)
        self.answer("#start")
        self.page.locator("body[data-view=play]").wait_for()
        return self

    def leave(self) -> None:
        self.page.context.close()

    @property
    def says(self) -> str:
        """The OLED's words."""
        return self.page.locator("#oled").get_attribute("aria-label") or ""

    @property
    def state(self) -> Any:
        return self.page.evaluate("import('/static/box.js').then((box) => box.state)")

    def until_the_sheet_is_read(self) -> None:
        """Until the camera's readings have every cube where it stands."""
        for _ in range(PATIENCE // 50):
            state = self.state
            seen, standing = (
                sorted(it["space"] or "" for it in state[key]["cubes"]) for key in ("camera", "virtual")
            )
            if seen == standing:
                return
            self.page.wait_for_timeout(50)
        raise TimeoutError(f"the camera sees {seen}, not {standing}")

    def until_it_says(self, words: str) -> None:
        self.page.locator(f'#oled[aria-label*="{words}"]').wait_for()

    def tap(self, what: str | Locator) -> None:
        target = self.page.locator(what) if isinstance(what, str) else what
        target.tap() if self._touch else target.click()

    def press(self, keys: str) -> None:
        for key in keys.split():
            self.answer(f"[data-key={key}]")

    def answer(self, what: str | Locator) -> None:
        """Tap something that moves the box on, and wait until the page has followed."""
        prompt = self.page.locator("body").get_attribute("data-prompt")
        self.tap(what)
        self.page.locator(f'body:not([data-prompt="{prompt}"])').wait_for()

    def throw(self) -> None:
        self.answer("#throw")

    def drag(self, cube: Locator, onto: Locator) -> None:
        """And wait until the page has it in its new place."""
        self.page.locator("#tabletop").evaluate("(it) => it.scrollIntoView({block: 'end'})")
        before = self.page.locator("#pieces > *").first.element_handle()
        (x, y), (to_x, to_y) = _middle(cube), _middle(onto)
        way = [(x + (to_x - x) * step / 4, y + (to_y - y) * step / 4) for step in range(1, 5)]
        if self._touch:
            began = time.time()
            touches = [("Start", [(x, y)]), *(("Move", [spot]) for spot in way), ("End", [])]
            for step, (kind, spots) in enumerate(touches):
                points = [{"x": spot[0], "y": spot[1]} for spot in spots]
                touch = {"type": f"touch{kind}", "touchPoints": points, "timestamp": began + step * _FLICK}
                self._touch.send("Input.dispatchTouchEvent", touch)
        else:
            self.page.mouse.move(x, y)
            self.page.mouse.down()
            self.page.mouse.move(*way[-1], steps=len(way))
            self.page.mouse.up()
        before.wait_for_element_state("hidden")

    def _asked(self, dialog: Dialog) -> None:
        self.questions.append(dialog.message)
        dialog.accept() if self.agrees else dialog.dismiss()

    def _heard(self, words: str) -> None:
        if "Content Security Policy" in words or "TrustedHTML" in words:
            self.faults.append(words)


def _middle(thing: Locator) -> tuple[float, float]:
    box = thing.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
