"""Reading the files that people edit, writing files whole, and saying when a write has failed."""

import errno
import logging
import os
import re
from contextlib import suppress
from pathlib import Path

MAX_BYTES = 100_000

log = logging.getLogger(__name__)


class Unsaved:
    """Whether a file lags behind what the box has shown. The cause is logged once, and not at each try."""

    def __init__(self, what: str) -> None:
        self.brief = ""
        """For the OLED. It is empty while all is well."""
        self._what = what

    def note(self, path: Path, cause: object) -> None:
        if not self.brief:
            log.warning("%s cannot be written (%s): the box goes on trying", path, cause)
        self.brief = f"{self._what} not saved"

    def clear(self) -> None:
        self.brief = ""


def decoded(raw: bytes) -> str:
    """Raises OSError."""
    from charset_normalizer import from_bytes

    readings = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    # Nearly anything is Windows-1252 as well.
    if (text := min(readings, key=lambda it: it.encoding == "cp1252", default=None)) is None:
        raise OSError(errno.EILSEQ, "it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(text)


def read_text(path: Path, if_missing: str) -> str:
    """With plain spaces and line ends. Raises OSError."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return if_missing
    if len(raw) > MAX_BYTES:
        raise OSError(errno.EFBIG, f"it is over {MAX_BYTES // 1000} kB, which no settings file is")
    return "\n".join(decoded(raw).replace("\xa0", " ").splitlines()) + "\n"


def plain_name(name: str) -> str:
    return re.sub(r"[ _'\u2019-]|\([0-9]+\)|(\.toml|\.txt)+$", "", name.lower())


def spellings_of(path: Path) -> list[Path]:
    """The files that may be meant as this one, such as `Paper_Mech.toml.txt`. Its own name comes first."""
    with suppress(OSError):
        alike = (it for it in path.parent.iterdir() if plain_name(it.name) == plain_name(path.name))
        return sorted((it for it in alike if ".toml" in it.name.lower()), key=lambda it: (it != path, it))
    return []


def write_text(path: Path, text: str) -> None:
    """Whole or not at all. Raises OSError."""
    path = path.resolve()  # or a link to it would be replaced
    path.parent.mkdir(parents=True, exist_ok=True)
    write_durably(draft := path.with_name(f".tableside-{path.name}.draft"), text.encode())
    draft.replace(path)
    sync_folder(path.parent)


def write_durably(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Make a rename in that folder outlast a pulled plug."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
