"""A Pi made of files, and an owner who answers as told."""

from tableside_firmware.cli.doctor.findings import Level, Owner
from tableside_hardware.health import Machine

WELL = {
    "proc/device-tree/model": b"Raspberry Pi 4 Model B Rev 1.4\0",
    "proc/meminfo": b"MemTotal:  1890000 kB\nMemAvailable:  1500000 kB\nCmaTotal:  524288 kB\n",
    "proc/mounts": b"/dev/mmcblk0p2 / ext4 rw 0 0\ntmpfs /run tmpfs rw 0 0\n",
    "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency": (400_000).to_bytes(4, "big"),
    "sys/class/thermal/thermal_zone0/temp": b"48200\n",
    "usr/bin/vcgencmd": b"#!/bin/sh\necho throttled=0x0\n",
    "dev/i2c-1": b"",
}


def fake_pi(root, changes=None):
    """A change to None leaves that file out."""
    for name, content in (WELL | (changes or {})).items():
        if content is not None:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
            (root / name).chmod(0o755)
    return Machine(root)


def answering(*answers):
    left = iter(answers)
    return Owner(ask=lambda question: next(left))


def troubles(findings):
    """The faults and warnings, one to a line. Each must come with its mend."""
    found = [finding for finding in findings if finding.level in (Level.FAULT, Level.WARNING)]
    assert all(finding.mend for finding in found)
    return "\n".join(f"{finding.level} {finding.seen} -> {finding.mend}" for finding in found)
