"""Write docs/settings.md from the settings as the code declares them."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from combatlog.rules.keys import about, choices, declared, spelled, values
from combatlog.rules.ruleset import SHIPPED, load

INTRODUCTION = """\
# Settings

Every setting, and its value in each ruleset. A value in **bold** differs from that of the ruleset
it extends. † marks a figure that no published source confirms. [The rules](rules.md) explains how
to change them. This page is written by `python docs/settings_table.py`.
"""
TABLES = """\
## Tables

These have a row for each weapon, condition and so on. `combatlog rules show RULES` prints the rows.
"""


def page() -> str:
    parts = [INTRODUCTION]
    settings = (key for key in declared() if "." in key)
    for section, keys in groupby(settings, lambda key: key.partition(".")[0]):
        parts += [f"## {section}\n", _table(["Setting", "Meaning", *SHIPPED], _rows(keys))]
    tables = ([f"`{key}`", about(key)] for key in declared() if "." not in key)
    return "\n".join([*parts, TABLES, _table(["Table", "A row gives"], tables)])


def _rows(keys: Iterable[str]) -> Iterator[list[str]]:
    held = {name: values(load(name).rules) for name in SHIPPED}
    for key in keys:
        words = [f"`{each}`" for each in choices(key) if isinstance(each, str)]
        row = [f"`{key}`", about(key) + (f" ({', '.join(words)})" if words else "")]
        for name in SHIPPED:
            value, inherited = held[name][key], held[load(name).extends or name][key]
            row.append(spelled(value) if value == inherited else f"**{spelled(value)}**")
        yield row


def _table(headings: list[str], rows: Iterable[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (headings, ["---"] * len(headings), *rows))


if __name__ == "__main__":
    Path(__file__).with_name("settings.md").write_text(page(), encoding="utf-8", newline="\n")
