"""A new fight's rules as lines of its header, since the table reads no file."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from combatlog.errors import CombatlogError, ScriptError
from combatlog.resolver import NoFiles, OneFile
from combatlog.rules.house import catalogue
from combatlog.rules.ruleset import DEFAULT, Ruleset, load
from combatlog.script.write.write_definitions import write_house
from combatlog_events.inputs import FightOpened


class TableRules(NamedTuple):
    name: str  # of a shipped ruleset
    house: Sequence[str] = ()  # `house` and `set` lines

    @classmethod
    def of(cls, ruleset: Ruleset) -> Self:
        if ruleset.name != ruleset.based_on or not catalogue().keys() >= {*ruleset.house}:
            ruleset = ruleset.self_contained()
        return cls(ruleset.name, [*write_house(ruleset.house, ruleset.changes)])

    @classmethod
    def chosen(cls, name: str | None, earlier: FightOpened | None = None) -> Self:
        """Unless others are named, a fight keeps those of the one that it follows from."""
        return cls.of(
            Ruleset.of(earlier) if earlier and not name else load(name or DEFAULT, NoFiles())
        )

    @property
    def lines(self) -> list[str]:
        return [f"rules {self.name}", *self.house]


def sent_as_a_file(name: str, text: str) -> Ruleset:
    if not name.casefold().endswith(".toml"):
        raise CombatlogError(f"a file of rules ends in .toml, and {name} does not")
    try:
        return load(name, OneFile(name, text))
    except ScriptError as error:  # its lines are the user's own, so their numbers are of use
        raise CombatlogError(f"in {error}") from None
