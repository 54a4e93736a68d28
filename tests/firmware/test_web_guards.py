"""Whom the page answers, and what it refuses. No request here leaves the process."""

import socket
from concurrent.futures import Future

import pytest

from tableside_firmware.storage.pairing import FIRST_WAIT, FREE_GUESSES
from tableside_firmware.web.routes import MOST_BYTES
from tests.firmware.browser import PHONE, Browser
from tests.firmware.rig import SET_UP


@pytest.fixture
def site(site):
    site.switch_on(SET_UP + "network = true\n", virtual=True)
    (photo := Future()).set_result(b"a living room")
    site.bridge.photo = lambda: photo
    return site


def code_on_the_oled(site):
    """By way of the menu."""
    site.box.context.files.pairing.address = PHONE["host"]
    site.press("up").choose("Settings").press("up").choose("Phones").choose("Join a phone")
    return site.box.screen().code


def another(code):
    return f"{(int(code) + 1) % 10**6:06}"


def every_route(site):
    parts = {
        "filename": "main.js",
        "weight": "bold",
        "number": 1,
        "name": "game-0001.sqlite",
        "_code": 123456,
        "asker": "x",
        "why": "hidden",
    }
    for rule in site.app.url_map.iter_rules():
        path = rule.build({name: parts[name] for name in rule.arguments})[1]
        yield "POST" if "POST" in rule.methods else "GET", path


def test_a_phone_that_has_not_joined_gets_only_the_form(site):
    phone, routes = Browser(site, **PHONE), [it for it in every_route(site) if it[1] != "/join"]
    assert {("GET", "/api/camera.jpg"), ("GET", "/static/main.js"), ("POST", "/api/answer")} < set(routes)
    for method, path in routes:
        reply = phone.request(method, path)
        assert reply.status_code == 401, path
        assert "Join Tableside" in reply.text or reply.json == {"error": "join this phone first"}


def test_the_code_on_the_oled_lets_one_phone_in_for_good(site):
    code, phone = code_on_the_oled(site), Browser(site, **PHONE)
    second = Browser(site, PHONE["host"], "192.168.1.8")
    cookie = phone.join(f" {code[:3]} {code[3:]} ").headers["Set-Cookie"]
    assert {"HttpOnly", "SameSite=Strict"} < set(cookie.split("; "))
    assert phone.get("/api/camera.jpg").data == b"a living room"
    assert site.wait(0).says[2] == "It has joined"
    assert second.join(code).status_code == 403

    key = cookie.split(";")[0]
    assert key.split("=")[1] not in (site.home / "phones.json").read_text()
    next_day = site.switch_on(None).app.test_client(use_cookies=False)
    for sent, status in ((key, 200), (key + "x", 401)):
        assert (
            next_day.get("/api/state", headers={"Host": PHONE["host"], "Cookie": sent}).status_code == status
        )


def test_a_second_tap_on_join_is_let_in_as_the_same_phone_for_a_minute(site):
    code, (first, second, late) = code_on_the_oled(site), (Browser(site, **PHONE) for _ in range(3))
    assert first.join(code).headers["Set-Cookie"][:50] == second.join(code).headers["Set-Cookie"][:50]
    assert site.wait(61).box.context.files.pairing.phones == 1
    assert (first.join(code).status_code, late.join(code).status_code) == (303, 403)
    assert "Join Tableside" in late.get("/join").text


def test_a_code_is_good_only_while_it_is_on_show(site):
    code = code_on_the_oled(site)
    site.press("back")
    assert [Browser(site, **PHONE).join(guess).status_code for guess in (code, "")] == [403, 403]


