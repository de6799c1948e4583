"""`power` lines, and the phrases of a Storyteller's `gets`."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, get_args

import attrs

from combatlog import limits
from combatlog.rules import amounts, phrases
from combatlog.rules.amounts import BadPhrase
from combatlog.rules.names import Names
from combatlog.rules.powers import NO_POWER, phrase_faults
from combatlog.rules.sense import check_power
from combatlog.rules.told import told_fault
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.text import Misread, quoted, unescaped
from combatlog_events.powers import Power, Time

_USUAL = attrs.asdict(NO_POWER, recurse=False)
_PARTS = {name.replace("_", " "): name for name in _USUAL if name not in ("effects", "estimated")}
_FREE_TEXT = ("discipline", "path", "ruling", "aka", "told")


def read_power(cursor: Cursor, glossary: Glossary, name: str, power: Power = NO_POWER) -> Power:
    """`power` with the parts that are left on the line, which `;` separates."""
    for text in _parts(cursor):
        changes: dict[str, Any] = {}
        for field, value in _read_part(text).items():
            earlier = getattr(power, field)
            changes[field] = (*earlier, value) if isinstance(earlier, tuple) else value
        for _, cause, _ in phrase_faults(changes, partial(check_power, _names(glossary, name))):
            raise Misread(cause, cursor.at)
        if fault := told_fault(changes.get("told", ()), of_a_weapon=False):
            raise Misread(fault, cursor.at)
        power = attrs.evolve(power, **changes)
    for each in power.effects:
        _check(each, glossary, cursor, name)
    return power


def write_power(power: Power) -> str:
    parts = []
    for words, field in _PARTS.items():
        value = getattr(power, field)
        for each in value if isinstance(value, tuple) else [value] * (value != _USUAL[field]):
            parts.append(
                words
                if each is True
                else f"{words} {quoted(each) if field in _FREE_TEXT else each}"
            )
    return "; ".join([*parts, *power.effects])


def read_phrase(cursor: Cursor, glossary: Glossary, verb: str) -> str:
    """What follows `gets` or `cannot`, up to the line's options."""
    text = _up_to(cursor, (",", ";", '"', "unclosed quotation mark"))
    if not text:
        cursor.fail("an effect, such as `-1 dice for the scene`")
    if ":" in text:
        raise Misread("a ruling gives one plain effect: for more, define a `power`", cursor.at)
    _check(f"user {verb} {text}", glossary, cursor)
    return text


def _names(glossary: Glossary, *also: str) -> Names:
    return Names(glossary.rules, glossary.weapons, (*glossary.powers, *also), glossary.traits)


def _check(phrase: str, glossary: Glossary, cursor: Cursor, *also: str) -> None:
    try:
        check_power(_names(glossary, *also), effect := phrases.effect(phrase))
    except BadPhrase as error:
        raise Misread(str(error), cursor.at) from None
    if effect.does == "summon" and effect.what not in glossary.rules.creatures:
        raise Misread(f"these rules have no creature called {effect.what!r}", cursor.at)


def _parts(cursor: Cursor) -> Iterator[str]:
    while cursor.peek():
        if text := _up_to(cursor, (";",)):
            yield text
        cursor.take(";")


def _up_to(cursor: Cursor, ends: tuple[str, ...]) -> str:
    start = cursor.at
    while cursor.peek() not in ("", *ends):
        cursor.at += 1
    if cursor.at == start:
        return ""
    text = cursor.line[cursor.tokens[start].start : cursor.tokens[cursor.at - 1].end]
    return text if text.endswith('"') else " ".join(text.split()).rstrip(".")


def _read_part(text: str) -> dict[str, Any]:
    if text.lower() in get_args(Time):
        return {"time": text.lower()}
    found = amounts.matched(rf"({'|'.join(_PARTS)}|rank)\b:? ?(.*)", text)
    if found and not amounts.matched(r"path of .*", text):
        field = _PARTS.get(found[1].lower(), "level")
        return {field: _value(field, found[2])}
    dots = re.fullmatch(r"([^:]+) (\d)", text)
    if dots and not amounts.matched(r"(user|target) .*", text):
        return {"discipline": _value("discipline", dots[1]), "level": int(dots[2])}
    return {"effects": text}


def _value(field: str, text: str) -> object:
    usual = _USUAL[field]
    if isinstance(usual, bool):
        return True
    if not text:
        raise Misread(f"`{field.replace('_', ' ')}` needs something after it")
    if isinstance(usual, int):
        if not re.fullmatch(r"[0-9]{1,3}", text) or int(text) > limits.DOTS:
            raise Misread(f"`{field}` takes a number from 0 to {limits.DOTS}")
        return int(text)
    if field == "time" and text.lower() not in get_args(Time):
        raise Misread(f"`time` is one of {', '.join(get_args(Time))}")
    if field in _FREE_TEXT and (inner := re.fullmatch(r'"(.*)"', text)):
        return unescaped(inner[1])
    if field in ("discipline", "path"):
        return amounts.trait(text[0].upper() + text[1:])
    return text.lower() if field == "time" else text
