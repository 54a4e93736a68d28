"""The application. Besides the `tableside` command, it offers these, `.game` and `.testing`."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tableside_firmware.game import Game

__all__ = ["find_game", "replay"]


def find_game(name: str) -> "Game[Any]":
    """One that ships or is installed, such as "paper-mech". Raises LookupError."""
    from tableside_firmware.games import GAMES

    if name not in GAMES:
        raise LookupError(f"there is no game {name!r:.40}: choose from {', '.join(GAMES)}")
    return GAMES[name]


def replay(folder: str | PathLike[str]) -> list[str]:
    """How today's code differs from a recording, if at all. Raises ValueError for no recording."""
    from tableside_firmware.games import GAMES
    from tableside_firmware.sim.replay import differences
    from tableside_firmware.storage.recording import Recording

    return list(differences(Recording(Path(folder)), GAMES))
