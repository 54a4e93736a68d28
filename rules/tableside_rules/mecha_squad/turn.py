"""The order of a turn, and whose is next."""

from dataclasses import dataclass

from tableside_rules.mecha_squad.abilities import AbilitySlot, FreeUnlock
from tableside_rules.mecha_squad.attack import ChoosePool
from tableside_rules.mecha_squad.damage import CityDamage, MechaDamage, Overload
from tableside_rules.mecha_squad.fate import FateRoll
from tableside_rules.mecha_squad.state import Fate, State, Step


@dataclass(frozen=True)
class NextTurn(Step):
    def run(self, state: State, answer: None) -> None:
        if state.turns_left == 1:
            state.end("reactor")
            return
        flying = state.flying
        state.pilot = next((pilot for pilot in flying if state.turn and pilot > state.pilot), flying[0])
        state.turn += 1
        state.bonus, state.next_bonus = state.next_bonus, ""
        state.thrown, state.fate, state.barred, state.dice, state.reroll = {}, Fate(), False, (), ()
        state.tell("turn", turn=state.turn, pilot=state.pilot, turns_left=state.turns_left)
        if (mood := state.sheet.mood_at(state.life)) != state.mood:
            state.mood = mood
            state.tell("monster", state=mood)
        state.next(FateRoll(), MechaDamage(), CityDamage(), AbilitySlot(), ChoosePool(), Overload(), self)
        if state.bonus == "unlock":  # only in a save of the first release
            state.next(FreeUnlock())
