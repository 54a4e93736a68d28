"""The class that a game subclasses."""

import json
from collections.abc import Mapping, Sequence
from typing import TypeVar

from tableside_firmware.game import defaults
from tableside_firmware.game.adviser import WithAdviser
from tableside_firmware.game.fields import Field, Form, Setup
from tableside_firmware.game.prompts import Option, Prompt, Purpose
from tableside_firmware.game.sheet import WithSheet
from tableside_firmware.game.telling import WithTelling
from tableside_firmware.screens.canvas import Screen, flow
from tableside_firmware.screens.lists import LOG_ROWS, LogScreen
from tableside_firmware.screens.panels import Facts, Panel
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.screens.text import Line, Text
from tableside_rules.game import Choice, Dice, End, Event, Rules, RulesError

S = TypeVar("S")


class Game(WithSheet[S], WithAdviser[S], WithTelling[S]):
    """Only `name`, `title` and `rules` are required. `S` is the type of the rules' state."""

    name: str
    """For the command line and for saves, such as `paper-mech`."""
    title: str
    rules: Rules[S]
    purposes: Mapping[str, Purpose] = {}
    """What dice are thrown for, by the keys that rolls use."""
    usual_dice: Mapping[str, int] = {"white": 5, "red": 1, "blue": 1, "green": 1}
    """What a well-equipped player owns. The simulated player and the virtual table use these."""
    setup_help: Mapping[str, str] = {}
    """The keys of its set-up, which are also its command-line options."""
    view_names: tuple[str, str] = ("Position", "About")
    """The screens that holding Up and holding Down open."""
    view_help: tuple[str, str] = ("The game as it stands.", "More about the game.")
    endless: bool = False
    """It is a tool and not a game: nobody wins it, so it cannot be resigned or simulated."""
    forms: Sequence[Form] = ()
    """The tables of its content file, so that they can be filled in on the page."""
    solo: bool = False
    """It is played against the box alone, so that the pilot's wins tell how hard a set-up is."""
    recording_version: int | None = None
    """Set for a replay. The presses of an older recording must find the options that it was made with."""

    def __init__(self) -> None:
        self.purposes = defaults.AnyPurposes(self.purposes)

    # Prompts and results

    def prompt(self, state: S, held: Dice) -> Prompt:
        """For any state but the end. `held` is the dice that have been thrown and not yet used."""
        return defaults.prompt(self.rules, self.purposes, state, held)

    def held_dice(self, state: S, events: Sequence[Event], held: Dice) -> Dice:
        """After each throw and each answer. A game can hand out the dice of one throw to several rolls."""
        return held

    def seats(self, state: S) -> Mapping[str, str]:
        """The players' names, by key, if each may play from a phone of their own."""
        return {}

    def summary(self, before: S, after: S, events: Sequence[Event], cubes: str) -> list[Line]:
        """What happened, and what to mark to get from one state to the other. An undo has no events."""
        return defaults.last_lines(defaults.sentences(events))

    def working(self, state: S, events: Sequence[Event]) -> list[str]:
        """For the log: the reasoning behind the events that led to that state."""
        return defaults.sentences(events)

    def asides(self, state: S) -> list[Text]:
        """Worth knowing at any prompt, and shown if there is room."""
        return []

    def progress(self, state: S) -> str:
        """How far the game has got, in two or three words."""
        return "In play"

    def ending(self, state: S, end: End) -> tuple[Text, str]:
        """The last screen's large line, and two or three words on how it ended."""
        if end.result == "lost":
            return "You lose", self.lost_in(state).lower() or "lost"
        return f"You win: {end.score}", f"score {end.score}"

    def lost_in(self, state: S) -> str:
        """Where or why a game was lost. A simulation counts its losses by this."""
        return ""

    # Pictures

    def illustrated(self, screen: PromptScreen, state: S, option: Option) -> Screen:
        """The screen of play, or one that adds a picture to it, such as a map."""
        return screen

    def views(self, state: S) -> tuple[Screen, Screen]:
        position = flow(", ".join(map(" ".join, defaults.facts(self.rules.to_json(state)))).split(), " ")
        about = flow((self.__doc__ or self.title).split(), " ")
        first, second = self.view_names
        return LogScreen(first, "", position[:LOG_ROWS]), LogScreen(second, "", about[:LOG_ROWS])

    def panels(self, state: S) -> Sequence[Panel]:
        """The state at full size, for the browser."""
        return [Facts(self.view_names[0], defaults.facts(self.rules.to_json(state)))]

    def panels_after(self, state: S, events: Sequence[Event]) -> Sequence[Panel]:
        """With what has just happened drawn in."""
        return self.panels(state)

    # Setting up

    def setup_fields(self, setup: Setup) -> list[Field]:
        return []

    def setup_with(self, setup: Setup, key: str, value: str) -> Setup:
        return {**setup, key: value}

    def setup_note(self, setup: Setup, key: str | None) -> Text:
        """A line about that field, or about the whole set-up."""
        return ""

    def setup_panels(self, setup: Setup) -> Sequence[Panel]:
        """What a set-up comes to, for the browser."""
        return self.panels(self.rules.start(setup))

    # Editing

    def editable(self, state: S) -> Mapping[str, Sequence[Field]]:
        """In named groups."""
        over = isinstance(self.rules.request(state), End)
        fields = [] if over else defaults.counters(self.rules.to_json(state))
        return {self.view_names[0]: fields} if fields else {}

    def edited(self, state: S, key: str, value: str) -> tuple[S, list[Event]]:
        """With one of those fields set. Raises RulesError."""
        fields = (field for group in self.editable(state).values() for field in group)
        if not (field := next((it for it in fields if it.key == key and value in it.values), None)):
            raise RulesError(f"{key!r:.40} cannot be set to {value!r:.40} now")
        event = {"event": "edit", "text": f"{field.label} set to {field.values[value]}"}
        return self.rules.from_json(self.rules.to_json(state) | {key: json.loads(value)}), [event]

    # Simulating

    def pilot(self, state: S, choice: Choice) -> str:
        """A sensible answer, for the demo and for simulations."""
        return choice.options[0]

    def unattended(self, setup: Setup) -> Setup:
        """The set-up for a simulation, where no player can report what chance brought."""
        return setup
