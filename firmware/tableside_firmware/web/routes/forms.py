"""A game's own figures, rosters and companies, entered on the page."""

from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

from flask import Blueprint, abort

from tableside_firmware.game import Game
from tableside_firmware.inputs import Order
from tableside_firmware.web.bridge import Bridge, TooLate
from tableside_firmware.web.routes.body import body, malformed
from tableside_rules.game import Json

if TYPE_CHECKING:
    from tableside_firmware.storage.forms import Change, ContentFile


def forms_routes(bridge: Bridge, home: Path) -> Blueprint:
    routes, saving = Blueprint("forms", __name__), Lock()

    def opened(name: str) -> tuple[Game[Any], "ContentFile"]:
        from tableside_firmware.storage.forms import ContentFile  # few evenings need it

        game = bridge.latest.snapshot.games.get(name) or abort(404, "there is no such game")
        return game, ContentFile(game, home)

    @routes.get("/forms/<name>")
    def forms(name: str) -> Json:
        game, file = opened(name)
        shown = [
            {"title": it.title, "path": it.path, "blanks": it.blanks, "entries": [*file.entries(it)]}
            for it in game.forms
        ]
        return {"file": file.path.name, "forms": shown}

    @routes.post("/forms")
    def save() -> Json:
        match body():
            case {"game": str(name), "changes": list(changes)}:
                with saving:
                    game, file = opened(name)
                    order = Order({"tables": file.save([_change(game, it) for it in changes]), "game": name})
                    while True:  # it answers no prompt, so it cannot be too late
                        with suppress(TooLate):
                            bridge.ask(bridge.latest.prompt, order)
                            return forms(name)
        raise malformed()

    return routes


def _change(game: Game[Any], asked: object) -> "Change":
    from tableside_firmware.storage.forms import Change

    match asked:
        case {"form": int(form), "names": list(names), "values": dict() | None as values} if (
            0 <= form < len(game.forms)
            and all(isinstance(it, str) for it in (*names, *(values or {}).values()))
        ) and (values is not None or names):
            return Change(game.forms[form], names, values)
    raise malformed()
