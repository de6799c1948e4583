"""The sums and tests in phrases: `target Wits + 3`, `target is not mortal`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, cast

from combatlog import limits
from combatlog.errors import CombatlogError, did_you_mean, nearest
from combatlog.rules.figures import BLOOD_ON, FIGURES, LEFT
from combatlog.rules.traits import KNOWN, SHORT_NAMES, canonical
from combatlog_events.sheet import RESOURCES, Resource

# Each trait of a pool, with any others that stand in for it if they are higher.
Pool = tuple[tuple[str, ...], ...]

RESOURCE = "|".join(RESOURCES)

_IN_FULL = {short.casefold(): name for name, shorts in SHORT_NAMES.items() for short in shorts}
_IN_FULL |= {name.casefold().replace("-", " "): name for name in KNOWN if "-" in name}
_SIGNS = {
    **{sign: sign for sign in ("<=", ">=", "<", ">", "=")},
    **{"is at most": "<=", "is at least": ">=", "is less than": "<", "is more than": ">"},
}


class BadPhrase(CombatlogError):
    pass


class Is(NamedTuple):
    """Of `user` or `target`: a kind, clan, breed, form or condition. Of `it`: a kind of roll."""

    who: str
    what: tuple[str, ...]  # any one of these
    negated: bool


class Part(NamedTuple):
    """`times` a figure, the best of some traits, or a sum in brackets; or just `times`."""

    times: int
    figure: str = ""
    traits: tuple[str, ...] = ()
    by_successes: tuple[int, ...] = ()
    inner: "Amount | None" = None
    theirs: bool = False
    divisor: int = 1
    rounds_up: bool = False
    only_if: "Is | Compares | None" = None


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


class Either(NamedTuple):
    ways: tuple[Is | Compares, ...]


class NobodyNamed(NamedTuple):
    pass


Clause = Is | Rolls | Compares | Either | NobodyNamed
Test = tuple[Clause, ...]  # all must hold


def matched(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def trait(text: str) -> str:
    """A table's own trait has a capital, so that a stray word is not taken for one."""
    name = canonical(_IN_FULL.get(text.strip().casefold(), text.strip()))
    if name in KNOWN:
        return name
    if name.casefold() in RESOURCES:
        raise BadPhrase(f"no trait or figure {name!r}: for the points left, write `{LEFT}{name}`")
    is_a_name = re.fullmatch(r"[^\W\d_][\w '-]*", name) and name[0].isupper()
    if not is_a_name or any(_is_a_slip(name, each) for each in KNOWN):
        close = nearest(name, (*KNOWN, *FIGURES), cutoff=0.7)
        raise BadPhrase(f"no trait or figure {name!r}{did_you_mean(name, close)}")
    return name


@lru_cache(maxsize=512)
def pool(text: str) -> Pool:
    return tuple(tuple(map(trait, each.split(" or "))) for each in text.split("+"))


@lru_cache(maxsize=1024)
def amount(text: str) -> Amount:
    text = re.sub(r"(?<=[\w)]) *(\+|-(?= *[\d(])|(?<= )-) *", r" \1 ", text.replace(",", " "))
    text = " ".join(text.split())
    if bracketed := _outside_brackets(r"([+-]?)\((_*)\)", text):
        inner = amount(bracketed[1])
        if bracketed[0] != "-":
            return inner
        parts, otherwise, most, least = (
            tuple(x._replace(times=-x.times) for x in each) for each in inner[:4]
        )
        return Amount(parts, otherwise, least, most)
    bounds = r"(?: at least (.+?))?(?: at most (.+?))?(?: at least (.+))?"
    sums = _outside_brackets(rf"(.+?)(?: else (.+?))?{bounds}", text)
    if not sums:
        raise BadPhrase("an amount is missing")
    parts, otherwise, least, most, or_least = map(_sum, sums)
    plain = re.fullmatch(r"[+-]?[0-9]+", text)
    return Amount(parts, otherwise, most, least or or_least, int(text) if plain else None)


@lru_cache(maxsize=512)
def test(text: str) -> Test:
    return tuple(_clause(each.strip()) for each in _split(" and ", text))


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


def within(whole: object) -> Iterator[Part | Is | Rolls]:
    """Each part of the sums, and each question of the tests, that some phrases hold."""
    if isinstance(whole, Part | Is | Rolls):
        yield whole
    if isinstance(whole, tuple):
        for each in whole:
            yield from within(each)


def _is_a_slip(word: str, known: str) -> bool:
    """`Stanima` is, and `Plating` is not one for Acting."""
    from rapidfuzz.distance import OSA

    word, known = word.casefold(), known.casefold()
    most = 2 if word[0] == known[0] and len(word) > len("Melee") else 1
    return OSA.distance(word, known, score_cutoff=most) <= most


