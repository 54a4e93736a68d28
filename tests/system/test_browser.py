"""The page in real headless Chromium, on the real program with its virtual table."""

import base64
import re
import socket

import cv2
import numpy as np
import pytest

from tableside_firmware.games import SHIPPED
from tableside_firmware.web.server import own_address
from tests.system.programs import needs

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright, from the system extra").expect
browsing = pytest.importorskip("tools.browsing")
pytestmark = needs("chromium")
expect.set_options(timeout=browsing.PATIENCE)

SEED = "31"
"""Its first wave has an enemy attack, damage and a repair."""
LONGEST_WAVE = 60
LIT_PIXELS = """() => [...document.querySelector("#oled").getContext("2d").getImageData(0, 0, 128, 64).data]
    .filter((_, place) => place % 4 == 3).map((alpha) => alpha ? 1 : 0).join("")"""
BOX_BESIDE = """(name) => {
    const labels = [...document.querySelectorAll("#sheet text")];
    const label = labels.findLast((it) => it.textContent == name).getBBox();
    const gap = (it, box = it.getBBox()) => Math.hypot(box.x + box.width - label.x, box.y - label.y);
    return [...document.querySelectorAll(".space")].sort((a, b) => gap(a) - gap(b))[0].dataset.space;
}"""


@pytest.fixture(scope="module")
def browser():
    with browsing.chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """For the tests that start a game of their own, whatever its dice."""
    with browsing.virtual_table(tmp_path_factory.mktemp("home"), "--seed", SEED) as url:
        yield url


@pytest.fixture
def visit(browser):
    visitors = []

    def visit(url, size="desktop"):
        visitors.append(visitor := browsing.Visitor(browser, size))
        return visitor.visit(url) if url else visitor

    yield visit
    for visitor in visitors:
        visitor.leave()
        assert visitor.faults == []


def fits(visitor):
    width = visitor.page.viewport_size["width"]
    return visitor.page.evaluate("document.documentElement.scrollWidth") <= width


def put(visitor, cube, onto):
    """And wait until the camera has read the sheet as it then is."""
    visitor.drag(cube, onto)
    visitor.until_the_sheet_is_read()


def next_act(visitor):
    """What the page asks for, by hand. OK is pressed only where the box offers nothing else."""
    page, says = visitor.page, visitor.says
    if (ring := page.locator(".vacancy")).count():
        put(visitor, page.locator(".cube[data-colour=red]").first, ring)
        return "enemy cube"
    if (circle := page.locator(".circle.due")).count():
        name = circle.first.get_attribute("data-circle")
        visitor.tap(f'.pencil[data-marks="{name}"]')
        page.locator(f'[data-circle="{name}"]:not(.due)').wait_for()
        return "pencil"
    if page.locator("#throw").is_enabled():
        visitor.throw()
        state = visitor.state
        played = [step for step in state["log"] if step["thrown"]][-1]["dice"]
        assert sorted(it["value"] for it in played) == sorted(it["value"] for it in state["virtual"]["dice"])
        return "throw"
    cube = page.locator(".cube[data-colour=blue][data-space]:not([data-space^=stance])")
    if offered := re.search(r"action\. ([\w ]+)$", says):
        box = page.evaluate(BOX_BESIDE, offered[1])
        if box != cube.get_attribute("data-space"):
            steps = len(visitor.state["log"])
            put(visitor, cube, page.locator(f'.space[data-space="{box}"]'))
            assert visitor.state["log"][steps]["name"] == offered[1]
            return "action cube"
    visitor.press("ok")
    return "ok"


@pytest.mark.parametrize("size", browsing.SIZES)
def test_a_wave_is_played_by_dragging_and_throwing(visit, tmp_path, size):
    with browsing.virtual_table(tmp_path, "--seed", SEED) as url:
        visitor, acts = visit(url, size), []
        visitor.press("ok ok")
        visitor.until_the_sheet_is_read()
        while "Wave 2" not in visitor.says:
            acts.append(next_act(visitor))
            assert len(acts) < LONGEST_WAVE, visitor.says
        assert {"enemy cube", "action cube", "pencil", "throw"} <= set(acts)
        assert acts.count("ok") < acts.count("throw")
        bits = base64.b64decode(visitor.state["oled"]["bits"])
        assert visitor.page.evaluate(LIT_PIXELS) == "".join(f"{byte:08b}" for byte in bits)
        assert fits(visitor)
        assert {request.split("/")[2] for request in visitor.requests} == {url.split("/")[2]}


