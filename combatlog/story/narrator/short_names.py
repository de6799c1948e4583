"""`Marrow` for Deacon Marrow, once he has been met. A name is cut short only where that is safe."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from combatlog.story.narrator.phrasebook import story_words
from combatlog_events.sheet import Sheet


def short_names(sheets: Collection[Sheet], own_words: Iterable[str]) -> dict[str, str]:
    """`own_words` are the table's notes and labels, which may show what it calls somebody."""
    words = Counter(word for sheet in sheets for word in sheet.name.split())
    said = "\n".join(own_words)
    shorter = ((x.name, _short(x, said) or _surname(x.name, said)) for x in sheets)
    return {name: short for name, short in shorter if short and words[short] == 1}


def _short(sheet: Sheet, said: str) -> str | None:
    (first, *rest), words = sheet.name.split() or [""], story_words()["words"]
    if not rest or not first.isalpha() or not first.istitle() or rest[-1].isdecimal():
        return None
    if first.casefold() in words["ranks"]:
        return rest[0] if len(rest) == 1 and rest[0].istitle() else None
    if first.casefold() in ("the", *words["epithets"]):
        return None
    has_a_byname = rest[0] in ("the", "of") or rest[0].count("-") > 1
    has_a_surname = sheet.player and len(rest) == 1 and sheet.kind != "werewolf"
    is_used = re.search(rf"(?<=[a-z,] )(?<![Tt]he ){first}\b(?! [A-Z])|\b{first}['’]s\b", said)
    return first if has_a_byname or has_a_surname or is_used else None


def _surname(name: str, said: str) -> str | None:
    """If the table uses it alone."""
    *first, last = name.split() or [""]
    is_a_name = len(first) == 1 and last.isalpha() and last.istitle() and first != ["The"]
    return last if is_a_name and re.search(rf"\b{last}\b", said.replace(name, "")) else None
