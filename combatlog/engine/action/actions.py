"""What every action goes through: is it possible, what does it roll, and what does it cost."""

from collections.abc import Collection, Iterable

from attrs import define, evolve

from combatlog.dice.call import Call
from combatlog.dice.scoring import Result
from combatlog.dice.terms import Price, Terms, term, total
from combatlog.engine.action import plan
from combatlog.engine.action.plan import Effort, effort_of
from combatlog.engine.blow.to_hit import in_the_dark
from combatlog.engine.character.conditions import held_by, hindered
from combatlog.engine.character.extra_actions import extra_refused, overreach, pay_for_extra
from combatlog.engine.character.points import shortfall, spend
from combatlog.engine.character.pools import call_for, terms_for, untrained, usual_difficulty
from combatlog.engine.character.ruling import Traits
from combatlog.engine.character.stance import Stance
from combatlog.engine.character.unable import by_house_rule, unable_to_act
from combatlog.engine.character.wounds import wound
from combatlog.engine.core.book import Book
from combatlog.engine.core.declarations import Action, Refusal
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.tagging import of_an_action
from combatlog.rules.traits import PHYSICAL
from combatlog_events.dice import Purpose, Term
from combatlog_events.inputs import Options
from combatlog_events.outcomes import ActionTaken
from combatlog_projections.physique import Exposure
from combatlog_projections.state import Combatant

_DARKNESS = 2  # added to the difficulty of any action in it
NO_DICE = Refusal("no dice were left for it", rule="wounds.penalty_from")


@define
class Attempt:
    """The answer to "may she, and what would she roll?". Asking changes nothing."""

    call: Call | None = None
    refusal: Refusal | None = None
    last_die: bool = False


def terms_of(
    book: Book,
    effort: Effort,
    purpose: Purpose,
    traits: Traits,
    base: Term,
    *,
    on_foot: bool = False,
    tags: Iterable[str] = (),
    target: Exposure | None = None,
) -> tuple[Terms, Refusal | None]:
    """An action's own roll with its part of the turn's dice, or why it gets none."""
    who, action = effort.who, effort.intent
    base = stated_difficulty(action.options) or base
    tags = (*tags, *of_an_action(action))
    terms = terms_for(
        book,
        who,
        purpose,
        traits,
        base,
        on_foot=on_foot,
        tags=tags,
        target=target,
        number=effort.number,
    )
    refusal = plan.share_out(book, effort, terms)
    terms.shared()
    untrained(book, who, terms)
    if "action" in tags:
        _hamper(book, who, tags, terms)
    storytellers_word(terms, action.options)
    return terms, refusal


def _hamper(book: Book, who: Stance, tags: Collection[str], terms: Terms) -> None:
    """An attack has its own price for blindness, and a shot for darkness."""
    for name, row in held_by(book.rules, who):
        if terms.purpose != "hit" or "blind" not in row.effects:
            terms.add_difficulty(name, row.harder, f"conditions.{name}")
    terms.add_difficulty("too much Rage", overreach(book, who), "garou.rage_difficulty")
    if (dark := who.flags.get("in-darkness")) and "blind" not in tags and "ranged" not in tags:
        if not hindered(book.rules, who, "blind"):
            terms.add_difficulty(dark, in_the_dark(book, who, _DARKNESS), f"power.{dark}")


def stated_difficulty(options: Options) -> Term | None:
    if options.difficulty is None:
        return None
    label = "assumed difficulty" if options.assumed else "difficulty as declared"
    return term(label, options.difficulty, "storyteller")


def storytellers_word(terms: Terms, options: Options) -> None:
    terms.options = options
    if stated := stated_difficulty(options):
        terms.difficulty[0] = stated
    terms.add_difficulty("as declared", options.harder, "storyteller")
    terms.add_dice("as declared", options.dice, "storyteller")
    terms.add_successes("as declared", options.successes, "storyteller")


