"""A power's phrases that can be read, and yet could never do anything.

Only what is newly written is held to this: a stored fight opens whatever its rules say.
"""

from collections.abc import Collection, Iterable
from typing import get_args

from combatlog.errors import did_you_mean, nearest
from combatlog.rules.amounts import BadPhrase, Part, within
from combatlog.rules.deeds import Ruling
from combatlog.rules.figures import FIGURES, OF_A_POWER, is_personal
from combatlog.rules.names import Names, hint
from combatlog.rules.phrases import RULES_TRIGGERS, Effect
from combatlog.rules.tags import TAGS
from combatlog.rules.traits import KNOWN
from combatlog_events.effects import When, names_in
from combatlog_events.sheet import HARMS, LEVELS, RESOURCES

_NO_TRAITS = (*TAGS, *FIGURES, *LEVELS, "armor", "blood", "health", "speed", "move", "dice")
_HAVE_A_MEANING = {*map(str.casefold, KNOWN), *RESOURCES, "pool", "else", "and", "plus", "minus"}
_OF_A_ROLL: tuple[When, ...] = ("botches", "fails", "succeeds", "rolls")
_COUNTED_AFTER: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("hits", "is hit"), ("hit", "levels")),
    **dict.fromkeys(("wounded", "ally wounded"), ("levels",)),
    **dict.fromkeys(_OF_A_ROLL, ("successes",)),
}


def check_power(names: Names, part: object) -> None:
    """Any part of a power, a form or a creature."""
    if not isinstance(part, Effect):
        check_sums(within(part), OF_A_POWER)
        return
    if part.once or part.in_the_end.once:
        raise BadPhrase("only a standing rule can say `once`: a power has `once_a_turn`")
    if part.trigger and part.trigger.when in RULES_TRIGGERS.values():
        raise BadPhrase("only a standing rule can wait for that")
    if part.after == "passive" and part.concerns_target and not part.trigger:
        raise BadPhrase("a passive effect has no target: write it as a standing rule")
    if part.what_it_is:
        raise BadPhrase("there is no `it` here: name the roll after `on`")
    check_sums(part.asked, OF_A_POWER)
    check_deed(part, names, OF_A_POWER)


def check_deed(effect: Effect, names: Names, figures: Collection[str]) -> None:
    """What it does, at once or after its trigger, which may count some more `figures`."""
    deed, trigger = effect.in_the_end, effect.trigger
    if trigger:
        for on in (*trigger.on, *effect.what_it_is, *deed.what_it_is):
            _check_occasion(trigger.when, on, names)
        check_sums((*effect.asked, *deed.asked), (*figures, *_COUNTED_AFTER.get(trigger.when, ())))
    is_a_whole_pool = deed.does == "dice" and deed.how == "set"
    if deed.does in get_args(Ruling) or deed.how in ("most", "least") or is_a_whole_pool:
        raise BadPhrase("that cannot come and go: give a condition, and test for it in a `[rule]`")
    if deed.does in ("trait", "dots"):
        check_trait(deed.what)
    if deed.does == "weapon" and deed.what.casefold() not in names.of_attacks:
        raise names.unknown(deed.what)
    for on in deed.on:
        names.kinds_of(on)


def check_sums(asked: Iterable[object], figures: Collection[str], where: str = "here") -> None:
    for part in (each for each in asked if isinstance(each, Part)):
        if part.figure and not (is_personal(part.figure) or part.figure in figures):
            raise BadPhrase(f"there is no `{part.figure}` to count {where}")
        for name in part.traits:
            check_trait(name)


def check_trait(name: str) -> None:
    """`Damage` would pass for a table's own trait, and be 0 on every sheet."""
    if name in KNOWN:
        return
    if nearest(name, _NO_TRAITS, cutoff=0.85):
        raise BadPhrase(f"{name!r} is no trait{did_you_mean(name, FIGURES)}")
    if " " in name and not _HAVE_A_MEANING.isdisjoint(name.casefold().split()):
        raise BadPhrase(
            f"{name!r} is no trait: write a sum as `2 x Strength`, `target Wits` or `current blood`"
        )


def check_among(name: str, allowed: Collection[str]) -> None:
    if name.casefold() not in allowed:
        few = f": choose from {', '.join(allowed)}" if 0 < len(allowed) < len(LEVELS) else ""
        raise BadPhrase(f"that cannot be narrowed to {name!r}{hint(name, allowed) or few}")


def _check_occasion(when: When, on: str, names: Names) -> None:
    """Whether what a trigger waits for can ever be that."""
    if when in _OF_A_ROLL:
        names.kinds_of(on)
        if when == "botches" and names_in(on)[0].casefold() in ("damage", "soak"):
            raise BadPhrase(f"{on} cannot botch")
        return
    allowed = {
        **dict.fromkeys(("hits", "is hit"), (*names.of_attacks, *HARMS)),
        "attacked": (*names.of_attacks, "power", *names.powers),
        **dict.fromkeys(("wounded", "ally wounded"), HARMS),
        **dict.fromkeys(("becomes", "ally becomes"), (*names.conditions, *LEVELS)),
        "shifts": tuple(names.forms),
    }
    for name in names_in(on):
        check_among(name.removeprefix("with "), allowed.get(when, ()))
