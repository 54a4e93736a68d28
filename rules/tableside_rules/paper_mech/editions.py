"""The tables and rules that a set-up comes to: an edition, with its options and the player's own content."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache

from tableside_rules.content import CONTENT
from tableside_rules.game import RulesError
from tableside_rules.paper_mech.own_content import with_own_content
from tableside_rules.paper_mech.tables import DRAWS_AGAIN, EDITIONS, Draw, Edition

SHEET = "sheet"
"""The key for the edition of the sheet on the table, which counts when none is named."""
LEVELS = {"standard": 0, "easier": -1, "harder": 1}
"""Ours and not the designer's: the dice that are added to each attack of an enemy's."""
OPTIONS = {
    "draws": ("box", "player"),
    "bike": ("leaves", "stays"),
    "skills": ("on", "off"),
    "level": (*LEVELS,),
}
"""Each with its default first."""


def edition_for(setup: Mapping[str, str]) -> Edition:
    """Raises RulesError."""
    name = _one_of("edition", setup.get("edition", setup.get(SHEET)), EDITIONS)
    draws, bike, skills, level = (_one_of(key, setup.get(key), values) for key, values in OPTIONS.items())
    return _edition(name, draws == "player", bike == "stays", skills == "on", level, setup.get(CONTENT, ""))


def options_of(edition: Edition) -> dict[str, str]:
    return {
        "draws": OPTIONS["draws"][edition.player_draws],
        "bike": OPTIONS["bike"][edition.bike_stays],
        "skills": OPTIONS["skills"][edition.skills != EDITIONS[edition.name].skills],
        "level": edition.level,
    }


def _one_of(key: str, given: str | None, values: Collection[str]) -> str:
    value = next(iter(values)) if given is None else given.strip().lower()
    if value not in values:
        raise RulesError(f"{key} {given!r:.40} is not available: choose from {', '.join(values)}")
    return value


@lru_cache(maxsize=16)
def _edition(
    name: str, player_draws: bool, bike_stays: bool, skills: bool, level: str, content: str
) -> Edition:
    edition = EDITIONS[name]
    if bike_stays:
        waves = tuple(
            wave._replace(tokens=DRAWS_AGAIN + wave.tokens)
            if isinstance(wave, Draw) and DRAWS_AGAIN not in wave.tokens
            else wave
            for wave in edition.waves
        )
        edition = replace(edition, waves=waves, bike_stays=True)
    if player_draws:
        edition = replace(edition, player_draws=True)
    if not skills:
        edition = replace(edition, skills=())
    edition = with_own_content(edition, content) if content else edition
    return _at_level(edition, level) if LEVELS[level] else edition


def _at_level(edition: Edition, level: str) -> Edition:
    enemies = {
        code: replace(
            kind, rows=tuple(it._replace(power=max(1, it.power + LEVELS[level])) for it in kind.rows)
        )
        for code, kind in edition.enemies.items()
    }
    return replace(edition, enemies=enemies, level=level)
