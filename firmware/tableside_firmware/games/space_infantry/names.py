"""The players' words for things, and ways to make them fit."""

from collections import Counter
from collections.abc import Iterable, Mapping

from tableside_firmware.screens.canvas import fit
from tableside_firmware.screens.font import SMALL, Font
from tableside_hardware.display import WIDTH
from tableside_rules.space_infantry.state import State
from tableside_rules.space_infantry.tables import GRENADES, INTEL, MEDKITS

RESOURCE_NAMES = {MEDKITS: "MedKits", GRENADES: "Grenades", INTEL: "Intel"}
ENDINGS = {
    "won": "Mission won",
    "out-of-time": "Out of time",
    "wiped-out": "Squad lost",
    "pinned-down": "Pinned down",
    "given-up": "Mission lost",
}


def skill_name(skill: str) -> str:
    return skill.replace("-", " ").capitalize()


def node_name(state: State, node: str) -> str:
    return state.mission.nodes[node].name


def node_levels(state: State, node: str) -> str:
    """Such as "3/5"."""
    return f"{state.levels.get(node, 0)}/{state.mission.nodes[node].levels}"


def goal_names(state: State) -> str:
    return ", ".join(node_name(state, goal) for goal in state.mission.goals)


def stock(resources: Mapping[str, int]) -> str:
    """Such as "1 MedKit, 2 Intel"."""
    names = {key: RESOURCE_NAMES[key] for key in resources}
    return ", ".join(f"{n} {names[key].removesuffix('s' * (n == 1))}" for key, n in resources.items() if n)


def group(state: State, kinds: Iterable[str]) -> str:
    """Such as "2 Mite, Hulk"."""
    cards = state.briefing.tables.enemies
    return ", ".join(f"{count} " * (count > 1) + cards[kind].name for kind, count in Counter(kinds).items())


def fits(words: str, width: int = WIDTH) -> bool:
    return fit(words, SMALL, width) is not None


def shortened(name: str, width: int, font: Font = SMALL) -> str:
    """Cut to fit, keeping the letter that tells units of one kind apart."""
    stem, letter = (name[:-2], name[-2:]) if name[-2:-1] == " " else (name, "")
    cuts = (f"{stem[:length].rstrip()}.{letter}" for length in range(len(stem) - 1, 0, -1))
    return fit((name, *cuts), font, width) or name[0]
