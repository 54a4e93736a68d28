"""A simulated player and a referee, at a table whose readings are handed over with no pictures."""

from tableside_firmware.box.box import Box
from tableside_firmware.sim.simulated_game import SimulatedGame
from tableside_firmware.sim.tabletops import PlainTabletop
from tableside_vision.sheets.layout import layouts
from tests.firmware.seat import GAME, start_up
from tools.soak_games.referee import Referee


def sit_down(seed, clumsy=0.0, top=PlainTabletop, colours=(), **choices):
    box = Box(GAME, start_up(seed=seed, **choices))
    tabletop = top(layouts()["paper-mech-1.7"], box.handle)
    sitting = SimulatedGame(box, box.handle, tabletop, seed, clumsy, colours)
    return box, tabletop, sitting, Referee(sitting, box)
