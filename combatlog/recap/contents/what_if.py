"""How it would have gone under other rules, as a recap tells it."""

from itertools import zip_longest

from combatlog.replay.report import wording
from combatlog.replay.report.comparison import WhatIf
from combatlog.replay.report.phrases import phrase
from combatlog.replay.report.verdict_words import usual_words
from combatlog.replay.sampling.odds import Odds
from combatlog.story.narrator import Chapter, narrate
from combatlog.words import counted


def parting_words(what_if: WhatIf) -> str:
    parting = what_if.parting
    if parting is None:
        return "It goes just as it did."
    words = (
        f"The first difference is in turn {parting.turn}. "
        f"As played, {parting.played}; here, {parting.replayed}."
    )
    if parting.setting and parting.values:
        return f"{words} That is because {phrase(parting.setting, parting.values)}."
    if parting.mistake or parting.earlier:
        return f"{words} That is because {wording.cause_words(parting)}."
    return words


def telling_words(what_if: WhatIf) -> str:
    """What kind of replay is told under the verdict."""
    if what_if.verdict and what_if.typical:
        return f"Here is one typical telling: {usual_words(what_if.verdict)}."
    if what_if.typical:
        return "Here is this fight in one typical telling of them all."
    return "Here is one replay, as far as the record goes."


def bars(what_if: WhatIf) -> list[tuple[str, float, float]]:
    """Each with its label, the chance of a win, and that of no decision."""
    if not (verdict := what_if.verdict):
        return []
    rows = {"The dice that fell": verdict.same_dice, "Any dice": verdict.any_dice}
    if not what_if.own_rules:
        rows["Any dice, own rules"] = verdict.original_any_dice
    return [(label, x.wins(verdict.side).value, x.undecided.value) for label, x in rows.items()]


def bars_words(what_if: WhatIf) -> str:
    if not (verdict := what_if.verdict):
        return ""
    runs = counted(verdict.runs, "replay")
    return f"The chance of a win for {verdict.side}, over {runs} that are played on to an end."


def dice_words(what_if: WhatIf) -> str:
    return f"In this replay {wording.unrolled_words(what_if.unrolled)}."


def odds_words(odds: Odds) -> str:
    return (
        f"Odds over {counted(odds.runs, 'replay')}, with 95% intervals. The fight's own rules are "
        "replayed on the same dice: a real fight stops when someone drops, so any replay looks "
        "gentler than the record."
    )


def side_by_side(played: list[Chapter], what_if: WhatIf) -> list[tuple[str, str, str]]:
    """Each turn's heading, and its story as played and as it would have gone."""
    turns = (
        ((imagined or real).heading, _story(real), _story(imagined))
        for real, imagined in zip_longest(played, narrate(what_if.record))
    )
    return [turn for turn in turns if any(turn[1:])]


def _story(chapter: Chapter | None) -> str:
    return " ".join(passage.text for passage in chapter.told) if chapter else ""
