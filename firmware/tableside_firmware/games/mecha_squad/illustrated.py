"""The screen of play with a plan's picture in it."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from tableside_firmware.game import Text
from tableside_firmware.games.mecha_squad.pictures import BESIDE, Hand
from tableside_firmware.games.mecha_squad.plans import Plan
from tableside_firmware.games.mecha_squad.summary import within
from tableside_firmware.screens.canvas import BAR_HEIGHT, DARK, LIT, Canvas, Screen, fit, wordings
from tableside_firmware.screens.font import LARGE, MEDIUM, SMALL
from tableside_firmware.screens.prompt import MAIN_TOP, NOTE_TOP, PromptScreen
from tableside_hardware.display import WIDTH

_ROWS_UNDER_DICE = _ROWS_BESIDE = 3


def illustrated(screen: PromptScreen, plan: Plan) -> PromptScreen:
    result = screen.lines[: len(screen.lines) - len(plan.preview)]
    fields: dict[str, Any] = vars(screen) | {"lines": within(_ROWS_UNDER_DICE, [*result, *plan.lines])}
    if plan.picture is None:
        return PromptScreen(**fields)
    if isinstance(plan.picture, Hand):
        return HandScreen(**fields, hand=plan.picture)
    fields |= {"caption": plan.answer} | ({} if plan.dice else {"main": "OK", "note": "to take it"})
    return PictureScreen(**fields, picture=plan.picture)


@dataclass(frozen=True)
class HandScreen(PromptScreen):
    """All the attack's dice stand where those last read would."""

    keeps_dice = True

    hand: Hand = field(kw_only=True)

    def draw(self, canvas: Canvas) -> None:
        PromptScreen.draw(replace(self, dice=[()]), canvas)
        self.hand.draw(canvas)


@dataclass(frozen=True)
class PictureScreen(PromptScreen):
    is_text = False

    picture: Screen = field(kw_only=True)

    def draw(self, canvas: Canvas) -> None:
        self.picture.draw(canvas)
        canvas.draw.rectangle((BESIDE, 0, WIDTH - 1, BAR_HEIGHT - 1), fill=LIT)
        canvas.text(BESIDE + 1, 0, self.caption, ink=DARK)
        for number, row in enumerate(self._rows()):
            canvas.text(BESIDE, BAR_HEIGHT + 1 + number * SMALL.height, row)
        hints = MAIN_TOP - SMALL.height
        end = canvas.text(BESIDE, hints, "▼" * (self.down is not None) + self.corner)
        if self.up is not None and (self.up or self.down is None):
            canvas.text(end, hints, (f"{self.up}▲", "▲"), right=True)
        canvas.text(BESIDE, MAIN_TOP, self.main, (LARGE, MEDIUM))
        canvas.text(BESIDE, NOTE_TOP, (*wordings(self.note), _initials(self.note)))

    def _rows(self) -> list[Text]:
        """The log keeps whatever has no room: first the dice, and then the oldest news but an undo's."""
        rows: list[Text] = [
            row for line in self.lines if line.brief for row in _wrapped(line.text, line.brief)
        ]
        if len(rows) > _ROWS_BESIDE:
            return [rows[0], *rows[1 - _ROWS_BESIDE :]]
        read = " ".join("".join(map(str, group)) for group in self.dice)
        return [(f"Read {read}", read), *rows] if read and len(rows) < _ROWS_BESIDE else rows


def _initials(note: Text) -> str:
    """Of the colours to throw: "2R 2W 1B"."""
    colours = re.findall(r"(\d?) ?(\w)\w+", wordings(note)[0])
    return " ".join(f"{count or 1}{letter.upper()}" for count, letter in colours)


def _wrapped(*text: str) -> list[str]:
    if whole := fit(text, SMALL, WIDTH - BESIDE):
        return [whole[0].upper() + whole[1:]]
    rows = [""]
    for word in wordings(text)[-1].split():
        if fit(joined := f"{rows[-1]} {word}".strip(), SMALL, WIDTH - BESIDE):
            rows[-1] = joined
        else:
            rows.append(word)
    return rows
