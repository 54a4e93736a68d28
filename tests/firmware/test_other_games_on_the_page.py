"""Taps, seats, forms and the two short modes."""

import json
from random import Random

import pytest

from tableside_firmware import testing
from tableside_firmware.games import GAMES, SHIPPED
from tableside_firmware.inputs import Order
from tableside_firmware.storage.forms import Change, ContentFile
from tableside_rules.game import Roll, RulesError
from tests.firmware.browser import Browser
from tests.firmware.seat import Seat
from tests.firmware.test_mobile_frame_zero import at_the_last_turn
from tests.firmware.test_necromunda_play import moving

FRAMES, QUICK = GAMES["mobile-frame-zero"], GAMES["necromunda-quick"]


def tap(seat, words):
    """By its spot, or by how its label begins."""
    taps = seat.box.cues().taps
    spots = [it.option.spot if it.option else it.spot for it in taps]
    number = spots.index(words) if words in spots else [it.label.startswith(words) for it in taps].index(True)
    seat.box.handle(Order({"tap": number}))
    return seat


def test_a_necromunda_shot_is_three_taps_and_a_throw():
    seat = tap(tap(tap(moving().press("ok"), "a3"), "b5"), "Partial cover").throw("5 1r 1g")
    [shot] = (event for event in seat.timeline.steps[-1].events if event["event"] == "shot")
    assert (shot["shooter"], shot["target"], shot["shot"]) == ("a3", "b5", "rifle long partial")


def test_a_six_that_is_not_enough_says_that_the_ammo_roll_comes_first():
    seat = tap(tap(tap(moving().press("ok"), "a5"), "b1"), "In cover").throw("6")
    assert (seat.lines[0], seat.prompt[0]) == ("A 6: first its ammo roll", "Ash Runner: ammo")


class TestFrames:
    def test_any_target_is_one_tap_and_is_its_owners(self):
        seat = tap(Seat(game=FRAMES), "red.5")
        assert (seat.prompt[0], seat.box.cues().seat) == ("Blue Line 1 at Red Gunner 5", "blue")

    def test_every_colour_of_a_pool_is_spelt_out(self):
        assert "2 white, blue, green, yellow, 2 red" in " ".join(
            words for _, words in Seat(game=FRAMES).screen.drawn().words
        )

    def test_a_station_is_three_presses_at_most_and_the_screen_says_how(self):
        seat = at_the_last_turn()
        assert (seat.screen.up, seat.press("up down ok").state.companies["red"].stations) == ("station", 4)

    def test_edits_cannot_make_more_stations_than_there_are(self):
        with pytest.raises(RulesError):
            FRAMES.edited(FRAMES.rules.start({}), "red/stations", "4")

    def test_scores_only(self):
        seat = Seat(game=FRAMES, setup={"keeps": "scores"})
        red = seat.state.score("red")
        assert tap(seat, "red.2").state.score("red") < red
        assert (seat.press("ok").lines[0], seat.state.clock) == ("Round over: all dice off", 10)
        (player := seat.player()).play()
        assert (player.thrown, seat.state.clock) == ([], 0)
        assert FRAMES.rules.from_json(json.loads(json.dumps(FRAMES.rules.to_json(seat.state)))) == seat.state


class TestQuickNecromunda:
    def test_a_shot_goes_by_the_figures_given(self):
        seat = tap(tap(Seat(game=QUICK), "Shooter's BS"), "5")
        assert (seat.lines[0], tap(seat, "In cover").screen.corner) == ("Shooter's BS: 5", "4+")
        assert seat.throw("4 4r 6g").lines[0] == "Target out of action"
        assert seat.throw("1 4r 6g").lines[0] == "Miss"

    def test_a_tied_fight_goes_by_initiative_and_says_so(self):
        seat = tap(tap(Seat(game=QUICK), "Resolve a"), "fight")
        tap(tap(seat, "Defender's I"), "4").press("ok").throw("3 3r")
        assert seat.lines[:2] == ["Defender wins 6-6", "on Initiative"]

    def test_any_figures_survive_a_save_and_no_press_breaks_a_screen(self):
        rng, rules, state = Random(0), QUICK.rules, QUICK.rules.start({})
        for _ in range(300):
            request = rules.request(state)
            options = () if isinstance(request, Roll) else request.options[: rng.choice((2, 5, 200))]
            state, _ = rules.answer(state, rng.choice(options) if options else request.thrown(rng))
            assert rules.from_json(json.loads(json.dumps(rules.to_json(state)))) == state
        testing.nothing_a_player_does_breaks_the_box_or_clips_a_screen(QUICK)


BOSS = {
    "form": 1,
    "names": ["Rats", "boss"],
    "values": {"profile": "4 5 3 3 3 2 4 1 8", "weapons": "pistol, blade"},
}


