"""The service's files, as systemd and shellcheck read them."""

import re
import subprocess
from ipaddress import ip_address, ip_network

import pytest

from tests.system.fake_pi import SYSTEMD
from tests.system.programs import needs

UNIT = (SYSTEMD / "tableside.service").read_text()
with_systemd = needs("systemd-analyze", "systemd")


def analyze(folder, unit, *arguments):
    """The program is not installed here, so one that is stands in for it."""
    (path := folder / "tableside.service").write_text(
        unit.replace("/opt/tableside/current/bin/tableside", "true")
    )
    command = ["systemd-analyze", *arguments, path]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)


@with_systemd
def test_systemd_accepts_every_line(tmp_path):
    run = analyze(tmp_path, UNIT, "verify", "--recursive-errors=no")
    assert (run.returncode, run.stderr) == (0, "")


@pytest.mark.parametrize(("right", "wrong"), [("WatchdogSec=", "WatchdogSecs="), ("=strict", "=strikt")])
@with_systemd
def test_a_misspelling_would_be_caught(tmp_path, right, wrong):
    assert analyze(tmp_path, UNIT.replace(right, wrong), "verify", "--recursive-errors=no").returncode


@with_systemd
def test_it_is_hardened(tmp_path):
    run = analyze(tmp_path, UNIT, "security", "--offline=true", "--threshold=25")
    assert run.returncode == 0, run.stdout


def test_no_hardening_hides_the_devices():
    keys = dict(re.findall(r"^(\w+)=(.*)", UNIT, re.MULTILINE))
    hiding = "PrivateDevices DevicePolicy DeviceAllow ProtectClock PrivateNetwork PrivateUsers ProcSubset"
    assert not set(hiding.split()) & set(keys)
    assert {"AF_UNIX", "AF_NETLINK"} <= set(keys["RestrictAddressFamilies"].split())
    assert keys["WorkingDirectory"] == f"/run/{keys['RuntimeDirectory']}"
    assert f"TABLESIDE_HOME=/var/lib/{keys['StateDirectory']}" in keys["Environment"].split()


def test_phones_at_home_can_reach_the_page():
    assert re.search(r"^RestrictAddressFamilies=.*\bAF_INET\b", UNIT, re.MULTILINE)
    allowed = [ip_network(each) for each in re.findall(r"[\d.]+/\d+", UNIT)]
    assert all(network.is_private for network in allowed)
    for phone in ("10.0.0.7", "172.20.10.2", "192.168.1.20"):
        assert any(ip_address(phone) in network for network in allowed)


@pytest.mark.parametrize("script", ["install.sh", "rehearse.sh", "tableside"])
@needs("shellcheck")
def test_shellcheck_has_nothing_to_say(script):
    run = subprocess.run(
        ["shellcheck", SYSTEMD / script], capture_output=True, text=True, timeout=60, check=False
    )
    assert (run.returncode, run.stdout) == (0, "")
