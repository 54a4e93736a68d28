"""What the buzzer plays and the voice says."""

import pytest

from tableside_firmware.box.announcer import DAMAGE, DOUBT, READ
from tableside_firmware.screens.spoken import in_full
from tableside_vision.read.look import Look
from tests.firmware.rig import SET_UP


@pytest.fixture
def sounds(mocker):
    """Each tune and sentence, in order."""
    heard = []
    mocker.patch("tableside_hardware.sound.Buzzer.play", lambda _, tune: heard.append(tune))
    mocker.patch("tableside_firmware.cli.parts.Voice").return_value.say = heard.append
    return heard


def test_the_box_is_silent_until_a_sound_is_switched_on_at_the_table(rig, sounds):
    rig.switch_on().press("ok ok").throw(3).press("hold-ok").choose("Settings")
    assert sounds == []
    rig.choose("Buzzer").choose("Speech")
    assert sounds == [READ, "Settings. Speech: on"]
    assert rig.switch_on(None).box.context.settings.buzzer


def test_read_and_doubt(rig, sounds):
    rig.switch_on(SET_UP + "buzzer = true").press("ok ok").throw(3, 4)
    rig.hand.show(Look(muddled=True, key=True))
    rig.hand.show(Look(cleared=True, key=True))
    rig.throw(3, last="cocked").throw(3).press("down down")
    assert sounds == [DOUBT, DOUBT, DOUBT, READ]


def test_damage_sounds_just_when_a_circle_is_to_be_filled(rig, sounds):
    def circles():
        return sum(map(len, rig.steps[-1].state.damage.values()))

    rig.switch_on(SET_UP + "buzzer = true", camera=False).press("ok ok")
    while circles() == 0:
        assert sounds == []
        rig.press("ok")
    assert sounds == [DAMAGE]
    rig.press("hold-up back hold-back back back")
    assert sounds == [DAMAGE]


def test_the_voice_says_what_is_new(rig, sounds):
    rig.switch_on(SET_UP + "speech = true").press("ok ok")
    assert "Wave 1: who comes? Throw 1" in sounds[-1]
    said = len(sounds)
    rig.hand.show(Look(key=True))
    assert len(sounds) == said
    rig.throw(3).press("down")
    assert "Your action" in sounds[-2]
    assert "Your action" not in sounds[-1]


def test_a_buzzer_whose_pin_is_taken_is_not_switched_on(rig):
    rig.switch_on(text := SET_UP + "ok_pin = 18\n").choose("Settings").choose("Buzzer")
    assert rig.says[2].startswith("buzzer_pin is 18, which ok_pin uses")
    assert (rig.home / "settings.toml").read_text() == text


def test_a_missing_espeak_is_named_once_and_play_goes_on(rig, monkeypatch, caplog):
    monkeypatch.setenv("PATH", "")
    assert rig.switch_on(SET_UP + "speech = true").press("ok ok").throw(3).says[1] == "Your action"
    assert caplog.messages == ["No sound: speech needs espeak-ng: run sudo apt install espeak-ng"]


@pytest.mark.parametrize(
    ("shown", "spoken"),
    [
        ("L.shldr: fill 1 2", "left shoulder: fill 1, 2"),
        ("Action to R.arm 2", "Action to right arm 2"),
        ("Tank to 2L. Mech to 1C", "Tank to 2 long. Mech to 1 close"),
        ("Haste -1: hits on 4+", "Haste minus 1: hits on 4 or more"),
        ("4 white + red", "4 white and red"),
        ("Accurate: re-roll misses", "Accurate: re-roll misses"),
    ],
)
def test_abbreviations_are_spoken_in_full(shown, spoken):
    assert in_full(shown) == spoken
