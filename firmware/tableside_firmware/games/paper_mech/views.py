"""The radar with the time track, and the mech's damage."""

from collections import Counter
from dataclasses import dataclass
from math import cos, radians, sin

from tableside_firmware.games.paper_mech.names import BRIEF_LOCATIONS
from tableside_firmware.screens.canvas import DARK, LIT, Canvas, Screen
from tableside_firmware.screens.font import MEDIUM, SMALL
from tableside_rules.paper_mech.radar import BANDS
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import CIRCLES, LAST_TIME, MOUNTS

CENTRE = 31
RINGS = (10, 17, 24, 31)
PANEL = 66
YOU = "*"


def _point(degrees: float, radius: float) -> tuple[int, int]:
    """Clockwise from straight ahead."""
    return round(CENTRE + radius * sin(radians(degrees))), round(CENTRE - radius * cos(radians(degrees)))


@dataclass(frozen=True)
class RadarScreen(Screen):
    state: State

    def draw(self, canvas: Canvas) -> None:
        self._draw_radar(canvas)
        for number, enemy in enumerate(self.state.enemies):
            row = enemy.row
            canvas.text(PANEL, number * MEDIUM.height, f"{enemy.code} {enemy.space}", MEDIUM)
            canvas.text(PANEL, number * MEDIUM.height + 1, f"P{row.power} {BANDS[row.reach]}", align="right")
        self._draw_time_track(canvas)

    def _draw_radar(self, canvas: Canvas) -> None:
        for radius in RINGS:
            step = 1 if radius == RINGS[-1] else 180 / radius
            canvas.draw.point([_point(n * step, radius) for n in range(round(360 / step))], fill=LIT)
        for degrees in range(0, 360, 45):
            canvas.draw.point([_point(degrees, radius) for radius in range(6, RINGS[-1], 3)], fill=LIT)
        canvas.draw.polygon(
            ((CENTRE, CENTRE - 2), (CENTRE - 2, CENTRE + 2), (CENTRE + 2, CENTRE + 2)), fill=LIT
        )
        for enemy in self.state.enemies:
            x, y = self._blip(enemy)
            canvas.draw.rectangle((x - 3, y - 4, x + 2, y + 3), fill=LIT)
            canvas.text(x - 2, y - 4, enemy.code, ink=DARK)

    def _blip(self, enemy: Enemy) -> tuple[int, int]:
        sharing = [each.code for each in self.state.enemies if each.space == enemy.space]
        x, y = _point((enemy.space.sector - 3.5) * 45, RINGS[enemy.space.band] - 3)
        x += 6 * sharing.index(enemy.code) - 3 * (len(sharing) - 1)
        return max(3, min(x, PANEL - 4)), y

    def _draw_time_track(self, canvas: Canvas) -> None:
        """A column for each unit, with those due together stacked up."""
        times = {enemy.code: enemy.time for enemy in self.state.enemies}
        if self.state.action:
            times[YOU] = self.state.time
        for unit in range(LAST_TIME + 1):
            canvas.text(PANEL + unit * 8, 56, str(unit))
        canvas.draw.line((PANEL, 55, 127, 55), fill=LIT)
        stacked: Counter[int] = Counter()
        for code, time in times.items():
            unit = min(time, LAST_TIME)
            stacked[unit] += 1
            canvas.text(PANEL + unit * 8, 54 - 7 * min(stacked[unit], 3), code)


@dataclass(frozen=True)
class DamageScreen(Screen):
    """Laid out like the sheet, with the enemies' circles below."""

    state: State

    def draw(self, canvas: Canvas) -> None:
        for place, location in enumerate((*MOUNTS, "legs", "torso")):
            x, y = place % 2 * 66, place // 2 * 12
            name = BRIEF_LOCATIONS[location]
            start = canvas.text(x, y, name, MEDIUM if location in MOUNTS else SMALL) + 2
            filled = self.state.damage[location]
            gap = 2 * (location in MOUNTS)  # between the action rows
            for number in range(CIRCLES[location]):
                _circle(canvas, start + number * 7 + number // 2 * gap, y + 1, number + 1 in filled)
        canvas.draw.point([(x, 36) for x in range(0, 128, 2)], fill=LIT)
        for place, enemy in enumerate(self.state.enemies):
            y = 38 + place * 9
            canvas.text(0, y, (enemy.kind.name, enemy.code), width=60)
            rows = [row for row, each in enumerate(enemy.kind.rows) for _ in range(each.circles)]
            for number, row in enumerate(rows):
                _circle(canvas, 66 + number * 7 + row * 3, y + 1, number < enemy.damage)


def _circle(canvas: Canvas, x: int, y: int, filled: bool) -> None:
    canvas.draw.ellipse((x, y, x + 5, y + 5), fill=LIT if filled else DARK, outline=LIT)
