"""Playing on from where a fight stands; or, from sheets alone, trying out an encounter."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from attrs import evolve, frozen

from combatlog import limits
from combatlog.dice.call import Dice
from combatlog.engine.character.conditions import holder_of, lose
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.upkeep import admit
from combatlog.errors import CombatlogError, did_you_mean
from combatlog.progress_bar import Progress, silently
from combatlog.replay.answers.contest import point_of_view
from combatlog.replay.rerun.adapting_referee import AdaptingReferee, Precedent
from combatlog.replay.sampling import budgets
from combatlog.replay.sampling.counting import count_runs
from combatlog.replay.sampling.ends import Course, End, seed_of
from combatlog.replay.sampling.odds import Odds
from combatlog.replay.sampling.playing_out import played_out
from combatlog.rules.keys import differences
from combatlog.rules.ruleset import Ruleset
from combatlog.tactics.doubts import doubts
from combatlog.tactics.habits import Habits, habits_in
from combatlog.tactics.playing import require_sides
from combatlog.tactics.tactician import Tactician
from combatlog.words import counted
from combatlog_events.ids import slug
from combatlog_events.inputs import CharacterJoined, Declared
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant, State

_MOST_ROWS = 30


class Number(NamedTuple):
    """So many of one kind of character."""

    name: str
    many: int


@frozen
class Setup:
    record: Record
    ruleset: Ruleset
    turn: int
    seed: str
    side: str  # whose danger is told
    number: Number | None = None


@frozen
class Outlook:
    setup: Setup
    state: State  # as it starts
    odds: Odds

    @property
    def side(self) -> str:
        return self.setup.side

    @property
    def ours(self) -> list[str]:
        side = (who for who in self.state.characters.values() if who.side == self.side)
        return [who.name for who in side if who.sheet.kind != "creature"]

    @property
    def length(self) -> tuple[int, int, int]:
        """Further turns: the median, between those of the first and the last tenth of the runs."""
        turns = [x - self.setup.turn for x in Counter(self.odds.turns).elements()]
        low, usual, high = (turns[len(turns) * tenths // 10] for tenths in (1, 5, 9))
        return low, usual, high

    @property
    def danger(self) -> str:
        odds = self.odds
        standing = [odds.characters[x] for x in self.ours if self.state.characters[x].standing]
        loses = 1 - odds.wins(self.side).value - odds.undecided.value
        falls = max((each.falls.value for each in standing), default=0)
        dies = max((each.dies for each in standing), default=0)
        if loses >= 0.9:
            return "hopeless"
        if loses >= 0.5 or dies >= 0.4:
            return "deadly"
        if loses >= 0.2 or dies >= 0.15:
            return "dangerous"
        if loses >= 0.05 or falls >= 0.25:
            return "risky"
        return "easy" if falls >= 0.03 or odds.undecided.value >= 0.1 else "trivial"

    def report(self) -> dict[str, Any]:
        low, usual, high = self.length
        return {
            "side": self.side,
            "danger": self.danger,
            "turns": {"usual": usual, "low": low, "high": high},
            "odds": self.odds.report(),
        }


@frozen
class Forecast:
    outlook: Outlook  # as written
    varied: list[Outlook]

    @property
    def warnings(self) -> list[str]:
        """A file of sheets may never have been recorded, so nobody has seen those of its sheets."""
        record = self.outlook.setup.record
        everyone = record.state.characters.values()
        return [*(f"{x.name}: {y}" for x in everyone for y in x.sheet.warnings), *doubts(record)]

    def report(self) -> dict[str, Any]:
        setup = self.outlook.setup
        data = {"fight": setup.record.opening.name, "rules": setup.ruleset.name, "turn": setup.turn}
        data["warnings"] = self.warnings
        rows = [
            {"name": number.name, "count": number.many, **each.report()}
            for each in self.varied
            if (number := each.setup.number)
        ]
        return data | self.outlook.report() | ({"vary": rows} if rows else {})


def forecast(
    record: Record,
    ruleset: Ruleset | None = None,
    *,
    turn: int | None = None,
    runs: int | None = None,
    vary: str | None = None,
    seed: str | None = None,
    jobs: int | None = None,
    progress: Progress = silently,
) -> Forecast:
    opening = record.opening
    if turn is not None and not 0 <= turn <= record.turns:
        raise CombatlogError(f"no turn {turn}: {opening.name} has {counted(record.turns, 'turn')}")
    if runs is not None and not 1 <= runs <= limits.RUNS:
        raise CombatlogError(f"a forecast takes from 1 to {limits.RUNS:,} runs")
    turn = record.turns if turn is None else turn
    state = record.through(turn).state
    require_sides(state, "a forecast")
    if not state.has_two_sides:
        raise CombatlogError(f"a forecast needs two sides, and {opening.name} has no enemies in it")
    numbers = _numbers(vary, state) if vary is not None else []
    side = point_of_view(state, _kin(numbers[0].name, state)[0].side if numbers else None)
    seed = seed or opening.seed or opening.name
    setup = Setup(record, ruleset or Ruleset.of(opening), turn, seed, side)
    setups = [setup, *(evolve(setup, number=number) for number in numbers)]
    if runs is None:
        budget = budgets.FORECAST.times(min(len(setups), 2), among=len(setups))
        runs = budget.affords(Onward(setups[-1]))
    with progress("Playing on", runs * len(setups)) as advance:
        first, *varied = (outlook(each, runs, jobs, advance) for each in setups)
    return Forecast(first, varied)


def outlook(setup: Setup, runs: int, jobs: int | None, progress: Callable[[int], None]) -> Outlook:
    counts = count_runs(partial(_courses, setup), runs, jobs, progress)
    state = Onward(setup).start.state
    return Outlook(setup, state, Odds.of(counts, 0, runs, state))


class Onward:
    """From some runs' numbers to their ends."""

    def __init__(self, setup: Setup) -> None:
        record, rules = setup.record, setup.ruleset.rules
        other = bool(differences(Ruleset.of(record.opening).rules, rules))
        referee = AdaptingReferee(
            Dice(), Precedent.of(record), other_rules=other, keeps_wounds=False
        )
        state = record.through(setup.turn).state.copy()
        # What they are seen to use later, they had with them all along.
        state.gear = (*(x for x in record.state.gear if x not in state.gear), *state.gear)
        habits = habits_in(record.through(record.closed).every(Declared))
        self.start = Fight(rules, referee, state, events=None)
        for who in state.characters.values():  # only what is spent from here on is told
            who.points = {name: evolve(each, spent=0) for name, each in who.points.items()}
        if setup.number:
            _muster(self.start, setup.number, habits)
        self._setup, self._tactician = setup, Tactician(self.start, habits)

    def __call__(self, runs: Sequence[int]) -> list[End]:
        seeds = [seed_of(self._setup.seed, run) for run in runs]
        return played_out(self.start, seeds, self._setup.turn, self._tactician)


