"""The box as the loop sees it: inputs go to the top page, and its screen comes back."""

from collections.abc import Callable, Sequence
from typing import Any

from PIL.Image import Image

from tableside_firmware.core.history import History
from tableside_firmware.core.host import Line
from tableside_firmware.core.inputs import CameraNews, Input, Press, Sighting
from tableside_firmware.core.match import Match
from tableside_firmware.core.recording import Opening
from tableside_firmware.core.saves import SaveFile
from tableside_firmware.core.settings import SettingsFile
from tableside_firmware.pages.game import Game
from tableside_firmware.pages.home import Home
from tableside_firmware.pages.page import Table
from tableside_firmware.screens.canvas import Screen
from tableside_rules.game import Json


class Box:
    def __init__(
        self,
        game: Game[Any],
        opening: Opening,
        *,
        resumed: History[Any] | None = None,
        new_save: Callable[[], SaveFile | None] = lambda: None,
        settings_file: SettingsFile | None = None,
        notices: Sequence[str] = (),
    ) -> None:
        """With no `new_save` and no `settings_file`, it writes nothing."""
        settings_file = settings_file or SettingsFile(opening.settings)
        self.table = table = Table(game, opening.setup, settings_file, opening.seed, new_save, opening.camera)
        table.notices = [Line(notice, notice) for notice in notices]
        table.match = Match(resumed, table.habits) if resumed else None
        table.pages.append(Home(table))

    def handle(self, happened: Input) -> None:
        if isinstance(happened, Sighting) and (happened.look.sheet or happened.look.sheet_lost):
            self.table.sheet = happened.look.sheet
            self.table.pages[-1].sheet(happened.look)
        page = self.table.pages[-1]
        match happened:
            case Press(key):
                page.press(key)
            case CameraNews(working):
                self.table.camera_lost = not working
            case Sighting(frame, _, look) if look.throw:
                palette = self.table.settings.learnt_colours
                page.throw(palette.apply(frame, look.throw) if palette else look.throw, frame)
            case Sighting(_, _, look) if look.muddled or look.cleared:
                page.muddle(look.muddled)

    def screen(self) -> Screen:
        return self.table.pages[-1].screen()

    def picture(self) -> Image:
        return self.screen().drawn().image

    def position(self) -> Json | None:
        return self.table.match.history.position() if self.table.match else None
