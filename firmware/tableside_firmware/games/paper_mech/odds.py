"""The chances that matter at a prompt, in the room that the OLED has."""

from fractions import Fraction

from tableside_firmware.game import Odds, Option, Text
from tableside_firmware.games.paper_mech.names import box_name, enemy_name
from tableside_firmware.screens.canvas import fit, wordings
from tableside_firmware.screens.font import SMALL
from tableside_hardware.display import WIDTH
from tableside_rules.paper_mech import PaperMech, foresight, mech, odds
from tableside_rules.paper_mech.enemy_turn import EnemyAttacks
from tableside_rules.paper_mech.foresight import Prospect
from tableside_rules.paper_mech.mech import BOXES
from tableside_rules.paper_mech.player_turn import Fire
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import ARCS

WORTH_A_WARNING = Fraction(1, 100)


def odds_for(state: State, option: Option) -> Odds:
    before = state
    for answer in option.answers:
        before, state = state, PaperMech().answer(state, answer)[0]
    if option.answers and (action := option.answers[-1]) in BOXES:
        return _action(before, action, option)
    match step := state.agenda[0]:
        case Fire(haste=0, first_roll=()):
            return Odds(_throw(state, step, option))
        case Fire(first_roll=()):
            return _haste(state, step, option.ahead or state)
        case EnemyAttacks(code) if option.enemy_turn:
            return _torso(state, state.enemy(code), option, least=Fraction(0))
    return _coming(state, option)


def percent(chance: Fraction | float) -> str:
    """Only the impossible is 0%, and only the certain is 100%."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    return ">99%" if Fraction(99, 100) < chance < 1 else f"{int(100 * chance + Fraction(1, 2))}%"


def best_prospect(state: State, action: str, time: int, haste: int = 0) -> Prospect | None:
    prospects = (it for it in foresight.prospects(state, action, time, haste) if it.hurt)
    return max(prospects, key=lambda it: it.hurt + it.kill, default=None)


def least_haste(state: State, action: str, time: int) -> tuple[int, Prospect] | None:
    found = ((haste, best_prospect(state, action, time, haste)) for haste in range(time))
    return next(((haste, prospect) for haste, prospect in found if prospect), None)


def escape_words(state: State, action: str, time: int) -> tuple[str, ...]:
    """Of the target that stays longest, if it will be gone when that attack is due."""
    escapes = [(gone, it) for it in state.enemies if (gone := foresight.escape(state, action, time, it))]
    if not escapes:
        return ()
    (units, pose), enemy = max(escapes, key=lambda each: each[0][0])
    what = "range" if pose.space.sector in ARCS[BOXES[action][0]] else "arc"
    leaves = f"leaves your {what} in {units}" if units else f"is leaving your {what}"
    return f"{enemy_name(state, enemy.code)} {leaves}", leaves.removeprefix("is ").capitalize()


def next_attacker(state: State) -> Enemy | None:
    """Of those that are in range; the most dangerous, if several are due together."""
    in_range = [enemy for enemy in state.enemies if enemy.in_range]
    soonest = [enemy for enemy in in_range if enemy.time == min(other.time for other in in_range)]
    return max(soonest, key=lambda enemy: _risk(state, enemy), default=None)


def _risk(state: State, enemy: Enemy) -> Fraction:
    """When its time comes, since a Defend may be due with it."""
    then = state.copy()
    then.time -= enemy.time
    return odds.to_lose_torso(then, enemy)


def _chances(state: State, fire: Fire) -> str:
    return f"hurt {percent(odds.to_damage(state, fire))}, kill {percent(odds.to_destroy(state, fire))}"


def _action(before: State, action: str, option: Option) -> Odds:
    chosen, location = before.copy(), BOXES[action][0]
    chosen.action, chosen.time = action, mech.time_for(before, action)
    attacker = next_attacker(chosen)
    if location == "legs" and attacker and attacker.time > chosen.time:
        return Odds()
    coming = _coming(chosen, option)
    if not mech.row_of(before, action).power:
        return coming
    asides = (*coming.asides, box_name(action))
    if not (found := least_haste(before, action, chosen.time)):
        return coming._replace(asides=asides)
    haste, (target, _, hurt, kill) = found
    chances = f"hurt {percent(hurt)}, kill {percent(kill)}"
    if haste:  # its own note says why
        return coming._replace(
            asides=((f"Haste -{haste}: {chances}", f"Haste -{haste}: hurt {percent(hurt)}"), *asides)
        )
    leads = (
        [enemy_name(before, target), target]
        if len(before.enemies) > 1
        else [wordings(option.note)[0].split(" at ")[0]]
    )
    return coming._replace(
        note=(*(f"{lead}: {chances}" for lead in leads), chances.capitalize()), asides=asides
    )


def _throw(state: State, fire: Fire, option: Option) -> Text:
    chances, needs = _chances(state, fire), wordings(option.note)
    needs = tuple(need.replace("Hits on", "Need") for need in needs)
    return (*(f"{need}: {chances}" for need in needs), chances.capitalize())


def _haste(state: State, fire: Fire, waiting: State) -> Odds:
    """To destroy, if this throw can, or else to damage."""
    word, chance = ("kill", odds.to_destroy) if odds.to_destroy(state, fire) else ("hurt", odds.to_damage)
    unhasted = [
        it for it in foresight.prospects(waiting, fire.action, fire.haste) if it.target in fire.target
    ]
    now, later = percent(chance(state, fire)), percent(max((getattr(it, word) for it in unhasted), default=0))
    lead = f"Haste -{fire.haste}: {word} {now}"
    note = f"{lead}, later {later}", f"{lead} ({later})"
    if (enemy := next_attacker(waiting)) and enemy.time <= waiting.time:
        risk = f"torso {percent(_risk(waiting, enemy))}"
        names = enemy_name(state, enemy.code), enemy.code
        return Odds(note, asides=(tuple(f"Wait: {name} fires, {risk}" for name in names),))
    return Odds(note)


def _coming(state: State, option: Option) -> Odds:
    enemy = next_attacker(state) if option.decision else None
    return _torso(state, enemy, option, WORTH_A_WARNING) if enemy else Odds()


def _torso(state: State, enemy: Enemy, option: Option, least: Fraction) -> Odds:
    if not (risk := _risk(state, enemy)) or risk < least:
        return Odds()
    corner = f"Torso {percent(risk)}"
    names = enemy_name(state, enemy.code), enemy.code
    aside = tuple(f"Lose torso to {name}: {percent(risk)}" for name in names)
    return Odds(
        corner=corner * _fits(option.caption, corner), asides=(aside,) if risk >= WORTH_A_WARNING else ()
    )


def _fits(caption: Text, corner: str) -> bool:
    return fit(caption, SMALL, WIDTH - 2 - SMALL.measure(f"  {corner}")) is not None
