"""A step in words, as the log, the page and the battle report all have it."""

from typing import Any, NamedTuple

from tableside_firmware.game import Game
from tableside_firmware.storage.timeline import Step


class Passage(NamedTuple):
    title: str
    working: list[str]
    has_dice: bool
    """The step's dice are shown with it."""


def passages(game: Game[Any], step: Step[Any]) -> list[Passage]:
    """What the step finished, then its own, and then any turns that it only led to, each under its title."""
    told = [(turn, game.working(step.state, turn.events)) for turn in game.turns(step.state, step.events)]
    earlier, later = (
        [
            Passage(turn.title or "Then", lines, False)
            for turn, lines in told
            if lines and turn.earlier == first
        ]
        for first in (True, False)
    )
    own = later.pop(0).working if later else [_uneventful(step)]
    return [*earlier, Passage(step.name[:1].upper() + step.name[1:], own, True), *later]


def _uneventful(step: Step[Any]) -> str:
    return "Kept until the other dice are thrown" if step.dice and step.held else "Nothing to mark"
