"""Playing on from where a fight stands; or, from sheets alone, trying out an encounter."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from attrs import evolve, frozen

from combatlog import limits
from combatlog.dice.call import Dice
from combatlog.engine.character.conditions import holder_of, lose
from combatlog.engine.core.agenda import Arrival
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.referee import Referee
from combatlog.engine.turn.upkeep import admit
from combatlog.errors import CombatlogError, did_you_mean
from combatlog.progress_bar import Progress, silently
from combatlog.replay.answers.contest import point_of_view
from combatlog.replay.rerun.adapting_referee import AdaptingReferee, Precedent
from combatlog.replay.sampling import budgets
from combatlog.replay.sampling.budgets import Budget, Searches
from combatlog.replay.sampling.counting import count_runs
from combatlog.replay.sampling.ends import Course, End, seed_of
from combatlog.replay.sampling.odds import Odds
from combatlog.replay.sampling.playbook import Found, Playbook, search_all
from combatlog.replay.sampling.playing_out import played_out
from combatlog.rules.keys import differences
from combatlog.rules.ruleset import Ruleset
from combatlog.tactics.doubts import doubts
from combatlog.tactics.habits import Habits, habits_in
from combatlog.tactics.playing import require_sides
from combatlog.tactics.search import Search
from combatlog.tactics.style import Styles
from combatlog.words import counted
from combatlog_events.ids import slug
from combatlog_events.inputs import CharacterJoined, Declared
from combatlog_events.outcomes import TurnEnded, Warned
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
    searches: Searches
    search_seed: str
    number: Number | None = None
    never_wrestles: bool = False  # for everybody, whatever their own tactics


@frozen
class Outlook:
    setup: Setup
    state: State  # as it starts
    odds: Odds
    styles: list[Styles]  # as each search found them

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


@frozen
class Forecast:
    outlook: Outlook  # as written
    varied: list[Outlook]

    @property
    def warnings(self) -> list[str]:
        """A file of sheets may never have been recorded, so nobody has seen those of its sheets."""
        record = self.outlook.setup.record
        everyone = record.state.characters.values()
        of_sheets = (f"{x.name}: {y}" for x in everyone for y in x.sheet.warnings)
        told = {(who.name, warning) for who in everyone for warning in who.sheet.warnings}
        downtime = [] if record.turns else record.every(Warned)
        of_the_downtime = (x.message for x in downtime if (x.actor, x.message) not in told)
        return [*of_sheets, *of_the_downtime, *doubts(record)]


def forecast(
    record: Record,
    ruleset: Ruleset | None = None,
    *,
    turn: int | None = None,
    runs: int | None = None,
    vary: str | None = None,
    never_wrestles: bool = False,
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
    record = _with_arrivals(record) if turn == record.turns else record
    state = record.through(turn).state
    require_sides(state, "a forecast")
    if not state.has_two_sides:
        cause = f"a forecast needs two sides, and {opening.name} has no enemies in it"
        raise CombatlogError(cause).plainly("a forecast needs two sides: add somebody to fight")
    numbers = _numbers(vary, state) if vary is not None else []
    side = point_of_view(state, _kin(numbers[0].name, state)[0].side if numbers else None)
    seed, search_seed = seed or opening.seed or opening.name, seed or opening.name
    searches = budgets.FOR_A_ROW if numbers else budgets.FOR_A_FORECAST
    setup = Setup(record, ruleset or Ruleset.of(opening), turn, seed, side, searches, search_seed)
    setup = evolve(setup, never_wrestles=never_wrestles)
    setups = [setup, *(evolve(setup, number=number) for number in numbers)]
    budget = budgets.FORECAST.times(min(len(state.characters), budgets.A_CROWD))
    budget = budget.times(min(len(setups), 2), among=len(setups))
    first, *varied = outlooks(setups, runs or budget, jobs, progress)
    return Forecast(first, varied)


def _with_arrivals(record: Record) -> Record:
    """Whoever has come in during a turn that is still open counts as there when the last ended."""
    closed = record.through(record.closed)
    due = [x for x in record.inputs if isinstance(x, Arrival) and x.turn > record.closed]
    fight = Fight(Ruleset.of(record.opening).rules, Referee(Dice()), closed.state.copy())
    for arrival in due:
        admit(fight, evolve(arrival, turn=record.turns))
    return (
        evolve(record, outcomes=[TurnEnded(str(record.turns))], start=fight.state)
        if due
        else record
    )


def outlooks(
    setups: Sequence[Setup], runs: int | Budget, jobs: int | None, progress: Progress
) -> list[Outlook]:
    """Each has as many runs: that many, or what the budget affords for the largest cast."""
    found = search_all(partial(_playbooks, setups), jobs, progress)
    ways = [Onward(setup, styles) for setup, styles in zip(setups, found, strict=True)]
    if isinstance(runs, Budget):
        runs = runs.affords(max(ways, key=lambda way: way.standing))
    told = []
    with progress("Playing on", runs * len(setups)) as advance:
        for setup, styles, way in zip(setups, found, ways, strict=True):
            counts = count_runs(partial(_courses, setup, styles), runs, jobs, advance)
            odds = Odds.of(counts, 0, runs, way.start.state)
            told.append(Outlook(setup, way.start.state, odds, [*styles.values()]))
    return told


class Onward:
    """From some runs' numbers to their ends."""

    def __init__(self, setup: Setup, found: Found) -> None:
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
            if setup.never_wrestles:
                tactics = evolve(who.sheet.tactics, never_wrestles=True)
                who.sheet = evolve(who.sheet, tactics=tactics)
        if setup.number:
            _muster(self.start, setup.number, habits)
        search = Search(self.start, setup.turn, habits)
        self._setup, self.playbook = (
            setup,
            Playbook(search, setup.search_seed, setup.searches, found),
        )

    @property
    def standing(self) -> int:
        return sum(who.standing for who in self.start.state.characters.values())

    def __call__(self, runs: Sequence[int]) -> list[End]:
        seeds = [seed_of(self._setup.seed, run) for run in runs]
        return played_out(self.start, seeds, self._setup.turn, self.playbook)