def own_roll(fight: Fight, action: Action, terms: Terms) -> Call:
    return Call(fight.line, fight.who(action.actor).sheet, fight.price(terms), declared=action)


def consider(
    fight: Fight, action: Action, refusal: Refusal | None = None, call: Call | None = None
) -> Attempt:
    """Everything that could forbid an action. `refusal` is the action's own objection."""
    who = fight.who(action.actor)
    attempt = Attempt(call, unable_to_act(fight, who, action) or refusal)
    if attempt.refusal is None and call is None:
        attempt.refusal = plan.share_out(fight.book, effort_of(fight, action), None)
    if attempt.refusal is None and fight.rules.rule:
        attempt.refusal = ruled_out(fight, action, call)
    if attempt.refusal is None and call and has_no_dice(call):
        attempt = with_no_dice(fight, who, call)
    if attempt.refusal is None and action.extra and (extra := _extra_to_pay(fight, action)):
        attempt.refusal = _too_subtle(fight, action) or extra_refused(fight, who, extra)
    return attempt


def ruled_out(fight: Fight, action: Action, call: Call | None) -> Refusal | None:
    price, who = _as_ruled(fight, action, call), fight.who(action.actor)
    if price.forbidden_by:
        return by_house_rule(*price.forbidden_by)
    owed = (shortfall(fight, who, resource, points) for resource, points, _ in price.costs)
    return next(filter(None, owed), None)


def pay_as_ruled(fight: Fight, action: Action, call: Call | None) -> None:
    for resource, points, rule in _as_ruled(fight, action, call).costs if fight.rules.rule else ():
        spend(fight, fight.who(action.actor), resource, points, rule)


def with_more_dice(book: Book, price: Price, why: str, dice: int, rule: str) -> Price:
    terms = price.reopened()
    terms.add_dice(why, dice, rule)
    return book.price(terms)


def has_no_dice(call: Call) -> bool:
    return call.price.asked.pool < 1 and not call.price.unrolled


def with_no_dice(fight: Fight, who: Combatant, call: Call) -> Attempt:
    """Some rules give one die to the first action that wounds have emptied."""
    dice = call.price.asked.pool
    wounds = total([each for each in call.price.pool if each.rule == "wounds.penalty_from"])
    if dice - wounds < 1 or not fight.rules.actions.last_die or fight.doings(who).last_die_used:
        return Attempt(call, NO_DICE)
    price = with_more_dice(fight.book, call.price, "one last die", 1 - dice, "actions.last_die")
    return Attempt(evolve(call, price=price), last_die=True)


def begin(fight: Fight, action: Action, attempt: Attempt, *, played: bool | None = None) -> bool:
    """Start an action, unless something forbids it."""
    who, call, refusal = fight.who(action.actor), attempt.call, attempt.refusal
    if who.conditions and not refusal and action.takes_time:
        refusal = brave_agony(fight, who, action)
    if refusal:
        played = was_played(fight, action, call) if played is None else played
        if not fight.goes_ahead(action, refusal, played=played):
            return False
        if call:
            call.forbidden = True
    if attempt.last_die:
        fight.doings(who).last_die_used = True
    fight.tell(ActionTaken, who.name, call.shot if call else 1)
    who.undertake(action)
    plan.take_its_share(fight, action, call.shot if call else 1)
    if action.unheard_of:  # no script can say this, but stored fights do
        fight.warn(who.name, "the rules know no such deed, so it has no effect on the fight")
    if action.extra and (extra := _extra_to_pay(fight, action)):
        pay_for_extra(fight, who, extra)
        fight.doings(who).last_extra = action.id
    pay_as_ruled(fight, action, call)
    return True


def try_for(fight: Fight, action: Action, attempt: Attempt) -> Result | None:
    """Begin an action and make its roll."""
    assert attempt.call
    return exert(fight, action, attempt.call) if begin(fight, action, attempt) else None


