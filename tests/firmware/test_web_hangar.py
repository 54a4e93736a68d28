"""Building, keeping and trying load-outs."""

import shutil
from pathlib import Path

import pytest

from tableside_firmware.games import GAMES, SHIPPED
from tableside_firmware.sim.simulate import simulate
from tableside_firmware.storage.hangar import MOST_SAVED, Hangar, HangarError, Saved
from tests.firmware.browser import Browser
from tests.waiting import until

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def browser(site):
    return Browser(site.switch_on())


def save(browser, name, **build):
    return browser.post("hangar/save", {"game": "paper-mech", "name": name, "build": build})


def test_weight_penalty_and_arcs_follow_the_build(browser):
    standard, heavy = (
        browser.post("hangar/try", {"game": "paper-mech", "build": build}).json["panels"]
        for build in ({}, {"legs": "5", "right-arm": "laser"})
    )
    assert standard[0]["rows"] == [["Weight", "12 (12 is free)"], ["Time penalty", "none"]]
    assert heavy[0]["rows"] == [["Weight", "14 (12 is free)"], ["Time penalty", "+1 on every action"]]
    assert heavy[1]["title"] == "Arcs"
    assert heavy[1] != standard[1]


def test_a_name_is_kept_as_typed_and_replaces_its_namesake(browser):
    save(browser, "<b>Zoë's</b>", legs="3")
    [saved] = save(browser, "  <B>ZOE\u0308'S</B>\x1b", legs="5").json["saved"]
    assert (saved["name"], saved["build"]["legs"]) == ("<B>ZOË'S</B>", "5")
    assert browser.post("hangar/delete", {"game": "paper-mech", "name": saved["name"]}).json["saved"] == []


def test_a_bad_name_or_build_is_not_saved(browser):
    for reply in (save(browser, " "), save(browser, "x" * 41), save(browser, "Tall", legs="99")):
        assert reply.status_code == 422
    assert browser.get("/api/hangar").json["saved"] == []


def test_a_full_hangar_says_so(tmp_path, mocker):
    mocker.patch.object(Hangar, "read", return_value=[Saved("a", str(n), {}) for n in range(MOST_SAVED)])
    with pytest.raises(HangarError, match="delete one first"):
        Hangar(tmp_path).save("a", "one more", {})


@pytest.mark.parametrize(("text", "cause"), [('{"version": 1, "sa', "damaged"), ('{"version": 2}', "newer")])
def test_a_file_that_cannot_be_understood_is_left_alone(browser, home, text, cause):
    (home / "hangar.json").write_text(text)
    assert cause in browser.get("/api/hangar").json["trouble"]
    assert cause in save(browser, "Mine").json["error"]
    assert (home / "hangar.json").read_text() == text


def test_the_first_format_opens_even_from_notepad(tmp_path):
    path = Path(shutil.copy(SAMPLES / "hangar-1.json", tmp_path / "hangar.json"))
    [saved] = Hangar(tmp_path).read()
    path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert Hangar(tmp_path).read() == [saved]
    assert (saved.name, saved.build["legs"]) == ("Longshanks", "5")


@pytest.mark.slow
@pytest.mark.parametrize("name", SHIPPED)
def test_the_win_rate_is_that_of_simulate(browser, mocker, name):
    mocker.patch("tableside_firmware.web.forecast.GAMES", 10)
    fields = GAMES[name].setup_fields({})[-1:]
    build = {field.key: list(field.values)[-1] for field in fields}
    setup = GAMES[name].setup_with({}, *next(iter(build.items()))) if build else {}

    def so_far():
        return browser.post("hangar/forecast", {"game": name, "build": build}).json

    until(lambda: so_far()["done"])
    expected = simulate(GAMES[name], setup, 10).to_json()
    for key in ("games", "won", "interval"):
        assert so_far()[key] == expected[key]
    assert dict(so_far()["lost_in"]) == expected["lost_in"]
