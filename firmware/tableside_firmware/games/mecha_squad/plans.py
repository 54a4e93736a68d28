"""The prompt at each request.

The default is a plan: the likely answer to this choice and to the small ones after it, up to the next throw.
Each of those choices has a row, where Down finds its other options.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tableside_firmware.game import Line, Option, Prompt, Purpose, Text
from tableside_firmware.games.mecha_squad.choices import wording
from tableside_firmware.games.mecha_squad.names import ABILITIES, die_spots
from tableside_firmware.games.mecha_squad.summary import told, within
from tableside_firmware.screens.canvas import Screen, wordings
from tableside_rules.game import Choice, Dice, Event, Roll
from tableside_rules.mecha_squad.agenda import answered, pending
from tableside_rules.mecha_squad.attack import Move, Throw
from tableside_rules.mecha_squad.fate import placed
from tableside_rules.mecha_squad.pilot import ranked
from tableside_rules.mecha_squad.state import State
from tableside_rules.mecha_squad.tables import FATE_DICE, PARTS

PURPOSES = {colour: Purpose(colour, paint=colour) for colour in FATE_DICE} | {"city": Purpose("city")}
_SMALL_CHOICES = {"part": "part", "box": "box", "pool": "dice", "unlock": "unlock", "head-start": "next"}
"""Those that a plan may answer ahead, and what Up calls each."""
_MEANS = {"strike": "strike", "earned": "re-roll"} | dict.fromkeys(ABILITIES, "ability")


@dataclass(frozen=True)
class Plan(Option):
    answer: Text = ""
    lines: tuple[Line, ...] = ()
    """All that it comes to, of which the preview is the most that is sure of room."""
    picture: Screen | None = None


class _Course(NamedTuple):
    """Some answers, and where they lead."""

    state: State
    answers: tuple[str, ...] = ()
    events: tuple[Event, ...] = ()

    def then(self, answer: str) -> "_Course":
        after = answered(self.state, answer)
        return _Course(after, (*self.answers, answer), (*self.events, *after.events))


class _Decision(NamedTuple):
    reached_by: _Course
    about: str
    options: list[str]


def prompt(state: State, held: Dice) -> Prompt:
    if isinstance(request := pending(state), Roll):
        return Prompt([[_throw(state, request, held)]])
    decisions, likely = _likely_course(state)
    rows, labels = [], []
    for decision in decisions:
        for label, answers in _rows_of(decision):
            labels.append(label)
            rows.append([_plan(decision, answers, answer, likely) for answer in answers])
    return Prompt(rows, labels[1] if len(rows) > 1 else "", "other", list(_on_the_sheet(state, request)))


def _on_the_sheet(state: State, choice: object) -> Iterator[Option]:
    """Fate dice are placed by putting them on their slots."""
    for answer in choice.options if isinstance(choice, Choice) and choice.about == "place" else ():
        fate, colour = placed(state, answer), answer.partition(".")[0]
        if colour == "black":
            slots = {f"black.{fate.slot}": fate.black}
        else:
            slots = {f"pilot.{colour}": fate.own[colour], f"foe.{colour}": fate.enemy[colour]}
        yield Option(wording(state, "place", answer).answer[0], "", answers=(answer,), slots=slots)


def _likely_course(state: State) -> tuple[list[_Decision], _Course]:
    decisions, course = list[_Decision](), _Course(state)
    while isinstance(choice := pending(course.state), Choice):
        if decisions and (choice.about not in _SMALL_CHOICES or course.state.pilot != state.pilot):
            break
        decisions.append(_Decision(course, choice.about, ranked(course.state, choice)))
        course = course.then(decisions[-1].options[0])
    return decisions, course


def _rows_of(decision: _Decision) -> Iterator[tuple[str, list[str]]]:
    """An attack has a row for striking, one for the re-roll and one for each ability."""
    if decision.about != "attack":
        yield _SMALL_CHOICES.get(decision.about, ""), decision.options
        return
    for means in dict.fromkeys(option.partition(".")[0] for option in decision.options):
        yield _MEANS[means], [option for option in decision.options if option.startswith(f"{means}.")]


def _plan(decision: _Decision, row: Sequence[str], answer: str, likely: _Course) -> Plan:
    """Any option but the likely one stops at its own choice, so that those after it can be changed too."""
    state = decision.reached_by.state
    course = likely if answer == decision.options[0] else decision.reached_by.then(answer)
    words = wording(state, decision.about, answer)
    dice = request.dice if isinstance(request := pending(course.state), Roll) else {}
    outcome = told(course.state, course.events)
    place = f"{row.index(answer) + 1}/{len(row)}" * (len(row) > 1 and not answer.startswith("earned"))
    again = Move.named(answer).dice if decision.about == "attack" and not answer.startswith("strike") else ()
    thrown = again if again and not Move.named(answer).face else ()
    # A hit that the plan takes on its way would not look like a choice.
    passes_a_hit = decision.about != "part" and any(it in PARTS for it in course.answers)
    return Plan(
        words.answer[-1],
        caption=words.answer if dice else words.question,
        main="" if dice else words.answer,
        note="" if dice else "OK: take it",
        corner=f"{_pilot(state)} {place}".strip(),
        preview=tuple(within(1, outcome)),
        answers=course.answers,
        dice=dice,
        whose="enemy" if "city" in dice else "player",
        spot=" ".join(die_spots(again))
        if answer.startswith("earned")
        else _spot(state, decision.about, answer),
        label=words.answer[0],
        group=wordings(words.question)[0],
        picked_up={it: [die.value for die in thrown if die.colour == it] for it in dice if thrown},
        answer=words.answer,
        lines=(*words.lines, *outcome, *[Line("▲ to choose the part hit", "▲ part")] * passes_a_hit),
        picture=words.picture,
    )


def _spot(state: State, about: str, answer: str) -> str:
    if about == "shape":
        return " ".join(f"city.{square}" for square in answer.split("."))
    return f"pilot.{state.pilot}.{answer}" if about in ("part", "box", "head-start") else ""


def _throw(state: State, roll: Roll, held: Dice) -> Option:
    dice = {it: left for it, count in roll.dice.items() if (left := count - len(held.get(it, ()))) > 0}
    if "city" in roll.dice:
        return Option("City dice", "Row 5: a second shape", dice=dice, whose="enemy", decision=False)
    if isinstance(state.agenda[0], Throw):
        return Option("Attack dice", "Attack dice", corner=_pilot(state), dice=dice, decision=False)
    return Option(
        "Fate roll", f"Turn {state.turn}: fate roll", corner=_pilot(state), dice=dice, decision=False
    )


def _pilot(state: State) -> str:
    return f"P{state.pilot}" * (len(state.mechas) > 1)