def _masked(text: str) -> str:
    """With whatever is in brackets blanked out, so that no pattern can look into it."""
    masked, depth = "", 0
    for letter in text:
        depth -= letter == ")"
        masked += "_" if depth > 0 else letter
        depth += letter == "("
        if not 0 <= depth <= limits.NESTING:
            break
    if depth:
        raise BadPhrase(f"the brackets in {text!r} do not pair up")
    return masked


def _outside_brackets(pattern: str, text: str) -> list[str] | None:
    found = matched(pattern, _masked(text))
    return [text[slice(*found.span(at + 1))] for at in range(found.re.groups)] if found else None


def _split(separator: str, text: str) -> list[str]:
    cuts = [0, *(x for at in re.finditer(separator, _masked(text)) for x in at.span()), len(text)]
    return [text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def _sum(text: str) -> tuple[Part, ...]:
    if not text:
        return ()
    pieces = _split(r" (?=[+-] )", text)
    return tuple(_part(each.lstrip("+- "), -1 if each[:1] == "-" else 1) for each in pieces)


def _part(text: str, sign: int) -> Part:
    found = _outside_brackets(
        r"(?:(\d{1,3}) ?[x*×] )?(half (?:of )?)?(target(?:'s)? |user(?:'s)? )?(.+?)"
        r"(?: [x*×] ?(\d{1,3}))?(?: (?:divided by|/) ([1-9]\d?))?"
        r"(?: rounded (up|down))?(?: if (.+))?",
        text,
    )
    if not found:
        raise BadPhrase("an amount is missing")
    times, halved, whose, what, times_after, divisor, rounded, only_if = found
    part = Part(
        sign * int(times or 1) * int(times_after or 1),
        theirs=whose.lower().startswith("target"),
        divisor=int(divisor or 1) * (2 if halved else 1),
        rounds_up=rounded.lower() == "up",
    )
    if rounded and part.divisor == 1:
        raise BadPhrase(f"nothing in {text!r} is divided: put the sum to be halved in brackets")
    if only_if:
        clause = _clause(only_if)
        if not isinstance(clause, Is | Compares):
            raise BadPhrase(f"a sum can ask only one plain question, and not {only_if!r}")
        part = part._replace(only_if=clause)
    return _counting(what, part)


def _counting(what: str, part: Part) -> Part:
    if re.fullmatch("[0-9]+", what) and part.divisor == 1:
        return part._replace(times=part.times * _number(what))
    if re.fullmatch(r"[0-9]+|\(_*\)", _masked(what)):
        if part.theirs:
            raise BadPhrase("`target` goes before each trait, and not before a bracket")
        return part._replace(inner=amount(what))
    if re.fullmatch("[0-9/]+", what):
        return part._replace(by_successes=tuple(map(_number, what.split("/"))))
    figure = what.lower().replace("armor", "armour").replace("defense", "defence")
    if figure in FIGURES or matched(f"{LEFT}({RESOURCE})", figure):
        return part._replace(figure=figure)
    if figure.startswith(BLOOD_ON):
        return part._replace(figure=BLOOD_ON + trait(what[len(BLOOD_ON) :]))
    if part.theirs and " or target" in what:
        what = re.sub(r" or target(?:'s)? ", " or ", what)
    return part._replace(traits=tuple(map(trait, what.split(" or "))))


def _number(digits: str) -> int:
    if not 0 < len(digits) < 4 or int(digits) > limits.DOTS:
        raise BadPhrase(f"a number here must be from 0 to {limits.DOTS}")
    return int(digits)


def _clause(text: str) -> Clause:
    if len(pieces := _split(" or ", text)) > 1:
        with suppress(BadPhrase):  # or else the `or` is within one clause
            ways = [x for x in map(_clause, pieces) if isinstance(x, Is | Compares)]
            if len(ways) == len(pieces):
                return Either(tuple(ways))
    if matched("nobody is named", text):
        return NobodyNamed()
    if found := matched(r"(user|target|it) is (not )?(.+)", text):
        words = (re.sub("^an? ", "", each) for each in found[3].casefold().split(" or "))
        return Is(found[1].lower(), tuple(words), bool(found[2]))
    rolling = rf"(user|target) (rolls|may roll) (.+?) at (.+?)(?: for 1 ({RESOURCE}))?"
    if found := matched(rolling, text):
        who, by_choice = found[1].lower(), found[2].lower() != "rolls"
        paid = cast(Resource, found[5].lower()) if found[5] else None
        return Rolls(who, pool(found[3]), amount(found[4]), by_choice, paid)
    if sides := _outside_brackets(rf"(.+?) ?({'|'.join(_SIGNS)}) ?(.+)", text):
        return Compares(amount(sides[0]), _SIGNS[sides[1].lower()], amount(sides[2]))
    raise BadPhrase(
        f"{text!r} is no test: write it as `target is mortal`, `target rolls Courage at 8` "
        "or `Auspex > target Obfuscate`"
    )
