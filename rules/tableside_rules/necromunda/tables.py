"""Weapons, fighters and gangs. The starter ones are Tableside's own, and not the rule book's."""

from dataclasses import dataclass

KINDS = ("close", "pistol", "basic", "special", "heavy", "grenade")
DAMAGES = ("1", "2", "3", "4", "5", "6", "d3", "d6")
SIZES = {"small": -1, "normal": 0, "large": 1}
"""What each adds to a shot at it."""
ARMOUR = {"none": 7, "flak": 6, "mesh": 5, "carapace": 4}
AMMO = {
    "laspistol": 2,
    "lasgun": 2,
    "autopistol": 4,
    "autogun": 4,
    "flamer": 4,
    "heavy-stubber": 4,
    "bolt-pistol": 6,
    "boltgun": 6,
}
"""The published ratings, for a player who adds those weapons."""


@dataclass(frozen=True)
class Weapon:
    key: str
    name: str
    kind: str
    strength: int = 0
    """0 is the wielder's own, raised by `boost`."""
    boost: int = 0
    damage: str = "1"
    save: int | None = None
    """Its save modifier, unless that follows from the Strength."""
    ranges: tuple[int, ...] = ()
    """Short and long, in inches. A grenade's depends on the thrower."""
    to_hit: tuple[int, ...] = (0, 0)
    ammo: int = 1
    blast: bool = False
    parry: bool = False
    two_handed: bool = False

    @property
    def shoots(self) -> bool:
        return self.kind != "close"

    @property
    def strikes(self) -> bool:
        return self.kind in ("close", "pistol")

    @property
    def thrown(self) -> bool:
        return self.kind == "grenade"


@dataclass(frozen=True)
class Profile:
    name: str
    m: int
    ws: int
    bs: int
    s: int
    t: int
    w: int
    i: int
    a: int
    ld: int
    weapons: tuple[Weapon, ...]
    armour: int = ARMOUR["none"]
    leader: bool = False
    size: str = "normal"
    encumbered: bool = False


@dataclass(frozen=True)
class Gang:
    key: str
    name: str
    fighters: tuple[Profile, ...]
    starter: bool = False


WEAPONS = {
    weapon.key: weapon
    for weapon in (
        Weapon("pistol", "Pistol", "pistol", 3, save=0, ranges=(6, 14), to_hit=(1, -1), ammo=3),
        Weapon("rifle", "Rifle", "basic", 3, save=-1, ranges=(10, 22), to_hit=(1, 0), ammo=4),
        Weapon("grenade", "Grenade", "grenade", 3, save=-1, ammo=5, blast=True),
        Weapon("blade", "Blade", "close"),
    )
}
STARTER_GANGS = {"ash": "Ash", "bilge": "Bilge"}


def starter_fighters(weapons: dict[str, Weapon]) -> tuple[Profile, ...]:
    pistol, rifle, grenade, blade = (weapons[key] for key in WEAPONS)
    tough = 4, 3, 3, 3, 3, 1, 3, 1, 7
    return (
        Profile("Boss", 4, 4, 3, 3, 3, 2, 4, 1, 8, (pistol, blade), ARMOUR["mesh"], leader=True),
        Profile("Tough1", *tough, (rifle, blade)),
        Profile("Tough2", *tough, (rifle, blade)),
        Profile("Tough3", *tough, (rifle, grenade, blade)),
        Profile("Runner", 5, 2, 2, 3, 3, 1, 4, 1, 6, (pistol, blade)),
    )
