"""How long work tells of its progress, whether or not anybody is watching."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

# Lends a function to call with each further amount done.
Bar = AbstractContextManager[Callable[[int], None]]
# Makes one from a label and a total.
Progress = Callable[[str, int], Bar]


def silently(label: str, total: int) -> Bar:
    return nullcontext(lambda done: None)
