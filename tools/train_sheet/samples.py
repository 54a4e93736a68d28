"""The latest samples. Drawing is slower than learning, so each is learnt from many times."""

import os
from collections.abc import Callable, Iterator
from itertools import count

import cv2
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from tableside_vision.read.sheet import nets

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
FRESH = 16
"""Drawings are taken in so many at a time."""


class _Drawings(IterableDataset):
    def __init__(self, draw: Callable[[int], tuple], first_seed: int) -> None:
        self._draw, self._first_seed = draw, first_seed

    def __iter__(self) -> Iterator[tuple]:
        cv2.setNumThreads(1)
        worker = get_worker_info()
        return map(self._draw, count(self._first_seed + worker.id, worker.num_workers))


class Samples:
    """Those that were hard last time are picked more often."""

    def __init__(self, draw: Callable[[int], tuple], first_seed: int, kept: int) -> None:
        workers = max(os.cpu_count() - 1, 1)
        self._loader = DataLoader(_Drawings(draw, first_seed), FRESH, num_workers=workers)
        self._odds = torch.zeros(kept, device=DEVICE)
        self._chosen = torch.empty(0)

    def batches(self, size: int, uses: int) -> Iterator[list[Tensor]]:
        stores, start, kept = [], 0, len(self._odds)
        for drawings in self._loader:
            fresh = [it.flatten(0, 1).to(DEVICE) for it in drawings]
            stores = stores or [it.new_empty((kept, *it.shape[1:])) for it in fresh]
            places = (start + torch.arange(len(fresh[0]), device=DEVICE)) % kept
            for store, new in zip((*stores, self._odds), (*fresh, 2), strict=True):
                store[places] = new
            start += len(places)
            for _ in range(len(places) * min(uses, 1 + start // 1000) // size):
                self._chosen = torch.multinomial(self._odds, size, replacement=True)
                yield [store[self._chosen].float() for store in stores]

    def note(self, losses: Tensor) -> None:
        """Of the last batch. No sample is left out for good, and a hopeless one does not take over."""
        self._odds[self._chosen] = (losses.detach() / losses.detach().mean()).clamp(0.25, 3)


def turned(planes: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor]:
    """Scenes and their maps, mirrored and turned in one of the eight ways."""
    pictures, arrows = [planes, wanted], [(0, 4), (1, nets.PLACE.start), (1, nets.LEAN.start)]
    for _ in range(torch.randint(4, ())):
        pictures = [it.rot90(1, (2, 3)) for it in pictures]
        for which, x in arrows:
            across, down = pictures[which][:, x : x + 2].clone().unbind(1)
            pictures[which][:, x], pictures[which][:, x + 1] = down, -across
    if torch.randint(2, ()):
        pictures = [it.flip(3) for it in pictures]
        for which, x in arrows:
            pictures[which][:, x] *= -1
    return pictures[0], pictures[1]
