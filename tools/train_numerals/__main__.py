"""Trains the network that reads numbered dice, on pictures that it draws. It needs torch, and the fonts."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tableside_vision.read import nets
from tools.train_dice.networks import NumeralNet
from tools.train_dice.samples import IGNORE
from tools.train_dice.shipped import load_shipped
from tools.train_dice.training import batch_of, fit
from tools.train_numerals import pictures
from tools.train_numerals.fonts import PACKAGES, fonts_in
from tools.train_numerals.samples import sample

FIRST_SEED, LOT, BATCH = 300_000, 5000, 64
GEOMETRY_WEIGHTS = torch.tensor([3, 3, 3, 4, 4, 1, 1, 1.5, 1.5])


def lot(number: int, fonts: list[str], work: Path) -> tuple[np.ndarray, list[pictures.Truth]]:
    """Kept on disk, so that a stopped run need not draw it again."""
    drawn, truths = work / f"pictures-{number}.npy", work / f"truths-{number}.npy"
    if not truths.exists():
        seeds = range(FIRST_SEED + number * LOT, FIRST_SEED + (number + 1) * LOT)
        columns = zip(*(pictures.draw(seed, fonts) for seed in seeds), strict=True)
        for path, column in zip((drawn, truths), columns, strict=True):
            np.save(path, np.array(column))
        print(f"{(number + 1) * LOT} pictures", flush=True)
    rows = np.load(truths).tolist()
    return np.asarray(np.load(drawn, mmap_mode="r")), [
        pictures.Truth(*map(int, it[:3]), *it[3:]) for it in rows
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train_numerals", description=__doc__)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"), help="a folder to search")
    parser.add_argument("--lots", type=int, default=12, help=f"of {LOT} pictures")
    parser.add_argument("--steps", type=int, default=28_000)
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--start", type=Path, help="an ONNX file to carry on from")
    parser.add_argument("--work", type=Path, default=Path("build/train-numerals"), help="folder for pictures")
    parser.add_argument("--out", type=Path, default=nets.MODELS / "numerals.onnx")
    options = parser.parse_args()
    if len(set(fonts := fonts_in(options.fonts))) < 100:
        parser.error(f"too few fonts: apt-get install {' '.join(f'fonts-{it}' for it in PACKAGES.split())}")
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    options.work.mkdir(parents=True, exist_ok=True)
    lots = [lot(number, fonts, options.work) for number in range(options.lots)]
    rng, network = np.random.default_rng(0), NumeralNet()

    def batch(size: int) -> list[Tensor]:
        places = zip(rng.integers(len(lots), size=size), rng.integers(LOT, size=size), strict=True)
        return batch_of(sample(lots[it][0][row], lots[it][1][row], rng) for it, row in places)

    def losses() -> dict[str, Tensor]:
        crops, labels, geometry, counts = batch(BATCH)
        with torch.autocast("cpu", torch.bfloat16):
            features = network.body(crops)
        rows = network.row(features.float())
        parts = (nets.SHAPE, nets.NUMBER, nets.NUMERAL_COLOUR)
        shape, number, colour = (
            functional.cross_entropy(rows[:, part], truth, ignore_index=IGNORE)
            for part, truth in zip(parts, labels.T, strict=True)
        )
        errors = nn.functional.smooth_l1_loss(
            rows[:, nets.BODY.start :], geometry, reduction="none", beta=0.03
        )
        errors = (errors * counts * GEOMETRY_WEIGHTS).mean(0)
        return {"shape": shape, "number": number, "colour": 0.2 * colour, "up": errors[5:7].sum() / 2,
                "place": (errors[:5].sum() + errors[7:].sum()) / 3}  # fmt: skip

    if options.start:
        load_shipped(network, options.start, batch(400)[0])
    fit(network, network, losses, options.steps, options.rate, options.out)


if __name__ == "__main__":
    main()
