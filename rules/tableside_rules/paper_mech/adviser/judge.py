"""How well a position will turn out, from 0 to 1, by a small network that `tools.fit_judge` fits."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from tableside_rules.paper_mech.adviser.features import Features, Numbers, features
from tableside_rules.paper_mech.damage import GameOver
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.tables import CIRCLES

LATER_WAVES = 0.7
"""Their share of a wave's worth. The rest is the mech's health at its end, which is far quicker to learn."""
HURRY = 0.999
"""What is left of a position's worth after each decision, or dodging could go on for ever."""
WEIGHTS = "judge.npz"


class Judge:
    def __init__(self, weights: Mapping[str, Numbers]) -> None:
        self._weights = {name: np.ascontiguousarray(weights[name].T, np.float32) for name in weights}

    def worths(self, states: Sequence[State]) -> Numbers:
        """With the reward for a wave that has only just been cleared."""
        return rewarded(states, self.read(features(states)))

    def read(self, seen: Features) -> Numbers:
        """Each enemy is weighed beside the mech, and then all of them together."""
        own = np.maximum(self._layer("own", seen.own), 0)
        mixed = self._layer("own_to_whole", own)
        if len(seen.positions):
            each = self._layer("enemy", seen.enemies) + self._layer("own_to_enemy", own)[seen.positions]
            present, first = np.unique(seen.positions, return_index=True)
            mixed[present] += np.add.reduceat(np.maximum(each, 0), first) @ self._weights["enemies.weight"]
        last = np.maximum(self._layer("whole", np.maximum(mixed, 0)), 0)
        worths: Numbers = 1 / (1 + np.exp(-self._layer("worth", last)[:, 0]))
        return worths

    def _layer(self, name: str, inputs: Numbers) -> Numbers:
        return inputs @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


@cache
def fitted() -> Judge:
    with files(__package__).joinpath(WEIGHTS).open("rb") as file:
        return Judge(dict(np.load(file)))


def rewarded(states: Sequence[State], worths: Numbers) -> Numbers:
    for number, state in enumerate(states):
        if not state.enemies or isinstance(state.agenda[0], GameOver):
            reward, share = reward_for(state)
            worths[number] = reward + share * worths[number]
    return worths


def reward_for(state: State) -> tuple[float, float]:
    """For arriving there, and the share that is left to what follows."""
    if not state.unfilled("torso"):
        return 0, 0
    if not any(event["event"] == "wave-cleared" for event in state.events):
        return 0, 1
    reward = (1 - LATER_WAVES) * sum(map(state.unfilled, CIRCLES)) / sum(CIRCLES.values())
    return (reward + LATER_WAVES, 0) if isinstance(state.agenda[0], GameOver) else (reward, LATER_WAVES)
