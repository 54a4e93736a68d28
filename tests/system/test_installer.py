"""systemd/install.sh and the command that it installs, on a fake root."""

import fcntl

import pytest

from tableside_firmware.storage.settings import SettingsFile
from tests.system.fake_pi import CONFIG, FakePi
from tests.system.programs import needs

pytestmark = needs("flock", "util-linux")

BUSES = "[all]\ndtparam=i2c_arm=on,i2c_baudrate=400000\ndtparam=spi=on\n"


@pytest.fixture
def pi(tmp_path):
    return FakePi(tmp_path)


@pytest.fixture
def box(pi):
    """Installed and played on."""
    run = pi.install()
    assert run.returncode == 0, run.stderr
    (pi.home / "game.sqlite").write_text("a save")
    (pi.home / "settings.toml").write_text("# mine\nspeech = true\n")
    return pi


def test_a_first_install(pi):
    run = pi.install()
    assert (run.returncode, run.stderr) == (0, "")
    assert "sudo reboot" in run.stdout
    assert pi.config.read_text().startswith(CONFIG)
    assert pi.config.read_text().endswith(BUSES)
    assert pi.commands("usermod") == ["usermod --append --groups video,gpio,i2c,spi,audio tableside"]
    assert pi.commands("systemctl")[:3] == [
        "systemctl --quiet enable tableside",
        "systemctl daemon-reload",
        "systemctl restart tableside",
    ]
    venv, pin, pip, *_ = pi.commands("python")
    assert "--system-site-packages" in venv
    assert f"--constraint {pin.split(' pin ')[1]}" in pip
    assert "--no-upgrade" in pi.commands("apt-get")[1]
    assert {"etc/systemd/system/tableside.service", "var/lib/tableside/settings.toml"} < set(pi.files())


@pytest.mark.parametrize(
    ("system", "words"),
    [
        ({"USERLAND": "armhf", "KERNEL": "armv7l"}, "is 32-bit: write Raspberry Pi OS Lite (64-bit)"),
        ({"USERLAND": "armhf"}, "32-bit, though its kernel is 64-bit"),
        ({"USERLAND": "amd64", "KERNEL": "x86_64"}, "not a Raspberry Pi"),
        ({"FAILING": "dpkg"}, "not Raspberry Pi OS"),
        ({"USER_ID": "1000"}, "sudo"),
        ({"FREE": "300"}, "300 MB free"),
    ],
)
def test_the_wrong_system_is_refused_in_a_line(pi, system, words):
    before, run = pi.files(), pi.install(**system)
    assert (run.returncode, run.stderr.count("\n"), pi.files(), pi.commands("apt")) == (2, 1, before, [])
    assert words in run.stderr


@pytest.mark.parametrize(("release", "status"), [("trixie", 0), ('"bookworm"', 0), ("bullseye", 2), ("", 2)])
def test_releases(pi, release, status):
    (pi.root / "etc/os-release").write_text(f"VERSION_CODENAME={release}\n")
    assert pi.install("--dry-run").returncode == status


@pytest.mark.parametrize("options", ["--board", "--board=", "--board hat", "--purge", "--force"])
def test_bad_options_are_refused_in_a_line(pi, options):
    run = pi.install(*options.split())
    assert (run.returncode, run.stderr.count("\n"), pi.commands("apt")) == (2, 1, [])


