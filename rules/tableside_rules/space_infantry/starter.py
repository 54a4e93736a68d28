"""A squad, a race and a mission made for Tableside. None of it is from the published game."""

from tableside_rules.space_infantry.tables import (
    COMMAND,
    FIRE,
    MEDKITS,
    MELEE,
    Card,
    Mission,
    Node,
    Race,
    Squad,
    Tables,
    Threat,
)

BARE = "bare"
"""The mission with no map, for a player who keeps the game on its own board."""
_ENEMIES = {"m": "mite", "s": "spitter", "h": "hulk"}


def _column(*bands: str) -> tuple[tuple[str, ...], ...]:
    """From the enemies' initials on RN 0-2, 3-5 and 6-8."""
    return tuple(tuple(_ENEMIES[initial] for initial in band) for band in bands for _ in range(3))


STARTER = Tables(
    units={
        "leader": Card("Leader", 2, {FIRE: 5, MELEE: 5, COMMAND: 3, "advance": 4}),
        "rifle": Card("Rifle", 3, {FIRE: 3, MELEE: 5, "advance": 4}),
        "breacher": Card("Breacher", 3, {FIRE: 5, MELEE: 3, "advance": 4}, armour=6),
        "pathfinder": Card("Pathfinder", 1, {FIRE: 5, "advance": 3, "survey": 3}),
        "engineer": Card("Engineer", 1, {FIRE: 6, "tech": 3, "survey": 5}),
    },
    enemies={
        "mite": Card("Mite", 1, {MELEE: 5}),
        "spitter": Card("Spitter", 2, {FIRE: 5, MELEE: 6}),
        "hulk": Card("Hulk", 4, {MELEE: 3}, armour=6),
    },
    squads={"starter": Squad("Starter", ("leader", "rifle", "rifle", "breacher", "pathfinder", "engineer"))},
    races={
        "swarm": Race(
            {
                "A": _column("mm", "mms", "mmss"),
                "B": _column("mss", "mmh", "mssh"),
                "C": _column("ssh", "mmssh", "sshh"),
            },
            starts_in_melee=2,
            closes=3,
            opens=6,
        )
    },
    missions={
        "relay": Mission(
            "Relay",
            turns=14,
            race="swarm",
            nodes={
                "start": Node("Start"),
                "ridge": Node("Ridge", "advance", 3, Threat(6, "A"), ("start",)),
                "wreck": Node("Wreck", "survey", 3, Threat(5, "A"), ("ridge",)),
                "ravine": Node("Ravine", "advance", 5, Threat(5, "B"), ("wreck",)),
                "gate": Node("Gate", "tech", 2, Threat(4, "B"), ("ravine",)),
                "tunnel": Node("Tunnel", "advance", 5, Threat(5, "B"), ("gate",)),
                "relay": Node("Relay", "tech", 3, Threat(0, "C"), ("tunnel",)),
                "depot": Node("Depot", "survey", 2, Threat(5, "A"), ("wreck",), {MEDKITS: 2}),
            },
            goals=("relay",),
            patrol=Threat(6, "A"),
        ),
        BARE: Mission("Dice only", turns=30),
    },
    points=110,
    resources=8,
    grenade=2,
)
