"""The pages between fights: recaps, the audit, a receipt, a what-if and a forecast."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from markupsafe import Markup

from combatlog.audit.review import review
from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.editing.reading import play_in_memory
from combatlog.chronicle.store import storage
from combatlog.chronicle.store.storage import Stored
from combatlog.chronicle.store.verifying import verify
from combatlog.errors import CombatlogError
from combatlog.live.session.refusals import refusal_for
from combatlog.progress_bar import Progress
from combatlog.recap.contents.recap import Recap
from combatlog.recap.formats.discord import posts
from combatlog.recap.html.page import page
from combatlog.replay.answers.forecast import forecast, kind_of
from combatlog.replay.report.forecast import ForecastTold
from combatlog.replay.rerun.chain import Chain
from combatlog.replay.rerun.replayer import Manner
from combatlog.resolver import NoFiles
from combatlog.rules.house import catalogue
from combatlog.rules.ruleset import load
from combatlog.script.script import Source
from combatlog.story.players import View, view_for
from combatlog.story.players.viewer import ALL_PLAYERS, Viewer
from combatlog.table.pages.other_rules import rules_asked_for, settings_on_offer
from combatlog.table.pages.templating import render, without_inline_styles
from combatlog.table.pages.wanted import Wanted
from combatlog_events.chain import Receipt
from combatlog_events.inputs import CharacterJoined
from combatlog_events.store import Store
from combatlog_projections.record import Record

KINDS = ("recap", "share", "page", "audit", "receipt", "what-if", "forecast")

Values = dict[str, Any]


class ReportPage:
    def __init__(self, store: Store, wanted: Wanted, progress: Progress) -> None:
        self._store, self._wanted, self._progress = store, wanted, progress

    def html(self) -> str:
        """A page with a form keeps it, and says what is wrong beside it."""
        wanted = self._wanted
        if wanted.kind == "page":
            return page(self._for_the_players())
        if wanted.kind == "recap":
            return _main_of(Recap.of([self._record], self._view(), storyteller=wanted.seat.tells))
        answer: Callable[[], Values] = getattr(self, wanted.kind.replace("-", "_"))
        try:
            found, error = answer(), None
        except CombatlogError as fault:
            found, error = None, str(refusal_for(fault, storyteller=wanted.seat.tells))
        return render(
            f"reports/{wanted.kind}.html",
            found=found,
            error=error,
            wanted=wanted,
            record=self._record,
            receipt=self._stored.receipt if wanted.names else None,
            catalogue=catalogue(),
            settings=settings_on_offer(),
            kinds=self._kinds() if wanted.kind == "forecast" else (),
        )

    def share(self) -> Values:
        recap = self._for_the_players()
        return {"main": Markup(_main_of(recap)), "posts": list(posts(recap)), "recap": recap}

    def audit(self) -> Values:
        return {"review": review(self._record, self._stored.events, self._view(), with_ids=False)}

    def receipt(self) -> Values:
        """One that is offered is checked against its own fight, wherever it is pasted."""
        word = self._wanted.one("word")
        offered = Receipt.parse(word) if word else None
        name = offered.fight if offered else self._stored.name
        if name != self._stored.name and name not in self._wanted.others:
            raise CombatlogError(f"that receipt is of a fight called {name}, which is not here")
        rows = self._store.rows(name)
        return {
            "title": storage.fetch(self._store, name).record.opening.title,
            "whole": verify(name, rows),
            "against": verify(name, rows, offered) if offered else None,
        }

    def what_if(self) -> Values:
        wanted, names = self._wanted, self._wanted.names[1:]
        if not wanted.one("rules"):
            return {}
        ruleset, lesson = rules_asked_for(self._store, self._record.opening, wanted, self._progress)
        continuity, view = Continuity(self._store), self._view()
        names = tuple(continuity.ordered(names))
        is_a_night = bool(wanted.one("night"))
        recap = Recap.of(
            [continuity.fight(name).record for name in names],
            view,
            night=is_a_night,
            brief=True,
            storyteller=wanted.seat.tells,
            rulesets=[ruleset],
            chain=Chain.of(continuity, names, Manner(), view) if is_a_night else None,
            progress=self._progress,
        )
        return {"recap": recap, "lesson": lesson}

    def forecast(self) -> Values:
        one = self._wanted.one
        ruleset = load(one("rules"), NoFiles()) if one("rules") else None
        turn = int(one("turn")[:9]) if one("turn").isdecimal() else None
        vary = f"{one('vary')}={one('least') or 1}-{one('most') or 1}" if one("vary") else None
        found = forecast(
            self._record,
            ruleset,
            turn=turn,
            vary=vary,
            never_wrestles=bool(one("armed")),
            jobs=1,
            progress=self._progress,
        )
        return {"outlook": found.outlook, "told": ForecastTold.of(found)}

    @cached_property
    def _stored(self) -> Stored:
        return storage.fetch(self._store, self._wanted.names[0])

    @cached_property
    def _record(self) -> Record:
        if self._wanted.names:
            return self._stored.record
        return play_in_memory(self._store, Source(self._wanted.text or "", "plan", NoFiles()))

    def _view(self) -> View:
        """Somebody who missed a fight sees it as all the players do."""
        seat = self._wanted.seat
        sheets = (line.sheet for line in self._record.every(CharacterJoined))
        viewer = seat.viewer if not seat.player or any(map(seat.plays, sheets)) else ALL_PLAYERS
        return self._view_of([self._stored], viewer)

    def _view_of(self, fights: Sequence[Stored], viewer: Viewer | None) -> View:
        night = storage.with_their_nights(fights) if viewer else []
        return view_for(players=viewer is not None, viewer=viewer or ALL_PLAYERS, night=night)

    def _for_the_players(self) -> Recap:
        scope = self._wanted.one("of")
        fights = [storage.fetch(self._store, name) for name in self._wanted.names[1:]]
        view, records = self._view_of(fights, ALL_PLAYERS), [each.record for each in fights]
        recap = Recap.of(records, view, night=scope == "night", progress=self._progress)
        return recap.as_chronicle() if scope == "chronicle" else recap

    def _kinds(self) -> list[str]:
        """Of the Storyteller's characters, whose number could be varied."""
        sheets = (line.sheet for line in self._record.every(CharacterJoined))
        return list(dict.fromkeys(kind_of(sheet.name) for sheet in sheets if not sheet.player))


def _main_of(recap: Recap) -> str:
    return without_inline_styles(page(recap).partition("<main>")[2].rpartition("</main>")[0])
