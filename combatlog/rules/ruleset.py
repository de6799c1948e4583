"""Finding a ruleset, and resolving what it extends."""

import json
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache, reduce
from pathlib import Path
from typing import Any, Self

from attrs import Factory, evolve, frozen

from combatlog import limits
from combatlog.errors import CombatlogError, ScriptError, did_you_mean
from combatlog.resolver import File, Resolver, resolver
from combatlog.rules.checks import Fault, faults, idle_phrases
from combatlog.rules.format_1 import brought_up_to_date, corrected_since
from combatlog.rules.house import catalogue, clashes, in_the_catalogue, overlaid, rows_in
from combatlog.rules.keys import Tree, leaves, merged, nested, recased, spelled, with_its_row
from combatlog.rules.rules_file import RulesFile
from combatlog.rules.settings import Rules
from combatlog_events.inputs import FightOpened
from combatlog_events.strict import strict_converter

CALLED = {
    "second": "Second Edition",
    "revised": "Revised",
    "v20": "V20",
    "basic": "Basic house rules",
    "gatherings": "Dark Gatherings",
    "enhanced": "Enhanced house rules",
}
SHIPPED = tuple(CALLED)
DEFAULT = "v20"
HOUSE_RULES = "house rules"

_DATA = Path(__file__).parent / "data"
_BENEATH_ALL = ("tables", "gear", "disciplines", "garou", "beast", "faith")
_converter = strict_converter(explain=False)


@frozen(slots=False)
class Ruleset:
    name: str
    based_on: str
    tree: Tree
    about: str = ""
    extends: str | None = None
    changes: dict[str, Any] = Factory(dict)
    house: tuple[str, ...] = ()  # the house rules that were laid over it by name

    @classmethod
    def of(cls, opening: FightOpened) -> Self:
        """The rules that a fight was played under, as it stored them."""
        tree = brought_up_to_date(opening.settings)
        return cls(
            opening.rules, opening.based_on, tree, changes=opening.changes, house=opening.house
        )

    def stored_in(self, opening: FightOpened) -> FightOpened:
        """The inverse of `of`."""
        return evolve(
            opening,
            rules=self.name,
            based_on=self.based_on,
            settings=self.tree,
            changes=self.changes,
            house=self.house,
        )

    @cached_property
    def rules(self) -> Rules:
        return _structured(self.name, json.dumps(self.tree, default=str))

    @property
    def title(self) -> str:
        changes = [*self.house, *(f"{key}={spelled(x)}" for key, x in self.changes.items())]
        return f"{self.name} with {', '.join(changes)}" if changes else self.name

    def is_still(self, now: "Ruleset") -> bool:
        """Whether `now` differs from these stored rules only by what later releases brought."""
        if (self.title, self.based_on, self.changes) != (now.title, now.based_on, now.changes):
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
        return evolve(self._with(nested(changes)), changes={**self.changes, **changes})

    def with_house(self, rows: Mapping[str, Tree]) -> Self:
        """`rows` are those of `house_rules`."""
        if not rows:
            return self
        over = self._with({"rule": dict(rows)})
        if found := next(clashes(merged(over.tree, nested(self.changes))), None):
            raise CombatlogError(found[1])
        return evolve(over, house=tuple(dict.fromkeys((*self.house, *rows))))

    def with_those_of(self, other: "Ruleset") -> Self:
        """The same `house` and `set` lines, over these rules."""
        rows = {name: other.tree["rule"][name] for name in other.house}
        return self.with_house(rows).changed(other.changes)

    def self_contained(self) -> "Ruleset":
        """The same rules as a shipped ruleset with `house` and `set` lines, which need no file."""
        rows = rows_in(self.tree).items()
        base = _shipped(self.based_on).with_house(
            {x: y for x, y in rows if catalogue().get(x) == y}
        )
        usual = dict(leaves(base.tree))
        changes = {key: value for key, value in leaves(self.tree) if usual.get(key) != value}
        return evolve(base, tree=self.tree, changes=changes)

    def _with(self, changes: Tree) -> Self:
        tree = overlaid(self.tree, changes)
        if found := _all_faults(tree, self.tree):
            raise CombatlogError(found[0][1])
        return evolve(self, tree=tree)


