"""What dice look like: shop-bought ones, random ones for training, and some kept back for tests."""

import colorsys
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

Colour: TypeAlias = tuple[int, int, int]
"""Blue, green, red."""

FIRST_TEST_SEED = 1_000_000
"""Seeds from here up are for tests and simulated games. Training refuses them."""


@dataclass(frozen=True)
class DieStyle:
    """A make of die. Lengths are shares of its edge."""

    colour: str
    """What a player would call it: one of `COLOURS`."""
    body: Colour
    pip: Colour
    pip_radius: float = 0.09
    pip_spread: float = 0.25
    """From the face's centre to a row of pips."""
    six_squeeze: float = 1.0
    """Below 1, the six's two rows lie closer together than the four's."""
    pip_depth: float = 0.6
    """0 for printed pips, 1 for deeply drilled ones, which glint."""
    one_radius: float | None = None
    one_colour: Colour | None = None
    four_colour: Colour | None = None
    edge_radius: float = 0.08
    corner_reach: float = 0.78
    """From the centre to a corner: 0.87 is sharp, 0.7 so worn away that the faces are round."""
    gloss: float = 0.5
    marble: Colour | None = None
    """A second colour swirled through the body."""
    speckle: float = 0.0
    translucency: float = 0.0
    swirl: float = 9.0
    """How fine the marbling is: 3 splits a die in two colours, and 25 veins it."""
    pearl: float = 0.0
    """Streaks that catch the light."""
    metal_pips: float = 0.0
    """Gilt pips mirror the room, so each is partly dark."""
    polish: float = 0.0
    """How sharply windows and lamps show in the edges and corners."""


_INK: Colour = (24, 22, 22)
_PAINT: Colour = (236, 238, 238)
_GOLD: Colour = (90, 185, 220)
_RED: Colour = (35, 30, 195)

PLAIN_STYLES = {
    "white": DieStyle("white", (228, 234, 236), _INK),
    "black": DieStyle("black", (30, 28, 28), _PAINT),
    "red": DieStyle("red", (38, 32, 190), _PAINT),
    "green": DieStyle("green", (66, 135, 30), _PAINT),
    "blue": DieStyle("blue", (175, 75, 28), _PAINT),
    "yellow": DieStyle("yellow", (40, 205, 235), _INK),
    "orange": DieStyle("orange", (25, 120, 238), _PAINT),
    "purple": DieStyle("purple", (150, 48, 112), _PAINT),
}
"""Ordinary opaque dice, by colour."""

RESERVED_STYLES = {
    "ivory-blue-pips": DieStyle("white", (196, 222, 232), (130, 50, 20), corner_reach=0.72),
    "white-big-red-one": DieStyle(
        "white", (235, 236, 236), (130, 50, 20), one_radius=0.19, one_colour=_RED, four_colour=_RED
    ),
    "black-green-pips": DieStyle("black", (26, 26, 26), (130, 235, 140), edge_radius=0.04, corner_reach=0.85),
    "red-glass-cyan-pips": DieStyle("red", (30, 20, 185), (245, 235, 170), translucency=0.7, gloss=0.9),
    "green-marble-pink-pips": DieStyle("green", (50, 115, 20), (220, 170, 255), marble=(110, 170, 70)),
    "blue-speckled-pink-pips": DieStyle("blue", (150, 62, 24), (220, 170, 255), speckle=0.3),
}
"""Never trained on: `random_style` does not paint pips blue, green, cyan or pink."""

# Hue in degrees, saturation and brightness: the range of each that earns the name.
_SHADES = {
    "white": ((32, 62), (0.0, 0.34), (0.8, 0.98)),
    "black": ((0, 360), (0.0, 0.2), (0.04, 0.22)),
    "red": ((-14, 9), (0.68, 0.98), (0.38, 0.95)),
    "green": ((85, 168), (0.45, 0.98), (0.28, 0.8)),
    "blue": ((190, 236), (0.5, 0.98), (0.35, 0.92)),
    "yellow": ((42, 60), (0.54, 0.98), (0.78, 0.98)),
    "orange": ((19, 32), (0.72, 0.98), (0.8, 0.98)),
    "purple": ((262, 298), (0.42, 0.9), (0.33, 0.8)),
}
_OTHER_SHADES = (
    ((318, 338), (0.35, 0.8), (0.8, 0.98)),  # pink
    ((0, 360), (0.0, 0.08), (0.42, 0.55)),  # grey
    ((20, 34), (0.5, 0.75), (0.3, 0.5)),  # brown
    ((172, 184), (0.45, 0.9), (0.5, 0.85)),  # turquoise
)
_SHARES = {
    "white": 0.3,
    "black": 0.14,
    "red": 0.15,
    "green": 0.09,
    "blue": 0.1,
    "yellow": 0.08,
    "orange": 0.04,
    "purple": 0.05,
    "other": 0.05,
}


