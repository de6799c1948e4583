"""What can be wrong with a tree of settings, said by the name of the key."""

from collections.abc import Iterator
from functools import cache, partial
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from combatlog import limits
from combatlog.errors import did_you_mean, nearest
from combatlog.rules.amounts import BadPhrase
from combatlog.rules.keys import Tree, declared
from combatlog.rules.names import Names
from combatlog.rules.powers import phrase_faults
from combatlog.rules.rule_sense import check_rule
from combatlog.rules.sense import check_power
from combatlog.rules.settings import Rules
from combatlog.rules.standing import compiled
from combatlog.rules.tables import Creature, HouseRule, Shape
from combatlog.rules.told import told_fault
from combatlog_events.gear import Weapon
from combatlog_events.inputs import Place
from combatlog_events.powers import Power
from combatlog_events.sheet import LEVELS

# The key, and what is wrong with it; and the phrase, if the key holds several.
Fault = tuple[str, str] | tuple[str, str, str]

_PLACES = tuple(place for place in get_args(Place) if place != "random")
_FIXED_ROWS = {
    "penalties": LEVELS,
    "convalescence": LEVELS,
    "called_shots": _PLACES,
    "hit_locations": _PLACES,
    "generations": tuple(str(number) for number in range(1, 21)),
}
_KINDS = {int: "a whole number", bool: "true or false", str: "text in quotes"}


def faults(tree: Tree) -> list[Fault]:
    return list(_faults(tree, Rules, "", -limits.NUMBER))


def idle_phrases(tree: Tree, before: Tree, rules: Rules) -> Iterator[Fault]:
    """Those that could never do anything, in the rows of a sound tree that are new."""
    names = cache(lambda: Names(rules))
    for table in ("power", "disciplines", "shapes", "creatures"):
        for name, row in _new_rows(table, tree, before):
            for part, why, text in phrase_faults(row, partial(check_power, names())):
                yield f"{table}.{name}.{part}", f"{table}.{name}: {why}", text
    for name, row in _new_rows("rule", tree, before):
        for text in row.get("effects", ()):
            try:
                check_rule(compiled(name, f"rule.{name}", "", text), names())
            except BadPhrase as error:
                yield f"rule.{name}.effects", f"rule.{name}: {error}", text


def _new_rows(table: str, tree: Tree, before: Tree) -> list[tuple[str, Tree]]:
    rows = tree.get(table, {}).items()
    return [(name, row) for name, row in rows if row != before.get(table, {}).get(name)]


def _faults(value: Any, kind: Any, key: str, least: int) -> Iterator[Fault]:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is Any:  # a house rule's settings, which are checked where they take effect
        return
    if origin in (UnionType, Union):
        yield from _faults(value, arguments[0], key, least)
    elif origin is Literal:
        if value not in arguments:
            yield key, f"{key} cannot be {value!r}: choose from {', '.join(arguments)}"
    elif origin is tuple:
        if not isinstance(value, list | tuple):
            yield key, f"{key} takes a list in square brackets, not {value!r}"
        else:
            for item in value:
                yield from _faults(item, arguments[0], key, least)
    elif kind in _KINDS:
        most = limits.DOTS if key in declared() else limits.NUMBER
        if type(value) is not kind:
            yield key, f"{key} takes {_KINDS[kind]}, not {value!r}"
        elif type(value) is int and not least <= value <= most:
            yield key, f"{key} must be from {least} to {most}"
    elif not isinstance(value, dict):
        yield key, f"{key} is a group of settings, not one{did_you_mean(key + '.', declared())}"
    elif origin is dict:
        yield from _row_faults(value, arguments[1], key)
    else:
        yield from _field_faults(value, kind, f"{key}." if key else "")


def _row_faults(table: Tree, kind: Any, key: str) -> Iterator[Fault]:
    for name, row in table.items():
        is_hit_at_random = key == "hit_locations" and isinstance(row, dict) and row.get("faces")
        if name not in _FIXED_ROWS.get(key, (name,)) and not is_hit_at_random:
            yield (
                f"{key}.{name}",
                f"{key} has no row {name!r}{did_you_mean(name, _FIXED_ROWS[key])}",
            )
        else:
            found = list(_faults(row, kind, f"{key}.{name}", -limits.DOTS))
            if not found and kind in (Power, Shape, Creature, HouseRule):
                found = [
                    (f"{key}.{name}.{part}", f"{key}.{name}: {why}", text)
                    for part, why, text in phrase_faults(row)
                ]
            if not found and kind in (Power, Shape, Weapon):
                why = told_fault(row.get("told", ()), of_a_weapon=kind is Weapon) or ""
                found = [(f"{key}.{name}.told", f"{key}.{name}: {why}")] if why else []
            yield from found


def _field_faults(table: Tree, kind: Any, prefix: str) -> Iterator[Fault]:
    fields = attrs.fields_dict(kind)
    for name, value in table.items():
        key = prefix + name
        if name in fields:
            least = fields[name].metadata.get("least", -limits.DOTS)
            yield from _faults(value, fields[name].type, key, least)
            continue
        if isinstance(value, dict) and value:
            key += f".{next(iter(value))}"
        if not prefix and (slip := _in_a_rules_file(name)):
            yield key, slip
            continue
        known = [*declared(), *(prefix + each for each in fields)]
        ending = [each for each in known if each.endswith(f".{name}")]
        yield key, f"no setting {key!r}{did_you_mean(ending[0] if ending else key, known)}"
    for name, field in fields.items():
        if name not in table and field.default is attrs.NOTHING:
            yield prefix.rstrip("."), f"{prefix}{name} needs a value"


def _in_a_rules_file(key: str) -> str:
    """Of a key that is no setting, but is like one of a file's own."""
    if key in ("house", "extends"):
        return f"`{key}` is for the whole file: move it above the first heading"
    meant = nearest(key, attrs.fields_dict(HouseRule), cutoff=0.85)
    return f"no setting {key!r}: write `{meant[0]}`, under a `[rule.NAME]`" if meant else ""
