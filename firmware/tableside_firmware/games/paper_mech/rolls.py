"""Puts a pending roll to the player: whose dice they are, and what the throw is for."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tableside_firmware.game import Option, Purpose
from tableside_firmware.game.prompts import Whose
from tableside_firmware.games.paper_mech.names import LOCATIONS, SHORT_LOCATIONS, enemy_name, target_name
from tableside_firmware.screens.words import counted
from tableside_rules.game import Dice, Roll
from tableside_rules.paper_mech import enemy_turn
from tableside_rules.paper_mech.damage import RollCircles, SpillInto, SpillOver, needs_circle
from tableside_rules.paper_mech.enemy_turn import EnemyAttacks, EnemyChooses, EnemyMoves, Hit
from tableside_rules.paper_mech.mech import Shot, row_of
from tableside_rules.paper_mech.player_turn import Fire
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import CIRCLES, MARKSMAN, REPAIRS_ON
from tableside_rules.paper_mech.waves import EnemyEnters, StartWave

PURPOSES = {
    "attack": Purpose("attack"),
    "location": Purpose("location", colour=1),
    "circle": Purpose("circle", colour=2),
    "enemy-attack": Purpose("next attack", colour=3, dull=True),
    "position": Purpose("position", colour=1, dull=True),
    "reroll": Purpose("re-roll"),
    "spill": Purpose("spill-over"),
    "repair": Purpose("repair"),
    "wave": Purpose("wave"),
    "token": Purpose("token"),
}


def roll_option(state: State, roll: Roll, held: Dice) -> Option:
    missing = {purpose: count - len(held.get(purpose, ())) for purpose, count in roll.dice.items()}
    dice = {purpose: missing[purpose] for purpose in PURPOSES if missing.get(purpose, 0) > 0}

    def option(name: str, caption: str, whose: Whose, location: str = "torso") -> Option:
        captions = (caption.replace("@", names[location]) for names in (LOCATIONS, SHORT_LOCATIONS))
        return Option(name, (*captions, name), dice=dice, whose=whose, decision=False)

    match step := state.agenda[0]:
        case Fire():
            return _own_attack(state, step, dice)
        case EnemyAttacks(code):
            return _enemy_attack(state, state.enemy(code), dice, held)
        case Hit(code=code, location=None):
            whose: Whose = "enemy" if _could_hurt(state, state.enemy(code), step.dice) else "futile"
            return option("new location", "Ducked! Where else?", whose)
        case Hit(code=code, location=str(location), accurate=True):
            again = option(
                f"{enemy_name(state, code)} re-roll", f"{enemy_name(state, code)} is Accurate", "enemy"
            )
            return replace(
                again, note=tuple(f"Re-roll: {it}" for it in _hurts_on(state, state.enemy(code), location))
            )
        case Hit():
            return option("Parry", "Parry: re-roll its hits", "enemy")
        case RollCircles(location, points):
            return option("circle dice", f"{counted(points, 'hit')} on @: where?", "dull", location)
        case EnemyMoves(code):
            return option(f"{enemy_name(state, code)} returns", f"{enemy_name(state, code)} returns", "dull")
        case SpillOver(location, points):
            return option("spill-over", f"{points} to spill from @", "enemy", location)
        case SpillInto(location, points):
            return option("spill-over", f"{points} to spill into @", "enemy", location)
        case EnemyChooses(code):
            return option(
                f"{enemy_name(state, code)} chooses", f"{enemy_name(state, code)}'s next attack", "dull"
            )
        case EnemyEnters(code):
            return option(f"{enemy_name(state, code)} enters", f"{enemy_name(state, code)} enters", "dull")
        case StartWave() if tokens := step.tokens(state):
            return replace(option("token", f"Wave {state.wave}: who comes?", "dull"), note=_faces(tokens))
        case StartWave():
            return option(f"wave {state.wave}", f"Wave {state.wave}: who comes?", "enemy")
    return replace(option("repair dice", "Repairs", "player"), note=f"One for each {REPAIRS_ON} or more")


def _faces(tokens: str) -> str:
    """Which of a die's draw each token."""
    share = 6 // len(tokens)
    faces = (f"{n * share + 1}-{n * share + share}" if share > 1 else n + 1 for n in range(len(tokens)))
    listed = " ".join(f"{face}:{code}" for face, code in zip(faces, tokens, strict=True))
    return listed + ", or again" * bool(6 % len(tokens))


def _hurts_on(state: State, enemy: Enemy, location: str) -> tuple[str, ...]:
    least = max(1, enemy_turn.armour_against(state, enemy, location) + 1)
    return tuple(f"{names[location]} hurt on {least}+" for names in (LOCATIONS, SHORT_LOCATIONS))


def _own_attack(state: State, fire: Fire, dice: dict[str, int]) -> Option:
    shot, action = Shot(state, fire.action, fire.haste), row_of(state, fire.action).name
    enemies = fire.enemies(state)
    needs = [
        next((f"{die}+" for die in range(1, 7) if shot.damages(enemy, die) or shot.crushes(enemy, die)), None)
        for enemy in enemies
    ]
    odds = ["hits on " + ", ".join(need or "-" for need in needs) if any(needs) else "cannot hit!"]
    if state.has(MARKSMAN) and any(needs):
        odds.insert(0, f"{odds[0]}, skill +1")
    elif state.has(MARKSMAN) and any(shot.damages(enemy, 7) for enemy in enemies):
        odds = ["one 6 hits"]
    note = tuple(f"Haste -{fire.haste}: {each}" if fire.haste else each.capitalize() for each in odds)
    if fire.first_roll:
        misses = "a miss" if state.edition.accurate_dice == 1 else "misses"
        return Option("re-roll", f"Accurate: re-roll {misses}", note=note, dice=dice)
    caption = (f"{action} at {target_name(state, fire.target)}", f"{action} at {fire.target}")
    return Option(caption[0], caption, note=note, dice=dice, spot=fire.target)


def _enemy_attack(state: State, enemy: Enemy, dice: dict[str, int], held: Dice) -> Option:
    name = enemy_name(state, enemy.code)
    chooses = enemy_turn.rolls_to_choose(state, enemy) and "enemy-attack" not in held
    aimed = state.edition.circle_per_hit and enemy_turn.sure_location(state, enemy)  # all its dice are alike
    return Option(
        f"{name} attack",
        (
            f"{name} fires {enemy.row.name}",
            f"{name}: {enemy.row.name}",
            f"{name} fires",
            f"{enemy.code} fires",
        ),
        note=_hurts_on(state, enemy, aimed) if aimed else "",
        dice=dice,
        spare={"enemy-attack": 1} if chooses else {},
        whose="enemy" if "attack" in dice or _can_matter(state, enemy, held) else "futile",
        decision=False,
        enemy_turn=not held,
    )


def _can_matter(state: State, enemy: Enemy, held: Dice) -> bool:
    """Whether the location or circle die that is still missing could change anything."""
    location = enemy_turn.sure_location(state, enemy)
    if location is None and "location" in held:
        location = enemy_turn.hit_location(state, enemy, held["location"][0])
    if location is None:
        return _could_hurt(state, enemy, held["attack"])
    return needs_circle(state, location) and _could_hurt(state, enemy, held["attack"], [location])


def _could_hurt(
    state: State, enemy: Enemy, attack: Sequence[int], locations: Iterable[str] = CIRCLES
) -> bool:
    best = 6 if enemy.row.keyword == "Accurate" else max(attack)
    return any(best > enemy_turn.armour_against(state, enemy, location) for location in locations)
