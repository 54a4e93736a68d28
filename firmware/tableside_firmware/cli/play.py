"""`tableside play`: its options, and which way to play."""

import logging
import secrets
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from tableside_firmware.cli.arguments import (
    GAMES_LISTED,
    content_option,
    game_argument,
    given_setup,
    home_option,
    setup_options,
)
from tableside_firmware.cli.errors import UnusableInput, refusing
from tableside_firmware.game import Game
from tableside_firmware.game.prompts import BOX_ROLLS
from tableside_firmware.games import GAMES
from tableside_firmware.match.protocol import play_by_lines
from tableside_firmware.storage.content import with_content
from tableside_firmware.storage.save_folder import FOLDER
from tableside_firmware.storage.saves import DAMAGED, SaveError, SaveFile, Unplayable
from tableside_firmware.storage.timeline import Timeline
from tableside_firmware.web import DEFAULT_PORT
from tableside_hardware.errors import HardwareError
from tableside_hardware.lock import Lock
from tableside_rules.game import RulesError

log = logging.getLogger(__name__)


@click.command(epilog=GAMES_LISTED)
@game_argument
@setup_options()
@content_option
@click.option(
    "--camera",
    metavar="SOURCE",
    help="auto, none, phone, pi, usb, usb:N, an http or rtsp address, a video or a folder of frames.",
)
@click.option("--box-rolls", type=click.Choice(BOX_ROLLS), help="Which dice the box rolls, for this run.")
@click.option("--record", type=click.Path(path_type=Path), metavar="DIR", help="Record for tableside replay.")
@click.option("--virtual", is_flag=True, help="Play in a browser, on a table that is drawn for the camera.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    envvar="TABLESIDE_PORT",
    metavar="N",
    help=f"Of the page for browsers; 0 is any free one. Default: $TABLESIDE_PORT, or {DEFAULT_PORT}.",
)
@home_option
@click.option("--seed", type=int, help="Fixes the box's own dice.")
@click.option("--json", "as_json", is_flag=True, help="Play by program: a request a line, an answer a line.")
@click.option(
    "--save", type=click.Path(path_type=Path, dir_okay=False), help="With --json: save here, or resume."
)
def play(
    game: Game[Any],
    content: Path | None,
    camera: str | None,
    box_rolls: str | None,
    record: Path | None,
    virtual: bool,
    port: int,
    home: Path,
    seed: int | None,
    as_json: bool,
    save: Path | None,
    **options: str | None,
) -> None:
    """Play at the table, with whatever camera, OLED and buttons there are."""
    setup = given_setup(game, options)
    seed = secrets.randbelow(2**31) if seed is None else seed
    if content or as_json:  # else the table looks for a file in its home
        with refusing(RulesError):
            setup = with_content(game, setup, content)
    if as_json and (camera or box_rolls or record):
        raise UnusableInput("--json plays with no table: leave out --camera, --box-rolls and --record")
    if virtual and (as_json or camera):
        raise UnusableInput("--virtual is a table with its own camera: leave out --json and --camera")
    if as_json:
        with _claimed(save) if save else nullcontext():
            play_by_lines(timeline := _timeline(game, setup, seed, save), sys.stdin.buffer, sys.stdout)
            timeline.store()
    elif save:
        raise UnusableInput("--save goes with --json: at the table every game is saved, under --home")
    else:
        from tableside_firmware.cli.table import play_at_table

        named = setup or click.get_current_context().get_parameter_source("game") != ParameterSource.DEFAULT
        home = home.expanduser()
        play_at_table(game if named else None, setup, seed, home, camera, box_rolls, record, port, virtual)


@contextmanager
def _claimed(save: Path) -> Iterator[None]:
    """SQLite locks the save itself, and a box locks its whole home. So the lock is on a file beside it."""
    save = save.resolve()
    beside, taken = save.with_name(f".{save.name}.lock"), f"{save} is in use: quit the other Tableside"
    with ExitStack() as stack:
        with suppress(OSError):  # the first write will say why
            save.parent.mkdir(parents=True, exist_ok=True)
            beside.touch()
        with refusing(HardwareError):
            stack.callback(Lock(beside, taken).close)
            stack.callback(SaveFile(beside).delete)
            if save.parent.name == FOLDER and (save.parents[1] / "settings.toml").exists():
                stack.callback(Lock(save.parents[1], taken).close)
        yield


def _timeline(game: Game[Any], setup: dict[str, str], seed: int, path: Path | None) -> Timeline[Any]:
    save = SaveFile(path) if path else None
    if save and save.path.is_file() and save.path.stat().st_size:
        if not save.is_marked:
            raise UnusableInput(f"{path} is no save, and is left as it is: name another file")
        try:
            saved = Timeline.load(save, GAMES, set_aside=False)
        except SaveError as error:
            if not isinstance(error, Unplayable) or error.brief != DAMAGED:
                raise UnusableInput(str(error)) from error
            log.warning("%s; starting a new game", save.set_aside(error))
        else:
            if saved.game is not game or (setup and saved.steps[0].state != game.rules.start(setup)):
                raise UnusableInput(
                    f"{path} holds a game with another set-up: leave that out, or save elsewhere"
                )
            return saved
    return Timeline.begin(game, setup, seed, save)
