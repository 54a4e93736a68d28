"""The player's own dice colours, learnt from one showing and recognised under any lamp.

A lamp multiplies the die's body, its pips and the table by the same three numbers. So a die is like a
swatch if one believable change of lamp turns all three of the swatch's colours into the die's.
"""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tableside_vision.dice import Die, Frame, Reading

Colour: TypeAlias = tuple[int, int, int]
"""Blue, green, red."""

# An unlikeness is a squared distance, in units of the spread that is to be expected.
SAME_KIND = 12.0
"""Dice shown together that are less unlike than this are one colour."""
STRANGER = 20.0
VOUCHED_STRANGER = 35.0
"""Beyond these a die is none of the player's: the second if the reader gave it the same name."""
CLOSE_CALL = 3.0
"""A die whose two likeliest colours are closer than this is in doubt, as is one so near a limit above."""
OTHER_TABLE = 8.0
"""What it takes to believe that the dice are on another surface than they were shown on."""
OTHER_PIPS = 20.0
"""What it counts against a match that one has light pips and the other dark."""

# Spreads, in the natural logarithm of a colour's blue, green and red.
_ANY_LAMP = np.array([(0.8, 0.8, 0.8), (-0.3, 0.0, 0.3), (0.0, 0.08, 0.0)])  # Strength, warmth, green.
_SAME_LAMP = np.array([(0.25, 0.25, 0.25), (-0.02, 0.0, 0.02)])
_SHADE = (0.08, 0.12, 0.25)  # Of the body, the pips and the table, each on its own.
_TINGE = (0.035, 0.07, 0.04)
_SHEEN = 0.08  # Share of the brightest colour that a glossy face may mirror.
_PIP_BLUR = 0.15  # How much of the body's colour gets into small pips.
_PIP_SHARE = 0.025  # Even a single pip fills this much of the face.
_NOISE_LEVELS = 1.5
_VEIL = 0.07  # Share of the brightest colour added to all, since glare swamps the faintest.
_CLIPPED, _CLIPPED_SPREAD = 250, 0.15

_NAMES: dict[str, Colour] = {
    "white": (230, 235, 235),
    "black": (35, 35, 35),
    "red": (40, 35, 195),
    "green": (70, 140, 40),
    "blue": (185, 90, 35),
    "yellow": (45, 210, 235),
    "orange": (30, 125, 240),
    "purple": (150, 55, 120),
}
_READERS_WORD = 100.0**2
"""The head start, in squared CIELAB units, of the name that the reader gave."""


@dataclass(frozen=True)
class Swatch:
    """One kind of die, as the camera saw it."""

    name: str
    body: Colour
    pips: Colour | None
    """Only light ones: dark pips say nothing of the lamp."""
    table: Colour


