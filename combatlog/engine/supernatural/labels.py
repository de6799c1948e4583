"""`uses` lines that do not go by a row of the rules, and saying so where that may surprise."""

from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.knowing import look_up, table_of
from combatlog.errors import did_you_mean
from combatlog.rules.powers import is_aimed
from combatlog_events.outcomes import Warned
from combatlog_events.powers import Power


def is_spelled_out(fight: Fight, action: Action) -> bool:
    """Whether the line gives its own roll, cost or effects."""
    return bool(action.traits or action.options.blood) or _only_has_then_lines(fight, action)


def lacks_a_target(action: Action, power: Power) -> bool:
    """Whether there is no telling its difficulty."""
    return not action.targets and "target" in power.difficulty and is_aimed(power)


def warn_of_label(fight: Fight, action: Action, roll: str) -> None:
    table, word = table_of(fight), action.word or ""
    if action.traits or action.options.blood or not table.rows:
        return
    name, unrolled = look_up(fight, fight.who(action.actor), word), ""
    if _only_has_then_lines(fight, action):
        why = "its `then` lines are its effect. Add `by the book` to have the rules' too"
        if name is None:
            return
    elif name is None:
        choices = table.of_discipline(word)
        hint = f": name one of {', '.join(choices)}" if choices else did_you_mean(word, table.rows)
        why = f"these rules have no such power{hint}"
    elif lacks_a_target(action, table.rows[name]):
        why = "it needs somebody to use it `on`"
    else:
        why, unrolled = "its `roll:` line is missing, and the program may not roll", roll
    fight.tell(Warned, action.actor, f"{word} is only a label here: {why}", unrolled)


def _only_has_then_lines(fight: Fight, action: Action) -> bool:
    """A `roll:` line, or a `then` that counts successes, shows that the row's roll is meant."""
    agenda = fight.turn.agenda
    if action.options.by_the_book or action.id not in agenda.with_then:
        return False
    counts = any(each.counts_successes for each in agenda.rulings[action.id])
    return not (counts or agenda.given(action, "roll"))
