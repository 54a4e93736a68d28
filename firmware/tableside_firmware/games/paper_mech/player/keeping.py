"""Keeps the sheet as the OLED says: pencil marks, and where the cubes go."""

import re

from tableside_firmware.game.player_view import PlayerView, Shown
from tableside_firmware.games.paper_mech.cubes import ACTION, YOU
from tableside_firmware.games.paper_mech.names import BRIEF_LOCATIONS, LOCATIONS, SHORT_LOCATIONS, enemy_name
from tableside_rules.paper_mech.state import State

OWN_COLOUR = "orange"
ENEMY_COLOURS = ("blue", "green", "purple", "yellow")

_PLACES = {
    name: key for names in (LOCATIONS, SHORT_LOCATIONS, BRIEF_LOCATIONS) for key, name in names.items()
}
_ZONES = {"radar": ("radar.",), "time": ("time.",), "attack": ("enemy.",), "stance": ("stance.",)}


class Keeping:
    def __init__(self, seat: PlayerView, start: State) -> None:
        self._seat, self._kinds = seat, start.edition.enemies
        self._codes = {word: code for code in self._kinds for word in (code, enemy_name(start, code))}
        self.own_colour, *self._enemy_colours = seat.cube_colours or (OWN_COLOUR, *ENEMY_COLOURS)
        self.colours: dict[str, str] = {}
        """Of the enemies in play."""

    def space(self, owner: str, role: str) -> str | None:
        colour, zone = self._colour(owner), _ZONES.get(role, ACTION.zone)
        return next((at for each, at in self._seat.cubes if each == colour and at.startswith(zone)), None)

    def put(self, owner: str, role: str, space: str) -> None:
        self._seat.move_cube(self._colour(owner), self.space(owner, role), space)

    def code(self, name: str) -> str:
        return self._codes[name]

    def erase_enemies(self) -> None:
        for circle in sorted(self._seat.filled):
            if circle.startswith("enemy."):
                self._seat.mark(circle, False)

    def circles(self, shown: Shown, ending: str = "") -> dict[str, bool]:
        """Those that the screen says to fill or erase, in lines that end so."""
        circles: dict[str, bool] = {}
        verb, ending = "", re.escape(ending)
        for line in shown.lines:
            if found := re.fullmatch(rf"([\w. ]+?):? (fill|erase) ([\d ]+){ending}", line):
                name, verb, numbers = found.groups()
            elif (found := re.fullmatch(rf"(?:(Fill|Erase) )?(\w+) (\d+){ending}", line)) and found[
                2
            ] in _PLACES:
                verb, name, numbers = (found[1] or verb).lower(), found[2], found[3]
            else:
                continue
            owner = _PLACES.get(name) or f"enemy.{self._codes[name]}"
            circles |= {f"{owner}.c{number}": verb == "fill" for number in numbers.replace(" ", "")}
        return circles

    def keep_up(self, shown: Shown) -> bool:
        """Do one thing that the screen asks for, if there is any."""
        for line in shown.lines:
            if found := re.fullmatch(r"(\w+) (?:destroyed|flies off)", line):
                self.colours.pop(self._codes[found[1]], None)
        for circle, filled in self.circles(shown).items():
            if filled != (circle in self._seat.filled):
                self._seat.mark(circle, filled)
                return True
        return any(self._take_off(line) or self.follow(line) for line in shown.lines)

    def follow(self, line: str) -> bool:
        """Move the cube that the line names, if it names one."""
        who = r"(?:([a-z]+) )?([A-Z]\w*)"
        if found := re.fullmatch(rf"{who} to (\d) ?([CSML])[a-z]*", line):
            self.put(self._owner(*found.groups()[:2]), "radar", f"radar.{found[3]}{found[4]}")
        elif found := re.fullmatch(rf"{who} to time (\d)", line):
            self.put(self._owner(*found.groups()[:2]), "time", f"time.{found[3]}")
        elif found := re.fullmatch(r"(?:Time )?(you |[A-Z])(\d)", line):
            self.put(self._owner(None, found[1]), "time", f"time.{found[2]}")
        elif found := re.fullmatch(r"([A-Z]) row (\d)", line):
            self.put(found[1], "attack", f"enemy.{found[1]}.{found[2]}")
        elif (found := re.fullmatch(rf"{who}: ([A-Z][\w ]+)", line)) and found[2] in self._codes:
            code = self._owner(*found.groups()[:2])
            row = [row.name for row in self._kinds[code].rows].index(found[3]) + 1
            self.put(code, "attack", f"enemy.{code}.{row}")
        elif found := re.fullmatch(r"(?:Stance to s|S)(tand|quat)", line):
            self.put(YOU, "stance", f"stance.s{found[1]}")
        elif found := re.fullmatch(r"Act(?:ion to)? (?:([\w. ]+) (\d)|torso)", line):
            self.put(YOU, "action", f"{_PLACES[found[1]]}.{found[2]}" if found[1] else "torso")
        return bool(found)

    def _take_off(self, line: str) -> bool:
        found = re.fullmatch(r"(?:Take )?(?:spare )?([a-z]+?)s? off.*", line)
        if not found:
            return False
        meant = self._called(found[1]) or self._enemy_colours  # glare may have given it another name
        for colour, space in self._seat.cubes:
            if colour in meant and colour not in self.colours.values():
                self._seat.move_cube(colour, space, None)
                return True
        return False

    def _called(self, word: str | None) -> list[str]:
        """The box says "red" of a dark red too."""
        return [colour for colour in self._enemy_colours if colour.split()[-1] == word]

    def _owner(self, word: str | None, name: str) -> str:
        """The box has the last word on which colour is whose."""
        code, meant = self._codes.get(name, YOU), self._called(word)
        if code != YOU and meant and self.colours.get(code) not in meant:
            on_radar = {colour for colour, space in self._seat.cubes if space.startswith("radar.")}
            colour = min(meant, key=lambda each: (each in self.colours.values(), each not in on_radar))
            self.colours = {other: each for other, each in self.colours.items() if each != colour}
            self.colours[code] = colour
        return code

    def _colour(self, owner: str) -> str:
        if owner != YOU and owner not in self.colours:
            self.colours[owner] = next(
                each for each in self._enemy_colours if each not in self.colours.values()
            )
        return self.colours.get(owner, self.own_colour)
