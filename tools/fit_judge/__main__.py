"""Fits the adviser's judge by self-play, in both editions and with mechs of every kind. It needs torch.

python -m tools.fit_judge [--rounds 1000] [--seed 0] [--out FILE]

It keeps its place under build/, and carries on from there if it is run again.
"""

import argparse
import copy
import gc
import time
from collections import defaultdict, deque
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import nn

from tableside_rules.game import End
from tableside_rules.paper_mech import adviser
from tableside_rules.paper_mech.adviser.chances import rolled_out
from tableside_rules.paper_mech.adviser.features import Features, features
from tableside_rules.paper_mech.adviser.judge import WEIGHTS, Judge
from tableside_rules.paper_mech.loadout import ARMOURS, Loadout, weapons_for
from tableside_rules.paper_mech.tables import EDITIONS, MOUNTS
from tools.fit_judge.self_play import new_game, play
from tools.ledger import BUILD

KINDS = ("1.6", "1.5", "1.6", "any mech")
"""Of the rounds, in turn."""
GAMES, REMEMBERED, BATCH, LESSONS = 24, 32, 512, 6
"""The games of a round, the rounds that lessons are drawn from, and how often a position is learnt from."""
MOST_ENEMIES = 4
WIDTH = 128


class Network(nn.Module):
    """`Judge.read` is the same, in numpy."""

    def __init__(self, own: int, enemy: int) -> None:
        super().__init__()
        self.own, self.enemy = nn.Linear(own, WIDTH // 2), nn.Linear(enemy, WIDTH)
        self.own_to_enemy, self.own_to_whole = nn.Linear(WIDTH // 2, WIDTH), nn.Linear(WIDTH // 2, 96)
        self.enemies, self.whole, self.worth = (
            nn.Linear(WIDTH, 96, bias=False),
            nn.Linear(96, 48),
            nn.Linear(48, 1),
        )

    def forward(self, own: torch.Tensor, enemies: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
        own = self.own(own).relu()
        each = (self.enemy(enemies) + self.own_to_enemy(own).index_select(0, positions)).relu()
        together = torch.zeros(len(own), WIDTH).index_add(0, positions, each)
        return self.worth(self.whole((self.own_to_whole(own) + self.enemies(together)).relu()).relu())[:, 0]

    def weights(self) -> dict[str, np.ndarray]:
        return {name: values.numpy().copy() for name, values in self.state_dict().items()}


def setup_for(kind: str, rng: Random) -> dict[str, str]:
    if kind in EDITIONS:
        return {"edition": kind}
    edition = EDITIONS["1.5"]
    while True:
        parts = [*(rng.choice(weapons_for(mount, edition)) for mount in MOUNTS), *rng.choices(ARMOURS, k=2)]
        text = ",".join(map(str, parts))
        if Loadout.parse(text, edition).time_penalty <= (rng.random() < 0.3):
            return {"loadout": text}


def batch_of(rounds: list[tuple[Features, np.ndarray]], rng: np.random.Generator) -> list[torch.Tensor]:
    own, enemies, positions, targets = [], [], [], []
    for number, (seen, worths) in enumerate(rounds):
        picked = rng.integers(len(worths), size=BATCH // len(rounds))
        first, last = np.searchsorted(seen.positions, [picked, picked + 1])
        place, rank = np.nonzero(np.arange(MOST_ENEMIES) < (last - first)[:, None])
        own.append(seen.own[picked])
        enemies.append(seen.enemies[first[place] + rank])
        positions.append(place + number * len(picked))
        targets.append(worths[picked])
    return [torch.from_numpy(np.concatenate(it)) for it in (own, enemies, positions, targets)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(adviser.__file__).with_name(WEIGHTS))
    options = parser.parse_args()
    torch.set_num_threads(1)
    gc.set_threshold(200_000)  # states are made by the million, and hold no cycles
    torch.manual_seed(options.seed)
    BUILD.mkdir(exist_ok=True)
    kept = BUILD / f"judge-{options.seed}.pt"

    network = Network(*_sizes())
    average, optimiser = (
        copy.deepcopy(network),
        torch.optim.AdamW(network.parameters(), weight_decay=0.01, fused=True),
    )
    first, rounds, won = 0, deque(maxlen=REMEMBERED), defaultdict(list)
    if kept.exists():
        first, rounds, *states = torch.load(kept, weights_only=False)
        for part, state in zip((network, average, optimiser), states, strict=True):
            part.load_state_dict(state)
    started = time.process_time()
    for number in range(first, options.rounds):
        kind, rng, left = (
            KINDS[number % len(KINDS)],
            Random(f"{options.seed} {number}"),
            1 - number / options.rounds,
        )
        setup, lessons = setup_for(kind, rng), np.random.default_rng([options.seed, number])
        games = [new_game(setup, rng) for _ in range(GAMES)]
        rounds.append(
            play(
                games, Judge(average.weights()), rng, noise=0.0006 + 0.0012 * left, trace=0.7 + 0.25 * left**4
            )
        )
        won[kind] += [isinstance(it.request, End) and it.request.result == "won" for it in games if it.whole]
        optimiser.param_groups[0]["lr"] = 1e-4 + 1.5e-3 * left
        for _ in range(LESSONS * len(rounds[-1][1]) // BATCH):
            *seen, targets = batch_of([rounds[n] for n in lessons.integers(len(rounds), size=8)], lessons)
            optimiser.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(network(*seen), targets.clamp(0, 1)).backward()
            optimiser.step()
            with torch.no_grad():
                torch._foreach_lerp_(
                    [*average.parameters()], [*network.parameters()], max(0.01, 1 / (number + 5))
                )
        if (number + 1) % 40 == 0 or number + 1 == options.rounds:
            shares = ", ".join(f"{kind} {np.mean(results):.0%}" for kind, results in won.items())
            print(f"round {number + 1}, {time.process_time() - started:.0f} s: won {shares}", flush=True)
            won.clear()
            torch.save([number + 1, rounds, *(it.state_dict() for it in (network, average, optimiser))], kept)
            np.savez(options.out, **average.weights())


def _sizes() -> tuple[int, int]:
    game = new_game({}, Random(0))
    seen = features([rolled_out(game.state, game.request, Random(0))[0]])
    return seen.own.shape[1], seen.enemies.shape[1]


if __name__ == "__main__":
    main()
