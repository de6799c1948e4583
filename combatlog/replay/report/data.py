"""A what-if as JSON holds it."""

from collections.abc import Sequence
from typing import Any

from combatlog.replay.answers.causes import Cause
from combatlog.replay.answers.comparison import Comparison, FightCompared, WhatIf
from combatlog.replay.answers.lives import Life
from combatlog.replay.answers.reckoning import Reckoning
from combatlog.replay.answers.verdict import Verdict
from combatlog.replay.report.lives import said_of_a_night
from combatlog.replay.report.verdict import said_of
from combatlog.rules.keys import about, plain
from combatlog.rules.setting_words import phrase
from combatlog.story.report import report
from combatlog_projections.record import Record

Data = dict[str, Any]


def fight_data(fight: FightCompared) -> Data:
    original = dict(report(fight.original)) | ({"odds": fight.odds.report()} if fight.odds else {})
    return {"original": original, "replays": [_what_if(x, fight.original) for x in fight.what_ifs]}


def night_data(comparison: Comparison) -> Data:
    fights = [{"fight": x.original.opening.name, **fight_data(x)} for x in comparison.fights]
    return {"fights": fights, "verdict": night_verdicts_data(comparison.verdicts)}


def verdict_data(what_if: WhatIf, played: Record) -> Data:
    verdict = what_if.verdict
    assert verdict
    contest = verdict.contest
    unknown = dict.fromkeys(("side", "broken_off", "record_ends", "same_dice"))
    return {
        "runs": verdict.runs,
        "text": str(said_of(what_if, played)),
        **(_reckoning(verdict.fights[0]) if verdict.fights else unknown),
        "any_dice": contest and contest.any_dice.report(),
        "original_any_dice": contest and contest.original_any_dice.report(),
        "causes": [_cause(cause) for cause in contest.causes] if contest else [],
        "typical": verdict.typical and verdict.typical._asdict(),
    }


def night_verdicts_data(verdicts: Sequence[tuple[str, Verdict]]) -> Data | None:
    """That of the first rules named, with any others' beside it."""
    if not verdicts:
        return None
    first, *others = (_night_verdict(*each) for each in verdicts)
    return first | {"others": others}


def _night_verdict(title: str, verdict: Verdict) -> Data:
    lives, contest, typical = verdict.lives, verdict.contest, verdict.typical
    assert lives
    return {
        "rules": title,
        "runs": verdict.runs,
        "text": str(said_of_a_night(title, verdict)),
        "characters": {life.name: _life(life) for life in lives.people},
        "fights": {fight.fight: _reckoning(fight) for fight in verdict.fights},
        "causes_in": contest and contest.fight,
        "causes": [_cause(cause) for cause in contest.causes] if contest else [],
        "turns_in": next(iter(lives.turns), None),
        "turns": lives.turns,
        "typical": typical and {"seed": typical.seed},
    }


def _reckoning(fight: Reckoning) -> Data:
    return {
        "side": fight.side,
        "broken_off": fight.is_broken_off,
        "record_ends": fight.record_ends.report(),
        "same_dice": fight.played_on.report(),
    }


def _life(life: Life) -> Data:
    return {
        "played": life.played,
        "died_in": life.died_in,
        "alive": life.alive.value,
        "alive_interval": life.alive.interval,
        "status": life.status,
        "dies_in": life.dies_in,
        "spared_in": life.spared_in,
        "turns_in": life.turns_in,
    }


def _what_if(what_if: WhatIf, played: Record) -> Data:
    parts, unrolled = what_if.divergence, what_if.unrolled
    data: Data = dict(report(what_if.record)) | {
        "undecided": what_if.undecided,
        "dice": {"total": unrolled.dice, "filled": unrolled.filled, "inferred": unrolled.inferred},
        "parting": parts
        and {
            "turn": parts.turn,
            "played": parts.played,
            "replayed": parts.replayed,
            "setting": parts.setting,
            "mistake": parts.mistake,
            **({"earlier": parts.earlier} if parts.earlier else {}),
        },
    }
    if what_if.odds:
        data["odds"] = what_if.odds.report()
    if what_if.causes is not None:
        data["why"] = [_cause(cause) for cause in what_if.causes]
    if what_if.verdict:
        data["verdict"] = verdict_data(what_if, played)
    return data


def _cause(cause: Cause) -> Data:
    return {
        "setting": cause.setting,
        "about": about(cause.setting, *cause.values),
        "phrase": phrase(cause.setting, cause.values),
        "from": plain(cause.values[0]),
        "to": plain(cause.values[1]),
        "share": cause.share.value,
        "share_interval": cause.share.interval,
        "beyond_noise": cause.clear,
        "weight": cause.weight,
        "character": cause.character,
        "falls_more": cause.falls_more._asdict(),
        "damage_more": cause.damage_more._asdict(),
    }
