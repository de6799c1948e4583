"""`weapon`, `manoeuvre` and `armour` lines."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from combatlog import limits
from combatlog.errors import CombatlogError
from combatlog.rules.gear import design_penalty
from combatlog.rules.told import told_fault
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.loads import read_load
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.text import Misread
from combatlog_events.gear import Armour, Quality, Weapon
from combatlog_events.sheet import HARMS

KINDS = ("melee", "gun", "heavy", "bow", "grenade")
QUALITIES: tuple[Quality, ...] = get_args(Quality)
# The figures that are written as `NAME N`, with the least that each can be.
FIGURES = {
    "damage": -limits.DOTS,
    "clip": 1,
    "range": 0,
    "recoil": 0,
    "impact": 1,
    "reach": 0,
    "initiative": -limits.DOTS,
    "accuracy": -limits.DOTS,
    "move": -limits.DOTS,
    "heat": 2,
    "ignites": 0,
}
_RATINGS = {"B": "bashing", "L": "lethal", "A": "ballistic"}  # A is for archery
_LETTERED = re.compile(r"([BLA]) *:? *(\d{1,4})\b", re.IGNORECASE)
_DEXTERITY = re.compile(
    r"(?:- *|(?=0))(\d{1,4}) *dex(?:terity)?\b|dex(?:terity)? *:? *(?:- *|(?=0))(\d{1,4})\b",
    re.IGNORECASE,
)


def properties(cursor: Cursor) -> Iterator[None]:
    """Stops at the start of each property that is left on the line."""
    while True:
        while cursor.one_of(",;"):
            pass
        if not cursor.peek():
            return
        yield


def read_weapon(cursor: Cursor) -> Weapon:
    return _weapon(cursor, {"kind": cursor.expect(*KINDS)})


def read_manoeuvre(cursor: Cursor, glossary: Glossary) -> Weapon:
    fields = {"kind": "manoeuvre", "ability": glossary.trait(cursor)}
    if cursor.take("+"):
        fields |= {"attribute": fields["ability"], "ability": glossary.trait(cursor)}
    return _weapon(cursor, fields)


def read_armour(cursor: Cursor) -> Armour:
    """`1 0 1, penalty 1`; or as the house rules have it, `-1Dex, B1, L0, A1`."""
    fields: dict[str, Any] = _dexterity_penalty(cursor)
    fields |= _ratings(cursor)
    ratings = [fields[rating] for rating in _RATINGS.values()]
    for _ in properties(cursor):
        if penalty := _dexterity_penalty(cursor):
            fields |= penalty
            continue
        match cursor.expect("penalty", "light", "mass-produced", "fitted for", "first aid"):
            case "penalty":
                fields["penalty"] = abs(cursor.number(-limits.DOTS, limits.DOTS))
            case "light":
                fields["light"] = True
            case "mass-produced":
                fields["mass_produced"] = True
            case "fitted for":
                fields["fitted_for"] = cursor.new_name()
            case "first aid":
                fields["first_aid"] = cursor.number(-limits.DOTS, limits.DOTS)
    if "penalty" not in fields:
        try:
            fields["penalty"] = design_penalty(*ratings)
        except CombatlogError as error:
            raise Misread(str(error), cursor.at) from None
    return Armour(**fields)


def _dexterity_penalty(cursor: Cursor) -> dict[str, int]:
    found = cursor.match(_DEXTERITY)
    return {"penalty": cursor.within(int(found[1] or found[2]), 0, limits.DOTS)} if found else {}


def _ratings(cursor: Cursor) -> dict[str, int]:
    """In their order, unless each has its letter."""
    ratings: dict[str, int] = {}
    for rating in _RATINGS.values():
        cursor.take(",")
        if found := cursor.match(_LETTERED):
            rating, dots = _RATINGS[found[1].upper()], cursor.within(int(found[2]), 0, limits.DOTS)
        else:
            dots = cursor.number(0, limits.DOTS)
        if rating in ratings:
            raise Misread(f"the {rating} rating is given twice", cursor.at)
        ratings[rating] = dots
    return ratings


def _weapon(cursor: Cursor, fields: dict[str, Any]) -> Weapon:
    words, qualities = (*FIGURES, *HARMS, *QUALITIES, "difficulty", "rate"), set[str]()
    for _ in properties(cursor):
        if cursor.take("loaded with"):
            qualities.add(read_load(cursor))
            continue
        if cursor.take("told") or ("told" in fields and cursor.peek() == '"'):
            fields["told"] = (*fields.get("told", ()), _told(cursor))
            continue
        word = cursor.one_of(words) or cursor.fail("a weapon's property", words)
        cursor.take(":")
        if word in FIGURES:
            most = limits.NUMBER if word in ("clip", "range", "reach") else limits.DOTS
            fields[word] = cursor.number(FIGURES[word], most)
        elif word in HARMS:
            fields["harm"] = word
        elif word == "rate":
            fields |= _rate(cursor)
        elif word != "difficulty":
            qualities.add(word)
        elif cursor.at_sign():
            fields["harder"] = cursor.number(-limits.DOTS, limits.DOTS)
        else:
            fields["difficulty"] = cursor.number(1, limits.DOTS)
    return Weapon(**fields, qualities=tuple(each for each in QUALITIES if each in qualities))


def _told(cursor: Cursor) -> str:
    cursor.take(":")
    phrase = cursor.quotation() or cursor.fail("a phrase in quotation marks")
    if fault := told_fault([phrase], of_a_weapon=True):
        raise Misread(fault, cursor.at)
    return phrase


def _rate(cursor: Cursor) -> dict[str, int]:
    fraction = cursor.fraction()
    if fraction is None:
        return {"rate": cursor.number(1, limits.SHOTS)}
    if fraction[0] != 1 or not fraction[1]:
        raise Misread("a slow rate is written 1/N, for one shot in N actions", cursor.at)
    return {"actions": fraction[1]}
