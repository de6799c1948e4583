"""One object for equal values, which is then hashed and compared as quickly as anything can be."""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

Values = ParamSpec("Values")
Frozen = TypeVar("Frozen")


def interned(kind: Callable[Values, Frozen]) -> Callable[Values, Frozen]:
    """A maker of `kind` that makes each only once."""
    return cast(Callable[Values, Frozen], lru_cache(maxsize=16_384)(kind))
