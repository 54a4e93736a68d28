"""What is selected or remarked at one step of a game, and the screen that goes with it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tableside_firmware.game import Line, Odds, Option
from tableside_firmware.game.defaults import cut_short
from tableside_firmware.match.batches import Batch, next_batch
from tableside_firmware.match.match import Match
from tableside_firmware.match.outcome import ending
from tableside_firmware.screens.canvas import Screen, fit
from tableside_firmware.screens.font import SMALL
from tableside_firmware.screens.prompt import PromptScreen, StoryPage
from tableside_firmware.storage.timeline import Step
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dice_entry import shown_faces
from tableside_firmware.ui.sheet_words import SheetWords
from tableside_hardware.display import WIDTH
from tableside_rules.game import End
from tableside_vision.dice import Die

TOO_MUCH = "Much has changed. Hold", "▲ or ▼ to see it all"


@dataclass
class PromptState:
    context: Context
    match: Match[Any]
    step: Step[Any]
    row: int = 0
    column: int = 0
    remark: str = ""
    chosen: tuple[str, ...] = ()
    """What the cubes were taken to mean."""
    refused: tuple[Die, ...] = ()
    taken_back: tuple[str, Sequence[Any]] | None = None
    """After undos or a correction: the headline, and each state that the table may still show."""
    page: int | None = 0
    """Of the story, until the player has moved on."""

    @property
    def option(self) -> Option:
        return self.match.prompt.rows[self.row][self.column]

    @property
    def batch(self) -> Batch | None:
        """What the player is to throw now, if anything."""
        if self.match.over or not self.context.preferences().player_throws_for(self.option):
            return None
        reads_numerals = self.context.camera.present and self.context.start_up.version > 1
        return next_batch(self.option, self.context.game.purposes, self.context.settings.dice, reads_numerals)

    @property
    def own_batch(self) -> Batch | None:
        """Or, with no camera, those that the box would roll for the player: real dice are always welcome."""
        if self.batch or self.match.over or self.context.camera.present:
            return self.batch
        option = self.option
        return (
            next_batch(option, self.context.game.purposes, {})
            if option.dice and option.whose == "player"
            else None
        )

    @property
    def arrows_type(self) -> bool:
        """A numbered die is wanted, and Up and Down have no options to go through."""
        return bool(self.batch and self.batch.shape) and len(self.match.prompt.options) == 1

    def batch_for(self, dice: Sequence[Die]) -> Batch | None:
        """That these dice are held against. With no camera they are a photograph's, and may be numbered."""
        option, batch = self.option if not self.match.over else None, self.own_batch
        if option and batch and not self.context.camera.present:
            batch = next_batch(
                option, self.context.game.purposes, self.context.settings.dice, reads_numerals=True
            )
        return Batch.of(dice) if batch and not batch.groups else batch

    def select(self, key: str) -> None:
        rows = self.match.prompt.rows
        if key == "up" and len(rows) > 1:
            self.row, self.column = (self.row + 1) % len(rows), 0
        else:
            self.column = (self.column + (1 if key == "down" else -1)) % len(rows[self.row])

    def select_for_throw(self, option: Option) -> bool:
        """Bring up its own prompt, if it is taken by a throw of the player's."""
        if throws := self.context.preferences().player_throws_for(option):
            self.show(option)
        return throws

    def show(self, option: Option) -> None:
        rows, self.page = self.match.prompt.rows, None
        self.row = next(number for number, row in enumerate(rows) if option in row)
        self.column = rows[self.row].index(option)

    def screen(self, words: SheetWords) -> Screen:
        match, game, timeline = self.match, self.context.game, self.match.timeline
        screen = self._end(request) if isinstance(request := timeline.request, End) else self._prompt(words)
        remarks = [self.remark, *self.chosen, self.context.files.unsaved]
        before, events = match.since(match.latest)
        dice = shown_faces(timeline.steps[match.latest].dice, game.purposes)
        befores: Sequence[Any] = [before]
        if self.taken_back:
            (headline, befores), events, dice = self.taken_back, [], []
            remarks.append(fit(cut_short(headline), SMALL, WIDTH) or "")
        after = match.state_at(None if match.over else self.option)
        if not match.over and (why := game.hopeless(after)):
            remarks.append(why)
        results = [
            [*game.summary(each, after, events, self.context.settings.cubes), *words.cube_lines(each, after)]
            for each in befores
        ]
        lines = [
            *(Line(remark, remark) for remark in remarks if remark),
            *_merged(results),
            *(replace(it, brief="") if self.taken_back else it for it in screen.lines),
            *words.pencil_notice(befores[0]),
        ]
        screen = replace(screen, story=self.story())
        screen = replace(
            screen, lines=lines, dice=[[it.value for it in self.refused]] if self.refused else dice
        )
        if self.taken_back and screen.drawn().clipped:  # the log does not tell what many undos add up to
            screen = replace(screen, lines=[Line(it, it) for it in (*filter(None, remarks), *TOO_MUCH)])
        return screen if match.over or self.remark else game.illustrated(screen, after, self.option)

    def story(self) -> list[StoryPage]:
        """Of all that has happened since the player's last step, if anybody else had a turn in it."""
        game, state = self.context.game, self.step.state
        turns = [] if self.taken_back else game.turns(state, self.match.since(self.match.latest)[1])
        told = [(turn.title, game.story(state, turn)) for turn in turns]
        return (
            [page for _, pages in told for page in pages] if any(it and pages for it, pages in told) else []
        )

    def _prompt(self, words: SheetWords) -> PromptScreen:
        context, prompt, option, batch = self.context, self.match.prompt, self.option, self.batch
        odds = context.game.odds(self.step.state, option) if context.settings.odds else Odds()
        main, note = option.main, odds.note or option.note
        plans = map(words.coloured, context.game.asides(self.match.state_at(option)))
        asides = [*words.hints(option), *odds.asides, *plans]
        asides += ["Hold OK to redo"] * bool(self.taken_back and self.match.timeline.undone)
        blind = not context.camera.present or context.camera.lost
        if option.any_dice:
            main, note = "Ready", "No camera: ▼ picks dice" if blind else note
        elif batch:
            begun = any(group.purpose in self.step.held for group in batch.groups)
            main = f"Throw {batch.count}" + (f" {batch.shape}" if batch.shape else " more" * begun)
            note = batch.told(context.game.purposes) or note or batch.named(context.game.purposes)
            if batch.typed:
                asides = [f"Then {'▲▼' if self.arrows_type else 'OK,'} to type it in", *asides]
            elif blind:
                cause = context.camera.trouble.split(";")[0].capitalize() * context.camera.lost
                asides = [*[cut_short(cause)] * bool(cause), "No camera: OK to type", *asides]
        elif option.dice:
            main = main or f"OK: roll {sum(option.dice.values())}"
        up, down = ("", "") if self.row else (prompt.up, prompt.down)
        along = len(prompt.rows[self.row]) > 1
        return PromptScreen(
            words.coloured(option.caption),
            main,
            note,
            odds.corner or option.corner,
            up=up if along or len(prompt.rows) > 1 else None,
            down=down if along else None,
            lines=option.preview,
            asides=asides,
        )

    def _end(self, end: End) -> PromptScreen:
        main, how = ending(self.context.game, self.match.timeline.steps[-1], end)
        return PromptScreen((f"Game over: {how}", "Game over"), main, "OK: rematch    ▼ new game")


def _merged(results: Sequence[Sequence[Line]]) -> list[Line]:
    """The first, and then whatever the others say of something that it does not mention, if there is room."""
    lines = list(results[0])
    for result in results[1:]:
        said = {re.sub(r"[\d ]+$", "", line.text) for line in lines}
        lines += [replace(line, brief="") for line in result if re.sub(r"[\d ]+$", "", line.text) not in said]
    return lines
