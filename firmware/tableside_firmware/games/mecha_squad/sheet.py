"""The stage sheet, which lies under the camera and has the fate dice's slots, and a sheet for each pilot."""

from tableside_firmware.games.mecha_squad.names import (
    BONUSES,
    COMBINATIONS,
    ability_words,
    hit_words,
    reroll_words,
)
from tableside_firmware.printing.column import Column, Ticks, gathered, page
from tableside_firmware.printing.style import BODY, DARK, GHOST, MID, PALE, SMALL, WASH, fitted
from tableside_rules.mecha_squad import tables
from tableside_rules.mecha_squad.city import name_of, places, squares_of
from tableside_rules.mecha_squad.state import State
from tableside_rules.mecha_squad.tables import Hits, Sheet
from tableside_vision.sheets.drawing import Drawing, corners
from tableside_vision.sheets.layout import Layout, Rectangle, layouts

LAYOUT = "tableside-mecha-squad"
LEFT, RIGHT = Rectangle(13, 91, 110, 163), Rectangle(129, 91, 68, 163)
_SLOTS = {
    "pilot.red": "RED",
    "pilot.white": "WHITE",
    "black.ability": "BLACK: ABILITY",
    "black.extra": "EXTRA DICE",
    "black.reroll": "RE-ROLL",
}
_FATE = (
    "Throw 2 red, 2 white and the black die beside the sheet. Put one colour on its slots and throw the rest "
    "again, until all are placed."
)


def draw(state: State) -> Drawing:
    return gathered([_stage(state.sheet), *(_pilot(state.sheet, it + 1) for it in range(len(state.mechas)))])


def _whose(sheet: Sheet) -> str:
    return "Sheet by Tableside, with " + (
        "your own figures" if sheet.content else "starter figures of our own"
    )


def _stage(sheet: Sheet) -> Drawing:
    title, layout = (
        f"Mecha Squad: stage {sheet.stage}" + ", harder" * (sheet.level == "harder"),
        layouts()[LAYOUT],
    )
    drawing = page(title, f"Dice tray against this edge. {_whose(sheet)}.", layout)
    _slots(drawing, layout)
    left, right = Column(drawing, LEFT), Column(drawing, RIGHT)
    left.heading("City: L lab, P power plant, R reactor, S start")
    _city(left, sheet)
    left.heading("Shape, by the sum of the foe's dice")
    tails = {f"Tails {count}": shape for count, shape in enumerate(sheet.tails, 1)}
    panic = {"Panic 6-8": sheet.panic} if "panic" in sheet.moods else {}
    _shapes(left, {str(total): shape for total, shape in sheet.shapes.items()} | panic | tails)
    right.heading("Monster")
    right.table((), [(mood.capitalize(), Ticks(boxes)) for mood, boxes in sheet.moods.items()], (18, 50))
    right.heading("Hit, by the foe's difference")
    more = {tables.BARRING_ROW: "; no abilities", tables.LAST_ROW: "; a second shape"}
    rows = enumerate(tables.DAMAGE_ROWS[sheet.stage])
    right.table((), [(row, _either(hits) + more.get(row, "")) for row, hits in rows], (7, 61))
    right.heading("Reactor hit")
    right.table((), [("Turns", Ticks(tables.REACTOR_TURNS))], (18, 50))
    return drawing


def _slots(drawing: Drawing, layout: Layout) -> None:
    """They are left blank, since print under a die could be taken for its pips."""
    for name, words in _SLOTS.items():
        box = layout.boxes[name]
        drawing.text(words, (box.centre[0], box.y - 4), BODY, "centre", bold=True)
    for name, words in (("pilot.white", "PILOT'S"), ("foe.white", "FOE'S")):
        box = layout.boxes[name]
        drawing.text(words, (box.x + box.width + 3, box.centre[1]), BODY, bold=True)
    unused = layout.boxes["black.unused"]
    drawing.text("NO SLOT OPEN", (unused.x - 3, unused.y + 2), BODY, "right", bold=True)
    Column(drawing, Rectangle(92, unused.y + 9, 74, 20)).paragraph(_FATE)


