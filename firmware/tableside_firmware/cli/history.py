"""`tableside history`."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from tableside_firmware.cli.arguments import home_option
from tableside_firmware.cli.errors import UnusableInput, refusing
from tableside_firmware.games import GAMES
from tableside_firmware.storage.finished_games import FinishedGames, HistoryError
from tableside_firmware.storage.hangar import printable


@click.command()
@click.argument("number", type=int, required=False)
@home_option
@click.option("--json", "as_json", is_flag=True, help="Print the lists as one object.")
def history(number: int | None, home: Path, as_json: bool) -> None:
    """List past games and wins by load-out, or print one game's battle report."""
    if as_json and number is not None:
        raise UnusableInput("a battle report is plain text: leave out --json")
    with refusing(HistoryError):
        past = FinishedGames(home.expanduser())
        if number is not None:
            click.echo(past.report(number, GAMES), nl=False)
        elif as_json:
            click.echo(json.dumps({"games": past.games(), "loadouts": past.loadouts()}))
        elif past.games():
            _list(past)
        else:
            click.echo(f"No game has been finished yet in {home}.")


def _list(past: FinishedGames) -> None:
    games = [
        (it["number"], it["date"], it["title"], f"{it['result']}: {it['how']}", it["loadout"])
        for it in past.games()
    ]
    _table(("No.", "Ended", "Game", "Result", "Load-out"), games)
    click.echo()
    loadouts = [
        (
            it["title"],
            f"{it['won']} of {it['played']}",
            "-" if it["best"] is None else it["best"],
            it["loadout"],
        )
        for it in past.loadouts()
    ]
    _table(("Game", "Won", "Best", "Load-out"), loadouts)


def _table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    cells = [heads, *([printable(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
