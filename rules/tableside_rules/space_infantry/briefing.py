"""All that a set-up settles before the first turn."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from tableside_rules.content import CONTENT, ContentError, Entry
from tableside_rules.game import Roll, RulesError
from tableside_rules.space_infantry.numbers import BLACK_AND_RED, PLAIN
from tableside_rules.space_infantry.own_content import tables_for
from tableside_rules.space_infantry.own_missions import MOST_TURNS
from tableside_rules.space_infantry.tables import GRENADES, INTEL, MEDKITS, Mission, Race, Squad, Tables

NUMBERS = {"black-red": BLACK_AND_RED, "d6": PLAIN}
KEYS = ("mission", "squad", "turns", GRENADES, INTEL, "numbers")
THROWS = ("squad", "unit")
"""How the squad's checks are thrown at the table. The rules are the same."""
USUAL_STOCK = 2
"""Of Grenades, and of Intel. MedKits fill the rest of the pack."""


@dataclass(frozen=True)
class Briefing:
    setup: Mapping[str, str]
    """With every key of `KEYS`, so that a save does not depend on the defaults."""
    tables: Tables
    mission: Mission
    squad: Squad
    turns: int
    resources: Mapping[str, int]
    roll: Roll

    @property
    def race(self) -> Race:
        return self.tables.races[self.mission.race]


def briefing_for(setup: Mapping[str, str]) -> Briefing:
    """Raises RulesError."""
    return _briefing(setup.get(CONTENT, ""), tuple(setup.get(key) for key in (*KEYS, "throws")))


@lru_cache(maxsize=32)
def _briefing(content: str, values: tuple[str | None, ...]) -> Briefing:
    tables = tables_for(content)
    given = {key: Entry(key, value) for key, value in zip((*KEYS, "throws"), values, strict=True)}
    try:
        mission = given["mission"].word(tables.missions, next(iter(tables.missions)))
        squad = given["squad"].word(tables.squads, next(iter(tables.squads)))
        turns = given["turns"].number(1, MOST_TURNS, tables.missions[mission].turns)
        grenades = given[GRENADES].number(0, tables.resources, USUAL_STOCK)
        room = tables.resources - grenades
        intel = given[INTEL].number(0, tables.resources, min(USUAL_STOCK, room))
        numbers = given["numbers"].word(NUMBERS, next(iter(NUMBERS)))
        throws = given["throws"].word(THROWS, THROWS[0])
    except ContentError as error:  # no fault of the player's file
        raise RulesError(str(error)) from error
    if intel > room:
        raise RulesError(
            f"grenades {grenades} and intel {intel} are too many: a squad carries {tables.resources}"
        )
    settled = dict(zip(KEYS, map(str, (mission, squad, turns, grenades, intel, numbers)), strict=True))
    return Briefing(
        settled | ({} if throws == THROWS[0] else {"throws": throws}) | {CONTENT: content},
        tables,
        tables.missions[mission],
        tables.squads[squad],
        turns,
        {MEDKITS: room - intel, GRENADES: grenades, INTEL: intel},
        NUMBERS[numbers],
    )
