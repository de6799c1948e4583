"""What a character's ratings and effects come to. It is worked out once for all who are alike."""

from collections.abc import Hashable, Mapping
from functools import lru_cache

from attrs import frozen

from combatlog_events.effects import Does, Modifier
from combatlog_projections.traits import Effects, as_they_stand

_MOST_REMEMBERED = 16_384

# An effect's source, its rule, and what it changes.
_Layer = tuple[str, str, tuple[Modifier, ...]]


@frozen(eq=False)
class Build:
    traits: Mapping[str, int]
    flags: Mapping[str, str]  # each with its source
    added: Mapping[Does, int]  # the sum of each kind of modifier that there is
    guards: Hashable  # whatever touches other people's rolls


def build_of(ratings: Mapping[str, int], effects: Effects) -> Build:
    layers = [(each.source, each.rule, each.modifiers) for each in effects if each.modifiers]
    return _build(tuple(ratings), tuple(ratings.values()), tuple(layers))


@lru_cache(maxsize=_MOST_REMEMBERED)
def token(*parts: Hashable) -> Hashable:
    """It stands for these parts in a key, and is far quicker to hash and to compare."""
    return object()


@lru_cache(maxsize=_MOST_REMEMBERED)
def _build(traits: tuple[str, ...], dots: tuple[int, ...], layers: tuple[_Layer, ...]) -> Build:
    laid = [(source, rule, each) for source, rule, modifiers in layers for each in modifiers]
    added: dict[Does, int] = {}
    for _, _, modifier in laid:
        added[modifier.does] = added.get(modifier.does, 0) + modifier.amount
    return Build(
        as_they_stand(dict(zip(traits, dots, strict=True)), [each for _, _, each in laid]),
        {each.what: source for source, _, each in laid if each.does == "flag"},
        added,
        token(*[(source, rule, each) for source, rule, each in laid if each.against]),
    )
