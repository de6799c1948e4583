"""Names and text, spelled so that the reader takes them for nothing else."""

import re
from functools import lru_cache
from typing import get_args

from combatlog.rules.ruleset import DEFAULT, load
from combatlog.rules.traits import KNOWN, canonical, is_path
from combatlog.script.grammar.dice_lines import PURPOSES
from combatlog.script.grammar.forms import OPTION_WORDS, VERBS
from combatlog.script.grammar.keywords import KEYWORDS, ON_A_SHEET
from combatlog.script.grammar.secrecy import has_a_private_tag, may_mean_secret
from combatlog.script.lex.text import keys_of, prose, quoted, straightened
from combatlog_events.sheet import LEVELS, Kind

_RESERVED = frozenset(
    [*VERBS, *PURPOSES, *OPTION_WORDS, *ON_A_SHEET, *get_args(Kind)]
    + [keyword.split()[0] for keyword in KEYWORDS]
    + ["with", "and", "on", "against", "everything", "cover", "not", "x", "vs", "the", "a", "an"]
)
_PLAIN = re.compile(r"[^\W\d_][^\W_]*(?:[ '-][^\W_]+)*")


@lru_cache(maxsize=4096)
def spell(name: str) -> str:
    """A name as it is, if it cannot be mistaken for anything else; otherwise in quotes."""
    keys = keys_of(name)
    plain = _PLAIN.fullmatch(name) and straightened(name) == name
    numbered = any(re.fullmatch(r"[x×]\d+|\d+s", key) for key in keys)
    numbered |= any(key[0].isdecimal() for key in keys[2:])  # as if it ran on into a trait
    return name if plain and not numbered and _RESERVED.isdisjoint(keys) else quoted(name)


def misleads(name: str) -> bool:
    """Whether the start of somebody else's line could be read as this name."""
    keys = keys_of(name)
    opens_a_note = len(keys) > 1 and keys[0] in ("note", "secret", "then")
    return opens_a_note or not _RESERVED.isdisjoint(keys[1:])


def spell_trait(name: str) -> str:
    name = canonical(name)
    plain = is_path(name) and canonical(name.title()) == name
    plain &= _RESERVED.isdisjoint(keys_of(name))
    return name if name in KNOWN or plain else quoted(name)


def spell_condition(name: str) -> str:
    known = name in (*load(DEFAULT).tree["conditions"], *LEVELS, "unhurt", "standing")
    return name if known else quoted(name)


def spell_prose(text: str) -> str:
    plain = text.isprintable() and prose(text) == text and text[:1].isalnum()
    plain = plain and not (may_mean_secret(text) or has_a_private_tag(text))
    return text if plain and keys_of(text)[0] not in VERBS else quoted(text, prose=True)


def spell_title(text: str) -> str:
    plain = spell_prose(text) == text == straightened(text) and not text.endswith(".")
    return text if plain else quoted(text, prose=True)


def one_line(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)
