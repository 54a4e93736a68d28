"""Names thrown dice by the colours that the player owns."""

import json
from dataclasses import replace

from tableside_firmware.inputs import CameraRequest, Sighting, Throw
from tableside_vision.read.palette import Palette


def with_throw(seen: Sighting, request: CameraRequest) -> Sighting:
    """The camera's process does this. A simulated camera has none, and leaves it to the box."""
    if seen.throw or not (reading := seen.look.throw):
        return seen
    try:
        learnt = Palette.learn(seen.throw_frame, reading.dice) if request.learning else None
    except ValueError:
        learnt = None
    palette = learnt or (Palette.from_json(json.loads(request.palette)) if request.palette else None)
    named = palette.apply(seen.throw_frame, reading) if palette else reading
    return replace(seen, throw=Throw(named.dice, named.sure, json.dumps(learnt.to_json()) if learnt else ""))
