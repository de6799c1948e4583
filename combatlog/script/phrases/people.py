"""Whom a line speaks of: `the Prince`, `Marcus` for Marcus Vale, `Thug 1-4`, `the pack`, `him`."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from enum import Enum, auto
from itertools import islice

from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.slots import character, several
from combatlog.script.lex.cursor import Cursor, Names, UnknownName
from combatlog.script.lex.text import keys_of
from combatlog.words import NUMBERS, ORDINALS, listed

MOST_MEANT = 4  # of those whom a word could mean, as many as are worth offering

_RANGE = re.compile(r"(\d{1,3}) ?(?:-|to|through) ?(\d{1,3})")
_NO_NAME_ALONE = ("the", "of", "a", "an", "de", "von", "van", "mr", "mrs", "ms", "dr")


class Unnamed(Enum):
    """Somebody whom only the lines before can put a name to."""

    PRONOUN = auto()
    AS_BEFORE = auto()


People = tuple[str, ...]


def somebody(cursor: Cursor, glossary: Glossary) -> Iterator[People]:
    """Each one character who could be meant."""
    start = cursor.at
    if name := cursor.name(glossary.characters):
        yield (name,)
        return
    cursor.take("the")
    after_the = cursor.at
    for find in (_by_name, _by_number, _by_initial, _by_part_of_a_name, _by_player):
        cursor.at = after_the
        if names := find(cursor, glossary):
            end = cursor.at
            for name in islice(names, MOST_MEANT):
                cursor.at = end
                yield (name,)
            return
    cursor.at = after_the if cursor.peek() else start
    character(cursor, glossary)  # for its error


def one_person(cursor: Cursor, glossary: Glossary) -> str:
    names = [name for (name,) in somebody(cursor, glossary)]
    if len(names) > 1:
        raise UnknownName(f"say which: {listed(names, 'or')}", cursor.at)
    return names[0]


def some_people(cursor: Cursor, glossary: Glossary) -> Iterator[People]:
    """A name, a group or a side; or a list of them."""
    if not glossary.characters.leading(cursor.keys, cursor.at) and "and" in cursor.keys:
        cursor.take("both")
    for groups in several(_group, (", and", "and then", "and", ",", "+"))(cursor, glossary):
        names = tuple(name for group in groups for name in group)
        if len(set(names)) == len(names):
            yield names


def somebodys(cursor: Cursor, glossary: Glossary) -> Iterator[People]:
    """`the Prince's`."""
    bare = copy(cursor)
    bare.keys = [key.removesuffix("'s") for key in cursor.keys]
    if bare.keys != cursor.keys:
        for names in somebody(bare, glossary):
            if cursor.keys[bare.at - 1].endswith("'s"):
                cursor.at = bare.at
                yield names


def names_somebody(cursor: Cursor, glossary: Glossary) -> bool:
    try:
        return any(_group(copy(cursor), glossary))
    except UnknownName:
        return False


def _group(cursor: Cursor, glossary: Glossary) -> Iterator[People]:
    start = cursor.at
    is_a_name = bool(glossary.characters.leading(cursor.keys, start))
    if not is_a_name and cursor.one_of(("everyone", "everybody")):
        yield glossary.present
        return
    for words in (("all", "both", "each"), ("of",), ("the",)):
        cursor.one_of(words)
    bare, found = cursor.at, False
    for group in _of_a_kind(cursor, glossary):
        found = True
        yield group
    cursor.at = bare
    sides = Names(filter(None, (sheet.side for sheet in glossary.sheets.values())))
    if not glossary.characters.leading(cursor.keys, bare) and (side := cursor.name(sides)):
        found = True
        yield tuple(name for name in glossary.present if glossary.sheets[name].side == side)
    cursor.at = start
    if is_a_name or not found or glossary.characters.leading(cursor.keys, bare):
        yield from somebody(cursor, glossary)


def _of_a_kind(cursor: Cursor, glossary: Glossary) -> Iterator[People]:
    """`Thug 1-4`, `Thugs 1, 2 and 4`, or `the thugs` for them all."""
    kind = cursor.name(glossary.kinds) or _summoned_kind(cursor, glossary)
    if kind is None:
        return
    family, end = glossary.numbered[kind], cursor.at
    is_plural = cursor.peek(-1) != keys_of(kind)[-1]
    if is_plural and not glossary.expected.issuperset(family.values()):
        yield tuple(name for name in family.values() if name in glossary.present)
    elif is_plural and not cursor.peek()[:1].isdecimal():
        cause = f"the dice say how many there are, so give their numbers, as in `{kind} 1-3`"
        raise UnknownName(cause, end + 1)
    cursor.at, numbers = end, list[int]()
    while more := _numbers(cursor):
        if strangers := [number for number in more if number not in family]:
            if numbers or (is_plural and len(more) == 1):
                return  # it may be a count of something else
            raise UnknownName(f"no character '{kind} {strangers[0]}'", cursor.at)
        numbers, end = numbers + more, cursor.at
        if is_plural or len(numbers) > 1:
            yield tuple(family[number] for number in numbers)
        cursor.at = end
        if not cursor.one_of((", and", "and", ",", "+") if is_plural else ("and", "+")):
            return


def _summoned_kind(cursor: Cursor, glossary: Glossary) -> str | None:
    """`Tentacle` is Ruiz's Tentacle, unless it could be another's."""
    kind = cursor.name(glossary.summoned_kinds)
    if kind is None and (doubt := glossary.summoned_kinds.doubt(cursor.peek())):
        if not glossary.characters.leading(cursor.keys, cursor.at) and _RANGE.match(cursor.peek(1)):
            raise UnknownName(doubt, cursor.at + 2)
    return kind


def _numbers(cursor: Cursor) -> list[int]:
    for length in (1, 2, 3):
        if span := _RANGE.fullmatch(" ".join(cursor.keys[cursor.at : cursor.at + length])):
            cursor.at += length
            first, last = sorted(map(int, span.groups()))
            return list(range(first, last + 1))
    return [cursor.number()] if re.fullmatch(r"\d{1,3}", cursor.peek(), re.ASCII) else []


def _by_name(cursor: Cursor, glossary: Glossary) -> list[str]:
    return list(filter(None, [cursor.name(glossary.characters)]))


def _by_number(cursor: Cursor, glossary: Glossary) -> list[str]:
    """`the first guard`, `Guard two`; and `the guard`: the one just named, or else any of them."""
    before, nth = cursor.keys[: cursor.at], cursor.one_of(ORDINALS)
    family = glossary.numbered.get(cursor.name(glossary.kinds) or "", {})
    word = nth or cursor.one_of(NUMBERS)
    if word is None:
        named = [name for name in family.values() if _is_among(keys_of(name), before)]
        return [] if cursor.peek().isdecimal() else named or list(family.values())
    name = family.get((ORDINALS if nth else NUMBERS).index(word) + 1)
    return [name] if name else []


def _is_among(name: tuple[str, ...], keys: Sequence[str]) -> bool:
    return any(tuple(keys[at : at + len(name)]) == name for at in range(len(keys)))


def _by_initial(cursor: Cursor, glossary: Glossary) -> list[str]:
    """`T2`, for Thug 2."""
    if not (found := re.fullmatch(r"([^\W\d])([0-9]{1,3})", cursor.peek())):
        return []
    cursor.at += 1
    families = (x for kind, x in glossary.numbered.items() if kind.casefold().startswith(found[1]))
    return list(filter(None, (family.get(int(found[2])) for family in families)))


def _by_part_of_a_name(cursor: Cursor, glossary: Glossary) -> list[str]:
    word = cursor.peek()
    if not word[:1].isalpha() or word in _NO_NAME_ALONE or glossary.kinds.find(word):
        return []
    cursor.at += 1
    return sorted(glossary.called.get(word, set()) - glossary.expected)


def _by_player(cursor: Cursor, glossary: Glossary) -> list[str]:
    word = cursor.peek()
    cursor.at += 1
    return [
        name for name, sheet in glossary.sheets.items() if keys_of(sheet.player or "") == (word,)
    ]
