"""Keeps generated scenes on disk, since both networks go over them many times."""

import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np

from tools.train_dice.scenes import SIDE, Scene, make_scene


def save_scenes(folder: Path, seeds: range) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pictures = np.lib.format.open_memmap(folder / "pictures.npy", "w+", np.uint8, (len(seeds), SIDE, SIDE, 3))
    truths = []
    for index, seed in enumerate(seeds):
        scene = make_scene(seed)
        pictures[index] = scene.picture
        truths.append(replace(scene, picture=np.empty(0, np.uint8)))
    pictures.flush()
    (folder / "truths.pickle").write_bytes(pickle.dumps(truths))


def load_scenes(folder: Path) -> list[Scene]:
    pictures = np.asarray(np.load(folder / "pictures.npy", mmap_mode="r"))
    truths = pickle.loads((folder / "truths.pickle").read_bytes())
    return [replace(truth, picture=picture) for truth, picture in zip(truths, pictures, strict=True)]
