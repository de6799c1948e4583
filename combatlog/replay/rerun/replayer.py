"""Running a fight's choices again."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache, partial
from typing import Self

from attrs import Factory, evolve, frozen

from combatlog.dice.call import Dice
from combatlog.dice.replayed import ReplayedDice, tapes_of
from combatlog.engine.core.agenda import Arrival, agenda_for, agendas
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn import as_played
from combatlog.engine.turn.turns import play_turn
from combatlog.engine.turn.upkeep import admit
from combatlog.errors import CombatlogError
from combatlog.progress_bar import Progress
from combatlog.replay.rerun.adapting_referee import AdaptingReferee, Precedent
from combatlog.replay.sampling import budgets
from combatlog.replay.sampling.budgets import Searches
from combatlog.replay.sampling.ends import Course, End, seed_of
from combatlog.replay.sampling.playbook import Found, Playbook, search_all
from combatlog.replay.sampling.playing_out import played_out, to_its_end
from combatlog.rules.keys import differences
from combatlog.rules.ruleset import Ruleset
from combatlog.rules.settings import Rules
from combatlog.tactics.habits import habits_in
from combatlog.tactics.playing import play_on, require_sides
from combatlog.tactics.search import Search
from combatlog_events.base import Input
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import TurnBegan
from combatlog_projections.record import Record
from combatlog_projections.state import State

Searched = dict[Rules | None, Found]  # under each set of rules; None for the fight's own


@frozen(kw_only=True)
class Manner:
    """How to replay, whatever the rules."""

    seed: str | None = None
    by_the_book: bool = False
    fresh_dice: bool = False
    finish: bool = False
    searches: Searches = Factory(lambda: budgets.FOR_A_REPLAY)


class Replayer:
    def __init__(self, record: Record, manner: Manner, found: Searched | None = None) -> None:
        if record.closed < 0:
            raise CombatlogError(
                f"nothing in {record.opening.name} is resolved yet: finish a turn first"
            )
        self.record = record.through(record.closed)
        self.manner = manner
        self.seed = manner.seed or record.opening.seed or record.opening.name
        self.own = Ruleset.of(record.opening)
        self._agendas = agendas(self.record.inputs)
        self._as_first_played = self.record
        self._tapes = {} if manner.fresh_dice else tapes_of(self.record)
        self._precedent = Precedent.of(self.record)
        self._playbooks: dict[Rules, Playbook] = {}
        self._found: Searched = found or {}
        if manner.finish:
            require_sides(self.record.state, "--finish")

    def __reduce__(self) -> tuple[type[Self], tuple[Record, Manner, Searched]]:
        """A worker process makes its own, and is spared the searches already made."""
        return type(self), (self.record, evolve(self.manner, seed=self.seed), self._found)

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

    def ending(self, rules: Rules, *, plays_on: bool) -> tuple[State, State, End]:
        """One replay: as the record ends, and as the fight does. No events are kept."""
        dice = ReplayedDice(self._tapes, self.seed)
        fight = Fight(rules, self._referee(dice, self.is_other(rules)), events=None)
        for agenda in self._agendas:
            play_turn(fight, agenda)
        playbook = self.playbook(rules) if plays_on else None
        on_record = fight.state.copy()
        end = to_its_end(fight, dice, self.seed, self.record.closed, playbook)
        return on_record, fight.state, end

    def is_other(self, rules: Rules) -> bool:
        return _differ(self.own.rules, rules)

    def replay(self, ruleset: Ruleset) -> Record:
        """One replay, with all its events."""
        other = self.is_other(ruleset.rules)
        if other or self.manner.by_the_book or self.manner.fresh_dice:
            fight = self.by_the_book(ruleset.rules, self.seed, other=other)
        else:
            fight = self._as_played()
        if not self.manner.finish or len(fight.state.sides_fighting()) < 2:
            return self.recorded(ruleset, fight, [])
        playbook = self.playbook(ruleset.rules)
        styles = playbook.styles(playbook.search_for(self.seed))
        return self.recorded(ruleset, fight, play_on(fight, styles, self.record.closed, self.seed))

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
        playbook = self.playbook(mind or rules) if self.manner.finish else None

        def course(runs: Sequence[int]) -> list[End]:
            seeds = [seed_of(self.seed, run) for run in runs]
            return played_out(start, seeds, last, playbook, ahead, self._tapes)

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

    def playbook(self, rules: Rules) -> Playbook:
        rules = rules if self.is_other(rules) else self.own.rules
        if rules not in self._playbooks:
            record = self._as_first_played
            search = Search(self._mustered(rules), 0, habits_in(record.every(Declared)))
            # Sheets alone are a forecast, and must come out as one does.
            budget = self.manner.searches if record.closed else budgets.FOR_A_FORECAST
            found = self._found.setdefault(rules if self.is_other(rules) else None, {})
            self._playbooks[rules] = Playbook(search, record.opening.name, budget, found)
        return self._playbooks[rules]

    def search_ahead(self, rules: Sequence[Rules], jobs: int | None, progress: Progress) -> None:
        """Before work is shared out, or every worker would make the same searches."""
        distinct = dict.fromkeys(x if self.is_other(x) else None for x in rules)
        search_all(partial(self._playbooks_for, list(distinct)), jobs, progress)

    def _playbooks_for(self, rules: Sequence[Rules | None]) -> list[Playbook]:
        return [self.playbook(each or self.own.rules) for each in rules]

    def _mustered(self, rules: Rules) -> Fight:
        """Every run ends otherwise, so styles are chosen for everybody as they came into it."""
        inputs, referee = self._as_first_played.inputs, self._referee(ReplayedDice({}, ""), True)
        fight = Fight(rules, referee, events=None)
        play_turn(fight, agenda_for(0, [line for line in inputs if not line.turn]))
        for line in inputs:
            if line.turn and isinstance(line, Arrival):
                admit(fight, line)
        return fight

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
