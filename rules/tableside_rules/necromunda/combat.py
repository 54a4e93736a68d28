"""Hand-to-hand: each pair in base contact fights one bout in every turn."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from tableside_rules.game import Choice, Dice, Roll
from tableside_rules.necromunda.harm import Harm, finish_off
from tableside_rules.necromunda.state import Fighter, State, Step

GROUNDS = ("level", "a-higher", "b-higher")
OBSTACLE = "obstacle"
PURPOSES = ("gang-a", "gang-b")

B = TypeVar("B", bound="Bout")


def attack_dice(fighter: Fighter) -> int:
    hands_full = any(
        it.two_handed or it.kind in ("basic", "special", "heavy") for it in fighter.profile.weapons
    )
    return fighter.profile.a + (sum(it.strikes for it in fighter.weapons) >= 2 and not hands_full)


@dataclass(frozen=True)
class Combat(Step):
    def run(self, state: State, answer: None) -> None:
        finish_off(state)
        bouts, met = [], Counter[str]()
        for a, b in state.fights:
            if not state[a].casualty and not state[b].casualty:
                bouts.append(Ground((a, b), allies=(met[b], met[a])))
                met.update((a, b))
        state.next(*bouts)


@dataclass(frozen=True)
class Bout(Step):
    """What its steps share. Each pair of values has side a's first, and `who` is a place in them."""

    fighters: tuple[str, ...]
    allies: tuple[int, ...] = (0, 0)
    """Who have fought the opponent before him in this phase."""
    ground: str = "level"
    dice: tuple[tuple[int, ...], ...] = ()
    parried: int = 0

    def then(self, kind: type[B], **changes: Any) -> B:
        return kind(**(vars(self) | changes))

    def applies(self, state: State) -> bool:
        return self.fighters in state.fights and not any(state[it].casualty for it in self.fighters)

    def charged(self, state: State, who: int) -> bool:
        fighter = state[self.fighters[who]]
        return fighter.did == "charged" and fighter.side == state.side

    def bonuses(self, state: State, who: int) -> dict[str, int]:
        """All of his score that is known before the dice."""
        fighter, charged = state[self.fighters[who]], self.charged(state, who)
        return {
            "WS": fighter.ws,
            "charge": int(charged),
            "higher": int(self.ground.startswith(f"{fighter.side}-")),
            "encumbered": -fighter.encumbered,
            "obstacle": -(charged and OBSTACLE in self.ground),
            "allies": self.allies[who],
        }

    def score(self, state: State, who: int) -> dict[str, int]:
        own, opposing = self.dice[who], self.dice[1 - who]
        luck = {"sixes": max(0, own.count(6) - 1), "fumbles": opposing.count(1)}
        parts = {"die": max(own), **self.bonuses(state, who), **luck}
        return {name: value for name, value in parts.items() if value}

    def hits(self, state: State) -> int:
        """Those that side a's fighter lands, or less than 0 if he takes them."""
        a, b = (sum(self.score(state, who).values()) for who in (0, 1))
        quick, slow = (state[it].profile.i for it in self.fighters)
        return a - b or (quick > slow) - (quick < slow)

    def parries(self, state: State) -> int:
        """Those of side a's fighter that are not cancelled, or less than 0 for side b's."""
        a, b = (sum(weapon.parry for weapon in state[it].weapons) for it in self.fighters)
        return a - b

    def parrier(self, state: State) -> int:
        return int(self.parries(state) < 0)

    def rerolled(self, state: State, die: int) -> tuple[tuple[int, ...], ...]:
        """The dice after a parry."""
        victim = 1 - self.parrier(state)
        return tuple((*sorted(own)[:-1], die) if who == victim else own for who, own in enumerate(self.dice))


@dataclass(frozen=True)
class Ground(Bout):
    def likeliest(self, state: State) -> str:
        higher = [it[0] for it in self.fighters if state[it].higher]
        return f"{higher[0]}-higher" if len(higher) == 1 else "level"

    def ask(self, state: State) -> Choice:
        charge = self.charged(state, 0) or self.charged(state, 1)
        return Choice("ground", (*GROUNDS, *(f"{ground} {OBSTACLE}" for ground in GROUNDS if charge)))

    def run(self, state: State, answer: str) -> None:
        for fighter in self.fighters:
            state.change(fighter, higher=answer.startswith(f"{fighter[0]}-"))
        state.next(self.then(Clash, ground=answer))


@dataclass(frozen=True)
class Clash(Bout):
    def ask(self, state: State) -> Roll:
        return Roll(
            {PURPOSES[who]: attack_dice(state[self.fighters[who]]) + self.allies[who] for who in (0, 1)}
        )

    def run(self, state: State, answer: Dice) -> None:
        state.next(self.then(Parry, dice=tuple(tuple(answer[purpose]) for purpose in PURPOSES)))


@dataclass(frozen=True)
class Parry(Bout):
    """The dice are down, and stand unless someone parries."""

    def pays(self, state: State) -> bool:
        """Whether a parry does better on average than the dice as they lie."""
        gain = sum(
            replace(self, dice=self.rerolled(state, die)).hits(state) - self.hits(state)
            for die in range(1, 7)
        )
        return gain * self.parries(state) > 0

    def ask(self, state: State) -> Choice | None:
        return Choice("parry", ("parry", "accept")) if self.parried < abs(self.parries(state)) else None

    def run(self, state: State, answer: str | None) -> None:
        if answer == "parry":
            state.next(self.then(Reroll))
            return
        hits = self.hits(state)
        winner, loser = self.fighters if hits > 0 else reversed(self.fighters)
        scores = [self.score(state, who) for who in (0, 1)]
        state.tell(
            "bout",
            fighters=list(self.fighters),
            scores=scores,
            winner=winner if hits else None,
            hits=abs(hits),
        )
        if hits:
            state.next(Harm.by_hand(state, state[winner], loser, abs(hits)))


@dataclass(frozen=True)
class Reroll(Bout):
    def ask(self, state: State) -> Roll:
        return Roll({"parry": 1})

    def run(self, state: State, answer: Dice) -> None:
        who, die = self.parrier(state), answer["parry"][0]
        state.tell("parry", fighter=self.fighters[who], was=max(self.dice[1 - who]), die=die)
        state.next(self.then(Parry, dice=self.rerolled(state, die), parried=self.parried + 1))
