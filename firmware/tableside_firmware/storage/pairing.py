"""Which phones may see the box, and the code by which another joins. Any thread may call it."""

import hashlib
import json
import math
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock

from tableside_firmware.storage.files import Unsaved, write_text

VERSION = 1
DIGITS = 6
FREE_GUESSES = 5
FIRST_WAIT = 15
"""Seconds. It doubles with each further wrong guess, until the owner asks for a new code."""
PHONES_KEPT = 20
SECOND_TAP = 60
"""Seconds in which the phone that has just joined may send its code again."""


class WrongCode(Exception):
    """`wait` is the seconds until another guess will be looked at, if this one was not."""

    def __init__(self, wait: int = 0) -> None:
        super().__init__()
        self.wait = wait


class Pairing:
    def __init__(self, path: Path | None = None, clock: Callable[[], float] = time.monotonic) -> None:
        """The file holds only hashes, so a copy of it lets nobody in."""
        self.address = ""
        """Where a phone finds the page, such as "192.168.1.20:8421", while one can."""
        self.code = ""
        """Good for one phone, and only while the OLED shows it."""
        self._path, self._clock, self._lock = path, clock, Lock()
        self.unsaved = Unsaved("Phones")
        self._phones = _read(path) if path else []
        self._joined = ("", "", -math.inf)
        """The last phone's code and address, its key, and when it joined."""
        self._wrong, self._deaf_until = 0, -math.inf

    @property
    def phones(self) -> int:
        return len(self._phones)

    def invite(self) -> None:
        with self._lock:
            self.code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
            self._wrong, self._deaf_until = 0, -math.inf

    def withdraw(self) -> None:
        self.code = ""

    def join(self, guess: str, address: str = "") -> str:
        """The phone's own key. Raises WrongCode."""
        with self._lock:
            if (wait := self._deaf_until - self._clock()) > 0:
                raise WrongCode(math.ceil(wait))
            digits, code = "".join(str(int(it)) for it in guess if it.isdecimal()), self.code
            asker, key, joined = self._joined
            again = secrets.compare_digest(asker, f"{digits} {address}")
            if again and self._clock() < joined + SECOND_TAP and self.knows(key):
                return key
            if not (code and secrets.compare_digest(digits, code)):
                self._wrong += 1
                if self._wrong >= FREE_GUESSES:
                    self._deaf_until = self._clock() + FIRST_WAIT * 2 ** (self._wrong - FREE_GUESSES)
                raise WrongCode
            self.code, key = "", secrets.token_urlsafe(32)
            self._joined = f"{digits} {address}", key, self._clock()
            self._keep([*self._phones, _hashed(key)][-PHONES_KEPT:])
            return key

    def knows(self, key: str) -> bool:
        return _hashed(key) in self._phones

    def forget(self) -> None:
        with self._lock:
            self._keep([])

    def catch_up(self) -> None:
        if self.unsaved.brief:
            with self._lock:
                self._keep(self._phones)

    def _keep(self, phones: list[str]) -> None:
        self._phones = phones
        if self._path is None:
            return
        try:
            if phones:
                write_text(self._path, json.dumps({"version": VERSION, "phones": phones}, indent=2) + "\n")
            else:
                self._path.unlink(missing_ok=True)  # which works on a full disk too
        except OSError as error:
            self.unsaved.note(self._path, error.strerror)
        else:
            self.unsaved.clear()


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def _read(path: Path) -> list[str]:
    """If it is damaged, the phones have to join again."""
    with suppress(OSError, ValueError, RecursionError):
        match json.loads(path.read_bytes()):
            case {"version": 1, "phones": list(phones)}:
                return [str(phone) for phone in phones]
    return []
