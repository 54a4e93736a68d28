"""A game in play at the table: one throw or press, and then all that follows from it unasked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Generic, TypeVar, get_args

from tableside_firmware.game import Option, Prompt
from tableside_firmware.game.prompts import BOX_ROLLS, Whose
from tableside_firmware.storage.timeline import Step, Timeline
from tableside_rules.game import Answer, Dice, End, Event, Roll, RulesError

S = TypeVar("S")

OWN = "own "
"""Marks the player's own dice among those that the box has rolled."""


@dataclass(frozen=True)
class Preferences:
    """How this table likes to play."""

    box_rolls: str = "dull"
    wait_for_enemy: bool = False

    def box_rolls_for(self, option: Option) -> bool:
        return get_args(Whose).index(option.whose) <= BOX_ROLLS.index(self.box_rolls)

    def player_throws_for(self, option: Option) -> bool:
        return option.any_dice or (bool(option.dice) and not self.box_rolls_for(option))

    def runs_by_itself(self, option: Option) -> bool:
        waits = option.enemy_turn and self.wait_for_enemy
        own_dice = bool(option.dice) and option.whose == "player"
        return not (option.decision or waits or own_dice or self.player_throws_for(option))


class Match(Generic[S]):
    """Every public method stores what it did before it returns."""

    def __init__(self, timeline: Timeline[S], preferences: Callable[[], Preferences] = Preferences) -> None:
        self.timeline, self.game, self._steps = timeline, timeline.game, timeline.steps
        self._preferences = preferences
        self._prompted: tuple[Step[S], Prompt] | None = None

    @property
    def over(self) -> bool:
        return isinstance(self.timeline.request, End)

    def state_at(self, option: Option | None = None) -> S:
        """As things stand on the table at that option, or at the default."""
        ahead: S | None = None if self.over else (option or self.prompt.default).ahead
        return self.timeline.state if ahead is None else ahead

    @property
    def prompt(self) -> Prompt:
        last = self._steps[-1]
        if self._prompted is None or self._prompted[0] is not last:
            self._prompted = last, self.game.prompt(last.state, last.held)
        return self._prompted[1]

    @property
    def latest(self) -> int:
        """The number of the player's last step. Any after it ran by themselves."""
        return next(number for number in reversed(range(len(self._steps))) if not self._steps[number].by_box)

    def since(self, number: int) -> tuple[S, list[Event]]:
        """The state before that step, and the events from there on."""
        events = [event for step in self._steps[number:] for event in step.events]
        return self._steps[max(0, number - 1)].state, events

    def dice_since(self, number: int) -> bool:
        """Whether that step or a later one has shown dice that could sway a choice."""
        before, now = self._steps[number - 1].rolled, self._steps[-1].rolled
        rolled = (kind.removeprefix(OWN) for kind in now if now[kind] != before.get(kind))
        thrown = any(step.thrown for step in self._steps[number:])
        return thrown or not all(self.game.purposes[purpose].dull for purpose in rolled)

    def trial(self, before: int | None = None) -> "Match[S]":
        """A copy with no save, to try things in; if asked, only of the steps before that one."""
        timeline = Timeline(self.game, self.timeline.setup, self.timeline.seed, self._steps[:before], None)
        return Match(timeline, self._preferences)

    def start(self) -> None:
        self._run_on()
        self.timeline.store()

    def take(self, option: Option, thrown: Dice | None = None) -> None:
        """Take an option with the dice that the player threw, or else with the box's."""
        self._take(option, thrown)
        self.timeline.store()

    def edit(self, name: str, *edit: str) -> None:
        """Set keys to values by hand. Nothing runs on, because more edits may follow. Raises RulesError."""
        state, events = self.state_at(), []
        for key, value in zip(edit[::2], edit[1::2], strict=True):
            state, more = self.game.edited(state, key, value)
            events += more
        same_request = self.game.rules.request(state) == self.timeline.request
        self._append(name)
        self._amend(state=state, events=events, edit=list(edit), **({} if same_request else {"held": {}}))
        self.timeline.store()

    def remember(self, colours: Mapping[str, Sequence[Any]]) -> None:
        self._amend(colours=colours)
        self.timeline.store()

    def go_to(self, number: int) -> list[Step[S]]:
        """Undo or redo, so that that step is the last. Returns the steps in between."""
        line, last = [*self._steps, *self.timeline.undone], len(self._steps) - 1
        self.adopt(line[: number + 1])
        return line[min(number, last) + 1 : max(number, last) + 1]

    def answer(self, answer: Answer) -> None:
        """One answer as a step of its own, with nothing running on. Raises RulesError."""
        state, events = self.game.rules.answer(self.timeline.state, answer)
        name = answer if isinstance(answer, str) else " ".join(answer)
        self.adopt([*self._steps, Step(name, state, [answer], events, rolled=self._steps[-1].rolled)])

    def cut_back_to(self, steps: Sequence[Step[S]]) -> None:
        """Drop steps that broke down, so that they cannot be redone."""
        self._steps[:] = steps
        self.timeline.forget_undone()

    def resign(self) -> None:
        state = self.state_at()
        self._append("Resign")
        self._amend(state=state, resigned=True)
        self.timeline.store()

    def corrected(self, number: int, thrown: Dice) -> tuple[list[Step[S]], int]:
        """The steps if that one had had those dice, and how many of the player's later ones no longer fit."""
        misread, *later = (step for step in self._steps[number:] if not step.by_box)
        trial = self.trial(number)
        trial.take(Option(misread.name, "", answers=tuple(misread.chosen)), thrown)
        while later and trial._repeat(later[0]):
            later.pop(0)
        return trial.timeline.steps, len(later)

    def adopt(self, steps: list[Step[S]]) -> None:
        self._steps[:] = steps
        self.timeline.store()

    def _repeat(self, step: Step[S]) -> bool:
        """Do the same again, if that is still on offer."""
        if step.edit:
            try:
                self.edit(step.name, *step.edit)
            except RulesError:
                return False
            return True
        for option in [] if self.over else self.prompt.options:
            room = {**option.dice, **option.spare}
            fits = all(len(values) <= room.get(purpose, 0) for purpose, values in step.dice.items())
            if (fits or option.any_dice) and step.began_with(option):
                self.take(option, step.dice if step.thrown else None)
                return True
        return False

    def _take(self, option: Option, thrown: Dice | None) -> None:
        self._begin(option, by_box=False)
        if thrown:
            self._amend(dice=thrown, thrown=True)
            self._hold(thrown)
        else:
            self._amend(dice=self._roll(option))
        self._run_on()

    def _run_on(self) -> None:
        while not isinstance(request := self.timeline.request, End):
            last = self._steps[-1]
            if isinstance(request, Roll) and (dice := request.taken_from(last.held)):
                self._amend(held={p: values for p, values in last.held.items() if p not in dice})
                self._answer(dice)
            elif not self._preferences().runs_by_itself(option := self.prompt.default):
                return
            elif self._is_a_step_of_its_own(option):
                self._begin(option, by_box=True)
                self._amend(dice=self._roll(option))
            else:
                self._choose(option)
                self._roll(option)

    def _is_a_step_of_its_own(self, option: Option) -> bool:
        """Undo must be able to stop wherever the player could have chosen otherwise."""
        last = self._steps[-1]
        passes_a_choice = bool(option.answers) and (last.by_box or bool(last.dice))
        return option.enemy_turn or passes_a_choice or len(self._steps) == 1

    def _begin(self, option: Option, by_box: bool) -> None:
        self._append(option.name)
        self._amend(by_box=by_box, chosen=list(option.answers))
        self._choose(option)

    def _append(self, name: str) -> None:
        last = self._steps[-1]
        self._steps.append(Step(name, last.state, held=last.held, rolled=last.rolled, colours=last.colours))

    def _choose(self, option: Option) -> None:
        for answer in option.answers:
            self._answer(answer)

    def _answer(self, answer: Answer) -> None:
        last = self._steps[-1]
        state, events = self.game.rules.answer(last.state, answer)
        self._amend(state=state, answers=[*last.answers, answer], events=last.events + events)
        self._amend(held=self.game.held_dice(state, events, last.held))

    def _roll(self, option: Option) -> Dice:
        """The box's dice depend only on the seed and on how many came before, so undo is no re-roll."""
        rolled, dice = dict(self._steps[-1].rolled), {}
        for purpose, count in option.dice.items():
            kind = OWN * (option.whose == "player") + purpose
            sides = self.game.purposes[purpose].sides
            first = rolled.get(kind, 0)
            rolled[kind] = first + count
            draws = (Random(f"{self.timeline.seed} {kind} {n}").random() for n in range(first, first + count))
            dice[purpose] = [1 + int(draw * sides) for draw in draws]
        self._amend(rolled=rolled)
        self._hold(dice)
        return dice

    def _hold(self, dice: Dice) -> None:
        held = self._steps[-1].held
        held = {**held, **{purpose: [*held.get(purpose, ()), *dice[purpose]] for purpose in dice}}
        self._amend(held=self.game.held_dice(self.timeline.state, (), held))

    def _amend(self, **changes: object) -> None:
        self._steps[-1] = replace(self._steps[-1], **changes)  # type: ignore[arg-type]
