"""The `tableside` command, as a user or a script meets it."""

import json

import cv2
import pytest

from tableside_firmware.games import GAMES
from tableside_firmware.storage.save_folder import SaveFolder
from tableside_firmware.storage.timeline import Timeline
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tests.firmware.seat import tableside

DICE = [(2, "white"), (5, "red"), (6, "black")]


def faces(line):
    return sorted((die["value"], die["colour"]) for die in line["dice"])


@pytest.fixture
def frames(tmp_path):
    table, folder = SimulatedTable(FIRST_TEST_SEED), tmp_path / "frames"
    folder.mkdir()
    for number, (frame, _) in enumerate([*table.wait(1), *table.throw(DICE)]):
        cv2.imwrite(str(last := folder / f"{number}.jpg"), frame)
    return folder, last


def test_read_dice_goes_on_past_a_file_that_is_no_image(frames, tmp_path):
    folder, photo = frames
    (notes := tmp_path / "notes.jpg").write_text("not a picture")
    run = tableside("read", "dice", notes, photo, folder / "0.jpg", "--json", "--annotate", folder)
    refused, read, empty = map(json.loads, run.stdout.splitlines())
    assert run.returncode == 2
    assert set(refused) == {"file", "error"}
    assert (read["file"], read["sure"], faces(read), empty["dice"]) == (str(photo), True, DICE, [])
    assert (folder / f"{photo.stem}-2.jpg").read_bytes() != photo.read_bytes()


def test_read_rolls_reports_a_throw_once(frames):
    [line] = map(json.loads, tableside("read", "rolls", frames[0], "--json").stdout.splitlines())
    assert (line["sure"], faces(line)) == (True, DICE)
    assert line["frame"] > 10


@pytest.mark.parametrize(
    ("kept", "why"),
    [
        (lambda bare, dice: [bare] * 3, "no dice came to rest"),
        (lambda bare, dice: [dice, bare, dice], "none was seen to arrive"),
        (lambda bare, dice: [bare[::2, ::2]] * 3 + [dice] * 5, "changes size at frame 3"),
    ],
)
def test_read_rolls_says_why_it_saw_no_throw(frames, tmp_path, kept, why):
    for number, frame in enumerate(kept(*(cv2.imread(str(it)) for it in (frames[0] / "0.jpg", frames[1])))):
        cv2.imwrite(str(tmp_path / f"{number}.jpg"), frame)
    run = tableside("read", "rolls", tmp_path)
    assert (run.returncode, run.stdout) == (0, "")
    assert run.stderr.startswith("no throw was seen")
    assert why in run.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "throws"), [("refocus", []), ("focus-hunt.mp4", [[(2, "white"), (5, "white")]])]
)
def test_read_rolls_is_not_fooled_by_a_camera_that_refocuses(shared, name, throws):
    run = tableside("read", "rolls", shared / "faults" / name, "--json")
    assert (run.returncode, [faces(json.loads(line)) for line in run.stdout.splitlines()]) == (0, throws)


def test_play_says_what_it_chose_and_resumes(home):
    run = tableside("play", "--camera", "none", typed="\n\n\n")
    assert run.returncode == 0
    assert [line.split(":")[0] for line in run.stderr.splitlines()][:3] == ["Camera", "Screen", "Buttons"]
    again = tableside("play", "--camera", "none", typed="\n")
    assert again.stdout.split("╭")[-1] == run.stdout.split("╭")[-1]
    assert Timeline.load(SaveFolder(home / "games").latest(), GAMES).state.enemies
    assert "# Which dice the box rolls" in (home / "settings.toml").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --json --loadout wing-shield,missle,laser,fist,5,4", "did you mean missile?"),
        ("play --json --edition 9", "choose from 1.5"),
        ("play chess", "paper-mech"),
        ("play --camra usb", "--camera"),
        ("play --camera {empty}", "{empty}"),
        ("play --camera none --record {full}", "is not empty"),
        ("read rolls {empty}", "{empty}"),
        ("read dice {full}/settings.toml", "settings.toml"),
        ("replay {empty}", "tableside play --record"),
    ],
)
def test_bad_input_gets_one_line_with_the_cause(tmp_path, arguments, cause):
    folders = {"empty": tmp_path / "empty", "full": tmp_path / "full"}
    for folder in folders.values():
        folder.mkdir()
    (folders["full"] / "settings.toml").write_text('cube = "all"\n')
    run = tableside(*(word.format(**folders) for word in arguments.split()))
    [line] = run.stderr.splitlines()
    assert (run.returncode, run.stdout) == (2, "")
    assert cause.format(**folders) in line
    assert [path.read_text() for path in folders["full"].iterdir()] == ['cube = "all"\n']
