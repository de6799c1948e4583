"""The lines of a turn."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from combatlog.engine.core.agenda import initiative_line
from combatlog.engine.core.declarations import ATTACKS
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.meaning import Statement
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.text import Misread, prose
from combatlog.script.phrases.people import one_person
from combatlog.script.phrases.readings import Reading, in_secret, readings_of
from combatlog.script.turn.calling import as_called
from combatlog.script.turn.initiative import read_initiatives
from combatlog.script.turn.page import Page
from combatlog.script.turn.placing import Placed, Placing
from combatlog.script.turn.summoned import expect_summoned
from combatlog.script.turn.understanding import Place, understood
from combatlog_events.base import Input
from combatlog_events.inputs import (
    BlastNamed,
    Checked,
    Declared,
    DiceGiven,
    Go,
    InitiativeCalled,
    Line,
    Noted,
    Ruled,
)
from combatlog_events.sheet import RESOURCES

_CHECKABLE = ("damage", *RESOURCES)


class TurnLines:
    def __init__(self, number: int, glossary: Glossary) -> None:
        self.number = number
        self.size = 0
        self.unreadable = False  # the last declaration was: the lines under it get no blame
        self._glossary = glossary
        self._page = Page(number, glossary)
        glossary.open_turn(number)

    def take_in(self, line: Input) -> None:
        self._page.take_in(line)
        self.unreadable &= not isinstance(line, Line)
        if isinstance(line, Declared | Ruled):
            self._glossary.add_line(line)
        self._glossary.last_is_resolved |= isinstance(line, Go)
        if isinstance(line, Declared) and line.verb == "uses":
            expect_summoned(line, self._glossary)

    def statements(self, line: str) -> Placed:
        """A declaration, a ruling or some dice, in anybody's words."""
        return self._understood(line, self._placed)

    def secret(self, text: str) -> Placed:
        """What follows `secret:` is done in secret if the rules can do it, and else is a note."""
        said = list[Statement]()
        with suppress(Misread):
            said += readings_of(text, self._glossary)[0].said
        if said and said[0].line and not any(x.new_words or _only_acts(x) for x in said):
            return self._understood(text, lambda each: self._placed(in_secret(each)))
        return Placed(self.note(prose(text), secret=True, then=False))

    def make_way_for(self, placed: Placed) -> None:
        if placed.upkeep:
            self._page.lines.append(placed.upkeep)
        if placed.replaces_last and isinstance(self._page.last, DiceGiven | Ruled):
            self._page.strike_out(self._page.last)

    def adopted(self, read: Sequence[Input]) -> list[Input]:
        """Lines and their dice that were read under other ids, with the next ones here."""
        said = [line for line in read if isinstance(line, Declared | Ruled)]
        renumbered = self._page.ids.lines(said, self._page.action)
        ids = {old.id: new.id for old, new in zip(said, renumbered, strict=True)}
        lines: list[Input] = [*renumbered]
        more: Counter[tuple[str, str]] = Counter()
        for given in (line for line in read if isinstance(line, DiceGiven)):
            if given.purpose == "initiative":
                lines += self._initiatives([given])
                continue
            action = ids.get(given.action, given.action)
            lines.append(self._page.ids.dice(given, action, more[action, given.purpose]))
            more[action, given.purpose] += 1
        return lines

    def initiative(self, cursor: Cursor) -> list[Input]:
        if not self.number:
            raise Misread("initiative belongs to a turn: put a `turn` line above it")
        if not cursor.peek():
            return [InitiativeCalled()]
        return self._initiatives(read_initiatives(cursor, self._glossary))

    def _understood(self, text: str, place: Place) -> Placed:
        placed = understood(text, self._glossary, place)
        return placed._replace(inputs=[as_called(x, text, self._glossary) for x in placed.inputs])

    def _placed(self, reading: Reading) -> Placed:
        return Placing(self._page, self.number, self._glossary, lenient=self.unreadable).place(
            reading
        )

    def _initiatives(self, rolls: list[DiceGiven]) -> list[Input]:
        numbered: dict[str, Input] = {}
        for given in rolls:
            name = given.roller or ""
            line = initiative_line(self.number, self._glossary.sheets[name].slug, name)
            if name in numbered or self._page.dice(line, "initiative"):
                raise Misread(f"{name} already has an initiative roll this turn")
            numbered[name] = self._page.ids.dice(given, line.id)
        return list(numbered.values())

    def blast(self, cursor: Cursor) -> list[Input]:
        who, yards, cover = cursor.name(self._glossary.characters), None, 0
        if who is None and not cursor.one_of(("everyone", "everybody")):
            who = one_person(cursor, self._glossary)
        cursor.take(":")
        while cursor.take(",") or cursor.peek():
            if cursor.take("cover"):
                cover = cursor.number()
            elif cursor.peek() and who is None:
                cursor.fail("`cover N` or the end of the line, as the map gives the distances")
            elif cursor.peek():
                yards = cursor.number()
                cursor.take("yards")
        throws = (
            x for x in reversed(self._page.lines) if isinstance(x, Declared) and x.verb in ATTACKS
        )
        throw = next(throws, None)
        if self.unreadable:
            return []
        if throw is None or throw.verb != "throws":
            raise Misread("a `blast` line belongs under a `throws` line")
        return [BlastNamed(action=throw.id, who=who, yards=yards, cover=cover)]

    def check(self, cursor: Cursor) -> list[Input]:
        glossary = self._glossary
        who = cursor.named(glossary.characters, "character", ("is", "has", *_CHECKABLE))
        id = self._page.ids.check(who)
        cursor.one_of(("has", ":"))
        what = cursor.expect("is not", "is", *_CHECKABLE)
        if what in _CHECKABLE:
            check = Checked(id=id, who=who, what=what, number=cursor.number())
        else:
            check = Checked(id=id, who=who, what=glossary.condition(cursor), negated=what != "is")
        cursor.end()
        return [check]

    def note(self, text: str, *, secret: bool, then: bool) -> list[Input]:
        if not text.strip():
            raise Misread("a note needs some text")
        if then and self._page.action is None and not self.unreadable:
            raise Misread("`then` needs an action above it in the same turn")
        above = self._page.action if then else self._page.lines[-1] if self._page.lines else None
        after, late = above.id if above else None, self._page.has_gone and not then
        return [Noted(text=text, after=after, late=late, secret=secret, then=then)]


def _only_acts(statement: Statement) -> bool:
    return isinstance(statement.line, Declared) and statement.line.verb == "acts"
