"""The virtual table as the page draws it, and as the game would have it set out."""

import zlib
from collections import Counter

from tableside_firmware.game import Arrangement
from tableside_firmware.sim.virtual.table import CUBE_COLOURS, VirtualTable, handful
from tableside_firmware.web.snapshot import Snapshot
from tableside_rules.game import Json
from tableside_vision.render.numerals import colour_and_sides


def set_out(table: VirtualTable, now: Snapshot, afresh: bool = False) -> None:
    if afresh:
        table.lay(now.game, now.setup)
    if now.steps:
        colours = {owner: paint[0] for owner, paint in now.steps[-1].colours.items()}
        table.set_out(_wanted(now), colours, now.game.circles(now.state))


def to_throw(now: Snapshot) -> list[str]:
    """The colour of each die that the box is waiting for."""
    if now.asking.all_dice:
        return list(Counter(now.game.usual_dice).elements())
    return handful(now.asking.batch, now.game.purposes, now.settings.dice) if now.asking.batch else []


def table_json(table: VirtualTable, now: Snapshot) -> Json:
    scene, circles = table.scene, now.game.circles(now.state) if now.steps else {}
    choosing = now.cues.choosing
    return {
        "sheet": table.layout and zlib.crc32(repr((scene.game, scene.setup)).encode()),
        "spares": CUBE_COLOURS,
        "cubes": [
            {"id": it.seed, "colour": it.colour, "space": it.space, "x": it.x, "y": it.y, "turn": it.turn}
            for it in scene.cubes
        ],
        "vacancies": [
            {"name": f"{move.colour} {move.piece.name}".strip(), "colour": move.colour, "x": x, "y": y}
            for move, (x, y) in table.vacancies(now.cues.cube_moves)
        ],
        "choosing": {"name": choosing.piece.name, "space": choosing.space, "to": now.cues.spaces}
        if choosing
        else None,
        "filled": sorted(scene.filled),
        "due": [
            name for name, filled in circles.items() if now.cues.in_play and filled != (name in scene.filled)
        ],
        "dice": [
            {"value": value, "colour": colour, "sides": sides or 6}
            for value, name in scene.dice
            for colour, sides in [colour_and_sides(name)]
        ],
        "rolling": scene.rolling,
        "hand": [colour_and_sides(name)[0] for name in to_throw(now)],
    }


def sheet_json(table: VirtualTable, now: Snapshot) -> Json | None:
    """The same drawing that is printed, and that the camera films."""
    scene, layout = table.scene, table.layout
    if layout is None:
        return None
    drawing = now.games[scene.game].sheet(scene.setup)
    return {
        "title": drawing.title,
        "size": drawing.size,
        "shapes": [
            it._asdict() | {"points": " ".join(f"{x:.2f},{y:.2f}" for x, y in it.points)}
            for it in drawing.shapes
        ],
        "labels": [label._asdict() | {"length": max(label.extent[2:])} for label in drawing.labels],
        "boxes": layout.boxes,
        "circles": layout.circles,
    }


def _wanted(now: Snapshot) -> Arrangement:
    return now.cues.cubes or now.game.cubes(now.state, now.settings.cubes)
