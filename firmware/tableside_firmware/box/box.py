"""The box as the loop sees it: inputs go to the top dialog, and its screen comes back."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from PIL.Image import Image

from tableside_firmware.box.corrections import Corrections
from tableside_firmware.box.orders import planned
from tableside_firmware.camera.dice_colours import with_throw
from tableside_firmware.game import Game, Line
from tableside_firmware.inputs import (
    AdviceReady,
    CameraNews,
    CameraRequest,
    Correction,
    Input,
    Order,
    Press,
    SetUpView,
    Sighting,
)
from tableside_firmware.match.asking import Asking, Cues
from tableside_firmware.match.match import Match
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.storage.home import HomeFiles
from tableside_firmware.storage.pairing import Pairing
from tableside_firmware.storage.recording import StartUp
from tableside_firmware.storage.save_folder import SaveFolder
from tableside_firmware.storage.settings import SettingsFile
from tableside_firmware.storage.timeline import Timeline
from tableside_firmware.ui.camera_setup import Aim
from tableside_firmware.ui.context import CameraState, Context
from tableside_firmware.ui.dice_entry import CheckDice
from tableside_firmware.ui.explanation import open_help
from tableside_firmware.ui.home import Home
from tableside_firmware.ui.notice import Notice
from tableside_firmware.ui.phones import JoinAsCamera
from tableside_rules.game import Json, RulesError
from tableside_vision.read.look import Look


class Box:
    def __init__(
        self,
        game: Game[Any],
        start_up: StartUp,
        *,
        games: Mapping[str, Game[Any]] | None = None,
        resumed: Timeline[Any] | None = None,
        save_folder: SaveFolder | None = None,
        settings_file: SettingsFile | None = None,
        notices: Sequence[str] = (),
        pairing: Pairing | None = None,
    ) -> None:
        """With no `save_folder` and no `settings_file`, it writes nothing."""
        settings_file = settings_file or SettingsFile(start_up.settings)
        games, setups = (
            {**(games or {}), game.name: game},
            {**start_up.other_setups, game.name: start_up.setup},
        )
        self.context = context = Context(
            start_up,
            games,
            HomeFiles(settings_file, save_folder),
            CameraState(start_up.camera),
            game,
            dict(setups),
            start_up.seed,
        )
        context.files.pairing = pairing or context.files.pairing
        context.notices = [Line(notice, notice) for notice in notices]
        context.match = Match(resumed, context.preferences) if resumed else None
        if resumed and save_folder:
            save_folder.hold(resumed)
        self.correction: Correction | None = None
        """One that the last input made."""
        self.tells_stories = False
        """Set by whatever has a clock to turn their pages by."""
        self._corrections = Corrections()
        self._first_start = start_up.first_start
        self._open_home()
        if start_up.phone:
            context.dialogs.append(JoinAsCamera(context))
        for mistake in start_up.content_mistakes:
            words = f"{mistake}{'.' * (mistake[-1] != '?')} OK goes on with the standard tables."
            context.dialogs.append(Notice(context, "A mistake in your tables", words))
        context.dialogs += [
            Notice(context, "A mistake in the settings", words) for words in start_up.mistakes[::-1]
        ]
        if trouble := start_up.no_buttons:
            context.dialogs.append(Notice(context, "No buttons", f"{trouble[0].upper()}{trouble[1:]}."))

    @property
    def progress(self) -> object:
        """Something that differs whenever the game has moved, either way."""
        timeline = self.context.match.timeline if self.context.match else None
        return timeline and (timeline, len(timeline.steps), timeline.state)

    @property
    def in_menu(self) -> bool:
        """A menu or another dialog is open."""
        return len(self.context.dialogs) > 1

    @property
    def has_advice(self) -> bool:
        return self.context.dialogs[-1].has_advice

    def asking(self) -> Asking:
        bottom, top = self.context.dialogs[0], self.context.dialogs[-1]
        return replace(top.asking(), key=(self.progress, top, bottom.asking().key))

    def check(self, order: Order) -> None:
        """Raises RulesError unless it can be carried out now."""
        planned(self.context, order)

    def close_menus(self) -> None:
        self.context.dialogs[-1].back_to_play()

    def camera_request(self) -> CameraRequest:
        return self.context.dialogs[-1].camera_request()

    def handle(self, happened: Input) -> None:
        if isinstance(happened, Sighting) and (happened.look.sheet or happened.look.sheet_lost):
            self.context.camera.sheet = happened.look.sheet
            self.context.dialogs[-1].sheet(happened.look)
        dialog, self.correction = self.context.dialogs[-1], None
        checking = isinstance(dialog, CheckDice)
        match happened:
            case Press(key) if key == "help" or (key == "hold-ok" and self._holding_ok_helps()):
                open_help(dialog)
            case Press(key):
                dialog.press(key)
            case Order():
                self._obey(happened)
            case AdviceReady():
                dialog.advice_ready(happened)
            case CameraNews():
                self._camera_news(happened)
            case SetUpView():
                self.context.camera.view = happened
                dialog.viewed()
            case Sighting(late=True):
                pass
            case Sighting() if throw := with_throw(happened, self.camera_request()).throw:
                dialog.throw(throw)
            case Sighting(_, _, look) if look.muddled or look.cleared:
                dialog.muddle(look.muddled)
        self.context.dialogs[-1].settle()
        if match := self.context.match:
            self.correction = self._corrections.after(happened, match.timeline.steps, checking)

    def screen(self) -> Screen:
        return self.context.dialogs[-1].screen()

    def picture(self) -> Image:
        screen, page = self.screen(), self.story_page
        return (
            (screen.page(page) if page is not None and isinstance(screen, PromptScreen) else screen)
            .drawn()
            .image
        )

    @property
    def story_page(self) -> int | None:
        return self.context.dialogs[-1].story_page if self.tells_stories else None

    def turn_page(self) -> None:
        self.context.dialogs[-1].turn_page()

    def cues(self) -> Cues:
        return self.context.dialogs[-1].cues()

    def position(self) -> Json | None:
        return self.context.match.timeline.position() if self.context.match else None

    def _holding_ok_helps(self) -> bool:
        return self.context.start_up.version > 1 and not self.context.dialogs[-1].has_menu

    def _open_home(self) -> None:
        self.context.dialogs.append(Home(self.context))

    def _obey(self, order: Order) -> None:
        carry_out = None
        with suppress(RulesError):  # only in a replay that has parted from its recording
            carry_out = planned(self.context, order)
        if carry_out:
            carry_out()

    def _camera_news(self, news: CameraNews) -> None:
        context = self.context
        context.camera.present = news.working or (context.camera.present and not news.absent)
        context.camera.lost = context.camera.present and not news.working
        context.camera.trouble = "" if news.working else news.words
        if context.camera.sheet:  # a watcher that starts afresh would never say that it had gone
            context.camera.sheet = None
            context.dialogs[-1].sheet(Look(sheet_lost=True))
        if news.working:
            context.dialogs[:] = [it for it in context.dialogs if not isinstance(it, JoinAsCamera)]
        if news.working and self._first_start:
            self._first_start = False
            if not context.playing and not context.settings.camera_set_up:
                unread = sum(isinstance(dialog, Notice) for dialog in context.dialogs)
                context.dialogs.insert(len(context.dialogs) - unread, Aim(context))