def test_guesses_are_rationed_whoever_makes_them(site):
    code, site.now = code_on_the_oled(site), 100
    for number in range(FREE_GUESSES):
        assert Browser(site, PHONE["host"], f"192.168.1.{number + 1}").join(another(code)).status_code == 403
    phone = Browser(site, **PHONE)
    for wait in (FIRST_WAIT, 2 * FIRST_WAIT):
        refused = phone.join(code)
        assert (refused.status_code, refused.headers["Retry-After"]) == (429, str(wait))
        site.wait(wait)
        assert phone.join(another(code)).status_code == 403
    site.press("back").choose("Join a phone")
    assert phone.join(site.box.screen().code).status_code == 303


def test_forgetting_phones_shuts_them_out(site):
    (phone := Browser(site, **PHONE)).join(code_on_the_oled(site))
    site.press("ok").choose("Forget phones")
    assert phone.get("/api/state").status_code == 200
    site.press("ok")
    assert phone.get("/api/state").status_code == 401
    assert not (site.home / "phones.json").exists()


def test_with_the_network_off_even_a_joined_phone_is_refused(site):
    (phone := Browser(site, **PHONE)).join(code_on_the_oled(site))
    site.press("ok").choose("Network")
    assert not site.box.context.settings.network
    assert phone.get("/api/camera.jpg").status_code == 403
    assert Browser(site).get("/api/camera.jpg").status_code == 200


@pytest.mark.parametrize(
    ("host", "address", "status"),
    [
        ("localhost:8421", "127.0.0.1", 200),
        ("127.0.0.1", "127.0.0.1", 200),
        ("[::1]:8421", "::1", 200),
        (f"{socket.gethostname().split('.')[0]}.local:8421", PHONE["address"], 401),
        ("other.example:8421", "127.0.0.1", 403),
        ("localhost.other.example", "127.0.0.1", 403),
        ("localhost@other.example", "127.0.0.1", 403),
        ("localhost:8421", PHONE["address"], 403),
        ("127.0.0.1:8421", PHONE["address"], 401),
    ],
)
def test_it_answers_only_to_its_own_names(site, host, address, status):
    assert Browser(site, address=address).get("/api/state", {"Host": host}).status_code == status


def test_another_site_can_neither_drive_it_nor_show_its_pictures(site):
    browser, before = Browser(site), site.says
    press = {"prompt": browser.state["prompt"], "press": "ok"}
    for origin in ("http://other.example", "http://localhost:9000", "null", None):
        assert browser.post("answer", press, {"Origin": origin}).status_code == 403
    assert site.says == before
    for headers in ({"Origin": "http://other.example"}, {"Sec-Fetch-Site": "cross-site"}):
        assert browser.get("/api/camera.jpg", headers).status_code == 403
    linked = browser.get("/", {"Sec-Fetch-Site": "cross-site"})
    assert linked.status_code == 200
    assert "frame-ancestors 'none'" in linked.headers["Content-Security-Policy"]
    assert browser.get("/api/camera.jpg").headers["Cross-Origin-Resource-Policy"] == "same-origin"


def test_a_request_past_the_limit_is_refused(site):
    reply = Browser(site).post("hangar/save", {"game": "paper-mech", "build": {}, "name": "x" * MOST_BYTES})
    assert (reply.status_code, reply.json["error"]) == (413, f"a request may be up to {MOST_BYTES} bytes")


def test_nonsense_gets_a_message_and_changes_nothing(site):
    browser = Browser(site).start()
    before = browser.state
    posts = [path for method, path in every_route(site) if method == "POST" and path != "/join"]
    for path in (it for it in posts if not it.startswith(("/api/phone", "/api/photograph"))):  # not JSON
        for content in (b"", b"{", b"null", b"{}", b"\xff\xfe", b"[" * 10_000, b"9" * 5000):
            reply = browser.request("POST", path, data=content, content_type="application/json")
            advice = "2d6+3" if path == "/api/rolls" and content in (b"null", b"{}") else "reload the page"
            assert (reply.status_code, advice in reply.json["error"]) == (400, True), path
    for path in ("/" + "9" * 5000, f"/api/history/{'9' * 5000}.txt", "/static/../guards.py", "/api/none"):
        assert browser.get(path).status_code == 404
    assert browser.state == before
