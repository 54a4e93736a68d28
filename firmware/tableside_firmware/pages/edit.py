"""Edits the state, for when the table has gone its own way."""

from functools import partial
from typing import Any

from tableside_firmware.core.match import Match
from tableside_firmware.pages.game import Field
from tableside_firmware.pages.menu import Command, Menu
from tableside_firmware.pages.page import Glance, Table


class Edit(Menu, Glance):
    title = "Edit the game"

    def __init__(self, table: Table, match: Match[Any]) -> None:
        super().__init__(table)
        self._match = match

    def items(self) -> list[Command]:
        groups = self.table.game.editable(self._match.state_at())
        return [
            Command(group, partial(self.open, _EditGroup(self.table, self._match, group))) for group in groups
        ]


class _EditGroup(Menu, Glance):
    def __init__(self, table: Table, match: Match[Any], group: str) -> None:
        super().__init__(table)
        self._match, self._group = match, group
        self.title = group

    def items(self) -> list[Field]:
        return list(self.table.game.editable(self._match.state_at()).get(self._group, ()))

    def change(self, field: Field, value: str) -> None:
        self._match.edit(f"Edit {self._group}", field.key, value)
        if not self.items():  # that destroyed the enemy, or ended the game
            self.back_to_play()
