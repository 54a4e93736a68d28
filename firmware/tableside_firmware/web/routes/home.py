"""The hangar and the history, which live in the home folder and need nothing of the loop."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from flask import Blueprint, Response

from tableside_firmware.game import Game, Setup
from tableside_firmware.game.builds import build_of, built, described, nearest
from tableside_firmware.screens.canvas import wordings
from tableside_firmware.storage.content import tables_of
from tableside_firmware.storage.files import plain_name
from tableside_firmware.storage.finished_games import FinishedGames
from tableside_firmware.storage.hangar import Hangar, HangarError
from tableside_firmware.web.bridge import Bridge
from tableside_firmware.web.forecast import Forecasts
from tableside_firmware.web.routes.body import body, malformed
from tableside_firmware.web.shown import field_json, panel_json
from tableside_rules.game import Json


def home_routes(bridge: Bridge, home: Path, forecasts: Forecasts) -> Blueprint:
    routes, hangar = Blueprint("home", __name__), Hangar(home)

    def named() -> tuple[Game[Any], Setup, dict[str, str]]:
        """The request's game, the box's set-up for it, and the request's build."""
        now = bridge.latest.snapshot
        match body():
            case {"game": str(name), "build": dict(build)} if name in now.games:
                return now.games[name], now.setups.get(name, {}), {key: str(build[key]) for key in build}
        raise malformed()

    @routes.get("/hangar")
    def saved() -> Json:
        games = [{"name": it.name, "title": it.title} for it in bridge.latest.snapshot.games.values()]
        try:
            return {"games": games, "saved": [vars(it) for it in hangar.read()]}
        except HangarError as error:
            return {"games": games, "saved": [], "trouble": str(error)}

    @routes.post("/hangar/try")
    def try_out() -> Json:
        game, setup, build = named()
        setup = nearest(game, setup, build)
        fields = game.setup_fields(setup)
        return {
            "build": build_of(game, setup),
            "described": described(game, setup),
            "note": wordings(game.setup_note(setup, None))[0],
            "tables": _tables(game, setup, bridge.latest.snapshot.content_mistakes),
            "hasForms": bool(game.forms),
            "fields": [field_json(field) for field in fields],
            "panels": [panel_json(panel) for panel in game.setup_panels(setup)],
        }

    @routes.post("/hangar/forecast")
    def forecast() -> Json:
        game, setup, build = named()
        tally = forecasts.so_far(game, built(game, setup, build))
        return tally | {"lost_in": [*tally.get("lost_in", {}).items()]}

    @routes.post("/hangar/save")
    def save() -> Json:
        game, setup, build = named()
        match body():
            case {"name": str(name), **rest}:
                build = build_of(game, built(game, setup, build))
                if rest.get("ask") and (other := hangar.named(game.name, name)) and other.build != build:
                    return saved() | {"question": f"Replace the load-out called {other.name}?"}
                hangar.save(game.name, name, build)
                return saved()
        raise malformed()

    @routes.post("/hangar/delete")
    def delete() -> Json:
        match body():
            case {"game": str(game), "name": str(name)}:
                hangar.delete(game, name)
                return saved()
        raise malformed()

    @routes.get("/history")
    def history() -> Json:
        past = FinishedGames(home)
        return {"games": past.games(), "loadouts": past.loadouts()}

    @routes.get("/history/<int:number>.txt")
    def report(number: int) -> Response:
        download = {"Content-Disposition": f"attachment; filename=battle-report-{number}.txt"}
        text = FinishedGames(home).report(number, bridge.latest.snapshot.games)
        return Response(text, headers=download, mimetype="text/plain")

    return routes


def _tables(game: Game[Any], setup: Setup, mistakes: Sequence[str]) -> str:
    """Which ones a new game and its forecast go by."""
    if own := tables_of(setup):
        return f"With your own tables ({own})."
    broken = (it for it in mistakes if plain_name(it).startswith(plain_name(game.name)))
    return "With the standard tables" + next((f", as yours have a mistake. {it}" for it in broken), ".")
