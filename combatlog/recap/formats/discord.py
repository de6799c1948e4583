"""The recap as Discord messages, parted by a line `---`."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from combatlog.cells import Table
from combatlog.recap.contents.recap import Recap
from combatlog.recap.formats.markdown import MESSAGE, Dialect, backslashed, length

_NOTHING = "\N{ZERO WIDTH SPACE}"
_LONGEST = MESSAGE - 1  # the line end after it may be pasted too
_INERT = {"@": f"@{_NOTHING}", "<": r"\<"}
_LIVE = re.compile(r"https?://\w[^\s<>\"”]*|[@<]")
_PUNCTUATION = ".,;:!?'’)…"  # that ends a sentence, and not the address in it
_UNSAFE = re.compile(r"[\\`*|\[\]]|@(?=everyone|here)")


def discord(recap: Recap) -> str:
    return "\n---\n".join(posts(recap)) + "\n"


def posts(recap: Recap) -> Iterator[str]:
    return messages(DISCORD.write(recap))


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


def escape(text: str) -> str:
    """Nothing can ping: not `@everyone`, nor `<@123>` for a user or `<@&123>` for a role."""
    return _LIVE.sub(lambda found: _INERT.get(found[0]) or _link(found[0]), backslashed(text))


def _link(escaped: str) -> str:
    """Discord reads no escapes in an address. In angle brackets, it gets no preview either."""
    address = re.sub(r"\\(.)", r"\1", escaped)
    end = len(address.rstrip(_PUNCTUATION))
    end += address[end : end + 1] == ")" and address.count("(") > address[:end].count(")")
    safe = _UNSAFE.sub(lambda found: quote(found[0]), address[:end])
    return f"<{safe}>{address[end:]}"


def _table(table: Table) -> str:
    """Discord has no tables, so each row is an item in a list."""
    items = []
    for name, *cells in (map(str, row) for row in table.rows):
        pairs = zip(table.headings[1:], cells, strict=True)
        facts = " · ".join(f"{heading}: {cell}" for heading, cell in pairs if cell)
        items.append(f"- **{escape(name)}** · {escape(facts)}")
    return "\n".join(items)


DISCORD = Dialect(escape, _table)
