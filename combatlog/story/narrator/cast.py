"""What people are called in the story. Those who are only numbered are a mob."""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterable
from functools import cache
from typing import NamedTuple

from combatlog.rules.lineage import CLANS, TRIBES
from combatlog.story.narrator.phrasebook import story_words
from combatlog.story.narrator.short_names import short_names
from combatlog.words import NUMBERED, NUMBERS, ORDINALS, listed
from combatlog_events.sheet import Sheet

Party = tuple[str, ...]

_MOST_TOLD_APART = 5  # in a larger mob, nobody keeps track of which is which
_FORMS = {
    "she": ("she", "her", "her"),
    "he": ("he", "him", "his"),
    "it": ("it", "it", "its"),
    "they": (None, "them", "their"),  # as a subject, it would be taken for several
}


class Pronouns(NamedTuple):
    subject: str | None = None
    object: str | None = None
    owner: str | None = None


class Mob(NamedTuple):
    noun: str
    members: dict[str, int]  # with their numbers
    owner: str | None  # who summoned them
    has_namesakes: bool  # such as somebody else's tentacles

    @property
    def plural(self) -> str:
        return plural_of(self.noun)

    @property
    def the(self) -> str:
        return f"{self.owner}'s" if self.owner and self.has_namesakes else "the"

    def ordinal(self, name: str) -> str | None:
        number = self.members[name]
        is_few = len(self.members) <= _MOST_TOLD_APART and not self.owner
        return ORDINALS[number - 1] if is_few and 0 < number <= len(ORDINALS) else None


class Cast:
    def __init__(self, sheets: Iterable[Sheet], own_words: Iterable[str] = ()) -> None:
        self._sheets = {sheet.name: sheet for sheet in sheets}
        self._players_sides = {x.side for x in self._sheets.values() if x.player and x.side}
        self._short = short_names(self._sheets.values(), own_words)
        self._in_lower_case = [
            f"{name} "
            for name in self._sheets
            if name[:1].islower() and not name.startswith("the ")
        ]
        numbered: dict[str, dict[str, int]] = {}
        for sheet in self._sheets.values():
            if (found := NUMBERED.fullmatch(sheet.name)) and not is_played(sheet):
                numbered.setdefault(found[1], {})[sheet.name] = int(found[2])
        self._mobs: dict[str, Mob] = {}
        nouns = Counter(stem.rpartition("'s ")[2] for stem in numbered)
        for stem, members in numbered.items():
            owner, _, noun = stem.rpartition("'s ")
            owner = owner if owner in self._sheets else ""
            if len(members) > 1 or owner:
                called = _as_a_noun(noun if owner else stem)
                mob = Mob(called, members, owner or None, has_namesakes=nouns[noun] > 1)
                self._mobs |= dict.fromkeys(members, mob)

    @property
    def with_short_names(self) -> Collection[str]:
        return self._short.keys()

    def mob_of(self, name: str) -> Mob | None:
        return self._mobs.get(name)

    def are_as_one(self, names: Iterable[str]) -> bool:
        """Whether they are one person, or all of one mob."""
        return len({id(self._mobs[x]) if x in self._mobs else x for x in names}) == 1

    def is_an_ally(self, name: str) -> bool:
        """On the players' side, and played by none of them."""
        sheet = self._sheets.get(name)
        return sheet is not None and not sheet.player and sheet.side in self._players_sides

    def has_a_face(self, name: str) -> bool:
        """Whether the story can always tell them from the rest."""
        return name not in self._mobs or bool(self._mobs[name].ordinal(name))

    def pronouns(self, party: Party) -> Pronouns:
        if len(party) > 1:
            return Pronouns(None, None, "their")
        sheet = self._sheets.get(party[0])
        return Pronouns(*_FORMS[sheet.pronoun]) if sheet and sheet.pronoun else Pronouns()

    def called(self, party: Iterable[str], briefly: Container[str] = ()) -> str:
        """`Rook and two of the thugs`. Those among `briefly` may go by a shorter name."""
        short = (self._short.get(x, x) if x in briefly else x for x in party)
        return listed(self.each_called(short))

    def each_called(self, party: Iterable[str]) -> list[str]:
        return [self._group(names, known=True) for names in self._groups(party)]

    def introduced(self, party: Iterable[str]) -> str:
        """`Rook and two thugs`."""
        return listed([self._group(names, known=False) for names in self._groups(party)])

    def capitalised(self, words: str) -> str:
        """Unless they start with a name, which stays as its owner writes it."""
        is_a_name = any(map(words.startswith, self._in_lower_case))
        return words if is_a_name else words[:1].upper() + words[1:]

    def _alone(self, name: str) -> str:
        sheet = self._sheets.get(name)
        if sheet and not sheet.player and _is_one_of(name, "common", "titles"):
            return f"the {name}"
        return f"t{name[1:]}" if name.startswith("The ") else name

    def _groups(self, party: Iterable[str]) -> Iterable[list[str]]:
        groups: dict[object, list[str]] = {}
        for name in party:
            groups.setdefault(id(self._mobs[name]) if name in self._mobs else name, []).append(name)
        return groups.values()

    def _group(self, names: list[str], *, known: bool) -> str:
        mob, many = self._mobs.get(names[0]), number_words(len(names))
        if mob is None:
            return self._alone(names[0])
        if not known:
            return f"{many} {mob.plural}" if len(names) > 1 else with_article(mob.noun)
        if len(mob.members) == 1:
            return f"{mob.the} {mob.noun}"
        if len(names) == len(mob.members) and mob.owner:
            return f"{mob.the} {mob.plural}"
        if len(names) == len(mob.members):
            return f"both {mob.plural}" if len(names) == 2 else f"all {many} {mob.plural}"
        if len(names) == 1 and (nth := mob.ordinal(names[0])):
            return f"the {nth} {mob.noun}"
        return f"{many} of {mob.the} {mob.plural}"


