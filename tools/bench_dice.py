"""How well and how fast the dice reader reads, beside the usual blob recipe: `python -m tools.bench_dice`.

Photographs and table frames come from ../shared. Without that folder only rendered throws are measured.
"""

import argparse
import importlib.util
import json
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from tableside_vision.dice import COLOURS, SIDES, Frame, Reading
from tableside_vision.read.dice import read_dice
from tableside_vision.render.dice import Lamp, PlacedDie, Viewpoint, draw_dice
from tableside_vision.render.light import photograph, random_light
from tableside_vision.render.styles import FIRST_TEST_SEED, PLAIN_STYLES, RESERVED_STYLES
from tableside_vision.render.surfaces import draw_surface
from tableside_vision.render.table import SimulatedTable

SHARED = Path(__file__).resolve().parents[2] / "shared"
PI_4_BLOB_MS = 9 * 25
"""An estimate: the blob recipe takes 25 ms on a desktop core that is about 9 times as quick as a Pi 4's."""
TABLES = ("wood", "felt", "cloth", "paper", "print", "tray")
ORNATE = "BartekBanachowicz"
"""The source whose dice are reported apart."""

Recipe = Callable[[Frame], list[int]]


@dataclass(frozen=True)
class Result:
    name: str
    right: bool
    sure: bool
    ms: float


def labelled(folder: Path) -> Iterator[tuple[dict[str, Any], Frame]]:
    for label in json.loads((folder / "labels.json").read_text(encoding="utf-8")):
        yield label, cv2.imread(str(folder / label["file"]))


def has_values(reading: Reading, label: dict[str, Any]) -> bool:
    """And the right sides. A pip die counts as a d6."""
    wanted = zip(label["values"], label.get("sides") or [6] * len(label["values"]), strict=True)
    return sorted((die.value, die.sides or 6) for die in reading.dice) == sorted(wanted)


def has_dice(reading: Reading, dice: list[tuple[int, str]]) -> bool:
    return Counter((die.value, die.colour) for die in reading.dice) == Counter(dice)


def timed(job: Callable[..., Any], *arguments: object) -> tuple[Any, float]:
    """Processor time, so that other work on the machine counts for little."""
    started = time.process_time()
    result = job(*arguments)
    return result, 1000 * (time.process_time() - started)


def load_blob_recipe(shared: Path) -> Recipe | None:
    spec = importlib.util.spec_from_file_location("blob_baseline", shared / "baselines" / "blob_baseline.py")
    module = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except (ImportError, FileNotFoundError) as error:
        print(f"The blob recipe is left out: {error}. It needs scikit-learn.\n")
        return None
    return lambda frame: module.read_dice(module.find_blobs(frame), module.FIXED)


def blob_times() -> list[float]:
    """On every fourth photograph, as a yardstick for this machine. Empty without ../shared."""
    if not (SHARED / "real-dice").is_dir() or not (recipe := load_blob_recipe(SHARED)):
        return []
    return [timed(recipe, frame)[1] for _, frame in islice(labelled(SHARED / "real-dice"), 0, None, 4)]


def heading(title: str) -> None:
    print(f"\n{title:48}{'n':>5}{'right':>13}{'sure':>13}{'sure+wrong':>12}{'median ms':>11}{'95% ms':>8}")


def row(title: str, results: list[Result]) -> None:
    if not results:
        return
    right, sure = sum(it.right for it in results), sum(it.sure for it in results)
    median, slow = np.percentile([it.ms for it in results], (50, 95))
    print(
        f"  {title[:45]:46}{len(results):5}"
        f"{right:6}{right / len(results):7.1%}{sure:6}{sure / len(results):7.1%}"
        f"{sum(it.sure and not it.right for it in results):12}{median:11.1f}{slow:8.1f}"
    )


def list_misreads(results: list[Result]) -> None:
    for result in results:
        if not result.right:
            print(f"  misread, {'and SURE' if result.sure else 'not sure'}: {result.name}")


def bench_photos(folder: Path, recipe: Recipe | None) -> tuple[list[Result], list[Result]]:
    labels, ours, theirs = [], [], []
    colours = Counter()
    for label, frame in labelled(folder):
        reading, ms = timed(read_dice, frame)
        labels.append(label)
        ours.append(Result(label["file"], has_values(reading, label), reading.sure, ms))
        if label["colours"] and ours[-1].right:
            wanted = Counter(zip(label["values"], label["colours"], strict=True))
            named = wanted & Counter((die.value, die.colour) for die in reading.dice)
            colours.update(right=named.total(), all=wanted.total())
        if recipe:
            values, ms = timed(recipe, frame)
            theirs.append(Result(label["file"], values == label["values"], True, ms))

    groups = {
        "top-down, with dice": [label["view"] == "top" and bool(label["values"]) for label in labels],
        "oblique, with dice": [label["view"] != "top" and bool(label["values"]) for label in labels],
        "all with dice": [bool(label["values"]) for label in labels],
        "no dice": [not label["values"] for label in labels],
        "all": [True] * len(labels),
    }
    sources = {
        name: [label["source"] == name for label in labels]
        for name in sorted({it["source"] for it in labels})
    }
    tables = [("Photographs: values", ours, groups | sources)]
    if recipe:
        tables.append(("Blob recipe, one setting (it is always sure)", theirs, groups))
    for title, results, rows in tables:
        heading(title)
        for name, members in rows.items():
            row(name, [result for result, member in zip(results, members, strict=True) if member])
    print(f"\n  Colours as labelled, in photographs read right: {colours['right']} of {colours['all']} dice")
    list_misreads(ours)
    return ours, theirs


