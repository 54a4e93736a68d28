"""What hits do to a frame."""

from dataclasses import dataclass
from typing import Any

from tableside_rules.game import Choice
from tableside_rules.mobile_frame_zero.order import rescored
from tableside_rules.mobile_frame_zero.state import FrameStep, State


@dataclass(frozen=True)
class AttackStep(FrameStep):
    """It lapses if its target is destroyed, too."""

    target: str


def destroy(state: State, key: str) -> None:
    state.mark(key, whites=0, defence=None, spot=0)
    state.turns.pop(key, None)
    state.agenda[:] = [
        step
        for step in state.agenda
        if not (isinstance(step, FrameStep) and step.frame == key)
        and not (isinstance(step, AttackStep) and step.target == key)
    ]
    state.tell("destroyed", frame=key)
    rescored(state, state.frames[key].company)


@dataclass(frozen=True)
class Dodge(FrameStep):
    """A frame beside a station may give ground in place of one hit. A doomed one is not asked."""

    hits: int

    def ask(self, state: State) -> Choice | None:
        return Choice("dodge", ("no", "yes")) if self.hits <= state.frames[self.frame].hits_left else None

    def run(self, state: State, answer: Any) -> None:
        if answer == "yes":
            state.tell("dodge", frame=self.frame)
        if left := self.hits - (answer == "yes"):
            state.next(Lose(self.frame, left))


@dataclass(frozen=True)
class Lose(FrameStep):
    hits: int

    def ask(self, state: State) -> Choice | None:
        systems = state.frames[self.frame].systems
        return Choice("lose", tuple(dict.fromkeys(systems))) if self.hits < len(systems) else None

    def run(self, state: State, answer: Any) -> None:
        frame = state.frames[self.frame]
        if self.hits > 1:
            state.next(Lose(self.frame, self.hits - 1))
        if systems := list(frame.systems):
            systems.remove(lost := answer or systems[0])
            state.mark(self.frame, systems=tuple(systems))
            state.tell("lose", frame=self.frame, part=lost)
        else:
            state.mark(self.frame, whites=frame.whites - 1)
            state.tell("lose", frame=self.frame, part="white")
            if frame.whites == 1:
                destroy(state, self.frame)
