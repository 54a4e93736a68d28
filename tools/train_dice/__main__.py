"""Train the dice reader's networks. Each round makes new scenes and carries on from the one before."""

import argparse
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch

from tableside_vision.read.nets import MODELS
from tools.train_dice.networks import FaceNet, Finder, export
from tools.train_dice.store import load_scenes, save_scenes
from tools.train_dice.training import train_faces, train_finder


@dataclass(frozen=True)
class Round:
    seeds: range
    finder_steps: int
    face_steps: int
    rate: float


ROUNDS = (
    Round(range(20_000), finder_steps=8000, face_steps=6500, rate=5e-3),
    Round(range(20_000, 25_000), finder_steps=5000, face_steps=8000, rate=2.5e-3),
    Round(range(25_000, 25_200), finder_steps=1200, face_steps=1900, rate=1e-3),
)


def train_round(number: int, work: Path, out: Path) -> None:
    """Train on this round's scenes and all earlier ones, and leave the weights in `work` for the next."""
    plan = ROUNDS[number - 1]
    torch.manual_seed(number)
    rng = np.random.default_rng(number)
    finder, faces = Finder(), FaceNet()
    if number > 1:
        finder.load_state_dict(torch.load(work / f"round-{number - 1}" / "finder.pt"))
        faces.load_state_dict(torch.load(work / f"round-{number - 1}" / "faces.pt"))
    folder = work / f"round-{number}"
    save_scenes(folder, plan.seeds)
    scenes = [scene for done in range(1, number + 1) for scene in load_scenes(work / f"round-{done}")]
    if number > 1:
        scenes += load_scenes(folder) * 2  # the networks have most to learn from the new ones

    train_finder(finder, scenes, plan.finder_steps, plan.rate, rng)
    torch.save(finder.state_dict(), folder / "finder.pt")
    export(finder, out / "finder.onnx")
    train_faces(faces, finder, scenes, plan.face_steps, plan.rate, rng)
    torch.save(faces.state_dict(), folder / "faces.pt")
    export(faces, out / "faces.onnx")


def main() -> None:
    numbers = range(1, len(ROUNDS) + 1)
    parser = argparse.ArgumentParser(prog="python -m tools.train_dice", description=__doc__)
    parser.add_argument("--from-round", type=int, choices=numbers, default=1, help="reuse the earlier rounds")
    parser.add_argument(
        "--work", type=Path, default=Path("build/train-dice"), help="folder for scenes (4 GB)"
    )
    parser.add_argument("--out", type=Path, default=MODELS, help="folder for the ONNX files")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    cv2.setNumThreads(options.threads)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    for number in numbers[options.from_round - 1 :]:
        print(f"Round {number} of {len(ROUNDS)}", flush=True)
        train_round(number, options.work, options.out)


if __name__ == "__main__":
    main()
