"""The saved games: a list of them, and any step of one."""

from datetime import datetime
from functools import lru_cache
from typing import Any

from flask import Blueprint, abort

from tableside_firmware.match.outcome import standing
from tableside_firmware.storage.save_folder import SaveSummary
from tableside_firmware.storage.saves import SaveError
from tableside_firmware.storage.timeline import Step
from tableside_firmware.web.bridge import Bridge
from tableside_firmware.web.shown import panel_json, step_json
from tableside_rules.game import Json


def games_routes(bridge: Bridge) -> Blueprint:
    routes, games = Blueprint("games", __name__), bridge.latest.snapshot.games

    def shelved() -> list[SaveSummary]:
        return bridge.save_folder.games(games) if bridge.save_folder else []

    @lru_cache(maxsize=1)
    def steps_of(name: str, _played: float) -> tuple[Step[Any], ...]:
        assert bridge.save_folder
        try:
            return tuple(bridge.save_folder.load(name, games).steps)
        except SaveError as error:
            abort(422, str(error))

    @routes.get("/games")
    def listed() -> Json:
        rows = [
            {
                "save": it.name,
                "game": it.game,
                "title": games[it.game].title,
                "date": datetime.fromtimestamp(it.played).isoformat(" ", "minutes"),
                "progress": standing(games[it.game], it.last),
                "over": it.over,
                "inHand": it.name == bridge.latest.snapshot.save,
                "copy": it.is_copy,
            }
            for it in shelved()
        ]
        return {"games": rows}

    @routes.get("/games/<name>/<int:number>")
    def step(name: str, number: int) -> Json:
        saved = next((it for it in shelved() if it.name == name), None)
        if saved is None or number >= len(steps := steps_of(name, saved.played)):
            abort(404, "there is no such game or step")
        game, dice = games[saved.game], bridge.latest.snapshot.settings.dice
        panels = [panel_json(panel) for panel in game.panels(steps[number].state)]
        return step_json(game, dice, steps[number]) | {
            "title": game.title,
            "last": len(steps) - 1,
            "panels": panels,
        }

    return routes
