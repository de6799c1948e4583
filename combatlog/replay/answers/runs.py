"""Many replays, counted. Every ruleset is run on the same seeds, beside the original."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from attrs import frozen

from combatlog.replay.rerun.replayer import Replayer
from combatlog.replay.sampling.ends import Counts, counted_side_by_side
from combatlog.replay.sampling.workers import in_batches
from combatlog.rules.settings import Rules


@frozen
class Variant:
    rules: Rules
    other: bool


class Counting:
    def __init__(self, replayer: Replayer, variants: Sequence[Variant]) -> None:
        first, *others = variants
        self._baseline = replayer.runs(first.rules, other=first.other)
        # The fight's own rules may come again, and need not be run twice.
        self._others = [x.other and replayer.runs(x.rules, other=True) for x in others]

    def __call__(self, runs: range) -> Counts:
        baseline = self._baseline(runs)
        others = [course(runs) if course else baseline for course in self._others]
        return counted_side_by_side(zip(baseline, *others, strict=True))


def count_runs(
    replayer: Replayer,
    variants: Sequence[Variant],
    runs: int,
    jobs: int | None = None,
    progress: Callable[[int], None] = lambda done: None,
) -> Counts:
    counts: Counts = Counter()
    for more in in_batches(partial(Counting, replayer, variants), runs, jobs, progress):
        counts.update(more)
    return counts
