"""The frames and companies to choose from: the starters, with those of a player's file."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tableside_rules.content import ContentError, Entry, plain
from tableside_rules.mobile_frame_zero.tables import (
    DESIGNS,
    MOST_FRAMES,
    MOST_OF_A_KIND,
    MOST_SYSTEMS,
    ROCKETS,
    ROSTERS,
    SYSTEMS,
    Design,
    Roster,
)

LONGEST_NAME = 8
NOBODY = "nobody"
"""Holds the stations that no company does."""
_OTHER_SPELLINGS = {"defense": "defence", "direct-fire": "direct"}


class Tables(NamedTuple):
    designs: Mapping[str, Design]
    rosters: Mapping[str, Roster]
    """The player's own come first, so that they play unless others are named."""


@lru_cache(maxsize=8)
def tables(content: str) -> Tables:
    """Raises ContentError."""
    file = Entry.of(content).table("frames", "companies")
    designs = dict(DESIGNS)
    for key, entry in file["frames"].named(most=40, known=DESIGNS).items():
        designs[key] = _design(key, entry)
    entries = file["companies"].named(most=12, known=ROSTERS)
    rosters = {key: _roster(key, entry, designs) for key, entry in entries.items()}
    rosters |= {key: roster for key, roster in ROSTERS.items() if key not in rosters}
    for key, entry in entries.items():
        others = [plain(roster.name) for other, roster in rosters.items() if other != key]
        if key == NOBODY:
            raise ContentError(f"{entry.key} cannot be a company: choose another key")
        if plain(rosters[key].name) in (NOBODY, *others):
            raise ContentError(f"{entry.key}.name is {rosters[key].name}, which is taken: choose another")
    return Tables(designs, rosters)


def _name(key: str, name: Entry, old: Design | Roster | None) -> str:
    from_key = key.replace("-", " ").capitalize() if len(key) <= LONGEST_NAME else None
    return name.name(LONGEST_NAME, default=old.name if old else from_key)


def _design(key: str, entry: Entry) -> Design:
    given, old = entry.table("name", "systems"), DESIGNS.get(key)
    name = _name(key, given["name"], old)
    if not given["systems"]:
        if old is None:
            raise given["systems"].wrong(f"a list of up to {MOST_SYSTEMS}, or [] for none")
        return Design(name, old.systems)
    systems = [_system(system) for system in given["systems"].items(MOST_SYSTEMS, least=0)]
    if any(systems.count(system) > MOST_OF_A_KIND for system in systems):
        raise given["systems"].wrong(f"at most {MOST_OF_A_KIND} of a kind")
    return Design(name, tuple(sorted(systems, key=SYSTEMS.index)))


def _system(entry: Entry) -> str:
    return _OTHER_SPELLINGS.get(plain(str(entry.value))) or entry.word(SYSTEMS)


def _roster(key: str, entry: Entry, designs: Mapping[str, Design]) -> Roster:
    given, old = entry.table("name", "frames", "rockets"), ROSTERS.get(key)
    if old and not given["frames"]:
        frames = old.frames
    else:
        frames = tuple(frame.word(designs) for frame in given["frames"].items(MOST_FRAMES))
    loads = given["rockets"].items(len(frames), least=len(frames)) if given["rockets"] else []
    rockets = tuple(load.number(0, ROCKETS) for load in loads)
    if rockets and sum(rockets) != ROCKETS:
        raise given["rockets"].wrong(f"a number for each frame, adding up to {ROCKETS}")
    return Roster(_name(key, given["name"], old), frames, rockets)
