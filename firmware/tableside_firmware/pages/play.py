"""The game in play: the last result, the next prompt, and what a throw or a press does to it."""

from contextlib import suppress
from functools import partial
from typing import Any

from tableside_firmware.core.batches import next_batch
from tableside_firmware.core.content import carried_over
from tableside_firmware.core.cubes.follower import Follower
from tableside_firmware.core.cubes.meaning import Meaning
from tableside_firmware.core.history import History
from tableside_firmware.core.match import Match
from tableside_firmware.pages.confirm import Confirm
from tableside_firmware.pages.dice_entry import CheckDice, TypeDice, face, no_such_face
from tableside_firmware.pages.log import Log
from tableside_firmware.pages.main_menu import MainMenu
from tableside_firmware.pages.menu import Command
from tableside_firmware.pages.moment import Moment
from tableside_firmware.pages.out_of_place import OutOfPlace
from tableside_firmware.pages.page import ARROWS, Page, Table
from tableside_firmware.pages.saved_games import SavedGames
from tableside_firmware.pages.setup import NewGame, layout_in_view, suit_the_sheet
from tableside_firmware.pages.sheet_words import SheetWords
from tableside_firmware.pages.show_dice import ShowDice
from tableside_firmware.pages.views import Views
from tableside_firmware.screens.canvas import Screen
from tableside_rules.game import Dice
from tableside_vision.dice import Frame, Reading
from tableside_vision.read.look import Look

CLEAR_THE_DICE = "Clear the dice"
DIE_ON_SHEET = "Die on sheet: throw again"


def start_game(table: Table) -> None:
    """With the table's set-up, once the box knows the player's dice."""
    if table.has_camera and not table.settings.dice and table.habits().box_rolls in ("nothing", "dull"):
        table.pages.append(ShowDice(table, then=partial(start_game, table)))
        return
    suit_the_sheet(table)
    table.seed += 1
    save = table.shelf.new() if table.shelf else None
    match = Match(History.begin(table.next_game, table.setup, table.seed, save), table.habits)
    match.start()
    resume_game(table, match, previous=table.match)


def rematch(table: Table, match: Match[Any]) -> None:
    table.next_game = table.game
    table.setup = carried_over(table.game, match.history.setup, table.setup)
    start_game(table)


def resume_game(table: Table, match: Match[Any], previous: Match[Any] | None = None) -> None:
    table.match = match
    if table.shelf:
        table.shelf.hold(match.history)
    table.pages[:] = [Play(table, match, previous)]


def saved_games(table: Table) -> list[Command]:
    """For a menu."""
    if not table.shelf:
        return []
    page = partial(SavedGames, table, table.shelf, partial(resume_game, table))
    return [Command("Saved games", lambda: table.pages.append(page()))]


