"""A label or a note may end in what another tool logged, which is evidence and nobody's words.

`Shake it off [log: Stamina + Athletics]` is told as `Shake it off`.
"""

from combatlog_events.inputs import Line

_MARK = "[log: "


def with_log(words: str, logged: str) -> str:
    return f"{words} {_MARK}{logged}]".lstrip() if logged else words


def own_words(text: str) -> str:
    words, mark, _ = text.partition(_MARK)
    return words.rstrip() if mark and text.endswith("]") else text


def label_of(line: Line) -> str:
    """As the story may quote it."""
    return own_words(line.options.label or "")


def unmarked(label: str) -> str:
    """Both halves, for a spreadsheet or a program."""
    words = own_words(label)
    logged = label.removeprefix(words).lstrip().removeprefix(_MARK).removesuffix("]")
    return ", ".join(filter(None, (words, logged)))


def bracketed(label: str) -> str:
    """As the blow-by-blow record has it, with its evidence."""
    words = own_words(label)
    return f"({words}){label.removeprefix(words)}" if words else label
