"""Crossing out boxes of the grid, and the abilities that its lines unlock."""

from dataclasses import dataclass

from tableside_rules.game import Choice
from tableside_rules.mecha_squad.state import State, Step

NO_MORE = "none"


def boxes_showing(state: State, value: int) -> tuple[str, ...]:
    """Those that the pilot could cross out."""
    mecha, boxes = state.mecha, state.sheet.grid.boxes.items()
    learns = mecha.parts["head"]
    return tuple(box for box, shown in boxes if learns and shown == value and box not in mecha.crossed)


def cross(state: State, pilot: int, box: str) -> None:
    mecha, grid = state.mechas[pilot - 1], state.sheet.grid
    state.refit(pilot, crossed=(crossed := mecha.crossed | {box}))
    state.tell("cross", pilot=pilot, box=box, value=grid.boxes[box])
    for line, boxes in grid.lines.items():
        if box in boxes and boxes <= crossed and line not in mecha.unlocked:
            _unlock(state, pilot, line)


def _unlock(state: State, pilot: int, line: str) -> None:
    mecha, gained = state.mechas[pilot - 1], state.sheet.grid.rewards[line]
    state.refit(pilot, unlocked=mecha.unlocked | {line}, uses=tuple(sorted(mecha.uses + gained)))
    state.tell("unlock", pilot=pilot, line=line, abilities=list(gained))


@dataclass(frozen=True)
class HeadStart(Step):
    """Boxes that a pilot may cross out before the first turn."""

    pilot: int
    left: int

    def ask(self, state: State) -> Choice:
        grid, crossed = state.sheet.grid, state.mechas[self.pilot - 1].crossed
        completing = {box for line in grid.lines.values() if len(rest := line - crossed) == 1 for box in rest}
        return Choice(
            "head-start", (*(box for box in grid.boxes if box not in crossed | completing), NO_MORE)
        )

    def run(self, state: State, answer: str) -> None:
        if answer != NO_MORE:
            cross(state, self.pilot, answer)
            if self.left > 1:
                state.next(HeadStart(self.pilot, self.left - 1))
        if isinstance(following := state.agenda[0], HeadStart):
            state.pilot = following.pilot


@dataclass(frozen=True)
class AbilitySlot(Step):
    def ask(self, state: State) -> Choice | None:
        return Choice("box", boxes_showing(state, state.fate.black)) if state.fate.slot == "ability" else None

    def run(self, state: State, answer: str | None) -> None:
        if answer:
            cross(state, state.pilot, answer)


@dataclass(frozen=True)
class FreeUnlock(Step):
    """The bonus of six dice."""

    def ask(self, state: State) -> Choice | None:
        locked = tuple(line for line in state.sheet.grid.lines if line not in state.mecha.unlocked)
        return Choice("unlock", locked) if state.mecha.parts["head"] else None

    def run(self, state: State, answer: str | None) -> None:
        if answer:
            _unlock(state, state.pilot, answer)
