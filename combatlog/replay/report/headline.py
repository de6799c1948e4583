"""A verdict's first sentence: what would have changed for the players' characters."""

from collections.abc import Iterator, Sequence
from typing import get_args

from combatlog.replay.answers.contest import Contest
from combatlog.replay.answers.reckoning import Change, Fate, Reckoning
from combatlog.replay.report.figures import probably, rough, side_words
from combatlog.replay.sampling.odds import Odds
from combatlog.tactics.playing import MOST_TURNS
from combatlog.words import counted, listed

_WORTH_TELLING = 0.2
TELLING_LEVELS = 1.5
_MOST_NAMED = 4
_FATES: dict[Fate, str] = {
    "dies": "died",
    "lives": "lived",
    "falls": "gone down",
    "stands": "stayed up",
}


def of_a_fight(fight: Reckoning, contest: Contest) -> str:
    changes = _changes([fight]) or _wounds([fight])
    if fight.is_broken_off and fight.record_ends.undecided.value >= 0.5:
        onward = ", and ".join([*_risks(fight, contest), _winner(fight, fight.played_on)])
        if not fight.has_a_record:
            return onward
        return f"{changes or _no_change([fight])}; had it gone on, {onward}"
    risks = "" if changes else " and ".join(_risks(fight, contest))
    otherwise = f"; with other dice, {risks}" * bool(risks)
    return f"{changes or _no_change([fight])}, and {_winner(fight, fight.counted)}{otherwise}"


def of_a_night(fights: Sequence[Reckoning]) -> str:
    changes = _changes(fights) or _wounds(fights) or _no_change(fights)
    upsets = [
        f"{_winner(x, x.counted)} in {x.fight}"
        for x in fights
        if not x.is_broken_off and _keeps_its_winner(x) < 0.6
    ]
    return "; ".join([changes, *upsets[:_MOST_NAMED]])


def _changes(fights: Sequence[Reckoning]) -> str:
    """Each character once, by what is likely before what is possible, and then the gravest."""
    fates = get_args(Fate)
    changes = [x for fight in _of_the_players(fights) for x in fight.changes()]
    # Deaths add up over a night; but a fall is told of the first fight that has it.
    changes.sort(key=lambda x: -x.chance if x.fate == "dies" else 0)
    changes.sort(key=lambda x: (not probably(x.chance), fates.index(x.fate)))
    told: dict[str, Change] = {}
    for change in changes:
        if change.chance >= _WORTH_TELLING:
            told.setdefault(change.name, change)
    groups: dict[str, list[str]] = {}
    for change in told.values():
        where = f" in {change.fight}" * (len(fights) > 1 and change.fate in ("falls", "stands"))
        groups.setdefault(_would_have(change) + where, []).append(change.name)
    clauses = [f"{_names(names)} {words}" for words, names in groups.items()]
    return listed(clauses[:_MOST_NAMED])


def _would_have(change: Change) -> str:
    if how_surely := probably(change.chance):
        return f"would {how_surely} have {_FATES[change.fate]}"
    return f"might have {_FATES[change.fate]} ({rough(change.chance)})"


def _wounds(fights: Sequence[Reckoning]) -> str:
    """The largest change, of somebody who would be up and about either way."""
    hurt = [(x, who) for x in _of_the_players(fights) for who in x.leads if who.standing]
    fight, who = max(hurt, key=lambda x: abs(x[0].levels_more(x[1])), default=(None, None))
    if not (fight and who) or abs(more := fight.levels_more(who)) < TELLING_LEVELS:
        return ""
    how = "hurt worse" if more > 0 else "less hurt"
    where = f" in {fight.fight}" * (len(fights) > 1)
    return f"{who.name} would have been {how}{where}"


def _no_change(fights: Sequence[Reckoning]) -> str:
    players = [who.name for x in fights for who in x.leads if who.sheet.player]
    who = _names(list(dict.fromkeys(players))) if players else "anybody"
    return f"little would have changed for {who}"


def _risks(fight: Reckoning, contest: Contest) -> Iterator[str]:
    """Where there is nothing on record to compare with, the two rulesets are compared."""
    leads = {who.name for who in fight.leads if who.sheet.player}
    for sign, how in ((1, "more"), (-1, "less")):
        names = [
            name
            for (what, name), by in contest.differences.items()
            if what == "falls" and name in leads and by.value * sign > 0
        ]
        if names:
            yield f"{_names(names)} would have been {how} likely to go down"


def _winner(fight: Reckoning, odds: Odds) -> str:
    side, standing = fight.side, fight.played.sides_standing()
    wins, undecided = odds.wins(side).value, odds.undecided.value
    really = None if len(standing) > 1 else "won" if side in standing else "lost"
    for chance, end in ((wins, "won"), (1 - wins - undecided, "lost")):
        if how_surely := probably(chance):
            same = " all the same" * (end == really)
            return f"{side_words(side, fight.played)} would {how_surely} have {end}{same}"
    if undecided >= 0.5:
        return f"it would probably have dragged on for over {MOST_TURNS} more turns"
    return "it could have gone either way"


def _keeps_its_winner(fight: Reckoning) -> float:
    standing = fight.played.sides_standing()
    return fight.counted.wins(standing[0]).value if len(standing) == 1 else 1


def _of_the_players(fights: Sequence[Reckoning]) -> Sequence[Reckoning]:
    """Those that a player's character is in, if any is."""
    return [x for x in fights if any(who.sheet.player for who in x.leads)] or fights


def _names(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED + 1:
        return listed(names)
    return listed([*names[:_MOST_NAMED], counted(len(names) - _MOST_NAMED, "other")])
