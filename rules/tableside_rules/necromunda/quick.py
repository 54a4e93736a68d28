"""One shot or one fight at a time, from figures given on the spot. There are no gangs and no turns."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from tableside_rules.content import CONTENT
from tableside_rules.game import Choice, Json, Request
from tableside_rules.necromunda import Necromunda
from tableside_rules.necromunda.combat import Ground
from tableside_rules.necromunda.scenario import SIDES, Scenario
from tableside_rules.necromunda.shooting import Fire
from tableside_rules.necromunda.shots import COVERS
from tableside_rules.necromunda.state import State, Step

SHOT, FIGHT, CHARGE = "shot", "fight", "charge"
ONE, OTHER = "a1", "b1"


def _numbers(usual: int, low: int, high: int) -> tuple[str, ...]:
    return tuple(map(str, dict.fromkeys((usual, *range(low, high + 1)))))


_ARMOUR = ("none", "6", "5", "4", "3", "2")
_FIGHTER = {
    "ws": _numbers(3, 1, 10),
    "s": _numbers(3, 1, 10),
    "t": _numbers(3, 1, 10),
    "w": _numbers(1, 1, 4),
    "i": _numbers(3, 1, 10),
    "a": _numbers(1, 1, 5),
    "armour": _ARMOUR,
    "parry": ("no", "yes"),
}
_GUN = {
    "a.bs": _numbers(3, 1, 10),
    "to-hit": _numbers(0, -3, 3),
    "strength": _numbers(3, 1, 10),
    "save": _numbers(0, -6, 0),
    "damage": ("1", "2", "d3", "d6"),
    "ammo": _numbers(4, 1, 6),
}
_FIGHTERS = {f"{side}.{key}": values for side in SIDES for key, values in _FIGHTER.items()}
FIGURES = {"kind": (SHOT, FIGHT), **_GUN, **_FIGHTERS}
"""The values of each, the usual one first."""
USED = {SHOT: ("kind", *_GUN, "b.t", "b.w", "b.armour"), FIGHT: ("kind", *_FIGHTERS)}


@dataclass(frozen=True)
class Ready(Step):
    """It is always last on the agenda, and keeps the figures."""

    given: tuple[tuple[str, str], ...] = ()

    @property
    def figures(self) -> dict[str, str]:
        return {key: values[0] for key, values in FIGURES.items()} | dict(self.given)

    def ask(self, state: State) -> Choice:
        kind = self.figures["kind"]
        settings = (f"{key}={value}" for key in USED[kind] for value in FIGURES[key])
        return Choice("figures", (*(COVERS if kind == SHOT else (FIGHT, CHARGE)), *settings))

    def run(self, state: State, answer: str) -> None:
        key, sets, value = answer.partition("=")
        ready = Ready(tuple((dict(self.given) | {key: value}).items())) if sets else self
        fresh = ready.mustered(state.scenario.wound_chart)
        state.scenario, state.fighters, state.fights, state.fallen = fresh.scenario, fresh.fighters, (), ()
        state.next(ready)
        if sets:
            state.tell("figure", key=key, value=value)
        elif answer in COVERS:
            state.next(Fire(ONE, OTHER, f"gun in-range {answer}"))
        else:
            state.change(ONE, did="charged" if answer == CHARGE else "nothing")
            state.join(ONE, OTHER)
            state.next(Ground((ONE, OTHER)))

    def mustered(self, chart: str) -> State:
        """Two fighters, unhurt."""
        it = self.figures
        gun: Json = {key: it[key] for key in ("strength", "save", "damage", "ammo")}
        gun |= {"kind": "basic", "range": [99, 99], "to-hit": [it["to-hit"]] * 2}
        names = ("Shooter", "Target") if it["kind"] == SHOT else ("Attacker", "Defender")
        gangs = {
            side: {"fighters": {name: _fighter(it, side)}} for side, name in zip(SIDES, names, strict=True)
        }
        content = {"weapons": {"gun": gun, "sword": {"kind": "close", "parry": True}}, "gangs": gangs}
        return State.mustered(Scenario.of({"wound-chart": chart, CONTENT: json.dumps(content)}))


def _fighter(figures: Mapping[str, str], side: str) -> Json:
    own = {"bs": "3"} | {key[2:]: value for key, value in figures.items() if key.startswith(f"{side}.")}
    weapons = ["gun"] if figures["kind"] == SHOT else ["sword"] * (own["parry"] == "yes")
    profile = ["4", *(own[key] for key in ("ws", "bs", "s", "t", "w", "i", "a")), "7"]
    return {"profile": profile, "weapons": weapons, "armour": own["armour"]}


class QuickNecromunda(Necromunda):
    """Its set-up has only `wound-chart`."""

    def start(self, setup: Mapping[str, str]) -> State:
        state = Ready().mustered(setup.get("wound-chart", ""))
        state.next(Ready())
        return state

    def settle(self, state: State) -> Request:
        """Nobody tests their nerve, and there is no end."""
        while True:
            if not (step := state.agenda[0]).applies(state):
                state.agenda.pop(0)
            elif (request := step.ask(state)) is None:
                state.agenda.pop(0).run(state, None)
            else:
                return request
