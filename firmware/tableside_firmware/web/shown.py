"""A snapshot as the JSON that the page draws. This runs on the server's threads."""

import base64
import re
from collections.abc import Mapping, Sequence
from typing import Any

from PIL.Image import Image

from tableside_firmware.game import Field, Game, Odds
from tableside_firmware.match.asking import Slot, Tap
from tableside_firmware.match.batches import colours_for
from tableside_firmware.screens.canvas import wordings
from tableside_firmware.screens.panels import Enlarged, Facts, Figure, Panel, Tracks
from tableside_firmware.screens.spoken import in_full, parts_of
from tableside_firmware.storage.passages import passages
from tableside_firmware.storage.timeline import Step
from tableside_firmware.web.snapshot import Snapshot
from tableside_rules.game import Dice, Json
from tableside_vision.dice import Die


def state_json(now: Snapshot) -> Json:
    """All but the log."""
    game, playing = now.game, bool(now.steps)
    groups = game.editable(now.state) if playing and not now.steps[-1].resigned else {}
    events = [event for step in now.steps[now.told_from :] for event in step.events]
    asked = [
        Slot(it.purpose, None, it.colour)
        for it in (now.asking.batch.groups if now.asking.batch else ())
        for _ in range(it.count)
    ]
    return {
        "game": {
            "name": game.name,
            "title": game.title,
            "progress": game.progress(now.state) if playing else "",
            "save": now.save,
            "over": now.over,
        },
        "oled": {"bits": _bits(now.picture), "words": ". ".join(filter(None, parts_of(now.screen)))},
        "views": game.view_names,
        "panels": [panel_json(panel) for panel in game.panels_after(now.state, events)] if playing else [],
        "hint": now.cues.hint,
        "taps": [_tap(now, tap) for tap in now.cues.taps],
        "seats": list(game.seats(now.state).items()) if playing else [],
        "seat": now.cues.seat,
        "takesPhotograph": now.cues.takes_photograph,
        "toldFrom": now.told_from,
        "steps": len(now.steps),
        "unsaved": now.unsaved,
        "editable": [{"name": _spelt(it), "fields": [*map(field_json, groups[it])]} for it in groups],
        "asked": [_die(game, slot) for slot in asked],
        "entry": [_die(game, slot) for slot in now.asking.entry],
        "camera": _camera(now) if now.has_camera else None,
    }


def step_json(game: Game[Any], own_dice: Mapping[str, int], step: Step[Any]) -> Json:
    return {
        "name": step.name,
        "byBox": step.by_box,
        "thrown": step.thrown,
        "dice": [_die(game, slot) for slot in _slots(game, own_dice, step.dice)],
        "working": game.working(step.state, step.events),
        "passages": [
            {"title": it.title, "working": it.working, "own": it.has_dice} for it in passages(game, step)
        ],
    }


def _tap(now: Snapshot, tap: Tap) -> Json:
    odds = now.game.odds(now.steps[-1].state, tap.option) if tap.option and now.settings.odds else Odds()
    notes = (odds.note or tap.note, *odds.asides)
    return {
        "label": _spelt(tap.label),
        "notes": [words for it in notes if (words := wordings(it)[0])],
        "corner": tap.option.corner if tap.option else "",
        "group": tap.group,
        "selected": tap.selected,
        "spot": tap.option.spot if tap.option else tap.spot,
        "seat": tap.option.seat if tap.option else tap.seat,
    }


def field_json(field: Field) -> Json:
    values = list(field.values.items())
    return {"key": field.key, "label": _spelt(field.label), "value": field.value, "values": values}


def _spelt(label: str) -> str:
    """A page has room for what the OLED abbreviates."""
    return in_full(label).capitalize() if re.match(r"[LR]\.[a-z]", label) else label


def panel_json(panel: Panel) -> Json:
    content: Json
    match panel:
        case Facts():
            content = {"kind": "facts", "rows": panel.rows}
        case Tracks():
            content = {"kind": "tracks", "rows": [track._asdict() for track in panel.rows]}
        case Figure():
            shapes = [shape._asdict() for shape in panel.shapes]
            content = {
                "kind": "figure",
                "size": (panel.width, panel.height),
                "shapes": shapes,
                "caption": panel.caption,
            }
        case Enlarged():
            content = {"kind": "screen", "bits": _bits(panel.screen.drawn().image)}
    return {"title": panel.title, **content}


def _bits(picture: Image) -> str:
    """One for each pixel, row by row."""
    return base64.b64encode(picture.tobytes()).decode()


def _slots(game: Game[Any], own_dice: Mapping[str, int], dice: Dice) -> list[Slot]:
    colours: Mapping[str, str] = colours_for(game.purposes, own_dice) if len(dice) > 1 else {}
    return [Slot(purpose, value, colours.get(purpose)) for purpose in dice for value in dice[purpose]]


def _die(game: Game[Any], slot: Slot) -> Json:
    purpose = game.purposes[slot.purpose]
    colour = slot.colour or purpose.paint or "white"
    return {
        "label": purpose.name,
        "sides": purpose.sides,
        "value": slot.value,
        "colour": colour,
        "doubt": slot.doubted,
    }


def _camera(now: Snapshot) -> Json:
    """What was read, in the frame's pixels."""
    sheet, lying, dice = now.sheet, now.lying, []
    step = lying.step if lying else None
    if lying:
        slots = _slots(now.game, now.settings.dice, lying.played) if lying.played else list(now.asking.entry)
        corrected = slots if step is None else _slots(now.game, now.settings.dice, now.steps[step].dice)
        for die, place in zip(lying.dice, _paired(lying.dice, slots), strict=True):
            value = corrected[place].value if place is not None and place < len(corrected) else None
            where = {"x": die.x, "y": die.y, "size": die.size, "colour": die.colour, "slot": place}
            dice.append(where | {"value": value or die.value, "doubt": bool(die.doubt) and step is None})
    return {
        "trouble": now.camera_trouble,
        "size": now.frame_size,
        "area": now.settings.dice_area,
        "corners": sheet.corners if sheet else [],
        "cubes": [vars(cube) for cube in sheet.cubes] if sheet else [],
        "dice": dice,
        "step": step,
        "refused": now.asking.refused,
    }


def _paired(dice: Sequence[Die], slots: Sequence[Slot]) -> list[int | None]:
    """The slot that each die went into, as far as they go round. The surest pairs are made first."""

    def unlikeness(pair: tuple[int, int]) -> tuple[bool, ...]:
        die, slot = dice[pair[0]], slots[pair[1]]
        return slot.colour not in (None, die.colour), slot.value != die.value, slot.doubted != bool(die.doubt)

    places: dict[int, int] = {}
    for die, slot in sorted(((a, b) for a in range(len(dice)) for b in range(len(slots))), key=unlikeness):
        if die not in places and slot not in places.values():
            places[die] = slot
    return [places.get(die) for die in range(len(dice))]
