"""The rules as one fight reads them, with its own gear and powers. A book never changes."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from attrs import evolve, frozen

from combatlog.dice.lines import DiceError
from combatlog.dice.terms import Price, Terms, term
from combatlog.engine.core.counting import settled
from combatlog.rules.gear import Gear, by_every_name
from combatlog.rules.powers import Powers
from combatlog.rules.settings import Rules
from combatlog_events.dice import Term
from combatlog_events.gear import Armour, Weapon
from combatlog_events.inputs import GearDefined
from combatlog_projections.physique import Physique


@frozen(eq=False, slots=False)
class Book:
    rules: Rules
    written_for: Rules | None  # in a replay, the rules of the real fight
    gear: tuple[GearDefined, ...]

    @property
    def editions(self) -> tuple[Rules, ...]:
        """Where to look for a name that a line uses, in order."""
        return (self.rules, self.written_for) if self.written_for else (self.rules,)

    @cached_property
    def powers(self) -> Powers:
        return Powers(self.editions, self.gear)

    def price(self, terms: Terms) -> Price:
        return settled(self.rules, terms)

    def weapon(self, name: str) -> tuple[Weapon, str]:
        """A weapon, and the rule that its figures come from."""
        return _weapon(self, name)

    def has_weapon(self, name: str) -> bool:
        own = any(gear.weapon and gear.name == name for gear in self.gear)
        return own or any(name in by_every_name(x.weapons) for x in self.editions)

    def row_of(self, weapon: str) -> str:
        """The name that a sheet has it by: `light pistol`, for `pistol`."""
        return self.weapon(weapon)[1].partition(".")[2] or weapon

    def armour(self, name: str) -> tuple[Armour, str]:
        for gear in reversed(self.gear):
            if gear.name == name and gear.armour:
                return gear.armour, "gear"
        return _look_up(name, "armour", [x.armour for x in self.editions])

    def figure(self, name: str, what: str, value: int) -> Term:
        """One of a weapon's figures as a term, which says so if the figure is an estimate."""
        weapon, rule = self.weapon(name)
        return term(f"{name} {what}{' (estimated)' * (what in weapon.estimated)}", value, rule)

    def ability(self, who: Physique, under: Callable[[Rules], str]) -> str:
        """A sheet written for other rules may not list an ability; theirs is then read instead."""
        ability, listed = under(self.rules), who.build.traits
        if ability in listed or not self.written_for:
            return ability
        original = under(self.written_for)
        return original if original in listed else ability


book_of = lru_cache(maxsize=256)(Book)


@lru_cache(maxsize=1024)
def _weapon(book: Book, name: str) -> tuple[Weapon, str]:
    for gear in reversed(book.gear):
        if gear.name == name and gear.weapon:
            return gear.weapon, "gear"
    weapon, rule = _look_up(name, "weapons", [x.weapons for x in book.editions])
    row = rule.partition(".")[2]
    # By whatever name it goes, an effect on its row touches it.
    return weapon if row == name else evolve(weapon, aka=(row, *weapon.aka)), rule


def _look_up(name: str, table: str, catalogues: list[dict[str, Gear]]) -> tuple[Gear, str]:
    for catalogue in catalogues:
        if row := (name if name in catalogue else by_every_name(catalogue).get(name)):
            return catalogue[row], f"{table}.{row}"
    raise DiceError(0, f"these rules have no gear called {name!r}")
