"""A long chronicle, in which every fight continues the one before."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from click.testing import CliRunner

from benchmarks.measuring import Figure, best_of
from combatlog import Chronicle
from combatlog.cli.group import cli

FEW = 30

FIRST = """fight Night 0
rules v20
character Rook: vampire, side coterie, player Sam, Strength 4, Dexterity 4, Brawl 4, Potence 2
character Vesna: vampire, side coterie, player Priya
turn
Vesna loses {} willpower
"""
NEXT = """fight Night {number}
rules v20
seed {number}
continues night-{before} with coterie
character Thug: mortal, side gang, Brawl 1, wounds 4 bashing
Rook recovers 7
turn
Rook attacks Thug
Thug attacks Rook
Thug takes 3 bashing
"""


def chain(folder: Path) -> Iterator[Figure]:
    """In one process, so that the time to start does not flatter the ratio."""
    lengths, copy = (10 * FEW, FEW), folder / "copy.db"
    stale = [_corrected_chronicle(folder / f"{fights}.db", fights) for fights in lengths]

    def run(chronicle: Path, *arguments: str) -> None:
        shutil.copy(chronicle, copy)
        result = CliRunner().invoke(cli, ["--db", str(copy), *arguments])
        assert result.exit_code == 0, result.output

    replay = "replay", "night-0", "--onward", "--rules", "revised"
    for work, arguments in (
        ("refresh", ("refresh",)),
        ("replay once", (*replay, "--once")),
        ("replay with a verdict", replay),
    ):
        many, few = best_of(2, *(partial(run, each, *arguments) for each in stale))
        work = f"{work}: a chain of {lengths[0]} fights, beside {FEW}"
        yield Figure(work, f"{many:.2f} s", f"{few:.2f} s", many / few, most=12)


def _corrected_chronicle(path: Path, fights: int) -> Path:
    """Vesna's Willpower is corrected on the first night, and so differs on every other."""
    with Chronicle(path) as chronicle:
        chronicle.record_text(FIRST.format(1))
        for number in range(1, fights):
            chronicle.record_text(NEXT.format(number=number, before=number - 1))
        chronicle.record_text(FIRST.format(2), amend="it was two", cascade=False)
    return path
