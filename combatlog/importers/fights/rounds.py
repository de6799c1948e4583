"""The pass that all readers share: messages in, and fights of turns and exchanges out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from combatlog.importers.fights import chat
from combatlog.importers.fights.cast import Cast, player_of
from combatlog.importers.fights.chaining import Chain
from combatlog.importers.fights.exchanges import Bout, Place, Remark, Round, Throw
from combatlog.importers.names import plain
from combatlog.importers.record import Message, Pool, Roll
from combatlog.importers.scripting import FULL_TURN, LULL, between, fits, in_words, spoken

# With no blow struck for a while, initiative starts a new fight; after longer, an attack does too.
_PEACE = timedelta(minutes=20)
_LONG_PEACE = timedelta(hours=2)


def bouts_of(messages: Iterable[Message], cast: Cast) -> list[Bout]:
    listener = _Listener(cast)
    for message in messages:
        listener.add(message)
    for bout in listener.bouts:
        if sum(each.marked for each in bout.rounds) < 2:
            bout.rounds = [part for each in bout.rounds for part in _by_repeats(each)]
        bout.rounds = [each for each in bout.rounds if each.entries or each.places]
    return listener.bouts


class _Listener:
    def __init__(self, cast: Cast) -> None:
        self.bouts = [Bout([Round()])]
        self._cast = cast
        self._chain = Chain(cast)
        self._latest: datetime | None = None
        self._last_blow: datetime | None = None
        self._has_rolls = False
        self._tracked: int | None = None
        self._latecomers: list[str] = []  # who have rolled initiative since the last pool
        self._longest_gap = timedelta()
        self._cut = 0, 0  # the round and entry after that gap, where the next fight would begin

    @property
    def _round(self) -> Round:
        return self.bouts[-1].rounds[-1]

    def add(self, message: Message) -> None:
        self._mind_the_time(message)
        if message.turn not in (None, self._tracked) or chat.opens_a_turn(message.text):
            self._tracked = message.turn or self._tracked
            if self._has_rolls:
                self._new_round()
            self._round.marked = True
        elif len(self._round.entries) >= FULL_TURN:
            self._new_round()
        if text := spoken(message):
            self._round.entries.append(Remark(text, message.secret))
            self._hear(message)
        for roll in message.rolls:
            self._roll(roll, message)

    def _mind_the_time(self, message: Message) -> None:
        bout, gap = self.bouts[-1], between(self._latest, message.time)
        bout.start, self._latest = bout.start or message.time, message.time or self._latest
        if gap > LULL:
            self._chain.pause()
        if gap > self._longest_gap:
            self._longest_gap, self._cut = gap, (len(bout.rounds) - 1, len(self._round.entries))

    def _hear(self, message: Message) -> None:
        said = [f"{who} {deed}" for who, deed in message.declared] or [message.text]
        for sentence in (each for text in said for each in chat.sentences(plain(text))):
            self._chain.hear(sentence, message)
            self.bouts[-1].kinds.update(chat.kinds_in(sentence, self._cast))

    def _roll(self, roll: Roll, message: Message) -> None:
        if not isinstance(roll, Pool) and roll.initiative is None:
            self._remark(plain(roll.roller or message.speaker), roll, message)
            return
        roller, vague = self._cast.roller(roll, message)
        if isinstance(roll, Pool):
            self._throw(Throw(message, roll, roller, player_of(message), vague=vague))
        elif roll.initiative and not vague and self._makes_room_for(roller):
            note = Remark(in_words(roller, roll), message.secret)
            self._round.places[roller] = Place(roll.initiative, note)
        else:
            self._remark(roller, roll, message)

    def _remark(self, roller: str, roll: Roll, message: Message) -> None:
        self._round.entries.append(Remark(in_words(roller, roll), message.secret))

    def _throw(self, throw: Throw) -> None:
        if not fits(throw.pool):
            self._remark(throw.roller, throw.pool, throw.message)
            if throw.card.stage == "soak" and throw.dice < 1 and not throw.successes:
                self._chain.add(throw)  # with no dice, it still shows who was hit
            return
        self._chain.add(throw)
        if throw.role == "hit":
            has_initiative = any(each.places for each in self.bouts[-1].rounds[:3])
            self._end_any_peace(_LONG_PEACE if has_initiative else _PEACE)
        self._round.entries.append(throw)
        self._latecomers = []
        self._has_rolls |= throw.exchange is None or throw.role == "hit"
        if throw.exchange:
            self._last_blow, self._longest_gap = self._latest, timedelta()

    def _makes_room_for(self, roller: str) -> bool:
        """Open a turn for an initiative roll, if it needs one. A namesake's roll gets no place."""
        self._end_any_peace(_PEACE)
        places = self._round.places
        if roller in places and not self._has_rolls and roller == next(reversed(places)):
            return False
        if roller in places or (self._has_rolls and not places):
            early = {name: places.pop(name) for name in self._latecomers if name != roller}
            self._new_round()
            self._round.places |= early
        elif self._has_rolls:
            self._latecomers.append(roller)
        self._round.marked = True
        return True

    def _new_round(self) -> None:
        self.bouts[-1].rounds.append(Round())
        self._chain.end_turn()
        self._has_rolls, self._latecomers = False, []

    def _end_any_peace(self, long_enough: timedelta) -> None:
        """Start a new fight, from the longest silence since the last blow."""
        if between(self._last_blow, self._latest) < long_enough:
            return
        rounds, (at, entry) = self.bouts[-1].rounds, self._cut
        prelude = [Round(rounds[at].entries[entry:]), *rounds[at + 1 :]]
        del rounds[at].entries[entry:], rounds[at + 1 :]
        self.bouts.append(Bout(prelude, self._latest, self.bouts[-1].kinds))
        self._last_blow, self._tracked, self._latecomers = None, None, []
        self._has_rolls = any(self._round.throws())


def _by_repeats(whole: Round) -> Iterator[Round]:
    """Where the log marks no turns, one ends when an attacker's go comes round again."""
    part, start = Round(places=whole.places, marked=whole.marked), 0
    after_dice, latest = 0, ""
    full = Counter[str]()
    for exchange in whole.exchanges():
        full[exchange.attacker] = max(full[exchange.attacker], exchange.hit.dice)
    spent = Counter[str]()
    for at, entry in enumerate(whole.entries):
        if not isinstance(entry, Throw):
            continue
        if entry.exchange and entry.exchange.hit is entry:
            name = entry.roller
            is_split_pool = name == latest and spent[name] + entry.dice <= full[name]
            if name in spent and not is_split_pool:
                part.entries, part.guessed = whole.entries[start:after_dice], True
                yield part
                part, start, spent = Round(guessed=True), after_dice, Counter()
            latest = name
            spent[name] += entry.dice
        after_dice = at + 1
    part.entries = whole.entries[start:]
    yield part
