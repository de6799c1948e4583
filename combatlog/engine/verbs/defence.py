"""Dodging, parrying and blocking."""

from enum import IntEnum, auto
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple, cast

from combatlog.dice.call import Call
from combatlog.dice.terms import Price, term, total
from combatlog.engine.action import actions
from combatlog.engine.action.actions import Attempt
from combatlog.engine.action.past import spent_before_aborting
from combatlog.engine.action.plan import Effort, effort_of, take_its_share
from combatlog.engine.blow.blows import Mode, Shot
from combatlog.engine.blow.damage import harm_of
from combatlog.engine.blow.to_hit import outnumbered
from combatlog.engine.character.conditions import held_by, hindered
from combatlog.engine.character.extra_actions import extra_refused, pay_for_extra
from combatlog.engine.character.points import shortfall, spend
from combatlog.engine.character.pools import (
    call_for,
    defence_used,
    parrying_with,
    traits_for,
    usual_difficulty,
)
from combatlog.engine.character.quantities import free_defences, quantity
from combatlog.engine.character.stance import Stance, stance_of
from combatlog.engine.character.unable import barred, because, given_up, unable_to_wield
from combatlog.engine.core.book import Book
from combatlog.engine.core.declarations import Action, Refusal, defence_kind, target_of
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.tagging import Tags, of_a_defence, of_a_weapon, of_an_attack
from combatlog.engine.verbs.movement import dive
from combatlog.engine.verbs.weapon_handling import wield
from combatlog.rules.settings import Rules
from combatlog_events.dice import DEFENCES, Purpose, Term
from combatlog_events.gear import Weapon
from combatlog_events.inputs import Verb
from combatlog_events.outcomes import Defended
from combatlog_projections.state import Combatant

_UNAWARE = Refusal("the attack was not seen coming", rule="defence.surprise")
_TOO_LATE = Refusal("there is no action left to give up", rule="defence.abort")


class _Fit(IntEnum):
    """How well a declared defence fits an attack, the best first."""

    WRITTEN_UNDER_IT = auto()
    NAMES_THE_ATTACKER = auto()
    AGAINST_ANYBODY = auto()
    WRONG_KIND = auto()


class Defence(NamedTuple):
    successes: int = 0
    clear: bool = False  # out of the way, whatever the attack rolled
    parried_with: str | None = None
    declared: Action | None = None


UNDEFENDED = Defence()


def caught_unawares(fight: Fight, shot: Shot) -> bool:
    """Note an attack on its target, hit or miss, and say if it is one that cannot be answered."""
    doings = fight.doings(shot.target)
    doings.attacks_faced += 1
    behind = shot.action.options.angle == "behind" and not doings.faced_from_behind
    doings.faced_from_behind |= behind
    if fight.rules.defence.surprise != "first-attack":
        return False
    return behind or (
        doings.attacks_faced == 1 and bool(hindered(fight.rules, shot.target, "unready"))
    )


def defend(fight: Fight, shot: Shot, *, unawares: bool) -> Defence:
    earlier = fight.doings(shot.target).standing_dodge
    if earlier is not None and not (unawares or barred(fight, shot.target, "no-defence")):
        fight.tell(Defended, shot.target.name, "dodge", earlier)
        return Defence(earlier)
    defence = _declared_against(fight, shot) or _free_dodge(fight, shot)
    if defence is None:
        fight.referee.undefended(fight, shot.action, shot.target)
        return UNDEFENDED
    return _make(fight.because_of(defence), shot, defence, unawares)


def may_defend(fight: Fight, shot: Shot, defence: Action, *, unawares: bool = False) -> Attempt:
    who, doings = shot.target, fight.doings(shot.target)
    effort = effort_of(fight, defence, shot.number, shot.attacker)
    full = (doings.defences_made, doings.attacks_declared) if defence.everything else None
    tags = of_an_attack(shot.action.intent, shot.gear, shot.weapon, shot.place)
    kind, price, refusal = fight.recall(_defence_roll, effort, shot.weapon, tags, shot.mode, full)
    if doings.taken and _is_abort(fight.rules, defence.verb):
        spent = spent_before_aborting(doings)
        refusal = _TOO_LATE if spent is None else refusal
        if spent and fight.rules.actions.several != "none":
            less = "already spent", -spent, "actions.several"
            price = fight.recall(actions.with_more_dice, price, *less)
    call = Call(fight.line, who.sheet, price, shot.number, defence, defence)
    refusal = _UNAWARE if unawares else _unable(fight, shot, defence, kind) or refusal
    if not refusal and fight.rules.rule:
        refusal = actions.ruled_out(fight, defence, call)
    if not refusal and (extra := _extra_needed(fight, shot, defence)):
        refusal = extra_refused(fight, who, extra)
    if not refusal and kind != "move" and actions.has_no_dice(call):
        return actions.with_no_dice(fight, who, call)
    return Attempt(call, refusal)


