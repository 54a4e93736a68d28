"""Runs a recording through the real vision, rules and screens, and compares the outcome."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tableside_firmware.core.eyes import sighting, table_watcher
from tableside_firmware.core.history import History
from tableside_firmware.core.inputs import CameraNews, Press
from tableside_firmware.core.loop import Loop
from tableside_firmware.core.recording import RESUMED, Recording, RecordingError, describe
from tableside_firmware.core.saves import SaveError, SaveFile
from tableside_firmware.pages.box import Box
from tableside_firmware.pages.game import Game
from tableside_hardware.display import Display
from tableside_rules.game import Json
from tableside_vision.read.throws import Area


def replay(
    recording: Recording, games: Mapping[str, Game[Any]], displays: Sequence[Display]
) -> Iterator[str]:
    """Each reading that differs, and each point where the game parts from the recorded one.

    Raises RecordingError, RulesError or PictureError.
    """
    box = _box(recording, games)
    loop, area = Loop(box, displays), Area(*recording.opening.settings.dice_area)
    watcher, position, parted = table_watcher(area, recording.opening.game), None, False
    for line in recording.lines:
        where = f"{line['at']:.1f} s, {line.get('frame') or line.get('press') or 'camera'}"
        if "frame" in line:
            seen = sighting(watcher, recording.shot(line))
            loop.feed(seen)
            if describe(seen.look) != line["saw"]:
                yield f"{where}: saw {_sight(describe(seen.look))}; recorded {_sight(line['saw'])}"
        elif "press" in line:
            loop.feed(Press(line["press"]))
        else:
            watcher = table_watcher(area, recording.opening.game)
            loop.feed(CameraNews(line["camera"]))
        position = line.get("position", position)
        differences = list(_differences(box.position(), position, "state"))
        if differences and not parted:
            yield f"{where}: {'; '.join(differences)}"
        parted = bool(differences)


def _box(recording: Recording, games: Mapping[str, Game[Any]]) -> Box:
    opening, resumed = recording.opening, None
    if opening.game not in games:
        raise RecordingError(f"{recording.folder} is a game of {opening.game!r:.40}: upgrade Tableside")
    if (save := recording.folder / RESUMED).exists():
        try:
            resumed = History.load(SaveFile(save, read_only=True), games)
        except SaveError as error:
            raise RecordingError(str(error)) from error
    games[opening.game].rules.start(opening.setup)
    return Box(games[opening.game], opening, resumed=resumed)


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
    elif now != recorded:
        yield f"{name} is {json.dumps(now):.200}, recorded {json.dumps(recorded):.200}"
