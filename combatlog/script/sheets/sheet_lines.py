"""The properties on a `character` line."""

import re
from itertools import pairwise
from typing import Any, get_args

from attrs import evolve

from combatlog import limits
from combatlog.rules.traits import BACKGROUNDS
from combatlog.script.grammar import hiding
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.keywords import ON_A_SHEET
from combatlog.script.grammar.loads import read_load
from combatlog.script.grammar.slots import position
from combatlog.script.lex.cursor import PUNCTUATION, Cursor
from combatlog.script.lex.text import Misread
from combatlog.script.sheets.gear_lines import properties
from combatlog.script.sheets.labels import CARRIES, TOPICS, WEARS, Topic, label_at
from combatlog.script.sheets.lineage import read_lineage, with_kind
from combatlog.script.sheets.lingering import read_lingering
from combatlog.script.sheets.pronouns import PRONOUNS, WHICH_WILL_DO, pronoun_in
from combatlog.script.sheets.ratings import GENERATION, VALUE, rating_at, trait_called
from combatlog.script.sheets.sheet_traits import read_known_trait, read_own_trait
from combatlog.script.sheets.tactics import read_tactics
from combatlog_events.sheet import HARMS, LEVELS, Kind, Sheet

KINDS: tuple[Kind, ...] = get_args(Kind)
_LISTS = {
    "knows": "knows",
    **dict.fromkeys(CARRIES, "carries"),
    **dict.fromkeys(WEARS, "wears"),
}
_LABELLED_LISTS = {"gifts": "knows", "gear": "carries", "armour": "wears"}
_TACTICS = (
    "tactics",
    "tactic",
    "flees",
    "targets",
    "keeps",
    "favours",
    "favors",
    "prefers",
    "never",
)
_OPENINGS = frozenset(
    [*ON_A_SHEET, *_TACTICS, *(x.split()[0] for x in _LISTS), "inferred", "unmet", "specialty"]
)
_VALUE = re.compile(rf"{VALUE}|-\d")
_DIVIDER = re.compile(r"[|/]")
_BRACKET = re.compile(r"\s*\(([^()]*)\)")


def with_properties(cursor: Cursor, glossary: Glossary, sheet: Sheet) -> Sheet:
    return with_kind(_with_all(cursor, glossary, sheet, set()))


def starts_a_property(cursor: Cursor) -> bool:
    is_a_name = cursor.peek() == "blood" and cursor.peek(1).isalpha()  # such as Blood Rage
    opens = cursor.peek() in _OPENINGS and not is_a_name
    opens |= (cursor.peek(), cursor.peek(1)) == ("under", '"')
    opens |= bool(PRONOUNS.match(cursor.line, cursor.offset))
    return opens or hiding.is_at_hiding(cursor) or rating_at(cursor.line, cursor.offset) is not None


def _with_all(cursor: Cursor, glossary: Glossary, sheet: Sheet, stated: set[str]) -> Sheet:
    for _ in properties(cursor):
        if not (aside := cursor.match(_BRACKET)):
            sheet = evolve(sheet, **_property(cursor, glossary, sheet, stated))
        elif aside[1][:1].isalpha() or rating_at(aside[1], 0):  # and not `Strength 3 (5)`
            sheet = _with_all(Cursor(aside[1]), glossary, sheet, stated)
    return sheet


def _property(cursor: Cursor, glossary: Glossary, sheet: Sheet, stated: set[str]) -> dict[str, Any]:
    if cursor.take("and") or cursor.match(_DIVIDER):
        return {}
    if rated := read_known_trait(cursor, sheet, stated):
        return rated
    for read in (_description, _labelled, _circumstance, _bare_gear):
        if (fields := read(cursor, glossary, sheet)) is not None:
            return fields
    return read_own_trait(cursor, glossary, sheet, stated, (*ON_A_SHEET, *KINDS))


def _description(cursor: Cursor, glossary: Glossary, sheet: Sheet) -> dict[str, Any] | None:
    if tactics := read_tactics(cursor, sheet.tactics):
        return {"tactics": tactics}
    if said := cursor.match(PRONOUNS):
        if not (pronoun := pronoun_in(said[0])):
            raise Misread(WHICH_WILL_DO, cursor.at)
        return {"pronoun": pronoun}
    if hides := cursor.match(hiding.STATEMENT):
        return {"conditions": tuple(dict.fromkeys(sheet.conditions + hiding.conditions_in(hides)))}
    if effect := read_lingering(cursor, glossary):
        return {"effects": (*sheet.effects, effect)}
    if not cursor.peek(1).isdecimal() and (flag := cursor.one_of(("inferred", "unmet"))):
        return {flag: True}
    if word := cursor.one_of(_LISTS):
        cursor.take(":")
        return _listed(cursor, glossary, sheet, _LISTS[word])
    if cursor.peek() == "specialty" and ":" in cursor.keys[cursor.at + 2 : cursor.at + 8]:
        cursor.at += 1
        trait = glossary.trait(cursor)
        cursor.expect(":")
        return {"specialties": sheet.specialties | {trait: cursor.new_name()}}
    return read_lineage(cursor, sheet)


