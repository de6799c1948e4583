"""Work that once cost more the more of it had been done."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path

from click.testing import CliRunner

from benchmarks.measuring import Figure, best_of
from combatlog import Chronicle
from combatlog.cli.group import cli

SAMPLE = Path(__file__).parent.parent / "sample_logs" / "warehouse.fight"
DUEL = "character Ana: vampire, Dexterity 5, Brawl 5\ncharacter Bo: vampire\nturn\n"


def growth(folder: Path) -> Iterator[Figure]:
    """In one process, so that the time to start does not flatter the ratio."""
    files = (folder / f"{number}.db" for number in count())

    def play(lines: Callable[[int], str], attacks: int) -> None:
        arguments = ["--db", str(next(files)), "play", "brawl"]
        assert CliRunner().invoke(cli, arguments, lines(attacks)).exit_code == 0

    def amend(times: int) -> None:
        text = SAMPLE.read_text(encoding="utf-8")
        with Chronicle(next(files)) as chronicle:
            chronicle.record_text(f"{text}\nnote Draft.")
            for number in range(times):
                chronicle.record_text(f"{text}\nnote Draft {number}.", amend="a typo")

    for work, job, few in (
        ("attacks in one play turn, each with a go", partial(play, _one_by_one), 10),
        ("attacks in one play turn, each roll asked for", partial(play, _all_at_once), 10),
        ("amendments to one fight", amend, 15),
    ):
        many, less = best_of(3, partial(job, 10 * few), partial(job, few))
        work = f"{10 * few} {work}, beside {few}"
        yield Figure(work, f"{many:.2f} s", f"{less:.2f} s", many / less, most=12)


def _one_by_one(attacks: int) -> str:
    return DUEL + "Ana attacks Bo; hit 1s; damage 1s; soak 1s\ngo\n" * attacks


def _all_at_once(attacks: int) -> str:
    cast = f"character Thug x{attacks}: mortal\ncharacter Bo: vampire\nturn\n"
    declared = "".join(f"Thug {number + 1} attacks Bo\n" for number in range(attacks))
    return f"{cast}{declared}go\n" + "1s\n" * 3 * attacks
