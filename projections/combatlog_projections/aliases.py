"""Other ids and names, under which a view shows those that would give something away."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self, TypeVar

import attrs
from attrs import Factory, frozen

T = TypeVar("T")

_LINE_ID = r"(?<![\w.])\d+\.[^.\s]+\.[a-z]{0,2}\d+(?!\w)"


@frozen(slots=False)
class Aliases:
    ids: Mapping[str, str] = Factory(dict)  # of lines, which those of their rolls begin with
    names: Mapping[str, str] = Factory(dict)  # of characters, and their slugs

    def __or__(self, other: Self) -> Self:
        return type(self)({**self.ids, **other.ids}, {**self.names, **other.names})

    @cached_property
    def undone(self) -> Self:
        """From what is shown back to what is stored."""
        return type(self)(*({y: x for x, y in each.items()} for each in (self.ids, self.names)))

    def over(self, thing: T) -> T:
        """An id, a name or a whole event, with every alias put in."""
        return self._over(thing) if self.ids or self.names else thing

    def _over(self, thing: Any) -> Any:
        if isinstance(thing, str):
            return self._words.sub(self._alias, thing)
        if isinstance(thing, tuple | list):
            return type(thing)(map(self._over, thing))
        if not attrs.has(type(thing)):
            return thing
        fields = attrs.asdict(thing, recurse=False).items()
        changes = {name: new for name, old in fields if old and (new := self._over(old)) != old}
        return attrs.evolve(thing, **changes) if changes else thing

    @cached_property
    def _words(self) -> re.Pattern[str]:
        names = (rf"(?<![\w~-])(?<!'s ){re.escape(name)}(?!\w)" for name in self.names)
        return re.compile("|".join([_LINE_ID, *names]))

    def _alias(self, found: re.Match[str]) -> str:
        word = found[0]
        if word in self.ids or word in self.names:
            return self.ids.get(word) or self.names[word]
        turn, slug, number = word.split(".")
        return f"{turn}.{self.names.get(slug, slug)}.{number}"


NO_ALIASES = Aliases()