@dataclass(frozen=True)
class Palette:
    swatches: tuple[Swatch, ...]

    @classmethod
    def learn(cls, frame: Frame, dice: Sequence[Die]) -> Self:
        """Learn from all the dice, lying together. Raises `ValueError` with a line for the player."""
        if not dice:
            raise ValueError("no dice are in view; lay all your dice in the dice area")
        kinds = [_blend(group) for group in _group([_swatch(frame, die) for die in dice])]
        if len(kinds) > len(_NAMES):
            raise ValueError(f"these dice are of {len(kinds)} colours; show at most {len(_NAMES)}")
        named = {name: replace(kind, name=name) for kind, name in zip(kinds, _name(kinds), strict=True)}
        return cls(tuple(named[name] for name in _NAMES if name in named))

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(swatch.name for swatch in self.swatches)

    def apply(self, frame: Frame, reading: Reading) -> Reading:
        """Rename each die. One like none of the player's is `other`; one as like two of them is in doubt."""
        if not reading.dice:
            return reading
        seen = [_swatch(frame, die) for die in reading.dice]
        with_table, without = (
            np.array([[_unlikeness(one, own, _ANY_LAMP, table) for own in self.swatches] for one in seen])
            for table in (True, False)
        )
        misfit_with, misfit_without = (
            it.min(axis=1).clip(max=STRANGER).sum() for it in (with_table, without)
        )
        same_table = misfit_with <= misfit_without + OTHER_TABLE
        dice = tuple(map(self._rename, reading.dice, with_table if same_table else without))
        return Reading(dice, reading.sure and not any(die.doubt for die in dice))

    def to_json(self) -> dict[str, Any]:
        """Plain values, ready for `json.dumps`."""
        return {"swatches": [asdict(swatch) for swatch in self.swatches]}

    @classmethod
    def from_json(cls, data: Any) -> Self:
        """Raises `ValueError` for anything that `to_json` did not make."""
        try:
            swatches = tuple(_stored_swatch(**fields) for fields in data["swatches"])
            if swatches and all(swatch.name in _NAMES for swatch in swatches):
                return cls(swatches)
        except (KeyError, TypeError, ValueError, OverflowError):
            pass
        raise ValueError("the stored dice colours are damaged; show your dice again")

    def _rename(self, die: Die, unlikenesses: NDArray[np.float64]) -> Die:
        best, *others = sorted(unlikenesses)
        name = self.swatches[int(unlikenesses.argmin())].name
        beyond = best - (VOUCHED_STRANGER if name == die.colour else STRANGER)
        if beyond > CLOSE_CALL:
            return replace(die, colour="other")
        close_call = beyond > 0 or (others and others[0] - best < CLOSE_CALL)
        return replace(die, colour=name, doubt=die.doubt or ("unclear" if close_call else None))


def _stored_swatch(name: str, body: Any, pips: Any, table: Any) -> Swatch:
    return Swatch(name, _colour(body), None if pips is None else _colour(pips), _colour(table))


def _colour(parts: Any) -> Colour:
    blue, green, red = (round(part) for part in parts)
    if not all(0 <= part <= 255 for part in (blue, green, red)):
        raise ValueError(parts)
    return blue, green, red


