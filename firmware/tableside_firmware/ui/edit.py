"""Edits the state, for when the table has gone its own way."""

from functools import partial
from typing import Any

from tableside_firmware.game import Field
from tableside_firmware.match.match import Match
from tableside_firmware.ui.context import Context
from tableside_firmware.ui.dialog import Overlay
from tableside_firmware.ui.menu import Command, Menu


class Edit(Menu, Overlay):
    help = "If the table and the box have come apart, make the box agree here. Each edit can be undone."
    title = "Edit the game"

    def __init__(self, context: Context, match: Match[Any]) -> None:
        super().__init__(context)
        self._match = match

    def items(self) -> list[Command]:
        groups = self.context.game.editable(self._match.state_at())
        return [
            Command(group, partial(self.open, _EditGroup(self.context, self._match, group)))
            for group in groups
        ]


class _EditGroup(Menu, Overlay):
    def __init__(self, context: Context, match: Match[Any], group: str) -> None:
        super().__init__(context)
        self._match, self._group = match, group
        self.title = group

    def items(self) -> list[Field]:
        return list(self.context.game.editable(self._match.state_at()).get(self._group, ()))

    def change(self, field: Field, value: str) -> None:
        self._match.edit(f"Edit {self._group}", field.key, value)
        if not self.items():  # that destroyed the enemy, or ended the game
            self.back_to_play()
