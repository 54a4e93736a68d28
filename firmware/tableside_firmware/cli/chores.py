"""The chores of a real box: saving a bug report, and shutting down."""

import logging
import platform
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from threading import Thread

from tableside_firmware.cli.running import Running
from tableside_firmware.core.logbook import Logbook
from tableside_firmware.core.recording import Opening
from tableside_firmware.core.trail import Trail
from tableside_firmware.pages.notice import SHUTTING_DOWN
from tableside_hardware.errors import HardwareError
from tableside_hardware.service import Service

log = logging.getLogger(__name__)


def save_report(
    running: Running, opening: Opening, home: Path, trail: Trail, logbook: Logbook
) -> "Future[str]":
    about = f"Tableside {version('tableside')}, Python {platform.python_version()}, {platform.platform()}"
    files = {"log.txt": "\n".join((about, *logbook.lines, "")).encode(errors="replace")}
    if running.before_menu:
        running.before_menu.save(picture := BytesIO(), "PNG")
        files["screen.png"] = picture.getvalue()
    with suppress(OSError):
        if (shelf := running.box.table.shelf) and (save := shelf.latest()):
            files["game.sqlite"] = save.path.read_bytes()
    return trail.report(home / "reports", replace(opening, settings=running.box.table.settings), files)


def shut_down(service: Service) -> "Future[str]":
    outcome: Future[str] = Future()

    def ask() -> None:
        try:
            service.power_off()
        except HardwareError as error:
            log.warning("%s", error)
            outcome.set_result(f"Pulling the plug is safe, but {error}.")
        else:
            outcome.set_result(SHUTTING_DOWN)

    Thread(target=ask, daemon=True).start()
    return outcome


def then(chore: Callable[[], "Future[str]"], done: Callable[[], None]) -> Callable[[], "Future[str]"]:
    def start() -> "Future[str]":
        outcome = chore()
        outcome.add_done_callback(lambda _: done())
        return outcome

    return start
