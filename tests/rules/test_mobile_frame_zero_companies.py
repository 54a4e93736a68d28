"""Mobile Frame Zero's companies, from the set-up and from a player's file."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from tableside_rules.content import ContentError
from tableside_rules.game import RulesError
from tableside_rules.mobile_frame_zero import MobileFrameZero
from tableside_rules.mobile_frame_zero.muster import mustered, size_of

MANUAL = Path(__file__).parents[2] / "docs" / "mobile-frame-zero.md"


def start(toml, **setup):
    return MobileFrameZero().start({"content": json.dumps(tomllib.loads(toml)), **setup})


def test_the_example_in_the_manual_takes_the_first_seat():
    state = start(re.search(r"```toml\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1])
    assert [company.name for company in state.companies.values()] == ["Ravens", "Red"]
    ravens = state.standing("ravens")
    assert [(frame.name, frame.rockets) for frame in ravens] == [
        ("Sniper", 0),
        ("Line", 2),
        ("Line", 1),
        ("Brawler", 0),
    ]
    assert ravens[0].systems == ("comms", "artillery", "artillery")


def test_words_are_read_as_people_spell_them():
    state = start(
        '[Frames.Line]\nSystems = ["Defense", "Direct Fire", "hand to hand"]', companies=" Blue , RED,"
    )
    assert list(state.companies) == ["blue", "red"]
    assert state.frames["red.1"].systems == ("defence", "hand-to-hand", "direct")


@pytest.mark.parametrize(
    ("players", "size", "stations"),
    [(2, "skirmish", 3), (3, "skirmish", 2), (4, "battle", 2), (5, "battle", 1)],
)
def test_the_starters_suit_any_number_of_players(players, size, stations):
    setup = {"players": str(players)}
    assert size_of(mustered(setup)) == size
    state = MobileFrameZero().start(setup)
    assert state.leaders() == ["blue"]
    for key, company in state.companies.items():
        assert (company.stations, sum(frame.rockets for frame in state.standing(key))) == (stations, 3)


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('[frames.a]\nsystems = ["comms", "comms", "comms"]', "frames.a.systems .* at most 2 of a kind"),
        ('[frames.a]\nsystems = ["comms", "comms", "direct", "direct", "defence"]', "a list of 0 to 4"),
        ('[frames.a]\nsystems = ["artilery"]', "frames.a.systems.1 .* did you mean artillery"),
        ('[frames.a]\nname = "A"', "frames.a.systems is missing"),
        ("[frames.juggernaut]\nsystems = []", "frames.juggernaut.name is missing"),
        ('[companies.a]\nframes = ["lime"]', "companies.a.frames.1 .* did you mean line"),
        (
            '[companies.a]\nframes = ["line", "line"]\nrockets = [2, 2]',
            "companies.a.rockets .* adding up to 3",
        ),
        ('[companies.a]\nframes = ["line", "line"]\nrockets = [3]', "companies.a.rockets .* a list of 2"),
        ('[companies.a]\nname = "Red"\nframes = ["line"]', "companies.a.name"),
        ('[companies.nobody]\nframes = ["line"]', "companies.nobody"),
    ],
)
def test_a_mistake_in_the_file_is_named_by_its_key(toml, message):
    with pytest.raises(ContentError, match=message):
        start(toml)


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"players": "6"}, "2 to 5"),
        ({"players": "2", "companies": "red,blue,green"}, "too many"),
        ({"companies": "red,red"}, "named twice"),
        ({"companies": "mauve"}, "no company 'mauve'"),
        ({"companies": "red=line+tank"}, "no frame 'tank'"),
        ({"companies": "red=" + "+".join(["line"] * 9)}, "at most 8"),
        ({"d8": "camera"}, "typed, box"),
    ],
)
def test_a_bad_set_up_is_refused(setup, message):
    with pytest.raises(RulesError, match=message):
        MobileFrameZero().start(setup)
