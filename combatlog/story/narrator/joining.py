"""Beats that are told as one: a run of misses, a volley of blows, a mob that does one thing."""

from attrs import evolve

from combatlog.story.narrator.beats import Beat
from combatlog.story.narrator.cast import Cast
from combatlog.story.narrator.fortunes import Fortune
from combatlog_projections.hostility import gives_up

_MOST_TARGETS = 4
# So that a crowd costs no more for each: the beats that one may be moved past, and be joined to.
_FURTHEST, _MOST_JOINED = 20, 24


def joined(beats: list[Beat], cast: Cast) -> list[Beat]:
    """A beat is moved up to its like only past those that it has no bearing on, nor they on it."""
    told: list[Beat] = []
    for beat in beats:
        is_next = True
        for place in range(len(told) - 1, max(len(told) - _FURTHEST, 0) - 1, -1):
            earlier = told[place]
            if len(earlier.parts) < _MOST_JOINED and _go_together(
                earlier, beat, cast, is_next=is_next
            ):
                told[place] = _as_one(earlier, beat)
                break
            if earlier.is_given or _are_bound(earlier, beat):
                told.append(beat)
                break
            is_next &= not (earlier.is_attack or earlier.news)
        else:
            told.append(beat)
    return told


def _go_together(one: Beat, other: Beat, cast: Cast, *, is_next: bool) -> bool:
    if one.is_secret != other.is_secret or not (_is_plain(one) and _is_plain(other)):
        return False
    reasons = {each.label for each in (*one.fortunes, *other.fortunes)}
    if any(reasons) and (len(reasons) > 1 or one.deed or other.deed):
        return False
    if one.deed is None or other.deed is None:
        return is_next and one.deed is other.deed and _are_apart(one, other)
    are_as_one = cast.are_as_one((*one.by, *other.by))
    are_allies = len({who.side for who in (*one.actors, *other.actors)}) == 1
    if one.is_fruitless and other.is_fruitless:
        is_mutual = (one.by, one.at) == (other.at, other.by)
        is_a_flurry = not cast.are_as_one(one.by)  # and one to a turn is enough
        return are_as_one or (are_allies and (is_next or is_a_flurry)) or (is_next and is_mutual)
    if one.deed.verb == "shifts":  # a pack changes together
        forms = {tuple(each.after.form for each in x.news[-1:]) for x in (one, other)}
        are_as_one |= are_allies
        are_as_one &= len(forms) == 1
    is_alike = are_as_one and all(
        getattr(one.deed, x) == getattr(other.deed, x) for x in ("verb", "word", "gear")
    )
    if is_alike and one.is_attack:
        return _is_one_onslaught(one, other)
    if not is_alike or one.at != other.at:
        return False
    has_failed = [bool(x.own_roll and not x.own_roll.successes) for x in (one, other)]
    has_one_wording = one.deed.verb not in ("acts", "rolls", "uses") or gives_up(one.deed)
    is_a_crowd = other.by[0] not in one.by and has_one_wording
    return (
        is_a_crowd
        and not any(has_failed)
        and bool(one.news) == bool(other.news)
        and _are_apart(one, other)
    )


def _is_plain(beat: Beat) -> bool:
    """Whatever has words of the table's own is told by itself."""
    return not (beat.is_given or beat.labels or beat.arrivals or beat.blast or beat.ripostes)


def _is_one_onslaught(one: Beat, other: Beat) -> bool:
    """Blows at one target; or a mob's at a few, so long as nobody falls to them."""
    targets = {*one.at, *other.at}
    is_a_mob = len({*one.by, *other.by}) > 1 and len(targets) <= _MOST_TARGETS
    is_a_skirmish = is_a_mob and not any(each.fall for each in (*one.news, *other.news))
    return (len(targets) == 1 or is_a_skirmish) and all(map(_is_a_simple_blow, (one, other)))


def _is_a_simple_blow(beat: Beat) -> bool:
    only_hurts = all(
        not (x.healed or x.fall == "staked" or "held" in x.gained)
        if x.who in beat.at
        else not (x.wounds or x.fall)
        for x in beat.news
    )
    return only_hurts and bool(beat.blows) and not any(blow.place for blow in beat.blows)


def _are_apart(one: Beat, other: Beat) -> bool:
    told = [{x.who for x in each.fortunes if x.is_news or x.label} for each in (one, other)]
    return told[0].isdisjoint(told[1])


def _are_bound(one: Beat, other: Beat) -> bool:
    """Whether the order in which they happened matters."""
    befell = [{*x.arrivals, *(each.who for each in x.news)} for x in (one, other)]
    is_aimed = befell[0] & {*other.at} or befell[1] & {*one.at}
    return bool(is_aimed or one.touched & other.touched)


def _as_one(one: Beat, other: Beat) -> Beat:
    fortunes = list(one.fortunes)
    for fortune in other.fortunes:
        places = [at for at, each in enumerate(fortunes) if each.who == fortune.who]
        if places and one.is_attack:
            fortunes[places[-1]] = _followed_by(fortunes[places[-1]], fortune)
        else:
            fortunes.append(fortune)
    return evolve(
        one,
        parts=one.parts + other.parts,
        actors=one.actors + other.actors,
        targets=one.targets + other.targets,
        blows=one.blows + other.blows,
        fortunes=fortunes,
    )


def _followed_by(one: Fortune, other: Fortune) -> Fortune:
    courage = one.courage if other.courage is None else other.courage
    events, rages = one.events + other.events, one.rages or other.rages
    return evolve(one, after=other.after, events=events, courage=courage, rages=rages)
