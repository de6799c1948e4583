"""Who is in a log, what they are called, and who rolls for whom."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import evolve

from combatlog import limits
from combatlog.importers.fights.wording import SHOOTING, STRIKING, gist_of, weapon_in, words_of
from combatlog.importers.names import Register, plain
from combatlog.importers.record import Message, Pool, Roll
from combatlog.importers.scripting import roller_of
from combatlog.rules.traits import COMMON
from combatlog_events.sheet import Sheet

_WORD = re.compile(r"[^\W_]+")
_NAME = r"[^\W\d_a-z][\w'’-]*(?: (?:[^\W\d_a-z][\w'’-]*|\d{1,2}\b)){0,2}?"
_SUBJECT = re.compile(rf"({_NAME})(?:['’]s)?:? ([a-z]+)\b")
_OBJECT = re.compile(rf" (?:at |on )?({_NAME})(?=$|[,.!(]| [a-z(])")
_NO_NAMES = frozenset(
    {word for trait in COMMON for word in words_of(trait)}
    | set(words_of("a an and the of de la le van von mr mrs dr i he she they we it my his her you"))
    | set(words_of("dex str sta wp will may big old first second third last next another extra"))
    | set(words_of("quick heavy light full aimed sneak counter free called melee roll rolling"))
    | set(words_of("bashing lethal aggravated agg desperate wild then now again one two no to"))
)


class Mention(NamedTuple):
    name: str | None  # None if the words fit several people
    start: int
    end: int


class Cast:
    def __init__(
        self,
        messages: Sequence[Message],
        sheets: Sequence[Sheet],
        played_by: Sequence[tuple[str, str]],
    ) -> None:
        """`played_by` pairs a name in the log with a character that it stands for."""
        self._on_paper = sheets
        self._register = Register()
        self._names: dict[str, str] = {}  # by the name in the log
        self._keys: dict[tuple[str, ...], str | None] = {}
        self._mentions: dict[str, list[Mention]] = {}
        self._voices: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._voiced: set[str] = set()
        self.sheets: dict[str, Sheet] = {}

        rolls = Counter(
            (roller_of(roll, message), _is_bare(roll, message), _words(roll))
            for message in messages
            for roll in message.rolls
            if isinstance(roll, Pool) or roll.initiative
        )
        rollers = dict.fromkeys(roller for roller, _, _ in rolls)
        self._told = _told(played_by, rollers)
        heard = {name.casefold() for name in {*rollers, *(each.speaker for each in messages)}}
        self.unheard = [player for player, _ in played_by if player.casefold() not in heard]
        self._plays: defaultdict[str, set[str]] = defaultdict(set)
        for player, name in (*played_by, *((x.player, x.name) for x in sheets if x.player)):
            self._plays[player.casefold()].add(name)
        notes = [(roller, words) for roller, bare, words in rolls if bare and words]
        self._enrol(rollers, [words for _, words in notes])
        self._learn_voices(dict.fromkeys((roller, bare) for roller, bare, _ in rolls), notes)

    def name_for(self, logged: str) -> str:
        if logged not in self._names:
            self._names[logged] = self._register.new(logged)
        return self._names[logged]

    def played_by(self, speaker: str) -> str | None:
        """The one character that `--as` or a sheet gives to a player."""
        names = self._plays.get(speaker.casefold(), ())
        found = [mention.name for name in names for mention in self.mentions(name)]
        return found[0] if len(found) == 1 else None

    def roller(self, roll: Roll, message: Message) -> tuple[str, bool]:
        """Whose roll it is; and whether that is only its player, who has several characters."""
        logged = roller_of(roll, message)
        if _is_bare(roll, message) and (subject := self.subject_of(roll)):
            return subject, False
        if logged not in self._told and not _is_bare(roll, message):
            return self.name_for(logged), False
        voices, own = self._voices[logged], self._names.get(logged)
        if len(voices) == 1:
            return next(iter(voices)), False
        return self.name_for(logged), bool(voices) and own not in voices

    def may_roll_for(self, roll: Roll, message: Message, name: str) -> bool:
        """Whether a roll that does not say whose it is could be this character's."""
        logged = roller_of(roll, message)
        if (logged not in self._told and not _is_bare(roll, message)) or self.subject_of(roll):
            return False
        voices = self._voices[logged]
        is_settled = logged in self._told or self._names.get(logged) in voices
        return name in voices or not (is_settled or name in self._voiced)

    def subject_of(self, roll: Roll) -> str | None:
        """The character that a note starts with: `Rook attacks`, `Ruiz: soak`."""
        words = _words(roll)
        mentions = self.mentions(words)
        if not isinstance(roll, Pool):
            return mentions[0].name if len(mentions) == 1 else None
        return self._subject(words)

    def mentions(self, text: str) -> list[Mention]:
        if text not in self._mentions:
            self._mentions[text] = list(self._find(text))
        return self._mentions[text]

    def _subject(self, words: str) -> str | None:
        first = next(iter(self.mentions(words)), None)
        if first is None or first.start:
            return None
        rest = words[first.end :]
        gist = gist_of(rest)
        # `Ruiz damage` and `Ruiz with the knife` may as well name the victim.
        acts = gist.role not in (None, "damage") and not rest.startswith((" with", ",", " ("))
        return first.name if acts or rest.startswith(":") else None

    def _find(self, text: str) -> Iterator[Mention]:
        found = list(_WORD.finditer(text))
        words, at = [each[0].casefold() for each in found], 0
        while at < len(words):
            keys = (tuple(words[at : at + size]) for size in (4, 3, 2, 1))
            key = next((each for each in keys if each in self._keys), ())
            if key and (len(key) > 1 or key[0] not in _NO_NAMES or found[at][0].istitle()):
                yield Mention(self._keys[key], found[at].start(), found[at + len(key) - 1].end())
            at += len(key) or 1

    def _enrol(self, rollers: Iterable[str], notes: Sequence[str]) -> None:
        players = {sheet.player.casefold() for sheet in self._on_paper if sheet.player}
        logged = [x for x in rollers if x not in self._told and x.casefold() not in players]
        logged += [name for names in self._told.values() for name in names]
        self._match_sheets(list(dict.fromkeys(logged)))
        self._index()
        strangers = dict.fromkeys(name for words in notes for name in _named_in(words))
        for name in sorted(strangers, key=len, reverse=True):
            if not self.mentions(name) and len(self._names) < limits.CHARACTERS // 2:
                self.name_for(name)
                self._index()

    def _match_sheets(self, logged: Sequence[str]) -> None:
        """`Odile` has Odile Varga's sheet. `Thug 1` and `Thug 2` each have a copy of Thug's."""
        matched = {name: _sheet_for(name, self._on_paper) for name in logged}
        for sheet in self._on_paper:
            users = [name for name, found in matched.items() if found is sheet]
            copies = [name for name in users if _numbers(name) != _numbers(sheet.name)]
            for name in copies:
                self.sheets[self.name_for(name)] = evolve(sheet, name=self.name_for(name))
            if len(copies) < len(users) or not users:
                own = self.name_for(sheet.name)
                self.sheets[own] = evolve(sheet, name=own)
                self._names |= {name: own for name in users if name not in copies}
        for name in logged:
            self.name_for(name)

    def _index(self) -> None:
        """A name is known whole, and by any word of it that is nobody else's."""
        parts: dict[tuple[str, ...], str | None] = {}
        whole: dict[tuple[str, ...], str | None] = {}
        for logged, name in self._names.items():
            words = words_of(logged)
            whole[words] = name if whole.get(words, name) == name else None
            for word in words:
                if len(word) > 2 and word not in _NO_NAMES and not weapon_in(word):
                    parts[word,] = name if parts.get((word,), name) == name else None
        self._keys, self._mentions = parts | whole, {}

    def _learn_voices(
        self, rollers: Iterable[tuple[str, bool]], notes: Sequence[tuple[str, str]]
    ) -> None:
        for logged, names in self._told.items():
            self._voices[logged] = dict.fromkeys(map(self.name_for, names))
        spoken_of = {each.name for _, words in notes for each in self.mentions(words)}
        for logged, bare in rollers:
            if logged in self._told:
                continue
            theirs = (
                x for x in self.sheets.values() if (x.player or "").casefold() == logged.casefold()
            )
            self._voices[logged] |= dict.fromkeys(sheet.name for sheet in theirs)
            own = self._names.get(logged)
            if own and (not bare or own in spoken_of or own in self.sheets):
                self._voices[logged][own] = None
        for logged, words in notes:
            if logged not in self._told and (subject := self._subject(words)):
                self._voices[logged][subject] = None
        self._voiced = {name for voices in self._voices.values() for name in voices}


