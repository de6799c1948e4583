"""One fight at the table. Whatever changes it is stored with its author, or not at all."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from combatlog.errors import CombatlogError
from combatlog.live.session.aftermath import Lookout, Unfinished
from combatlog.live.session.seats import Seat
from combatlog.live.session.sight import Sight, Sights
from combatlog.live.session.signatures import Signatures
from combatlog.live.shared import SharedGame
from combatlog.resolver import NoFiles
from combatlog_events.base import Event, Input
from combatlog_events.chain import Receipt
from combatlog_events.inputs import Declared, FightOpened
from combatlog_events.keeping import Signed
from combatlog_events.store import Store
from combatlog_projections.record import Record

# It changes the fight, and gives the numbers of any lines that it entered.
Deed = Callable[["SeatedFight", Seat], list[int] | None]


class Mend(NamedTuple):
    """A tap that rewrote lines, which the lines alone could not take back."""

    seat: Seat
    words: str
    before: Sequence[Input]
    after: Sequence[Input]
    sequence: int  # how long the log was before it


class _News(NamedTuple):
    words: str
    turn: int
    sequence: int


class SeatedFight:
    def __init__(self, store: Store, opening: FightOpened) -> None:
        """`opening` is for a fight that is not stored yet."""
        self.store, self.name, self._opening = store, opening.name, opening
        self._read_afresh()

    def _read_afresh(self) -> None:
        store, opening = self.store, self._opening
        self.game = SharedGame(store, opening, files=NoFiles())
        self.sights, self.signatures = Sights(self.game), Signatures(store, self.name)
        self.signatures.catch_up()
        self.lookout = Lookout(store, self.name)
        self._deeds: dict[Hashable, Declared] = {}  # the last of each kind
        self._note_deeds(self.game.record)
        self._told: dict[str, _News] = {}  # by seat
        self.mends: list[Mend] = []  # of this sitting
        self._to_tell: list[tuple[Seat, str]] = []

    def deeds(self, sight: Sight) -> list[Declared]:
        """The last declaration of each kind. A player has only the open ones of players."""
        if sight.night is None:
            return list(self._deeds.values())
        deeds = sight.now.aliases.over([x for x in self._deeds.values() if not x.options.secret])
        return [x for x in deeds if x.actor in sight.everyone and not sight.veils(x.actor)]

    def tell(self, seat: Seat, words: str) -> None:
        """Of the deed in hand, once that is stored."""
        self._to_tell.append((seat, words))

    def news_for(self, seat: Seat) -> str | None:
        """It stands until their next tap or the next turn, unless the deed is undone."""
        news = self._told.get(seat.id)
        return news.words if news and news.turn == self.game.reader.turn.number else None

    def untell(self, sequence: int) -> None:
        """Whatever was told of deeds since then."""
        self._told = {x: news for x, news in self._told.items() if news.sequence <= sequence}

    @property
    def unfinished(self) -> list[Unfinished]:
        origins = (who.sheet.origin for who in self.sights.unclosed.state.characters.values())
        return self.lookout.unfinished(frozenset(filter(None, origins)))

    @property
    def sequence(self) -> int:
        return self.game.stored.receipt.sequence if self.game.stored else 0

    @property
    def receipt(self) -> str | None:
        return str(self.game.stored.receipt) if self.game.stored else None

    def since(self, sequence: int) -> list[Event]:
        stored, count = self.game.stored, self.sequence - sequence
        return stored.events[-count:] if stored and count else []

    def catch_up(self) -> None:
        """With whatever another command has added."""
        last = self.store.last(self.name)
        if (str(Receipt.of(last)) if last else None) == self.receipt:
            return
        known = self.game.stored and self.game.stored.receipt
        if known and not (self.store.hash_at(self.name, known.sequence) or "").startswith(
            known.hash
        ):
            self._read_afresh()  # it is another version of the fight
        else:
            self.game.reload()
            self._took_in()

    def do(self, deed: Deed, seat: Seat, key: str | None) -> str | None:
        """Gives the receipt. If the key has been seen, that is all it does."""
        self._to_tell = []
        with self._writing():
            if key is not None and (receipt := self.signatures.receipt_for(seat, key)):
                return receipt
            lines = deed(self, seat) or ()
            self.game.add([Signed(seat.player, key, tuple(dict.fromkeys(lines)))])
        self._took_in()
        self._told.pop(seat.id, None)
        turn = self.game.reader.turn.number
        self._told |= {x.id: _News(words, turn, self.sequence) for x, words in self._to_tell}
        return self.receipt

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Whatever is done meanwhile is undone afterwards."""
        try:
            with self._writing():
                yield
                raise _Tried
        except _Tried:
            pass

    @contextmanager
    def _writing(self) -> Iterator[None]:
        before = self.game.stored, self.game.progress
        try:
            with self.store.writing():
                self.catch_up()
                before = self.game.stored, self.game.progress
                yield
        except BaseException:
            game = self.game
            if game.stored is not before[0] or game.progress is not before[1]:
                game.reload()
                self._took_in()
            raise

    def _took_in(self) -> None:
        self.sights.catch_up()
        self.signatures.catch_up()
        self._note_deeds(self.game.rest)

    def _note_deeds(self, record: Record) -> None:
        for line in record.every(Declared):
            kind = line.actor, line.verb, line.gear, line.word, line.options.secret
            self._deeds.pop(kind, None)
            self._deeds[kind] = line


class _Tried(CombatlogError):
    pass
