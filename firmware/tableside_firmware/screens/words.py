"""Turns of phrase that every game needs."""

from tableside_firmware.screens.canvas import fit
from tableside_firmware.screens.font import SMALL
from tableside_firmware.screens.text import Line
from tableside_hardware.display import WIDTH


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def line(*wordings: str, hurts: bool = False) -> Line:
    """The fullest that fits a row, with the last as its brief form."""
    return Line(fit(wordings, SMALL, WIDTH) or wordings[-1], wordings[-1], hurts)
