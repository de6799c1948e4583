"""The WoD20 system's keys for traits, as a script names them."""

import re

from combatlog.importers.names import plain, shortened
from combatlog.rules.traits import KNOWN


def _squashed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


_BY_KEY = {_squashed(name): name for name in KNOWN} | {"craft": "Crafts"}


def trait_named(key: str) -> str:
    """`animalken` and `wod.abilities.animalken` are both Animal Ken."""
    word = plain(key.rpartition(".")[2] if key.startswith("wod.") else key)
    return _BY_KEY.get(_squashed(word)) or shortened(plain(word.title()))
