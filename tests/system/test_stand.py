"""hardware/stand.scad, as OpenSCAD exports it."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tests.system.programs import needs

pytestmark = needs("openscad")

ROOT = Path(__file__).parents[2]
STAND = ROOT / "hardware" / "stand.scad"
CAMERAS = {"module-2": "Module 2", "module-3": "Module 3", "module-3-wide": "Module 3 Wide"}
BED = 220
SHEET_AND_TRAY = (417, 230)
CAMERA_AND_CABLE = 8000
"""As cubic millimetres of plastic: 10 grams."""


def openscad(source, out, **parameters):
    parameters = {"$fn": 8} | parameters  # coarser curves, which export several times sooner
    defined = [f"-D{name}={json.dumps(value)}" for name, value in parameters.items()]
    command = ["openscad", "--hardwarnings", *defined, "-o", out, source]
    return subprocess.run(command, capture_output=True, text=True, timeout=200, check=False)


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


@pytest.mark.parametrize("parameters", [{"camera": "hq"}, {"part": "leg"}, {"bed": 150}, {"height": 120}])
def test_what_cannot_be_printed_is_refused(tmp_path, parameters):
    run = openscad(STAND, tmp_path / "part.stl", **{"part": "base"} | parameters)
    assert run.returncode
    assert "Assertion" in run.stderr