def exert(fight: Fight, action: Action, call: Call, *, first: bool = True) -> Result:
    """Make an action's roll, with the Willpower declared for its `first` one."""
    if action.options.willpower and first and _spend_willpower(fight, action):
        call.price = fight.recall(_with_willpower, call.price)
    return fight.roll(call)


def was_played(fight: Fight, action: Action, call: Call | None) -> bool:
    lines = fight.turn.agenda.dice.get(action.id, ())
    first_shot = call is None or call.shot == 1
    landed = first_shot and any(line.purpose in ("damage", "took") for line in lines)
    return landed or (call is not None and fight.referee.was_written(call))


def brave_agony(fight: Fight, who: Combatant, action: Action) -> Refusal | None:
    """Broken ribs or a gut wound: it takes a Willpower roll to do anything this turn."""
    doings, injury = fight.doings(who), hindered(fight.rules, who, "agony")
    if injury and not doings.braved_agony:
        doings.braved_agony = True
        rule = "locations.agony_difficulty"
        base = term(injury, fight.rules.locations.agony_difficulty, rule)
        call = call_for(fight, who, "willpower", ("Willpower",), base)
        call.under = action if action.defends else None
        if not fight.roll(call).successes:
            doings.stopped = Refusal(f"{who.name} could not face the pain", rule=rule)
    return doings.stopped


def strain(fight: Fight, who: Combatant, traits: Traits) -> None:
    """And each physical effort tears such a wound further."""
    if who.conditions and hindered(fight.rules, who, "agony") and set(traits) & set(PHYSICAL):
        wound(fight, who, 1, "lethal")


def _too_subtle(fight: Fight, action: Action) -> Refusal | None:
    """A power, or a roll of traits, is physical if it rolls a physical Attribute."""
    if action.extra != "celerity" or not fight.rules.powers.physical_celerity:
        return None
    if (action.power or action.traits) and set(action.traits).isdisjoint(PHYSICAL):
        detail = "Celerity's actions are physical"
        return Refusal("it cannot be done so fast", detail, "powers.physical_celerity")
    return None


def _extra_to_pay(fight: Fight, action: Action) -> str | None:
    """Under some rules its shots are one action, which is paid for once."""
    paid = fight.rules.ranged.volley and fight.turn.doings[action.actor].last_extra == action.id
    return None if paid else action.extra


def _as_ruled(fight: Fight, action: Action, call: Call | None) -> Price:
    return call.price if call else fight.recall(_as_if_rolled, effort_of(fight, action))


def _as_if_rolled(book: Book, effort: Effort) -> Price:
    """For the standing rules to judge an action that has no roll."""
    base, tags = usual_difficulty(book.rules), of_an_action(effort.intent)
    return book.price(
        terms_for(book, effort.who, "roll", (), base, tags=tags, number=effort.number)
    )


def _with_willpower(book: Book, price: Price) -> Price:
    terms, dice = price.reopened(), book.rules.dice.willpower_dice
    terms.add_dice("Willpower point", dice, "dice.willpower_dice")
    terms.add_successes("Willpower point", 0 if dice else 1, "dice.willpower_dice")
    return book.price(terms)


def _spend_willpower(fight: Fight, action: Action) -> bool:
    who = fight.who(action.actor)
    doings, refusal = fight.doings(who), shortfall(fight, who, "willpower", 1)
    if doings.willpower_bought and not fight.turn.downtime:
        once = Refusal("Willpower buys only one success a turn", rule="dice.willpower_dice")
        refusal = fight.referee.by_the_sheet(once)
    if refusal and not fight.referee.lets_stand(action.id, "forbidden"):
        fight.adapt(who.name, f"{who.name} cannot spend Willpower on this roll")
        return False
    if refusal:
        fight.goes_ahead(action, refusal, played=True)
    doings.willpower_bought = True
    spend(fight, who, "willpower", 1, "a roll")
    return True
