"""Finds the answers that led to a recorded position, so that a replay takes the same advice."""

import heapq
import json
from collections.abc import Iterator
from typing import Any

from tableside_firmware.game import Option
from tableside_firmware.match.match import Match
from tableside_rules.game import Choice, Json

MOST_TRIED = 400


def retraced(match: Match[Any], position: Json) -> Option | None:
    """The nearest misses are tried further first."""
    rules, wanted = match.game.rules, set(_facts(position))
    queue: list[tuple[int, int, tuple[str, ...], Any]] = [(0, 0, (), match.timeline.state)]
    tried = 0
    while queue and tried < MOST_TRIED:
        _, _, answers, state = heapq.heappop(queue)
        for answer in request.options if isinstance(request := rules.request(state), Choice) else ():
            trial, given, tried = match.trial(), (*answers, answer), tried + 1
            option = next(
                (it for it in match.prompt.options if it.answers == given),
                Option("Advice", "", answers=given),
            )
            trial.take(option)
            if not (misses := len(wanted ^ set(_facts(json.loads(json.dumps(trial.timeline.position())))))):
                return option
            heapq.heappush(queue, (misses, tried, given, rules.answer(state, answer)[0]))
    return None


def _facts(value: object, path: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _facts(each, f"{path}.{key}")
    elif isinstance(value, list):
        for place, each in enumerate(value):
            yield from _facts(each, f"{path}.{place}" if isinstance(each, dict) else path)
    else:
        yield f"{path}={value}"
