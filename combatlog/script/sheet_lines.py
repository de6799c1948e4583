"""The properties on a `character` line."""

from itertools import pairwise
from typing import Any, get_args

from attrs import evolve

from combatlog import limits
from combatlog.script.cursor import Cursor
from combatlog.script.gear_lines import properties
from combatlog.script.glossary import Glossary
from combatlog.script.lineage import read_lineage
from combatlog.script.slots import position
from combatlog.script.tactics import read_tactics
from combatlog.script.text import Misread
from combatlog_events.sheet import HARMS, LEVELS, Kind, Sheet

KINDS: tuple[Kind, ...] = get_args(Kind)
WORDS = (
    *("side", "player", "generation", "blood", "ambidextrous", "wears", "wounds", "extra"),
    *("at", "condition", "ammo"),
)


def with_properties(cursor: Cursor, glossary: Glossary, sheet: Sheet) -> Sheet:
    stated: set[str] = set()
    for _ in properties(cursor):
        sheet = evolve(sheet, **_property(cursor, glossary, sheet, stated))
    return sheet


def _property(cursor: Cursor, glossary: Glossary, sheet: Sheet, stated: set[str]) -> dict[str, Any]:
    if kind := cursor.one_of(KINDS):
        return {"kind": kind}
    if (described := _description(cursor, glossary, sheet)) is not None:
        return described
    if cursor.peek() == "blood" and cursor.peek(1) == "pool":
        cursor.at += 2
        return _blood(cursor, sheet)
    is_trait = cursor.peek() == "blood" and cursor.peek(1).isalpha()  # such as Blood Magic
    word = None if is_trait else cursor.one_of(WORDS)
    cursor.take(":")
    match word:
        case None:
            return _trait(cursor, glossary, sheet, stated)
        case "side" | "player":
            return {word: _as_first_written(_name_alone(cursor, glossary), word, glossary)}
        case "generation":
            return {word: cursor.number(1, 20)}
        case "blood":
            return _blood(cursor, sheet)
        case "wears":
            return {word: cursor.new_names()}
        case "wounds":
            return {word: sheet.wounds | _counts(cursor, HARMS)}
        case "extra":
            return {"extra_boxes": sheet.extra_boxes | _counts(cursor, LEVELS[:-1])}
        case "at":
            return {"position": position(cursor)}
        case "condition":
            return {
                "conditions": tuple(dict.fromkeys((*sheet.conditions, glossary.condition(cursor))))
            }
        case "ammo":
            gun = cursor.named(glossary.weapons, "weapon")
            return {word: sheet.ammo | {gun: cursor.number()}}
    return {"ambidextrous": True}


def _description(cursor: Cursor, glossary: Glossary, sheet: Sheet) -> dict[str, Any] | None:
    if tactics := read_tactics(cursor, sheet.tactics):
        return {"tactics": tactics}
    if cursor.take("inferred"):
        return {"inferred": True}
    if word := cursor.one_of(("knows", "carries")):
        return {word: (*getattr(sheet, word), *cursor.new_names())}
    if cursor.take("specialty"):
        trait = glossary.trait(cursor)
        cursor.expect(":")
        return {"specialties": sheet.specialties | {trait: cursor.new_name()}}
    return read_lineage(cursor)


def _trait(cursor: Cursor, glossary: Glossary, sheet: Sheet, stated: set[str]) -> dict[str, Any]:
    trait = glossary.trait(cursor, also=(*WORDS, *KINDS))
    resource = {"Willpower": "willpower", "Rage": "rage", "Gnosis": "gnosis"}.get(trait)
    fraction = cursor.fraction() if resource else None
    if fraction is None and not cursor.take(":") and not cursor.at_number():
        cursor.fail(f"the dots in {trait}")
    left, dots = fraction or (None, cursor.number(0, limits.DOTS))
    if trait in stated and sheet.traits[trait] != dots:
        raise Misread(f"{trait} is given twice, as {sheet.traits[trait]} and as {dots}", cursor.at)
    stated.add(trait)
    points = {name: each for name, each in sheet.points.items() if name != resource}
    return {
        "traits": sheet.traits | {trait: cursor.within(dots, 0, limits.DOTS)},
        "points": points if left is None or left == dots else {**points, resource: left},
    }


def _blood(cursor: Cursor, sheet: Sheet) -> dict[str, Any]:
    left, _ = cursor.fraction() or (cursor.number(), None)  # the generation says what it holds
    return {"points": {**sheet.points, "blood": left}}


def _counts(cursor: Cursor, words: tuple[str, ...]) -> dict[Any, int]:
    counts = {}
    while True:
        number = cursor.number(0, limits.DOTS)
        counts[cursor.expect(*words)] = number
        if not cursor.peek(cursor.peek() in ("and", ",")).isdecimal():
            return counts
        cursor.one_of(("and", ","))


def _name_alone(cursor: Cursor, glossary: Glossary) -> str:
    """With its comma forgotten, `side gang Brawl 3` would leave Brawl at nothing."""
    start, name = cursor.at, cursor.new_name()
    for word, dots in pairwise(cursor.tokens[start + 1 : cursor.at]):
        if dots.key[0].isdecimal() and (word.key in WORDS or glossary.traits.find(word.text)):
            raise Misread(f"a comma is missing before `{word.text} {dots.text}`", cursor.at)
    return name


def _as_first_written(name: str, field: str, glossary: Glossary) -> str:
    """`side Gang` and `side gang` are one side."""
    others = (getattr(sheet, field) or "" for sheet in glossary.sheets.values())
    return next((other for other in others if other.casefold() == name.casefold()), name)
