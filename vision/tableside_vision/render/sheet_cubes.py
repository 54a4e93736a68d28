"""The cubes that mark spaces on a sheet: what they are made of, and where a player would stand them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tableside_vision.render.cube import Floats
from tableside_vision.render.styles import PLAIN_STYLES, DieStyle, random_style
from tableside_vision.sheets.layout import Layout

WIDTH = 8.0
LEAST_DEPTH = 1.0
"""However sloppy the player, a cube's centre is this many millimetres inside its space."""
_TRIES = 600


@dataclass(frozen=True)
class PlacedCube:
    """`x` and `y` are the centre of its footprint, in the layout's millimetres."""

    colour: str
    space: str | None
    x: float
    y: float
    turn: float = 0.0
    seed: int = 0


def cube_style(colour: str, rng: np.random.Generator | None = None) -> DieStyle:
    """Painted wood of an ordinary shade; with `rng`, any shade in wood, plastic or clear acrylic."""
    if rng is None:
        body = PLAIN_STYLES[colour].body if colour in PLAIN_STYLES else (170, 130, 235)
        return DieStyle(colour, body, body, edge_radius=0.05, corner_reach=0.86, gloss=0.15)
    body = random_style(rng, colour).body
    style = DieStyle(colour, body, body, edge_radius=rng.uniform(0.02, 0.12), corner_reach=0.86)
    make = rng.random()
    if make < 0.6:
        blue, green, red = (round(part * rng.uniform(0.85, 0.92)) for part in body)
        return replace(style, gloss=rng.uniform(0, 0.3), marble=(blue, green, red) if make < 0.2 else None)
    clear = make > 0.85 and colour not in ("white", "black")
    return replace(style, gloss=rng.uniform(0.4, 1), translucency=rng.uniform(0.2, 0.6) if clear else 0)


def spaces(layout: Layout) -> list[str]:
    """The name of every space."""
    return [*_wedges(layout), *layout.boxes]


