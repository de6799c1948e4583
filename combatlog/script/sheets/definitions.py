"""Lines that bring characters and gear into a fight, afresh or from an earlier one."""

import re
from collections.abc import Callable

from attrs import evolve

from combatlog import limits
from combatlog.errors import CombatlogError, did_you_mean, nearest
from combatlog.rules.traits import DEFAULT_DOTS
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.power_lines import read_power
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.text import Misread, keys_of
from combatlog.script.sheets.carried import CarriedOver, NoSuchFight, blanked, differing, readings
from combatlog.script.sheets.gear_lines import read_armour, read_manoeuvre, read_weapon
from combatlog.script.sheets.lineage import NO_KIND
from combatlog.script.sheets.pronouns import PAIRED
from combatlog.script.sheets.sheet_lines import KINDS, with_properties
from combatlog.script.sheets.sheet_traits import POINTS
from combatlog.words import listed
from combatlog_events.base import Input
from combatlog_events.inputs import SECRET_ENDING, CharacterJoined, GearDefined
from combatlog_events.sheet import Sheet

__all__ = ["CarriedOver", "Definitions"]


class Definitions:
    def __init__(self, glossary: Glossary, carried_from: Callable[[str], CarriedOver]) -> None:
        self._glossary = glossary
        self._carried_from = carried_from
        self.borrowed: set[str] = set()  # from a file or a fight, so the script may redefine them
        self.earlier_rules: dict[str, str] = {}  # by the fight that the script continues

    def gear(self, word: str, cursor: Cursor) -> list[Input]:
        glossary, name = self._glossary, cursor.new_name()
        names = {"armour": glossary.armours, "power": glossary.powers}.get(word, glossary.weapons)
        if (known := names.find(name)) in glossary.own_gear and _alike(known, name):
            if known not in self.borrowed:
                raise Misread(f"{known} is already defined")
            name = known or name
        try:
            cursor.expect(":")
            if word == "power":
                return [GearDefined(name=name, power=read_power(cursor, glossary, name))]
            if word == "armour":
                return [GearDefined(name=name, armour=read_armour(cursor))]
            weapon = read_weapon(cursor) if word == "weapon" else read_manoeuvre(cursor, glossary)
        except Misread:
            # Known from here on, so that one mistake is not reported at every use.
            names.add(name)
            glossary.doubtful.add(name)
            raise
        return [GearDefined(name=name, weapon=weapon)]

    def character(self, cursor: Cursor) -> list[Input]:
        in_quotes, start = cursor.peek() == '"', cursor.at
        name = cursor.new_name()
        if not in_quotes and "from" in cursor.keys[start + 1 : cursor.at] and not _has_kind(cursor):
            cursor.at = start
            name = cursor.new_name(("from",))
        if not in_quotes and SECRET_ENDING.search(name):
            raise Misread("to keep somebody from the players, put `hidden` after the colon")
        if not in_quotes and (paired := PAIRED.search(name)):
            raise Misread(f"put `{paired[0]}` after the colon, or it will be part of the name")
        if cursor.take("from"):
            return self._carried(name, cursor)
        sheets = [self._blank(each, in_quotes) for each in _numbered(name, in_quotes, cursor)]
        try:
            if not cursor.take(":"):
                raise Misread("a colon follows the name, as in `character Ana: vampire`", cursor.at)
            self._refuse_strange_kind(cursor, sheets[0])
            return self.restated([evolve(x, warnings=(NO_KIND,)) for x in sheets], cursor)
        except Misread:
            for sheet in sheets:
                self._glossary.add_character(sheet)
            raise

    def restated(self, sheets: list[Sheet], cursor: Cursor) -> list[Input]:
        """The same sheets, with the properties at the cursor."""
        if any(sheet.origin for sheet in sheets):
            return [CharacterJoined(sheet=self._changed(sheet, cursor)) for sheet in sheets]
        first = with_properties(cursor, self._glossary, sheets[0])
        return [CharacterJoined(sheet=evolve(first, name=x.name, slug=x.slug)) for x in sheets]

    def continued(self, rest: str) -> list[Input]:
        fight, carried, party = self._source_in(rest)
        if carried.played_under:
            self.earlier_rules[fight] = carried.played_under
        sheets = carried.party() if party is None else carried.chosen(party, fight)
        own = set(self._glossary.sheets) - self.borrowed
        joined = [CharacterJoined(sheet=self._here(x)) for x in sheets if x.name not in own]
        self.borrowed.update(each.sheet.name for each in joined)
        return [*self._lent_gear(carried), *joined]

    def claim(self, lines: list[Input], *, lent: bool) -> None:
        """Note who defined these last: a shared file, or the script itself."""
        names = {line.sheet.name for line in lines if isinstance(line, CharacterJoined)}
        names |= {line.name for line in lines[-1:] if isinstance(line, GearDefined)}
        self.borrowed = self.borrowed | names if lent else self.borrowed - names

    def is_carried(self, line: Input) -> bool:
        if not isinstance(line, CharacterJoined) or line.sheet.origin:
            return False
        earlier = self._glossary.sheets.get(line.sheet.name)
        return earlier is not None and earlier.origin is not None

    def _refuse_strange_kind(self, cursor: Cursor, blank: Sheet) -> None:
        """`mage` would otherwise be taken for a trait that lacks its dots."""
        word = cursor.peek()
        if (
            not word.isalpha()
            or cursor.peek(1) not in ("", ",")
            or self._glossary.traits.find(word)
        ):
            return
        try:
            with_properties(cursor.between(cursor.at, cursor.at + 1), self._glossary, blank)
        except Misread:
            kinds = listed([each for each in KINDS if each != "creature"], "or")  # it is summoned
            choices = f": choose from {kinds}, or name a clan or a tribe"
            hint = did_you_mean(word, nearest(word, KINDS, cutoff=0.8)) or choices
            raise Misread(f"no kind of character {word!r}{hint}", cursor.at) from None

    def _carried(self, name: str, cursor: Cursor) -> list[Input]:
        fight = cursor.new_name()
        cursor.take(":")
        try:
            carried = self._carried_from(fight)
            sheet = carried.called(name, fight)
            self._blank(sheet.name, in_quotes=True)
            return [*self._lent_gear(carried), *self.restated([self._here(sheet)], cursor)]
        except CombatlogError:
            if not self._glossary.characters.find(name):
                self._glossary.add_character(self._blank(name, in_quotes=True))
            raise

    def _source_in(self, rest: str) -> tuple[str, CarriedOver, str | None]:
        missing = []
        for fight, party in readings(rest):
            try:
                return fight, self._carried_from(fight), party
            except NoSuchFight as error:
                missing.append(error)
        raise missing[-1] if missing else Misread("`continues` needs a fight's name after it")

    def _changed(self, sheet: Sheet, cursor: Cursor) -> Sheet:
        """A carried sheet with the script's own changes, which it keeps a list of."""

        def with_line(start: Sheet) -> Sheet:
            again = Cursor(cursor.line)
            again.skip_to(cursor.offset)
            return with_properties(again, self._glossary, start)

        changed, blank = with_line(sheet), blanked(sheet)
        if sheet.origin is None:
            return changed
        own = {*sheet.origin.own, *differing(blank, with_line(blank))}
        own |= {f"points.{x}" for trait, x in POINTS.items() if f"traits.{trait}" in own}
        believed = {x: dots for x, dots in changed.believed.items() if f"traits.{x}" not in own}
        return evolve(
            changed, believed=believed, origin=evolve(sheet.origin, own=tuple(sorted(own)))
        )

    def _lent_gear(self, carried: CarriedOver) -> list[GearDefined]:
        gear = [each for each in carried.gear if each.name not in self._glossary.own_gear]
        self.borrowed.update(each.name for each in gear)
        return gear

    def _here(self, sheet: Sheet) -> Sheet:
        return evolve(sheet, slug=self._glossary.slug_for(sheet.name))

    def _blank(self, name: str, in_quotes: bool) -> Sheet:
        glossary = self._glossary
        known = glossary.characters.find(name)
        if known and (known == name or not in_quotes):
            if known not in self.borrowed:
                raise Misread(f"there is already a character called {known}")
            name = known
        if len(glossary.characters) >= limits.CHARACTERS:
            raise Misread(f"a fight can have at most {limits.CHARACTERS:,} characters")
        return Sheet(name=name, slug=glossary.slug_for(name), kind="mortal", traits=DEFAULT_DOTS)


def _alike(known: str | None, name: str) -> bool:
    """A new Glock is not the script's own light pistol, though one is found by the other."""
    return keys_of(known or "") == keys_of(name)


def _has_kind(cursor: Cursor) -> bool:
    """Tells `character Man from Leeds: mortal` from `character Ana from first-night`."""
    return cursor.peek() == ":" and cursor.peek(1) in KINDS


def _numbered(name: str, in_quotes: bool, cursor: Cursor) -> list[str]:
    written = f"_ {cursor.phrase()}" if in_quotes else name
    found = re.fullmatch(r"(.*\S) [x×] ?(\d+)", written, re.IGNORECASE)
    if not found:
        if in_quotes and written != "_ ":
            raise Misread(f"expected `:` after the name, found {written[2:]!r}")
        return [name]
    digits = found[2].lstrip("0") or "0"
    if len(digits) > 9 or int(digits) > limits.CHARACTERS:
        raise Misread(f"a fight can have at most {limits.CHARACTERS:,} characters")
    count = cursor.within(int(digits), 1, limits.CHARACTERS)
    return [f"{name if in_quotes else found[1]} {number}" for number in range(1, count + 1)]