def _make(fight: Fight, shot: Shot, defence: Action, unawares: bool) -> Defence:
    who, doings = shot.target, fight.doings(shot.target)
    attempt = may_defend(fight, shot, defence, unawares=unawares)
    call, refusal = attempt.call, attempt.refusal
    assert call
    if unawares and (
        not fight.referee.was_written(call) or _dice_are_for_later(fight, shot, defence)
    ):
        return UNDEFENDED  # and the defence is kept for the next attack
    aborts = _is_abort(fight.rules, defence.verb)
    if not refusal and who.conditions:
        refusal = actions.brave_agony(fight, who, defence)
    if not refusal and aborts:
        refusal = _abort(fight, who, defence)
    if not defence.everything or refusal:
        doings.defences = tuple([each for each in doings.defences if each is not defence])
        doings.over |= {defence.id}
    if refusal and not _stands(fight, defence, call, refusal):
        return UNDEFENDED
    take_its_share(fight, defence, 1)
    call.forbidden = refusal is not None
    if extra := _extra_needed(fight, shot, defence):
        pay_for_extra(fight, who, extra)
    actions.pay_as_ruled(fight, defence, call)
    doings.free_dodge_used |= not (extra or _has_its_own_dodge(fight, shot))
    doings.last_die_used |= attempt.last_die
    doings.aborted |= aborts
    if aborts and _used(fight, shot, defence) == "move":
        fight.tell(Defended, who.name, "move", 0)
        return Defence(clear=True, declared=defence)
    doings.defences_made += defence.everything
    first = not defence.everything or doings.defences_made == 1
    successes = actions.exert(fight, defence, call, first=first).successes
    doings.defences_rolled += 1
    if call.price.purpose == "dodge" and fight.rules.defence.one_dodge:
        doings.standing_dodge = successes
    return _outcome(fight, shot, defence, call.price.purpose, successes)


def _dice_are_for_later(fight: Fight, shot: Shot, defence: Action) -> bool:
    """Whether the defence written down could be for an attack that can be answered."""
    action, doings = shot.action, fight.doings(shot.target)
    under = fight.turn.agenda.dice.get(action.id, ())
    here = sum(x.purpose in DEFENCES and x.roller in (None, shot.target.name) for x in under)
    if not here:
        return not defence.targets and doings.attacks_faced < doings.attacks_declared
    later = range(shot.number + 1, action.shots + 1)
    return here == 1 and any(target_of(action, number) == shot.target.name for number in later)


def _stands(fight: Fight, defence: Action, call: Call, refusal: Refusal) -> bool:
    played = fight.referee.was_written(call)
    if defence.id.endswith(".free") and not (
        played and fight.referee.lets_stand(defence.id, "forbidden")
    ):
        return False  # nobody declared it, so there is nothing to list as skipped
    return fight.goes_ahead(defence, refusal, played=played)


def _outcome(fight: Fight, shot: Shot, defence: Action, kind: Purpose, successes: int) -> Defence:
    who, rules = shot.target, fight.rules.defence
    if not fight.referee.was_rolled(kind):
        return UNDEFENDED
    leaps = kind == "dodge" and 0 < rules.leap_successes <= successes
    clear = leaps and shot.weapon.hand_to_hand and shot.weapon.reach < rules.leap_feet
    fight.tell(Defended, who.name, "leap" if clear else kind, successes)
    if shot.weapon.firearm and fight.rules.gunplay.enabled:
        dive(fight, who)
    actions.strain(fight, who, ("Dexterity",))
    weapon = _parrying_with(fight, who, defence) if kind == "parry" else None
    if weapon:
        wield(fight, who, weapon)
    return Defence(successes, clear, weapon, defence)


