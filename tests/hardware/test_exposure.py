"""Exposure, white balance and focus, put right by the pictures of the cameras' stand-ins."""

from contextlib import ExitStack

import numpy as np
import pytest

from tableside_hardware.camera import Adjustable, PiCamera, Webcam, v4l2
from tests.hardware.scenes import CORNERS, bare_table, paper_in, with_sheet
from tools.soak_camera.pi_camera import Pi, Picamera2
from tools.soak_camera.room import BULB, Room
from tools.soak_camera.webcam import UsbCamera

WHITE = pytest.approx([212] * 3, abs=14)


class Bench:
    def __init__(self, stack, picture, lux, module, **options):
        self.room = room = Room(picture, lux)
        device = UsbCamera(room) if module == "webcam" else Pi(room, module, **options)
        self.device, self._module = stack.enter_context(device.installed()), module
        self.camera = None

    def run(self, seconds, sheet=CORNERS, hertz=50, busy=False):
        """Returns the last frame."""
        self.camera = self.camera or (
            Webcam(0, self.room.clock) if self._module == "webcam" else PiCamera(self.room.clock)
        )
        until = self.room.seconds + seconds
        while self.room.seconds < until:
            self.camera.adjuster.note(shot := self.camera.capture(), hertz, sheet, busy)
        return shot.frame


@pytest.fixture
def bench():
    with ExitStack() as stack:

        def make(picture=None, lux=300, module="module-3", **options):
            return Bench(stack, with_sheet() if picture is None else picture, lux, module, **options)

        yield make


@pytest.mark.parametrize(("board", "least", "most"), [("pi-4", 150, 175), ("pi-5", 190, 205)])
def test_the_stand_in_left_to_itself_has_each_boards_own_target(bench, board, least, most):
    bench = bench(board=board)
    bench.room.picture = np.hstack([with_sheet()[:, :220]] * 2)
    camera = PiCamera(bench.room.clock)
    assert least < paper_in([camera.capture() for _ in range(40)][-1].frame)[1] < most


def test_the_stand_in_settles_slowly_and_repeats_itself_above_thirty_frames_a_second(bench):
    bench = bench()
    device = type("Picamera2", (Picamera2,), {"pi": bench.device})()
    device.configure(device.create_preview_configuration())
    bench.room.lux = 1000
    device.start()
    bench.room.lux = 4000
    times = [device.capture_metadata()["ExposureTime"] for _ in range(8)]
    assert len(set(times)) in (4, 5)
    assert times[-1] > times[0] / 2


@pytest.mark.parametrize("rate", [0.5, 1, 2])
@pytest.mark.parametrize(("module", "board"), [("module-3", "pi-4"), ("module-2", "pi-5")])
def test_the_paper_is_white_again_soon_after_the_light_grows_fourfold_and_changes_tint(
    bench, module, board, rate
):
    bench = bench(lux=150, module=module, board=board, rate=rate)
    assert paper_in(bench.run(3)) == WHITE
    bench.room.lux, bench.room.tint = 600, BULB
    assert paper_in(bench.run(4)) == WHITE


@pytest.mark.parametrize("module", ["module-2", "wide", "webcam"])
def test_a_sheet_laid_on_dark_wood_is_not_left_burnt_out_though_it_cannot_be_found(bench, module):
    bench = bench(bare_table(), module=module)
    bench.run(3, sheet=())
    bench.room.picture = with_sheet()
    assert paper_in(bench.run(0.1, sheet=())).min() > 235
    assert paper_in(bench.run(4, sheet=())) == WHITE


def test_with_no_sheet_the_dice_set_the_level_and_it_stays_when_they_go(bench):
    bench = bench(felt := bare_table((50, 40, 30)))
    bench.run(3, sheet=())
    (thrown := felt.copy())[80:100, 150:170] = 235
    for _ in range(3):
        bench.room.picture = thrown
        frame = bench.run(0.2, sheet=())
        bench.camera.adjuster.note_throw(frame, [(160, 90, 20)])
        bench.room.picture = felt
        bench.run(3, sheet=())
    assert frame[90, 160].tolist() == WHITE


@pytest.mark.parametrize(
    ("hertz", "lux", "microseconds"),
    [(50, 400, 20_000), (60, 350, 24_999), (50, 100, 40_000), (50, 1250, 10_000)],
)
def test_exposure_is_whole_flashes_so_a_flickering_lamp_leaves_no_bands(bench, hertz, lux, microseconds):
    bench = bench(lux=lux)
    bench.room.flicker, bench.room.mains_hz = 0.5, hertz
    margin = bench.run(4, hertz=hertz)[30:150, 24:34, 1].mean(axis=1)
    assert (bench.device.camera.controls["ExposureTime"], np.ptp(margin) < 5) == (microseconds, True)
    assert margin.max() < 240
    assert not bench.camera.short_of_a_flash(hertz)


def test_daylight_gets_a_short_exposure_and_darkness_the_longest(bench):
    bench = bench(lux=8000)
    assert paper_in(bench.run(4)) == WHITE
    assert (bench.camera.short_of_a_flash(50), bench.camera.short_of_light()) == (True, False)
    for bench.room.lux, blinded in ((1, True), (12, False)):
        bench.run(5)
        assert (bench.camera.short_of_light(), bench.camera.adjuster.blinded) == (True, blinded)


