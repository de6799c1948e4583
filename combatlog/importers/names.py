"""Other tools' names and text, cut to what a script can hold."""

import re
import unicodedata
from collections.abc import Callable, Hashable

from combatlog import limits

NOBODY = "Unknown"

_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # Discord shows these in `ansi` blocks
_HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")


def plain(text: str) -> str:
    """`text` on one line."""
    if not text.isprintable():
        text = _HALF_A_CHARACTER.sub("\ufffd", _UNSEEN.sub(" ", _COLOUR.sub("", text)))
    return " ".join(unicodedata.normalize("NFC", text).split())


def shortened(text: str, most: int = limits.NAME_LENGTH) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


class Register:
    """Hands out names that fit, numbering any that would otherwise be the same."""

    def __init__(self, key: Callable[[str], Hashable] = str) -> None:
        self._key = key
        self._taken: set[Hashable] = set()

    def reserve(self, name: str) -> None:
        self._taken.add(self._key(name))

    def new(self, wanted: str) -> str:
        wanted = plain(wanted) or NOBODY
        name, number = shortened(wanted), 1
        while self._key(name) in self._taken:
            number += 1
            stem = wanted.replace("#", "")  # a script would not look past it to the number
            name = f"{shortened(stem, limits.NAME_LENGTH - len(f' {number}'))} {number}".strip()
        self._taken.add(self._key(name))
        return name
