"""An enemy acts: it attacks if it can, moves, and chooses its next attack."""

from dataclasses import dataclass, replace

from tableside_rules.game import Dice, Roll
from tableside_rules.paper_mech import tables
from tableside_rules.paper_mech.damage import RollCircles, take_damage
from tableside_rules.paper_mech.flight import TIME_AWAY, flown
from tableside_rules.paper_mech.mech import BOXES, replaced, rerolled
from tableside_rules.paper_mech.radar import LEFT, LONG, RIGHT, Space
from tableside_rules.paper_mech.state import Enemy, State, Step
from tableside_rules.paper_mech.tables import ARCS, EVASION, MOUNTS

DUCKED = 6
"""The location die that is rolled again against a squatting mech."""


@dataclass(frozen=True)
class EnemyStep(Step):
    """A step that lapses if its enemy leaves the radar."""

    code: str


def activate(state: State, enemy: Enemy) -> None:
    flight = {"outbound": True} if enemy.outbound else {}
    state.tell("enemy-turn", enemy=enemy.code, attack=enemy.row.name, in_range=enemy.in_range, **flight)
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


def weak_spot(state: State, enemy: Enemy) -> str | None:
    """The one most damaged mount that the enemy sees and can still hurt, where enemies aim for that."""
    if not state.edition.hits_most_damaged:
        return None
    sector = enemy.space.sector
    side = "left" if sector in LEFT else "right" if sector in RIGHT else ""
    left = {mount: room for mount in MOUNTS if mount.startswith(side) and (room := state.unfilled(mount))}
    worst = [mount for mount, room in left.items() if room == min(left.values())]
    return worst[0] if len(worst) == 1 else None


def sure_location(state: State, enemy: Enemy) -> str | None:
    """Where its attack lands, if that takes no roll."""
    return shield_against(state, enemy) or weak_spot(state, enemy)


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
    return state.loadout.armour[location] - state.edition.exposed[enemy.space.sector - 1]


@dataclass(frozen=True)
class EnemyAttacks(EnemyStep):
    def ask(self, state: State) -> Roll | None:
        enemy = state.enemy(self.code)
        if not enemy.in_range:
            return None
        power = enemy.row.power if state.standing else max(1, enemy.row.power - 1)
        location = {} if sure_location(state, enemy) else {"location": 1}
        circle = {} if state.edition.circle_per_hit else {"circle": 1}
        return Roll({**location, **circle, "attack": power})

    def run(self, state: State, dice: Dice | None) -> None:
        if dice is None:
            return
        enemy, [circle] = state.enemy(self.code), dice.get("circle", [0])
        hit = Hit(self.code, circle, tuple(dice["attack"]), accurate=enemy.row.keyword == "Accurate")
        if location := sure_location(state, enemy):
            state.tell("shield" if shield_against(state, enemy) else "weak-spot", location=location)
            state.next(replace(hit, location=location))
        else:
            hit.aim(state, dice["location"][0])


