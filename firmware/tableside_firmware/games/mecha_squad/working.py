"""The reasoning behind each event, for the log."""

from collections.abc import Sequence

from tableside_firmware.games.mecha_squad.names import (
    ABILITIES,
    BONUSES,
    COMBINATIONS,
    SLOTS,
    ability_words,
    dice_words,
    line_name,
    reroll_words,
)
from tableside_firmware.games.mecha_squad.summary import told
from tableside_rules.game import Event
from tableside_rules.mecha_squad.combinations import Die
from tableside_rules.mecha_squad.state import State


def working(state: State, events: Sequence[Event]) -> list[str]:
    return [line for event in events for line in _reasons(event) or [it.text for it in told(state, [event])]]


def _reasons(event: Event) -> list[str]:
    """Nothing, where the summary's words say it all."""
    match event:
        case {"event": "turn", "turn": turn, "pilot": pilot, "turns_left": left}:
            return [f"Turn {turn}, pilot {pilot}" + f"; the reactor allows {left}" * bool(left)]
        case {"event": "roll", "dice": dice}:
            return ["Threw " + ", ".join(" ".join(map(str, [it, *values])) for it, values in dice.items())]
        case {"event": "place", "colour": colour, "own": own, "enemy": enemy}:
            return [f"{colour.capitalize()}: you {own}, foe {enemy}"]
        case {"event": "slot", "value": value, "slot": slot}:
            return [f"Black {value}: {SLOTS[slot]}"]
        case {"event": "row", "difference": difference, "shift": shift, "row": row}:
            return [
                f"Foe's dice differ by {difference}" + f", shift {shift:+}" * bool(shift) + f": row {row}"
            ]
        case {"event": "city", "sum": total, "shape": shape}:
            return [f"Sum {total}: a shape of {shape.count('#')}"]
        case {"event": "shape", "squares": squares, "threatens": zones}:
            over = f", over {' and '.join(zones)}" * bool(zones)
            return [f"Outlined {' '.join(squares).upper() or 'it'}{over}; filled the last"]
        case {"event": "cross", "pilot": pilot, "box": box, "value": value}:
            return [f"Pilot {pilot} crossed the {value} at {box.upper()}"]
        case {"event": "unlock", "line": line, "abilities": uses}:
            return [f"Unlocked {line_name(line)}: {', '.join(ability_words(uses))}"]
        case {"event": "pool", "red": red, "white": white, "sum": total, "reroll": colours}:
            return [f"Pool: {red} red, {white} white", f"Sum {total}: {reroll_words(colours)}"]
        case {"event": "reroll", "dice": dice}:
            return [f"Re-roll {_dice(dice)}"]
        case {"event": "ability", "ability": ability, "die": die, "face": face}:
            return [f"Ability {ABILITIES[ability]}: {_dice([die])}" + f" to {face}" * bool(face)]
        case {"event": "strike", "combination": name, "damage": damage, "bonus": bonus, "life": life}:
            struck = f"{COMBINATIONS[name]} in {_dice(event['dice'])}: {damage} damage, {life} left"
            return [struck, f"Next turn: {BONUSES[bonus]}"] if bonus else [struck]
        case {"event": "edit", "key": key, "value": value}:
            return [f"Set {key.replace('.', ' ')} to {value}"]
    return []


def _dice(names: Sequence[str]) -> str:
    return dice_words([Die.named(name) for name in names])
