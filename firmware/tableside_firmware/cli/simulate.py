"""`tableside simulate`: how often a pilot wins, for one set-up or several side by side."""

import json
import math
import secrets
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

import click

from tableside_firmware.cli.arguments import GAMES_LISTED, game_argument, given_setup, setup_options
from tableside_firmware.cli.errors import UnusableInput, refusing
from tableside_firmware.game import Game, Setup
from tableside_firmware.sim import simulate as sim
from tableside_firmware.sim.simulate import Tally
from tableside_firmware.storage.content import with_content
from tableside_rules.content import CONTENT
from tableside_rules.game import Json, RulesError

USUAL_GAMES = {"plain": 1000, "adviser": 100}
MOST_GAMES, MOST_SETUPS, MOST_JOBS = 1_000_000, 32, 256


@dataclass
class _Entry:
    """One of the set-ups that are compared."""

    name: str
    typed: Mapping[str, str]
    setup: Setup
    tally: Tally = field(default_factory=Tally)


@click.command(epilog=f"{GAMES_LISTED} Give a set-up option more than once to compare its values.")
@game_argument
@setup_options(multiple=True)
@click.option("--content", multiple=True, metavar="FILE", help="A TOML file of your own tables.")
@click.option("--standard", is_flag=True, help="Compare with the game's standard set-up as well.")
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES),
    metavar="N",
    help=f"For each set-up. Default: {USUAL_GAMES['plain']}, or {USUAL_GAMES['adviser']} for the adviser.",
)
@click.option("--seed", type=int, help="Fixes the dice: the same seed gives the same result.")
@click.option(
    "--pilot", type=click.Choice(sim.PILOTS, case_sensitive=False), default="plain", help="Default: plain."
)
@click.option("--jobs", type=click.IntRange(1, MOST_JOBS), metavar="N", help="Cores to use. Default: all.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def simulate(
    game: Game[Any],
    content: Sequence[str],
    standard: bool,
    games: int | None,
    seed: int | None,
    pilot: str,
    jobs: int | None,
    as_json: bool,
    **options: Sequence[str],
) -> None:
    """Play many games with no table, and count the wins."""
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    with refusing(RulesError):
        entries = _entries(
            game, given_setup(game, options) | ({CONTENT: content} if content else {}), standard
        )
        for entry in entries:
            sim.check(game, entry.setup, pilot)
    try:
        _play(game, entries, games or USUAL_GAMES[pilot], seed, pilot, jobs or sim.cores())
    except KeyboardInterrupt:
        click.echo(f"tableside: stopped after {_total(entries).games} games", err=True)
        raise
    finally:  # the games that were finished are worth having
        if played := [entry for entry in entries if entry.tally.games]:
            run = {"game": game.name, "pilot": pilot, "seed": seed}
            lines = [json.dumps(run | _json(played))] if as_json else _report(game, played, pilot, seed)
            click.echo("\n".join(lines))


def _entries(game: Game[Any], options: Mapping[str, Sequence[str]], standard: bool) -> list[_Entry]:
    given = {key: list(dict.fromkeys(values)) for key, values in options.items()}
    if math.prod(map(len, given.values())) > MOST_SETUPS:
        raise UnusableInput(f"at most {MOST_SETUPS} set-ups can be compared: give fewer values")
    entries = [_Entry("standard", {}, {})] if standard or not given else []
    compared = [key for key, values in given.items() if len(values) > 1] or list(given)
    for values in product(*given.values()) if given else ():
        typed = dict(zip(given, values, strict=True))
        path = Path(typed[CONTENT]) if CONTENT in typed else None
        setup = with_content(game, {key: typed[key] for key in typed if key != CONTENT}, path)
        entries.append(_Entry(" ".join(typed[key] for key in compared), typed, setup))
    return entries


def _play(game: Game[Any], entries: list[_Entry], games: int, seed: int, pilot: str, jobs: int) -> None:
    """Every set-up starts from the same seed."""
    hidden = not sys.stderr.isatty()
    with click.progressbar(range(games * len(entries)), file=sys.stderr, show_pos=True, hidden=hidden) as bar:
        for entry in entries:

            def watch(so_far: Tally, entry: _Entry = entry) -> None:
                entry.tally = so_far
                bar.update(_total(entries).games - bar.pos)

            sim.simulate(game, entry.setup, games, seed, pilot, jobs, watch)


def _total(entries: Sequence[_Entry]) -> Tally:
    return sum((entry.tally for entry in entries), Tally())


def _json(entries: Sequence[_Entry]) -> Json:
    setups = [{"setup": dict(entry.typed), **entry.tally.to_json()} for entry in entries]
    return {**_total(entries).to_json(), "setups": setups}


def _report(game: Game[Any], entries: Sequence[_Entry], pilot: str, seed: int) -> Iterator[str]:
    total = _total(entries)
    places = list(total.losses)
    rows = [["Set-up", "Games", "Won", "95% interval", "Mean score", *places]]
    for entry in entries:
        tally, (low, high) = entry.tally, entry.tally.interval
        score = "-" if tally.mean_score is None else f"{tally.mean_score:.1f}"
        losses = (f"{tally.lost_in[place] / tally.games:.1%}" for place in places)
        name = click.format_filename(entry.name)
        rows.append(
            [name, str(tally.games), f"{tally.win_rate:.1%}", f"{low:.1%} to {high:.1%}", score, *losses]
        )
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    yield f"{game.title}, {pilot} pilot, seed {seed}, {total.seconds:.1f} s"
    yield " " * (first + sum(width + 2 for width in widths[:4]) + 2) + "Losses" if places else ""
    for name, *figures in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, figures, widths)])
