"""What the camera sees, in outline, for setting it up with no monitor."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from tableside_firmware.inputs import SKETCH, SetUpView
from tableside_firmware.screens.canvas import BAR_HEIGHT, DARK, LIT, Canvas, Screen
from tableside_firmware.screens.font import SMALL
from tableside_firmware.screens.prompt import NOTE_TOP
from tableside_firmware.screens.text import Text

TOP = BAR_HEIGHT + 1
KEYS_LEFT = SKETCH[0] + 4


@dataclass(frozen=True)
class AimScreen(Screen):
    caption: Text
    corner: str
    note: Text
    keys: Sequence[str]
    """Beside the picture, a row each."""
    view: SetUpView | None
    area: Sequence[float] = ()
    """Left, top, right and bottom of a part to shade."""
    gauge: tuple[float, float] | None = None
    """In place of the picture: a reading and the best so far, from 0 to 1."""

    def draw(self, canvas: Canvas) -> None:
        canvas.bar(0, self.caption, self.corner)
        picture = _gauge(*self.gauge) if self.gauge else self._picture()
        canvas.image.paste(
            picture, ((SKETCH[0] - picture.width) // 2, TOP + (SKETCH[1] - picture.height) // 2)
        )
        for row, words in enumerate(self.keys):
            canvas.text(KEYS_LEFT, TOP + 1 + row * (SMALL.height + 1), words)
        canvas.text(0, NOTE_TOP, self.note)

    def _picture(self) -> Image.Image:
        picture = self.view.sketch.copy() if self.view and self.view.sketch else Image.new("1", SKETCH)
        draw, (right, bottom) = ImageDraw.Draw(picture), (side - 1 for side in picture.size)
        if self.area:
            x0, y0, x1, y1 = (
                round(edge * side) for edge, side in zip(self.area, (right, bottom) * 2, strict=True)
            )
            draw.rectangle((x0, y0, x1, y1), DARK, LIT)
            draw.point([(x, y) for x in range(x0, x1) for y in range(y0, y1) if (x + y) % 4 == 0], LIT)
        if self.view and self.view.corners:
            outline = [(round(x * right), round(y * bottom)) for x, y in self.view.corners]
            draw.line([*outline, outline[0]], DARK, 5)
            draw.polygon(outline, DARK if self.area else LIT, LIT)
        draw.point([(x, y) for x in range(0, right + 1, 2) for y in (0, bottom)], LIT)
        draw.point([(x, y) for y in range(0, bottom + 1, 2) for x in (0, right)], LIT)
        return picture


def _gauge(now: float, best: float) -> Image.Image:
    picture = Image.new("1", (SKETCH[0], 22))
    draw, length = ImageDraw.Draw(picture), SKETCH[0] - 5
    draw.rectangle((0, 6, length + 4, 21), DARK, LIT)
    draw.rectangle((2, 8, 2 + round(now * length), 19), LIT)
    peak = 2 + round(best * length)
    draw.polygon(((peak - 2, 2), (peak + 2, 2), (peak, 4)), LIT)
    return picture
