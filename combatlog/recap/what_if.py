"""How it would have gone under other rules, as a recap tells it."""

from combatlog.replay import wording
from combatlog.replay.comparison import WhatIf
from combatlog.replay.odds import Odds
from combatlog.story.narrator import Chapter, narrate
from combatlog.words import counted


def parting_words(what_if: WhatIf) -> str:
    parting = what_if.parting
    if parting is None:
        return "It goes just as it did."
    words = (
        f"The two part in turn {parting.turn}. "
        f"As played, {parting.played}; here, {parting.replayed}."
    )
    if parting.setting or parting.mistake:
        words += f" The cause: {wording.cause_words(parting)}."
    return words


def dice_words(what_if: WhatIf) -> str:
    return f"In this replay {wording.unrolled_words(what_if.unrolled)}."


def odds_words(odds: Odds) -> str:
    return (
        f"Odds over {counted(odds.runs, 'replay')}, with 95% intervals. The fight's own rules are "
        "replayed on the same dice: a real fight stops when someone drops, so any replay looks "
        "gentler than the record."
    )


def side_by_side(played: list[Chapter], what_if: WhatIf) -> list[tuple[Chapter, Chapter]]:
    """Each turn as played, and as it would have gone."""
    pairs = zip(played, narrate(what_if.record), strict=False)
    return [(real, imagined) for real, imagined in pairs if real.told or imagined.told]
