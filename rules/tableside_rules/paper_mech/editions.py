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
OPTIONS = {"draws": ("box", "player"), "bike": ("leaves", "stays")}
"""For waves that are drawn from tokens, each with its default first."""


def edition_for(setup: Mapping[str, str]) -> Edition:
    """Raises RulesError."""
    name = _one_of("edition", setup.get("edition", setup.get(SHEET)), EDITIONS)
    draws, bike = (_one_of(key, setup.get(key), values) for key, values in OPTIONS.items())
    return _edition(name, draws == "player", bike == "stays", setup.get(CONTENT, ""))


def options_of(edition: Edition) -> dict[str, str]:
    return {"draws": OPTIONS["draws"][edition.player_draws], "bike": OPTIONS["bike"][edition.bike_stays]}


def _one_of(key: str, given: str | None, values: Collection[str]) -> str:
    value = next(iter(values)) if given is None else given.strip().lower()
    if value not in values:
        raise RulesError(f"{key} {given!r:.40} is not available: choose from {', '.join(values)}")
    return value


@lru_cache(maxsize=16)
def _edition(name: str, player_draws: bool, bike_stays: bool, content: str) -> Edition:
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
    return with_own_content(edition, content) if content else edition
