"""What is asked of the booted box, in order. Each check says what it saw, or raises GuestError."""

from contextlib import suppress

from tools.boot.guest import Guest, GuestError

HOME = "/var/lib/tableside"
LOG = "tableside log --output=cat"
CONTROLS = """
from tableside_hardware.camera.v4l2 import GAIN, Controls
controls = Controls(0)
controls.set(0x00980912, 0)  # vivid's automatic gain, off
controls.set(GAIN, 77)
print(controls.get(GAIN), controls.range(GAIN).stop - 1)
"""


def expect(holds: object, what: str) -> None:
    if not holds:
        raise GuestError(f"not so: {what}")


def install(guest: Guest) -> str:
    guest.run(f"mkdir {HOME} && echo /dev/vdc {HOME} ext4 noatime 0 0 >>/etc/fstab && mount {HOME}")
    guest.run("mkdir -m 700 /src && tar -xf /dev/vdb -C /src && /src/systemd/install.sh")
    expect(guest.unit("ActiveState") == "active", "the service is running")
    status = guest.run(f"cat /proc/{guest.unit('MainPID')}/status").splitlines()
    for line in ("NoNewPrivs:\t1", "Seccomp:\t2", "CapBnd:\t0000000000000000"):
        expect(line in status, line)
    inside = f"nsenter --mount --target {guest.unit('MainPID')}"
    guest.run(f"{inside} test -w {HOME} && ! {inside} touch /opt/tableside/written")
    versions = guest.run("echo Linux $(uname -r), $(python3 -V), $(systemctl --version | head -n 1)")
    return f"it installs, and runs with no capabilities, filtered calls and a read-only system ({versions})"


def camera(guest: Guest) -> str:
    """It is plugged in while the box runs, with the camera on "auto"."""
    guest.run("modprobe vivid node_types=1 num_inputs=1 input_types=0 && udevadm settle")
    *_, seen = guest.player("camera")
    expect(
        seen == {"page": True, "size": [900, 506]}, f"the page and the camera's picture are served: {seen}"
    )
    expect("Camera: USB webcam 0" in guest.run(LOG), "the log names the webcam")
    guest.run(f"cat >/tmp/controls.py <<'END'{CONTROLS}END")
    said = guest.run("runuser -u tableside -- /opt/tableside/current/bin/python /tmp/controls.py")
    expect(said == "77 255", f"a V4L2 control is set and read back, but: {said}")
    guest.run(
        f"echo 'camera = \"none\"' >{HOME}/settings.toml && systemctl restart tableside"
    )  # to save time
    return "OpenCV reads vivid through V4L2, and a control is set"


def watchdog(guest: Guest) -> str:
    hung = guest.unit("MainPID")
    guest.run(f"kill -STOP {hung}; while [ -e /proc/{hung} ]; do sleep 2; done")
    list(guest.player("look"))
    expect("Watchdog timeout" in guest.run(LOG), "the log blames the watchdog")
    expect(guest.unit("NRestarts") == "1", "it was restarted once")
    return "the watchdog restarts a program that has hung"


def play(guest: Guest) -> str:
    *_, last = guest.player("play", 12)
    expect(len(last["steps"]) > 5, "a game is under way")
    return f"the page plays {len(last['steps'])} steps"


def shut_down(guest: Guest) -> str:
    with suppress(GuestError):  # the page may go before it has answered
        list(guest.player("shut-down"))
    guest.await_power_off()
    return "Shut down, in the menu, powers the machine off"
