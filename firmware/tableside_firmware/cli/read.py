"""`tableside read`: dice in pictures, and throws in a film."""

import json
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tableside_firmware.cli.errors import UnusableInput, refusing, writing_into
from tableside_rules.game import Json

if TYPE_CHECKING:
    from tableside_hardware.camera import Shot
    from tableside_vision.dice import Frame, Reading

json_option = click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each.")
annotate_option = click.option(
    "--annotate", type=click.Path(path_type=Path), metavar="DIR", help="Save pictures of what was seen."
)


@click.group()
def read() -> None:
    """Read dice from pictures, with no Pi and no calibration."""


@read.command()
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@json_option
@annotate_option
def dice(images: tuple[str, ...], as_json: bool, annotate: Path | None) -> int:
    """Read the dice in each picture."""
    from tableside_hardware.camera import PictureError, load_picture
    from tableside_vision import read_dice

    status = 0
    for image in images:
        try:
            frame = load_picture(Path(image))
        except PictureError as error:
            status = UnusableInput.exit_code
            if as_json:
                click.echo(json.dumps({"file": image, "error": str(error)}))
            else:
                click.echo(f"tableside: {error}", err=True)
            continue
        began = time.perf_counter()
        reading = read_dice(frame)
        ms = round(1000 * (time.perf_counter() - began), 1)
        line = {"file": image, "sure": reading.sure, "ms": ms, "dice": _dice_json(reading)}
        click.echo(json.dumps(line) if as_json else f"{click.format_filename(image)}: {_in_words(reading)}")
        if annotate:
            _save_annotated(annotate, Path(image).stem, frame, reading)
    return status


@read.command()
@click.argument("source")
@click.option(
    "--fps", type=click.FloatRange(0.1, 1000), default=10, help="Of a folder of frames. Default: 10."
)
@json_option
@annotate_option
def rolls(source: str, fps: float, as_json: bool, annotate: Path | None) -> None:
    """Read each new throw in a video, a folder of frames or a recording, or from pi or usb."""
    from tableside_firmware.core.recording import INDEX, Recording, RecordingError
    from tableside_hardware.camera import CameraError
    from tableside_vision.read.throws import Area, ThrowWatcher

    with refusing(CameraError, RecordingError):
        if (Path(source) / INDEX).is_file():
            recording = Recording(Path(source))
            shots, watcher = recording.shots(), ThrowWatcher(Area(*recording.opening.settings.dice_area))
        else:
            shots, watcher = _shots(source, fps), ThrowWatcher()
        for number, shot in enumerate(shots):
            look = watcher.watch(shot.frame, shot.seconds)
            if look.muddled:
                click.echo(f"frame {number}: dice moved, but that may have been no throw", err=True)
            if reading := look.throw:
                line = {"frame": number, "sure": reading.sure, "dice": _dice_json(reading)}
                click.echo(json.dumps(line) if as_json else f"frame {number}: {_in_words(reading)}")
                if annotate:
                    _save_annotated(annotate, f"frame-{number:05}", shot.frame, reading)


def _shots(source: str, fps: float) -> "Iterator[Shot]":
    from tableside_hardware.camera import open_camera

    with closing(open_camera(source, fps)) as camera:
        yield from iter(camera.capture, None)


def _dice_json(reading: "Reading") -> list[Json]:
    return [
        {"value": die.value, "colour": die.colour, "x": die.x, "y": die.y}
        | ({"doubt": die.doubt} if die.doubt else {})
        for die in reading.dice
    ]


def _in_words(reading: "Reading") -> str:
    faces = [f"{die.colour} {die.value}" + f" ({die.doubt})" * bool(die.doubt) for die in reading.dice]
    return (", ".join(faces) or "no dice") + "; not sure" * (not reading.sure)


def _save_annotated(folder: Path, stem: str, frame: "Frame", reading: "Reading") -> None:
    """Never over another file, which might be the player's own photo."""
    import cv2

    from tableside_vision.annotate import annotate

    with writing_into(folder):
        names = (folder / f"{stem}{f'-{number}' * (number > 1)}.jpg" for number in count(1))
        path = next(name for name in names if not name.exists())
        path.write_bytes(cv2.imencode(".jpg", annotate(frame, reading))[1].tobytes())
