"""One roll, term by term: everything needed to settle an argument about it."""

from itertools import dropwhile
from typing import Any

from attrs import frozen

from combatlog.dice.odds import at_least
from combatlog.dice.scoring import Result, score
from combatlog.rules.keys import about
from combatlog.rules.ruleset import Ruleset
from combatlog.story.blow_by_blow import blow_by_blow
from combatlog.story.report import finding_report, roll_report
from combatlog.story.rolls import find_roll
from combatlog.story.sentences import history_words
from combatlog_events.dice import Asked, Term, as_written, faces_of
from combatlog_events.ids import roll_key
from combatlog_events.inputs import DiceBound, DiceCorrected, DiceGiven
from combatlog_events.outcomes import Finding, Rolled, Soaked
from combatlog_projections.record import Record

_SOURCES = {
    "": "the character sheet",
    "storyteller": "the script's line",
    "gear": "the fight's own gear",
}


@frozen
class Evidence:
    record: Record
    roll: Rolled

    @classmethod
    def of(cls, record: Record, id: str) -> "Evidence":
        return cls(record, find_roll(record, id))

    @property
    def findings(self) -> list[Finding]:
        return [each for each in self.record.findings if each.roll == self.roll.id]

    @property
    def history(self) -> list[str]:
        key = roll_key(self.roll.id)
        return [history_words(x) for x in self.record.history if x.roll and roll_key(x.roll) == key]

    @property
    def led_to(self) -> str:
        passages = (each for chapter in blow_by_blow(self.record) for each in chapter.passages)
        return next(each.text for each in passages if self.roll in each.outcomes)

    @property
    def ruled(self) -> tuple[Term, ...]:
        """What rules did with no roll to the wound of this damage or soak."""
        after = self.record.outcomes[self.record.outcomes.index(self.roll) + 1 :]
        rest = dropwhile(lambda x: isinstance(x, Finding) or _is_of_soak(x), after)
        soaked = next(rest, None) if self.roll.purpose in ("damage", "soak") else None
        terms = soaked.ruled if isinstance(soaked, Soaked) else ()
        return tuple(dict.fromkeys(Term(x.label, x.value, x.rule) for x in terms))

    def rule_words(self, term: Term) -> str:
        if term.rule in _SOURCES:
            return _SOURCES[term.rule]
        table, _, name = term.rule.partition(".")
        row = Ruleset.of(self.record.opening).rules.rule.get(name) if table == "rule" else None
        return f"{term.rule}: {about(term.rule, row)}"

    @property
    def chance(self) -> float | None:
        """Of this result or better, with the pool and difficulty as played."""
        roll = self.roll
        hidden = roll.difficulty is None and not roll.bonus_terms and roll.purpose != "location"
        if roll.pool is None or roll.successes is None or hidden:
            return None
        asked = Asked(roll.pool, roll.difficulty, roll.scoring)
        return float(at_least(asked, Result(roll.successes, roll.botch)))

    @property
    def by_the_book(self) -> Result | None:
        """What the same faces come to, if the book would have rolled as many."""
        roll, book = self.roll, self.roll.book
        wrong_pool = any(each.kind == "pool" for each in self.findings)
        if roll.dice is None or wrong_pool or len(roll.dice) != book.pool:
            return None
        return score(roll.dice, book.difficulty, roll.scoring)

    @property
    def faces(self) -> list[tuple[str, str]]:
        return [(as_written(die), self._counts_for(die)) for die in self.roll.dice or ()]

    @property
    def origin(self) -> str:
        roll, opening = self.roll, self.record.opening
        if any(each.roll == roll_key(roll.id) for each in self.record.every(DiceCorrected)):
            return "given by a settlement, in place of those first written down"
        words = {
            "table": "rolled at the table and typed in",
            "imported": f"imported from {opening.imported_from}",
            "inferred": "inferred: only the result was written down, for another pool",
            "rolled": "rolled by the program",
        }[roll.source]
        if roll.source == "table" and roll.dice is None and roll.pool is not None:
            words = "rolled at the table; only the result was written down"
        if written := self._as_first_written:
            words += f" as {written}; a revision has since made the pool smaller, by lot"
        if roll.filled:
            words += f"; the program filled in {roll.filled}"
        seeded = opening.seed and (roll.source == "rolled" or roll.filled)
        return f"{words}, from the fight's seed, so they could be foreseen" if seeded else words

    @property
    def _as_first_written(self) -> str | None:
        """The faces that were typed, if there were more of them than now count."""
        key, given = roll_key(self.roll.id), {x.id: x for x in self.record.every(DiceGiven)}
        for bound in self.record.every(DiceBound):
            dice = (
                given[bound.given].reading.dice
                if bound.roll == key and bound.given in given
                else None
            )
            if dice and self.roll.dice and len(dice) > len(self.roll.dice):
                return " ".join(map(as_written, dice))
        return None

    def report(self) -> dict[str, Any]:
        roll, book, result = self.roll, self.roll.book, self.by_the_book
        return {
            "fight": self.record.opening.name,
            "rules": self.record.opening.rules,
            "revision": self.record.revision,
            **roll_report(self.record, roll),
            "pool_terms": [self._term_report(each) for each in roll.pool_terms],
            "difficulty_terms": [self._term_report(each) for each in roll.difficulty_terms],
            "bonus_terms": [self._term_report(each) for each in roll.bonus_terms],
            "wound_terms": [self._term_report(each) for each in self.ruled],
            "faces": [{"die": die, "counts": counts} for die, counts in self.faces],
            "origin": self.origin,
            "book": {
                "pool": book.pool if roll.pool_terms else None,
                "difficulty": book.difficulty,
                "successes": result.successes if result else None,
                "botch": result.botch if result else None,
            },
            "chance": self.chance,
            "led_to": self.led_to,
            "findings": [finding_report(each) for each in self.findings],
            "history": self.history,
        }

    def _counts_for(self, die: int) -> str:
        roll, scoring = self.roll, self.roll.scoring
        if roll.difficulty is None:
            return "its face"
        if die == 1 and scoring.ones_cancel:
            return "cancels a success"
        if die == 1:
            return "nothing: ones do not cancel here"
        if roll.difficulty > 10 or die < 10:
            return "a success" if die >= roll.difficulty else "nothing"
        if scoring.tens != "reroll":
            return "two successes" if scoring.tens == "double" else "a success"
        hits = sum(face >= roll.difficulty for face in faces_of(die))
        cancels = scoring.rerolled_ones_cancel and die % 10 == 1
        return f"{hits} with its re-roll" + (", whose one cancels a success" if cancels else "")

    def _term_report(self, term: Term) -> dict[str, Any]:
        setting, rule = None if term.rule in _SOURCES else term.rule, self.rule_words(term)
        return {"label": term.label, "value": term.value, "setting": setting, "rule": rule}


def _is_of_soak(event: object) -> bool:
    return isinstance(event, Rolled) and event.purpose in ("soak", "resist")