def test_two_installs_cannot_run_at_once(pi):
    with (pi.root / "run/tableside-install.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "another install is running" in pi.install().stderr


@pytest.mark.parametrize("options", ["", "--board waveshare-hat", "--uninstall --purge"])
def test_a_dry_run_changes_nothing_and_needs_no_root(box, options):
    before, run = box.files(), box.install("--dry-run", *options.split(), USER_ID="1000")
    assert (run.returncode, box.files()) == (0, before)
    assert "systemctl" in run.stdout
    assert box.commands("apt", "user", "group", "chown", "systemctl", "python", "runuser") == []


def test_installing_again_leaves_the_same_box(box):
    before = box.files()
    assert box.install().returncode == 0
    assert {name.replace("/b/", "/a/"): data for name, data in box.files().items()} == before


def test_an_upgrade_keeps_saves_and_settings(box):
    assert (box.install(VERSION="2").returncode, box.version()) == (0, "2")
    assert (box.home / "game.sqlite").read_text() == "a save"
    assert (box.home / "settings.toml").read_text() == "# mine\nspeech = true\n"


@pytest.mark.parametrize("step", ["install --yes", "-m venv", "steps.py pin", "-m pip", "steps.py try"])
def test_an_upgrade_that_fails_never_disturbs_the_game(box, step):
    before, run = box.files(), box.install(VERSION="2", FAILING=step)
    assert (run.returncode, box.files(), box.commands("systemctl")) == (1, before, [])


@pytest.mark.parametrize("trouble", ["WILL_NOT_START", "CRASHES"])
def test_an_upgrade_that_will_not_run_is_taken_back(box, trouble):
    before, run = box.files(), box.install(VERSION="2", **{trouble: "2"})
    assert (run.returncode, box.version(), box.files()) == (1, "1", before)
    assert "the old one is back" in run.stderr
    assert len(box.commands("systemctl restart")) == 2


def test_a_board_is_laid_over_the_owners_settings(box):
    assert box.install("--board", "Waveshare-HAT").returncode == 0
    settings = SettingsFile.load(box.home / "settings.toml").settings
    assert (settings.oled_bus, settings.ok_pin, settings.speech) == ("spi", 21, True)
    assert (box.home / "settings.toml").read_text().startswith("# mine\n")


def test_a_board_that_needs_the_buzzers_pin_is_refused(box):
    (box.home / "settings.toml").write_text("buzzer = true\nbuzzer_pin = 21\n")
    before, run = box.files(), box.install("--board=waveshare-hat")
    assert (run.returncode, box.files()) == (1, before)
    assert "buzzer_pin is 21" in run.stderr


def test_uninstalling_keeps_saves_until_they_are_purged(pi):
    before = pi.files()
    pi.install()
    assert pi.install("--uninstall").returncode == 0
    assert pi.commands("systemctl")[0] == "systemctl stop tableside"
    assert set(pi.files()) - set(before) == {"var/lib/tableside/settings.toml", "etc/user"}
    for _ in range(2):
        assert (pi.install("--uninstall", "--purge").returncode, pi.files()) == (0, before)


def test_the_owners_own_boot_lines_keep_their_meaning(pi):
    pi.config.write_text(CONFIG.strip())  # with no last line end
    pi.install()
    pi.config.write_text(pi.config.read_text() + "dtparam=spi=off\n")
    pi.install("--uninstall")
    assert pi.config.read_text() == CONFIG + "[all]\ndtparam=spi=off\n"


@pytest.mark.parametrize(("failing", "status"), [("", 0), ("tableside doctor", 1)])
def test_the_doctor_borrows_the_box_and_gives_it_back(box, failing, status):
    assert box.tableside("doctor", "camera", FAILING=failing).returncode == status
    _, stop, as_service, *_, start = box.commands("systemctl", "runuser")
    assert (stop, start) == ("systemctl stop tableside", "systemctl --no-block start tableside")
    assert as_service.startswith("runuser -u tableside")
    assert f"TABLESIDE_HOME={box.home}" in as_service


def test_a_service_that_was_stopped_stays_stopped(box):
    box.tableside("doctor", SERVICE="inactive")
    assert box.commands("systemctl")[-1] == "systemctl stop tableside"


def test_only_the_boxs_own_commands_ask_for_root(box):
    box.tableside("read", "dice", "a b.jpg", USER_ID="1000")
    assert box.commands("sudo", "systemctl", "tableside") == ["tableside read dice a b.jpg"]
    box.tableside("doctor", USER_ID="1000")
    [sudo] = box.commands("sudo", "systemctl", "tableside")
    assert sudo.startswith("sudo")


def test_the_history_is_the_boxs_own(box):
    box.stand_in(box.root / "opt/tableside/current/bin/tableside", 'echo "$TABLESIDE_HOME"')
    assert box.tableside("history", USER_ID="1000").stdout == f"{box.home}\n"


def test_a_mistake_in_the_settings_never_reaches_the_box(box):
    box.stand_in("nano", 'echo "ok_pin = 99" >>"$1"')
    run = box.tableside("settings", typed="n\n")
    assert (run.returncode, (box.home / "settings.toml").read_text()) == (1, "# mine\nspeech = true\n")
    assert "line 3: ok_pin is 99" in run.stderr

    box.stand_in("nano", 'sed -i s/99/4/ "$1"')
    assert box.tableside("settings").returncode == 0
    assert (box.home / "settings.toml").read_text() == "# mine\nspeech = true\nok_pin = 4\n"
    assert box.commands("systemctl")[-1] == "systemctl --no-block start tableside"
