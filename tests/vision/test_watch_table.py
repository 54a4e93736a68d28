"""Each test plays a scene with a sheet on the simulated table, past the real readers.

Every scene is also replayed from its key frames alone, compressed as a recording stores them.
"""

from itertools import chain

import cv2
import numpy as np
import pytest

from tableside_firmware.games.paper_mech.sheet import layout_for, picture
from tableside_vision.read.look import Look
from tableside_vision.read.table import TableWatcher
from tableside_vision.render.light import LIGHTS
from tableside_vision.render.sheet_sketch import sketch
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.surfaces import draw_surface
from tableside_vision.render.table import SimulatedTable
from tableside_vision.render.things import Sheet
from tableside_vision.sheets.layout import Rectangle, layouts

SIZE = (1024, 768)
START = ["blue radar.3L", "red left-arm.1", "red stance.stand"]
MOVED = ["blue radar.3M", "red left-arm.1", "red stance.stand"]
DICE = [(2, "white"), (5, "red")]


class Scene:
    """A sheet with three cubes on it, which the watcher has found."""

    def __init__(self, printed=False, turn=0, **options):
        """`printed` is for our own sheet, which has markers."""
        self.layout = layout_for({}) if printed else layouts()["paper-mech-1.7"]
        page = picture({}, 4) if printed else sketch(self.layout)
        self.table = SimulatedTable(
            FIRST_TEST_SEED, SIZE, sheet=Sheet(self.layout, page, turn), fps=5, **options
        )
        for cube in START:
            self.table.put_cube(*cube.split())
        self.watcher, self.keys = TableWatcher(layouts=[self.layout]), []
        assert self.play(self.table.wait(1)) == [START]

    def play(self, *gestures):
        """What the watcher says, apart from that the sheet has lain untouched."""
        said = []
        for frame, seconds in chain(*gestures):
            look = self.watcher.watch(frame, seconds)
            if look.key:
                jpeg = cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, 90))[1]
                self.keys.append((jpeg, seconds, look))
            else:
                assert look == Look()
            said += [] if look.lingering else words(look)
        return said

    def showing(self, frame, seconds):
        """Another picture in place of the table's."""
        return ((frame, time) for _, time in self.table.wait(seconds))

    def check_placement(self):
        corners = [self.table.pixel(*corner) for corner in Rectangle(0, 0, *self.layout.page).corners]
        assert np.allclose(self.watcher.placement.corners, corners, atol=1.5 * self.table.pixels_per_mm)

    def check_replay(self):
        watcher = TableWatcher(layouts=[self.layout])
        replayed = [watcher.watch(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), time) for jpeg, time, _ in self.keys]
        assert [*map(words, replayed)] == [words(look) for *_, look in self.keys]


def words(look):
    said = ["lost"] * look.sheet_lost + ["muddled"] * look.muddled + ["cleared"] * look.cleared
    if sheet := look.sheet:
        cubes = sorted(f"{cube.colour} {cube.space}" for cube in sheet.cubes)
        said.append(cubes + ["die"] * sheet.dice if sheet.sure else "unsure sheet")
    if throw := look.throw:
        said.append(sorted((die.value, die.colour) for die in throw.dice) if throw.sure else "unsure throw")
    return said


def test_a_move_is_told_once_and_not_the_spaces_on_its_way(start):
    scene, table = start(turn=200, tilt=15)
    before = len(scene.keys)
    assert scene.play(table.move_cube("blue", "radar.3L", "radar.3M", via=["radar.4L", "radar.4M"])) == [
        MOVED
    ]
    assert len(scene.keys) - before <= 4
    assert scene.play(table.wait(8)) == []
    assert sum(look.lingering for *_, look in scene.keys) == 1


def test_a_hand_that_hides_a_box_chooses_nothing(start):
    scene, table = start()
    assert scene.play(table.rest_hand(4, "left-arm.1")) == []
    assert scene.play(table.wait(4)) == ["unsure sheet"]
    assert scene.play(table.withdraw()) == [START]


@pytest.mark.slow
@pytest.mark.parametrize(("mm", "degrees"), [(2, 0), (4, 1), (12, 4)])
def test_a_bumped_sheet_is_found_again_and_lying_dice_are_no_throw(start, mm, degrees):
    scene, table = start()
    assert scene.play(table.throw(DICE)) == [DICE]
    assert scene.play(table.bump(mm, degrees), table.wait(1)) == [START]
    scene.check_placement()
    assert scene.play(table.move_cube("blue", "radar.3L", "radar.3M")) == [MOVED]


@pytest.mark.slow
def test_a_drifting_camera_is_no_bump_so_a_die_under_the_hand_is_waited_for():
    """Not replayed: JPEG's noise can bring the notice of a drift a frame sooner or later."""
    scene = Scene(surface="felt")
    table = scene.table
    table.film.drift = 4
    for _ in range(6):
        said = scene.play(table.throw(DICE, hover=0.6), table.clear())
        assert [it for it in said if it not in (START, "cleared")] in ([DICE], ["unsure throw"])


@pytest.mark.slow
def test_a_sheet_lingers_though_a_drifting_camera_has_it_read_again_and_again():
    scene = Scene(surface="felt")
    scene.table.film.drift = 12
    assert len(scene.play(scene.table.wait(8))) >= 4
    assert any(look.lingering for *_, look in scene.keys)


@pytest.mark.slow
def test_a_throw_that_jolts_the_camera_is_still_a_throw(start):
    scene, table = start()
    assert scene.play(table.throw(DICE, stay=True), table.bump_camera(8, 2), table.wait(1)) == [START, DICE]
    scene.check_placement()
    assert scene.play(table.bump_camera(8, -2), table.wait(1)) == [START]


def test_a_die_on_the_sheet_is_counted_and_not_read(start):
    scene, table = start()
    said = scene.play(table.throw([(6, "blue"), *DICE], on_sheet=1))
    assert said == [[*START, "die"], DICE]
    assert scene.play(table.clear()) in ([START, "cleared"], ["cleared", START])


@pytest.mark.slow
def test_spare_cubes_are_neither_dice_nor_in_play(start):
    scene, table = start()
    assert scene.play(table.move_cube("blue", "radar.3L", None)) == [START[1:]]
    assert scene.play(table.throw(DICE)) == [DICE]
    assert scene.play(table.move_cube("blue", None, "radar.3M")) == [MOVED]


@pytest.mark.slow
def test_a_move_is_told_before_the_throw_that_follows_it_at_once(start):
    scene, table = start(printed=True)
    move = table.move_cube("blue", "radar.3L", "radar.3M", stay=True)
    assert scene.play(move, table.throw(DICE)) == [MOVED, DICE]


@pytest.mark.slow
def test_darkness_and_another_lamp_move_no_cube(start):
    scene, table = start()
    assert scene.play(scene.showing(np.zeros((*SIZE[::-1], 3), np.uint8), 4)) == []
    assert scene.play(table.change_light(LIGHTS["warm-lamp"]), table.wait(1)) in ([], [START])


@pytest.mark.slow
def test_a_sheet_that_is_taken_away_is_lost_and_found_again(start):
    scene, table = start()
    bare = draw_surface("wood", *SIZE, np.random.default_rng(FIRST_TEST_SEED))
    assert scene.play(scene.showing(bare, 4)) == ["lost"]
    assert scene.watcher.placement is None
    assert scene.play(table.wait(5)) == [START]