def _labelled(cursor: Cursor, glossary: Glossary, sheet: Sheet) -> dict[str, Any] | None:
    """`Talents:`, `Gifts:`, `Nature:` and the like. Before a bare number, a label is a trait."""
    topic, end = label_at(cursor.line, cursor.offset) or _bare_label(cursor)
    if topic in (None, "side", "player", "pronouns", "pools", "conditions") or _VALUE.match(
        cursor.line, end
    ):
        return None
    if topic == "name":  # or the traits below it would go to the character above
        raise Misread("a new sheet starts with `character NAME:`; `include` reads a stat block")
    cursor.skip_to(end)
    if topic in _LABELLED_LISTS:
        if not cursor.peek() or cursor.take("none"):
            return {}
        return _listed(cursor, glossary, sheet, _LABELLED_LISTS[topic])
    if topic == "backgrounds":
        _pass_backgrounds(cursor)
    elif topic != "traits":
        _pass_story(cursor, glossary, sheet)
    return {}


def _bare_label(cursor: Cursor) -> tuple[Topic | None, int]:
    """`Disciplines Celerity 2` and `Nature Rebel`; but `Nature Lore 2` is a trait."""
    topic, start = TOPICS.get(cursor.peek()), cursor.at
    if topic is None or cursor.peek(1) in PUNCTUATION:
        return None, 0
    cursor.at += 1
    end, words = cursor.offset, cursor.phrase()
    is_rated, cursor.at = _rated(f"_ {words}") or cursor.peek() in (":", "="), start
    if topic == "traits":
        return (
            (topic, end) if rating_at(cursor.line, end) and cursor.peek() != "path" else (None, 0)
        )
    return (None, 0) if is_rated else (topic, end)


def _bare_gear(cursor: Cursor, glossary: Glossary, sheet: Sheet) -> dict[str, Any] | None:
    """`shotgun`, or `has a Glock 17`."""
    start = cursor.at
    cursor.one_of(("has", "with"))
    cursor.one_of(("a", "an"))
    item, words = cursor.at, cursor.phrase(("and",))
    # `hunting knife` is gear too, but `Throwing Knife 3` is a trait.
    described = None if _rated(words) else glossary.weapon_called(words)
    is_gear = glossary.weapons.find(words) or glossary.armours.find(words) or described
    if is_gear and cursor.peek() in ("", ",", ";", "and"):
        cursor.at = item
        return _listed(cursor, glossary, sheet, "carries")
    cursor.at = start
    return None


def _pass_backgrounds(cursor: Cursor) -> None:
    """Among these, `Generation 3` is not the third generation."""
    while rating := rating_at(cursor.line, cursor.offset):
        if rating.ordinal or rating.trait not in (*BACKGROUNDS, GENERATION) or rating.number > 5:
            return
        cursor.skip_to(rating.end)
        cursor.take(",")


def _pass_story(cursor: Cursor, glossary: Glossary, sheet: Sheet) -> None:
    """On to the next label, or to a property after a comma."""
    while cursor.peek() and not label_at(cursor.line, cursor.offset):
        if cursor.peek(1) == ":" and starts_a_property(cursor):
            return
        if not cursor.one_of(",;"):
            cursor.at += 1
            continue
        start, words = cursor.at, cursor.phrase()
        is_rated, cursor.at = _rated(words) or cursor.at_number() or cursor.peek() == ":", start
        is_gear = glossary.weapons.find(words) or glossary.armours.find(words)
        if is_rated or is_gear or starts_a_property(cursor) or _is_lineage(cursor, sheet):
            return


def _is_lineage(cursor: Cursor, sheet: Sheet) -> bool:
    start = cursor.at
    found = read_lineage(cursor, sheet) is not None and cursor.peek() in PUNCTUATION
    cursor.at = start
    return found


def _circumstance(cursor: Cursor, glossary: Glossary, sheet: Sheet) -> dict[str, Any] | None:
    if cursor.peek() == "blood" and cursor.peek(1).isalpha() and cursor.peek(1) != "pool":
        return None  # a trait, such as Blood Magic
    others = ("blood pool", "conditions")
    word = "player" if cursor.take("played by") else cursor.one_of((*others, *ON_A_SHEET))
    cursor.take(":")
    match word:
        case None:
            return None
        case "side" | "player":
            return {word: glossary.as_first_written(_name_alone(cursor, glossary), word)}
        case "generation":
            return {word: cursor.number(1, 20)}
        case "blood" | "blood pool":
            left, _ = cursor.fraction() or (cursor.number(), None)
            return {"points": {**sheet.points, "blood": left}}
        case "wounds":
            return {word: sheet.wounds | _counts(cursor, HARMS)}
        case "extra":
            return {"extra_boxes": sheet.extra_boxes | _counts(cursor, LEVELS[:-1])}
        case "at":
            return {"position": position(cursor)}
        case "condition" | "conditions":
            return _condition(cursor, glossary, sheet)
        case "believed":
            trait = glossary.trait(cursor)
            return {word: sheet.believed | {trait: cursor.number(0, limits.DOTS)}}
        case "ammo":
            return _ammunition(cursor, glossary, sheet)
        case "rested":
            days = cursor.number()
            cursor.one_of(("days", "day"))
            return {word: days}
    return {"ambidextrous": True}


