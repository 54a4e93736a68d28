import io
import os
import termios

import numpy as np
from PIL import Image

from tableside_hardware.terminal import TerminalDisplay, TerminalKeys, as_blocks, as_braille

PIXELS = np.random.default_rng(0).random((64, 128)) < 0.5


def test_blocks_show_every_pixel():
    rows = as_blocks(Image.fromarray(PIXELS))
    shown = [[rows[y // 2][x] in ("▀█", "▄█")[y % 2] for x in range(128)] for y in range(64)]
    assert (shown == PIXELS).all()


def test_braille_shows_every_pixel():
    rows, dots = as_braille(Image.fromarray(PIXELS)), ((1, 2, 3, 7), (4, 5, 6, 8))
    shown = [[ord(rows[y // 4][x // 2]) >> dots[x % 2][y % 4] - 1 & 1 for x in range(128)] for y in range(64)]
    assert (shown == PIXELS).all()


def test_keys_become_presses_and_the_end_of_input_quits():
    source, sink = os.pipe()
    keys = TerminalKeys(source)
    assert keys.poll() == []
    os.write(sink, "\x1b[A\x1b[B\r\n\x7f\x1b[5~é4M".encode())
    assert keys.poll() == ["up", "down", "ok", "back", "4", "hold-ok"]
    os.close(sink)
    assert keys.poll() == ["quit"]
    os.close(source)


def test_the_terminal_is_put_back_as_it_was():
    keyboard, terminal = os.openpty()
    before = termios.tcgetattr(terminal)
    keys = TerminalKeys(terminal)
    assert not termios.tcgetattr(terminal)[3] & termios.ICANON
    keys.close()
    assert termios.tcgetattr(terminal) == before
    os.close(keyboard)
    os.close(terminal)


def test_a_message_takes_the_pictures_place_and_the_picture_comes_back_under_it(mocker):
    out = io.StringIO()
    mocker.patch.object(out, "isatty", return_value=True)
    display = TerminalDisplay(out)
    display.show(Image.fromarray(PIXELS))
    picture = out.getvalue()
    display.make_way()
    out.write("a message\n")
    display.come_back()
    assert out.getvalue() == picture + "\x1b[A" * picture.count("\n") + "\r\x1b[Ja message\n" + picture
