"""Runs a recording through the real vision, rules and screens, and compares the outcome."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from itertools import islice
from typing import Any

from anyascii import anyascii

from tableside_firmware.box.box import Box
from tableside_firmware.box.error_screen import GuardedBox
from tableside_firmware.box.loop import Loop
from tableside_firmware.game import Game
from tableside_firmware.inputs import AdviceReady, CameraNews, Order, Press, SetUpView
from tableside_firmware.sim.cutting import values_in
from tableside_firmware.sim.rereading import Rereader, sightings
from tableside_firmware.storage.recording import RESUMED, Recording, RecordingError, describe
from tableside_firmware.storage.save_folder import FOLDER, SaveFolder
from tableside_firmware.storage.saves import SaveError, SaveFile
from tableside_firmware.storage.timeline import Timeline
from tableside_hardware.display import Display
from tableside_rules.game import Json
from tableside_vision.read.look import Look

WARM_UP = 4
"""Frames in which a watcher that joins in the middle finds its feet."""


def differences(
    recording: Recording, games: Mapping[str, Game[Any]], displays: Sequence[Display] = ()
) -> Iterator[str]:
    """Each reading that differs, and each point where the game parts from the recorded one.

    Raises RecordingError, RulesError or PictureError.
    """
    if recording.excerpt:
        yield from _readings(recording)
        return
    box = _box(recording, games)
    loop, rereader = Loop(box, displays), Rereader(recording, box.camera_request().area)
    parted = False
    for index, line in enumerate(recording.lines):
        if "frame" in line:
            loop.feed(seen := rereader.sighting(index))
            yield from _misread(seen.look, line)
        elif "press" in line:
            loop.feed(Press(line["press"]))
        elif "order" in line:
            loop.feed(Order(line["order"]))
        elif "thought" in line:
            answer = next((it for it in recording.lines[index + 1 :] if "frame" not in it), {})
            loop.feed(
                AdviceReady(
                    None if "order" in answer and "tap" not in answer["order"] else answer.get("position")
                )
            )
        elif "view" in line:
            view = line["view"]
            loop.feed(SetUpView(view["task"], corners=tuple(view["corners"]), adjustable=view["adjustable"]))
        else:
            rereader = Rereader(recording, box.camera_request().area)
            loop.feed(CameraNews(line["camera"], bool(line.get("absent")), "no camera"))
        if "position" in line:
            unlike = list(_differences(box.position(), line["position"], "state"))
            if unlike and not parted:
                yield f"{_where(line)}: {'; '.join(unlike)}"
            parted = bool(unlike)


def _readings(excerpt: Recording) -> Iterator[str]:
    """An excerpt lacks the start of the evening, so only its frames can be gone over again."""
    is_cut = any("truth" in line for line in excerpt.lines)
    for line, seen in islice(sightings(excerpt), 0 if is_cut else WARM_UP, None):
        if not is_cut:
            yield from _misread(seen.look, line)
        elif "truth" in line and values_in(seen.look) != sorted(line["truth"]):
            truth = " ".join(map(str, line["truth"]))
            yield f"{_where(line)}: saw {_sight(describe(seen.look))}; the dice showed {truth}"


def _where(line: Json) -> str:
    return f"{line['at']:.1f} s, {line.get('frame') or line.get('press') or line.get('order') or 'camera'}"


def _misread(look: Look, line: Json) -> Iterator[str]:
    recorded = {
        key: sorted(it, key=str) if isinstance(it, list) else it for key, it in (line["saw"] or {}).items()
    }
    if (describe(look) or {}) != recorded:
        yield f"{_where(line)}: saw {_sight(describe(look))}; recorded {_sight(line['saw'])}"


def _box(recording: Recording, games: Mapping[str, Game[Any]]) -> Box:
    start_up, resumed = recording.start_up, None
    if start_up.game not in games:
        raise RecordingError(f"{recording.folder} is a game of {start_up.game!r:.40}: install that")
    games = {name: copy(game) for name, game in games.items()}
    for game in games.values():
        game.recording_version = start_up.version
    save_folder = SaveFolder(recording.folder / FOLDER, read_only=True) if start_up.version > 1 else None
    if save_folder:
        with suppress(SaveError):  # nor was it resumed at the table
            resumed = Timeline.load(save, games) if (save := save_folder.latest()) else None
    elif (save := SaveFile(recording.folder / RESUMED, read_only=True)).exists():
        try:
            resumed = Timeline.load(save, games)
        except SaveError as error:
            raise RecordingError(str(error)) from error
    games[start_up.game].rules.start(start_up.setup)
    return GuardedBox(games[start_up.game], start_up, games=games, resumed=resumed, save_folder=save_folder)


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