def _ammunition(cursor: Cursor, glossary: Glossary, sheet: Sheet) -> dict[str, Any]:
    """How many rounds are left, or what kind they are."""
    gun = cursor.named(glossary.weapons, "weapon")
    if cursor.at_number():
        return {"ammo": sheet.ammo | {gun: cursor.number()}}
    return {"loads": sheet.loads | {glossary.weapon_called(gun) or gun: read_load(cursor)}}


def _condition(cursor: Cursor, glossary: Glossary, sheet: Sheet) -> dict[str, Any]:
    in_quotes, condition = cursor.peek() == '"', glossary.condition(cursor)
    fields = {"conditions": tuple(dict.fromkeys((*sheet.conditions, condition)))}
    if cursor.take("secretly"):
        fields["untold"] = tuple(dict.fromkeys((*sheet.untold, condition)))
    if in_quotes or condition in glossary.conditions:
        return fields
    warning = f"{condition!r} is no known condition, so it has no effect"
    return fields | {"warnings": (*sheet.warnings, warning)}


def _listed(cursor: Cursor, glossary: Glossary, sheet: Sheet, field: str) -> dict[str, Any]:
    """`A, B and C`, as written: gear may be defined below its owner, and is looked up later."""
    names = [_item(cursor, field)]
    while _list_goes_on(cursor, glossary, sheet):
        name = _item(cursor, field)
        names.append(f"{names.pop()} {name}" if name.lower().startswith("loaded with") else name)
    if field == "knows":
        return _known_or_carried(names, glossary, sheet)
    earlier = () if field == "wears" else getattr(sheet, field)  # `wears` says all that is worn
    return {field: (*earlier, *names)}


def _known_or_carried(names: list[str], glossary: Glossary, sheet: Sheet) -> dict[str, Any]:
    """Nothing marks where a list of Gifts ends and the gear begins."""
    gear = [name for name in names if glossary.is_gear(name)]
    powers = [name for name in names if name not in gear]
    return {"knows": (*sheet.knows, *powers), "carries": (*sheet.carries, *gear)}


def _item(cursor: Cursor, field: str) -> str:
    first, start, name = cursor.at, cursor.offset, cursor.new_name(("and",))
    hiding.refuse_run_on(cursor, first)
    for token in cursor.tokens[first + 1 : cursor.at] if field == "carries" else ():
        if "(" not in name and rating_at(cursor.line, token.start):
            raise Misread(f"a comma is missing before `{token.text}`", cursor.at)
    if name.count("(") > name.count(")"):  # its brackets hold a comma or a plus
        if bracket := _BRACKET.search(cursor.line, start):
            cursor.skip_to(bracket.end())
            return cursor.line[start : bracket.end()]
    return name


def _list_goes_on(cursor: Cursor, glossary: Glossary, sheet: Sheet) -> bool:
    """Whether what follows a comma is one more item, and not the next property."""
    start = cursor.at
    if cursor.one_of(("and", ", and")):
        return rating_at(cursor.line, cursor.offset) is None
    if cursor.take(",") and not starts_a_property(cursor) and not _is_lineage(cursor, sheet):
        item = cursor.at
        words, bracket, _ = _BRACKET.sub("", cursor.phrase(("and",))).partition("(")
        runs_on, cursor.at = not bracket and cursor.peek() not in ("", ",", ";", "and"), item
        is_gear = glossary.weapons.find(words) or glossary.armours.find(words)
        is_trait = trait_called(words) or _rated(words) or cursor.peek() in KINDS
        if words and not runs_on and (is_gear or cursor.peek() in ("a", "an") or not is_trait):
            return True
    cursor.at = start
    return False


def _rated(words: str) -> bool:
    return any(_VALUE.fullmatch(word) for word in words.split()[1:])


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
    hiding.refuse_run_on(cursor, start)
    for word, dots in pairwise(cursor.tokens[start + 1 : cursor.at]):
        if dots.key[0].isdecimal() and (word.key in ON_A_SHEET or glossary.traits.find(word.text)):
            raise Misread(f"a comma is missing before `{word.text} {dots.text}`", cursor.at)
    return name
