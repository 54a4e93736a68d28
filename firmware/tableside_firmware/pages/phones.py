"""Network access, and letting a phone join."""

from tableside_firmware.core.host import Line, Text
from tableside_firmware.pages.confirm import Confirm
from tableside_firmware.pages.game import Field
from tableside_firmware.pages.menu import Command, Menu
from tableside_firmware.pages.page import Page, Table
from tableside_firmware.screens.canvas import Screen
from tableside_firmware.screens.joining import JoinScreen
from tableside_firmware.screens.prompt import PromptScreen


class Phones(Menu):
    title = "Phones"
    warns = True

    def items(self) -> list[Command | Field]:
        network, pairing = self.table.settings.network, self.table.pairing
        return [
            Field("network", "Network", "on" if network else "off", {"off": "off", "on": "on"}),
            *([Command("Join a phone", lambda: self.open(Join(self.table)), "Shows a code")] * network),
            Command("Forget phones", self._forget, f"Joined so far: {pairing.phones}"),
        ]

    def _forget(self) -> None:
        if self.table.version > 1:
            self.open(Confirm(self.table, "They must join again", "Forget them?", self.table.pairing.forget))

    def change(self, field: Field, value: str) -> None:
        self.table.settings_file.change(network=value == "on")

    def note(self, field: Field | None, value: str) -> Text:
        return "Joined phones see the table" if value == "on" else "No phone can reach the box"


class Join(Page):
    """Only a press closes it, so that a replay, in which no phone joins, goes the same way."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        table.pairing.invite()

    def screen(self) -> Screen:
        address, code = self.table.pairing.address, self.table.pairing.code
        if not code:
            return PromptScreen("Join a phone", "It has joined", "OK: go on")
        if not address:
            lines = [Line("Connect the box to", ""), Line("the phone's Wi-Fi.", "")]
            return PromptScreen("Join a phone", "No network", "OK: go on", lines=lines)
        return JoinScreen(address, code)

    def press(self, key: str) -> None:
        self.table.pairing.withdraw()
        self.close()
