"""The training loops."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from tableside_vision.read import nets
from tableside_vision.read.finder import spots_in_maps
from tools.train_dice import samples
from tools.train_dice.mixed_scenes import NO_PIPS
from tools.train_dice.networks import FaceNet, Finder, KindNet, Network, export
from tools.train_dice.optimiser import Optimiser
from tools.train_dice.scenes import SIDE, Scene

FINDER_BATCH = 16
DICE_PER_BATCH, MISTAKES_PER_BATCH, DECOYS_PER_BATCH = 38, 21, 5
# Samples with more loss than this are likely to be shown again, in up to a quarter of a batch.
HARD, REPEAT_CHANCE = 0.25, 0.65
MOST_SEARCHED = {"maps": 5000, "any": 20_000}
"""Scenes searched for the finder's mistakes."""
REPORTS = 20
EXAMPLES = 400
AVERAGE_EVERY, MEMORY = 4, 0.98
"""The weights that are saved are a running average, so they are good at any point in a round."""

Losses = dict[str, Tensor]
Subject = tuple[Scene, int | samples.Place]
"""One of a scene's dice, or a place in it."""


def example_tiles(scenes: list[Scene], rng: np.random.Generator) -> Tensor:
    return batch_of(samples.finder_sample(scene, rng) for scene in scenes[:EXAMPLES])[0]


