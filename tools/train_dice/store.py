"""Keeps generated scenes on disk, since both networks go over them many times."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from tools.train_dice.scenes import SIDE, Scene

LOT = 2000
"""Scenes in one folder. A stopped run keeps the lots that it has finished."""


def scenes_for(make: Callable[[int], Scene], seeds: range, work: Path) -> list[Scene]:
    scenes = []
    for first in seeds[::LOT]:
        folder = work / f"scenes-{first}"
        if not (folder / "truths.pickle").exists():
            _save(make, folder, range(first, min(first + LOT, seeds.stop)))
        scenes += _load(folder)
    return scenes


def _save(make: Callable[[int], Scene], folder: Path, seeds: range) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pictures = np.lib.format.open_memmap(folder / "pictures.npy", "w+", np.uint8, (len(seeds), SIDE, SIDE, 3))
    truths = []
    for index, seed in enumerate(seeds):
        scene = make(seed)
        pictures[index] = scene.picture
        truths.append(replace(scene, picture=np.empty(0, np.uint8)))
    pictures.flush()
    (folder / "truths.pickle").write_bytes(pickle.dumps(truths))


def _load(folder: Path) -> list[Scene]:
    pictures = np.asarray(np.load(folder / "pictures.npy", mmap_mode="r"))
    truths = pickle.loads((folder / "truths.pickle").read_bytes())
    return [replace(truth, picture=picture) for truth, picture in zip(truths, pictures, strict=True)]
