"""Writes the STL files of the stand and the tray, and says how many of each to print. It needs OpenSCAD.

python3 -m tools.stl [--camera module-3] [--pi 4-or-5] [--side left] [--out build/stl]
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

STAND = Path(__file__).resolve().parents[1] / "hardware/stand.scad"
PARTS = ("base", "bar", "sleeve", "head", "tray")
CHOICES = {
    "camera": ("module-3", "module-2", "module-3-wide"),
    "pi": ("4-or-5", "zero"),
    "side": ("left", "right"),
}


def export(part: str, chosen: dict[str, str], path: Path) -> int:
    """Returns how many are needed."""
    defined = [f'-D{name}="{value}"' for name, value in (chosen | {"part": part}).items()]
    run = subprocess.run(
        ["openscad", *defined, "-o", path, STAND], capture_output=True, text=True, check=False
    )
    if run.returncode:
        sys.exit(f"OpenSCAD could not write {path}:\n{run.stderr}")
    count = re.search(rf"\b{part}s = (\d+)", run.stderr)
    return int(count[1]) if count else 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name, values in CHOICES.items():
        parser.add_argument(f"--{name}", choices=values, default=values[0])
    parser.add_argument("--out", type=Path, default=Path("build/stl"))
    chosen = vars(parser.parse_args())
    folder = chosen.pop("out").absolute()
    if not shutil.which("openscad"):
        parser.error("it needs OpenSCAD: run sudo apt install openscad, or get it from openscad.org")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"{folder} cannot be made ({error.strerror}): name another with --out")
    for part in PARTS:
        path = folder / f"{part}.stl"
        print(f"Print {export(part, chosen, path)} of {path}", flush=True)


if __name__ == "__main__":
    main()
