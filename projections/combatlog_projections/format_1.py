"""Format 1 had no effects: it wrote a form or a boost down as a new rating."""

import re

from combatlog_events.effects import Modifier
from combatlog_events.outcomes import EffectBegan, TraitChanged
from combatlog_projections.traits import Effects

# The id of a `shifts` or `spends` line. Since format 2, only `has` changes a rating.
_PASSING = re.compile(r"\.s\d+$")


def is_passing(event: TraitChanged) -> bool:
    return bool(_PASSING.search(event.action))


def as_effects(effects: Effects, event: TraitChanged, before: int, form: str | None) -> Effects:
    """`effects` with the dots that a trait gained or lost, by blood or by a change to `form`."""
    source, rule = (form, f"forms.{form}") if form else ("blood", "generations")
    old = [each for each in effects if form and each.rule.startswith("forms.")]
    dots = {x.what: x.amount for each in old for x in each.modifiers}
    dots[event.trait] = dots.get(event.trait, 0) + event.dots - before
    added = tuple(Modifier(does="trait", what=trait, amount=x) for trait, x in dots.items() if x)
    kept = tuple(each for each in effects if each not in old)
    return (
        (*kept, EffectBegan(event.action, event.who, source, added, rule=rule)) if added else kept
    )
