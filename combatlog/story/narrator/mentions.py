"""What somebody is called this time, given who has been spoken of so far."""

from collections.abc import Iterable

from combatlog.story.narrator.cast import Cast, Mob, Party, with_article
from combatlog.words import ORDINALS


class Mentions:
    def __init__(self, cast: Cast, met: Iterable[str] = ()) -> None:
        self.fallen: set[str] = set()
        self.marks: dict[str, str] = {}  # by which some of a mob can be known just now
        self._cast = cast
        self._singled_out: set[str] = set()
        self._met = set(met)
        self._this: list[Party] = []  # the sentence in hand
        self._last: list[Party] = []  # and the one before, in the same paragraph
        self._paragraph: list[str] = []

    @property
    def in_this_sentence(self) -> list[Party]:
        return self._this

    def begin_sentence(self, *, goes_on: bool) -> None:
        self._last, self._this = self._this if goes_on else [], []
        self._paragraph = self._paragraph if goes_on else []

    def introduced(self, party: Party) -> str:
        self._note(party)
        return self._cast.introduced(party)

    def by_name(self, party: Party) -> str:
        mob = self._cast.mob_of(party[0]) if len(party) == 1 else None
        if mob and len(mob.members) > 1:
            called = self._one_of(mob, party[0])
        else:
            called = self._cast.called(party, briefly=self._met)
        self._note(party)
        return called

    def as_subject(self, party: Party, *, of_the_last: bool = False) -> str:
        """A pronoun, if they are in this sentence or were the subject `of_the_last`."""
        among = self._last if of_the_last and not self._this else self._this
        pronoun = self._cast.pronouns(party).subject
        if not (pronoun and self._is_unmistakable(party, among)):
            return self.by_name(party)
        self._note(party)
        return pronoun

    def as_pronoun(self, party: Party, *, owns: bool) -> str | None:
        pronouns = self._cast.pronouns(party)
        if not (pronouns.object and self._is_unmistakable(party, self._this)):
            return None
        return pronouns.owner if owns else pronouns.object

    def _note(self, party: Party) -> None:
        self._this.append(party)
        self._paragraph += party
        self._met.update(party)
        self._singled_out.update(party[:1] if len(party) == 1 else ())

    def _one_of(self, mob: Mob, name: str) -> str:
        now, before = (
            [x for x in each if x[-1] in mob.members] for each in (self._this, self._last)
        )
        if now[-1:] == [(name,)]:
            return f"the {mob.noun}"
        if len(now) == 1 and name in now[0] and {*now[0]} <= mob.members.keys():
            return "one of them"
        if mob.ordinal(name):
            return self._cast.called((name,))
        if name not in self.fallen and all(x == name or x in self.fallen for x in mob.members):
            return f"{mob.the} last {mob.noun}"
        near = now or before
        if near[-1:] == [(name,)]:
            return f"the same {mob.noun}"
        if name in self.marks:
            return self.marks[name]
        if name in self._singled_out or name in self._paragraph:  # `another` is somebody new
            return self._cast.called((name,))
        if near and name not in near[-1]:
            return self._one_more(mob, name)
        return (
            with_article(mob.noun) if self._met & mob.members.keys() else self._cast.called((name,))
        )

    def _one_more(self, mob: Mob, name: str) -> str:
        others = mob.members.keys() & self._paragraph
        is_counted = 1 < len(others) < len(ORDINALS)
        return f"a {ORDINALS[len(others)]} {mob.noun}" if is_counted else f"another {mob.noun}"

    def _is_unmistakable(self, party: Party, among: list[Party]) -> bool:
        """They are `among` these, and nobody else goes by the same pronoun, or might."""
        own = self._cast.pronouns(party)
        others = [each for each in among if each != party]
        one_by_one = {name for each in others for name in each} - {*party}
        others += [(name,) for name in one_by_one if not self._cast.mob_of(name)]
        theirs = (self._cast.pronouns(each) for each in others if each[1:] or each[0] not in party)
        return party in among and all(each != own and each.owner for each in theirs)
