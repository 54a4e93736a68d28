"""Exposure is locked, and taken again when the evening's light has changed."""

from dataclasses import replace
from itertools import chain

import cv2
import numpy as np
import pytest

from tableside_firmware.core.eyes import Patience
from tableside_firmware.core.inputs import Sighting, View, Wish
from tableside_firmware.core.watching import Watching
from tableside_hardware.camera import Shot
from tableside_vision.read.throws import Area
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable

WISH = Wish("paper-mech", Area(), 50)


class Evening:
    """A camera over the simulated table. Locking it makes up for the lamp, and costs a second of frames."""

    name, live, motorised = "camera", True, True

    def __init__(self):
        self.table = SimulatedTable(FIRST_TEST_SEED, (320, 240), die_size=32, fps=8)
        self.lamp, self.story, self._gains = np.ones(3), [], np.ones(3)

    def run(self, *gestures, wish=WISH):
        self._frames = chain(*gestures)
        self.watching = Watching(wish, self._hear, Patience())
        self.watching.run(lambda: self)
        return self.story

    def change(self, lamp=None, **wish):
        self.lamp = np.array(lamp or self.lamp)
        self.watching.wish = replace(self.watching.wish, **wish)
        yield from self.table.wait(0.25)

    def _hear(self, message):
        if isinstance(message, Sighting) and message.look.throw:
            self.story.append([die.value for die in message.look.throw.dice])
        elif isinstance(message, View) and self.story[-1] != message.task:
            self.story.append(message.task)

    def capture(self):
        for frame, seconds in self._frames:
            return Shot(cv2.multiply(frame, (*self.lamp * self._gains, 1)), seconds)
        return None

    def hold_exposure(self, mains_hz):
        if self.story:
            for _ in range(8):
                self.capture()
        self._gains = 1 / self.lamp
        self.story.append(f"lock {mains_hz}")
        return True

    def free_exposure(self, mains_hz):
        self.story.append("free")

    def focus(self):
        self.story.append("motor")

    def short_of_light(self):
        return False


@pytest.mark.parametrize("lamp", [(0.6, 0.6, 0.6), (0.8, 1, 1.1)], ids=["dimmer", "warmer"])
def test_exposure_waits_for_the_throw_and_is_taken_once(lamp):
    evening = Evening()
    table = evening.table
    story = evening.run(
        table.wait(1), evening.change(lamp), table.wait(1.5), table.throw([(4, "white")]), table.wait(9)
    )
    assert story == ["lock 50", [4], "lock 50"]


def test_a_throw_that_begins_while_exposure_is_taken_is_still_read():
    evening = Evening()
    table = evening.table
    story = evening.run(table.wait(1), evening.change((0.6,) * 3), table.wait(4), table.throw([(2, "white")]))
    assert story == ["lock 50", "lock 50", [2]]


def test_dice_and_a_lingering_hand_are_no_change_of_light():
    evening = Evening()
    table = evening.table
    story = evening.run(table.wait(1), table.throw([(6, "white")] * 4, stay=True), table.wait(6))
    assert story.count("lock 50") == 1


def test_the_camera_follows_the_steps_of_setting_up():
    evening = Evening()
    steps = [evening.change(task="focus"), evening.change(task="light", mains_hz=60), evening.table.wait(1.5)]
    story = evening.run(
        evening.table.wait(0.25), *steps, evening.change(task="watch"), wish=replace(WISH, task="aim")
    )
    assert story == ["free", "aim", "free", "motor", "focus", "lock 60", "light"]
