"""The game in play: the last result, the next prompt, and what a throw or a press does to it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from tableside_firmware.game import Game, Option
from tableside_firmware.game.telling import GUIDE
from tableside_firmware.inputs import Throw
from tableside_firmware.match.asking import Asking, Cues, Tap
from tableside_firmware.match.batches import D6, Batch, Group
from tableside_firmware.match.by_dice import Slots, re_roll
from tableside_firmware.match.cubes.follower import Follower
from tableside_firmware.match.cubes.meaning import Meaning
from tableside_firmware.match.match import Match
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.storage.content import carried_over
from tableside_firmware.storage.timeline import Timeline
from tableside_firmware.ui.advice import Advice
from tableside_firmware.ui.confirm import Confirm, ask_to_resign
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dialog import ARROWS, Dialog
from tableside_firmware.ui.dice_entry import CheckDice, TypeDice, face, no_such_face
from tableside_firmware.ui.explanation import Explanation
from tableside_firmware.ui.guide import Guide
from tableside_firmware.ui.log import Log
from tableside_firmware.ui.main_menu import MainMenu
from tableside_firmware.ui.menu import Command
from tableside_firmware.ui.out_of_place import OutOfPlace
from tableside_firmware.ui.play_cues import how_to_answer, play_cues
from tableside_firmware.ui.prompt_state import PromptState
from tableside_firmware.ui.saved_games import SavedGames
from tableside_firmware.ui.setup import NewGame, layout_in_view, suit_the_sheet
from tableside_firmware.ui.sheet_words import SheetWords
from tableside_firmware.ui.show_dice import ShowDice
from tableside_firmware.ui.views import Views
from tableside_rules.game import Dice
from tableside_vision.read.look import Look

RECENT_UNDOS = 5
CLEAR_THE_DICE = "Clear the dice"
NOT_READ = "Not read: again, or type it"
DIE_ON_SHEET = "Die on sheet: throw again"


def start_game(context: Context, guided: bool = False) -> None:
    """With the table's set-up, once the box knows the player's dice."""
    if (
        context.camera.present
        and context.next_game.usual_dice
        and not context.settings.dice
        and context.preferences().box_rolls in ("nothing", "dull")
    ):
        context.dialogs.append(ShowDice(context, then=partial(start_game, context, guided)))
        return
    suit_the_sheet(context)
    context.seed += 1
    save = context.files.saves.new() if context.files.saves else None
    setup = {**context.setup, GUIDE: "on"} if guided else context.setup
    match = Match(Timeline.begin(context.next_game, setup, context.seed, save), context.preferences)
    match.start()
    resume_game(context, match, previous=context.match)


def rematch(context: Context, match: Match[Any]) -> None:
    context.next_game = context.game
    context.setup = carried_over(context.game, match.timeline.setup, context.setup)
    start_game(context)


def learn_to_play(context: Context, game: Game[Any]) -> list[Command]:
    """For a menu."""

    def start() -> None:
        context.next_game = game
        start_game(context, guided=True)

    offered = game.has_lessons and context.start_up.version > 1
    return [Command("Learn to play", start, "A new game, with a guide")] * offered


def resume_game(context: Context, match: Match[Any], previous: Match[Any] | None = None) -> None:
    context.match = match
    if context.files.saves:
        context.files.saves.hold(match.timeline)
    context.dialogs[:] = [Play(context, match, previous)]


def saved_games(context: Context) -> list[Command]:
    """For a menu."""
    if not context.files.saves:
        return []
    dialog = partial(SavedGames, context, context.files.saves, partial(resume_game, context))
    return [Command("Saved games", lambda: context.dialogs.append(dialog()))]


class Play(Dialog):
    has_menu = True

    def __init__(self, context: Context, match: Match[Any], previous: Match[Any] | None) -> None:
        """Undo goes on from the start of this game into the `previous` one."""
        super().__init__(context)
        self._match, self._timeline, self._previous = match, match.timeline, previous
        self._prompt_state = PromptState(context, match, match.timeline.steps[-1])
        row, column = match.timeline.selected
        with suppress(IndexError):  # the options may have changed since it was saved
            if not match.over and match.prompt.rows[row][column]:
                self._prompt_state.row, self._prompt_state.column = row, column
        self.follower = Follower(match)
        self._words = SheetWords(context, match, self.follower)
        self._guide = Guide(match)
        self._slots = Slots()
        self._slots.look(context.camera.sheet)
        self._slots.forget()
        self._dice_on_sheet = 0
        self._said_of_sheet = ""

    @property
    def now(self) -> PromptState:
        if self._prompt_state.step is not self._timeline.steps[-1]:
            self._prompt_state = PromptState(self.context, self._match, self._timeline.steps[-1])
        return self._prompt_state

    @property
    def needs_camera(self) -> bool:
        return bool(self.now.batch or self.context.camera.sheet)

    def screen(self) -> Screen:
        return self.now.screen(self._words)

    def asking(self) -> Asking:
        now = self.now
        return Asking((now.row, now.column, now.refused), (now.row, now.column), now.batch, bool(now.refused))

    def cues(self) -> Cues:
        context, match = self.context, self._match
        if match.over:
            again = [Tap("Rematch", partial(rematch, context, match)), Tap("New game", self._open_new_game)]
            return Cues("The game is over. Back takes back its last step.", again)
        cues = replace(
            play_cues(self.now, self.follower, self._choose), takes_photograph=bool(self.now.own_batch)
        )
        if why := context.game.hopeless(match.state_at()):
            resign = Tap("Resign", partial(ask_to_resign, context, match))
            return replace(cues, hint=f"{why}. You may resign, or undo.", taps=[resign, *cues.taps])
        advice = Tap("Advice", lambda: self.open(Advice(self.now)))
        return replace(cues, taps=[*[advice] * (context.game.has_adviser and len(cues.taps) > 1), *cues.taps])

    def explanation(self) -> str:
        if self._match.over:
            return (
                "The game is over. OK plays it again, Down sets up another, and Back takes back the last "
                "step."
            )
        about = self.context.game.explanation(self._timeline.state, self.now.option)
        screen = (
            "Above the bar is what last happened, and what to mark. Back undoes it, and holding Back shows "
            "why."
        )
        return f"{about} {how_to_answer(self.now)} {screen}".strip()

    @property
    def story_page(self) -> int | None:
        page = self.now.page
        return page if page is not None and page < len(self.now.story()) else None

    def turn_page(self) -> None:
        self.now.page = None if self.now.page is None else self.now.page + 1

    def _choose(self, option: Option) -> None:
        self.now.page = None
        if not self.now.select_for_throw(option):
            self._match.take(option)

    def press(self, key: str) -> None:
        now = self.now
        refused, now.refused, now.remark, now.page = now.refused, (), "", None
        match key:
            case "back" if now.row:
                now.row = now.column = 0
            case "back":
                self._undo()
            case "hold-back":
                self._open_log()
            case "hold-ok":
                games = [*learn_to_play(self.context, self.context.game), *saved_games(self.context)]
                self.open(MainMenu(now, self._open_log, self._open_new_game, self.go_to, games))
            case "hold-up" | "hold-down":
                self.open(Views(self.context, self._match, key == "hold-down"))
            case "ok" if self._match.over:
                rematch(self.context, self._match)
            case "down" if self._match.over:
                self._open_new_game()
            case _ if self._match.over:
                pass
            case "up" | "down" if not now.arrows_type:
                now.select(key)
            case "ok" if refused and (batch := self.now.batch_for(refused)):
                self.open(CheckDice(self.context, batch, refused, partial(self._match.take, self.now.option)))
            case _:
                self._take(key)

    def _take(self, key: str) -> None:
        option, batch = self.now.option, self.now.own_batch if key.isdecimal() else self.now.batch
        if option.any_dice:
            self.now.remark = "Throw, or ▼ to pick dice"
        elif batch is None:
            if key == "ok":
                self._match.take(option)
        elif key in ("ok", *ARROWS) or face(key, batch.sides):
            self.open(dialog := TypeDice(self.context, batch, partial(self._match.take, option)))
            if key != "ok":
                dialog.press(key)
        else:
            self.now.remark = no_such_face(batch.sides)

    def sheet(self, look: Look) -> None:
        before, self._dice_on_sheet = self._dice_on_sheet, look.sheet.dice if look.sheet else 0
        if self._dice_on_sheet > before and self.now.batch:
            self.now.remark = DIE_ON_SHEET
        self._follow_cubes()
        self._follow_dice()
        if look.lingering and self._words.misplaced() and not self._match.over:
            self.open(OutOfPlace(self.now, self._words, self._overrule))

    def settle(self) -> None:
        self._follow_cubes()
        if self.context.dialogs[-1] is self and (lesson := self._guide.next_lesson()):
            self.open(Explanation(self, *lesson))

    def _follow_cubes(self) -> None:
        self._look()
        if meant := self.follower.meaning():
            self._take_from_cubes(meant)
        elif not self._match.over and (shown := self.follower.shown_by_cubes(self._match.prompt.rows[0])):
            self.now.row, self.now.column = 0, self._match.prompt.rows[0].index(shown)
            self._look()
        self._timeline.selected = self.now.row, self.now.column
        if layout := layout_in_view(self.context, self.context.game):
            words = self.context.game.wrong_sheet(self._timeline.state, layout)
            if words not in ("", self._said_of_sheet):
                self.now.remark = self._said_of_sheet = words

    def _follow_dice(self) -> None:
        self._slots.look(self.context.camera.sheet)
        if not self._match.over and (option := self._slots.meaning(self._match.prompt.options)):
            self._slots.forget()
            self._match.take(option)
            self.now.chosen = (f"✓ {option.name}",)

    def _is_a_stray_re_roll(self, throw: Throw) -> bool:
        """Some dice were picked up, and no option allows that. Otherwise that option is brought up."""
        now, options = self.now, [] if self._match.over else self._match.prompt.options
        if self.context.start_up.version == 1 or not any(option.picked_up for option in options):
            return False
        if option := re_roll(options, throw, self.context.game.purposes):
            if option.picked_up != now.option.picked_up:
                now.show(option)
            return False
        moves_on = not now.option.picked_up and now.batch and len(throw.dice) >= now.batch.count
        return bool(throw.picked_up and throw.left and not (moves_on or now.row or now.column))

    def _look(self) -> None:
        now = self.now
        self.follower.look(
            self.context.camera.sheet,
            self.context.settings.cubes,
            None if self._match.over else self.now.option,
        )
        now.step = self._timeline.steps[-1]  # learning a colour must not reset the prompt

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

    def throw(self, reading: Throw) -> None:
        self._follow_cubes()
        self._follow_dice()
        self._slots.forget()
        stray = self._is_a_stray_re_roll(reading)
        now, batch = self.now, self.now.batch_for(reading.dice)
        now.remark, now.refused, now.page = "", (), None
        if stray:
            now.remark = "Cannot re-roll those"
        elif batch is None:
            now.remark = "No throw needed now"
        elif batch.typed:
            now.remark = f"OK, to type the d{batch.sides}"
        elif not reading.sure:
            if now.option.any_dice and not any(
                die.doubt for die in reading.dice
            ):  # one was seen and not read
                batch = Batch((*batch.groups, Group("other", 1, 1, sides=0)))
            self.open(
                CheckDice(self.context, batch, reading.dice, partial(self._match.take, self.now.option))
            )
        elif fault := batch.fault(reading.dice):
            now.remark, now.refused = fault, reading.dice
        else:
            read = batch.sort(reading.dice).items()
            self._match.take(
                self.now.option, {purpose: [d.value for d in dice] for purpose, dice in read if dice}
            )
            if len(reading.dice) < batch.count:
                astray = self.context.camera.sheet and self.context.camera.sheet.dice and self.now.step.held
                self.now.remark = (
                    DIE_ON_SHEET if astray else f"Too few: kept {len(reading.dice)} of {batch.count}"
                )

    def muddle(self, muddled: bool) -> None:
        if muddled and (batch := self.now.batch):
            if not batch.typed:
                d6s = all(group.sides == D6 for group in batch.groups) and batch.groups
                self.now.remark, self.now.refused = CLEAR_THE_DICE if d6s else NOT_READ, ()
        elif self.now.remark in (CLEAR_THE_DICE, NOT_READ):
            self.now.remark = ""

    def _undo(self) -> None:
        if (steps := len(self._timeline.steps)) > 1:
            self.go_to(steps - 2)
        elif self._previous:
            if self.context.files.saves and self._timeline.untouched:
                self.context.files.saves.discard(self._timeline)
            resume_game(self.context, self._previous)
        else:
            self.now.remark = "Nothing to undo"

    def go_to(self, number: int) -> None:
        """Undo or redo as far as that step."""
        self.back_to_play()
        shown, verb = self._shown(), "Undid" if number < len(self._timeline.steps) else "Redid"
        steps = self._match.go_to(number)
        self.now.taken_back = f"{verb} {steps[0].name if len(steps) == 1 else f'{len(steps)} steps'}", shown

    def _shown(self) -> list[Any]:
        """The player may not have caught up with the undos before this one."""
        earlier = self.now.taken_back[1] if self.now.taken_back else []
        return [*earlier[:1], *earlier[1:][-RECENT_UNDOS:], self._match.state_at()]

    def _open_log(self) -> None:
        self.open(Log(self.context, self._match, self.correct))

    def _open_new_game(self) -> None:
        self.open(NewGame(self.context, partial(start_game, self.context)))

    def correct(self, number: int, dice: Dice) -> None:
        self.back_to_play()
        if dice == self._timeline.steps[number].dice:
            return
        steps, lost = self._match.corrected(number, dice)

        def adopt() -> None:
            shown = self._shown()
            self._match.adopt(steps)
            self.now.taken_back = "Corrected", shown

        if lost:
            self.open(Confirm(self.context, f"Later steps lost: {lost}", "Correct it?", adopt))
        else:
            adopt()