@dataclass(frozen=True)
class Hit(EnemyStep):
    """An attack that has been rolled, and may still need a new location, its own re-roll or a Parry."""

    circle: int  # 0 if each point is to roll its own
    dice: tuple[int, ...]
    location: str | None = None
    accurate: bool = False  # its re-roll is still to come

    def aim(self, state: State, die: int) -> None:
        location = hit_location(state, state.enemy(self.code), die)
        state.tell("location", die=die, location=location)
        state.next(replace(self, location=location))

    def ask(self, state: State) -> Roll | None:
        if self.location is None:
            return Roll({"location": 1})
        again = self._rolled_again(state, self.location)
        return Roll({"reroll": len(again)}) if again else None

    def run(self, state: State, rolled: Dice | None) -> None:
        if self.location is None:
            assert rolled
            self.aim(state, rolled["location"][0])
            return
        dice = list(self.dice)
        if rolled:
            was = self._rolled_again(state, self.location)
            state.tell("reroll", keyword="Accurate" if self.accurate else "Parry", was=was, **rolled)
            dice = replaced(dice, was, rolled["reroll"])
        if self.accurate:
            state.next(replace(self, dice=tuple(dice), accurate=False))
        else:
            self._land(state, self.location, dice)

    def _rolled_again(self, state: State, location: str) -> list[int]:
        enemy, weapon = state.enemy(self.code), state.loadout.weapons.get(location)
        if self.accurate:
            armour = armour_against(state, enemy, location)
            return rerolled(state, (die for die in self.dice if die <= armour))
        if weapon and weapon.keyword == "Parry" and state.unfilled(location):
            armour = armour_against(state, enemy, location)
            return [die for die in self.dice if die > armour and enemy.space.sector in ARCS[location]]
        return []

    def _land(self, state: State, location: str, dice: list[int]) -> None:
        enemy = state.enemy(self.code)
        armour = armour_against(state, enemy, location)
        if state.has(EVASION) and armour + 1 in dice:
            dice[dice.index(armour + 1)] = armour
            state.tell("skill", skill=EVASION.name, was=armour + 1, now=armour)
        hits = [die for die in dice if die > armour]
        working = {"dice": dice, "armour": armour, "hits": hits, "space": enemy.space.name}
        state.tell("hit", enemy=self.code, attack=enemy.row.name, location=location, **working)
        if not hits:
            if state.standing:
                state.practise(EVASION)
            return
        state.jolted = enemy.row.keyword == "Recoil"
        if self.circle:
            take_damage(state, location, len(hits), self.circle)
        else:
            state.next(RollCircles(location, len(hits)))


@dataclass(frozen=True)
class EnemyMoves(EnemyStep):
    def ask(self, state: State) -> Roll | None:
        return Roll({"position": 1}) if state.enemy(self.code).away else None

    def run(self, state: State, dice: Dice | None) -> None:
        enemy = state.enemy(self.code)
        if not enemy.kind.moves:
            return
        was = enemy.space.name
        if dice:
            enemy.space, enemy.outbound = Space(dice["position"][0], LONG), False
        elif enemy.kind.flies_past:
            enemy.space, enemy.outbound = flown(enemy.space, enemy.outbound)
        else:
            enemy.space = enemy.space.inwards() if _closes_in(state, enemy) else enemy.space.towards_rear()
        state.tell("enemy-move", enemy=self.code, space=enemy.space.name, was=was)


def _closes_in(state: State, enemy: Enemy) -> bool:
    if not (enemy.in_range and state.edition.best_attack):
        return not enemy.in_range
    rows = (enemy.kind.rows[number - 1] for number in enemy.usable_rows)
    return any(row.power > enemy.row.power and row.reach < enemy.space.band for row in rows)


@dataclass(frozen=True)
class EnemyChooses(EnemyStep):
    def ask(self, state: State) -> Roll | None:
        return Roll({"enemy-attack": 1}) if rolls_to_choose(state, state.enemy(self.code)) else None

    def run(self, state: State, dice: Dice | None) -> None:
        choose_attack(state, state.enemy(self.code), dice)


def rolls_to_choose(state: State, enemy: Enemy) -> bool:
    return not state.edition.best_attack and len(enemy.usable_rows) > 1


def choose_attack(state: State, enemy: Enemy, dice: Dice | None) -> None:
    usable = enemy.usable_rows
    enemy.attack = usable[0]
    if state.edition.best_attack:
        enemy.attack = min(usable, key=lambda number: _rank(enemy.kind.rows[number - 1], enemy.space))
    elif dice and "enemy-attack" in dice:
        [die] = dice["enemy-attack"]
        rolled = next(number for number, row in enumerate(enemy.kind.rows, 1) if die <= row.up_to)
        if rolled in usable:
            enemy.attack = rolled
    enemy.time = TIME_AWAY if enemy.away else enemy.row.time
    chosen = {"row": enemy.attack, "attack": enemy.row.name, "time": enemy.time}
    state.tell("enemy-choice", enemy=enemy.code, **chosen, dice=list((dice or {}).get("enemy-attack", ())))


def _rank(row: tables.EnemyRow, space: Space) -> tuple[int, int]:
    """The lowest is best: the most power that reaches, and then the least time."""
    return -row.power if space.band <= row.reach else 0, row.time
