"""Necromunda with no rosters: one shot or one fight, from figures given on the spot."""

from collections.abc import Sequence
from dataclasses import replace

from tableside_firmware.game import Facts, Field, Game, Line, Option, Prompt, Setup, Subject, Text
from tableside_firmware.games.necromunda import rolls, summary, working
from tableside_firmware.games.necromunda.choices import choice_prompt
from tableside_firmware.games.necromunda.forms import HELP, setup_fields
from tableside_firmware.screens.canvas import Screen, flow
from tableside_firmware.screens.lists import LOG_ROWS, LogScreen
from tableside_firmware.screens.panels import Panel
from tableside_rules.game import Choice, Dice, Event
from tableside_rules.necromunda.quick import CHARGE, FIGHT, FIGURES, OTHER, SHOT, USED, QuickNecromunda, Ready
from tableside_rules.necromunda.shots import COVERS
from tableside_rules.necromunda.state import State

_NAMES = {
    "kind": "Resolve a",
    "a.bs": "Shooter's BS",
    "to-hit": "To-hit modifier",
    "strength": "Strength",
    "save": "Save modifier",
    "damage": "Damage",
    "ammo": "Ammo roll",
}
_ABOUT = (
    "Up goes through the figures, Down through the values of each, and OK sets one. They are kept for the "
    "next shot or fight. In a fight, A attacks and B defends."
)


class QuickNecromundaGame(Game[State]):
    name = "necromunda-quick"
    title = "Necromunda, quick"
    rules = QuickNecromunda()
    endless = True
    purposes = rolls.PURPOSES
    setup_help = {"wound-chart": HELP["wound-chart"]}
    usual_dice = {"white": 4, "red": 3, "blue": 1, "green": 1}
    view_names = ("Figures", "About")

    def prompt(self, state: State, held: Dice) -> Prompt:
        if not isinstance(request := self.rules.request(state), Choice):
            return Prompt([[_without_range(rolls.pending_option(state, held))]])
        if request.about != "figures":
            return choice_prompt(state, request)
        figures = _figures(state)
        shoots = figures["kind"] == SHOT
        first = [self._shot(state, cover) for cover in COVERS] if shoots else _fights()
        rows = (_values(figures, key) for key in USED[figures["kind"]])
        return Prompt([first, *rows], "figures", "cover" if shoots else "charge", subjects="Figures")

    def _shot(self, state: State, cover: str) -> Option:
        aimed = state.copy()
        aimed.agenda.pop(0).run(aimed, cover)
        option, words = rolls.roll_option(aimed, aimed.agenda[0], cover), rolls.COVER_NAMES[cover]
        return replace(option, preview=(Line(words, words),), subject=Subject("Shoot"))

    def summary(self, before: State, after: State, events: Sequence[Event], cubes: str) -> list[Line]:
        if not events or events[0]["event"] == "figure":
            return [Line(words, words) for words in self.working(after, events)]
        unhurt = isinstance(before.agenda[0], Ready)
        return summary.summary(State.mustered(after.scenario) if unhurt else before, after, events, cubes)

    def working(self, state: State, events: Sequence[Event]) -> list[str]:
        set_to = [
            f"{_name(_figures(state), it['key'])}: {it['value']}" for it in events if it["event"] == "figure"
        ]
        return set_to or working.working(state, events)

    def explanation(self, state: State, option: Option) -> str:
        return _ABOUT

    def progress(self, state: State) -> str:
        return f"One {_figures(state)['kind']} at a time"

    def views(self, state: State) -> tuple[Screen, Screen]:
        figures = _figures(state)
        brief = (f"{key.replace('.', ' ').upper()} {figures[key]}" for key in USED[figures["kind"]][1:])
        rows = flow(list(brief), ", ")
        return LogScreen("Figures", "", rows[:LOG_ROWS]), LogScreen("Figures", "", rows[-LOG_ROWS:])

    def panels(self, state: State) -> list[Panel]:
        figures = _figures(state)
        rows = [(_name(figures, key), figures[key]) for key in USED[figures["kind"]][1:]]
        return [Facts(f"{state[OTHER].profile.name}: {state[OTHER].status}", rows)]

    def setup_fields(self, setup: Setup) -> list[Field]:
        return setup_fields({"wound-chart": setup.get("wound-chart", "")})[-1:]

    def setup_note(self, setup: Setup, key: str | None) -> Text:
        return "One shot or fight, no gangs"

    def editable(self, state: State) -> dict[str, list[Field]]:
        return {}


def _figures(state: State) -> dict[str, str]:
    ready = state.agenda[-1]
    assert isinstance(ready, Ready)
    return ready.figures


def _without_range(option: Option) -> Option:
    return replace(option, preview=tuple(it for it in option.preview if not it.text.startswith("Gun")))


def _name(figures: dict[str, str], key: str) -> str:
    side, _, figure = key.partition(".")
    whose = "Target" if figures["kind"] == SHOT else "Attacker" if side == "a" else "Defender"
    return _NAMES.get(key) or f"{whose}'s {figure.upper() if len(figure) < 3 else figure}"


def _fights() -> list[Option]:
    mains = {FIGHT: "Fight", CHARGE: "Charge"}
    return [
        Option(it, "Attacker v Defender", it, answers=(key,), subject=Subject("Fight"))
        for key, it in mains.items()
    ]


def _values(figures: dict[str, str], key: str) -> list[Option]:
    """From the present one, upwards and round."""
    values = sorted(FIGURES[key], key=lambda it: int(it) if it.lstrip("-").isdecimal() else 99)
    at, name = values.index(figures[key]), _name(figures, key)
    subject = Subject(f"{name} {figures[key]}")
    return [
        Option(name, name, value, "▼ another   OK: set it", answers=(f"{key}={value}",), subject=subject)
        for value in values[at:] + values[:at]
    ]
