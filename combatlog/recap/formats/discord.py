"""The recap as Discord messages, parted by a line `---`."""

from collections.abc import Iterator

from combatlog.cells import Table
from combatlog.recap.contents.recap import Recap
from combatlog.recap.formats.markdown import MESSAGE, Dialect, backslashed, length

_NOTHING = "\N{ZERO WIDTH SPACE}"
_LONGEST = MESSAGE - 1  # the line end after it may be pasted too


def discord(recap: Recap) -> str:
    return "\n---\n".join(posts(recap)) + "\n"


def posts(recap: Recap) -> Iterator[str]:
    return messages(Dialect(_escape, _table).write(recap))


def messages(text: str) -> Iterator[str]:
    """Split between lines, and inside one only if it would not fit in a message of its own."""
    message = ""
    for line in _lines(text):
        if length(message) + length(line) > _LONGEST:
            yield message.strip("\n")
            message = ""
        message += f"{line}\n" if message or line else ""
    if message:
        yield message.strip("\n")


def _lines(text: str) -> Iterator[str]:
    """A heading comes with the line under it, so that no message ends on one."""
    heading = ""
    for whole in text.split("\n"):
        for line in _pieces(whole):
            if heading and length(heading + line) > _LONGEST:
                yield heading.rstrip("\n")
                heading = ""
            if line.startswith("#"):
                heading += f"{line}\n"
            elif line or not heading:
                yield heading + line
                heading = ""
    if heading:
        yield heading.rstrip("\n")


def _pieces(line: str) -> Iterator[str]:
    while length(line) > _LONGEST:
        fits = line.encode("utf-16-le")[: 2 * _LONGEST].decode("utf-16-le", errors="ignore")
        piece = fits.rpartition(" ")[0]
        if len(piece) < len(fits) // 2:  # one endless word: but keep each escape whole
            piece = fits[:-1] if (len(fits) - len(fits.rstrip("\\"))) % 2 else fits
        yield piece
        # What now starts a line must not turn into a list, a quotation or a `---`.
        line = _NOTHING + line[len(piece) :].lstrip(" ")
    yield line


def _escape(text: str) -> str:
    """Nothing can ping: not `@everyone`, nor `<@123>` for a user or `<@&123>` for a role."""
    return backslashed(text).replace("@", f"@{_NOTHING}").replace("<", r"\<")


def _table(table: Table) -> str:
    """Discord has no tables, so each row is an item in a list."""
    items = []
    for name, *cells in (map(str, row) for row in table.rows):
        pairs = zip(table.headings[1:], cells, strict=True)
        facts = " · ".join(f"{heading}: {cell}" for heading, cell in pairs if cell)
        items.append(f"- **{_escape(name)}** · {_escape(facts)}")
    return "\n".join(items)
