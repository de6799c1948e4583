"""Effects in plain words, for the story, the cards and the report."""

from collections.abc import Iterable

from attrs import evolve

from combatlog.engine.core.agenda import UPKEEP
from combatlog.rules.deeds import FLAGS
from combatlog.rules.phrases import SPANS
from combatlog.rules.traits import PHYSICAL
from combatlog.words import counted, listed
from combatlog_events.effects import Modifier
from combatlog_events.inputs import Declared, Line
from combatlog_events.outcomes import EffectBegan, Wounded
from combatlog_projections.state import Combatant

_FLAG_WORDS: dict[str, str] = {flag: words for words, flag in FLAGS.items()}
_SPAN_WORDS = {span: f"for {words}" for words, span in SPANS.items()}


def effects_words(who: Combatant, *, standing: bool = True) -> list[str]:
    """`blood: +2 Strength, for the scene`. Those with one source and one end are told as one.

    Those that are `standing` have held since their bearer came in, and are as good as rules.
    """
    alike: dict[tuple[str, str], list[Modifier]] = {}
    for effect in who.effects if who.status != "dead" else ():
        is_standing = effect.lasts == "always" and effect.action.isdecimal()
        if not effect.rule.startswith("creatures.") and (standing or not is_standing):
            # A card has room for a form's muscle, and not for its looks.
            shown = (x for x in effect.modifiers if x.what in PHYSICAL or not is_a_form(effect))
            alike.setdefault((effect.source, end_words(effect)), []).extend(shown)
    return [
        f"{source}: {', '.join([*map(modifier_words, _summed(modifiers)), end])}"
        for (source, end), modifiers in alike.items()
    ]


def end_words(effect: EffectBegan) -> str:
    if effect.until is not None:
        return f"through turn {effect.until}"
    if effect.hits:
        return f"for {counted(effect.hits, 'hit')}"
    return "until the next shift" if is_a_form(effect) else _SPAN_WORDS[effect.lasts]


def is_a_form(effect: EffectBegan) -> bool:
    return effect.rule.startswith("forms.")


def beginning(effect: EffectBegan) -> str:
    """What its bearer is said to get, or to do from now on."""
    # A form's name says the rest, and so does a summoned thing's.
    if is_a_form(effect) or effect.rule.startswith("creatures."):
        return ""
    gains = [modifier_words(each) for each in effect.modifiers if not _is_a_verb(each)]
    deeds = [modifier_words(each) for each in effect.modifiers if _is_a_verb(each)]
    told = [f"gets {listed(gains)}"] * bool(gains) + deeds
    if not told and effect.rule == "beast.successes":
        return f"holds out {end_words(effect)}"
    source = f" ({effect.source})" if effect.by or effect.origin else ""
    return f"{listed(told)} {end_words(effect)}{source}" if told else ""


def lingering_power(wound: Wounded, lines: Iterable[Line]) -> str | None:
    """What dealt a wound as a turn ended, if its author has laid only one power on its bearer."""
    if not (wound.by and wound.action.endswith(UPKEEP)):
        return None
    uses = (x for x in lines if isinstance(x, Declared) and x.verb == "uses")
    theirs = (x for x in uses if x.actor == wound.by and x.turn <= wound.turn)
    powers = {each.word for each in theirs if wound.who in each.targets}
    return powers.pop() if len(powers) == 1 else None


def modifier_words(modifier: Modifier) -> str:
    """`+1 Strength`, `-2 difficulty on soak` or `cannot attack`."""
    amount, what, on = modifier.amount, modifier.what, listed(modifier.on, "or")
    rolls = (
        f" on {on}" * (modifier.on not in ((), ("action",))) + " against them" * modifier.against
    )
    words = {
        "trait": {
            "times": f"{amount}× {what}",
            "half": f"half {what}",
            "set": f"{what} at {amount}",
        }.get(modifier.how, f"{amount:+} {what}"),
        "dice": f"{amount:+} {'die' if abs(amount) == 1 else 'dice'}{rolls}",
        "successes": f"{amount:+} {'success' if abs(amount) == 1 else 'successes'}{rolls}",
        "difficulty": f"difficulty {amount}{rolls}"
        if modifier.how == "set"
        else f"{amount:+} difficulty{rolls}",
        "generations": f"{counted(amount, 'generation')} closer to Caine",
        "actions": counted(amount, "extra action"),
        "boxes": f"{amount:+} {what.title()} {'box' if abs(amount) == 1 else 'boxes'}",
        "edge": f"{what} on {on}",
        "flag": _FLAG_WORDS.get(what, what),
        "weapon": f"can attack with {what}",
        "ward": f"is harmed only by {on}",
        "soaks": f"soaks {on} with Stamina",
        "sees": f"sees {what}",
    }
    return words[modifier.does]


def _is_a_verb(modifier: Modifier) -> bool:
    return modifier.does in ("flag", "weapon", "ward", "soaks", "sees")


def _summed(modifiers: list[Modifier]) -> list[Modifier]:
    """Two points of blood on Strength are one +2."""
    sums: dict[object, Modifier] = {}
    for place, modifier in enumerate(modifiers):
        key = evolve(modifier, amount=0) if modifier.how == "add" else place
        earlier = sums[key].amount if key in sums else 0
        sums[key] = evolve(modifier, amount=earlier + modifier.amount)
    return list(sums.values())
