"""Keeps a soak's results under build/, so that a stopped run carries on."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"


def results(name: str, run: Callable[[int], dict], numbers: Sequence[int], jobs: int) -> Iterator[dict]:
    """`run` of each number, stored ones first. A change to any code, model or layout starts a new ledger."""
    path = BUILD / f"{name}-{_fingerprint()}.jsonl"
    text = path.read_text() if path.exists() else ""
    BUILD.mkdir(exist_ok=True)
    path.write_text(text := text[: text.rfind("\n") + 1])  # a kill can leave half a line
    stored = dict(map(json.loads, text.splitlines()))
    yield from (stored[number] for number in numbers if number in stored)
    left = [number for number in numbers if number not in stored]
    with ProcessPoolExecutor(jobs) as pool:
        for number, record in zip(left, pool.map(run, left), strict=True):
            with path.open("a") as file:
                print(json.dumps([number, record]), file=file)
            yield record


def _fingerprint() -> str:
    """Of whole packages, since some code is imported only when it is needed, or by another process."""
    folders = sorted([*ROOT.glob("*/tableside_*"), ROOT / "tools"])
    files = (path for folder in folders for path in sorted(folder.rglob("*.*")) if path.suffix != ".pyc")
    return hashlib.sha256(b"".join(path.read_bytes() for path in files if path.is_file())).hexdigest()[:10]