def bench_other_dice(shared: Path) -> None:
    """Dice that the reader may well fail on. It must then not be sure."""
    for name in ("awkward-dice", "numbered-dice"):
        heading(f"{name} (photographs): values and sides")
        by_source, plain = defaultdict[str, list[Result]](list), []
        for label, frame in labelled(shared / name):
            reading, ms = timed(read_dice, frame)
            result = Result(label["file"], has_values(reading, label), reading.sure, ms)
            by_source[f"{label['view']}: {label['source']}"].append(result)
            plain += [result] * (label["view"] == "top" and ORNATE not in label["source"])
        for source, results in sorted(by_source.items()):
            row(source, results)
        row("top-down, but for any ornate dice", plain)
        row("all", every := [result for results in by_source.values() for result in results])
        list_misreads([it for it in every if it.sure])


def bench_table_frames(folder: Path) -> list[Result]:
    unknown, in_play = [], []
    for label, frame in labelled(folder):
        dice = [(die["value"], die["colour"]) for die in label["dice"]]
        reading, ms = timed(read_dice, frame)
        unknown.append(Result(label["file"], has_dice(reading, dice), reading.sure, ms))
        if reading.dice:  # as in play, the size comes from an earlier reading
            reading, ms = timed(read_dice, frame, statistics.median(die.size for die in reading.dice))
            in_play.append(Result(f"{label['file']}, size known", has_dice(reading, dice), reading.sure, ms))
    heading("Table frames (rendered): values and colours")
    row("1640x1232, die size unknown", unknown)
    row("1640x1232, die size known", in_play)
    list_misreads(unknown + in_play)
    return in_play


def bench_rendered(throws: int) -> None:
    heading("Rendered throws, test seeds: values and colours")
    every = []
    for name, styles in (("plain", PLAIN_STYLES), ("never trained on", RESERVED_STYLES)):
        results = []
        for seed in range(FIRST_TEST_SEED, FIRST_TEST_SEED + throws):
            rng = np.random.default_rng(seed)
            size = rng.uniform(30, 52)
            frame = draw_surface(TABLES[seed % len(TABLES)], 640, 480, rng, size)
            dice = []
            for cell in rng.permutation(20)[: rng.integers(1, 9)]:
                x, y = rng.normal((150 + cell % 5 * 85, 112 + cell // 5 * 85), 2)
                style = styles[rng.choice(list(styles))]
                dice.append(
                    PlacedDie(int(rng.integers(1, 7)), x, y, size, style, rng.uniform(0, 360), seed=seed)
                )
            draw_dice(
                frame, dice, Viewpoint(rng.uniform(0, 10)), Lamp(rng.uniform(0, 360), rng.uniform(40, 85))
            )
            reading, ms = timed(read_dice, photograph(frame, random_light(rng), rng), size)
            right = has_dice(reading, [(die.value, die.style.colour) for die in dice])
            results.append(Result(f"{name}, seed {seed}", right, reading.sure, ms))
        row(f"640x480, size known, dice {name}", results)
        every += results
    list_misreads(every)


def bench_pixels(each: int) -> None:
    """The font is one that training never saw."""
    widths = (24, 32, 40, 48, 56)
    print(
        f"\n{f'Rendered numerals right, of {each}, by d6 width':48}{''.join(f'{it:6}' for it in widths)} px"
    )
    for sides in SIDES:
        counts = Counter[int]()
        for width, seed in product(widths, range(FIRST_TEST_SEED, FIRST_TEST_SEED + each)):
            table = SimulatedTable(seed, (8 * width, 6 * width), die_size=width, surface=TABLES[seed % 4])
            table.put([(value := seed * 7 % sides + 1, f"{COLOURS[seed % 6]} d{sides}")])
            read = read_dice(next(table.wait(1))[0], width).dice
            counts[width] += [(die.value, die.sides) for die in read] == [(value, sides)]
        print(f"  {f'd{sides}':46}{''.join(f'{counts[width]:6}' for width in widths)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench_dice", description=__doc__)
    parser.add_argument("--shared", type=Path, default=SHARED, help="the folder of test data")
    parser.add_argument("--throws", type=int, default=120, help="rendered throws of each kind")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    read_dice(np.zeros((64, 64, 3), np.uint8))  # loading the finder is not part of a reading
    print(f"Dice reader, one thread, OpenCV {cv2.__version__}, numpy {np.__version__}")

    bench_rendered(options.throws)
    bench_pixels(options.throws // 6)
    if not (options.shared / "real-dice").is_dir():
        print(f"\nNo photographs at {options.shared}: real dice and the blob recipe were NOT measured.")
        return
    photos, blobs = bench_photos(options.shared / "real-dice", load_blob_recipe(options.shared))
    bench_other_dice(options.shared)
    in_play = bench_table_frames(options.shared / "table-frames")
    if blobs:
        blob_ms = statistics.median(it.ms for it in blobs)
        print(f"\nMedian time, against the blob recipe's {blob_ms:.1f} ms on a photograph")
        for name, results in (
            ("a whole table frame, die size known", in_play),
            ("unknown photograph", photos),
        ):
            ms = statistics.median(it.ms for it in results)
            print(
                f"  {name}: {ms:.1f} ms, {ms / blob_ms:.2f} times;"
                f" estimated for a Pi 4: {ms / blob_ms * PI_4_BLOB_MS:.0f} ms"
            )


if __name__ == "__main__":
    main()