def test_the_tap_after_a_flicked_cube_is_not_lost(visit, url):
    phone = visit(url, "phone").start("Paper 'Mech")
    spare = phone.page.locator("#spares .cube").first
    phone.drag(spare, phone.page.locator(".space").first)
    phone.tap("#type")
    expect(phone.page.locator("#faces")).to_be_visible()


def test_a_phone_corrects_a_die_in_the_picture_edits_and_undoes_while_a_desk_follows(visit, url):
    phone, desk = visit(url, "phone").start("Paper 'Mech"), visit(url)
    phone.throw()
    phone.page.locator("#picture").scroll_into_view_if_needed()
    expect(phone.page.locator("#picture img")).to_have_js_property("naturalWidth", 900)
    face, enemy = (1, "Bike") if phone.state["log"][1]["dice"][0]["value"] > 2 else (3, "Helo")
    phone.tap("#readings [role=button]")
    phone.tap(f"#faces input[value='{face}']")
    phone.answer("#faces [value=done]")
    expect(desk.page.locator("#panels")).to_contain_text(f"{enemy} at")

    phone.open("log")
    expect(phone.page.locator("#steps")).to_contain_text(f"Wave 1: {enemy}")
    phone.tap("summary:text('Stance and time')")
    phone.page.get_by_label("Stance", exact=True).select_option("squat")
    expect(desk.page.locator("#panels")).to_contain_text("Radar, squatting")
    phone.answer("[data-step='0'] .undo")
    desk.until_it_says("Undid 2 steps")
    assert fits(phone)


def test_a_load_out_is_built_named_played_and_found_in_the_history(visit, url):
    visitor, name = visit(url).open("hangar"), "<img src=x onerror=alert(1)> & 'Zoë'"
    page = visitor.page
    page.get_by_label("Legs armour").select_option("5")
    expect(page.locator("#build-panels")).to_contain_text("+1 on every action")
    expect(page.locator("#forecast")).to_contain_text(re.compile(r"% won of \d+ games.*Lost: Wave"))
    page.get_by_label("Name", exact=True).fill(name)
    visitor.tap("#save button")
    expect(page.locator("#saved [aria-pressed=true]")).to_have_text(name)
    visitor.answer("#start")

    visitor.tap("#type")
    visitor.tap("#faces input[value='3']")
    page.keyboard.press("Enter")
    visitor.until_it_says("Helo")
    visitor.open("log").tap("summary:text('Torso')")
    for number, circle in enumerate(page.locator("details[open] select").all(), 3):
        circle.select_option(index=1)
        expect(page.locator("#steps li")).to_have_count(number)
    visitor.open("history")
    expect(page.locator("#loadouts")).to_contain_text(name)
    assert page.locator("#history img, #hangar img").count() == 0
    with page.expect_download() as download:
        visitor.tap("#games a")
    assert f"{name}\n" in download.value.path().read_text()


@pytest.mark.skipif(not own_address(), reason="needs a network interface, for the box to show a code")
def test_a_phone_joins_by_the_qr_code_and_is_shut_out_when_forgotten(visit, tmp_path):
    (tmp_path / "settings.toml").write_text("network = true")
    with browsing.virtual_table(tmp_path) as url:
        box = visit(url)
        by_name = url.replace("localhost", f"{socket.gethostname().split('.')[0]}.local")
        box.press("up ok up ok down ok")
        expect(box.page.locator("#spoken")).to_contain_text("Scan the code")
        pixels = np.array(list(box.page.evaluate(LIT_PIXELS)), np.uint8).reshape(64, 128)[:, :64]
        scanned = cv2.QRCodeDetector().detectAndDecode(np.kron(pixels, np.full((6, 6), 255, np.uint8)))[0]

        phone = visit(None, "phone")
        phone.page.goto(by_name)
        phone.page.get_by_label("The code on the box").fill("1")
        phone.tap("button")
        expect(phone.page.get_by_role("alert")).to_contain_text("not the code")
        phone.visit(f"{by_name}/{scanned.split('/')[-1]}").until_it_says("It has joined")
        box.until_it_says("It has joined")
        box.press("ok down ok ok")
        expect(phone.page.get_by_role("heading")).to_have_text("Join Tableside")


@pytest.mark.parametrize("game", SHIPPED.values(), ids=list(SHIPPED))
def test_any_game_takes_a_throw_and_fits_a_phone(visit, url, game):
    visitor = visit(url, "phone").start(game.title)
    for _ in range(20):
        if visitor.page.locator("#throw").is_enabled():
            break
        visitor.press("ok")
    visitor.throw()
    assert any(step["thrown"] for step in visitor.state["log"])
    expect(visitor.page.locator("#panels .card").first).to_be_visible()
    for view in ("play", "log", "hangar", "history"):
        assert fits(visitor.open(view)), view
