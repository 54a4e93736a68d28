"""The background jobs of a real box: saving a bug report, and shutting down."""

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

from tableside_firmware.box.log_limit import RecentLog
from tableside_firmware.box.running import Running
from tableside_firmware.storage.bug_report import RecentInputs
from tableside_firmware.storage.recording import StartUp
from tableside_firmware.ui.notice import SHUTTING_DOWN
from tableside_hardware.errors import HardwareError
from tableside_hardware.service import Service

log = logging.getLogger(__name__)


def save_report(
    running: Running, start_up: StartUp, home: Path, recent_inputs: RecentInputs, recent_log: RecentLog
) -> "Future[str]":
    about = f"Tableside {version('tableside')}, Python {platform.python_version()}, {platform.platform()}"
    files = {"log.txt": "\n".join((about, *recent_log.lines, "")).encode(errors="replace")}
    if running.before_menu:
        running.before_menu.save(picture := BytesIO(), "PNG")
        files["screen.png"] = picture.getvalue()
    with suppress(OSError):
        if (save_folder := running.box.context.files.saves) and (save := save_folder.latest()):
            files["game.sqlite"] = save.path.read_bytes()
    return recent_inputs.report(
        home / "reports", replace(start_up, settings=running.box.context.settings), files
    )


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


def then(job: Callable[[], "Future[str]"], done: Callable[[], None]) -> Callable[[], "Future[str]"]:
    def start() -> "Future[str]":
        outcome = job()
        outcome.add_done_callback(lambda _: done())
        return outcome

    return start
