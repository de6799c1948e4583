"""The ids and names that would tell of something unseen, and what is shown in their place."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import count

from attrs import evolve

from combatlog_events.base import Input
from combatlog_events.ids import slug, unnumbered
from combatlog_events.inputs import Checked, Line
from combatlog_events.sheet import Sheet
from combatlog_projections.aliases import Aliases


def without_gaps(lines: Iterable[Input], names: Aliases) -> Aliases:
    """`names`, and ids that count only these lines."""
    counts, ids = Counter[str](), {}
    for line in lines:
        if isinstance(line, Line | Checked):
            series = unnumbered(names.over(line.id))
            counts[series] += 1
            if (id := f"{series}{counts[series]}") != line.id:
                ids[line.id] = id
    return evolve(names, ids={**names.ids, **ids})


def ownerless(summoned: Iterable[Sheet], cast: Container[str], earlier: Aliases) -> Aliases:
    """The `earlier` names, and now `Tentacle 1` for `Nos's Tentacle 1`."""
    names, slugs = dict(earlier.names), dict(earlier.slugs)
    for sheet in summoned:
        free = (x for x in _numbered(sheet) if x not in cast and x not in names.values())
        names[sheet.name] = name = next(free)
        slugs[sheet.slug] = f"~{slug(name)}"
    return Aliases(earlier.ids, names, slugs)


def summoner_of(summoned: Sheet) -> str:
    return summoned.name.rpartition("'s ")[0]


def _numbered(summoned: Sheet) -> Iterator[str]:
    what = summoned.name.rpartition("'s ")[2].rpartition(" ")[0]
    return (f"{what} {number}" for number in count(1))
