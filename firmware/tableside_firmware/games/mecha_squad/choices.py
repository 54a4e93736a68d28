"""How each option of a choice is worded and pictured."""

from functools import partial
from typing import NamedTuple

from tableside_firmware.game import Line, Text
from tableside_firmware.games.mecha_squad.names import (
    ABILITIES,
    COMBINATIONS,
    SLOTS,
    ZONES,
    ability_words,
    dice_words,
    hit_words,
    line_name,
    reroll_words,
)
from tableside_firmware.games.mecha_squad.pictures import CityPicture, GridPicture, Hand, ShapePicture
from tableside_firmware.screens.canvas import Screen
from tableside_rules.mecha_squad.abilities import NO_MORE
from tableside_rules.mecha_squad.attack import MISS, Move, damage_of, pools, reroll_for, reroll_sum
from tableside_rules.mecha_squad.city import named
from tableside_rules.mecha_squad.combinations import bonuses
from tableside_rules.mecha_squad.damage import TakeHit, is_spared, open_hits, row_for
from tableside_rules.mecha_squad.fate import placed
from tableside_rules.mecha_squad.shapes import CLEAR, NO_ROOM, Draw
from tableside_rules.mecha_squad.state import Fate, State
from tableside_rules.mecha_squad.tables import COLOURS, DAMAGE_ROWS, LAST_ROW

_DRAW = "Outline this, fill the last"


class Wording(NamedTuple):
    question: Text
    answer: tuple[str, ...]
    """The shortest also names the step."""
    lines: tuple[Line, ...] = ()
    """What it comes to, beyond the events that follow at once."""
    picture: Screen | None = None


def wording(state: State, about: str, answer: str) -> Wording:
    match about, state.agenda[0]:
        case "place", _:
            return _place(state, answer)
        case "part", TakeHit(overload) as step:
            cause, hit = "Overload" if overload else "Hit", hit_words(step.hits(state)[answer])
            return Wording("Choose a part", (f"{cause}: {hit}", hit.capitalize()))
        case "shape", _:
            return _shape(state, answer)
        case "drawing", Draw(shape):
            return _drawing(shape, answer)
        case "head-start" | "box", _:
            return _box(state, "Head start" if about == "head-start" else "Ability box", answer)
        case "unlock", _:
            picture = GridPicture(state.sheet.grid, state.mecha.crossed, state.sheet.grid.lines[answer])
            gained = " and ".join(ability_words(state.sheet.grid.rewards[answer]))
            return Wording("New ability", (gained.capitalize(), line_name(answer).capitalize()), (), picture)
        case "pool", _:
            red, white = pools(state, state.fate)[answer]
            return Wording("Attack dice", (f"Attack: {red} red, {white} white", f"{red} red, {white} white"))
    return _attack(state, answer)


def _place(state: State, answer: str) -> Wording:
    fate, colour = placed(state, answer), answer.partition(".")[0]
    if colour == "black":
        words = f"Black {fate.black}: {SLOTS[fate.slot]}", f"{fate.black} to {SLOTS[fate.slot]}"
    else:
        own, enemy = fate.own[colour], fate.enemy[colour]
        words = f"{colour.capitalize()}: you {own}, foe {enemy}", f"Keep {colour} {own}"
    if len(fate.own) == len(COLOURS):
        hit = [] if is_spared(state, "mecha") else [_hit_to_come(state, fate)]
        return Wording("Place a colour", words, (_attack_to_come(state, fate), *hit))
    if state.fate == Fate():
        return Wording("Place a colour", words)
    so_far = f"Black {state.fate.black}: {SLOTS.get(state.fate.slot)}"
    for other, own in state.fate.own.items():
        so_far = f"{other.capitalize()}: you {own}, foe {state.fate.enemy[other]}"
    return Wording("Place a colour", words, (Line(f"✓ {so_far}", so_far),))


def _attack_to_come(state: State, fate: Fate) -> Line:
    choices = list(pools(state, fate).values())
    dice = f"{max(map(sum, choices))} dice"
    return Line(f"Attack {dice}, {reroll_words(reroll_for(reroll_sum(fate)))}", f"Attack {dice}")


def _hit_to_come(state: State, fate: Fate) -> Line:
    row = row_for(state, abs(fate.enemy["red"] - fate.enemy["white"]))
    hits = open_hits(state.mecha, DAMAGE_ROWS[state.sheet.stage][row])
    if not hits:
        return Line("No hit on the mecha", "no hit")
    words = " or ".join(map(hit_words, hits.values())) if len(hits) < 3 else "any part -1"
    more = ", city" * (row == LAST_ROW and not is_spared(state, "city"))
    return Line(f"Row {row}: {words}{more}", f"row {row}")


def _shape(state: State, answer: str) -> Wording:
    squares = answer.upper().split(".")
    words = f"Draw {squares[0]}" + f"-{squares[-1]}" * (len(squares) > 1)
    return Wording("City", (words,), (), CityPicture(state, named(answer.split("."))))


def _drawing(shape: str, answer: str) -> Wording:
    plain = {CLEAR: "Hits no zone", NO_ROOM: "No room"}.get(answer)
    zones = [] if plain else [ZONES[zone] for zone in answer.split("+")]
    words = (plain,) if plain else (f"On {' '.join(zones).lower()}", f"On {' '.join(it[0] for it in zones)}")
    return Wording("Draw this", words, (Line(_DRAW, _DRAW),), ShapePicture(shape))


def _box(state: State, question: str, answer: str) -> Wording:
    grid = state.sheet.grid
    words = "No more" if answer == NO_MORE else f"Cross {answer.upper()}"
    picture = GridPicture(grid, state.mecha.crossed, frozenset([answer]))
    return Wording(question, (words,), () if state.turn else (Line(question, question),), picture)


def _attack(state: State, answer: str) -> Wording:
    means, _, combination = answer.partition(".")
    if means == "strike":
        name = COMBINATIONS[combination]
        return Wording("Your attack", (f"Strike: {name.lower()}", name), (), Hand(state.dice))
    move = Move.named(answer)
    full, hand = dice_words(move.dice), Hand(state.dice, move.dice)
    if means == "earned":
        best = max(bonuses(state.dice), key=partial(damage_of, state), default=MISS)
        now = Line(f"Now: {COMBINATIONS[best].lower()}", "")
        count = f"Re-roll {len(move.dice)} {'dice' if move.dice[1:] else 'die'}"
        return Wording("Re-roll", (f"Re-roll {full}", count), (now,), hand)
    left = state.mecha.uses.count(means) - 1
    spent = Line(f"Spends {ABILITIES[means]}: {left} left", f"Spends {ABILITIES[means]}")
    if move.face:
        words = (f"{full.capitalize()} to {move.face}",)
        return Wording(f"Ability: {ABILITIES[means]}", words, (spent,), hand)
    return Wording("Ability", (f"Ability: re-roll {full}", f"Ability: {full}"), (spent,), hand)
