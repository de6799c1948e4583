"""A sheet as its form came back: what differs is put as the Storyteller's lines."""

import re
from collections.abc import Iterable, Iterator, Mapping

from attrs import evolve, frozen

from combatlog.errors import CombatlogError
from combatlog.live.session.refusals import Refused
from combatlog.script.grammar.spelling import spell, spell_trait
from combatlog.script.lex.text import quoted
from combatlog.script.reader import Reader
from combatlog_events.inputs import Ruled
from combatlog_events.sheet import HIDDEN, HIDING, Sheet
from combatlog_projections.state import Combatant


@frozen(kw_only=True)
class SheetForm:
    """Whatever is None was not sent, and stays as it is."""

    dots: Mapping[str, str]
    generation: str | None = None
    carries: str | None = None  # with commas between
    wears: str | None = None
    side: str | None = None
    hidden: bool = False
    rested: bool = False  # of somebody whom a plan carries over

    def lines(self, who: Combatant) -> list[str]:
        return [f"{quoted(who.name)} {change}" for change in self._changes(who)]

    def _changes(self, who: Combatant) -> Iterator[str]:
        sheet = who.sheet
        for trait, dots in self.dots.items():
            if _number(trait, dots or "0") != who.ratings.get(trait, 0):
                yield f"has {spell_trait(trait)} {dots or 0}"
        if self.generation and _number("generation", self.generation) != sheet.generation:
            yield f"has generation {self.generation}"
        if self.side and self.side != who.side:
            yield f"has side {spell(self.side)}"
        rows = {name: row for row, name in sheet.called.items()}
        typed = sheet.carries if self.carries is None else _items(self.carries)
        carries = [rows[x] if rows.get(x) in sheet.carries else x for x in typed]
        if dropped := [x for x in sheet.carries if x not in carries]:
            yield f"is no longer carrying {_all_of(dropped)}"
        if taken := [x for x in carries if x not in sheet.carries]:
            yield f"carries {_all_of(taken)}"
        if self.wears is not None and (wears := _items(self.wears)) != sheet.wears:
            yield f"wears {_all_of(wears) or 'nothing'}"
        hiding = [each for each in HIDING if each in who.conditions]
        if self.hidden and not hiding:
            yield f"is {HIDDEN}"
        elif not self.hidden:
            yield from (f"is not {each}" for each in hiding)


def from_the_start(sheet: Sheet, lines: Iterable[str], reader: Reader) -> Sheet:
    """The sheet as it would have been written, had these lines been so all along."""
    for line in lines:
        try:
            (ruling,) = reader.read(line, 0)
        except CombatlogError as error:
            raise Refused(str(error), line=line) from None
        assert isinstance(ruling, Ruled)
        sheet = _ruled(sheet, ruling)
    return sheet


def _ruled(sheet: Sheet, ruling: Ruled) -> Sheet:
    word, amount, gear = ruling.word or "", ruling.amount or 0, ruling.gear
    match ruling.verb:
        case "has":
            return evolve(sheet, traits=sheet.traits | {word: amount})
        case "has generation":
            return evolve(sheet, generation=amount)
        case "has side":
            return evolve(sheet, side=word)
        case "carries":
            carries = tuple(dict.fromkeys((*sheet.carries, *gear)))
            return evolve(sheet, carries=carries, called=sheet.called | ruling.called)
        case "is without":
            return evolve(sheet, carries=tuple(x for x in sheet.carries if x not in gear))
        case "wears":
            return evolve(sheet, wears=gear)
    others = tuple(each for each in sheet.conditions if each != word)
    return evolve(sheet, conditions=(*others, word) if ruling.verb == "is" else others)


def _number(what: str, text: str) -> int:
    if not re.fullmatch("[0-9]{1,3}", text.strip()):
        raise Refused(f"{what} needs a whole number, and not {text!r}")
    return int(text)


def _all_of(things: Iterable[str]) -> str:
    return " and ".join(map(quoted, things))


def _items(text: str) -> tuple[str, ...]:
    items = (" ".join(each.split()) for each in text.split(","))
    return tuple(each for each in items if each and each.casefold() not in ("none", "nothing"))