class Play(Page):
    def __init__(self, table: Table, match: Match[Any], previous: Match[Any] | None) -> None:
        """Undo goes on from the start of this game into the `previous` one."""
        super().__init__(table)
        self._match, self._history, self._previous = match, match.history, previous
        self._moment = Moment(table, match, match.history.steps[-1])
        row, column = match.history.selected
        with suppress(IndexError):  # the options may have changed since it was saved
            if not match.over and match.prompt.rows[row][column]:
                self._moment.row, self._moment.column = row, column
        self.follower = Follower(match)
        self._words = SheetWords(table, match, self.follower)
        self._dice_on_sheet = 0
        self._said_of_sheet = ""

    @property
    def now(self) -> Moment:
        if self._moment.step is not self._history.steps[-1]:
            self._moment = Moment(self.table, self._match, self._history.steps[-1])
        return self._moment

    @property
    def needs_camera(self) -> bool:
        return bool(self.now.batch or self.table.sheet)

    def screen(self) -> Screen:
        return self.now.screen(self._words)

    def press(self, key: str) -> None:
        now = self.now
        refused, now.refused, now.remark = now.refused, (), ""
        match key:
            case "back" if now.row:
                now.row = now.column = 0
            case "back":
                self._undo()
            case "hold-back":
                self._open_log()
            case "hold-ok":
                self.open(
                    MainMenu(now, self._open_log, self._open_new_game, self.go_to, saved_games(self.table))
                )
            case "hold-up" | "hold-down":
                self.open(Views(self.table, self._match, key == "hold-down"))
            case "ok" if self._match.over:
                rematch(self.table, self._match)
            case "down" if self._match.over:
                self._open_new_game()
            case _ if self._match.over:
                pass
            case "up" | "down" if not now.arrows_type:
                now.select(key)
            case "ok" if refused and (batch := self.now.batch):
                self.open(CheckDice(self.table, batch, refused, partial(self._match.take, self.now.option)))
            case _:
                self._take(key)

    def _take(self, key: str) -> None:
        option, batch = self.now.option, self.now.batch
        if key.isdecimal() and not self.table.has_camera and option.dice and option.whose == "player":
            batch = next_batch(option, self.table.game.purposes, {})  # real dice are welcome at any time
        if batch is None:
            if key == "ok":
                self._match.take(option)
        elif key in ("ok", *ARROWS) or face(key, batch.sides):
            self.open(page := TypeDice(self.table, batch, partial(self._match.take, option)))
            if key != "ok":
                page.press(key)
        else:
            self.now.remark = no_such_face(batch.sides)

    def sheet(self, look: Look) -> None:
        before, self._dice_on_sheet = self._dice_on_sheet, look.sheet.dice if look.sheet else 0
        if self._dice_on_sheet > before and self.now.batch:
            self.now.remark = DIE_ON_SHEET
        self.settle()
        if look.lingering and self._words.misplaced() and not self._match.over:
            self.open(OutOfPlace(self.table, self._words, self._overrule))

    def settle(self) -> None:
        self._look()
        if meant := self.follower.meaning():
            self._take_from_cubes(meant)
        elif not self._match.over and (shown := self.follower.shown_by_cubes(self._match.prompt.rows[0])):
            self.now.row, self.now.column = 0, self._match.prompt.rows[0].index(shown)
            self._look()
        self._history.selected = self.now.row, self.now.column
        if layout := layout_in_view(self.table, self.table.game):
            words = self.table.game.wrong_sheet(self._history.state, layout)
            if words not in ("", self._said_of_sheet):
                self.now.remark = self._said_of_sheet = words

    def _look(self) -> None:
        now = self.now
        self.follower.look(
            self.table.sheet, self.table.settings.cubes, None if self._match.over else self.now.option
        )
        now.step = self._history.steps[-1]  # learning a colour is no new moment

    def _take_from_cubes(self, meant: Meaning) -> None:
        self.follower.take(meant)
        undone = [f"Undid {option.name}" for option in meant.replaces[-1:] if not meant.options]
        taken = [words for option in meant.options for words in (f"✓ {option.name}", option.warning)]
        self.now.chosen = (*undone, *taken)
        self._look()

    def _overrule(self) -> None:
        if meant := self.follower.meaning(trusting=True):
            self._take_from_cubes(meant)
        else:
            self.follower.table_is_right()

    def throw(self, reading: Reading, frame: Frame) -> None:
        self.settle()
        now, batch = self.now, self.now.batch
        now.remark, now.refused = "", ()
        if batch is None:
            now.remark = "No throw needed now"
        elif batch.numbered:
            now.remark = f"OK, to type the d{batch.sides}"
        elif not reading.sure:
            self.open(CheckDice(self.table, batch, reading.dice, partial(self._match.take, self.now.option)))
        elif fault := batch.fault(reading.dice):
            now.remark, now.refused = fault, reading.dice
        else:
            read = batch.sort(reading.dice).items()
            self._match.take(
                self.now.option, {purpose: [d.value for d in dice] for purpose, dice in read if dice}
            )
            if len(reading.dice) < batch.count:
                astray = self.table.sheet and self.table.sheet.dice and self.now.step.held
                self.now.remark = (
                    DIE_ON_SHEET if astray else f"Too few: kept {len(reading.dice)} of {batch.count}"
                )

    def muddle(self, muddled: bool) -> None:
        if muddled and self.now.batch:
            self.now.remark, self.now.refused = CLEAR_THE_DICE, ()
        elif self.now.remark == CLEAR_THE_DICE:
            self.now.remark = ""

    def _undo(self) -> None:
        shown = self._match.state_at()
        if step := self._match.undo():
            self.now.taken_back = f"Undid {step.name}", shown
        elif self._previous:
            if self.table.shelf and self._history.untouched:
                self.table.shelf.discard(self._history)
            resume_game(self.table, self._previous)
        else:
            self.now.remark = "Nothing to undo"

    def go_to(self, number: int) -> None:
        """Undo or redo as far as that step."""
        self.back_to_play()
        shown, verb = self._match.state_at(), "Undid" if number < len(self._history.steps) else "Redid"
        steps = self._match.go_to(number)
        self.now.taken_back = f"{verb} {steps[0].name if len(steps) == 1 else f'{len(steps)} steps'}", shown

    def _open_log(self) -> None:
        self.open(Log(self.table, self._match, self.correct))

    def _open_new_game(self) -> None:
        self.open(NewGame(self.table, partial(start_game, self.table)))

    def correct(self, number: int, dice: Dice) -> None:
        self.back_to_play()
        if dice == self._history.steps[number].dice:
            return
        steps, lost = self._match.corrected(number, dice)

        def adopt() -> None:
            shown = self._match.state_at()
            self._match.adopt(steps)
            self.now.taken_back = "Corrected", shown

        if lost:
            self.open(Confirm(self.table, f"Later steps lost: {lost}", "Correct it?", adopt))
        else:
            adopt()
