"""Following the game, answering it, and seeing what the camera sees."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import BoundedSemaphore

from flask import Blueprint, Response, request

from tableside_firmware.inputs import Order, Press
from tableside_firmware.web.bridge import Bridge
from tableside_firmware.web.routes.body import body, malformed
from tableside_firmware.web.states import States
from tableside_hardware.buttons import BUTTONS
from tableside_rules.game import Json

KEYS = (*BUTTONS, *(f"hold-{button}" for button in BUTTONS), "help", *"123456789")
MOST_WAITING = 8
"""Requests that may wait for news at once. Any more are answered as things stand."""
WAIT_SECONDS, PHOTO_SECONDS = 10, 3


def table_routes(bridge: Bridge) -> Blueprint:
    routes, room, states = Blueprint("table", __name__), BoundedSemaphore(MOST_WAITING), States(bridge)

    @contextmanager
    def patience(seconds: float) -> Iterator[float]:
        seated = room.acquire(blocking=False)
        try:
            yield seconds if seated else 0
        finally:
            if seated:
                room.release()

    @routes.get("/state")
    def state() -> Response:
        with patience(WAIT_SECONDS) as seconds:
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
        with patience(PHOTO_SECONDS) as seconds, suppress(TimeoutError):
            if bridge.photo and seconds:
                return Response(bridge.photo().result(seconds), mimetype="image/jpeg")
        return Response(status=204)

    return routes
