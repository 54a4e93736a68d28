"""Network access, and letting a phone join."""

from tableside_firmware.game import Field, Line, Text
from tableside_firmware.match.asking import Asking
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.screens.joining import JoinScreen
from tableside_firmware.screens.prompt import PromptScreen
from tableside_firmware.ui.confirm import Confirm
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dialog import Dialog
from tableside_firmware.ui.menu import Command, Menu


class Phones(Menu):
    help = "A phone on your Wi-Fi can show the game and answer for you, once Network is on and it has joined."
    title = "Phones"
    warns = True

    def items(self) -> list[Command | Field]:
        network, pairing = self.context.settings.network, self.context.files.pairing
        return [
            Field("network", "Network", "on" if network else "off", {"off": "off", "on": "on"}),
            *([Command("Join a phone", lambda: self.open(Join(self.context)), "Shows a code")] * network),
            Command("Forget phones", self._forget, f"Joined so far: {pairing.phones}"),
        ]

    def _forget(self) -> None:
        if self.context.start_up.version > 1:
            self.open(
                Confirm(
                    self.context, "They must join again", "Forget them?", self.context.files.pairing.forget
                )
            )

    def change(self, field: Field, value: str) -> None:
        self.context.files.settings.change(network=value == "on")

    def note(self, field: Field | None, value: str) -> Text:
        return "Joined phones see the table" if value == "on" else "No phone can reach the box"


class Join(Dialog):
    """Only a press closes it, so that a replay, in which no phone joins, goes the same way."""

    help = (
        "Scan the code with a phone on the same Wi-Fi, or open the address there and type the six digits. "
        "Any button leaves."
    )

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.files.pairing.invite()

    def asking(self) -> Asking:
        return Asking(joining=True)

    def screen(self) -> Screen:
        address, code = self.context.files.pairing.address, self.context.files.pairing.code
        if not code:
            return PromptScreen("Join a phone", "It has joined", "OK: go on")
        if not address:
            lines = [Line("Connect the box to", ""), Line("the phone's Wi-Fi.", "")]
            return PromptScreen("Join a phone", "No network", "OK: go on", lines=lines)
        return JoinScreen(address, code)

    def press(self, key: str) -> None:
        self.context.files.pairing.withdraw()
        self.close()


class JoinAsCamera(Join):
    """It also closes when the phone's pictures come."""

    help = (
        "Scan the code with a phone on the same Wi-Fi. Its page tells you how to make it the camera. Any "
        "button leaves, and Settings, Phones, Join a phone shows a new code."
    )

    def screen(self) -> Screen:
        if self.context.files.pairing.code:
            return super().screen()
        return PromptScreen("The phone has joined", "Follow its page", "OK: go on without it")
