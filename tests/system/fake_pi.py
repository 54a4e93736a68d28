"""A folder that looks like Raspberry Pi OS, with stand-ins for every command that changes a system."""

import shutil
import subprocess
import sys
from pathlib import Path

SYSTEMD = Path(__file__).parents[2] / "systemd"
CONFIG = "dtparam=audio=on\n[cm4]\notg_mode=1\n"

# Nothing else is on the scripts' PATH, so a command with no stand-in fails instead of running for real.
HARMLESS = """awk basename bash cat cp dirname env flock grep install ln mkdir mktemp mv paste readlink rm sed
    tail touch tr"""
STAND_INS = {
    "dpkg": 'echo "${USERLAND:-arm64}"',
    "uname": 'echo "${KERNEL:-aarch64}"',
    "id": 'echo "${USER_ID:-0}"',
    "df": 'echo Avail; echo " ${FREE:-9000}"',
    "getent": '[[ -e "$TABLESIDE_ROOT/etc/user" ]]',
    "useradd": '[[ ! -e "$TABLESIDE_ROOT/etc/user" ]] && touch "$TABLESIDE_ROOT/etc/user"',
    "userdel": 'rm "$TABLESIDE_ROOT/etc/user"',
    "runuser": 'shift 3; exec "$@"',
    "systemctl": """
        version() { cat "$TABLESIDE_ROOT/opt/tableside/current/version"; }
        case $1 in
        restart) [[ $(version) != "$WILL_NOT_START" ]] ;;
        show) [[ $(version) == "$CRASHES" ]] && echo 2 || echo 0 ;;
        is-active) echo "${SERVICE:-active}" ;;
        esac""",
    **dict.fromkeys("apt-get groupadd usermod chown sleep sync sudo journalctl".split(), ""),  # noqa: SIM905
}
# Settings go through the real code. pip and the trial of the new version are for rehearse.sh.
PYTHON = f"""
    case "$*" in
    "-m venv"*) mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; cp "$0" "$4/bin/tableside" ;;
    *"-m pip"*) echo "${{VERSION:-1}}" >"$(dirname "$0")/../version" ;;
    *"steps.py settings"*) exec {sys.executable} "$@" ;;
    esac"""


class FakePi:
    def __init__(self, folder):
        self.root, self._bin, self._log = folder / "root of a Pi", folder / "bin", folder / "commands"
        for name in ("boot/firmware", "etc", "opt", "run/systemd/system", "usr/bin", "tmp"):
            (self.root / name).mkdir(parents=True)
        self.config, self.home = self.root / "boot/firmware/config.txt", self.root / "var/lib/tableside"
        self.config.write_text(CONFIG)
        (self.root / "etc/os-release").write_text("VERSION_CODENAME=bookworm\n")
        self._bin.mkdir()
        for name in HARMLESS.split():
            (self._bin / name).symlink_to(shutil.which(name))
        for name, body in STAND_INS.items():
            self.stand_in(name, body)
        self.stand_in(self.root / "usr/bin/python3", PYTHON)

    def stand_in(self, name, body):
        """It is logged, and fails if its command line holds $FAILING."""
        (path := self._bin / name).write_text(
            f'#!{shutil.which("bash")}\nline="${{0##*/}} $*"; echo "$line" >>"{self._log}"\n'
            f'[[ -z $FAILING || $line != *"$FAILING"* ]] || exit 1\n{body}\n'
        )
        path.chmod(0o755)

    def install(self, *options, **environment):
        return self._run([SYSTEMD / "install.sh", *options], "", environment)

    def tableside(self, *arguments, typed="", **environment):
        return self._run([self.root / "usr/local/bin/tableside", *arguments], typed, environment)

    def _run(self, command, typed, environment):
        self._log.write_text("")
        environment |= {"PATH": self._bin, "TABLESIDE_ROOT": self.root, "TMPDIR": self.root / "tmp"}
        return subprocess.run(
            command, input=typed, env=environment, capture_output=True, text=True, timeout=120, check=False
        )

    def commands(self, *names):
        """Those of the last run."""
        return [line for line in self._log.read_text().splitlines() if line.startswith(names)]

    def version(self):
        return (self.root / "opt/tableside/current/version").read_text().strip()

    def files(self):
        found = (path for path in self.root.rglob("*") if path.is_file() and path.suffix != ".lock")
        return {str(path.relative_to(self.root)): path.read_bytes() for path in found}
