"""Puts the box together for `tableside play`, and runs it."""

import logging
import signal
import sys
import time
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from tableside_firmware.cli.errors import refusing
from tableside_firmware.cli.parts import choose_camera, find_parts
from tableside_firmware.core.eyes import Eyes
from tableside_firmware.core.history import History
from tableside_firmware.core.loop import Loop
from tableside_firmware.core.recording import Opening, Recorder, RecordingError
from tableside_firmware.core.saves import SaveError, Shelf
from tableside_firmware.core.settings import SettingsError, SettingsFile
from tableside_firmware.games import GAMES
from tableside_firmware.pages.box import Box
from tableside_firmware.pages.game import Game
from tableside_hardware.camera import CameraError
from tableside_vision.read.throws import Area

log = logging.getLogger(__name__)


def play_at_table(
    game: Game[Any],
    setup: dict[str, str],
    seed: int,
    home: Path,
    source: str | None,
    box_rolls: str | None,
    record: Path | None,
) -> None:
    with refusing(SettingsError, CameraError):
        settings_file = SettingsFile.load(home / "settings.toml")
        source = source or settings_file.settings.camera
        camera = choose_camera(source)
    if not (home / "settings.toml").exists():
        settings_file.change()
    if box_rolls:
        settings_file.override(box_rolls=box_rolls, box_rolls_without_camera=box_rolls)
    settings, shelf = settings_file.settings, Shelf(home / "games")

    save, resumed, notices = shelf.latest(), None, []
    try:
        resumed = History.load(save, GAMES) if save else None
    except SaveError as error:
        log.warning("%s", error)
        notices.append(error.brief)

    opening = Opening(game.name, setup, seed, camera is not None, settings)
    with refusing(RecordingError):
        recorder = Recorder(record, opening, save if resumed else None, time.monotonic) if record else None
    box = Box(
        game, opening, resumed=resumed, new_save=shelf.new, settings_file=settings_file, notices=notices
    )

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the terminal is put back as it was
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        no_camera = "none; dice are rolled by the box or typed in"
        parts = find_parts(settings, f"Camera: {camera.name if camera else no_camera}", stack)
        click.echo("\n".join((*parts.report, f"Settings and saves: {home}")), err=True)
        eyes = None
        if camera:
            reopen = partial(choose_camera, source)
            eyes = stack.enter_context(closing(Eyes(camera, reopen, Area(*settings.dice_area), game.name)))
        Loop(box, parts.displays, recorder).run(parts.keys, eyes, time.sleep)
