"""What a character's ratings and effects come to. It is worked out once for all who are alike."""

from collections.abc import Mapping
from functools import lru_cache

from attrs import frozen

from combatlog_events.effects import Does
from combatlog_projections.traits import Effects, Layer, as_they_stand, layers_of


@frozen(eq=False)
class Build:
    ratings: Mapping[str, int]
    layers: tuple[Layer, ...]
    traits: Mapping[str, int]
    flags: Mapping[str, str]  # each with its source
    added: Mapping[Does, int]  # the sum of each kind of modifier that there is


def build_of(ratings: Mapping[str, int], effects: Effects) -> Build:
    return _build(tuple(ratings), tuple(ratings.values()), layers_of(effects))


@lru_cache(maxsize=16_384)
def _build(traits: tuple[str, ...], dots: tuple[int, ...], layers: tuple[Layer, ...]) -> Build:
    ratings, modifiers = dict(zip(traits, dots, strict=True)), [x.modifier for x in layers]
    added: dict[Does, int] = {}
    for modifier in modifiers:
        added[modifier.does] = added.get(modifier.does, 0) + modifier.amount
    flags = {each.what: source for source, _, each in layers if each.does == "flag"}
    return Build(ratings, layers, as_they_stand(ratings, modifiers), flags, added)
