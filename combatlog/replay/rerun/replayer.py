"""Running a fight's choices again."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import Self

from attrs import evolve, frozen

from combatlog.dice.call import Dice
from combatlog.dice.replayed import ReplayedDice, tapes_of
from combatlog.engine.core.agenda import agendas
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn import as_played
from combatlog.engine.turn.turns import play_turn
from combatlog.errors import CombatlogError
from combatlog.replay.rerun.adapting_referee import AdaptingReferee, Precedent
from combatlog.replay.sampling.ends import Course, End, seed_of
from combatlog.replay.sampling.playing_out import played_out
from combatlog.rules.keys import differences
from combatlog.rules.ruleset import Ruleset
from combatlog.rules.settings import Rules
from combatlog.tactics.habits import habits_in
from combatlog.tactics.playing import play_on, require_sides
from combatlog.tactics.tactician import Tactician
from combatlog_events.base import Input
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import TurnBegan
from combatlog_projections.record import Record
from combatlog_projections.state import State


@frozen(kw_only=True)
class Manner:
    """How to replay, whatever the rules."""

    seed: str | None = None
    by_the_book: bool = False
    fresh_dice: bool = False
    finish: bool = False


class Replayer:
    def __init__(self, record: Record, manner: Manner) -> None:
        if record.closed < 0:
            raise CombatlogError(
                f"nothing in {record.opening.name} is resolved yet: `play` resumes it"
            )
        self.record = record.through(record.closed)
        self.manner = manner
        self.seed = manner.seed or record.opening.seed or record.opening.name
        self.own = Ruleset.of(record.opening)
        self._agendas = agendas(self.record.inputs)
        self._tapes = {} if manner.fresh_dice else tapes_of(self.record)
        self._precedent = Precedent.of(self.record)
        self._tacticians: dict[Rules, Tactician] = {}
        if manner.finish:
            require_sides(self.record.state, "--finish")

    def __reduce__(self) -> tuple[type[Self], tuple[Record, Manner]]:
        """A worker process makes its own."""
        return type(self), (self.record, evolve(self.manner, seed=self.seed))

    def __copy__(self) -> Self:
        """But a copy shares all that has been worked out."""
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        return other

    def playing_on(self, *, fresh_dice: bool = False) -> Self:
        """One that goes by the book to a finish."""
        other = copy(self)
        other.manner = evolve(self.manner, by_the_book=True, finish=True, fresh_dice=fresh_dice)
        other._tapes = {} if fresh_dice else self._tapes
        return other

    def entered_with(self, inputs: list[Input] | None, seed: str | None) -> Self:
        """One in a chain of fights. `inputs` are given if anybody now comes in otherwise."""
        other = copy(self)
        other.seed = seed or self.seed
        if inputs is not None:
            other.manner = evolve(self.manner, by_the_book=True)
            other.record, other._agendas = evolve(self.record, typed=inputs), agendas(inputs)
        return other

    def ending(self, rules: Rules) -> tuple[State, End]:
        """How one replay ends. No events are kept."""
        dice, last = ReplayedDice(self._tapes, self.seed), self.record.closed
        fight = Fight(rules, self._referee(dice, self.is_other(rules)), events=None)
        for agenda in self._agendas:
            play_turn(fight, agenda)
        if self.manner.finish and (
            lines := play_on(fight, self._tactician(rules), last, self.seed)
        ):
            last = lines[-1].turn
        return fight.state, End.of(fight.state, last, dice.rolls)

    def is_other(self, rules: Rules) -> bool:
        return _differ(self.own.rules, rules)

    def replay(self, ruleset: Ruleset) -> Record:
        """One replay, with all its events."""
        other = self.is_other(ruleset.rules)
        if other or self.manner.by_the_book or self.manner.fresh_dice:
            fight = self.by_the_book(ruleset.rules, self.seed, other=other)
        else:
            fight = self._as_played()
        if not self.manner.finish:
            return self.recorded(ruleset, fight, [])
        invented = play_on(fight, self._tactician(ruleset.rules), self.record.closed, self.seed)
        return self.recorded(ruleset, fight, invented)

    def by_the_book(
        self, rules: Rules, seed: str, *, other: bool, through: int | None = None
    ) -> Fight:
        fight = Fight(rules, self._referee(ReplayedDice(self._tapes, seed), other))
        for agenda in self._agendas[: None if through is None else through + 1]:
            play_turn(fight, agenda)
        return fight

    def runs(self, rules: Rules, *, other: bool, mind: Rules | None = None) -> Course:
        """A run's dice depend on its number alone. Invented turns are planned for `mind`."""
        start = Fight(rules, self._referee(ReplayedDice(self._tapes, ""), other), events=None)
        ahead, last = self._agendas, self.record.closed
        # The turns that draw no new dice are the same in every run, and are played only once.
        while ahead and (self._tapes or ahead[0].number == 0):
            trial = start.fork(dice := ReplayedDice(self._tapes, ""))
            play_turn(trial, ahead[0])
            if dice.drew:
                break
            start, ahead = trial, ahead[1:]
        tactician = self._tactician(mind or rules) if self.manner.finish else None

        def course(runs: Sequence[int]) -> list[End]:
            seeds = [seed_of(self.seed, run) for run in runs]
            return played_out(start, seeds, last, tactician, ahead, self._tapes)

        return course

    def beside_its_own(self, others: Sequence[Rules]) -> list[Course]:
        own = self.runs(self.own.rules, other=False)
        return [own, *(self.runs(x, other=True) if self.is_other(x) else own for x in others)]

    def recorded(self, ruleset: Ruleset, fight: Fight, invented: list[Input]) -> Record:
        inputs = [ruleset.stored_in(self.record.opening), *self.record.inputs[1:], *invented]
        outcomes = [
            TurnBegan(each.action, each.turn > self.record.closed)
            if isinstance(each, TurnBegan)
            else each
            for each in Record.of(fight.events or ()).outcomes
        ]
        return Record(inputs, [], outcomes, self.record.history)

    def _tactician(self, rules: Rules) -> Tactician:
        if rules not in self._tacticians:
            referee = self._referee(Dice(), self.is_other(rules))
            fight = Fight(rules, referee, self.record.state)
            self._tacticians[rules] = Tactician(fight, habits_in(self.record.every(Declared)))
        return self._tacticians[rules]

    def _referee(self, dice: Dice, other: bool) -> AdaptingReferee:
        keeps_wounds = not (other or self.manner.fresh_dice)
        return AdaptingReferee(dice, self._precedent, other_rules=other, keeps_wounds=keeps_wounds)

    def _as_played(self) -> Fight:
        record = self.record.unplayed()
        fight = as_played.resume(record, auto=True, seed=self.seed)
        as_played.play_on(fight, record)
        return fight.fork(ReplayedDice({}, self.seed), fight.events)  # for any invented turns


@lru_cache(maxsize=64)
def _differ(one: Rules, other: Rules) -> bool:
    """It is asked for each fight of each run of a chain."""
    return bool(differences(one, other))
