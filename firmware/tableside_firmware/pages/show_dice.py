"""Learns which dice the player owns from one throw of them all."""

import json
from collections import Counter
from collections.abc import Callable

from tableside_firmware.core.batches import USUAL_DICE, colours_for
from tableside_firmware.core.host import Line
from tableside_firmware.pages.page import Page, Table
from tableside_firmware.screens.prompt import PromptScreen
from tableside_vision.dice import Frame, Reading
from tableside_vision.read.palette import Palette

WHY = (Line("Other colours let one", ""), Line("throw do the work of", ""), Line("several.", ""))


class ShowDice(Page):
    def __init__(self, table: Table, then: Callable[[], object] = lambda: None) -> None:
        super().__init__(table)
        self._then = then
        self._palette: Palette | None = None
        self._owned: dict[str, int] = {}
        self._unsure = False

    @property
    def needs_camera(self) -> bool:
        return not self._owned

    def screen(self) -> PromptScreen:
        if not self._owned:
            lines = (Line("Not sure of those.", ""), Line("Throw them again.", "")) if self._unsure else WHY
            return PromptScreen("Show me your dice", "Throw them all", "OK: six, all alike", lines=lines)
        purposes = self.table.next_game.purposes
        roles = {
            colour: purposes[key].name for key, colour in reversed(colours_for(purposes, self._owned).items())
        }
        sets = []
        for colour, count in self._owned.items():
            dice, role = f"{count} {colour}", roles.get(colour, "spare")
            sets.append(Line(dice if role == colour else f"{dice}: {role}", dice))
        return PromptScreen(
            "Are these your dice?",
            f"{sum(self._owned.values())} dice",
            "OK, or throw them again",
            lines=sets,
        )

    def throw(self, reading: Reading, frame: Frame) -> None:
        """A doubt about a value does not matter here, and the player checks the count."""
        try:
            self._palette = Palette.learn(frame, reading.dice)
        except ValueError:
            self._unsure, self._owned, self._palette = True, {}, None
        else:
            named = self._palette.apply(frame, reading)
            self._owned = dict(Counter(sorted(die.colour for die in named.dice)).most_common())

    def press(self, key: str) -> None:
        if key in ("ok", "back"):
            self.close()
        if key == "ok":
            palette = json.dumps(self._palette.to_json()) if self._palette else ""
            self.table.settings_file.change(dice=self._owned or {"white": USUAL_DICE}, palette=palette)
            self._then()
