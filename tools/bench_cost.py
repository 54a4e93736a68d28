"""What `tableside play` costs: the time to its first screen, and its memory over ten games. Linux only.

    python -m tools.bench_cost

The real command runs with its real camera process, behind a picamera2 that replays drawn frames of the
Camera Module 3's size: a sheet, a cube being moved and dice being thrown, over and over. The games
themselves are played on OK with the box's dice, since ten by camera would take an hour.
"""

import fcntl
import json
import os
import subprocess
import sys
import tempfile
import termios
import time
from itertools import chain
from mmap import PAGESIZE
from pathlib import Path

import cv2
import numpy as np

from tableside_hardware.camera.pi import FULL_VIEW_MODES, frame_size
from tableside_vision.render.sheet_sketch import sketch
from tableside_vision.render.styles import FIRST_TEST_SEED
from tableside_vision.render.table import SimulatedTable
from tableside_vision.render.things import Sheet
from tableside_vision.sheets.layout import layouts

SIZE, FPS = frame_size(*FULL_VIEW_MODES["imx708"][0]), 4
GAMES, PAUSE, STARTS = 10, 1.0, 3
WARM_UP = 14
"""Seconds for the camera to go through its film once."""
RESIDENT_PAGE_OF_A_FILE = 0b101
TABLESIDE = [sys.executable, "-c", "from tableside_firmware.cli import main; main()"]
PLAY = [*TABLESIDE, "play", "--seed=1", "--port=0"]
COMPILE = [sys.executable, "-c", "import tableside_firmware.cli.table, tableside_firmware.camera.worker"]
"""An installed box has its bytecode ready."""
BASELINE = [sys.executable, "-c", "import numpy, cv2, PIL.Image; print(flush=True); input()"]
SETTINGS = 'camera = "pi"\ncamera_set_up = true\nbox_rolls = "everything"\ncubes = "none"\n'
PICAMERA2 = f"""
import pathlib, time, numpy

class Picamera2:
    camera_properties, camera_controls = {{"Model": "imx708"}}, {{"LensPosition": (0, 15, 1)}}
    frames, shown = sorted(pathlib.Path(__file__).parent.glob("*.npy")), 0

    def __init__(self, camera_num):
        pass

    @staticmethod
    def global_camera_info():
        return [{{"Id": "/base/soc/i2c0mux"}}]

    def capture_array(self, name, wait):
        time.sleep(-time.monotonic() % (1 / {FPS}))
        self.shown += 1
        return numpy.load(self.frames[self.shown % len(self.frames)])

    def capture_metadata(self, wait):
        return {{"ExposureTime": 20000, "AnalogueGain": 2.0}}

    def __getattr__(self, name):
        return lambda *given, **named: None
"""


def film(folder: Path) -> None:
    layout = layouts()["paper-mech-1.7"]
    table = SimulatedTable(FIRST_TEST_SEED, SIZE, sheet=Sheet(layout, sketch(layout)), fps=FPS)
    for colour, space in (("red", "radar.3L"), ("blue", "radar.1M"), ("white", "stance.stand")):
        table.put_cube(colour, space)
    dice = [(3, "red"), (5, "blue"), (1, "white"), (6, "white"), (4, "white")]
    moves = [
        table.move_cube("red", *spaces) for spaces in (("radar.3L", "radar.3M"), ("radar.3M", "radar.3L"))
    ]
    for number, (frame, _) in enumerate(chain(table.wait(1), table.throw(dice), table.clear(), *moves)):
        np.save(folder / f"{number:03}.npy", frame)
    (folder / "picamera2.py").write_text(PICAMERA2)


def family(pid: int) -> list[int]:
    children = (path.read_text().split() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *map(int, chain(*children))]


def megabytes(pid: int, measure: str) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split(f"\n{measure}:")[1].split()[0]) * 1024 / 1e6


