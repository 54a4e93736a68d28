"""The figures printed in the rule book and on the sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from tableside_rules.paper_mech.radar import CLOSE, LONG, MEDIUM, SHORT

MOUNTS = ("left-shoulder", "right-shoulder", "left-arm", "right-arm")
CIRCLES = {**dict.fromkeys(MOUNTS, 6), "legs": 4, "torso": 4}
ARCS = {
    "left-shoulder": (1, 2, 3, 4),
    "right-shoulder": (3, 4, 5, 6),
    "left-arm": (8, 1, 2, 3, 4, 5),
    "right-arm": (2, 3, 4, 5, 6, 7),
}
SPILL_OVER = {  # on 1-2, 3-4, 5-6
    "left-shoulder": ("torso", "legs", "left-arm"),
    "right-shoulder": ("legs", "torso", "right-arm"),
    "left-arm": ("legs", "torso", "left-shoulder"),
    "right-arm": ("torso", "legs", "right-shoulder"),
    "legs": ("left-arm", "right-arm", "torso"),
}
HIT_FROM_FRONT_OR_REAR = ("torso", *MOUNTS, "legs")
HIT_FROM_LEFT = ("left-shoulder",) * 2 + ("left-arm",) * 3 + ("legs",)
HIT_FROM_RIGHT = ("right-shoulder",) * 2 + ("right-arm",) * 3 + ("legs",)

LAST_TIME = 7
REPAIRS_ON = 3


class Row(NamedTuple):
    """One action box of the mech."""

    name: str
    power: int
    time: int


LEG_ROWS = (
    Row("Turn and Squat", 0, 1),
    Row("Walk Backwards", 0, 1),
    Row("Walk Forwards", 0, 1),
    Row("Turn or Stance", 0, 1),
)
LEG_MOVES = (("left", "right"), ("backwards",), ("forwards",), ("left", "right", "stance"))
TURN_AND_SQUAT, WALK_BACKWARDS = 1, 2
FREE_LEG_ROWS = (3, 4)
PASS = Row("Pass", 0, 1)
REPAIRS = Row("Repairs", 0, 0)


@dataclass(frozen=True)
class Weapon:
    name: str
    fits: str  # "shoulder", "arm" or "either"
    weight: int
    armour: int
    reach: int | None
    keyword: str
    rows: tuple[Row, ...]
    crush_row: int | None = None


class EnemyRow(NamedTuple):
    name: str
    up_to: int  # the highest die that picks this row
    reach: int
    power: int
    time: int
    circles: int
    keyword: str | None = None


@dataclass(frozen=True)
class EnemyKind:
    name: str
    armour: int
    rows: tuple[EnemyRow, ...]
    moves: bool = True
    flies_past: bool = False

    @cached_property
    def circles(self) -> int:
        return sum(row.circles for row in self.rows)


class Draw(NamedTuple):
    """A wave that is drawn from tokens."""

    always: str
    drawn: int
    tokens: str


Wave: TypeAlias = tuple[str, ...] | Draw
"""Or else groups of enemy codes, which share the faces of a die evenly."""


class Skill(NamedTuple):
    name: str
    feats: int  # how many earn it


EVASION, MARKSMAN, ENGINEER = Skill("Evasion", 3), Skill("Marksman", 3), Skill("Engineer", 1)
MARKSMAN_DICE, ENGINEER_CIRCLES = 3, 4  # the least that make a feat


@dataclass(frozen=True)
class Edition:
    """Its figures, and the rules in which editions differ. The defaults are those of 1.5."""

    name: str
    weapons: Mapping[str, Weapon]
    enemies: Mapping[str, EnemyKind]  # in sheet order
    waves: tuple[Wave, ...]
    exposed: tuple[int, ...] = (0, 0, 0, 0, 0, 0, 1, 1)  # armour lost to an attack from sectors 1 to 8
    torso_delays: tuple[int, ...] = (0, 0, 1)  # added to every T at one, two and three circles
    skills: tuple[Skill, ...] = ()
    custom_loadouts: bool = True
    best_attack: bool = False  # enemies choose it with no roll, and close in for a better one
    hits_most_damaged: bool = False  # of the mounts that the attacker sees
    circle_per_hit: bool = False  # and spill-over fills from the top
    timed_repairs: int = 0  # how many circles may be mended at a cost in time, in place of repair dice
    accurate_dice: int | None = None  # how many misses are rolled again, if not all
    combo_any_target: bool = False
    crush_fills_row: bool = False
    # From the set-up:
    player_draws: bool = False
    bike_stays: bool = False
    level: str = "standard"
    content: str = ""


# fmt: off
WEAPONS = {
    "missile": Weapon("Missile", "either", 3, 3, LONG, "Recoil",
        (Row("Single Launch", 2, 2), Row("Multi Launch", 4, 3), Row("Full Salvo", 6, 4))),
    "rifle": Weapon("Rifle", "either", 3, 3, LONG, "Sniper",
        (Row("Rushed Aim", 2, 3), Row("Careful Aim", 3, 4), Row("Precision Aim", 4, 5))),
    "ppc": Weapon("PPC", "either", 4, 3, LONG, "Kickback",
        (Row("Single Shot", 4, 3), Row("PPC Burst", 6, 4), Row("PPC Auto", 8, 5))),
    "wing-shield": Weapon("Wing Shield", "shoulder", 1, 4, None, "Reflex",
        (Row("Defend", 0, 1), Row("Defend", 0, 1), Row("Defend", 0, 1))),
    "disruptor": Weapon("Disruptor", "either", 2, 3, MEDIUM, "EMP",
        (Row("Scrambler", 1, 2), Row("White Noise", 3, 3), Row("Static Burst", 5, 4))),
    "flamethrower": Weapon("Flamethrower", "either", 2, 3, MEDIUM, "Proximity",
        (Row("Burn", 2, 1), Row("Flame Burst", 4, 2), Row("Fire Lance", 5, 3))),
    "laser": Weapon("Laser", "either", 3, 3, MEDIUM, "Accurate",
        (Row("Quick Pulse", 2, 2), Row("Laser Blast", 3, 3), Row("Full Charge", 4, 4))),
    "mortar": Weapon("Mortar", "shoulder", 4, 3, MEDIUM, "Area",
        (Row("Single Shell", 3, 3), Row("Double Shell", 4, 4), Row("Carpet Bomb", 5, 5))),
    "machine-gun": Weapon("Machine Gun", "either", 1, 3, SHORT, "Weak",
        (Row("Burst", 3, 1), Row("Semi Auto", 6, 2), Row("Full Auto", 8, 3))),
    "energy-whip": Weapon("Energy Whip", "arm", 2, 3, SHORT, "Pull",
        (Row("Sweep", 2, 2), Row("Sidelash", 4, 3), Row("Overhead", 6, 4))),
    "fist": Weapon("Fist", "arm", 2, 3, CLOSE, "Combo",
        (Row("Punch", 2, 2), Row("Uppercut", 5, 3), Row("Crush", 1, 3)), crush_row=3),
    "plasma-sword": Weapon("Plasma Sword", "arm", 2, 3, CLOSE, "Parry",
        (Row("Forward Stab", 3, 2), Row("Hack & Slice", 4, 3), Row("Killing Blow", 5, 4))),
    "tower-shield": Weapon("Tower Shield", "arm", 4, 5, CLOSE, "Wall",
        (Row("Shield Bash", 3, 2), Row("Guard", 0, 1), Row("Guard", 0, 1))),
}

ENEMIES = {
    "B": EnemyKind("Attack Bike", 2, (EnemyRow("Machine Gun", 6, SHORT, 1, 1, 2),)),
    "A": EnemyKind("Artillery", 3, (EnemyRow("Shells", 6, LONG, 5, 5, 3),), moves=False),
    "H": EnemyKind("Helo", 2, (
        EnemyRow("Machine Gun", 3, SHORT, 2, 2, 2),
        EnemyRow("Rockets", 6, MEDIUM, 4, 4, 2))),
    "F": EnemyKind("Firethrower", 3, (
        EnemyRow("Laser", 3, MEDIUM, 3, 3, 2),
        EnemyRow("Flame Gun", 6, SHORT, 4, 2, 2))),
    "T": EnemyKind("Tank", 4, (
        EnemyRow("Laser", 3, MEDIUM, 3, 3, 3),
        EnemyRow("Shells", 6, LONG, 4, 4, 2))),
    "M": EnemyKind("Mech", 4, (
        EnemyRow("Fist", 2, CLOSE, 5, 2, 2),
        EnemyRow("Laser", 4, MEDIUM, 3, 3, 3),
        EnemyRow("Missiles", 6, LONG, 4, 4, 2))),
}
# fmt: on

WAVES = (("B", "H", "F"), ("BF", "HF", "AF"), ("AT", "HT", "FT"), ("MBT", "MFH", "MTA"))

NO_ROLL = 0
DRAWS_AGAIN = "B"

# fmt: off
WEAPONS_1_6 = {
    "missile": WEAPONS["missile"],
    "wing-shield": WEAPONS["wing-shield"],
    "laser": replace(WEAPONS["laser"], rows=(Row("Quick Beam", 2, 2), *WEAPONS["laser"].rows[1:])),
    "fist": replace(WEAPONS["fist"], rows=(Row("Punch", 3, 2), *WEAPONS["fist"].rows[1:])),
}

ENEMIES_1_6 = {
    "B": EnemyKind("Scout Bike", 2, (EnemyRow("Machine Gun", NO_ROLL, SHORT, 2, 1, 2),)),
    "H": EnemyKind("Helo", 2, (
        EnemyRow("Missiles", NO_ROLL, MEDIUM, 4, 4, 2, "Recoil"),
        EnemyRow("Machine Gun", NO_ROLL, SHORT, 2, 2, 2))),
    "F": EnemyKind("Firethrower", 3, (
        EnemyRow("Laser", NO_ROLL, MEDIUM, 3, 3, 2, "Accurate"),
        EnemyRow("Flame Gun", NO_ROLL, SHORT, 4, 2, 2))),
    "J": EnemyKind("Attack Jet", 4, (EnemyRow("Bombs", NO_ROLL, CLOSE, 6, 1, 2),), flies_past=True),
    "R": EnemyKind("Ranger Mech", 3, (
        EnemyRow("Missiles", NO_ROLL, LONG, 4, 4, 3, "Recoil"),
        EnemyRow("Rifle", NO_ROLL, LONG, 4, 5, 3))),
    "T": EnemyKind("Tank", 4, (
        EnemyRow("PPC", NO_ROLL, LONG, 4, 4, 3),
        EnemyRow("Laser", NO_ROLL, MEDIUM, 3, 3, 2, "Accurate"))),
    "M": EnemyKind("Mech", 4, (
        EnemyRow("Missiles", NO_ROLL, LONG, 4, 4, 2, "Recoil"),
        EnemyRow("Laser", NO_ROLL, MEDIUM, 3, 3, 3, "Accurate"),
        EnemyRow("Fist", NO_ROLL, CLOSE, 5, 2, 2))),
}
# fmt: on

EDITION_1_6 = Edition(
    "1.6",
    WEAPONS_1_6,
    ENEMIES_1_6,
    waves=(Draw("", 1, "BHF"), Draw("", 2, "BHFJR"), Draw("T", 2, "HFJR"), Draw("M", 2, "HFJRT")),
    exposed=(1, 0, 0, 0, 0, 1, 2, 2),
    torso_delays=(0, 1, 2),
    skills=(EVASION, MARKSMAN, ENGINEER),
    custom_loadouts=False,
    best_attack=True,
    hits_most_damaged=True,
    circle_per_hit=True,
    timed_repairs=7,
    accurate_dice=1,
    combo_any_target=True,
    crush_fills_row=True,
)

EDITIONS = {"1.5": Edition("1.5", WEAPONS, ENEMIES, WAVES), "1.6": EDITION_1_6}


def third(die: int) -> int:
    """The column for a die in a table headed 1-2, 3-4, 5-6."""
    return (die - 1) // 2
