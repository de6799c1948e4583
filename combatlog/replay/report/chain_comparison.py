"""A chain of fights beside what it would have been: all that `replay` and a recap show of it."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from combatlog.progress_bar import Progress, silently
from combatlog.replay.answers.survival import Survival
from combatlog.replay.report.comparison import Comparison, WhatIf, what_if_of
from combatlog.replay.rerun.chain import Chain, Leg, Rewrite
from combatlog.replay.rerun.replayer import Replayer
from combatlog.replay.sampling.workers import seldom_collecting
from combatlog.rules.ruleset import Ruleset
from combatlog.story.players import View
from combatlog_events import outcomes as out
from combatlog_events.base import Outcome
from combatlog_projections.record import Record
from combatlog_projections.state import State


@frozen
class ChainComparison:
    fights: list[Comparison]
    verdicts: list[Survival]  # one for each set of rules, if they were asked for

    def report(self) -> dict[str, Any]:
        fights = [{"fight": x.original.opening.name, **x.report()} for x in self.fights]
        return {"fights": fights, "verdict": verdicts_report(self.verdicts)}


def verdicts_report(verdicts: Sequence[Survival]) -> dict[str, Any] | None:
    """That of the first rules named, with any others' beside it."""
    if not verdicts:
        return None
    return verdicts[0].report() | {"others": [each.report() for each in verdicts[1:]]}


@seldom_collecting()
def retell(
    chain: Chain,
    rewrites: Sequence[Rewrite],
    view: View,
    *,
    judge: bool = True,
    runs: int | None = None,
    progress: Progress = silently,
) -> ChainComparison:
    seen = [view(leg.played) for leg in chain.legs]
    tellings, verdicts = [], []
    for rewrite in rewrites:
        rulesets = chain.rulesets(rewrite)
        told = _told(chain, rulesets, chain.manner.seed, view)
        if judge:
            titles = list(dict.fromkeys(each.title for each in rulesets))
            title = titles[0] if len(titles) == 1 else "each fight's rules"
            title += " with changes" * (len(titles) > 1 and not all(x.own_rules for x in told))
            verdicts.append(verdict := Survival.of(title, chain, rulesets, seen, runs, progress))
            if not all(each.own_rules for each in told):
                typical = _told(chain, rulesets, verdict.typical, view)
                told = [evolve(x, typical=y) for x, y in zip(told, typical, strict=True)]
        tellings.append(told)
    fights = [Comparison(record, list(told)) for record, *told in zip(seen, *tellings, strict=True)]
    return ChainComparison(fights, verdicts)


def _told(chain: Chain, rulesets: list[Ruleset], seed: str | None, view: View) -> list[WhatIf]:
    def play(leg: Leg, replayer: Replayer, ruleset: Ruleset) -> tuple[State, WhatIf]:
        replay = _with_lines_of_the_dead(leg, replayer.replay(ruleset))
        return replay.state, what_if_of(replayer, ruleset, replay, view)

    return list(chain.walk(rulesets, seed, play))


def _with_lines_of_the_dead(leg: Leg, replay: Record) -> Record:
    """Each is an adaptation, even a ruling, or a defence that nothing tests."""
    dead, listed = leg.newly_dead(replay.inputs), {x.action for x in replay.every(out.Adapted)}
    passed: dict[int, list[out.Adapted]] = {}
    for id, line in leg.played.lines.items():
        if line.actor in dead and id not in listed:
            message = f"{line.actor}'s line is passed over: {line.actor} is dead"
            passed.setdefault(line.turn, []).append(out.Adapted(id, line.actor, message))
    outcomes: list[Outcome] = []
    for event in replay.outcomes:
        outcomes += passed.pop(event.turn, []) if isinstance(event, out.TurnEnded) else []
        outcomes.append(event)
    return evolve(replay, outcomes=outcomes)
