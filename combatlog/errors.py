"""Errors that point at a line of a file, and help with spelling."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from combatlog import limits
from combatlog_events.errors import CombatlogError

__all__ = ["CombatlogError", "Mistake", "ScriptError", "did_you_mean"]

_QUOTED_LENGTH = 200


@frozen
class Mistake:
    """One thing wrong in a file. `line` counts from 1, and is 0 if no line is to blame."""

    file: str
    line: int
    cause: str
    text: str = ""

    def __str__(self) -> str:
        where = f"{self.file}:{self.line}" if self.line else self.file
        quoted = self.text.strip()[:_QUOTED_LENGTH]
        return f"{where}: {self.cause}" + (f"\n    {quoted}" if quoted else "")


class ScriptError(CombatlogError):
    """Everything that is wrong in a script or a rules file, at once."""

    def __init__(self, mistakes: Sequence[Mistake]) -> None:
        self.mistakes = tuple(mistakes)
        shown = [str(mistake) for mistake in mistakes[: limits.ERRORS_SHOWN]]
        if len(mistakes) > len(shown):
            shown.append("and there are more")
        super().__init__("\n".join(shown))


def nearest(word: str, known: Iterable[str], count: int = 1, cutoff: float = 0.6) -> list[str]:
    from rapidfuzz import fuzz, process

    spelled, folded = {x.casefold(): x for x in known}, word[: limits.NAME_LENGTH].casefold()
    close = process.extract(
        folded, list(spelled), scorer=fuzz.ratio, limit=count, score_cutoff=round(100 * cutoff)
    )
    return [spelled[each] for each, _, _ in close]


def did_you_mean(word: str, known: Iterable[str], count: int = 1) -> str:
    """The tail of an error message, or nothing if no known word is close."""
    close = nearest(word, known, count)
    return f": did you mean {' or '.join(close)}?" if close else ""
