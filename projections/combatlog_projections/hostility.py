"""Which declarations turn on somebody, and which give up the fight."""

from combatlog_events.inputs import Declared, Verb

ATTACKS: frozenset[Verb] = frozenset({"attacks", "shoots", "sprays", "throws"})
VIOLENT: frozenset[Verb] = ATTACKS | {"squeezes", "drinks"}

_SURRENDERS = frozenset(
    {"surrenders", "surrender", "surrendered", "gives up", "give up", "gave up"}
    | {"yields", "yield", "yielded"}
)


def is_hostile(deed: Declared) -> bool:
    return deed.verb in VIOLENT or (deed.verb == "uses" and bool({*deed.targets} - {deed.actor}))


def is_a_surrender(words: str) -> bool:
    """Of one or of several."""
    return words.casefold().rstrip(".!") in _SURRENDERS


def gives_up(deed: Declared | None) -> bool:
    return deed is not None and deed.verb == "acts" and is_a_surrender(deed.word or "")