def _courses(setup: Setup) -> list[Course]:
    return [Onward(setup)]


def _numbers(written: str, state: State) -> list[Number]:
    """`Shovelhead=1-8`, or `Shovelhead=2,4,6`."""
    name, _, numbers = (part.strip() for part in written.rpartition("="))
    spans = [
        re.fullmatch(r"\s*(\d{1,9})\s*(?:(?:[-–]|\.\.)\s*(\d{1,9})\s*)?", x)
        for x in numbers.split(",")
    ]
    ranges = [range(int(found[1]), int(found[2] or found[1]) + 1) for found in spans if found]
    if not name or len(ranges) < len(spans) or not all(ranges):
        raise CombatlogError(
            f'--vary takes a name and numbers, such as "Thug=1-8", not {written!r}'
        )
    kin = _kin(name, state)
    if not kin:
        hint = did_you_mean(name, map(_kind, state.characters))
        raise CombatlogError(f"--vary: nobody in the fight is called {name!r}{hint}")
    most = limits.CHARACTERS - len(state.characters) + len(kin)
    if sum(map(len, ranges)) > _MOST_ROWS or max(each[-1] for each in ranges) > most:
        raise CombatlogError(f"--vary takes up to {_MOST_ROWS} numbers, of at most {most:,}")
    name = kin[0].name if kin[0].name.casefold() == name.casefold() else _kind(kin[0].name)
    return [Number(name, many) for many in sorted({many for each in ranges for many in each})]


def _kind(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def _kin(name: str, state: State) -> Sequence[Combatant]:
    everyone, wanted = state.characters.values(), name.casefold()
    return [x for x in everyone if wanted in (x.name.casefold(), _kind(x.name).casefold())]


def _muster(fight: Fight, number: Number, habits: dict[str, Habits]) -> None:
    """Those already there stay as they are. Any more are copies of the first one's sheet."""
    everyone, kin = fight.state.characters, _kin(number.name, fight.state)
    for who in kin[number.many :]:
        del everyone[who.name]
    for who in everyone.values():
        if holder_of(who) not in (None, *everyone):
            lose(fight, who, "held")
    model, nth = kin[0], len(kin)
    for _ in range(number.many - len(kin)):
        while slug(name := f"{_kind(model.name)} {nth + 1}") in {
            x.sheet.slug for x in everyone.values()
        }:
            nth += 1
        sheet = evolve(model.sheet, name=name, slug=slug(name), side=model.side)
        admit(fight, CharacterJoined(sheet=sheet))
        habits[name] = habits.get(model.name, Habits())
