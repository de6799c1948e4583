"""How each slot of a template is read, and how a template is matched."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from combatlog import limits
from combatlog.script.cursor import PUNCTUATION, Cursor, Names
from combatlog.script.forms import Form
from combatlog.script.glossary import Glossary
from combatlog.script.power_lines import read_phrase
from combatlog.script.text import Misread, keys_of
from combatlog_events.sheet import HARMS, RESOURCES

T = TypeVar("T")
Fields = dict[str, Any]
Read = Callable[[Cursor, Glossary], Any]

_AFTER_A_NAME = ("with", "and", "at", "on", "against", "from")
_AFTER_A_TRAIT = ("on", "against", "and", "vs")
_BEFORE_A_PROVOCATION = ("at", "from", "over", "on", "under", "against", "for", "in")
_LEAST = {"difficulty": 1, "shots": 1, "bullets": 1, "hexes": 1, "share": 1}
_MOST = {"shots": limits.SHOTS, "difficulty": limits.DOTS}


def character(cursor: Cursor, glossary: Glossary) -> str:
    return cursor.named(glossary.characters, "character", _AFTER_A_NAME)


def several(cursor: Cursor, read: Callable[[], T], follows: Callable[[], object]) -> tuple[T, ...]:
    """`A, B and C`. A comma continues the list only if another of its kind `follows`."""
    items = [read()]
    while True:
        start = cursor.at
        if cursor.one_of(("and", ", and")):
            items.append(read())
            continue
        more = cursor.take(",") and follows()
        cursor.at = start + 1 if more else start
        if not more:
            return tuple(items)
        items.append(read())


def position(cursor: Cursor, _: object = None) -> tuple[int, int]:
    across = cursor.number(-limits.NUMBER)
    cursor.take(",")
    return across, cursor.number(-limits.NUMBER)


def _targets(cursor: Cursor, glossary: Glossary) -> tuple[str, ...]:
    return several(
        cursor, lambda: character(cursor, glossary), lambda: cursor.name(glossary.characters)
    )


def _gear(cursor: Cursor, glossary: Glossary, kinds: Sequence[str] = (), called: str = "") -> str:
    if not _peeks(cursor, glossary):
        cursor.one_of(("the", "a", "an", "his", "her", "their"))
    name = cursor.named(glossary.weapons, "weapon or manoeuvre", _AFTER_A_NAME)
    if kinds and name not in glossary.doubtful and glossary.weapon(name).kind not in kinds:
        raise Misread(f"{name} is not {called}", cursor.at)
    return name


def _peeks(cursor: Cursor, glossary: Glossary) -> bool:
    start = cursor.at
    found, cursor.at = cursor.name(glossary.weapons), start
    return found is not None


def _gun(cursor: Cursor, glossary: Glossary) -> str:
    return _gear(cursor, glossary, ("gun", "heavy", "bow"), "a gun or a bow")


def _traits(cursor: Cursor, glossary: Glossary) -> tuple[str, ...]:
    traits = [glossary.trait_in_play(cursor, _AFTER_A_TRAIT)]
    while cursor.one_of(("+", "and")):
        traits.append(glossary.trait_in_play(cursor, _AFTER_A_TRAIT))
    return tuple(traits)


def _provocations(cursor: Cursor, glossary: Glossary) -> tuple[str, ...]:
    names, found = Names(), list[str]()
    for name, row in glossary.rules.provocations.items():
        for each in (name, *row.aka):
            names.add(name, spelled=each)
    while True:
        start = cursor.at
        for words in ((",", ":", "and"), _BEFORE_A_PROVOCATION, ("the", "a")):
            cursor.one_of(words)
        # A quotation after a comma has always been a label.
        if cursor.peek() == '"' or not (named := cursor.name(names)):
            if not found:
                cursor.fail("a provocation", names)
            cursor.at = start
            return tuple(found)
        found.append(named)


def _change(cursor: Cursor, _: Glossary) -> int:
    if not cursor.at_sign():
        cursor.fail("a number with its sign, such as +1")
    return cursor.number(-limits.DOTS, limits.DOTS)


def _quotation(cursor: Cursor, _: Glossary) -> str:
    text = cursor.quotation()
    return cursor.fail("text in double quotes") if text is None else text


# Each slot's field, and how to read it. `{slot:field}` names another field.
SLOTS: dict[str, tuple[str, Read]] = {
    "who": ("targets", lambda c, g: (character(c, g),)),
    "whom": ("targets", _targets),
    "character": ("", character),
    "weapon": ("gear", lambda c, g: (_gear(c, g),)),
    "gun": ("gear", lambda c, g: (_gun(c, g),)),
    "guns": ("gear", lambda c, g: several(c, lambda: _gun(c, g), lambda: c.name(g.weapons))),
    "grenade": ("gear", lambda c, g: (_gear(c, g, ("grenade",), "a grenade"),)),
    "n": ("amount", lambda c, _: c.number()),
    "count": ("amount", lambda c, _: c.number(1, limits.DICE)),
    "dots": ("amount", lambda c, _: c.number(0, limits.DOTS)),
    "change": ("", _change),
    "place": ("to", position),
    "traits": ("traits", _traits),
    "against": ("against", _traits),
    "trait": ("word", lambda c, g: g.trait_in_play(c)),
    "condition": ("word", lambda c, g: g.condition(c)),
    "power": ("word", lambda c, _: c.new_name(("on",))),
    "deed": ("word", lambda c, _: c.phrase() or c.fail("what is done")),
    "defence": ("word", lambda c, _: c.expect("dodge", "parry", "block", "move")),
    "beast": ("word", lambda c, _: c.expect("frenzy", "rotschreck")),
    "provocation": ("provocations", _provocations),
    "effect": ("word", lambda c, g: read_phrase(c, g, "gets")),
    "hindrance": ("word", lambda c, g: read_phrase(c, g, "cannot")),
    "form": ("word", lambda c, g: c.expect(*g.rules.forms)),
    "resource": ("resource", lambda c, _: c.expect(*RESOURCES)),
    "harm": ("harm", lambda c, _: c.expect(*HARMS)),
    "text": ("", _quotation),
}


@cache
def slot_of(part: str) -> tuple[str, str] | None:
    """The slot's kind and its field; or nothing, for a plain word."""
    if not part.startswith("{"):
        return None
    kind, _, field = part[1:-1].partition(":")
    return kind, field or SLOTS[kind][0]