def library_pages(pid: int) -> set[tuple[str, int]]:
    """The resident pages of files, such as OpenCV's code, which are in memory once however many use them."""
    pages = set()
    with Path(f"/proc/{pid}/pagemap").open("rb") as pagemap:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            span, _, offset, _, inode, *_ = line.split()
            start, end = (int(address, 16) // PAGESIZE for address in span.split("-"))
            if inode != "0":
                flags = np.frombuffer(os.pread(pagemap.fileno(), 8 * (end - start), 8 * start), np.uint64)
                resident = np.flatnonzero(flags >> np.uint64(61) == RESIDENT_PAGE_OF_A_FILE)
                pages |= {(inode, int(offset, 16) // PAGESIZE + page) for page in resident.tolist()}
    return pages


def row(title: str, box: int, measure: str) -> str:
    _, camera = family(box)
    ours, theirs = megabytes(box, measure), megabytes(camera, measure)
    twice = len(library_pages(box) & library_pages(camera)) * PAGESIZE / 1e6
    return f"{title:12}{ours:8.0f}{theirs:8.0f}{ours + theirs:8.0f}{ours + theirs - twice:13.0f}"


def first_output(command: list[str], environment: dict[str, str]) -> tuple[float, float, float]:
    """Seconds by the clock, seconds of the process's own, and its megabytes by then."""
    began, pipe = time.perf_counter(), subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
    ) as run:
        assert run.stdout
        assert run.stdout.readline()
        taken = time.perf_counter() - began
        ticks = Path(f"/proc/{run.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return taken, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), megabytes(run.pid, "VmRSS")


def ten_games(home: Path, environment: dict[str, str]) -> None:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(PLAY, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, env=environment) as box:

        def press(keys: str) -> None:
            """And wait until they have been taken."""
            assert box.stdin
            box.stdin.write(keys.encode())
            box.stdin.flush()
            while any(fcntl.ioctl(box.stdin, termios.FIONREAD, bytes(4))) and box.poll() is None:
                time.sleep(0.005)

        press("\n\n")
        time.sleep(WARM_UP)
        print(f"{'After game':12}{'box':>8}{'camera':>8}{'sum':>8}{'shared once':>13}")
        for game in range(1, GAMES + 1):
            time.sleep(PAUSE)
            for turn in range(1, 1000):
                if (home / f"games/game-{game + 1:04}.sqlite").exists():
                    break
                press("s\n" if turn % 6 == 0 else "\n" * 5)  # OK alone may walk up and down for ever
            else:
                sys.exit(f"game {game} never ended")
            print(row(str(game), box.pid, "VmRSS"))
        print(row("Both peaks", box.pid, "VmHWM"))
        time.sleep(WARM_UP)
        press("mw\n")  # saves what went wrong, which shows that the camera was at work
    lines = (home / "reports/report-0001/recording.jsonl").read_text().splitlines()
    saw = [json.loads(line).get("saw") or {} for line in lines]
    throws, sheets = (sum(key in each for each in saw) for key in ("dice", "cubes"))
    print(
        f"In its last {len(lines) - 1} inputs the camera read {throws} throws, and the sheet {sheets} times"
    )


def main() -> None:
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as name:
        film(folder := Path(name))
        (home := folder / "home").mkdir()
        (home / "settings.toml").write_text(SETTINGS)
        environment = os.environ | {
            "TABLESIDE_HOME": str(home),
            "PYTHONPATH": os.pathsep.join([name, *sys.path]),
        }
        for unwanted in ("NOTIFY_SOCKET", "PYTHONDONTWRITEBYTECODE"):
            environment.pop(unwanted, None)
        subprocess.run(COMPILE, env=environment, check=True)
        print(f"Resident megabytes in play, with {SIZE[0]}x{SIZE[1]} frames")
        ten_games(home, environment)
        print(f"\n{'Seconds, the least of ' + str(STARTS):34}{'clock':>8}{'process':>9}{'MB':>6}")
        for title, command in (
            ("Start to first screen, with a save", PLAY),
            ("Importing the libraries", BASELINE),
        ):
            clock, own, size = map(min, *(first_output(command, environment) for _ in range(STARTS)))
            print(f"{title:34}{clock:8.2f}{own:9.2f}{size:6.0f}")


if __name__ == "__main__":
    main()
