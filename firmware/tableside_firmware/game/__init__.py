"""What a game implements, and the values that it gives the box. docs/adding-a-game.md is the tutorial."""

from tableside_firmware.game.adviser import Odds, Suggestion
from tableside_firmware.game.contract import Game
from tableside_firmware.game.fields import Blank, Field, Form, Setup
from tableside_firmware.game.pieces import Arrangement, CubeMove, Piece
from tableside_firmware.game.prompts import Option, Prompt, Purpose, Subject
from tableside_firmware.game.telling import Lesson, Turn
from tableside_firmware.screens.canvas import Canvas, Screen
from tableside_firmware.screens.panels import Facts, Figure, Track, Tracks
from tableside_firmware.screens.prompt import StoryPage
from tableside_firmware.screens.text import Line, Text

__all__ = [
    "Arrangement",
    "Blank",
    "Canvas",
    "CubeMove",
    "Facts",
    "Field",
    "Figure",
    "Form",
    "Game",
    "Lesson",
    "Line",
    "Odds",
    "Option",
    "Piece",
    "Prompt",
    "Purpose",
    "Screen",
    "Setup",
    "StoryPage",
    "Subject",
    "Suggestion",
    "Text",
    "Track",
    "Tracks",
    "Turn",
]
