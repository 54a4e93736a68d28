"""The shooting phase and overwatch: choosing a shot, rolling to hit, and the ammo roll."""

from dataclasses import dataclass, replace

from tableside_rules.game import Choice, Dice, Roll
from tableside_rules.necromunda.blasts import Scatter, burst_on
from tableside_rules.necromunda.charts import HOPELESS, second_die
from tableside_rules.necromunda.harm import Harm
from tableside_rules.necromunda.scenario import other
from tableside_rules.necromunda.shots import TOO_FAR, Shot, possible_shots
from tableside_rules.necromunda.state import State, Step, pair

DONE = "done"


def lines_of_fire(state: State, side: str) -> tuple[str, ...]:
    targets = state.on_table(other(side))
    return tuple(pair(shooter, target) for shooter in state.ready(side) if shooter.guns for target in targets)


@dataclass(frozen=True)
class Shooting(Step):
    last: str = ""
    """Who has just shot."""

    def ask(self, state: State) -> Choice:
        return Choice("shooter", (*lines_of_fire(state, state.side), DONE))

    def run(self, state: State, answer: str) -> None:
        if answer != DONE:
            shooter, target = answer.split(">")
            state.next(Aim(shooter, target), Shooting(shooter))


@dataclass(frozen=True)
class Overwatch(Step):
    """Open to those of the waiting side who did nothing in their own turn."""

    def applies(self, state: State) -> bool:
        return bool(lines_of_fire(state, other(state.side)))

    def ask(self, state: State) -> Choice:
        return Choice("overwatch", lines_of_fire(state, other(state.side)))

    def run(self, state: State, answer: str) -> None:
        state.next(Aim(*answer.split(">")))


@dataclass(frozen=True)
class Aim(Step):
    shooter: str
    target: str

    def overwatch(self, state: State) -> bool:
        return self.shooter[0] != state.side

    def shots(self, state: State) -> list[Shot]:
        return possible_shots(state[self.shooter], state[self.target], self.overwatch(state))

    def applies(self, state: State) -> bool:
        return f"{self.shooter}>{self.target}" in lines_of_fire(state, self.shooter[0])

    def ask(self, state: State) -> Choice:
        return Choice("shot", tuple(shot.option for shot in self.shots(state)))

    def run(self, state: State, answer: str) -> None:
        fire = Fire(self.shooter, self.target, answer)
        shot = fire.shot(state)
        state.change(self.shooter, did="shot", aim=(self.target, shot.weapon.key, shot.band))
        if shot.band != TOO_FAR:
            state.change(self.target, cover=shot.cover)
        state.next(fire)


@dataclass(frozen=True)
class Fire(Step):
    shooter: str
    target: str
    option: str
    second: bool = False
    """A 6 has been rolled, and was not enough."""

    def shot(self, state: State) -> Shot:
        return Shot.of(state[self.shooter], state[self.target], self.option)

    def harm(self, state: State) -> Harm:
        return Harm.by(state[self.shooter], self.shot(state).weapon, self.target)

    def needs(self, state: State) -> int:
        """On this die."""
        needs = self.shot(state).needs
        return second_die(needs) if self.second else min(6, needs)

    def applies(self, state: State) -> bool:
        return state[self.target].status != "out" and state[self.shooter].status == "standing"

    def ask(self, state: State) -> Roll | None:
        shot = self.shot(state)
        if shot.needs >= HOPELESS:
            return None
        alone = shot.weapon.blast or (shot.needs > 6 and not self.second)
        return Roll({"hit": 1, **({} if alone else self.harm(state).dice(state))})

    def run(self, state: State, answer: Dice | None) -> None:
        shot, dice = self.shot(state), {purpose: values[0] for purpose, values in (answer or {}).items()}
        die = dice.pop("hit", 0)
        result = "miss" if die < self.needs(state) else "hit" if self.second or shot.needs <= 6 else "again"
        state.tell(
            "shot",
            shooter=self.shooter,
            target=self.target,
            shot=self.option,
            bs=shot.shooter.bs,
            modifiers=shot.modifiers,
            needs=shot.needs,
            die=die or None,
            second=self.second,
            result=result,
        )
        if result == "again":
            state.next(replace(self, second=True))
        elif shot.weapon.blast and result == "hit":
            burst_on(state, self.shooter, shot.weapon.key, self.target)
        elif shot.weapon.blast:
            state.next(Scatter(self.shooter, shot.weapon.key, "" if shot.band == TOO_FAR else self.target))
        elif result == "hit":
            state.next(replace(self.harm(state), thrown=tuple(dice.items())))
        if die == 6 and not self.second:
            state.next(Ammo(self.shooter, shot.weapon.key))


@dataclass(frozen=True)
class Ammo(Step):
    shooter: str
    weapon: str

    def applies(self, state: State) -> bool:
        return any(gun.key == self.weapon and gun.ammo > 1 for gun in state[self.shooter].guns)

    def ask(self, state: State) -> Roll:
        return Roll({"ammo": 1})

    def run(self, state: State, answer: Dice) -> None:
        shooter, die = state[self.shooter], answer["ammo"][0]
        needs = shooter.weapon(self.weapon).ammo
        state.tell(
            "ammo", fighter=self.shooter, weapon=self.weapon, die=die, needs=needs, passed=die >= needs
        )
        if die < needs:
            state.change(self.shooter, dead_weapons=(*shooter.dead_weapons, self.weapon))
