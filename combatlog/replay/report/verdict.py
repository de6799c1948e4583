"""The verdict on one fight, in a Storyteller's words."""

from collections.abc import Sequence
from typing import NamedTuple

from combatlog.replay.answers.comparison import Unrolled, WhatIf
from combatlog.replay.answers.contest import Contest
from combatlog.replay.answers.reckoning import Reckoning
from combatlog.replay.answers.verdict import Lack
from combatlog.replay.report import headline, reckoning
from combatlog.replay.report.figures import rough
from combatlog.rules.setting_words import phrase
from combatlog.words import counted, listed, side_wins
from combatlog_projections.record import Record

_FRACTIONS = (
    (1.25, "more than the whole of that difference, as other rules pull the other way"),
    (0.995, "all of that difference"),
    (0.85, "nearly all of that difference"),
    (0.71, "about three quarters of that difference"),
    (0.58, "about two thirds of that difference"),
    (0.42, "about half of that difference"),
    (0.29, "about a third of that difference"),
    (0.2, "about a quarter of that difference"),
    (0, "a small part of that difference"),
)
_FEW_RUNS = 50
_UNTOLD = "may be among the rules that are left out, as they could tell of a hidden sheet"
_TOO_MUCH = 1.1  # for two shares to come to, with no word of why
_LACKS: dict[Lack, str] = {
    "sides": "it needs to know who is on which `side`",
    "enemy": "everybody is on one side",
    "time": "this fight is too long for its budget of rolls",
}


class Said(NamedTuple):
    title: str
    answer: str
    lines: tuple[tuple[str, str], ...] = ()  # each with its label
    bars: tuple[tuple[str, float, float], ...] = ()  # a label, the chance of a win, and of no end
    bars_caption: str = ""
    rule: str = ""  # by which it is judged

    @property
    def headline(self) -> str:
        return f"Under {self.title}, {self.answer}."

    def __str__(self) -> str:
        lines = (f"{label}: {words}" for label, words in self.lines)
        return "\n".join(filter(None, [self.headline, *lines, self.rule]))


def said_of(what_if: WhatIf, played: Record) -> Said | None:
    """Of a fight by itself."""
    if (verdict := what_if.verdict) is None:
        return None
    title, contest = what_if.rules, verdict.contest
    if verdict.lack:
        return Said(title, f"there is no verdict: {_LACKS[verdict.lack]}")
    assert contest
    (fight,), side = verdict.fights, contest.side
    lines = list(reckoning.lines_of(fight))
    bars = {lines[-1][0]: fight.played_on, "Any dice": contest.any_dice}
    if what_if.own_rules:
        wins = f"{side_wins(side)} {rough(contest.any_dice.wins(side).value)}"
        lines.append(("With any dice", f"{wins}; these are the rules that it was played by"))
    else:
        own = played.opening.rules + " as played" * title.startswith(played.opening.rules)
        lines += compared(contest, own)
        bars["Any dice, own rules"] = contest.original_any_dice
    lines.append(("From", _basis(verdict.runs, what_if.unrolled) + dropped([fight])))
    return Said(
        title,
        headline.of_a_fight(fight, contest),
        tuple(lines),
        tuple((label, x.wins(side).value, x.undecided.value) for label, x in bars.items()),
        f"The chance of a win for {side}, when it is played on to an end.",
        reckoning.RULE * fight.has_a_record,
    )


def compared(contest: Contest, own_rules: str) -> list[tuple[str, str]]:
    """The two rulesets on any dice, and what makes the difference."""
    side = contest.side
    now, then = (rough(x.wins(side).value) for x in (contest.any_dice, contest.original_any_dice))
    wins = f"{side_wins(side)} {now}, against {then} under {own_rules}"
    return [("With any dice", wins + _other_difference(contest)), *_causes(contest)]


def runs_words(runs: int) -> str:
    return counted(runs, "run") + ", which is only a rough guide" * (runs < _FEW_RUNS)


def dropped(fights: Sequence[Reckoning]) -> str:
    mistakes = sum(fight.mistakes for fight in fights)
    return f"; they go by the book, without the table's {counted(mistakes, 'mistake')}" * bool(
        mistakes
    )


def share_words(share: float) -> str:
    return next(words for least, words in _FRACTIONS if abs(share) >= least)


def _basis(runs: int, unrolled: Unrolled) -> str:
    nobody = unrolled.filled + unrolled.inferred
    if not unrolled.dice:
        return runs_words(runs)
    if nobody == unrolled.dice:
        how = "made up to fit any results that were written down"
        return f"{runs_words(runs)}; no die is on record, so all are {how}"
    rest = f", and make up the other {rough(nobody / unrolled.dice)}" if nobody else ""
    return f"{runs_words(runs)}; they keep the dice on record{rest}"


def _other_difference(contest: Contest) -> str:
    """What the causes explain, where it is not who wins."""
    found = contest.differences
    if not found or any(measure.what == "wins" for measure in found):
        return ""
    what, name = most = max(found, key=lambda x: (x.what == "falls", abs(found[x].value)))
    if what == "falls":
        now, then = (
            x.characters[name].falls for x in (contest.any_dice, contest.original_any_dice)
        )
        return f"; {name} goes down {rough(now.value)}, against {rough(then.value)}"
    levels = found[most].value
    return f"; {name} takes {abs(levels):.1f} levels {'more' if levels > 0 else 'fewer'}"


def _causes(contest: Contest) -> list[tuple[str, str]]:
    if not contest.differences:
        return [("The difference", "is no more than luck would explain")]
    if contest.lacks_a_cause:
        return [
            (
                "The cause",
                _UNTOLD if contest.is_partial else "no one rule stands out from the noise",
            )
        ]
    named = contest.named_causes
    toward = [cause for cause in named if cause.share.value > 0][:2]
    first = "Mostly because" if toward[0].share.value >= 0.58 else "Partly because"
    lines = [
        (label, f"{phrase(cause.setting, cause.values)} ({share_words(cause.share.value)})")
        for label, cause in zip((first, "And because"), toward, strict=False)
    ]
    if against := [phrase(x.setting, x.values) for x in named if x.share.value < 0][:2]:
        lines.append(("Even though", listed(against)))
    elif len(toward) > 1 and sum(cause.share.value for cause in toward) > _TOO_MUCH:
        lines.append(("Even though", "other rules pull the other way"))
    return lines + [("Other causes", _UNTOLD)] * contest.is_partial
