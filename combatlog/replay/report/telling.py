"""One replay in words: where it parts from the real fight, why, and what it rests on."""

from itertools import zip_longest
from typing import Self

from attrs import frozen

from combatlog.replay.answers.comparison import Unrolled, WhatIf
from combatlog.replay.report.figures import rough
from combatlog.replay.rerun.divergence import Divergence
from combatlog.rules.keys import about
from combatlog.rules.setting_words import change_words, phrase
from combatlog.story.blow_by_blow import Chapter
from combatlog.story.narrator import narrate
from combatlog.tactics.playing import MOST_TURNS
from combatlog.words import counted, listed
from combatlog_events.outcomes import Adapted, TurnBegan


@frozen
class Telling:
    """Of the replay that is shown for a what-if: a typical one, where there is a verdict."""

    replay: WhatIf
    kind: str | None  # if it stands under a verdict
    where_it_parts: str
    cause: str | None
    adaptations: list[str]
    dice: str
    played_on: str | None
    undecided: str | None
    how_usual: str | None

    @classmethod
    def of(cls, what_if: WhatIf, *, by_key: bool = False) -> Self:
        """A setting is given `by_key` to somebody who may want to change it."""
        replay, verdict = what_if.typical or what_if, what_if.verdict
        record, parts, kind, usual = replay.record, replay.divergence, None, None
        invented = sum(each.invented for each in record.every(TurnBegan))
        if verdict and verdict.typical and what_if.typical:
            kind = "one typical telling" + ", played on past the record" * bool(invented)
            share = rough(verdict.typical.share)
            usual = f"in {share} of {verdict.runs} runs the same people stand, fall and die"
        elif verdict:
            kind = "one replay, as far as the record goes"
        elif what_if.typical:
            kind = "this fight in one typical telling of them all"
        standing = f"undecided: {listed(record.state.sides_fighting())} still stand"
        return cls(
            replay,
            kind,
            _where_it_parts(replay),
            _cause(parts, by_key) if parts else None,
            list(dict.fromkeys(f"turn {x.turn}: {x.message}" for x in record.every(Adapted))),
            _dice(replay.unrolled),
            f"{counted(invented, 'invented turn')}, of at most {MOST_TURNS}" if invented else None,
            standing if replay.undecided and (parts or invented) else None,
            usual,
        )

    @property
    def introduction(self) -> str | None:
        return self.kind and f"Here is {': '.join(filter(None, (self.kind, self.how_usual)))}."

    @property
    def paragraph(self) -> str:
        sentences = [self.where_it_parts.capitalize()]
        if parts := self.replay.divergence:
            sentences.append(f"As played, {parts.played}; here, {parts.replayed}")
        if self.cause:
            sentences.append(f"That is because {self.cause}")
        return ". ".join([*sentences, f"In this replay {self.dice}."])

    def side_by_side(self, played: list[Chapter]) -> list[tuple[str, str, str]]:
        """Each turn's heading, and its story as played and as it would have gone."""
        turns = (
            ((imagined or real).heading, _story(real), _story(imagined))
            for real, imagined in zip_longest(played, narrate(self.replay.record))
        )
        return [turn for turn in turns if any(turn[1:])]


def _where_it_parts(replay: WhatIf) -> str:
    if replay.divergence:
        return f"the first difference is in turn {replay.divergence.turn}"
    if all(each.invented for each in replay.record.every(TurnBegan) if each.turn):
        return "no turn is on record"
    return "it is played on fresh dice" if replay.fresh else "it goes just as it did"


def _cause(parts: Divergence, by_key: bool) -> str | None:
    if parts.setting and parts.values and by_key:
        return (
            f"{change_words(parts.setting, parts.values)} ({about(parts.setting, *parts.values)})"
        )
    if parts.setting and parts.values:
        return phrase(parts.setting, parts.values)
    if parts.earlier:
        return f"{parts.earlier} ends otherwise"
    return parts.mistake and f"what the table did is dropped: {parts.mistake}"


def _dice(unrolled: Unrolled) -> str:
    if not (nobody := unrolled.filled + unrolled.inferred):
        return "every die shown is one on record"
    kinds = {"filled in": unrolled.filled, "inferred from results": unrolled.inferred}
    how = listed([f"{number} {how}" for how, number in kinds.items() if number])
    dice = counted(unrolled.dice, "die", "dice")
    return f"nobody rolled {nobody} of its {dice} ({nobody / unrolled.dice:.0%}): {how}"


def _story(chapter: Chapter | None) -> str:
    return " ".join(passage.text for passage in chapter.told) if chapter else ""