def is_played(sheet: Sheet) -> bool:
    """Whether it is a player's character, and not something that one of them summoned."""
    return bool(sheet.player) and not is_summoned(sheet.name)


def is_summoned(name: str) -> bool:
    """`Ruiz's Tentacle 1`."""
    return "'s " in name and bool(NUMBERED.fullmatch(name))


def number_words(number: int) -> str:
    return NUMBERS[number - 1] if 0 < number <= len(NUMBERS) else f"{number:,}"


def with_article(noun: str) -> str:
    if noun.casefold().startswith(("a ", "an ", "the ")):
        return noun
    is_spelt_out = noun[:2].isupper() or noun[1:2].isdigit()
    vowels = "AEFHILMNORSX" if is_spelt_out else "AEIOUaeiou"
    return f"an {noun}" if noun[:1] in vowels else f"a {noun}"


@cache
def plural_of(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    folded = head.casefold()
    for one, many in story_words()["plurals"].items():
        if folded.endswith(one) and not folded.endswith(("human", "shaman")):
            start = len(head) - len(one)
            return f"{head[: start + 1]}{many[1:]}{of}{rest}"
    if re.search("[^aeiou]y$", folded):
        return f"{head[:-1]}ies{of}{rest}"
    ending = "es" if folded.endswith(("ss", "us", "x", "ch", "sh")) else "s" * (folded[-1:] != "s")
    return f"{head}{ending}{of}{rest}"


def _as_a_noun(stem: str) -> str:
    """A `Convert` is a convert; but a `Brujah` or a `Black Spiral Dancer` keeps its capitals."""
    is_proper = stem in CLANS | TRIBES or _is_one_of(stem, "proper")
    is_a_word = stem.isalpha() and stem.istitle() and not is_proper
    return stem.casefold() if is_a_word or _is_one_of(stem, "common") else stem


def _is_one_of(name: str, *lists: str) -> bool:
    words = story_words()["words"]
    return all(any(word in words[x] for x in lists) for word in name.casefold().split())
