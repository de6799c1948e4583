"""Running clauses together into sentences."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import cycle

from attrs import Factory, define, frozen

from combatlog.story.narrator.cast import Cast, Party
from combatlog.story.narrator.mentions import Mentions
from combatlog.story.narrator.phrasebook import Name, Words

_LONG = 105  # characters, after which only a consequence is added to a sentence
_LONGEST = 150
_MOST_CLAUSES = 3
_A_NAME = 8  # characters, roughly


class Link(Enum):
    """How a clause stands to the one before."""

    APART = auto()
    BESIDE = auto()  # it is slight, and has nothing to do with the other
    THEN = auto()
    AND = auto()
    BUT = auto()
    REACTS = auto()  # it is what the other's victim does about it


_DOINGS = (Link.THEN, Link.BESIDE)  # the links of what somebody does, and does not undergo


@frozen
class Clause:
    subject: Party
    words: Words
    link: Link = Link.AND
    opener: Words = Factory(list)  # if it starts a sentence
    labels: Sequence[str] = ()  # its subject's own words on it
    reason: str | None = None  # the Storyteller's
    is_new: bool = False  # its subject has not been heard of before
    is_given: bool = False  # in the table's own words, which may speak of anybody


@define
class _Sentence:
    subject: Party
    link: Link  # of its first clause
    text: str = ""
    speaking_of: Party = ()  # the subject of its last clause
    ends_on: Party = ()  # if its last words are a name
    last: str = ""  # the last clause, with what joined it
    clauses: int = 0
    subjects: int = 1
    has_given_words: bool = False
    has_two_doers: bool = False  # whose deeds need not have been in that order
    labels: list[str] = Factory(list)

    @property
    def is_closed(self) -> bool:
        """By a stop in words of the table's own."""
        return self.text.rstrip("\"'”’").endswith((".", "!", "?", "…"))

    def __str__(self) -> str:
        labels = "".join(f" ({quoted(label)})" for label in self.labels)
        return self.text + labels + "." * (bool(labels) or not self.is_closed)


class Writer:
    def __init__(self, cast: Cast, met: Iterable[str] = ()) -> None:
        """Those who have been `met` need not be named in full."""
        self.mentions = Mentions(cast, met)
        self._cast = cast
        self._sentences: list[_Sentence] = []
        self._open = False
        self._beside = cycle((", and ", ", while ", ", and "))

    def __len__(self) -> int:
        return len(self._sentences)

    def text(self, start: int = 0, end: int | None = None) -> str:
        return " ".join(map(str, self._sentences[start:end]))

    def end_paragraph(self) -> None:
        self._open = False

    def write(self, clauses: list[Clause]) -> bool:
        """What came of one beat. Returns whether it ran on from the sentence before."""
        first, *rest = clauses
        joint = self._between_beats(first, len(clauses)) if self._open else None
        self._add(first, joint)
        for clause in rest:
            self._add(clause, self._joint(clause))
        return joint is not None

    def _between_beats(self, clause: Clause, clauses: int) -> str | None:
        now = self._sentences[-1]
        is_labelled = clause.labels or now.labels
        if clause.opener or is_labelled or clause.link is Link.APART or now.is_closed:
            return None
        if clause.link is Link.REACTS and clause.subject in (now.speaking_of, now.ends_on):
            return self._joint(clause)
        length = sum(len(x) if isinstance(x, str) else _A_NAME for x in clause.words)
        if now.clauses > 1 or len(now.text) + length > _LONG:
            return None
        if clause.subject == now.subject:
            return ", then " if now.link in _DOINGS else None
        if clause.is_given or now.has_given_words:
            return None
        named = {name for party in self.mentions.in_this_sentence for name in party}
        if (
            now.link is Link.BESIDE
            and clauses == 1
            and "," not in now.text
            and not named & {*clause.subject}
        ):
            if clause.link is Link.BESIDE:
                return next(self._beside)
            return ", and " if clause.link is Link.AND else None
        return None

    def _joint(self, clause: Clause) -> str | None:
        now, word = self._sentences[-1], "but" if clause.link is Link.BUT else "and"
        is_full = len(now.text) > _LONGEST or now.clauses > _MOST_CLAUSES or now.is_closed
        if clause.link is Link.APART or is_full:
            return None
        if clause.subject == now.speaking_of:
            is_crowded = any(x in now.last for x in (" and ", " but "))
            if clause.link is Link.THEN:
                return ", then "
            return None if is_crowded and now.clauses > 2 else f"{',' * is_crowded} {word} "
        # A label comes at the end, where it would be taken for the other's.
        if now.subjects > 1 or now.labels or clause.link is Link.THEN:
            return None
        if clause.subject == now.ends_on:
            return ", who "
        return f", {word} " if now.clauses < _MOST_CLAUSES else None

    def _add(self, clause: Clause, joint: str | None) -> None:
        subject = self._begin(clause) if joint is None else ""
        now = self._sentences[-1]
        if joint and clause.subject != now.speaking_of:
            now.subjects += 1
            now.has_two_doers |= clause.link in _DOINGS
            subject = "" if joint == ", who " else f"{self._subject(clause)} "
        now.speaking_of, now.ends_on = clause.subject, ()
        now.labels += clause.labels
        now.has_given_words |= clause.is_given
        now.last = (joint or "") + subject + self._spelt(clause.words, now)
        now.text += now.last + (f" ({clause.reason})" if clause.reason else "")
        now.clauses += 1

    def _begin(self, clause: Clause) -> str:
        before = self._sentences[-1] if self._open else None
        goes_on = before is not None and before.subject == clause.subject
        self.mentions.begin_sentence(goes_on=self._open)
        self._sentences.append(now := _Sentence(clause.subject, clause.link))
        self._open = True
        opener = self._spelt(clause.opener, now)
        if before and goes_on and not opener and clause.link in _DOINGS:
            is_a_sequel = before.link in _DOINGS and not before.text.startswith("Then ")
            opener = "Then" * (is_a_sequel and not before.has_two_doers)
        subject = self._subject(
            clause, goes_on=goes_on and (bool(opener) or clause.link is Link.AND)
        )
        return self._cast.capitalised(f"{opener} {subject} " if opener else f"{subject} ")

    def _subject(self, clause: Clause, *, goes_on: bool = False) -> str:
        if clause.is_new:
            return self.mentions.introduced(clause.subject)
        return self.mentions.as_subject(clause.subject, of_the_last=goes_on)

    def _spelt(self, words: Words, now: _Sentence) -> str:
        spelt = ""
        for piece in words:
            now.ends_on = ()
            spelt += piece if isinstance(piece, str) else self._mention(piece, now)
        return spelt

    def _mention(self, name: Name, now: _Sentence) -> str:
        is_other = name.party != now.speaking_of
        if is_other and (pronoun := self.mentions.as_pronoun(name.party, owns=name.owns)):
            return pronoun
        now.ends_on = () if name.owns else name.party
        return self.mentions.by_name(name.party) + "'s" * name.owns


def quoted(label: str) -> str:
    return label if label[:1] in '"“' else f"“{label}”"
