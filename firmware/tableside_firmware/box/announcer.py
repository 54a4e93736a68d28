"""Decides what is to be heard after each input, so that the player's eyes can stay on the table."""

from dataclasses import dataclass

from tableside_firmware.box.box import Box
from tableside_firmware.inputs import Input, Sighting
from tableside_firmware.screens.dice import DiceScreen
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.screens.spoken import in_full, parts_of
from tableside_hardware.sound import Tune

READ: Tune = ((2093, 0.06),)
DOUBT: Tune = ((880, 0.09), (0, 0.05), (1319, 0.16))
DAMAGE: Tune = ((587, 0.12), (466, 0.12), (349, 0.3))


@dataclass(frozen=True)
class Announcement:
    tune: Tune = ()
    words: str = ""


class Announcer:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._progress, self._buzzing = box.progress, box.context.settings.buzzer
        self._said = ("", "", "")

    def after(self, happened: Input | None) -> Announcement:
        """Only what the settings ask for."""
        settings, moved_on = self._box.context.settings, self._box.progress != self._progress
        switched_on = settings.buzzer and not self._buzzing
        self._progress, self._buzzing = self._box.progress, settings.buzzer
        tune = READ if switched_on else self._tune(happened, moved_on) if settings.buzzer else ()
        return Announcement(tune, self._words(moved_on) if settings.speech else "")

    def _tune(self, happened: Input | None, moved_on: bool) -> Tune:
        screen, context = self._box.screen(), self._box.context
        if moved_on and isinstance(screen, PromptScreen) and any(line.hurts for line in screen.lines):
            return DAMAGE
        if not isinstance(happened, Sighting) or happened.late:
            return ()
        if moved_on:
            return READ
        in_play = context.playing and len(context.dialogs) == 1
        asked = in_play or isinstance(screen, DiceScreen)
        return DOUBT if asked and (happened.look.throw or happened.look.muddled) else ()

    def _words(self, moved_on: bool) -> str:
        said, self._said = self._said, parts_of(self._box.screen())
        news = [part for part, before in zip(self._said, said, strict=True) if moved_on or part != before]
        return in_full(". ".join(filter(None, news)))
