"""Other ids and names, under which a view shows those that would give something away."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self, TypeVar

import attrs
from attrs import Factory, frozen

from combatlog_events.sheet import Sheet

T = TypeVar("T")

_PART = r"[^\s.,;:()]+"
_ID = rf"(?<![\w.])\d+(?:\.{_PART})+"


@frozen(slots=False)
class Aliases:
    ids: Mapping[str, str] = Factory(dict)  # of lines, which those of their rolls begin with
    names: Mapping[str, str] = Factory(dict)  # of characters
    slugs: Mapping[str, str] = Factory(dict)  # their names as they stand in ids

    @cached_property
    def undone(self) -> Self:
        """From what is shown back to what is stored."""
        tables = self.ids, self.names, self.slugs
        return type(self)(*({new: old for old, new in each.items()} for each in tables))

    def over(self, thing: T) -> T:
        """An id, a name or a whole event, with every alias put in."""
        return self._over(thing) if self.ids or self.names or self.slugs else thing

    def _over(self, thing: Any) -> Any:
        if isinstance(thing, str):
            return self._words.sub(lambda x: self.names.get(x[0]) or self._id(x[0]), thing)
        if isinstance(thing, tuple | list):
            return type(thing)(map(self._over, thing))
        if not attrs.has(type(thing)):
            return thing
        fields = attrs.asdict(thing, recurse=False).items()
        changes = {name: new for name, old in fields if old and (new := self._over(old)) != old}
        if isinstance(thing, Sheet) and thing.slug in self.slugs:
            changes["slug"] = self.slugs[thing.slug]
        return attrs.evolve(thing, **changes) if changes else thing

    @cached_property
    def _words(self) -> re.Pattern[str]:
        names = (rf"(?<!\w)(?<!'s ){re.escape(name)}(?!\w)" for name in self.names)
        return re.compile("|".join([_ID, *names]))

    def _id(self, id: str) -> str:
        """After a roll's purpose may come the slug of whoever rolls it."""
        turn, slug, *rest = id.split(".")
        line = ".".join([turn, slug, *rest[:1]])
        line = self.ids.get(line) or ".".join([turn, self.slugs.get(slug, slug), *rest[:1]])
        return ".".join([line, *rest[1:2], *(self.slugs.get(part, part) for part in rest[2:])])


NO_ALIASES = Aliases()
