"""The WoD20 system's keys and names for traits, as a script names them."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path

from combatlog.importers.names import plain, shortened
from combatlog.rules.traits import KNOWN


def trait_named(key: str, among: Collection[str] = ()) -> str:
    """`animalken`, `wod.abilities.animalken` and `Tierkunde` are all Animal Ken.

    A name of two traits stays as it is, unless only one of them is `among` those expected.
    """
    word = last_part(key)
    meanings = _index(_folded).get(_folded(word)) or _index(squashed).get(squashed(word), set())
    if len(meanings) > 1:
        meanings = meanings.intersection(among)
    return next(iter(meanings)) if len(meanings) == 1 else shortened(plain(word.title()))


def last_part(key: str) -> str:
    """A sheet holds either a key into the language files, or whatever was typed."""
    return plain(key.rpartition(".")[2] if key.startswith("wod.") else key)


def squashed(name: str) -> str:
    """Without spaces, punctuation or accents."""
    return _folded(unicodedata.normalize("NFD", name))


def _folded(name: str) -> str:
    """An accent is all that tells Spanish Awareness from Portuguese Conscience."""
    return re.sub(r"[\W_]", "", name).casefold()


@cache
def _index(spelling: Callable[[str], str]) -> dict[str, set[str]]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    index: dict[str, set[str]] = {}
    for table in ({name: [name] for name in KNOWN}, *tables.values()):
        for trait, names in table.items():
            for name in names:
                index.setdefault(spelling(name), set()).add(trait)
    return index
