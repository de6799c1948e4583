"""The recap as JSON. Each fight is its report, with what a recap adds."""

import json

from combatlog.recap.contents.highlights.turning_points import TurningPoint
from combatlog.recap.contents.ledger import Account
from combatlog.recap.contents.recap import Recap, Tale
from combatlog.replay.report.data import fight_data, night_verdicts_data
from combatlog.story.blow_by_blow import Chapter
from combatlog.story.report import report
from combatlog_events.outcomes import Rolled
from combatlog_events.sheet import RESOURCES


def data(recap: Recap) -> str:
    night: dict[str, object] = {
        "title": recap.title,
        "session": recap.session,
        "fights": [_fight(tale, brief=recap.brief) for tale in recap.tales],
        "totals": _ledger(recap.totals or recap.tales[0].ledger),
    }
    if recap.whole:
        night |= {
            "session": None,
            "nights": [
                {"title": title, "fights": [tale.name for tale in tales]}
                for title, tales in recap.nights
            ],
            "characters": {
                name: [outing.report() for outing in career.outings]
                for name, career in recap.careers.items()
            },
        }
    if recap.verdicts:
        night["verdict"] = night_verdicts_data(recap.verdicts)
    return json.dumps(night, indent=2) + "\n"


def _fight(tale: Tale, *, brief: bool) -> dict[str, object]:
    fight = dict(report(tale.record)) | {
        "headline": tale.headline,
        "ending": tale.ending,
        "previously": tale.previously,
        "best_moments": {each.who: each.text for each in tale.best_moments},
        "turning_points": [_turning_point(each) for each in tale.turning_points],
        "ledger": _ledger(tale.ledger),
    }
    if tale.stale:
        fight["stale"] = True
    if not brief:
        fight["story"] = [_chapter(each) for each in tale.chapters]
    if tale.comparison.what_ifs:
        fight["replays"] = fight_data(tale.comparison)["replays"]
    if tale.comparison.odds:
        fight["odds"] = tale.comparison.odds.report()
    if chances := tale.chances:
        turns = [{"turn": turn, **chance._asdict()} for turn, chance in chances.chances.items()]
        fight["chances"] = {"side": chances.side, "runs": chances.runs, "turns": turns}
    return fight


def _turning_point(point: TurningPoint) -> dict[str, object]:
    return {
        "kind": point.kind,
        "turn": point.event.turn,
        "who": point.who,
        "text": point.text,
        "roll": point.event.id if isinstance(point.event, Rolled) else None,
        "chance": point.chance,
    }


def _ledger(accounts: list[Account]) -> dict[str, object]:
    return {
        each.who.name: {
            "dealt": each.dealt,
            "taken": each.taken,
            **{f"{what}_spent": each.spent.get(what) for what in RESOURCES},
        }
        for each in accounts
    }


def _chapter(chapter: Chapter) -> dict[str, object]:
    passages = [
        {
            "text": each.text,
            "figures": each.in_figures,
            "note": each.is_note,
            "secret": each.secret,
            "rolls": [roll.id for roll in each.rolls],
        }
        for each in chapter.told
    ]
    return {"turn": chapter.turn, "passages": passages}
