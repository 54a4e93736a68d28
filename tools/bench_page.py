"""Times a change at the table on its way to a page in Chromium, at a phone's size.

python -m tools.bench_page
"""

import json
import os
import shutil
import statistics
import tempfile
import time
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from random import Random
from typing import Any
from urllib.request import Request, urlopen

from tableside_firmware.games import DEFAULT_GAME
from tableside_firmware.match.match import Match, Preferences
from tableside_firmware.storage.save_folder import FOLDER, SaveFolder
from tableside_firmware.storage.timeline import Timeline
from tools.browsing import Visitor, chromium, virtual_table

ANSWERS, THROWS = 40, 4
LONG_GAME = 1800
"""Steps: ten times a usual game."""
AWAIT_NEXT_PAINT = """() => {
    window.painted = new Promise((resolve, reject) => {
        const before = document.body.dataset.prompt;
        const afterPaint = () => requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        const watcher = new MutationObserver(() => {
            if (document.body.dataset.prompt !== before) afterPaint(watcher.disconnect());
        });
        watcher.observe(document.body, { attributeFilter: ["data-prompt"] });
        setTimeout(() => reject(new Error("the prompt did not change")), 30000);
    });
}"""


class Stopwatch:
    """It acts from outside the browser, as someone at the table does."""

    def __init__(self, visitor: Visitor, url: str) -> None:
        self._page, self._url = visitor.page, url

    def ask(self, path: str, content: object = None) -> Any:
        headers = {"Origin": self._url, "Content-Type": "application/json"}
        data = json.dumps(content).encode() if content else None
        with urlopen(Request(f"{self._url}/api/{path}", data, headers)) as reply:
            return json.load(reply)

    def time(self, path: str, content: object) -> float:
        """Milliseconds from sending that until the page has painted the next prompt."""
        self._page.evaluate(AWAIT_NEXT_PAINT)
        sent = 1000 * time.time()
        self.ask(path, content)
        return float(self._page.evaluate("() => painted") - sent)


def save_a_game(home: Path, steps: int) -> None:
    """Made long by edits, so that what follows is the same game."""
    match = Match(Timeline.begin(DEFAULT_GAME, {}, 0, None), Preferences)
    match.start()
    match.take(match.prompt.default, {"wave": [3]})
    for stance in ("squat", "stand") * (steps // 2):
        match.edit("Edit Stance and time", "stance", stance)
    match.timeline.move_to(SaveFolder(home / FOLDER).new())
    match.timeline.store()


def measure(visitor: Visitor, steps: int, view: str) -> dict[str, list[float]]:
    rng, answers, throws, sizes = Random(0), list[float](), list[float](), list[float]()
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (home / "settings.toml").write_text('cubes = "none"')  # or the box would ask after them
        save_a_game(home, steps)
        url = stack.enter_context(virtual_table(home, "--seed", "0"))
        visitor.visit(url).press("ok")
        visitor.until_the_sheet_is_read()
        watch = Stopwatch(visitor.open(view), url)
        state = watch.ask("state")
        while len(answers) < ANSWERS:
            dice = [rng.randint(1, 6) for _ in state["asked"]]
            answer = {"order": {"enter": dice}} if dice else {"press": "ok"}
            if dice and not steps and view == "play" and len(throws) < THROWS:
                throws.append(watch.time("virtual/hand", {"prompt": state["prompt"], "throw": True}))
            else:
                answers.append(watch.time("answer", {"prompt": state["prompt"], **answer}))
            state = watch.ask(f"state?changes&after={state['version']}")
            sizes.append(len(json.dumps(state, separators=(",", ":"))) / 1000)
    return {"a press or dice, ms": answers, "a virtual throw, ms": throws, "sent, kB": sizes}


def main() -> None:
    if not shutil.which("chromium"):
        print("The page was NOT measured: it needs chromium on the PATH.")
        return
    print(f"{'Until it is played, saved and painted':56}{'median':>8}{'worst':>8}")
    with chromium() as browser:
        for steps, view in product((0, LONG_GAME), ("play", "log")):
            for name, figures in measure(visitor := Visitor(browser, "phone"), steps, view).items():
                if figures:
                    title = f"{view.capitalize()} tab, {steps} steps in: {name}"
                    print(f"{title:56}{statistics.median(figures):8.0f}{max(figures):8.0f}")
            visitor.leave()
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
