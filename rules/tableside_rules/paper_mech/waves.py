"""A wave from its arrival to the repairs after it."""

from dataclasses import dataclass

from tableside_rules.game import Choice, Dice, Roll
from tableside_rules.paper_mech.damage import GameOver
from tableside_rules.paper_mech.enemy_turn import choose_attack
from tableside_rules.paper_mech.radar import LONG, Space
from tableside_rules.paper_mech.state import Enemy, State, Step
from tableside_rules.paper_mech.tables import REPAIRS_ON, third
from tableside_rules.paper_mech.time_track import Battle


@dataclass(frozen=True)
class StartWave(Step):
    def ask(self, state: State) -> Roll:
        return Roll({"wave": 1})

    def run(self, state: State, dice: Dice) -> None:
        codes = state.edition.waves[state.wave - 1][third(dice["wave"][0])]
        state.wave_armour = sum(state.edition.enemies[code].armour for code in codes)
        state.tell("wave", wave=state.wave, enemies=list(codes))
        state.next(*map(EnemyEnters, codes), Battle(), EndWave())


@dataclass(frozen=True)
class EnemyEnters(Step):
    code: str

    def ask(self, state: State) -> Roll:
        chooses = len(state.edition.enemies[self.code].rows) > 1
        return Roll({"enemy-attack": 1, "position": 1} if chooses else {"position": 1})

    def run(self, state: State, dice: Dice) -> None:
        enemy = Enemy(self.code, state.edition.enemies[self.code], Space(dice["position"][0], LONG))
        state.enemies.append(enemy)
        state.tell("enter", enemy=self.code, space=enemy.space.name)
        choose_attack(state, enemy, dice)


@dataclass(frozen=True)
class EndWave(Step):
    def run(self, state: State, answer: None) -> None:
        state.action = state.recoiling = state.combo = state.wall = None
        state.time, state.may_wait = 0, False
        state.tell("wave-cleared", wave=state.wave)
        if state.wave == len(state.edition.waves):
            state.next(GameOver())
        else:
            state.next(RollRepairs(), ChooseStance())


def filled_circles(state: State) -> tuple[str, ...]:
    return tuple(f"{location}.c{number}" for location, filled in state.damage.items() for number in filled)


def circle_at(name: str) -> tuple[str, int]:
    """The location and number of a circle such as "left-arm.c3"."""
    location, number = name.split(".c")
    return location, int(number)


@dataclass(frozen=True)
class RollRepairs(Step):
    def ask(self, state: State) -> Roll | None:
        return Roll({"repair": state.wave_armour}) if filled_circles(state) else None

    def run(self, state: State, dice: Dice | None) -> None:
        if dice:
            points = sum(die >= REPAIRS_ON for die in dice["repair"])
            state.tell("repairs", dice=list(dice["repair"]), points=points)
            if points:
                state.next(Repair(points))


@dataclass(frozen=True)
class Repair(Step):
    points: int

    def ask(self, state: State) -> Choice | None:
        circles = filled_circles(state)
        return Choice("repair", circles) if len(circles) > self.points else None

    def run(self, state: State, chosen: str | None) -> None:
        for circle in [chosen] if chosen else filled_circles(state):
            location, number = circle_at(circle)
            state.damage[location] = tuple(each for each in state.damage[location] if each != number)
            state.tell("repair", location=location, circle=number)
        if chosen and self.points > 1:
            state.next(Repair(self.points - 1))


@dataclass(frozen=True)
class ChooseStance(Step):
    def ask(self, state: State) -> Choice:
        return Choice("stance", ("stand", "squat"))

    def run(self, state: State, stance: str) -> None:
        state.stance = stance
        state.wave += 1
        state.next(StartWave())
