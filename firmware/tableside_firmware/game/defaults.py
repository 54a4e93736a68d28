"""How the box prompts, reports and edits a game that does not say how."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tableside_firmware.game.fields import Field
from tableside_firmware.game.prompts import Option, Prompt, Purpose
from tableside_firmware.screens.canvas import flow
from tableside_firmware.screens.text import Line
from tableside_rules.game import Choice, Dice, Event, Json, Roll, Rules, RulesError

LARGEST_EDIT = 100
ROWS_OF_RESULT = 3
LONGEST_NAME = 18
"""Of a step."""


class AnyPurposes(dict[str, Purpose]):
    """A purpose that the game does not describe is the player's to throw, with d6s of any colour."""

    def __missing__(self, key: str) -> Purpose:
        return Purpose(spaced(key))


def spaced(key: str) -> str:
    return key.replace("-", " ").replace("_", " ")


def cut_short(words: str) -> tuple[str, ...]:
    """Ever shorter wordings, of which one is sure to fit."""
    return words, *(f"{words[:length].rstrip()}…" for length in range(min(len(words) - 1, 30), 0, -1))


def prompt(rules: Rules[Any], purposes: Mapping[str, Purpose], state: Any, held: Dice) -> Prompt:
    """An option that leads straight to a roll of the player's is taken by throwing."""
    if isinstance(request := rules.request(state), Roll):
        return Prompt([[_roll(purposes, request, held)]])
    assert isinstance(request, Choice)
    options = []
    for answer in request.options:
        words, caption = spaced(answer).capitalize(), spaced(request.about).capitalize()
        name = _name(words)
        following = rules.request(rules.answer(state, answer)[0])
        if isinstance(following, Roll) and (roll := _roll(purposes, following, {})).whose == "player":
            options.append(
                replace(roll, name=name, caption=(f"{caption} {words}", *cut_short(words)), answers=(answer,))
            )
        else:
            options.append(
                Option(name, cut_short(caption), cut_short(words), "OK: choose", answers=(answer,))
            )
    return Prompt([options])


def _name(words: str) -> str:
    return next(it for it in cut_short(words) if len(it) <= LONGEST_NAME)


def _roll(purposes: Mapping[str, Purpose], roll: Roll, held: Dice) -> Option:
    dice = {key: left for key, count in roll.dice.items() if (left := count - len(held.get(key, ()))) > 0}
    first = purposes[next(iter(dice))]
    for key in (key for key in dice if purposes[key].sides != roll.sides_of(key)):
        raise RulesError(f"{key} is a d{roll.sides_of(key)}: give it `sides` in the game's `purposes` too")
    name, enemy = _name(first.name.capitalize()), first.whose == "enemy"
    return Option(name, name, dice=dice, whose=first.whose, decision=False, enemy_turn=enemy)


def sentences(events: Sequence[Event]) -> list[str]:
    """Each event's `text`, or else its name and its values."""

    def sentence(event: Event) -> str:
        facts = ", ".join(f"{spaced(key)} {value}" for key, value in event.items() if key != "event")
        return spaced(event.get("event", "")).capitalize() + f": {facts}" * bool(facts)

    return [event.get("text") or sentence(event) for event in events]


def last_lines(texts: Sequence[str]) -> list[Line]:
    """As many as the screen has room for."""
    rows = [row for text in texts for row in flow(text.split(), " ")]
    return [Line(row, row) for row in rows[-ROWS_OF_RESULT:]]


def facts(position: Json) -> list[tuple[str, str]]:
    return [
        (spaced(key).capitalize(), _in_words(value)) for key, value in position.items() if key != "memory"
    ]


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{spaced(str(key))} {_in_words(each)}" for key, each in value.items())
    return " ".join(map(_in_words, value)) or "none" if isinstance(value, list | tuple) else str(value)


def counters(position: Json) -> list[Field]:
    """The whole numbers and the flags in a state."""
    fields = []
    for key, value in position.items():
        if isinstance(value, bool):
            values = {"false": "no", "true": "yes"}
        elif isinstance(value, int):
            values = {str(number): str(number) for number in sorted({*range(LARGEST_EDIT), value})}
        else:
            continue
        fields.append(Field(key, spaced(key).capitalize(), str(value).lower(), values))
    return fields