def from_hsv(hue: float, saturation: float, brightness: float) -> Colour:
    """The colour with this hue in degrees, and saturation and brightness from 0 to 1."""
    red, green, blue = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, brightness)
    return round(255 * blue), round(255 * green), round(255 * red)


def random_colour(rng: np.random.Generator) -> Colour:
    """Any colour, with muted ones as common as they are around a home."""
    return from_hsv(rng.uniform(0, 360), rng.random() ** 1.6, rng.uniform(0.08, 0.98))


def random_style(rng: np.random.Generator, colour: str | None = None) -> DieStyle:
    """A die that someone might own, of the named colour or of any."""
    name = colour or str(rng.choice(list(_SHARES), p=list(_SHARES.values())))
    body = _shade_of(name, rng)
    spread = rng.uniform(0.2, 0.3)
    style = DieStyle(
        name,
        body,
        _pip_colour(name, body, rng),
        pip_radius=min(rng.uniform(0.065, 0.128), spread * 0.48),
        pip_spread=spread,
        six_squeeze=rng.uniform(0.66, 1.0) if rng.random() < 0.5 else 1.0,
        pip_depth=rng.uniform(0, 1),
        edge_radius=rng.uniform(0.015, 0.18),
        corner_reach=rng.uniform(0.68, 0.87),
        gloss=rng.uniform(0.05, 1),
    )
    if rng.random() < 0.25:
        style = replace(style, one_radius=style.pip_radius * rng.uniform(1.1, 1.9))
    if name == "white" and rng.random() < 0.2:
        four = _RED if rng.random() < 0.5 else None
        style = replace(style, one_radius=rng.uniform(0.1, 0.22), one_colour=_RED, four_colour=four)
    finish = rng.random() * (3 if name == "white" else 1)
    if finish < 0.2:
        return replace(style, marble=_shade_of(name, rng) if rng.random() < 0.5 else random_colour(rng))
    if finish < 0.38 and name != "white":
        return replace(style, translucency=rng.uniform(0.3, 1), gloss=rng.uniform(0.6, 1))
    if finish < 0.45:
        return replace(style, speckle=rng.uniform(0.1, 0.5))
    return style


def _shade_of(name: str, rng: np.random.Generator) -> Colour:
    hues, saturations, brightnesses = _SHADES.get(name) or _OTHER_SHADES[rng.integers(len(_OTHER_SHADES))]
    saturation = rng.uniform(*saturations)
    if name == "white":
        saturation *= rng.random() ** 0.7  # ivory is the rarer kind
    return from_hsv(rng.uniform(*hues), saturation, rng.uniform(*brightnesses))


def _pip_colour(name: str, body: Colour, rng: np.random.Generator) -> Colour:
    dark = from_hsv(rng.uniform(0, 60), rng.uniform(0, 0.3), rng.uniform(0.03, 0.22))
    light = from_hsv(rng.uniform(30, 60), rng.uniform(0, 0.15), rng.uniform(0.72, 1))
    gold = from_hsv(rng.uniform(36, 54), rng.uniform(0.4, 0.85), rng.uniform(0.65, 0.97))
    copper = from_hsv(rng.uniform(5, 30), rng.uniform(0.5, 0.8), rng.uniform(0.7, 0.95))
    brightness = (0.11 * body[0] + 0.59 * body[1] + 0.3 * body[2]) / 255
    if name == "white":
        choices = [dark] * 12 + [_RED]
    elif name == "yellow":
        choices = [dark] * 4 + [_RED] * 3 + [_PAINT]
    elif brightness > 0.5:
        choices = [dark, light, _PAINT]
    elif name == "black":
        choices = [light] * 8 + [gold, _GOLD, _RED]
    else:
        choices = [light] * 6 + [gold] * 3 + [copper] + [dark] * (brightness > 0.3)
    return choices[rng.integers(len(choices))]