def _swatch(frame: Frame, die: Die) -> Swatch:
    face = _pixels(frame, die, reach=0.42, step=die.size // 40 + 1)
    usual = np.median(face, axis=0)
    strangeness = np.linalg.norm(face - usual, axis=1)
    pip = face[strangeness >= np.quantile(strangeness, 1 - _PIP_SHARE)].mean(axis=0)
    # Six blurred pips tinge half the face, so take the body from the half least like them.
    likeness = face @ (pip - usual)
    body = np.median(face[likeness <= np.median(likeness)], axis=0)
    pips = _colour(pip) if pip.sum() > body.sum() else None
    table = np.median(_pixels(frame, die, reach=3.5, step=die.size // 6 + 1), axis=0)
    return Swatch(die.colour, _colour(body), pips, _colour(table))


def _pixels(frame: Frame, die: Die, reach: float, step: int) -> NDArray[np.float64]:
    """Those within so many dice of the die's middle; beyond the frame's edge, their mirror images."""
    radius = reach * die.size
    offsets = np.arange(-int(radius), int(radius) + 1, step)
    down, across = np.meshgrid(offsets, offsets)
    near = np.hypot(down, across) <= radius
    rows, columns = (
        np.abs(last - np.abs(last - np.abs(middle + offset[near]))).clip(0, last)
        for middle, offset, last in ((die.y, down, frame.shape[0] - 1), (die.x, across, frame.shape[1] - 1))
    )
    return np.asarray(frame[rows, columns], np.float64)


def _unlikeness(one: Swatch, other: Swatch, lamps: NDArray[np.float64], table: bool) -> float:
    """The Mahalanobis distance between two swatches, given the ways in which their lamps may differ."""
    pairs = [(one.body, other.body), (one.pips, other.pips), (one.table, other.table if table else None)]
    parts = [part for part, pair in enumerate(pairs) if None not in pair]
    levels = np.array([pairs[part] for part in parts], float).transpose(1, 0, 2).reshape(2, -1)
    lifted = levels + _VEIL * np.maximum(levels.max(axis=1, keepdims=True), 1)
    change = np.diff(np.log(lifted), axis=0)[0]
    noise = np.square(_NOISE_LEVELS / lifted) + (levels >= _CLIPPED) * _CLIPPED_SPREAD**2
    shared = np.tile(lamps, len(parts))
    spread = (
        shared.T @ shared
        + np.kron(np.diag(np.take(_SHADE, parts) ** 2), np.ones((3, 3)))
        + np.diag(np.repeat(np.take(_TINGE, parts) ** 2, 3) + noise.sum(axis=0))
    )
    sheen = np.zeros_like(change)
    sheen[:3] = _SHEEN * lifted.max(axis=1).sum() / lifted[:, :3].sum(axis=0)
    spread += np.outer(sheen, sheen)
    if one.pips and other.pips:
        towards_body = np.zeros_like(change)
        towards_body[3:6] = _PIP_BLUR * np.log(lifted[:, :3] / lifted[:, 3:6]).mean(axis=0)
        spread += np.outer(towards_body, towards_body)
    other_pips = (one.pips is None) != (other.pips is None)
    return float(change @ np.linalg.solve(spread, change)) + OTHER_PIPS * other_pips


def _group(swatches: list[Swatch]) -> list[list[Swatch]]:
    """Join the two likest groups, for as long as they are alike."""
    bodies = [replace(swatch, pips=None) for swatch in swatches]  # Pips look different on every face.
    unlike = np.array(
        [[_unlikeness(one, other, _SAME_LAMP, table=False) for one in bodies] for other in bodies]
    )
    groups = [[index] for index in range(len(swatches))]
    while len(groups) > 1:
        distance, one, other = min(
            (unlike[np.ix_(one, other)].mean(), one, other)
            for one, other in itertools.combinations(groups, 2)
        )
        if distance > SAME_KIND:
            break
        groups.remove(other)
        one += other
    return [[swatches[index] for index in group] for group in groups]


def _blend(group: list[Swatch]) -> Swatch:
    pips = [swatch.pips for swatch in group if swatch.pips]
    return Swatch(
        Counter(swatch.name for swatch in group).most_common(1)[0][0],
        _colour(np.mean([swatch.body for swatch in group], axis=0)),
        _colour(np.mean(pips, axis=0)) if 2 * len(pips) > len(group) else None,
        _colour(np.mean([swatch.table for swatch in group], axis=0)),
    )


def _name(kinds: list[Swatch]) -> tuple[str, ...]:
    """A different name for each kind, as near as may be to its colour in white light."""
    whites = [kind.body for kind in kinds if kind.name == "white"] or [
        kind.pips for kind in kinds if kind.pips
    ]
    balance = np.array(_NAMES["white"]) / np.maximum(np.median(whites, axis=0), 1) if whites else 1
    seen, named = (
        _cielab(np.array([kind.body for kind in kinds]) * balance),
        _cielab(np.array([*_NAMES.values()])),
    )
    costs = np.square(seen[:, None] - named).sum(axis=2)
    costs -= _READERS_WORD * np.array([[kind.name == name for name in _NAMES] for kind in kinds])
    choices = np.array(list(itertools.permutations(range(len(_NAMES)), len(kinds))))
    best = choices[costs[np.arange(len(kinds)), choices].sum(axis=1).argmin()]
    return tuple(list(_NAMES)[index] for index in best)


def _cielab(colours: NDArray[Any]) -> NDArray[np.float64]:
    import cv2  # here, as the box's own process needs it only while it learns

    shares = (colours / 255).clip(0, 1).astype(np.float32)
    return np.asarray(cv2.cvtColor(shares[None], cv2.COLOR_BGR2Lab)[0], np.float64)
