"""Lines that may be no more than a part of the line above. `separately` says that they are not."""

from collections.abc import Iterator, Sequence
from typing import TypeGuard

from combatlog.engine.core.declarations import ATTACKS, is_defence
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.meaning import own_roll
from combatlog.script.lex.text import keys_of
from combatlog.script.phrases.purchases import costs_of
from combatlog.script.turn.called_for import cause_behind
from combatlog_events.inputs import NO_OPTIONS, Declared, Line, Ruled

_THAT_HURT = ("drinks", "squeezes", "uses")
_THAT_COST = ("uses", "heals", "ignores", "shifts", "aborts")


def may_belong_above(line: Line, above: Sequence[Line]) -> bool:
    finders = (
        attack_behind,
        attack_further_up,
        payment_beside,
        deed_behind,
        cause_behind,
        own_attack_behind,
    )
    return any(finds(line, above) for finds in finders)


def attack_further_up(wound: Line, above: Sequence[Line]) -> Declared | None:
    """The last attack on somebody whose wound gives no reason."""
    if not _is_a_wound(wound):
        return None
    attacks = (x for x in reversed(above) if isinstance(x, Declared) and x.verb in ATTACKS)
    last = next((each for each in attacks if wound.actor in each.targets), None)
    return last if wound.options == NO_OPTIONS else None


def attack_behind(wound: Line, above: Sequence[Line]) -> Declared | None:
    """The attack that it stands under; or, if it gives a reason, the one that its reason names."""
    if not _is_a_wound(wound):
        return None
    reason = {key.removesuffix("'s") for key in keys_of(wound.options.label or "")}
    for line in reversed(above):
        if isinstance(line, Declared) and line.verb in ATTACKS and wound.actor in line.targets:
            names = (line.actor, *line.gear)
            if not reason or any(reason.issuperset(keys_of(name)) for name in names):
                return line
        elif not reason and not (isinstance(line, Declared) and is_defence(line)):
            return None
    return None


def own_attack_behind(wound: Line, above: Sequence[Line]) -> Declared | None:
    """The last blow that somebody struck before they were hurt: a parry may have answered it."""
    if not _is_a_wound(wound):
        return None
    blows = (x for x in reversed(above) if isinstance(x, Declared) and x.verb == "attacks")
    last = next((each for each in blows if each.actor == wound.actor), None)
    return last if wound.options == NO_OPTIONS else None


def payment_beside(line: Line, above: Sequence[Line]) -> tuple[Declared, Declared] | None:
    """Points that are spent on nothing, and the line next to them that they may be meant for."""
    last = above[-1] if above else None
    if not (isinstance(line, Declared) and isinstance(last, Declared) and line.actor == last.actor):
        return None
    for paid, deed in ((last, line), (line, last)):
        if paid.verb == "spends" and not (paid.word or paid.options.label):
            wills = paid.resource == "willpower" and own_roll(deed)
            if wills or deed.verb in _THAT_COST:
                return paid, deed
    return None


def last_declared(above: Sequence[Line]) -> Line | None:
    return next((line for line in reversed(above) if not isinstance(line, Ruled)), None)


def deed_behind(change: Line, above: Sequence[Line]) -> Declared | None:
    """The declaration just above, if it is of a kind that may bring this about by itself."""
    deed = _drink_behind(change, above) or last_declared(above)
    if not (isinstance(change, Ruled) and isinstance(deed, Declared)):
        return None
    if change.then or change.options.label:
        return None
    if deed.verb == "gives" and change.resource == "blood":
        moved = ("loses", deed.actor), ("gains", deed.targets[0])
        return deed if (change.verb, change.actor) in moved else None
    if change.verb == "loses" and change.word == "Humanity":
        return deed if deed.word in ("degeneration", "Diablerie") else None
    if change.actor != deed.actor:
        is_done_to_them = change.actor in deed.targets and deed.verb in _THAT_HURT
        return deed if is_done_to_them and change.verb in ("takes", "loses") else None
    is_drunk = deed.verb == "drinks" and (change.verb, change.resource) == ("gains", "blood")
    is_healed = deed.verb in ("heals", "regenerates") and change.verb == "recovers"
    may_cost = deed.verb in _THAT_COST or any(x == change.resource for _, x in _plain_costs(deed))
    return deed if is_drunk or is_healed or (may_cost and change.verb == "loses") else None


def counted_by(deed: Declared, change: Ruled, glossary: Glossary) -> str | None:
    """How much of it the deed behind it counts by itself. Empty, if only the rules can say."""
    if deed.verb == "gives" or change.word == "Humanity":
        return str(deed.amount or "")
    if change.actor != deed.actor:
        return _done_to_its_target(deed, change, glossary)
    if change.verb != "loses":
        return str(deed.amount or "")
    costs = (*_plain_costs(deed), *costs_of(deed, glossary))
    cost = next((amount for amount, resource in costs if resource == change.resource), None)
    is_plainly_another = deed.verb in ("spends", "ignores") and cost != str(change.amount)
    return None if is_plainly_another else cost


def _drink_behind(change: Line, above: Sequence[Line]) -> Line | None:
    """Blood that is gained is what they drank, however far up that is."""
    if not isinstance(change, Ruled) or (change.verb, change.resource) != ("gains", "blood"):
        return None
    drinks = (x for x in reversed(above) if isinstance(x, Declared) and x.verb == "drinks")
    return next((each for each in drinks if each.actor == change.actor), None)


def _is_a_wound(line: Line) -> TypeGuard[Ruled]:
    return isinstance(line, Ruled) and line.verb == "takes" and not line.then


def _done_to_its_target(deed: Declared, change: Ruled, glossary: Glossary) -> str | None:
    if deed.verb == "drinks" and change.resource == "blood":
        return str(deed.amount)
    if deed.verb == "uses":
        table = glossary.power_table()
        name = table.named(deed.word or "")
        effects = table.rows[name].effects if name else ()
        what = (f"target {change.verb}", change.resource or "")
        return "" if any(all(words in x for words in what) for x in effects) else None
    bleeds = deed.verb == "squeezes" or glossary.sheets[change.actor].kind != "vampire"
    return "" if change.verb == "takes" and bleeds else None


def _plain_costs(deed: Declared) -> Iterator[tuple[str, str]]:
    """Those that the line shows by itself."""
    if deed.resource:
        yield str(deed.amount), deed.resource
    if deed.options.willpower:
        yield "1", "willpower"
    if deed.options.extra in ("rage", "celerity"):
        yield ("1", "rage") if deed.options.extra == "rage" else ("", "blood")
