"""One answer to one choice, as it is put to the player."""

from typing import NamedTuple

from tableside_firmware.games.space_infantry.names import node_name, skill_name
from tableside_firmware.screens.words import counted
from tableside_rules.game import Choice
from tableside_rules.space_infantry import bare, checks, combat, pilot
from tableside_rules.space_infantry.numbers import success_levels
from tableside_rules.space_infantry.state import KEEP, State, woundable
from tableside_rules.space_infantry.tables import COMMAND, INTEL_LEVELS
from tableside_rules.space_infantry.wounds import main_share

ORDER = "order"
_BARE = {bare.NEXT_TURN: "Next turn", bare.WON: "Mission won", bare.LOST: "Mission lost"}


class Pick(NamedTuple):
    answer: str
    hint: str
    """Beside the arrow that leads to it."""
    text: str = ""
    brief: str = ""
    """Empty if it goes without saying when it is the default."""
    routine: bool = False
    """As the default, it may be taken unasked on the way to the box's own dice."""
    spot: str = ""


def likely(state: State, choice: Choice) -> str:
    """The pilot's answer, but a throw out of habit never spends Intel or a Grenade."""
    if choice.about == "unit":
        return pilot.best_actor(state, choice.options)
    return {"intel": KEEP, "ambush": KEEP, "bare": bare.NUMBER}.get(choice.about) or pilot.choose(
        state, choice
    )


def pick(state: State, answer: str) -> Pick:
    """For the choice that the state is waiting at."""
    keeps = answer == KEEP
    match state.phase:
        case "node":
            return _node(state, answer)._replace(spot=f"node.{answer}")
        case "leader":
            return Pick(answer, skill_name(COMMAND if answer == COMMAND else state.skill))
        case "unit" if answer == checks.GRENADE:
            return Pick(answer, "Grenade", "Spend a Grenade", "Grenade")
        case "unit":
            return Pick(answer, ORDER, routine=True)
        case "cp":
            return Pick(answer, "CP", "Keep the CP") if keeps else _boost(state, answer)
        case "intel" if keeps:
            return Pick(answer, "Intel", f"{state.lacking(state.attempt)} SL short: keep Intel")
        case "intel":
            gain = "resolved" if state.lacking(state.attempt) <= INTEL_LEVELS else f"+{INTEL_LEVELS} SL"
            return Pick(answer, "Intel", f"Spend Intel: {gain}", "Intel")
        case "ambush" if keeps:
            return Pick(answer, "ambush", "No ambush")
        case "ambush":
            return Pick(answer, "ambush", "Ambush: 1 Intel, 1 CP", "ambush")
        case "shift" if keeps:
            return Pick(answer, "range", f"Stay at {skill_name(state.range)}")
        case "shift":
            words = f"{state.shift_cost} CP: {skill_name(combat.other_range(state))}"
            return Pick(answer, "range", f"Spend {words}", words)
        case "target" | "spread":
            return _target(state, answer)._replace(spot=f"enemy.{answer}")
        case "wound":
            unit = state.squad[answer]
            words = f"{unit.name} takes {'it' if unit.left > 1 else 'last wound'}"
            return Pick(
                answer, "who", words, f"wound {unit.name}", routine=unit.left > 1, spot=f"squad.{answer}"
            )
        case "medkit":
            name = state.squad[state.victim].name
            text, brief = (
                (f"No MedKit: lose {name}", "no MedKit") if keeps else (f"MedKit on {name}", "MedKit")
            )
            return Pick(answer, "MedKit", text, brief)
    return Pick(answer, "turn/end", _BARE.get(answer, ""), _BARE.get(answer, ""))


def _node(state: State, key: str) -> Pick:
    name, lacking = node_name(state, key), state.lacking(key)
    if not lacking:
        return Pick(key, "route", f"Move to {name}", f"to {name}")
    if key == state.attempt:
        return Pick(key, "route", f"Try {name} again")
    return Pick(
        key, "route", f"{name}: {lacking} SL of {skill_name(state.mission.nodes[key].skill)}", f"try {name}"
    )


def _boost(state: State, answer: str) -> Pick:
    cp, level = int(answer), checks.actor_level(state)
    gain = success_levels(state.rn + cp, level) - success_levels(state.rn, level)
    words = f"Spend {cp} CP: +{counted(gain, 'wound') if state.enemies else f'{gain} SL'}"
    return Pick(answer, "CP", words, f"spend {cp} CP", routine=not checks.ready(state))


def _target(state: State, key: str) -> Pick:
    enemy = state.enemies[key]
    wounds = main_share(state.wounds, len(woundable(state.enemies))) if state.phase == "target" else 1
    verb = "kill" if wounds >= enemy.left and not enemy.card.armour else "hit"
    return Pick(key, "target", f"{verb.capitalize()} {enemy.name}", f"{verb} {enemy.name}", routine=True)
