"""The pilot's attack: the pool, the earned re-roll, abilities, and the combination that strikes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from tableside_rules.game import Choice, Dice, Roll
from tableside_rules.mecha_squad.abilities import FreeUnlock
from tableside_rules.mecha_squad.combinations import FACES, Die, bonuses
from tableside_rules.mecha_squad.state import Fate, State, Step
from tableside_rules.mecha_squad.tables import (
    ANY_COLOURS,
    BLACK_PER_DIE,
    BLACK_PER_REROLL_POINT,
    COLOURS,
    COMBINATIONS,
    LIMBS,
    MOST_OF_A_COLOUR,
    REROLLS,
)

MISS = "miss"


def pools(state: State, fate: Fate) -> dict[str, tuple[int, int]]:
    """The red and white dice to choose from, by names such as "3r2w", less any that only has fewer."""
    difference = abs(fate.own["red"] - fate.own["white"])
    mixes = [(red, ANY_COLOURS - red) for red in range(ANY_COLOURS + 1)]
    more_red, more_white = (fate.black // BLACK_PER_DIE[it] * (fate.slot == "extra") for it in COLOURS)
    most_red, most_white = (MOST_OF_A_COLOUR * bool(state.mecha.parts[LIMBS[it]]) for it in COLOURS)
    found = {
        (min(red, most_red), min(white, most_white))
        for r, w in ([state.sheet.pools[difference]] if difference else mixes)
        for red, white in ((r + more_red, w), (r, w + more_white))
    }
    return {
        f"{red}r{white}w": (red, white)
        for red, white in sorted(found, reverse=True)
        if not any(r >= red and w >= white and r + w > red + white for r, w in found)
    }


def reroll_sum(fate: Fate) -> int:
    return sum(fate.own.values()) + fate.black // BLACK_PER_REROLL_POINT * (fate.slot == "reroll")


def reroll_for(total: int) -> tuple[str, ...]:
    return next((colours for highest, colours in REROLLS.items() if total <= highest), COLOURS)


def damage_of(state: State, combination: str) -> int:
    futile = combination == MISS or (state.mood == "execute" and not COMBINATIONS[combination].executes)
    return 0 if futile else state.sheet.damage[combination]


def without(dice: Sequence[Die], taken: Iterable[Die]) -> list[Die]:
    kept = list(dice)
    for die in taken:
        kept.remove(die)
    return kept


@dataclass(frozen=True)
class Move:
    """An option of the attack, other than to strike."""

    means: str
    """An ability, or "earned" for the re-roll."""
    dice: tuple[Die, ...]
    face: int = 0
    """What the die is turned to, unless it is thrown."""

    @property
    def name(self) -> str:
        return ".".join([self.means, *(die.name for die in self.dice), *[str(self.face)] * bool(self.face)])

    @classmethod
    def named(cls, name: str) -> "Move":
        means, *rest = name.split(".")
        face = int(rest.pop()) if rest[-1].isdecimal() else 0
        return cls(means, tuple(map(Die.named, rest)), face)


def _moves(state: State) -> Iterator[Move]:
    free = [die for die in state.dice if not die.changed]
    covered = [die for die in free if die.colour in state.reroll]
    for count in range(1, len(covered) + 1):
        yield from (Move("earned", dice) for dice in dict.fromkeys(combinations(covered, count)))
    for ability in () if state.barred else dict.fromkeys(state.mecha.uses):
        for die in dict.fromkeys(free):
            yield from (Move(ability, (die,), face) for face in _faces(ability, die))


def _faces(ability: str, die: Die) -> list[int]:
    match ability:
        case "reroll":
            return [0]
        case "flip":
            return [7 - die.value]
        case "set":
            return [face for face in FACES if face != die.value]
    return [face for face in FACES if abs(face - die.value) == 1 and ability == f"{die.colour}-step"]


@dataclass(frozen=True)
class ChoosePool(Step):
    def ask(self, state: State) -> Choice:
        return Choice("pool", tuple(pools(state, state.fate)))

    def run(self, state: State, answer: str) -> None:
        red, white = pools(state, state.fate)[answer]
        state.reroll = reroll_for(total := reroll_sum(state.fate))
        state.tell("pool", red=red, white=white, sum=total, reroll=list(state.reroll))
        if red or white:
            state.next(Throw(red, white), Attack())


@dataclass(frozen=True)
class Throw(Step):
    """Dice that join those already showing."""

    red: int
    white: int
    by_ability: bool = False

    def ask(self, state: State) -> Roll:
        return Roll({colour: count for colour, count in (("red", self.red), ("white", self.white)) if count})

    def run(self, state: State, answer: Dice) -> None:
        thrown = (Die(colour, value, self.by_ability) for colour in answer for value in answer[colour])
        state.dice = tuple(sorted((*state.dice, *thrown)))


@dataclass(frozen=True)
class Attack(Step):
    def ask(self, state: State) -> Choice:
        strikes = (f"strike.{combination}" for combination in bonuses(state.dice) or [MISS])
        return Choice("attack", (*strikes, *(move.name for move in _moves(state))))

    def run(self, state: State, answer: str) -> None:
        if answer.startswith("strike."):
            _strike(state, answer.removeprefix("strike."))
        else:
            state.next(self)
            _make(state, Move.named(answer))


def _make(state: State, move: Move) -> None:
    kept, earned = without(state.dice, move.dice), move.means == "earned"
    if earned:
        state.reroll = ()
        state.tell("reroll", dice=[die.name for die in move.dice])
    else:
        uses = list(state.mecha.uses)
        uses.remove(move.means)
        state.refit(state.pilot, uses=tuple(uses))
        state.tell("ability", ability=move.means, die=move.dice[0].name, face=move.face or None)
    if move.face:
        kept.append(Die(move.dice[0].colour, move.face, changed=True))
    else:
        red = sum(die.colour == "red" for die in move.dice)
        state.next(Throw(red, len(move.dice) - red, by_ability=not earned))
    state.dice = tuple(sorted(kept))


def _strike(state: State, combination: str) -> None:
    damage, state.next_bonus = damage_of(state, combination), bonuses(state.dice).get(combination, "")
    state.life, state.reroll = max(0, state.life - damage), ()
    dice, bonus = [die.name for die in state.dice], state.next_bonus or None
    state.tell("strike", combination=combination, dice=dice, damage=damage, bonus=bonus, life=state.life)
    if not state.life:
        state.end("won")
    elif bonus == "unlock":
        state.next_bonus = ""
        state.next(FreeUnlock())
