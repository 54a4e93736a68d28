"""`tableside play GAME --json`."""

import json
from io import BytesIO, StringIO

import pytest

from tableside_firmware.match.protocol import MAX_LINE, play_by_lines
from tableside_firmware.storage.timeline import Timeline
from tests.firmware.seat import GAME, tableside

OPENING = '{"wave": [5]}\n{"enemy-attack": [2], "position": [3]}\n'


def said(typed, setup=None):
    out = StringIO()
    play_by_lines(Timeline.begin(GAME, setup or {}, 0, None), BytesIO(typed.encode()), out)
    return parsed(out.getvalue())


def parsed(text):
    return [json.loads(line) for line in text.splitlines()]


def playthrough(path):
    header, *turns = parsed(path.read_text())
    typed = "".join(json.dumps(turn["answer"]) + "\n" for turn in turns[:-1])
    return header, typed, [turn["request"] for turn in turns]


def agrees(ours, theirs):
    for request in (ours, theirs):
        request.get("options", []).sort()
    ours["state"] = {key: ours["state"][key] for key in theirs.get("state", ())}
    return {key: ours.get(key) for key in theirs} == theirs


def test_every_playthrough_replays(shared):
    paths = sorted((shared / "playthroughs").glob("paper-mech-*.jsonl"))
    assert paths
    for path in paths:
        header, typed, requests = playthrough(path)
        ours = said(typed, {"edition": header["edition"], "loadout": header["loadout"]})
        for line, pair in enumerate(zip(ours, requests, strict=True), 2):
            assert agrees(*pair), f"{path.name}, line {line}"


def test_the_command_takes_a_load_out_and_saves_nothing(home):
    run = tableside("play", "paper-mech", "--json", "--loadout", "ppc,rifle,laser,fist,3,3", typed=OPENING)
    assert (run.returncode, run.stderr) == (0, "")
    *_, request = parsed(run.stdout)
    assert "left-shoulder.1" not in request["options"]  # the PPC needs a squat
    assert request["state"]["enemies"] == [
        {"code": "F", "space": "radar.3L", "attack": 1, "time": 3, "damage": 0}
    ]
    assert [event["event"] for event in request["events"]] == ["enter", "enemy-choice"]
    assert not home.exists()


def test_undo_repeats_the_last_request():
    first, second, _, second_again, first_again, refusal = said(OPENING + '"undo"\n' * 3)
    assert (second_again, first_again) == (second, first)
    assert refusal == {"error": "there is no answer to take back yet"}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ('{"wave": [7]}', "a d6 shows a whole number from 1 to 6"),
        ('"legs.3"', "a roll is needed"),
        ("legs.3", "is not JSON"),
        ("[" * 50_000, "is not JSON"),
        ("9" * (3 * MAX_LINE), "at most"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_answer_gets_one_line_and_the_request_stands(answer, cause):
    first, refusal, *rest = said(f"{answer}\n{OPENING}")
    assert list(refusal) == ["error"]
    assert cause in refusal["error"]
    assert [first, *rest] == said(OPENING)


def test_answers_saved_by_notepad_read_like_clean_ones():
    assert said("\ufeff" + OPENING.replace("\n", "\r\n\r\n").rstrip()) == said(OPENING)


def test_a_save_resumes_at_the_same_request(tmp_path):
    play = ("play", "paper-mech", "--json", "--save", tmp_path / "my game?.sqlite")
    *_, last = parsed(tableside(*play, typed=OPENING).stdout)
    resumed, undone = parsed(tableside(*play, typed='"undo"\n').stdout)
    assert resumed == last
    assert undone["dice"] == {"enemy-attack": 1, "position": 1}
    other = tableside(*play, "--loadout", "ppc,rifle,laser,fist,3,3")
    assert (other.returncode, other.stdout) == (2, "")
    assert "another set-up" in other.stderr
