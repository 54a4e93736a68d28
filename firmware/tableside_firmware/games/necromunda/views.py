"""A gang's roster on the OLED."""

from dataclasses import dataclass

from tableside_firmware.games.necromunda.names import gang_name
from tableside_firmware.screens.canvas import BAR_HEIGHT, Canvas, Screen
from tableside_firmware.screens.font import SMALL
from tableside_hardware.display import HEIGHT, WIDTH
from tableside_rules.necromunda.nerve import bottles_at
from tableside_rules.necromunda.state import Fighter, State

ROWS = (HEIGHT - BAR_HEIGHT) // SMALL.height
COLUMNS = (0, 51, 66, 95)


def condition(state: State, fighter: Fighter) -> str:
    """The one thing most worth knowing about him."""
    if fighter.status != "standing":
        return fighter.status
    if state.foes(fighter.id):
        return "fights"
    return "ammo" if fighter.dead_weapons else ""


@dataclass(frozen=True)
class RosterScreen(Screen):
    state: State
    side: str

    def draw(self, canvas: Canvas) -> None:
        state, gang = self.state, self.state.gang(self.side)
        lost = f"lost {state.casualties(self.side)}, bottle at {bottles_at(state, self.side)}"
        canvas.bar(0, (gang_name(state, self.side), self.side.upper()), lost)
        if len(gang) < ROWS:
            self._in_full(canvas, gang)
            return
        for place, fighter in enumerate(gang):
            x, y = place // ROWS * WIDTH // 2, BAR_HEIGHT + place % ROWS * SMALL.height
            canvas.text(x, y, fighter.profile.name)
            canvas.text(x + COLUMNS[1], y, condition(state, fighter)[:1].upper() or str(fighter.wounds))

    def _in_full(self, canvas: Canvas, gang: list[Fighter]) -> None:
        rows = [("", "W", "WS/BS", "")]
        for it in gang:
            figures = ("", "") if it.status == "out" else (str(it.wounds), f"{it.ws}/{it.bs}")
            rows.append((it.profile.name, *figures, condition(self.state, it)))
        pitch = (HEIGHT - BAR_HEIGHT) // max(len(rows), ROWS - 1)
        for place, row in enumerate(rows):
            for x, words in zip(COLUMNS, row, strict=True):
                canvas.text(x, BAR_HEIGHT + place * pitch, words)
