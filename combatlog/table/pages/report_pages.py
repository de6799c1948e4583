"""The pages between fights: the recap, the audit, a receipt, a what-if and a forecast."""

from typing import Any, NamedTuple

from combatlog.audit.review import review
from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.store import storage
from combatlog.chronicle.store.verifying import verify
from combatlog.live.session.seats import Seat
from combatlog.progress_bar import Progress
from combatlog.recap.contents.recap import Recap
from combatlog.recap.html.page import page
from combatlog.replay.answers.forecast import forecast
from combatlog.replay.report.forecast import ForecastTold
from combatlog.replay.rerun.chain import Chain
from combatlog.replay.rerun.replayer import Manner
from combatlog.resolver import NoFiles
from combatlog.rules.ruleset import SHIPPED, load
from combatlog.story.players import view_for
from combatlog.story.players.viewer import ALL_PLAYERS
from combatlog.table.pages.templating import render, without_inline_styles
from combatlog_events.chain import Receipt
from combatlog_events.store import Store

KINDS = ("recap", "audit", "receipt", "what-if", "forecast")


class Wanted(NamedTuple):
    kind: str
    fight: str
    stamp: str  # it changes when any of the fights does
    seat: Seat
    rules: str | None = None
    word: str | None = None  # a receipt to check, or the enemy whose number is to vary
    turn: int | None = None
    night: tuple[str, ...] = ()  # the fights that a what-if is to run through


def html_for(store: Store, wanted: Wanted, progress: Progress) -> str:
    stored, seat = storage.fetch(store, wanted.fight), wanted.seat
    record, ruleset = stored.record, load(wanted.rules, NoFiles()) if wanted.rules else None
    view = view_for(players=not seat.tells, viewer=seat.viewer or ALL_PLAYERS, night=stored.night)
    values: dict[str, Any] = {}
    match wanted.kind:
        case "what-if" if ruleset and wanted.night:
            continuity = Continuity(store)
            names = continuity.ordered(wanted.night)
            recap = Recap.of(
                [continuity.fight(name).record for name in names],
                view,
                night=True,
                brief=True,
                storyteller=seat.tells,
                rulesets=[ruleset],
                chain=Chain.of(continuity, names, Manner(), view),
                progress=progress,
            )
            values = {"recap": recap}
        case "recap" | "what-if" if ruleset or wanted.kind == "recap":
            recap = Recap.of(
                [record],
                view,
                brief=ruleset is not None,
                storyteller=seat.tells,
                rulesets=[ruleset] if ruleset else [],
                progress=progress,
            )
            if ruleset is None:
                main = page(recap).partition("<main>")[2].rpartition("</main>")[0]
                return without_inline_styles(main)
            values = {"recap": recap}
        case "audit":
            values = {"review": review(record, stored.events, view)}
        case "receipt":
            offered = Receipt.parse(wanted.word) if wanted.word else None
            verdict = verify(stored.name, store.rows(stored.name), offered)
            values = {"receipt": str(stored.receipt), "verdict": verdict}
        case "forecast":
            found = forecast(
                record, ruleset, turn=wanted.turn, vary=wanted.word, jobs=1, progress=progress
            )
            values = {"outlook": found.outlook, "told": ForecastTold.of(found)}
    rulesets = {name: load(name).title for name in SHIPPED}
    return render(
        f"reports/{wanted.kind}.html",
        **{"recap": None} | values,
        wanted=wanted,
        opening=record.opening,
        turns=record.turns,
        rulesets=rulesets,
    )
