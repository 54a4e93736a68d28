"""Reads one photograph in a process of its own, which leaves the box its time and gives its memory back."""

import json
import os
import subprocess
import sys
from dataclasses import asdict
from io import BytesIO

from tableside_firmware.camera.uploads import Refused, check_jpeg
from tableside_rules.game import Json

PHOTOGRAPH_BYTES, PHOTOGRAPH_PIXELS = 8_000_000, 13_000_000
LONGEST_SIDE = 2048
PATIENCE_SECONDS = 90


def read_photograph(jpeg: bytes) -> Json:
    """Its `size`, its `dice` and whether that is `sure`. Raises Refused."""
    check_jpeg(jpeg, PHOTOGRAPH_PIXELS)
    settings = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    try:
        command = [sys.executable, "-P", "-m", __name__]
        done = subprocess.run(
            command, input=jpeg, capture_output=True, env=settings, timeout=PATIENCE_SECONDS, check=True
        )
    except subprocess.SubprocessError as error:
        raise Refused(422, "that picture is damaged, or could not be read: take another") from error
    reading: Json = json.loads(done.stdout)
    return reading


def _main() -> None:
    import numpy as np
    from PIL import Image, ImageOps

    from tableside_vision import read_dice

    os.nice(10)
    picture = Image.open(BytesIO(sys.stdin.buffer.read()), formats=["JPEG"])
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    upright = ImageOps.exif_transpose(picture).convert("RGB")
    reading = read_dice(np.ascontiguousarray(np.asarray(upright)[..., ::-1]))
    print(json.dumps({"size": upright.size, **asdict(reading)}))


if __name__ == "__main__":
    _main()
