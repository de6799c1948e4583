"""What can fill each slot of a wording. Those that are not here are filled as the grammar's are."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from combatlog import limits
from combatlog.rules import phrases
from combatlog.rules.amounts import BadPhrase
from combatlog.rules.standing import in_force
from combatlog.rules.traits import ATTRIBUTES, PHYSICAL
from combatlog.script.grammar.conditions import known_condition
from combatlog.script.grammar.dice_lines import read_reading, write_reading
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.meaning import OF_HEALTH
from combatlog.script.grammar.slots import SLOTS, Kind, New, Reads, runs_of_words, several
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.patterns import Fields, Scan
from combatlog.script.phrases import people, things
from combatlog.script.phrases.people import Unnamed
from combatlog.script.phrases.wordings import names_of, words_for
from combatlog.words import NUMBERS, ORDINALS
from combatlog_events.dice import Reading
from combatlog_events.sheet import RESOURCES

_SUCCESSES = (
    *("net successes", "net hits", "successes", "sux", "suxx", "suc", "succ", "succs", "sucs"),
    *("succes", "sucesses", "hits", "net", "s"),
)
_DURATIONS = {
    r"\b(round|rnd|rd)": "turn",
    "for the rest of (the|this) turn": "this turn",
    "for the next turn": "next turn",
    "the rest of |the next ": "",
    r"^(?=\d)": "for ",
    r"\b(a|one) turn": "1 turn",
    **{rf"\b{word}\b": str(number) for number, word in enumerate(NUMBERS, 1)},
}
_COUNTED = (*RESOURCES, "celerity", "dice", "difficulty")  # a number before one is no result
_LEAST_DIFFICULTY = 5
_A_CHAIN = 3  # so many bare numbers could be the successes to hit, of damage and of soak


def number(cursor: Cursor, _: object = None) -> Iterator[int]:
    if word := cursor.one_of((*NUMBERS, "an", "a", "another")):
        yield NUMBERS.index(word) + 1 if word in NUMBERS else 1
    elif re.fullmatch("[0-9]+", cursor.peek()):
        yield cursor.number()


def _some(cursor: Cursor, _: Glossary) -> list[int]:
    """One, if no number is given."""
    return list(number(cursor)) or [1]


def _less(cursor: Cursor, _: Glossary) -> Iterator[int]:
    """With a space after it, a minus sign may be only a dash."""
    if re.fullmatch("-[0-9]+", cursor.peek()):
        yield -cursor.number(-limits.NUMBER)


def _change(cursor: Cursor, glossary: Glossary) -> Iterator[int]:
    """As for `_less`."""
    if cursor.peek() != "-":
        yield from SLOTS["change"].reads(cursor, glossary)


def _more(cursor: Cursor, _: Glossary) -> Iterator[int]:
    if cursor.take("+"):
        yield from number(cursor)


def _times(cursor: Cursor, _: Glossary) -> Iterator[int]:
    if found := re.fullmatch("[x×]([0-9])|([0-9])[x×]", cursor.peek()):
        cursor.at += 1
        yield int(found[1] or found[2])
    elif cursor.take("x"):
        yield from number(cursor)
    else:
        yield from (count for count in number(cursor) if cursor.take("times"))


def _share(cursor: Cursor, _: Glossary) -> list[int]:
    """The 7 of `7/10`."""
    return list((cursor.fraction() or ())[:1])


def _d10s(cursor: Cursor, _: Glossary) -> Iterator[int]:
    if found := re.fullmatch("([0-9]{1,2})d(?:10)?", cursor.peek()):
        cursor.at += 1
        yield int(found[1])


def _at_difficulty(cursor: Cursor, _: Glossary) -> Iterator[int]:
    """`d7`; but `d10` is the die."""
    if found := re.fullmatch("d([2-9])", cursor.peek()):
        cursor.at += 1
        yield int(found[1])


def _steep(cursor: Cursor, _: Glossary) -> Iterator[int]:
    """`vs 7` is a difficulty, but `vs 2` is as likely the other side's successes."""
    return (each for each in number(cursor) if each >= _LEAST_DIFFICULTY)


def _count(cursor: Cursor, _: Glossary) -> Iterator[str]:
    """A number that can only be a result."""
    if cursor.one_of(("none", "nothing", "zero")):
        yield "0s"
    elif cursor.peek() not in ("a", "an", "another"):
        yield from (f"{count}s" for count in number(cursor) if cursor.peek() not in _COUNTED)


def _result(cursor: Cursor, _: Glossary) -> Iterator[str]:
    start = cursor.at
    if re.fullmatch("[0-9]{1,3}s", cursor.peek()):
        cursor.at += 1
        yield cursor.keys[start]
    elif word := cursor.one_of(("botch", "a botch", "fail", "a failure")):
        yield "botch" if "botch" in word else "fail"
    for count in [0] if cursor.at == start and cursor.one_of(("no", "zero")) else ():
        if cursor.one_of(_SUCCESSES):
            yield f"{count}s"
    cursor.at = start
    for count in number(cursor):
        if cursor.one_of(_SUCCESSES) or (count == 1 and cursor.take("hit")):
            cursor.one_of(("total", "in total", "in all", "net", "including potence"))
            yield f"{count}s"


