"""hardware/stand.scad, as OpenSCAD exports it."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tableside_firmware.camera.aim import DICE_ROOM_MM, view_of
from tableside_firmware.cli.sheet import PAPERS
from tableside_firmware.games.paper_mech.sheet import draw, layout_for, picture
from tableside_firmware.inputs import CameraRequest
from tableside_vision.read.area import Area
from tests.system.programs import needs

pytestmark = needs("openscad")

ROOT = Path(__file__).parents[2]
STAND = ROOT / "hardware" / "stand.scad"
CAMERAS = {"module-2": "Module 2", "module-3": "Module 3", "module-3-wide": "Module 3 Wide"}
BED = 220
SHEET_AND_TRAY = (417, 230)
DIE_TOP, CUBE_TOP, SLACK = 16 + 3, 10, 5
"""A die lies on the tray's floor and felt. The slack is for laying things out by eye."""
CAMERA_AND_CABLE = 8000
"""As cubic millimetres of plastic: 10 grams."""


def openscad(source, out, **parameters):
    parameters = {"$fn": 8} | parameters  # coarser curves, which export several times sooner
    defined = [f"-D{name}={json.dumps(value)}" for name, value in parameters.items()]
    command = ["openscad", "--hardwarnings", *defined, "-o", out, source]
    return subprocess.run(command, capture_output=True, text=True, timeout=200, check=False)


def echoed(said):
    return {name: json.loads(value) for name, value in re.findall(r"(\w+) = (\[.*?\]|[-\d.]+)", said)}


@pytest.fixture
def export(tmp_path):
    def triangles(source=STAND, **parameters):
        run = openscad(source, out := tmp_path / "part.stl", **parameters)
        assert run.returncode == 0, run.stderr
        corners = [line.split()[1:] for line in out.read_text().splitlines() if "vertex" in line]
        return np.array(corners, float).reshape(-1, 3, 3), run.stderr

    return triangles


@pytest.mark.parametrize(
    ("part", "parameters"),
    [
        *((part, {"camera": camera}) for part in ("base", "bar", "head") for camera in CAMERAS),
        ("base", {"pi": "zero", "side": "right"}),
        ("bar", {"height": 600}),
        ("sleeve", {}),
        ("tray", {"$fn": 32}),
    ],
)
def test_a_part_prints_in_one_piece_with_no_supports(export, part, parameters):
    triangles, said = export(part=part, **parameters)
    assert re.findall(r"Volumes: +(\d+)", said) in ([], ["2"])  # the part, and the air around it
    assert np.ptp(triangles, axis=(0, 1)).max() <= BED - 10
    assert triangles[..., 2].min() == 0
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    areas, on_bed = np.linalg.norm(normals, axis=1) / 2, triangles[..., 2].max(axis=1) == 0
    overhanging = ~on_bed & (normals[:, 2] < -0.71 * 2 * areas)
    assert areas[overhanging].sum() <= (80 if part == "sleeve" else 0.01)  # its ledge is 1 mm wide
    assert areas[on_bed].sum() > 200


@pytest.mark.parametrize("camera", CAMERAS)
def test_it_stands_with_no_pi_and_no_ballast(export, camera):
    """Taken as solid, which is the worst case: a printer leaves the mast emptier than the base."""
    triangles, _ = export(part="stand", camera=camera)
    volumes = np.linalg.det(triangles) / 6
    balance = volumes @ triangles.sum(axis=1) / 4 / (volumes.sum() + CAMERA_AND_CABLE)  # the lens is at 0, 0
    on_table = triangles[triangles[..., 2] == 0]
    assert (on_table.min(axis=0)[:2] + 15 < balance[:2]).all()
    assert (balance[:2] < on_table.max(axis=0)[:2] - 15).all()


@pytest.mark.parametrize("camera", CAMERAS)
def test_the_bars_fit_their_sockets(tmp_path, camera):
    meeting = "!intersection() { bars_in_place(); fittings_in_place(); }"
    (source := tmp_path / "fit.scad").write_text(f"include <{STAND}>\n{meeting}")
    assert "top level object is empty" in openscad(source, tmp_path / "fit.stl", camera=camera).stderr


@pytest.mark.parametrize(("camera", "name"), CAMERAS.items())
def test_the_manuals_heights_are_the_stands_and_see_sheet_and_tray(export, camera, name):
    _, said = export(part="bar", camera=camera)
    lens, long, short = map(int, re.search(r"lens = (\d+), view = \[(\d+), (\d+)\]", said).groups())
    assert (np.array([long, short]) > 1.05 * np.array(SHEET_AND_TRAY)).all()
    assert f"| {name} | {lens} mm | {long} x {short} mm |" in (ROOT / "docs" / "hardware.md").read_text()


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("camera", CAMERAS)
def test_the_camera_sees_our_sheet_and_a_tray_where_the_sheet_says(export, camera, side):
    stand = echoed(export(part="bar", camera=camera, side=side)[1])
    half_view, tray = np.divide(stand["view"], 2), np.divide(stand["tray"][:2], 2)
    # The stand is at -y, so a player who has it on the left looks towards -x.
    ahead = -1 if side == "left" else 1
    sheet_at, tray_at = ahead * stand["sheet_middle"], ahead * stand["tray_middle"]

    def in_view(middle, half, height):
        return (np.add(half, (abs(middle), 0)) + SLACK < half_view * (1 - height / stand["lens"])).all()

    assert in_view(tray_at, tray, DIE_TOP)
    assert 2 * tray.min() >= DICE_ROOM_MM
    for width, length in PAPERS.values():
        against_tray = tray_at - tray[0] - length / 2
        assert sheet_at <= against_tray
        assert all(in_view(at, (length / 2, width / 2), CUBE_TOP) for at in (sheet_at, against_tray))
        assert width / 2 + SLACK < -stand["base_front"]
    for setup in ({"edition": "1.5"}, {"edition": "1.6"}):
        sheet, layout = draw(setup), layout_for(setup)
        [(x, y)] = [label.extent.centre for label in sheet.labels if "DICE" in label.text]
        assert (x, layout.dice_area) == (pytest.approx(layout.page[0] / 2), None)
        assert 0 < tray_at - tray[0] - (sheet_at + layout.page[1] / 2 - y) < 30


@pytest.mark.parametrize("camera", CAMERAS)
def test_aiming_has_no_complaint_about_our_sheet_under_the_stand(export, camera):
    stand = echoed(export(part="bar", camera=camera)[1])
    scale = 2.4  # pixels a millimetre: the Wide's, which has the fewest
    frame = np.full((*np.rint(scale * np.array(stand["view"][::-1])).astype(int), 3), 70, np.uint8)
    page = np.rot90(picture({}, scale)) * 0.85
    top, left = (np.subtract(frame.shape, page.shape)[:2] / 2 + (0, scale * stand["sheet_middle"])).astype(
        int
    )
    frame[top : top + page.shape[0], left : left + page.shape[1]] = page
    assert view_of(None, frame, CameraRequest("paper-mech", Area(), 50, "aim")).hint == ""


@pytest.mark.parametrize("parameters", [{"camera": "hq"}, {"part": "leg"}, {"bed": 150}, {"height": 120}])
def test_what_cannot_be_printed_is_refused(tmp_path, parameters):
    run = openscad(STAND, tmp_path / "part.stl", **{"part": "base"} | parameters)
    assert run.returncode
    assert "Assertion" in run.stderr