def _declared_against(fight: Fight, shot: Shot) -> Action | None:
    defences = fight.doings(shot.target).defences
    if not defences:
        return None
    fitting = [(fit, each) for each in defences if (fit := _fit(fight, shot, each))]
    return min(fitting, key=itemgetter(0))[1] if fitting else None


def _fit(fight: Fight, shot: Shot, defence: Action) -> _Fit | None:
    answers = fight.turn.agenda.answers
    if defence.id in answers:
        return _Fit.WRITTEN_UNDER_IT if answers[defence.id] == shot.action.id else None
    if defence.targets not in ((), (shot.attacker.name,)):
        return None
    if not shot.weapon.hand_to_hand and not _answers_missiles(fight, shot, defence):
        return _Fit.WRONG_KIND if _has_dice_here(fight, shot, defence) else None
    if defence.verb == "blocks" and _is_too_bare(fight, shot, defence):
        if _has_dice_here(fight, shot, defence):
            return _Fit.NAMES_THE_ATTACKER
        return _Fit.WRONG_KIND if defence.targets else None
    return _Fit.NAMES_THE_ATTACKER if defence.targets else _Fit.AGAINST_ANYBODY


def _answers_missiles(fight: Fight, shot: Shot, defence: Action) -> bool:
    return _used(fight, shot, defence) == "dodge"


def _has_dice_here(fight: Fight, shot: Shot, defence: Action) -> bool:
    kind = defence_kind(defence)
    return any(given.purpose == kind for given in fight.turn.agenda.dice.get(shot.action.id, ()))


def _free_dodge(fight: Fight, shot: Shot) -> Action | None:
    rules, doings = fight.rules.defence, fight.doings(shot.target)
    if rules.free_dodge:
        is_spoken_for = any(_would_be_the_free_one(fight, each) for each in doings.defences)
        has_one = _has_its_own_dodge(fight, shot) or not (doings.free_dodge_used or is_spoken_for)
        has_one = has_one and not doings.declines_to_dodge
    else:
        has_one = bool(fight.rules.rule) and fight.referee.offers_free_defences(fight)
        has_one = has_one and doings.defences_rolled < free_defences(fight, shot.target, "dodge")
    if not (has_one and rules.free_dodge_unasked):
        return None
    return _unasked(shot.action.turn, shot.action.id, shot.target.name)


def _would_be_the_free_one(fight: Fight, defence: Action) -> bool:
    agenda = fight.turn.agenda
    attack = agenda.lines.get(agenda.answers.get(defence.id, ""))
    is_of_a_blast = isinstance(attack, Action) and fight.weapon(attack.weapon)[0].explodes
    return not defence.extra and not (is_of_a_blast and fight.rules.grenades.own_dodge)


def _has_its_own_dodge(fight: Fight, shot: Shot) -> bool:
    return fight.rules.grenades.own_dodge and shot.weapon.explodes


@lru_cache(maxsize=1024)
def _unasked(turn: int, attack: str, name: str) -> Action:
    return Action(turn=turn, id=f"{attack}.free", actor=name, verb="dodges")


def _used(fight: Fight, shot: Shot, defence: Action) -> str:
    who = stance_of(fight, shot.target)
    return defence_used(fight.book, who, fight.rules, defence.intent, shot.weapon)


def _parrying_with(fight: Fight, who: Combatant, parry: Action) -> str:
    return parrying_with(fight.book, stance_of(fight, who), parry.intent)


def _defence_roll(
    book: Book,
    effort: Effort,
    weapon: Weapon,
    attack: Tags,
    mode: Mode,
    full: tuple[int, int] | None,
) -> tuple[str, Price, Refusal | None]:
    """A `full` defence has the number made so far, and the number of attacks declared."""
    rules, who, defence = book.rules, effort.who, effort.intent
    kind = defence_used(book, who, rules, defence, weapon)
    guard = parrying_with(book, who, defence) if kind == "parry" else None
    terms, refusal = actions.terms_of(
        book,
        effort,
        cast(Purpose, "dodge" if kind == "move" else kind),
        traits_for(book, who, defence, weapon),
        _base_difficulty(rules, who, weapon),
        on_foot=kind == "dodge",
        tags=of_a_defence(kind, attack, of_a_weapon(guard, book.weapon(guard)[0]) if guard else ()),
    )
    if weapon.hand_to_hand:
        outnumbered(book, who, terms)
    if mode == "spray" and rules.gunplay.enabled:
        terms.add_difficulty("a spray", rules.gunplay.spray_dodge, "gunplay.spray_dodge")
    elif mode == "spray":
        terms.add_difficulty("a spray", rules.autofire.spray_dodge, "autofire.spray_dodge")
    if _is_abort(rules, defence.verb):
        terms.add_difficulty("aborting", rules.defence.abort_difficulty, "defence.abort_difficulty")
    if full and not rules.defence.free_dodge:
        dice = _full_defence(rules, total(terms.pool), *full)
        terms.add_dice("full defence", dice, "defence.full")
    return kind, book.price(terms), refusal


