"""One shot as the players describe it, and what it needs to hit."""

from dataclasses import dataclass
from itertools import product

from tableside_rules.necromunda import charts
from tableside_rules.necromunda.state import Fighter
from tableside_rules.necromunda.tables import SIZES, Weapon

COVERS = {"open": 0, "partial": -1, "cover": -2}
FAST, GLIMPSED, TOO_FAR = "fast", "glimpsed", "too-far"
FAST_INCHES = 10


@dataclass(frozen=True)
class Shot:
    shooter: Fighter
    target: Fighter
    weapon: Weapon
    band: str
    cover: str = "open"
    extras: tuple[str, ...] = ()

    @classmethod
    def of(cls, shooter: Fighter, target: Fighter, option: str) -> "Shot":
        weapon, band, *rest = option.split()
        return cls(
            shooter, target, shooter.weapon(weapon), band, rest[0] if rest else "open", tuple(rest[1:])
        )

    @property
    def option(self) -> str:
        """Such as "rifle long partial fast"."""
        rest = () if self.band == TOO_FAR else (self.cover, *self.extras)
        return " ".join((self.weapon.key, self.band, *rest))

    @property
    def inches(self) -> int:
        """Where its range band ends."""
        if self.weapon.thrown:
            return charts.throw_range(self.shooter.profile.s)
        return self.weapon.ranges[self.band != "short"]

    @property
    def modifiers(self) -> dict[str, int]:
        every = {
            self.band: self.weapon.to_hit[self.band == "long"],
            self.cover: COVERS[self.cover],
            self.target.size: SIZES[self.target.size],
            **dict.fromkeys(self.extras, -1),
        }
        return {name: value for name, value in every.items() if value}

    @property
    def needs(self) -> int:
        if self.band == TOO_FAR:
            return charts.HOPELESS
        return charts.to_hit(self.shooter.bs, sum(self.modifiers.values()))


def bands(weapon: Weapon) -> tuple[str, ...]:
    """Short and long are only told apart if they differ."""
    return ("short", "long") if weapon.to_hit[0] != weapon.to_hit[1] else ("in-range",)


def could_be_fast(target: Fighter) -> bool:
    return 2 * target.profile.m >= FAST_INCHES or target.status == "broken"


def possible_shots(shooter: Fighter, target: Fighter, overwatch: bool) -> list[Shot]:
    fast = [(), (FAST,)] if could_be_fast(target) else [()]
    glimpsed = [(), (GLIMPSED,)] if overwatch else [()]
    shots = []
    for weapon in shooter.guns:
        for one, two, band, cover in product(fast, glimpsed, bands(weapon), COVERS):
            shots.append(Shot(shooter, target, weapon, band, cover, one + two))
        shots.append(Shot(shooter, target, weapon, TOO_FAR))
    return shots


def likeliest_shot(shooter: Fighter, target: Fighter, overwatch: bool) -> Shot:
    """With the weapon and range of his last, and the cover that the target had last."""
    _, key, band = shooter.aim or ("", "", "")
    weapon = next((gun for gun in shooter.guns if gun.key == key), shooter.guns[0])
    ran = could_be_fast(target) and target.did == "ran"
    band = band if band in bands(weapon) else bands(weapon)[-1]
    return Shot(shooter, target, weapon, band, target.cover, (FAST,) * ran + (GLIMPSED,) * overwatch)
