"""Trains one of the sheet reader's networks, on a GPU if there is one."""

import argparse
import time
from pathlib import Path

import torch
from torch import nn

from tableside_vision.read.nets import MODELS
from tools.train_dice.optimiser import Optimiser
from tools.train_sheet.circles import draw_circles
from tools.train_sheet.losses import cube_losses, pencil_losses
from tools.train_sheet.networks import adopt, cube_network, export, pencil_network
from tools.train_sheet.samples import DEVICE, Samples, turned
from tools.train_sheet.scenes import draw_scene

JOBS = {
    "cubes": (cube_network, draw_scene, cube_losses),
    "pencil": (pencil_network, draw_circles, pencil_losses),
}


def train(options: argparse.Namespace) -> None:
    make, draw, losses_of = JOBS[options.network]
    network, name = make().to(DEVICE), f"{options.network}.onnx"
    samples = Samples(draw, options.seed, options.kept)
    batches = samples.batches(options.batch, options.uses)
    if options.from_shipped:
        adopt(network, MODELS / name, next(batches)[0])
    network.to(memory_format=torch.channels_last).train()
    optimiser, recent, started = Optimiser(network), [], time.monotonic()
    for step, batch in enumerate(batches, 1):
        left = 1 - (time.monotonic() - started) / (60 * options.minutes)
        if left <= 0:
            break
        planes, wanted = turned(*batch) if options.network == "cubes" else batch
        with torch.autocast(DEVICE, torch.bfloat16):
            features = network[:-1](planes.contiguous(memory_format=torch.channels_last))
        parts = losses_of(network[-1](features.float()), wanted)
        if "heat" in parts:  # the hardest circles are those that nobody could read
            samples.note(parts["heat"])
        losses = torch.stack([part.mean() for part in parts.values()])
        network.zero_grad()
        losses.sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5, foreach=True)
        optimiser.step(options.rate * min(step / 200, left))
        recent.append(losses.detach())
        if step % 2000 == 0:
            means = zip(parts, torch.stack(recent).mean(0), strict=True)
            print(f"step {step}, {left:.0%} left:", *(f"{it} {mean:.4f}" for it, mean in means), flush=True)
            recent.clear()
            export(network, options.out / name)
    export(network, options.out / name)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train_sheet", description=__doc__)
    parser.add_argument("network", choices=JOBS)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--batch", type=int, default=24, help="samples to a step")
    parser.add_argument("--uses", type=int, default=12, help="how often a sample is learnt from, on average")
    parser.add_argument("--kept", type=int, default=40_000, help="samples in memory, at up to 0.13 MB each")
    parser.add_argument("--seed", type=int, default=0, help="of the first drawing")
    parser.add_argument("--from-shipped", action="store_true", help="go on from the network that is in use")
    parser.add_argument("--out", type=Path, default=MODELS, help="a folder; by default, where it is used")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    train(options)


if __name__ == "__main__":
    main()
