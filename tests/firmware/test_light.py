"""The camera's own loop, over the stand-in, while the light changes and dice are thrown."""

from dataclasses import replace
from functools import partial
from itertools import chain

import pytest

from tableside_firmware.camera import aim
from tableside_firmware.camera.client import TimeLimits
from tableside_firmware.camera.worker import CameraWorker
from tableside_firmware.inputs import CameraRequest, SetUpView, Sighting
from tableside_hardware.camera import CameraError, PiCamera
from tableside_vision.read.throws import Area
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tools.soak_camera.pi_camera import Pi
from tools.soak_camera.room import Room

WISH = CameraRequest("no sheet", Area(), 50)


class Evening:
    def __init__(self, module="module-3", lux=150):
        self.table = SimulatedTable(FIRST_TEST_SEED, (320, 240), die_size=32, fps=20, noise=False)
        self.room = Room(next(self.table.wait(1))[0], lux)
        self.pi, self.throws, self.views = Pi(self.room, module), [], {}
        self.pi.frames_missed = 1

    def run(self, *gestures, camera_request=WISH):
        frames = chain(*gestures)

        def film():
            if (frame := next(frames, None)) is None:
                raise EOFError
            self.room.picture = frame[0]

        self.room.on_time = film
        self.watching = CameraWorker(camera_request, self._hear, TimeLimits(), self.room.clock)
        with self.pi.installed():
            self.watching.run(partial(PiCamera, self.room.clock))
        return self.throws

    def wait(self, seconds, lux=None, **camera_request):
        self.room.lux = lux or self.room.lux
        self.watching.camera_request = replace(self.watching.camera_request, **camera_request)
        yield from [(self.room.picture,)] * round(20 * seconds)

    def _hear(self, message):
        if isinstance(message, Sighting) and message.look.throw:
            self.throws.append([die.value for die in message.look.throw.dice])
        elif isinstance(message, SetUpView):
            self.views[message.task] = message


@pytest.mark.parametrize("lux", [90, 900], ids=["a little dimmer", "a lamp"])
@pytest.mark.parametrize("pause", [0, 0.6])
def test_a_throw_that_is_made_while_the_light_is_put_right_is_read_once(lux, pause):
    evening = Evening("module-2")
    wait, table = evening.wait, evening.table
    assert evening.run(wait(2), wait(pause, lux), table.throw([(4, "white")]), wait(2)) == [[4]]


def test_dice_that_lie_in_the_dark_are_no_throw_when_the_light_comes_on():
    evening = Evening("module-2", lux=0.3)
    evening.table.put([(5, "white"), (2, "red")])
    wait, table = evening.wait, evening.table
    assert evening.run(table.wait(0.1), wait(3), wait(3, 400), table.throw([(3, "blue")])) == [[3]]


def test_the_camera_follows_the_steps_of_setting_up():
    evening = Evening(lux=5000)
    evening.room.dioptres = 5
    evening.table.put([(5, "white")])
    steps = [evening.wait(6), evening.table.wait(0.1), evening.wait(5, task="focus")]
    evening.run(*steps, evening.wait(2, task="light", mains_hz=60), camera_request=replace(WISH, task="aim"))
    views = evening.views
    assert (views["aim"].hint, views["focus"].motorised, views["focus"].sharpness > 0.5) == (
        aim.NO_SHEET,
        True,
        True,
    )
    assert (views["light"].locked_hz, views["light"].hint) == (60, aim.FLICKER)


def test_a_module_1_is_not_told_to_turn_its_lens():
    evening = Evening("module-1")
    evening.run(evening.wait(1), camera_request=replace(WISH, task="focus"))
    assert evening.views["focus"].hint == aim.FOCUSED_FAR


def test_a_camera_that_will_not_open_is_not_tried_twice_by_one_process():
    evening = Evening()
    evening.pi.busy = True
    with pytest.raises(CameraError, match="busy"):
        evening.run()
    assert evening.pi.leaked == 1
