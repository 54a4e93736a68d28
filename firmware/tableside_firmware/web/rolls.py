"""Rolls that other programs have asked of the dice tray. They wait here until the tray is free."""

import secrets
from collections import deque
from threading import Lock

from tableside_firmware.inputs import Order
from tableside_firmware.web.snapshot import Snapshot
from tableside_rules.game import Json

TRAY = "dice"
MOST_WAITING, REMEMBERED = 20, 1000


class Rolls:
    def __init__(self) -> None:
        self.lock = Lock()
        self.waiting: deque[tuple[str, str]] = deque()
        """The id and formula of each. The first stays until a snapshot shows it."""
        self._answers: dict[str, Json | None] = {}

    def add(self, formula: str) -> str | None:
        """Its id, unless too many are waiting."""
        with self.lock:
            if len(self.waiting) >= MOST_WAITING:
                return None
            self.waiting.append((asker := secrets.token_hex(8), formula))
            self._answers[asker] = None
            for oldest in list(self._answers)[:-REMEMBERED]:
                del self._answers[oldest]
            return asker

    def next_order(self, now: Snapshot) -> Order | None:
        """For the loop. It never breaks into a menu, or a throw that is half made."""
        if not self.waiting or now.game.name != TRAY or now.in_menu:
            return None
        busy = now.steps and (now.state.formula or now.steps[-1].held)
        return (
            None
            if busy and now.cues.in_play
            else Order({"asked": None if busy else " ".join(self.waiting[0])})
        )

    def answer(self, asker: str, now: Snapshot) -> Json | None:
        """Once it has been given out it stands, whatever is corrected or undone."""
        with self.lock:
            if self._answers.get(asker) is None and now.game.name == TRAY:
                for event in (event for step in reversed(now.steps) for event in step.events):
                    if event.get("id") == asker:
                        self._answers[asker] = {"dice": event["dice"], "total": event["total"]}
                        break
            return self._answers.get(asker)

    def is_on_show(self, asker: str, now: Snapshot) -> bool:
        return now.game.name == TRAY and bool(now.steps) and now.state.asker == asker

    def knows(self, asker: str) -> bool:
        return asker in self._answers
