"""A video or a folder of frames waits for the player, where a live camera cannot."""

from dataclasses import replace

import numpy as np
import pytest

from tableside_firmware.camera.client import TimeLimits
from tableside_firmware.camera.worker import CameraWorker
from tableside_firmware.inputs import CameraRequest
from tableside_hardware.camera import Shot
from tableside_vision.read.area import Area
from tests.firmware.seat import Seat


@pytest.mark.parametrize(("live", "idle_at_each_frame"), [(False, [False] * 2), (True, [True] * 2)])
def test_only_a_film_waits_while_the_box_is_idle(mocker, live, idle_at_each_frame):
    watching, idle = (
        CameraWorker(CameraRequest("", Area(), 50, idle=True), lambda news: None, TimeLimits()),
        [],
    )

    def capture():
        idle.append(watching.camera_request.idle)
        return Shot(np.full((48, 64, 3), 99, np.uint8), 0) if len(idle) < 2 else None

    def wake(seconds):
        watching.camera_request = replace(
            watching.camera_request, idle=not seconds and watching.camera_request.idle
        )

    mocker.patch("time.sleep", wake)
    camera = mocker.Mock(spec=["live", "name", "capture"], live=live, capture=capture)
    watching.run(lambda: camera)
    assert idle == idle_at_each_frame


def test_the_box_is_idle_in_a_menu_and_when_only_a_press_will_do():
    seat = Seat()
    assert (seat.main, seat.box.camera_request().idle) == ("Throw 1", False)
    assert seat.press("hold-ok").box.camera_request().idle
    assert not seat.press("back").box.camera_request().idle
    assert (seat.throw("3").prompt[0], seat.box.camera_request().idle) == ("Your action", True)
