"""How a game stands at its last step. The games themselves know nothing of resigning."""

from typing import TypeVar

from tableside_firmware.game import Game, Text
from tableside_firmware.storage.timeline import Step
from tableside_rules.game import End

S = TypeVar("S")


def ending(game: Game[S], last: Step[S], end: End) -> tuple[Text, str]:
    return ("You resign", "resigned") if last.resigned else game.ending(last.state, end)


def standing(game: Game[S], last: Step[S]) -> str:
    """How far a game has got, or how it ended."""
    if isinstance(end := last.request(game), End):
        return f"{end.result}: {ending(game, last, end)[1]}"
    return game.progress(last.state)
