"""Makes of die beyond the everyday ones of `random_style`, with the hardest to read made common."""

from dataclasses import replace

import numpy as np

from tableside_vision.render.styles import DieStyle, from_hsv, random_colour, random_style


def everyday_style(rng: np.random.Generator) -> DieStyle:
    style = random_style(rng)
    if rng.random() < 0.35:
        style = replace(style, polish=style.gloss * rng.random())
    if rng.random() < 0.2:
        style = replace(style, pip_radius=style.pip_spread * rng.uniform(0.4, 0.49))
    return style


def fancy_style(rng: np.random.Generator) -> DieStyle:
    """Glossy marbled or clear dice with round corners and big drilled pips, as game shops sell."""
    style = random_style(rng, None if rng.random() < 0.6 else str(rng.choice(_BRIGHT)))
    style = replace(
        style,
        gloss=rng.uniform(0.6, 1),
        pip_depth=rng.uniform(0.4, 1),
        pip_radius=style.pip_spread * rng.uniform(0.34, 0.47),
        six_squeeze=rng.uniform(0.85, 1),
        corner_reach=rng.uniform(0.68, 0.78),
        polish=rng.random(),
    )
    if rng.random() < 0.4 and style.colour != "white":
        return replace(style, translucency=rng.uniform(0.5, 1), pip=(240, 242, 242), marble=None)
    if rng.random() < 0.65:
        gilt = from_hsv(rng.uniform(8, 50), rng.uniform(0.35, 0.8), rng.uniform(0.7, 1))
        style = replace(style, pip=gilt, metal_pips=rng.uniform(0.2, 1))
    return replace(
        style,
        marble=(random_colour(rng), random_style(rng).body, (15, 15, 15), (215, 215, 215))[rng.integers(4)],
        swirl=float(np.exp(rng.uniform(1.1, 3.1))),
        pearl=rng.uniform(0, 0.8) * rng.random(),
    )


_BRIGHT = ("yellow", "orange", "green", "blue", "red", "other")
