"""Every option of every prompt fits, with the widest names and the largest figures that a file can hold."""

import json
from random import Random

import pytest

from tableside_firmware.game.prompts import BOX_ROLLS
from tableside_firmware.games.necromunda import NecromundaGame
from tests.firmware.seat import Seat

GAME = NecromundaGame()
WIDE = "WWWWWWW"
GUN = {"name": WIDE + "M", "range": [24, 99], "to-hit": [1, -1], "strength": 10, "ammo": 4, "save": -1}
WEAPONS = {
    "gun": GUN | {"kind": "pistol"},
    "shell": GUN | {"kind": "heavy", "blast": True, "damage": "d6"},
    "sword": {"kind": "close", "name": WIDE + "W", "parry": True},
}
KITS = (["gun", "sword"], ["shell", "gun", "grenade"], ["gun"])


def crowded(size):
    fighters = {
        f"f{number}": {
            "name": WIDE + "WMABCDEFGHJKLN"[number],
            "profile": [
                5,
                10,
                (10, 3, 2)[number % 3],
                10,
                10,
                (1, 1, 1, 10)[number % 4],
                5 + number % 2,
                2,
                6 + number % 5,
            ],
            "weapons": KITS[number % 3],
            "armour": 5,
            "size": ("normal", "small")[number % 2],
        }
        for number in range(size)
    }
    gang = {"name": WIDE + "W", "fighters": fighters}
    return {"content": json.dumps({"weapons": WEAPONS, "gangs": {"one": gang, "two": gang}})}


def screens_seen(setup, seed, steps):
    rng = Random(seed)
    seat = Seat(game=GAME, setup=setup, seed=seed, box_rolls=BOX_ROLLS[seed % 4])
    match = seat.box.context.match
    for _ in range(steps):
        if match.over:
            break
        now, rows = seat.box.context.dialogs[-1].now, match.prompt.rows
        now.row = rng.randrange(len(rows))
        now.column = rng.randrange(len(rows[now.row]))
        yield seat.screen
        now.remark = "Die on sheet: throw again"
        yield seat.screen
        if rng.random() < 0.1:
            yield seat.press("hold-back").screen
            yield seat.press("back back back").screen
        elif now.option.answers != ("quit",):
            match.take(now.option)
    yield seat.screen
    yield from GAME.views(seat.state)
    if match.over:
        seat.press("back")
    yield seat.menu("Edit the game").screen
    yield from (seat.press(key).screen for key in ["ok", *["down"] * 8])


@pytest.mark.parametrize(
    ("size", "seed"), [(6, 3), *(pytest.param(6 + 8 * (n % 2), n, marks=pytest.mark.slow) for n in range(3))]
)
def test_nothing_is_clipped(size, seed):
    assert [
        (it.drawn().clipped, it) for it in screens_seen(crowded(size), seed, 70) if it.drawn().clipped
    ] == []
