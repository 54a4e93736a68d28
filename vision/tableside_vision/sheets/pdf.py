"""A drawing as a PDF, in vectors and real text."""

from functools import cache
from io import BytesIO

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from tableside_vision.sheets.drawing import Drawing, Label, Shape
from tableside_vision.sheets.layout import Point
from tableside_vision.sheets.lettering import font_file

_CREATOR = "Tableside"
_ROUND = 1


def pdf(drawing: Drawing, paper: Point) -> bytes:
    """At its true size, in the middle of paper that many millimetres wide and high."""
    file = BytesIO()
    canvas = Canvas(file, (paper[0] * mm, paper[1] * mm), invariant=True, initialFontName=_font(False))
    canvas.setTitle(drawing.title)
    canvas.setCreator(_CREATOR)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "Simplex")
    for page in (drawing, *drawing.more_pages):
        _page(canvas, page, paper)
    canvas.save()
    return file.getvalue()


def is_as_made(document: bytes) -> bool:
    """Whether `pdf` made this. A viewer that saves notes into it adds a second ending."""
    return f"/Creator ({_CREATOR})".encode() in document and document.count(b"%%EOF") == 1


@cache
def _font(bold: bool) -> str:
    name = "Sheet-Bold" if bold else "Sheet"
    registerFont(TTFont(name, font_file(bold)))
    return name


def _page(canvas: Canvas, drawing: Drawing, paper: Point) -> None:
    canvas.scale(mm, mm)
    canvas.translate((paper[0] - drawing.size[0]) / 2, (paper[1] + drawing.size[1]) / 2)
    canvas.setLineJoin(_ROUND)
    for shape in drawing.shapes:
        _shape(canvas, shape)
    for label in drawing.labels:
        _label(canvas, label)
    canvas.showPage()


def _shape(canvas: Canvas, shape: Shape) -> None:
    path = canvas.beginPath()
    for number, (x, y) in enumerate(shape.points):
        (path.lineTo if number else path.moveTo)(x, -y)
    if shape.closed:
        path.close()
    if shape.ink is not None:
        canvas.setStrokeGray(shape.ink)
        canvas.setLineWidth(shape.weight)
    if shape.fill is not None:
        canvas.setFillGray(shape.fill)
    canvas.drawPath(path, stroke=shape.ink is not None, fill=shape.fill is not None)


def _label(canvas: Canvas, label: Label) -> None:
    canvas.saveState()
    canvas.translate(label.start[0], -label.start[1])
    canvas.rotate(90 if label.upwards else 0)
    canvas.setFillGray(label.ink)
    canvas.setFont(_font(label.bold), label.size)
    canvas.drawString(0, 0, label.text)
    canvas.restoreState()
