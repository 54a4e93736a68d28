"""The mech's weapons and armour, and what they weigh."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from tableside_rules.game import RulesError
from tableside_rules.paper_mech.tables import MOUNTS, Edition, Weapon

STANDARD = "wing-shield,missile,laser,fist,5,4"
ARMOURS = (3, 4, 5)
FREE_WEIGHT = 12


@dataclass(frozen=True)
class Loadout:
    text: str
    """As `parse` reads it, in its plainest spelling."""
    weapons: Mapping[str, Weapon]
    armour: Mapping[str, int]

    @property
    def weight(self) -> int:
        plating = self.armour["torso"] + self.armour["legs"] - 2 * ARMOURS[0]
        return plating + sum(weapon.weight for weapon in self.weapons.values())

    @cached_property
    def time_penalty(self) -> int:
        return max(0, self.weight - FREE_WEIGHT + 1) // 2

    @classmethod
    def parse(cls, text: str, edition: Edition) -> "Loadout":
        """Read four weapons and two armours, in any letter case and spacing. Raises RulesError."""
        parts = [re.sub(r"[\s_]+", "-", part.strip().lower()) for part in text.strip(", ").split(",")]
        if not edition.custom_loadouts and ",".join(parts) != STANDARD:
            raise RulesError(f"edition {edition.name} has only the standard load-out: leave out --loadout")
        if len(parts) != len(MOUNTS) + 2:
            raise RulesError(
                "a load-out is six things with commas between: left shoulder, right shoulder, left arm, "
                f"right arm, torso armour and legs armour, as in {STANDARD}"
            )
        weapons = {mount: _weapon(key, mount, edition) for mount, key in zip(MOUNTS, parts, strict=False)}
        armour = {mount: weapon.armour for mount, weapon in weapons.items()}
        for location, value in zip(("torso", "legs"), parts[len(MOUNTS) :], strict=True):
            if value not in map(str, ARMOURS):
                raise RulesError(f"{location} armour is {value!r:.40}: it must be 3, 4 or 5")
            armour[location] = int(value)
        return cls(",".join(parts), weapons, armour)


def weapons_for(mount: str, edition: Edition) -> list[str]:
    """The weapons that fit a mount."""
    return [key for key, weapon in edition.weapons.items() if weapon.fits in ("either", mount.split("-")[1])]


def _weapon(key: str, mount: str, edition: Edition) -> Weapon:
    fitting, place = weapons_for(mount, edition), mount.replace("-", " ")
    if key in fitting:
        return edition.weapons[key]
    if key in edition.weapons:
        raise RulesError(f"{key} does not fit the {place}: choose from {', '.join(fitting)}")
    near = get_close_matches(key, fitting, n=1)
    mend = f"did you mean {near[0]}?" if near else f"choose from {', '.join(fitting)}"
    raise RulesError(f"unknown weapon {key!r:.40} on the {place}: {mend}")
