"""How the HTML recap grows with the number of characters."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import Figure, best_of
from combatlog import Chronicle
from combatlog.recap.contents.recap import Recap
from combatlog.recap.html.page import page
from combatlog.story.players import view_for
from combatlog_projections.record import Record


def crowds(folder: Path) -> Iterator[Figure]:
    with Chronicle(folder / "crowds.db") as chronicle:
        records = [chronicle.preview_text(_brawl(size))._version.record for size in (500, 50)]
    slow, quick = best_of(7, *(partial(_recap, record) for record in records))
    work = "recap in HTML: 500 characters, beside 50"
    yield Figure(work, f"{slow:.2f} s", f"{quick:.3f} s", slow / quick, most=12)


def _recap(record: Record) -> str:
    return page(Recap.of([record], view_for(players=True)))


def _brawl(size: int) -> str:
    """Everyone has a place on the map and acts in each turn, and many fall."""
    lines = ["rules v20", "dice auto", "seed crowds", "weapon axe: melee, damage 4"]
    pairs = range(size // 2)
    for n in pairs:
        lines.append(f"character Hero {n}: vampire, side us, player Sam, Melee 4, at 0 {n}")
        lines.append(f"character Thug {n}: mortal, side them, Brawl 3, at 1 {n}")
    for _ in range(3):
        lines += ["turn", "initiative"]
        for n in pairs:
            lines += [f"Hero {n} attacks Thug {n} with axe", f"Thug {n} attacks Hero {n}"]
    return "\n".join(lines)
