"""How a chain of fights would probably have gone, and why, within a budget of rolls."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from operator import attrgetter
from statistics import median
from typing import Literal, NamedTuple, TypeVar

from attrs import evolve, frozen

from combatlog.progress_bar import Progress, silently
from combatlog.replay.answers.contest import Contest
from combatlog.replay.answers.lives import Census, Lives
from combatlog.replay.answers.reckoning import Reckoning
from combatlog.replay.answers.weighing import Weighing
from combatlog.replay.rerun.chain import Chain, Leg
from combatlog.replay.sampling import budgets
from combatlog.replay.sampling.budgets import Budget
from combatlog.replay.sampling.ends import End, seed_of
from combatlog.rules.ruleset import Ruleset
from combatlog.tactics.playing import without_sides
from combatlog_projections.record import Record

T = TypeVar("T")
Lack = Literal["sides", "enemy", "time"]


class Typical(NamedTuple):
    seed: str
    share: float  # of the runs, that end as it does


@frozen
class Verdict:
    fights: Sequence[Reckoning] = ()
    runs: int = 0
    typical: Typical | None = None
    contest: Contest | None = None  # of a night, that of the fight which it turns on
    lives: Lives | None = None  # of a night
    lack: Lack | None = None  # why there is no verdict


def verdicts(
    chain: Chain,
    what_ifs: Sequence[Sequence[Ruleset]],
    seen: Sequence[Record],
    *,
    runs: int | None = None,
    jobs: int | None = None,
    progress: Progress = silently,
) -> list[Verdict]:
    """One for each what-if: a ruleset for each fight. `seen` is what the reader may see."""
    if chain.alone:
        return _on_a_fight(chain.legs[0], [x[0] for x in what_ifs], seen[0], jobs, progress)
    budget = Budget.of_runs(runs) if runs else budgets.NIGHT
    return [_on_a_night(chain, each, seen, budget, jobs, progress) for each in what_ifs]


def as_judged(chain: Chain) -> Chain:
    """A fight by itself goes by the book, and is played on to an end."""
    return (
        Chain([evolve(chain.legs[0], replayer=chain.alone.playing_on())]) if chain.alone else chain
    )


def _on_a_fight(
    leg: Leg, rulesets: list[Ruleset], seen: Record, jobs: int | None, progress: Progress
) -> list[Verdict]:
    if lack := _lack(leg.played):
        return [Verdict(lack=lack)] * len(rulesets)
    weighing, found = Weighing(leg.replayer, rulesets, jobs, progress), []
    for place, contest in enumerate(weighing.weigh(seen.state, same_dice=True)):
        ends = weighing.same_dice(place)
        if not contest or len(ends) < budgets.FEWEST_RUNS:
            found.append(Verdict(lack="time"))
            continue
        typical = _typical(ends, leg.replayer.seed, (attrgetter("sides"), _statuses), _middling)
        found.append(Verdict([Reckoning.of(leg, seen, ends)], len(ends), typical, contest))
    return found


def _on_a_night(
    chain: Chain,
    rulesets: Sequence[Ruleset],
    seen: Sequence[Record],
    budget: Budget,
    jobs: int | None,
    progress: Progress,
) -> Verdict:
    with progress("Weighing the odds", budget.most) as advance:
        runs = budget.spend(chain.course(rulesets), advance)
    census = Census(chain, seen)
    tolls = [census.toll(run.ends) for run in runs]
    by_fight = zip(*(run.ends for run in runs), strict=True)
    fights = [Reckoning.of(*each) for each in zip(chain.legs, seen, by_fight, strict=True)]
    typical = _typical(tolls, chain.seed, (census.dead_leads, attrgetter("turned_in")))
    contest = None
    if (at := _turning_point(chain, rulesets, fights)) is not None:
        weighing = Weighing(chain.legs[at].replayer, [rulesets[at]], jobs, progress)
        (contest,) = weighing.weigh(seen[at].state, same_dice=False)
    return Verdict(fights, len(runs), typical, contest, census.lives(tolls))


def _turning_point(
    chain: Chain, rulesets: Sequence[Ruleset], fights: Sequence[Reckoning]
) -> int | None:
    """The fight that adds most to the difference. A later one may only inherit it."""
    upsets = [0.0, *(fight.upset for fight in fights)]
    places = [
        place
        for place, (leg, ruleset) in enumerate(zip(chain.legs, rulesets, strict=True))
        if leg.replayer.is_other(ruleset.rules) and not _lack(leg.played)
    ]
    return max(places, key=lambda place: upsets[place + 1] - upsets[place], default=None)


def _lack(record: Record) -> Lack | None:
    everyone = record.state.characters.values()
    if not record.state.has_two_sides:
        return "enemy"
    if without_sides(record.state):
        return "sides"
    rolls = max(len(record.rolls), record.turns) + budgets.PLAYING_ON * len(everyone)
    return "time" if rolls * budgets.FEWEST_RUNS > budgets.VERDICT.rolls else None


def _typical(
    runs: Sequence[T],
    seed: str,
    likenesses: Sequence[Callable[[T], Hashable]],
    pick: Callable[[Sequence[T]], int] = lambda alike: 0,
) -> Typical:
    """One of the runs that have what is commonest, by each likeness in turn."""
    alike = list(range(len(runs)))
    for likeness in likenesses:
        usual = Counter(likeness(runs[number]) for number in alike).most_common(1)[0][0]
        alike = [number for number in alike if likeness(runs[number]) == usual]
    chosen = alike[pick([runs[number] for number in alike])]
    return Typical(seed_of(seed, chosen), len(alike) / len(runs))


def _statuses(end: End) -> Hashable:
    return frozenset((name, fate.status) for name, fate in end.fates.items())


def _middling(ends: Sequence[End]) -> int:
    middle = {name: median(end.fate(name).damage for end in ends) for name in ends[0].fates}
    turn = median(end.turn for end in ends)
    oddness = [
        abs(end.turn - turn) + sum(abs(end.fate(x).damage - y) for x, y in middle.items())
        for end in ends
    ]
    return oddness.index(min(oddness))
