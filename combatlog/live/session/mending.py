"""Taking back a tap or a line, and turning an attack from somebody who has fallen."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import dropwhile, takewhile
from typing import NamedTuple

from attrs import evolve

from combatlog.engine.core.declarations import ATTACKS
from combatlog.live.session.refusals import NotYours, Refused, Stale
from combatlog.live.session.seated_fight import Deed, Mend, SeatedFight
from combatlog.live.session.seats import STORYTELLER, Seat
from combatlog.live.session.wording import Scribe, tap_words
from combatlog.live.withdrawing import without_the_line
from combatlog.story.players.history import UNDONE
from combatlog_events.base import Input
from combatlog_events.ids import declaration_of
from combatlog_events.inputs import Declared, DiceGiven, FightOpened, Go, Line, Ruled
from combatlog_events.outcomes import Entered, Rolled
from combatlog_projections.record import Record

_MENDS_KEPT = 20
_MOVED_ON = "the fight has moved on since you saw that: look again"


class LastTap(NamedTuple):
    seat: Seat | None  # None if it was not made at the table
    lines: Sequence[Input]
    words: str


def undoable(deed: Deed, words: str) -> Deed:
    """For a deed that rewrites lines, so that `undo` can put them back."""

    def noted(seated: SeatedFight, seat: Seat) -> list[int] | None:
        before, sequence = [*seated.game.record.typed], seated.sequence
        numbers = deed(seated, seat)
        if (after := [*seated.game.record.typed]) != before:
            mend = Mend(seat, words, before, after, sequence)
            seated.mends = [*seated.mends[1 - _MENDS_KEPT :], mend]
        return numbers

    return noted


def last_tap(seated: SeatedFight) -> LastTap | None:
    """What the Storyteller's `undo` would take back."""
    if mend := _last_mend(seated):
        return LastTap(mend.seat, (), mend.words)
    typed = seated.game.rest.typed
    last = max(typed, key=lambda line: line.line)
    tap = seated.signatures.tap_of(last)
    lines = [x for x in typed if x.line in (tap.lines if tap else (last.line,))]
    if any(isinstance(line, FightOpened) for line in lines):
        return None
    words = tap_words(lines, seated.game.rest, seated.sights.of(STORYTELLER).everyone)
    return LastTap(tap.seat if tap else None, lines, words)


def undo(seated: SeatedFight, words: str | None = None) -> None:
    """The last tap, whole; but if its `words` are given, only if it is still that one."""
    tap = last_tap(seated)
    if words is not None and (tap is None or tap.words != words):
        raise Stale(_MOVED_ON)
    if mend := _last_mend(seated):
        seated.game.rewrite(mend.before, UNDONE)
        seated.untell(mend.sequence)
        if mend.seat.player:
            seated.tell(mend.seat, f"The Storyteller took back your last tap: {mend.words}.")
        seated.mends.remove(mend)
        return
    if tap:
        _tell_its_author(tap.lines, seated, STORYTELLER)
    seated.game.take_back({line.line for line in tap.lines} if tap else None)


def _last_mend(seated: SeatedFight) -> Mend | None:
    """If the fight stands as that left it."""
    # The whole record is folded only if there is a mend, since every tap asks.
    return next((x for x in seated.mends[-1:] if x.after == seated.game.record.typed), None)


def removable(seated: SeatedFight, seat: Seat) -> list[Declared | Ruled]:
    """As the seat sees them: any of the open turn; or a player's own, while they are waiting."""
    sight, lines = seated.sights.of(seat), seated.sights.unclosed.lines
    if seat.tells:
        return [x for x in lines.values() if isinstance(x, Declared | Ruled)]
    authors = (seated.signatures.author(lines[sight.as_stored(x.id)]) for x in sight.waiting)
    return [x for x, by in zip(sight.waiting, authors, strict=True) if by and by.id == seat.id]


def remove(
    id: str, words: str | None, seated: SeatedFight, seat: Seat, *, verb: str = "took back"
) -> Go | None:
    """Gives the `go` that had resolved it, if one had.

    The `words` that were shown are checked, as an id passes to the next line.
    """
    sight = seated.sights.of(seat)
    seen = next((line for line in removable(seated, seat) if line.id == id), None)
    if seen is None or words not in (None, Scribe(sight.everyone.values()).line(seen)):
        raise Stale(_MOVED_ON)
    rest, line = seated.game.rest, seated.sights.unclosed.lines[sight.as_stored(id)]
    kept = without_the_line(line, rest)
    gone = {x.line for x in rest.typed if x.turn > rest.closed} - {x.line for x in kept}
    going = [x for x in rest.typed if x.line in gone and x.turn > rest.closed]
    if not seat.tells and any(isinstance(each, Ruled) for each in going):
        raise NotYours("the Storyteller has entered something that rests on it")
    _tell_its_author([line], seated, seat, verb)
    below = dropwhile(lambda x: x.line != line.line, rest.typed)
    mark = next((each for each in below if isinstance(each, Go)), None)
    seated.game.rewrite_the_turn(kept)
    seated.sights.catch_up()
    return mark


