"""The radar with the time track, and the mech's damage."""

from dataclasses import dataclass
from itertools import product
from math import cos, dist, radians, sin

from tableside_firmware.games.paper_mech.names import BRIEF_LOCATIONS
from tableside_firmware.screens.canvas import DARK, LIT, Canvas, Screen
from tableside_firmware.screens.font import MEDIUM, SMALL
from tableside_rules.paper_mech.radar import BANDS, Space
from tableside_rules.paper_mech.state import State
from tableside_rules.paper_mech.tables import CIRCLES, LAST_TIME, MOUNTS

CENTRE = 31
RINGS = (10, 17, 24, 31)
PANEL = 66
ROOMY = 3
"""More enemies than this are set closer."""


def _point(degrees: float, radius: float) -> tuple[int, int]:
    """Clockwise from straight ahead."""
    return round(CENTRE + radius * sin(radians(degrees))), round(CENTRE - radius * cos(radians(degrees)))


@dataclass(frozen=True)
class RadarScreen(Screen):
    state: State

    def draw(self, canvas: Canvas) -> None:
        self._draw_radar(canvas)
        crowded = len(self.state.enemies) > ROOMY
        for number, enemy in enumerate(self.state.enemies):
            y, threat = number * (8 if crowded else 10), f"P{enemy.row.power} {BANDS[enemy.row.reach]}"
            canvas.text(PANEL, y, f"{enemy.code} {enemy.space}", SMALL if crowded else MEDIUM)
            if not enemy.away:
                canvas.text(PANEL, y + (not crowded), "going" if enemy.outbound else threat, right=True)
        self._draw_time_track(canvas)

    def _draw_radar(self, canvas: Canvas) -> None:
        for radius in RINGS:
            canvas.draw.ellipse(
                (CENTRE - radius, CENTRE - radius, CENTRE + radius, CENTRE + radius), outline=LIT
            )
        for degrees in range(0, 360, 45):
            canvas.draw.point([_point(degrees, radius) for radius in range(5, RINGS[-1], 2)], fill=LIT)
        canvas.draw.regular_polygon((CENTRE, CENTRE, 3), 3, fill=LIT)
        taken: list[tuple[int, int]] = []
        for enemy in (each for each in self.state.enemies if not each.away):
            x, y = _free_spot(enemy.space, taken)
            taken.append((x, y))
            canvas.draw.rectangle((x - 4, y - 4, x + 4, y + 5), fill=LIT, outline=DARK)
            canvas.text(x - 2, y - 3, enemy.code, ink=DARK)

    def _draw_time_track(self, canvas: Canvas) -> None:
        """Enemies stand above their time, and the player's own is lit."""
        canvas.draw.line((PANEL, 54, 127, 54), fill=LIT)
        for unit in range(LAST_TIME + 1):
            x = PANEL + 1 + unit * 8
            if mine := bool(self.state.action) and unit == min(self.state.time, LAST_TIME):
                canvas.draw.rectangle((x - 1, 55, x + 4, 63), fill=LIT)
            canvas.text(x, 56, str(unit), ink=DARK if mine else LIT)
            for place, enemy in enumerate(each for each in self.state.enemies if each.time == unit):
                beside = place // ROOMY * (7 if unit < LAST_TIME else -7)
                canvas.text(x - 1 + beside, 46 - 7 * (place % ROOMY), enemy.code)


def _free_spot(space: Space, taken: list[tuple[int, int]]) -> tuple[int, int]:
    """The middle of the space, or as near as the blips already drawn allow."""
    middle = _point((space.sector - 3.5) * 45, RINGS[space.band] - 3)
    spots = sorted(product(range(4, PANEL - 5), range(4, 59)), key=lambda spot: dist(spot, middle))
    return next((x, y) for x, y in spots if all(abs(x - a) >= 8 or abs(y - b) >= 9 for a, b in taken))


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
        top, pitch = (35, 7) if len(self.state.enemies) > ROOMY else (38, 9)
        canvas.draw.point([(x, top - 2) for x in range(0, 128, 2)], fill=LIT)
        for place, enemy in enumerate(self.state.enemies):
            y = top + place * pitch
            canvas.text(0, y, (enemy.kind.name, enemy.code), width=60)
            rows = [row for row, each in enumerate(enemy.kind.rows) for _ in range(each.circles)]
            for number, row in enumerate(rows):
                _circle(canvas, 66 + number * 7 + row * 3, y + 1, number < enemy.damage)


def _circle(canvas: Canvas, x: int, y: int, filled: bool) -> None:
    canvas.draw.rounded_rectangle((x, y, x + 5, y + 5), 1, LIT if filled else DARK, LIT)
