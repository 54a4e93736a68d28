"""A game that plays any dice of the player's four colours at any time.

A real prompt refuses too many dice, or dice when none are wanted, and so would hide some misreadings by luck.
"""

from tableside_firmware.game import Game, Option, Prompt, Purpose
from tableside_firmware.games import DEFAULT_GAME
from tableside_rules.game import Roll

COLOURS = 4
PURPOSES = {f"colour {rank}": Purpose(f"colour {rank}", rank) for rank in range(COLOURS)}
ENDLESS = Roll(dict.fromkeys(PURPOSES, 10_000))


class _Rules:
    def start(self, setup):
        return None

    def request(self, state):
        return ENDLESS


class AnyDice(Game[None]):
    """With no screens or saves, which the soak never asks for."""

    name = DEFAULT_GAME.name  # so that the watcher looks for the same sheets
    rules, purposes = _Rules(), PURPOSES

    def prompt(self, state, held):
        return Prompt([[Option("throw", "Any dice", dice=ENDLESS.dice)]])
