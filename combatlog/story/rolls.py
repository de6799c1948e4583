"""A roll in words, and finding one by its id."""

import re
from collections.abc import Iterator
from typing import Literal

from combatlog.errors import CombatlogError, did_you_mean
from combatlog.rules.traits import KNOWN
from combatlog.words import counted, listed, result_words
from combatlog_events.dice import Term, as_written
from combatlog_events.ids import declaration_of, roll_key, turn_of
from combatlog_events.inputs import DiceGiven
from combatlog_events.outcomes import Rolled, Soaked
from combatlog_projections.record import Record

Worth = Literal["success", "double", "one", "miss"]

_SOURCES = {
    "table": "",
    "imported": "",
    "rolled": "rolled by the program",
    "inferred": "faces inferred from the result",
}
_PURPOSES = {"hit": "roll to hit", "heal": "healing", "resist": "resistance"}
_SHARING = (
    (re.compile(r"smallest pool split (\d+) ways"), r"one pool for \1 actions"),
    (re.compile(r"action (\d+) of (\d+)"), r"action \1 of \2 this turn"),
)


def find_roll(record: Record, id: str) -> Rolled:
    wanted = roll_key(id.strip().casefold())
    for roll in record.rolls:
        if roll_key(roll.id) == wanted:
            return roll
    action = declaration_of(wanted)
    if any(x.purpose == "took" and x.action == action for x in record.every(DiceGiven)):
        raise CombatlogError(
            f"no roll {id!r}: only the wound was written down, "
            f"which can be disputed as {action}.took"
        )
    hint = did_you_mean(id, (roll.id for roll in record.rolls), count=3)
    advice = hint or ": `combatlog show` prints the id of each"
    raise CombatlogError(f"no roll {id!r}{advice}").plainly(
        "that roll is not in the fight, or no longer"
    )


def roll_words(id: str, record: Record) -> str:
    """`Rook's soak against Marlowe, turn 1`."""
    when, line = f"turn {turn_of(id)}", record.lines.get(declaration_of(id))
    roll = next((each for each in record.rolls if roll_key(each.id) == roll_key(id)), None)
    if roll is None:
        is_a_wound = line and id.endswith(".took")
        return (
            f"the wound from {line.actor}'s attack, {when}"
            if line and is_a_wound
            else f"a roll that was taken back, {when}"
        )
    others = [x for x in (line.actor, *line.targets) if x != roll.actor] if line else []
    whom = others[:1] if line and roll.actor != line.actor else others
    against = f" against {listed(list(dict.fromkeys(whom)))}" * bool(whom)
    return f"{roll.actor}'s {_PURPOSES.get(roll.purpose, roll.purpose)}{against}, {when}"


def pool_words(roll: Rolled) -> str:
    """`6 dice at 7`, or as much of it as may be seen."""
    only_a_total = is_total(roll) and roll.dice is None
    dice = "" if roll.pool is None or only_a_total else counted(roll.pool, "die", "dice")
    return f"{dice} at {roll.difficulty}".strip() if roll.difficulty else dice


def faces(roll: Rolled) -> list[tuple[str, Worth]]:
    """Each die as it is written (`10+8` is a ten and its re-roll), with what it counted for."""
    return [(as_written(die), _worth(roll, die)) for die in roll.dice or ()]


def outcome_words(roll: Rolled) -> str:
    if roll.successes is None:
        return "hidden"
    return result_words((roll.successes, roll.botch), total=is_total(roll))


def source_words(roll: Rolled) -> str:
    """Said only of dice that nobody at the table rolled."""
    partly = roll.filled and (roll.source != "rolled" or roll.filled < (roll.pool or 0))
    parts = [_SOURCES[roll.source], f"{roll.filled} filled in" if partly else ""]
    return ", ".join(filter(None, parts))


def why_no_faces(roll: Rolled) -> str:
    if roll.pool is None or (roll.difficulty is None and not is_total(roll)):
        return "The faces are hidden from the players."
    if roll.dice is None:
        return "Only the result was written down, so there are no faces to show."
    return "There were no dice to roll."


def total_words(roll: Rolled) -> str:
    """`one die + Dexterity 3 + Wits 2`."""
    return " ".join(["one die", *map(_signed, roll.bonus_terms)])


def is_total(roll: Rolled) -> bool:
    """Whether the result is a face or a total, and not a count of successes."""
    if roll.purpose not in ("initiative", "location"):
        return False
    return roll.purpose == "location" or (roll.difficulty is None and roll.pool is not None)


def sum_words(terms: tuple[Term, ...]) -> str:
    """`Dexterity 3 + Melee 2 - hurt 1`."""
    return " ".join(map(_signed, terms)).removeprefix("+ ")


def terms_words(terms: tuple[Term, ...]) -> str:
    """`Dexterity 3 + Melee 2 - 1 (hurt)`: for people at play, who read a rating before its dots."""
    return " ".join(map(_in_words, terms)).removeprefix("+ ")


def soak_words(soaked: Soaked) -> Iterator[str]:
    """Whatever made a wound what it is, and was not rolled."""
    if terms := tuple(each for each in soaked.terms if each.value):
        yield f"{sum_words(terms)} = {soaked.incoming}"
    elif soaked.halved:
        yield f"a vampire halves bashing: {soaked.left} left"
    if ruled := [f"{each.label} {each.value:+}" for each in soaked.ruled if each.value]:
        yield f"{', '.join(ruled)}: {soaked.left} left"


def _signed(term: Term) -> str:
    return f"{'-' if term.value < 0 else '+'} {term.label} {abs(term.value)}"


def _in_words(term: Term) -> str:
    sign, label = "\N{MINUS SIGN}" if term.value < 0 else "+", term.label
    if label in KNOWN:
        return f"{sign} {label} {abs(term.value)}"
    for pattern, words in _SHARING:
        label = pattern.sub(words, label)
    return f"{sign} {abs(term.value)} ({label})"


def _worth(roll: Rolled, die: int) -> Worth:
    if roll.difficulty is None:
        return "miss"
    if die < roll.difficulty:
        return "one" if die == 1 else "miss"
    doubled = die >= 10 >= roll.difficulty and roll.scoring.tens == "double"
    return "double" if doubled else "success"
