"""Something in a fight that might be remembered, in a few plain words and with its weight."""

from typing import Literal

from attrs import Factory, evolve, frozen

from combatlog.story.narrator.phrasebook import Words
from combatlog.story.narrator.writing import Clause, Link
from combatlog_events.base import Outcome

Kind = Literal["fell", "fled", "staked", "frenzy", "rescue", "last blood", "worst blow", "feat"]
Sort = Literal["rally", "surrender", "calm", "remorseless", "kindness", "deed"]  # of a feat

WEIGHTS = {
    "dead": 9,
    "staked": 8.5,
    "getting a friend back up": 8.4,
    "torpor": 8,
    "down": 7,
    "last blood": 7,
    "turning on a friend": 7,
    "fled": 6.5,
    "frenzy": 6.5,
    "helping a friend who is down": 6.5,
    "rallying": 4.5,
    "a deed for a friend": 4.5,
    "a power that tells": 3.9,
    "breaking free": 3.1,
    "feeding": 3.1,
    "giving blood": 3.1,
    "a wound": 3,  # and more for each level
    "a hold": 3,
    "a deed": 2.9,
    "surrendering": 2.9,
    "enduring a grave wound": 2.8,
    "a power on somebody": 2.7,
    "resisting the Beast": 2.6,
    "a roll": 2.6,
    "a defence": 2.5,
    "shrugging off a blow": 2,
    "being revived": 2,
    "coming to oneself": 2,
    "feeling no remorse": 2,
    "a power": 1.5,
    "an attack": 1,
}


@frozen
class Moment:
    kind: Kind
    weight: float
    event: Outcome
    who: str  # whom it befell
    by: str | None  # whose doing it was
    gist: Clause
    means: Words = Factory(list)  # how, which a headline does without
    sequel: Clause | None = None
    fall: str | None = None
    odds: str | None = None  # what makes it the more remarkable: the key of a phrase
    sort: Sort | None = None

    @property
    def clauses(self) -> list[Clause]:
        first = evolve(self.gist, words=[*self.gist.words, *self.means], link=Link.THEN)
        return [first, self.sequel] if self.sequel else [first]
