"""The city with the monster, and the squad."""

from dataclasses import dataclass

from tableside_firmware.games.mecha_squad.names import BONUSES, ZONES, ability_words
from tableside_firmware.games.mecha_squad.pictures import BESIDE, CityPicture, GridPicture
from tableside_firmware.screens.canvas import DARK, LIT, Canvas, Screen, flow
from tableside_firmware.screens.font import MEDIUM, SMALL
from tableside_firmware.screens.words import counted
from tableside_hardware.display import HEIGHT
from tableside_rules.mecha_squad.state import State
from tableside_rules.mecha_squad.tables import PARTS


def zone_words(state: State, zone: str) -> str:
    if zone == "reactor" and state.turns_left:
        return counted(state.turns_left, "turn")
    return "hit" if zone in state.damaged else "next" if zone in state.threatened else "safe"


@dataclass(frozen=True)
class CityScreen(Screen):
    state: State

    def draw(self, canvas: Canvas) -> None:
        state = self.state
        if state.on_paper:
            canvas.text(0, 20, "The city is")
            canvas.text(0, 28, "on paper")
        else:
            CityPicture(state).draw(canvas)
        canvas.text(BESIDE + 1, 0, f"Life {state.life}/{state.sheet.life}", (MEDIUM, SMALL))
        bonus = BONUSES.get(state.next_bonus or state.bonus, "no bonus")
        rows = [state.mood.capitalize(), bonus.capitalize(), f"Coin: {state.coin}"]
        for number, row in enumerate(rows):
            canvas.text(BESIDE + 1, MEDIUM.height + number * SMALL.height, row)
        for number, (zone, name) in enumerate(ZONES.items(), -len(ZONES)):
            y, words = HEIGHT + number * SMALL.height, zone_words(state, zone)
            end = canvas.text(BESIDE + 1, y, name)
            canvas.text(end, y, (words, words.split()[0]), right=True)


@dataclass(frozen=True)
class SquadScreen(Screen):
    """The boxes left to every pilot, and the grid and abilities of the one whose turn it is."""

    state: State

    def draw(self, canvas: Canvas) -> None:
        state, pitch = self.state, 13
        for row, part in enumerate(PARTS, 1):
            canvas.text(0, row * SMALL.height, part.capitalize())
        for pilot, mecha in enumerate(state.mechas, 1):
            x, active = 12 + pilot * pitch, pilot == state.pilot
            canvas.draw.rectangle((x, 0, x + pitch - 1, SMALL.height - 1), fill=LIT if active else DARK)
            canvas.text(x, 0, f"P{pilot}", width=pitch, right=True, ink=DARK if active else LIT)
            for row, part in enumerate(PARTS, 1):
                canvas.text(x, row * SMALL.height, str(mecha.parts[part] or "x"), width=pitch, right=True)
        GridPicture(state.sheet.grid, state.mecha.crossed, left=82, side=45).draw(canvas)
        abilities = ability_words(state.mecha.uses) or ["No abilities"]
        rows = flow(abilities, ", ")
        if len(rows) > 2:
            rows = flow([words.replace(" step", "").replace(" x", " ") for words in abilities], ", ")
        for number, words in enumerate(rows, -len(rows)):
            canvas.text(0, HEIGHT + number * SMALL.height, words)
