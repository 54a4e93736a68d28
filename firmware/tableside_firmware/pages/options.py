"""The settings that can be changed at the table."""

from tableside_firmware.core.host import Text
from tableside_firmware.core.match import BOX_ROLLS
from tableside_firmware.core.settings import CUBES
from tableside_firmware.pages.game import Field
from tableside_firmware.pages.menu import Command, Menu
from tableside_firmware.pages.show_dice import ShowDice

MEANINGS = {
    "nothing": "You throw every die",
    "dull": "Set-up and idle enemies",
    "enemy": "All the enemy's dice",
    "everything": "Your own too, on OK",
    "no": "Its turns run on",
    "yes": "OK before each turn",
    "radar": "Radar, stance and action",
    "all": "Time and attacks too",
    "none": "Dice only",
}


class Options(Menu):
    title = "Settings"

    def items(self) -> list[Command | Field]:
        table, habits = self.table, self.table.habits()
        items: list[Command | Field] = [
            _field(table.box_rolls_setting, "Box rolls", habits.box_rolls, BOX_ROLLS),
            _field("wait_for_enemy", "Enemy waits", "yes" if habits.wait_for_enemy else "no", ("no", "yes")),
            _field("cubes", "Cubes", table.settings.cubes, CUBES),
        ]
        if table.has_camera:
            items.append(Command("Show my dice", lambda: self.open(ShowDice(table))))
        return items

    def change(self, field: Field, value: str) -> None:
        self.table.settings_file.change(**{field.key: {"yes": True, "no": False}.get(value, value)})

    def note(self, field: Field | None, value: str) -> Text:
        return MEANINGS[value] if field else "Learn their colours"


def _field(key: str, label: str, value: str, values: tuple[str, ...]) -> Field:
    return Field(key, label, value, {each: each for each in values})
