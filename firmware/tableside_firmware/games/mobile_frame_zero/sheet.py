"""A sheet for each company: its frames, with room for their dice, its score and the clock."""

from tableside_firmware.printing.column import Column, Ticks, gathered, page
from tableside_firmware.printing.style import BODY, DARK, HEADING, MID, PALE, SMALL
from tableside_rules.mobile_frame_zero.pool import pool, ranges
from tableside_rules.mobile_frame_zero.state import Frame, State
from tableside_rules.mobile_frame_zero.tables import CLOCK, MOST_SYSTEMS, SIZES, WHITES
from tableside_vision.sheets.drawing import Drawing, corners
from tableside_vision.sheets.layout import Rectangle

CARD, DIE = 25, 17


def draw(state: State) -> Drawing:
    return gathered([_company(state, key) for key in state.companies])


def _company(state: State, key: str) -> Drawing:
    company, frames = state.companies[key], state.standing(key)
    whose = "your own frames" if state.content else "starter frames of our own"
    note = f"A game by Vincent Baker and Joshua A.C. Newman. Sheet by Tableside, with {whose}."
    column = Column(drawing := page(f"Mobile Frame Zero: {company.name} company", note))
    for frame in frames:
        _frame(column, frame)
    column.heading("Score and clock")
    stations = len(state.companies) * SIZES[len(state.companies)].stations
    rows = [("Stations held", Ticks(stations)), ("Doomsday clock", Ticks(CLOCK))]
    column.table((), rows, (1, 5))
    column.paragraph(
        f"It starts with {len(frames)} frames and {company.stations} of the stations. Its score is those two "
        "together, times its score per asset: ______ . The highest score goes first."
    )
    return drawing


def _frame(column: Column, frame: Frame) -> None:
    top, left, drawing = column.take(CARD), column.x, column.drawing
    drawing.shape(corners(Rectangle(left, top, column.width, CARD - 2)), DARK, weight=0.32)
    drawing.text(f"{frame.number}  {frame.name.upper()}", (left + 3, top + 4), HEADING + 0.6, bold=True)
    losable = enumerate(frame.systems)
    rest = [*["white die"] * WHITES, *["rocket"] * frame.rockets]
    for place, words in (*losable, *enumerate(rest, MOST_SYSTEMS + 1)):
        x, y = left + 3 + place % (MOST_SYSTEMS + 1) * 27, top + 8.4 + place // (MOST_SYSTEMS + 1) * 5
        drawing.shape(corners(Rectangle(x, y, 3.6, 3.6)), MID)
        drawing.text(words.capitalize(), (x + 5, y + 1.8), BODY)
    dice = pool(frame, next(iter(ranges(frame)), None))
    words = ", ".join(f"{count} {colour.replace('-', ' ')}" for colour, count in dice.items())
    drawing.text(f"Whole, at its best range: {words}", (left + 3, top + 20), SMALL)
    for place, name in enumerate(("Spot", "Defence"), 1):
        box = Rectangle(left + column.width - place * (DIE + 3), top + 3, DIE, DIE)
        drawing.shape(corners(box), PALE)
        drawing.text(name, box.centre, SMALL, "centre", ink=MID)
