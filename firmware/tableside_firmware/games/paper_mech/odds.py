"""The chances that matter at a prompt, in the room that the OLED has."""

from fractions import Fraction

from tableside_firmware.game import Odds, Option, Text
from tableside_firmware.games.paper_mech.names import BRIEF_LOCATIONS, LOCATIONS, enemy_name
from tableside_firmware.screens.canvas import fit, wordings
from tableside_firmware.screens.font import SMALL
from tableside_hardware.display import WIDTH
from tableside_rules.game import Choice
from tableside_rules.paper_mech import PaperMech, mech, odds, pilot
from tableside_rules.paper_mech.enemy_turn import EnemyAttacks
from tableside_rules.paper_mech.mech import BOXES, Shot
from tableside_rules.paper_mech.player_turn import Aim, Fire
from tableside_rules.paper_mech.state import Enemy, State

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


def percent(chance: Fraction) -> str:
    """Only the impossible is 0%, and only the certain is 100%."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    return ">99%" if Fraction(99, 100) < chance < 1 else f"{int(100 * chance + Fraction(1, 2))}%"


def likeliest_shot(state: State, action: str) -> Fire | None:
    """At the target that the box would offer first, if the attack were made now."""
    if not mech.row_of(state, action).power or not (targets := Shot(state, action).targets()):
        return None
    aiming = state.copy()
    aiming.agenda = [Aim(action, 0)]
    return Fire(action, 0, pilot.choose(aiming, Choice("target", targets)))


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
    if not (fire := likeliest_shot(before, action)):
        attacker = next_attacker(chosen)
        moves_first = location == "legs" and attacker and attacker.time > chosen.time
        return Odds() if moves_first else _coming(chosen, option)
    figures, chances = f"P{mech.row_of(before, action).power} T{chosen.time}", _chances(before, fire)
    if len(before.enemies) > 1:
        chances = f"{fire.target}: {chances}"
    leads = (f"{LOCATIONS[location]} {figures}", f"{BRIEF_LOCATIONS[location]} {figures}", figures)
    notes = (*(f"{lead} {chances}" for lead in leads), f"T{chosen.time} {chances}")
    return _coming(chosen, option)._replace(note=notes)


def _throw(state: State, fire: Fire, option: Option) -> Text:
    chances, needs = _chances(state, fire), wordings(option.note)
    needs = tuple(need.replace("Hits on", "Need") for need in needs)
    return (*(f"{need}: {chances}" for need in needs), chances.capitalize())


def _haste(state: State, fire: Fire, waiting: State) -> Odds:
    """To destroy, if this throw can, or else to damage."""
    word, chance = ("kill", odds.to_destroy) if odds.to_destroy(state, fire) else ("hurt", odds.to_damage)
    now, later = (percent(chance(state, each)) for each in (fire, Fire(fire.action, 0, fire.target)))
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
