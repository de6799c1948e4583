"""A defence that comes after `go` is put with the attack that it answers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from combatlog.engine.core.declarations import is_defence
from combatlog.errors import CombatlogError
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.seats import STORYTELLER
from combatlog.live.shared import SharedGame
from combatlog.script.phrases.readings import readings_of
from combatlog_events.base import Input
from combatlog_events.inputs import Declared, Go, Line, Noted, Ruled, TurnOpened


@contextmanager
def in_its_place(given: str | Sequence[Input], seated: SeatedFight) -> Iterator[None]:
    """For entering this line. Any other than a late answer goes at the end."""
    game = seated.game
    answer = _answer_in(given, game) if game.progress.owed else None
    mark = _mark_after_attack(answer, seated) if answer else None
    above, since, others = _parted(game, mark, answer.actor) if answer and mark else ([], [], [])
    # To take the blow must always be possible, and it does not matter where that is said.
    if not (answer and mark) or (since and not is_defence(answer)):
        yield
        return
    with game.changing_no_roll():
        if since:  # the defence was offered with these counted, and its id comes after theirs
            game.rewrite_the_turn([*above, *since, *others])
        with game.before(mark):
            yield


def _answer_in(given: str | Sequence[Input], game: SharedGame) -> Declared | None:
    line: Line | None = None
    with suppress(CombatlogError):
        if isinstance(given, str):
            line = readings_of(given, game.reader.glossary)[0].said[0].line
        else:
            line = next((each for each in given if isinstance(each, Line)), None)
    if isinstance(line, Declared) and (is_defence(line) or line.verb == "declines"):
        return line
    return None


def _mark_after_attack(answer: Declared, seated: SeatedFight) -> Input | None:
    attacks = [
        each.id
        for each in seated.sights.of(STORYTELLER).under_way
        if answer.actor in each.targets and answer.targets in ((), (each.actor,))
    ]
    lines = seated.game.rest.inputs
    places = (at for at, x in enumerate(lines) if isinstance(x, Line) and x.id in attacks)
    below = lines[next(places, len(lines)) :]
    return next((each for each in below if isinstance(each, Go | TurnOpened)), None)


def _parted(
    game: SharedGame, mark: Input, actor: str
) -> tuple[list[Input], list[Input], list[Input]]:
    """The open lines above the mark; what `actor` has declared below it; and the rest."""
    lines = [line for line in game.rest.typed if line.turn > game.rest.closed]
    cut = next(at for at, line in enumerate(lines) if (line, line.line) == (mark, mark.line))
    since, others, is_theirs = list[Input](), list[Input](), False
    for line in lines[cut:]:
        if isinstance(line, Declared):
            is_theirs = line.actor == actor and line.turn == lines[cut - 1].turn
        hangs_on_it = isinstance(line, Ruled | Noted) and line.then
        goes_with_it = isinstance(line, Declared) or hangs_on_it
        (since if is_theirs and goes_with_it else others).append(line)
    return lines[:cut], since, others
