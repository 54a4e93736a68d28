"""The two training loops."""

import math
import time
from collections.abc import Callable, Iterable

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tableside_vision.read import nets
from tableside_vision.read.finder import spots_in_maps
from tools.train_dice import samples
from tools.train_dice.networks import FaceNet, Finder
from tools.train_dice.scenes import SIDE, Scene

FINDER_BATCH = 16
DICE_PER_BATCH, MISTAKES_PER_BATCH, DECOYS_PER_BATCH = 50, 8, 6
REPORTS = 20

Losses = dict[str, Tensor]


def train_finder(scenes: list[Scene], steps: int, seed: int) -> Finder:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    finder = Finder()

    def losses() -> Losses:
        chosen = rng.integers(len(scenes), size=FINDER_BATCH)
        tiles, wanted, counts, placed = _batch(samples.finder_sample(scenes[index], rng) for index in chosen)
        maps = functional.pixel_shuffle(finder(tiles), 2)
        errors = (maps[:, 1:] - wanted[:, 1:]).abs() * torch.tensor([0.5, 0.5, 2.0]).view(3, 1, 1)
        return {
            "heat": _focal_loss(maps[:, 0], wanted[:, 0], counts),
            "place": (errors.sum(1) * placed).sum() / (placed.sum() + 1),
        }

    _fit(finder, losses, steps, rate=6e-3)
    return finder


def train_faces(scenes: list[Scene], finder: Finder, steps: int, seed: int) -> FaceNet:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    network = FaceNet()
    dice = [(scene, index) for scene in scenes for index in range(len(scene.dice))]
    mistakes = _finder_mistakes(scenes, finder, rng)
    print(f"{len(dice)} dice, and {len(mistakes)} places where the finder wrongly saw one", flush=True)

    def crops() -> Iterable[tuple[np.ndarray, ...]]:
        for index in rng.integers(len(dice), size=DICE_PER_BATCH):
            yield samples.die_sample(*dice[index], rng)
        for index in rng.integers(len(mistakes), size=MISTAKES_PER_BATCH):
            yield samples.decoy_sample(*mistakes[index], rng)
        for index in rng.integers(len(scenes), size=DECOYS_PER_BATCH):
            while not samples.is_off_the_dice(
                scenes[index], place := samples.random_decoy(scenes[index], rng)
            ):
                pass
            yield samples.decoy_sample(scenes[index], place, rng)

    def losses() -> Losses:
        pictures, labels, geometry, pips = _batch(crops())
        rows, maps = network(pictures)
        values, colours = labels.T
        errors = (rows[:, nets.PLACE.start :] - geometry)[:DICE_PER_BATCH].abs()
        pip_errors = functional.binary_cross_entropy_with_logits(
            functional.pixel_shuffle(maps, 2)[:, 0], pips, reduction="none"
        )
        return {
            "value": functional.cross_entropy(rows[:, nets.VALUE], values),
            "colour": 0.3 * functional.cross_entropy(rows[:, nets.COLOUR], colours),
            "place": 2 * errors[:, :3].mean(),
            "lean": 2 * errors[:, 3:].mean(),
            "pips": 40 * pip_errors[values != nets.UNREADABLE].mean(),
        }

    _fit(network, losses, steps, rate=5e-3)
    return network


def _batch(rows: Iterable[tuple[np.ndarray, ...]]) -> list[Tensor]:
    pictures, *truths = (torch.from_numpy(np.stack(column)) for column in zip(*rows, strict=True))
    return [pictures.contiguous(memory_format=torch.channels_last), *truths]


def _focal_loss(scores: Tensor, heat: Tensor, counts: Tensor) -> Tensor:
    """CenterNet's loss: cells near a centre are forgiven, and easy ones count for little."""
    chances, centres = scores.sigmoid(), heat == 1
    missed = -functional.logsigmoid(scores) * (1 - chances) ** 2
    invented = -functional.logsigmoid(-scores) * chances**2 * (1 - heat) ** 4 * counts
    return torch.where(centres, missed, invented).sum() / (centres.sum() + 1)


@torch.no_grad()
def _finder_mistakes(
    scenes: list[Scene], finder: Finder, rng: np.random.Generator
) -> list[tuple[Scene, samples.Place]]:
    """What the face network will be asked about in vain, and so must learn to turn down."""
    finder.eval()
    mistakes = []
    for scene in scenes:
        side = int(rng.choice((64, 96, 128, 160)))
        picture = cv2.resize(scene.picture, (side, side), interpolation=cv2.INTER_AREA)
        maps = finder(torch.from_numpy(nets.finder_input(picture))[None])[0].numpy()
        places = [(spot.x, spot.y, spot.size) for spot in spots_in_maps(maps, side / SIDE, least_heat=0.06)]
        mistakes += [(scene, place) for place in places if samples.is_off_the_dice(scene, place)]
    return mistakes


def _fit(network: nn.Module, losses: Callable[[], Losses], steps: int, rate: float) -> None:
    network.to(memory_format=torch.channels_last).train()
    weights = [part for part in network.parameters() if part.ndim > 1]
    others = [part for part in network.parameters() if part.ndim == 1]
    groups = [{"params": weights, "weight_decay": 0.04}, {"params": others, "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, rate, betas=(0.9, 0.98), foreach=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min(step / 150, 1 - step / steps))
    started, recent = time.monotonic(), []
    for step in range(1, steps + 1):
        parts = losses()
        optimiser.zero_grad()
        sum(parts.values()).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5, foreach=True)
        optimiser.step()
        schedule.step()
        recent.append([part.item() for part in parts.values()])
        if step % math.ceil(steps / REPORTS) == 0:
            means = "  ".join(
                f"{name} {mean:.3f}" for name, mean in zip(parts, np.mean(recent, 0), strict=True)
            )
            print(f"step {step}/{steps}  {time.monotonic() - started:.0f} s  {means}", flush=True)
            recent.clear()
    network.to(memory_format=torch.contiguous_format).eval()
