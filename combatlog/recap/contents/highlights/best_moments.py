"""The best thing that each player's character did."""

from typing import NamedTuple

from attrs import evolve

from combatlog.recap.contents.ending import onlookers
from combatlog.recap.contents.highlights.moment import Moment
from combatlog.recap.contents.highlights.moments import Moments
from combatlog.story.narrator.cast import number_words
from combatlog.story.narrator.phrasebook import Words
from combatlog.words import gerund
from combatlog_events.base import Outcome
from combatlog_events.outcomes import Wounded
from combatlog_projections.state import Combatant

_FOR_EACH_MORE = 1.5  # of a mob, felled by the same hand


class BestMoment(NamedTuple):
    who: str
    text: str
    event: Outcome | None


def best_moments(moments: Moments) -> list[BestMoment]:
    best, record = finest(moments), moments.record
    by_a_foe_last = sorted(record.every(Wounded), key=lambda x: x.by not in (None, x.who))
    wounds = {each.who: each for each in by_a_foe_last}
    played = (x for x in record.state.everyone.values() if x.name in moments.played)
    return [
        BestMoment(who.name, _as_a_title(best[who.name], moments), best[who.name].event)
        if who.name in best
        else BestMoment(who.name, _for_want_of_a_feat(who, wounds.get(who.name), moments), None)
        for who in (played if record.turns else ())
    ]


def _for_want_of_a_feat(who: Combatant, wound: Wounded | None, moments: Moments) -> str:
    foe = (wound.by,) if wound and wound.by and wound.by != who.name else ()
    if who.standing:
        key = "survives" if wound or who.health.damage else "unscathed"
    else:
        key = "escapes" if who.status == "fled" else "faces"
    doing = _doing(moments.voice.words(f"gists.{key}", target=foe, liking=["target"]), moments)
    return f"{doing[0].upper()}{doing[1:]}."


def finest(moments: Moments) -> dict[str, Moment]:
    """By whose it is. Harm that is done to a friend or a bystander is nobody's best."""
    everyone, theirs = moments.record.state.everyone, dict[str, list[Moment]]()
    bystanders = onlookers(moments.record)
    for moment in moments.every:
        by, who = everyone.get(moment.by or ""), everyone.get(moment.who)
        is_kind = moment.who == moment.by or (moment.kind == "rescue" and not moment.fall)
        is_a_foe = by and who and who.side != by.side and who.side not in bystanders
        if by and by.name in moments.played and (is_kind or is_a_foe):
            theirs.setdefault(by.name, []).append(moment)
    return {
        name: max([*each, *tallies(each, moments)], key=lambda moment: moment.weight)
        for name, each in theirs.items()
    }


def tallies(own: list[Moment], moments: Moments, key: str = "gists.tally") -> list[Moment]:
    """Several of a mob who fell to one hand, as one feat."""
    cast = moments.voice.cast
    falls = {x.who: x for x in own if x.fall not in (None, "fled") and cast.mob_of(x.who)}
    if len(falls) < 2:
        return []
    last = list(falls.values())[-1]
    mob = cast.mob_of(last.who)
    foes = f"{number_words(len(falls))} {mob.plural if mob and cast.are_as_one(falls) else 'foes'}"
    gist = moments.voice.plainly(key, last.by or "", foes=foes)
    weight = max(x.weight for x in falls.values()) + _FOR_EACH_MORE * (len(falls) - 1)
    return [evolve(last, weight=weight, gist=gist, means=[], sequel=None, odds=None)]


def _as_a_title(moment: Moment, moments: Moments) -> str:
    """`Bringing down Marlowe with a kick, while badly hurt.`"""
    title = " and ".join(_doing(clause.words, moments) for clause in moment.clauses)
    odds = moments.voice.words(f"odds.{moment.odds}")
    return f"{title[0].upper()}{title[1:]}{', ' * bool(odds)}{moments.voice.spelt(odds)}."


def _doing(words: Words, moments: Moments) -> str:
    verb, space, rest = moments.voice.spelt(words).partition(" ")
    return f"{gerund(verb)}{space}{rest}"
