"""Carrying phrases out: when a power is used, when its triggers come, and when it ends."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import evolve

from combatlog.engine.character.effects import end
from combatlog.engine.core.fight import Fight
from combatlog.engine.power import instants, lasting
from combatlog.engine.power.summoning import creature, summon
from combatlog.engine.power.trials import forced, make, passes
from combatlog.engine.power.working import Working, value
from combatlog.rules import amounts, phrases
from combatlog.rules.phrases import Effect
from combatlog.rules.powers import NO_POWER
from combatlog_events.effects import Trigger, When, touches
from combatlog_events.outcomes import Avoided, EffectBegan
from combatlog_events.powers import Power
from combatlog_projections.state import Combatant

_DISMISSED = "unless target is dead: target is dismissed"


def carry_out(fight: Fight, working: Working, said: Sequence[Effect]) -> list[Effect]:
    """Do those phrases whose tests are met, and say which they were."""
    if not said:
        return []
    gathered, done = lasting.Gathering(fight), []
    for phrase in said:
        if phrase.gates and any(gathered.bears_on(x) for test, _ in phrase.gates for x in test):
            gathered.begin()
        if not working.successes or phrase.least <= working.successes <= phrase.most:
            if all(passes(fight, working, test) == wanted for test, wanted in phrase.gates):
                done.append(phrase)
                _do(fight, working, phrase, gathered)
    gathered.begin()
    return done


def phrases_for(working: Working, *after: str, theirs: bool) -> tuple[Effect, ...]:
    return _phrases(working.power, after, theirs)


@lru_cache(maxsize=1024)
def _phrases(power: Power, after: tuple[str, ...], theirs: bool) -> tuple[Effect, ...]:
    said = map(phrases.effect, power.effects)
    return tuple(each for each in said if each.after in after and each.concerns_target == theirs)


def is_spared(fight: Fight, working: Working) -> bool:
    carry_out(fight, working, phrases_for(working, "always", theirs=True))
    return any(passes(fight, working, amounts.test(each)) for each in working.power.spares)


def past_resistance(fight: Fight, working: Working) -> int:
    """The successes that are left once the target has had their say."""
    target = working.person("target")
    if is_spared(fight, working):
        if working.successes:
            fight.tell(Avoided, working.user.name, target.name)
        return 0
    if not working.power.resist or target is working.user:
        return working.successes
    only_if, pool, difficulty = amounts.resistance(working.power.resist)
    if not passes(fight, working, only_if):
        return working.successes
    call = forced(fight, working, target, pool, difficulty)
    if not (working.successes or fight.referee.was_written(call)):
        return 0
    return max(working.successes - make(fight, target, call).successes, 0)


def set_off(
    fight: Fight,
    bearer: Combatant,
    effect: EffectBegan,
    when: When,
    other: Combatant | None = None,
    tags: frozenset[str] = frozenset(),
    hit: int = 0,
    levels: int = 0,
) -> list[Effect]:
    """Carry out what an effect has waiting for this. `other` is the other party to an attack."""
    waiting = [x.then for x in effect.triggers if x.when == when and touches(x.on, tags)]
    if not waiting:
        return []
    working = Working(
        effect.source,
        effect.rule,
        fight.state.characters.get(effect.by or "", bearer),
        other or bearer,
        fight.book.powers.rows.get(effect.source, NO_POWER),
        effect.successes,
        spent=effect.spent,
        hit=hit,
        levels=levels,
        tags=tags,
        origin=effect.origin or effect.action,
    )
    if when == "attacked" and is_spared(fight, working):
        return []
    return carry_out(fight, working, [phrases.triggered(each) for each in waiting])


def finish(fight: Fight, who: Combatant, effect: EffectBegan) -> None:
    """End an effect, with all that follows from that."""
    ending = [each for each in who.effects if each.is_with(effect)]
    if ending:
        end(fight, who, effect)
    for each in ending:
        set_off(fight, who, each, "ends")


def laid_by(fight: Fight, user: Combatant, source: str) -> list[tuple[Combatant, EffectBegan]]:
    return [
        (who, effect)
        for who in fight.state.characters.values()
        for effect in who.effects
        if effect.source == source and (effect.by or who.name) == user.name
    ]


def _do(fight: Fight, working: Working, phrase: Effect, gathered: lasting.Gathering) -> None:
    if lasting.is_lasting(phrase):
        gathered.add(working, phrase)
    elif phrase.does == "summon":
        for _ in range(value(fight, working, phrase.amount)):
            _summon(fight, working, phrase.what)
    elif phrase.does == "suffers":
        if left := past_resistance(fight, working):
            theirs = phrases_for(working, "success", theirs=True)
            carry_out(fight, evolve(working, successes=left, origin=""), theirs)
    elif phrase.does == "ends":
        for who, effect in laid_by(fight, working.user, working.source):
            finish(fight, who, effect)
    elif phrase.illusory:
        _deceive(fight, working, phrase, gathered)
    else:
        instants.do(fight, working, phrase)


def _summon(fight: Fight, working: Working, what: str) -> None:
    if who := summon(fight, working, what):
        own: Sequence[Effect] = [phrases.effect(each) for each in creature(fight, what).effects]
        carry_out(fight, Working(what, f"creatures.{what}", who), own)
        fate = _DISMISSED if fight.rules.powers.dismissal else "target is dead"
        goes = Effect(does="trigger", who="target", trigger=Trigger("ends", fate))
        carry_out(fight, working.on(who), [goes])


def _deceive(fight: Fight, working: Working, phrase: Effect, gathered: lasting.Gathering) -> None:
    """Such wounds never go past the end of the track, and they lift when the illusion does."""
    who = working.person(phrase.who)
    before, room = who.health.damage, max(len(who.boxes) - who.health.damage, 0)
    levels = max(min(value(fight, working, phrase.amount), room), 0)
    instants.do(fight, working, evolve(phrase, amount=amounts.amount(str(levels))))
    lifts = Trigger("ends", f"{phrase.who} recovers {who.health.damage - before} {phrase.what}")
    gathered.add(working, Effect(does="trigger", who=phrase.who, trigger=lifts, lasts=phrase.lasts))
