"""What can fill each slot of the grammar's forms."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from combatlog import limits
from combatlog.errors import nearest
from combatlog.rules import phrases
from combatlog.rules.amounts import BadPhrase
from combatlog.rules.traits import BACKGROUNDS
from combatlog.script.grammar.arms import their_own
from combatlog.script.grammar.conditions import known_condition
from combatlog.script.grammar.forms import OPTION_WORDS
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.loads import read_load
from combatlog.script.grammar.power_lines import read_phrase
from combatlog.script.lex.cursor import PUNCTUATION, Cursor, Names
from combatlog.script.lex.patterns import Fields, Filler, Slot
from combatlog.script.lex.text import Misread
from combatlog_events.sheet import HARMS, RESOURCES

# Each thing that could stand at the cursor, which it leaves after that thing.
Reads = Callable[[Cursor, Glossary], Iterable[Any]]

_AFTER_A_NAME = ("with", "and", "at", "on", "against", "from", "in", "into", "to", "for")
_BEFORE_A_PROVOCATION = ("at", "from", "over", "on", "under", "against", "for", "in")
_BEFORE_A_DURATION = ("for", "this", "next")
_LONGEST = 10  # words in the name of a trait or a power, or in a duration
_LEAST = {"times": 1, "difficulty": 1, "shots": 1, "bullets": 1, "hexes": 1, "share": 1, "size": 1}
_MOST = {"times": 10, "shots": limits.SHOTS, "difficulty": limits.DOTS, "size": limits.DOTS}


class Kind(NamedTuple):
    field: str
    reads: Reads  # a thing that is a dict fills several fields


class New(str):
    """A trait, condition or power that no rule knows, and that was not put in quotes."""


def one(read: Callable[[Cursor, Glossary], Any]) -> Reads:
    return lambda cursor, glossary: [read(cursor, glossary)]


def several(reads: Reads, joins: Iterable[str] = (", and", "and", ",")) -> Reads:
    """`A`, `A and B`, `A, B and C`: each list that starts at the cursor."""

    def lists(cursor: Cursor, glossary: Glossary) -> Iterator[tuple[Any, ...]]:
        waiting: list[tuple[tuple[Any, ...], int]] = [((), cursor.at)]
        for _ in range(limits.CHARACTERS):
            if not waiting:
                return
            items, cursor.at = waiting.pop(0)
            for item, end in [(each, cursor.at) for each in reads(cursor, glossary)]:
                cursor.at = end
                yield (*items, item)
                if cursor.one_of(joins):
                    waiting.append(((*items, item), cursor.at))

    return lists


def filler(kinds: Mapping[str, Kind], glossary: Glossary) -> Filler:
    def fill(slot: Slot, cursor: Cursor) -> Iterator[Fields]:
        field = slot.field or kinds[slot.kind].field
        for found in kinds[slot.kind].reads(cursor, glossary):
            if field in _LEAST:
                cursor.within(found, _LEAST[field], _MOST.get(field, limits.NUMBER))
            yield found if isinstance(found, dict) else {field: found}

    return fill


def runs_of_words(cursor: Cursor) -> Iterator[str]:
    """The next word, the next two, and so on up to a punctuation mark."""
    start = cursor.at
    for end in range(start + 1, min(start + _LONGEST, len(cursor.keys)) + 1):
        if cursor.keys[end - 1] in PUNCTUATION:
            return
        cursor.at = end
        yield cursor.text(start, end).rstrip(".")


def character(cursor: Cursor, glossary: Glossary) -> str:
    return cursor.named(glossary.characters, "character", _AFTER_A_NAME)


def position(cursor: Cursor, _: object = None) -> tuple[int, int]:
    across = cursor.number(-limits.NUMBER)
    cursor.take(",")
    return across, cursor.number(-limits.NUMBER)


def weapon(cursor: Cursor, glossary: Glossary) -> str:
    word, name = cursor.peek(), cursor.named(glossary.weapons, "weapon or manoeuvre", _AFTER_A_NAME)
    return their_own(name, cursor.subject or "", glossary) if word == name.casefold() else name


def _count(cursor: Cursor, least: int = 0, most: int = limits.NUMBER) -> int:
    if cursor.at_sign():
        cursor.fail("a number with no sign")
    return cursor.number(least, most)


def _change(cursor: Cursor, _: Glossary) -> int:
    if not cursor.at_sign():
        cursor.fail("a number with its sign, such as +1")
    return cursor.number(-limits.DOTS, limits.DOTS)


def _side(cursor: Cursor, glossary: Glossary) -> str:
    return glossary.as_first_written(cursor.new_name(), "side")


def _quotation(cursor: Cursor, _: Glossary) -> str:
    text = cursor.quotation()
    return cursor.fail("text in double quotes") if text is None else text


def _trait(cursor: Cursor, glossary: Glossary) -> Iterator[str]:
    start = cursor.at
    if cursor.peek() == '"':
        yield glossary.trait(cursor)
        return
    for words in runs_of_words(cursor):
        plain, bracket, _ = words.partition(" (")
        with_specialty = glossary.traits.find(plain) if bracket and words.endswith(")") else None
        with suppress(Misread):
            name = glossary.traits.find(words) or with_specialty or glossary.trait(Cursor(words))
            if glossary.knows_trait(name) and not any(map(str.isdigit, words)):
                yield name
    cursor.at = start
    if not glossary.traits.leading(cursor.keys, start):
        name = glossary.trait(cursor, _AFTER_A_NAME)
        if not glossary.knows_trait(name):
            _refuse_plain_words(cursor, start, "trait", [*glossary.traits, *BACKGROUNDS])
            yield New(name)


def _power(cursor: Cursor, glossary: Glossary) -> Iterator[str]:
    start, table = cursor.at, glossary.power_table()
    if cursor.peek() == '"':
        yield cursor.new_name()
        return
    known = {
        x: cursor.at for x in runs_of_words(cursor) if table.named(x) or table.of_discipline(x)
    }
    for name, cursor.at in known.items():
        yield name
    cursor.at = start
    if (name := cursor.new_name(("on",))) not in known:
        spells_it_out = {":", "blood"} & set(cursor.keys[cursor.at :])
        if not spells_it_out and name not in glossary.reasons:
            if slip := nearest(name, table.rows, cutoff=0.85):
                cause = f"no power {name!r}: did you mean {slip[0]}? "
                cause += "(To make it a label, put it in double quotes.)"
                raise Misread(cause, cursor.at).wanting(start, slip)
            _refuse_plain_words(cursor, start, "power", table.rows)
        yield New(name)


def _refuse_plain_words(cursor: Cursor, start: int, kind: str, known: Iterable[str]) -> None:
    """Only its capitals tell a name that no rule knows from `uses his head`."""
    words = [token.text for token in cursor.tokens[start : cursor.at]]
    plain = [x for x in words if not x[0].isupper() and x not in ("of", "the", "in", "from", "a")]
    if plain or not words[0][0].isupper() or words[-1].islower() or "secret" in cursor.keys[-1:]:
        cause = f"no {kind} {' '.join(words)!r}: if it is one of your own, put it in double quotes"
        raise Misread(cause, start).wanting(start, known)


def _condition(cursor: Cursor, glossary: Glossary) -> str:
    if known := known_condition(cursor, glossary.conditions, glossary.power_table()):
        return known
    if cursor.peek() == '"':
        return glossary.condition(cursor)
    word = New(glossary.condition(cursor))
    if cursor.peek().isalpha() and cursor.peek() not in (*OPTION_WORDS, *_BEFORE_A_DURATION):
        raise Misread("a condition of your own is one word, or is in double quotes", cursor.at)
    return word


def _lasts(cursor: Cursor, _: Glossary) -> Iterator[str]:
    if cursor.peek() not in _BEFORE_A_DURATION:
        return
    for words in runs_of_words(cursor):
        with suppress(BadPhrase):
            if phrases.effect(f"user is so {words.lower()}").lasts:
                yield words.lower()
    raise Misread("say how long as in `for 2 turns`, `next turn` or `for the scene`", cursor.at - 1)


def _provocations(cursor: Cursor, glossary: Glossary) -> Iterator[tuple[str, ...]]:
    names, found = Names(), tuple[str, ...]()
    for name, row in glossary.rules.provocations.items():
        for each in (name, *row.aka):
            names.add(name, spelled=each)
    while True:
        for words in ((",", ":", "and"), _BEFORE_A_PROVOCATION, ("the", "a")):
            cursor.one_of(words)
        found += (cursor.name(names) or cursor.fail("a provocation", names),)
        yield found


def _word_from(*words: str) -> Reads:
    return one(lambda cursor, _: cursor.expect(*words))


_WEAPON = Kind("gear", one(lambda cursor, glossary: (weapon(cursor, glossary),)))
_TRAITS = several(_trait, ("+", "and"))

SLOTS = {
    "who": Kind("targets", one(lambda cursor, glossary: (character(cursor, glossary),))),
    "whom": Kind("targets", several(one(character))),
    "character": Kind("", one(character)),
    "weapon": _WEAPON,
    "gun": _WEAPON,
    "grenade": _WEAPON,
    "guns": Kind("gear", several(one(weapon))),
    "n": Kind("amount", one(lambda cursor, _: _count(cursor))),
    "count": Kind("amount", one(lambda cursor, _: _count(cursor, 1, limits.DICE))),
    "dots": Kind("amount", one(lambda cursor, _: _count(cursor, 0, limits.DOTS))),
    "armour": Kind(
        "gear", several(one(lambda cursor, g: cursor.named(g.armours, "armour", ("and",))))
    ),
    "generation": Kind("amount", one(lambda cursor, _: _count(cursor, 1, 20))),
    "side": Kind("word", one(_side)),
    "change": Kind("", one(_change)),
    "place": Kind("to", one(position)),
    "trait": Kind("word", _trait),
    "traits": Kind("traits", _TRAITS),
    "against": Kind("against", _TRAITS),
    "condition": Kind("word", one(_condition)),
    "lasts": Kind("lasts", _lasts),
    "power": Kind("word", _power),
    "defence": Kind("word", _word_from("dodge", "parry", "block", "move")),
    "beast": Kind("word", _word_from("frenzy", "rotschreck")),
    "provocation": Kind("provocations", _provocations),
    "effect": Kind("word", one(lambda cursor, glossary: read_phrase(cursor, glossary, "gets"))),
    "hindrance": Kind("word", one(lambda cursor, g: read_phrase(cursor, g, "cannot"))),
    "form": Kind("word", one(lambda cursor, glossary: cursor.expect(*glossary.rules.forms))),
    "resource": Kind("resource", _word_from(*RESOURCES)),
    "harm": Kind("harm", _word_from(*HARMS)),
    "load": Kind("", one(lambda cursor, _: read_load(cursor))),
    "text": Kind("", one(_quotation)),
}
