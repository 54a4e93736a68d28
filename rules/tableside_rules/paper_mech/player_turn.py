"""The player's action resolves: a move, or an attack and the free move after it."""

from collections.abc import Sequence
from dataclasses import dataclass

from tableside_rules.game import Choice, Dice, Roll
from tableside_rules.paper_mech import tables
from tableside_rules.paper_mech.enemy_turn import EnemyChooses, EnemyStep
from tableside_rules.paper_mech.mech import BOXES, Shot, free_moves, replaced, rerolled, row_of
from tableside_rules.paper_mech.radar import SPACES
from tableside_rules.paper_mech.state import Enemy, State, Step
from tableside_rules.paper_mech.tables import MARKSMAN, MARKSMAN_DICE

NONE = "none"


def resolve_action(state: State) -> None:
    """Resolve the pending action now; any time that is left is its haste."""
    action, haste = state.action, state.time
    assert action is not None
    state.action, state.time, state.recoiling = None, 0, None
    state.tell("resolve", action=action, name=row_of(state, action).name, haste=haste)
    if action not in BOXES:
        return
    location, number = BOXES[action]
    if location == "legs":
        state.next(Move(number))
        return
    keyword = state.loadout.weapons[location].keyword
    state.recoiling = location if keyword == "Recoil" else None
    state.wall = location if keyword == "Wall" and not row_of(state, action).power else None
    state.next(Aim(action, haste), FreeMove())


def move_mech(state: State, move: str) -> None:
    if move == "stance":
        state.stance = "squat" if state.standing else "stand"
    for enemy in state.enemies:
        enemy.space = enemy.space.after(move)
    state.tell("move", move=move, stance=state.stance)


@dataclass(frozen=True)
class Move(Step):
    row: int

    def ask(self, state: State) -> Choice:
        return Choice("move", tables.LEG_MOVES[self.row - 1])

    def run(self, state: State, move: str) -> None:
        if self.row == tables.TURN_AND_SQUAT:
            state.stance = "squat"
        move_mech(state, move)


@dataclass(frozen=True)
class FreeMove(Step):
    def ask(self, state: State) -> Choice:
        return Choice("move", (NONE, *(free_moves(state) if state.enemies else ())))

    def run(self, state: State, move: str) -> None:
        if move != NONE:
            move_mech(state, move)


@dataclass(frozen=True)
class Aim(Step):
    action: str
    haste: int

    def ask(self, state: State) -> Choice | None:
        targets = Shot(state, self.action).targets()
        return Choice("target", targets) if targets else None

    def run(self, state: State, target: str | None) -> None:
        if target:
            state.next(Fire(self.action, self.haste, target))
            return
        state.combo = None
        if row_of(state, self.action).power:
            state.tell("wasted", name=row_of(state, self.action).name)


@dataclass(frozen=True)
class Fire(Step):
    action: str
    haste: int
    target: str
    first_roll: tuple[int, ...] = ()  # while Accurate's re-roll is awaited

    def enemies(self, state: State) -> list[Enemy]:
        return [state.enemy(code) for code in self.target.split("+")]

    def ask(self, state: State) -> Roll:
        shot, enemy = Shot(state, self.action, self.haste), self.enemies(state)[0]
        if self.first_roll:
            return Roll({"reroll": len(_rolled_again(shot, enemy, self.first_roll))})
        return Roll({"attack": shot.power_against(enemy)})

    def run(self, state: State, rolled: Dice) -> None:
        shot, enemies = Shot(state, self.action, self.haste), self.enemies(state)
        dice = list(self.first_roll or rolled["attack"])
        hits = [die for die in dice if shot.damages(enemies[0], die)]
        if self.first_roll:
            was = _rolled_again(shot, enemies[0], dice)
            state.tell("reroll", keyword="Accurate", was=was, **rolled)
            dice = replaced(dice, was, rolled["reroll"])
        elif shot.weapon.keyword == "Accurate" and len(hits) < min(len(dice), enemies[0].unfilled):
            state.tell("first-roll", dice=dice, hits=hits)
            state.next(Fire(self.action, self.haste, self.target, tuple(dice)))
            return
        state.combo, state.idle = (shot.mount, self.target), 0
        if state.has(MARKSMAN):
            _raise_one(shot, enemies, dice)
        state.next(*(step for enemy in enemies for step in _strike(shot, enemy, dice)))
        if len(dice) >= MARKSMAN_DICE and any(shot.damages(enemy, min(dice)) for enemy in enemies):
            state.practise(MARKSMAN)


def _rolled_again(shot: Shot, enemy: Enemy, dice: Sequence[int]) -> list[int]:
    return rerolled(shot.state, (die for die in dice if not shot.damages(enemy, die)))


def _raise_one(shot: Shot, enemies: list[Enemy], dice: list[int]) -> None:
    """Marksman, on the die where it helps most."""

    def gain(die: int) -> int:
        raised = replaced(dice, [die], [die + 1])
        return sum(shot.points(enemy, raised) - shot.points(enemy, dice) for enemy in enemies)

    if gain(best := max(dice, key=gain)):
        dice[dice.index(best)] += 1
        shot.state.tell("skill", skill=MARKSMAN.name, was=best, now=best + 1)


def _strike(shot: Shot, enemy: Enemy, dice: list[int]) -> list[Step]:
    """Damage one enemy, and return what follows from it."""
    state, keyword = shot.state, shot.weapon.keyword
    hits = [die for die in dice if shot.damages(enemy, die)]
    crushed = any(shot.crushes(enemy, die) for die in dice)
    points = shot.points(enemy, dice)
    enemy.damage += points
    working = {"dice": dice, "haste": shot.haste, "armour": shot.armour_of(enemy), "hits": hits}
    aim = {"attack": row_of(state, shot.action).name, "space": enemy.space.name}
    state.tell("shot", enemy=enemy.code, **aim, **working, crushed=crushed, points=points)
    if not enemy.unfilled:
        state.enemies.remove(enemy)
        state.tell("destroyed", enemy=enemy.code)
        return []
    steps: list[Step] = []
    if points and (keyword == "EMP" or enemy.attack not in enemy.usable_rows):
        steps.append(EnemyChooses(enemy.code))
    if points and keyword == "Recoil":
        steps.append(Delay(enemy.code))
    if points and keyword == "Pull":
        steps.append(Pull(enemy.code, shot.mount))
    return steps


@dataclass(frozen=True)
class Delay(EnemyStep):
    def run(self, state: State, answer: None) -> None:
        enemy = state.enemy(self.code)
        enemy.time = min(enemy.time + 1, tables.LAST_TIME)
        state.tell("delay", enemy=self.code, time=enemy.time)


@dataclass(frozen=True)
class Pull(EnemyStep):
    mount: str

    def ask(self, state: State) -> Choice:
        here = state.enemy(self.code).space
        spaces = (here.inwards(), here.turned(-1), here.turned(1))
        in_arc = [space.name for space in spaces if space != here and space.sector in tables.ARCS[self.mount]]
        return Choice("pull", (NONE, *in_arc))

    def run(self, state: State, space: str) -> None:
        if space != NONE:
            state.enemy(self.code).space = SPACES[space]
            state.tell("pull", enemy=self.code, space=space)
