"""The game's fixed figures, and starter frames and companies of our own making."""

from typing import NamedTuple

HAND, DIRECT, ARTILLERY = RANGES = ("hand-to-hand", "direct", "artillery")
SYSTEMS = ("defence", "movement", "comms", *RANGES)
MOST_SYSTEMS, MOST_OF_A_KIND = 4, 2
WHITES = 2
ROCKETS = 3
"""In each company."""
PER_ASSET = 5
CLOCK = 11
BRICKS_PER_HIT = 6


class Size(NamedTuple):
    """What each player brings."""

    stations: int
    skirmish: range
    battle: range


SIZES = {
    2: Size(3, range(4, 7), range(5, 9)),
    3: Size(2, range(3, 6), range(4, 8)),
    4: Size(2, range(3, 5), range(4, 7)),
    5: Size(1, range(3, 5), range(3, 6)),
}
MOST_FRAMES = 8


class Design(NamedTuple):
    name: str
    systems: tuple[str, ...]


class Roster(NamedTuple):
    name: str
    frames: tuple[str, ...]
    """The keys of their designs."""
    rockets: tuple[int, ...] = ()
    """On each frame. With none given they are dealt out from the first."""

    @property
    def loads(self) -> tuple[int, ...]:
        count = len(self.frames)
        return self.rockets or tuple(len(range(place, ROCKETS, count)) for place in range(count))


DESIGNS = {
    "line": Design("Line", ("defence", "movement", "comms", DIRECT)),
    "brawler": Design("Brawler", ("defence", "movement", HAND, HAND)),
    "gunner": Design("Gunner", ("defence", "comms", ARTILLERY, ARTILLERY)),
    "lookout": Design("Lookout", ("movement", "comms", "comms")),
}
ROSTERS = {
    "red": Roster("Red", ("line", "line", "brawler", "brawler", "gunner")),
    "blue": Roster("Blue", ("line", "line", "gunner", "lookout")),
    "green": Roster("Green", ("line", "line", "brawler", "gunner")),
    "amber": Roster("Amber", ("line", "brawler", "brawler", "gunner")),
    "pink": Roster("Pink", ("line", "line", "line", "gunner", "lookout")),
}
