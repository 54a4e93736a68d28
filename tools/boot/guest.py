"""A running virtual machine, with no network, and a root shell on its console."""

import json
import shlex
import socket
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

UNWANTED = (
    "getty.target timers.target serial-getty@hvc0.service serial-getty@ttyS0.service modprobe@drm.service"
)
KERNEL_OPTIONS = (
    "root=/dev/vda rw console=ttyS0 quiet mitigations=off cryptomgr.notests init_on_alloc=0 no_timer_check"
    " tsc=reliable systemd.wants=shell.service"
    + "".join(f" systemd.mask={unit}" for unit in UNWANTED.split())
)
PATIENCE = 1800
"""Seconds for any one line. Emulation is slow, and the install is slowest."""
PLAYER = "python3 -IS /src/tools/boot/player.py"
READY, DONE = "shell is ready", "command ended with"


class GuestError(Exception):
    pass


@dataclass(frozen=True)
class Machine:
    image: Path
    """The folder with the kernel."""
    files: Path
    """The folder with its disks."""

    @property
    def root(self) -> Path:
        return self.files / "root.disk"

    @property
    def checkout(self) -> Path:
        """A tar file, which it sees as /dev/vdb."""
        return self.files / "checkout.tar"

    @property
    def home(self) -> Path:
        """A small disk for settings and saves, which is quick to copy. It is /dev/vdc."""
        return self.files / "home.disk"


class Guest:
    def __init__(self, machine: Machine, resuming: bool = False) -> None:
        """Switches it on; or resumes it as it was suspended, without changing its root disk."""
        self._machine, image = machine, machine.image
        (self._shell, shell), (self._monitor, monitor) = socket.socketpair(), socket.socketpair()
        with shell, monitor:
            self._qemu = subprocess.Popen(
                [
                    *("qemu-system-x86_64", "-nodefaults", "-no-reboot", "-display", "none", "-nic", "none"),
                    *("-cpu", "Nehalem", "-m", "512", "-device", "virtio-rng-pci"),
                    # Its clock counts instructions, so a busy host cannot trip its watchdog.
                    *("-icount", "shift=1"),
                    *("-kernel", image / "kernel", "-initrd", image / "initrd", "-append", KERNEL_OPTIONS),
                    *("-drive", f"file={machine.root},format=raw,if=virtio" + ",snapshot=on" * resuming),
                    *("-drive", f"file={machine.checkout},format=raw,if=virtio,readonly=on"),
                    *("-drive", f"file={machine.home},format=raw,if=virtio"),
                    *("-serial", f"file:{machine.files}/console.txt"),
                    *("-chardev", f"socket,id=shell,fd={shell.fileno()}"),
                    *("-device", "virtio-serial-pci", "-device", "virtconsole,chardev=shell"),
                    *("-chardev", f"socket,id=monitor,fd={monitor.fileno()}", "-mon", "monitor"),
                    *(("-incoming", "exec:cat memory") if resuming else ()),
                ],
                cwd=machine.files,
                stdin=subprocess.DEVNULL,
                pass_fds=[shell.fileno(), monitor.fileno()],
            )
        self._shell.settimeout(PATIENCE)
        self._lines = self._shell.makefile(errors="replace")
        try:
            resuming or next(line for line in self.lines() if READY in line)
        except BaseException:
            self.cut_power()
            raise

    def type(self, line: str) -> None:
        self._shell.sendall(f"{line}\n".encode())

    def lines(self) -> Iterator[str]:
        for line in self._lines:
            yield line.strip()
        raise GuestError("the machine has stopped")

    def stream(self, command: str) -> Iterator[str]:
        """Its lines of output as they come. Raises GuestError if it fails."""
        self.type(f"bash -c {shlex.quote(command)} </dev/null; printf '\\n%s\\n' \"{DONE} $?\"")
        said = []
        for line in self.lines():
            if line.startswith(DONE):
                if line != f"{DONE} 0":
                    raise GuestError("\n".join((f"{command}: {line}", *said[-30:])))
                return
            said.append(line)
            yield line

    def run(self, command: str) -> str:
        return "\n".join(self.stream(command)).strip()

    def unit(self, name: str) -> str:
        """One of the service's properties."""
        return self.run(f"systemctl show --value --property={name} tableside")

    def player(self, *arguments: object) -> Iterator[dict]:
        command = " ".join([PLAYER, *map(str, arguments)])
        return (json.loads(line) for line in self.stream(command) if line.startswith("{"))

    def cut_power(self) -> list[str]:
        """The guest's own cache dies with it. Returns the whole lines that it had yet to be heard saying."""
        self._qemu.kill()
        self._qemu.wait()
        if self._lines.closed:
            return []
        with self._shell, self._monitor, self._lines:
            try:
                return [line.strip() for line in self._lines if line.endswith("\n")]
            except ConnectionResetError:
                return []

    def suspend(self) -> None:
        """To a file, from which it can be resumed any number of times."""
        for order in ("migrate_set_parameter max-bandwidth 10G", 'migrate "exec:cat >memory"', "quit"):
            self._monitor.sendall(f"{order}\n".encode())
        self.await_power_off()

    def await_power_off(self) -> None:
        self._qemu.wait(PATIENCE)
