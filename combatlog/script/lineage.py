"""What a character is: kind, clan or tribe, and breed."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from combatlog.rules.lineage import AUSPICES, CLANS, KIND_WORDS, TRIBES
from combatlog.script.cursor import Cursor, Names
from combatlog_events.sheet import Breed

BREEDS: tuple[Breed, ...] = get_args(Breed)


def _by_any_name(table: Mapping[Any, Iterable[str]]) -> Names:
    names = Names(table)
    for name, others in table.items():
        for other in others:
            names.add(name, spelled=other)
    return names


KIND_NAMES = _by_any_name(KIND_WORDS)
CLAN_NAMES = _by_any_name(CLANS | TRIBES)
AUSPICE_NAMES = Names(AUSPICES)


def read_lineage(cursor: Cursor) -> dict[str, Any] | None:
    """`Brujah`, `clan Brujah`, `breed homid` and the like; but `Clan Lore 2` is a trait."""
    start = cursor.at
    fields = _lineage(cursor)
    if fields is None:
        cursor.at = start
    return fields


def _lineage(cursor: Cursor) -> dict[str, Any] | None:
    label = cursor.one_of(("clan", "tribe", "bloodline", "breed", "auspice"))
    cursor.take(":")
    fields: dict[str, Any]
    if breed := cursor.one_of(BREEDS):
        fields = {"breed": breed}
    elif cursor.name(AUSPICE_NAMES):
        fields = {}
    elif clan := cursor.name(CLAN_NAMES):
        cursor.take("antitribu")
        fields = {"clan": clan}
    elif label in ("clan", "tribe", "bloodline") and (own := cursor.phrase(before_number=True)):
        fields = {"clan": own}
    elif label == "breed" and cursor.peek().isalpha() and not cursor.peek(1).isdecimal():
        cursor.fail("homid, metis or lupus", BREEDS)
    else:
        return None
    cursor.take(":")
    is_rated = cursor.at_number() or (cursor.peek() == "lore" and cursor.peek(1).isdecimal())
    return None if is_rated else fields
