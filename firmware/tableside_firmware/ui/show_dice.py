"""Learns which dice the player owns from one throw of them all."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from tableside_firmware.game import Line
from tableside_firmware.inputs import CameraRequest, Throw
from tableside_firmware.match.asking import Asking
from tableside_firmware.match.batches import USUAL_DICE, colours_for
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dialog import Dialog

WHY = (Line("Other colours let one", ""), Line("throw do the work of", ""), Line("several.", ""))


class ShowDice(Dialog):
    help = (
        "Throw all the dice that you will play with, so that the box learns their colours. With several "
        "colours, one throw can serve a whole enemy turn. OK with no throw means six dice of one colour."
    )

    def __init__(self, context: Context, then: Callable[[], object] = lambda: None) -> None:
        super().__init__(context)
        self._then = then
        self._palette = ""
        self._owned: dict[str, int] = {}
        self._unsure = False

    @property
    def needs_camera(self) -> bool:
        return not self._owned

    def asking(self) -> Asking:
        return Asking(all_dice=True)

    def camera_request(self) -> CameraRequest:
        return replace(super().camera_request(), learning=True)

    def screen(self) -> PromptScreen:
        if not self._owned:
            lines = (Line("Not sure of those.", ""), Line("Throw them again.", "")) if self._unsure else WHY
            return PromptScreen("Show me your dice", "Throw them all", "OK: six, all alike", lines=lines)
        purposes = self.context.next_game.purposes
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

    def throw(self, reading: Throw) -> None:
        """A doubt about a value does not matter here, and the player checks the count."""
        self._palette, self._unsure = reading.palette, self._unsure or not reading.palette
        colours = sorted(die.colour for die in reading.dice) if reading.palette else []
        self._owned = dict(Counter(colours).most_common())

    def press(self, key: str) -> None:
        if key in ("ok", "back"):
            self.close()
        if key == "ok":
            self.context.files.settings.change(
                dice=self._owned or {"white": USUAL_DICE}, palette=self._palette
            )
            self._then()
