"""Parts of a screen: the city, a shape or the grid on its left half, and the attack dice along its top."""

from dataclasses import dataclass

from tableside_firmware.screens.canvas import DARK, LIT, SMALL_DIE, Canvas, Screen
from tableside_firmware.screens.font import SMALL
from tableside_rules.mecha_squad.city import ZONES, Squares, at, name_of, places, squares_of
from tableside_rules.mecha_squad.combinations import Die
from tableside_rules.mecha_squad.state import State
from tableside_rules.mecha_squad.tables import COLOURS, Grid

SIDE = 60
BESIDE = SIDE + 3
"""Where the words begin."""
_LETTERS = {"L": "#../#../#../###", "P": "###/#.#/###/#..", "R": "###/#.#/##./#.#"}


@dataclass(frozen=True)
class CityPicture(Screen):
    """Filled squares are hatched, the last outline is hollow, and a shape being placed is solid."""

    state: State
    placing: Squares = 0

    def draw(self, canvas: Canvas) -> None:
        state, city, draw = self.state, self.state.sheet.city, canvas.draw
        size = min(8, SIDE // max(len(city.rows), len(city.rows[0])))
        draw.rectangle((0, 1, len(city.rows[0]) * size + 1, len(city.rows) * size + 2), outline=LIT)
        for row, marks in enumerate(city.rows):
            for column, mark in enumerate(marks):
                square, x, y = at([(row, column)]), 1 + column * size, 2 + row * size
                box = x, y, x + size - 1, y + size - 1
                middle = x + (size - 1) // 2, y + (size - 1) // 2
                if square & self.placing:
                    draw.rectangle(box, fill=LIT)
                elif square & state.outline:
                    draw.rectangle(box, outline=LIT)
                elif square & (state.filled | ~city.land):
                    across, down = range(x, x + size), range(y, y + size)
                    draw.point([(a, b) for a in across for b in down if not (a + b) % 3], fill=LIT)
                    continue
                elif mark not in ZONES.values():
                    draw.point(middle, fill=LIT)
                if mark in ZONES.values():
                    _zone_mark(canvas, middle, mark, DARK if square & self.placing else LIT)


def _zone_mark(canvas: Canvas, middle: tuple[int, int], letter: str, ink: int) -> None:
    x, y = middle
    dots = places(squares_of(_LETTERS[letter]))
    canvas.draw.point([(x - 1 + column, y - 1 + row) for row, column in dots], fill=ink)


@dataclass(frozen=True)
class ShapePicture(Screen):
    shape: str

    def draw(self, canvas: Canvas) -> None:
        rows, size = self.shape.split("/"), 11
        left, top = (SIDE - max(map(len, rows)) * size) // 2, 2 + (SIDE - len(rows) * size) // 2
        for row, column in places(squares_of(self.shape)):
            x, y = left + column * size, top + row * size
            canvas.draw.rectangle((x, y, x + size - 2, y + size - 2), fill=LIT)


@dataclass(frozen=True)
class GridPicture(Screen):
    """The chosen boxes are lit."""

    grid: Grid
    crossed: frozenset[str]
    chosen: frozenset[str] = frozenset()
    left: int = 0
    side: int = SIDE

    def draw(self, canvas: Canvas) -> None:
        size = min(16, self.side // max(len(self.grid.rows), len(self.grid.columns)))
        for row, values in enumerate(self.grid.values):
            for column, value in enumerate(values):
                box, x, y = name_of(row, column), self.left + column * size, row * size
                lit = box in self.chosen and box not in self.crossed
                canvas.draw.rectangle((x, y, x + size, y + size), LIT if lit else DARK, LIT)
                if box in self.crossed:
                    canvas.draw.line((x, y, x + size, y + size), fill=LIT)
                    canvas.draw.line((x, y + size, x + size, y), fill=LIT)
                else:
                    canvas.text(x + size // 2 - 1, y + size // 2 - 3, str(value), ink=DARK if lit else LIT)


@dataclass(frozen=True)
class Hand(Screen):
    """The dice that an option would change are hollow, with a numeral."""

    dice: tuple[Die, ...]
    chosen: tuple[Die, ...] = ()

    def draw(self, canvas: Canvas) -> None:
        x, chosen = 0, list(self.chosen)
        for colour in COLOURS:
            dice = [die for die in self.dice if die.colour == colour]
            x = canvas.text(x, 1, colour[0].upper()) + 1 if dice else x
            for die in dice:
                canvas.die(x, 0, None if die in chosen else die.value)
                if die in chosen:
                    chosen.remove(die)
                    canvas.image.paste(LIT, (x + 3, 1), SMALL.glyph(str(die.value)))
                x += SMALL_DIE + 2
            x += 5 * bool(dice)
