"""The OLED and its buttons in a terminal: the same pixels, and keys for presses."""

import os
import re
import select
import shutil
import termios
import tty
from itertools import zip_longest
from typing import TextIO

import numpy as np
from PIL.Image import Image

from tableside_hardware.display import HEIGHT, TEXT, WIDTH

QUIT = "quit"
KEYS = {
    **dict.fromkeys(("\x1b[A", "\x1bOA", "w"), "up"),
    **dict.fromkeys(("\x1b[B", "\x1bOB", "s"), "down"),
    **dict.fromkeys(("\x1b[C", "\x1bOC", "\n", "\r", "\r\n", " "), "ok"),
    **dict.fromkeys(("\x1b[D", "\x1bOD", "\x7f", "\x08", "\x1b", "u"), "back"),
    **dict.fromkeys(("q", "\x04"), QUIT),
    **{digit: digit for digit in "0123456789"},
    "?": "help",
    "h": "help",
    "m": "hold-ok",
    "l": "hold-back",
    "r": "hold-up",
    "d": "hold-down",
}
LEGEND = "↑↓  Enter OK  Bksp undo  1-6 dice  m menu  l log  r d views  ? help  q quit"

TEXT_COLUMNS, TEXT_ROWS = 40, 9

_ONE_KEY = re.compile(r"\x1b\[[0-9;]*.|\x1bO.|\r\n|.", re.DOTALL)
_BRAILLE_DOTS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]])
_CLEAR_BELOW = "\x1b[J"
_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"


def as_blocks(picture: Image) -> list[str]:
    """128 columns by 32 rows."""
    lit = np.asarray(picture, dtype=bool).astype(int)
    return ["".join(" ▀▄█"[cell] for cell in row) for row in (lit[::2] + 2 * lit[1::2]).tolist()]


def as_braille(picture: Image) -> list[str]:
    """64 columns by 16 rows, for a drawing in a small window."""
    cells = np.asarray(picture, dtype=bool).reshape(HEIGHT // 4, 4, WIDTH // 2, 2)
    dots = np.einsum("aybx,yx->ab", cells.astype(int), _BRAILLE_DOTS)
    return ["".join(chr(0x2800 + cell) for cell in row) for row in dots.tolist()]


class TerminalDisplay:
    """Redraws in place on a terminal; into a pipe or file it writes one picture after another.

    A window with no room for the pixels gets the screen's words, and a pipe gets both.
    """

    name = "this terminal"

    def __init__(self, out: TextIO, below: str = "") -> None:
        self._out = out
        self.below = below
        self._lines_drawn = 0
        self._picture: Image | None = None

    def show(self, picture: Image) -> None:
        self._picture = picture
        live, size, below = self._out.isatty(), shutil.get_terminal_size(), self.below.splitlines()
        roomy = live and size.columns >= WIDTH + 2 and size.lines > HEIGHT // 2 + 2 + len(below)
        rows = as_blocks(picture) if roomy else as_braille(picture)
        text = [f"{'>' if lit else ' '} {words}" for words, lit in picture.info.get(TEXT, ())]
        if live and text and not roomy:
            rows = [row.ljust(TEXT_COLUMNS) for row in text + [""] * (TEXT_ROWS - len(text))]
        edge, beside = "─" * len(rows[0]), [] if live else text
        framed = (f"│{row}│ {words}".rstrip() for row, words in zip_longest(rows, beside, fillvalue=""))
        lines = [f"╭{edge}╮", *framed, f"╰{edge}╯", *below]
        if live:
            lines = [line[: size.columns] for line in lines]
            self._out.write(_HIDE_CURSOR + "\x1b[A" * self._lines_drawn + "\r" + _CLEAR_BELOW)
            self._lines_drawn = len(lines)
        self._out.write("\n".join(lines) + "\n")
        self._out.flush()

    def make_way(self) -> None:
        """Rub the picture out, so that a message can be printed where it was."""
        if self._lines_drawn:
            self._out.write("\x1b[A" * self._lines_drawn + "\r" + _CLEAR_BELOW)
            self._out.flush()
        self._lines_drawn = 0

    def come_back(self) -> None:
        """Draw it again, under the message."""
        if self._picture and self._out.isatty():
            self.show(self._picture)

    def close(self) -> None:
        if self._out.isatty():
            self._out.write(_SHOW_CURSOR)
            self._out.flush()


class TerminalKeys:
    """Keys from a terminal or a pipe. The end of the input is QUIT."""

    name = "the keyboard"

    def __init__(self, descriptor: int) -> None:
        self._input = descriptor
        self._modes = termios.tcgetattr(descriptor) if os.isatty(descriptor) else None
        if self._modes:
            tty.setcbreak(descriptor, termios.TCSANOW)

    def poll(self) -> list[str]:
        if not select.select([self._input], [], [], 0)[0]:
            return []
        if not (raw := os.read(self._input, 4096)):
            return [QUIT]
        typed = raw.decode(errors="ignore")
        keys = (key.lower() if len(key) == 1 else key for key in _ONE_KEY.findall(typed))
        return [KEYS[key] for key in keys if key in KEYS]

    def close(self) -> None:
        if self._modes:
            termios.tcsetattr(self._input, termios.TCSADRAIN, self._modes)
