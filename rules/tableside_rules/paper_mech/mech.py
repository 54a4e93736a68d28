"""What the mech can do as it stands: its usable action boxes, their times and their targets."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, combinations

from tableside_rules.paper_mech import tables
from tableside_rules.paper_mech.memo import Memo
from tableside_rules.paper_mech.radar import CLOSE
from tableside_rules.paper_mech.state import Enemy, State
from tableside_rules.paper_mech.tables import ARCS, LEG_MOVES, LEG_ROWS, MOUNTS, Row

PASS, REPAIRS = "pass", "repairs"
_BOXLESS = {PASS: tables.PASS, REPAIRS: tables.REPAIRS}
BOXES = {
    f"{location}.{number}": (location, number)
    for location, rows in (*((mount, 3) for mount in MOUNTS), ("legs", len(LEG_ROWS)))
    for number in range(1, rows + 1)
}
"""Each action box's location and row number, by its space name, in sheet order."""


def row_of(state: State, action: str) -> Row:
    if action in _BOXLESS:
        return _BOXLESS[action]
    location, number = BOXES[action]
    return (LEG_ROWS if location == "legs" else state.loadout.weapons[location].rows)[number - 1]


def time_for(state: State, action: str) -> int:
    hits = min(len(state.damage["torso"]), len(state.edition.torso_delays))
    slowed = state.edition.torso_delays[hits - 1] if hits else 0
    return row_of(state, action).time + state.loadout.time_penalty + slowed


def can_use(state: State, action: str) -> bool:
    if action in _BOXLESS:
        return True
    location, number = BOXES[action]
    filled = state.damage[location]
    if location == "legs":
        needs_to_stand = number in (tables.TURN_AND_SQUAT, tables.WALK_BACKWARDS)
        return number not in filled and (state.standing or not needs_to_stand)
    if location == state.recoiling or (2 * number - 1 in filled and 2 * number in filled):
        return False
    return not (state.loadout.weapons[location].keyword == "Kickback" and state.standing)


_usable = Memo[tuple[str, ...]](2000)


def usable_actions(state: State) -> tuple[str, ...]:
    key = state.stance, state.recoiling, *state.damage.values()
    return _usable.get(state, key, lambda: tuple([action for action in BOXES if can_use(state, action)]))


def free_moves(state: State) -> tuple[str, ...]:
    return _free_moves(state.damage["legs"]) if state.standing else ()


@cache
def _free_moves(filled: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(move for row in tables.FREE_LEG_ROWS if row not in filled for move in LEG_MOVES[row - 1])


class Shot:
    """An attack from one of a mount's action boxes, with its weapon's keyword applied."""

    def __init__(self, state: State, action: str, haste: int = 0) -> None:
        self.state, self.action, self.haste = state, action, haste
        self.mount, self._number = BOXES[action]
        self.weapon = state.loadout.weapons[self.mount]
        self.is_crush = self._number == self.weapon.crush_row

    def power_against(self, enemy: Enemy) -> int:
        """The number of dice; 0 if the enemy is no legal target."""
        weapon, (sector, band) = self.weapon, enemy.space
        power = weapon.rows[self._number - 1].power
        if not power or weapon.reach is None or band > weapon.reach or sector not in ARCS[self.mount]:
            return 0
        match weapon.keyword:
            case "Area" if band == CLOSE:
                return 0
            case "Proximity":
                return max(0, power - band)
            case "Combo" if (last := self.state.combo) and last[0] == self.mount:
                return power + (last[1] == enemy.code or self.state.edition.combo_any_target)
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
        """Whether that die destroys it, whatever its armour."""
        return self.is_crush and not self.state.edition.crush_fills_row and die - self.haste > enemy.unfilled

    def points(self, enemy: Enemy, dice: Sequence[int]) -> int:
        """How many of its circles these dice fill."""
        hits = min(sum(self.damages(enemy, die) for die in dice), enemy.unfilled)
        if not self.is_crush:
            return hits
        if hits and self.state.edition.crush_fills_row:
            ends = accumulate(row.circles for row in enemy.kind.rows)
            return next(end - enemy.damage for end in ends if end >= enemy.damage + hits)
        return enemy.unfilled if any(self.crushes(enemy, die) for die in dice) else hits


def rerolled(state: State, misses: Iterable[int]) -> list[int]:
    """Those that Accurate rolls again: the lowest, since a near miss may yet be helped."""
    misses = list(misses)
    return misses if state.edition.accurate_dice is None else sorted(misses)[: state.edition.accurate_dice]


def replaced(dice: Iterable[int], old: Iterable[int], new: Iterable[int]) -> list[int]:
    kept = list(dice)
    for die in old:
        kept.remove(die)
    return [*kept, *new]
