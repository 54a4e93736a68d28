"""How well and how fast sheets are found and read: `python -m tools.bench_sheet`.

The table frames and the designer's sheets come from ../shared. Without it only our own sheets are used.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from tableside_firmware.games.paper_mech.sheet import layout_for, picture
from tableside_vision.dice import Frame
from tableside_vision.read.sheet import find_sheet, follow_sheet, read_sheet
from tableside_vision.read.sheet.pieces import look
from tableside_vision.read.sheet.reading import reading_of
from tableside_vision.render.sheet_scene import random_scene
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.surfaces import SURFACES, draw_surface
from tableside_vision.render.table import SimulatedTable
from tableside_vision.render.things import Sheet
from tableside_vision.sheets.layout import Layout, layouts
from tools.bench_dice import SHARED, blob_times, labelled, timed
from tools.bench_watch import time_a_throw

SIZES = ((1640, 1232), (1024, 768), (1640, 1232), (2304, 1296), (1280, 960))
CUBES = ("red", "blue", "yellow", "green") * 3


@dataclass(frozen=True)
class Case:
    name: str
    frame: Frame
    sheet: str
    cubes: list[tuple[str, str | None]]
    filled: frozenset[str]
    covered: frozenset[str] = frozenset()


@dataclass
class Score:
    counts: Counter = field(default_factory=Counter)
    ms: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def add(self, case: Case) -> None:
        placement, finding = timed(find_sheet, case.frame)
        self.counts["frames"] += 1
        if not placement or placement.layout.name != case.sheet:
            print(f"  not found: {case.name}")
            return
        reading, ms = timed(read_sheet, case.frame, placement)
        self.ms["finding the sheet"].append(finding)
        self.ms["following it"].append(timed(follow_sheet, case.frame, placement)[1])
        self.ms["reading all of it"].append(ms)
        self.ms["baseline: reading a throw"].append(time_a_throw())
        seen, wanted = Counter((cube.colour, cube.space) for cube in reading.cubes), Counter(case.cubes)
        circles, right = placement.layout.circles.keys() - case.covered, seen == wanted
        self.counts.update(
            found=1, right=right, sure=reading.sure_by_name, fooled=reading.sure_by_name and not right
        )
        self.counts.update(circles=len(circles), right_circles=len(circles - (reading.filled ^ case.filled)))
        if not right:
            verdict = "and SURE" if reading.sure_by_name else "not sure"
            print(f"  misread, {verdict}: {case.name}: {[*seen - wanted]} for {[*wanted - seen]}")

    def row(self, title: str) -> str:
        counts = self.counts
        shares = "".join(f"{counts[key] / counts['frames']:9.1%}" for key in ("found", "right", "sure"))
        circles = counts["right_circles"] / max(counts["circles"], 1)
        return f"{title:30}{counts['frames']:5}{shares}{counts['fooled']:12}{circles:9.2%}"


def table_frames(folder: Path) -> Iterator[Case]:
    for label, frame in labelled(folder):
        cubes = [(cube["colour"], cube["space"]) for cube in label["cubes"]]
        yield Case(label["file"], frame, label["sheet"], cubes, frozenset(label["filled"]))


def renders(sheets: list[tuple[Layout, Frame]], seeds: range) -> Iterator[Case]:
    for seed in seeds:
        (layout, page), size = sheets[seed % len(sheets)], SIZES[seed % len(SIZES)]
        frame, truth = random_scene(seed, layout, page, size)
        cubes = [(cube.colour, cube.space) for cube in truth.cubes]
        yield Case(f"seed {seed}", frame, layout.name, cubes, truth.filled, truth.covered)


def own_sheets() -> list[tuple[Layout, Frame]]:
    return [(layout_for(setup), picture(setup, 6)) for setup in ({"edition": "1.5"}, {"edition": "1.6"})]


def designers_sheets(folder: Path) -> list[tuple[Layout, Frame]]:
    sheets = []
    for path in sorted(folder.glob("*.json")):
        image = json.loads(path.read_text(encoding="utf-8"))["image"]
        blank = round(image["offset_mm"][1] / image["mm_per_px"])
        page = np.pad(cv2.imread(str(folder / image["file"])), ((blank,), (0,), (0,)), constant_values=255)
        sheets.append((layouts()[path.stem], page))
    return sheets


def time_moves(layout: Layout, page: Frame, ms: dict[str, list[float]]) -> None:
    """As in play: each cube is moved once, and what the reading before has seen is kept."""
    table = SimulatedTable(FIRST_TEST_SEED, SIZES[0], sheet=Sheet(layout, page), fps=5)
    boxes = np.random.default_rng(FIRST_TEST_SEED).permutation(list(layout.boxes)).tolist()
    moves = list(zip(CUBES, boxes[::2], boxes[1::2], strict=False))
    for colour, origin, _ in moves:
        table.put_cube(colour, origin)
    frame, _ = next(table.wait(1))
    placement = find_sheet(frame)
    sight = look(frame, placement)
    for move in moves:
        *_, (frame, _) = table.move_cube(*move)
        sight, looking = timed(look, frame, placement, sight.survey)
        ms["reading it after a move"].append(looking + timed(reading_of, frame, placement, sight)[1])
        ms["baseline: reading a throw"].append(time_a_throw())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--renders", type=int, default=5, help="of each kind of sheet")
    parser.add_argument("--skip", type=int, default=0, help="test seeds to pass over")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    seeds = range(FIRST_TEST_SEED + options.skip, FIRST_TEST_SEED + options.skip + options.renders)
    sets = {"Our renderer, our sheets": renders(own_sheets(), seeds)}
    if SHARED.is_dir():
        sets = {
            "Table frames": table_frames(SHARED / "table-frames"),
            "Our renderer, the designer's": renders(designers_sheets(SHARED / "sheets"), seeds),
        } | sets
    scores = defaultdict(Score)
    for title, cases in sets.items():
        print(title)
        for case in cases:
            scores[title].add(case)
    print(f"\n{'':30}{'n':>5}{'found':>9}{'right':>9}{'sure':>9}{'sure+wrong':>12}{'circles':>9}")
    for title, score in scores.items():
        print(score.row(title))

    title, score = next(iter(scores.items()))
    for surface in SURFACES:
        bare = draw_surface(surface, *SIZES[0], np.random.default_rng(FIRST_TEST_SEED))
        score.ms["finding that there is none"].append(timed(find_sheet, bare)[1])
    time_moves(*own_sheets()[0], score.ms)
    if blobs := blob_times():
        score.ms["baseline: blob recipe on a photo"] = blobs
    print(f"\n{title + ', processor ms':36}{'median':>8}{'95%':>8}")
    for job, times in score.ms.items():
        median, slow = np.percentile(times, (50, 95))
        print(f"{job:36}{median:8.1f}{slow:8.1f}")


if __name__ == "__main__":
    main()
