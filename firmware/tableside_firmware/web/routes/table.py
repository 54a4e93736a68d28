"""Following the game, answering it, and seeing what the camera sees."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import BoundedSemaphore, Lock

from flask import Blueprint, Response, request

from tableside_firmware.core.inputs import Order, Press
from tableside_firmware.web.bridge import Bridge, Published
from tableside_firmware.web.routes.body import body, malformed
from tableside_firmware.web.shown import Shown
from tableside_firmware.web.virtual import table_json
from tableside_hardware.buttons import BUTTONS
from tableside_rules.game import Json

KEYS = (*BUTTONS, *(f"hold-{button}" for button in BUTTONS), *"123456789")
MOST_WAITING = 8
"""Requests that may wait for news at once. Any more are answered as things stand."""
WAIT_SECONDS, PHOTO_SECONDS = 10, 3


def table_routes(bridge: Bridge) -> Blueprint:
    routes, room, states = Blueprint("table", __name__), BoundedSemaphore(MOST_WAITING), _States(bridge)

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
        return Response(states.text(latest), mimetype="application/json")

    @routes.post("/answer")
    def answer() -> Json:
        match body():
            case {"prompt": str(prompt), "press": str(key)} if key in KEYS:
                return {"prompt": bridge.ask(prompt, Press(key))}
            case {"prompt": str(prompt), "order": dict(details)}:
                return {"prompt": bridge.ask(prompt, Order(details))}
        raise malformed()

    @routes.get("/camera.jpg")
    def camera() -> Response:
        with patience(PHOTO_SECONDS) as seconds, suppress(TimeoutError):
            if bridge.photo and seconds:
                return Response(bridge.photo().result(seconds), mimetype="image/jpeg")
        return Response(status=204)

    return routes


class _States:
    """Each version is put into words once, however many browsers want it."""

    def __init__(self, bridge: Bridge) -> None:
        self._virtual, self._shown, self._lock = bridge.virtual, Shown(), Lock()
        self._version = self._text = ""

    def text(self, latest: Published) -> str:
        version, prompt, now = latest
        with self._lock:
            if version != self._version:
                virtual = self._virtual and table_json(self._virtual, now)
                state = {"version": version, "prompt": prompt, "virtual": virtual, **self._shown.json(now)}
                self._version, self._text = version, json.dumps(state, separators=(",", ":"))
            return self._text
