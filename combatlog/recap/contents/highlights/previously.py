"""A fight in a few sentences, to be read aloud when the table next meets."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from attrs import evolve

from combatlog.recap.contents.ending import foes_faced, routs, who_is_left
from combatlog.recap.contents.highlights.moment import Moment
from combatlog.recap.contents.highlights.moments import Moments
from combatlog.recap.contents.highlights.recalling import worth_recalling
from combatlog.story.narrator.beats import Beat
from combatlog.story.narrator.cast import Party, is_played
from combatlog.story.narrator.fortunes import shape_of
from combatlog.words import listed, state_words
from combatlog_projections.hostility import gives_up
from combatlog_projections.state import Combatant

_LONGEST_NOTE = 240
_NOTES_AT_EACH_END = 3
_LITTLE_BLOOD = 3
_SHAPES = {"hurt": "hurt", "battered": "badly hurt", "crippled": "barely able to stand"}
_OUT = {"fled": "on the run", "incapacitated": "out of action"}
_PASSING = ("dazed", "prone", "surprised", "startled", "off balance", "disarmed", "holding")


class _Rout(NamedTuple):
    party: Party
    after: Beat
    text: str


def previously(moments: Moments) -> str:
    """The Storyteller's notes, with what the fight will be remembered by between them."""
    notes = [beat for beat in moments.beats if _can_be_read_out(beat)]
    recalled = worth_recalling(moments, [note.parts[0].text for note in notes])
    falls = [each for each in recalled if each.fall]
    fallen = {name for each in falls for name in ([each.who] if each.by else each.gist.subject)}
    early = _routs_before_the_end(moments, recalled, fallen)
    items = _without_repeats(list(_in_order(moments, notes, recalled, early)))
    items.insert(int(_sets_the_scene(moments, notes)), foes_faced(moments.record))
    fallen |= {each.who for each in items if isinstance(each, Moment) and each.sort == "surrender"}
    fallen |= {name for rout in early for name in rout.party}
    told = [at for at, each in enumerate(items) if isinstance(each, Moment)]
    last = told[-1] if told else min(len(items) - 1, 1)
    is_closed = last < len(items) - 1
    items.insert(last + 1, who_is_left(moments.record, fallen, with_verdict=not is_closed))
    return " ".join(filter(None, (_revivals(moments), *_worded(items, moments))))


def how_things_stand(everyone: Iterable[Combatant]) -> str:
    """Of the players' characters, with the worst off first."""
    alike: dict[str, list[str]] = {}
    ours = (each for each in everyone if is_played(each.sheet))
    for who in sorted(ours, key=lambda x: (x.status != "dead", x.standing, -x.health.damage)):
        alike.setdefault(listed(list(_plight(who))) or "unhurt", []).append(who.name)
    return " ".join(f"{listed(x)} {'are' if len(x) > 1 else 'is'} {y}." for y, x in alike.items())


def _revivals(moments: Moments) -> str:
    """Or the fallen of one fight would be up and about in the next, with no word of how."""
    aid = {id(each.event): each for each in moments.beforehand if each.kind == "rescue"}
    rallies = {each.who: each for each in moments.beforehand if each.sort == "rally"}
    gists = [aid.get(id(each.event), each).gist for each in rallies.values()]
    if not gists:
        return ""
    first = evolve(gists[0], opener=moments.voice.words("headlines.beforehand"))
    return moments.text([first, *gists[1:]])


def _routs_before_the_end(moments: Moments, recalled: list[Moment], told: set[str]) -> list[_Rout]:
    """A mob that was beaten before the last thing recalled is told of in its place."""
    places = moments.places
    end = max((places[id(each.event)] for each in recalled), default=0)
    ends = {x.who: beat for beat in moments.beats for x in beat.news if x.fall}
    ends |= {x: beat for beat in moments.beats if gives_up(beat.deed) for x in beat.by}
    early = []
    for party, text in routs(moments.record, told).items():
        theirs = {id(ends[name]) for name in party if name in ends}
        last = next((beat for beat in reversed(moments.beats) if id(beat) in theirs), None)
        if last and places[id(last.outcomes[-1])] < end:
            early.append(_Rout(party, last, text))
    return early


def _sets_the_scene(moments: Moments, notes: list[Beat]) -> bool:
    """Whether a note comes before anything is done."""
    if not notes:
        return False
    before = takewhile(lambda beat: beat is not notes[0], moments.beats)
    return not any(beat.turn and (beat.deed or beat.news) for beat in before)


def _in_order(
    moments: Moments, notes: list[Beat], recalled: list[Moment], early: list[_Rout]
) -> Iterator[Moment | str]:
    """A note comes with the deed that leads up to it."""
    kept = set(map(id, notes[:_NOTES_AT_EACH_END] + notes[-_NOTES_AT_EACH_END:]))
    at: dict[int, list[Moment]] = {}
    for moment in recalled:
        at.setdefault(id(moment.event), []).append(moment)
    weightiest = {id(x.event): x for x in sorted(moments.every, key=lambda each: each.weight)}
    for beat, following in zip(moments.beats, [*moments.beats[1:], None], strict=False):
        events = list(map(id, beat.outcomes))
        own = [moment for event in events for moment in at.get(event, ())]
        if not own and following and id(following) in kept and following.turn == beat.turn:
            doings = (x for x in map(weightiest.get, events) if x and x.by in beat.by)
            of_note = (x for x in doings if not moments.voice.cast.mob_of(x.by or ""))
            own = sorted(of_note, key=lambda each: each.weight)[-1:]
        yield from own
        yield from (rout.text for rout in early if rout.after is beat)
        if id(beat) in kept:
            text = beat.parts[0].text
            yield f"{text}." if text[-1:].isalnum() else text


def _can_be_read_out(beat: Beat) -> bool:
    return beat.is_note and not beat.is_secret and len(beat.parts[0].text) <= _LONGEST_NOTE


def _without_repeats(items: list[Moment | str]) -> list[Moment | str]:
    """Where a note tells how somebody left or came round, the narrator need not."""
    repeats = {
        id(moment)
        for moment, note in pairwise(items)
        if isinstance(moment, Moment) and isinstance(note, str)
        if moment.gist.subject == (moment.who,) and note.startswith(tuple(moment.who.split()))
        if moment.fall == "fled" or (moment.kind == "feat" and not moment.fall)
    }
    return [each for each in items if id(each) not in repeats]


def _worded(items: list[Moment | str], moments: Moments) -> Iterator[str]:
    for is_text, run in groupby(items, lambda each: isinstance(each, str)):
        if is_text:
            yield from map(str, run)
        else:
            yield moments.text(*(each.clauses for each in run if isinstance(each, Moment)))


def _plight(who: Combatant) -> Iterator[str]:
    if not who.standing:
        yield from (
            [_SHAPES[shape_of(who)]] if who.status == "fled" and shape_of(who) in _SHAPES else ()
        )
        yield _OUT.get(who.status) or state_words(who.status).removeprefix("is ")
        return
    worries = list(_worries(who))
    if who.health.damage:
        yield _SHAPES.get(shape_of(who), "scratched" if worries else "only scratched")
    yield from worries


def _worries(who: Combatant) -> Iterator[str]:
    blood = who.left("blood")
    if who.sheet.kind == "vampire" and blood is not None and blood <= _LITTLE_BLOOD:
        yield "low on blood" if blood else "out of blood"
    lasting = (state_words(x) for x in who.afflictions if x not in _PASSING)
    yield from (x.removeprefix("is ").replace("has ", "left with ", 1) for x in lasting)
