"""The camera's thread, and the loop that it feeds."""

import time

from tableside_firmware.core import eyes as eyes_module
from tableside_firmware.core.eyes import Eyes
from tableside_firmware.core.inputs import CameraNews
from tableside_firmware.core.loop import Loop
from tableside_hardware.buttons import Buttons
from tableside_hardware.camera import CameraError, Shot
from tableside_hardware.display import dummy_oled
from tableside_hardware.gpio import mock_pins
from tableside_vision.read.throws import Area
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tests.firmware.seat import Seat


class FailingCamera:
    """Films one throw, and then its cable comes loose."""

    name, live, closed = "camera", True, False

    def __init__(self, value):
        table = SimulatedTable(FIRST_TEST_SEED)
        self.frames = [*table.wait(1), *table.throw([(value, "white")])]

    def capture(self):
        if not self.frames:
            raise CameraError("the cable is loose")
        return Shot(*self.frames.pop(0))

    def close(self):
        self.closed = True


def test_a_lost_camera_is_reported_and_picked_up_again(monkeypatch):
    monkeypatch.setattr(eyes_module, "RETRY_SECONDS", 0.01)
    first, later = FailingCamera(2), iter([None, FailingCamera(5)])
    eyes, story, give_up = (
        Eyes(first, lambda: next(later, None), Area(), "paper-mech"),
        [],
        time.monotonic() + 60,
    )
    while len(story) < 5 and time.monotonic() < give_up:
        for seen in eyes.poll():
            if isinstance(seen, CameraNews):
                story.append("back" if seen.working else "lost")
            elif seen.look.throw:
                story.append(seen.look.throw.dice[0].value)
        time.sleep(0.005)
    eyes.close()
    assert story == [2, "lost", "back", 5, "lost"]
    assert first.closed


def test_a_pin_pulled_low_changes_the_oled(mocker):
    seat, pins, oled = Seat(camera=False), mock_pins(), dummy_oled()
    buttons = Buttons(seat.box.table.settings.wiring, pins, lambda: 0)
    ok = pins.pin(seat.box.table.settings.ok_pin)
    assert seat.state.last_action is None
    shown = mocker.spy(oled, "show")
    keyboard = mocker.Mock(**{"poll.side_effect": [[], [], [], ["quit"]]})
    ticks = iter([ok.drive_low, ok.drive_high, lambda: None])
    Loop(seat.box, [oled]).run([buttons, keyboard], None, lambda seconds: next(ticks)())
    assert seat.state.last_action is not None
    assert oled.device.image.tobytes() == seat.box.picture().tobytes()
    assert shown.call_count == 2  # only when the picture changes