def removing(id: str, words: str | None) -> Deed:
    def deed(seated: SeatedFight, seat: Seat) -> None:
        remove(id, words, seated, seat)

    return undoable(deed, f"removing {words or 'a line'}")


def astray(seated: SeatedFight, seat: Seat) -> Iterator[Declared]:
    """The seat's attacks whose target fell before any die was rolled for them."""
    sight = seated.sights.of(seat)
    rolled = {declaration_of(roll.id) for roll in sight.now.rolls}
    for line in sight.actions.values():
        who, targets = sight.everyone.get(line.actor), set(line.targets)
        if not (who and who.standing and seat.acts_for(who.sheet)) or line.id in rolled:
            continue
        target = sight.everyone.get(targets.pop()) if len(targets) == 1 else None
        if line.verb in ATTACKS and target and not target.standing:
            # Or else she meant to finish him off.
            if _stood_when_declared(sight.as_stored(line), seated.sights.unclosed):
                yield line


def _stood_when_declared(attack: Declared, turn: Record) -> bool:
    """Its target, after all that an earlier `go` had resolved."""
    above = list(takewhile(lambda x: getattr(x, "id", None) != attack.id, turn.inputs))
    cut = max((at for at, line in enumerate(above) if isinstance(line, Go)), default=0)
    resolved = {line.id for line in above[:cut] if isinstance(line, Line)}
    earlier = (
        x for x in turn.outcomes if declaration_of(x.action) in resolved or type(x) is Entered
    )
    target = turn.start.plus(earlier).characters.get(attack.targets[0])
    return target is None or target.standing


def retargeting(id: str, target: str) -> Deed:
    return undoable(partial(_retarget, id, target), f"turning an attack on {target}")


def _retarget(id: str, target: str, seated: SeatedFight, seat: Seat) -> None:
    sight = seated.sights.of(seat)
    if not any(line.id == id for line in astray(seated, seat)):
        raise Stale(_MOVED_ON)
    if target not in sight.everyone or not sight.everyone[target].standing:
        raise Refused("choose somebody who is still standing")
    game, stored, name = seated.game, sight.as_stored(id), sight.as_stored(target)
    after = _last_to_have_rolled(stored, seated)

    def turned(line: Declared) -> Declared:
        options = evolve(line.options, after=after or line.options.after)
        return evolve(line, targets=(name,) * len(line.targets), options=options)

    open_lines = (line for line in game.rest.typed if line.turn > game.rest.closed)
    lines = [turned(x) if type(x) is Declared and x.id == stored else x for x in open_lines]
    with game.changing_no_roll():
        game.rewrite_the_turn(lines)


def _last_to_have_rolled(id: str, seated: SeatedFight) -> str | None:
    """Since this action's moment. What has been rolled stands, so it has to come after them."""
    turn = seated.sights.unclosed
    since = dropwhile(lambda x: declaration_of(x.action) != id, turn.outcomes)
    lines = (turn.lines.get(declaration_of(x.id)) for x in since if isinstance(x, Rolled))
    actors = [line.actor for line in lines if line and line.actor != turn.lines[id].actor]
    return actors[-1] if actors else None


def _tell_its_author(
    lines: Sequence[Input], seated: SeatedFight, by: Seat, verb: str = "took back"
) -> None:
    """In their own view's words, which hold nothing that they did not enter themselves."""
    author = seated.signatures.author(lines[0])
    if not (author and author.player) or author.id == by.id:
        return
    sight = seated.sights.of(author)
    stored = {line.id for line in lines if isinstance(line, Line)}
    seen = [x for x in sight.now.every(Declared) if sight.as_stored(x.id) in stored]
    words = "; ".join(map(Scribe(sight.everyone.values()).line, seen))
    is_dice = isinstance(lines[0], DiceGiven)
    what = f"“{words}”" if words else "your last dice" if is_dice else "your last line"
    seated.tell(author, f"The Storyteller {verb} {what}.")