def player_of(message: Message) -> str:
    return message.account or message.speaker


def _is_bare(roll: Roll, message: Message) -> bool:
    """Whether it was typed by somebody, and not rolled from a character's sheet."""
    return roll.roller in ("", message.speaker) and not (isinstance(roll, Pool) and roll.card)


def _words(roll: Roll) -> str:
    return roll.label if isinstance(roll, Pool) else roll.words.partition(":")[0]


def _told(played_by: Sequence[tuple[str, str]], rollers: Iterable[str]) -> Mapping[str, list[str]]:
    told = {
        x: [plain(name) for who, name in played_by if who.casefold() == x.casefold()]
        for x in rollers
    }
    return {logged: names for logged, names in told.items() if names}


def _named_in(note: str) -> Iterator[str]:
    """The people in `Rook attacks Ruiz` or `Ruiz soaks`."""
    found = _SUBJECT.match(note)
    if not found or not _is_a_name(found[1]) or not gist_of(found[2]).firm:
        return
    if found[2].endswith("s") or gist_of(found[2]).role not in ("hit", "damage"):
        yield re.sub(r"['’]s$", "", found[1])
        attacks = STRIKING.match(found[2]) or SHOOTING.match(found[2]) or weapon_in(found[2])
        if attacks and (victim := _OBJECT.match(note, found.end())) and _is_a_name(victim[1]):
            yield re.sub(r"['’]s$", "", victim[1])


def _is_a_name(words: str) -> bool:
    return _NO_NAMES.isdisjoint(words_of(words)[:1]) and gist_of(words).role is None


def _numbers(name: str) -> list[str]:
    return re.findall(r"\d+", name)


def _sheet_for(logged: str, sheets: Sequence[Sheet]) -> Sheet | None:
    """The sheet of that name; or the only one whose name is a longer or a shorter form of it."""
    words = words_of(logged)
    exact = [sheet for sheet in sheets if words_of(sheet.name) == words]
    alike = [sheet for sheet in sheets if _is_short_for(words, words_of(sheet.name))]
    alike += [sheet for sheet in sheets if _is_short_for(words_of(sheet.name), words)]
    found = [x for x in exact if x.name == logged] or exact or alike
    return found[0] if len(found) == 1 else None


def _is_short_for(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """`Rook` is short for `Rook Adler`, but not for `Rook's ghoul`."""
    return bool(short) and set(short) < set(long) and "s" not in long