def is_changed(rules: Ruleset | FightOpened) -> bool:
    """By any `house` or `set` line."""
    return bool(rules.house or rules.changes)


def played_under(opening: FightOpened) -> str:
    """The name of a shipped ruleset, if that says all that the fight is played by."""
    is_shipped = opening.rules == opening.based_on and not is_changed(opening)
    return opening.rules if is_shipped else HOUSE_RULES


def rules_words(opening: FightOpened) -> str:
    name = CALLED.get(opening.rules, opening.rules)
    return f"{name} with house rules" if is_changed(opening) else name


def house_rules(
    names: Iterable[str], files: Resolver | Path = Path(), depth: int = 0
) -> dict[str, Tree]:
    """The rows of some in the catalogue, or of those that a file holds."""
    rows: dict[str, Tree] = {}
    for name in names:
        if not name.casefold().endswith(".toml"):
            rows[in_the_catalogue(name)] = catalogue()[in_the_catalogue(name)]
            continue
        file = load(name, files, depth)
        theirs = rows_in(file.tree)
        if not theirs or file.tree != overlaid(_shipped(DEFAULT).tree, {"rule": theirs}):
            raise CombatlogError(
                f"{name} is a whole ruleset, with settings outside any `[rule.NAME]`: "
                "give it as the rules"
            )
        rows |= theirs
    return rows


def load(name: str, files: Resolver | Path = Path(), depth: int = 0) -> Ruleset:
    """A shipped ruleset by name, or a file of house rules from among `files`."""
    if name.casefold() in SHIPPED:
        return _shipped(name.casefold())
    if not name.casefold().endswith(".toml"):
        hint = did_you_mean(name, SHIPPED) or f": choose from {', '.join(SHIPPED)}, or a .toml file"
        raise CombatlogError(f"no ruleset {name!r}{hint}")
    if depth > limits.NESTING:
        raise CombatlogError(f"rules extend one another in a circle, or over {limits.NESTING} deep")
    return _of_a_file(resolver(files).read(name, limits.RULES_BYTES), depth)


@lru_cache(maxsize=64)
def _structured(name: str, text: str) -> Rules:
    """Checked once for each distinct tree, as every fight of a chronicle holds its own copy."""
    tree = json.loads(text)
    if found := faults(tree):
        raise CombatlogError(f"the rules {name} cannot be used: {found[0][1]}")
    return _converter.structure(tree, Rules)


def _all_faults(tree: Tree, before: Tree) -> list[Fault]:
    """Rules that are newly written are held to more than those that a fight has stored."""
    if tree == before:
        return []
    if found := faults(tree) or list(clashes(tree)):
        return found
    return list(idle_phrases(tree, before, _converter.structure(tree, Rules)))


@cache
def _shipped(name: str) -> Ruleset:
    tree = _data(name)
    about, extends = tree.pop("about"), tree.pop("extends", None)
    base = _shipped(extends).tree if extends else reduce(merged, map(_data, _BENEATH_ALL))
    return Ruleset(name, name, merged(base, tree), about, extends)


def _data(name: str) -> Tree:
    return tomllib.loads((_DATA / f"{name}.toml").read_text(encoding="utf-8"))


def _of_a_file(file: File, depth: int) -> Ruleset:
    written = RulesFile(file)
    tree = written.tree()
    about, extends = tree.pop("about", ""), tree.pop("extends", DEFAULT)
    with written.blaming("extends"):
        base = load(str(extends), file.beside, depth + 1)
    with written.blaming("house"):
        names = tree.pop("house", [])
        names = names if isinstance(names, list) else [names]
        base = base.with_house(house_rules(map(str, names), file.beside, depth + 1))
    idle = [x for x, row in rows_in(tree).items() if row.keys() <= {"about", "seen", "replaces"}]
    tree = overlaid(base.tree, recased(tree))
    found: list[Fault] = [
        (f"rule.{x}", f"rule.{x} does nothing: give it `effects` or a setting") for x in idle
    ]
    if found := found or _all_faults(tree, base.tree):
        raise ScriptError([written.mistake_in(*each) for each in found])
    return Ruleset(Path(file.name).stem, base.based_on, tree, str(about), base.name)
