"""Which of a fight's moments the table is reminded of, with what each needs to make sense."""

import re
from collections.abc import Iterable, Iterator

from combatlog.recap.contents.ending import surrendered
from combatlog.recap.contents.highlights.best_moments import finest
from combatlog.recap.contents.highlights.moment import WEIGHTS, Moment
from combatlog.recap.contents.highlights.moments import Moments
from combatlog.recap.contents.highlights.turning_points import dramatic
from combatlog_events.outcomes import Wounded

_A_THING = re.compile(r"\bthe (\w+)")


def worth_recalling(moments: Moments, notes: list[str]) -> list[Moment]:
    """A rally is told only with the fall that it is from, and a calm with its frenzy."""
    deeds = (each for each in finest(moments).values() if each.sort != "rally")
    best = (each for each in deeds if each.weight >= WEIGHTS["a deed for a friend"])
    chosen = {id(each.event): each for each in (*best, *dramatic(moments))}.values()
    of_note = [x for x in chosen if x.sequel or not moments.voice.cast.mob_of(x.who)]
    recalled = of_note or list(chosen)
    more = [*_of_the_players(moments, notes), *_surrenders(moments)]
    for each in recalled:
        more += _wound_before(each, moments) + moments.rallies_from(each) + moments.calm_after(each)
    return recalled + [x for x in more if all(x.event is not y.event for y in recalled)]


def _of_the_players(moments: Moments, notes: list[str]) -> Iterator[Moment]:
    """Their last kindness, any want of remorse, and deeds about a thing that the notes speak of."""
    theirs = [each for each in moments.every if each.who in moments.played]
    yield from {
        (x.sort, x.who): x for x in theirs if x.sort in ("kindness", "remorseless")
    }.values()
    things = {thing for note in notes for thing in _A_THING.findall(note.casefold())}
    for deed in (each for each in theirs if each.sort == "deed"):
        if things.intersection(_A_THING.findall(moments.voice.spelt(deed.gist.words).casefold())):
            yield deed


def _surrenders(moments: Moments) -> Iterable[Moment]:
    """Of those with names, if that is how they ended."""
    everyone, cast = moments.record.state.everyone, moments.voice.cast
    names = {x for x in surrendered(moments.record) if everyone[x].standing and not cast.mob_of(x)}
    return {x.who: x for x in moments.every if x.sort == "surrender" and x.who in names}.values()


def _wound_before(fall: Moment, moments: Moments) -> list[Moment]:
    """A fall on the Storyteller's word comes with the wound that it follows."""
    if fall.kind != "fell" or fall.by:
        return []
    places, turn = moments.places, fall.event.turn
    wounds = (x for x in moments.every if isinstance(x.event, Wounded) and x.by != x.who)
    earlier = [x for x in wounds if places[id(x.event)] < places[id(fall.event)]]
    return [each for each in earlier[-1:] if (each.who, each.event.turn) == (fall.who, turn)]
