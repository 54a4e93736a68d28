import sys
from contextlib import closing
from queue import SimpleQueue

import pytest

from tableside_hardware.errors import HardwareError
from tableside_hardware.gpio import mock_pins
from tableside_hardware.sound import Buzzer, Voice
from tests.waiting import until


def test_a_new_tune_cuts_a_long_one_short_and_ends_in_silence(mocker):
    pins, heard = mock_pins(), SimpleQueue()
    buzzer, pin = Buzzer(18, pins), pins.pin(18)
    real = pin._set_frequency
    mocker.patch.object(pin, "_set_frequency", lambda hertz: (real(hertz), heard.put(hertz)))
    buzzer.play([(220, 3600)])
    assert heard.get(timeout=30) == 220
    buzzer.play([(3520, 0), (0, 0), (440, 0)])
    assert [heard.get(timeout=30) for _ in range(5)] == [None, 3520, None, 440, None]
    buzzer.close()


def test_a_pin_in_use_is_named():
    first = Buzzer(18, pins := mock_pins())
    with pytest.raises(HardwareError, match="GPIO 18 cannot be the buzzer"):
        Buzzer(18, pins)
    first.close()


def test_speech_is_plain_text_on_standard_input_and_a_speaker_that_hangs_holds_nothing_up(tmp_path):
    (heard := tmp_path / "heard").touch()
    speaker = f"import sys, time; open({str(heard)!r}, 'a').write(sys.stdin.read()); time.sleep(3600)"
    voice = Voice([sys.executable, "-S", "-c", speaker])
    voice.say("--help <break/> [[h@l'oU]] \x01 $(x); Throw 4")
    until(heard.read_text)
    voice.say("Next")
    until(lambda: "Next" in heard.read_text())
    voice.close()
    assert heard.read_text() == "--help break h l'oU x Throw 4\nNext\n"


def test_a_missing_or_failing_speaker_is_named(tmp_path, caplog):
    with pytest.raises(HardwareError, match="apt install espeak-ng"):
        Voice([str(tmp_path / "espeak-ng")])
    voice = Voice([sys.executable, "-S", "-c", "raise SystemExit(1)"])
    voice.say("Throw 4")
    until(lambda: "sound output" in caplog.text)
    voice.close()


def test_no_sound_card_is_noticed_though_espeak_ng_exits_with_0():
    def complaining(words):
        return closing(Voice([sys.executable, "-S", "-c", f"import sys; print({words!r}, file=sys.stderr)"]))

    grumble = "ALSA lib conf.c:5180: function snd_func_refer returned error: No such file"
    with complaining(grumble) as voice:
        voice.try_out()
    with (
        complaining(f"{grumble}\nerror: No such file") as voice,
        pytest.raises(HardwareError, match="no sound"),
    ):
        voice.try_out()
