"""Many runs from one start to their ends."""

from collections.abc import Mapping, Sequence

from combatlog.dice.replayed import ReplayedDice
from combatlog.dice.tape import Tape
from combatlog.engine.core.agenda import Agenda
from combatlog.engine.core.fight import Fight
from combatlog.engine.turn.turns import play_turn
from combatlog.replay.sampling.ends import End
from combatlog.tactics.playing import play_all_on
from combatlog.tactics.tactician import Tactician


def played_out(
    start: Fight,
    seeds: Sequence[str],
    last: int,
    tactician: Tactician | None,
    ahead: Sequence[Agenda] = (),
    tapes: Mapping[str, Tape] | None = None,
) -> list[End]:
    """The turns `ahead` are on record, up to the `last`. A tactician invents any more."""
    dice = {seed: ReplayedDice(tapes or {}, seed) for seed in seeds}
    fights = {seed: start.fork(dice[seed]) for seed in seeds}
    for agenda in ahead:
        for fight in fights.values():
            play_turn(fight, agenda)
    invented = play_all_on(fights, tactician, last, alike=not ahead) if tactician else {}
    turns = {seed: lines[-1].turn for seed, lines in invented.items() if lines}
    return [End.of(fights[x].state, turns.get(x, last), dice[x].rolls) for x in seeds]
