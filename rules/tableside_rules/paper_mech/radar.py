"""The radar: 32 spaces around the mech, and how things move between them."""

from functools import cache
from typing import NamedTuple

BANDS = "CSML"
CLOSE, SHORT, MEDIUM, LONG = range(4)
FRONT, LEFT, RIGHT, REAR = (3, 4), (1, 2), (5, 6), (7, 8)

_TOWARDS_REAR = {3: 2, 2: 1, 1: 8, 8: 8, 4: 5, 5: 6, 6: 7, 7: 7}
_TOWARDS_FRONT = {8: 1, 1: 2, 2: 3, 3: 3, 7: 6, 6: 5, 5: 4, 4: 4}


class Space(NamedTuple):
    sector: int
    band: int

    def __str__(self) -> str:
        return f"{self.sector}{BANDS[self.band]}"

    @property
    def name(self) -> str:
        return f"radar.{self}"

    def turned(self, sectors: int) -> "Space":
        """That many sectors clockwise."""
        return Space((self.sector + sectors - 1) % 8 + 1, self.band)

    def inwards(self) -> "Space":
        return Space(self.sector, max(self.band - 1, CLOSE))

    def outwards(self) -> "Space":
        return Space(self.sector, min(self.band + 1, LONG))

    def towards_rear(self) -> "Space":
        return Space(_TOWARDS_REAR[self.sector], self.band)

    def touches(self, other: "Space") -> bool:
        """The same space, or one that shares an edge."""
        return other in (self, self.inwards(), self.outwards(), self.turned(1), self.turned(-1))

    def after(self, move: str) -> "Space":
        """Where an enemy here appears once the mech has made that move."""
        return _after(self, move)

    def _after(self, move: str) -> "Space":
        match move:
            case "left":
                return self.turned(1)
            case "right":
                return self.turned(-1)
            case "forwards":
                return self._after_walk(FRONT, REAR, _TOWARDS_REAR)
            case "backwards":
                return self._after_walk(REAR, FRONT, _TOWARDS_FRONT)
        return self

    def _after_walk(
        self, ahead: tuple[int, int], behind: tuple[int, int], passing: dict[int, int]
    ) -> "Space":
        if self.sector in behind:
            return self.outwards()
        if self.sector in ahead and self.band > CLOSE:
            return self.inwards()
        return Space(passing[self.sector], self.band)


_after = cache(Space._after)
SPACES = {space.name: space for space in (Space(sector, band) for sector in range(1, 9) for band in range(4))}
