"""`tableside doctor` as a whole, and its checks of the board, libraries, card, power and speed."""

import errno
import re
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from tableside_firmware.cli.doctor import PARTS, doctor, speed, system
from tableside_firmware.cli.doctor.checkup import Checkup
from tableside_firmware.storage.saves import SaveFile
from tableside_firmware.storage.settings import Settings
from tableside_hardware.health import Machine
from tableside_hardware.lock import Lock
from tableside_vision import Reading
from tests.firmware.doctor_fakes import fake_pi, troubles


def consult(mocker, machine, home, settings, *arguments):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(settings)
    mocker.patch.object(sys.modules["tableside_firmware.cli.doctor"], "Machine", return_value=machine)
    run = CliRunner().invoke(doctor, arguments, standalone_mode=False, catch_exceptions=False)
    return run.return_value, run.stdout


def test_a_computer_that_is_no_pi_has_no_fault(mocker, tmp_path, home):
    status, said = consult(mocker, Machine(tmp_path), home, 'camera = "none"')
    assert status == 0
    assert [line.split()[0] for line in said.splitlines()[:-2]] == PARTS
    assert [path.name for path in home.iterdir()] == ["settings.toml"]


def test_a_fault_is_status_1_and_stops_no_other_check(mocker, tmp_path, home):
    parts = "settings", "buttons", "power"
    status, said = consult(mocker, fake_pi(tmp_path), home, "\nok_pin = 99\nspeach = true", *parts)
    assert status == 1
    assert re.search(r"FAULT .*line 2: ok_pin is 99\n +mend +it must be a number", said)
    assert re.search(r"did you mean speech\?\nbuttons +FAULT +no GPIO.*\n +mend.*\npower +ok", said)


def test_a_game_in_play_keeps_its_devices(tmp_path):
    playing = Lock(tmp_path, "")
    assert "Tableside is playing" in troubles(Checkup(fake_pi(tmp_path), tmp_path, None).check("camera"))
    playing.close()


def test_a_well_pi_has_no_troubles(tmp_path):
    pi = fake_pi(tmp_path)
    assert troubles([*system.check_board(pi), *system.check_power(pi)]) == ""


def test_a_small_pi(tmp_path, mocker):
    mocker.patch("sys.maxsize", 2**31 - 1)
    pi = fake_pi(tmp_path, {"proc/meminfo": b"MemAvailable:  102400 kB\nCmaTotal:  32768 kB\n"})
    assert re.fullmatch(
        r"FAULT.*32-bit.*\n.*100 MB of memory.*\n.*32 MB.*cma.*", troubles(system.check_board(pi))
    )


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("0x50005", "FAULT the voltage is too low.*official supply"),
        ("0x50000", "warning the voltage has been too low"),
        ("0x80008", "warning heat is slowing.*heat sink"),
        ("0x20000", "warning heat has slowed"),
        ("nonsense", "warning the firmware does not say"),
    ],
)
def test_power(tmp_path, flags, expected):
    pi = fake_pi(tmp_path, {"usr/bin/vcgencmd": f"#!/bin/sh\necho throttled={flags}".encode()})
    assert re.match(expected, troubles(system.check_power(pi)))


def test_power_and_heat_from_the_kernel_alone(tmp_path):
    kernel = {"sys/devices/platform/soc/soc:firmware/get_throttled": b"50005\n", "usr/bin/vcgencmd": None}
    pi = fake_pi(tmp_path, kernel | {"sys/class/thermal/thermal_zone0/temp": b"79000\n"})
    assert re.fullmatch(
        r"FAULT the voltage.*\nwarning the Pi is at 79 °C.*", troubles(system.check_power(pi))
    )


@pytest.mark.parametrize(
    ("number", "mend"), [(errno.ENOSPC, "remove old"), (errno.EROFS, "worn out"), (errno.EACCES, "chown")]
)
def test_a_disk_that_refuses(tmp_path, mocker, number, mend):
    mocker.patch("os.fsync", side_effect=OSError(number, "no"))
    assert re.match(
        f"FAULT nothing can be saved.*{mend}", troubles(system.check_storage(Machine(), tmp_path))
    )


