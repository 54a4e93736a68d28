"""A seat at the box: press its buttons, throw dice at it and read its screen."""

import re
import subprocess
import sys

from tableside_firmware.box.box import Box
from tableside_firmware.games import GAMES
from tableside_firmware.inputs import Press
from tableside_firmware.screens.canvas import wordings
from tableside_firmware.sim.hands import PlainHand
from tableside_firmware.sim.player import SimulatedPlayer
from tableside_firmware.storage.recording import StartUp
from tableside_firmware.storage.settings import Settings
from tableside_firmware.storage.timeline import Step, Timeline

GAME = GAMES["paper-mech"]
TABLESIDE = [sys.executable, "-c", "from tableside_firmware.cli import main; main()"]
HEADLINE = re.compile(
    r"You (walk|turn|squat|stand).*|\w+ (closes in|circles|returns|flies (on|past))"
    r"|.*'s .*: \d hits?|\d spills? .*"
)
COLOURS = {"w": "white", "r": "red", "b": "blue", "g": "green", "y": "yellow", "k": "black"}


def tableside(*arguments, typed=""):
    command = [*TABLESIDE, *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120, check=False)


def start_up(camera=True, seed=0, setup=None, game=GAME, **settings):
    return StartUp(game.name, setup or {}, seed, camera, Settings.parse({"dice": game.usual_dice} | settings))


class Seat:
    def __init__(self, state=None, *, game=GAME, games=None, resumed=None, save_folder=None, **choices):
        """At that position, that game, or the start of a new one."""
        if state:
            resumed = Timeline(game, {}, 0, [Step("New game", state)], None)
        self.box = Box(
            game, start_up(game=game, **choices), games=games, resumed=resumed, save_folder=save_folder
        )
        self.hand = PlainHand(self.box.handle)
        self.press("ok" if resumed else "ok ok")

    def player(self, seed=0):
        return SimulatedPlayer(self.box, self.box.handle, self.hand, seed, self.box.context.settings.dice)

    def press(self, keys):
        for key in keys.split():
            self.box.handle(Press(key))
        return self

    def throw(self, dice, last=None):
        """Such as "3 5 2r": white, unless a letter says otherwise."""
        self.hand.throw([(int(die[0]), COLOURS[die[1:] or "w"]) for die in dice.split()], last)
        return self

    def choose(self, name):
        for _ in range(40):
            if self.main == name:
                return self.press("ok")
            self.press("down")
        raise AssertionError(f"{name} is not on offer")

    def menu(self, label):
        """Run that command of the menu that is open, or else of the main one."""
        if not hasattr(self.screen, "rows"):
            self.press("hold-ok")
        ahead = [row[0] for row in self.screen.rows].index(label) - self.screen.cursor
        return self.press("down " * ahead + "up " * -ahead + "ok")

    @property
    def timeline(self):
        return self.box.context.match.timeline

    @property
    def state(self):
        return self.timeline.state

    @property
    def screen(self):
        return self.box.screen()

    @property
    def main(self):
        return wordings(self.screen.main)[0]

    @property
    def prompt(self):
        return tuple(wordings(text)[0] for text in (self.screen.caption, self.screen.main, self.screen.note))

    @property
    def lines(self):
        """But for the headlines of the story."""
        return [line.text for line in self.screen.lines if not HEADLINE.fullmatch(line.text)]

    @property
    def story(self):
        return [[line.text for line in page.lines] for page in self.screen.story]
