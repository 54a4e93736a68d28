import pytest

from tools import ledger


@pytest.fixture
def root(mocker, tmp_path):
    mocker.patch.multiple(ledger, ROOT=tmp_path, BUILD=tmp_path / "build")
    (tmp_path / "vision/tableside_vision").mkdir(parents=True)
    return tmp_path


def test_a_stopped_run_carries_on(root):
    assert list(ledger.results("soak", str, [1], 1)) == ["1"]
    assert list(ledger.results("soak", hex, [1, 2], 1)) == ["1", "0x2"]


@pytest.mark.parametrize("name", ["never_imported.py", "layout.toml", "finder.onnx"])
def test_a_change_to_any_file_of_a_package_starts_afresh(root, name):
    assert list(ledger.results("soak", str, [1], 1)) == ["1"]
    (root / "vision/tableside_vision" / name).write_text("changed")
    assert list(ledger.results("soak", hex, [1], 1)) == ["0x1"]
