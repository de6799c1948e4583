"""One replay in words: where it parts from the real fight, why, and what it rests on."""

from itertools import zip_longest

from attrs import frozen

from combatlog.replay.answers.comparison import WhatIf
from combatlog.replay.report.figures import rough
from combatlog.replay.report.phrases import change_words, phrase
from combatlog.rules.keys import about
from combatlog.story.narrator import Chapter, narrate
from combatlog.tactics.playing import MOST_TURNS
from combatlog.words import counted, listed
from combatlog_events.outcomes import Adapted, TurnBegan


@frozen
class Telling:
    """Of the replay that is shown for a what-if: a typical one, where there is a verdict."""

    what_if: WhatIf

    @property
    def replay(self) -> WhatIf:
        return self.what_if.typical or self.what_if

    @property
    def kind(self) -> str:
        if not self.what_if.typical:
            return "one replay, as far as the record goes"
        return "one typical telling" + ("" if self.what_if.verdict else " of them all")

    @property
    def how_usual(self) -> str | None:
        verdict = self.what_if.verdict
        if not (verdict and verdict.typical and self.what_if.typical):
            return None
        share = rough(verdict.typical.share)
        return f"in {share} of {verdict.runs} runs the same people stand, fall and die"

    @property
    def where_it_parts(self) -> str:
        replay = self.replay
        if replay.divergence:
            return f"the first difference is in turn {replay.divergence.turn}"
        if all(each.invented for each in replay.record.every(TurnBegan) if each.turn):
            return "no turn is on record"
        return "it is played on fresh dice" if replay.fresh else "it goes just as it did"

    @property
    def adaptations(self) -> list[str]:
        adapted = self.replay.record.every(Adapted)
        return list(dict.fromkeys(f"turn {x.turn}: {x.message}" for x in adapted))

    @property
    def played_on(self) -> str | None:
        if invented := sum(each.invented for each in self.replay.record.every(TurnBegan)):
            return f"{counted(invented, 'invented turn')}, of at most {MOST_TURNS}"
        return None

    @property
    def undecided(self) -> str | None:
        if not (self.replay.undecided and (self.replay.divergence or self.played_on)):
            return None
        return f"undecided: {listed(self.replay.record.state.sides_standing())} still stand"

    @property
    def dice(self) -> str:
        unrolled = self.replay.unrolled
        if not (nobody := unrolled.filled + unrolled.inferred):
            return "every die shown is one on record"
        kinds = {"filled in": unrolled.filled, "inferred from results": unrolled.inferred}
        how = listed([f"{number} {how}" for how, number in kinds.items() if number])
        dice = counted(unrolled.dice, "die", "dice")
        return f"nobody rolled {nobody} of its {dice} ({nobody / unrolled.dice:.0%}): {how}"

    def cause(self, *, by_key: bool) -> str | None:
        """A setting is given `by_key` to somebody who may want to change it."""
        parts = self.replay.divergence
        if parts and parts.setting and parts.values:
            if by_key:
                return f"{change_words(parts.setting, parts.values)} ({about(parts.setting)})"
            return phrase(parts.setting, parts.values)
        if parts and parts.earlier:
            return f"{parts.earlier} ends otherwise"
        return (
            f"what the table did is dropped: {parts.mistake}" if parts and parts.mistake else None
        )

    @property
    def introduction(self) -> str | None:
        if not (self.what_if.verdict or self.what_if.typical):
            return None
        kind = self.kind if self.what_if.verdict else f"this fight in {self.kind}"
        return f"Here is {kind}{f': {self.how_usual}' if self.how_usual else ''}."

    @property
    def paragraph(self) -> str:
        sentences = [self.where_it_parts.capitalize()]
        if parts := self.replay.divergence:
            sentences.append(f"As played, {parts.played}; here, {parts.replayed}")
        if cause := self.cause(by_key=False):
            sentences.append(f"That is because {cause}")
        return ". ".join([*sentences, f"In this replay {self.dice}."])

    def side_by_side(self, played: list[Chapter]) -> list[tuple[str, str, str]]:
        """Each turn's heading, and its story as played and as it would have gone."""
        turns = (
            ((imagined or real).heading, _story(real), _story(imagined))
            for real, imagined in zip_longest(played, narrate(self.replay.record))
        )
        return [turn for turn in turns if any(turn[1:])]


def _story(chapter: Chapter | None) -> str:
    return " ".join(passage.text for passage in chapter.told) if chapter else ""