def _faces(least: int) -> Reads:
    def faces(cursor: Cursor, _: Glossary) -> Iterator[str]:
        is_bracketed = cursor.peek() == "["
        if is_bracketed or cursor.peek().isdecimal():
            reading = read_reading(cursor)
            if reading.dice and (is_bracketed or len(reading.dice) >= least):
                if len(reading.dice) > 1 and reading == Reading(dice=reading.dice):
                    reading = Reading(dice=(*reading.dice, *_last_face(cursor)))
                yield write_reading(reading)

    return faces


def _last_face(cursor: Cursor) -> list[int]:
    """As in `8, 7 and 10`, but not in `8 7 and 2 damage`."""
    if cursor.peek() == "and" and re.fullmatch("[1-9]|10", cursor.peek(1)):
        if cursor.peek(2) in ("", ",", ";", "against", "at", "vs", "to"):
            cursor.at += 1
            return [cursor.number()]
    return []


def _pronoun_or(reads: Reads, *pronouns: str) -> Reads:
    def anybody(cursor: Cursor, glossary: Glossary) -> Iterator[Any]:
        if not glossary.characters.leading(cursor.keys, cursor.at) and cursor.one_of(pronouns):
            yield Unnamed.PRONOUN
        else:
            yield from reads(cursor, glossary)

    return anybody


def _named(kind: str) -> Reads:
    return lambda cursor, _: filter(None, [cursor.name(names_of(kind))])


def _nothing(value: object) -> Reads:
    """A slot that takes no word, and only says something of its wording."""
    return lambda *_: [value]


def _whoever_may_be(condition: str) -> Reads:
    def people(_: Cursor, glossary: Glossary) -> list[tuple[str]]:
        return [(name,) for name in glossary.sheets if condition in glossary.bearing(name).may_be]

    return people


def _form(cursor: Cursor, glossary: Glossary) -> Iterator[str]:
    if name := cursor.one_of(glossary.rules.forms) or cursor.name(names_of("form")):
        yield name


def _condition(cursor: Cursor, glossary: Glossary) -> Iterator[str]:
    known = known_condition(cursor, glossary.conditions, glossary.power_table())
    if known and known not in OF_HEALTH and not known.startswith("a "):  # `a bat` takes a power
        yield known


def _lasts(cursor: Cursor, _: Glossary) -> Iterator[str]:
    for words in map(str.lower, runs_of_words(cursor)):
        for spoken, plain in _DURATIONS.items():
            words = re.sub(spoken, plain, words)
        with suppress(BadPhrase):
            if words.startswith(("for ", "this ", "next ")):
                if phrases.effect(f"user is so {words}").lasts:
                    yield words


def _trait(cursor: Cursor, glossary: Glossary) -> Iterator[str]:
    if cursor.peek() == '"' or glossary.traits.leading(cursor.keys, cursor.at):
        yield from (x for x in SLOTS["trait"].reads(cursor, glossary) if not isinstance(x, New))


def _trait_from(*traits: str) -> Reads:
    return lambda cursor, glossary: [x for x in [cursor.name(glossary.traits)] if x in traits]


def _traits(cursor: Cursor, glossary: Glossary) -> Iterator[tuple[str, ...]]:
    """`Dexterity + Athletics`, or just `Dex Athletics`."""
    for traits in several(_trait, ("+", "and", "plus"))(cursor, glossary):
        end = cursor.at
        yield traits
        cursor.at = end
        if len(traits) == 1 and traits[0] in ATTRIBUTES:
            yield from ((*traits, x) for x in _trait(cursor, glossary) if x not in ATTRIBUTES)


def _pool(cursor: Cursor, glossary: Glossary) -> Iterator[tuple[str, ...]]:
    return (each for each in several(_trait, ("+",))(cursor, glossary) if len(each) > 1)


def _as_typed(words: str) -> Reads:
    """One of the `[words]`, to be kept as a label."""

    def typed(cursor: Cursor, _: Glossary) -> Iterator[str]:
        start, scan = cursor.at, Scan(cursor, lambda *_: ())
        for cursor.at in [end for end, _ in scan.matches(words_for(words), start, {})]:
            yield cursor.text(start, cursor.at).rstrip(".")

    return typed


def _cause(cursor: Cursor, glossary: Glossary) -> Iterator[str]:
    """What a wound came of, as its label: `from the fall`, `from Rook's sword`."""
    start = cursor.at
    if cursor.peek(-1) in ("from", "in", "by", ","):
        yield from _as_typed("cause")(cursor, glossary)
    for reads in (people.somebodys, people.somebody, things.weapon):
        cursor.at = start
        for found in reads(cursor, glossary) if cursor.peek(-1) in ("from", "by") else ():
            if reads is not people.somebodys or any(things.weapon(cursor, glossary)):
                source = found[0] if isinstance(found, tuple) else cursor.text(start, cursor.at)
                yield f"from {source}"
            return