def _base_difficulty(rules: Rules, who: Stance, weapon: Weapon) -> Term:
    if not (weapon.firearm and rules.defence.gunfire_by_cover):
        return usual_difficulty(rules)
    for name, row in held_by(rules, who):
        if row.dodge:
            return term(name, row.dodge, "defence.gunfire_by_cover")
    return term("gunfire, no cover", rules.defence.open_ground, "defence.open_ground")


def _full_defence(rules: Rules, pool: int, made: int, attacks: int) -> int:
    if rules.defence.full == "dwindling":
        return -made
    each, odd = divmod(max(pool, 0), max(attacks, 1))
    return each + (made < odd) - pool


def _extra_needed(fight: Fight, shot: Shot, defence: Action) -> str | None:
    if defence.options.extra or not fight.rules.defence.free_dodge:
        return defence.options.extra
    if fight.doings(shot.target).free_dodge_used and not _has_its_own_dodge(fight, shot):
        return "rage" if shot.target.sheet.kind == "werewolf" else "celerity"
    return None


def _unable(fight: Fight, shot: Shot, defence: Action, kind: str) -> Refusal | None:
    who, ranged = shot.target, not shot.weapon.hand_to_hand
    if refusal := barred(fight, who, "no-defence"):
        return refusal
    if (
        surprised := hindered(fight.rules, who, "unready")
    ) and fight.rules.defence.surprise == "turn":
        return because(who, surprised)
    if ranged and kind != "dodge":
        return Refusal("only a dodge answers a ranged attack")
    if ranged and (condition := hindered(fight.rules, who, "no-ranged-defence")):
        return because(who, condition)
    if kind == "block" and _is_too_bare(fight, shot, defence):
        detail = "with no Fortitude or armour, bare hands stop only bashing"
        refusal = Refusal("the block cannot stop it", detail, "defence.bare_block")
        if fight.referee.by_the_sheet(refusal):
            return refusal
    if refusal := given_up(fight, who, defence):
        return refusal
    if who.conditions and (kind == "parry" or (kind == "block" and defence.gear)):
        return unable_to_wield(fight, who, _parrying_with(fight, who, defence), defence)
    return None


def _is_too_bare(fight: Fight, shot: Shot, block: Action) -> bool:
    who = shot.target
    if fight.rules.defence.bare_block == "any" or harm_of(shot.weapon) == "bashing":
        return False
    is_armed = any(fight.weapon(name)[0].held for name in block.gear)
    return not (is_armed or who.dots("Fortitude") or who.sheet.wears)


def _is_abort(rules: Rules, verb: Verb) -> bool:
    return verb == "aborts" and not rules.defence.free_dodge


def _abort(fight: Fight, who: Combatant, defence: Action) -> Refusal | None:
    """Pay for changing one's mind: a Willpower roll if its dice are given, or else a point."""
    price = quantity(fight, who, "abort price", int(fight.rules.defence.abort != "free")).amount
    if not price or hindered(fight.rules, who, "free-abort"):
        return None
    agenda = fight.turn.agenda
    lines = agenda.given(defence, "willpower") + agenda.given(fight.line, "willpower")
    if any(given.roller in (None, who.name) for given in lines):
        call = call_for(fight, who, "willpower", ("Willpower",), usual_difficulty(fight.rules))
        call.under = defence
        if fight.roll(call).successes:
            return None
        return Refusal("the Willpower roll to abort failed", rule="defence.abort")
    refusal = shortfall(fight, who, "willpower", price)
    if refusal is None:
        spend(fight, who, "willpower", price, "aborting")
    return refusal
