"""A character's state in a few words, and what a revision or a replay made of it."""

from combatlog.story.sentences import resource_words
from combatlog.words import listed
from combatlog_events.effects import Span
from combatlog_events.gear import Harm
from combatlog_events.sheet import RESOURCES
from combatlog_projections.state import Combatant, State

# As they are marked on a paper sheet.
MARKS: dict[Harm | None, str] = {"bashing": "/", "lethal": "X", "aggravated": "*", None: " "}

_SPANS: dict[Span, str] = {
    "scene": "for the scene",
    "night": "for the night",
    "days": "for days",
    "always": "for good",
}


def health_words(who: Combatant) -> str:
    if not who.standing:
        return who.status
    return f"{who.health.level} (-{who.health.penalty})" if who.health.penalty else who.health.level


def points_words(who: Combatant) -> list[str]:
    return [f"{resource_words(name)} {who.left(name)}" for name in RESOURCES if name in who.points]


def form_words(who: Combatant) -> list[str]:
    """Nothing for the usual form, or for one that is among the effects."""
    told = who.form == "homid" or any(effect.source == who.form for effect in who.effects)
    return [] if told else [who.form]


def state_in_full(who: Combatant) -> str:
    marks = listed([f"{levels} {harm}" for harm, levels in who.health.marks.items() if levels])
    health = f"{health_words(who)} with {marks}" if marks else health_words(who)
    return ", ".join([health, *who.afflictions, *points_words(who)])


def changes(before: State, after: State) -> dict[str, tuple[str, str]]:
    """Everyone who ends otherwise, with both ends in words."""
    ends = [
        {name: state_in_full(who) for name, who in x.characters.items()} for x in (before, after)
    ]
    pairs = {
        name: (ends[0].get(name, "absent"), ends[1].get(name, "absent"))
        for name in ends[0] | ends[1]
    }
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