def by_first_word(forms: Sequence[Form]) -> dict[str, list[Form]]:
    index: dict[str, list[Form]] = {}
    for form in forms:
        index.setdefault(keys_of(form.opening)[0] if form.opening else '"', []).append(form)
    return index


def match(cursor: Cursor, glossary: Glossary, forms: Sequence[Form]) -> tuple[Form, Fields]:
    """The first of `forms` that fits. If none does, the error of the one that got furthest."""
    start, errors = cursor.at, []
    for form in forms:
        cursor.at, fields = start, dict(form.sets)
        try:
            for part in form.parts:
                if isinstance(part, str):
                    _read(cursor, glossary, part, fields)
                elif _is_there(cursor, part[0]):
                    for each in part:
                        _read(cursor, glossary, each, fields)
        except Misread as error:
            errors.append(error)
        else:
            return form, fields
    raise max(reversed(errors), key=lambda error: error.at)


def _read(cursor: Cursor, glossary: Glossary, part: str, fields: Fields) -> None:
    slot = slot_of(part)
    if slot is None:
        if part == "with":
            cursor.take(",")
        cursor.expect(part)
        return
    kind, field = slot
    fields[field] = SLOTS[kind][1](cursor, glossary)
    if field in _LEAST:
        cursor.within(fields[field], _LEAST[field], _MOST.get(field, limits.NUMBER))


def _is_there(cursor: Cursor, first: str) -> bool:
    if slot_of(first) is None:
        return keys_of(first)[0] == cursor.peek(first == "with" and cursor.peek() == ",")
    if first == "{harm}":
        return cursor.peek() in HARMS
    if cursor.peek() == '"':
        return True
    return cursor.peek() not in PUNCTUATION and cursor.peek() != "with"
