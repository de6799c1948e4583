"""Many runs, counted. Every course is run on the same seeds, and the first is the baseline."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from combatlog.replay.sampling.ends import Counts, Course, counted_side_by_side
from combatlog.replay.sampling.workers import in_batches

Courses = Callable[[], Sequence[Course]]  # each worker makes its own


def count_runs(
    courses: Courses, runs: int, jobs: int | None, progress: Callable[[int], None]
) -> Counts:
    counts: Counts = Counter()
    for more in in_batches(partial(_counting, courses), runs, jobs, progress):
        counts.update(more)
    return counts


def _counting(make: Courses) -> Callable[[range], Counts]:
    courses = make()

    def count(runs: range) -> Counts:
        ends = {course: course(runs) for course in set(courses)}  # one may come twice
        return counted_side_by_side(zip(*(ends[course] for course in courses), strict=True))

    return count
