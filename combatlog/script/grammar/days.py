"""`a day passes`, `3 days pass`, and `two weeks later`."""

from combatlog import limits
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.text import Misread
from combatlog.words import NUMBERS
from combatlog_events.inputs import DaysPassed

_DAYS_IN = {"day": 1, "night": 1, "week": 7, "month": 30}


def is_at_days(cursor: Cursor) -> bool:
    _, unit, verb, more = (cursor.peek(ahead) for ahead in range(4))
    return not more and verb in ("pass", "passes", "later") and unit.removesuffix("s") in _DAYS_IN


def read_days(cursor: Cursor, turn: int) -> DaysPassed:
    count, unit = cursor.peek(), cursor.peek(1)
    if turn:
        raise Misread(
            "days pass only before a fight's first turn: "
            "begin the next fight with `continues`, and put this line under it"
        )
    if count in ("a", "the", "another", *NUMBERS):
        number = NUMBERS.index(count) + 1 if count in NUMBERS else 1
    else:
        number = cursor.number(1)
    days = number * _DAYS_IN[unit.removesuffix("s")]
    return DaysPassed(days=cursor.within(days, 1, limits.NUMBER))


def write_days(line: DaysPassed) -> str:
    return "a day passes" if line.days == 1 else f"{line.days} days pass"
