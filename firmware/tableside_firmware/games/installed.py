"""Games from other packages, found through their entry points."""

import re
from collections.abc import Collection
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from tableside_firmware.game import Game

GROUP = "tableside.games"
OWN_OPTIONS = (
    "animation box-rolls camera content game games help home jobs json out"
    " paper pilot port record save seed slow virtual"
)
"""Of the commands, so no set-up may use them as keys."""

_NAME = re.compile(r"[a-z][a-z0-9-]*")


def installed_games(taken: Collection[str]) -> tuple[dict[str, Game[Any]], dict[str, str]]:
    """Those that work, and why each of the others is left out."""
    games: dict[str, Game[Any]] = {}
    broken = {}
    try:
        entries = sorted(entry_points(group=GROUP), key=lambda entry: entry.name)
    except Exception as error:
        return {}, {"of any other package": f"an entry_points.txt is damaged: {error}"}
    for entry in entries:
        try:
            game = _loaded(entry)
            if game.name in taken or game.name in games:
                raise ValueError("another game has that name")
            games[game.name] = game
        except (Exception, SystemExit) as error:
            broken[entry.name] = f"{type(error).__name__}: {error}"
    return games, broken


def _loaded(entry: EntryPoint) -> Game[Any]:
    """Having tried all that the box asks of every game as it starts."""
    game = found() if isinstance(found := entry.load(), type) else found
    if not isinstance(game, Game):
        raise TypeError(f"{entry.value} is not a Game")
    if not (_NAME.fullmatch(game.name) and game.name != "settings" and game.title.strip()):
        raise ValueError("it needs a title, and a name of small letters, digits and hyphens")
    for key in (*game.setup_help, *game.sheet_help):
        if not _NAME.fullmatch(key) or key in OWN_OPTIONS.split():
            raise ValueError(f"{key!r} cannot be a key of its set-up")
    game.rules.request(game.rules.start({}))
    game.setup_fields({})
    dict(game.usual_dice)
    return game
