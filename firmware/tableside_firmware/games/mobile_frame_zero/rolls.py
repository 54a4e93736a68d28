"""What the dice are for, and the throws that have nothing left to choose."""

from collections.abc import Mapping

from tableside_firmware.game import Option, Purpose
from tableside_firmware.games.mobile_frame_zero.names import about, aiming, full, short
from tableside_rules.game import Dice, Roll
from tableside_rules.mobile_frame_zero.attack import RollDamage
from tableside_rules.mobile_frame_zero.muster import BOX
from tableside_rules.mobile_frame_zero.order import to_roll
from tableside_rules.mobile_frame_zero.pool import D8S
from tableside_rules.mobile_frame_zero.state import TERRAIN, State
from tableside_rules.mobile_frame_zero.turn import RollPool

COLOURS = ("white", "blue", "green", "yellow", "red")
PURPOSES = {
    **{colour: Purpose(colour, paint=colour) for colour in COLOURS},
    "red-d8": Purpose("red d8", sides=8),
    "green-d8": Purpose("green d8", sides=8),
    "damage": Purpose("damage"),
    "roll-off": Purpose("roll-off", dull=True),
}
SITUATIONS = {
    "hand-to-hand": ("hand-to-hand", "hand"),
    "open": ("in the open", "open"),
    "terrain": ("behind terrain", "in cover"),
    "frame": ("behind a frame", "screened"),
}


def players_dice(state: State, pool: Mapping[str, int]) -> dict[str, int]:
    return {purpose: count for purpose, count in pool.items() if state.d8 != BOX or purpose not in D8S}


def roll_option(state: State, roll: Roll, held: Dice) -> Option:
    dice = {
        purpose: left
        for purpose, count in roll.dice.items()
        if (left := count - len(held.get(purpose, ()))) > 0
    }
    match state.agenda[0]:
        case RollDamage(frame) as step:
            return Option(
                f"{short(state, frame)} attacks", damage_caption(state, step), dice=dice, decision=False
            )
        case RollPool(frame):
            caption = aiming(state, frame, state.frames[frame].target)
            if any(purpose not in D8S for purpose in dice):
                thrown = players_dice(state, dice)
                return Option(f"{short(state, frame)} rolls", caption, dice=thrown, decision=False)
            note = "Red d8, for the attack" if "red-d8" in dice else "Green d8, for the move"
            return Option(
                f"{short(state, frame)} d8",
                about(state, frame, "{}"),
                note=note,
                dice=dice,
                whose="dull" if state.d8 == BOX else "player",
                decision=False,
            )
    name = state.companies[to_roll(state) or ""].name
    return Option(
        "Roll-off", f"Roll-off: {name}", note="The scores are level", dice=dice, whose="dull", decision=False
    )


def damage_caption(state: State, step: RollDamage) -> tuple[str, ...]:
    if step.target == TERRAIN:
        return aiming(state, step.frame, TERRAIN)
    where, briefly = SITUATIONS[step.situation]
    target = short(state, step.target)
    return f"At {full(state, step.target)}, {where}", f"At {target}, {where}", f"At {target}, {briefly}"
