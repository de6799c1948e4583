"""What a correction to one fight leaves to be done in those that follow from it."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.editing.disputes import open_disputes
from combatlog.story.rolls import roll_words
from combatlog_events.keeping import Disputed
from combatlog_events.sheet import Origin
from combatlog_events.store import Store
from combatlog_projections.record import Record


class Unfinished(NamedTuple):
    """A fight that needs the Storyteller's word."""

    fight: str
    title: str
    stale_by: list[str]  # the titles of the earlier fights that have changed
    disputes: list[tuple[Disputed, str]]  # each with its roll in words


def unfinished(continuity: Continuity, fights: Iterable[str]) -> dict[str, Unfinished]:
    store, names, found = continuity.store, list(fights), {}
    titles = {each["fight"]: each["title"] for each in store.summaries()}
    stale = continuity.stale(names)
    for name in names:
        causes = [titles[each] for each in stale[name].causes] if name in stale else []
        disputes = open_disputes(Record.of(store.decoded(store.remarks(name))))
        if causes or disputes:
            told = [(x, roll_words(x.roll, continuity.fight(name).record)) for x in disputes]
            found[name] = Unfinished(name, titles[name], causes, told)
    return found


def stale_after(store: Store, fight: str) -> list[str]:
    """The titles of the stale fights that follow from one."""
    continuity = Continuity(store)
    later = unfinished(continuity, (name for name in continuity.onward(fight) if name != fight))
    return [each.title for each in later.values() if each.stale_by]


class Lookout:
    """It watches the fights that one follows from, and reads them only when they change."""

    def __init__(self, store: Store, fight: str) -> None:
        self._store, self._fight = store, fight
        self._earlier: list[str] = []
        self._seen: Hashable = None
        self._found: list[Unfinished] = []

    @property
    def stamp(self) -> Hashable:
        return tuple(map(self._store.last, self._earlier))

    def unfinished(self, origins: frozenset[Origin]) -> list[Unfinished]:
        """Whether this fight is stale, and what is disputed in the earlier ones."""
        if origins and self._seen != (origins, self.stamp):
            continuity = Continuity(self._store)
            fights = continuity.leading_to([self._fight])
            self._earlier = [name for name in fights if name != self._fight]
            self._seen = origins, self.stamp
            self._found = [
                each._replace(disputes=[]) if name == self._fight else each._replace(stale_by=[])
                for name, each in unfinished(continuity, fights).items()
            ]
        return self._found if origins else []
