"""Who acts when."""

from combatlog.dice.call import Call, term
from combatlog.engine.character.pools import idle_celerity, wound_term
from combatlog.engine.core.agenda import Stretch, initiative_line
from combatlog.engine.core.declarations import is_action, is_defence
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Refusal
from combatlog.engine.verbs.movement import first_action, footwork
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import OrderSet, Readied
from combatlog_projections.state import Combatant

_LAST = (-1, 0)
_BOTCHED = Refusal("the initiative roll botched", rule="initiative.botch_loses_turn")


def in_order(fight: Fight, stretch: Stretch) -> list[Declared]:
    """A stretch's actions, in the order in which they are resolved."""
    turn = fight.turn
    turn.ordered |= stretch.everyone_rolls or bool(stretch.initiative) or _order_stands(fight)
    if not turn.ordered or turn.downtime:
        return _with_delays(stretch.actions)
    acting = {each.actor for each in stretch.actions if is_action(each) and not is_defence(each)}
    rolled = False
    for who in fight.state.characters.values():
        asked = stretch.everyone_rolls or who.name in stretch.initiative or who.name in acting
        if asked and turn.doings[who.name].initiative is None:
            turn.doings[who.name].initiative = _roll(fight, who)
            rolled = True
    order = _order(fight)
    fight.cause = str(turn.agenda.number)
    if rolled:
        ready = (name for name in order if turn.doings[name].initiative not in (None, _LAST))
        fight.emit(OrderSet(fight.cause, tuple(ready)))
    rank = {name: place for place, name in enumerate(order)}
    ranked = sorted(stretch.actions, key=lambda each: (bool(each.options.extra), rank[each.actor]))
    return _with_delays(ranked)


def _order_stands(fight: Fight) -> bool:
    everyone = fight.state.characters.values()
    return fight.rules.initiative.once and any(
        who.readiness.initiative is not None for who in everyone
    )


def _order(fight: Fight) -> list[str]:
    """Ties go by who declared first, which a stable sort preserves."""
    turn = fight.turn
    names = dict.fromkeys(name for name in turn.agenda.declarers if name in fight.state.characters)
    names |= dict.fromkeys(fight.state.characters)
    return sorted(names, key=lambda name: turn.doings[name].initiative or _LAST, reverse=True)


def _roll(fight: Fight, who: Combatant) -> tuple[int, int]:
    rules = fight.rules.initiative
    rating = who.dots("Dexterity") + who.dots("Wits") if rules.method == "die" else 0
    if not who.standing or "surprised" in who.conditions:
        return _LAST
    if rules.once and who.readiness.initiative is not None:
        return who.readiness.initiative, rating
    number = fight.turn.agenda.number
    fight.resolving(initiative_line(number, who.sheet.slug, who.name, fight.turn.agenda.line))
    result = fight.roll(_call(fight, who))
    if result.botch and rules.botch_loses_turn:
        fight.doings(who).stopped = _BOTCHED
    if rules.once:
        fight.emit(Readied(fight.cause, who.name, "initiative", result.successes))
    return result.successes, rating


def _call(fight: Fight, who: Combatant) -> Call:
    rules = fight.rules.initiative
    call = Call(fight.line, "initiative", who.sheet, [], [])
    if rules.method == "die":
        call.add_dice("one die", 1, "initiative.method")
        terms, traits = call.bonus, ("Dexterity", "Wits")
    else:
        call.add_difficulty("initiative", rules.difficulty, "initiative.difficulty")
        terms, traits = call.pool, ("Wits", "Alertness")
    terms += [term(trait, who.dots(trait)) for trait in traits]
    if idle := idle_celerity(fight, who):
        terms.append(term("Celerity", idle, "powers.celerity"))
    if rules.wounds:
        terms += wound_term(fight, who, "initiative.wounds")
    if rules.manoeuvres and (quick := footwork(fight, first_action(fight, who)).initiative):
        terms.append(term("first action", quick, "initiative.manoeuvres"))
    if who.readiness.fumbled_in == fight.turn.agenda.number - 1:
        terms.append(term("botched last turn", -rules.fumble, "initiative.fumble"))
    return call


def _with_delays(actions: list[Declared]) -> list[Declared]:
    delayed = [action for action in actions if action.options.after]
    if not delayed:
        return actions
    order = list(actions)
    # One who waits for another who is waiting too must be placed after the other has been.
    for _ in range(min(len(delayed), 10)):
        for action in delayed:
            theirs = [
                place
                for place, other in enumerate(order)
                if other.actor == action.options.after
                and not is_defence(other)
                and (action.options.extra or not other.options.extra)
            ]
            now = next(place for place, other in enumerate(order) if other is action)
            if theirs and theirs[-1] > now:
                order.insert(_behind_earlier_waiters(order, theirs[-1], action), order.pop(now))
    return order


def _behind_earlier_waiters(order: list[Declared], place: int, action: Declared) -> int:
    while place + 1 < len(order) and order[place + 1].options.after == action.options.after:
        place += 1
    return place
