"""A turn, from its declarations to its end."""

from attrs import evolve

from combatlog.engine.action.plan import plan_for, within_reach
from combatlog.engine.action.rulings import follow, rule
from combatlog.engine.core.agenda import Agenda, Arrival, Stretch
from combatlog.engine.core.declarations import Achieved, Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.this_turn import Turn
from combatlog.engine.power.occasions import before_hostility
from combatlog.engine.power.taking_stock import take_stock
from combatlog.engine.supernatural.powers import by_its_row
from combatlog.engine.turn.absent import let_go_of_dice, without_the_absent
from combatlog.engine.turn.days import pass_days
from combatlog.engine.turn.initiative import in_order
from combatlog.engine.turn.late_defences import warn_of_late_defences
from combatlog.engine.turn.upkeep import admit, end_turn
from combatlog.engine.turn.verb_table import VERBS
from combatlog.words import counted
from combatlog_events.inputs import Ruled
from combatlog_events.outcomes import TurnBegan, TurnEnded
from combatlog_projections.state import Combatant


def play_turn(fight: Fight, agenda: Agenda, *, close: bool = True) -> Fight:
    """Resolve a turn, and give the fight as seen from within it.

    If it is not to `close`, it is resolved only as far as its last `go`.
    """
    fight = begin_turn(fight, agenda)
    for stretch in agenda.stretches if close else agenda.stretches[:-1]:
        resolve(fight, stretch)
    if close:
        close_turn(fight)
    return fight


def begin_turn(fight: Fight, agenda: Agenda) -> Fight:
    fight = opened(fight, agenda)
    fight.referee.turn_begins(agenda)
    fight.tell(TurnBegan)
    return fight


def close_turn(fight: Fight) -> None:
    agenda = fight.turn.agenda
    if len(agenda.stretches) > 1 and fight.events is not None:
        warn_of_late_defences(fight)
    end_turn(fight)
    take_stock(fight)
    for line in agenda.afterwards:
        if isinstance(line, Ruled):
            rule(fight, line)
    if agenda.dice:
        let_go_of_dice(fight)
        fight.referee.turn_ends(fight)
    fight.tell(TurnEnded)
    admit_latecomers(fight, agenda)


def opened(fight: Fight, agenda: Agenda) -> Fight:
    """The fight as a turn begins, with nothing declared yet. It changes nothing."""
    turn = Turn.of(agenda)
    for name, who in fight.state.characters.items():
        if who.health.penalty:
            turn.doings[name].penalty_at_start = who.health.penalty
    return fight.during(turn)


def admit_latecomers(fight: Fight, agenda: Agenda) -> None:
    """Bring in whoever was defined at the foot of a turn, and is not in the fight yet."""
    for line in agenda.afterwards:
        if isinstance(line, Arrival):
            admit(fight, line)


def declare(fight: Fight, action: Action) -> None:
    everyone = fight.turn.doings
    doings = everyone[action.actor]
    doings.declared += (action,)
    if action.options.extra == "celerity":
        doings.celerity_declared += 1 if fight.rules.ranged.volley else action.shots
    elif action.extra == "rage" and not fight.turn.downtime:
        doings.rage_declared += 1 if fight.rules.ranged.volley else action.shots
    if action.defends:
        doings.defences += (action,)
        doings.may_abort |= action.verb == "aborts"
    elif action.takes_time:
        doings.actions_left += 1
    for name in action.aimed_at:
        everyone[name].attacks_declared += 1
        everyone[name].assailants += (action.actor,)
        # Nobody is hard pressed by somebody whom they do not know to be there.
        if action.verb == "attacks" and not (fight.turn.downtime or action.options.secret):
            everyone[name].attackers |= {action.actor}


def resolve(fight: Fight, stretch: Stretch) -> None:
    for action in line_up(fight, stretch):
        act(fight, action)


def line_up(fight: Fight, stretch: Stretch) -> list[Action]:
    """Resolve all that comes before a stretch's actions, and give them in order."""
    stretch = _begin_stretch(fight, stretch)
    _declare_all(fight, stretch)
    _resolve_up_front(fight, stretch)
    _make_plans(fight, stretch)
    return in_order(fight, stretch)


def act(fight: Fight, action: Action) -> None:
    rulings = fight.turn.agenda.rulings
    if not action.defends:
        achieved = _take(fight, action)
        if action.id in rulings:
            follow(fight, action, achieved)
        return
    for ruling in rulings.get(action.id, ()):
        if not ruling.then:
            rule(fight, ruling)


def _begin_stretch(fight: Fight, stretch: Stretch) -> Stretch:
    """Its lines, as they stand once it is known who is there."""
    if stretch.days:
        pass_days(fight, stretch.days)
    for arrival in stretch.arrivals:
        admit(fight, arrival)
    if not stretch.names <= fight.state.characters.keys():
        stretch = without_the_absent(fight, stretch)
    return _with_powers(fight, stretch) if stretch.has_powers else stretch


def _declare_all(fight: Fight, stretch: Stretch) -> None:
    for action in stretch.actions:
        declare(fight, action)
    fight.referee.declared(fight, stretch.actions)


def _resolve_up_front(fight: Fight, stretch: Stretch) -> None:
    for line in stretch.up_front:
        if isinstance(line, Ruled):
            rule(fight, line)
        else:
            act(fight, line)


def _make_plans(fight: Fight, stretch: Stretch) -> None:
    for name in stretch.actors:
        _make_plan(fight, fight.who(name))
    fight.turn.under_way = True


def _with_powers(fight: Fight, stretch: Stretch) -> Stretch:
    """What is reflexive comes before the first action, unless other lines hang on its place."""
    agenda, up_front, actions = fight.turn.agenda, list(stretch.up_front), []
    for line in stretch.actions:
        action = by_its_row(fight, line) if line.verb == "uses" else line
        reflexive = action.power and action.power.time == "reflexive" and not action.targets
        first = reflexive and agenda.number and action.id not in agenda.rulings
        if first:
            up_front.append(action)
        else:
            actions.append(action)
    return evolve(stretch, up_front=up_front, actions=actions)


def _make_plan(fight: Fight, who: Combatant) -> None:
    doings, whole = fight.doings(who), plan_for(fight, who)
    doings.plan = within_reach(fight, who, whole)
    if doings.plan is not whole and fight.referee.cuts_plans():
        allowed = counted(len(doings.plan.slots), "action")
        message = f"{who.name}'s plan is cut to the {allowed} that these rules allow"
        fight.because_of(doings.declared[-1]).adapt(who.name, message)


def _take(fight: Fight, action: Action) -> Achieved:
    if action.takes_time:
        fight.turn.doings[action.actor].actions_left -= 1
    fight = fight.resolving(action)
    if action.targets:
        before_hostility(fight, action)
    achieved = fight.referee.resolve(fight, action, VERBS[action.verb].resolve)
    fight.turn.doings[action.actor].over |= {action.id}
    take_stock(fight)
    return achieved