def example_crops(scenes: list[Scene], rng: np.random.Generator) -> Tensor:
    dice = [samples.die_sample(*die, rng) for die in _dice_to_learn(scenes[:EXAMPLES], rng)[:EXAMPLES]]
    decoys = [samples.decoy_sample(*_decoy(scene, rng), rng) for scene in scenes[: EXAMPLES * 2 // 3]]
    return batch_of(dice + decoys)[0]


def train_finder(
    finder: Finder,
    output: str,
    scenes: list[Scene],
    steps: int,
    rate: float,
    rng: np.random.Generator,
    path: Path,
) -> None:
    """Only the layers that belong to this one of its outputs change."""

    def losses() -> Losses:
        chosen = rng.integers(len(scenes), size=FINDER_BATCH)
        tiles, wanted, counts, placed = batch_of(
            samples.finder_sample(scenes[index], rng) for index in chosen
        )
        maps = functional.pixel_shuffle(finder(tiles)[finder.outputs.index(output)], 2)
        errors = (maps[:, 1:] - wanted[:, 1:]).abs() * torch.tensor([0.5, 0.5, 2.0]).view(3, 1, 1)
        return {
            "heat": _focal_loss(maps[:, 0], wanted[:, 0], counts),
            "place": (errors.sum(1) * placed).sum() / (placed.sum() + 1),
        }

    layers = finder.any_die if output == "any" else nn.ModuleList([finder.body, finder.head])
    fit(finder, layers, losses, steps, rate, path)


def train_faces(
    network: FaceNet,
    finder: Finder,
    scenes: list[Scene],
    steps: int,
    rate: float,
    rng: np.random.Generator,
    path: Path,
) -> None:
    dice = _dice_to_learn(scenes, rng)
    mistakes = _finder_mistakes(scenes, finder, "maps", rng)
    print(f"{len(dice)} dice, and {len(mistakes)} places where the finder wrongly saw one", flush=True)
    hard_dice, hard_decoys = deque(maxlen=20_000), deque(maxlen=20_000)

    def losses() -> Losses:
        on_dice = _choose(dice, hard_dice, DICE_PER_BATCH, rng)
        off_dice = _choose(mistakes, hard_decoys, MISTAKES_PER_BATCH, rng)
        off_dice += [_decoy(scenes[index], rng) for index in rng.integers(len(scenes), size=DECOYS_PER_BATCH)]
        pictures, labels, geometry, pips = batch_of(
            [samples.die_sample(*die, rng) for die in on_dice]
            + [samples.decoy_sample(*it, rng) for it in off_dice]
        )
        rows, maps = network(pictures)
        values, colours = labels.T
        value_errors = functional.cross_entropy(rows[:, nets.VALUE], values, reduction="none")
        for place, (subject, error) in enumerate(zip(on_dice + off_dice, value_errors.tolist(), strict=True)):
            if error > HARD and rng.random() < REPEAT_CHANCE:
                (hard_dice if place < DICE_PER_BATCH else hard_decoys).append(subject)
        errors = (rows[:, nets.PLACE.start :] - geometry)[:DICE_PER_BATCH].abs()
        pip_errors = functional.binary_cross_entropy_with_logits(
            functional.pixel_shuffle(maps, 2)[:, 0], pips, reduction="none"
        )
        return {
            "value": value_errors.mean(),
            "colour": 0.3 * functional.cross_entropy(rows[:, nets.COLOUR], colours),
            "place": 3 * errors[:, :3].mean(),
            "lean": 3 * errors[:, 3:].mean(),
            "pips": 60 * pip_errors[values != nets.UNREADABLE].mean(),
        }

    fit(network, network, losses, steps, rate, path)


def train_kinds(
    network: KindNet,
    finder: Finder,
    scenes: list[Scene],
    steps: int,
    rate: float,
    rng: np.random.Generator,
    path: Path,
) -> None:
    dice = [
        (scene, index)
        for scene, index in _dice_to_learn(scenes, rng)
        if not scene.dice[index].faint and scene.dice[index].value != nets.UNREADABLE
    ]
    decoys = [(it, place) for it in scenes for place in it.decoys if samples.is_off_the_dice(it, place)]
    sources = (  # with the kind of each, and its places in a batch
        ([(it, index) for it, index in dice if it.dice[index].value == NO_PIPS], nets.PIPLESS_DIE, 22),
        ([(it, index) for it, index in dice if it.dice[index].value != NO_PIPS], nets.PIP_DIE, 14),
        (_finder_mistakes(scenes, finder, "any", rng), nets.NO_DIE, 22),
        (decoys, nets.NO_DIE, 6),
    )
    print(f"Dice without and with pips, mistakes, decoys: {[len(it[0]) for it in sources]}", flush=True)
    queues = [deque(maxlen=20_000) for _ in sources]

    def losses() -> Losses:
        chosen = [
            (subject, kind, hard)
            for (fresh, kind, count), hard in zip(sources, queues, strict=True)
            for subject in _choose(fresh, hard, count, rng)
        ]
        pictures, _, geometry, _ = batch_of(
            samples.die_sample(*it, rng, sloppy=0.6) if kind else samples.decoy_sample(*it, rng)
            for it, kind, _ in chosen
        )
        rows, kinds = network(pictures), torch.tensor([kind for _, kind, _ in chosen])
        kind_errors = functional.cross_entropy(rows[:, nets.KIND], kinds, reduction="none")
        for (subject, _, hard), error in zip(chosen, kind_errors.tolist(), strict=True):
            if error > HARD and rng.random() < REPEAT_CHANCE / 2:  # Some cannot be told, however often.
                hard.append(subject)
        # A decoy keeps the crop's place, so that further looks do not drift to whatever is most like a die.
        errors = (rows[:, nets.KIND_PLACE] - geometry[:, :3]).abs()
        return {"kind": kind_errors.mean(), "place": 2 * errors.mean()}

    fit(network, network, losses, steps, rate, path)


def _choose(
    fresh: list[Subject], hard: deque[Subject], count: int, rng: np.random.Generator
) -> list[Subject]:
    again = [hard.popleft() for _ in range(min(count // 4, len(hard) // 200))]
    return again + [fresh[index] for index in rng.integers(len(fresh), size=count - len(again))]


def _dice_to_learn(scenes: list[Scene], rng: np.random.Generator) -> list[Subject]:
    """All the clear dice, and enough of the others to know them by."""
    dice = []
    for scene in scenes:
        for index, die in enumerate(scene.dice):
            if die.value == nets.UNREADABLE:
                share = 0.3 if len(die.pips) > 1 else 0  # a spinning one looks just like a still one
            else:
                share = 0.15 if die.faint else 1
            if die.size < 2 * nets.CROP_DIE and rng.random() < share:
                dice.append((scene, index))
    return dice


def _decoy(scene: Scene, rng: np.random.Generator) -> Subject:
    while True:
        place = samples.random_decoy(scene, rng)
        if samples.is_off_the_dice(scene, place):
            return scene, place


def batch_of(rows: Iterable[tuple[np.ndarray, ...]]) -> list[Tensor]:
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
    scenes: list[Scene], finder: Finder, output: str, rng: np.random.Generator
) -> list[Subject]:
    """What the next network will be asked about in vain, and so must learn to turn down."""
    finder.eval()
    mistakes = []
    for index in rng.permutation(len(scenes))[: MOST_SEARCHED[output]]:
        scene = scenes[index]
        side = int(rng.choice((32, 64, 96, 128, 128, 160, 160)))
        picture = cv2.resize(scene.picture, (side, side), interpolation=cv2.INTER_AREA)
        maps = finder(torch.from_numpy(nets.finder_input(picture))[None])[finder.outputs.index(output)][
            0
        ].numpy()
        places = [(spot.x, spot.y, spot.size) for spot in spots_in_maps(maps, side / SIDE, least_heat=0.2)]
        mistakes += [(scene, place) for place in places if samples.is_off_the_dice(scene, place)]
    return mistakes


def fit(
    network: Network, layers: nn.Module, losses: Callable[[], Losses], steps: int, rate: float, path: Path
) -> None:
    network.to(memory_format=torch.channels_last).eval().requires_grad_(False)
    layers.train().requires_grad_(True)
    optimiser = Optimiser(layers)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(MEMORY), use_buffers=True)
    started, recent = time.monotonic(), []
    for step in range(1, steps + 1):
        parts = losses()
        network.zero_grad()
        sum(parts.values()).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5, foreach=True)
        optimiser.step(rate * min(step / 100, 1 - (step - 1) / steps))
        recent.append([part.item() for part in parts.values()])
        if step % AVERAGE_EVERY == 0:
            average.update_parameters(network)
        if step % math.ceil(steps / REPORTS) == 0 or step == steps:
            export(average.module, path)
            means = "  ".join(
                f"{name} {mean:.3f}" for name, mean in zip(parts, np.mean(recent, 0), strict=True)
            )
            print(f"step {step}/{steps}  {time.monotonic() - started:.0f} s  {means}", flush=True)
            recent.clear()
    network.to(memory_format=torch.contiguous_format).eval()
