"""Replaying fights one after another, each from how the earlier ones now end."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Self, TypeVar

from attrs import evolve, frozen

from combatlog.chronicle.continuity.carrying_over import HandedOn
from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.continuity.recasting import Recasting
from combatlog.errors import CombatlogError
from combatlog.replay.rerun.premise import premise, without_the_seed
from combatlog.replay.rerun.replayer import Manner, Replayer
from combatlog.replay.sampling import budgets
from combatlog.replay.sampling.ends import End, seed_of
from combatlog.rules.ruleset import Ruleset
from combatlog.script.sheets.carried import CarriedOver, is_dead
from combatlog.story.players import View
from combatlog.tactics.playing import without_sides
from combatlog_events.base import Input
from combatlog_events.inputs import CharacterJoined, Ruled
from combatlog_events.sheet import Sheet
from combatlog_projections.record import Record
from combatlog_projections.state import State

T = TypeVar("T")

# From the rules that a fight was played by to those that it is replayed under.
Rewrite = Callable[[Ruleset], Ruleset]
Known = Callable[[Record], Record]  # as much of a fight as the what-if may rest on


def in_place_of_any(ruleset: Ruleset) -> Rewrite:
    return lambda own: ruleset


class Person(NamedTuple):
    """One night's Thug 1 is not another's, unless he was carried over."""

    name: str
    first_in: str  # nothing for a player's character, who is the same in every fight


class Run(NamedTuple):
    """One playing of a chain."""

    ends: tuple[End, ...]  # of each fight
    rolls: int  # that it took, by which work is budgeted


@frozen
class Leg:
    """One fight of a chain. One that stands alone is handed nothing, and hands nothing on."""

    replayer: Replayer
    recasting: Recasting | None = None
    handed_on: HandedOn | None = None

    @classmethod
    def of(cls, continuity: Continuity, name: str, manner: Manner, known: Known) -> Self:
        stored = continuity.fight(name)
        record = known(stored.record)
        played = record.through(record.closed)
        finish = _is_fought_out(played) or (manner.finish and _is_a_contest(played))
        replayer = Replayer(record, evolve(manner, finish=finish))
        return cls(
            replayer, continuity.recasting(name, known), HandedOn(record, len(stored.events))
        )

    @property
    def played(self) -> Record:
        return self.replayer.record

    @property
    def is_broken_off(self) -> bool:
        """If so, it counts as it stands where its record ends."""
        return not (self.replayer.manner.finish or _is_fought_out(self.played))

    @property
    def name(self) -> str:
        return self.played.opening.name

    def newly_dead(self, inputs: Sequence[Input]) -> set[str]:
        """Those who come into it dead, and did not when it was played."""
        return _dead_in(inputs) - _dead_in(self.played.inputs)


class Chain:
    def __init__(self, legs: Sequence[Leg]) -> None:
        self.legs, self.seed = legs, legs[0].replayer.seed
        self._people: dict[tuple[str, str], Person] = {}
        for leg in legs:
            for who in leg.played.state.characters.values():
                self.person(leg, who.sheet)

    @classmethod
    def of(cls, continuity: Continuity, names: Sequence[str], manner: Manner, view: View) -> Self:
        """`names` are in the order of the story."""
        resolved = [name for name in names if continuity.fight(name).record.closed >= 0]
        if not resolved:
            raise CombatlogError(f"nothing in {names[0]} is resolved yet: finish a turn first")
        manner = evolve(manner, searches=manner.searches.among(len(resolved)))
        manner, premises = without_the_seed(manner, continuity.fight(resolved[0]).record, view), {}

        def known(record: Record) -> Record:
            if id(record) not in premises:  # the continuity keeps each, so its id stays its own
                premises[id(record)] = premise(record, view)
            return premises[id(record)]

        return cls([Leg.of(continuity, name, manner, known) for name in resolved])

    @classmethod
    def of_one(cls, record: Record, manner: Manner, view: View) -> Self:
        """A fight by itself, from how it really began."""
        return cls([Leg(Replayer(premise(record, view), without_the_seed(manner, record, view)))])

    @property
    def alone(self) -> Replayer | None:
        """Its one fight, if that stands by itself."""
        return None if self.legs[0].recasting else self.legs[0].replayer

    def course(self, rulesets: Sequence[Ruleset]) -> Callable[[Sequence[int]], list[Run]]:
        """From some runs' numbers to how each ends."""
        if self.alone:  # its runs all start alike, and so can be played together
            rules = rulesets[0].rules
            together = self.alone.runs(rules, other=self.alone.is_other(rules))
            return lambda runs: [Run((end,), end.rolls) for end in together(runs)]

        def run(number: int) -> Run:
            ends = tuple(self.walk(rulesets, seed_of(self.seed, number), _ending))
            return Run(ends, sum(end.rolls + budgets.SETTING_UP for end in ends))

        return lambda runs: list(map(run, runs))

    def person(self, leg: Leg, sheet: Sheet) -> Person:
        if (leg.name, sheet.name) not in self._people:
            source = sheet.origin.fight if sheet.origin else leg.name
            new = Person(sheet.name, "" if sheet.player else source)
            self._people[leg.name, sheet.name] = self._people.get((source, sheet.name), new)
        return self._people[leg.name, sheet.name]

    def rulesets(self, rewrite: Rewrite) -> list[Ruleset]:
        return [rewrite(leg.replayer.own) for leg in self.legs]

    def walk(
        self,
        rulesets: Sequence[Ruleset],
        seed: str | None,
        play: Callable[[Leg, Replayer, Ruleset], tuple[State, T]],
    ) -> Iterator[T]:
        """`play` each fight in turn. It gives how the fight ends, and whatever else is wanted."""
        ends: dict[str, CarriedOver] = {}
        slain: dict[Person, Sheet] = {}  # those who lived, as it was played
        for leg, ruleset in zip(self.legs, rulesets, strict=True):
            # Two fights' rolls can have the same ids, and must not have the same dice.
            own_seed = seed and (seed if leg is self.legs[0] else f"{seed} {leg.name}")
            inputs = self._entering(leg, ends, slain)
            end, result = play(leg, leg.replayer.entered_with(inputs, own_seed), ruleset)
            if leg.handed_on:
                ends[leg.name] = leg.handed_on.of(end, ruleset.rules)
                for sheet in filter(is_dead, ends[leg.name].sheets):
                    real = leg.played.state.characters.get(sheet.name)
                    if real and real.status != "dead":
                        slain.setdefault(self.person(leg, sheet), sheet)
            yield result

    def _entering(
        self, leg: Leg, ends: dict[str, CarriedOver], slain: dict[Person, Sheet]
    ) -> list[Input] | None:
        """A fight's inputs, if anybody comes into it otherwise than they did."""
        if not leg.recasting:
            return None
        inputs, moved_by, _ = leg.recasting.recast(ends, with_the_dead=True)
        inputs, moved = [x for x in inputs if x.turn <= leg.played.closed], bool(moved_by)
        for place, line in enumerate(inputs if slain else ()):
            # The dead stay dead, though a script writes their sheet out afresh.
            if isinstance(line, CharacterJoined) and not is_dead(line.sheet):
                if corpse := slain.get(self.person(leg, line.sheet)):
                    sheet = evolve(line.sheet, wounds=corpse.wounds, conditions=corpse.conditions)
                    inputs[place], moved = evolve(line, sheet=sheet), True
        if not moved:
            return None
        # The engine skips a corpse's actions, but it takes the Storyteller's word for anything.
        dead = leg.newly_dead(inputs)
        return [line for line in inputs if not (isinstance(line, Ruled) and line.actor in dead)]


def _ending(leg: Leg, replayer: Replayer, ruleset: Ruleset) -> tuple[State, End]:
    on_record, last, end = replayer.ending(ruleset.rules, plays_on=_is_a_contest(leg.played))
    return on_record if leg.is_broken_off else last, end


def _dead_in(inputs: Sequence[Input]) -> set[str]:
    return {x.sheet.name for x in inputs if isinstance(x, CharacterJoined) and is_dead(x.sheet)}


def _is_fought_out(record: Record) -> bool:
    return _is_a_contest(record) and len(record.state.sides_fighting()) < 2


def _is_a_contest(record: Record) -> bool:
    """Whether it is known who fights whom. A scene with only one side in it is none."""
    return record.state.has_two_sides and not without_sides(record.state)
