"""A character as a frozen value, less their wounds, their points and what is in their hands."""

from collections.abc import Mapping

from attrs import field, frozen

from combatlog_events.sheet import Kind
from combatlog_projections.build import Build
from combatlog_projections.interning import interned
from combatlog_projections.traits import Layer


@frozen(eq=False)
class Exposure:
    """What other people's rolls see of a character."""

    kind: Kind
    in_breed_form: bool
    conditions: tuple[str, ...]
    guards: tuple[Layer, ...]
    in_darkness: bool


@frozen(eq=False)
class Physique:
    name: str
    kind: Kind
    clan: str | None
    breed: str | None
    has_a_player: bool
    generation: int  # on the sheet
    ambidextrous: bool
    wears: tuple[str, ...]
    carries: tuple[str, ...]
    knows: tuple[str, ...]
    build: Build
    form: str
    conditions: tuple[str, ...]
    exposure: Exposure = field(init=False)

    @exposure.default
    def _as_others_find_them(self) -> Exposure:
        guards = tuple(layer for layer in self.build.layers if layer.modifier.against)
        in_darkness = "in-darkness" in self.flags
        return _exposure(self.kind, self.in_breed_form, self.conditions, guards, in_darkness)

    @property
    def flags(self) -> Mapping[str, str]:
        return self.build.flags

    @property
    def in_breed_form(self) -> bool:
        """A metis is born in Crinos, and is never as weak as the others are in theirs."""
        return self.form == self.breed

    def dots(self, trait: str) -> int:
        return self.build.traits.get(trait, 0)


physique = interned(Physique)
_exposure = interned(Exposure)
