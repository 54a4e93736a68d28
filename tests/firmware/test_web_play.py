"""Following a game from a browser, and answering it from there."""

import base64
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

from tableside_firmware.games import GAMES, SHIPPED
from tableside_firmware.inputs import Sighting
from tableside_firmware.sim.virtual.table import PATIENCE
from tableside_vision.cubes import SheetReading
from tableside_vision.read.look import Look
from tests.firmware.browser import Browser
from tests.firmware.rig import SET_UP
from tests.waiting import until


@pytest.fixture
def browser(site):
    return Browser(site.switch_on()).start()


@pytest.fixture
def virtual(site):
    return Browser(site.switch_on(virtual=True))


def values(dice):
    return [die["value"] for die in dice]


def test_it_shows_the_oled_pixel_for_pixel_and_each_step_with_its_working(browser, site):
    site.throw(3)
    state = browser.state
    assert base64.b64decode(state["oled"]["bits"]) == site.box.picture().tobytes()
    assert values(state["log"][-1]["dice"]) == [3]
    assert "Wave 1: Helo" in state["log"][-1]["working"]
    assert [it["title"] for it in state["panels"]] == ["Radar, standing", "Time", "Damage", "Enemies"]
    assert "Left shoulder" in [group["name"] for group in state["editable"]]


def test_a_waiting_browser_is_told_of_a_throw(browser, site):
    with ThreadPoolExecutor(1) as thread:
        news = thread.submit(browser.get, f"/api/state?after={browser.state['version']}")
        site.throw(3)
        assert news.result().status_code == 200


def test_a_die_in_the_picture_can_be_corrected(browser, site):
    site.throw(3)
    step = browser.state["camera"]["step"]
    assert browser.order(correct=step, dice=[1]).status_code == 200
    assert "Wave 1: Bike" in browser.state["log"][step]["working"]
    assert values(browser.state["camera"]["dice"]) == [1]


def test_a_doubtful_die_is_marked_and_can_be_settled(browser, site):
    site.throw(3, last="cocked")
    assert [die["doubt"] for die in browser.state["camera"]["dice"]] == [True]
    browser.order(enter=[5])
    assert site.steps[-1].dice == {"wave": [5]}


def test_an_edit_is_a_step_and_undo_goes_to_any_step(browser, site):
    start = site.steps
    site.throw(3)
    browser.order(edit="stance", value="squat")
    assert browser.state["panels"][0]["title"] == "Radar, squatting"
    browser.order(undo=0)
    assert site.steps == start
    assert site.says[0].startswith("Undid 2 steps")


def test_an_order_that_does_not_fit_is_refused_with_its_cause(browser, site):
    before = site.steps
    for order, cause in [
        ({"enter": [7]}, "A die shows 1 to 6"),
        ({"enter": [True]}, "A die shows 1 to 6"),
        ({"enter": [1, 2]}, "has 1 dice, not 2"),
        ({"undo": 5}, "cannot be done now"),
        ({"correct": 0, "dice": [1]}, "cannot be done now"),
        ({"edit": "stance", "value": "fly"}, "cannot be done now"),
        ({"start": "chess", "build": {}}, "cannot be done now"),
        ({"start": "paper-mech", "build": {"legs": "9"}}, "has no '9' for 'legs'"),
    ]:
        reply = browser.order(**order)
        assert (reply.status_code, cause in reply.json["error"]) == (422, True), reply.json
    assert site.steps == before


def test_of_two_browsers_that_answer_at_once_only_one_is_played(browser, site):
    site.throw(3)
    press, before = {"prompt": browser.state["prompt"], "press": "ok"}, site.steps
    with ThreadPoolExecutor(2) as threads:
        replies = [threads.submit(Browser(site).request, "POST", "/api/answer", json=press) for _ in "ab"]
        until(lambda: site.bridge._queue.qsize() == 2)
        until(lambda: all(it.done() for it in replies), lambda: site.wait(0))
    assert sorted(it.result().status_code for it in replies) == [200, 409]
    assert sum(not step.by_box for step in site.steps[len(before) :]) == 1


def test_a_browser_that_is_behind_the_buttons_or_the_dice_is_not_played(browser, site):
    for act in (lambda: site.throw(3), lambda: site.wait(1).press("down"), lambda: site.press("ok")):
        prompt = browser.state["prompt"]
        said = act().says
        assert browser.press("ok", prompt).status_code == 409
        assert site.says == said


