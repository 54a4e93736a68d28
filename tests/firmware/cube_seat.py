"""A seat at the box with the sheet in view."""

from tableside_firmware.game.player_view import Shown
from tableside_firmware.sim.tabletops import PlainTabletop
from tableside_vision.sheets.layout import layouts
from tests.firmware.seat import GAME, Seat

COLOURS = ("blue", "green", "purple")


def space(name):
    return f"radar.{name}" if name and name[0].isdecimal() else name


class CubeSeat(Seat):
    def __init__(self, state=None, laid=True, sheet="paper-mech-1.7", **choices):
        """The player is orange, and the enemies are COLOURS. `laid` puts every cube in its place."""
        super().__init__(state, **choices)
        self.top = PlainTabletop(layouts()[sheet], self.box.handle)
        colours = dict(zip((enemy.code for enemy in self.state.enemies), COLOURS, strict=False))
        for piece, at in GAME.cubes(self.state, self.box.context.settings.cubes).items() if laid else ():
            self.top.cubes.append((colours.get(piece.owner, "orange"), at))
        self.top.show()

    def move(self, *moves):
        """Such as "blue 3L 2L", with "-" for off the sheet, all before the hand leaves."""
        for colour, origin, target in map(str.split, moves):
            if origin != "-":
                self.top.cubes.remove((colour, space(origin)))
            if target != "-":
                self.top.cubes.append((colour, space(target)))
        self.top.show()
        return self

    def linger(self):
        self.top.pause()
        return self

    @property
    def shown(self):
        assert self.screen.drawn().clipped == []
        return Shown.on(self.screen)

    @property
    def steps(self):
        return [step.name for step in self.timeline.steps[1:] if not step.by_box]

    @property
    def radar(self):
        return [str(enemy.space) for enemy in self.state.enemies]
