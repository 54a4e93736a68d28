"""Finds what hardware there is, and stands in for the rest."""

import logging
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass, field

from tableside_firmware.core.settings import Settings
from tableside_hardware.buttons import Buttons, Keys
from tableside_hardware.camera import Camera, find_camera, open_camera
from tableside_hardware.display import Display, dummy_oled, open_oled
from tableside_hardware.errors import HardwareError
from tableside_hardware.gpio import mock_pins, open_pins
from tableside_hardware.terminal import LEGEND, TerminalDisplay, TerminalKeys


@dataclass
class Parts:
    displays: list[Display] = field(default_factory=list)
    keys: list[Keys] = field(default_factory=list)
    report: list[str] = field(default_factory=list)
    """What was chosen, and why not something better."""


class _MakeWay(logging.Handler):
    """Keeps the terminal's picture from being drawn over a warning."""

    def __init__(self, terminal: TerminalDisplay) -> None:
        super().__init__()
        self._terminal = terminal

    def emit(self, record: logging.LogRecord) -> None:
        self._terminal.make_way()


def choose_camera(source: str) -> Camera | None:
    """Raises CameraError if one that was asked for by name cannot be had."""
    if source == "none":
        return None
    return find_camera() if source == "auto" else open_camera(source)


def find_parts(settings: Settings, camera_line: str, stack: ExitStack) -> Parts:
    """The terminal joins in whenever somebody sits at it, and whenever a real part is missing."""
    no_buttons = no_oled = ""
    pins = None
    try:
        pins = open_pins()
        buttons = Buttons(settings.wiring, pins, time.monotonic)
    except HardwareError as error:
        buttons, no_buttons = Buttons(settings.wiring, mock_pins(), time.monotonic), str(error)
    try:
        oled = open_oled(settings.panel, pins)
    except HardwareError as error:
        oled, no_oled = dummy_oled(), str(error)
    parts = Parts([oled], [buttons])
    parts.report = [
        camera_line,
        f"Screen: this terminal ({no_oled})" if no_oled else f"Screen: {oled.name}",
        f"Buttons: the keyboard ({no_buttons})" if no_buttons else f"Buttons: {buttons.name}",
    ]
    if no_oled or sys.stdout.isatty():
        parts.displays.append(terminal := TerminalDisplay(sys.stdout, below=LEGEND))
        logging.root.addHandler(handler := _MakeWay(terminal))
        stack.callback(logging.root.removeHandler, handler)
    if no_buttons or sys.stdin.isatty():
        parts.keys.append(TerminalKeys(sys.stdin.fileno()))
    for display in parts.displays:
        stack.callback(display.close)
    for keys in parts.keys:
        stack.callback(keys.close)
    return parts