class TestForms:
    def test_a_gang_is_entered_kept_and_played_at_once(self, site):
        browser = Browser(site.switch_on())
        reply = browser.post("forms", {"game": "necromunda", "changes": [BOSS]})
        [(names, values)] = reply.json["forms"][1]["entries"]
        assert (names, values["weapons"]) == (["Rats", "boss"], "pistol, blade")
        assert browser.start("necromunda").site.steps[0].state["a1"].ws == 5
        assert Browser(site.switch_on(None)).start("necromunda").site.steps[0].state["a1"].ws == 5

    def test_a_mistake_is_named_and_the_file_is_left_alone(self, site):
        browser, wrong = Browser(site.switch_on()), BOSS | {"values": {"profile": "4 5"}}
        reply = browser.post("forms", {"game": "necromunda", "changes": [wrong]})
        assert (reply.status_code, "boss.profile" in reply.json["error"]) == (422, True)
        assert not (site.home / "necromunda.toml").exists()

    def test_comments_and_spellings_in_the_file_stay(self, tmp_path):
        typed = (
            '# from the book\n[Frames.Big_One]\nSystems = ["defence"]  # cheap\n[frames.old]\nsystems = []\n'
        )
        (path := tmp_path / "Mobile Frame Zero.toml").write_text(typed)
        frames = FRAMES.forms[0]
        changes = [
            Change(frames, ["big one"], {"name": "Big"}),
            Change(frames, ["Big_One"], {"systems": "comms"}),
        ]
        ContentFile(FRAMES, tmp_path).save([*changes, Change(frames, ["old"], None)])
        assert ("# from the book" in path.read_text(), "old" in path.read_text()) == (True, False)
        assert [*ContentFile(FRAMES, tmp_path).entries(frames)] == [
            (["Big_One"], {"name": "Big", "systems": "comms"})
        ]

    def test_a_whole_mission_and_a_whole_stage(self, tmp_path):
        infantry, mecha = GAMES["space-infantry"], GAMES["mecha-squad"]
        units, _, _, _, comes, missions, nodes, _ = infantry.forms
        changes = [
            Change(units, ["sniper"], {"hp": "1", "skills": "fire 2, advance 4"}),
            *(Change(comes, ["ants", "a", band], {"": "mite, mite"}) for band in ("0-4", "5-8")),
            Change(missions, ["hill"], {"race": "ants", "goals": "top"}),
            Change(nodes, ["hill", "foot"], {"name": "Foot"}),
            Change(
                nodes,
                ["hill", "top"],
                {"skill": "advance", "levels": "2", "links": "foot", "cache": "intel 1"},
            ),
        ]
        state = infantry.rules.start({"content": ContentFile(infantry, tmp_path).save(changes)})
        assert (state.mission.nodes["top"].cache, state.briefing.tables.units["sniper"].skills["fire"]) == (
            {"intel": 1},
            2,
        )
        names = {"stages.<stage>": ["2"], "pools.<difference>": ["1"]}
        examples = [
            Change(it, names.get(it.path, []), {b.key: b.example for b in it.blanks}) for it in mecha.forms
        ]
        assert (
            mecha.rules.start({"content": ContentFile(mecha, tmp_path).save(examples)}).sheet.city.rows[0]
            == ".LL.PP"
        )


BIGGEST = {
    "mecha-squad": {
        "stages": {"1": {"life": 99}},
        "parts": {"core": 20},
        "city": ["S" + "." * 14] + ["." * 15] * 14,
    },
    "necromunda": {
        "gangs": {
            "big": {
                "fighters": {f"number{n}": {"profile": [10] * 9, "weapons": ["rifle"] * 4} for n in range(14)}
            }
        }
    },
    "mobile-frame-zero": {"companies": {"big": {"frames": ["line"] * 8}}},
    "space-infantry": {
        "missions": {
            "long": {
                "race": "swarm",
                "goals": "n23",
                "nodes": {"n0": {}}
                | {f"n{n}": {"skill": "tech", "levels": 1, "links": f"n{n - 1}"} for n in range(1, 24)},
            }
        }
    },
}


@pytest.mark.parametrize("name", BIGGEST)
def test_a_sheet_is_printed_from_the_players_own_content_and_stays_on_its_pages(name):
    own, starter = (SHIPPED[name].sheet({"content": it}) for it in (json.dumps(BIGGEST[name]), ""))
    assert own != starter
    for page in (own, *own.more_pages):
        corners = [corner for label in page.labels for corner in label.extent.corners]
        points = [*corners, *(point for shape in page.shapes for point in shape.points)]
        assert all(8 < x < 202 and 8 < y < 271 for x, y in points), page.title
