"""The dice tray, and the rolls that other programs ask of it."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tableside_firmware.games import GAMES
from tableside_firmware.inputs import Order
from tableside_firmware.web.routes import rolls as routes
from tableside_rules.dice_tray import fairness
from tableside_rules.dice_tray.formula import terms_of
from tableside_rules.game import RulesError
from tests.firmware.browser import Browser
from tests.firmware.seat import Seat, tableside

TRAY = GAMES["dice"]


def thrown(seat, *dice, last=None):
    seat.hand.throw(dice, last)
    assert seat.screen.drawn().clipped == []
    return seat


def test_any_dice_are_shown_by_colour_with_their_total():
    seat = thrown(Seat(game=TRAY), (3, "red"), (5, "red"), (17, "blue d20"))
    assert (seat.lines, seat.main) == (["Red d6: 3 5", "Blue d20: 17"], "Total 25")


def test_successes_correction_and_undo():
    seat = thrown(Seat(game=TRAY, setup={"target": "4"}), (3, "red"), (5, "red"), (4, "white"))
    assert thrown(seat, (1, "black")).press("back").main == "2 successes"
    seat.box.handle(Order({"correct": 1, "dice": [6, 5, 4]}))
    assert (seat.main, dict(seat.state.counts)["red d6"]) == ("3 successes", (0, 0, 0, 0, 1, 1))


def test_a_doubtful_die_is_asked_about():
    seat = thrown(Seat(game=TRAY), (3, "red"), (9, "blue d12"), last="small")
    assert (seat.screen.caption, seat.press("up ok").main) == ("Small: lower camera", "Total 13")


def test_with_no_camera_dice_are_picked_and_rolled():
    assert Seat(game=TRAY, camera=False).press("down ok").lines[0].startswith("D4: ")


def test_a_great_many_dice_fit_and_survive_a_save():
    seat = thrown(
        Seat(game=TRAY),
        *((6, colour) for colour in ("red", "white", "blue", "green", "black") for _ in range(11)),
    )
    assert TRAY.rules.from_json(json.loads(json.dumps(TRAY.rules.to_json(seat.state)))) == seat.state
    assert seat.main == "Total 330"


def test_it_speaks_the_protocol_and_has_no_demo():
    lines = tableside("play", "dice", "--json", typed='{"red d6": [2, 5]}\n{"d7": [8]}\n').stdout.splitlines()
    assert (json.loads(lines[1])["events"][0]["total"], "1 to 7" in json.loads(lines[2])["error"]) == (
        7,
        True,
    )
    assert "no end" in tableside("demo", "dice").stderr


class TestFairness:
    def verdicts(self, weights, throws, sets=400):
        rng = Random(1)
        drawn = (rng.choices(range(len(weights)), weights, k=throws) for _ in range(sets))
        said = [fairness.verdict([faces.count(face) for face in range(len(weights))]) for faces in drawn]
        return sum(it.startswith("Uneven") for it in said) / sets

    def test_too_few_throws_say_nothing(self):
        assert fairness.verdict([29, 0, 0, 0, 0, 0]).startswith("Too few")

    def test_fair_dice_are_seldom_accused(self):
        assert self.verdicts([1] * 6, 120) < 0.025

    def test_the_bias_that_it_says_it_could_show_is_shown_about_four_times_in_five(self):
        share = (1 + fairness.noticeable(600, 6)) / 6
        assert 0.68 < self.verdicts([share, *[(1 - share) / 5] * 5], 600) < 0.9


@pytest.mark.parametrize(
    ("formula", "dice", "total"),
    [
        ("2d6+1d8+3", {"d6": [2, 5], "d8": [8]}, 18),
        ("4D6kh3", {"d6": [1, 4, 6, 3]}, 13),
        ("2d20kl - 1", {"d20": [17, 4]}, 3),
        ("2*(d6+1)-d6", {"d6": [3, 2]}, 6),
        ("2d%", {"tens d10": [10, 4], "units d10": [10, 2]}, 142),
    ],
)
def test_formulas(formula, dice, total):
    state = TRAY.rules.edited(TRAY.rules.start({}), "asked", f"id {formula}")
    assert TRAY.rules.answer(state, dice)[1][0]["total"] == total


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("2d6+", "no dice formula"),
        ("", "1 to 100 letters"),
        ("5", "0 dice"),
        ("999999999d6", "ask for 1 to 60"),
        ("d37", "d2 to d20"),
        ("3d6x", "explode"),
        ("2d6kh3", "keep 1 to 2"),
        ("d6*d6", "mul"),
        ("(" * 40 + "d6" + ")" * 40, "too involved"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(formula, cause):
    with pytest.raises(RulesError, match=cause):
        terms_of(formula)


class TestAskedRolls:
    @pytest.fixture
    def program(self, site, monkeypatch):
        monkeypatch.setattr(routes, "WAIT_SECONDS", 0)
        return Browser(site.switch_on()).start("dice")

    def ask(self, program, formula):
        reply = program.post("rolls", {"dice": formula}, {"Origin": None})
        program.site.wait(0, turns=2)
        return f"/api/rolls/{reply.json['id']}"

    def test_the_oled_says_what_to_throw_and_the_answer_stands(self, program, site):
        address = self.ask(program, "2d6+1d8+3")
        assert (site.says[1:], program.get(address).status_code) == (
            ("Asked for: 2d6+1d8+3", "Throw 3. 2 d6 + d8"),
            204,
        )
        site.hand.throw([(4, "white"), (2, "red"), (6, "red d8")])
        answer = {
            "dice": [{"sides": 6, "value": 4}, {"sides": 6, "value": 2}, {"sides": 8, "value": 6}],
            "total": 15,
        }
        assert program.get(address).json == answer
        site.wait(2).press("back").hand.throw([(1, "white"), (1, "red"), (1, "red d8")])
        assert site.box.context.match.timeline.state.result == "Total 6"
        assert program.get(address).json == answer

    def test_in_batches_and_one_request_after_another(self, program, site):
        first, second = self.ask(program, "8d6"), self.ask(program, "d6")
        site.throw(1, 1, 1, 1, 1, 1)
        assert site.says[2].startswith("Throw 2 more")
        site.throw(2, 2).wait(0, turns=2)
        assert (program.get(first).json["total"], program.get(second).status_code) == (10, 204)
        assert (site.throw(5) and program.get(second).json["total"]) == 5

    def test_a_wait_ends_with_the_throw(self, program, site, monkeypatch):
        monkeypatch.setattr(routes, "WAIT_SECONDS", 60)
        with ThreadPoolExecutor(1) as thread:
            waiting = thread.submit(program.get, self.ask(program, "d6"))
            site.throw(3)
            assert waiting.result().json["total"] == 3

    def test_it_brings_the_tray_up_and_outlasts_a_restart(self, program, site):
        address = self.ask(program, "d6")
        site.switch_on(game=None)
        later = self.ask(program := Browser(site), "2d6")
        assert (site.throw(3) and program.get(address).json["total"], program.get(later).status_code) == (
            3,
            204,
        )

    def test_refusals(self, program, site):
        address = self.ask(program, "d6")
        assert (
            site.wait(2).press("back") and program.get(address).status_code,
            program.get("/api/rolls/x").status_code,
        ) == (410, 404)
        assert program.post("rolls", {"dice": "2d"}).status_code == 422
        assert program.post("rolls", {"dice": 6}).status_code == 400
        assert program.post("rolls", {"dice": "d6"}, {"Origin": "http://example.org"}).status_code == 403
        assert program.start("paper-mech").post("rolls", {"dice": "d6"}).status_code == 409
