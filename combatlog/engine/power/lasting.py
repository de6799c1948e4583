"""Phrases that hold for a while, gathered into effects."""

from typing import Any, cast, get_args

from attrs import define

from combatlog.engine.character.conditions import gain
from combatlog.engine.character.effects import end, fit_track, modifier_of
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.working import Working, value
from combatlog.rules.amounts import Clause, Compares, Is
from combatlog.rules.phrases import Effect, Lasts
from combatlog_events.effects import Does, Modifier, Trigger
from combatlog_events.outcomes import EffectBegan
from combatlog_projections.state import Combatant

_LASTING = frozenset((*get_args(Does), "trigger"))


def is_lasting(phrase: Effect) -> bool:
    return phrase.does in _LASTING or bool(phrase.lasts and phrase.does == "condition")


@define
class _Gathered:
    working: Working  # as it was for the first phrase
    ends: dict[str, Any]
    modifiers: tuple[Modifier, ...] = ()
    conditions: tuple[str, ...] = ()
    triggers: tuple[Trigger, ...] = ()


_SCENE = Lasts("scene")


class Gathering:
    """What one use lays on one character for one stretch of time is one effect."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._effects: dict[tuple[str, Lasts], _Gathered] = {}

    def add(self, working: Working, phrase: Effect) -> None:
        who = working.person(phrase.who)
        key = who.name, self._lasts(working, phrase, who)
        if (effect := self._effects.get(key)) is None:
            effect = self._effects[key] = _Gathered(working, self._ends(working, who, key[1]))
        if phrase.trigger:
            effect.triggers += (phrase.trigger,)
        elif phrase.does == "condition":
            effect.conditions += (phrase.what,)
        elif modifier := self._modifier(working, phrase):
            effect.modifiers += (modifier,)

    def bears_on(self, clause: Clause) -> bool:
        """Whether a test may ask about something that is yet to begin."""
        if isinstance(clause, Is):
            return any(x in each.conditions for each in self._effects.values() for x in clause.what)
        return isinstance(clause, Compares)

    def begin(self) -> None:
        fight, gathered, self._effects = self._fight, self._effects, {}
        for (name, lasts), each in gathered.items():
            over = each.ends.get("until", fight.turn.number) < fight.turn.number
            if over or not (each.modifiers or each.conditions or each.triggers):
                continue
            working = each.working
            effect = EffectBegan(
                *(fight.cause, name, working.source, each.modifiers),
                rule=working.rule,
                by=None if working.user.name == name else working.user.name,
                conditions=each.conditions,
                origin=working.origin,
                triggers=each.triggers,
                successes=working.successes,
                spent=working.spent,
                **each.ends,
            )
            if lasts.kind == "next turn":
                fight.turn.pending.append(effect)
            else:
                begin(fight, fight.who(name), effect)

    def _lasts(self, working: Working, phrase: Effect, who: Combatant) -> Lasts:
        if phrase.lasts:
            return phrase.lasts[min(max(working.successes, 1), len(phrase.lasts)) - 1]
        theirs = [lasts for name, lasts in self._effects if name == who.name]
        with_the_rest = theirs and phrase.trigger and phrase.trigger.when == "ends"
        return theirs[0] if with_the_rest else _SCENE

    def _ends(self, working: Working, who: Combatant, lasts: Lasts) -> dict[str, Any]:
        fight = self._fight
        count, turn = value(fight, working, lasts.how_many), fight.turn.number
        match lasts.kind:
            case "this turn":
                return {"until": max(turn, 1)}
            case "next turn":
                return {"until": turn + 1}
            case "turns":
                return {"until": turn + count - _has_this_turn(fight, who)}
            case "hits":
                return {"hits": max(count, 1)}
            case span:
                return {"lasts": span}

    def _modifier(self, working: Working, phrase: Effect) -> Modifier | None:
        amount = value(self._fight, working, phrase.amount)
        if phrase.how == "most" or phrase.how == "least":  # only a standing rule has bounds
            return None
        if phrase.amount and not amount and phrase.how == "add":
            return None
        return modifier_of(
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
    if "boxes" in who.build.added:
        fit_track(fight, who)
    for condition in effect.conditions:
        gain(fight, who, condition)


def _has_this_turn(fight: Fight, who: Combatant) -> bool:
    """The turn in hand counts as one of them only if its bearer is still to act in it."""
    turn = fight.turn
    return not turn.downtime and (not turn.under_way or fight.doings(who).actions_left > 0)
