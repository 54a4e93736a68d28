"""A second page, for editions whose waves are drawn: tokens to cut out, and the order of play."""

from tableside_firmware.games.paper_mech.sheet import emblems, words
from tableside_firmware.games.paper_mech.sheet.heading import draw_title
from tableside_firmware.games.paper_mech.sheet.reference import heading
from tableside_firmware.printing.style import BODY, DARK, HEADING, WASH, fitted
from tableside_rules.paper_mech.tables import Draw, Edition
from tableside_vision.sheets.drawing import Drawing, corners
from tableside_vision.sheets.layout import Point, Rectangle
from tableside_vision.sheets.lettering import wrapped

_MARGIN, _SIDE, _ACROSS = 15.0, 30.0, 6
_WIDTH = _SIDE * _ACROSS
_LEADING = 4.6


def tokens_of(edition: Edition) -> list[str]:
    drawn = "".join(wave.tokens for wave in edition.waves if isinstance(wave, Draw))
    return [code for code in edition.enemies if code in drawn]


def token_page(edition: Edition, size: Point) -> Drawing:
    page = Drawing(f"Paper 'Mech tokens, edition {edition.name}", size)
    draw_title(page, (_MARGIN, _MARGIN), edition.name)
    y = heading(page, (_MARGIN, _MARGIN + 20), _WIDTH, "Enemy tokens")
    y = _prose(page, words.TOKENS, (_MARGIN, y + 4)) + 1
    for number, code in enumerate(tokens_of(edition)):
        down, across = divmod(number, _ACROSS)
        square = Rectangle(_MARGIN + across * _SIDE, y + down * _SIDE, _SIDE, _SIDE)
        _token(page, square, code, edition.enemies[code].name)
    y = heading(page, (_MARGIN, square.y + _SIDE + 10), _WIDTH, f"Edition {edition.name} in brief") + 4
    for name, text in words.TURNS[edition.name].items():
        page.text(name, (_MARGIN, y), HEADING - 0.3, bold=True)
        y = _prose(page, text, (_MARGIN + _SIDE, y)) + 1.6
    return page


def _token(page: Drawing, square: Rectangle, code: str, name: str) -> None:
    x, _ = square.centre
    page.shape(corners(square._replace(y=square.y + 23, height=_SIDE - 23)), None, WASH)
    page.shape(corners(square), DARK)
    page.text(code, (x, square.y + 6.8), 11, "centre", bold=True)
    emblems.emblem(page, code, (x - 9.6, square.y + 13), 0.8)
    page.text(
        name.upper(), (x, square.y + 26.5), fitted(name.upper(), BODY, _SIDE - 3, True), "centre", bold=True
    )


def _prose(page: Drawing, text: str, at: Point) -> float:
    """Returns where another line would go."""
    x, y = at
    for line in wrapped(text, HEADING - 0.3, _MARGIN + _WIDTH - x):
        page.text(line, (x, y), HEADING - 0.3)
        y += _LEADING
    return y
