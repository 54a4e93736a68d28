"""The settings that can be changed at the table."""

from tableside_firmware.game import Field, Text
from tableside_firmware.game.prompts import BOX_ROLLS
from tableside_firmware.storage.settings import CUBES, Settings, SettingsError
from tableside_firmware.ui.camera_setup import Aim
from tableside_firmware.ui.menu import Command, Menu
from tableside_firmware.ui.notice import Notice
from tableside_firmware.ui.phones import Phones
from tableside_firmware.ui.show_dice import ShowDice

WHOSE_DICE = dict(zip(BOX_ROLLS, ("no dice", "set-up dice", "enemy dice", "all dice"), strict=True))
MEANINGS = {
    "nothing": "You throw every die",
    "dull": "You throw every attack",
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


class SettingsMenu(Menu):
    title = "Settings"
    help = "These hold for every game. The bottom line says what the marked one means."
    warns = True

    def items(self) -> list[Command | Field]:
        context, preferences = self.context, self.context.preferences()
        items: list[Command | Field] = [
            Field(context.box_rolls_setting, "Box rolls", preferences.box_rolls, WHOSE_DICE),
            _field(
                "wait_for_enemy", "Enemy waits", "yes" if preferences.wait_for_enemy else "no", ("no", "yes")
            ),
            _field("cubes", "Cubes", context.settings.cubes, CUBES),
            _field("odds", "Odds", "on" if context.settings.odds else "off", ("off", "on")),
        ]
        if context.camera.present:
            items.append(Command("Show my dice", lambda: self.open(ShowDice(context)), "Learn their colours"))
        if context.camera.present or context.camera.trouble:
            items.append(
                Command("Set up the camera", lambda: self.open(Aim(context)), "Aim, dice area and light")
            )
        for key in SOUNDS:
            items.append(
                _field(key, key.title(), "on" if getattr(context.settings, key) else "off", ("off", "on"))
            )
        return [*items, Command("Phones", lambda: self.open(Phones(context)), "A second screen")]

    def change(self, field: Field, value: str) -> None:
        change = {field.key: SWITCHES.get(value, value)}
        try:
            Settings.parse(vars(self.context.settings) | change)
        except SettingsError as error:  # the buzzer's pin may be taken
            self.open(Notice(self.context, "Not changed", f"{error} in settings.toml."))
        else:
            self.context.files.settings.change(**change)

    def note(self, field: Field | None, value: str) -> Text:
        return SOUNDS.get(field.key) or MEANINGS[value] if field else ""


def _field(key: str, label: str, value: str, values: tuple[str, ...]) -> Field:
    return Field(key, label, value, {each: each for each in values})
