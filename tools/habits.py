"""How often the players and cameras of both soaks do what real ones do on film."""

from collections.abc import Sequence

import numpy as np

from tableside_vision.render.table import Face, Frames, SimulatedTable

# Shares of the tables.
ARM_STAYS, DRIFT, AUTOMATIC_EXPOSURE, FLICKER, WOBBLE = 0.25, 0.25, 0.4, 0.2, 0.04
HAND_AT_FIRST = 0.3

MANNERS = {"plain": 0.68, "gathered": 0.25, "hovered": 0.04, "refocused": 0.02, "over-exposed": 0.01}
"""Shares of the throws."""
ROLLS_ON = 0.15
LEAST_FPS_TO_GATHER = 5
"""At fewer, the dice could be gone before a second frame had shown them."""
SPELL_BETWEEN = 0.04
"""The share of throws before which the camera refocuses or over-exposes, with the last dice lying."""


def set_up(table: SimulatedTable, rng: np.random.Generator) -> dict[str, bool]:
    """Gives the table its player and camera, and says what they are like."""
    shares = {
        "arm stays": ARM_STAYS,
        "drift": DRIFT,
        "automatic exposure": AUTOMATIC_EXPOSURE,
        "flicker": FLICKER,
        "wobble": WOBBLE,
        "hand at first": HAND_AT_FIRST,
    }
    has, film = {name: bool(rng.random() < share) for name, share in shares.items()}, table.film
    table.hand.side, table.arm_stays = rng.uniform(0, 360), has["arm stays"]
    film.drift = has["drift"] * rng.uniform(1, 4)
    film.exposure_lag = has["automatic exposure"] * rng.uniform(0.2, 0.8) or None
    film.flicker, film.wobble = has["flicker"] * 0.08, has["wobble"] * 0.004
    return has


def spell(table: SimulatedTable, rng: np.random.Generator) -> tuple[str, Frames]:
    """What, if anything, befalls the camera between two throws."""
    chance, seconds = rng.random() / SPELL_BETWEEN, rng.uniform(1, 2)
    if chance < 2 / 3:
        return "refocusing", table.refocus(seconds)
    return ("over-exposure", table.over_expose(seconds)) if chance < 1 else ("", iter(()))


def manner(rng: np.random.Generator, can_gather: bool) -> str:
    chosen = str(rng.choice(list(MANNERS), p=list(MANNERS.values())))
    return "plain" if chosen == "gathered" and not can_gather else chosen


def throw(
    table: SimulatedTable, dice: Sequence[Face], manner: str, rng: np.random.Generator, on_sheet: int = 0
) -> Frames:
    """A hand that has gathered the dice is left where it is."""
    roll_on, gather, hover, seconds = rng.uniform((0.3, 0.4, 0.2, 1), (0.7, 1, 0.8, 2))
    if manner in ("refocused", "over-exposed"):
        yield from (table.refocus if manner == "refocused" else table.over_expose)(seconds, stay=True)
    yield from table.throw(
        dice,
        on_sheet=on_sheet,
        roll_on=roll_on * (rng.random() < ROLLS_ON),
        hover=hover * (manner == "hovered"),
        gather=gather if manner == "gathered" else None,
        stay=manner == "gathered",
    )
