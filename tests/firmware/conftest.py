import pytest

from tests.firmware.browser import Site
from tests.firmware.rig import Rig


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real settings and saves."""
    monkeypatch.setenv("TABLESIDE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TABLESIDE_PORT", "0")
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_win_rates(mocker):
    """Their thread redraws the screen at moments that a test cannot foresee."""
    stand_in = mocker.patch("tableside_firmware.cli.table.WinRates")
    stand_in.return_value.of.return_value = None
    return stand_in


@pytest.fixture
def rig(home):
    rig = Rig(home)
    yield rig
    rig.dismantle()


@pytest.fixture
def site(home):
    site = Site(home)
    yield site
    site.dismantle()
