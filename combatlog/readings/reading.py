"""Working a reading out. It can take seconds, so it has a store of its own."""

from collections.abc import Sequence
from functools import cached_property

from combatlog.audit.learning.lesson import Lesson
from combatlog.audit.review import Review, review
from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.editing.reading import play_in_memory
from combatlog.chronicle.store import storage
from combatlog.chronicle.store.storage import Stored
from combatlog.progress_bar import Progress
from combatlog.readings.other_rules import rules_asked_for
from combatlog.readings.wanted import Wanted
from combatlog.recap.contents.recap import Recap
from combatlog.replay.answers.forecast import Forecast, forecast
from combatlog.replay.rerun.chain import Chain
from combatlog.replay.rerun.replayer import Manner
from combatlog.resolver import NoFiles
from combatlog.rules.ruleset import load
from combatlog.script.script import Source
from combatlog.story.players import View, view_for
from combatlog.story.players.viewer import ALL_PLAYERS, Viewer
from combatlog_events.inputs import CharacterJoined
from combatlog_events.store import Store
from combatlog_projections.record import Record


class Reading:
    def __init__(self, store: Store, wanted: Wanted, progress: Progress) -> None:
        self._store, self.wanted, self._progress = store, wanted, progress

    @cached_property
    def stored(self) -> Stored:
        return storage.fetch(self._store, self.wanted.names[0])

    @cached_property
    def record(self) -> Record:
        if self.wanted.names:
            return self.stored.record
        return play_in_memory(self._store, Source(self.wanted.text or "", "plan", NoFiles()))

    def recap(self) -> Recap:
        return Recap.of([self.record], self._view(), storyteller=self.wanted.seat.tells)

    def for_the_players(self) -> Recap:
        scope = self.wanted.one("of")
        fights = [storage.fetch(self._store, name) for name in self.wanted.names[1:]]
        view, records = self._view_of(fights, ALL_PLAYERS), [each.record for each in fights]
        recap = Recap.of(records, view, night=scope == "night", progress=self._progress)
        return recap.as_chronicle() if scope == "chronicle" else recap

    def review(self) -> Review:
        return review(self.record, self.stored.events, self._view(), with_ids=False)

    def what_if(self, *, jobs: int | None = None) -> tuple[Recap, Lesson | None]:
        wanted = self.wanted
        ruleset, lesson = rules_asked_for(self._store, self.record.opening, wanted, self._progress)
        continuity, view = Continuity(self._store), self._view()
        names = tuple(continuity.ordered(wanted.names[1:]))
        is_a_night = bool(wanted.one("night"))
        recap = Recap.of(
            [continuity.fight(name).record for name in names],
            view,
            night=is_a_night,
            brief=True,
            storyteller=wanted.seat.tells,
            rulesets=[ruleset],
            chain=Chain.of(continuity, names, Manner(), view) if is_a_night else None,
            jobs=jobs,
            progress=self._progress,
        )
        return recap, lesson

    def forecast(self) -> Forecast:
        one = self.wanted.one
        ruleset = load(one("rules"), NoFiles()) if one("rules") else None
        turn = int(one("turn")[:9]) if one("turn").isdecimal() else None
        vary = f"{one('vary')}={one('least') or 1}-{one('most') or 1}" if one("vary") else None
        return forecast(
            self.record,
            ruleset,
            turn=turn,
            vary=vary,
            never_wrestles=bool(one("armed")),
            jobs=1,
            progress=self._progress,
        )

    def _view(self) -> View:
        """Somebody who missed a fight sees it as all the players do."""
        seat = self.wanted.seat
        sheets = (line.sheet for line in self.record.every(CharacterJoined))
        viewer = seat.viewer if not seat.player or any(map(seat.plays, sheets)) else ALL_PLAYERS
        return self._view_of([self.stored], viewer)

    def _view_of(self, fights: Sequence[Stored], viewer: Viewer | None) -> View:
        night = storage.with_their_nights(fights) if viewer else []
        return view_for(players=viewer is not None, viewer=viewer or ALL_PLAYERS, night=night)
