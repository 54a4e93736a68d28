"""Cuts one throw out of a recording, with what its dice really showed, as a test for the reader."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tableside_firmware.sim.rereading import sightings
from tableside_firmware.storage.recording import INDEX, Recording, RecordingError, header, json_line
from tableside_rules.game import Json
from tableside_vision.read.look import Look

log = logging.getLogger(__name__)


def cut(recording: Recording, out: Path, frame: str = "", values: Sequence[int] = ()) -> Json:
    """By default the last throw that was corrected. Returns its line. Raises RecordingError and OSError."""
    corrected = dict(corrections(recording))
    frame = frame or next(reversed(corrected), "")
    index = next((at for at, line in enumerate(recording.lines) if line.get("frame") == frame), None)
    if index is None:
        lacking = f"no frame {frame!r:.40}" if frame else "no throw that was corrected"
        raise RecordingError(f"{recording.folder} has {lacking}: name one with --frame, and its --dice")
    if not (truth := sorted(values) or corrected.get(frame)):
        raise RecordingError(f"the throw in {frame} was never corrected: give what it showed with --dice")
    if not recording.lines[index]["saw"]:
        read = [it["frame"] for it in recording.lines if "dice" in (it.get("saw") or ())]
        log.warning(
            "nothing was read in %s; the last throws were in %s", frame, ", ".join(read[-5:]) or "none"
        )
    if out.exists() and any(out.iterdir()):
        raise RecordingError(f"{out} is not empty: cut into a new folder")
    *lead_in, last = _fewest_frames(recording, index)
    lines = [*lead_in, last | {"truth": truth}]
    out.mkdir(parents=True, exist_ok=True)
    for name in (Path(line["frame"]).name for line in lines):
        (out / name).write_bytes((recording.folder / name).read_bytes())
    first = header(replace(recording.start_up, setup={}, other_setups={})) | {"excerpt": True}
    (out / INDEX).write_text("".join(map(json_line, (first, *lines))), encoding="utf-8")
    return lines[-1]


def corrections(recording: Recording) -> Iterator[tuple[str, list[int]]]:
    """Each frame whose throw the player corrected, and the values that they gave."""
    frames = {}
    for line in recording.lines:
        if "frame" in line:
            frames[line["seconds"]] = line["frame"]
        match line.get("corrected"):
            case {"seconds": seconds, "values": list(values)} if seconds in frames:
                yield frames[seconds], values


def values_in(look: Look) -> list[int]:
    return sorted(die.value for die in look.throw.dice) if look.throw else []


def _fewest_frames(recording: Recording, index: int) -> list[Json]:
    """Of those up to that line, enough for a watcher that starts afresh to see the throw."""
    since = max((at for at in range(index) if "camera" in recording.lines[at]), default=0)
    keys = ("at", "frame", "seconds", "saw")
    frames = [{key: it[key] for key in keys} for it in recording.lines[since : index + 1] if "frame" in it]
    for count in (3, 4, 6, 8, 12, 20):
        *_, (_, last) = sightings(recording.with_lines(frames[-count:]))
        if last.look.throw and len(last.look.throw.dice) == len((frames[-1]["saw"] or {}).get("dice", ())):
            break
    return frames[-count:]
