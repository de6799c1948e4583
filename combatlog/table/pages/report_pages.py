"""The pages between fights: recaps, the audit, a receipt, a what-if and a forecast."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from combatlog.chronicle.store import storage
from combatlog.chronicle.store.verifying import verify
from combatlog.errors import CombatlogError
from combatlog.live.session.refusals import refusal_for
from combatlog.progress_bar import Progress
from combatlog.readings.other_rules import settings_on_offer
from combatlog.readings.reading import Reading
from combatlog.readings.wanted import Wanted
from combatlog.recap.contents.recap import Recap
from combatlog.recap.formats.discord import posts
from combatlog.recap.html.page import page
from combatlog.replay.answers.forecast import kind_of
from combatlog.replay.report.forecast import ForecastTold
from combatlog.rules.house import catalogue
from combatlog.table.pages.templating import render, without_inline_styles
from combatlog_events.chain import Receipt
from combatlog_events.inputs import CharacterJoined
from combatlog_events.store import Store

KINDS = ("recap", "share", "page", "audit", "receipt", "what-if", "forecast")

Values = dict[str, Any]


class ReportPage:
    def __init__(self, store: Store, wanted: Wanted, progress: Progress) -> None:
        self._store, self._wanted, self._reading = store, wanted, Reading(store, wanted, progress)

    def html(self) -> str:
        """A page with a form keeps it, and says what is wrong beside it."""
        wanted = self._wanted
        if wanted.kind == "page":
            return page(self._reading.for_the_players())
        if wanted.kind == "recap":
            return _main_of(self._reading.recap())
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
            record=self._reading.record,
            receipt=self._reading.stored.receipt if wanted.names else None,
            catalogue=catalogue(),
            settings=settings_on_offer(),
            kinds=self._kinds() if wanted.kind == "forecast" else (),
        )

    def share(self) -> Values:
        recap = self._reading.for_the_players()
        return {"main": Markup(_main_of(recap)), "posts": list(posts(recap)), "recap": recap}

    def audit(self) -> Values:
        return {"review": self._reading.review()}

    def receipt(self) -> Values:
        """One that is offered is checked against its own fight, wherever it is pasted."""
        word = self._wanted.one("word")
        offered = Receipt.parse(word) if word else None
        name = offered.fight if offered else self._reading.stored.name
        if name != self._reading.stored.name and name not in self._wanted.others:
            raise CombatlogError(f"that receipt is of a fight called {name}, which is not here")
        rows = self._store.rows(name)
        return {
            "title": storage.fetch(self._store, name).record.opening.title,
            "whole": verify(name, rows),
            "against": verify(name, rows, offered) if offered else None,
        }

    def what_if(self) -> Values:
        if not self._wanted.one("rules"):
            return {}
        recap, lesson = self._reading.what_if()
        return {"recap": recap, "lesson": lesson}

    def forecast(self) -> Values:
        found = self._reading.forecast()
        return {"outlook": found.outlook, "told": ForecastTold.of(found)}

    def _kinds(self) -> list[str]:
        """Of the Storyteller's characters, whose number could be varied."""
        sheets = (line.sheet for line in self._reading.record.every(CharacterJoined))
        return list(dict.fromkeys(kind_of(sheet.name) for sheet in sheets if not sheet.player))


def _main_of(recap: Recap) -> str:
    return without_inline_styles(page(recap).partition("<main>")[2].rpartition("</main>")[0])
