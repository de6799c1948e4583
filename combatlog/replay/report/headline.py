"""A verdict's first sentence: what would have changed for the players' characters."""

from collections.abc import Iterator, Mapping, Sequence, Set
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
    "stays down": "stayed down",
    "flees": "fled",
    "stands": "stayed up",
}


def of_a_fight(fight: Reckoning, contest: Contest) -> str:
    changes = _changes([fight]) or _wounds([fight])
    if fight.is_broken_off and fight.record_ends.undecided.value >= 0.5:
        told = {x.name for x in fight.changes() if x.chance >= _WORTH_TELLING}
        deaths = _further_deaths(fight)
        risks = [*_risks(fight, contest, told | deaths.keys())]
        onward = _and_then([*_alike(deaths), *risks], _winner(fight, fight.played_on))
        if not fight.has_a_record:
            return onward
        return f"{changes or _no_change([fight])}; had it gone on, {onward}"
    risks = [] if changes else [*_risks(fight, contest)]
    otherwise = f"; with other dice, {' and '.join(risks)}" * bool(risks)
    winner = _winner(fight, fight.counted)
    onward = ", played on," * (fight.goes_on and fight.record_ends.undecided.value >= 0.5)
    return f"{changes or _no_change([fight])}, and{onward} {winner}{otherwise}"


def of_a_night(fights: Sequence[Reckoning]) -> str:
    changes = _changes(fights) or _wounds(fights) or _no_change(fights)
    upsets = [
        f"{_winner(x, x.counted)} in {x.fight}"
        for x in fights
        if not x.is_broken_off and _keeps_its_winner(x) < 0.6
    ]
    return "; ".join([changes, *upsets[:_MOST_NAMED]])


def _and_then(clauses: Sequence[str], winner: str) -> str:
    """Somebody who is a side by themselves is not named twice running."""
    side, would, rest = winner.partition(" would ")
    if would and clauses and clauses[-1].startswith((f"{side} would ", f"{side} might ")):
        winner = f"would {rest}"
    return ", and ".join([*clauses, winner])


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
    words = {}
    for name, change in told.items():
        where = f" in {change.fight}" * (len(fights) > 1 and change.fate not in ("dies", "lives"))
        words[name] = _would_have(change) + where + " as it went on" * _is_invented(change)
    return listed(_alike(words))


def _is_invented(change: Change) -> bool:
    """Whether the turns that were really played could not be said to bring it about."""
    is_less_sure = probably(change.chance) and not probably(change.on_record)
    return bool(is_less_sure) or change.on_record < _WORTH_TELLING


def _further_deaths(fight: Reckoning) -> dict[str, str]:
    deaths = (x for x in fight.changes(fight.played_on) if x.fate == "dies" and _is_invented(x))
    return {x.name: _would_have(x) for x in deaths if x.chance >= _WORTH_TELLING}


def _alike(words: Mapping[str, str]) -> list[str]:
    """Those of whom the same is said share a clause."""
    groups: dict[str, list[str]] = {}
    for name, said in words.items():
        groups.setdefault(said, []).append(name)
    return [f"{_names(names)} {said}" for said, names in groups.items()][:_MOST_NAMED]


def _would_have(change: Change) -> str:
    if how_surely := probably(change.chance):
        return f"would {how_surely} have {_FATES[change.fate]}"
    return f"might have {_FATES[change.fate]} ({rough(change.chance)})"


def _wounds(fights: Sequence[Reckoning]) -> str:
    """Of those who would be up and about either way. Later fights may only inherit a wound."""
    words: dict[str, str] = {}
    for fight in _of_the_players(fights):
        for who in (each for each in fight.leads if each.standing):
            if abs(more := fight.levels_more(who)) >= TELLING_LEVELS:
                how = "hurt worse" if more > 0 else "less hurt"
                where = f" in {fight.fight}" * (len(fights) > 1)
                words.setdefault(who.name, f"would have been {how}{where}")
    return listed(_alike(words))


def _no_change(fights: Sequence[Reckoning]) -> str:
    players = [who.name for x in fights for who in x.leads if who.sheet.player]
    who = _names(list(dict.fromkeys(players))) if players else "anybody"
    return f"little would have changed for {who}"


def _risks(fight: Reckoning, contest: Contest, told: Set[str] = frozenset()) -> Iterator[str]:
    """Where there is nothing on record to compare with, the two rulesets are compared."""
    leads = {who.name for who in fight.leads if who.sheet.player} - told
    for sign, how in ((1, "more"), (-1, "less")):
        names = [
            name
            for (what, name), by in contest.differences.items()
            if what == "falls" and name in leads and by.value * sign > 0
        ]
        if names:
            yield f"{_names(names)} would have been {how} likely to go down"


def _winner(fight: Reckoning, odds: Odds) -> str:
    side, standing = fight.side, fight.played.sides_fighting()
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
    standing = fight.played.sides_fighting()
    return fight.counted.wins(standing[0]).value if len(standing) == 1 else 1


def _of_the_players(fights: Sequence[Reckoning]) -> Sequence[Reckoning]:
    """Those that a player's character is in, if any is."""
    return [x for x in fights if any(who.sheet.player for who in x.leads)] or fights


def _names(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED + 1:
        return listed(names)
    return listed([*names[:_MOST_NAMED], counted(len(names) - _MOST_NAMED, "other")])