def _going_on(cursor: Cursor, _: Glossary) -> list[Fields]:
    return [{}] if cursor.peek().endswith("ing") else []


def _a_level_each(_: Cursor, glossary: Glossary) -> list[Fields]:
    """Under a house rule, the points spent on healing do not say how many levels they heal."""
    return [] if in_force(glossary.rules).setting("healing price") else [{}]


def _rest(cursor: Cursor, _: Glossary) -> list[str]:
    rest, cursor.at = cursor.line[cursor.offset :], len(cursor.keys)
    return [rest] if rest else []


def _names(cursor: Cursor, glossary: Glossary) -> Iterator[str]:
    start = cursor.at
    return (cursor.text(start, cursor.at) for _ in people.some_people(cursor, glossary))


def _ignored(reads: Reads) -> Reads:
    return lambda cursor, glossary: (True for _ in reads(cursor, glossary))


def _gear_of(reads: Reads) -> Reads:
    return lambda cursor, glossary: (each.get("gear", ()) for each in reads(cursor, glossary))


_OBJECTS = ("him", "her", "them")

SPOKEN = SLOTS | {
    "actors": Kind("actors", _pronoun_or(people.some_people, "he", "she", "they", "who")),
    "whom": Kind("targets", _pronoun_or(people.some_people, *_OBJECTS)),
    "who": Kind("targets", _pronoun_or(people.somebody, *_OBJECTS)),
    "whose": Kind("targets", _pronoun_or(people.somebodys, "his", "her")),
    "same": Kind("targets", _nothing(Unnamed.AS_BEFORE)),
    "alight": Kind("targets", _whoever_may_be("on fire")),
    "staked": Kind("targets", _whoever_may_be("staked")),
    "names": Kind("names", _names),
    "vampire": Kind("_is_a_werewolf", _nothing(False)),
    "werewolf": Kind("_is_a_werewolf", _nothing(True)),
    "news": Kind("_is_news", _nothing(True)),  # they have not declared it already
    "passive": Kind("_is_passive", _nothing(True)),
    "rolled": Kind("_is_rolled", _nothing(True)),  # with no dice, it would tell of a result
    "of_a_blow": Kind("_of_a_blow", _nothing(True)),
    "for_speed": Kind("_for_speed", _nothing(True)),
    "change": Kind(SLOTS["change"].field, _change),
    "a_level_each": Kind("", _a_level_each),
    "spendable": Kind("_if_spendable", _nothing(True)),
    "going_on": Kind("", _going_on),
    "n": Kind("amount", number),
    "some": Kind("amount", _some),
    "less": Kind("amount", _less),
    "more": Kind("amount", _more),
    "a_mouthful": Kind("amount", lambda _, glossary: [glossary.rules.blood.drink_per_turn]),
    "twice": Kind("times", _nothing(2)),
    "times": Kind("times", _times),
    "nth": Kind("_nth", lambda cursor, _: filter(None, [cursor.one_of(ORDINALS)])),
    "share": Kind("amount", _share),
    "d10s": Kind("amount", _d10s),
    "at_difficulty": Kind("difficulty", _at_difficulty),
    "steep": Kind("difficulty", _steep),
    "count": Kind("dice", _count),
    "both": Kind("dice", lambda cursor, _: ["2s"] * cursor.take("both")),
    "result": Kind("dice", _result),
    "faces": Kind("dice", _faces(2)),
    "many_faces": Kind("dice", _faces(_A_CHAIN + 1)),
    "pool": Kind("_traits", _pool),
    "weapon": Kind("", things.weapon),
    "armament": Kind("", things.armament),
    "manoeuvre": Kind("", things.manoeuvre),
    "some_weapon": Kind("_weapon", _ignored(things.weapon)),
    "some_gun": Kind("_weapon", _ignored(things.gun)),
    "some_armament": Kind("_dropped", _gear_of(things.armament)),
    "power": Kind("word", things.power),
    "own_power": Kind("word", things.own_power),
    "paid_power": Kind("word", things.paid_power),
    "feat": Kind("word", things.feat),
    "jotted_power": Kind("word", things.jotted_power),
    "body": Kind("place", _named("body")),
    "harm": Kind("harm", _named("harm")),
    "resource": Kind("resource", _named("resource")),
    "form": Kind("word", _form),
    "condition": Kind("word", _condition),
    "lasts": Kind("lasts", _lasts),
    "traits": Kind("traits", _traits),
    "physical": Kind("word", _trait_from(*PHYSICAL)),
    "fed": Kind("word", _trait_from(*PHYSICAL, "Celerity", "Potence")),
    "virtue": Kind("_virtue", _trait_from("Self-Control", "Instinct", "Courage")),
    "cause": Kind("label", _cause),
    "scenery": Kind("label", _as_typed("scenery")),
    "rest": Kind("rest", _rest),
}
