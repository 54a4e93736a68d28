"""Playing by program: a request a line out, an answer a line in."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO, TextIO

from tableside_firmware.match.match import Match
from tableside_firmware.storage.timeline import Timeline
from tableside_rules.game import End, Json, RulesError

MAX_LINE = 65_536


def play_by_lines(timeline: Timeline[Any], source: BinaryIO, out: TextIO) -> None:
    """Until the game or the input ends."""

    def say(message: Json) -> None:
        print(json.dumps(message), file=out, flush=True)

    def ask() -> None:
        say(timeline.request.to_json() | {"state": timeline.position(), "events": timeline.steps[-1].events})

    timeline.store()
    ask()
    lines = _lines(source)
    while not isinstance(timeline.request, End) and (line := next(lines, None)):
        try:
            _answer(Match(timeline), _parse(line))
        except RulesError as error:
            say({"error": str(error)})
        else:
            ask()


def _lines(source: BinaryIO) -> Iterator[bytes]:
    """Blank lines are passed over, and a long one is cut just past the limit."""
    while line := source.readline(MAX_LINE + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = source.readline(MAX_LINE)
        if line.strip():
            yield line


def _parse(line: bytes) -> Any:
    if len(line) > MAX_LINE:
        raise RulesError(f"an answer is at most {MAX_LINE} bytes long")
    try:
        return json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        mend = 'give a choice in double quotes, or dice as in {"attack": [2, 5]}'
        raise RulesError(f"{line.decode(errors='replace').strip()!r:.40} is not JSON: {mend}") from error


def _answer(match: Match[Any], answer: Any) -> None:
    last = len(match.timeline.steps) - 1
    if answer == "redo" and match.timeline.undone:
        match.go_to(last + 1)
    elif answer != "undo":
        match.answer(answer)
    elif last:
        match.go_to(last - 1)
    else:
        raise RulesError("there is no answer to take back yet")