def _playbooks(setups: Sequence[Setup]) -> list[Playbook]:
    return [Onward(setup, {}).playbook for setup in setups]


def _courses(setup: Setup, found: Found) -> list[Course]:
    return [Onward(setup, found)]


def _numbers(written: str, state: State) -> list[Number]:
    """`Shovelhead=1-8`, or `Shovelhead=2,4,6`."""
    name, _, numbers = (part.strip() for part in written.rpartition("="))
    spans = [
        re.fullmatch(r"\s*(\d{1,9})\s*(?:(?:[-–]|\.\.)\s*(\d{1,9})\s*)?", x)
        for x in numbers.split(",")
    ]
    ranges = [range(int(found[1]), int(found[2] or found[1]) + 1) for found in spans if found]
    if not name or len(ranges) < len(spans):
        raise CombatlogError(
            f'--vary takes a name and numbers, such as "Thug=1-8", not {written!r}'
        ).plainly("give a whole number at each end")
    if not all(ranges):
        cause = "give the smaller number first"
        raise CombatlogError(f"--vary {written!r}: {cause}").plainly(cause)
    kin = _kin(name, state)
    if not kin:
        hint = did_you_mean(name, map(kind_of, state.characters))
        cause = f"nobody in the fight is called {name!r}{hint}"
        raise CombatlogError(f"--vary: {cause}").plainly(cause)
    most = limits.CHARACTERS - len(state.characters) + len(kin)
    if sum(map(len, ranges)) > _MOST_ROWS or max(each[-1] for each in ranges) > most:
        limit = f"up to {_MOST_ROWS} numbers, of at most {most:,}"
        raise CombatlogError(f"--vary takes {limit}").plainly(f"it can try {limit}")
    name = kin[0].name if kin[0].name.casefold() == name.casefold() else kind_of(kin[0].name)
    return [Number(name, many) for many in sorted({many for each in ranges for many in each})]


def kind_of(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def _kin(name: str, state: State) -> Sequence[Combatant]:
    everyone, wanted = state.characters.values(), name.casefold()
    return [x for x in everyone if wanted in (x.name.casefold(), kind_of(x.name).casefold())]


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
        while slug(name := f"{kind_of(model.name)} {nth + 1}") in {
            x.sheet.slug for x in everyone.values()
        }:
            nth += 1
        sheet = evolve(model.sheet, name=name, slug=slug(name), side=model.side)
        admit(fight, CharacterJoined(sheet=sheet))
        habits[name] = habits.get(model.name, Habits())
