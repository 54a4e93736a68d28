"""What follows a hit: wound, save, damage and injury."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tableside_rules.game import Dice, Roll
from tableside_rules.necromunda import charts
from tableside_rules.necromunda.charts import NEVER, chance
from tableside_rules.necromunda.state import Fighter, State, Step
from tableside_rules.necromunda.tables import Weapon

STAGES = ("wound", "save", "damage", "injury")
_FISTS = Weapon("fists", "Fists", "close")
_MEAN_DAMAGE = {"d3": Fraction(2), "d6": Fraction(7, 2)}


@dataclass(frozen=True)
class Harm(Step):
    """Hits of one kind on one fighter. The dice for a single hit are thrown together."""

    target: str
    cause: str
    strength: int
    save_modifier: int
    damage: str = "1"
    count: int = 1
    """Of hits, and later of what has come of them."""
    stage: str = "wound"
    thrown: tuple[tuple[str, int], ...] = ()
    """Dice that came with the roll to hit."""

    before_nerve = True

    @classmethod
    def by(cls, attacker: Fighter, weapon: Weapon, target: str, count: int = 1) -> "Harm":
        strength = weapon.strength or min(10, attacker.profile.s + weapon.boost)
        modifier = charts.save_modifier(strength) if weapon.save is None else weapon.save
        return cls(target, weapon.name, strength, modifier, weapon.damage, count)

    @classmethod
    def by_hand(cls, state: State, attacker: Fighter, target: str, count: int = 1) -> "Harm":
        """With whichever of his close-combat weapons is the worst for that target."""
        weapons = [weapon for weapon in attacker.weapons if weapon.strikes]
        blows = (cls.by(attacker, weapon, target, count) for weapon in (*weapons, _FISTS))
        return max(
            blows, key=lambda it: it.chance_unsaved(state) * Fraction(_MEAN_DAMAGE.get(it.damage, it.damage))
        )

    def wounds_on(self, state: State) -> int:
        return charts.to_wound(self.strength, state[self.target].profile.t, state.scenario.wound_chart)

    def saves_on(self, state: State) -> int:
        return state[self.target].profile.armour - self.save_modifier

    def chance_unsaved(self, state: State) -> Fraction:
        return chance(self.wounds_on(state)) * (1 - chance(self.saves_on(state)))

    def dice(self, state: State) -> dict[str, int]:
        """For this stage, and for as many of the next as can be foreseen."""
        if not self._is_rolled(state, self.stage):
            return {}
        if self.count > 1 or self.stage not in ("wound", "save"):
            return {self.stage: self.count}
        saves = ["save"] * self._is_rolled(state, "save")
        injures = ["injury"] * (self.damage == "1" and state[self.target].wounds <= 1)
        return dict.fromkeys([self.stage, *saves, *injures], 1)

    def applies(self, state: State) -> bool:
        return state[self.target].status != "out"

    def ask(self, state: State) -> Roll | None:
        return Roll(dice) if not self.thrown and (dice := self.dice(state)) else None

    def run(self, state: State, answer: Dice | None) -> None:
        dice = answer or {stage: [die] for stage, die in self.thrown}
        exposed = state[self.target].status in ("standing", "pinned") and not state.foes(self.target)
        if self.stage == "wound" and exposed:
            state.set_status(self.target, "pinned")
        count = self.count
        for stage in STAGES[STAGES.index(self.stage) :]:
            if self._is_rolled(state, stage) and stage not in dice:
                state.next(replace(self, stage=stage, count=count, thrown=()))
                return
            if not (count := self._resolve(state, stage, count, dice.get(stage, ()))):
                return

    def _is_rolled(self, state: State, stage: str) -> bool:
        match stage:
            case "wound":
                return self.wounds_on(state) < NEVER
            case "save":
                return self.saves_on(state) < NEVER
        return stage == "injury" or self.damage in _MEAN_DAMAGE

    def _resolve(self, state: State, stage: str, count: int, dice: Sequence[int]) -> int:
        """How many go on to the next stage."""
        target, facts = state[self.target], {"fighter": self.target, "dice": list(dice)}
        if stage == "wound":
            needs = self.wounds_on(state)
            count = sum(die >= needs for die in dice)
            state.tell("wound", **facts, cause=self.cause, strength=self.strength, needs=needs, wounds=count)
        elif stage == "save" and dice:
            needs = self.saves_on(state)
            count = sum(die < needs for die in dice)
            state.tell("save", **facts, needs=needs, unsaved=count)
        elif stage == "damage":
            rolled = sum((die + 1) // 2 if self.damage == "d3" else die for die in dice)
            lost = rolled or count * int(self.damage)
            state.change(self.target, wounds=max(0, target.wounds - lost))
            state.tell("damage", **facts, lost=lost, left=state[self.target].wounds)
            count = max(0, lost - max(0, target.wounds - 1))
        elif stage == "injury":
            injure(state, self.target, dice)
        return count


def injure(state: State, fighter: str, dice: Sequence[int], recovering: bool = False) -> None:
    before, results = state[fighter], [charts.injury(die) for die in dice]
    flesh_wounds = before.flesh_wounds + results.count("flesh")
    most = min(before.profile.ws, before.profile.bs)
    state.tell("injury", fighter=fighter, dice=list(dice), results=results, recovering=recovering)
    state.change(fighter, flesh_wounds=min(most, flesh_wounds))
    if "out" in results or flesh_wounds >= most:
        fell(state, fighter, "out")
    elif before.status == "down":
        if recovering and "flesh" in results:
            state.set_status(fighter, "standing")
    elif "down" in results:
        fell(state, fighter, "down")
    else:
        state.change(fighter, wounds=1)
    finish_off(state)


def fell(state: State, fighter: str, status: str) -> None:
    state.set_status(fighter, status)
    state.fallen += (fighter,) * (fighter not in state.fallen)


def finish_off(state: State) -> None:
    """Take out any side of a fight that is all down, with an enemy standing over it."""
    for fighter in dict.fromkeys(each for fight in state.fights for each in fight):
        if state[fighter].status == "down":
            group = _fight_around(state, fighter)
            if {it.side for it in group if not it.casualty} == {"a", "b"} - {fighter[0]}:
                for loser in (it for it in group if it.side == fighter[0]):
                    state.tell("finished", fighter=loser.id)
                    fell(state, loser.id, "out")


def _fight_around(state: State, fighter: str) -> list[Fighter]:
    group = [state[fighter]]
    for member in group:
        group += [each for each in state.contacts(member.id) if each not in group]
    return group
