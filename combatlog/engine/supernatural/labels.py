"""`uses` lines that do not go by a row of the rules, and saying so where that may surprise."""

from combatlog.engine.core.declarations import Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.knowing import look_up
from combatlog.errors import did_you_mean, nearest
from combatlog.rules.powers import is_aimed
from combatlog_events.powers import Power


def is_its_own(fight: Fight, action: Action) -> bool:
    """Whether the line does what it says itself, whatever the power that it names."""
    return _is_spelled_out(action) or fight.referee.lets_go(action)


def lacks_a_target(action: Action, power: Power) -> bool:
    """Whether there is no telling its difficulty."""
    return not action.targets and "target" in power.difficulty and is_aimed(power)


def warn_of_label(fight: Fight, action: Action) -> None:
    table, word = fight.book.powers, action.word or ""
    if _is_spelled_out(action) or not table.rows:
        return
    if fight.referee.lets_go(action):
        why = "so it was when the fight was first recorded. Add `by the book` to change that"
    elif look_up(fight, fight.who(action.actor), word):
        why = "it needs somebody to use it `on`"
    elif action.id in fight.turn.agenda.with_then and not nearest(word, table.rows, cutoff=0.85):
        return  # its `then` lines say what it does, and its name is no slip
    else:
        choices = table.of_discipline(word)
        hint = f": name one of {', '.join(choices)}" if choices else did_you_mean(word, table.rows)
        why = f"these rules have no such power{hint}"
    fight.warn(action.actor, f"{word} is only a label here: {why}")


def _is_spelled_out(action: Action) -> bool:
    return bool(action.traits or action.options.blood)
