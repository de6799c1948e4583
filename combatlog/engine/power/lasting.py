"""Phrases that hold for a while, gathered into effects."""

from typing import Any, cast, get_args

from attrs import evolve

from combatlog.engine.character.conditions import gain
from combatlog.engine.character.effects import end
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.working import Working, value
from combatlog.rules.phrases import Effect, Lasts
from combatlog_events.effects import Does, Modifier
from combatlog_events.outcomes import EffectBegan
from combatlog_projections.state import Combatant

_MODIFIERS = get_args(Does)


def is_lasting(phrase: Effect) -> bool:
    return phrase.does in (*_MODIFIERS, "trigger") or bool(
        phrase.lasts and phrase.does == "condition"
    )


class Gathering:
    """What one use lays on one character for one stretch of time is one effect."""

    def __init__(self, fight: Fight, usually: Lasts) -> None:
        self._fight, self._usually = fight, usually
        self._effects: dict[tuple[str, Lasts], EffectBegan] = {}

    def add(self, working: Working, phrase: Effect) -> None:
        who = working.person(phrase.who)
        key = who.name, self._lasts(working, phrase, who)
        effect = self._effects.get(key) or self._blank(working, who, key[1])
        if phrase.trigger:
            effect = evolve(effect, triggers=(*effect.triggers, phrase.trigger))
        elif phrase.does == "condition":
            effect = evolve(effect, conditions=(*effect.conditions, phrase.what))
        elif modifier := self._modifier(working, phrase):
            effect = evolve(effect, modifiers=(*effect.modifiers, modifier))
        self._effects[key] = effect

    def begin(self) -> None:
        fight, gathered, self._effects = self._fight, self._effects, {}
        for (name, lasts), effect in gathered.items():
            over = effect.until is not None and effect.until < fight.turn.number
            if over or not (effect.modifiers or effect.conditions or effect.triggers):
                continue
            if lasts.kind == "next turn":
                fight.turn.pending.append(effect)
            else:
                begin(fight, fight.who(name), effect)

    def _lasts(self, working: Working, phrase: Effect, who: Combatant) -> Lasts:
        if phrase.lasts:
            return phrase.lasts[min(max(working.successes, 1), len(phrase.lasts)) - 1]
        theirs = [lasts for name, lasts in self._effects if name == who.name]
        with_the_rest = theirs and phrase.trigger and phrase.trigger.when == "ends"
        return theirs[0] if with_the_rest else self._usually

    def _blank(self, working: Working, who: Combatant, lasts: Lasts) -> EffectBegan:
        fight = self._fight
        count, turn = value(fight, working, lasts.how_many), fight.turn.number
        ends: dict[str, Any]
        match lasts.kind:
            case "this turn":
                ends = {"until": max(turn, 1)}
            case "next turn":
                ends = {"until": turn + 1}
            case "turns":
                ends = {"until": turn + count - _has_this_turn(fight, who)}
            case "hits":
                ends = {"hits": max(count, 1)}
            case span:
                ends = {"lasts": span}
        return EffectBegan(
            *(fight.cause, who.name, working.source),
            rule=working.rule,
            by=None if working.user is who else working.user.name,
            origin=working.origin,
            successes=working.successes,
            spent=working.spent,
            **ends,
        )

    def _modifier(self, working: Working, phrase: Effect) -> Modifier | None:
        amount = value(self._fight, working, phrase.amount)
        if phrase.amount and not amount and phrase.how == "add":
            return None
        return Modifier(
            does=cast(Does, phrase.does),
            what=working.person("target").name if phrase.does == "sees" else phrase.what,
            amount=amount,
            how=phrase.how,
            on=phrase.on,
            against=phrase.against,
        )


def begin(fight: Fight, who: Combatant, effect: EffectBegan) -> None:
    """What a trigger brings again is renewed, and not doubled."""
    for earlier in who.effects if effect.origin else ():
        same = (earlier.source, earlier.by, earlier.modifiers, earlier.conditions)
        if same == (effect.source, effect.by, effect.modifiers, effect.conditions):
            end(fight, who, earlier, replaced=True)
    fight.emit(effect)
    for condition in effect.conditions:
        gain(fight, who, condition)


def _has_this_turn(fight: Fight, who: Combatant) -> bool:
    """The turn in hand counts as one of them only if its bearer is still to act in it."""
    turn = fight.turn
    return not turn.downtime and (not turn.under_way or fight.doings(who).actions_left > 0)
