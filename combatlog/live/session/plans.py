"""Fights that are only planned. A plan is a few lines of script, and no part of the chronicle."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Self

from attrs import Factory, evolve, frozen

from combatlog.chronicle.editing.reading import play_in_memory
from combatlog.errors import ScriptError
from combatlog.live.session.refusals import Refused
from combatlog.live.session.sheet_form import SheetForm, from_the_start
from combatlog.live.session.table_rules import TableRules
from combatlog.replay.answers.forecast import kind_of
from combatlog.resolver import NoFiles
from combatlog.script.grammar.spelling import spell_title, spell_trait
from combatlog.script.lex.text import quoted
from combatlog.script.reader import Reader
from combatlog.script.script import Source
from combatlog.script.sheets.carried import CarriedOver
from combatlog.script.write.write_definitions import write_sheet
from combatlog_events.inputs import CharacterJoined
from combatlog_events.sheet import HARMS, Sheet
from combatlog_events.store import Store
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant


@frozen
class Plan:
    id: str
    title: str
    rules: str
    continues: str | None = None  # the fight that the players' characters come from
    coterie: Sequence[str] = ()
    lines: Sequence[str] = ()  # gear, and a line for each character or group
    changes: Mapping[str, str] = Factory(dict)  # to the coterie's sheets, by name
    house: Sequence[str] = ()  # `house` and `set` lines

    @classmethod
    def loads(cls, text: str) -> Self:
        return cls(**json.loads(text))

    @property
    def cast_lines(self) -> list[str]:
        if not (self.continues and self.coterie):
            return [*self.lines]
        names, fight = " and ".join(map(quoted, self.coterie)), quoted(self.continues)
        changed = (f"character {quoted(x)} from {fight}: {y}" for x, y in self.changes.items() if y)
        return [f"continues {spell_title(self.continues)} with {names}", *changed, *self.lines]

    @property
    def script(self) -> str:
        return "\n".join(
            [f"fight {spell_title(self.title)}", *self.table_rules.lines, *self.cast_lines]
        )

    @property
    def table_rules(self) -> TableRules:
        return TableRules(self.rules, self.house)


class Party(NamedTuple):
    """Those whom one line of a plan brings in; or one who is carried over."""

    name: str
    members: list[Combatant]
    place: int | None  # among the plan's lines

    @property
    def is_rested(self) -> bool:
        """Whether the plan has taken away what the last fight did to them."""
        origin = self.members[0].sheet.origin
        return origin is not None and "wounds.lethal" in origin.own


class Planning:
    """A plan, read beside the chronicle. Each change gives a new plan."""

    def __init__(self, plan: Plan, store: Store) -> None:
        self.plan, self._store = plan, store

    @cached_property
    def record(self) -> Record:
        try:
            return play_in_memory(self._store, Source(self.plan.script, "plan", NoFiles()))
        except ScriptError as error:
            raise Refused(*(each.cause for each in error.mistakes)) from None

    @cached_property
    def parties(self) -> list[Party]:
        first = len(self.plan.script.splitlines()) - len(self.plan.lines) + 1
        members: dict[int | str, list[Combatant]] = {}
        for line in self.record.every(CharacterJoined):
            who = self.record.state.characters[line.sheet.name]
            members.setdefault(line.line - first if line.line >= first else who.name, []).append(
                who
            )
        return [
            Party(
                kind_of(x[0].name) if len(x) > 1 else x[0].name, x, at if type(at) is int else None
            )
            for at, x in members.items()
        ]

    def check(self) -> None:
        if self.record.turns:
            raise Refused("a plan holds only characters and their gear")

    def party(self, name: str) -> Party:
        if found := next((each for each in self.parties if each.name == name), None):
            return found
        raise Refused(f"nobody in this plan is called {name!r}")

    def adding(self, lines: Sequence[str]) -> Plan:
        """However they were written, each character or group ends up on one line."""
        had = {who.name for party in self.parties for who in party.members}
        tried = Planning(evolve(self.plan, lines=[*self.plan.lines, *lines]), self._store)
        tried.check()
        kept = len(self.plan.lines)
        added = [x for x in tried.parties if x.place is not None and x.place >= kept]
        if again := [who.name for party in added for who in party.members if who.name in had]:
            raise Refused(f"{again[0]} is in this plan already: tap the name to change the sheet")
        if doubts := [x for party in added for x in party.members[0].sheet.warnings]:
            raise Refused(*doubts)
        gear = [x for x in lines if x.partition(" ")[0] in ("weapon", "armour", "manoeuvre")]
        people = [_line(x.name, len(x.members), x.members[0].sheet) for x in added]
        return evolve(self.plan, lines=[*self.plan.lines, *gear, *people])

    def changing(self, name: str, form: SheetForm, many: int | None, player: str | None) -> Plan:
        party = self.party(name)
        reader = Reader(self.record.inputs, NoFiles(), lambda fight: CarriedOver([], []))
        who, lines = party.members[0], list(self.plan.lines)
        sheet = evolve(from_the_start(who.sheet, form.lines(who), reader), player=player)
        if party.place is None:
            return self._carrying(sheet, form)
        lines[party.place] = _line(name, many or len(party.members), sheet)
        return evolve(self.plan, lines=lines)

    def _carrying(self, sheet: Sheet, form: SheetForm) -> Plan:
        """Only what differs is written, so that a correction of the last fight still reaches it."""
        name = sheet.name

        def changed_by(changes: Iterable[str]) -> Planning:
            all_of_them = {**self.plan.changes, name: ", ".join(changes)}
            return Planning(evolve(self.plan, changes=all_of_them), self._store)

        changes = [*_differences(changed_by([]).party(name).members[0].sheet, sheet)]
        who = changed_by(changes).party(name).members[0]
        if form.lines(who) or who.sheet.player != sheet.player:
            raise Refused(
                f"{name} comes from an earlier fight, so nothing can be taken away "
                "until this one is on the table"
            )
        return changed_by([*changes, *_rested(who)] if form.rested else changes).plan

    def without(self, name: str) -> Plan:
        place, plan = self.party(name).place, self.plan
        return evolve(
            plan,
            coterie=[each for each in plan.coterie if each != name],
            changes={each: how for each, how in plan.changes.items() if each != name},
            lines=[line for at, line in enumerate(plan.lines) if at != place],
        )


def coterie_of(record: Record) -> list[str]:
    """The living on the players' sides."""
    everyone = [x for x in record.state.characters.values() if x.sheet.kind != "creature"]
    sides = {who.side for who in everyone if who.sheet.player}
    return [x.name for x in everyone if x.side in sides and x.status not in ("dead", "dismissed")]


def _differences(was: Sheet, now: Sheet) -> Iterator[str]:
    yield from (f"{spell_trait(x)} {y}" for x, y in now.traits.items() if was.traits.get(x) != y)
    if now.generation != was.generation:
        yield f"generation {now.generation}"
    taken = tuple(each for each in now.carries if each not in was.carries)
    rest = evolve(now, traits=was.traits, generation=was.generation, carries=taken)
    rest = evolve(rest, points=was.points, wounds=was.wounds)
    written = set(write_sheet(was))
    yield from (each for each in write_sheet(rest) if each not in written)


def _rested(who: Combatant) -> Iterator[str]:
    yield "wounds " + " and ".join(f"0 {harm}" for harm in HARMS)
    if blood := who.points.get("blood"):
        yield f"blood {blood.most}"


def _line(name: str, many: int, sheet: Sheet) -> str:
    return f"character {quoted(name)}{f' x{many}' * (many > 1)}: {', '.join(write_sheet(sheet))}"
