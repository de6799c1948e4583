"""The names that a script knows so far: its characters, gear, traits and conditions."""

import re
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from typing import Any, Self

from attrs import evolve

from combatlog.engine.core.declarations import ATTACKS, shows_its_actor
from combatlog.engine.power.knowing import weapons_from
from combatlog.errors import nearest
from combatlog.rules import traits
from combatlog.rules.gear import by_every_name
from combatlog.rules.gear_names import ARMOUR_NAMES, WEAPON_NAMES
from combatlog.rules.names import traits_named
from combatlog.rules.powers import Powers
from combatlog.rules.settings import Rules
from combatlog.script.grammar.bearing import ENDED_BY, Bearing, left_by
from combatlog.script.grammar.conditions import known_condition
from combatlog.script.grammar.gear_phrases import described
from combatlog.script.lex.cursor import PUNCTUATION, Cursor, Names
from combatlog.script.lex.inflections import third_person
from combatlog.script.lex.text import Misread, keys_of, one_slip_apart
from combatlog.words import NUMBERED
from combatlog_events.gear import Weapon
from combatlog_events.ids import slug
from combatlog_events.inputs import Declared, GearDefined, Ruled
from combatlog_events.sheet import HIDING, LEVELS, Sheet

# In quotes, any other abbreviation is a trait of the Storyteller's own.
_ALWAYS_SHORT = ("Str", "Dex", "Sta", "Stam", "Cha", "Man", "App", "Per", "Int", "For")
# One slip from a condition, but more likely to be meant as they stand.
_WORDS_OF_THEIR_OWN = ("bled", "deaf", "fazed", "fed", "hounded", "soaked", "stalked")
_UNTOLD = Bearing()


