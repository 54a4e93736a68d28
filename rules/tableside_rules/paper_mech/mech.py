"""What the mech can do as it stands: its usable action boxes, their times and their targets."""

from dataclasses import dataclass
from itertools import combinations

from tableside_rules.paper_mech import tables
from tableside_rules.paper_mech.radar import CLOSE
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import ARCS, LEG_MOVES, LEG_ROWS, MOUNTS, Row, Weapon

PASS = "pass"
BOXES = {
    f"{location}.{number}": (location, number)
    for location, rows in (*((mount, 3) for mount in MOUNTS), ("legs", len(LEG_ROWS)))
    for number in range(1, rows + 1)
}
"""Each action box's location and row number, by its space name, in sheet order."""


def row_of(state: State, action: str) -> Row:
    if action == PASS:
        return tables.PASS
    location, number = BOXES[action]
    return (LEG_ROWS if location == "legs" else state.loadout.weapons[location].rows)[number - 1]


def time_for(state: State, action: str) -> int:
    slowed = len(state.damage["torso"]) >= tables.TORSO_SLOWS_AT
    return row_of(state, action).time + state.loadout.time_penalty + slowed


def can_use(state: State, action: str) -> bool:
    if action == PASS:
        return True
    location, number = BOXES[action]
    filled = state.damage[location]
    if location == "legs":
        needs_to_stand = number in (tables.TURN_AND_SQUAT, tables.WALK_BACKWARDS)
        return number not in filled and (state.standing or not needs_to_stand)
    if location == state.recoiling or (2 * number - 1 in filled and 2 * number in filled):
        return False
    return not (state.standing and state.loadout.weapons[location].keyword == "Kickback")


def usable_actions(state: State) -> tuple[str, ...]:
    return tuple(action for action in BOXES if can_use(state, action))


def free_moves(state: State) -> tuple[str, ...]:
    rows = [row for row in tables.FREE_LEG_ROWS if state.standing and row not in state.damage["legs"]]
    return tuple(move for row in rows for move in LEG_MOVES[row - 1])


@dataclass(frozen=True)
class Shot:
    """An attack from one of a mount's action boxes, with its weapon's keyword applied."""

    state: State
    action: str
    haste: int = 0

    @property
    def mount(self) -> str:
        return BOXES[self.action][0]

    @property
    def weapon(self) -> Weapon:
        return self.state.loadout.weapons[self.mount]

    def power_against(self, enemy: Enemy) -> int:
        """The number of dice; 0 if the enemy is no legal target."""
        weapon, (sector, band) = self.weapon, enemy.space
        power = row_of(self.state, self.action).power
        if not power or weapon.reach is None or band > weapon.reach or sector not in ARCS[self.mount]:
            return 0
        match weapon.keyword:
            case "Area" if band == CLOSE:
                return 0
            case "Proximity":
                return max(0, power - band)
            case "Combo" if self.state.combo == (self.mount, enemy.code):
                return power + 1
        return power

    def targets(self) -> tuple[str, ...]:
        """Enemy codes, and for Area also pairs such as "H+F"."""
        legal = [enemy for enemy in self.state.enemies if self.power_against(enemy)]
        pairs = combinations(legal, 2) if self.weapon.keyword == "Area" else ()
        return (
            *(enemy.code for enemy in legal),
            *(f"{one.code}+{other.code}" for one, other in pairs if one.space.touches(other.space)),
        )

    def armour_of(self, enemy: Enemy) -> int:
        """What a die must beat, after haste is taken from it."""
        match self.weapon.keyword:
            case "Sniper":
                return enemy.kind.armour - 1
            case "Weak":
                return min(enemy.kind.armour + 2, 5)  # a 6 always damages
        return enemy.kind.armour

    def damages(self, enemy: Enemy, die: int) -> bool:
        return die - self.haste > self.armour_of(enemy)

    def crushes(self, enemy: Enemy, die: int) -> bool:
        return BOXES[self.action][1] == self.weapon.crush_row and die - self.haste > enemy.unfilled
