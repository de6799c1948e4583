"""Many runs from one start to their ends."""

from collections.abc import Mapping, Sequence

from combatlog.dice.replayed import ReplayedDice
from combatlog.dice.tape import Tape
from combatlog.engine.core.agenda import Agenda
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.turns import play_turn
from combatlog.replay.sampling.ends import End
from combatlog.replay.sampling.playbook import Playbook
from combatlog.tactics.playing import play_on


def played_out(
    start: Fight,
    seeds: Sequence[str],
    last: int,
    playbook: Playbook | None,
    ahead: Sequence[Agenda] = (),
    tapes: Mapping[str, Tape] | None = None,
) -> list[End]:
    """The turns `ahead` are on record, up to the `last`. With a playbook, more are invented."""
    dice = {seed: ReplayedDice(tapes or {}, seed) for seed in seeds}
    fights = {seed: start.fork(dice[seed]) for seed in seeds}
    for agenda in ahead:
        for fight in fights.values():
            play_turn(fight, agenda)
    return [to_its_end(fights[seed], dice[seed], seed, last, playbook) for seed in seeds]


def to_its_end(
    fight: Fight, dice: ReplayedDice, seed: str, last: int, playbook: Playbook | None
) -> End:
    """From where the record ends, in its `last` turn."""
    on_record = End.of(fight.state, last, dice.rolls)
    if not playbook:
        return on_record
    search = playbook.search_for(seed)
    if len(on_record.sides) < 2:
        return on_record._replace(search=search, then=on_record)
    lines = play_on(fight, playbook.styles(search), last, seed)
    return End.of(fight.state, lines[-1].turn, dice.rolls)._replace(search=search, then=on_record)
