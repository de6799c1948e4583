"""What happened beside what would have: all that `replay` and a recap's what-if show."""

from collections.abc import Sequence
from typing import Any

from attrs import Factory, evolve, frozen

from combatlog.progress_bar import Progress, silently
from combatlog.replay.answers.causes import MOST_RUNS, USUAL_RUNS, Cause, explained
from combatlog.replay.answers.runs import Variant, count_runs
from combatlog.replay.answers.verdict import Lack, Verdict, verdicts
from combatlog.replay.report.phrases import phrase
from combatlog.replay.report.verdict_words import Said, said
from combatlog.replay.rerun.divergence import Divergence, parting
from combatlog.replay.rerun.premise import premise, without_the_seed
from combatlog.replay.rerun.replayer import Manner, Replayer
from combatlog.replay.sampling.odds import Odds
from combatlog.rules.keys import about, plain
from combatlog.rules.ruleset import Ruleset
from combatlog.story.players import View
from combatlog.story.report import report
from combatlog_events.dice import all_faces
from combatlog_events.outcomes import Adapted
from combatlog_projections.record import Record


@frozen
class Unrolled:
    """How much of a replay rests on dice that nobody rolled."""

    dice: int
    filled: int
    inferred: int


@frozen
class WhatIf:
    title: str
    record: Record
    parting: Divergence | None
    fresh: bool  # no die of the record was kept, so it parts from it at once
    own_rules: bool
    odds: Odds | None = None
    causes: list[Cause] | None = None
    said: Said | None = None  # the verdict in words, or why there is none
    verdict: Verdict | None = None
    typical: "WhatIf | None" = None  # one of the verdict's runs

    @property
    def telling(self) -> "WhatIf":
        """The replay to show."""
        return self.typical or self

    @property
    def adaptations(self) -> list[Adapted]:
        return self.record.every(Adapted)

    @property
    def undecided(self) -> bool:
        return len(self.record.state.sides_standing()) > 1

    @property
    def unrolled(self) -> Unrolled:
        rolls = [(roll, len(all_faces(roll.dice))) for roll in self.record.rolls if roll.dice]
        return Unrolled(
            sum(dice for _, dice in rolls),
            sum(roll.filled for roll, _ in rolls),
            sum(max(dice - roll.filled, 0) for roll, dice in rolls if roll.source == "inferred"),
        )


@frozen
class Comparison:
    original: Record
    what_ifs: list[WhatIf] = Factory(list)
    odds: Odds | None = None  # under the original rules, by the book

    def report(self) -> dict[str, Any]:
        original = dict(report(self.original)) | ({"odds": self.odds.report()} if self.odds else {})
        return {"original": original, "replays": [_report(each) for each in self.what_ifs]}


def compare(
    record: Record,
    rulesets: Sequence[Ruleset],
    manner: Manner,
    view: View,
    *,
    runs: int | None = None,
    explain: bool = False,
    judge: bool = False,
    jobs: int | None = None,
    progress: Progress = silently,
) -> Comparison:
    """`runs` adds odds, `explain` the causes, and `judge` a verdict."""
    manner = without_the_seed(manner, record, view)
    replayer = Replayer(premise(record, view), manner)
    original, odds = view(replayer.record), list[Odds | None]([None] * (len(rulesets) + 1))
    if runs:
        every = [replayer.own, *rulesets]
        variants = [Variant(each.rules, replayer.is_other(each.rules)) for each in every]
        with progress("Replaying", runs) as advance:
            counts = count_runs(replayer.record, manner, variants, runs, jobs, advance)
        odds = [Odds.of(counts, place, runs, original.state) for place in range(len(every))]
    what_ifs = []
    for ruleset, chances in zip(rulesets, odds[1:], strict=True):
        what_if = evolve(_what_if(replayer, ruleset, view), odds=chances)
        if explain:
            walks = min(runs or USUAL_RUNS, MOST_RUNS)
            with progress(f"Weighing {ruleset.name}", walks) as advance:
                causes = explained(replayer, ruleset.rules, walks, jobs, advance)
            what_if = evolve(what_if, causes=_discreet(causes, original, view))
        what_ifs.append(what_if)
    if judge and rulesets:
        found = verdicts(replayer, [x.rules for x in rulesets], original.state, jobs, progress)
        each_one = zip(what_ifs, rulesets, found, strict=True)
        what_ifs = [_judged(replayer, view, *each) for each in each_one]
    return Comparison(original, what_ifs, odds[0])


def _what_if(replayer: Replayer, ruleset: Ruleset, view: View) -> WhatIf:
    return what_if_of(replayer, ruleset, replayer.replay(ruleset), view)


def what_if_of(replayer: Replayer, ruleset: Ruleset, replay: Record, view: View) -> WhatIf:
    manner, view = replayer.manner, view.beside(replayer.record)
    own_rules, seen = not replayer.is_other(ruleset.rules), view(replay)
    title = ruleset.title + ", by the book" * (manner.by_the_book and own_rules)
    parts = None if manner.fresh_dice else parting(replayer, replay, view)
    if parts and parts.setting and not view.may_name(parts.setting):
        parts = evolve(parts, setting=None, values=None)
    return WhatIf(title, seen, parts, manner.fresh_dice, own_rules)


def _judged(
    replayer: Replayer, view: View, what_if: WhatIf, ruleset: Ruleset, verdict: Verdict | Lack
) -> WhatIf:
    original = view(replayer.record)
    if isinstance(verdict, Verdict):
        verdict = evolve(verdict, causes=_discreet(verdict.causes, original, view))
        what_if = evolve(what_if, verdict=verdict)
        if view.night is None:  # players would get no blows from its invented turns
            typical = _what_if(replayer.playing_on(seed=verdict.typical.seed), ruleset, view)
            what_if = evolve(what_if, typical=evolve(typical, title=what_if.title))
    words = said(verdict, ruleset.title, original, own_rules=what_if.own_rules)
    return evolve(what_if, said=words)


def _discreet(causes: list[Cause], seen: Record, view: View) -> list[Cause]:
    return [x for x in causes if x.character in seen.state.characters and view.may_name(x.setting)]


def _report(what_if: WhatIf) -> dict[str, Any]:
    parts, unrolled = what_if.parting, what_if.unrolled
    data: dict[str, Any] = dict(report(what_if.record)) | {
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
        data["why"] = [_cause_report(cause) for cause in what_if.causes]
    if what_if.said:
        data["verdict"] = verdict_report(what_if)
    return data


def verdict_report(what_if: WhatIf) -> dict[str, Any]:
    verdict = what_if.verdict
    return {
        "runs": verdict.runs if verdict else 0,
        "text": str(what_if.said),
        "side": verdict and verdict.side,
        "same_dice": verdict and verdict.same_dice.report(),
        "any_dice": verdict and verdict.any_dice.report(),
        "original_any_dice": verdict and verdict.original_any_dice.report(),
        "causes": [_cause_report(cause) for cause in verdict.causes] if verdict else [],
        "typical": verdict and {"seed": verdict.typical.seed, "share": verdict.typical.share},
    }


def _cause_report(cause: Cause) -> dict[str, Any]:
    return {
        "setting": cause.setting,
        "about": about(cause.setting),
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
