"""Puts the box together for `tableside play`, and runs it."""

import logging
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from tableside_firmware.box.error_screen import GuardedBox
from tableside_firmware.box.jobs import save_report, shut_down, then
from tableside_firmware.box.log_limit import LogLimit, RecentLog
from tableside_firmware.box.result_keeper import ResultKeeper
from tableside_firmware.box.running import Running
from tableside_firmware.box.win_rates import WinRates
from tableside_firmware.camera.client import CameraClient, open_source
from tableside_firmware.camera.memory import give_back_frames
from tableside_firmware.cli.errors import refusing
from tableside_firmware.cli.parts import Parts
from tableside_firmware.game import Game
from tableside_firmware.games import BROKEN, DEFAULT_GAME, GAMES
from tableside_firmware.storage.bug_report import RecentInputs
from tableside_firmware.storage.content import with_home_content
from tableside_firmware.storage.files import spellings_of
from tableside_firmware.storage.home import HomeFiles
from tableside_firmware.storage.pairing import Pairing
from tableside_firmware.storage.recording import Recorder, RecordingError, StartUp
from tableside_firmware.storage.results import Results
from tableside_firmware.storage.save_folder import FOLDER, SaveFolder
from tableside_firmware.storage.saves import SaveError, SaveFile
from tableside_firmware.storage.settings import SettingsFile
from tableside_firmware.storage.timeline import Timeline
from tableside_firmware.ui.background_jobs import BackgroundJobs
from tableside_hardware.camera import CameraError, is_device
from tableside_hardware.errors import HardwareError
from tableside_hardware.lock import Lock
from tableside_hardware.service import Service
from tableside_rules.game import RulesError

MISTAKES_SHOWN = 3
PHONE = "phone"
log = logging.getLogger(__name__)


def play_at_table(
    game: Game[Any] | None,
    setup: dict[str, str],
    seed: int,
    home: Path,
    source: str | None,
    box_rolls: str | None,
    record: Path | None,
    port: int,
    virtual: bool,
) -> None:
    give_back_frames()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the terminal is put back as it was
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        running = switch_on(stack, game, setup, seed, home, source, box_rolls, record, virtual=virtual)
        from tableside_firmware.cli.browsers import open_page  # the first screen does not wait for this

        open_page(stack, running, home, port, seed if virtual else None)
        running.run()


def switch_on(
    stack: ExitStack,
    game: Game[Any] | None,
    setup: dict[str, str],
    seed: int,
    home: Path,
    source: str | None = None,
    box_rolls: str | None = None,
    record: Path | None = None,
    clock: Callable[[], float] = time.monotonic,
    virtual: bool = False,
) -> Running:
    """As far as the first screen. Closing the stack switches it off. No `game` means the last one."""
    setups, content_mistakes = _setups(game or DEFAULT_GAME, setup, home)
    camera = _camera_name(source)
    _claim(home, stack)
    recent_log, service = _keep_log(stack), Service.find(os.environ)
    _name_unread(home)
    settings_file = _settings(home / "settings.toml")
    if box_rolls:
        settings_file.override(box_rolls=box_rolls, box_rolls_without_camera=box_rolls)
    if virtual:
        settings_file.borrow(**_virtual_settings())
    source = "virtual" if virtual else source or settings_file.settings.camera
    if source == PHONE:
        settings_file.override(network=True)
    settings, save_folder = settings_file.settings, SaveFolder(home / FOLDER)
    # The first screen does not wait for the camera, so it goes by whether this box is known to have one.
    expected = source != "none" and (source != "auto" or settings.camera_set_up or bool(settings.dice))
    mistakes = [mistake.in_file("settings.toml") + "." for mistake in settings_file.mistakes[:MISTAKES_SHOWN]]
    resumed, notices = _resume(save_folder.latest())
    game = game or (GAMES[resumed.game.name] if resumed else DEFAULT_GAME)
    setup = setups.pop(game.name, {})
    parts = stack.enter_context(closing(Parts(settings, clock, terminal=not (service or virtual))))
    live = source == PHONE or is_device(source)
    start_up = StartUp(
        game.name, setup, seed, expected, settings, live, bool(service), mistakes, phone=source == PHONE
    )
    start_up = replace(
        start_up, other_setups=setups, content_mistakes=content_mistakes, no_buttons=parts.no_buttons
    )

    with refusing(RecordingError):
        recorder = Recorder(record, start_up, save_folder, clock) if record else None
    recent_inputs = stack.enter_context(closing(RecentInputs(clock, recorder)))
    box = GuardedBox(
        game,
        start_up,
        games=GAMES,
        resumed=resumed,
        save_folder=save_folder,
        settings_file=settings_file,
        pairing=Pairing(home / "phones.json", clock),
        notices=[*notices, *(f"Left out: {name:.12}" for name in list(BROKEN)[:2])],
    )
    without = {
        "none": "none; dice are rolled by the box or typed in",
        PHONE: "a phone; scan the code with it",
    }
    camera = camera or without.get(source, "looking for one")
    found = () if virtual else (f"Camera: {camera}", *parts.report)
    with suppress(OSError):  # this may be going to the disk that is full
        click.echo("\n".join((*found, f"Settings and saves: {home}")), err=True)

    running = Running(box, parts, recent_inputs, service, clock)
    box.context.files.results = results = Results(home)
    stack.callback(_save_at_last, box.context.files)
    running.result_keeper = ResultKeeper(box.context, results)
    running.result_keeper.note()
    report = then(
        partial(save_report, running, start_up, home, recent_inputs, recent_log), running.redraw.set
    )
    jobs = BackgroundJobs(report, win_rate=WinRates(running.redraw.set).of)
    if service:
        jobs = replace(jobs, shut_down=then(partial(shut_down, service), running.redraw.set))
    box.context.jobs = jobs
    if source not in ("none", PHONE) and not virtual:  # a phone's is added with the page
        camera_client = CameraClient(partial(open_source, source), box.camera_request(), live=live)
        running.camera_client = stack.enter_context(closing(camera_client))
    return running


