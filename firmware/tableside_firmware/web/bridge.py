"""Between the loop and the server's threads: requests queue up on the way in, and snapshots go out."""

import logging
import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Condition
from typing import TYPE_CHECKING, NamedTuple

from PIL.Image import Image

from tableside_firmware.box.box import Box
from tableside_firmware.inputs import Input, Order, Press, Sighting
from tableside_firmware.web.rolls import Rolls
from tableside_firmware.web.snapshot import Snapshot, snapshot
from tableside_rules.game import RulesError

if TYPE_CHECKING:
    from tableside_firmware.camera.uploads import Uploads
    from tableside_firmware.sim.virtual.table import VirtualTable

ANSWER_SECONDS = 5
log = logging.getLogger(__name__)


class TooLate(Exception):
    """The box has moved on from the prompt that a request was meant for."""


class Published(NamedTuple):
    version: str
    prompt: str
    snapshot: Snapshot


class Bridge:
    """`note` and `requests` are for the loop, and never wait. The rest is for the server."""

    def __init__(self, box: Box, picture: Image, virtual: "VirtualTable | None" = None) -> None:
        self.virtual, self.pairing, self.save_folder = (
            virtual,
            box.context.files.pairing,
            box.context.files.saves,
        )
        self.started = _token()
        """By which a page can tell that the box has been restarted."""
        self.photo: Callable[[], Future[bytes]] | None = None
        self.rolls = Rolls()
        self.uploads: Uploads | None = None
        """If a phone is to be the camera."""
        self._box, self._changed = box, Condition()
        self._queue: SimpleQueue[tuple[str, Press | Order, Future[str]]] = SimpleQueue()
        self.latest = Published(_token(), _token(), first := snapshot(box, picture, None, None))
        self._lay_table(first)

    def note(self, happened: Input | None, picture: Image) -> None:
        try:
            self._publish(happened, picture)
        except Exception:
            log.exception("the page cannot follow the game")
            self.latest = self.latest._replace(prompt=_token())

    def requests(self) -> Iterator[Press | Order]:
        """Those that still answer the prompt on show. Each is to be played before the next is taken."""
        if self.virtual and self.virtual.settle(read=False):
            self.touch()
        if order := self.rolls.next_order(self.latest.snapshot):
            yield order
            if order.details["asked"]:
                self.rolls.waiting.popleft()
        for _ in range(self._queue.qsize()):
            prompt, wanted, outcome = self._queue.get()
            if not outcome.set_running_or_notify_cancel():
                continue
            try:
                if prompt != self.latest.prompt:
                    raise TooLate
                if isinstance(wanted, Order):
                    self._box.check(wanted)
            except Exception as refusal:
                outcome.set_exception(refusal)
            else:
                yield wanted
                outcome.set_result(self.latest.prompt)

    def ask(self, prompt: str, wanted: Press | Order) -> str:
        """Have it played, and return the prompt that follows. Raises TooLate or RulesError."""
        outcome: Future[str] = Future()
        self._queue.put((prompt, wanted, outcome))
        try:
            return outcome.result(ANSWER_SECONDS)
        except TimeoutError as error:
            if outcome.cancel():
                raise RulesError("the box is busy: try again") from error
            return outcome.result(10 * ANSWER_SECONDS)

    def after(self, version: str, seconds: float) -> Published:
        """The latest, once it is no longer that version or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.latest.version != version, seconds)
            return self.latest

    def touch(self) -> None:
        """Something that the page shows has changed outside the box."""
        with self._changed:
            self.latest = self.latest._replace(version=_token())
            self._changed.notify_all()

    def _lay_table(self, now: Snapshot) -> None:
        if self.virtual:
            from tableside_firmware.web.virtual import set_out  # a real box has no use for the renderer

            set_out(self.virtual, now, afresh=True)

    def _publish(self, happened: Input | None, picture: Image) -> None:
        if not self._box.asking().joining:
            self.pairing.withdraw()
        before = self.latest.snapshot
        now = snapshot(self._box, picture, happened, before)
        if now.match is not before.match or now.game is not before.game:
            self._lay_table(now)
        moved_on = isinstance(happened, Press | Order) or now.asking.key != before.asking.key
        with self._changed:
            self.latest = Published(_token(), _token() if moved_on else self.latest.prompt, now)
            if self.virtual and isinstance(happened, Sighting):
                self.virtual.settle(read=bool(happened.look.throw or happened.look.muddled))
            self._changed.notify_all()


def _token() -> str:
    """Not a count, which would come round again after a restart."""
    return secrets.token_hex(6)
