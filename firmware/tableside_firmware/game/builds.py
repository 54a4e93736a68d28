"""A set-up as the choices that make it, such as a load-out. The player's own tables are no part of it."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from tableside_firmware.game.contract import Game
from tableside_firmware.game.fields import Field, Setup
from tableside_rules.game import RulesError

Build: TypeAlias = Mapping[str, str]
"""The value of each of the set-up's fields."""


def build_of(game: Game[Any], setup: Setup) -> dict[str, str]:
    return {field.key: field.value for field in _worth_saying(game, setup)}


def described(game: Game[Any], setup: Setup) -> str:
    """A bare number or a yes would say nothing without its label."""
    shown = ((field.label, field.values[field.value]) for field in _worth_saying(game, setup))
    bare = ("yes", "no", "on", "off", "none")
    words = [it if it[:1].isalpha() and it.lower() not in bare else f"{label} {it}" for label, it in shown]
    return ", ".join(words) or "Standard"


def nearest(game: Game[Any], setup: Setup, build: Build) -> Setup:
    """The set-up with as much of the build as fits. One field, such as an edition, may bring out others."""
    usual = {field.key: field.usual for field in game.setup_fields(setup) if field.usual is not None}
    for key, value in [*{**build, **usual, **build}.items()] * 2:
        field = next((field for field in game.setup_fields(setup) if field.key == key), None)
        if field and value in field.values and value != field.value:
            setup = game.setup_with(setup, key, value)
    return setup


def built(game: Game[Any], setup: Setup, build: Build) -> Setup:
    """The set-up with all of it. Raises RulesError."""
    setup = nearest(game, setup, build)
    have = {field.key: field.value for field in game.setup_fields(setup)}
    for key, value in build.items():
        if have.get(key) != value:
            raise RulesError(f"{game.title} has no {value!r:.40} for {key!r:.40}: choose again")
    game.rules.start(setup)
    return setup


def _worth_saying(game: Game[Any], setup: Setup) -> list[Field]:
    return [field for field in game.setup_fields(setup) if field.value != field.usual]
