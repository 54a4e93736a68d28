"""The part of the view where dice count."""

from dataclasses import dataclass, replace

from tableside_vision.dice import Die, Frame, Reading

MARGIN = 0.04
"""Share of the frame's longer side watched around the area, to see a die that lies across its edge."""


@dataclass(frozen=True)
class Area:
    """A rectangle, in fractions of the view's width and height. Raises `ValueError` if it is none."""

    left: float = 0.0
    top: float = 0.0
    right: float = 1.0
    bottom: float = 1.0

    def __post_init__(self) -> None:
        if not (0 <= self.left < self.right <= 1 and 0 <= self.top < self.bottom <= 1):
            raise ValueError(
                "a dice area is left, top, right and bottom, each from 0 to 1, "
                "with left less than right and top less than bottom"
            )


class Window:
    """An area and its margin, as cut from frames of one size. The watcher works in its pixels."""

    def __init__(self, area: Area, frame: Frame) -> None:
        self.frame_shape = frame.shape
        height, width = frame.shape[:2]
        margin = MARGIN * max(width, height)
        self._left = int(max(area.left * width - margin, 0))
        self._top = int(max(area.top * height - margin, 0))
        self._columns = slice(self._left, int(area.right * width + margin) + 1)
        self._rows = slice(self._top, int(area.bottom * height + margin) + 1)
        self._across = (area.left * width - self._left, area.right * width - self._left)
        self._down = (area.top * height - self._top, area.bottom * height - self._top)

    def cut(self, frame: Frame) -> Frame:
        return frame[self._rows, self._columns]

    def depth(self, x: float, y: float) -> float:
        """How far inside the area a place is; negative outside it."""
        (left, right), (top, bottom) = self._across, self._down
        return float(min(x - left, right - x, y - top, bottom - y))

    def within(self, dice: tuple[Die, ...]) -> tuple[Die, ...]:
        """The dice that lie in the area, with those across its edge marked as cut off."""
        return tuple(
            die if self.depth(die.x, die.y) >= die.size / 2 else replace(die, doubt="cut-off")
            for die in dice
            if self.depth(die.x, die.y) > -die.size / 2
        )

    def in_frame(self, reading: Reading) -> Reading:
        dice = (replace(die, x=die.x + self._left, y=die.y + self._top) for die in reading.dice)
        return Reading(tuple(sorted(dice, key=lambda die: die.x)), reading.sure)
