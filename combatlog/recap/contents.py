"""What every format is made from. The view is applied here, so no format sees past it."""

from collections.abc import Sequence
from typing import Self

from attrs import frozen

from combatlog.progress_bar import Progress, silently
from combatlog.recap.chances import swing_in
from combatlog.recap.ending import ending
from combatlog.recap.ledger import Account, ledger
from combatlog.recap.turning_points import TurningPoint, turning_points
from combatlog.replay.comparison import Comparison, compare
from combatlog.replay.fortunes import Fortunes, fortunes
from combatlog.replay.replayer import Manner
from combatlog.rules.ruleset import Ruleset
from combatlog.story.narrator import Chapter, narrate
from combatlog.story.players import View
from combatlog.story.sentences import history_words
from combatlog.words import counted, listed
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant


@frozen
class Tale:
    """One fight."""

    record: Record
    chapters: list[Chapter]
    turning_points: list[TurningPoint]
    comparison: Comparison
    fortunes: Fortunes | None = None

    @property
    def title(self) -> str:
        return self.record.opening.title

    @property
    def facts(self) -> list[str]:
        record, opening = self.record, self.record.opening
        facts = (
            opening.session,
            opening.date,
            f"{opening.rules} rules{' with changes' if opening.changes else ''}",
            counted(record.turns, "turn"),
            f"revision {record.revision}" if record.revision > 1 else None,
        )
        return list(filter(None, facts))

    @property
    def who_fought(self) -> str:
        """`Rook (Sam) and Vesna against Boss`."""
        sides: dict[str | None, list[str]] = {}
        for who in self.record.state.everyone.values():
            name = f"{who.name} ({who.sheet.player})" if who.sheet.player else who.name
            sides.setdefault(who.sheet.side, []).append(name)
        loners = listed(sides.pop(None, []))
        against = " against ".join(map(listed, sides.values()))
        return f"{against}; also {loners}" if against and loners else against or loners

    @property
    def ending(self) -> str:
        return ending(self.record)

    @property
    def ledger(self) -> list[Account]:
        return ledger([self.record])

    @property
    def history(self) -> list[str]:
        return [history_words(event) for event in self.record.history]


@frozen
class Recap:
    tales: list[Tale]
    session: str | None  # None for one fight on its own
    brief: bool = False
    storyteller: bool = False  # whether it holds the secrets
    odds: bool = False  # whether the chance of winning was asked for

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
        progress: Progress = silently,
    ) -> Self:
        tales = []
        for whole in records:
            record = view(whole)
            comparison = Comparison(record)
            if rulesets:
                comparison = compare(
                    whole, rulesets, Manner(), view, runs=runs, judge=judge, progress=progress
                )
            chances = fortunes(whole, progress) if odds else None
            points = turning_points(record, swing_in(chances, record))
            tales.append(Tale(record, narrate(record), points, comparison, chances))
        return cls(tales, records[0].opening.session if night else None, brief, storyteller, odds)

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
        return sorted(filter(None, last.values()), key=lambda who: not who.sheet.player)

    @property
    def totals(self) -> list[Account]:
        """Over a night of several fights."""
        return ledger([tale.record for tale in self.tales]) if len(self.tales) > 1 else []
