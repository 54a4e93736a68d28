"""The `tableside` command. OpenCV is imported only by the commands that need it, so the rest are quick."""

import logging
import os
import sys

import click

from tableside_firmware.cli.demo import demo, gallery
from tableside_firmware.cli.doctor import doctor
from tableside_firmware.cli.history import history
from tableside_firmware.cli.play import play
from tableside_firmware.cli.read import read
from tableside_firmware.cli.replay import cut, replay
from tableside_firmware.cli.sheet import sheet
from tableside_firmware.cli.simulate import simulate
from tableside_firmware.games import BROKEN

INTERRUPTED = 130


@click.group(
    commands=[play, history, sheet, demo, simulate, read, replay, cut, doctor, gallery],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="tableside")
def tableside() -> None:
    """An assistant for tabletop games played with real dice on a paper sheet."""


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on sums this small, numpy's other threads only spin
    logging.basicConfig(format="tableside: %(message)s")
    for name, cause in BROKEN.items():
        logging.warning("the game %s is left out (%s): mend or uninstall it", name, cause)
    try:
        sys.exit(tableside.main(prog_name="tableside", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        hint = f" See {context.command_path} --help." if context else ""
        click.echo(f"tableside: {' '.join(error.format_message().split())}{hint}", err=True)
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        sys.exit(1)
