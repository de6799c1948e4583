"""What an unseen line leaves in force, which must not be named where it makes itself felt."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from combatlog_events.dice import Term
from combatlog_events.outcomes import EffectBegan, EffectEnded

UNSEEN = "something unseen"
SOMEBODY = "somebody unseen"


class Source(NamedTuple):
    name: str
    rule: str


class Traces:
    def __init__(self, untold: Iterable[tuple[str, str]]) -> None:
        """`untold` says who has which condition in secret."""
        self._effects: list[EffectBegan] = []
        self._conditions = [(who, Source(name, f"conditions.{name}")) for who, name in untold]

    def take_over(self, earlier: "Traces") -> None:
        self._effects = list(earlier._effects)

    def begin(self, effect: EffectBegan) -> None:
        self._effects.append(effect)

    def end(self, event: EffectEnded) -> bool:
        """Whether the effect that ends was one of these."""
        ended = [each for each in self._effects if each.who == event.who and event.ends(each)]
        self._effects = [each for each in self._effects if each not in ended]
        return bool(ended)

    def may_be_of(self, author: str | None) -> bool:
        """Whether one of them could deal a wound in that name. A condition might do anything."""
        return bool(self._conditions) or any(author in (x.who, x.by) for x in self._effects)

    def touching(self, name: str | None, others: Collection[str]) -> list[Source]:
        """Those that somebody bears, and those that can reach them from the `others`."""
        effects = (
            Source(each.source, each.rule)
            for each in self._effects
            if each.who == name or (each.who in others and _reaches_out(each))
        )
        return [*effects, *(x for who, x in self._conditions if who == name or who in others)]


def names_any(text: str, names: Iterable[str]) -> bool:
    return any(x and re.search(rf"(?<!\w){re.escape(x)}(?!\w)", text, re.IGNORECASE) for x in names)


def betrays(text: str, rule: str, sources: Collection[Source]) -> bool:
    """Whether some words, or the setting that they cite, give one of the `sources` away."""
    cites = any(rule and each.rule == rule != "storyteller" for each in sources)
    return cites or names_any(text, (each.name for each in sources))


def nameless(terms: tuple[Term, ...], sources: Collection[Source]) -> tuple[Term, ...]:
    """They keep their values, as a player knows how many dice they rolled."""
    if not sources:
        return terms
    return tuple(
        Term(UNSEEN, term.value, "storyteller") if betrays(term.label, term.rule, sources) else term
        for term in terms
    )


def _reaches_out(effect: EffectBegan) -> bool:
    only_traits = all(each.does == "trait" and not each.against for each in effect.modifiers)
    return bool(effect.triggers or effect.conditions) or not only_traits
