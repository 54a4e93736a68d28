"""A hand on the virtual table. None of this reaches the box but through the camera."""

from flask import Blueprint, abort

from tableside_firmware.inputs import Order
from tableside_firmware.sim.virtual.table import BadMove, VirtualTable
from tableside_firmware.web.bridge import Bridge, TooLate
from tableside_firmware.web.routes.body import body, malformed
from tableside_firmware.web.virtual import set_out, sheet_json, to_throw
from tableside_rules.game import Json

FURTHEST = 10_000


def virtual_routes(bridge: Bridge, table: VirtualTable) -> Blueprint:
    routes = Blueprint("virtual", __name__)

    @routes.get("/sheet")
    def sheet() -> Json:
        return sheet_json(table, bridge.latest.snapshot) or abort(404, "this game has no sheet")

    @routes.post("/hand")
    def hand() -> Json:
        match body():
            case {"cube": int() | str() as cube, "to": None}:
                table.move_cube(cube, None)
            case {"cube": int() | str() as cube, "to": [int() | float() as x, int() | float() as y]} if (
                abs(x) < FURTHEST and abs(y) < FURTHEST
            ):
                table.move_cube(cube, (x, y))
            case {"circle": str(circle), "filled": bool(filled)}:
                table.mark(circle, filled)
            case {"tidy": True}:
                set_out(table, bridge.latest.snapshot)
            case {"throw": True, "prompt": str(prompt)}:
                throw(prompt)
            case _:
                raise malformed()
        bridge.touch()
        return {}

    def throw(prompt: str) -> None:
        with table.lock:  # the prompt moves on before the dice stop rolling, so one check or other holds
            _, asked, now = bridge.latest
            colours = to_throw(now)
            if prompt != asked:
                raise TooLate
            if not colours:
                raise BadMove("no throw is needed now")
            if not (now.asking.batch and now.asking.batch.typed):
                table.throw(colours)
                return
        # The camera cannot read these, so they are typed in, as a player would.
        bridge.ask(prompt, Order({"enter": [table.roll(now.asking.batch.sides) for _ in colours]}))

    return routes
