"""What happened beside what would have: all that a what-if finds, for a fight or a chain."""

from collections.abc import Sequence
from functools import partial

from attrs import Factory, evolve, frozen

from combatlog.progress_bar import Progress, silently
from combatlog.replay.answers.causes import Cause, explained
from combatlog.replay.answers.verdict import Verdict, as_judged, verdicts
from combatlog.replay.rerun.chain import Chain, Leg, Rewrite
from combatlog.replay.rerun.divergence import Divergence, divergence
from combatlog.replay.rerun.replayer import Replayer
from combatlog.replay.sampling import budgets
from combatlog.replay.sampling.counting import count_runs
from combatlog.replay.sampling.odds import Odds
from combatlog.replay.sampling.workers import seldom_collecting
from combatlog.rules.ruleset import Ruleset
from combatlog.story.players import View
from combatlog_events import outcomes as out
from combatlog_events.base import Outcome
from combatlog_events.dice import all_faces
from combatlog_projections.record import Record
from combatlog_projections.state import State


@frozen
class Unrolled:
    """How much of a replay rests on dice that nobody rolled."""

    dice: int
    filled: int
    inferred: int


@frozen
class WhatIf:
    """One fight under one set of rules."""

    rules: str  # their title
    by_the_book: bool
    record: Record
    divergence: Divergence | None
    fresh: bool  # no die of the record was kept, so it parts from it at once
    own_rules: bool
    odds: Odds | None = None
    causes: list[Cause] | None = None
    verdict: Verdict | None = None  # on this fight by itself
    typical: "WhatIf | None" = None  # one of a verdict's runs

    @property
    def title(self) -> str:
        return self.rules + ", by the book" * (self.by_the_book and self.own_rules)

    @property
    def undecided(self) -> bool:
        return len(self.record.state.sides_fighting()) > 1

    @property
    def unrolled(self) -> Unrolled:
        rolls = [(roll, len(all_faces(roll.dice))) for roll in self.record.rolls if roll.dice]
        return Unrolled(
            sum(dice for _, dice in rolls),
            sum(roll.filled for roll, _ in rolls),
            sum(max(dice - roll.filled, 0) for roll, dice in rolls if roll.source == "inferred"),
        )


@frozen
class FightCompared:
    original: Record
    what_ifs: list[WhatIf] = Factory(list)
    odds: Odds | None = None  # under the original rules, by the book


@frozen
class Comparison:
    fights: list[FightCompared]
    verdicts: list[tuple[str, Verdict]] = Factory(list)  # on the whole night, by its rules' title


@seldom_collecting()
def compare(
    chain: Chain,
    rewrites: Sequence[Rewrite],
    view: View,
    *,
    runs: int | None = None,
    explain: bool = False,
    judge: bool = False,
    jobs: int | None = None,
    progress: Progress = silently,
) -> Comparison:
    """`judge` adds a verdict, which for a night has so many `runs`.

    For a fight by itself, `runs` adds odds and `explain` the causes.
    """
    seen = [view(leg.played) for leg in chain.legs]
    what_ifs = [chain.rulesets(rewrite) for rewrite in rewrites]
    told = [_told(chain, each, chain.legs[0].replayer.manner.seed, view) for each in what_ifs]
    own_odds, on_the_night = None, []
    if replayer := chain.alone:
        if replayer.manner.finish and (runs or explain):
            every = [replayer.own.rules, *(each.rules for (each,) in what_ifs)]
            replayer.search_ahead(every, jobs, progress)
        if runs:
            courses = partial(replayer.beside_its_own, [each.rules for (each,) in what_ifs])
            with progress("Replaying", runs) as advance:
                counts = count_runs(courses, runs, jobs, advance)
            own_odds, *odds = (
                Odds.of(counts, x, runs, seen[0].state) for x in range(len(told) + 1)
            )
            told = [[evolve(x, odds=y)] for (x,), y in zip(told, odds, strict=True)]
        if explain:
            walks = min(runs or budgets.CAUSES.most, budgets.MOST_WALKS)
            for place, (ruleset,) in enumerate(what_ifs):
                with progress(f"Weighing {ruleset.name}", walks) as advance:
                    causes = explained(replayer, ruleset.rules, walks, jobs, advance)
                told[place] = [evolve(told[place][0], causes=_discreet(causes, seen[0], view))]
    if judge and what_ifs:
        found = verdicts(chain, what_ifs, seen, runs=runs, jobs=jobs, progress=progress)
        for place, (rulesets, verdict) in enumerate(zip(what_ifs, found, strict=True)):
            told[place] = _judged(chain, rulesets, view, told[place], verdict)
            if not chain.alone:
                on_the_night.append((_title(told[place]), verdict))
    by_fight = zip(seen, *told, strict=True)
    return Comparison([FightCompared(x, each, own_odds) for x, *each in by_fight], on_the_night)


def _told(chain: Chain, rulesets: list[Ruleset], seed: str | None, view: View) -> list[WhatIf]:
    def play(leg: Leg, replayer: Replayer, ruleset: Ruleset) -> tuple[State, WhatIf]:
        replay = _with_lines_of_the_dead(leg, replayer.replay(ruleset))
        return replay.state, _what_if(replayer, ruleset, replay, view.beside(replayer.record))

    return list(chain.walk(rulesets, seed, play))


def _what_if(replayer: Replayer, ruleset: Ruleset, replay: Record, view: View) -> WhatIf:
    manner, own_rules = replayer.manner, not replayer.is_other(ruleset.rules)
    parts = None if manner.fresh_dice else divergence(replayer, replay, view)
    if parts and parts.setting and not view.may_name(parts.setting, parts.values or ()):
        parts = evolve(parts, setting=None, values=None)
    return WhatIf(
        ruleset.title, manner.by_the_book, view(replay), parts, manner.fresh_dice, own_rules
    )


def _judged(
    chain: Chain, rulesets: list[Ruleset], view: View, told: list[WhatIf], verdict: Verdict
) -> list[WhatIf]:
    if contest := verdict.contest:
        seen = next(view(leg.played) for leg in chain.legs if leg.name == contest.fight)
        causes = _discreet(contest.causes, seen, view)
        contest = evolve(contest, causes=causes, is_partial=len(causes) < len(contest.causes))
        verdict = evolve(verdict, contest=contest)
    if chain.alone:
        told = [evolve(told[0], verdict=verdict)]
    # Players would get no blows from invented turns; and a night under its own rules is as it was.
    worth_telling = view.night is None if chain.alone else not all(x.own_rules for x in told)
    if not (verdict.typical and worth_telling):
        return told
    typical = _told(as_judged(chain), rulesets, verdict.typical.seed, view)
    return [
        evolve(x, typical=evolve(y, by_the_book=x.by_the_book))
        for x, y in zip(told, typical, strict=True)
    ]


def _title(told: Sequence[WhatIf]) -> str:
    first, *others = dict.fromkeys(each.rules for each in told)
    if not others:
        return first
    return "each fight's rules" + " with changes" * (not all(x.own_rules for x in told))


def _discreet(causes: list[Cause], seen: Record, view: View) -> list[Cause]:
    return [
        x
        for x in causes
        if x.character in seen.state.characters and view.may_name(x.setting, x.values)
    ]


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
