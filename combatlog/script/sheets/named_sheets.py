"""A sheet with no `character` before it: `Bo: Brujah`, or `3 Shovelheads: vampire`."""

import re

from combatlog.errors import nearest
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.lex.cursor import Cursor
from combatlog.script.sheets.labels import label_at
from combatlog.script.sheets.lineage import CLAN_NAMES, KIND_NAMES
from combatlog.words import NUMBERS

_SEVERAL = re.compile(rf"(\d{{1,3}}|{'|'.join(NUMBERS[1:])}) ?[x×]? (.+)", re.IGNORECASE)
_SINGULARS = {"men$": "man", "ves$": "f", "(?<=[^aeiou]{2})ies$": "y", "(?<=ch|sh|ss)es$": ""}


def as_a_character_line(cursor: Cursor, glossary: Glossary) -> str | None:
    name, _, properties = cursor.line.strip().partition(":")
    if not properties:
        return None
    rest = Cursor(properties)
    rest.one_of(("clan", "tribe", "a"))
    if not (rest.name(KIND_NAMES) or rest.name(CLAN_NAMES)):
        return None
    if label_at(f"{name}:", 0) or glossary.characters.find(name) or glossary.traits.find(name):
        return None
    *before, _ = name.lower().split() or [""]
    if "character" in before or nearest("".join(before[:1]), ("character",), cutoff=0.7):
        return None
    if several := _SEVERAL.fullmatch(name):
        count = several[1].lower()
        name = f"{_singular(several[2])} x{NUMBERS.index(count) + 1 if count.isalpha() else count}"
    return f"character {name}:{properties}"


def _singular(name: str) -> str:
    for plural, ending in _SINGULARS.items():
        if re.search(plural, name):
            return re.sub(plural, ending, name)
    return name.removesuffix("s")
