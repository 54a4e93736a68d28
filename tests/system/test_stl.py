import subprocess
import sys
from pathlib import Path

from tests.system.programs import needs

pytestmark = needs("openscad")


def test_one_command_writes_every_part_and_counts_the_bars(tmp_path):
    command = [sys.executable, "-m", "tools.stl", "--out", tmp_path / "new folder"]
    said = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=True)
    counts = {Path(line.split(" of ")[1]): int(line.split()[1]) for line in said.stdout.splitlines()}
    assert {path.stem: n for path, n in counts.items()} == {
        "base": 1,
        "bar": 2,
        "sleeve": 1,
        "head": 1,
        "tray": 1,
    }
    assert all("vertex" in path.read_text() for path in counts)
