"""The game in play: the last result, the next prompt, and what a throw or a press does to it."""

from dataclasses import replace
from functools import partial
from typing import Any

from tableside_firmware.core.batches import Batch, MisthrowError, next_batch
from tableside_firmware.core.history import History, Step
from tableside_firmware.core.host import Line, Option
from tableside_firmware.core.match import Match
from tableside_firmware.pages.dice_entry import NO_SUCH_FACE, CheckDice, TypeDice, face
from tableside_firmware.pages.log import Log
from tableside_firmware.pages.main_menu import MainMenu
from tableside_firmware.pages.page import Page, Table
from tableside_firmware.pages.setup import NewGame
from tableside_firmware.pages.show_dice import ShowDice
from tableside_firmware.pages.views import Views
from tableside_firmware.screens.prompt import PromptScreen
from tableside_rules.game import Dice, End
from tableside_vision.dice import Frame, Reading

CLEAR_THE_DICE = "Clear the dice"


def start_game(table: Table) -> None:
    """With the table's set-up, once the box knows the player's dice."""
    if table.has_camera and not table.settings.dice and table.habits().box_rolls in ("nothing", "dull"):
        table.pages.append(ShowDice(table, then=partial(start_game, table)))
        return
    table.seed += 1
    table.match = Match(History.begin(table.game, table.setup, table.seed, table.new_save()), table.habits)
    table.match.start()
    table.pages[:] = [Play(table, table.match)]


