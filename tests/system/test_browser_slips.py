"""Double taps, questions and restarts, in real headless Chromium."""

import pytest

from tests.system.programs import needs

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright, from the system extra").expect
browsing = pytest.importorskip("tools.browsing")
pytestmark = needs("chromium")
expect.set_options(timeout=browsing.PATIENCE)


@pytest.fixture
def visitor():
    with browsing.chromium() as browser:
        yield (visitor := browsing.Visitor(browser))
        assert visitor.faults == []


def type_dice(visitor, face):
    visitor.tap("#type")
    for die in visitor.page.locator(f"#faces input[value='{face}']").all():
        visitor.tap(die)
    visitor.answer("#faces [value=done]")


def test_slips_in_the_log_and_the_hangar_lose_nothing(visitor, tmp_path):
    (tmp_path / "settings.toml").write_text('cubes = "none"')
    with browsing.virtual_table(tmp_path, "--seed", "31") as url:
        page = visitor.visit(url).start("Paper 'Mech").page
        while len(visitor.state["log"]) < 8:
            type_dice(visitor, 1) if visitor.state["asked"] else visitor.press("ok")
        log = visitor.open("log").state["log"]
        page.locator("[data-step='5'] .undo").dblclick(delay=150)
        expect(page.locator("#steps .undone")).to_have_count(len(log) - 6)
        visitor.answer(f"[data-step='{len(log) - 1}'] .redo")
        assert visitor.state["log"] == log

        visitor.agrees = False
        visitor.tap("[data-step='1'] .dice button")
        visitor.tap("#faces input[value='6']")
        with page.expect_request(lambda request: '"press":"back"' in (request.post_data or "")):
            visitor.tap("#faces [value=done]")
        visitor.open("hangar").tap("#start:enabled")
        assert [it.split()[0] for it in visitor.questions] == ["Later", "Paper"]
        assert visitor.state["log"] == log

        visitor.agrees = True
        visitor.start("Mecha Squad").open("history")
        visitor.tap("#unfinished li:has-text('Paper') :text('Steps')")
        visitor.tap("#later")
        expect(page.locator("#review-step")).to_contain_text(log[1]["name"], ignore_case=True)
        page.keyboard.press("Escape")
        visitor.answer("#unfinished li:has-text('Paper') :text('Resume')")
        assert visitor.state["log"] == log


def test_the_hangar_keeps_a_build_asks_before_replacing_one_and_outlasts_a_restart(visitor, tmp_path):
    with browsing.virtual_table(tmp_path) as url:
        page = visitor.visit(url).open("hangar").page
        page.get_by_label("Name", exact=True).fill("Mine")
        page.locator("#start:enabled").wait_for()
        page.keyboard.press("Enter")
        expect(page.locator("#saved li")).to_have_count(1)
        page.get_by_label("Legs armour").select_option("5")
        expect(page.locator("#saved [aria-pressed=false]")).to_have_count(1)
        page.get_by_label("Edition", exact=True).select_option("1.6")
        expect(page.get_by_label("Legs armour")).to_have_count(0)
        page.get_by_label("Edition", exact=True).select_option("1.5")
        expect(page.get_by_label("Legs armour")).to_have_value("5")
        visitor.tap("#save button")
        expect(page.locator("#saved [aria-pressed=true]")).to_have_count(1)
        assert visitor.questions == ["Replace the load-out called Mine?"]
    expect(page.locator("#offline")).to_be_visible()
    page.get_by_label("Legs armour").select_option("3")
    (tmp_path / "paper-mech.toml").write_text("[enemies.T]\narmour = 1")
    with browsing.virtual_table(tmp_path, "--port", url.rpartition(":")[2]):
        expect(page.locator("#forecast")).to_contain_text("% won")
        expect(page.locator("#tables")).to_contain_text("your own tables")
        expect(page.get_by_label("Legs armour")).to_have_value("3")
        visitor.start("Paper 'Mech").open("history").tap("#unfinished :text('Resign')")
        expect(page.locator("#games")).to_contain_text("resigned")