def test_a_small_change_waits_for_the_throw_but_not_for_ever(bench):
    bench = bench()
    bench.run(4)
    bench.room.lux = 190
    assert paper_in(bench.run(3, busy=True)).max() < 190
    assert paper_in(bench.run(3, busy=True)) == WHITE


def test_a_sleeve_over_half_the_sheet_changes_nothing(bench):
    bench = bench()
    bench.run(5)
    before = dict(bench.device.camera.controls)
    bench.room.picture = with_sheet()
    bench.room.picture[:, 110:] = (90, 40, 30)
    bench.run(6)
    assert [bench.device.camera.controls[it] for it in ("ExposureTime", "AnalogueGain")] == [
        before[it] for it in ("ExposureTime", "AnalogueGain")
    ]


def test_a_hold_waits_for_the_white_balance_and_lasts_until_the_next(bench):
    bench = bench()
    camera = PiCamera(bench.room.clock)
    assert isinstance(camera, Adjustable)
    assert camera.hold_exposure(50)
    bench.room.lux, bench.room.tint = 12, BULB
    assert paper_in([camera.capture() for _ in range(30)][-1].frame).max() < 100
    assert camera.hold_exposure(50)
    assert np.ptp(paper_in(camera.capture().frame)) < 6
    assert camera.short_of_light()
    camera.free_exposure(60)
    bench.room.lux = 600
    assert 120 < paper_in([camera.capture() for _ in range(60)][-1].frame)[1] < 240


@pytest.mark.parametrize(("lacking", "holds"), [("ExposureTime", False), ("AeFlickerPeriod", True)])
def test_a_control_that_the_camera_lacks_is_not_sent(bench, lacking, holds):
    bench = bench()
    camera = PiCamera(bench.room.clock)
    del bench.device.camera.camera_controls[lacking]
    camera.free_exposure(50)
    assert camera.hold_exposure(50) is holds


@pytest.mark.parametrize(("rate", "dioptres"), [(1, 1.2), (0.5, 4.6), (2, 6.5)])
def test_the_lens_finds_the_table_on_opening_and_again_after_a_knock(bench, rate, dioptres):
    bench = bench(rate=rate)
    bench.room.dioptres = dioptres
    PiCamera(bench.room.clock)
    assert bench.device.camera.lens == pytest.approx(dioptres, abs=0.3)
    bench.run(5)
    bench.room.dioptres += 1.3
    bench.run(7)
    assert bench.device.camera.lens == pytest.approx(dioptres + 1.3, abs=0.3)


def test_the_last_good_focus_is_kept_through_darkness_a_bare_table_and_a_hand(bench):
    bench = bench()
    bench.room.dioptres = 4
    bench.run(5)
    for bench.room.picture, bench.room.lux in ((with_sheet(), 0.05), (bare_table(), 300)):
        bench.camera.focus()
        bench.run(4, sheet=())
        assert bench.device.camera.lens == pytest.approx(4, abs=0.3)
    bench.room.picture = with_sheet()
    bench.run(3, sheet=())

    def reach_in():
        if abs(bench.device.camera.lens - 4) > 0.4:
            bench.room.picture = bare_table((140, 168, 218))

    bench.room.on_time = reach_in
    bench.camera.focus()
    bench.run(1, sheet=())
    assert (bench.room.picture[90, 90, 0], bench.device.camera.lens) == (140, pytest.approx(4, abs=0.3))


def test_a_knock_in_the_middle_of_focusing_is_not_taken_for_the_best_there_is(bench):
    bench = bench()
    bench.run(5)
    bench.camera.adjuster.focus.forget()

    def knock():
        if bench.device.camera.lens < 2.4:
            bench.room.dioptres = 4.6

    bench.room.on_time = knock
    bench.run(9)
    assert bench.device.camera.lens == pytest.approx(4.6, abs=0.3)


@pytest.mark.slow
def test_a_focus_that_fails_is_tried_again(bench):
    bench = bench()
    bench.room.dioptres, bench.device.lens_stuck = 3.5, True
    bench.run(6)
    assert bench.device.camera.lens == 1
    bench.device.lens_stuck = False
    bench.room.dioptres = 5.5
    bench.run(30)
    assert bench.device.camera.lens == pytest.approx(5.5, abs=0.3)


def test_a_webcams_controls_are_used_and_then_left_as_they_were_found(bench):
    bench = bench(module="webcam", lux=80)
    as_found = dict(bench.device.values)
    assert paper_in(bench.run(10)) == WHITE
    held = bench.device.values
    assert [held[it] for it in (v4l2.EXPOSURE_MODE, v4l2.MAINS, v4l2.AUTOFOCUS, v4l2.EXPOSURE)] == [
        1,
        1,
        0,
        500,
    ]
    assert held[v4l2.LENS] == pytest.approx(58, abs=8)
    bench.camera.put_back()
    bench.room.lux = 900
    bench.run(2)
    assert bench.device.values == as_found


def test_a_webcam_that_ignores_its_controls_is_left_to_itself(bench):
    bench = bench(bare_table((235,) * 3), module="webcam", lux=3000)
    bench.device.obeys = False
    bench.run(12)
    assert (bench.device.values[v4l2.EXPOSURE_MODE], bench.camera.adjuster.blinded) == (3, False)


def test_a_webcam_with_no_controls_has_no_adjuster(bench):
    bench(module="webcam").device.ranges.clear()
    assert Webcam(0).adjuster is None
