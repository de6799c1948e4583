"""The narrator's phrases, and which of them comes next."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from combatlog.rules.told import SLOT
from combatlog.words import plain_verb

NAMES_THE_WEAPON, ENDS_ON_THE_TARGET = r"weapons?}", r"{target}$"
ABOUT = ("{summoned}", "{target")  # of a power's phrases, those that say what it was used on
_PHRASES = Path(__file__).parent / "phrases"


class Name(NamedTuple):
    """People in a phrase. How they are called depends on what has been said before."""

    party: tuple[str, ...]
    owns: bool = False


Words = list[str | Name]
Slots = Mapping[str, str | Name | None]


@cache
def _data(name: str) -> dict[str, Any]:
    return tomllib.loads((_PHRASES / f"{name}.toml").read_text(encoding="utf-8"))


def story_words() -> dict[str, Any]:
    return _data("story")


def power_words() -> dict[str, Any]:
    return _data("powers")


@cache
def weapon_words(sort: str) -> dict[str, list[str]]:
    row = _data("weapons")[sort]
    return {**(weapon_words(row["like"]) if "like" in row else {}), **row}


@cache
def sorts_of_weapons() -> dict[str, str]:
    """By the catalogue's names."""
    return {name: sort for sort, row in _data("weapons").items() for name in row.get("for", ())}


class Phrasebook:
    """It gives whichever phrase has been used least, so the same log always reads the same."""

    def __init__(self, seed: str) -> None:
        self._turn = crc32(seed.encode(errors="replace"))
        self._used = Counter[str]()

    def pick(
        self,
        phrases: Sequence[str],
        slots: Slots,
        *,
        liking: Sequence[str] = (),
        in_order: bool = False,
    ) -> str | None:
        """One whose slots can all be filled; and that matches each pattern of `liking`, if any."""
        fitting = [x for x in phrases if all(map(slots.get, _slots_in(x)))]
        for pattern in liking:
            fitting = [x for x in fitting if re.search(pattern, x)] or fitting
        if not fitting:
            return None
        first = 0 if in_order else self._turn % len(fitting)
        phrase = min([*fitting[first:], *fitting[:first]], key=self._used.__getitem__)
        self._used[phrase] += 1
        return phrase


def filled(phrase: str, slots: Slots, *, plural: bool = False) -> Words:
    if plural and not phrase.startswith("{"):
        verb, rest = phrase.partition(" ")[0].rstrip(","), phrase
        phrase = plain_verb(verb) + rest.removeprefix(verb)
    words: Words = []
    for place, piece in enumerate(SLOT.split(phrase)):
        if place % 2 and piece.startswith("+"):
            words.append(plain_verb(piece[1:]) if plural else piece[1:])
        elif piece:
            words.append(slots[piece] or "" if place % 2 else piece)
    return words


def _slots_in(phrase: str) -> list[str]:
    return [each for each in SLOT.findall(phrase) if not each.startswith("+")]
