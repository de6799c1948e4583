"""Each setting's share of a difference, in words."""

from collections.abc import Sequence

from combatlog.replay.answers.causes import Cause
from combatlog.replay.report.figures import points
from combatlog.words import counted

_MOST_TOLD = 10
ADDING_UP = "All the shares add up to 100%. One below zero pulls the other way."


def told(causes: Sequence[Cause]) -> list[Cause]:
    return [cause for cause in causes if cause.clear][:_MOST_TOLD]


def moves_most(cause: Cause) -> str:
    levels, falls = cause.damage_more.value, points(cause.falls_more.value)
    return f"{cause.character}: {levels:+.1f} levels, goes down {falls}"


def of_the_rest(causes: Sequence[Cause]) -> str | None:
    clear = told(causes)
    rest = [cause for cause in causes if cause not in clear]
    others = counted(len(rest), "other setting" if clear else "setting")
    if not causes:
        return "There is no setting to name: try others with --rules, or without --players."
    if any(each.is_large and not each.clear for each in rest):
        return f"The shares of {others} could be chance: more --runs would tell."
    return f"{others} that the fight reads moved it little or not at all." if rest else None
