"""A phone as the camera, in real Chromium: pairing, HTTPS, upload and watcher, through to the game."""

import json
import socket
from itertools import chain

import cv2
import pytest

from tableside_firmware import replay
from tableside_firmware.web.server import own_address
from tableside_hardware.camera import Shot, open_camera
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tests.system.programs import needs
from tests.waiting import until

expect = pytest.importorskip("playwright.sync_api", reason="needs playwright, from the system extra").expect
browsing, phones = pytest.importorskip("tools.browsing"), pytest.importorskip("tools.phone")
pytestmark = [needs("chromium"), pytest.mark.skipif(not own_address(), reason="needs a network interface")]
expect.set_options(timeout=browsing.PATIENCE)

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def drawn(*dice):
    table = SimulatedTable(FIRST_TEST_SEED)
    return (Shot(*it) for it in chain(table.wait(1), table.throw(dice)))


def join(browser, port, keys):
    laptop, phone = (
        browsing.Visitor(browser).visit(f"http://localhost:{port}"),
        browsing.Visitor(browser, "phone"),
    )
    phones.become_the_camera(laptop, phone.page, port, lambda: laptop.press(keys))
    return laptop, phone


def first_throw(laptop):
    until(lambda: any(step["thrown"] for step in laptop.state["log"]))
    return next(sorted(die["value"] for die in it["dice"]) for it in laptop.state["log"] if it["thrown"])


def test_a_drawn_throw_reaches_the_game_and_no_break_in_the_film_makes_another(tmp_path):
    clip = phones.write_clip(tmp_path / "clip.mjpeg", drawn((3, "white")), 3, 40)
    with (
        browsing.chromium(clip) as browser,
        phones.box_for_a_phone(tmp_path, "dice", "--record", str(tmp_path / "evening")) as port,
    ):
        laptop, phone = join(browser, port, "ok ok ok")
        assert first_throw(laptop) == [3]
        steps, note = len(laptop.state["log"]), laptop.page.locator("#camera-note")
        with socket.create_connection(
            ("localhost", int(phone.page.url.split(":")[2].split("/")[0]))
        ):  # and says nothing
            phone.page.evaluate(HIDE, True)
            expect(note).to_contain_text("asleep")
            phone.page.evaluate(HIDE, False)
            expect(note).not_to_contain_text("phone")
        phone.page.context.set_offline(True)
        expect(note).to_contain_text("gone quiet")
        expect(phone.page.locator("#status")).to_contain_text("not answering")
        phone.page.context.set_offline(False)
        expect(note).not_to_contain_text("phone")
        phone.page.evaluate("screen.orientation.dispatchEvent(new Event('change'))")
        expect(note).to_contain_text("has moved")
        expect(phone.page.locator("#status")).to_contain_text("Sending")
        expect(note).not_to_contain_text("phone")
        assert (len(laptop.state["log"]), laptop.faults, phone.faults) == (steps, [], [])
    assert replay(tmp_path / "evening") == []


def test_a_real_throw_reaches_the_dice_tray(tmp_path, shared):
    labels = json.loads((shared / "real-film" / "labels.json").read_text(encoding="utf-8"))
    [label] = (it for it in labels if it["file"].endswith("tirada_4.mp4"))
    film = open_camera(shared / "real-film" / label["file"])
    clip = phones.write_clip(tmp_path / "clip.mjpeg", iter(film.capture, None), 3, 3)
    with browsing.chromium(clip) as browser, phones.box_for_a_phone(tmp_path, "dice") as port:
        assert first_throw(join(browser, port, "ok ok ok")[0]) == label["throws"][0]["values"]


def test_a_photograph_is_shown_with_no_game_and_answers_a_roll_in_one(tmp_path):
    *_, shot = drawn((5, "red"))
    cv2.imwrite(str(photograph := tmp_path / "throw.png"), shot.frame)
    with browsing.chromium() as browser, phones.box_for_a_phone(tmp_path) as port:
        phone = browsing.Visitor(browser, "phone").visit(f"http://localhost:{port}")
        phone.page.locator("#photograph input").set_input_files(photograph)
        expect(phone.page.locator("#photographed .dice [role=img]")).to_have_attribute("aria-label", "red 5")
        phone.tap("#photographed button")
        phone.start("Dice tray")
        expect(phone.page.locator("#photograph")).to_have_text("Photograph this throw")
        phone.page.locator("#photograph input").set_input_files(photograph)
        phone.until_it_says("Total 5")
        assert phone.faults == []
