"""Why the adviser's suggestion is a good one: the plainest thing that is true of it, in a line."""

from collections.abc import Callable
from fractions import Fraction

from tableside_firmware.game import Line
from tableside_firmware.games.paper_mech.names import target_name
from tableside_firmware.games.paper_mech.odds import least_haste, next_attacker, percent
from tableside_rules.paper_mech import mech, odds
from tableside_rules.paper_mech.enemy_turn import shield_against
from tableside_rules.paper_mech.mech import BOXES, Shot
from tableside_rules.paper_mech.player_turn import Fire, Move
from tableside_rules.paper_mech.radar import FRONT, REAR
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import ARCS, LEG_MOVES

LIKELY_KILL = Fraction(1, 4)


def for_shot(state: State, fire: Fire) -> Line:
    destroys = odds.to_destroy(state, fire)
    chance, verb = (destroys, "kill") if destroys >= LIKELY_KILL else (odds.to_damage(state, fire), "hurt")
    first = any(enemy.in_range and enemy.time <= fire.haste for enemy in fire.enemies(state))
    return _about(state, fire.target, f"{percent(chance)} to {verb} {{}}" + " first" * first)


def for_action(state: State, action: str) -> Line:
    location, time = BOXES[action][0], mech.time_for(state, action)
    if mech.row_of(state, action).power:
        if not (found := least_haste(state, action, time)):
            return _line("Only to let time pass")
        haste, (target, _, hurt, kill) = found
        chance, verb = (kill, "kill") if kill >= LIKELY_KILL else (hurt, "hurt")
        return _about(state, target, f"{percent(chance)} to {verb} {{}}" + " by haste" * bool(haste))
    if location == "legs":
        return _leg_action(state, BOXES[action][1])
    guarding = state.copy()
    guarding.action, guarding.time = action, 0
    for enemy in state.enemies:
        walled = state.loadout.weapons[location].keyword == "Wall" and enemy.space.sector in ARCS[location]
        if enemy.in_range and (walled or (enemy.time == time and shield_against(guarding, enemy))):
            return _about(state, enemy.code, "Shields you from {}")
    if state.recoiling:
        return Line(f"Reloads the {state.loadout.weapons[state.recoiling].name}", "Time to reload")
    return _line("Quick, with a free move" if mech.free_moves(state) else "Waits for a better moment")


def _leg_action(state: State, row: int) -> Line:
    """A walk has only one outcome. A turn's direction is chosen when its time comes."""
    moving = state.copy()
    moving.agenda = [Move(row)]
    first, *others = LEG_MOVES[row - 1]
    return _line("Turn once they have acted") if others else for_move(moving, first)


def for_waiting(state: State) -> Line:
    enemy = next_attacker(state)
    if state.action in BOXES and mech.row_of(state, state.action).power and enemy and enemy.time < state.time:
        return _line("Haste would cost too much")
    return _line("Nothing else is better")


def for_move(before: State, answer: str) -> Line:
    """Or for a pull."""
    after = before.copy()
    after.agenda.pop(0).run(after, answer)  # and nothing that follows from it

    def bearing(state: State, enemy: Enemy) -> int:
        """The dice of all the attacks that could be made on it."""
        attacks = (action for action in mech.usable_actions(state) if mech.row_of(state, action).power)
        return sum(Shot(state, action).power_against(enemy) for action in attacks)

    gains: dict[str, Callable[[Enemy, Enemy], bool]] = {
        "Gets out of {}'s range": lambda was, now: was.in_range and not now.in_range,
        "Brings {} into reach": lambda was, now: not bearing(before, was) and bearing(after, now) > 0,
        "Gets {} off your back": lambda was, now: was.space.sector in REAR and now.space.sector not in REAR,
        "More guns bear on {}": lambda was, now: bearing(before, was) < bearing(after, now),
        "Hides the torso from {}": lambda was, now: (
            now.in_range and was.space.sector in FRONT and now.space.sector not in (*FRONT, *REAR)
        ),
        "Faces {}": lambda was, now: was.space.sector not in FRONT and now.space.sector in FRONT,
        "Closes in on {}": lambda was, now: now.space.band < was.space.band,
    }
    if before.stance != after.stance:
        return for_stance(after.stance)
    for words, gained in gains.items():
        for was, now in zip(before.enemies, after.enemies, strict=True):
            if gained(was, now):
                return _about(before, now.code, words)
    return _line("Better placed for later")


def for_stance(stance: str) -> Line:
    return _line("Standing gives free moves" if stance == "stand" else "Enemies throw a die fewer")


def for_repairs(before: State, after: State) -> Line:
    if after.damage == before.damage:
        return _line("Not worth the time")
    if after.unfilled("torso") > before.unfilled("torso"):
        return _line("The torso comes first")
    if regained := [action for action in mech.usable_actions(after) if not mech.can_use(before, action)]:
        name = max((mech.row_of(after, action) for action in regained), key=lambda row: row.power).name
        return Line(f"Brings back {name}", f"For {name}")
    return _line("Guards your best actions")


def _about(state: State, target: str, words: str) -> Line:
    return Line(words.format(target_name(state, target)), words.format(target))


def _line(words: str) -> Line:
    return Line(words, words)