@dataclass(frozen=True)
class Placer:
    """Stands cubes in spaces as one player would."""

    layout: Layout
    rng: np.random.Generator
    width: float = WIDTH
    """Of a cube, in the layout's millimetres; more than `WIDTH` if the sheet is printed small."""
    sloppy: float = 0.3
    """0 aims for the middle of a space; at 1, anywhere inside will do."""
    touching: float = 0.2
    """How often a cube is pushed up against one that is near."""

    def add(self, cubes: Sequence[PlacedCube], colour: str, space: str) -> list[PlacedCube]:
        """The cubes and one more, last. Others are shuffled within their spaces if it needs the room."""
        cube = PlacedCube(colour, space, 0, 0, seed=int(self.rng.integers(1 << 30)))
        if placed := self._fitted(cube, cubes):
            return [*cubes, placed]
        points, depths = self.spots(space)
        middle = points[depths.argmax()]
        for reach in (0, 2.5 * self.width):
            shuffled = [it for it in cubes if it.space == space or math.dist((it.x, it.y), middle) < reach]
            for _ in range(150):
                if packed := self._packed([*shuffled, cube], [it for it in cubes if it not in shuffled]):
                    return [packed.get(it, it) for it in (*cubes, cube)]
        raise ValueError(f"there is no room for another cube in {space}")

    def spots(self, space: str) -> tuple[Floats, Floats]:
        """Random points of a space, and how deep inside it each is."""
        across, down = self.rng.random((2, _TRIES))
        if box := self.layout.boxes.get(space):
            points = np.column_stack([box.x + across * box.width, box.y + down * box.height])
        elif wedge := _wedges(self.layout).get(space):
            dial = self.layout.dials[wedge[0]]
            rings = list(dial.rings.values())
            index = list(dial.rings).index(wedge[2])
            radii = np.interp(across, (0, 1), (rings[index - 1].across if index else 0, rings[index].across))
            bearings = np.radians(np.interp(down, (0, 1), dial.sectors[wedge[1]]))
            points = np.column_stack([np.sin(bearings), -np.cos(bearings)]) * radii[:, None] + dial.centre
        else:
            raise ValueError(f"{self.layout.name} has no space called {space}")
        return points, self._depths(space, points)

    def _depths(self, space: str, points: Floats) -> Floats:
        if box := self.layout.boxes.get(space):
            depths: Floats = (np.divide(box[2:], 2) - np.abs(points - box.centre)).min(1)
            return depths
        name, sector, band = _wedges(self.layout)[space]
        dial = self.layout.dials[name]
        x, y = (points - dial.centre).T
        start, end = np.radians(dial.sectors[sector])
        edges = [x * np.cos(start) + y * np.sin(start), -x * np.cos(end) - y * np.sin(end)]
        inside = [(1 - np.hypot(*((points - it[:2]) / it[2:]).T)) * it.across for it in dial.rings.values()]
        index = list(dial.rings).index(band)
        return np.asarray(np.min([*edges, inside[index], *(-it for it in inside[:index])], axis=0))

    def _fitted(self, cube: PlacedCube, others: Sequence[PlacedCube]) -> PlacedCube | None:
        assert cube.space
        points, depths = self.spots(cube.space)
        turn = self.rng.uniform(0, 90) if self.rng.random() < 0.3 + self.sloppy else self.rng.normal(0, 8)
        wanted = max(LEAST_DEPTH, 0.85 * (1 - self.sloppy) * depths.max())
        if others and self.rng.random() < self.touching:
            other = min(others, key=lambda it: math.dist((it.x, it.y), points[depths.argmax()]))
            sides = np.exp(1j * np.radians(other.turn + 90 * self.rng.integers(4, size=40)))
            flush = sides * self.width * (1.01 + 1j * self.rng.uniform(-0.6, 0.6, 40))
            beside = np.column_stack([other.x + flush.real, other.y + flush.imag])
            deep = self._depths(cube.space, beside) >= min(wanted, 2 * LEAST_DEPTH)
            if placed := self._first(replace(cube, turn=other.turn), beside[deep], others):
                return placed
        ranked = np.argsort(-np.minimum(depths, wanted), kind="stable")
        ranked = ranked[depths[ranked] >= min(wanted, 2 * LEAST_DEPTH)]
        return self._first(replace(cube, turn=turn), points[ranked], others)

    def _packed(
        self, cubes: Sequence[PlacedCube], others: Sequence[PlacedCube]
    ) -> dict[PlacedCube, PlacedCube] | None:
        """All squared up, and pushed towards one corner."""
        turn, corner = 22.5 * int(self.rng.integers(4)), self.rng.normal(size=2)
        packed: dict[PlacedCube, PlacedCube] = {}
        for cube in cubes:
            assert cube.space
            points, depths = self.spots(cube.space)
            points = points[depths >= LEAST_DEPTH]
            points = points[np.argsort(points @ corner)]
            if not (placed := self._first(replace(cube, turn=turn), points, [*others, *packed.values()])):
                return None
            packed[cube] = placed
        return packed

    def _first(self, cube: PlacedCube, points: Floats, others: Sequence[PlacedCube]) -> PlacedCube | None:
        """The cube at the first of these points at which it overlaps no other."""
        for other in others:
            gaps = points[:, 0] - other.x + 1j * (points[:, 1] - other.y)
            along = np.outer(gaps, np.exp(-1j * np.radians([cube.turn, other.turn])))
            angle = math.radians(cube.turn - other.turn)
            needed = self.width / 2 * (1 + abs(math.cos(angle)) + abs(math.sin(angle)))
            points = points[np.maximum(np.abs(along.real), np.abs(along.imag)).max(1) >= needed]
        spot = next((at for at in points if self.layout.space_at(*at) == cube.space), None)
        return None if spot is None else replace(cube, x=float(spot[0]), y=float(spot[1]))


def _wedges(layout: Layout) -> dict[str, tuple[str, str, str]]:
    return {
        f"{name}.{sector}{band}": (name, sector, band)
        for name, dial in layout.dials.items()
        for sector in dial.sectors
        for band in dial.rings
    }
