"""`tableside read`: dice and sheets in pictures, and throws in a film."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tableside_firmware.cli.errors import UnusableInput, refusing
from tableside_firmware.cli.pictures import PictureResult, read_pictures, save_annotated
from tableside_rules.game import Json

if TYPE_CHECKING:
    from tableside_vision.cubes import SheetReading
    from tableside_vision.dice import Die, Frame, Reading

json_option = click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each.")
annotate_option = click.option(
    "--annotate", type=click.Path(path_type=Path), metavar="DIR", help="Save pictures of what was seen."
)


@click.group()
def read() -> None:
    """Read dice and sheets from pictures, with no Pi and no calibration."""


@read.command()
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@json_option
@annotate_option
def dice(images: tuple[str, ...], as_json: bool, annotate: Path | None) -> int:
    """Read the dice in each picture."""
    from tableside_vision import read_dice
    from tableside_vision.annotate import annotate as draw

    def look(frame: "Frame") -> PictureResult:
        reading = read_dice(frame)
        facts: Json = {"sure": reading.sure, "dice": _dice_json(reading.dice)}
        return PictureResult(facts, _in_words(reading), lambda: draw(frame, reading))

    return read_pictures(images, look, as_json, annotate)


@read.command()
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@click.option("--sheet", "name", metavar="NAME", help="Such as paper-mech-1.7. Default: any that is known.")
@json_option
@annotate_option
def table(images: tuple[str, ...], name: str | None, as_json: bool, annotate: Path | None) -> int:
    """Find the sheet in each picture, and read its cubes, its pencil marks and the dice beside it."""
    from tableside_vision import Reading, read_dice
    from tableside_vision.annotate import annotate as draw
    from tableside_vision.annotate import annotate_table
    from tableside_vision.read.sheet import dice_beside, find_sheet, read_sheet
    from tableside_vision.sheets.layout import layouts

    if name is not None and name not in layouts():
        raise UnusableInput(f"there is no sheet called {name!r}; choose from {', '.join(layouts())}")

    def look(frame: "Frame") -> PictureResult:
        placement = find_sheet(frame, [layouts()[name]] if name else None)
        if not placement:
            dice = Reading(read_dice(frame).dice, sure=False)
            facts: Json = {"sheet": None, "sure": False, "dice": _dice_json(dice.dice)}
            words = f"no {name or 'sheet'} in view; {_in_words(dice)}"
            return PictureResult(facts | {"cubes": [], "filled": []}, words, lambda: draw(frame, dice))
        sheet, dice = read_sheet(frame, placement), dice_beside(frame, placement)
        sure = sheet.sure_by_name and dice.sure and not sheet.dice
        return PictureResult(
            {"sheet": sheet.sheet, "sure": sure, "dice": _dice_json(dice.dice)} | _sheet_json(sheet),
            _table_in_words(sheet, dice, sure),
            lambda: annotate_table(frame, placement, sheet, dice),
        )

    return read_pictures(images, look, as_json, annotate)


@read.command()
@click.argument("source")
@click.option(
    "--fps", type=click.FloatRange(0.1, 1000), default=10, help="Of a folder of frames. Default: 10."
)
@json_option
@annotate_option
def rolls(source: str, fps: float, as_json: bool, annotate: Path | None) -> None:
    """Read each new throw in a video, a folder of frames or a recording, or from pi, usb or a stream."""
    from tableside_firmware.cli.film import Film
    from tableside_firmware.storage.recording import RecordingError
    from tableside_hardware.camera import CameraError
    from tableside_vision.annotate import annotate as draw

    film, thrown = Film(source, fps), False
    with refusing(CameraError, RecordingError):
        for number, (frame, look) in enumerate(film.looks()):
            if look.muddled:
                click.echo(f"frame {number}: dice moved, but that may have been no throw", err=True)
            if reading := look.throw:
                line: Json = {"frame": number, "sure": reading.sure, "dice": _dice_json(reading.dice)}
                line |= {"picked_up": _dice_json(look.picked_up), "left": _dice_json(look.left)}
                click.echo(json.dumps(line) if as_json else f"frame {number}: {_in_words(reading)}")
                thrown = True
                if annotate:
                    shown = frame if look.throw_frame is None else look.throw_frame
                    save_annotated(annotate, f"frame-{number:05}", draw(shown, reading))
    if not thrown:
        click.echo(f"no throw was seen: {film.why_no_throw()}", err=True)


def _dice_json(dice: Iterable["Die"]) -> list[Json]:
    return [
        {"value": die.value, "colour": die.colour, "x": die.x, "y": die.y}
        | ({"sides": die.sides} if die.sides else {})
        | ({"doubt": die.doubt} if die.doubt else {})
        for die in dice
    ]


def _in_words(reading: "Reading") -> str:
    faces = [
        f"{die.colour} {f'd{die.sides}: ' * bool(die.sides)}{die.value}" + f" ({die.doubt})" * bool(die.doubt)
        for die in reading.dice
    ]
    return (", ".join(faces) or "no dice") + "; not sure" * (not reading.sure)


def _sheet_json(sheet: "SheetReading") -> Json:
    cubes: list[Json] = [
        {"colour": cube.colour, "space": cube.space, "x": cube.x, "y": cube.y}
        | ({"doubt": True} if cube.doubt or cube.odd_shade else {})
        for cube in sheet.cubes
    ]
    return {
        "cubes": cubes,
        "filled": sorted(sheet.filled),
        "unclear": sorted(sheet.unclear),
        "dice_on_sheet": sheet.dice,
    }


def _table_in_words(sheet: "SheetReading", dice: "Reading", sure: bool) -> str:
    spaces: dict[str, list[str]] = {}
    for cube in sheet.cubes:
        mark = "?" * (cube.doubt or cube.odd_shade)
        spaces.setdefault(f"{cube.colour} cubes", []).append((cube.space or "in no space") + mark)
    rows = {
        **({title: ", ".join(spaces[title]) for title in sorted(spaces)} or {"cubes": "none"}),
        "filled": ", ".join(sorted(sheet.filled)) or "none",
        "unclear": ", ".join(sorted(sheet.unclear)),
        "dice": _in_words(dice) + f"; {sheet.dice} on the sheet" * bool(sheet.dice),
    }
    heading = sheet.sheet + "; not sure" * (not sure)
    return "\n".join([heading, *(f"  {title:14}{text}" for title, text in rows.items() if text)])
