"""A fight in one line: what decided it, and what it cost the players."""

from attrs import evolve

from combatlog.recap.contents.ending import surrendered
from combatlog.recap.contents.highlights.moment import WEIGHTS, Moment
from combatlog.recap.contents.highlights.moments import Moments
from combatlog.story.narrator.writing import Clause, Link

_LONGEST_DEED = 40  # characters of a player's own


def headline(moments: Moments) -> str:
    if not (moments.record.turns and moments.record.state.characters):
        return ""
    falls = _of_the_falls(moments)
    clauses = [*falls, *_giving_up(falls, moments)] or _of_the_wounds(moments)
    return moments.text(clauses).removesuffix(".") if clauses else "Nobody falls"


def _giving_up(told: list[Clause], moments: Moments) -> list[Clause]:
    """The last of a side, unless they have been `told` of with a beaten mob."""
    standing = [who for who in moments.record.state.characters.values() if who.standing]
    fighting = {who.side for who in standing if not who.has_surrendered}
    named = {name for clause in told for name in clause.subject}
    party = tuple(who.name for who in standing if who.side not in fighting)
    if not party or (named.issuperset(party) and all(map(moments.voice.cast.mob_of, party))):
        return []
    return [Clause(party, moments.voice.words("deeds.surrenders", party))]


def _of_the_falls(moments: Moments) -> list[Clause]:
    everyone, ours = moments.record.state.everyone, moments.ours
    lasting = {x.who: x for x in moments.every if x.fall and not everyone[x.who].standing}
    # Of equals the last, since that is the one that ended it.
    falls = sorted(lasting.values(), key=lambda x: (-x.weight, -moments.places[id(x.event)]))
    lost = [each for each in falls if each.who in moments.played]
    won = [each for each in falls if everyone[each.who].side not in ours]
    if not lost:
        return _victory(won, moments) if won else [each.gist for each in falls[:1]]
    avengers = [x.by for x in won if x.who == lost[0].by and x.by and everyone[x.by].standing]
    if avengers and lost[0].fall == "dead":
        return [_cost(lost, moments), moments.voice.plainly("gists.takes-revenge", avengers[0])]
    if won and not ours.isdisjoint(moments.record.state.sides_fighting()):
        return _dearly_bought(_victory(won, moments)[0], lost, moments)
    return _defeat(lost, moments)


def _dearly_bought(victory: Clause, lost: list[Moment], moments: Moments) -> list[Clause]:
    fate = _fate(lost, moments)
    if lost[0].fall == "dead":
        cost = moments.voice.words("headlines.cost", target=fate.subject, liking=["target's"])
        return [evolve(victory, words=[*victory.words, ", ", *cost])]
    too = [" too"] * (fate.words == victory.words)
    return [victory, evolve(fate, words=[*fate.words, *too], link=Link.BUT)]


def _defeat(lost: list[Moment], moments: Moments) -> list[Clause]:
    """A flight is not set beside a friend's fall, where it would seem to be from the friend."""
    fallen = [each for each in lost if each.fall != "fled"] or lost
    others = [each for each in fallen if each.fall != fallen[0].fall]
    *first, last = (_cost(each, moments) for each in (fallen, others) if each)
    if len(fallen) < len(lost) and moments.ours.isdisjoint(moments.record.state.sides_fighting()):
        last = evolve(last, words=[*last.words, ", ", *moments.voice.words("headlines.lost")])
    return [*first, last]


def _victory(won: list[Moment], moments: Moments) -> list[Clause]:
    """A mob is not beaten by the fall of one of it."""
    cast, words = moments.voice.cast, moments.voice.words
    named = [each for each in won if not cast.mob_of(each.who)]
    mob = tuple(each.who for each in reversed(won) if cast.mob_of(each.who))
    yielded = sorted(surrendered(moments.record) - {*mob})
    mob += tuple(name for name in yielded if mob and cast.are_as_one([mob[0], name]))
    rout = [Clause(mob, words("headlines.routed", mob))] if len(mob) > 1 else []
    is_over = len(moments.record.state.sides_fighting()) == 1
    if not named:
        victors = {each.by for each in won}
        if len(victors) == 1 and (victor := won[0].by) and rout:
            return [moments.voice.plainly("headlines.routs", victor, *mob)]
        return rout or [won[0].gist]
    first = named[0]
    opener = words("headlines.hurt") if first.odds == "hurt" else []
    if frenzy := _frenzy_behind(first, moments):
        return [frenzy.gist, first.gist]
    return [evolve(first.gist, opener=opener), *(_besides(first, moments) or rout * is_over)]


def _frenzy_behind(fall: Moment, moments: Moments) -> Moment | None:
    """It matters which came first."""
    places = moments.places
    own = (x for x in moments.every if x.kind == "frenzy" and x.who == fall.by and not x.by)
    return next((x for x in own if places[id(x.event)] < places[id(fall.event)]), None)


def _cost(lost: list[Moment], moments: Moments) -> Clause:
    """By whose hand, if only one came off worst."""
    is_alone = sum(each.fall == lost[0].fall for each in lost) == 1
    return lost[0].gist if is_alone else _fate(lost, moments)


def _fate(lost: list[Moment], moments: Moments) -> Clause:
    worst = lost[0].fall
    party = tuple(each.who for each in reversed(lost) if each.fall == worst)
    return Clause(party, moments.voice.words(f"fates.{worst}", party))


def _besides(decisive: Moment, moments: Moments) -> list[Clause]:
    """Something else that the players will remember it by."""
    kinds = ("rescue", "frenzy", "last blood")
    drama = [x for x in moments.every if x.kind in kinds and x.who in moments.played]
    if decisive.sequel:
        return [decisive.sequel]
    kindnesses = (x for x in moments.every if x.sort == "kindness" and x.who in moments.played)
    drama += [x for x in kindnesses if len(moments.voice.spelt(x.gist.words)) <= _LONGEST_DEED]
    return [max(drama, key=lambda each: each.weight).gist] if drama else []


def _of_the_wounds(moments: Moments) -> list[Clause]:
    of_others = (each for each in moments.every if each.kind != "feat" or each.who != each.by)
    events = [each for each in of_others if each.weight >= WEIGHTS["a hold"]]
    if not events:
        return []
    top = max(events, key=lambda each: each.weight)
    rallies = [evolve(x.gist, link=Link.BUT) for x in moments.rallies_from(top)]
    return [top.gist, *rallies]
