"""A verdict in a Storyteller's words."""

from typing import NamedTuple

from combatlog.replay.answers.verdict import MOST_RUNS, Lack, Verdict
from combatlog.replay.report.phrases import phrase
from combatlog.replay.sampling.odds import Odds
from combatlog.tactics.playing import MOST_TURNS
from combatlog.words import counted, listed, side_wins
from combatlog_projections.record import Record
from combatlog_projections.state import State

_FRACTIONS = (
    (1.25, "more than the whole difference, as other rules pull the other way"),
    (0.995, "all of the difference"),
    (0.85, "nearly all of the difference"),
    (0.71, "about three quarters of the difference"),
    (0.58, "about two thirds of the difference"),
    (0.42, "about half of the difference"),
    (0.29, "about a third of the difference"),
    (0.2, "about a quarter of the difference"),
    (0, "a small part of the difference"),
)
_TOO_MUCH = 1.1  # for two shares to come to, with no word of why
_NO_CAUSE = "The cause", "no one rule stands out from the noise"
_LACKS: dict[Lack, str] = {
    "sides": "it needs to know who is on which `side`",
    "enemy": "everybody is on one side",
    "time": "this fight is too long for its budget of rolls; --runs N --finish takes the time",
}


class Said(NamedTuple):
    title: str
    answer: str
    lines: tuple[tuple[str, str], ...] = ()  # each with its label

    @property
    def lacks_a_cause(self) -> bool:
        return _NO_CAUSE in self.lines

    @property
    def headline(self) -> str:
        return f"Under {self.title} {self.answer}."

    def __str__(self) -> str:
        return "\n".join([self.headline, *(f"{label}: {words}" for label, words in self.lines)])


def said(verdict: Verdict | Lack, title: str, played: Record, *, own_rules: bool) -> Said:
    if isinstance(verdict, str):
        return Said(title, f"there is no verdict: {_LACKS[verdict]}")
    state, side = played.state, verdict.side
    lines = [("With the dice that fell", _same_dice(verdict, state))]
    any_dice = f"{side_wins(side)} {rough(verdict.any_dice.wins(side).value)}"
    if own_rules:
        lines.append(("With any dice", f"{any_dice}; these are the rules that it was played by"))
    else:
        own = played.opening.rules + " as played" * title.startswith(played.opening.rules)
        any_dice += f", against {rough(verdict.original_any_dice.wins(side).value)} under {own}"
        lines += [("With any dice", any_dice + _other_difference(verdict)), *_causes(verdict)]
    if len(state.sides_standing()) > 1:
        lines.append(("As recorded", "it stops undecided, so its end is invented"))
    if verdict.runs < MOST_RUNS / 4:
        lines.append(("Only roughly", f"a fight this long gets {counted(verdict.runs, 'run')}"))
    return Said(title, _outlook(verdict.same_dice, side, state), tuple(lines))


def side_words(side: str, state: State) -> str:
    """`the coterie`; but `Allen`, and `the Sabbat` only if it was written so."""
    bare = side in state.characters or not side.islower() or side.startswith("the ")
    return side if bare or len(side) < 3 else f"the {side}"


def rough(chance: float) -> str:
    """In whole points, as a few hundred runs can tell no finer."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def share_words(share: float) -> str:
    return next(words for least, words in _FRACTIONS if abs(share) >= least)


def usual_words(verdict: Verdict) -> str:
    share = rough(verdict.typical.share)
    return f"in {share} of {verdict.runs} runs the same people stand, fall and die"


def _outlook(odds: Odds, side: str, state: State) -> str:
    who, wins, undecided = side_words(side, state), odds.wins(side).value, odds.undecided.value
    standing = state.sides_standing()
    really = None if len(standing) > 1 else "won" if side in standing else "lost"
    for chance, end in ((wins, "won"), (1 - wins - undecided, "lost")):
        if chance >= 0.6:
            how_surely = "almost surely" if chance >= 0.95 else "probably"
            return f"{who} would {how_surely} have {end}{' all the same' * (end == really)}"
    if undecided >= 0.5:
        return f"it would probably have dragged on for over {MOST_TURNS} more turns"
    return "it could have gone either way"


def _same_dice(verdict: Verdict, state: State) -> str:
    odds, side = verdict.same_dice, verdict.side
    parts = [f"{side_wins(side)} {rough(odds.wins(side).value)}"]
    if odds.undecided.value >= 0.05:
        parts.append(f"undecided {rough(odds.undecided.value)}")
    # Whoever of that side is most at risk; or, if none is, whoever else.
    people = (x for x in odds.characters if state.characters[x].sheet.kind != "creature")
    at_risk = [name for name in people if odds.characters[name].falls.value]
    ours = [name for name in at_risk if state.characters[name].side == side]
    risks = {name: odds.characters[name] for name in ours or at_risk}
    if risks:
        name = max(risks, key=lambda x: (risks[x].falls.value, risks[x].dies))
        dies = f", and dies {rough(risks[name].dies)}" if risks[name].dies else ""
        parts.append(f"{name} goes down {rough(risks[name].falls.value)}{dies}")
    return "; ".join(parts)


def _other_difference(verdict: Verdict) -> str:
    """What the causes explain, where it is not who wins."""
    found = verdict.differences
    if not found or any(measure.what == "wins" for measure in found):
        return ""
    what, name = most = max(found, key=lambda x: (x.what == "falls", abs(found[x].value)))
    if what == "falls":
        now, then = (
            x.characters[name].falls for x in (verdict.any_dice, verdict.original_any_dice)
        )
        return f"; {name} goes down {rough(now.value)}, against {rough(then.value)}"
    levels = found[most].value
    return f"; {name} takes {abs(levels):.1f} levels {'more' if levels > 0 else 'fewer'}"


def _causes(verdict: Verdict) -> list[tuple[str, str]]:
    if not verdict.differences:
        return [("The difference", "is no more than luck would explain")]
    named = verdict.named_causes
    toward = [cause for cause in named if cause.share.value > 0][:2]
    if not toward:
        return [_NO_CAUSE]
    first = "Mostly because" if toward[0].share.value >= 0.5 else "Partly because"
    lines = [
        (label, f"{phrase(cause.setting, cause.values)} ({share_words(cause.share.value)})")
        for label, cause in zip((first, "And because"), toward, strict=False)
    ]
    if against := [phrase(x.setting, x.values) for x in named if x.share.value < 0][:2]:
        lines.append(("Even though", listed(against)))
    elif len(toward) > 1 and sum(cause.share.value for cause in toward) > _TOO_MUCH:
        lines.append(("Even though", "other rules pull the other way"))
    return lines
