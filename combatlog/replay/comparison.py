"""What happened beside what would have: all that `replay` and a recap's what-if show."""

from collections.abc import Sequence
from typing import Any

from attrs import Factory, evolve, frozen

from combatlog.progress_bar import Progress, silently
from combatlog.replay import why
from combatlog.replay.odds import Odds
from combatlog.replay.parting import Parting, parting
from combatlog.replay.replayer import Manner, Replayer
from combatlog.replay.runs import Variant, count_runs
from combatlog.rules.keys import about, plain
from combatlog.rules.ruleset import Ruleset
from combatlog.story.players import View
from combatlog.story.report import report
from combatlog_events.dice import all_faces
from combatlog_events.outcomes import Adapted
from combatlog_projections.record import Record

_TELLING = ("powers.", "blood.", "generations", "forms", "vampire", "ghoul", "werewolf", "mortal")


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
    parting: Parting | None
    fresh: bool  # no die of the record was kept, so it parts from it at once
    odds: Odds | None = None
    causes: list[why.Cause] | None = None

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
    jobs: int | None = None,
    progress: Progress = silently,
) -> Comparison:
    replayer = Replayer(record, manner)
    original, odds = view(replayer.record), list[Odds | None]([None] * (len(rulesets) + 1))
    if runs:
        every = [replayer.own, *rulesets]
        variants = [Variant(each.rules, replayer.is_other(each.rules)) for each in every]
        with progress("Replaying", runs) as advance:
            counts = count_runs(replayer.record, manner, variants, runs, jobs, advance)
        odds = [Odds.of(counts, place, runs, original.state) for place in range(len(every))]
    what_ifs = []
    for ruleset, chances in zip(rulesets, odds[1:], strict=True):
        replay, causes = replayer.replay(ruleset), None
        if explain:
            with progress(f"Weighing {ruleset.name}", runs or why.USUAL_RUNS) as advance:
                causes = why.causes(replayer, ruleset.rules, runs or why.USUAL_RUNS, jobs, advance)
        by_the_book = manner.by_the_book and not replayer.is_other(ruleset.rules)
        title = ruleset.title + (", by the book" if by_the_book else "")
        parts = None if manner.fresh_dice else parting(replayer, replay, view)
        what_ifs.append(WhatIf(title, view(replay), parts, manner.fresh_dice, chances, causes))
    veiled = any(who.veiled for who in original.state.characters.values())
    return Comparison(original, list(map(_discreet, what_ifs)) if veiled else what_ifs, odds[0])


def _discreet(what_if: WhatIf) -> WhatIf:
    """Without any cause that would say what somebody is, or what powers they have."""

    def telling(setting: str | None) -> bool:
        return any(word in (setting or "") for word in _TELLING)

    parts, causes = what_if.parting, what_if.causes
    if parts and telling(parts.setting):
        parts = evolve(parts, setting=None, values=None)
    causes = causes and [cause for cause in causes if not telling(cause.setting)]
    return evolve(what_if, parting=parts, causes=causes)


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
        },
    }
    if what_if.odds:
        data["odds"] = what_if.odds.report()
    if what_if.causes is not None:
        data["why"] = [_cause_report(cause) for cause in what_if.causes]
    return data


def _cause_report(cause: why.Cause) -> dict[str, Any]:
    odds = cause.odds
    return {
        "setting": cause.setting,
        "about": about(cause.setting),
        "from": plain(cause.values[0]),
        "to": plain(cause.values[1]),
        "weight": cause.weight,
        "character": cause.character,
        "falls_more": odds.falls_more and odds.falls_more._asdict(),
        "damage_more": odds.damage_more and odds.damage_more._asdict(),
    }
