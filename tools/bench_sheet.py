"""How well and how fast sheets are found and read: `python -m tools.bench_sheet`.

The photographs, the table frames and the designer's sheets come from ../shared. Without it only renders of
our own sheets are used.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from tableside_firmware.match.cubes.paint import may_be_one_paint
from tableside_vision.dice import Frame
from tableside_vision.read.sheet import find_sheet, follow_sheet, read_sheet
from tableside_vision.read.table.sheet import KnownSheet
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.surfaces import SURFACES, draw_surface
from tableside_vision.render.table import SimulatedTable
from tableside_vision.render.things import Sheet
from tableside_vision.sheets.layout import Layout
from tools.bench_dice import SHARED, blob_times, labelled, timed
from tools.bench_watch import time_a_throw
from tools.sheet_photos import block_photos, form_photos
from tools.sheet_renders import designers_sheets, harsh_scene, own_sheets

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


def table_frames(folder: Path, mirrored: bool = False) -> Iterator[Case]:
    for label, frame in labelled(folder):
        cubes = [(cube["colour"], cube["space"]) for cube in label["cubes"]]
        yield Case(
            label["file"],
            cv2.flip(frame, 1) if mirrored else frame,
            label["sheet"],
            cubes,
            frozenset(label["filled"]),
        )


def renders(sheets: list[tuple[Layout, Frame]], seeds: range) -> Iterator[Case]:
    for seed in seeds:
        (layout, page), size = sheets[seed % len(sheets)], SIZES[seed % len(SIZES)]
        frame, truth = harsh_scene(seed, layout, page, size)
        cubes = [(cube.colour, cube.space) for cube in truth.cubes]
        yield Case(f"seed {seed}", frame, layout.name, cubes, truth.filled, truth.covered)


def time_moves(layout: Layout, page: Frame, ms: dict[str, list[float]]) -> None:
    """As in play: each cube is moved once, and what the reading before has seen is kept."""
    table = SimulatedTable(FIRST_TEST_SEED, SIZES[0], sheet=Sheet(layout, page), fps=5)
    boxes = np.random.default_rng(FIRST_TEST_SEED).permutation(list(layout.boxes)).tolist()
    moves = list(zip(CUBES, boxes[::2], boxes[1::2], strict=False))
    for colour, origin, _ in moves:
        table.put_cube(colour, origin)
    frame, _ = next(table.wait(1))
    sheet = KnownSheet.read(frame, find_sheet(frame))
    for move in moves:
        *_, (frame, _) = table.move_cube(*move)
        sheet, taken = timed(KnownSheet.read, frame, sheet.placement, sheet)
        ms["reading it after a move"].append(taken)
        ms["baseline: reading a throw"].append(time_a_throw())


def report_blocks(folder: Path) -> None:
    photos = list(block_photos(folder))
    blocks = [block for photo in photos for block in photo.blocks]
    print(f"Photographs of painted blocks: {len(photos)}, with {len(blocks)} blocks")
    for title, count in (
        ("found", sum(block.cube is not None for block in blocks)),
        ("found, and doubted", sum(block.cube.doubt for block in blocks if block.cube)),
        ("invented", sum(len(photo.invented) for photo in photos)),
        ("named rightly", sum(block.is_named for block in blocks)),
        ("baseline: named by its top alone", sum(block.by_its_top == block.name for block in blocks)),
    ):
        print(f"  {title:36}{count:5}{count / len(blocks):9.1%}")
    sure = [photo for photo in photos if photo.sure]
    print(f"  {'photographs sure':36}{len(sure):5}{len(sure) / len(photos):9.1%}")
    print(f"  {'sure and wrong':36}{sum(not photo.right for photo in sure):5}")
    for title, alike in (
        ("pairs of one paint, told apart", True),
        ("pairs of two paints, taken for one", False),
    ):
        wrong = [may_be_one_paint(*pair) != alike for photo in photos for pair in photo.pairs(alike)]
        print(f"  {title:36}{sum(wrong):5}{np.mean(wrong):9.1%} of {len(wrong)}")


def report_forms(folder: Path) -> None:
    print(f"\n{'Photographs of marked forms':30} circles    right  unclear  dice  baseline")
    for fineness in (None, 6, 4, 3, 2.5):
        forms = list(form_photos(folder, fineness))
        circles = sum(form.circles for form in forms)
        right = 1 - sum(len(form.reading.filled ^ form.filled) for form in forms) / circles
        by_darkness = 1 - sum(len(form.dark ^ form.filled) for form in forms) / circles
        unclear, dice = sum(len(it.reading.unclear) for it in forms), sum(it.reading.dice for it in forms)
        title = f"at most {fineness} px/mm" if fineness else "as taken"
        print(f"  {title:28}{circles:8}{right:9.2%}{unclear:9}{dice:6}{by_darkness:10.2%}")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--renders", type=int, default=5, help="of each kind of sheet")
    parser.add_argument(
        "--skip", type=int, default=5000, help="test seeds to pass over; lower ones guided the tuning"
    )
    options = parser.parse_args()
    cv2.setNumThreads(1)
    seeds = range(FIRST_TEST_SEED + options.skip, FIRST_TEST_SEED + options.skip + options.renders)
    sets = {"Our renderer, our sheets": renders(own_sheets(), seeds)}
    if SHARED.is_dir():
        report_blocks(SHARED / "real-cubes")
        report_forms(SHARED / "real-pencil")
        sets = {
            "Table frames": table_frames(SHARED / "table-frames"),
            "Table frames, mirrored": table_frames(SHARED / "table-frames", mirrored=True),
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
    if blobs:
        share = np.median(score.ms["reading it after a move"]) / np.median(blobs)
        print(f"Reading after a move takes {share:.2f} of the blob recipe's time.")


if __name__ == "__main__":
    main()
