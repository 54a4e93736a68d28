"""The scores in tactical order, and every frame with its dice."""

from dataclasses import dataclass

from tableside_firmware.screens.canvas import BAR_HEIGHT, DARK, LIT, Canvas, Screen
from tableside_firmware.screens.font import MEDIUM, SMALL
from tableside_hardware.display import HEIGHT, WIDTH
from tableside_rules.mobile_frame_zero.rounds import unheld
from tableside_rules.mobile_frame_zero.state import Frame, State

_COLUMNS = {"frames": 60, "stns": 84, "each": 108, "pts": WIDTH}
"""Where each one ends."""
_DIE = 6
_DOTS = 5


@dataclass(frozen=True)
class ScoresScreen(Screen):
    state: State

    def draw(self, canvas: Canvas) -> None:
        state = self.state
        free = f", {unheld(state)} unheld" * bool(unheld(state))
        canvas.bar(0, f"Round {max(1, state.round)}{free}", f"clock {state.clock}")
        for heading, right in _COLUMNS.items():
            canvas.text(0, BAR_HEIGHT + 1, heading, width=right, right=True)
        font = MEDIUM if len(state.companies) < 5 else SMALL
        for place, key in enumerate(state.tactical_order()):
            y, company = 2 * BAR_HEIGHT + 3 + place * max(9, font.height), state.companies[key]
            canvas.text(0, y, company.name, (font, SMALL), width=54)
            figures = len(state.standing(key)), company.stations, company.per_asset, state.score(key)
            for figure, right in zip(figures, _COLUMNS.values(), strict=True):
                canvas.text(0, y, str(figure), font, width=right, right=True)


@dataclass(frozen=True)
class FramesScreen(Screen):
    """A column for each company. A frame has a dot for each hit left, its defence lit, and any spot."""

    state: State

    def draw(self, canvas: Canvas) -> None:
        state, width = self.state, WIDTH // len(self.state.companies)
        longest = max(len(state.standing(key)) for key in state.companies)
        pitch = min(11, (HEIGHT - BAR_HEIGHT) // max(1, longest))
        top = min(BAR_HEIGHT + 2, HEIGHT - SMALL.height - (longest - 1) * pitch)
        for column, (key, company) in enumerate(state.companies.items()):
            x = column * width
            canvas.draw.rectangle((x, 0, x + width - 2, min(top, BAR_HEIGHT) - 1), fill=LIT)
            canvas.text(x + 1, min(0, top - BAR_HEIGHT), _cut(company.name), width=width - 2, ink=DARK)
            for row, frame in enumerate(state.standing(key)):
                _draw_frame(canvas, frame, x, top + row * pitch, width - 1)


def _cut(name: str, tail: str = "") -> tuple[str, ...]:
    return tuple(name[:length].strip() + tail for length in range(len(name), -1, -1))


def _draw_frame(canvas: Canvas, frame: Frame, x: int, y: int, width: int) -> None:
    canvas.draw.point([(x + hit % 2 * 2, y + 6 - hit // 2 * 2) for hit in range(frame.hits_left)], fill=LIT)
    dice = x + width - 2 * _DIE
    name = f"{frame.name} {frame.number}", *_cut(frame.name, str(frame.number))
    canvas.text(x + _DOTS, y, name, width=dice - x - _DOTS)
    if frame.defence is not None:
        canvas.draw.rectangle((dice, y, dice + _DIE - 1, y + 7), fill=LIT)
        canvas.text(dice + 1, y, str(frame.defence), ink=DARK)
    if frame.spot:
        canvas.text(dice + _DIE + 1, y, str(frame.spot))
