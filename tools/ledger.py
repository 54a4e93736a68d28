"""Keeps a soak's results under build/, so that a stopped run carries on."""

import hashlib
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

BUILD = Path(__file__).resolve().parents[1] / "build"


def results(name: str, run: Callable[[int], dict], numbers: Sequence[int], jobs: int) -> Iterator[dict]:
    """`run` of each number, stored ones first. A change to any code that is loaded starts a new ledger."""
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
    ours = ("tableside_", "tools.", "__main__")
    code = {Path(module.__file__) for name, module in list(sys.modules.items()) if name.startswith(ours)}
    models = {model for path in code for model in path.parent.glob("models/*.onnx")}
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(code | models))).hexdigest()[:10]
