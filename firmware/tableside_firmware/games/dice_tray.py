"""The dice tray at the table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tableside_firmware.game import (
    Facts,
    Field,
    Figure,
    Game,
    Line,
    Option,
    Prompt,
    Purpose,
    Screen,
    Setup,
    Text,
)
from tableside_firmware.game.defaults import AnyPurposes, cut_short
from tableside_firmware.screens.canvas import flow
from tableside_firmware.screens.lists import LOG_ROWS, LogScreen
from tableside_firmware.screens.panels import Panel
from tableside_firmware.screens.prompt import PromptScreen
from tableside_rules.dice_tray import TARGETS, TENS, UNITS, DiceTray, Faces, State, fairness, sides_in
from tableside_rules.game import Dice, Event
from tableside_vision.dice import COLOURS

TO_PICK = {"d4": 1, "d6": 1, "d8": 1, "d10": 1, "d12": 1, "d20": 1}
"""For dice that are typed in, or that the box rolls."""
MOST_PICKED = 6
ROWS = 3
TARGET_NAMES = {it: "the total" if it == "total" else f"hits on {it}+" for it in TARGETS}


class _Sets(AnyPurposes):
    def __missing__(self, name: str) -> Purpose:
        colour = name.split()[0]
        return Purpose(name, paint=colour if colour in COLOURS else None, sides=sides_in(name) or 6)


class DiceTrayGame(Game[State]):
    name = "dice"
    title = "Dice tray"
    rules: DiceTray = DiceTray()
    endless = True
    usual_dice = {}
    setup_help = {"target": "Count the dice that show this or more, in place of the total."}
    view_names = ("Last throw", "Counts")
    view_help = (
        "Every die of the last throw.",
        "How many dice of each set were thrown. The page has each face.",
    )

    def __init__(self) -> None:
        self.purposes = _Sets()

    def prompt(self, state: State, held: Dice) -> Prompt:
        if state.formula:
            wanted = self.rules.request(state).dice
            dice = {name: left for name, count in wanted.items() if (left := count - len(held.get(name, ())))}
            first = next(iter(dice))
            note = {TENS: "The tens, on a d10", UNITS: "The units, on a d10"}.get(first, "")
            return Prompt(
                [[Option("Asked roll", cut_short(f"Asked for: {state.formula}"), note=note, dice=dice)]]
            )
        picks = [{name: 1} for name in TO_PICK] + [{"d6": count} for count in range(2, MOST_PICKED + 1)]
        options = [Option(name := _formula(dice), f"Dice: {name}", dice=dice) for dice in picks]
        return Prompt([[Option("Throw", "Throw any dice", any_dice=True), *options]], down="pick")

    def illustrated(self, screen: PromptScreen, state: State, option: Option) -> Screen:
        return replace(screen, main=state.result) if option.any_dice and state.result else screen

    def summary(self, before: State, after: State, events: Sequence[Event], cubes: str) -> list[Line]:
        rows = [*_sets(after.last), *[after.result] * bool(after.formula and after.result)]
        fitting = rows if len(rows) <= ROWS else [*rows[: ROWS - 1], "…more: hold ▲"]
        return [Line(row, "", short=cut_short(row)[0][:24]) for row in fitting]

    def working(self, state: State, events: Sequence[Event]) -> list[str]:
        thrown = any(event["event"] != "edit" for event in events)
        return [*(_sets(state.last) if thrown else ()), *(event["text"] for event in events)]

    def explanation(self, state: State, option: Option) -> str:
        if state.formula:
            return "Another program has asked for this roll. Back turns it down."
        return (
            "The box adds up whatever you throw. To count successes instead, choose Edit the game in the "
            "menu. Down picks dice to type in, such as a d4, which the camera cannot read."
        )

    def progress(self, state: State) -> str:
        return f"{sum(sum(counts) for _, counts in state.counts)} dice so far"

    def views(self, state: State) -> tuple[Screen, Screen]:
        last = flow(", ".join(_sets(state.last)).split(), " ")
        counts = [f"{name}: {sum(faces)}" for name, faces in sorted(state.counts, key=lambda it: -sum(it[1]))]
        return LogScreen("Last throw", state.result, last[:LOG_ROWS]), LogScreen(
            "Dice thrown", "", counts[:LOG_ROWS]
        )

    def panels(self, state: State) -> list[Panel]:
        rows = [(name.capitalize(), " ".join(map(str, values))) for name, values in state.last]
        found: list[Panel] = [Facts(state.result, rows)] if rows else []
        return found + [_chart(name, counts) for name, counts in state.counts]

    def setup_fields(self, setup: Setup) -> list[Field]:
        return [Field("target", "Show", self.rules.start(setup).target, TARGET_NAMES)]

    def setup_note(self, setup: Setup, key: str | None) -> Text:
        return "Any dice, for any game"

    def editable(self, state: State) -> Mapping[str, Sequence[Field]]:
        counts = Field("counts", "Counts", "kept", {"kept": "kept", "cleared": "cleared"})
        return {
            "The tray": [Field("target", "Show", state.target, TARGET_NAMES), *[counts] * bool(state.counts)]
        }

    def edited(self, state: State, key: str, value: str) -> tuple[State, list[Event]]:
        after = self.rules.edited(state, key, value)
        words = {"target": f"Now showing {TARGET_NAMES[after.target]}", "asked": f"Asked for {after.formula}"}
        return after, [{"event": "edit", "text": words.get(key, "The counts start again")}]


def _formula(dice: Mapping[str, int]) -> str:
    return "+".join(f"{count}{name}" for name, count in dice.items())


def _sets(faces: Faces) -> list[str]:
    return [f"{name.capitalize()}: {' '.join(map(str, values))}" for name, values in faces]


def _chart(name: str, counts: Sequence[int]) -> Figure:
    """A set with no colour holds dice that were asked for, typed in or rolled by the box."""
    title = f"{name.capitalize() if ' ' in name else f'Asked or picked {name}'}: {sum(counts)} thrown"
    chart, pitch = Figure(title, 200, 78, caption=fairness.verdict(counts)), 200 / len(counts)
    scale = 56 / max(counts)
    for face, count in enumerate(counts):
        middle = (face + 0.5) * pitch
        chart.box(
            round(middle - 0.4 * pitch, 1),
            round(67 - count * scale, 1),
            round(0.8 * pitch, 1),
            round(count * scale, 1),
            "you",
        )
        chart.text((middle, 62 - count * scale), str(count), size=min(8, pitch / 1.8))
        chart.text((middle, 73), str(face + 1), "faint", min(8, pitch / 1.5))
    even = 67 - scale * sum(counts) / len(counts)
    chart.line([(0, even), (200, even)], "plain")
    return chart
