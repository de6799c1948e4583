"""What the table did with a roll, beside what the book says."""

from collections.abc import Iterator

from combatlog.dice.scoring import Result, score, wants_reroll, without_spare_rerolls
from combatlog.words import counted, result_words
from combatlog_events.dice import Asked, Reading
from combatlog_events.outcomes import Deviation, Rolled

# The kind, the figure as played, the book's figure, and the two in words.
Difference = tuple[Deviation, int | str, int | str, str]


def deviations(roll: Rolled, reading: Reading, book: Asked) -> Iterator[Difference]:
    pool = roll.pool or 0
    whose = f"{roll.actor}'s {roll.purpose}"
    if pool != book.pool:
        dice = counted(pool, "die", "dice")
        yield "pool", pool, book.pool, f"{whose} used {dice}; the book gives {max(book.pool, 0)}"
    elif roll.scoring.tens != book.scoring.tens:
        tens = sum(die > 10 for die in roll.dice or ())
        message = f"{whose} re-rolled {counted(tens, 'ten')}; the book does not"
        yield "pool", pool + tens, pool, message
    elif owed := sum(wants_reroll(die, roll.difficulty, roll.scoring) for die in roll.dice or ()):
        yield "pool", pool, pool + owed, f"{whose} left {counted(owed, 'ten')} not re-rolled"
    if roll.difficulty and book.difficulty and roll.difficulty != book.difficulty:
        message = f"{whose} was read at {roll.difficulty}; the book says {book.difficulty}"
        yield "difficulty", roll.difficulty, book.difficulty, message
    if roll.source == "inferred":
        return
    played = Result(roll.successes or 0, roll.botch)
    if roll.dice is None:
        if (most := most_possible(roll)) < played.successes:
            message = f"{whose} was called {result_words(played)}; its dice can give only {most}"
            yield "count", played.successes, most, message
    elif (shown := score(roll.dice, roll.difficulty, roll.scoring)) != played:
        called, found = (result_words(each, total=not roll.difficulty) for each in (played, shown))
        message = f"{whose} was called {called}; the dice show {found}"
        yield "count", _figure(played), _figure(shown), message
    if spare := _spare_rerolls(roll, reading):
        yield "unused", spare, 0, f"{whose} has {counted(spare, 're-roll')} that cannot count"


def _figure(result: Result) -> int | str:
    return "botch" if result.botch else result.successes


def most_possible(roll: Rolled) -> int:
    # A total has no limit here: few tables list the Wits of everyone in a fight.
    if roll.difficulty is None or roll.scoring.tens == "reroll":
        return roll.successes or 0
    best = [max(roll.difficulty, 10)] * max(roll.pool or 0, 0)
    return score(best, roll.difficulty, roll.scoring).successes


def _spare_rerolls(roll: Rolled, reading: Reading) -> int:
    dice = reading.dice or ()
    return sum(die != without_spare_rerolls(die, roll.difficulty, roll.scoring) for die in dice)
