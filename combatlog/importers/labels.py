"""Telling what a player wrote as colour from what only repeats the mechanics."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import dropwhile

from combatlog import limits
from combatlog.importers.fights.wording import without_blows, words_of
from combatlog.importers.names import plain, shortened
from combatlog.importers.record import Pool, labelled
from combatlog.rules.traits import KNOWN, SHORT_NAMES
from combatlog.script.lex.text import straightened
from combatlog.story.labels import with_log
from combatlog_events.sheet import HARMS, LEVELS

# The writer may need six characters to spell one, and a roll's line holds a name as well.
_LONGEST_HALF = limits.LINE_LENGTH // 28

_OF_DICE = (
    "roll rolls rolling rolled reroll check test pool dice die d diff difficulty dc tn spec "
    "specialty speciality auto success successes sux bonus penalty wound wounds armor armour "
    "soak soaks soaking damage dmg agg init initiative perm permanent temp temporary"
)
_LITTLE = "a an the i my his her their its to at on vs against with for from of and again"
_AIMED_AT = re.compile(r"(?:\b(?:at|vs\.?)|->|→)(?: [A-Z][\w'-]*){1,4}$")
_MACRO = re.compile(r"[#%$!/]\w\S*|[^\W_]+_\w+")
_COMMAND = re.compile(r"[!/][A-Za-z]+ +[^ ]*\d.*")
_BREAK = re.compile(r"([,;:] | [-–—|#] )")


def label_for(pool: Pool, names: Iterable[str]) -> str | None:
    """`names` are those of the characters, which say no more than the line does."""
    return _label(pool.label, pool.note, tuple(names) if pool.note else ())


def is_a_command(text: str) -> bool:
    """`!roll 5d10`, typed for a bot."""
    return bool(_COMMAND.fullmatch(text))


@lru_cache(maxsize=1024)
def _label(label: str, note: str, names: tuple[str, ...]) -> str | None:
    colour, logged = _colour(_tidied(note), names), _tidied(label)
    if colour:
        logged = labelled(*(each.strip(",;:-–—|# ") for each in logged.split(colour, 1)))
    return with_log(shortened(colour, _LONGEST_HALF), shortened(logged, _LONGEST_HALF)) or None


def _tidied(text: str) -> str:
    """With straight quotes, which a script need not spell out as escapes."""
    return plain(straightened(plain(text)))


def _colour(note: str, names: tuple[str, ...]) -> str:
    """All of it, but for a pool at either end; or nothing, if it says no more than the dice."""
    rest = set(words_of(without_blows(_AIMED_AT.sub("", note))))
    rest -= {*_LITTLE.split(), *words_of(" ".join(names))}
    if _MACRO.fullmatch(note) or all(map(_is_of_dice, rest)):
        return ""
    parts = list(dropwhile(_is_a_pool, _BREAK.split(note)))
    return "".join(reversed(list(dropwhile(_is_a_pool, reversed(parts)))))


def _is_a_pool(part: str) -> bool:
    """`Dex + Brawl` or `diff 7`. A word alone, such as `Courage`, may be meant as a word."""
    words = words_of(part)
    return not words or (all(map(_is_of_dice, words)) and bool(re.search(r"[+\d]", part)))


def _is_of_dice(word: str) -> bool:
    return word in _terms() or bool(re.fullmatch(r"[dx]?\d\w{0,9}", word))


@cache
def _terms() -> frozenset[str]:
    short = (name for names in SHORT_NAMES.values() for name in names)
    return frozenset(words_of(" ".join([_OF_DICE, *KNOWN, *short, *HARMS, *LEVELS])))
