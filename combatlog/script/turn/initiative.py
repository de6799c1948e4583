"""What follows `initiative`: the dice, or the total, of each character, group or side."""

import re
from contextlib import suppress

from attrs import evolve

from combatlog.script.grammar.dice_lines import read_dice, write_reading
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.pen import Pen
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.text import Misread
from combatlog.script.phrases.people import People, one_person, some_people
from combatlog_events.dice import Reading
from combatlog_events.inputs import DiceGiven

_BETWEEN = (", and", ", then", ", followed by", ",", ";", "and", "then", ">", "/", "|")
_BEFORE_A_NUMBER = ("has a total of", "has", "have", "gets", "get", "got", "on", "at", "with")
_AFTER_DICE = ("vs", "successes", "s", "rolled", "inferred")
_HIGHEST_FACE = 10
_BRACKETED = re.compile(r'(?P<kept>"(?:[^"\\]|\\.)*")|\((?P<total>\d+)\)|\s-(?=\s)')
_ADDED_UP = re.compile(r":? ?\b(\d{1,2}(?: ?\+ ?\d{1,2})+)(?: ?= ?(\d{1,2}))?\b(?! ?s)")


def read_initiatives(cursor: Cursor, glossary: Glossary) -> list[DiceGiven]:
    """If any bare number is too high for a die, they are all totals. A colon marks a die."""
    rest = _BRACKETED.sub(
        lambda x: x["kept"] or f" {x['total'] or ''}", cursor.line[cursor.offset - 1 :]
    )
    rest = _ADDED_UP.sub(_as_a_total, rest)
    cursor, rolls, bare, is_unsure = Cursor(rest), list[DiceGiven](), dict[str, int](), False
    while cursor.peek():
        names = _whose(cursor, glossary)
        has_a_colon, number = cursor.take(":"), _bare_number(cursor)
        given = DiceGiven(id="", action="", purpose="initiative")
        if number is not None and number > _HIGHEST_FACE:
            cursor.at += 1
        else:
            given = read_dice(cursor, given)
        rolls += [evolve(given, roller=name) for name in names]
        bare |= {} if number is None else dict.fromkeys(names, number)
        is_unsure |= number is not None and not has_a_colon
        cursor.one_of(_BETWEEN)
    totals = [
        evolve(x, reading=Reading(result=bare[x.roller])) if x.roller in bare else x for x in rolls
    ]
    if max(bare.values(), default=0) > _HIGHEST_FACE:
        return totals
    if is_unsure:
        pen = Pen(glossary.sheets.values())
        offers = [
            f"initiative {', '.join(write_initiative(x, pen) for x in way)}"
            for way in (totals, rolls)
        ]
        raise Misread("is that a total, or the face of a die?", 0, offers)
    return rolls


def write_initiative(given: DiceGiven, pen: Pen) -> str:
    name, reading = pen.name(given.roller or ""), given.reading
    if reading.dice or reading.botch or reading.pool or reading.difficulty:
        return f"{name}: {write_reading(reading)}"
    return f"{name} = {reading.result}"


def _as_a_total(found: re.Match[str]) -> str:
    """`4 + 7 = 11`. Dice with a re-rolled ten, `10+8 = 2`, come to something else."""
    parts = list(map(int, found[1].split("+")))
    adds_up = sum(parts) == int(found[2]) if found[2] else parts[0] not in (0, _HIGHEST_FACE)
    return f" = {sum(parts)}" if adds_up else found[0]


def _whose(cursor: Cursor, glossary: Glossary) -> People:
    """Those that a number follows. In `Thugs 2`, the number is no part of a name."""
    start, found = cursor.at, dict[People, int]()
    with suppress(Misread):
        for names in some_people(cursor, glossary):
            end = cursor.at
            cursor.one_of(_BEFORE_A_NUMBER)
            if cursor.peek() in (":", "=", "[") or cursor.peek()[:1].isdecimal():
                found[names] = cursor.at
            cursor.at = end
    if len(found) == 1:
        ((names, cursor.at),) = found.items()
        return names
    cursor.at = start
    return (one_person(cursor, glossary),)


def _bare_number(cursor: Cursor) -> int | None:
    word, following = cursor.peek(), cursor.peek(1)
    is_a_name = following[:1].isalpha() and following not in _AFTER_DICE
    alone = not following or is_a_name or (following in _BETWEEN and not cursor.peek(2).isdecimal())
    return int(word) if word.isdecimal() and len(word) <= 2 and alone else None
