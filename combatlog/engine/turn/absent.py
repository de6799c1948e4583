"""Lines about somebody who is not in the fight: a tentacle that the dice never summoned."""

from attrs import evolve

from combatlog.engine.core.agenda import Stretch
from combatlog.engine.core.fight import Fight
from combatlog_events.inputs import Line


def without_the_absent(fight: Fight, stretch: Stretch) -> Stretch:
    here = fight.state.characters

    def can_be_played(line: Line) -> bool:
        absent = [name for name in (line.actor, *line.targets) if name not in here]
        if absent:
            message = f"{absent[0]} is not in the fight at this point, so a line is passed over"
            fight.during(fight.turn).warn(line.actor, message)
        return not absent

    return evolve(
        stretch,
        up_front=[line for line in stretch.up_front if can_be_played(line)],
        actions=[line for line in stretch.actions if can_be_played(line)],
        initiative=[name for name in stretch.initiative if name in here],
        actors=tuple(name for name in stretch.actors if name in here),
    )


def let_go_of_dice(fight: Fight) -> None:
    """Their dice are nobody's mistake."""
    agenda, here = fight.turn.agenda, fight.state.characters.keys()
    for id, lines in agenda.dice.items():
        owner = agenda.lines.get(id)
        names = {owner.actor, *owner.targets} if owner else set()
        for given in lines:
            if not names <= here or (given.roller and given.roller not in here):
                fight.referee.acts_on(given)
