"""A roster for each gang, with its weapons and the rolls that they need."""

from tableside_firmware.games.necromunda.names import at_least
from tableside_firmware.games.necromunda.panels import weapon_words
from tableside_firmware.printing.column import Column, Ticks, gathered, page
from tableside_rules.necromunda import charts
from tableside_rules.necromunda.nerve import bottles_at
from tableside_rules.necromunda.own_content import CHARACTERISTICS
from tableside_rules.necromunda.scenario import SIDES
from tableside_rules.necromunda.state import State
from tableside_rules.necromunda.tables import Profile
from tableside_vision.sheets.drawing import Drawing


def draw(state: State) -> Drawing:
    return gathered([_roster(state, side) for side in SIDES])


def _roster(state: State, side: str) -> Drawing:
    gang = state.scenario.gangs[side]
    whose = "a starter gang of our own" if gang.starter else "your own gang"
    column = Column(
        drawing := page(f"Necromunda: {gang.name}", f"Gang {side.upper()}. Sheet by Tableside, with {whose}.")
    )
    column.heading("Fighters")
    heads = ("Name", *CHARACTERISTICS, "Carries", "Wounds lost", "Flesh wounds", "Out")
    column.table(
        heads, [_fighter(it) for it in gang.fighters], (18, *[7] * len(CHARACTERISTICS), 48, 24, 24, 9)
    )
    column.paragraph(
        f"A flesh wound takes 1 from WS and BS. Bottle tests from {bottles_at(state, side)} down or out."
    )
    column.heading("Weapons")
    weapons = {weapon.key: weapon for it in gang.fighters for weapon in it.weapons}.values()
    column.table((), [(it.name, weapon_words(it)) for it in weapons], (1, 8))
    column.heading("To wound")
    toughnesses = sorted({it.profile.t for it in state.fighters.values()})
    rows = [
        (f"T{t}", *(_needs(charts.to_wound(s, t, state.scenario.wound_chart)) for s in range(1, 11)))
        for t in toughnesses
    ]
    column.table(("", *(f"S{s}" for s in range(1, 11))), rows, (1,) * 11)
    return drawing


def _fighter(it: Profile) -> tuple[object, ...]:
    gear = [*["leader"] * it.leader, *(weapon.name for weapon in it.weapons)]
    gear += [f"save {at_least(it.armour)}"] * (it.armour < charts.NEVER)
    figures = it.m, it.ws, it.bs, it.s, it.t, it.w, it.i, it.a, it.ld
    return it.name, *figures, ", ".join(gear), Ticks(it.w), Ticks(min(it.ws, it.bs)), Ticks(1)


def _needs(die: int) -> str:
    return at_least(die) if die < charts.NEVER else "no"
