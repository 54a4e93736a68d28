"""`tableside sheet`, and the files it may and may not write."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from tableside_firmware.cli import tableside

DEFAULT = Path("paper-mech-sheet.pdf")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))


def sheet(*arguments):
    return CliRunner().invoke(tableside, ["sheet", *arguments], catch_exceptions=False)


def written():
    return [str(path) for path in Path().rglob("*") if path.is_file()]


def test_it_replaces_its_own_default_file_and_says_so():
    assert sheet().stdout.startswith(f"Wrote {DEFAULT}. Print it on A4")
    assert b"/MediaBox [ 0 0 595.2756 841.8898 ]" in DEFAULT.read_bytes()
    assert sheet("--paper", "Letter", "--edition", "1.6").stdout.startswith(f"Replaced {DEFAULT}")
    assert b"/MediaBox [ 0 0 612 792 ]" in DEFAULT.read_bytes()
    assert written() == [str(DEFAULT)]


def test_it_replaces_nothing_else():
    sheet("--out", "mine.pdf")
    ours = Path("mine.pdf").read_bytes()
    for name, content, arguments in [
        ("mine.pdf", ours, ["--out", "mine.pdf"]),
        (DEFAULT, b"%PDF-1.4 the designer's sheet\n%%EOF\n", []),
        (DEFAULT, ours + b"notes added in a viewer\n%%EOF\n", []),
    ]:
        Path(name).write_bytes(content)
        run = sheet("--edition", "1.6", *arguments)
        assert (run.exit_code, Path(name).read_bytes()) == (2, content)
        assert "already there" in run.stderr


@pytest.mark.parametrize(
    ("out", "path"),
    [
        ("sheet-1.6", "sheet-1.6.pdf"),
        ("new/folder/Größe.PDF", "new/folder/Größe.PDF"),
        ("new/", f"new/{DEFAULT}"),
        ("~", str(DEFAULT)),
    ],
)
def test_out_is_taken_as_it_was_meant(out, path):
    assert sheet("--out", out).exit_code == 0
    assert written() == [path]


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        (["--edition", "1.7"], "choose from 1.5, 1.6"),
        (["--loadout", "wing-shield,misile,laser,fist,5,4"], "did you mean missile?"),
        (["--loadout", ""], "six things"),
        (["--edition", "1.6", "--loadout", "ppc,ppc,ppc,ppc,3,3"], "only the standard load-out"),
        (["--edition", "1.6", "--loadout", "ppc"], "only the standard load-out"),
        (["--out", "sheet.png"], "name it sheet.pdf"),
        (["--out", "x" * 300], "cannot be written"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(arguments, mend):
    run = sheet(*arguments)
    (line,) = run.stderr.splitlines()
    assert (run.exit_code, written()) == (2, [])
    assert mend in line


def test_a_full_disk_leaves_the_last_sheet(mocker):
    sheet()
    before = DEFAULT.read_bytes()

    def fill_up(path, data):
        path.write_text("%PDF")
        raise OSError(28, "No space left on device")

    mocker.patch.object(Path, "write_bytes", fill_up)
    assert "No space left" in sheet("--edition", "1.6").stderr
    assert (written(), DEFAULT.read_bytes()) == ([str(DEFAULT)], before)
