"""The recap in Markdown."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from attrs import frozen

from combatlog.cells import Cell, Table
from combatlog.recap.contents.recap import Recap
from combatlog.recap.formats.outline import (
    Aside,
    Block,
    Heading,
    Item,
    Note,
    Paragraph,
    essentials,
    outline,
)
from combatlog.words import visible

MESSAGE = 2000  # the longest that Discord takes

_CUT = Aside("There is more in the full recap.")
_MOST_IN_FULL = 5  # fights, in a brief recap
_MARKUP = re.compile(r"[\\`*_~|\[\]#]|^[>=]|^[-+](?!\d)")
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")
# As an entity, an @ pings nobody if the file is pasted into a chat.
_ENTITIES = {"&": "&amp;", "<": "&lt;", "@": "&#64;", "$": "&#36;"}


@frozen
class Dialect:
    escape: Callable[[str], str]
    table: Callable[[Table], str]

    def write(self, recap: Recap) -> str:
        return self.joined(self.blocks(recap))

    def blocks(self, recap: Recap) -> list[Block]:
        return self._brief(recap) if recap.brief else list(outline(recap))

    def joined(self, blocks: Sequence[Block]) -> str:
        gaps = [*(_gap(*pair) for pair in pairwise(blocks)), "\n"]
        return "".join(self.marked(block) + gap for block, gap in zip(blocks, gaps, strict=True))

    def marked(self, block: Block) -> str:
        if isinstance(block, Table):
            return self.table(block)
        text = self.escape(block.text)
        match block:
            case Heading():
                return f"{'#' * block.level} {text}"
            case Paragraph() if block.lead:
                return f"**{self.escape(block.lead)}** {text}".rstrip()
            case Paragraph():
                return text
            case Aside():
                return f"*{text}*"
            case Note():
                return f"> {text}"
            case Item():
                return f"- **{self.escape(block.label)}:** {text}" if block.label else f"- {text}"

    def _brief(self, recap: Recap) -> list[Block]:
        """The older fights are cut down to their headlines before anything is left out."""
        for in_full in range(min(len(recap.tales), _MOST_IN_FULL), 0, -1):
            blocks = self._fitted(ranked := list(essentials(recap, in_full)))
            if _CUT not in blocks:
                return blocks
        latest = max(
            (block for rank, block in ranked if rank == 1), key=lambda x: len(self.marked(x))
        )
        return blocks if latest in blocks else self._fitted(list(essentials(recap, 0)))

    def _fitted(self, ranked: list[tuple[int, Block]]) -> list[Block]:
        """As many as fit in one message, lowest ranks first."""
        room, kept = MESSAGE - length(self.marked(_CUT)) - 2, set()
        for place in sorted(range(len(ranked)), key=lambda place: ranked[place][0]):
            room -= length(self.marked(ranked[place][1])) + 2
            if room < 0:
                break
            kept.add(place)
        blocks = [block for place, (_, block) in enumerate(ranked) if place in kept]
        return blocks if len(kept) == len(ranked) else [*blocks, _CUT]


def length(text: str) -> int:
    """By the stricter count, in which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def backslashed(text: str) -> str:
    """`text` on one line, with whatever every Markdown takes for markup made literal."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", visible(text).strip()))


def _escape(text: str) -> str:
    return re.sub(r"[<@$]|&(?=\S)", lambda found: _ENTITIES[found[0]], backslashed(text))


def _table(table: Table) -> str:
    def row(cells: Iterable[str | Cell]) -> str:
        return f"| {' | '.join(_escape(str(cell)) for cell in cells)} |"

    rule = "|" + " --- |" * len(table.headings)
    return "\n".join([row(table.headings), rule, *map(row, table.rows)])


def _gap(above: Block, below: Block) -> str:
    return "\n" if isinstance(above, Item) and isinstance(below, Item) else "\n\n"


MARKDOWN = Dialect(_escape, _table)
markdown = MARKDOWN.write
