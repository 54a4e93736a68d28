"""Real throws by way of a phone's page, beside the same from the file: `python -m tools.bench_phone`.

Chromium films each clip of ../shared/real-film as its camera, and posts it to a box over HTTPS.
"""

import json
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path
from threading import Thread
from urllib.request import urlopen

import cv2

from tools import browsing
from tools.bench_film import FILM, Answer, clips, frame_rate, is_counted, score, shots, watch
from tools.film_variations import AS_FILMED, VARIATIONS
from tools.phone import become_the_camera, box_for_a_phone, write_clip

BEFORE, AFTER = 2.5, 2.0
NOTE_START = """addEventListener("DOMContentLoaded", () =>
  document.querySelector("video")?.requestVideoFrameCallback(
    (now, frame) => (window.began = (performance.timeOrigin + now) / 1000 - frame.mediaTime)))"""


def by_phone(clip: dict) -> list[Answer]:
    """Each with the frame that was being filmed when the box had its answer."""
    rate, seconds = frame_rate(clip), max(shot.seconds for shot in shots(clip))
    with tempfile.TemporaryDirectory() as folder:
        film = write_clip(Path(folder, "clip.mjpeg"), shots(clip), BEFORE, AFTER + 1)
        with browsing.chromium(film) as browser, box_for_a_phone(Path(folder, "home"), "dice") as port:
            laptop, phone = (
                browsing.Visitor(browser).visit(f"http://localhost:{port}"),
                browsing.Visitor(browser, "phone"),
            )
            phone.page.add_init_script(NOTE_START)

            def start_the_tray() -> None:
                laptop.press("ok ok ok")
                laptop.leave()

            become_the_camera(laptop, phone.page, port, start_the_tray)
            began, heard = phone.page.evaluate("window.began") + BEFORE, []
            Thread(target=_listen, args=(port, heard), daemon=True).start()
            phone.page.wait_for_timeout(1000 * (began + seconds + AFTER - time.time()))
            return [Answer(round((at - began) * rate), values, sure) for at, values, sure in heard[:]]


def _listen(port: int, heard: list[tuple[float, list[int], bool]]) -> None:
    version, steps, entry = "", 1, []
    try:
        while True:
            with urlopen(f"http://localhost:{port}/api/state?after={version}") as reply:
                if reply.status == 200:
                    state, now = json.load(reply), time.time()
                    played = [step["dice"] for step in state["log"][steps:]]
                    for dice in played or [state["entry"]] * (state["entry"] not in ([], entry)):
                        heard.append((now, sorted(it["value"] for it in dice if it["value"]), bool(played)))
                    version, steps, entry = state["version"], state["steps"], state["entry"]
    except OSError:  # the box has been switched off
        return


def main() -> None:
    if not FILM.is_dir():
        print(f"No film at {FILM}: the phone was NOT measured.")
        return
    cv2.setNumThreads(1)
    totals, later = {"from the file": Counter(), "by the phone's page": Counter()}, []
    for clip in (it for it in clips() if it["throws"] and is_counted(it)):
        filed, phoned = watch(clip, {AS_FILMED: VARIATIONS[AS_FILMED]})[AS_FILMED], by_phone(clip)
        for total, answers in zip(totals.values(), (filed, phoned), strict=True):
            total.update(score(clip["throws"], answers))
        pairs = ((one, other) for one in filed for other in phoned if one.values == other.values)
        later += [(other.frame - one.frame) / frame_rate(clip) for one, other in pairs]
    columns = ("throws", "caught", "sure", "sure+wrong", "phantom")
    print(f"{'Real film':22}{''.join(f'{it:>12}' for it in columns)}")
    for name, counts in totals.items():
        print(f"{name:22}{''.join(f'{counts[it]:12}' for it in columns)}")
    print(f"The phone is later by {statistics.median(later):.2f} s (median), and {max(later):.2f} s at most.")
    print("That includes the reading itself, which takes no film time for the file.")


if __name__ == "__main__":
    main()
