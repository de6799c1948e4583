"""The lines that describe a fight as a whole."""

import re
from typing import Any

from attrs import evolve

from combatlog import limits
from combatlog.resolver import Resolver
from combatlog.rules.keys import parse_value
from combatlog.rules.ruleset import Ruleset, house_rules, load
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.text import Misread, prose, quoted, straightened
from combatlog.script.sheets.dates import read_date
from combatlog_events.ids import fight_name
from combatlog_events.inputs import FightOpened


def opening_for(title: str, ruleset: Ruleset) -> FightOpened:
    bare = FightOpened(name=fight_name(title), title=title, rules="", based_on="", settings={})
    return ruleset.stored_in(bare)


def restated(opening: FightOpened, word: str, rest: str, files: Resolver) -> FightOpened:
    """`opening` with one more header line taken in."""
    if word in ("dice auto", "dice table", "dice players"):
        Cursor(rest).end()
        return evolve(opening, auto=word == "dice auto", players_roll=word == "dice players")
    if word == "secrets unmarked":
        Cursor(rest).end()
        return evolve(opening, secrets_unmarked=True)
    if word == "table difficulty":
        cursor = Cursor(rest)
        difficulty = cursor.number(2, 10)
        cursor.end()
        return evolve(opening, table_difficulty=difficulty)
    if word == "set":
        return Ruleset.of(opening).changed(_change(rest)).stored_in(opening)
    text = value_of(word, rest)
    match word:
        case "fight":
            return evolve(opening, name=fight_name(text), title=text)
        case "rules":
            ruleset = load(text.replace("\\", "/"), files)
            return ruleset.with_those_of(Ruleset.of(opening)).stored_in(opening)
        case "house":
            names = re.split(r" *, *", text.replace("\\", "/").removeprefix("rule "))
            return Ruleset.of(opening).with_house(house_rules(names, files)).stored_in(opening)
        case "session":
            return evolve(opening, session=text)
        case "date":
            return evolve(opening, date=read_date(text))
        case "seed":
            return evolve(opening, seed=text.casefold())
    return evolve(opening, imported_from=text)


def refuse_story(word: str, rest: str) -> None:
    """In the thick of it, `Fight ends` is seldom a new title."""
    text = rest.strip()
    if word in ("fight", "session", "seed") and text and not straightened(text).startswith('"'):
        offers = [f"note {word.capitalize()} {text}", f"{word} {quoted(text)}"]
        raise Misread(f"is this story, or a new `{word}` line?", offers=offers)


def value_of(word: str, rest: str) -> str:
    in_quotes = straightened(rest).lstrip().startswith('"')
    text = prose(rest) if in_quotes else prose(straightened(rest)).rstrip(". ")
    if not text:
        raise Misread(f"`{word}` needs something after it")
    if len(text) > limits.NAME_LENGTH and word not in ("rules", "house", "include"):
        raise Misread(f"`{word}` takes at most {limits.NAME_LENGTH} characters")
    return text


def _change(rest: str) -> dict[str, Any]:
    text = re.sub(r"\s#.*", "", straightened(rest)).strip().rstrip(".")
    found = re.fullmatch(r'((?:"[^"]*"|[^\s=:"])+)\s*[\s=:]\s*(.+)', text)
    if not found:
        raise Misread("`set` takes a setting and its value, as in `set soak.ones_cancel false`")
    key = found[1].replace('"', "") if '"' in found[1] else setting_key(found[1])
    return {key: parse_value(key, found[2])}


def setting_key(written: str) -> str:
    """A setting in any case. The rows of tables, such as M1911, keep theirs."""
    section, *rest = written.strip().split(".")
    if section.lower() in ("weapons", "armour", "forms", "rule"):
        return ".".join([section.lower(), *rest])
    return written.strip().lower().replace("-", "_")
