"""Presses and throws in the four other games, by a simulated player who often passes over the default.

python -m tools.bench_games [--games 20] [--filmed 1]

"By buttons" is the box as the first release had it: no sheets, each unit thrown for, and d8s typed.
"""

import argparse
import copy
import json
import statistics
import zlib
from collections import Counter
from dataclasses import replace
from typing import Any

import cv2

from tableside_firmware.box.box import Box
from tableside_firmware.game import Game
from tableside_firmware.games import GAMES
from tableside_firmware.inputs import Press
from tableside_firmware.sim.hands import PlainHand
from tableside_firmware.sim.player import SimulatedPlayer
from tableside_firmware.storage.recording import StartUp
from tableside_firmware.storage.settings import Settings
from tableside_rules.game import Choice
from tableside_rules.mecha_squad.pilot import ranked
from tableside_vision.sheets.layout import layouts
from tools.table_player import FilmedTable, PlainTable, TablePlayer

OWN_MIND = 0.3
"""The share of these choices at which the player takes the next option after the pilot's."""
CHOICES = {
    "mecha-squad": ("place", "part", "shape", "box", "pool", "attack"),
    "space-infantry": ("target", "spread", "cp", "wound"),
    "mobile-frame-zero": ("frame", "target", "spot"),
    "necromunda": ("shooter", "shot"),
}


def with_own_mind(name: str, first_release: bool) -> Game[Any]:
    game = copy.copy(usual := GAMES[name])

    def pilot(state: Any, choice: Choice) -> str:
        luck = zlib.crc32(json.dumps(game.rules.to_json(state)).encode()) / 2**32
        if choice.about not in CHOICES[name] or luck >= OWN_MIND:
            return usual.pilot(state, choice)
        if name == "mecha-squad":
            return ranked(state, choice)[1]
        return choice.options[(choice.options.index(usual.pilot(state, choice)) + 1) % len(choice.options)]

    game.pilot, game.recording_version = pilot, 1 if first_release else None
    return game


def seated(name: str, seed: int, how: str) -> tuple[Box, SimulatedPlayer]:
    game = with_own_mind(name, how == "by buttons")
    start_up = StartUp(name, {}, seed, True, Settings.parse({"dice": game.usual_dice}))
    box = Box(game, replace(start_up, version=1) if how == "by buttons" else start_up, games={name: game})
    for _ in range(2):
        box.handle(Press("ok"))
    layout = layouts().get(f"tableside-{name}")
    if how == "filmed":
        return box, TablePlayer(box, FilmedTable(box, layout, {}, seed), seed)
    if how == "at the table" and layout:
        return box, TablePlayer(box, PlainTable(box, layout), seed)
    return box, SimulatedPlayer(box, box.handle, PlainHand(box.handle), seed)


def played(name: str, seed: int, how: str) -> tuple[Counter, list[int]]:
    """Its counts, and the presses in each turn."""
    (box, player), turns, typed = seated(name, seed, how), Counter[object](), []
    player.narrate = lambda doing: typed.append(doing[-1].isdecimal() and doing.startswith("presses"))
    while not player.finished:
        state, before = box.context.match.timeline.state, player.presses
        player.act()
        turns[state.turn if hasattr(state, "turn") else state.round] += player.presses - before
    counts = {"presses": player.presses, "throws": len(player.thrown), "typed": sum(typed)}
    counts |= {"gestures": getattr(player, "gestures", 0), "unread": getattr(player, "unread", 0)}
    return Counter(counts | {"asked": player.questions, "misread": player.misreads}), list(turns.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=20, help="of each, with readings handed over")
    parser.add_argument("--filmed", type=int, default=1, help="of each, through the camera path")
    parser.add_argument("--only", choices=CHOICES, help="one game")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    columns = ("presses", "typed", "throws", "gestures", "unread", "asked", "misread")
    print(f"{'Means':32}{'games':>6}{''.join(f'{it:>9}' for it in columns)}{'median a turn':>15}")
    for name in [options.only] if options.only else CHOICES:
        for how, games in (
            ("by buttons", options.games),
            ("at the table", options.games),
            ("filmed", options.filmed),
        ):
            if results := [played(name, seed, how) for seed in range(games)]:
                means = "".join(f"{sum(it[key] for it, _ in results) / games:9.1f}" for key in columns)
                median = statistics.median(count for _, turns in results for count in turns)
                print(f"{name:18}{how:14}{games:6}{means}{median:15.1f}", flush=True)


if __name__ == "__main__":
    main()
