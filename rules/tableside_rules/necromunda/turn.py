"""The order of a turn, and its movement and recovery phases."""

from dataclasses import dataclass

from tableside_rules.game import Choice, Dice, Roll
from tableside_rules.necromunda.blasts import Debris, Shell
from tableside_rules.necromunda.combat import PURPOSES, Combat
from tableside_rules.necromunda.harm import injure
from tableside_rules.necromunda.nerve import (
    STALEMATE,
    Bottle,
    BreakOff,
    GetUp,
    Over,
    WhoHasAFriend,
    WhoIsHidden,
)
from tableside_rules.necromunda.scenario import other
from tableside_rules.necromunda.shooting import DONE, Overwatch, Shooting
from tableside_rules.necromunda.state import State, Step, pair

MOST_ROUNDS = 50
"""A player's own rosters can make gangs that cannot hurt each other."""


@dataclass(frozen=True)
class RollOff(Step):
    def ask(self, state: State) -> Roll:
        return Roll(dict.fromkeys(PURPOSES, 1))

    def run(self, state: State, answer: Dice) -> None:
        a, b = (answer[purpose][0] for purpose in PURPOSES)
        first = None if a == b else "a" if a > b else "b"
        state.tell("roll-off", dice=[a, b], first=first)
        state.next(Turn(first) if first else self)


@dataclass(frozen=True)
class Turn(Step):
    side: str

    def run(self, state: State, answer: None) -> None:
        if state.turn == 2 * MOST_ROUNDS:
            state.next(Over("a", STALEMATE))
            return
        state.turn, state.side, state.phase = state.turn + 1, self.side, "start"
        state.tell("turn", side=self.side, round=state.round)
        state.next(
            Bottle(),
            *(Shell(*shell) for shell in state.shells),
            Debris(),
            *(GetUp(fighter.id) for fighter in state.gang(self.side) if fighter.profile.leader),
            WhoHasAFriend(),
            Phase("movement"),
            Flights(),
            Muster(),
            Movement(),
            Phase("shooting"),
            Shooting(),
            Phase("combat"),
            Combat(),
            Phase("recovery"),
            Recovery(),
            WhoIsHidden(),
            Turn(other(self.side)),
        )


@dataclass(frozen=True)
class Phase(Step):
    name: str

    def run(self, state: State, answer: None) -> None:
        state.phase = self.name


@dataclass(frozen=True)
class Flights(Step):
    def run(self, state: State, answer: None) -> None:
        state.next(*(BreakOff(fighter.id) for fighter in state.gang(state.side, "broken")))


@dataclass(frozen=True)
class Muster(Step):
    """Settles who has a turn to use."""

    def run(self, state: State, answer: None) -> None:
        for fighter in state.gang(state.side):
            free = fighter.status == "standing" and not state.foes(fighter.id)
            state.change(fighter.id, fresh=False, did="nothing" if free else "lost-turn")


@dataclass(frozen=True)
class Movement(Step):
    """A walk changes nothing that the referee needs to know."""

    def ask(self, state: State) -> Choice:
        moves = ("charge", "run") if state.ready(state.side) else ()
        return Choice("move", (DONE, *moves, *["overwatch"] * Overwatch().applies(state)))

    def run(self, state: State, answer: str) -> None:
        if answer != DONE:
            state.next({"charge": Charge, "run": Run, "overwatch": Overwatch}[answer](), self)


@dataclass(frozen=True)
class Charge(Step):
    def applies(self, state: State) -> bool:
        return bool(state.ready(state.side))

    def ask(self, state: State) -> Choice:
        targets = state.on_table(other(state.side))
        return Choice(
            "charge", tuple(pair(it, target) for it in state.ready(state.side) for target in targets)
        )

    def run(self, state: State, answer: str) -> None:
        charger, target = answer.split(">")
        state.tell("charge", fighter=charger, target=target)
        state.change(charger, did="charged")
        state.join(charger, target)


@dataclass(frozen=True)
class Run(Charge):
    """So is a charge that falls short."""

    def ask(self, state: State) -> Choice:
        return Choice("run", tuple(fighter.id for fighter in state.ready(state.side)))

    def run(self, state: State, answer: str) -> None:
        state.tell("run", fighter=answer)
        state.change(answer, did="ran")


@dataclass(frozen=True)
class Recovery(Step):
    def run(self, state: State, answer: None) -> None:
        for fighter in state.gang(state.side, "pinned"):
            if not fighter.fresh:
                state.set_status(fighter.id, "standing")
        state.next(*(Recover(fighter.id) for fighter in state.gang(state.side, "down")))


@dataclass(frozen=True)
class Recover(Step):
    fighter: str

    def applies(self, state: State) -> bool:
        return state[self.fighter].status == "down"

    def ask(self, state: State) -> Roll:
        return Roll({"injury": 1})

    def run(self, state: State, answer: Dice) -> None:
        injure(state, self.fighter, answer["injury"], recovering=True)
