"""The other games in real Chromium: taps in their pictures, a phone each, forms, and an asked roll."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.system.programs import needs
from tests.test_docs import ROOT

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright, from the system extra").expect
browsing, phones = pytest.importorskip("tools.browsing"), pytest.importorskip("tools.phone")
pytestmark = needs("chromium")
expect.set_options(timeout=browsing.PATIENCE)


@pytest.fixture(scope="module")
def browser():
    with browsing.chromium() as opened:
        yield opened


@contextmanager
def box_with_no_camera(home):
    command = [
        *browsing.TABLESIDE,
        "play",
        "--camera",
        "none",
        "--seed",
        "3",
        "--port",
        "0",
        "--home",
        str(home),
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as box:
        try:
            port = next(found[1] for line in box.stderr if (found := phones.PORT.search(line)))
            yield f"http://localhost:{port}"
        finally:
            box.terminate()


@pytest.fixture
def url(tmp_path):
    with box_with_no_camera(tmp_path) as address:
        yield address


def spot(name):
    return f'#panels .tappable[data-spot="{name}"]'


def test_a_shape_is_drawn_by_tapping_its_squares(browser, url):
    phone = browsing.Visitor(browser, "phone").visit(url).start("Mecha Squad")
    while not (shapes := [it["spot"].split() for it in phone.state["taps"] if it["spot"].startswith("city")]):
        phone.press("ok")
    *firsts, last = shapes[-1]
    assert phone.page.locator("#taps button").count() < 12
    for square in firsts:
        phone.tap(spot(square))
    expect(phone.page.locator("#panels .picked")).to_have_count(len(firsts))
    phone.answer(spot(last))
    assert shapes[-1][0].removeprefix("city.").upper() in phone.state["log"][phone.state["toldFrom"]]["name"]
    assert phone.faults == []


def test_each_phone_is_offered_its_own_choices(browser, url):
    red, blue = (browsing.Visitor(browser, "phone").visit(url) for _ in range(2))
    blue.start("Mobile Frame Zero")
    for phone, name in ((red, "Red"), (blue, "Blue")):
        phone.page.get_by_label("This phone plays").select_option(label=name)
    expect(red.page.locator("#hint")).to_have_text("Waiting for Blue.")
    expect(red.page.locator("#taps button")).to_have_count(0)
    blue.answer(spot("blue.3"))
    blue.answer(spot("red.2"))
    assert "Blue 3" in blue.state["log"][1]["name"]
    assert red.faults + blue.faults == []


def test_a_company_is_entered_in_the_forms_and_a_mistake_loses_nothing(browser, url):
    visitor = browsing.Visitor(browser).visit(url).open("hangar")
    page = visitor.page
    page.get_by_label("Game", exact=True).select_option(label="Mobile Frame Zero")
    visitor.tap("#own-figures")
    companies = page.locator("#forms details", has_text="Companies")
    for step in ("summary", "text=Add one"):
        visitor.tap(companies.locator(step))
    companies.get_by_label("company key").fill("wolves")
    companies.get_by_label("frames").fill("line, guner")
    visitor.tap("#forms .main")
    expect(page.locator("#forms .mistake")).to_contain_text("did you mean gunner")
    companies.get_by_label("frames").fill("line, gunner")
    page.keyboard.press("Enter")
    expect(page.locator("#build-panels")).to_contain_text("Wolves")


def test_the_manuals_client_gets_a_roll_that_is_thrown_on_the_virtual_table(browser, tmp_path):
    [client] = re.findall(
        r"```py\n(.*?)```", (ROOT / "docs/dice-tray.md").read_text(encoding="utf-8"), re.DOTALL
    )
    with browsing.virtual_table(tmp_path, "dice") as address, ThreadPoolExecutor(1) as thread:
        visitor, names = browsing.Visitor(browser).visit(address), {}
        asking = thread.submit(
            exec, client.replace("http://localhost:8421/", address.rstrip("/") + "/"), names
        )
        visitor.until_it_says("Asked for")
        visitor.throw()
        asking.result()
    values = [die["value"] for die in names["answer"]["dice"]]
    assert (len(client.splitlines()), len(values), names["answer"]["total"]) == (10, 2, sum(values) + 3)
