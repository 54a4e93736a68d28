"""`tableside replay` and `tableside cut`."""

import re
import sys
from contextlib import closing
from pathlib import Path

import click

from tableside_firmware.cli.errors import UnusableInput, refusing
from tableside_firmware.games import GAMES
from tableside_rules.game import RulesError


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--show", is_flag=True, help="Show the OLED in the terminal as it goes.")
def replay(folder: Path, show: bool) -> int:
    """Play a recording again, and report where the outcome differs."""
    from tableside_firmware.sim.cutting import corrections
    from tableside_firmware.sim.replay import differences as differences_in
    from tableside_firmware.storage.recording import Recording, RecordingError
    from tableside_hardware.camera import PictureError
    from tableside_hardware.display import dummy_oled
    from tableside_hardware.terminal import TerminalDisplay

    display = TerminalDisplay(sys.stdout) if show else dummy_oled()
    with refusing(RecordingError, PictureError, RulesError), closing(display):
        recording = Recording(folder)
        differences = list(differences_in(recording, GAMES, [display]))
    for difference in differences:
        click.echo(difference)
    for frame, values in dict(corrections(recording)).items():
        click.echo(f"{frame} was corrected to {' '.join(map(str, values))}; tableside cut makes a test of it")
    frames, presses = (sum(key in line for line in recording.lines) for key in ("frame", "press"))
    verdict = f"{len(differences)} different from" if differences else "the same as"
    click.echo(f"{frames} frames and {presses} presses: {verdict} the recorded outcome")
    return 1 if differences else 0


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("out", type=click.Path(path_type=Path, file_okay=False))
@click.option("--frame", default="", metavar="NAME", help="Of the throw. Default: the last one corrected.")
@click.option("--dice", default="", metavar="VALUES", help='What it showed, such as "2 5 5".')
def cut(folder: Path, out: Path, frame: str, dice: str) -> None:
    """Cut a misread throw out of a recording, as a small one that fails until it is read rightly."""
    from tableside_firmware.sim import cutting
    from tableside_firmware.storage.recording import Recording, RecordingError
    from tableside_hardware.camera import PictureError

    if not re.fullmatch(r"([ ,]*[1-6](?![0-9]))*[ ,]*", dice):
        raise UnusableInput(f'--dice {dice!r:.40} is not a list of values from 1 to 6: write it as "2 5 5"')
    try:
        with refusing(RecordingError, PictureError):
            line = cutting.cut(Recording(folder), out, frame, [int(it) for it in dice if it.isdecimal()])
    except OSError as error:
        raise UnusableInput(f"{out} cannot be written ({error.strerror}): name another folder") from error
    click.echo(f"{out} has the throw in {line['frame']}, which showed {' '.join(map(str, line['truth']))}.")
    click.echo(f"Test it with: assert tableside_firmware.replay({str(out)!r}) == []")
