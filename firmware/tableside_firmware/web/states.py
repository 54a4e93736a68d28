"""Puts each version of the box into JSON once, however many browsers want it, and each step once too."""

from operator import is_
from threading import Lock
from typing import Any

from tableside_firmware.storage.timeline import Step
from tableside_firmware.web.bridge import Bridge, Published
from tableside_firmware.web.shown import state_json, step_json
from tableside_firmware.web.snapshot import Snapshot
from tableside_firmware.web.virtual import table_json
from tableside_rules.game import Json

VERSIONS_KEPT = 100
"""A browser that is further behind gets the whole log."""


class States:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge, self._lock = bridge, Lock()
        self._state: Json = {}
        self._steps: tuple[Step[Any], ...] = ()
        self._log: list[Json] = []
        """Of those steps, which go on into the undone ones."""
        self._dice: object = None
        self._unchanged: dict[str, int] = {}
        """For each version that has been sent, how much of its log still holds."""

    def json(self, latest: Published, known: str | None) -> Json:
        """With a version that is `known`, the log has only what differs from that one's."""
        version, prompt, now = latest
        with self._lock:
            if version != self._state.get("version"):
                self._follow(version, now)
                virtual = self._bridge.virtual and table_json(self._bridge.virtual, now)
                self._state = {"version": version, "prompt": prompt, "virtual": virtual, **state_json(now)}
            state = self._state | {"started": self._bridge.started, "wantsPhone": bool(self._bridge.uploads)}
            if known is None:
                return state | {"log": self._log[: len(now.steps)]}
            first = self._unchanged.get(known, 0)
            return state | {"log": self._log[first:], "logFrom": first}

    def _follow(self, version: str, now: Snapshot) -> None:
        steps, dice = now.steps + now.undone, now.settings.dice
        alike = [*map(is_, steps, self._steps), False] if dice == self._dice else [False]
        kept = alike.index(False)
        self._log[kept:] = [step_json(now.game, dice, step) for step in steps[kept:]]
        self._steps, self._dice = steps, dice
        earlier = list(self._unchanged.items())[-VERSIONS_KEPT:]
        self._unchanged = {it: min(count, kept) for it, count in earlier} | {version: len(steps)}
