"""The styles that many runs are played in. One search is noisy, so the runs share out several."""

from collections.abc import Callable, Sequence
from functools import partial
from zlib import crc32

from combatlog.progress_bar import Progress
from combatlog.replay.sampling.budgets import Searches
from combatlog.replay.sampling.workers import cores, shared_out
from combatlog.tactics.search import Search
from combatlog.tactics.style import Styles

Found = dict[int, Styles]  # by the number of the search


class Playbook:
    """A search is made when a run first needs it, unless it is `found` already."""

    def __init__(self, search: Search, seed: str, budget: Searches, found: Found) -> None:
        self._search, self._seed, self.found = search, seed, found
        self._rolls = budget.rolls_for(search.groups)
        self.searches = range(budget.many if search.groups else 1)

    @property
    def is_settled(self) -> bool:
        return not self._search.groups or len(self.found) == len(self.searches)

    def search_for(self, seed: str) -> int:
        """A run's seed alone says which, so that any run can be played again by itself."""
        return crc32(seed.encode(errors="replace")) % len(self.searches)

    def styles(self, search: int) -> Styles:
        if search not in self.found:
            self.found[search] = self._search(f"{self._seed} search {search}", self._rolls)
        return self.found[search]


def search_all(
    playbooks: Callable[[], Sequence[Playbook]], jobs: int | None, progress: Progress
) -> list[Found]:
    """Every search of these playbooks, at once. Each worker makes its own."""
    books = playbooks()
    tasks = [(at, x) for at, book in enumerate(books) if not book.is_settled for x in book.searches]
    if tasks:
        results = shared_out(
            partial(_searching, playbooks), tasks, min(jobs or cores(), len(tasks))
        )
        with progress("Choosing styles", len(tasks)) as advance:
            for (at, search), styles in zip(tasks, results, strict=True):
                books[at].found[search] = styles
                advance(1)
    return [{x: book.styles(x) for x in book.searches} for book in books]


def _searching(playbooks: Callable[[], Sequence[Playbook]]) -> Callable[[tuple[int, int]], Styles]:
    books = playbooks()
    return lambda task: books[task[0]].styles(task[1])
