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
    """The step's own first. Any turns that it only led to follow, each under its own title."""
    told = [
        (turn.title, game.working(step.state, turn.events)) for turn in game.turns(step.state, step.events)
    ]
    told = [(title, working) for title, working in told if working]
    _, own = told.pop(0) if told else ("", [])
    first = Passage(step.name[:1].upper() + step.name[1:], own, True)
    return [first, *(Passage(title or "Then", working, False) for title, working in told)]
