"""Generate scenes, then train the finder, then the face network. The defaults made the shipped models."""

import argparse
from pathlib import Path

import cv2
import torch

from tableside_vision.read.nets import MODELS
from tools.train_dice.networks import Finder, export
from tools.train_dice.store import load_scenes, save_scenes
from tools.train_dice.training import train_faces, train_finder

STAGES = ("scenes", "finder", "faces")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train_dice", description=__doc__)
    parser.add_argument("--only", choices=STAGES, help="run one stage, on what the earlier ones left")
    parser.add_argument("--work", type=Path, default=Path("build/train-dice"), help="folder for the scenes")
    parser.add_argument("--out", type=Path, default=MODELS, help="folder for the ONNX files")
    parser.add_argument("--scenes", type=int, default=30_000)
    parser.add_argument("--finder-steps", type=int, default=24_000)
    parser.add_argument("--face-steps", type=int, default=28_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    stages = (options.only,) if options.only else STAGES
    cv2.setNumThreads(options.threads)
    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)

    if "scenes" in stages:
        save_scenes(options.work, options.scenes)
    scenes = load_scenes(options.work)
    if "finder" in stages:
        finder = train_finder(scenes, options.finder_steps, options.seed)
        torch.save(finder.state_dict(), options.work / "finder.pt")
        export(finder, options.out / "finder.onnx")
    if "faces" in stages:
        finder = Finder()
        finder.load_state_dict(torch.load(options.work / "finder.pt"))
        faces = train_faces(scenes, finder, options.face_steps, options.seed)
        torch.save(faces.state_dict(), options.work / "faces.pt")
        export(faces, options.out / "faces.onnx")


if __name__ == "__main__":
    main()