def _setups(
    game: Game[Any], setup: dict[str, str], home: Path
) -> tuple[dict[str, dict[str, str]], list[str]]:
    """Of this game and of any other that has a file in the home, and the mistakes in those files."""
    setups, mistakes = {}, []
    for each in {**GAMES, game.name: game}.values():
        with refusing(RulesError):
            own, mistake = with_home_content(each, setup if each is game else {}, home)
        if own or each is game:
            setups[each.name] = own
        if mistake:
            log.warning("%s; new games have the standard tables until it is mended", mistake)
            mistakes.append(mistake)
    return setups, mistakes


def _name_unread(home: Path) -> None:
    for name in ("settings", *GAMES):
        found = spellings_of(usual := home / f"{name}.toml")
        if name == "settings" or usual in found:
            for other in set(found) - {usual}:
                log.warning("%s is not read: the box goes by %s", other, usual.name)


def _save_at_last(files: HomeFiles) -> None:
    files.catch_up()
    if files.unsaved:
        log.warning("%s: the last changes are lost", files.unsaved)


def _virtual_settings() -> dict[str, Any]:
    from tableside_firmware.sim.virtual.table import own_settings

    return own_settings(GAMES.values())


def _camera_name(source: str | None) -> str:
    """Of a film or a folder, which is refused at once if it is no good."""
    if source is None or source in ("none", PHONE) or is_device(source):
        return ""
    with refusing(CameraError), closing(open_source(source)) as camera:
        return camera.name


def _claim(home: Path, stack: ExitStack) -> None:
    with suppress(OSError):
        home.mkdir(parents=True, exist_ok=True)
    taken = f"Tableside is already running in {home}: quit that one, or run sudo systemctl stop tableside"
    try:
        stack.callback(Lock(home, taken).close)
    except HardwareError as error:
        raise click.ClickException(str(error)) from error


def _keep_log(stack: ExitStack) -> RecentLog:
    logging.root.addHandler(recent_log := RecentLog())
    stack.callback(logging.root.removeHandler, recent_log)
    for handler in logging.root.handlers:
        handler.addFilter(limit := LogLimit())
        stack.callback(handler.removeFilter, limit)
    return recent_log


def _settings(path: Path) -> SettingsFile:
    settings_file = SettingsFile.salvage(path)
    for mistake in settings_file.mistakes:
        log.warning("%s", mistake.in_file(path))
    if settings_file.mistakes:
        log.warning("the box goes on without that, and leaves the file alone until it is mended")
    elif not os.path.lexists(path):
        settings_file.change()
    return settings_file


def _resume(save: SaveFile | None) -> tuple[Timeline[Any] | None, list[str]]:
    """The game, or else what to say of it."""
    if save is None:
        return None, []
    try:
        return Timeline.load(save, GAMES), []
    except SaveError as error:
        log.warning("%s", error)
        return None, [error.brief]
