"""The fate roll: five dice, placed one colour at a time."""

from dataclasses import dataclass, replace

from tableside_rules.game import Choice, Dice, Roll
from tableside_rules.mecha_squad.abilities import boxes_showing
from tableside_rules.mecha_squad.state import Fate, State, Step
from tableside_rules.mecha_squad.tables import FATE_DICE


def slots(state: State, black: int) -> list[str]:
    """Where a black die of that value may go."""
    ability = ["ability"] if "lab" not in state.damaged and boxes_showing(state, black) else []
    others = [] if "power-plant" in state.damaged else ["extra", "reroll"]
    return ability + others or ["unused"]


def placed(state: State, option: str) -> Fate:
    """After "black.extra", or "red.6", which names the die that the pilot keeps."""
    fate, (colour, where) = state.fate, option.split(".")
    total = sum(state.thrown[colour])
    if colour == "black":
        return replace(fate, black=total, slot=where)
    return replace(
        fate, own={**fate.own, colour: int(where)}, enemy={**fate.enemy, colour: total - int(where)}
    )


@dataclass(frozen=True)
class FateRoll(Step):
    def ask(self, state: State) -> Roll:
        return Roll({colour: count for colour, count in FATE_DICE.items() if not state.fate.has(colour)})

    def run(self, state: State, answer: Dice) -> None:
        state.thrown = {colour: tuple(answer[colour]) for colour in FATE_DICE if colour in answer}
        state.next(Place())


@dataclass(frozen=True)
class Place(Step):
    def ask(self, state: State) -> Choice:
        colours = [colour for colour in FATE_DICE if colour in state.thrown]
        options: list[str] = []
        for colour in colours[:1] if state.mood == "wounded" else colours:
            values = state.thrown[colour]
            ways = slots(state, values[0]) if colour == "black" else map(str, sorted(set(values)))
            options += [f"{colour}.{way}" for way in ways]
        return Choice("place", tuple(options))

    def run(self, state: State, answer: str) -> None:
        fate, colour = placed(state, answer), answer.partition(".")[0]
        if colour == "black":
            state.tell("slot", value=fate.black, slot=fate.slot)
        else:
            state.tell("place", colour=colour, own=fate.own[colour], enemy=fate.enemy[colour])
        if len(state.thrown) > 1:
            state.next(FateRoll())
        state.fate, state.thrown = fate, {}
