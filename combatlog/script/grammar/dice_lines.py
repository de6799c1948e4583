"""Dice lines: `soak Thug 1: 9 7 1 vs 5 = 1`."""

import re
from typing import Any, get_args

from attrs import evolve

from combatlog import limits
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.text import Misread
from combatlog_events.dice import Purpose, Reading, as_written
from combatlog_events.inputs import DiceGiven
from combatlog_events.sheet import HARMS

PURPOSES: tuple[Purpose, ...] = tuple(word for word in get_args(Purpose) if word != "initiative")

_FAILURES = ("fail", "failure", "failed", "fails", "miss", "misses", "missed")
_BOTCHES = ("botch", "botched", "botches")
_SUCCESSES = ("successes", "sux", "succ", "succs", "hits")


def read_dice_line(cursor: Cursor, glossary: Glossary) -> DiceGiven:
    """The line up to a `;` that starts another. Its ids are the reader's to give."""
    purpose = next((x for x in PURPOSES if x == cursor.peek()), None)
    if purpose is None:
        cursor.fail("the name of a roll", PURPOSES)
    cursor.at += 1
    roller = None
    if cursor.peek() != ":" and ":" in _this_part(cursor):
        roller = cursor.named(glossary.characters, "character")
    elif cursor.peek() != ":" and not cursor.at_number():
        roller = cursor.name(glossary.characters)
    cursor.take(":")
    return read_dice(cursor, DiceGiven(id="", action="", purpose=purpose, roller=roller))


def read_dice(cursor: Cursor, given: DiceGiven) -> DiceGiven:
    """What follows the colon."""
    if given.purpose == "took":
        levels = cursor.number()
        cursor.take("levels")
        harm = next((harm for harm in HARMS if cursor.take(harm)), None)
        return evolve(given, reading=Reading(result=levels), harm=harm)
    if given.purpose == "stamina" and cursor.peek() in ("willpower", "rage"):
        spends = cursor.expect("willpower", "rage")
        return evolve(given, spends="rage" if spends == "rage" else "willpower")
    return evolve(given, reading=read_reading(cursor))


def read_reading(cursor: Cursor) -> Reading:
    if cursor.take("="):  # a result alone, which is how an initiative total is given
        return Reading(result=max(cursor.number(-limits.DOTS), 0))
    fields: dict[str, Any] = _result(cursor) or _faces(cursor)
    if "result" in fields and cursor.take("of"):
        fields["pool"] = cursor.number(1, limits.DICE)
        cursor.take("dice")
    if cursor.one_of(("vs", "versus", "difficulty")):
        fields["difficulty"] = cursor.number(1, limits.DOTS)
    if "dice" in fields and cursor.take("="):
        fields |= _result(cursor) or {"result": cursor.number()}
    if cursor.peek().startswith("("):
        raise Misread(
            "give a result after faces as in `9 7 2 = 2`, and a remark after `#`", cursor.at
        )
    if source := cursor.one_of(("rolled", "inferred")):
        fields["source"] = source
    if cursor.take("filled"):
        fields["filled"] = cursor.number(1, limits.DICE)
    return Reading(**fields)


def write_dice(given: DiceGiven) -> str:
    """What follows the colon."""
    if given.purpose == "took":
        return f"{given.reading.result} {given.harm or ''}".rstrip()
    return given.spends or write_reading(given.reading)


def write_reading(reading: Reading) -> str:
    if reading.dice is None:
        words = ["botch" if reading.botch else f"{reading.result}s" if reading.result else "fail"]
        words += [f"of {reading.pool}"] if reading.pool else []
    else:
        faces = " ".join(as_written(die) for die in reading.dice)
        bare = len(reading.dice) > 1 or reading.dice[0] > 10
        words = [faces if bare else f"[{faces}]"]
    words += [f"vs {reading.difficulty}"] if reading.difficulty else []
    if reading.dice is not None and reading.result is not None:
        words.append(f"= {'botch' if reading.botch else reading.result}")
    words += [reading.source] if reading.source in ("rolled", "inferred") else []
    words += [f"filled {reading.filled}"] if reading.filled else []
    return " ".join(words)


def _this_part(cursor: Cursor) -> list[str]:
    rest = cursor.keys[cursor.at :]
    return rest[: rest.index(";")] if ";" in rest else rest


def _result(cursor: Cursor) -> dict[str, Any]:
    if cursor.one_of((*_FAILURES, "no successes")):
        return {"result": 0}
    if cursor.one_of(_BOTCHES):
        return {"result": 0, "botch": True}
    if found := re.fullmatch(r"(\d{1,4})s", cursor.peek()):
        cursor.at += 1
        return {"result": int(found[1])}
    if cursor.peek(1) in (*_SUCCESSES, "s") and cursor.at_number():
        result = cursor.number()
        cursor.at += 1
        return {"result": result}
    return {}


def _faces(cursor: Cursor) -> dict[str, Any]:
    bracketed = cursor.take("[")
    if not cursor.at_number():
        cursor.fail("faces (9 7 1) or a result (3 successes, fail, botch)", _FAILURES + _BOTCHES)
    dice = [_die(cursor)]
    while cursor.peek(cursor.peek() in (",", ";")).isdecimal():
        cursor.one_of(",;")
        dice.append(_die(cursor))
    if bracketed:
        cursor.expect("]")
    if len(dice) > limits.DICE:
        raise Misread(f"a roll can have at most {limits.DICE} dice", cursor.at)
    lone = len(dice) == 1 and dice[0] <= 10 and not bracketed
    return {
        "dice": tuple(dice),
        "lone": (0 if cursor.peek(-1) == "0" else dice[0]) if lone else None,
    }


def _die(cursor: Cursor) -> int:
    die = _face(cursor)
    while cursor.take("+"):
        if die % 10 or die >= 10 * limits.REROLLS:
            raise Misread("only a ten is re-rolled, as in `10+8`", cursor.at)
        die += _face(cursor)
    return die


def _face(cursor: Cursor) -> int:
    if len(cursor.peek()) > len("10") and cursor.peek().isdecimal():
        raise Misread(
            f"a ten-sided die has no {cursor.peek()}: put spaces between faces", cursor.at + 1
        )
    face = cursor.number()
    if face > 10:
        raise Misread(
            f"a ten-sided die has no {face}: put spaces between faces; "
            f"a result is `{face} successes`, and an initiative total is `= {face}`",
            cursor.at,
        )
    return face or 10
