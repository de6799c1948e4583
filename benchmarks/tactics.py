"""The tactician: whether its odds make sense, and how long they take."""

import multiprocessing
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measuring import COMMAND, Figure, best_of, quietly
from tests import matchups

ENCOUNTER = Path(__file__).with_name("five-against-four.fight")
SAMPLE_LOGS = Path(__file__).parent.parent / "sample_logs"

DUEL = """
character Ana: vampire, Strength 3, Dexterity 3, Stamina 3, Brawl 3, Melee 2, Celerity 1
  Athletics 2, Willpower 5, carries sword
character Bo: vampire, Strength 3, Dexterity 3, Stamina 3, Brawl 3, Melee 2, Fortitude 1
  Athletics 2, Willpower 5
"""
CROWD = """
character Kin x{0}: vampire, side a, Strength 3, Dexterity 3, Melee 3, Celerity 1, carries sword
character Gun x{0}: ghoul, side a, Dexterity 3, Firearms 3, carries shotgun
character Fang x{0}: vampire, side b, Strength 3, Dexterity 3, Brawl 3, Protean 2
character Axe x{0}: ghoul, side b, Strength 3, Melee 3, carries axe
"""


def _falls(pair):
    """What each advantage takes from the side's chance."""
    base, betters = pair
    before = matchups.chance(base)
    return [before - matchups.chance(better) for better in betters.values()]


def advantages(folder: Path) -> Iterator[Figure]:
    pairs = list(matchups.pairs(seed=int(os.environ.get("COMBATLOG_BENCH_SEED", 1))))
    with multiprocessing.Pool() as pool:
        falls = [round(fall * 100, 1) for each in pool.map(_falls, pairs, 1) for fall in each]
    count, worst = sum(fall > 10 for fall in falls), max(falls)
    work = f"advantages that cost a side over ten points, of {len(falls)}"
    yield Figure(work, str(count), "5", count / 5, most=1)
    yield Figure("the most that one cost", f"{worst:g} points", "25 points", worst / 25, most=1)


def forecast(folder: Path) -> Iterator[Figure]:
    files = {"duel": DUEL, "few": CROWD.format(2), "many": CROWD.format(20)}
    for name, script in files.items():
        (folder / f"{name}.fight").write_text(script)
    command = partial(quietly, *COMMAND, "forecast")
    duel, encounter, few, many = best_of(
        3,
        partial(command, folder / "duel.fight"),
        partial(command, ENCOUNTER),
        *(partial(command, folder / f"{name}.fight", "--runs", 200) for name in ("few", "many")),
    )
    yield Figure("the forecast of a duel", f"{duel:.1f} s", "3 s", duel / 3, most=1)
    work = "the forecast of five against four, with powers"
    yield Figure(work, f"{encounter:.1f} s", "12 s", encounter / 12, most=1)
    work = "a forecast of 200 runs: 80 characters, beside 8"
    yield Figure(work, f"{many:.1f} s", f"{few:.1f} s", many / few, most=15)


def verdict(folder: Path) -> Iterator[Figure]:
    replay, warehouse = partial(quietly, *COMMAND, "replay"), SAMPLE_LOGS / "warehouse.fight"
    singly = (partial(replay, warehouse, "--rules", x) for x in ("second", "revised", "gatherings"))
    slowest = max(best_of(3, *singly))
    work = "a verdict on the warehouse under one ruleset: the slowest of three"
    yield Figure(work, f"{slowest:.1f} s", "4 s", slowest / 4, most=1)
    samples = sorted(SAMPLE_LOGS.glob("*.fight"))
    middle = median(best_of(3, *(partial(replay, x, "--rules", "all") for x in samples)))
    work = "verdicts under six rulesets: the middle of the sample fights"
    yield Figure(work, f"{middle:.1f} s", "5 s", middle / 5, most=1.2)
