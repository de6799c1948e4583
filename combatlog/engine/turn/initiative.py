"""Who acts when."""

from collections.abc import Iterable

from combatlog.dice.call import Call
from combatlog.dice.scoring import Result
from combatlog.dice.terms import Price, term, total
from combatlog.engine.character.ambush import ambushed
from combatlog.engine.character.conditions import hindered
from combatlog.engine.character.effects import influence
from combatlog.engine.character.pools import wound_term
from combatlog.engine.character.ruling import Ruling
from combatlog.engine.character.situation import Situation, rules_for
from combatlog.engine.character.stance import Stance, stance_of
from combatlog.engine.core.agenda import Stretch, initiative_line
from combatlog.engine.core.book import Book
from combatlog.engine.core.declarations import Action, Refusal, is_a_reflex
from combatlog.engine.core.fight import Fight
from combatlog.engine.verbs.movement import first_action, footwork
from combatlog.rules.tables import Flag
from combatlog_events.outcomes import OrderSet, Readied
from combatlog_projections.state import Combatant

_LAST = (-1000, 0)
_IN_PLACE_OF_A_DIE = 6
_ACTING_LAST: tuple[Flag, ...] = ("unready", "slow")
_BOTCHED = Refusal("the initiative roll botched", rule="initiative.botch_loses_turn")


def in_order(fight: Fight, stretch: Stretch) -> list[Action]:
    """A stretch's actions, in the order in which they are resolved."""
    turn = fight.turn
    turn.ordered |= stretch.everyone_rolls or bool(stretch.initiative) or _order_stands(fight)
    if not turn.ordered or turn.downtime:
        return _as_written(fight, stretch.actions)
    rolled = False
    for who in _asked(fight, stretch):
        if (doings := turn.doings[who.name]).initiative is None:
            doings.initiative = _roll(fight, who, is_written=who.name in stretch.initiative)
            rolled = True
    order = _order(fight)
    if rolled and fight.events is not None:
        ready = (name for name in order if turn.doings[name].initiative not in (None, _LAST))
        fight.tell(OrderSet, tuple(ready))
    rank = {name: place for place, name in enumerate(order)}
    passes = _passes(fight.rules.actions.order, stretch.actions)
    ranked = sorted(stretch.actions, key=lambda x: (passes[x], rank[x.actor], x.extra is not None))
    ranked.sort(key=lambda x: not _is_an_instant_shift(x))
    return _with_reflexes(_with_delays(ranked), stretch.actions)


def _is_an_instant_shift(action: Action) -> bool:
    """Its Rage is spent as the turn begins, so even the quickest enemy meets the new form."""
    return action.verb == "shifts" and action.options.extra == "rage"


def _as_written(fight: Fight, actions: list[Action]) -> list[Action]:
    """With no initiative, only an ambush has a say in the order."""
    last = ambushed(fight)
    if not last or fight.turn.downtime:
        return _with_delays(actions)
    return _with_reflexes(_with_delays(sorted(actions, key=lambda x: x.actor in last)), actions)


def _with_reflexes(order: list[Action], written: list[Action]) -> list[Action]:
    """Each follows the action that it is written under, whoever is the quicker."""
    if all(each.takes_time or not is_a_reflex(each) for each in written):
        return order
    under: dict[Action | None, list[Action]] = {}
    above = None
    for action in written:
        if is_a_reflex(action) and not action.options.after:
            under.setdefault(above, []).append(action)
        elif not action.defends:
            above = action
    rest = (each for each in order if each.options.after or not is_a_reflex(each))
    return [*under.get(None, ()), *(x for each in rest for x in (each, *under.get(each, ())))]


def _passes(order: str, actions: list[Action]) -> dict[Action, int]:
    """For each action: how many times everybody has acted before it comes."""
    if order in ("extras-last", "at-once"):
        return {each: each.extra is not None and order == "extras-last" for each in actions}
    passes, last = {}, dict[str, int]()
    for action in sorted(actions, key=lambda each: each.extra is not None):
        name, counts = action.actor, action.takes_time and not action.defends
        if counts and action.extra:
            last[name] = last.get(name, 0) + 1
        elif counts and order == "in-passes":
            last[name] = last.get(name, -1) + 1
        passes[action] = last.get(name, 0)
    return passes


def _asked(fight: Fight, stretch: Stretch) -> Iterable[Combatant]:
    everyone = fight.state.characters.values()
    if stretch.everyone_rolls:
        return everyone
    acting = {each.actor for each in stretch.actions if each.takes_time and not each.defends}
    return [who for who in everyone if who.name in stretch.initiative or who.name in acting]


