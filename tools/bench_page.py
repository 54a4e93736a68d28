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
from pathlib import Path
from random import Random
from typing import Any
from urllib.request import Request, urlopen

from tools.browsing import Visitor, chromium, virtual_table

TARGET = 200
"""Milliseconds."""
ANSWERS, THROWS = 120, 8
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


def main() -> None:
    if not shutil.which("chromium"):
        print("The page was NOT measured: it needs chromium on the PATH.")
        return
    rng, answers, throws = Random(0), list[float](), list[float]()
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (home / "settings.toml").write_text('cubes = "none"')  # or the box would ask after them
        url = stack.enter_context(virtual_table(home, "--seed", "0"))
        visitor = Visitor(stack.enter_context(chromium()), "phone").visit(url)
        visitor.press("ok ok")
        visitor.until_the_sheet_is_read()
        watch, longest = Stopwatch(visitor, url), 0
        while len(answers) < ANSWERS:
            state = watch.ask("state")
            dice, longest = [rng.randint(1, 6) for _ in state["asked"]], max(longest, len(state["log"]))
            answer = {"order": {"enter": dice}} if dice else {"press": "ok"}
            if dice and len(throws) < THROWS:
                throws.append(watch.time("virtual/hand", {"prompt": state["prompt"], "throw": True}))
            else:
                answers.append(watch.time("answer", {"prompt": state["prompt"], **answer}))

    print(f"Logs of up to {longest} steps. Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")
    print(f"{'Milliseconds':52}{'median':>8}{'95%':>8}{'worst':>8}{'target':>8}")
    for name, times, target in (
        ("A press or dice, played, saved and painted", answers, TARGET),
        ("A virtual throw, filmed and read as well", throws, ""),
    ):
        cuts = statistics.quantiles(times, n=20, method="inclusive")
        print(f"{f'{name} ({len(times)})':52}{cuts[9]:8.0f}{cuts[18]:8.0f}{max(times):8.0f}{target:>8}")


if __name__ == "__main__":
    main()
