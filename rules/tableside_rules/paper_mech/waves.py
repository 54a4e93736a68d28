"""A wave from its arrival to the repairs after it."""

from dataclasses import dataclass

from tableside_rules.game import Answer, Choice, Dice, Roll
from tableside_rules.paper_mech.damage import GameOver
from tableside_rules.paper_mech.enemy_turn import choose_attack
from tableside_rules.paper_mech.mech import REPAIRS
from tableside_rules.paper_mech.player_turn import NONE
from tableside_rules.paper_mech.radar import LONG, Space
from tableside_rules.paper_mech.state import Enemy, State, Step
from tableside_rules.paper_mech.tables import DRAWS_AGAIN, ENGINEER, ENGINEER_CIRCLES, REPAIRS_ON, Draw
from tableside_rules.paper_mech.time_track import Battle


@dataclass(frozen=True)
class StartWave(Step):
    """Where the wave is drawn from tokens, it comes round once for each."""

    drawn: str = ""

    def tokens(self, state: State) -> str:
        """Those in the bag, while a draw is due."""
        wave = state.edition.waves[state.wave - 1]
        if not isinstance(wave, Draw) or len(self.drawn) >= wave.drawn + (DRAWS_AGAIN in self.drawn):
            return ""
        return "".join(code for code in wave.tokens if code not in self.drawn)

    def ask(self, state: State) -> Roll | Choice | None:
        if not isinstance(state.edition.waves[state.wave - 1], Draw):
            return Roll({"wave": 1})
        if not (tokens := self.tokens(state)):
            return None
        told = state.edition.player_draws or len(tokens) == 1
        return Choice("token", tuple(tokens)) if told else Roll({"token": 1})

    def run(self, state: State, answer: Answer | None) -> None:
        wave = state.edition.waves[state.wave - 1]
        if isinstance(answer, str):
            self._draw(state, answer)
        elif isinstance(wave, Draw) and answer:
            tokens, [die] = self.tokens(state), answer["token"]
            place = (die - 1) // (6 // len(tokens))
            self._draw(state, tokens[place : place + 1])  # a face that is left over draws none
        elif isinstance(wave, Draw):
            _arrive(state, wave.always + self.drawn)
        elif answer:
            _arrive(state, wave[(answer["wave"][0] - 1) * len(wave) // 6])

    def _draw(self, state: State, code: str) -> None:
        if code:
            state.tell("token", enemy=code)
        state.next(StartWave(self.drawn + code))


def _arrive(state: State, codes: str) -> None:
    state.wave_armour = sum(state.edition.enemies[code].armour for code in codes)
    state.tell("wave", wave=state.wave, enemies=list(codes))
    state.next(*map(EnemyEnters, codes), Battle(), EndWave())


@dataclass(frozen=True)
class EnemyEnters(Step):
    code: str

    def ask(self, state: State) -> Roll:
        chooses = len(state.edition.enemies[self.code].rows) > 1 and not state.edition.best_attack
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
        state.time, state.may_wait, state.jolted = 0, False, False
        state.tell("wave-cleared", wave=state.wave)
        if state.wave == len(state.edition.waves):
            state.next(GameOver())
        else:
            state.next(TimedRepair() if state.edition.timed_repairs else RollRepairs(), ChooseStance())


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
            _erase(state, circle)
        if chosen and self.points > 1:
            state.next(Repair(self.points - 1))


@dataclass(frozen=True)
class TimedRepair(Step):
    """Comes round once for each circle, until the player wants no more."""

    done: int = 0

    def cost(self, state: State, more: int = 0) -> int:
        """In time, of those done and that many more."""
        return max(0, self.done + more - state.has(ENGINEER))

    def ask(self, state: State) -> Choice:
        circles = filled_circles(state) if self.cost(state) < state.edition.timed_repairs else ()
        is_free = circles and not self.cost(state, 1)
        return Choice("repair", circles if is_free else (*circles, NONE))

    def run(self, state: State, circle: str) -> None:
        if circle != NONE:
            _erase(state, circle)
            state.next(TimedRepair(self.done + 1))
            return
        if cost := self.cost(state):
            state.action, state.time = REPAIRS, cost
            state.tell("repair-time", circles=self.done, time=cost)
        if self.done >= ENGINEER_CIRCLES:
            state.practise(ENGINEER)


def _erase(state: State, circle: str) -> None:
    location, number = circle_at(circle)
    state.damage[location] = tuple(each for each in state.damage[location] if each != number)
    state.tell("repair", location=location, circle=number)


@dataclass(frozen=True)
class ChooseStance(Step):
    def ask(self, state: State) -> Choice:
        return Choice("stance", ("stand", "squat"))

    def run(self, state: State, stance: str) -> None:
        state.stance = stance
        state.wave += 1
        state.next(StartWave())
