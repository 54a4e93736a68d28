"""The gangs at full size, for the browser."""

from tableside_firmware.games.necromunda.names import at_least, fighter_name, gang_name
from tableside_firmware.screens.panels import Facts, Panel, Track, Tracks
from tableside_rules.necromunda import charts
from tableside_rules.necromunda.nerve import bottles_at
from tableside_rules.necromunda.scenario import SIDES
from tableside_rules.necromunda.state import Fighter, State
from tableside_rules.necromunda.tables import Weapon


def panels(state: State) -> list[Panel]:
    return [*(condition(state, side) for side in SIDES), _battle(state), *rosters(state)]


def rosters(state: State) -> list[Panel]:
    weapons = {weapon.key: weapon for it in state.fighters.values() for weapon in it.profile.weapons}
    armoury = Facts("Weapons", [(weapon.name, weapon_words(weapon)) for weapon in weapons.values()])
    gangs = (
        Facts(
            f"{gang_name(state, side)} roster", [(it.profile.name, _profile(it)) for it in state.gang(side)]
        )
        for side in SIDES
    )
    return [*gangs, armoury]


def _battle(state: State) -> Facts:
    turn = f"{gang_name(state, state.side)}: {state.phase}" if state.turn else "to be rolled for"
    rows = [("Round", str(max(1, state.round))), ("Turn", turn)]
    for side in SIDES:
        lost = f"{state.casualties(side)} of {len(state.gang(side))} down or out"
        rows.append((gang_name(state, side), f"{lost}; bottle tests from {bottles_at(state, side)}"))
    rows += [("Unexploded", str(len(state.shells)))] * bool(state.shells)
    rows += [("Dome", "debris is falling")] * state.debris
    return Facts("Battle", rows)


def condition(state: State, side: str) -> Tracks:
    rows = []
    for it in state.gang(side):
        wounds = [lost >= it.wounds for lost in reversed(range(it.profile.w))]
        flesh = [count < it.flesh_wounds for count in range(min(it.profile.ws, it.profile.bs))]
        notes = [
            it.status,
            *(f"fights {fighter_name(state, foe.id)}" for foe in state.contacts(it.id)),
            *[f"WS{it.ws} BS{it.bs}"] * bool(it.flesh_wounds),
            *(f"{it.weapon(key).name} dead" for key in it.dead_weapons),
        ]
        note = "out of action" if it.status == "out" else ", ".join(notes)
        rows.append(Track(it.profile.name, [wounds, flesh], note, it.id))
    return Tracks(f"{gang_name(state, side)}: wounds, flesh wounds", rows)


def _profile(fighter: Fighter) -> str:
    it = fighter.profile
    gear = [
        *["leader"] * it.leader,
        *(weapon.name + f' {charts.throw_range(it.s)}"' * weapon.thrown for weapon in it.weapons),
        *[f"save {at_least(it.armour)}"] * (it.armour < charts.NEVER),
    ]
    return f"M{it.m} WS{it.ws} BS{it.bs} S{it.s} T{it.t} W{it.w} I{it.i} A{it.a} Ld{it.ld}\n{', '.join(gear)}"


def weapon_words(weapon: Weapon) -> str:
    strength = f"S{weapon.strength}" if weapon.strength else "own S" + f"+{weapon.boost}" * bool(weapon.boost)
    facts = [
        *(f'{inches}" {modifier:+}' for inches, modifier in zip(weapon.ranges, weapon.to_hit, strict=False)),
        strength,
        f"damage {weapon.damage.upper()}",
        *[f"save {weapon.save}"] * bool(weapon.save),
        *[f"ammo {at_least(weapon.ammo)}"] * weapon.shoots,
        *["blast"] * weapon.blast,
        *["parry"] * weapon.parry,
        *["two-handed"] * weapon.two_handed,
    ]
    return ", ".join(facts)
