"""What the commands that read picture files share: a result for each file, and saving what was seen."""

import json
import time
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from tableside_firmware.cli.errors import UnusableInput, writing_into
from tableside_rules.game import Json

if TYPE_CHECKING:
    from tableside_vision.dice import Frame


class PictureResult(NamedTuple):
    """In one picture: for scripts, for people, and drawn over it."""

    facts: Json
    words: str
    annotated: Callable[[], "Frame"]


def read_pictures(
    images: Iterable[str], look: Callable[["Frame"], PictureResult], as_json: bool, annotate: Path | None
) -> int:
    """Goes on past a file that cannot be read, and returns the exit status."""
    from tableside_hardware.camera import PictureError, load_picture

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
        seen = look(frame)
        line = {"file": image, **seen.facts, "ms": round(1000 * (time.perf_counter() - began), 1)}
        click.echo(json.dumps(line) if as_json else f"{click.format_filename(image)}: {seen.words}")
        if annotate:
            save_annotated(annotate, Path(image).stem, seen.annotated())
    return status


def save_annotated(folder: Path, stem: str, picture: "Frame") -> None:
    """Never over another file, which might be the player's own photo."""
    import cv2

    with writing_into(folder):
        names = (folder / f"{stem}{f'-{number}' * (number > 1)}.jpg" for number in count(1))
        path = next(name for name in names if not name.exists())
        path.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
