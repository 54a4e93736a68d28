"""The game in play: the last result, the next prompt, and what a throw or a press does to it."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tableside_firmware.core.batches import Batch, next_batch
from tableside_firmware.core.cubes.follower import Follower
from tableside_firmware.core.cubes.meaning import Meaning
from tableside_firmware.core.history import History, Step
from tableside_firmware.core.host import Line, Option
from tableside_firmware.core.match import Match
from tableside_firmware.pages.confirm import Confirm
from tableside_firmware.pages.dice_entry import NO_SUCH_FACE, CheckDice, TypeDice, face
from tableside_firmware.pages.log import Log
from tableside_firmware.pages.main_menu import MainMenu
from tableside_firmware.pages.out_of_place import OutOfPlace
from tableside_firmware.pages.page import Page, Table
from tableside_firmware.pages.setup import NewGame
from tableside_firmware.pages.sheet_words import SheetWords
from tableside_firmware.pages.show_dice import ShowDice
from tableside_firmware.pages.views import Views
from tableside_firmware.screens.prompt import PromptScreen
from tableside_rules.game import Dice, End
from tableside_vision.dice import Die, Frame, Reading
from tableside_vision.read.look import Look

CLEAR_THE_DICE = "Clear the dice"
DIE_ON_SHEET = "Die on sheet: throw again"


def start_game(table: Table) -> None:
    """With the table's set-up, once the box knows the player's dice."""
    if table.has_camera and not table.settings.dice and table.habits().box_rolls in ("nothing", "dull"):
        table.pages.append(ShowDice(table, then=partial(start_game, table)))
        return
    table.seed += 1
    match = Match(History.begin(table.game, table.setup, table.seed, table.new_save()), table.habits)
    match.start()
    resume_game(table, match, previous=table.match)


def resume_game(table: Table, match: Match[Any], previous: Match[Any] | None = None) -> None:
    table.match = match
    table.pages[:] = [Play(table, match, previous)]


@dataclass
class _Moment:
    """What is selected or remarked at one step, and goes with it."""

    step: Step[Any]
    row: int = 0
    column: int = 0
    remark: str = ""
    chosen: tuple[str, ...] = ()
    """What the cubes were taken to mean."""
    refused: tuple[Die, ...] = ()
    taken_back: tuple[str, Any] | None = None
    """After an undo or a correction: its headline, and the state that the table still shows."""


class Play(Page):
    def __init__(self, table: Table, match: Match[Any], previous: Match[Any] | None) -> None:
        """Undo goes on from the start of this game into the `previous` one."""
        super().__init__(table)
        self._match, self._history, self._previous = match, match.history, previous
        self._moment = _Moment(match.history.steps[-1])
        self._follower = Follower(match)
        self._words = SheetWords(table, match, self._follower)
        self._sheet = table.sheet
        """As last seen, even if it has gone from view since."""

    @property
    def _now(self) -> _Moment:
        if self._moment.step is not self._history.steps[-1]:
            self._moment = _Moment(self._history.steps[-1])
        return self._moment

    @property
    def _option(self) -> Option:
        return self._match.prompt.rows[self._now.row][self._now.column]

    @property
    def _batch(self) -> Batch | None:
        """What the player is to throw now, if anything."""
        if self._match.over or not self.table.habits().player_throws_for(self._option):
            return None
        return next_batch(self._option, self.table.game.purposes, self.table.settings.dice)

    def screen(self) -> PromptScreen:
        now, request = self._now, self._history.request
        screen = self._end(request) if isinstance(request, End) else self._prompt()
        remarks = [now.remark, *now.chosen, self._history.trouble.brief if self._history.trouble else ""]
        before, events = self._match.since(self._match.latest)
        dice = list(self._history.steps[self._match.latest].dice.values())
        if now.taken_back:
            (headline, before), events, dice = now.taken_back, [], []
            remarks.append(headline)
        after = self._match.state_at(None if self._match.over else self._option)
        result = self.table.game.summary(before, after, events, self.table.settings.cubes)
        lines = [
            *(Line(remark, remark) for remark in remarks if remark),
            *result,
            *self._words.cube_lines(before, after),
            *screen.lines,
            *self._words.pencil_notice(before),
        ]
        return replace(
            screen, lines=lines, dice=[[die.value for die in now.refused]] if now.refused else dice
        )

    def _prompt(self) -> PromptScreen:
        game, prompt, option, batch = self.table.game, self._match.prompt, self._option, self._batch
        main, note, asides = option.main, option.note, game.asides(self._match.state_at(option))
        asides = [*self._about_the_sheet(), *map(self._words.coloured, asides)]
        if batch:
            begun = any(group.purpose in self._now.step.held for group in batch.groups)
            main = f"Throw {batch.count} more" if begun else f"Throw {batch.count}"
            note = batch.colours or note or batch.named(game.purposes)
            if not self.table.has_camera or self.table.camera_lost:
                asides = ["No camera: OK to type", *asides]
        elif option.dice:
            main = main or f"OK: roll {sum(option.dice.values())}"
        up, down = ("", "") if self._now.row else (prompt.up, prompt.down)
        along = len(prompt.rows[self._now.row]) > 1
        return PromptScreen(
            self._words.coloured(option.caption),
            main,
            note,
            option.corner,
            up=up if along or len(prompt.rows) > 1 else None,
            down=down if along else None,
            lines=option.preview,
            asides=asides,
        )

    def _about_the_sheet(self) -> list[str]:
        if self._sheet and not self.table.sheet and self.table.settings.cubes != "none":
            return ["The sheet is out of view"]
        first_choice = not any(step.chosen for step in self._history.steps)
        return ["Choose by cube, or by OK"] * bool(
            self._follower.watching and first_choice and self._option.ways
        )

    def _end(self, end: End) -> PromptScreen:
        main, how = f"You win: {end.score}", f"score {end.score}"
        if end.result == "lost":
            main, how = "You lose", self.table.game.progress(self._history.state).lower()
        return PromptScreen(f"Game over: {how}", main, "OK: rematch    ▼ new game")

    def press(self, key: str) -> None:
        now = self._now
        refused, now.refused, now.remark = now.refused, (), ""
        match key:
            case "back" if now.row:
                now.row = now.column = 0
            case "back":
                self._undo()
            case "hold-back":
                self._open_log()
            case "hold-ok":
                self.open(MainMenu(self.table, self._match, self._open_log, self._open_new_game))
            case "hold-up" | "hold-down":
                self.open(Views(self.table, self._match, key == "hold-down"))
            case "ok" if self._match.over:
                self.table.setup = self._history.setup
                start_game(self.table)
            case "down" if self._match.over:
                self._open_new_game()
            case _ if self._match.over:
                pass
            case "up" | "down":
                self._select(key)
            case "ok" if refused and (batch := self._batch):
                self.open(CheckDice(self.table, batch, refused, partial(self._match.take, self._option)))
            case _:
                self._take(key)

    def _select(self, key: str) -> None:
        now, rows = self._now, self._match.prompt.rows
        if key == "up" and len(rows) > 1:
            now.row, now.column = (now.row + 1) % len(rows), 0
        else:
            now.column = (now.column + (1 if key == "down" else -1)) % len(rows[now.row])

    def _take(self, key: str) -> None:
        option, batch = self._option, self._batch
        if key.isdecimal() and not self.table.has_camera and option.dice and option.whose == "player":
            batch = next_batch(option, self.table.game.purposes, {})  # real dice are welcome at any time
        if batch is None:
            if key == "ok":
                self._match.take(option)
        elif key == "ok" or face(key):
            self.open(page := TypeDice(self.table, batch, partial(self._match.take, option)))
            if face(key):
                page.press(key)
        else:
            self._now.remark = NO_SUCH_FACE

    def sheet(self, look: Look) -> None:
        if look.sheet and self._batch and look.sheet.dice > (self._sheet.dice if self._sheet else 0):
            self._now.remark = DIE_ON_SHEET
        self.settle()
        if look.lingering and self._words.misplaced() and not self._match.over:
            self.open(OutOfPlace(self.table, self._words, self._overrule))

    def settle(self) -> None:
        self._look()
        if meant := self._follower.meaning():
            self._take_from_cubes(meant)
        elif not self._match.over and (shown := self._follower.shown_by_cubes(self._match.prompt.rows[0])):
            self._now.row, self._now.column = 0, self._match.prompt.rows[0].index(shown)
            self._look()

    def _look(self) -> None:
        now, self._sheet = self._now, self.table.sheet or self._sheet
        self._follower.look(
            self.table.sheet, self.table.settings.cubes, None if self._match.over else self._option
        )
        now.step = self._history.steps[-1]  # learning a colour is no new moment

    def _take_from_cubes(self, meant: Meaning) -> None:
        self._follower.take(meant)
        undone = [f"Undid {option.name}" for option in meant.replaces[-1:] if not meant.options]
        taken = [words for option in meant.options for words in (f"✓ {option.name}", option.warning)]
        self._now.chosen = (*undone, *taken)
        self._look()

    def _overrule(self) -> None:
        if meant := self._follower.meaning(trusting=True):
            self._take_from_cubes(meant)
        else:
            self._follower.table_is_right()

    def throw(self, reading: Reading, frame: Frame) -> None:
        self.settle()
        now, batch = self._now, self._batch
        now.remark, now.refused = "", ()
        if batch is None:
            now.remark = "No throw needed now"
        elif not reading.sure:
            self.open(CheckDice(self.table, batch, reading.dice, partial(self._match.take, self._option)))
        elif fault := batch.fault(reading.dice):
            now.remark, now.refused = fault, reading.dice
        else:
            read = batch.sort(reading.dice).items()
            self._match.take(
                self._option, {purpose: [d.value for d in dice] for purpose, dice in read if dice}
            )
            if len(reading.dice) < batch.count:
                astray = self.table.sheet and self.table.sheet.dice and self._now.step.held
                self._now.remark = (
                    DIE_ON_SHEET if astray else f"Too few: kept {len(reading.dice)} of {batch.count}"
                )

    def muddle(self, muddled: bool) -> None:
        if muddled and self._batch:
            self._now.remark, self._now.refused = CLEAR_THE_DICE, ()
        elif self._now.remark == CLEAR_THE_DICE:
            self._now.remark = ""

    def _undo(self) -> None:
        shown = self._match.state_at()
        if step := self._match.undo():
            self._now.taken_back = f"Undid {step.name}", shown
        elif self._previous:
            self._history.discard()
            resume_game(self.table, self._previous)
        else:
            self._now.remark = "Nothing to undo"

    def _open_log(self) -> None:
        self.open(Log(self.table, self._match, self._correct))

    def _open_new_game(self) -> None:
        self.open(NewGame(self.table, partial(start_game, self.table)))

    def _correct(self, number: int, dice: Dice) -> None:
        self.back_to_play()
        if dice == self._history.steps[number].dice:
            return
        steps, lost = self._match.corrected(number, dice)

        def adopt() -> None:
            shown = self._match.state_at()
            self._match.adopt(steps)
            self._now.taken_back = "Corrected", shown

        if lost:
            self.open(Confirm(self.table, f"Later steps lost: {lost}", "Correct it?", adopt))
        else:
            adopt()
