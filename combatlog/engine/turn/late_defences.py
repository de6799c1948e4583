"""In a script, a defence that follows a `go` looks as if it answered the attack above."""

from combatlog.engine.core.declarations import Action, defence_kind
from combatlog.engine.core.fight import Fight


def warn_of_late_defences(fight: Fight) -> None:
    attacks: set[tuple[str, str]] = set()
    for stretch in fight.turn.agenda.stretches:
        for line in stretch.actions:
            is_late = any(at == line.actor and line.targets in ((), (by,)) for by, at in attacks)
            if is_late and _went_unnoticed(fight, line):
                message = f"{line.actor}'s {defence_kind(line)} comes after the attack was resolved"
                fight.because_of(line).warn(line.actor, f"{message}, and answers nothing")
        attacks |= {(line.actor, name) for line in stretch.actions for name in line.aimed_at}


def _went_unnoticed(fight: Fight, defence: Action) -> bool:
    """One that has dice gets a finding for them."""
    agenda = fight.turn.agenda
    has_dice = defence.id in agenda.dice or defence.id in agenda.answers
    is_unused = defence in fight.turn.doings[defence.actor].defences and not defence.everything
    return is_unused and not has_dice
