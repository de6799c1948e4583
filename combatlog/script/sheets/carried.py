"""What an earlier fight hands on, and which of its people a `continues` line takes."""

import re
from collections.abc import Iterator
from typing import Any, Self

from attrs import evolve, frozen

from combatlog.errors import CombatlogError, did_you_mean
from combatlog.script.lex.cursor import Cursor, Names
from combatlog.script.lex.text import Misread, straightened
from combatlog.script.sheets.header import value_of
from combatlog_events.inputs import GearDefined
from combatlog_events.sheet import Sheet

# The fields of a sheet whose entries change one by one, and those that change as a whole.
TABLES = ("traits", "points", "wounds", "extra_boxes", "ammo", "loads", "specialties", "believed")
LISTS = ("conditions", "untold", "knows", "carries")
WHOLES = (
    *("kind", "side", "player", "generation", "ambidextrous", "wears", "position", "clan", "breed"),
    *("inferred", "unmet", "tactics", "rested", "pronoun"),
)


class NoSuchFight(CombatlogError):
    pass


@frozen
class CarriedOver:
    """A fight's own gear, and everyone's sheet as it ended."""

    gear: list[GearDefined]
    sheets: list[Sheet]
    mourned: frozenset[str] = frozenset()  # the dead of whom the later fight's lines still speak
    played_under: str | None = None  # a shipped ruleset, or `HOUSE_RULES`

    def mourning(self, dead: list[Sheet]) -> Self:
        """A correction has killed them since the later fight was played, so they stay in it."""
        here = {sheet.name for sheet in self.sheets}
        sheets = [*self.sheets, *(sheet for sheet in dead if sheet.name not in here)]
        return evolve(self, sheets=sheets, mourned=frozenset(sheet.name for sheet in dead))

    def party(self, side: str | None = None) -> list[Sheet]:
        """Everyone who goes on, or those of one side."""
        living = (x for x in self.sheets if not is_dead(x) or x.name in self.mourned)
        return [as_one_of(sheet, side) for sheet in living if side in (None, sheet.side)]

    def called(self, name: str, fight: str) -> Sheet:
        names = Names(sheet.name for sheet in self.sheets)
        if sheet := next((x for x in self.sheets if x.name == names.find(name)), None):
            return sheet
        raise Misread(f"{fight} has no character {name!r}{did_you_mean(name, names)}")

    def chosen(self, written: str, fight: str) -> list[Sheet]:
        """By what follows `with`: sides and names. Whoever is named comes even if dead."""
        sides = Names(sheet.side for sheet in self.sheets if sheet.side)
        people = Names(sheet.name for sheet in self.sheets)
        known, cursor, taken = Names([*sides, *people]), Cursor(written), dict[str, Sheet]()
        while cursor.peek():
            if not (name := cursor.name(known)):
                cursor.take("the")
                name = cursor.name(known)
            if not name:
                word = cursor.new_name(("and",))
                hint = did_you_mean(word, known)
                raise Misread(f"{fight} has no side or character {word!r}{hint}")
            # A side may be called after its leader, who is then of it.
            side = sides.find(name) if name in sides else None
            for sheet in self.party(side) if side else [self.called(name, fight)]:
                taken[sheet.name] = sheet
            if not cursor.one_of((", and", "and", ",")):
                cursor.end()
        return [taken[sheet.name] for sheet in self.sheets if sheet.name in taken]


def is_dead(sheet: Sheet) -> bool:
    return "dead" in sheet.conditions


def as_one_of(sheet: Sheet, side: str | None) -> Sheet:
    """Carried with everyone, or with a side, and not by name."""
    return evolve(sheet, origin=sheet.origin and evolve(sheet.origin, named=False, side=side))


def readings(rest: str) -> Iterator[tuple[str, str | None]]:
    """Each fight that a `continues` line may mean, and with whom. A title can hold a `with` too."""
    text = straightened(rest).strip()
    if in_quotes := re.fullmatch(r'("(?:[^"\\]|\\.)*")\s*,?\s*with\s+(.+)', text, re.IGNORECASE):
        yield value_of("continues", in_quotes[1]), in_quotes[2]
        return
    splits = [] if text.startswith('"') else list(re.finditer(r",?\s+with\s+", text, re.IGNORECASE))
    for fight, party in [
        (rest, None),
        *((text[: x.start()], text[x.end() :]) for x in splits[::-1]),
    ]:
        try:
            yield value_of("continues", fight), party
        except Misread:  # a long list of names is too long for a title
            if not splits:
                raise


def blanked(sheet: Sheet) -> Sheet:
    """With nothing on it, so that whatever a line states shows, even if it changes nothing."""
    empty: dict[str, Any] = {field: {} for field in TABLES}
    empty |= dict.fromkeys((*LISTS, "wears"), ())
    return evolve(sheet, **empty, side=None, player=None, generation=0)


def entries(sheet: Sheet) -> dict[str, object]:
    """All that a script can change, under keys such as `points.blood` and `side`."""
    found = {field: getattr(sheet, field) for field in WHOLES}
    found |= {f"{x}.{key}": value for x in TABLES for key, value in getattr(sheet, x).items()}
    return found | {f"{field}.{name}": True for field in LISTS for name in getattr(sheet, field)}


def differing(one: Sheet, other: Sheet) -> set[str]:
    ours, theirs = entries(one), entries(other)
    return {key for key in ours | theirs if ours.get(key) != theirs.get(key)}
