"""What all the narrator's wording shares: the phrases, the names, and what has been said."""

from collections.abc import Hashable, Iterator, Sequence

from combatlog.story.labels import label_of, own_words
from combatlog.story.narrator.armoury import Armoury
from combatlog.story.narrator.cast import Cast, Party
from combatlog.story.narrator.phrasebook import Name, Phrasebook, Slots, Words, filled, story_words
from combatlog.story.narrator.writing import Clause, Link
from combatlog.story.players.viewer import cast_of
from combatlog_events.inputs import Declared, Noted
from combatlog_projections.record import Record


class Voice:
    def __init__(self, record: Record, seed: str) -> None:
        hidden = (who.sheet for who in record.start.out_of_sight.values())
        self.cast, self.armoury = Cast([*hidden, *cast_of(record)], _said(record)), Armoury(record)
        self._book, self._said = Phrasebook(seed), set[Hashable]()

    def is_first(self, *what: Hashable) -> bool:
        """True once for each thing, which is then known to have been said."""
        is_new = what not in self._said
        self._said.add(what)
        return is_new

    def has_said(self, *what: Hashable) -> bool:
        return what in self._said

    def next_of(self, *choices: str) -> str:
        """Each in its turn."""
        return self._book.pick(choices, {}) or ""

    def words(
        self,
        phrases: Sequence[str] | str,
        subject: Party = (),
        target: Party = (),
        slots: Slots | None = None,
        *,
        liking: Sequence[str] = (),
        in_order: bool = False,
    ) -> Words:
        """`phrases` may be a key in story.toml, such as `falls.dead`. Nothing, if none fits."""
        if isinstance(phrases, str):
            table, _, key = phrases.partition(".")
            phrases = story_words()[table].get(key, ())
        known: Slots = {
            "target": Name(target) if target else None,
            "target's": Name(target, owns=True) if len(target) == 1 else None,
            "their": self.cast.pronouns(subject).owner if subject else None,
            **(slots or {}),
        }
        phrase = self._book.pick(phrases, known, liking=liking, in_order=in_order)
        return filled(phrase, known, plural=len(subject) > 1) if phrase else []

    def clause(
        self,
        phrases: Sequence[str] | str,
        subject: Party,
        target: Party = (),
        slots: Slots | None = None,
        link: Link = Link.AND,
    ) -> Clause:
        return Clause(subject, self.words(phrases, subject, target, slots), link)

    def plainly(self, key: str, subject: str, *target: str, **slots: str) -> Clause:
        """In the first words that come to hand."""
        return Clause((subject,), self.words(key, (subject,), target, slots, in_order=True))

    def of_a_roll(self, roll: Declared, *, has_failed: bool) -> Words:
        """For one whose label cannot stand as a clause."""
        slots = {"ability": roll.traits[-1]} if roll.traits else {}
        key = "deeds.fails" if has_failed else "deeds.succeeds"
        return self.words(key, (roll.actor,), slots=slots, liking=["ability"])

    def spelt(self, words: Words) -> str:
        """For a sentence that stands alone."""
        return "".join(
            x if isinstance(x, str) else self.cast.called(x.party, x.party) + "'s" * x.owns
            for x in words
        )


def _said(record: Record) -> Iterator[str]:
    yield from (own_words(note.text) for note in record.every(Noted))
    for line in record.every(Declared):
        yield from filter(None, (label_of(line), line.verb == "acts" and line.word))
