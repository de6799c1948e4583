"""The moments that a table talks about afterwards."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal

from attrs import evolve, frozen

from combatlog.recap.contents.highlights.best_moments import tallies
from combatlog.recap.contents.highlights.luck import stroke_of
from combatlog.recap.contents.highlights.moment import WEIGHTS, Kind, Moment
from combatlog.recap.contents.highlights.moments import Moments
from combatlog.story.narrator.writing import Clause
from combatlog_events.base import Outcome

_MOST = 6
_FEWEST = 2
_LEAST_WEIGHT = WEIGHTS["fled"] - 1  # an enemy who runs, unprompted
_LABELS = {"fled": "Flight", "staked": "Staking", "last blood": "The last blood"}
_FALLS = {"dead": "Death", "torpor": "Torpor"}


@frozen
class TurningPoint:
    kind: Kind | Literal["luckiest roll", "unluckiest roll", "largest swing"]
    event: Outcome
    who: str
    text: str
    chance: float | None = None
    fall: str | None = None

    @property
    def label(self) -> str:
        if self.kind == "fell":
            return _FALLS.get(self.fall or "", "Down")
        return _LABELS.get(self.kind, self.kind.capitalize())

    @property
    def when(self) -> str:
        return f"turn {self.event.turn}" if self.event.turn else "before the fight"


def turning_points(moments: Moments, also: Iterable[TurningPoint] = ()) -> list[TurningPoint]:
    """In the order that they happened."""
    points = [
        TurningPoint(x.kind, x.event, x.who, moments.text(x.clauses), fall=x.fall)
        for x in dramatic(moments)
    ]
    points += [*_luck(moments), *also]
    return sorted(points, key=lambda point: moments.places[id(point.event)])


def dramatic(moments: Moments) -> list[Moment]:
    """The weightiest, first to last. One who is struck down and then killed falls once."""
    once: dict[tuple[str, str], Moment] = {}
    for moment in moments.every:
        if moment.kind in ("fell", "fled"):
            once["fall", moment.who] = moment
        elif moment.kind != "feat":
            is_a_friends = moment.kind == "frenzy" and moment.by
            once.setdefault(("turned on" if is_a_friends else moment.kind, moment.who), moment)
    mobbed = moments.voice.cast.mob_of
    of_note = (x for x in once.values() if x.kind == "rescue" or not mobbed(x.who))
    apt = sorted(of_note, key=lambda each: -each.weight)
    weighty = [each for each in apt if each.weight >= _LEAST_WEIGHT]
    # Whatever befalls the players' own is kept, however much else there is.
    chosen = [x for at, x in enumerate(weighty) if at < _MOST or x.who in moments.played]
    chosen += _next_best(moments, apt, any_fall=not chosen)[: max(_FEWEST - len(chosen), 0)]
    return _together(sorted(chosen, key=lambda each: moments.places[id(each.event)]), moments)


def _next_best(moments: Moments, apt: list[Moment], *, any_fall: bool) -> list[Moment]:
    """Where nobody of note has fallen: the worst blow, and those who did most against a mob."""
    hands: dict[str, list[Moment]] = {}
    for moment in moments.every:
        if moment.by and moment.fall and moments.voice.cast.mob_of(moment.who):
            hands.setdefault(moment.by, []).append(moment)
    tally = "gists.tally-so-far"
    feats = [(tallies(own, moments, tally) or own)[-1] for own in hands.values() if any_fall]
    blows = [each for each in apt if each.kind == "worst blow"]
    return sorted([*feats, *blows[:1]], key=lambda each: -each.weight)


def _together(chosen: list[Moment], moments: Moments) -> list[Moment]:
    """Those who flee at once are one turning point."""

    def occasion(moment: Moment) -> object:
        return moment.event.turn if moment.kind == "fled" and not moment.by else id(moment)

    told = []
    for _, run in groupby(chosen, occasion):
        first, *rest = run
        party = tuple(each.who for each in (first, *rest))
        gist = Clause(party, moments.voice.words("fates.fled", party)) if rest else first.gist
        told.append(evolve(first, gist=gist))
    return told


def _luck(moments: Moments) -> Iterator[TurningPoint]:
    eventful = (beat for beat in moments.beats if beat.blows or beat.news)
    strokes = [x for beat in eventful for roll in beat.rolls if (x := stroke_of(roll, beat))]
    # Nobody remembers how hard one of a mob was hit.
    mobbed = moments.voice.cast.mob_of
    strokes = [
        x for x in strokes if not mobbed((x.other or "") if x.what == "blow" else x.roll.actor)
    ]
    for is_good in (True, False):
        if alike := [each for each in strokes if each.is_good == is_good]:
            roll, chance, _, what, other = min(alike, key=lambda each: each.chance)
            odds = f"{float(f'{1 / chance:.2g}'):,.0f}"
            clause = moments.voice.plainly(
                f"luck.{what}", roll.actor, *filter(None, [other]), odds=odds
            )
            kind: Literal["luckiest roll", "unluckiest roll"]
            kind = "luckiest roll" if is_good else "unluckiest roll"
            yield TurningPoint(kind, roll, roll.actor, moments.text([clause]), chance)
