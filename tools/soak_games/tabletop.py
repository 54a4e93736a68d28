"""A filmed table at which the player and the camera have the habits of real ones."""

from collections.abc import Sequence

import numpy as np

from tableside_firmware.sim.feed import Feed
from tableside_firmware.sim.tabletops import FilmedTabletop
from tableside_vision.render.table import Face
from tableside_vision.sheets.layout import Layout
from tools import habits


class HabitualTabletop(FilmedTabletop):
    def __init__(self, feed: Feed, layout: Layout, rng: np.random.Generator) -> None:
        super().__init__(feed, layout)
        self.setting, self._rng = habits.set_up(self.table, rng), rng
        if self.setting["hand at first"]:
            self.table.put_hand(tuple(rng.uniform(0.3, 0.9, 2) * self.table.film.size))
            self.film(self.table.wait(rng.uniform(0.2, 1)))
            self.film(self.table.withdraw())

    def throw(self, dice: Sequence[Face], on_sheet: int = 0) -> None:
        self.film(habits.spell(self.table, self._rng)[1])
        self.clear()
        manner = habits.manner(self._rng, can_gather=not on_sheet)
        self.film(habits.throw(self.table, dice, manner, self._rng, on_sheet))
        if manner == "gathered":
            self.film(self.table.withdraw())
