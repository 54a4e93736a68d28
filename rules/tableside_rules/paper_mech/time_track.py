"""The time track: who acts next, and the player's choices while time passes."""

from dataclasses import dataclass

from tableside_rules.game import Choice
from tableside_rules.paper_mech import mech
from tableside_rules.paper_mech.enemy_turn import activate
from tableside_rules.paper_mech.player_turn import resolve_action
from tableside_rules.paper_mech.state import State, Step
from tableside_rules.paper_mech.tables import LAST_TIME

_WAIT, _WAIT_OR_HASTE = (
    Choice("wait", ("continue", "change")),
    Choice("wait", ("continue", "haste", "change")),
)


@dataclass(frozen=True)
class Battle(Step):
    """Comes round again and again until the wave's last enemy is gone."""

    def run(self, state: State, answer: None) -> None:
        if not state.enemies:
            return
        state.next(self)
        if state.action and not mech.can_use(state, state.action):
            state.tell("disabled", name=mech.row_of(state, state.action).name)
            state.action = None
        if state.action is None:
            state.next(ChooseAction())
        elif state.jolted:
            state.time, state.jolted = state.time + (state.time < LAST_TIME), False
            state.tell("recoil", time=state.time)
        elif 0 in [enemy.time for enemy in state.enemies]:
            state.next(ChooseOrder())
        elif state.may_wait:
            state.next(Wait())
        elif state.time == 0:
            resolve_action(state)
        else:
            state.time -= 1
            for enemy in state.enemies:
                enemy.time -= 1
            state.may_wait = state.action != mech.REPAIRS


@dataclass(frozen=True)
class ChooseAction(Step):
    def ask(self, state: State) -> Choice:
        return Choice("action", mech.usable_actions(state) or (mech.PASS,))

    def run(self, state: State, action: str) -> None:
        state.action = state.last_action = action
        state.idle += 1
        state.time, state.may_wait = mech.time_for(state, action), False
        state.tell("action", action=action, name=mech.row_of(state, action).name, time=state.time)


@dataclass(frozen=True)
class ChooseOrder(Step):
    def ask(self, state: State) -> Choice:
        return Choice("order", tuple(enemy.code for enemy in state.enemies if enemy.time == 0))

    def run(self, state: State, code: str) -> None:
        activate(state, state.enemy(code))


@dataclass(frozen=True)
class Wait(Step):
    def ask(self, state: State) -> Choice:
        may_haste = state.time and state.action and mech.row_of(state, state.action).power
        return _WAIT_OR_HASTE if may_haste else _WAIT

    def run(self, state: State, answer: str) -> None:
        state.may_wait = False
        if answer == "haste":
            resolve_action(state)
        elif answer == "change":
            state.action = None
