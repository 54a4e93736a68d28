"""The fonts that training sets numerals in. They are Debian's, whose packages bring their licences."""

import re
from functools import cache
from pathlib import Path

PACKAGES = (
    "adf-baskervald adf-gillius adf-ikarius adf-universalis b612 cabin cantarell comic-neue "
    "crosextra-caladea crosextra-carlito dejavu-core dosis karla lato league-spartan liberation2 "
    "linuxlibertine oldstandard play quicksand roboto-slab routed-gothic urw-base35 yanone-kaffeesatz"
)
_UNLIKE_DICE = re.compile(r"D050000L|Symbols|Z003|_[IK]\.|Hairline|Thin|ExtraLight|Black")
_SLANTED = re.compile(r"Italic|Oblique|It\.|I\.|italic")
_PLAIN = re.compile(r"NimbusSans|LiberationSans|URWGothic")
"""Most real dice are set in something like these."""


@cache
def fonts_in(folder: Path) -> list[str]:
    """Each as often as it should be drawn."""
    found = [
        it for it in sorted(folder.rglob("*.[ot]tf")) if it.is_file() and not _UNLIKE_DICE.search(it.name)
    ]
    return [
        str(it)
        for it in found
        for _ in range(1 if _SLANTED.search(it.name) else 20 if _PLAIN.search(it.name) else 4)
    ]
