"""A trait is its rating on the sheet, and the effects that lie over it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from combatlog_events.effects import Modifier
from combatlog_events.outcomes import EffectBegan, EffectEnded

Effects = tuple[EffectBegan, ...]


class Layer(NamedTuple):
    """One thing that an effect does to its bearer, and where it comes from."""

    source: str
    rule: str
    modifier: Modifier


def fold(effects: Effects, event: EffectBegan | EffectEnded) -> Effects:
    if isinstance(event, EffectBegan):
        return (*effects, event)
    return tuple(each for each in effects if not event.ends(each))


def layers_of(effects: Effects) -> tuple[Layer, ...]:
    return tuple([Layer(x.source, x.rule, modifier) for x in effects for modifier in x.modifiers])


def shifts(rating: int, trait: str, layers: Iterable[Layer]) -> Iterator[tuple[Layer, int]]:
    """The dots that each layer adds or takes. Sums come first, and a set rating comes last."""
    changes = [x for x in layers if x.modifier.does == "trait" and x.modifier.what == trait]
    for layer in sorted(changes, key=lambda each: _ORDER.index(each.modifier.how)):
        before, rating = rating, max(_changed(rating, layer.modifier), 0)
        yield layer, rating - before


def as_they_stand(ratings: Mapping[str, int], modifiers: Iterable[Modifier]) -> Mapping[str, int]:
    changes = [each for each in modifiers if each.does == "trait"]
    traits = dict(ratings)
    for modifier in sorted(changes, key=lambda each: _ORDER.index(each.how)):
        traits[modifier.what] = max(_changed(traits.get(modifier.what, 0), modifier), 0)
    return traits


_ORDER = ("add", "times", "half", "set")


def _changed(rating: int, modifier: Modifier) -> int:
    match modifier.how:
        case "add":
            return rating + modifier.amount
        case "times":
            return rating * modifier.amount
        case "half":
            return rating // 2
        case "set":
            return modifier.amount
