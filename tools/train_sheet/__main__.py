"""python -m tools.train_sheet [cubes|pencil]"""

import argparse
import pickle
import time
from collections import deque
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn import functional

from tableside_vision.read.nets import MODELS
from tableside_vision.read.sheet import nets
from tools.train_dice.optimiser import Optimiser
from tools.train_sheet.circles import draw_circle
from tools.train_sheet.networks import adopt, cube_network, export, pencil_network
from tools.train_sheet.scenes import draw_scene
from tools.train_sheet.tiles import TILE, cut_tile

BATCH, HARD_PER_BATCH = 16, 5
CIRCLES = 30_000
SAMPLE = 256


def train_cubes(network, options, rng) -> None:
    store = options.work / "scenes.pickle"
    scenes = pickle.loads(store.read_bytes()) if store.exists() else []
    if len(scenes) < options.scenes:
        scenes += [draw_scene(seed) for seed in range(len(scenes), options.scenes)]
        store.write_bytes(pickle.dumps(scenes))
    hard = deque(maxlen=3000)

    def anywhere():
        scene = scenes[rng.integers(len(scenes))]
        return scene, rng.integers(len(scene.lines) - TILE + 1, size=2)

    def losses():
        places = [hard.popleft() for _ in range(HARD_PER_BATCH * (len(hard) > 200))]
        places += [anywhere() for _ in range(BATCH - len(places))]
        tiles, wanted = map(_tensor, zip(*(cut_tile(*place, rng) for place in places), strict=True))
        maps = functional.pixel_shuffle(network(tiles), 2)[..., 1:-1, 1:-1]
        wanted = wanted[..., 1:-1, 1:-1]
        heat = _heat_loss(maps[:, : nets.COVER], wanted[:, : nets.COVER])
        heat = (heat * (1 - wanted[:, -2:-1])).sum((1, 2, 3))
        hard.extend(places[index] for index in heat.topk(HARD_PER_BATCH + 1).indices if rng.random() < 0.85)
        errors, near = (maps - wanted[:, :-2]).abs(), wanted[:, -1:]
        return {
            "heat": heat.mean(),
            "cover": 2 * functional.binary_cross_entropy_with_logits(maps[:, 2], wanted[:, nets.COVER]),
            "place": 2 * (errors[:, nets.PLACE] * near).sum() / (near.sum() + 1),
            "lean": 0.5 * (errors[:, nets.LEAN] * near).sum() / (near.sum() + 1),
        }

    _fit(network, losses, options, _tensor([cut_tile(*anywhere(), rng)[0] for _ in range(SAMPLE)]))


def train_pencil(network, options, rng) -> None:
    crops, filled = (
        np.array(column) for column in zip(*(draw_circle(rng) for _ in range(CIRCLES)), strict=True)
    )

    def losses():
        chosen = rng.integers(CIRCLES, size=96)
        scores = network(_tensor([nets.levels(crop)[None] for crop in crops[chosen]])).flatten()
        return {
            "filled": functional.binary_cross_entropy_with_logits(scores, torch.tensor(1.0 * filled[chosen]))
        }

    _fit(network, losses, options, _tensor([nets.levels(crop)[None] for crop in crops[:SAMPLE]]))


def _tensor(arrays):
    return torch.from_numpy(np.stack(arrays)).contiguous(memory_format=torch.channels_last)


def _heat_loss(scores, heat):
    """Cross-entropy against a soft peak, in which cells that are nearly right count for little."""
    errors = functional.binary_cross_entropy_with_logits(scores, heat, reduction="none")
    return errors * (scores.sigmoid() - heat).abs().clamp(min=1e-4) ** 1.5


def _fit(network, losses, options, sample) -> None:
    steps, rate, weights = options.steps, options.rate, options.work / f"{options.network}.pt"
    if options.from_shipped:
        adopt(network, MODELS / f"{options.network}.onnx", sample)
    elif weights.exists():
        network.load_state_dict(torch.load(weights))
    network.to(memory_format=torch.channels_last).train()
    optimiser, recent = Optimiser(network), []
    for step in range(1, steps + 1):
        parts = losses()
        network.zero_grad()
        sum(parts.values()).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5, foreach=True)
        optimiser.step(rate * min(step / 100, 1 - (step - 1) / steps))
        recent.append([part.item() for part in parts.values()])
        if step % 500 == 0 or step == steps:
            means = dict(zip(parts, np.mean(recent, 0).round(3).tolist(), strict=True))
            print(f"step {step}/{steps}  {time.process_time():.0f} s  {means}", flush=True)
            recent.clear()
            torch.save(network.state_dict(), weights)
    network.to(memory_format=torch.contiguous_format)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train one of the sheet reader's networks.")
    parser.add_argument("network", choices=["cubes", "pencil"])
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--scenes", type=int, default=4000)
    parser.add_argument("--rate", type=float, default=0.006)
    parser.add_argument(
        "--work", type=Path, default=Path("build/train-sheet"), help="a later run goes on from here"
    )
    parser.add_argument("--from-shipped", action="store_true", help="go on from the network that is in use")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    options.work.mkdir(parents=True, exist_ok=True)
    cubes = options.network == "cubes"
    network = cube_network() if cubes else pencil_network()
    (train_cubes if cubes else train_pencil)(network, options, np.random.default_rng(options.steps))
    export(network, 6 if cubes else 1, MODELS / f"{options.network}.onnx")


if __name__ == "__main__":
    main()
