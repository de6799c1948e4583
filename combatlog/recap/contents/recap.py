"""What every format is made from. The view is applied here, so no format sees past it."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple, Self

from attrs import evolve, frozen

from combatlog.chronicle.store.storage import night_named
from combatlog.progress_bar import Progress, silently
from combatlog.recap.contents.ending import ending, who_fought
from combatlog.recap.contents.highlights.best_moments import BestMoment, best_moments
from combatlog.recap.contents.highlights.headline import headline
from combatlog.recap.contents.highlights.moments import Moments
from combatlog.recap.contents.highlights.previously import how_things_stand, previously
from combatlog.recap.contents.highlights.turning_points import TurningPoint, turning_points
from combatlog.recap.contents.ledger import Account, ledger
from combatlog.replay.answers.comparison import Comparison, FightCompared, compare
from combatlog.replay.answers.verdict import Verdict
from combatlog.replay.answers.win_chances import WinChances, win_chances
from combatlog.replay.report.lives import said_of_a_night
from combatlog.replay.report.verdict import Said
from combatlog.replay.report.win_chances import swing_words
from combatlog.replay.rerun.chain import Chain, in_place_of_any
from combatlog.replay.rerun.replayer import Manner
from combatlog.rules.ruleset import Ruleset, is_changed
from combatlog.story.blow_by_blow import Chapter
from combatlog.story.careers import Career, careers
from combatlog.story.narrator import narrate
from combatlog.story.narrator.beats import beats_in
from combatlog.story.narrator.cast import is_played
from combatlog.story.players import View
from combatlog.story.players.disclosure import HELD_BACK
from combatlog.story.rolls import roll_words
from combatlog.story.sentences import history_words
from combatlog.words import counted
from combatlog_events.outcomes import TurnBegan
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant


@frozen(slots=False)
class Tale:
    """One fight."""

    record: Record
    chapters: list[Chapter]
    moments: Moments
    turning_points: list[TurningPoint]
    comparison: FightCompared
    chances: WinChances | None = None
    stale: str | None = None  # in words

    @property
    def name(self) -> str:
        return self.record.opening.name

    @property
    def title(self) -> str:
        return self.record.opening.title

    @property
    def facts(self) -> list[str]:
        record, opening = self.record, self.record.opening
        facts = (
            opening.session,
            opening.date,
            f"{opening.rules} rules{' with changes' if is_changed(opening) else ''}",
            counted(record.turns, "turn"),
            f"revision {record.revision}" if record.revision > 1 else None,
            HELD_BACK if opening.secrets_unmarked else None,
        )
        return list(filter(None, facts))

    @property
    def who_fought(self) -> str:
        return who_fought(self.record)

    @cached_property
    def headline(self) -> str:
        return headline(self.moments)

    @cached_property
    def best_moments(self) -> list[BestMoment]:
        return best_moments(self.moments)

    @cached_property
    def previously(self) -> str:
        return previously(self.moments)

    @property
    def ending(self) -> str:
        return ending(self.record)

    @property
    def ledger(self) -> list[Account]:
        return ledger([self.record])

    @property
    def history(self) -> list[str]:
        """A roll is given in words, and by the id that commands take."""
        return [
            history_words(x, x.roll and f"{roll_words(x.roll, self.record)} ({x.roll})")
            for x in self.record.history
        ]


class Night(NamedTuple):
    title: str
    tales: list[Tale]


@frozen(slots=False)
class Recap:
    tales: list[Tale]
    session: str | None  # None for one fight on its own
    brief: bool = False
    storyteller: bool = False  # whether it holds the secrets
    odds: bool = False  # whether the chance of winning was asked for
    whole: bool = False  # whether it is the chronicle, of which `session` is then the title
    verdicts: Sequence[tuple[str, Verdict]] = ()  # of a what-if through all its fights

    @classmethod
    def of(
        cls,
        records: Sequence[Record],
        view: View,
        *,
        night: bool = False,
        brief: bool = False,
        storyteller: bool = False,
        rulesets: Sequence[Ruleset] = (),
        runs: int | None = None,
        judge: bool = True,
        odds: bool = False,
        chain: Chain | None = None,
        stale: Mapping[str, object] | None = None,
        jobs: int | None = None,
        progress: Progress = silently,
    ) -> Self:
        """With a `chain` of its fights, a what-if runs through them all."""
        tales, through = [], Comparison([])
        rewrites = list(map(in_place_of_any, rulesets))
        compared = partial(compare, runs=runs, jobs=jobs, progress=progress)
        if chain and rewrites:
            through = compared(chain, rewrites, view, judge=True)
        in_the_chain = {each.original.opening.name: each for each in through.fights}
        for whole in records:
            record = view(whole)
            comparison = FightCompared(record)
            chained = in_the_chain.get(whole.opening.name) if len(records) > 1 else None
            if rewrites and (runs or not chained):
                alone, judged = Chain.of_one(whole, Manner(), view), judge and not chained
                comparison = compared(alone, rewrites, view, judge=judged).fights[0]
            if chained:
                comparison = _with_odds(chained, comparison)
            chances = win_chances(whole, view, progress) if odds else None
            turns = beats_in(record)
            moments = Moments(record, turns)
            points = turning_points(moments, _largest_swing(chances, record) if chances else [])
            doubt = (stale or {}).get(whole.opening.name)
            told = Tale(record, narrate(record, turns), moments, points, comparison, chances)
            tales.append(evolve(told, stale=str(doubt)) if doubt else told)
        session = records[0].opening.session if night else None
        return cls(tales, session, brief, storyteller, odds, verdicts=through.verdicts)

    def as_chronicle(self) -> Self:
        return evolve(self, session="The chronicle", whole=True)

    @cached_property
    def nights(self) -> list[Night]:
        """A fight with no session goes by its date, or else is a night of its own."""

        def called(tale: Tale) -> str:
            return tale.record.opening.session or tale.record.opening.date or tale.title

        runs = (list(x) for _, x in groupby(self.tales, lambda tale: night_named(called(tale))))
        return [Night(called(tales[0]), tales) for tales in runs]

    @cached_property
    def careers(self) -> dict[str, Career]:
        """The players' characters; or, where no sheet has a player, whoever fought twice."""
        every = careers(tale.record for tale in self.tales)
        played = {name: each for name, each in every.items() if each.is_played}
        return played or {name: each for name, each in every.items() if len(each.outings) > 1}

    @property
    def all_the_way_through(self) -> list[Said]:
        return [said_of_a_night(*each) for each in self.verdicts]

    @property
    def extent(self) -> str:
        return f"{counted(len(self.nights), 'night')} · {counted(len(self.tales), 'fight')}"

    @property
    def totals_title(self) -> str:
        return "The chronicle in all" if self.whole else "The night in all"

    @property
    def title(self) -> str:
        return self.session or self.tales[0].title

    @property
    def warning(self) -> str | None:
        return (
            "Storyteller's copy, with secrets. Not for the players." if self.storyteller else None
        )

    @property
    def everyone(self) -> list[Combatant]:
        """Each as their last fight left them, with the players' characters first."""
        last: dict[str, Combatant | None] = {}
        for state in (tale.record.state for tale in self.tales):
            last |= dict.fromkeys(state.out_of_sight) | state.characters
        return sorted(filter(None, last.values()), key=lambda who: not is_played(who.sheet))

    @property
    def how_things_stand(self) -> str:
        last_night = {x for tale in self.nights[-1].tales for x in tale.record.state.characters}
        return how_things_stand(who for who in self.everyone if who.name in last_night)

    @property
    def players_characters(self) -> list[Combatant]:
        """Or everyone, if nobody has a player."""
        return [who for who in self.everyone if is_played(who.sheet)] or self.everyone

    @property
    def totals(self) -> list[Account]:
        """Over a night of several fights."""
        return ledger([tale.record for tale in self.tales]) if len(self.tales) > 1 else []


def _with_odds(chained: FightCompared, alone: FightCompared) -> FightCompared:
    """A fight's own odds are from how it really began."""
    if not alone.odds:
        return chained
    pairs = zip(chained.what_ifs, alone.what_ifs, strict=True)
    return evolve(chained, what_ifs=[evolve(x, odds=y.odds) for x, y in pairs], odds=alone.odds)


def _largest_swing(chances: WinChances, record: Record) -> list[TurningPoint]:
    if not (swing := chances.largest_swing):
        return []
    began = next(each for each in record.every(TurnBegan) if each.turn == swing.turn)
    text = swing_words(chances, swing, record)
    return [TurningPoint("largest swing", began, chances.side, text, swing.after)]
