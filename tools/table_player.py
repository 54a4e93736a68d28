"""A simulated player who makes choices with the dice and cubes themselves, wherever the table allows it."""

from collections.abc import Sequence
from dataclasses import replace

from tableside_firmware.box.box import Box
from tableside_firmware.game import Option
from tableside_firmware.sim.feed import Feed
from tableside_firmware.sim.hands import PlainHand
from tableside_firmware.sim.player import SimulatedPlayer
from tableside_vision.cubes import Cube, SheetReading
from tableside_vision.dice import Die, Reading
from tableside_vision.read.look import Look
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import Face, SimulatedTable
from tableside_vision.render.things import ON_THE_STAND, Sheet
from tableside_vision.sheets.layout import Layout
from tableside_vision.sheets.raster import raster

CUBE = "blue"
BODY = (170, 80, 30)


class PlainTable(PlainHand):
    """Hands over what a faultless camera would see."""

    def __init__(self, box: Box, layout: Layout) -> None:
        super().__init__(box.handle)
        self._reading, self._lying = SheetReading(layout.name, (), True), list[Die]()
        self.cube: str | None = None

    def throw(self, dice: Sequence[Face], last=None) -> None:
        if len(dice) == 5 and dice[-1][1] == "black":  # the last turn's fate dice come off the sheet
            self._show(slots=())
        self._lying = [Die(value, colour, 0, 0, 1) for value, colour in dice]
        super().throw(dice, last)

    def throw_again(self, old: Sequence[Face], new: Sequence[Face]) -> None:
        taken, thrown = (tuple(Die(value, colour, 0, 0, 1) for value, colour in it) for it in (old, new))
        for die in taken:
            self._lying.remove(die)
        self.show(Look(Reading(thrown, True), key=True, picked_up=taken, left=tuple(self._lying)))
        self._lying += thrown

    def shows(self, faces: Sequence[Face]) -> bool:
        lying = [(die.value, die.colour) for die in self._lying]
        return all(faces.count(face) <= lying.count(face) for face in faces)

    def place(self, faces: dict[str, Face]) -> None:
        self._show(slots=(*self._reading.slots, *((slot, value) for slot, (value, _) in faces.items())))

    def move_cube(self, space: str) -> None:
        self.cube = space
        self._show(cubes=(Cube(CUBE, space, body=BODY),))

    def _show(self, **changes: tuple) -> None:
        self._reading = replace(self._reading, **changes)
        self.show(Look(sheet=self._reading, key=True))


class FilmedTable:
    """The same gestures, with every frame through the real vision."""

    def __init__(self, box: Box, layout: Layout | None, setup: dict[str, str], seed: int) -> None:
        sheet = layout and Sheet(layout, raster(box.context.game.sheet(setup), 5), ON_THE_STAND)
        self.table = SimulatedTable(
            FIRST_TEST_SEED + seed, (1280, 720) if sheet else (800, 600), sheet=sheet, fps=5
        )
        self._film = Feed(self.table, box, box.handle).film
        self._placed: list[object] = []
        self.cube: str | None = None
        self._film(self.table.wait(1))

    def _in_the_tray(self) -> list[int]:
        return [number for number, die in enumerate(self.table.dice) if die not in self._placed]

    def _find(self, faces: Sequence[Face]) -> list[int]:
        found: list[int] = []
        for face in faces:
            free = (it for it in self._in_the_tray() if it not in found)
            found += [
                it for it in free if (self.table.dice[it].value, self.table.dice[it].style.colour) == face
            ][:1]
        return found

    def throw(self, dice: Sequence[Face]) -> None:
        if len(dice) == 5 and dice[-1][1] == "black":
            self._placed = []
        if lying := self._in_the_tray():
            self._film(self.table.pick_up(lying))
        self._film(self.table.throw(dice))

    def throw_again(self, old: Sequence[Face], new: Sequence[Face]) -> None:
        self._film(self.table.pick_up(self._find(old)))
        self._film(self.table.throw(new))

    def shows(self, faces: Sequence[Face]) -> bool:
        return len(self._find(faces)) == len(faces)

    def place(self, faces: dict[str, Face]) -> None:
        for slot, face in faces.items():
            [which] = self._find([face])
            self._film(self.table.place(which, slot, stay=True))
            self._placed.append(self.table.dice[which])
        self._film(self.table.withdraw())

    def move_cube(self, space: str) -> None:
        self._film(self.table.move_cube(CUBE, self.cube, space))
        self.cube = space


class TablePlayer(SimulatedPlayer):
    """`unread` counts the gestures that the box did not take, and which buttons then had to stand in for."""

    def __init__(self, box: Box, table: PlainTable | FilmedTable, seed: int) -> None:
        super().__init__(box, box.handle, table, seed)
        self._table, self.gestures, self.unread = table, 0, 0

    def act(self) -> None:
        match = self._box.context.match
        for space in match.game.cubes(match.state_at(), "radar").values():
            if space != self._table.cube:
                self._table.move_cube(space)
        steps = self._steps()
        options = (*match.prompt.unlisted, *(it for it in match.prompt.options if it.picked_up))
        option = next((it for it in options if self._suits(it, match.timeline.state)), None)
        if not (option and self._make(option)):
            super().act()
        elif self._steps() == steps:
            self.unread += 1
            self._back_to_play()
            super().act()

    def _back_to_play(self) -> None:
        while self._box.in_menu or self._box.asking().entry:
            self.press("back")

    def _make(self, option: Option) -> bool:
        again = [(value, colour) for colour, values in option.picked_up.items() for value in values]
        faces = {slot: (value, _colour_for(slot)) for slot, value in option.slots.items()}
        spaces = [space for way in option.ways for space in way.values() if space != self._table.cube]
        if again and self._table.shows(again):
            self.thrown.append(dice := self._roll([colour for _, colour in again]))
            self._table.throw_again(again, dice)
        elif faces and self._table.shows(list(faces.values())):
            self._table.place(faces)
        elif spaces:
            self._table.move_cube(spaces[0])
        else:
            return False
        self.gestures += 1
        return True


def _colour_for(slot: str) -> str:
    return "black" if slot.startswith("black") else slot.partition(".")[2]
