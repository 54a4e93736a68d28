"""A frame's turn, and the combat order that an attack on a waiting frame sets off."""

from dataclasses import dataclass
from typing import Any

from tableside_rules.game import Choice, Roll
from tableside_rules.mobile_frame_zero.attack import UseSpot
from tableside_rules.mobile_frame_zero.pool import D8S, pool, ranges, turn_with
from tableside_rules.mobile_frame_zero.state import NONE, TERRAIN, FrameStep, State, Step
from tableside_rules.mobile_frame_zero.tables import DIRECT

OWN, LATER = "own", "later"


def opening_steps(frame: str) -> list[Step]:
    """As much as a frame does when it is attacked, before that attack is resolved."""
    return [NameTarget(frame), Defend(frame)]


def actions(frame: str) -> list[Step]:
    return [Move(frame), Attack(frame), Spot(frame)]


def to_beat(state: State, frame: str) -> int | None:
    """The highest attack that would come to nothing, as far as is known. None with no target."""
    key = state.frames[frame].target
    if key == TERRAIN:
        return 0
    target = state.frames.get(key)
    return max(0, (target.defence or 0) - target.spot) if target and target.whites else None


def placing(state: State, frame: str, action: str, value: int) -> str:
    """The answer that gives an action that value."""
    return OWN if value == getattr(state.turns[frame], action) else f"white-{value}"


def _dice_for(state: State, frame: str, action: str, above: int = -1) -> list[str]:
    """No action is the better for a lower die, so those are not offered."""
    turn = state.turns[frame]
    own = getattr(turn, action)
    values = dict.fromkeys([own, *(white for white in turn.whites if white > own)])
    return [placing(state, frame, action, value) for value in values if value > above]


def _place(state: State, frame: str, action: str, answer: str) -> int:
    turn = state.turns[frame]
    if answer != OWN:
        whites = list(turn.whites)
        whites.remove(white := int(answer.removeprefix("white-")))
        changes: dict[str, Any] = {action: white, "whites": tuple(whites)}
        state.turns[frame] = turn = turn._replace(**changes)
    value: int = getattr(turn, action)
    state.tell("assign", frame=frame, action=action, value=value, white=answer != OWN)
    return value


@dataclass(frozen=True)
class NameTarget(FrameStep):
    def ask(self, state: State) -> Choice:
        return Choice("target", (*state.enemies_of(self.frame), TERRAIN, NONE))

    def run(self, state: State, answer: Any) -> None:
        state.mark(self.frame, target=answer)
        state.next(RollPool(self.frame) if answer == NONE else NameRange(self.frame))


@dataclass(frozen=True)
class NameRange(FrameStep):
    def ask(self, state: State) -> Choice:
        return Choice("range", ranges(state.frames[self.frame]))

    def run(self, state: State, answer: Any) -> None:
        state.mark(self.frame, range=answer)
        state.next(FireRockets(self.frame) if answer == DIRECT else RollPool(self.frame))


@dataclass(frozen=True)
class FireRockets(FrameStep):
    def ask(self, state: State) -> Choice:
        frame = state.frames[self.frame]
        least = min(frame.rockets, 0 if DIRECT in frame.systems else 1)
        return Choice("rockets", tuple(map(str, range(least, frame.rockets + 1))))

    def run(self, state: State, answer: Any) -> None:
        state.next(RollPool(self.frame, int(answer)))


@dataclass(frozen=True)
class RollPool(FrameStep):
    rockets: int = 0

    def ask(self, state: State) -> Roll:
        frame = state.frames[self.frame]
        dice = pool(frame, None if frame.target == NONE else frame.range, self.rockets)
        return Roll(dice, {colour: 8 for colour in D8S if colour in dice})

    def run(self, state: State, answer: Any) -> None:
        frame = state.frames[self.frame]
        state.mark(self.frame, rockets=max(0, frame.rockets - self.rockets))
        state.turns[self.frame] = turn_with(answer)
        aim = {"target": frame.target, "range": None if frame.target == NONE else frame.range}
        dice = {colour: list(answer[colour]) for colour in answer}
        state.tell("pool", frame=self.frame, **aim, rockets=self.rockets, dice=dice)


@dataclass(frozen=True)
class Defend(FrameStep):
    def ask(self, state: State) -> Choice:
        return Choice("defence", tuple(_dice_for(state, self.frame, "defence")))

    def run(self, state: State, answer: Any) -> None:
        state.mark(self.frame, defence=_place(state, self.frame, "defence", answer))


@dataclass(frozen=True)
class Move(FrameStep):
    """A frame that attacks first may see how that goes before it spends a white here."""

    after_attack: bool = False

    def ask(self, state: State) -> Choice:
        dice = _dice_for(state, self.frame, "move")
        may_wait = len(dice) > 1 and not self.after_attack and to_beat(state, self.frame) is not None
        return Choice("move", (*dice, *[LATER] * may_wait))

    def run(self, state: State, answer: Any) -> None:
        if answer == LATER:
            state.agenda.insert(state.agenda.index(Spot(self.frame)), Move(self.frame, after_attack=True))
        else:
            _place(state, self.frame, "move", answer)


@dataclass(frozen=True)
class Attack(FrameStep):
    """`none` stands for a target out of range as well as for a change of mind."""

    def ask(self, state: State) -> Choice:
        least = to_beat(state, self.frame)
        return Choice(
            "attack", (*([] if least is None else _dice_for(state, self.frame, "attack", least)), NONE)
        )

    def run(self, state: State, answer: Any) -> None:
        target = state.frames[self.frame].target
        if answer == NONE:
            if target != NONE:
                least = to_beat(state, self.frame)
                futile = least is not None and not _dice_for(state, self.frame, "attack", least)
                state.tell("no-attack", frame=self.frame, target=target, futile=futile)
            return
        state.next(UseSpot(self.frame, target, _place(state, self.frame, "attack", answer)))
        if target != TERRAIN and state.frames[target].defence is None:
            state.tell("combat-order", frame=target)
            finished = state.agenda.index(Spot(self.frame)) + 1
            state.agenda[finished:finished] = actions(target)
            state.next(*opening_steps(target))


@dataclass(frozen=True)
class Spot(FrameStep):
    """It ends the turn."""

    def value(self, state: State) -> int:
        turn = state.turns[self.frame]
        return max((turn.spot, *turn.whites))

    def ask(self, state: State) -> Choice:
        value = self.value(state)
        return Choice(
            "spot", (*(it for it in state.enemies_of(self.frame) if state.frames[it].spot < value), NONE)
        )

    def run(self, state: State, answer: Any) -> None:
        if answer != NONE:
            state.mark(answer, spot=self.value(state))
            state.tell("spot", frame=self.frame, target=answer, value=self.value(state))
        turn = state.turns.pop(self.frame)
        state.tell("finished", frame=self.frame, defence=state.frames[self.frame].defence, move=turn.move)
