"""Names thrown dice by the colours that the player owns."""

import json
from dataclasses import replace

from tableside_firmware.inputs import CameraRequest, Sighting, Throw
from tableside_vision.dice import Reading
from tableside_vision.read.palette import Palette


def with_throw(seen: Sighting, request: CameraRequest) -> Sighting:
    """The camera's process does this. A simulated camera has none, and leaves it to the box."""
    if seen.throw or not (reading := seen.look.throw):
        return seen
    d6s = Reading(tuple(die for die in reading.dice if die.sides in (None, 6)), reading.sure)
    others = (
        () if request.learning else [die for die in reading.dice if die not in d6s.dice]
    )  # their shape tells them
    try:
        learnt = Palette.learn(seen.throw_frame, d6s.dice) if request.learning else None
    except ValueError:
        learnt = None
    palette = learnt or (Palette.from_json(json.loads(request.palette)) if request.palette else None)
    named = palette.apply(seen.throw_frame, d6s) if palette else d6s
    dice = tuple(sorted((*named.dice, *others), key=lambda die: die.x))
    kept = json.dumps(learnt.to_json()) if learnt else ""
    return replace(seen, throw=Throw(dice, named.sure, kept, seen.look.picked_up, seen.look.left))
