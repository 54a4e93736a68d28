import re
from pathlib import Path

import cv2
import pytest

from tableside_firmware.sim.cutting import cut
from tableside_firmware.storage.recording import Recording
from tableside_vision.render.sheet_scene import random_scene
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tools.sheet_renders import own_sheets

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "hardware/README.md", *sorted(ROOT.glob("docs/*.md"))]


def links(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        yield (page.parent / name).resolve() if name else page.resolve(), anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    assert {page.resolve() for page in ROOT.glob("docs/*.md")} <= {target for target, _ in links(PAGES[0])}


def examples(page):
    return re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(scope="module")
def readers_files(tmp_path_factory):
    """The files that the examples name, and what they take to be at hand."""
    folder, table = tmp_path_factory.mktemp("reader"), SimulatedTable(FIRST_TEST_SEED, fps=10)
    shots = [*table.wait(1), *table.throw([(5, "white")])]
    film = cv2.VideoWriter(
        str(folder / "throws.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 10, shots[0][0].shape[1::-1]
    )
    for frame, _ in shots:
        film.write(frame)
    film.release()
    frame, _ = random_scene(FIRST_TEST_SEED, *own_sheets()[0], (1280, 960))
    cv2.imwrite(str(folder / "table.jpg"), frame)
    cv2.imwrite(str(folder / "photo.jpg"), shots[-1][0])
    recording = Recording(ROOT / "tests/samples/recording-1")
    throw = next(line for line in recording.lines if line.get("saw"))
    cut(
        recording,
        folder / "tests/misread-five",
        throw["frame"],
        [int(die[-1]) for die in throw["saw"]["dice"]],
    )
    return folder, {"frame": frame, "next_frame": frame, "shots": shots}


@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
def test_every_python_example_runs(page, readers_files, monkeypatch, capsys):
    folder, at_hand = readers_files
    monkeypatch.chdir(folder)
    names = {"__name__": "__main__", **at_hand}
    for example in examples(page):
        exec(example, names)
        assert "print(" not in example or capsys.readouterr().out
    for test in (it for name, it in names.items() if name.startswith("test_")):
        test()