class Glossary:
    def __init__(self, rules: Rules) -> None:
        self.sheets: dict[str, Sheet] = {}
        self.characters = Names()
        self.own_gear: dict[str, GearDefined] = {}
        self.traits = Names(traits.KNOWN)
        for trait, shorter in traits.SHORT_NAMES.items():
            for short in shorter:
                self.traits.add(trait, spelled=short)
        self.powers = Names()  # the script's own
        self.doubtful: set[str] = set()  # gear whose own line could not be read
        self.called: dict[str, set[str]] = {}  # by each word of their names
        self.kinds = Names()  # Thug, where there is a Thug 1
        self.numbered: dict[str, dict[int, str]] = {}  # those of each kind
        self.summoned_kinds = Names()  # Ruiz's Tentacle, as `Tentacle`
        self.expected: set[str] = set()  # whom a power may have summoned, if the dice allow
        self.lurking: set[str] = set()  # who may be out of the players' sight
        self.reasons: set[str] = set()  # the labels of rulings, by which they can be ended
        self.subjects: tuple[str, ...] = ()  # whom the last line was about
        self.latest: tuple[str, ...] = ()  # who made the last declaration
        self.last: Declared | Ruled | None = None  # this turn's, and so whom `he` may mean
        self.last_is_resolved = False  # by a `go`
        self._bearings: dict[str, Bearing] = {}
        self._turn = 0
        self._slugs: set[str] = set()
        self.follow(rules)

    def follow(self, rules: Rules) -> None:
        self.rules = rules
        self.weapons = _gear_names(by_every_name(rules.weapons), WEAPON_NAMES)
        self.armours = _gear_names(by_every_name(rules.armour), ARMOUR_NAMES)
        self.conditions = Names([*rules.conditions, "unhurt", "standing", *LEVELS])
        self._power_table: Powers | None = None
        for trait in traits_named(rules):
            self.traits.add(trait)
        for gear in self.own_gear.values():
            self.add_gear(gear)

    def add_gear(self, gear: GearDefined) -> None:
        self.own_gear[gear.name] = gear
        names = self.weapons if gear.weapon else self.armours if gear.armour else self.powers
        names.add(gear.name, prevail=True)
        names.forget_longer(gear.name)
        self._power_table = None

    def add_character(self, sheet: Sheet) -> None:
        self.sheets[sheet.name] = sheet
        self.characters.add(sheet.name)
        self._lurks(sheet.name, any(each in HIDING for each in sheet.conditions))
        self._suspect(sheet.name, *sheet.conditions, *["held"] * bool(sheet.effects))
        for word in keys_of(sheet.name):
            self.called.setdefault(word, set()).add(sheet.name)
        self._slugs.add(sheet.slug)
        if found := NUMBERED.fullmatch(sheet.name):
            self.numbered.setdefault(found[1], {})[int(found[2])] = sheet.name
            for spelled in (found[1], third_person(found[1]), found[1].replace("man", "men")):
                self.kinds.add(found[1], spelled=spelled)
        for trait in sheet.traits:
            if trait not in self.traits:  # a sheet stored with `Fort` keeps it
                self.traits.add(trait, prevail=self._is_short(trait))

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(name for name in self.sheets if name not in self.expected)

    def as_first_written(self, name: str, field: str) -> str:
        """`side Gang` and `side gang` are one side."""
        others = (getattr(sheet, field) or "" for sheet in self.sheets.values())
        return next((other for other in others if other.casefold() == name.casefold()), name)

    def bearing(self, name: str) -> Bearing:
        return self._bearings.get(name, _UNTOLD)

    def declared_by(self, name: str) -> Declared | None:
        """Their last line, if it is this turn's. One that has no id yet is being read."""
        last = self.bearing(name).last
        return last if last and (last.turn == self._turn or not last.id) else None

    def add_line(self, line: Declared | Ruled) -> None:
        if line.verb == "is" and line.word in HIDING:
            self._lurks(line.actor, True)
        elif shows_its_actor(line):
            self._lurks(line.actor, False)
        if line.verb in ("carries", "is without") and (sheet := self.sheets.get(line.actor)):
            kept = tuple(
                x for x in sheet.carries if {x, self.weapon_called(x)}.isdisjoint(line.gear)
            )
            called = {x: name for x, name in sheet.called.items() if x not in line.gear}
            called |= line.called if isinstance(line, Ruled) else {}
            carries = kept + line.gear * (line.verb == "carries")
            self.sheets[line.actor] = evolve(sheet, carries=carries, called=called)
        is_of_one_line = self.last is not None and self.last.line == line.line
        self.subjects = tuple(dict.fromkeys((*self.subjects * is_of_one_line, line.actor)))
        if isinstance(line, Ruled) and line.options.label:
            self.reasons.add(line.options.label)
        if isinstance(line, Declared):
            last = self.bearing(self.latest[-1]).last if self.latest else None
            together = last is not None and (last.line, last.turn) == (line.line, line.turn)
            others = self.latest if together else ()
            self.latest = tuple(dict.fromkeys((*others, line.actor)))
        self._bear(line)

    def after(self, line: Declared | Ruled) -> Self:
        """As it would be for the rest of a line that has not been taken in yet."""
        supposed = copy(self)
        supposed._bearings = dict(self._bearings)
        supposed._bear(line)
        return supposed

    def open_turn(self, number: int) -> None:
        self.last, self._turn = None, number

    def _bear(self, line: Declared | Ruled) -> None:
        self.last, self.last_is_resolved = line, False
        if isinstance(line, Ruled):
            if line.word and line.verb in ("is", "is not"):
                self._suspect(line.actor, line.word, has_ended=line.verb == "is not")
            return
        who = self._bearings[line.actor] = self.bearing(line.actor).naming(line, self.is_held)
        if line.verb == "escapes":
            self._note(line.actor, has_struggled=True)
        if ended := ENDED_BY.get(line.verb):
            self._suspect((*line.targets, line.actor)[0], ended, has_ended=True)
        blow = self.known_weapon("".join(line.gear)) if line.verb in ATTACKS else None
        for target in line.targets:
            self._suspect(target, *left_by(line, blow))
            if blow and "holds" in blow.qualities:
                self._note(target, grabbed_by=self.bearing(target).grabbed_by | {line.actor})
        if blow and "holds" in blow.qualities and "harmless" not in blow.qualities:
            self._suspect(line.actor, "held")  # a clinch binds both
        if line.verb == "shifts":
            self._note(line.actor, has_claws=line.word != "homid")
        elif line.verb in ("uses", "ends") and (name := self.power_table().named(line.word or "")):
            others = tuple(each for each in who.powers if each != name)
            self._note(line.actor, powers=(*others, name) if line.verb == "uses" else others)
            if "claws" in weapons_from({name: self.power_table().rows[name]}):
                self._note(line.actor, has_claws=line.verb == "uses")

    def _note(self, name: str, **shown: Any) -> None:
        self._bearings[name] = evolve(self.bearing(name), **shown)

    def _suspect(self, name: str, *conditions: str, has_ended: bool = False) -> None:
        if conditions:
            so_far = self.bearing(name).may_be
            now = so_far.difference(conditions) if has_ended else so_far.union(conditions)
            self._note(name, may_be=now)
        if "held" in conditions:
            self._note(name, has_struggled=False)

    def _lurks(self, name: str, hides: bool) -> None:
        self.lurking.discard(name)
        if hides and name in self.sheets and not self.sheets[name].player:
            self.lurking.add(name)

    def knows_trait(self, trait: str) -> bool:
        """Whether a sheet or a rule has it. Points may also go on a power, or on a frenzy."""
        if trait in self.traits or trait in (*traits.BACKGROUNDS, "Frenzy"):
            return True
        return traits.is_path(trait) or self.power_table().named(trait) is not None

    def power_table(self) -> Powers:
        self._power_table = self._power_table or Powers([self.rules], self.own_gear.values())
        return self._power_table

    def _is_short(self, trait: str) -> bool:
        return keys_of(self.traits.find(trait) or trait) != keys_of(trait)

    def slug_for(self, name: str) -> str:
        """Two names may come to the same word, and ids must tell them apart."""
        if name in self.sheets:
            return self.sheets[name].slug
        word = base = slug(name) or "someone"
        number = 1
        while word in self._slugs:
            number += 1
            word = f"{base}~{number}"
        return word

    def weapon(self, name: str) -> Weapon:
        own = self.own_gear.get(name)
        catalogue = self.rules.weapons
        return own.weapon if own and own.weapon else catalogue[by_every_name(catalogue)[name]]

    def known_weapon(self, name: str) -> Weapon | None:
        """Nothing, if there is none so called, or its own line could not be read."""
        return self.weapon(name) if name in self.weapons and name not in self.doubtful else None

    def manoeuvres(self) -> list[str]:
        """The script's own first."""
        names = (*self.own_gear, *self.rules.weapons)
        return [x for x in names if x and (y := self.known_weapon(x)) and y.kind == "manoeuvre"]

    def is_held(self, name: str) -> bool:
        weapon = self.known_weapon(name)
        return weapon is not None and weapon.held

    def carried(self, who: str) -> list[str]:
        sheet = self.sheets.get(who)
        names = map(self.weapon_called, (*sheet.carries, *sheet.awaits) if sheet else ())
        return [name for name in dict.fromkeys(names) if name and name not in self.doubtful]

    def weapon_called(self, written: str) -> str | None:
        """The script's own weapon of that name, or else the catalogue's row."""
        name = described(written, self.weapons)
        if name is None or name in self.own_gear:
            return name
        return by_every_name(self.rules.weapons).get(name)

    def everyday_name(self, weapon: str, text: str) -> str | None:
        """The longest of a catalogue weapon's makes and everyday names that is in the `text`."""
        row, keys = self.weapon_called(weapon) or "", keys_of(text.replace('"', " "))
        words = f" {' '.join(keys)} "
        said = (x for x in WEAPON_NAMES.get(row, ()) if f" {' '.join(keys_of(x))} " in words)
        return max((x for x in said if self.weapons.find(x) == row), key=len, default=None)

    def is_gear(self, written: str) -> bool:
        """Whether it is the whole name of something to carry or wear, and of no power."""
        name = re.sub(r"(?i)^(?:an?|the) | ?\(.*", "", written)
        weapon = self.weapons.find(name)
        held = weapon and weapon not in self.doubtful and self.weapon(weapon).kind != "manoeuvre"
        return bool(held or self.armours.find(name)) and not self.power_table().named(written)

    def trait(self, cursor: Cursor, stop: Iterable[str] = (), also: Iterable[str] = ()) -> str:
        """A known trait, or a new one; but never one that is a slip away from a known one."""
        in_quotes = cursor.peek() == '"'
        written = cursor.phrase(tuple(stop), before_number=True)
        if not written:
            cursor.fail("a trait")
        known = self.traits.find(written)
        if known and not (in_quotes and self._is_short(written) and written not in _ALWAYS_SHORT):
            return known
        if not in_quotes:
            _refuse_slip(cursor, "trait", written, [*traits.COMMON, *also])
        return written if in_quotes else traits.canonical(written.title())

    def condition(self, cursor: Cursor) -> str:
        """A known one; or a new one, which is a single word unless it is in quotes."""
        if known := known_condition(cursor, self.conditions, self.power_table()):
            return known
        if quotation := cursor.quotation():
            return quotation.lower()
        if cursor.peek() in PUNCTUATION or cursor.at_number():
            cursor.fail("a condition")
        word, cursor.at = cursor.tokens[cursor.at].text.rstrip(".").lower(), cursor.at + 1
        if word not in _WORDS_OF_THEIR_OWN:
            _refuse_slip(cursor, "condition", word, self.conditions)
        return word

    def known_condition(self, cursor: Cursor) -> str:
        """All of the words up to a punctuation mark."""
        start, known = cursor.at, known_condition(cursor, self.conditions, self.power_table())
        if known is None or cursor.peek() not in PUNCTUATION:
            raise Misread("expected a condition", start).wanting(start, self.conditions)
        return known


def _gear_names(catalogue: Collection[str], everyday: Mapping[str, Iterable[str]]) -> Names:
    names, own = Names(catalogue), Names(catalogue)
    for row, others in everyday.items():
        for other in others:
            start = own.leading(list(keys_of(other)), 0)
            if row in catalogue and not start:  # a ruleset's own Glock is its own
                names.add(row, spelled=other)
    return names


def _refuse_slip(cursor: Cursor, kind: str, written: str, known: Iterable[str]) -> None:
    choices = {" ".join(keys_of(each)): each for each in known}
    folded = " ".join(keys_of(written))
    slips = [each for keys, each in choices.items() if one_slip_apart(folded, keys)]
    slips += nearest(written, choices.values(), cutoff=0.85)
    if slips:
        cause = f"no {kind} {written!r}: did you mean {slips[0]}? "
        cause += f"(To make it a new {kind}, put it in double quotes.)"
        raise Misread(cause, cursor.at).wanting(cursor.at - len(keys_of(written)), slips[:1])
