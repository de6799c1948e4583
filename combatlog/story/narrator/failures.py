"""Wording a run of attacks that came to nothing."""

from collections.abc import Iterator

from attrs import evolve

from combatlog.story.narrator.beats import Beat
from combatlog.story.narrator.voice import Voice
from combatlog.story.narrator.wielding import Wielding
from combatlog.story.narrator.writing import Clause, Link

_MOST_TARGETS_NAMED = 2


def run_of_failures(beat: Beat, voice: Voice) -> Iterator[Clause]:
    cast, targets = voice.cast, tuple(dict.fromkeys(blow.target for blow in beat.blows))
    has_one_weapon = len({getattr(part.line, "gear", ()) for part in beat.parts}) == 1
    is_one_attacker = cast.are_as_one(beat.by) and has_one_weapon
    if set(targets) == set(beat.by) and len(targets) == 2:
        yield voice.clause("blows.trade", beat.by, link=Link.THEN)
    elif is_one_attacker and len(cast.each_called(targets)) <= _MOST_TARGETS_NAMED:
        yield from _again_and_again(Wielding(beat, voice, targets))
    elif cast.are_as_one(targets) and set(targets).isdisjoint(beat.by):
        key = "blows.miss-on" if _have_all_missed(beat) else "blows.fail-on"
        yield voice.clause(key, beat.by, targets, link=Link.THEN)
    else:
        yield _flurry(beat, voice)


def _again_and_again(wielding: Wielding) -> Iterator[Clause]:
    beat, voice, targets = wielding.beat, wielding.voice, wielding.targets
    many, is_alone = len(beat.blows), len(beat.by) == 1
    times = many if is_alone and len(targets) == 1 else 1
    yield wielding.clause("tries" if is_alone else "together", times=times)
    if len(targets) == 1 and all(blow.result == "avoided" for blow in beat.blows):
        yield voice.clause("blows.evades-all", targets, link=Link.BUT)
    elif not _have_all_missed(beat):
        yield voice.clause("blows.in-vain", beat.by, link=Link.BUT)
    elif is_alone:
        yield voice.clause("blows.both-miss" if many == 2 else "blows.all-miss", beat.by)
    else:
        yield voice.clause("blows.misses", beat.by, link=Link.BUT)


def _flurry(beat: Beat, voice: Voice) -> Clause:
    if len(beat.by) == 1:
        return voice.clause("blows.lays-about", beat.by, link=Link.THEN)
    if _have_all_missed(beat):
        key = "blows.both-attack" if len(beat.by) == 2 else "blows.all-attack"
        return voice.clause(key, beat.by, link=Link.APART)
    return evolve(voice.clause("blows.flurry", beat.by), opener=voice.words("blows.flurry-by"))


def _have_all_missed(beat: Beat) -> bool:
    return all(blow.result in ("missed", "botched") for blow in beat.blows)
