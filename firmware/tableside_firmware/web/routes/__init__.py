"""The page's files, and the requests that it makes. docs/browser.md lists them."""

from collections.abc import Callable
from pathlib import Path

from flask import Flask, Response, request, send_file
from werkzeug.exceptions import HTTPException

from tableside_firmware.camera.uploads import Refused
from tableside_firmware.sim.virtual.table import BadMove
from tableside_firmware.storage.finished_games import HistoryError
from tableside_firmware.storage.hangar import HangarError
from tableside_firmware.web.bridge import Bridge, TooLate
from tableside_firmware.web.forecast import Forecasts
from tableside_firmware.web.guards import guard
from tableside_firmware.web.routes.forms import forms_routes
from tableside_firmware.web.routes.games import games_routes
from tableside_firmware.web.routes.home import home_routes
from tableside_firmware.web.routes.pictures import picture_routes
from tableside_firmware.web.routes.rolls import rolls_routes
from tableside_firmware.web.routes.table import table_routes
from tableside_firmware.web.routes.virtual import virtual_routes
from tableside_firmware.web.routes.waiting import WaitingRoom
from tableside_rules.game import Json, RulesError
from tableside_vision.sheets.lettering import font_file

MOST_BYTES = 16_384
STATIC = Path(__file__).parents[1] / "static"


def application(bridge: Bridge, home: Path, forecasts: Forecasts, redraw: Callable[[], None]) -> Flask:
    app = Flask(__name__, static_folder=STATIC)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    guard(app, bridge, joined=redraw)
    app.register_blueprint(table_routes(bridge, room := WaitingRoom()), url_prefix="/api")
    app.register_blueprint(rolls_routes(bridge, room), url_prefix="/api")
    app.register_blueprint(home_routes(bridge, home, forecasts), url_prefix="/api")
    app.register_blueprint(forms_routes(bridge, home), url_prefix="/api")
    app.register_blueprint(games_routes(bridge), url_prefix="/api")
    app.register_blueprint(picture_routes(bridge), url_prefix="/api")
    if bridge.virtual:
        app.register_blueprint(virtual_routes(bridge, bridge.virtual), url_prefix="/api/virtual")

    @app.get("/")
    def index() -> Response:
        return app.send_static_file("index.html")

    @app.get("/camera")
    def camera() -> Response:
        return app.send_static_file("phone.html")

    @app.get("/fonts/<any(medium, bold):weight>.ttf")
    def font(weight: str) -> Response:
        return send_file(font_file(weight == "bold"), "font/ttf")

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[Json, int]:
        too_large = f"a request may be up to {MOST_BYTES} bytes" if error.code == 413 else ""
        return {"error": too_large or error.description}, error.code or 500

    @app.errorhandler(Refused)
    def picture_refused(error: Refused) -> tuple[Json, int]:
        return {"error": str(error)}, error.status

    @app.errorhandler(TooLate)
    def too_late(_: TooLate) -> tuple[Json, int]:
        return {"error": "the box had moved on, so that was not played"}, 409

    def not_done(error: Exception) -> tuple[Json, int]:
        return {"error": str(error)}, 404 if request.method == "GET" and isinstance(
            error, HistoryError
        ) else 422

    for kind in (RulesError, BadMove, HangarError, HistoryError):
        app.register_error_handler(kind, not_done)
    return app
