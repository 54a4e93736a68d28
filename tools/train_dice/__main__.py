"""Train the dice reader's networks. Each round makes new scenes and carries on from the one before."""

import argparse
import shutil
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch

from tableside_vision.read.nets import MODELS
from tools.train_dice.mixed_scenes import make_mixed_scene
from tools.train_dice.networks import FaceNet, Finder, KindNet
from tools.train_dice.scenes import make_scene
from tools.train_dice.shipped import load_shipped
from tools.train_dice.store import scenes_for
from tools.train_dice.training import example_crops, example_tiles, train_faces, train_finder, train_kinds


@dataclass(frozen=True)
class Round:
    seeds: range
    finder_steps: int
    crop_steps: int
    rate: float
    mixed: bool = False
    """It trains only the search for any die and the kind network, on dice of every kind."""


ROUNDS = (
    Round(range(20_000), finder_steps=8000, crop_steps=6500, rate=5e-3),
    Round(range(20_000, 30_000), finder_steps=6000, crop_steps=10_000, rate=2.5e-3),
    Round(range(30_000, 40_000), finder_steps=1000, crop_steps=3000, rate=8e-4),
    Round(range(100_000, 120_000), finder_steps=6000, crop_steps=12_000, rate=3e-3, mixed=True),
)


def train_round(number: int, start: Path | None, work: Path, out: Path) -> None:
    """Train on this round's scenes, from the ONNX files in `start` or else from nothing."""
    plan = ROUNDS[number - 1]
    torch.manual_seed(number)
    rng = np.random.default_rng(number)
    scenes = scenes_for(make_mixed_scene if plan.mixed else make_scene, plan.seeds, work)
    finder, faces = Finder(), FaceNet()
    if start:
        load_shipped(finder, start / "finder.onnx", example_tiles(scenes, rng))
        load_shipped(faces, start / "faces.onnx", example_crops(scenes, rng))
    output = "any" if plan.mixed else "maps"
    train_finder(finder, output, scenes, plan.finder_steps, plan.rate, rng, out / "finder.onnx")
    if plan.mixed:
        kinds = KindNet(faces)
        if ROUNDS[number - 2].mixed:
            load_shipped(kinds, start / "kinds.onnx", example_crops(scenes, rng))
        train_kinds(kinds, finder, scenes, plan.crop_steps, plan.rate, rng, out / "kinds.onnx")
        if not start.samefile(out):
            shutil.copy(start / "faces.onnx", out)
    else:
        train_faces(faces, finder, scenes, plan.crop_steps, plan.rate, rng, out / "faces.onnx")


def main() -> None:
    numbers = range(1, len(ROUNDS) + 1)
    parser = argparse.ArgumentParser(prog="python -m tools.train_dice", description=__doc__)
    parser.add_argument(
        "--from-round", type=int, choices=numbers, default=1, help="after 1, carry on from --start"
    )
    parser.add_argument("--start", type=Path, default=MODELS, help="folder of ONNX files (the shipped ones)")
    parser.add_argument("--work", type=Path, default=Path("build/train-dice"), help="folder for scenes")
    parser.add_argument("--out", type=Path, default=MODELS, help="folder for the new ONNX files")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    start = options.start if options.from_round > 1 else None
    if start and not all((start / f"{name}.onnx").is_file() for name in ("finder", "faces")):
        parser.error(f"--start must be a folder with finder.onnx and faces.onnx in it, and {start} is not")
    cv2.setNumThreads(options.threads)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    for number in numbers[options.from_round - 1 :]:
        print(f"Round {number} of {len(ROUNDS)}", flush=True)
        train_round(number, start, options.work, options.out)
        start = options.out


if __name__ == "__main__":
    main()
