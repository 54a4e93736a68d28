"""The opening of a game as a moving picture: what the camera read, beside the OLED."""

from pathlib import Path

from PIL import Image

from tableside_firmware.box.box import Box
from tableside_firmware.inputs import Input, Sighting
from tableside_firmware.screens.font import LARGE
from tableside_firmware.sim.gallery import INK, PAPER, enlarged
from tableside_vision.annotate import annotate, annotate_table
from tableside_vision.dice import Frame, Reading
from tableside_vision.read.sheet import Placement, find_sheet
from tableside_vision.sheets.layout import layouts

FORMATS = (".webp", ".gif")
STILLS = 40
STILL_MILLISECONDS = 1500
HEIGHT, MARGIN, OLED_SCALE = 480, 16, 3
NO_DICE = Reading((), sure=True)


class Animation:
    def __init__(self, box: Box) -> None:
        self.doing = ""
        """What the player is about to do, as the next still's caption."""
        self.stills: list[Image.Image] = []
        self._box = box
        self._placement: Placement | None = None
        self._dice = NO_DICE
        self._view: Frame | None = None

    def watch(self, happened: Input) -> None:
        if len(self.stills) == STILLS:
            return
        if isinstance(happened, Sighting):
            look = happened.look
            self._dice = look.throw or (NO_DICE if look.cleared else self._dice)
            if not (look.throw or (look.sheet and not self.doing.startswith("throws"))):
                return
            self._view = self._annotated(happened)
        if self._view is not None and self.doing and self._box.context.match:
            self.stills.append(self._still(self._view))
            self.doing = ""

    def save(self, path: Path) -> None:
        first, *rest = self.stills
        first.save(path, save_all=True, append_images=rest, duration=STILL_MILLISECONDS, loop=0, quality=55)

    def _annotated(self, seen: Sighting) -> Frame:
        sheet, dice = self._box.context.camera.sheet, self._dice
        if sheet:
            self._placement = self._placement or find_sheet(seen.frame, [layouts()[sheet.sheet]])
        if sheet and self._placement:
            return annotate_table(seen.frame, self._placement, sheet, dice)
        return annotate(seen.frame, dice)

    def _still(self, frame: Frame) -> Image.Image:
        view, oled = Image.fromarray(frame[..., ::-1]), enlarged(self._box.picture(), OLED_SCALE)
        view = view.resize((view.width * HEIGHT // view.height, HEIGHT), Image.Resampling.LANCZOS)
        still = Image.new("RGB", (view.width + oled.width + 2 * MARGIN, HEIGHT), PAPER)
        x, y = view.width + MARGIN, (HEIGHT - oled.height) // 2
        still.paste(view)
        still.paste(oled, (x, y))
        for letter in f"The player {self.doing}":
            still.paste(INK, (x, y - LARGE.height - MARGIN), glyph := LARGE.glyph(letter))
            x += glyph.width
        return still