class Play(Page):
    def __init__(self, table: Table, match: Match[Any]) -> None:
        super().__init__(table)
        self._match, self._history = match, match.history
        self._step: Step[Any] | None = None
        self._keep_up()

    def _keep_up(self) -> None:
        """What is selected or remarked belongs to one step, and goes with it."""
        if self._step is not self._history.steps[-1]:
            self._step = self._history.steps[-1]
            self._row = self._column = 0
            self._put_back: list[Line] | None = None
            self._remark = ""
            self._refused: list[int] = []

    @property
    def _option(self) -> Option:
        return self._match.prompt.rows[self._row][self._column]

    @property
    def _batch(self) -> Batch | None:
        """What the player is to throw now, if anything."""
        if isinstance(self._history.request, End) or not self.table.habits().player_throws_for(self._option):
            return None
        return next_batch(self._option, self.table.game.purposes, self.table.settings.dice)

    def screen(self) -> PromptScreen:
        self._keep_up()
        game, state, request = self.table.game, self._history.state, self._history.request
        if self._put_back is None:
            before, events = self._match.since(self._match.latest)
            lines = game.summary(before, state, events, self.table.settings.cubes)
            dice = list(self._history.steps[self._match.latest].dice.values())
        else:
            lines, dice = list(self._put_back), []
        screen = self._end(request) if isinstance(request, End) else self._prompt()
        warnings = [self._remark, self._history.trouble.brief if self._history.trouble else ""]
        lines = [*(Line(words, words) for words in warnings if words), *lines, *screen.lines]
        return replace(screen, lines=lines, dice=[self._refused] if self._refused else dice)

    def _prompt(self) -> PromptScreen:
        prompt, option, batch = self._match.prompt, self._option, self._batch
        game, state = self.table.game, self._history.state
        for answer in option.answers if option.dice else ():  # as things will stand at the throw
            state, _ = game.rules.answer(state, answer)
        main, note, asides = option.main, option.note, game.asides(state)
        if batch:
            more = any(group.purpose in self._history.steps[-1].held for group in batch.groups)
            main, note = (
                f"Throw {batch.count}{' more' * more}",
                batch.colours or note or batch.named(game.purposes),
            )
            if not self.table.has_camera or self.table.camera_lost:
                asides = ["No camera: OK to type", *asides]
        elif option.dice:
            main = main or f"OK: roll {sum(option.dice.values())}"
        along = len(prompt.rows[self._row]) > 1
        up, down = prompt.up if along or len(prompt.rows) > 1 else None, prompt.down if along else None
        if self._row:
            down = "" if along else None
        return PromptScreen(option.caption, main, note, option.corner, up, down, (), option.preview, asides)

    def _end(self, end: End) -> PromptScreen:
        main, how = f"You win: {end.score}", f"score {end.score}"
        if end.result == "lost":
            main, how = "You lose", self.table.game.progress(self._history.state).lower()
        return PromptScreen(f"Game over: {how}", main, "OK: rematch    ▼ new game")

    def press(self, key: str) -> None:
        self._keep_up()
        self._remark, self._refused = "", []
        match key:
            case "back" if self._row:
                self._row = self._column = 0
            case "back":
                self._undo()
            case "hold-back":
                self._open_log()
            case "hold-ok":
                self.open(MainMenu(self.table, self._match, self._open_log, self._open_new_game))
            case "hold-up" | "hold-down":
                self.open(Views(self.table, self._match, key == "hold-down"))
            case _ if isinstance(self._history.request, End):
                self._after_the_end(key)
            case "up" | "down":
                self._select(key)
            case _:
                self._take(key)

    def _select(self, key: str) -> None:
        rows = self._match.prompt.rows
        if key == "up" and len(rows) > 1:
            self._row, self._column = (self._row + 1) % len(rows), 0
        else:
            self._column = (self._column + (1 if key == "down" else -1)) % len(rows[self._row])

    def _take(self, key: str) -> None:
        option, batch = self._option, self._batch
        if key.isdecimal() and not self.table.has_camera and option.dice and option.whose == "player":
            batch = next_batch(option, self.table.game.purposes, {})  # real dice are welcome at any time
        if batch is None:
            if key == "ok":
                self._match.take(option)
        elif key == "ok":
            self.open(TypeDice(self.table, batch, partial(self._match.take, option)))
        elif face(key):
            self.open(page := TypeDice(self.table, batch, partial(self._match.take, option)))
            page.press(key)
        else:
            self._remark = NO_SUCH_FACE

    def throw(self, reading: Reading, frame: Frame) -> None:
        self._keep_up()
        self._remark, self._refused = "", []
        if (batch := self._batch) is None:
            self._remark = "No throw needed now"
            return
        take = partial(self._match.take, self._option)
        try:
            if not reading.sure:
                self.open(CheckDice(self.table, batch, reading.dice, take))
                return
            read = batch.sort(reading.dice)
        except MisthrowError as error:
            self._remark, self._refused = str(error), [die.value for die in reading.dice]
            return
        take({purpose: [die.value for die in dice] for purpose, dice in read.items() if dice})
        self._keep_up()
        if len(reading.dice) < batch.count and self._history.steps[-1].held:
            self._remark = f"Too few: {len(reading.dice)} of {batch.count}"

    def muddle(self, muddled: bool) -> None:
        self._keep_up()
        if muddled and self._batch:
            self._remark, self._refused = CLEAR_THE_DICE, []
        elif self._remark == CLEAR_THE_DICE:
            self._remark = ""

    def _undo(self) -> None:
        before = self._history.state
        if step := self._match.undo():
            self._say_what_changed(before, Line(f"Undid {step.name}", f"Undid {step.name.split(' at ')[0]}"))
        else:
            self._remark = "Nothing to undo"

    def _open_log(self) -> None:
        self.open(Log(self.table, self._match, self._correct))

    def _correct(self, number: int, dice: Dice) -> None:
        self.back_to_play()
        if dice != self._history.steps[number].dice:
            before = self._history.state
            dropped = self._match.correct(number, dice)
            headline = f"Corrected; {dropped} undone" if dropped else "Corrected"
            self._say_what_changed(before, Line(headline, headline))

    def _say_what_changed(self, before: Any, headline: Line) -> None:
        self._keep_up()
        changes = self.table.game.summary(before, self._history.state, [], self.table.settings.cubes)
        self._put_back = [headline, *changes]

    def _after_the_end(self, key: str) -> None:
        if key == "ok":
            self.table.setup = self._history.setup
            start_game(self.table)
        elif key == "down":
            self._open_new_game()

    def _open_new_game(self) -> None:
        self.open(NewGame(self.table, partial(start_game, self.table)))
