"""The `set` lines under which the rules count dice as a tool did."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from combatlog.dice.scoring import score
from combatlog.engine.core.counting import scoring_for
from combatlog.importers.record import Faces, Pool, Stage
from combatlog.rules.keys import switched
from combatlog.rules.settings import Rules
from combatlog_events.inputs import Options

Changes = dict[str, object]

# Foundry's default, and what the bots do with "no botch".
ONES_SPARED: Changes = {"damage.ones_cancel": False, "soak.ones_cancel": False}
# What tools and their servers' settings can do, the likeliest first.
_WAYS: tuple[Changes, ...] = (
    ONES_SPARED,
    {"damage.ones_cancel": False},
    {"soak.ones_cancel": False},
    {"dice.one_cancels_double": True},
    {"dice.ones_cancel_automatic": True},
    {"dice.tens": "double"},
    {"dice.specialty_tens": "plain"},
    {"dice.ones_cancel": False},
    {"dice.tens_cancel_ones": True},
)
_SAMPLE = 2000  # rolls


class _Count(NamedTuple):
    faces: Faces  # its ones and tens, and a 6 for each other success
    stage: Stage | None
    specialty: bool
    automatic: int
    reported: int


class Counts:
    """How a tool counted a log's dice."""

    def __init__(self, pools: Iterable[tuple[Pool, Stage | None]], rules: Rules) -> None:
        whole = ((x, stage) for x, stage in pools if x.faces and not 0 < x.size < len(x.faces))
        self._counts = Counter(_count(*each) for each in islice(whole, _SAMPLE))
        self._rules = rules

    def wrong_under(self, changes: Mapping[str, object]) -> int:
        rules = self._rules
        for change in changes.items():
            rules = switched(rules, *change)
        return sum(times for count, times in self._counts.items() if not _agrees(count, rules))

    def explained(self, usual: Changes) -> Changes:
        """The tool's `usual` ways unless the dice deny them, and any others that the dice show."""
        changes = usual if self.wrong_under(usual) <= self.wrong_under({}) else {}
        while wrong := self.wrong_under(changes):
            best = min((changes | way for way in _WAYS), key=self.wrong_under)
            if self.wrong_under(best) >= wrong:
                break
            changes = best
        return changes


def _count(pool: Pool, stage: Stage | None) -> _Count:
    faces = sorted(x if x in (1, 10) else 5 + (x >= pool.difficulty) for x in pool.faces)
    automatic, reported = max(pool.automatic, 0) + pool.willpower, max(pool.reported, 0)
    return _Count(tuple(x for x in faces if x != 5), stage, pool.specialty, automatic, reported)


def _agrees(count: _Count, rules: Rules) -> bool:
    options = Options(specialty=count.specialty, scored_as=count.stage)
    scoring = scoring_for(rules, "roll", options, count.automatic, 0)
    return score(count.faces, 6, scoring).successes == count.reported
