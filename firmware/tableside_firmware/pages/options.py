"""The settings that can be changed at the table."""

from tableside_firmware.core.host import Text
from tableside_firmware.core.match import BOX_ROLLS
from tableside_firmware.core.settings import CUBES, Settings, SettingsError
from tableside_firmware.pages.camera_setup import Aim
from tableside_firmware.pages.game import Field
from tableside_firmware.pages.menu import Command, Menu
from tableside_firmware.pages.notice import Notice
from tableside_firmware.pages.phones import Phones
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
    "on": "Chances to hit and to lose",
    "off": "No chances are shown",
}
SOUNDS = {"buzzer": "For read, doubt and damage", "speech": "It needs a loudspeaker"}
SWITCHES = {"yes": True, "no": False, "on": True, "off": False}


class Options(Menu):
    title = "Settings"
    warns = True

    def items(self) -> list[Command | Field]:
        table, habits = self.table, self.table.habits()
        items: list[Command | Field] = [
            _field(table.box_rolls_setting, "Box rolls", habits.box_rolls, BOX_ROLLS),
            _field("wait_for_enemy", "Enemy waits", "yes" if habits.wait_for_enemy else "no", ("no", "yes")),
            _field("cubes", "Cubes", table.settings.cubes, CUBES),
            _field("odds", "Odds", "on" if table.settings.odds else "off", ("off", "on")),
        ]
        if table.has_camera:
            items.append(Command("Show my dice", lambda: self.open(ShowDice(table)), "Learn their colours"))
        if table.has_camera or table.camera_trouble:
            items.append(
                Command("Set up the camera", lambda: self.open(Aim(table)), "Aim, dice area and light")
            )
        for key in SOUNDS:
            items.append(
                _field(key, key.title(), "on" if getattr(table.settings, key) else "off", ("off", "on"))
            )
        return [*items, Command("Phones", lambda: self.open(Phones(table)), "A second screen")]

    def change(self, field: Field, value: str) -> None:
        change = {field.key: SWITCHES.get(value, value)}
        try:
            Settings.parse(vars(self.table.settings) | change)
        except SettingsError as error:  # the buzzer's pin may be taken
            self.open(Notice(self.table, "Not changed", f"{error} in settings.toml."))
        else:
            self.table.settings_file.change(**change)

    def note(self, field: Field | None, value: str) -> Text:
        return SOUNDS.get(field.key) or MEANINGS[value] if field else ""


def _field(key: str, label: str, value: str, values: tuple[str, ...]) -> Field:
    return Field(key, label, value, {each: each for each in values})
