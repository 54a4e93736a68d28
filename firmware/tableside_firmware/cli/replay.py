"""`tableside replay`."""

import sys
from contextlib import closing
from pathlib import Path

import click

from tableside_firmware.cli.errors import refusing
from tableside_firmware.games import GAMES
from tableside_rules.game import RulesError


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--show", is_flag=True, help="Show the OLED in the terminal as it goes.")
def replay(folder: Path, show: bool) -> int:
    """Play a recording again, and report where the outcome differs."""
    from tableside_firmware.core.recording import Recording, RecordingError
    from tableside_firmware.sim.replay import replay as differences_in
    from tableside_hardware.camera import PictureError
    from tableside_hardware.display import dummy_oled
    from tableside_hardware.terminal import TerminalDisplay

    display = TerminalDisplay(sys.stdout) if show else dummy_oled()
    with refusing(RecordingError, PictureError, RulesError), closing(display):
        recording = Recording(folder)
        differences = list(differences_in(recording, GAMES, [display]))
    for difference in differences:
        click.echo(difference)
    frames, presses = (sum(key in line for line in recording.lines) for key in ("frame", "press"))
    verdict = f"{len(differences)} different from" if differences else "the same as"
    click.echo(f"{frames} frames and {presses} presses: {verdict} the recorded outcome")
    return 1 if differences else 0
