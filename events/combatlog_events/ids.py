"""Ids: `1.allen.2` is Allen's second action of turn 1, and `1.allen.2.soak` a roll within it."""

import re
import unicodedata
from functools import lru_cache
from zlib import crc32

IN_SECRET = "h"  # before its series, so that a secret line leaves no gap among the open ones

_DEFENCE = re.compile(r"^((?:[^.]+\.){3})(?:parry|block)\b")


def slug(name: str) -> str:
    """A name as one lower-case word that is easy to type. Other scripts keep their letters."""
    letters = []
    for char in unicodedata.normalize("NFC", name.casefold()):
        base = unicodedata.normalize("NFD", char)[0]
        if base.isascii() and base.isalnum():
            letters.append(base)
        elif unicodedata.category(char)[0] in "LNM":
            letters.append(char)
        elif char not in "'’":
            letters.append(" ")
    return "-".join("".join(letters).split())


def fight_name(title: str) -> str:
    """Its slug; or, for a title with no letters, a name that no other such title has."""
    signs = "".join(unicodedata.normalize("NFC", title).split())
    return slug(title) or f"fight-{crc32(signs.encode(errors='replace')):08x}"


def withdrawn(roll: str, revision: int) -> str:
    """The id of a roll that was last in `revision`, where its own may now mean another."""
    return f"{roll}@{revision}"


def is_withdrawn(roll: str) -> bool:
    return "@" in roll


def series_of(id: str) -> str:
    """The letters before a line's number: `r` in `1.ana.r2`. Each series is counted apart."""
    return unnumbered(id).rpartition(".")[2]


def unnumbered(id: str) -> str:
    """What `1.ana.r1` and `1.ana.r2` have in common."""
    return id.rstrip("0123456789")


def dice_line_id(action: str, purpose: str, nth: int) -> str:
    return f"{action}.{purpose}#{nth}"


def turn_of(id: str) -> int:
    return int(id.partition(".")[0])


def declaration_of(id: str) -> str:
    """The id of the line that a roll or a dice line belongs to."""
    parts = id.split(".")[:3]
    return ".".join(parts[:2] if parts[2:] and parts[2].startswith("initiative") else parts)


@lru_cache(maxsize=4096)
def roll_key(id: str) -> str:
    """What dice are bound to. Dodge, parry and block share a key, as rulesets swap them."""
    return _DEFENCE.sub(r"\1dodge", id)
