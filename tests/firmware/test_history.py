"""Past games, in the terminal and on the page."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tableside_firmware.cli.history import history
from tableside_firmware.games import GAMES, SHIPPED
from tableside_firmware.storage.hangar import Hangar
from tableside_firmware.storage.results import Results
from tableside_firmware.storage.save_folder import SaveFolder
from tableside_firmware.storage.timeline import Timeline
from tests.firmware.browser import Browser
from tests.firmware.seat import Seat

SAMPLES = Path(__file__).parents[1] / "samples"


def printed(*arguments):
    return CliRunner().invoke(history, arguments)


def lose(browser):
    """By filling in the torso."""
    browser.order(enter=[3])
    for field in next(it for it in browser.state["editable"] if it["name"] == "Torso")["fields"]:
        browser.order(edit=field["key"], value=field["values"][1][0])
    assert browser.site.box.context.match.over


@pytest.fixture
def past(home):
    home.mkdir()
    return Path(shutil.copy(SAMPLES / "history-1.jsonl", home / "history.jsonl"))


def test_with_no_games_it_says_so():
    assert printed().output.startswith("No game has been finished")


def test_games_are_listed_and_counted_by_load_out(past, home):
    Hangar(home).save("paper-mech", "Old\x1b[2J faithful", Results(home).read()[0].build)
    lines = [" ".join(line.split()) for line in printed().output.splitlines()]
    assert lines[1] == "1 2026-03-01 20:15 Paper 'Mech won: score 27 Old [2J faithful"
    assert lines[-2] == "Paper 'Mech 1 of 2 27 Old [2J faithful"
    assert lines[-1].startswith("Paper 'Mech 0 of 1 - Edition 1.5, Wing Shield")


def test_a_torn_line_costs_only_itself(past, home):
    first, *others = Results(home).read()
    past.write_text("\r\n".join(past.read_text().splitlines()[1:]) + '\r\n{"version": 1, "sa', "utf-8-sig")
    Results(home).add(first)
    assert Results(home).read() == [*others, first]


@pytest.mark.parametrize(("number", "cause"), [("9", "there is no game 9"), ("1", "has no report")])
def test_a_missing_report_is_explained(past, number, cause):
    result = printed(number)
    assert (result.exit_code, cause in result.output) == (2, True)


def test_the_page_and_the_terminal_agree_and_an_undone_end_is_taken_off(site):
    lose(browser := Browser(site.switch_on()).start())
    listed = browser.get("/api/history").json
    assert listed == json.loads(printed("--json").output)
    assert [(it["result"], it["how"], it["report"]) for it in listed["games"]] == [("lost", "wave 1", True)]
    report = browser.get("/api/history/1.txt")
    assert report.headers["Content-Disposition"].startswith("attachment")
    assert report.text == printed("1").output
    assert "Wave 1: Helo" in report.text
    browser.order(undo=1)
    assert browser.get("/api/history").json["games"] == []


def test_a_plug_pulled_before_the_result_was_written_loses_nothing(site, home):
    lose(Browser(site.switch_on()).start())
    (home / "history.jsonl").unlink()
    site.switch_on().switch_on()
    assert len((home / "history.jsonl").read_text().splitlines()) == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", SHIPPED)
def test_any_game_is_listed_with_its_report(site, home, name):
    seat = Seat(game=GAMES[name])
    seat.player().play()
    played = seat.timeline
    Timeline(played.game, played.setup, played.seed, played.steps, SaveFolder(home / "games").new()).store()
    browser = Browser(site.switch_on())
    [game] = browser.get("/api/history").json["games"]
    assert (game["title"], game["result"]) == (GAMES[name].title, played.request.result)
    last = f"{len(played.steps) - 1}. {played.steps[-1].name}"
    assert last.lower() in browser.get("/api/history/1.txt").text.lower()
    assert len(browser.state["log"]) == len(played.steps)
