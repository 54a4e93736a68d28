"""Pictures that browsers send: a phone's live frames, and single photographs."""

import math
from threading import BoundedSemaphore

from flask import Blueprint, abort, request

from tableside_firmware.camera.photograph import PHOTOGRAPH_BYTES, read_photograph
from tableside_firmware.camera.uploads import FRAME_BYTES, PAUSES, Refused, Upload, Uploads
from tableside_firmware.inputs import Order
from tableside_firmware.web.bridge import Bridge, TooLate
from tableside_firmware.web.guards import COOKIE
from tableside_firmware.web.routes.body import malformed
from tableside_rules.game import Json, RulesError

PHOTOGRAPH = "/api/photograph"


def picture_routes(bridge: Bridge) -> Blueprint:
    routes, reader = Blueprint("pictures", __name__), BoundedSemaphore(1)

    def uploads() -> Uploads:
        return bridge.uploads or abort(
            404, "this box has no use for a phone's camera: start it with --camera phone"
        )

    def admitted() -> Uploads:
        """Not even this computer may film without joining."""
        if not bridge.pairing.knows(key := request.cookies.get(COOKIE, "")):
            abort(401, "join this phone first")
        if not request.is_secure:
            abort(403, "frames go to the box's HTTPS port")
        uploads().admit(f"{key} {request.args.get('page', ''):.40}")
        return uploads()

    @routes.get("/phone")
    def phone() -> Json:
        joined = bridge.pairing.knows(request.cookies.get(COOKIE, ""))
        return {"port": uploads().port, "joined": joined}

    @routes.post("/phone/frame")
    def frame() -> Json:
        sender, seconds = admitted(), request.args.get("seconds", math.nan, float)
        if not abs(seconds) < 1e12:
            raise malformed()
        return {
            "late": not sender.add(Upload(_picture(FRAME_BYTES), seconds, request.args.get("run", "")[:40]))
        }

    @routes.post("/phone/pause/<why>")
    def pause(why: str) -> Json:
        if why not in PAUSES:
            raise malformed()
        admitted().pause(why)
        return {}

    @routes.post(PHOTOGRAPH.removeprefix("/api"))
    def photograph() -> Json:
        """With a `prompt`, it also answers that, if a throw is wanted."""
        if not reader.acquire(blocking=False):
            raise Refused(429, "the box is still reading another photograph")
        try:
            reading = read_photograph(_picture(PHOTOGRAPH_BYTES))
        finally:
            reader.release()
        try:
            if prompt := request.args.get("prompt"):
                bridge.ask(prompt, Order({"photographed": reading["dice"], "sure": reading["sure"]}))
        except TooLate:
            return reading | {"played": False, "why": "the box had moved on"}
        except RulesError as error:
            return reading | {"played": False, "why": str(error)}
        return reading | {"played": bool(prompt)}

    return routes


def _picture(most_bytes: int) -> bytes:
    if not 0 < (request.content_length or 0) <= most_bytes:
        raise Refused(413, f"send a JPEG of up to {most_bytes // 10**6} MB, with its length")
    request.max_content_length = most_bytes
    return request.get_data(cache=False)
