"""What each character dealt, took and spent, and what they carry forward."""

from collections import Counter
from collections.abc import Sequence

from attrs import frozen

from combatlog.recap.contents.ending import surrendered
from combatlog.story.narrator.cast import is_summoned
from combatlog.story.sentences import resource_words
from combatlog.story.summary import state_in_full
from combatlog.words import listed
from combatlog_events.outcomes import Wounded
from combatlog_events.sheet import RESOURCES, Resource
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant


@frozen
class Account:
    who: Combatant  # as last seen
    dealt: int
    taken: int
    spent: dict[Resource, int]  # nothing of a sheet that is hidden
    has_surrendered: bool

    @property
    def is_worth_a_row(self) -> bool:
        """Not so a summoned thing that neither dealt nor took a wound."""
        return bool(self.dealt or self.taken) or not is_summoned(self.who.name)

    @property
    def spent_words(self) -> str:
        spent = self.spent.items()
        return listed([f"{points} {resource_words(what)}" for what, points in spent if points])

    @property
    def carries(self) -> str:
        if self.who.status == "dead":
            return "dead"
        is_also_staked = "staked" in self.who.conditions and self.who.status != "staked"
        more = ", staked" * is_also_staked + ", surrendered" * self.has_surrendered
        return state_in_full(self.who) + more


def ledger(records: Sequence[Record]) -> list[Account]:
    """Over several fights, a name is taken to be one character."""
    last_seen: dict[str, Combatant] = {}
    dealt, taken = Counter[str](), Counter[str]()
    spent: dict[str, Counter[Resource]] = {}
    yielded: set[str] = set()
    for record in records:
        yielded = yielded.difference(record.state.everyone) | surrendered(record)
        last_seen |= record.state.everyone
        for wound in record.every(Wounded):
            taken[wound.who] += wound.levels
            if wound.by and wound.by != wound.who:
                dealt[wound.by] += wound.levels
        for name, who in record.state.everyone.items():
            points = {what: who.spent(what) for what in RESOURCES if what in who.points}
            spent.setdefault(name, Counter()).update(points)
    return [
        Account(who, dealt[name], taken[name], dict(spent[name]), name in yielded)
        for name, who in last_seen.items()
    ]
