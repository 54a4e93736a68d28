"""`tableside sheet`: a play sheet to print."""

import os
from pathlib import Path
from typing import Any

import click

from tableside_firmware.cli.arguments import (
    GAMES_LISTED,
    content_option,
    game_argument,
    given_setup,
    setup_options,
)
from tableside_firmware.cli.errors import UnusableInput, refusing
from tableside_firmware.game import Game
from tableside_firmware.storage.content import with_content
from tableside_rules.game import RulesError

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
LARGEST_SHEET = 2**20  # bytes


@click.command(epilog=GAMES_LISTED)
@game_argument
@setup_options(lambda game: game.sheet_help)
@content_option
@click.option("--paper", type=click.Choice(PAPERS, case_sensitive=False), default="a4", help="Default: a4.")
@click.option("--out", default="", metavar="FILE", help="A new PDF, or a folder. Default: GAME-sheet.pdf.")
def sheet(game: Game[Any], content: Path | None, paper: str, out: str, **options: str | None) -> None:
    """Make a play sheet to print, as a PDF."""
    from tableside_vision.sheets.pdf import is_as_made, pdf

    setup = {key: value.strip() for key, value in given_setup(game, options).items()}
    with refusing(RulesError):
        drawing = game.sheet(with_content(game, setup, content) if content else setup)
    default = f"{game.name}-sheet.pdf"
    path = Path(os.path.expanduser(out))  # noqa: PTH111 (Path's own raises for an unknown user)
    try:
        path = path / default if path.is_dir() or out.endswith(os.sep) else _as_pdf(path)
        again = path.name == default and _is_small_file(path) and is_as_made(path.read_bytes())
        _write(path, pdf(drawing, PAPERS[paper]), replace=again)
    except OSError as error:
        raise UnusableInput(f"{path} cannot be written ({error.strerror}): give another --out") from error
    verb = "Replaced" if again else "Wrote"
    how = "at actual size (100%)" + ", on one side only" * bool(drawing.more_pages)
    click.echo(f"{verb} {click.format_filename(path)}. Print it on {paper.title()} paper {how}.")


def _as_pdf(path: Path) -> Path:
    if path.suffix.lower() == ".pdf":
        return path
    if path.suffix[1:].isalpha():  # "sheet-1.6" has no ending of that kind
        raise UnusableInput(f"a sheet is a PDF: name it {path.with_suffix('.pdf')}")
    return path.with_name(f"{path.name}.pdf")


def _is_small_file(path: Path) -> bool:
    return path.is_file() and path.stat().st_size <= LARGEST_SHEET


def _write(path: Path, document: bytes, replace: bool) -> None:
    if os.path.lexists(path) and not replace:
        raise UnusableInput(f"{path} is already there: delete it, or give another --out")
    if not path.parent.exists():
        path.parent.mkdir(parents=True)
    draft = path.with_name(f".sheet-{os.getpid()}")
    try:
        draft.write_bytes(document)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
