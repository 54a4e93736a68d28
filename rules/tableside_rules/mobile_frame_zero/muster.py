"""Who plays, and with what: a set-up's `players`, `companies`, `d8` and `keeps`."""

from collections.abc import Collection, Mapping

from tableside_rules.content import CONTENT, plain
from tableside_rules.game import RulesError
from tableside_rules.mobile_frame_zero.own_content import Tables, tables
from tableside_rules.mobile_frame_zero.tables import MOST_FRAMES, SIZES, Roster

TYPED, BOX = "typed", "box"
EVERYTHING, SCORES = "everything", "scores"
_FEWEST, _MOST = min(SIZES), max(SIZES)


def mustered(setup: Mapping[str, str]) -> dict[str, Roster]:
    """By seat. `companies` is such as "red,blue=line+line+gunner", and `players` fills further seats."""
    known, seated = tables(setup.get(CONTENT, "")), dict[str, Roster]()
    for text in filter(str.strip, setup.get("companies", "").split(",")):
        key, roster = _company(text, known)
        if key in seated:
            raise RulesError(f"{key} is named twice: each player needs a company of their own")
        seated[key] = roster
    players = setup.get("players", str(max(_FEWEST, len(seated)))).strip()
    if players not in map(str, SIZES):
        raise RulesError(f"{players!r:.20} players cannot play: give {_FEWEST} to {_MOST}")
    if len(seated) > int(players):
        raise RulesError(f"{len(seated)} companies are too many for {players} players: name fewer")
    others = [(key, roster) for key, roster in known.rosters.items() if key not in seated]
    return seated | dict(others[: int(players) - len(seated)])


def d8_of(setup: Mapping[str, str]) -> str:
    return _one_of(setup.get("d8", TYPED), (TYPED, BOX), "d8 setting")


def keeps_of(setup: Mapping[str, str]) -> str:
    return _one_of(setup.get("keeps", EVERYTHING), (EVERYTHING, SCORES), "keeps setting")


def written(seated: Mapping[str, Roster], known: Tables) -> str:
    """As `companies`."""
    return ",".join(
        key if roster.frames == known.rosters[key].frames else f"{key}={'+'.join(roster.frames)}"
        for key, roster in seated.items()
    )


def size_of(seated: Mapping[str, Roster]) -> str | None:
    """A skirmish or a battle, if every company is of a size for one."""
    size = SIZES[len(seated)]
    for name, usual in (("skirmish", size.skirmish), ("battle", size.battle)):
        if all(len(roster.frames) in usual for roster in seated.values()):
            return name
    return None


def _company(text: str, known: Tables) -> tuple[str, Roster]:
    name, refitted, listed = text.partition("=")
    roster = known.rosters[key := _one_of(name, known.rosters, "company")]
    if not refitted:
        return key, roster
    frames = tuple(_one_of(design, known.designs, "frame") for design in listed.split("+"))
    if len(frames) > MOST_FRAMES:
        raise RulesError(f"{key} has {len(frames)} frames: give at most {MOST_FRAMES}")
    return key, Roster(roster.name, frames, roster.rockets if len(frames) == len(roster.frames) else ())


def _one_of(word: str, keys: Collection[str], kind: str) -> str:
    if plain(word) not in keys:
        raise RulesError(f"there is no {kind} {word.strip()!r:.40}: choose from {', '.join(keys)}")
    return plain(word)