def test_a_button_just_behind_a_browser_is_not_played(browser, site):
    site.throw(3)
    browser.press("ok")
    said = site.says
    assert site.press("ok").says == said
    assert site.wait(1).press("ok").says != said


def test_an_answer_that_the_box_was_too_busy_for_is_never_played(browser, site, mocker):
    mocker.patch("tableside_firmware.web.bridge.ANSWER_SECONDS", 0)
    order = {"prompt": browser.state["prompt"], "order": {"enter": [3]}}
    assert "busy" in browser.request("POST", "/api/answer", json=order).json["error"]
    assert len(site.wait(0).steps) == 1


def test_a_fault_in_the_page_does_not_stop_the_game(browser, site, mocker):
    mocker.patch("tableside_firmware.web.bridge.snapshot", side_effect=KeyError)
    assert site.throw(3).steps[-1].dice == {"wave": [3]}


def test_the_edition_chosen_in_the_hangar_beats_the_sheet_in_view(browser, site):
    layout = GAMES["paper-mech"].sheet_layout({"edition": "1.6"})
    site.box.context.camera.sheet = SheetReading(layout.name, (), True)
    browser.start(edition="1.5")
    assert site.steps[0].state.edition.name == "1.5"


def test_the_virtual_table_says_what_is_due_and_tidy_does_it(virtual, site):
    virtual.start().order(enter=[3])
    site.running._feed(
        Sighting(
            np.zeros((2, 2, 3), np.uint8),
            0,
            Look(sheet=SheetReading(GAMES["paper-mech"].sheet_layout({}).name, (), True)),
        )
    )
    field = next(it for it in virtual.state["editable"] if it["name"] == "Torso")["fields"][0]
    virtual.order(edit=field["key"], value=field["values"][1][0])
    table = virtual.state["virtual"]
    assert ("Helo" in [it["name"] for it in table["vacancies"]], table["due"]) == (True, ["torso.c1"])
    virtual.post("virtual/hand", {"tidy": True})
    table = virtual.state["virtual"]
    assert (table["due"], table["filled"]) == ([], ["torso.c1"])
    assert site.steps[-1].state.enemies[0].space.name in [cube["space"] for cube in table["cubes"]]


def test_a_virtual_hand_reaches_the_box_only_through_the_camera(virtual, site):
    before = virtual.start().site.steps
    throw = {"throw": True, "prompt": virtual.state["prompt"]}
    assert [virtual.post("virtual/hand", throw).status_code for _ in "ab"] == [200, 422]
    assert virtual.state["virtual"]["rolling"]
    assert site.wait(PATIENCE + 1).steps == before
    assert not virtual.state["virtual"]["rolling"]


def test_a_fumble_moves_nothing(virtual):
    before = virtual.start().state["virtual"]
    for doing in ({"cube": "red", "to": [1, 1]}, {"cube": 5, "to": None}, {"circle": "x", "filled": True}):
        assert virtual.post("virtual/hand", doing).status_code == 422
    assert virtual.state["virtual"] == before


@pytest.mark.parametrize("name", SHIPPED)
def test_any_game_can_be_built_started_played_and_undone_from_the_page(virtual, site, name):
    tried = virtual.post("hangar/try", {"game": name, "build": {}}).json
    virtual.start(name, **tried["build"])
    rng, first = Random(0), virtual.state
    assert first["game"]["title"] == GAMES[name].title
    assert virtual.get("/api/virtual/sheet").status_code == (200 if first["virtual"]["sheet"] else 404)
    for _ in range(8):
        state = virtual.state
        assert state["panels"]
        assert len(state["virtual"]["hand"]) == len(state["asked"])
        dice = [rng.randint(1, die["sides"]) for die in state["asked"]]
        assert (virtual.order(enter=dice) if dice else virtual.press("ok")).status_code == 200
    assert virtual.order(undo=len(first["log"]) - 1).status_code == 200
    assert virtual.state["panels"] == first["panels"]


def test_a_browser_that_asks_for_changes_gets_only_those(site):
    browser, line = Browser(site.switch_on(SET_UP + 'box_rolls = "everything"')).start(), []

    def follow(version):
        news = browser.get(f"/api/state?changes&after={version}").json
        line[news["logFrom"] :] = news["log"]
        assert line[: news["steps"]] == browser.state["log"]
        return news

    news = follow("from before a restart")
    for key in ["ok"] * 12 + ["back", "back", "ok", "down", "back", "down", "ok"]:
        browser.press(key)
        news = follow(news["version"])
        assert len(news["log"]) < 6
    assert len(line) > 12