def _order_stands(fight: Fight) -> bool:
    everyone, rules = fight.state.characters.values(), fight.rules.initiative
    is_kept = rules.once or rules.keeps_die
    return is_kept and any(who.readiness.initiative is not None for who in everyone)


def _order(fight: Fight) -> list[str]:
    """Ties go by who declared first, which a stable sort preserves."""
    doings, everyone = fight.turn.doings, fight.state.characters
    names = dict.fromkeys([*filter(everyone.__contains__, fight.turn.agenda.declarers), *everyone])
    order = sorted(names, key=lambda name: doings[name].initiative or _LAST, reverse=True)
    return sorted(order, key=last.__contains__) if (last := ambushed(fight)) else order


def _roll(fight: Fight, who: Combatant, *, is_written: bool) -> tuple[int, ...]:
    rules, agenda = fight.rules.initiative, fight.turn.agenda
    is_slow = who.conditions and any(hindered(fight.rules, who, x) for x in _ACTING_LAST)
    # The victims of an ambush may roll, for their order among themselves.
    if (is_slow and not (is_written and who.name in ambushed(fight))) or not who.standing:
        return _LAST
    quick = footwork(fight, first_action(fight, who)).initiative if rules.manoeuvres else 0
    fumbled = who.readiness.fumbled_in == agenda.number - 1
    price, ties = fight.recall(_price, stance_of(fight, who), quick, fumbled)
    # Where only the die is kept, what is added to it is as it stands now.
    added = total(price.bonus) if rules.keeps_die and not rules.once else 0
    is_kept = (rules.once or rules.keeps_die) and not (rules.may_roll_again and is_written)
    if is_kept and who.readiness.initiative is not None:
        return who.readiness.initiative + added, *ties
    fight = fight.resolving(initiative_line(agenda.number, who.sheet.slug, who.name, agenda.line))
    if rules.method == "fixed" and not price.unrolled:
        result = Result(_IN_PLACE_OF_A_DIE + total(price.bonus))
    else:
        result = fight.roll(Call(fight.line, who.sheet, price))
    if result.botch and rules.botch_loses_turn:
        fight.doings(who).stopped = _BOTCHED
    if rules.once or rules.keeps_die:
        fight.emit(Readied(fight.cause, who.name, "initiative", result.successes - added))
    return result.successes, *ties


def _price(book: Book, who: Stance, quick: int, fumbled: bool) -> tuple[Price, tuple[int, ...]]:
    """The roll, and what breaks a tie."""
    rules = book.rules.initiative
    is_a_pool = rules.method == "pool"
    ruling = Ruling(book, who, who.particulars, ("initiative",), by_its_traits=False)
    usual = ("Wits", "Alertness") if is_a_pool else ("Dexterity", "Wits")
    base = [term("initiative", rules.difficulty, "initiative.difficulty")] * is_a_pool
    terms = ruling.terms("initiative", usual, base)
    if rules.wounds:
        hurt = terms.pool if book.rules.wounds.penalty_from == "dice" else terms.bonus
        hurt += wound_term(book, who, "initiative.wounds")
    terms.add_dice("first action", quick, "initiative.manoeuvres")
    if fumbled:
        terms.pool.append(term("botched last turn", -rules.fumble, "initiative.fumble"))
    influence(terms, who.build, frozenset(["initiative"]))
    breakers = (
        Situation(x, who, who.particulars) for x in rules_for(book.rules, who.build).that("tie")
    )
    ties = [each.amount if each.passes else 0 for each in breakers]
    if is_a_pool:
        return book.price(terms), (*ties, 0)
    terms.shared()
    terms.pool, terms.bonus = [term("one die", 1, "initiative.method")], terms.pool + terms.bonus
    return book.price(terms), (*ties, sum(map(who.dots, terms.traits)))


def _with_delays(actions: list[Action]) -> list[Action]:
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
                and not other.defends
                and (action.options.extra or not other.options.extra)
            ]
            now = next(place for place, other in enumerate(order) if other is action)
            if theirs and theirs[-1] > now:
                order.insert(_behind_earlier_waiters(order, theirs[-1], action), order.pop(now))
    return order


def _behind_earlier_waiters(order: list[Action], place: int, action: Action) -> int:
    while place + 1 < len(order) and order[place + 1].options.after == action.options.after:
        place += 1
    return place
