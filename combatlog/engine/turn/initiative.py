"""Who acts when."""

from collections.abc import Iterable

from combatlog.dice.call import Call
from combatlog.dice.scoring import Result
from combatlog.dice.terms import Price, Terms, term, total
from combatlog.engine.character.conditions import hindered
from combatlog.engine.character.effects import influence, trait_terms
from combatlog.engine.character.pools import idle_celerity, wound_term
from combatlog.engine.character.stance import Stance, stance_of
from combatlog.engine.core.agenda import Stretch, initiative_line
from combatlog.engine.core.book import Book
from combatlog.engine.core.declarations import Action, Refusal
from combatlog.engine.core.fight import Fight
from combatlog.engine.verbs.movement import first_action, footwork
from combatlog_events.outcomes import OrderSet, Readied
from combatlog_projections.state import Combatant

_LAST = (-1000, 0)
_IN_PLACE_OF_A_DIE = 6
_BOTCHED = Refusal("the initiative roll botched", rule="initiative.botch_loses_turn")


def in_order(fight: Fight, stretch: Stretch) -> list[Action]:
    """A stretch's actions, in the order in which they are resolved."""
    turn = fight.turn
    turn.ordered |= stretch.everyone_rolls or bool(stretch.initiative) or _order_stands(fight)
    if not turn.ordered or turn.downtime:
        return _with_delays(stretch.actions)
    rolled = False
    for who in _asked(fight, stretch):
        if (doings := turn.doings[who.name]).initiative is None:
            doings.initiative = _roll(fight, who)
            rolled = True
    order = _order(fight)
    if rolled and fight.events is not None:
        ready = (name for name in order if turn.doings[name].initiative not in (None, _LAST))
        fight.tell(OrderSet, tuple(ready))
    rank = {name: place for place, name in enumerate(order)}
    ranked = sorted(stretch.actions, key=lambda each: (each.extra is not None, rank[each.actor]))
    return _with_delays(ranked)


def _asked(fight: Fight, stretch: Stretch) -> Iterable[Combatant]:
    everyone = fight.state.characters.values()
    if stretch.everyone_rolls:
        return everyone
    acting = {each.actor for each in stretch.actions if each.takes_time and not each.defends}
    return [who for who in everyone if who.name in stretch.initiative or who.name in acting]


def _order_stands(fight: Fight) -> bool:
    everyone = fight.state.characters.values()
    return fight.rules.initiative.once and any(
        who.readiness.initiative is not None for who in everyone
    )


def _order(fight: Fight) -> list[str]:
    """Ties go by who declared first, which a stable sort preserves."""
    doings, everyone = fight.turn.doings, fight.state.characters
    names = dict.fromkeys([*filter(everyone.__contains__, fight.turn.agenda.declarers), *everyone])
    return sorted(names, key=lambda name: doings[name].initiative or _LAST, reverse=True)


def _roll(fight: Fight, who: Combatant) -> tuple[int, int]:
    rules, agenda = fight.rules.initiative, fight.turn.agenda
    if not who.standing or (who.conditions and hindered(fight.rules, who, "unready")):
        return _LAST
    quick = footwork(fight, first_action(fight, who)).initiative if rules.manoeuvres else 0
    fumbled = who.readiness.fumbled_in == agenda.number - 1
    price, rating = fight.recall(_price, stance_of(fight, who), quick, fumbled)
    if rules.once and who.readiness.initiative is not None:
        return who.readiness.initiative, rating
    fight = fight.resolving(initiative_line(agenda.number, who.sheet.slug, who.name, agenda.line))
    if rules.method == "fixed":
        result = Result(_IN_PLACE_OF_A_DIE + total(price.bonus))
    else:
        result = fight.roll(Call(fight.line, who.sheet, price))
    if result.botch and rules.botch_loses_turn:
        fight.doings(who).stopped = _BOTCHED
    if rules.once:
        fight.emit(Readied(fight.cause, who.name, "initiative", result.successes))
    return result.successes, rating


def _price(book: Book, who: Stance, quick: int, fumbled: bool) -> tuple[Price, int]:
    """The roll, and the rating that breaks a tie."""
    rules, added = book.rules.initiative, Terms("initiative", [], [])
    traits = ("Wits", "Alertness") if rules.method == "pool" else ("Dexterity", "Wits")
    added.pool += [each for trait in traits for each in trait_terms(who.build, trait)]
    added.add_dice("Celerity", idle_celerity(book, who), "powers.celerity")
    if rules.wounds:
        added.pool += wound_term(book, who, "initiative.wounds")
    added.add_dice("first action", quick, "initiative.manoeuvres")
    if fumbled:
        added.pool.append(term("botched last turn", -rules.fumble, "initiative.fumble"))
    if rules.method == "pool":
        added.add_difficulty("initiative", rules.difficulty, "initiative.difficulty")
    influence(added, who.build, frozenset(["initiative"]))
    if rules.method == "pool":
        return book.price(added), 0
    roll = Terms(
        "initiative", [term("one die", 1, "initiative.method")], [], added.pool + added.bonus
    )
    return book.price(roll), sum(map(who.dots, traits))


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
