"""The arguments that several commands share: the game, its set-up, and where its files are."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from tableside_firmware.cli.errors import UnusableInput
from tableside_firmware.game import Game
from tableside_firmware.games import DEFAULT_GAME, GAMES

T = TypeVar("T")

GAMES_LISTED = f"GAME is one of: {', '.join(GAMES)}."

game_argument = click.argument(
    "game",
    metavar="[GAME]",
    type=click.Choice(list(GAMES), case_sensitive=False),
    default=DEFAULT_GAME.name,
    callback=lambda context, parameter, name: GAMES[name],
)
home_option = click.option(
    "--home",
    type=click.Path(path_type=Path, file_okay=False),
    default="~/.tableside",
    envvar="TABLESIDE_HOME",
    metavar="DIR",
    help="The folder of settings and saves. Default: $TABLESIDE_HOME, or ~/.tableside.",
)
content_option = click.option(
    "--content",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="A TOML file of your own that adds to the game's tables, or changes them.",
)


def setup_options(
    helps: Callable[[Game[Any]], Mapping[str, str]] = lambda game: game.setup_help, multiple: bool = False
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """An option for each key of any game's set-up. The command passes them on to `given_setup`."""
    texts: dict[str, list[str]] = {}
    for game in GAMES.values():
        for key, text in helps(game).items():
            texts.setdefault(key, []).append(f"[{game.name}] {text}")

    def add(command: Callable[..., None]) -> Callable[..., None]:
        for key, lines in reversed(texts.items()):
            command = click.option(f"--{key}", multiple=multiple, help=" ".join(lines))(command)
        return command

    return add


def given_setup(game: Game[Any], options: Mapping[str, T | None]) -> dict[str, T]:
    """Those that were given, under the game's own keys. Raises UnusableInput for another game's."""
    given = {
        name.replace("_", "-"): value for name, value in options.items() if value is not None and value != ()
    }
    if key := min(given.keys() - game.setup_help.keys(), default=None):
        owners = " or ".join(other.name for other in GAMES.values() if key in other.setup_help)
        raise UnusableInput(f"{game.title} has no --{key}: leave it out, or name {owners} as the game")
    return given
