"""The player's own missions and their maps, laid over the starter's."""

import re

from tableside_rules.content import ContentError, Entry
from tableside_rules.space_infantry.numbers import HIGHEST
from tableside_rules.space_infantry.starter import BARE, STARTER
from tableside_rules.space_infantry.tables import COMMAND, RESOURCES, Mission, Node, Race, Tables, Threat

LONGEST_NAME, MOST_TURNS, MOST_LEVELS = 10, 60, 20
MOST_MISSIONS, MOST_NODES = 12, 24


def name_from(key: str) -> str:
    """For a thing that was given none."""
    return key.replace("-", " ").capitalize()[:LONGEST_NAME].strip()


def read_missions(entries: Entry, tables: Tables) -> dict[str, Mission]:
    """Raises ContentError."""
    own = entries.named(MOST_MISSIONS, STARTER.missions)
    if BARE in own:
        raise ContentError(f"{own[BARE].key} is the box's own, for dice only: choose another key")
    return {key: _mission(key, entry, tables) for key, entry in own.items()}


def _mission(key: str, entry: Entry, tables: Tables) -> Mission:
    given = entry.table("name", "turns", "race", "nodes", "goals", "patrol")
    old = STARTER.missions.get(key) or Mission(name_from(key), STARTER.missions[BARE].turns)
    race_key = given["race"].word(tables.races, old.race or None)
    race, own = tables.races[race_key], given["nodes"].named(MOST_NODES - len(old.nodes), old.nodes)
    keys = list({**old.nodes, **own})
    if len(keys) < 2:
        raise given["nodes"].wrong(f"two nodes or more, as in [{entry.key}.nodes.start]")
    nodes = dict(old.nodes)
    for node_key, node in own.items():
        nodes[node_key] = _node(node_key, node, nodes.get(node_key), keys, race, tables)
    goals = [goal.word(keys[1:]) for goal in given["goals"].items(MOST_NODES, least=0 if old.goals else 1)]
    mission = Mission(
        given["name"].name(LONGEST_NAME, old.name),
        given["turns"].number(1, MOST_TURNS, old.turns),
        race_key,
        nodes,
        tuple(dict.fromkeys(goals)) or old.goals,
        _threat(given["patrol"], race, STARTER.missions["relay"].patrol),
    )
    _check(mission, entry.key, race)
    return mission


def _node(key: str, entry: Entry, old: Node | None, keys: list[str], race: Race, tables: Tables) -> Node:
    given = entry.table("name", "skill", "levels", "event", "links", "cache")
    skills = sorted({skill for card in tables.units.values() for skill in card.skills} - {COMMAND})
    is_start, was = key == keys[0], old or Node(name_from(key))
    if is_start and (given["skill"] or given["levels"]):
        raise ContentError(f"{entry.key} comes first, so the squad starts there: give it no skill or levels")
    others = [other for other in keys if other != key]
    links = tuple(link.word(others) for link in given["links"].items(MOST_NODES, least=0))
    cache = {kind: count.number(0, 9, 0) for kind, count in given["cache"].table(*RESOURCES).items()}
    return Node(
        given["name"].name(LONGEST_NAME, was.name),
        "" if is_start else given["skill"].word(skills, was.skill or None),
        0 if is_start else given["levels"].number(1, MOST_LEVELS, was.levels or None),
        _threat(given["event"], race, was.threat),
        links if given["links"] else was.links,
        {kind: count for kind, count in cache.items() if count} if given["cache"] else was.cache,
    )


def _threat(entry: Entry, race: Race, default: Threat | None) -> Threat | None:
    if not entry:
        return default
    text = "".join(str(entry.value).upper().split())
    if text in ("", "NONE"):
        return None
    parts = re.fullmatch(rf"([0-{HIGHEST}])\+?/?([A-Z])", text)
    if not parts or parts[2] not in race.presence:
        raise entry.wrong(f'"none", or an RN and a class ({" ".join(race.presence)}) as in "5+/A"')
    return Threat(int(parts[1]), parts[2])


def _check(mission: Mission, where: str, race: Race) -> None:
    """What was left as the starter has it must fit too."""
    reached = mission.distances(next(iter(mission.nodes)))
    if astray := [key for key in mission.nodes if key not in reached]:
        raise ContentError(f"{where}.nodes.{astray[0]} cannot be reached from the start: give it links")
    threats = {f"nodes.{key}.event": node.threat for key, node in mission.nodes.items()}
    for key, threat in (threats | {"patrol": mission.patrol}).items():
        if threat and threat.letter not in race.presence:
            raise ContentError(f"{where}.{key} is {threat}, a class that {mission.race} lacks: give another")
