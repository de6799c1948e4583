"""Somebody or something that a script uses and never defines, and the line that would define it."""

import re
from collections.abc import Container
from contextlib import suppress
from copy import deepcopy
from itertools import groupby

from combatlog.errors import nearest
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.text import Misread, keys_of
from combatlog.script.phrases.readings import readings_of
from combatlog.script.phrases.wordings import vocabulary
from combatlog.words import listed
from combatlog_events.sheet import Sheet

_NO_WEAPON = re.compile(r"no weapon or manoeuvre '([\w ]+)'(?!: did you mean)")
_MOST_STRANGERS = 3


def strangers_in(line: str, glossary: Glossary) -> list[Sheet]:
    """Those for want of whom the line cannot be read. A slip in a known name is none of them."""
    powers = (key for name in glossary.power_table().rows for key in keys_of(name))
    of_the_game = {*glossary.traits.spellings, *powers}
    # A word is taken for a name only at need, though there may be an Old Man, or a Faith.
    sparing = (of_the_game, {*of_the_game, *vocabulary()}, ())
    casts = (_unknown_names(Cursor(line), glossary, spared) for spared in sparing)
    return next(filter(None, (_if_enough(names, line, glossary) for names in casts)), [])


def for_want_of(strangers: list[Sheet]) -> Misread:
    names = listed([repr(each.name) for each in strangers], "or")
    lines = listed([f"`character {each.name}: mortal`" for each in strangers])
    return Misread(f"no character {names}: define them above, as in {lines}")


def for_want_of_a_weapon(error: Misread, cursor: Cursor) -> Misread | None:
    if not (found := _NO_WEAPON.match(error.cause)):
        return None
    kind, usual = ("gun", "pistol") if "shoots" in cursor.keys else ("melee", "sword")
    return Misread(
        f"{found[0]}: name one that the rules have, such as {usual}; or define it above, "
        f"as in `weapon {found[1]}: {kind}, damage 3`"
    )


def _if_enough(names: list[str], line: str, glossary: Glossary) -> list[Sheet]:
    if not 0 < len(names) <= _MOST_STRANGERS:
        return []
    if any(nearest(name, glossary.characters) for name in names):
        return []
    supposed = deepcopy(glossary, {id(glossary.rules): glossary.rules})
    for name in names:
        supposed.add_character(Sheet(name=name, slug=supposed.slug_for(name), kind="mortal"))
    with suppress(Misread):
        if any(not each.said[0].new_words for each in readings_of(line, supposed)):
            return [supposed.sheets[name] for name in names]
    return []


def _unknown_names(cursor: Cursor, glossary: Glossary, spared: Container[str]) -> list[str]:
    """Each run of capitalised words that name nothing here, with any number that ends it."""

    def is_of_a_name(at: int) -> bool:
        key, text = cursor.keys[at], cursor.tokens[at].text
        if key.isdecimal():
            return at > 0 and not cursor.keys[at - 1].isdecimal() and is_of_a_name(at - 1)
        is_known = key in glossary.called or glossary.weapons.find(key) or key in ("the", "then")
        return key.isalpha() and text[0].isupper() and not is_known and key not in spared

    runs = (list(run) for is_name, run in groupby(range(len(cursor.keys)), is_of_a_name) if is_name)
    return list(dict.fromkeys(cursor.text(run[0], run[-1] + 1).rstrip(".") for run in runs))