def test_the_disk_is_timed_over_a_real_step_which_leaves_nothing_behind(tmp_path, mocker):
    updates = mocker.spy(SaveFile, "update")
    mocker.patch.object(system, "time", SimpleNamespace(monotonic=lambda: 0.3 * updates.call_count))
    assert "slow disk" in troubles(system.check_storage(Machine(), tmp_path))
    assert not any(tmp_path.iterdir())


def test_a_disk_that_is_full_slow_and_forgetful(tmp_path, mocker):
    mocker.patch("shutil.disk_usage", return_value=SimpleNamespace(free=50 * 2**20))
    mocker.patch.object(system, "time", SimpleNamespace(monotonic=iter([0, 0.9]).__next__))
    pi = fake_pi(tmp_path, {"proc/mounts": b"/dev/root / ext4 ro 0 0\noverlayroot / overlay rw 0 0\n"})
    found = troubles(system.check_storage(pi, tmp_path / "not yet made"))
    assert re.fullmatch(r".*nearly full.*\n.*slow disk.*\nFAULT saves are kept in memory.*", found)


@pytest.fixture
def libraries(mocker):
    """Where each is found. They all load."""
    places = {name: f"{system.APT_LIBRARIES}/{name}/__init__.py" for name in system.FROM_APT}
    mocker.patch.object(
        system, "find_spec", lambda name: places[name] and SimpleNamespace(origin=places[name])
    )
    mocker.patch.dict(sys.modules, picamera2=mocker.Mock())
    return places


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ({}, ""),
        ({"numpy": f"{sys.prefix}/lib/numpy.py"}, "FAULT numpy is not apt's.* -m pip uninstall numpy"),
        ({"PIL": "/elsewhere/PIL.py"}, "FAULT pillow is not apt's.*--break-system-packages pillow"),
        ({"lgpio": None}, "FAULT lgpio is missing.*"),
    ],
)
def test_libraries_must_be_apts(libraries, places, expected):
    libraries.update(places)
    assert re.fullmatch(expected, troubles(system.check_libraries()))


@pytest.mark.usefixtures("libraries")
def test_libraries_that_are_old_or_broken(mocker):
    del sys.modules["picamera2"].Picamera2.cancel_all_and_flush
    mocker.patch("importlib.metadata.version", return_value="2.0.1")
    mocker.patch("cv2.aruco", object())
    assert re.fullmatch(r".*loose cable.*\n.*GPIO chip.*\n.*OpenCV.*", troubles(system.check_libraries()))
    mocker.patch.object(system, "import_module", side_effect=ValueError("numpy.dtype size changed"))
    assert "picamera2 will not load (numpy.dtype" in troubles(system.check_libraries())


@pytest.mark.parametrize(
    ("settings", "polkit", "expected"),
    [
        ({}, 0, ""),
        ({"oled_bus": "spi", "speech": True}, 0, "FAULT.*usermod -aG spi,audio tableside.*"),
        ({}, 2, "warning the menu will not be allowed to shut.*"),
    ],
)
def test_groups_and_the_right_to_shut_down(mocker, monkeypatch, settings, polkit, expected):
    groups = enumerate(["video", "gpio", "i2c", "spi", "audio"], 5000)
    mocker.patch("grp.getgrall", return_value=[SimpleNamespace(gr_gid=n, gr_name=name) for n, name in groups])
    mocker.patch.multiple("os", geteuid=lambda: 999, getgroups=lambda: [5000, 5001, 5002])
    mocker.patch("subprocess.run").return_value.returncode = polkit
    monkeypatch.setenv("USER", "tableside")
    assert re.fullmatch(expected, troubles(system.check_rights(Settings.parse(settings))))


def test_a_reader_that_is_slow_or_wrong(mocker):
    assert troubles(speed.check_reader(iter([0, 0.6]).__next__)) == ""
    assert re.match("warning.*2500 ms", troubles(speed.check_reader(iter([0, 2.5]).__next__)))
    mocker.patch.object(speed, "read_dice", return_value=Reading((), True))
    assert re.match(r"FAULT.*read as \[\]", troubles(speed.check_reader()))
