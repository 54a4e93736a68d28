"""An attack, from the spot and the cover to where each damage die lands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tableside_rules.game import Choice, Roll
from tableside_rules.mobile_frame_zero.harm import AttackStep, Dodge
from tableside_rules.mobile_frame_zero.state import TERRAIN, State
from tableside_rules.mobile_frame_zero.tables import BRICKS_PER_HIT, HAND, MOST_OF_A_KIND

OPEN, BEHIND_TERRAIN, BEHIND_FRAME = COVERS = ("open", "terrain", "frame")
HOLDS = "holds"
_ON_COVER = {BEHIND_TERRAIN: (4, 5), BEHIND_FRAME: (5,)}
_LEAST_TO_HIT = {HAND: 4, OPEN: 5, BEHIND_TERRAIN: 6, BEHIND_FRAME: 6}


def damage_dice(attack: int, spot: int, defence: int) -> int:
    return max(0, attack + spot - defence)


def hits(dice: Sequence[int], situation: str, cover_takes: int | None = None) -> tuple[int, int]:
    """On the target and on its cover, which is gone after `cover_takes` hits, if ever."""
    at_cover = sum(die in _ON_COVER.get(situation, ()) for die in dice)
    on_cover = at_cover if cover_takes is None else min(at_cover, cover_takes)
    through = min(dice.count(5), at_cover - on_cover)  # the 4s go first, and never reach the target
    return sum(die >= _LEAST_TO_HIT[situation] for die in dice) + through, on_cover


@dataclass(frozen=True)
class UseSpot(AttackStep):
    attack: int

    def ask(self, state: State) -> Choice | None:
        target = state.frames.get(self.target)
        helps = target and target.spot and damage_dice(self.attack, target.spot, target.defence or 0)
        return Choice("use-spot", ("yes", "no")) if helps else None

    def run(self, state: State, answer: Any) -> None:
        target = state.frames.get(self.target)
        defence, spot = (target.defence or 0, target.spot * (answer == "yes")) if target else (0, 0)
        if spot:
            state.mark(self.target, spot=0)
        dice = damage_dice(self.attack, spot, defence)
        figures = {"attack": self.attack, "spot": spot, "defence": defence, "dice": dice}
        state.tell("attack", frame=self.frame, target=self.target, **figures)
        if dice and target and state.frames[self.frame].range != HAND:
            state.next(FindCover(self.frame, self.target, dice))
        elif dice:
            state.next(RollDamage(self.frame, self.target, dice, HAND))  # terrain is hit as easily


def _bystanders(state: State, step: AttackStep) -> tuple[str, ...]:
    return tuple(
        key for key, it in state.frames.items() if it.whites and key not in (step.frame, step.target)
    )


@dataclass(frozen=True)
class FindCover(AttackStep):
    dice: int

    def ask(self, state: State) -> Choice:
        return Choice("cover", COVERS if _bystanders(state, self) else (OPEN, BEHIND_TERRAIN))

    def run(self, state: State, answer: Any) -> None:
        state.next(RollDamage(self.frame, self.target, self.dice, answer))


@dataclass(frozen=True)
class RollDamage(AttackStep):
    dice: int
    situation: str

    def ask(self, state: State) -> Roll:
        return Roll({"damage": self.dice})

    def run(self, state: State, answer: Any) -> None:
        state.next(Resolve(self.frame, self.target, tuple(answer["damage"]), self.situation))


@dataclass(frozen=True)
class Resolve(AttackStep):
    """What the cover is made of is asked only if these dice make it matter."""

    dice: tuple[int, ...]
    situation: str

    def ask(self, state: State) -> Choice | None:
        if 5 in self.dice and self.situation == BEHIND_TERRAIN:
            return Choice("cover-takes", (HOLDS, *map(str, range(1, hits(self.dice, self.situation)[1]))))
        if 5 in self.dice and self.situation == BEHIND_FRAME and (others := _bystanders(state, self)):
            return Choice("covering-frame", others)
        return None

    def run(self, state: State, answer: Any) -> None:
        screen = state.frames.get(answer)
        armoured = screen is not None and screen.systems.count("defence") == MOST_OF_A_KIND
        if screen:
            takes = None if armoured else screen.hits_left
        else:
            takes = None if answer in (None, HOLDS) else int(answer)
        on_target, on_cover = hits(self.dice, self.situation, takes)
        on_terrain = on_target if self.target == TERRAIN else 0 if screen else on_cover
        result = {"hits": on_target, "cover_hits": on_cover, "bricks": on_terrain * BRICKS_PER_HIT}
        facts = {"situation": self.situation, "dice": list(self.dice), "covering": screen and screen.key}
        state.tell("damage", frame=self.frame, target=self.target, **facts, **result)
        if on_target and self.target != TERRAIN:
            state.next(Dodge(self.target, on_target))
        if screen and not armoured:
            state.next(Dodge(screen.key, sum(die == 5 for die in self.dice)))
