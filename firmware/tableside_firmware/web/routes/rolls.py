"""Another program asks the table for a roll."""

import time

from flask import Blueprint, Response, abort, jsonify
from werkzeug.exceptions import BadRequest

from tableside_firmware.web.bridge import Bridge
from tableside_firmware.web.rolls import MOST_WAITING, TRAY
from tableside_firmware.web.routes.body import body
from tableside_firmware.web.routes.waiting import WAIT_SECONDS, WaitingRoom
from tableside_rules.dice_tray.formula import terms_of
from tableside_rules.game import Json


def rolls_routes(bridge: Bridge, room: WaitingRoom) -> Blueprint:
    routes, rolls = Blueprint("rolls", __name__), bridge.rolls

    @routes.post("/rolls")
    def ask() -> Json:
        if not (isinstance(asked := body(), dict) and isinstance(formula := asked.get("dice"), str)):
            raise BadRequest('give the roll as {"dice": "2d6+3"}')
        with rolls.lock:  # the parser is not for two threads at once
            terms_of(formula := " ".join(formula.split()))
        if (game := bridge.latest.snapshot.game).name != TRAY:
            abort(409, f"the box is playing {game.title}: choose Dice tray under New game")
        return {"id": rolls.add(formula) or abort(429, f"{MOST_WAITING} rolls are waiting already")}

    @routes.get("/rolls/<asker>")
    def result(asker: str) -> Response:
        with room.patience(WAIT_SECONDS) as seconds:
            deadline = time.monotonic() + seconds
            while True:
                queued = asker in dict(
                    rolls.waiting.copy()
                )  # before the snapshot, which then has it if this has not
                version, _, now = bridge.latest
                if answer := rolls.answer(asker, now):
                    return jsonify(answer)
                if not (queued or rolls.is_on_show(asker, now)):
                    abort(
                        *(
                            (410, "that roll was turned down at the table")
                            if rolls.knows(asker)
                            else (404, "there is no such roll")
                        )
                    )
                if (left := deadline - time.monotonic()) <= 0:
                    return Response(status=204)
                bridge.after(version, left)

    return routes
