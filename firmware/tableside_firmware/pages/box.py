"""The box as the loop sees it: inputs go to the top page, and its screen comes back."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from PIL.Image import Image

from tableside_firmware.core.history import History
from tableside_firmware.core.host import Line
from tableside_firmware.core.inputs import CameraNews, Input, Order, Press, Sighting, Thought, View, Wish
from tableside_firmware.core.match import Match
from tableside_firmware.core.recording import Opening
from tableside_firmware.core.settings import SettingsFile
from tableside_firmware.core.shelf import Shelf
from tableside_firmware.pages.camera_setup import Aim
from tableside_firmware.pages.game import Game
from tableside_firmware.pages.home import Home
from tableside_firmware.pages.notice import Notice
from tableside_firmware.pages.orders import planned
from tableside_firmware.pages.page import Table
from tableside_firmware.screens.canvas import Screen
from tableside_rules.game import Json, RulesError
from tableside_vision.read.look import Look


class Box:
    def __init__(
        self,
        game: Game[Any],
        opening: Opening,
        *,
        games: Mapping[str, Game[Any]] | None = None,
        resumed: History[Any] | None = None,
        shelf: Shelf | None = None,
        settings_file: SettingsFile | None = None,
        notices: Sequence[str] = (),
    ) -> None:
        """With no `shelf` and no `settings_file`, it writes nothing."""
        settings_file = settings_file or SettingsFile(opening.settings)
        games, setups = {**(games or {}), game.name: game}, {**opening.other_setups, game.name: opening.setup}
        self.table = table = Table(
            games, game, dict(setups), settings_file, opening.seed, shelf, opening.camera
        )
        table.notices = [Line(notice, notice) for notice in notices]
        table.match = Match(resumed, table.habits) if resumed else None
        if resumed and shelf:
            shelf.hold(resumed)
        table.service, table.version = opening.service, opening.version
        table.content_mistakes = opening.content_mistakes
        self._first_start = opening.first_start
        self._open_home()
        for mistake in opening.content_mistakes:
            words = f"{mistake}{'.' * (mistake[-1] != '?')} OK goes on with the standard tables."
            table.pages.append(Notice(table, "A mistake in your tables", words))
        table.pages += [Notice(table, "A mistake in the settings", words) for words in opening.mistakes[::-1]]
        if trouble := opening.no_buttons:
            table.pages.append(Notice(table, "No buttons", f"{trouble[0].upper()}{trouble[1:]}."))

    @property
    def progress(self) -> object:
        """Something that differs whenever the game has moved, either way."""
        history = self.table.match.history if self.table.match else None
        return history and (history, len(history.steps), history.state)

    def wish(self) -> Wish:
        return self.table.pages[-1].wish()

    def handle(self, happened: Input) -> None:
        if isinstance(happened, Sighting) and (happened.look.sheet or happened.look.sheet_lost):
            self.table.sheet = happened.look.sheet
            self.table.pages[-1].sheet(happened.look)
        page = self.table.pages[-1]
        match happened:
            case Press(key):
                page.press(key)
            case Order():
                self._obey(happened)
            case Thought():
                page.thought()
            case CameraNews():
                self._camera_news(happened)
            case View():
                self.table.view = happened
                page.viewed()
            case Sighting(late=True):
                pass
            case Sighting(frame, _, look) if look.throw:
                frame = frame if look.throw_frame is None else look.throw_frame
                palette = self.table.settings.learnt_colours
                page.throw(palette.apply(frame, look.throw) if palette else look.throw, frame)
            case Sighting(_, _, look) if look.muddled or look.cleared:
                page.muddle(look.muddled)
        self.table.pages[-1].settle()

    def screen(self) -> Screen:
        return self.table.pages[-1].screen()

    def picture(self) -> Image:
        return self.screen().drawn().image

    def position(self) -> Json | None:
        return self.table.match.history.position() if self.table.match else None

    def _open_home(self) -> None:
        self.table.pages.append(Home(self.table))

    def _obey(self, order: Order) -> None:
        carry_out = None
        with suppress(RulesError):  # only in a replay that has parted from its recording
            carry_out = planned(self.table, order)
        if carry_out:
            carry_out()

    def _camera_news(self, news: CameraNews) -> None:
        table = self.table
        table.has_camera = news.working or (table.has_camera and not news.absent)
        table.camera_lost = table.has_camera and not news.working
        table.camera_trouble = "" if news.working else news.words
        if table.sheet:  # a watcher that starts afresh would never say that it had gone
            table.sheet = None
            table.pages[-1].sheet(Look(sheet_lost=True))
        if news.working and self._first_start:
            self._first_start = False
            if not table.playing and not table.settings.camera_set_up:
                unread = sum(isinstance(page, Notice) for page in table.pages)
                table.pages.insert(len(table.pages) - unread, Aim(table))
