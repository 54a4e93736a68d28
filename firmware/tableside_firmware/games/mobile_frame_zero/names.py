"""The words for frames, systems and scores, from the fullest to the shortest."""

from collections.abc import Iterable

from tableside_firmware.game import Line
from tableside_firmware.screens.words import line
from tableside_rules.game import Event
from tableside_rules.mobile_frame_zero.state import TERRAIN, State

BRIEF_PARTS = {
    "defence": "def",
    "movement": "move",
    "comms": "comms",
    "hand-to-hand": "hand",
    "direct": "direct",
    "artillery": "arty",
    "white": "white",
}
RANGE_NAMES = {"hand-to-hand": "Hand-to-hand", "direct": "Direct fire", "artillery": "Artillery"}


def full(state: State, key: str) -> str:
    """Such as "Red Gunner 5"."""
    frame = state.frames.get(key)
    return (
        f"{state.companies[frame.company].name} {frame.name} {frame.number}" if frame else short(state, key)
    )


def short(state: State, key: str) -> str:
    """Such as "Red 5". A frame's number is its own within its company."""
    if frame := state.frames.get(key):
        return f"{state.companies[frame.company].name} {frame.number}"
    return "terrain" if key == TERRAIN else "no target"


def about(state: State, key: str, words: str) -> tuple[str, ...]:
    """Those words, with the frame in place of "{}"."""
    return words.format(full(state, key)), words.format(short(state, key))


def aiming(state: State, key: str, target: str) -> tuple[str, ...]:
    pairs = (full, full), (short, full), (short, short)
    return tuple(f"{one(state, key)} at {other(state, target)}" for one, other in pairs)


def parts(names: Iterable[str]) -> tuple[str, ...]:
    """A list of systems and white dice."""
    names = list(names)
    kinds = {name: f"{names.count(name)} " * (names.count(name) > 1) for name in names}
    brief = [count + BRIEF_PARTS[name] for name, count in kinds.items()]
    return ", ".join(count + name for name, count in kinds.items()), ", ".join(brief), " ".join(brief)


def signed(sign: str, names: Iterable[str]) -> str:
    """The same at its shortest, such as "-def -move"."""
    return " ".join(sign + BRIEF_PARTS[name] for name in names)


def reckoning(state: State, attack: Event) -> Line:
    """Who throws the damage dice, and how their number comes about."""
    spot = f" + spot {attack['spot']}" if attack["spot"] else ""
    who, total = short(state, attack["frame"]), f"{attack['attack']}{spot} - def {attack['defence']}"
    return Line(line(f"{who}: atk {total}", f"{who}: {total}", f"Attack {total}").text, "")


def scores(state: State) -> tuple[str, ...]:
    """In tactical order."""
    standing = [(state.companies[key].name, state.score(key)) for key in state.tactical_order()]
    return (
        ", ".join(f"{name} {score}" for name, score in standing),
        " ".join(f"{name[:3]} {score}" for name, score in standing),
        " ".join(f"{name[0]}{score}" for name, score in standing),
    )


def winners(state: State) -> str:
    return " and ".join(state.companies[key].name for key in state.leaders())
