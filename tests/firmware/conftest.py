import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real settings and saves."""
    monkeypatch.setenv("TABLESIDE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
