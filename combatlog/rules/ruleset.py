"""Finding a ruleset, and resolving what it extends."""

import json
import re
import tomllib
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache, reduce
from pathlib import Path
from typing import Any, Self

from attrs import Factory, evolve, frozen

from combatlog import limits
from combatlog.errors import CombatlogError, Mistake, ScriptError, did_you_mean
from combatlog.resolver import File, Resolver, resolver
from combatlog.rules.checks import faults
from combatlog.rules.format_1 import brought_up_to_date, corrected_since
from combatlog.rules.keys import Tree, leaves, merged, nested, recased, spelled, with_its_row
from combatlog.rules.settings import Rules
from combatlog_events.inputs import FightOpened
from combatlog_events.strict import strict_converter

SHIPPED = ("second", "revised", "v20", "basic", "gatherings", "enhanced")
DEFAULT = "v20"

_DATA = Path(__file__).parent / "data"
_BENEATH_ALL = ("tables", "gear", "disciplines", "garou", "beast")
_converter = strict_converter(explain=False)


@frozen(slots=False)
class Ruleset:
    name: str
    based_on: str
    tree: Tree
    about: str = ""
    extends: str | None = None
    changes: dict[str, Any] = Factory(dict)

    @classmethod
    def of(cls, opening: FightOpened) -> Self:
        """The rules that a fight was played under, as it stored them."""
        tree = brought_up_to_date(opening.settings)
        return cls(opening.rules, opening.based_on, tree, changes=opening.changes)

    def stored_in(self, opening: FightOpened) -> FightOpened:
        """The inverse of `of`."""
        return evolve(
            opening,
            rules=self.name,
            based_on=self.based_on,
            settings=self.tree,
            changes=self.changes,
        )

    @cached_property
    def rules(self) -> Rules:
        return _structured(self.name, json.dumps(self.tree, default=str))

    @property
    def title(self) -> str:
        changes = [f"{key}={spelled(value)}" for key, value in self.changes.items()]
        return f"{self.name} with {', '.join(changes)}" if changes else self.name

    def is_still(self, now: "Ruleset") -> bool:
        """Whether `now` differs from these stored rules only by what later releases brought."""
        if (self.name, self.based_on, self.changes) != (now.name, now.based_on, now.changes):
            return False
        then, today, shipped = (dict(leaves(x.tree)) for x in (self, now, _shipped(now.based_on)))
        corrected = corrected_since(self.tree)
        return then.keys() <= today.keys() and all(
            then.get(key) == value
            or ((key not in then or key in corrected) and shipped.get(key) == value)
            for key, value in today.items()
        )

    def changed(self, changes: Mapping[str, Any]) -> Self:
        if any(key.count(".") > limits.NESTING for key in changes):
            raise CombatlogError("no setting has that many parts to its name")
        changes = {
            with_its_row(key, self.tree): recased(value, key) for key, value in changes.items()
        }
        tree = merged(self.tree, nested(changes))
        if found := faults(tree):
            raise CombatlogError(found[0][1])
        return evolve(self, tree=tree, changes={**self.changes, **changes})


def load(name: str, files: Resolver | Path = Path(), depth: int = 0) -> Ruleset:
    """A shipped ruleset by name, or a file of house rules from among `files`."""
    if name.casefold() in SHIPPED:
        return _shipped(name.casefold())
    if not name.casefold().endswith(".toml"):
        hint = did_you_mean(name, SHIPPED) or f": choose from {', '.join(SHIPPED)}, or a .toml file"
        raise CombatlogError(f"no ruleset {name!r}{hint}")
    if depth > limits.NESTING:
        raise CombatlogError(f"rules extend one another in a circle, or over {limits.NESTING} deep")
    return _house_rules(resolver(files).read(name, limits.RULES_BYTES), depth)


@lru_cache(maxsize=64)
def _structured(name: str, text: str) -> Rules:
    """Checked once for each distinct tree, as every fight of a chronicle holds its own copy."""
    tree = json.loads(text)
    if found := faults(tree):
        raise CombatlogError(f"the rules {name} cannot be used: {found[0][1]}")
    return _converter.structure(tree, Rules)


@cache
def _shipped(name: str) -> Ruleset:
    tree = _data(name)
    about, extends = tree.pop("about"), tree.pop("extends", None)
    base = _shipped(extends).tree if extends else reduce(merged, map(_data, _BENEATH_ALL))
    return Ruleset(name, name, merged(base, tree), about, extends)


def _data(name: str) -> Tree:
    return tomllib.loads((_DATA / f"{name}.toml").read_text(encoding="utf-8"))


def _house_rules(file: File, depth: int) -> Ruleset:
    lines = file.text.translate(_AS_TYPED).splitlines()

    def mistake(number: int, cause: str) -> Mistake:
        return Mistake(file.name, number, cause, "".join(lines[number - 1 : number]))

    try:
        tree = tomllib.loads("\n".join(_SWITCH.sub(lambda x: x[0].lower(), each) for each in lines))
    except RecursionError:
        raise ScriptError([mistake(0, "its tables or lists are nested too deeply")]) from None
    except ValueError as error:
        cause, _, where = str(error).partition(" (at ")
        number = int(found[1]) if (found := re.match(r"line (\d+)", where)) else len(lines)
        raise ScriptError([mistake(number, f"this is not valid TOML: {cause.lower()}")]) from None

    about, extends = tree.pop("about", ""), tree.pop("extends", DEFAULT)
    try:
        base = load(str(extends), file.beside, depth + 1)
    except ScriptError:
        raise
    except CombatlogError as error:
        raise ScriptError([mistake(_line_of("extends", lines), str(error))]) from None
    tree = merged(base.tree, recased(tree))
    if found_faults := faults(tree):
        raise ScriptError([mistake(_line_of(key, lines), cause) for key, cause in found_faults])
    return Ruleset(Path(file.name).stem, base.based_on, tree, str(about), base.name)


_SWITCH = re.compile(r"(?<==)\s*(?:true|false)(?=\s*(?:[,}#]|$))", re.IGNORECASE)
_AS_TYPED = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "\xa0": " ", "–": "-"})


def _line_of(key: str, lines: list[str]) -> int:
    """The line that sets `key`, or else the table that holds it. tomllib keeps no positions."""
    wanted, table, best = key.split("."), list[str](), (0, 0)
    for number, line in enumerate(lines, start=1):
        found = re.match(r"\s*(\[+)?([^\[\]=#]+)[\]=]", line)
        if not found:
            continue
        parts = [part.strip(" \t\"'") for part in found[2].split(".")]
        table = parts if found[1] else table
        path = parts if found[1] else table + parts
        shared = min(len(path), len(wanted))
        if path[:shared] == wanted[:shared] and shared > best[0]:
            best = (shared, number)
    return best[1]
