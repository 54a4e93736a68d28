"""`tableside demo` and `tableside gallery`: the box with no table at all."""

import re
import sys
import time
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from tableside_firmware.cli.arguments import GAMES_LISTED, game_argument, given_setup, setup_options
from tableside_firmware.cli.errors import UnusableInput, refusing, writing_into
from tableside_firmware.game import Game, Setup
from tableside_firmware.sim.simulate import check_it_ends
from tableside_rules.game import RulesError

DEMO_SEED = 0
"""One whose game of Paper 'Mech is won."""
THINKING_SECONDS = {"presses": 1.0, "throws": 3.0}


def _setup(game: Game[Any], options: Mapping[str, str | None]) -> Setup:
    """For a simulated player. The standard one is left empty, so that it follows the sheet."""
    given = given_setup(game, options)
    with refusing(RulesError):
        check_it_ends(game)
        game.rules.start(given)
    return game.unattended(given) if given else {}


@click.command(epilog=GAMES_LISTED)
@game_argument
@setup_options()
@click.option("--slow", is_flag=True, help="Go at a player's pace.")
@click.option("--seed", type=click.IntRange(0), default=DEMO_SEED, help="Another number gives another game.")
@click.option("--record", type=click.Path(path_type=Path), metavar="DIR", help="Record for tableside replay.")
@click.option(
    "--animation",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="Save the opening as a new .webp or .gif.",
)
def demo(
    game: Game[Any], slow: bool, seed: int, record: Path | None, animation: Path | None, **options: str | None
) -> None:
    """Watch a simulated player play a whole game, with its dice and cubes read from drawn frames."""
    from tableside_firmware.sim.animation import FORMATS, Animation
    from tableside_firmware.sim.demo import Demo
    from tableside_firmware.storage.recording import RecordingError
    from tableside_hardware.terminal import TerminalDisplay

    if animation and (animation.suffix.lower() not in FORMATS or animation.exists()):
        raise UnusableInput(f"{animation} cannot be the animation: name a new {' or '.join(FORMATS)} file")
    setup = _setup(game, options)
    with closing(TerminalDisplay(sys.stdout)) as terminal:
        with refusing(RecordingError):
            show = Demo(game, seed, [terminal], record, setup)
        film = Animation(show.box)

        def narrate(doing: str) -> None:
            film.doing, terminal.below = doing, f"The player {doing}"
            time.sleep(THINKING_SECONDS.get(doing.split()[0], 1.5) if slow else 0)

        show.player.narrate = narrate
        if animation:
            show.watch = film.watch
        with refusing(RulesError):
            show.play()
    if animation:
        with writing_into(animation.parent):
            film.save(animation)
    click.echo(f"{show.outcome()}. {show.player.tally()}")


@click.command(epilog=GAMES_LISTED)
@game_argument
@setup_options()
@click.option(
    "--out", type=click.Path(path_type=Path), default="gallery", metavar="DIR", help="Default: gallery."
)
def gallery(game: Game[Any], out: Path, **options: str | None) -> None:
    """Draw every screen as a picture, and all of them on one sheet."""
    from tableside_firmware.sim.gallery import contact_sheet, enlarged
    from tableside_firmware.sim.tour import screens

    setup = _setup(game, options)
    with writing_into(out), refusing(RulesError):
        pictures = {name: screen.drawn().image for name, screen in screens(game, setup=setup).items()}
        for name, picture in pictures.items():
            enlarged(picture, 4).save(out / f"{re.sub('[^a-z]+', '-', name.lower())}.png")
        contact_sheet({name: enlarged(picture, 2) for name, picture in pictures.items()}).save(
            out / "all.png"
        )
    click.echo(f"{len(pictures)} screens are in {out}, and together in {out / 'all.png'}")
