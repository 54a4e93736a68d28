"""An enemy acts: it attacks if it can, moves, and chooses its next attack."""

from dataclasses import dataclass, replace

from tableside_rules.game import Dice, Roll
from tableside_rules.paper_mech import tables
from tableside_rules.paper_mech.damage import take_damage
from tableside_rules.paper_mech.mech import BOXES
from tableside_rules.paper_mech.radar import LEFT, REAR, RIGHT
from tableside_rules.paper_mech.state import Enemy, State, Step
from tableside_rules.paper_mech.tables import ARCS, MOUNTS

DUCKED = 6
"""The location die that is rolled again against a squatting mech."""


@dataclass(frozen=True)
class EnemyStep(Step):
    """A step that lapses if its enemy leaves the radar."""

    code: str


def activate(state: State, enemy: Enemy) -> None:
    state.tell("enemy-turn", enemy=enemy.code, attack=enemy.row.name, in_range=enemy.in_range)
    state.next(EnemyAttacks(enemy.code), EnemyMoves(enemy.code), EnemyChooses(enemy.code))


def shield_against(state: State, enemy: Enemy) -> str | None:
    """The mount that draws this enemy's attack, by Reflex or else by Wall."""
    shields = []
    if state.time == 0 and state.action in BOXES:
        mount = BOXES[state.action][0]
        if mount in MOUNTS and state.loadout.weapons[mount].keyword == "Reflex":
            shields.append(mount)
    if state.wall and state.unfilled(state.wall):
        shields.append(state.wall)
    return next((mount for mount in shields if enemy.space.sector in ARCS[mount]), None)


def hit_location(state: State, enemy: Enemy, die: int) -> str | None:
    """Where that location die lands, or None if it must be rolled again."""
    if die == DUCKED and not state.standing:
        return None
    if enemy.space.sector in LEFT:
        return tables.HIT_FROM_LEFT[die - 1]
    if enemy.space.sector in RIGHT:
        return tables.HIT_FROM_RIGHT[die - 1]
    return tables.HIT_FROM_FRONT_OR_REAR[die - 1]


def armour_against(state: State, enemy: Enemy, location: str) -> int:
    return state.loadout.armour[location] - (enemy.space.sector in REAR)


@dataclass(frozen=True)
class EnemyAttacks(EnemyStep):
    def ask(self, state: State) -> Roll | None:
        enemy = state.enemy(self.code)
        if not enemy.in_range:
            return None
        power = enemy.row.power if state.standing else max(1, enemy.row.power - 1)
        location = {} if shield_against(state, enemy) else {"location": 1}
        return Roll({**location, "circle": 1, "attack": power})

    def run(self, state: State, dice: Dice | None) -> None:
        if dice is None:
            return
        hit = Hit(self.code, dice["circle"][0], tuple(dice["attack"]))
        if shield := shield_against(state, state.enemy(self.code)):
            state.tell("shield", location=shield)
            state.next(replace(hit, location=shield))
        else:
            hit.aim(state, dice["location"][0])


@dataclass(frozen=True)
class Hit(EnemyStep):
    """An attack that has been rolled, and may still need a new location or a Parry."""

    circle: int
    dice: tuple[int, ...]
    location: str | None = None

    def aim(self, state: State, die: int) -> None:
        location = hit_location(state, state.enemy(self.code), die)
        state.tell("location", die=die, location=location)
        state.next(replace(self, location=location))

    def ask(self, state: State) -> Roll | None:
        if self.location is None:
            return Roll({"location": 1})
        enemy, weapon = state.enemy(self.code), state.loadout.weapons.get(self.location)
        if not (weapon and weapon.keyword == "Parry" and state.unfilled(self.location)):
            return None
        damaging = sum(die > armour_against(state, enemy, self.location) for die in self.dice)
        return Roll({"reroll": damaging}) if damaging and enemy.space.sector in ARCS[self.location] else None

    def run(self, state: State, rolled: Dice | None) -> None:
        if self.location is None:
            assert rolled
            self.aim(state, rolled["location"][0])
            return
        armour = armour_against(state, state.enemy(self.code), self.location)
        dice = list(self.dice)
        if rolled:
            state.tell("reroll", keyword="Parry", was=[die for die in dice if die > armour], **rolled)
            dice = [die for die in dice if die <= armour] + list(rolled["reroll"])
        hits = [die for die in dice if die > armour]
        state.tell("hit", enemy=self.code, location=self.location, dice=dice, armour=armour, hits=hits)
        if hits:
            take_damage(state, self.location, len(hits), self.circle)


@dataclass(frozen=True)
class EnemyMoves(EnemyStep):
    def run(self, state: State, answer: None) -> None:
        enemy = state.enemy(self.code)
        if enemy.kind.moves:
            enemy.space = enemy.space.towards_rear() if enemy.in_range else enemy.space.inwards()
            state.tell("enemy-move", enemy=self.code, space=enemy.space.name)


@dataclass(frozen=True)
class EnemyChooses(EnemyStep):
    def ask(self, state: State) -> Roll | None:
        return Roll({"enemy-attack": 1}) if len(state.enemy(self.code).usable_rows) > 1 else None

    def run(self, state: State, dice: Dice | None) -> None:
        choose_attack(state, state.enemy(self.code), dice)


def choose_attack(state: State, enemy: Enemy, dice: Dice | None) -> None:
    usable = enemy.usable_rows
    enemy.attack = usable[0]
    if dice and "enemy-attack" in dice:
        [die] = dice["enemy-attack"]
        rolled = next(number for number, row in enumerate(enemy.kind.rows, 1) if die <= row.up_to)
        if rolled in usable:
            enemy.attack = rolled
    enemy.time = enemy.row.time
    state.tell("enemy-choice", enemy=enemy.code, row=enemy.attack, attack=enemy.row.name, time=enemy.time)
