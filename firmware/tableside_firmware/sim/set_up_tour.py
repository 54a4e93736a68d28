"""The box's own screens, for the gallery: first start, its menus and its faults."""

from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

from tableside_firmware.box.box import Box
from tableside_firmware.box.error_screen import ErrorScreen
from tableside_firmware.camera.aim import view_of
from tableside_firmware.camera.client import HUNG
from tableside_firmware.game import Game
from tableside_firmware.inputs import CameraNews, Press
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.storage.recording import StartUp
from tableside_firmware.storage.settings import Settings
from tableside_firmware.ui.background_jobs import BackgroundJobs
from tableside_vision.dice import Frame

Named = Iterator[tuple[str, Screen]]


def box_screens(game: Game[Any], frame: Frame) -> Named:
    """`frame` is what the camera is to see: the game's sheet, with room beside it."""
    start_up = StartUp(game.name, {}, 0, True, Settings.parse({}), first_start=True, service=True)
    yield from _first_start(Box(game, start_up), frame)
    mistake = "settings.toml, line 7: there is no setting 'cube': did you mean cubes?"
    box = Box(game, replace(start_up, settings=Settings.parse({"dice": {"white": 6}}), mistakes=[mistake]))
    yield "settings mistake", box.screen()
    trouble = "the Pi's GPIO header cannot be opened: add this user to the gpio group"
    yield "no buttons", Box(game, replace(start_up, no_buttons=trouble)).screen()
    box.context.jobs = BackgroundJobs(Future, Future)
    yield "shut down", _after(box, "ok hold-ok up ok")
    yield "shutting down", _after(box, "ok")
    yield "sound", _after(box, "ok down ok up up ok")
    _after(box, "back back ok ok ok 3")
    yield "something went wrong", ErrorScreen(box.context, can_go_on=True).screen()


def _first_start(box: Box, frame: Frame) -> Named:
    def look(frame: Frame = frame, locked_hz: int = 0) -> Screen:
        box.handle(replace(view_of(None, frame, box.camera_request()), adjustable=True, locked_hz=locked_hz))
        return box.screen()

    box.handle(CameraNews(working=True))
    yield "aim, too dark", look(frame // 6)
    left = min((x for x, _ in view_of(None, frame, box.camera_request()).corners), default=0)
    yield "aim, sheet cut off", look(frame[:, round((left + 0.04) * frame.shape[1]) :])
    yield "aim", look()
    yield "dice area", _after(box, "ok")
    yield "dice area by hand", _after(box, "up ok " + "down " * 26 + "ok down down down")
    _after(box, "ok ok ok")
    yield "focus", look()
    _after(box, "ok")
    yield "light", look(locked_hz=50)
    box.handle(CameraNews(working=False, words=HUNG))
    yield "camera hung", box.screen()


def _after(box: Box, keys: str) -> Screen:
    for key in keys.split():
        box.handle(Press(key))
    return box.screen()
