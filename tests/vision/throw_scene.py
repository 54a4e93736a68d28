"""A simulated table with no sheet, and a watcher over it."""

from itertools import chain

import cv2

from tableside_vision.read.throws import Look, ThrowWatcher
from tableside_vision.render.light import Light
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable

THREE = [(2, "white"), (5, "red"), (6, "blue")]
TWO = [(1, "red"), (4, "white")]
SIX = [(1, "white"), (2, "white"), (3, "white"), (4, "red"), (5, "red"), (6, "blue")]


class Scene:
    """A table that has been watched for `lead` seconds, with these dice on it and perhaps a hand over it."""

    def __init__(
        self, lying=(), area=None, seed=0, size=(480, 360), hint=None, hand=None, lead=1.5, **options
    ):
        self.table = SimulatedTable(FIRST_TEST_SEED + seed, size, **{"die_size": 40} | options)
        self.table.put(lying)
        if hand:
            self.table.put_hand(hand)
        self.area, self.hint, self.watcher, self.keys = area, hint, ThrowWatcher(area, hint), []
        assert self.play(self.table.wait(lead)) == []

    def play(self, *gestures):
        """What the watcher says: a sure throw's faces, "unsure", "muddled" or "cleared"."""
        said = []
        for frame, seconds in chain(*gestures):
            look = self.watcher.watch(frame, seconds)
            if look.key:
                self.keys.append(
                    (cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, 90))[1], seconds, look)
                )
            else:
                assert look == Look()
            if look.throw:
                self.throw = look.throw
            if look.picked_up or look.left:
                self.picked_up, self.left = faces(look.picked_up), faces(look.left)
            said += words(look)
        return said

    def table_colour(self):
        """As paint, before the light has fallen on it."""
        self.table.film.light = Light()
        return cv2.mean(next(self.table.wait(1))[0])[:3]

    def check_replay(self):
        watcher = ThrowWatcher(self.area, self.hint)
        replayed = [watcher.watch(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), time) for jpeg, time, _ in self.keys]
        assert [*map(words, replayed)] == [words(look) for *_, look in self.keys]


def faces(dice):
    return sorted((die.value, die.colour) for die in dice)


def words(look):
    said = ["muddled"] * look.muddled + ["cleared"] * look.cleared
    if look.throw:
        said.append(faces(look.throw.dice) if look.throw.sure else "unsure")
    return said
