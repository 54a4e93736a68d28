"""Compares what the readers make of drawn pictures on aarch64, under qemu-user, and on this computer."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from tableside_firmware.games import DEFAULT_GAME
from tableside_vision.read.nets import MODELS
from tableside_vision.render.light import random_light
from tableside_vision.render.sheet_scene import random_scene
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tableside_vision.sheets.raster import raster
from tools.boot.checks import expect
from tools.ledger import ROOT

THROWS, SHEETS = 12, 4
COLOURS = ("white", "red", "blue", "black", "green")


def compare(root: Path) -> Iterator[str]:
    libraries = root / "usr/lib/aarch64-linux-gnu"
    emulated = [
        *("qemu-aarch64-static", "-cpu", "cortex-a72", "-L", root, "-E", f"PYTHONHOME={root}/usr"),
        *("-E", f"LD_LIBRARY_PATH={libraries}/openblas-pthread:{libraries}", root / "usr/bin/python3.11"),
    ]
    with tempfile.TemporaryDirectory() as folder:
        pictures = list(_draw(Path(folder)))
        here, there = _read([sys.executable], pictures), _read(emulated, pictures, root)
    unused = {path.stem for path in MODELS.glob("*.onnx")} - set(there["networks"])
    expect(not unused, f"every network ran, but not {', '.join(unused)}")
    for picture, *pair in zip(pictures, here["readings"], there["readings"], strict=True):
        expect(pair[0] == pair[1], f"{picture.name} is read alike: {pair}")
    dice, cubes, filled = (
        sum(len(it.get(key, ())) for it in there["readings"]) for key in ("dice", "cubes", "filled")
    )
    yield f"{len(pictures)} pictures are read alike on {there['about']} and on {here['about']}"
    yield f"they hold {dice} dice, {cubes} cubes and {filled} filled circles"


def _draw(folder: Path) -> Iterator[Path]:
    rng = np.random.default_rng(FIRST_TEST_SEED)
    layout, page = DEFAULT_GAME.sheet_layout({}), raster(DEFAULT_GAME.sheet({}), 5)
    for number in range(THROWS + SHEETS):
        if number < THROWS:
            table = SimulatedTable(FIRST_TEST_SEED + number, light=random_light(rng))
            table.put((int(rng.integers(1, 7)), colour) for colour in COLOURS)
            name, frame = "dice", next(table.wait(1))[0]
        else:
            name, frame = "sheet", random_scene(FIRST_TEST_SEED + number, layout, page, (1280, 960))[0]
        cv2.imwrite(str(path := folder / f"{name}-{number}.png"), frame)
        yield path


def _read(python: list, pictures: list[Path], root: Path | None = None) -> dict:
    paths = [ROOT / "vision", *([root / "usr/lib/python3/dist-packages"] if root else [])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths)), "OPENBLAS_NUM_THREADS": "1"}
    if root:  # it would name an x86 processor
        environment = {name: it for name, it in environment.items() if name != "OPENBLAS_CORETYPE"}
    command = [*python, "-P", Path(__file__).with_name("readings.py"), *pictures]
    return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)
