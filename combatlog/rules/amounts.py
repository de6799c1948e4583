"""The sums and tests in a power's phrases: `target Wits + 3`, `target is not mortal`."""

import re
from functools import lru_cache
from typing import NamedTuple, cast

from combatlog import limits
from combatlog.errors import CombatlogError, did_you_mean
from combatlog.rules.traits import KNOWN, canonical
from combatlog_events.sheet import RESOURCES, Resource

# Each trait of a pool, with any others that stand in for it if they are higher.
Pool = tuple[tuple[str, ...], ...]

FIGURES = ("successes", "spent", "level", "hit", "generation")
RESOURCE = "|".join(RESOURCES)


class BadPhrase(CombatlogError):
    pass


class Is(NamedTuple):
    """A kind, clan, breed, form or condition."""

    who: str
    what: str
    negated: bool


class Part(NamedTuple):
    """`times` a figure, the points left of a resource, or the best of some traits; or `times`."""

    times: int
    figure: str = ""
    left: Resource | None = None
    traits: tuple[str, ...] = ()
    by_successes: tuple[int, ...] = ()
    theirs: bool = False
    halved: bool = False
    only_if: Is | None = None


class Amount(NamedTuple):
    parts: tuple[Part, ...]
    otherwise: tuple[Part, ...] = ()  # if `parts` come to nothing
    most: tuple[Part, ...] = ()
    least: tuple[Part, ...] = ()
    fixed: int | None = None  # if it is a plain number


class Rolls(NamedTuple):
    who: str
    pool: Pool
    difficulty: Amount
    by_choice: bool = False  # it is made only if its dice are given
    price: Resource | None = None


class Compares(NamedTuple):
    left: Amount
    sign: str
    right: Amount


class NobodyNamed(NamedTuple):
    pass


Clause = Is | Rolls | Compares | NobodyNamed
Test = tuple[Clause, ...]  # all must hold


def matched(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def trait(text: str) -> str:
    """A table's own trait has a capital, so that a stray word is not taken for one."""
    name = canonical(text.strip())
    if name in KNOWN:
        return name
    hint = did_you_mean(name, (*KNOWN, *FIGURES))
    if hint or not re.fullmatch(r"[^\W\d_][\w '-]*", name) or not name[0].isupper():
        raise BadPhrase(f"no trait or figure {name!r}{hint}")
    return name


@lru_cache(maxsize=512)
def pool(text: str) -> Pool:
    return tuple(tuple(map(trait, each.split(" or "))) for each in text.split("+"))


@lru_cache(maxsize=1024)
def amount(text: str) -> Amount:
    text = text.strip()
    if bracketed := re.fullmatch(r"([+-]?)\((.*)\)", text):
        inner = amount(bracketed[2])
        if bracketed[1] != "-":
            return inner
        parts, otherwise, most, least = (
            tuple(x._replace(times=-x.times) for x in each) for each in inner[:4]
        )
        return Amount(parts, otherwise, least, most)
    sums = matched(r"(.+?)(?: else (.+?))?(?: at most (.+?))?(?: at least (.+))?", text)
    if not sums:
        raise BadPhrase("an amount is missing")
    parts, otherwise, most, least = (_sum(each) if each else () for each in sums.groups())
    plain = re.fullmatch(r"[+-]?[0-9]+", text)
    return Amount(parts, otherwise, most, least, int(text) if plain else None)


@lru_cache(maxsize=512)
def test(text: str) -> Test:
    return tuple(_clause(each.strip()) for each in text.split(" and "))


@lru_cache(maxsize=256)
def price(text: str) -> tuple[tuple[Amount, Resource], ...]:
    """`1 willpower and spent blood`."""
    costs = []
    for each in text.split(" and ") if text else ():
        if not (found := matched(rf"(.+) ({RESOURCE})", each.strip())):
            raise BadPhrase(f"{each!r} is no cost: write it as `1 blood`")
        costs.append((amount(found[1]), cast(Resource, found[2].lower())))
    return tuple(costs)


@lru_cache(maxsize=256)
def resistance(text: str) -> tuple[Test, Pool, Amount]:
    """`Stamina + Fortitude at 6`, perhaps after `if …:`."""
    found = matched(r"(?:if (.+): )?(.+?) at (.+)", text)
    if not found:
        raise BadPhrase(f"{text!r} is no roll: write it as `Willpower at 7`")
    return test(found[1]) if found[1] else (), pool(found[2]), amount(found[3])


def _sum(text: str) -> tuple[Part, ...]:
    signed = text if text[0] in "+-" else f"+{text}"
    pieces = re.findall(r"([+-]) ?(.+?)(?= [+-] |$)", signed)
    return tuple(_part(piece, -1 if sign == "-" else 1) for sign, piece in pieces)


def _part(text: str, sign: int) -> Part:
    found = matched(r"(?:(\d{1,3}) x )?(half )?(target(?:'s)? )?(.+?)(?: if (.+))?", text)
    assert found
    times, halved, theirs, what, only_if = found.groups()
    part = Part(sign * int(times or 1), theirs=bool(theirs), halved=bool(halved))
    if only_if:
        clause = _clause(only_if)
        if not isinstance(clause, Is):
            raise BadPhrase(f"a sum can ask only what somebody is, and not {only_if!r}")
        part = part._replace(only_if=clause)
    if re.fullmatch(r"[0-9/]+", what):
        numbers = tuple(map(_number, what.split("/")))
        if len(numbers) > 1:
            return part._replace(by_successes=numbers)
        return part._replace(times=part.times * numbers[0])
    if what.lower() in FIGURES:
        return part._replace(figure=what.lower())
    if left := matched(rf"current ({RESOURCE})", what):
        return part._replace(left=cast(Resource, left[1].lower()))
    return part._replace(traits=tuple(map(trait, what.split(" or "))))


def _number(digits: str) -> int:
    if not 0 < len(digits) < 4 or int(digits) > limits.DOTS:
        raise BadPhrase(f"a number here must be from 0 to {limits.DOTS}")
    return int(digits)


def _clause(text: str) -> Clause:
    if matched("nobody is named", text):
        return NobodyNamed()
    if found := matched(r"(user|target) is (not )?(.+)", text):
        return Is(found[1].lower(), found[3].casefold(), bool(found[2]))
    rolling = rf"(user|target) (rolls|may roll) (.+?) at (.+?)(?: for 1 ({RESOURCE}))?"
    if found := matched(rolling, text):
        who, by_choice = found[1].lower(), found[2].lower() != "rolls"
        paid = cast(Resource, found[5].lower()) if found[5] else None
        return Rolls(who, pool(found[3]), amount(found[4]), by_choice, paid)
    if found := re.fullmatch(r"(.+) (<=|>=|<|>|=) (.+)", text):
        return Compares(amount(found[1]), found[2], amount(found[3]))
    raise BadPhrase(
        f"{text!r} is no test: write it as `target is mortal`, `target rolls Courage at 8` "
        "or `Auspex > target Obfuscate`"
    )
