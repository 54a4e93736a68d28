"""The real espeak-ng, printing phonemes in place of making sounds."""

import subprocess

from tableside_firmware.screens.spoken import in_full
from tableside_hardware.sound import ESPEAK, Voice
from tests.system.programs import needs
from tests.waiting import until

pytestmark = needs("espeak-ng")


def phonemes(text):
    run = subprocess.run([*ESPEAK, "-q", "-x"], input=text, capture_output=True, text=True, check=True)
    return run.stdout.split()


def spoken(text, path):
    voice = Voice([*ESPEAK, "-q", "-x", f"--phonout={path}"])
    voice.say(text)
    until(lambda: path.exists() and path.read_text())
    voice.close()
    return path.read_text().split()


def test_a_result_is_spoken_in_full(tmp_path):
    expected = phonemes("left shoulder: fill 1, 2. Tank to 2 long")
    assert spoken(in_full("L.shldr: fill 1 2. Tank to 2L"), tmp_path / "said") == expected


def test_text_is_never_taken_for_an_option_or_for_phonemes(tmp_path):
    assert phonemes("[[hEloU]]") != phonemes("hEloU")
    assert spoken("--version [[hEloU]]", tmp_path / "said") == phonemes("--version hEloU")
