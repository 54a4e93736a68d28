"""Makes the state agree with a table that has gone its own way."""

from tableside_rules.agenda import settle
from tableside_rules.editing import Values, check_edit, numbers
from tableside_rules.paper_mech.damage import GameOver
from tableside_rules.paper_mech.enemy_turn import EnemyChooses, EnemyStep
from tableside_rules.paper_mech.flight import AWAY
from tableside_rules.paper_mech.mech import Shot
from tableside_rules.paper_mech.player_turn import Aim, Fire, Pull
from tableside_rules.paper_mech.radar import BANDS, LONG, Space
from tableside_rules.paper_mech.state import Enemy, State, Step
from tableside_rules.paper_mech.tables import CIRCLES, LAST_TIME
from tableside_rules.paper_mech.time_track import ChooseAction, ChooseOrder, Wait
from tableside_rules.paper_mech.waves import circle_at

FLIGHTS = ("inbound", "outbound", "away")


def editable(state: State) -> dict[str, Values]:
    """What can be edited, under keys such as "stance", "left-arm.c3" and "H.sector"."""
    if isinstance(state.agenda[0], GameOver):
        return {}
    things: dict[str, Values] = {}
    for enemy in state.enemies:
        if not enemy.away:
            things[f"{enemy.code}.sector"] = numbers(enemy.space.sector, range(1, 9))
            things[f"{enemy.code}.band"] = (BANDS[enemy.space.band], tuple(BANDS))
        if enemy.kind.flies_past:
            things[f"{enemy.code}.flight"] = (FLIGHTS[enemy.outbound + enemy.away], FLIGHTS)
        things |= {
            f"{enemy.code}.damage": numbers(enemy.damage, range(enemy.kind.circles + 1)),
            f"{enemy.code}.attack": numbers(enemy.attack, enemy.usable_rows),
            f"{enemy.code}.time": numbers(enemy.time, range(LAST_TIME + 1)),
        }
    things["stance"] = (state.stance, ("stand", "squat"))
    if state.action:
        things["time"] = numbers(state.time, range(max(LAST_TIME, state.time) + 1))
    for location, count in CIRCLES.items():
        for number in range(1, count + 1):
            now = "filled" if number in state.damage[location] else "empty"
            things[f"{location}.c{number}"] = (now, ("empty", "filled"))
    for skill in state.edition.skills:
        things[f"skills.{skill.name}"] = numbers(state.feats.count(skill.name), range(skill.feats + 1))
    return things


def edited(before: State, key: str, value: str) -> State:
    """A copy with one thing changed, at whatever request follows from that. Raises RulesError."""
    check_edit(editable(before), key, value)
    state = before.copy()
    state.tell("edit", key=key, value=value)
    owner, _, part = key.partition(".")
    if key == "stance":
        state.stance = value
    elif key == "time":
        state.time = int(value)
    elif owner == "skills":
        state.feats = tuple(sorted([name for name in state.feats if name != part] + [part] * int(value)))
    elif owner in CIRCLES:
        location, number = circle_at(key)
        others = set(state.damage[location]) - {number}
        state.damage[location] = tuple(sorted(others | {number} if value == "filled" else others))
    else:
        _edit_enemy(state, state.enemy(owner), part, value)
    _mend_agenda(state)
    settle(state)
    return state


def _edit_enemy(state: State, enemy: Enemy, part: str, value: str) -> None:
    if part == "sector":
        enemy.space = Space(int(value), enemy.space.band)
    elif part == "band":
        enemy.space = Space(enemy.space.sector, BANDS.index(value))
    elif part == "flight":
        enemy.outbound = value != "inbound"
        enemy.space = AWAY if value == "away" else Space(enemy.space.sector, min(enemy.space.band, LONG))
    else:
        setattr(enemy, part, int(value))
    if not enemy.unfilled:
        state.enemies.remove(enemy)


def _mend_agenda(state: State) -> None:
    if not state.unfilled("torso"):
        state.agenda = [GameOver()]
        return
    state.agenda = [mended for step in state.agenda if (mended := _mended(state, step))]
    for enemy in state.enemies:
        if enemy.attack not in enemy.usable_rows and EnemyChooses(enemy.code) not in state.agenda:
            state.next(EnemyChooses(enemy.code))


def _mended(state: State, step: Step) -> Step | None:
    living = {enemy.code for enemy in state.enemies}
    match step:
        case ChooseAction() | ChooseOrder() | Wait():
            return None  # the battle asks again whichever is now due
        case EnemyStep(code=code) if code not in living:
            return None
        case Pull(code=code) if state.enemy(code).away:
            return None
        case Fire(first_roll=()) if step.target not in Shot(state, step.action).targets():
            return Aim(step.action, step.haste)
        case Fire() if not living.issuperset(step.target.split("+")):
            return None
    return step
