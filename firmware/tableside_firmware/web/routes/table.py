"""Following the game, answering it, and seeing what the camera sees."""

import json
from contextlib import suppress

from flask import Blueprint, Response, request

from tableside_firmware.inputs import Order, Press
from tableside_firmware.web.bridge import Bridge
from tableside_firmware.web.routes.body import body, malformed
from tableside_firmware.web.routes.waiting import WAIT_SECONDS, WaitingRoom
from tableside_firmware.web.states import States
from tableside_hardware.buttons import BUTTONS
from tableside_rules.game import Json

KEYS = (*BUTTONS, *(f"hold-{button}" for button in BUTTONS), "help", *"123456789")
PHOTO_SECONDS = 3


def table_routes(bridge: Bridge, room: WaitingRoom) -> Blueprint:
    routes, states = Blueprint("table", __name__), States(bridge)

    @routes.get("/state")
    def state() -> Response:
        with room.patience(WAIT_SECONDS) as seconds:
            latest = bridge.after(seen := request.args.get("after", ""), seconds)
        if latest.version == seen:
            return Response(status=204)
        shown = states.json(latest, seen if "changes" in request.args else None)
        return Response(json.dumps(shown, separators=(",", ":")), mimetype="application/json")

    @routes.post("/answer")
    def answer() -> Json:
        match body():
            case {"prompt": str(prompt), "press": str(key)} if key in KEYS:
                return {"prompt": bridge.ask(prompt, Press(key))}
            case {"prompt": str(prompt), "order": dict(details)}:
                following = bridge.ask(prompt, Order(details))
                question = bridge.latest.snapshot.asking.question
                return {"prompt": following} | ({"question": question} if question else {})
        raise malformed()

    @routes.get("/camera.jpg")
    def camera() -> Response:
        with room.patience(PHOTO_SECONDS) as seconds, suppress(TimeoutError):
            if bridge.photo and seconds:
                return Response(bridge.photo().result(seconds), mimetype="image/jpeg")
        return Response(status=204)

    return routes
