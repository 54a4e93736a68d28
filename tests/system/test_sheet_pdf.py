"""The sheet's PDF, as poppler prints it."""

import subprocess

import cv2
import numpy as np
import pytest

from tableside_firmware.games.paper_mech.sheet import layout_for, picture
from tableside_vision.sheets.drawing import corners
from tests.firmware.seat import tableside
from tests.system.programs import needs

pytestmark = needs("pdftoppm", "poppler-utils")
SCALE = 10


def poppler(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=True).stdout


@pytest.fixture(scope="module", params=[("a4", 210, 297), ("letter", 215.9, 279.4)], ids=["a4", "letter"])
def paper(request):
    return request.param


@pytest.fixture(scope="module", params=["1.5", "1.6"])
def setup(request):
    return {"edition": request.param}


@pytest.fixture(scope="module")
def document(paper, setup, tmp_path_factory):
    path = tmp_path_factory.mktemp("sheet") / "sheet.pdf"
    run = tableside("sheet", "--paper", paper[0], "--edition", setup["edition"], "--out", path)
    assert (run.returncode, run.stderr) == (0, "")
    return path


@pytest.fixture(scope="module")
def page(document):
    poppler("pdftoppm", "-gray", "-singlefile", "-r", str(25.4 * SCALE), document, document.with_suffix(""))
    return cv2.imread(str(document.with_suffix(".pgm")), cv2.IMREAD_GRAYSCALE)


@pytest.fixture
def origin(paper, setup):
    return (np.array(paper[1:]) - layout_for(setup).page) / 2


def test_the_markers_are_where_the_layout_says(page, setup, origin):
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
    outlines, numbers, _ = detector.detectMarkers(page)
    markers = layout_for(setup).markers
    assert sorted(numbers.ravel()) == sorted(markers)
    for outline, number in zip(outlines, numbers.ravel(), strict=True):
        assert np.abs((outline[0] + 0.5) / SCALE - origin - corners(markers[number])).max() < 0.2


def test_nothing_is_within_10_mm_of_the_papers_edge(page, paper):
    assert np.abs(np.array(page.shape[::-1]) / SCALE - paper[1:]).max() < 0.15
    rows, columns = np.nonzero(page < 255)
    margins = rows.min(), columns.min(), page.shape[0] - 1 - rows.max(), page.shape[1] - 1 - columns.max()
    assert min(margins) >= 10 * SCALE - 1  # a pixel, for rounding


def test_the_simulated_table_gets_the_same_picture(page, setup, origin):
    ours = picture(setup, SCALE)[..., 0]
    left, top = np.rint(origin * SCALE).astype(int)
    theirs = page[top : top + ours.shape[0], left : left + ours.shape[1]]
    difference = cv2.absdiff(*(cv2.GaussianBlur(each, (0, 0), 0.6 * SCALE) for each in (ours, theirs)))
    assert difference.max() < 32


def test_the_tokens_have_a_page_of_their_own(document, setup):
    pages = poppler("pdftotext", document, "-").split("\f")[:-1]
    assert ["ENEMY TOKENS" in page for page in pages] == {"1.5": [False], "1.6": [False, True]}[
        setup["edition"]
    ]


def test_it_is_vectors_and_text_with_its_fonts_inside(document):
    assert "designed by Chris Alton" in poppler("pdftotext", document, "-")
    assert poppler("pdfimages", "-list", document).splitlines()[2:] == []
    assert [font.split()[3] for font in poppler("pdffonts", document).splitlines()[2:]] == ["yes", "yes"]
