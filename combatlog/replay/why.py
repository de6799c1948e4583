"""Which setting made the difference: each is switched alone, on paired runs."""

from collections.abc import Callable

from attrs import frozen

from combatlog.replay.odds import CharacterOdds, Odds
from combatlog.replay.replayer import Replayer
from combatlog.replay.runs import Variant, count_runs
from combatlog.rules.keys import differences, switched
from combatlog.rules.settings import Rules
from combatlog.rules.watching import watched
from combatlog_events.sheet import LEVELS

USUAL_RUNS = 400
_SCOUTING_RUNS = 40


@frozen
class Cause:
    setting: str
    values: tuple[object, object]
    weight: float
    character: str  # who is moved the most
    odds: CharacterOdds


def causes(
    replayer: Replayer, rules: Rules, runs: int, jobs: int | None, progress: Callable[[int], None]
) -> list[Cause]:
    """The weightiest first."""
    own, seen = replayer.own.rules, set[str]()
    for each in (watched(own, seen), watched(rules, seen)):
        scout = replayer.runs(each, other=True)
        for run in range(min(runs, _SCOUTING_RUNS)):
            scout(run)
    changed = {
        key: pair
        for key, pair in differences(own, rules).items()
        if key in seen and None not in pair
    }
    state = replayer.record.state
    if not changed or not state.characters:
        return []
    # The baseline counts as other rules too, or its adaptations would be put down to each setting.
    singles = [switched(own, key, pair[1]) for key, pair in changed.items()]
    variants = [Variant(each, other=True) for each in (own, *singles)]
    counts = count_runs(replayer.record, replayer.manner, variants, runs, jobs, progress)
    baseline, found = Odds.of(counts, 0, runs, state).characters, []
    for place, (key, pair) in enumerate(changed.items(), start=1):
        odds = Odds.of(counts, place, runs, state).characters
        moved = {name: _distance(baseline[name], odds[name]) for name in odds}
        most = max(moved, key=moved.__getitem__)
        found.append(Cause(key, pair, sum(moved.values()), most, odds[most]))
    return sorted(found, key=lambda cause: -cause.weight)


def _distance(one: CharacterOdds, other: CharacterOdds) -> float:
    """The share of runs that must end otherwise, plus the shift in damage as part of a track."""
    chances = [{word: odds.value for word, odds in each.status.items()} for each in (one, other)]
    ends = sum(abs(chances[0].get(x, 0) - chances[1].get(x, 0)) for x in chances[0] | chances[1])
    return ends / 2 + abs(one.mean_damage - other.mean_damage) / len(LEVELS)
