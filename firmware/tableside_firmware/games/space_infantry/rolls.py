"""What each random number is for, and whose dice give it."""

from typing import NamedTuple

from tableside_firmware.game import Purpose
from tableside_firmware.game.prompts import Whose
from tableside_firmware.games.space_infantry.names import node_name, shortened, skill_name
from tableside_rules.space_infantry import checks, combat
from tableside_rules.space_infantry.state import State
from tableside_rules.space_infantry.tables import COMMAND

PURPOSES = {
    "black": Purpose("black", paint="black"),
    "red": Purpose("red", paint="red"),
    "plain": Purpose("plain"),
    "squad": Purpose("squad"),
}
_NAME_BESIDE_CORNER = 60


class Reason(NamedTuple):
    name: str
    caption: tuple[str, ...]
    whose: Whose


def reason(state: State) -> Reason:
    """For the roll that the state is waiting at. All that the enemy does in a round is left to the box."""
    match state.phase:
        case "command":
            leader = state.squad[state.actor]
            return _check(leader.name, COMMAND, leader.card.skills[COMMAND], "player")._replace(
                name="Command"
            )
        case "check" if state.actor:
            return _check(state.squad[state.actor].name, state.skill, checks.actor_level(state), "player")
        case "check":
            return Reason("Grenade", (f"Grenade: skill {checks.actor_level(state)}",), "player")
        case "attack":
            enemy = state.enemies[state.actor]
            return _check(enemy.name, state.range, enemy.card.skills[state.range], "dull")
        case "armour" | "enemy-armour":
            unit = (state.squad if state.phase == "armour" else state.enemies)[state.victim]
            return _check(unit.name, "armour", unit.card.armour, "dull")._replace(name="Armour")
        case "event":
            event = f"Event {state.mission.nodes[state.at].threat}"
            return Reason("Event check", (f"{event} at {node_name(state, state.at)}", event), "enemy")
        case "patrol":
            return Reason("Patrol check", (f"Patrol {state.mission.patrol}",), "enemy")
        case "presence":
            return Reason("Enemies", (f"Enemies of class {state.threat}",), "dull")
        case "range":  # throwing for the first one is how an ambush is declined
            limit = combat.melee_up_to(state)
            caption = (f"Range: Melee to RN {limit}", f"Range: Melee 0-{limit}") if limit > 0 else ()
            return Reason("Range", (*caption, "Range"), "enemy" if state.round == 1 else "dull")
    return Reason("Number", ("Random number",), "player")


def _check(name: str, skill: str, level: int, whose: Whose) -> Reason:
    skill, short = skill_name(skill), shortened(name, _NAME_BESIDE_CORNER)
    captions = f"{name}: {skill} {level}", f"{name} {skill} {level}", f"{name} {skill[:3]} {level}"
    return Reason(name, (*captions, f"{short} {skill[:3]} {level}", f"{short} {level}"), whose)
