"""Many replays: rolls a second, workers and memory."""

from collections.abc import Iterator
from pathlib import Path

import d20

from benchmarks.measuring import COMMAND, FIGHT, Figure, best_of, peak_memory, quietly
from combatlog import Chronicle
from combatlog.engine.core.fight import remembered
from combatlog.replay.rerun.replayer import Manner, Replayer
from combatlog.replay.sampling.counting import count_runs

REPLAY = (*COMMAND, "replay", FIGHT, "--fresh-dice", "--json", "--runs")


def rolls(folder: Path) -> Iterator[Figure]:
    runs, manner = 300, Manner(fresh_dice=True)
    record = Chronicle(folder / "none.db").preview(FIGHT)._version.record
    replayer = Replayer(record, manner)
    rules = replayer.own.rules
    count = sum(end.rolls for end in replayer.runs(rules, other=False)(range(runs)))

    def from_cold() -> None:
        remembered.cache_clear()
        count_runs(lambda: Replayer(record, manner).beside_its_own([]), runs, 1, lambda done: None)

    ours, theirs = best_of(
        7,
        from_cold,
        lambda: [d20.roll("6d10").total for _ in range(count)],
    )
    rates = (f"{count / each:,.0f} a second" for each in (ours, theirs))
    yield Figure("rolls under the full rules, beside d20's bare 6d10", *rates, theirs / ours, 1.0)

    times = 20
    ours, theirs = best_of(
        3,
        lambda: quietly(*REPLAY, runs * times, "--jobs", 1),
        lambda: [d20.roll("6d10").total for _ in range(count * times)],
    )
    rates = (f"{count * times / each:,.0f} a second" for each in (ours, theirs))
    yield Figure("the same through the whole command, on one core", *rates, theirs / ours, 1.0)


def workers(folder: Path) -> Iterator[Figure]:
    two, one = best_of(
        3,
        lambda: quietly(*REPLAY, 10_000, "--jobs", 2),
        lambda: quietly(*REPLAY, 10_000, "--jobs", 1),
    )
    yield Figure(
        "10,000 runs: two workers, beside one", f"{two:.1f} s", f"{one:.1f} s", one / two, 1.6
    )


def memory(folder: Path) -> Iterator[Figure]:
    many, few = (peak_memory(*REPLAY, runs) / 1024 for runs in (100_000, 1000))
    work = "peak memory: 100,000 runs, beside 1,000"
    yield Figure(work, f"{many:.0f} MB", f"{few:.0f} MB", many / few, most=1.2)
