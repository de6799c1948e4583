"""Printing. Users' text goes through `text`, and so is never markup or an escape sequence."""

import os
import sys
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console, RenderableType, detect_legacy_windows
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from combatlog.words import visible

Piece = str | Text | tuple[str, str]

_WIDEST = 110


class Fact(NamedTuple):
    label: str
    words: str
    style: str = ""


def text(*pieces: Piece, style: str = "") -> Text:
    """Each piece is plain, or a pair of words and their style."""
    line = Text(style=style)
    for piece in pieces:
        if isinstance(piece, Text):
            line.append_text(piece)
        elif isinstance(piece, tuple):
            line.append(visible(piece[0]), piece[1])
        else:
            line.append(visible(piece))
    return line


def table(*headings: str, whole: Container[int] = ()) -> Table:
    """Borderless. It folds a long cell and never cuts it short; the `whole` columns last of all."""
    columns = (
        Column(text(heading), overflow="fold", no_wrap=place in whole)
        for place, heading in enumerate(headings)
    )
    return Table(*columns, box=None, pad_edge=False, show_header=any(headings), header_style="dim")


def fact_table(facts: Iterable[Fact]) -> Table:
    rows = table("", "")
    for fact in facts:
        rows.add_row(text((fact.label, "dim")), text((fact.words, fact.style)))
    return rows


def bar(share: float, width: int) -> str:
    eighths = round(share * width * 8)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()


def column_chart(heights: list[float]) -> str:
    tallest = max(heights, default=0) or 1
    return "".join("·" if not x else "▁▂▃▄▅▆▇█"[round(x / tallest * 7)] for x in heights)


class Screen:
    def __init__(self) -> None:
        # An old Windows console would print the colours' escape sequences as they are.
        can_colour = sys.stdout.isatty() and not detect_legacy_windows()
        self.coloured = can_colour and not os.environ.get("NO_COLOR")
        self.console = Console(
            color_system="auto" if self.coloured else None, markup=False, highlight=False
        )
        self.console.width = min(self.console.width, _WIDEST) if sys.stdout.isatty() else 80

    def print(self, *pieces: Piece, style: str = "", indent: int = 0) -> None:
        self.show(text(*pieces, style=style), indent)

    def heading(self, *pieces: Piece) -> None:
        self.print()
        self.print(*pieces, style="bold")

    def show(self, thing: RenderableType, indent: int = 0) -> None:
        sys.stdout.write(self.rendered(thing, indent))

    def rendered(self, thing: RenderableType, indent: int = 0) -> str:
        if isinstance(thing, Text) and not self.coloured:
            lines = thing.plain.split("\n")
            if all(cell_len(line) + indent <= self.console.width for line in lines):
                # Most lines need no laying out, and a long fight has a great many.
                return "".join(f"{' ' * indent}{line}".rstrip(" ") + "\n" for line in lines)
        with self.console.capture() as capture:
            self.console.print(Padding(thing, (0, 0, 0, indent), expand=False) if indent else thing)
        return "".join(f"{line.rstrip(' ')}\n" for line in capture.get().splitlines())

    def receipt(self, receipt: str | None) -> None:
        """On one line however long, so that it can be copied."""
        sys.stdout.write(f"Receipt: {visible(receipt or '')}\n")


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.progress import Progress

    # With no thread of its own to redraw it, it is safe to start worker processes beside it.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as progress:
        task = progress.add_task(visible(label).replace("[", "("), total=total)
        yield lambda done: progress.update(task, advance=done, refresh=True)
