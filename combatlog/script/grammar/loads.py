"""What a gun is loaded with, as people put it."""

import re

from combatlog.script.lex.cursor import Cursor
from combatlog_events.gear import Load, Weapon

_KINDS: dict[Load, str] = {
    "silver": "silver",
    "incendiary": "incendiar(?:y|ies)",
    "dragon fire": "dragon(?:['’]?s)?[ -]?(?:breath|fire)",
    "plain": "plain|ordinary|normal|regular",
}
_KIND = "|".join(f"({pattern})" for pattern in _KINDS.values())
_ROUNDS = r" (?:rounds?|bullets?|ammo|ammunition|shells?|slugs?|shot|buckshot|bolts?|arrows?)"
_NAMED = re.compile(rf"(?:{_KIND})(?:{_ROUNDS})?\b", re.IGNORECASE)
_AMID_WORDS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?:loaded )?with (?:{_KIND})(?:{_ROUNDS})?\W*$",
        rf"[(\[,;] *(?:loaded with )?(?:{_KIND}) *(?:[)\],;]|$)",
        rf"\b(?:{_KIND}){_ROUNDS}\b",
    )
]


def read_load(cursor: Cursor) -> Load:
    found = cursor.match(_NAMED)
    return _load(found) if found else cursor.fail("a kind of round", _KINDS)


def load_in(description: str) -> Load | None:
    """`a pistol loaded with silver`, or `shotgun (incendiary shells)`. Not `a silver pistol`."""
    found = next(filter(None, (each.search(description) for each in _AMID_WORDS)), None)
    return _load(found) if found else None


def load_of(description: str, weapon: Weapon | None) -> Load | None:
    """Only what shoots has rounds."""
    return load_in(description) if weapon and not weapon.hand_to_hand else None


def _load(found: re.Match[str]) -> Load:
    return next(load for load, words in zip(_KINDS, found.groups(), strict=True) if words)
