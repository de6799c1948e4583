"""The Storyteller's word, which no rule limits."""

from attrs import evolve

from combatlog.dice.terms import term
from combatlog.engine.blow.aftermath import suffer
from combatlog.engine.blow.blows import Blow, Force
from combatlog.engine.blow.soak import soak_difficulty
from combatlog.engine.character.conditions import gain, lose_wholly
from combatlog.engine.character.flames import ON_FIRE, expose
from combatlog.engine.character.health_track import heal, regrow
from combatlog.engine.character.points import change, points_left
from combatlog.engine.character.ratings import lose_dots
from combatlog.engine.character.sheet_changes import change_the_sheet
from combatlog.engine.character.wounds import wound
from combatlog.engine.core.declarations import DONE, FAILED, Achieved, Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.taking_stock import take_stock
from combatlog.engine.power.unfolding import carry_out
from combatlog.engine.power.working import Working
from combatlog.rules import phrases
from combatlog_events.inputs import Ruled
from combatlog_events.outcomes import ActionEnded, ActionTaken, TraitChanged
from combatlog_events.sheet import HARMS
from combatlog_projections.state import Combatant

STORYTELLER = "a ruling"  # the source of an effect that is given no reason


def follow(fight: Fight, action: Action, achieved: Achieved) -> None:
    """Apply the Storyteller's lines that are written under an action."""
    _note_how_it_went(fight, action, achieved)
    for ruling in fight.turn.agenda.rulings[action.id]:
        rule(fight, ruling)


def follow_defence(fight: Fight, defence: Action, *, succeeded: bool) -> None:
    """A `then` under a defence waits until an attack has tested it."""
    rulings = fight.turn.agenda.rulings.get(defence.id)
    if rulings is not None and not fight.turn.went.get(defence.id, FAILED).successes:
        _note_how_it_went(fight, defence, DONE if succeeded else FAILED)
        for ruling in rulings:
            if ruling.then:
                rule(fight, ruling)


def rule(fight: Fight, ruling: Ruled) -> None:
    above = fight.turn.went.get(fight.turn.agenda.above.get(ruling.id, ""), FAILED)
    if (ruling.then and not above.for_(ruling.actor)) or ruling.actor not in fight.state.characters:
        return
    who, amount, word = fight.who(ruling.actor), ruling.amount or 0, ruling.word or ""
    successes = above.for_(ruling.actor)
    amount = successes if ruling.per_success else amount
    fight = fight.resolving(ruling)
    fight.tell(ActionTaken, who.name)
    source = ruling.options.label or STORYTELLER
    working = Working(source, "storyteller", who, successes=max(successes, 1))
    if ruling.unheard_of:
        _warn_of_a_new_word(fight, who, ruling)
    match ruling.verb:
        case "is":
            _give_a_condition(fight, working, ruling)
        case "takes":
            _take(fight, who, ruling, amount)
        case "recovers":
            heal(fight, who, amount, (ruling.harm,) if ruling.harm else HARMS)
        case "loses" if word:
            lose_dots(fight, who, word, amount)
        case "gains" | "loses":
            by = amount if ruling.verb == "gains" else -amount
            change(fight, who, ruling.resource or "blood", by, "")
        case "has" if ruling.resource:
            by = amount - points_left(fight, who, ruling.resource)
            change(fight, who, ruling.resource, by, "")
        case "has":
            fight.emit(TraitChanged(fight.cause, who.name, word, amount))
        case "is not":
            lose_wholly(fight, who, word)
            if word == "burning":  # whoever is not burning is not on fire either
                lose_wholly(fight, who, ON_FIRE)
        case "gets" | "cannot":
            carry_out(fight, working, [phrases.effect(f"user {ruling.verb} {word}")])
        case _:
            change_the_sheet(fight, who, ruling)
    take_stock(fight)


def _warn_of_a_new_word(fight: Fight, who: Combatant, ruling: Ruled) -> None:
    word = ruling.word
    if ruling.verb == "has":
        fight.warn(who.name, f"{word!r} is no known trait, so it has no effect unless it is rolled")
    elif ruling.verb == "is" or word not in who.conditions:
        fight.warn(who.name, f"{word!r} is no known condition, so it has no effect")


def _give_a_condition(fight: Fight, working: Working, ruling: Ruled) -> None:
    who, word, options = working.user, ruling.word or "", ruling.options
    row = fight.rules.conditions.get(word)
    is_sized = row and row.burns and (options.size or options.difficulty)
    if word == "fled" and who.status == "dead":
        fight.warn(who.name, f"{who.name} is dead, and so does not flee")
    elif ruling.lasts:
        carry_out(fight, working, [evolve(phrases.effect(f"user is so {ruling.lasts}"), what=word)])
    elif not is_sized:
        gain(fight, who, word)
    if is_sized:
        expose(fight, who, word, options.size, options.difficulty)
    if word == "reattached":
        regrow(fight, who)


def _take(fight: Fight, who: Combatant, ruling: Ruled, levels: int) -> None:
    harm, options = ruling.harm or "lethal", ruling.options
    if not options.soakable:
        wound(fight, who, levels, harm)
        return
    difficulty = [soak_difficulty(fight.rules, harm)]
    if options.difficulty is not None:
        difficulty = [term("difficulty as declared", options.difficulty, "storyteller")]
    if options.harder:
        difficulty.append(term("as declared", options.harder, "storyteller"))
    blow = Blow(who, levels, Force(harm, tuple(difficulty), armoured=not options.no_armour))
    suffer(fight, blow, ruling=ruling)


def _note_how_it_went(fight: Fight, action: Action, achieved: Achieved) -> None:
    fight, succeeded = fight.resolving(action), achieved.successes > 0
    fight.turn.went[action.id] = achieved
    fight.tell(ActionEnded, succeeded)
    fight.referee.ended(fight, action, succeeded=succeeded)
