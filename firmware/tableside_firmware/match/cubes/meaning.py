"""What the player means by the cubes as they stand: the next choice, or second thoughts on the last ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tableside_firmware.game import Arrangement, Option, Piece
from tableside_firmware.match.cubes.board import Board
from tableside_firmware.match.match import Match
from tableside_firmware.storage.timeline import Step

OPEN_STEPS = 2
"""Of the player's, which can be corrected: a move, and the action after it."""
MAX_OPTIONS = 3
"""Taken at one rest of the hand."""


@dataclass(frozen=True)
class Meaning:
    steps: list[Step[Any]]
    """The whole game, with the options taken."""
    options: tuple[Option, ...]
    replaces: tuple[Option, ...]
    """Choices that it takes back."""


def meaning(match: Match[Any], board: Board, level: str, trusting: bool = False) -> Meaning | None:
    """None if no legal choice leaves the cubes so. `trusting` lets doubtful and owed cubes choose too."""
    offered = {piece for option in _by_cube(match) for way in option.ways for piece in way}
    moved = {piece for piece in board.moved if piece.chooses}
    again = (board.from_home & offered) - moved - board.due_to_move
    barred = set() if trusting else board.doubted | {piece for piece in board.due_to_move if piece.shared}
    if not (moved or again) or (moved | again) & barred:
        return None
    found, starts = [], list(_fresh_starts(match))
    for trial, replaced in starts:
        base = dict(match.game.cubes(trial.state_at(), level))
        chosen = base | {piece: space for option in replaced for piece, space in option.ways[0].items()}
        if any(chosen.get(piece) != board.wanted[piece] for piece in moved) or (replaced and not moved):
            break  # The game has moved that cube since, so its place is no longer the player's to choose.
        table = {piece: board.seen[piece] if piece in moved else chosen.get(piece) for piece in board.wanted}
        changed = {piece for piece in table if table[piece] != base.get(piece)} | again
        path = next(_Search(board, table, barred).paths(trial, changed, ()), None)
        if path and not _drops_a_later_choice(replaced, path[0]):
            options, steps = path
            kept = [older[0] for _, older in starts[len(replaced) + 1 :]]
            detours = sum(not option.ways[0] for option in (*kept, *options))
            unfinished = any(board.seen[piece] != table[piece] for piece in table if piece.chooses)
            found.append(((detours, unfinished, len(replaced)), Meaning(steps, options, replaced)))
    return min(found, key=lambda each: each[0])[1] if found else None


def _drops_a_later_choice(replaced: tuple[Option, ...], options: tuple[Option, ...]) -> bool:
    """Second thoughts on one choice must not silently cost the one made after it."""
    chosen = {piece for option in options for piece in option.ways[0]}
    return len(replaced) > 1 and bool(replaced[0].ways[0]) and chosen.isdisjoint(replaced[-1].ways[0])


def _by_cube(match: Match[Any]) -> list[Option]:
    return (
        [] if match.over else [option for option in match.prompt.options if option.ways and not option.dice]
    )


def _fresh_starts(match: Match[Any]) -> Iterator[tuple[Match[Any], tuple[Option, ...]]]:
    """The match as it is, and then without each of its last choices until one that dice have followed."""
    replaced: tuple[Option, ...] = ()
    yield match, replaced
    while len(replaced) < OPEN_STEPS and match.latest and not match.dice_since(match.latest):
        step, match = match.timeline.steps[match.latest], match.trial(match.latest)
        option = next((option for option in _by_cube(match) if step.began_with(option)), None)
        if option is None:
            return
        replaced = (option, *replaced)
        yield match, replaced


@dataclass(frozen=True)
class _Search:
    board: Board
    table: dict[Piece, str | None]
    barred: set[Piece]

    def paths(
        self, match: Match[Any], changed: set[Piece], taken: tuple[Option, ...]
    ) -> Iterator[tuple[tuple[Option, ...], list[Step[Any]]]]:
        """Each run of options that accounts for every changed piece, and the steps that it leads to."""
        if not changed:
            yield taken, match.timeline.steps
            return
        for option in _by_cube(match) if len(taken) < MAX_OPTIONS else ():
            if ways := [way for way in option.ways if self._shows(way, changed)]:
                after = match.trial()
                after.take(option)
                essential = option.ways[0]
                if not after.dice_since(len(match.timeline.steps)) or not changed - set(essential):
                    yield from self.paths(after, changed - set(essential), (*taken, option))
                if any(changed <= set(way) for way in ways):
                    yield (*taken, option), after.timeline.steps

    def _shows(self, way: Arrangement, changed: set[Piece]) -> bool:
        unchanged = way and changed.isdisjoint(way)
        return not unchanged and self.barred.isdisjoint(way) and self.board.colours.alike(way, self.table)
