"""A character's state in a few words, and what a revision or a replay made of it."""

from attrs import evolve

from combatlog.story.sentences import resource_words
from combatlog.words import listed
from combatlog_events.effects import Modifier, Span
from combatlog_events.gear import Harm
from combatlog_events.outcomes import EffectBegan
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


def effects_words(who: Combatant) -> list[str]:
    """`blood: Strength +2, for the scene`. Those with one source and one end are told as one."""
    alike: dict[tuple[str, str], list[Modifier]] = {}
    for effect in who.effects:
        alike.setdefault((effect.source, _end_words(effect, who)), []).extend(effect.modifiers)
    return [
        f"{source}: {', '.join([*map(_modifier_words, _summed(modifiers)), end])}"
        for (source, end), modifiers in alike.items()
    ]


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


def _end_words(effect: EffectBegan, who: Combatant) -> str:
    if effect.until is not None:
        return f"through turn {effect.until}"
    return "until the next shift" if effect.source == who.form else _SPANS[effect.lasts]


def _summed(modifiers: list[Modifier]) -> list[Modifier]:
    """Two points of blood on Strength are one +2."""
    sums: dict[object, Modifier] = {}
    for place, modifier in enumerate(modifiers):
        key = evolve(modifier, amount=0) if modifier.how == "add" else place
        earlier = sums[key].amount if key in sums else 0
        sums[key] = evolve(modifier, amount=earlier + modifier.amount)
    return list(sums.values())


def _modifier_words(modifier: Modifier) -> str:
    """`Strength +1`, or `difficulty -2 on soak`."""
    amount = {"add": "{:+}", "times": "×{}", "set": "{}"}[modifier.how].format(modifier.amount)
    rolls = listed(modifier.on)
    if modifier.against:
        rolls = f"{rolls or 'rolls'} against them"
    return f"{modifier.what or modifier.does} {amount}{f' on {rolls}' if rolls else ''}"