def _city(column: Column, sheet: Sheet) -> None:
    rows, drawing = sheet.city.rows, column.drawing
    size = 100 / max(len(rows), len(rows[0]), 10)
    left, top = column.x + 6, column.take(len(rows) * size + 4) + 4
    for across in range(len(rows[0])):
        drawing.text(name_of(0, across)[0].upper(), (left + (across + 0.5) * size, top - 2), SMALL, "centre")
    for down, marks in enumerate(rows):
        drawing.text(str(down + 1), (left - 1.5, top + (down + 0.5) * size), SMALL, "right")
        for across, mark in enumerate(marks):
            square = Rectangle(left + across * size, top + down * size, size, size)
            if mark != "X":
                drawing.shape(corners(square), PALE, None if mark == "." else WASH)
            if mark not in ".X":
                drawing.text(mark, square.centre, size / 2, "centre", bold=True, ink=MID)


def _shapes(column: Column, shapes: dict[str, str]) -> None:
    across, pitch, top = 8, column.width / 8, 0.0
    for place, (name, shape) in enumerate(shapes.items()):
        top = top if place % across else column.take(19)
        left = column.x + place % across * pitch
        column.drawing.text(name, (left, top + 2), SMALL, bold=True)
        for down, over in places(squares_of(shape)):
            square = Rectangle(left + over * 2.4, top + 5 + down * 2.4, 2.4, 2.4)
            column.drawing.shape(corners(square), DARK, GHOST)


def _either(hits: Hits) -> str:
    if len(hits) == len(tables.PARTS):
        return f"any part -{next(iter(hits[0].values()))}"
    return " or ".join(map(hit_words, hits)) or "nothing"


def _pilot(sheet: Sheet, pilot: int) -> Drawing:
    column = Column(drawing := page(f"Mecha Squad: pilot {pilot}", f"{_whose(sheet)}."))
    column.heading("Mecha")
    lost = ("no new abilities", "no white attack dice", "no red attack dice", "you are out")
    parts = zip(sheet.parts.items(), lost, strict=True)
    rows = [(part.capitalize(), Ticks(boxes), words) for (part, boxes), words in parts]
    column.table(("Part", "Damage", "Once it is destroyed"), rows, (2, 10, 5))
    column.heading("Abilities: a full row or column unlocks one")
    _grid(column, sheet)
    column.heading("Attack dice, by your two fate dice")
    pools = [
        f"{tables.ANY_COLOURS} of any",
        *(f"{red} red, {white} white" for red, white in sheet.pools.values()),
    ]
    column.table(("Difference", *map(str, range(len(pools)))), [("Throw", *pools)], (1,) * (len(pools) + 1))
    sums = [*(f"up to {most}" for most in tables.REROLLS), "more"]
    rerolls = map(reroll_words, (*tables.REROLLS.values(), tables.COLOURS))
    column.table(("Sum", *sums), [("Earns", *rerolls)], (1, 1.5, 1.5, 1.5, 1.5))
    column.heading("Strike")
    strikes = [
        (
            COMBINATIONS[key],
            sheet.damage[key],
            BONUSES[it.bonus] + ", if all of one colour" * (0 < it.alike < 5),
        )
        for key, it in tables.COMBINATIONS.items()
    ]
    column.table(("Combination", "Damage", "Bonus"), strikes, (2, 1, 4))
    column.heading("Overload")
    column.paragraph(
        "Count your fate dice that show 6, and the black die if it has no slot or shows 6 on extra dice or "
        "re-roll. On tails the city gets that shape. On heads: "
        + "; ".join(f"{count}: {_either(hits)}" for count, hits in tables.OVERLOADS.items())
        + ". Then turn the coin over."
    )
    return drawing


def _grid(column: Column, sheet: Sheet) -> None:
    grid, width, height = sheet.grid, 24, 10
    top, drawing = column.take((len(grid.rows) + 0.7) * height), column.drawing
    for down, values in enumerate(grid.values):
        for across, value in enumerate(values):
            box = Rectangle(column.x + across * width, top + down * height, width, height)
            drawing.shape(corners(box), MID)
            drawing.text(str(value), box.centre, 6, "centre", bold=True, ink=DARK)
        words = ", ".join(ability_words(grid.rows[down]))
        drawing.text(words, (column.x + len(values) * width + 3, top + (down + 0.5) * height), BODY)
    for across, uses in enumerate(grid.columns):
        words, at = (
            ", ".join(ability_words(uses)),
            (column.x + (across + 0.5) * width, top + len(grid.rows) * height + 3),
        )
        drawing.text(words, at, fitted(words, BODY, width - 1), "centre")
