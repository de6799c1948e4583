"""A trait is its rating on the sheet, and the effects that lie over it."""

from collections.abc import Iterable, Iterator, Mapping

from combatlog_events.effects import Modifier
from combatlog_events.outcomes import EffectBegan, EffectEnded

Effects = tuple[EffectBegan, ...]


def fold(effects: Effects, event: EffectBegan | EffectEnded) -> Effects:
    if isinstance(event, EffectBegan):
        return (*effects, event)
    return tuple(each for each in effects if not event.ends(each))


def shifts(rating: int, trait: str, effects: Effects) -> Iterator[tuple[EffectBegan, int]]:
    """The dots that each effect adds or takes. Sums come first, and a set rating comes last."""
    changes = [
        (effect, modifier)
        for effect in effects
        for modifier in effect.modifiers
        if modifier.does == "trait" and modifier.what == trait
    ]
    for effect, modifier in sorted(changes, key=lambda each: _ORDER.index(each[1].how)):
        before, rating = rating, max(_changed(rating, modifier), 0)
        yield effect, rating - before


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
