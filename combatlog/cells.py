"""A table of plain text, for the terminal, a page or a recap to lay out."""

from typing import NamedTuple

from attrs import frozen


@frozen
class Cell:
    text: str
    share: float | None = None  # from 0 to 1, for a bar to be drawn

    def __str__(self) -> str:
        return self.text


class Table(NamedTuple):
    headings: tuple[str, ...]
    rows: list[tuple[str | Cell, ...]]  # the first of each says what the row is about
