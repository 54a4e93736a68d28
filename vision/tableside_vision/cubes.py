"""What a reader reports about a play sheet and the cubes on it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cube:
    """One cube on the sheet; `x` and `y` are the centre of its footprint, in the frame's pixels."""

    colour: str
    space: str | None
    """None if it stands in no space."""
    x: int = 0
    y: int = 0
    doubt: bool = False
    """It may be in a neighbouring space, or no cube at all."""
    body: tuple[int, int, int] = (0, 0, 0)
    """Its colour (blue, green, red) as it would be under a white lamp, for learning a player's own cubes."""
    odd_shade: bool = False
    """Its colour lies between two names. That is no doubt in play, where cubes are known by their `body`."""


@dataclass(frozen=True)
class SheetReading:
    """`sure` is false if a cube is in doubt, or if something hides a part of the sheet."""

    sheet: str
    cubes: tuple[Cube, ...]
    sure: bool
    filled: frozenset[str] = frozenset()
    """The circles that are pencilled in."""
    unclear: frozenset[str] = frozenset()
    """The circles that are hidden, or too faintly marked to tell."""
    dice: int = 0
    """How many lie on the sheet, outside any dice area of its own."""
    corners: tuple[tuple[float, float], ...] = ()
    """Of the page, clockwise from its top left as it is printed, in the frame's pixels."""
    slots: tuple[tuple[str, int], ...] = ()
    """The face of the die in each slot that has one, if it could be read. These are not among `dice`."""

    @property
    def sure_by_name(self) -> bool:
        """Sure even for someone who knows the cubes only by the names of their colours."""
        return self.sure and not any(cube.odd_shade for cube in self.cubes)
