"""`tableside demo` and `tableside gallery`: the box with no table at all."""

import re
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from tableside_firmware.cli.errors import refusing, writing_into
from tableside_firmware.cli.play import game_argument
from tableside_firmware.pages.game import Game

DEMO_SEED = 1
"""One whose game runs through every wave."""


@click.command()
@game_argument
@click.option("--slow", is_flag=True, help="Go at a player's pace.")
@click.option("--seed", type=click.IntRange(0), default=DEMO_SEED, help="Another number gives another game.")
@click.option("--record", type=click.Path(path_type=Path), metavar="DIR", help="Record for tableside replay.")
def demo(game: Game[Any], slow: bool, seed: int, record: Path | None) -> None:
    """Watch a simulated player play a whole game, with its dice read from drawn frames."""
    from tableside_firmware.core.recording import RecordingError
    from tableside_firmware.sim.demo import Demo
    from tableside_hardware.terminal import TerminalDisplay

    with closing(TerminalDisplay(sys.stdout)) as terminal:
        with refusing(RecordingError):
            show = Demo(game, seed, [terminal], record)

        def narrate(doing: str, seconds: float) -> None:
            terminal.below = f"The player {doing}"
            time.sleep(seconds if slow else 0)

        show.narrate = narrate
        end = show.play()
    player = show.player
    click.echo(
        f"The game is {end.result}, with a score of {end.score}. The camera saw {len(player.thrown)} throws: "
        f"{player.questions} needed a question and {player.misreads} were misread."
    )


@click.command()
@game_argument
@click.option(
    "--out", type=click.Path(path_type=Path), default="gallery", metavar="DIR", help="Default: gallery."
)
def gallery(game: Game[Any], out: Path) -> None:
    """Draw every screen as a picture, and all of them on one sheet."""
    from tableside_firmware.sim.gallery import contact_sheet, enlarged, screens

    with writing_into(out):
        pictures = {name: screen.drawn().image for name, screen in screens(game).items()}
        for name, picture in pictures.items():
            enlarged(picture, 4).save(out / f"{re.sub('[^a-z]+', '-', name.lower())}.png")
        contact_sheet({name: enlarged(picture, 2) for name, picture in pictures.items()}).save(
            out / "all.png"
        )
    click.echo(f"{len(pictures)} screens are in {out}, and together in {out / 'all.png'}")
