"""Runs a recording through the real vision, rules and screens, and compares the outcome."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from anyascii import anyascii

from tableside_firmware.core.history import History
from tableside_firmware.core.inputs import CameraNews, Order, Press, Thought, View
from tableside_firmware.core.loop import Loop
from tableside_firmware.core.recording import RESUMED, Recording, RecordingError, describe
from tableside_firmware.core.rereading import Rereader, sightings
from tableside_firmware.core.saves import SaveError, SaveFile
from tableside_firmware.core.shelf import FOLDER, Shelf
from tableside_firmware.pages.box import Box
from tableside_firmware.pages.game import Game
from tableside_firmware.pages.mishap import GuardedBox
from tableside_hardware.display import Display
from tableside_rules.game import Json
from tableside_vision.read.look import Look

WARM_UP = 4
"""Frames in which a watcher that joins in the middle finds its feet."""


def replay(
    recording: Recording, games: Mapping[str, Game[Any]], displays: Sequence[Display]
) -> Iterator[str]:
    """Each reading that differs, and each point where the game parts from the recorded one.

    Raises RecordingError, RulesError or PictureError.
    """
    if recording.excerpt:
        yield from _readings(recording)
        return
    box = _box(recording, games)
    loop, rereader = Loop(box, displays), Rereader(recording, box.wish().area)
    position, parted = None, False
    for index, line in enumerate(recording.lines):
        if "frame" in line:
            loop.feed(seen := rereader.sighting(index))
            yield from _misread(seen.look, line)
        elif "press" in line:
            loop.feed(Press(line["press"]))
        elif "order" in line:
            loop.feed(Order(line["order"]))
        elif "thought" in line:
            loop.feed(Thought())
        elif "view" in line:
            view = line["view"]
            loop.feed(View(view["task"], corners=tuple(view["corners"]), adjustable=view["adjustable"]))
        else:
            rereader = Rereader(recording, box.wish().area)
            loop.feed(CameraNews(line["camera"], bool(line.get("absent")), "no camera"))
        position = line.get("position", position)
        differences = list(_differences(box.position(), position, "state"))
        if differences and not parted:
            yield f"{_where(line)}: {'; '.join(differences)}"
        parted = bool(differences)


def _readings(excerpt: Recording) -> Iterator[str]:
    """A bug report lacks the start of the evening, so only its frames can be gone over again."""
    for line, seen in islice(sightings(excerpt), WARM_UP, None):
        yield from _misread(seen.look, line)


def _where(line: Json) -> str:
    return f"{line['at']:.1f} s, {line.get('frame') or line.get('press') or line.get('order') or 'camera'}"


def _misread(look: Look, line: Json) -> Iterator[str]:
    if describe(look) != line["saw"]:
        yield f"{_where(line)}: saw {_sight(describe(look))}; recorded {_sight(line['saw'])}"


def _box(recording: Recording, games: Mapping[str, Game[Any]]) -> Box:
    opening, resumed = recording.opening, None
    if opening.game not in games:
        raise RecordingError(f"{recording.folder} is a game of {opening.game!r:.40}: upgrade Tableside")
    shelf = Shelf(recording.folder / FOLDER, read_only=True) if opening.version > 1 else None
    if shelf:
        with suppress(SaveError):  # nor was it resumed at the table
            resumed = History.load(save, games) if (save := shelf.latest()) else None
    elif (save := SaveFile(recording.folder / RESUMED, read_only=True)).exists():
        try:
            resumed = History.load(save, games)
        except SaveError as error:
            raise RecordingError(str(error)) from error
    games[opening.game].rules.start(opening.setup)
    return GuardedBox(games[opening.game], opening, games=games, resumed=resumed, shelf=shelf)


def _sight(saw: Json | None) -> str:
    saw = saw or {}
    parts = [words for key, words in (("muddled", "a muddle"), ("sheet_lost", "the sheet go")) if key in saw]
    for things, sure in (("dice", "sure"), ("cubes", "cubes_sure")):
        if isinstance(seen := saw.get(things), list):
            parts.append((", ".join(map(str, seen)) or f"no {things}") + " (not sure)" * (not saw.get(sure)))
    return " and ".join(parts) or "no throw"


def _differences(now: object, recorded: object, name: str) -> Iterator[str]:
    """Keys that were not recorded are no difference, so that a later release may add some."""
    if isinstance(now, dict) and isinstance(recorded, dict):
        for key, value in recorded.items():
            yield from _differences(now.get(key), value, f"{name}.{key}")
    elif isinstance(now, list) and isinstance(recorded, list) and len(now) == len(recorded):
        for number, (each, value) in enumerate(zip(now, recorded, strict=True), 1):
            yield from _differences(each, value, f"{name}.{number}")
    elif now != recorded and not (isinstance(now, str) and anyascii(now) == recorded):  # accents came later
        yield f"{name} is {json.dumps(now):.200}, recorded {json.dumps(recorded):.200}"
