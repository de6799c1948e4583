"""Who fought and how it ended, in a sentence or two."""

from collections import Counter
from collections.abc import Collection, Iterator

from combatlog.engine.core.declarations import VIOLENT
from combatlog.story.narrator.cast import Cast, Party, is_summoned, number_words
from combatlog.words import listed, plain_verb, state_words
from combatlog_events.inputs import Declared
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant

_MOST_NAMED = 5
_WAYS_OUT = {"dead": "dies", "fled": "flees", "standing": "surrenders"}  # or else `falls`
_AS_IT_HAPPENS = {"has surrendered": "surrenders", "has fled": "flees", "has got away": "gets away"}
_LONGEST_LIST = 150  # characters


def who_fought(record: Record) -> str:
    """`Rook (Sam) and Vesna against Boss and two thugs`."""
    field = _Field(record)
    sides: dict[str | None, list[str]] = {}
    for who in field.combatants:
        name = f"{who.name} ({who.sheet.player})" if who.sheet.player else who.name
        sides.setdefault(None if who.side in field.onlookers else who.sheet.side, []).append(name)
    loners = field.cast.introduced(sides.pop(None, []))
    against = " against ".join(map(field.cast.introduced, sides.values()))
    words = f"{against}; also {loners}" if against and loners else against or loners
    return field.cast.capitalised(words)


def foes_faced(record: Record) -> str:
    """As it is said to the players."""
    field = _Field(record)
    foes = [who.name for who in field.combatants if who.side not in field.ours | field.onlookers]
    foes.sort(key=lambda name: not field.cast.mob_of(name))  # the rabble first
    faced = field.cast.introduced(foes) if field.ours and record.turns else ""
    return f"You face {faced}." if faced and len(faced) < _LONGEST_LIST else ""


def ending(record: Record) -> str:
    if not record.turns and record.last_turn:
        return "Turn 1 is still being played, and is not told yet."
    if not record.turns or not record.state.characters:
        return "The fight has not begun."
    field = _Field(record)
    turns = f"After {number_words(record.turns)} turn{'s' * (record.turns != 1)}"
    fates = [*field.fates(), *field.tolls()] or field.worst_hurt()
    return field.sentences(f"{turns}, {field.verdict}", *fates)


def routs(record: Record, told: Collection[str]) -> dict[Party, str]:
    """What became of each mob, by those of it who are out, unless they have all been `told` of."""
    field = _Field(record)
    return {names: f"{field.cast.capitalised(words)}." for names, words in field.routs(told)}


def who_is_left(record: Record, told: Collection[str], *, with_verdict: bool) -> str:
    """The ending for the players, who have just been `told` of some of the fallen."""
    if not record.turns or not record.state.characters:
        return ending(record)
    field = _Field(record)
    is_ours = field.is_won and field.standing[0].side in field.ours
    fates = [*field.fates(told, as_it_happens=True), *(words for _, words in field.routs(told))]
    if with_verdict:
        return field.sentences(*fates, "you hold the field" if is_ours else field.verdict)
    # A note comes next, and its `they` must not be taken for the fallen.
    return field.sentences(*fates, *[field.verdict] * (is_ours and bool(fates)))


class _Field:
    """Everyone as the fight left them."""

    def __init__(self, record: Record) -> None:
        self._record, everyone = record, record.state.everyone.values()
        self.cast = Cast(who.sheet for who in everyone)
        self.ours = {who.side for who in everyone if who.sheet.player}
        self.combatants = [x for x in everyone if not ((y := self.cast.mob_of(x.name)) and y.owner)]
        self.onlookers = onlookers(record) - self.ours
        self._yielded = surrendered(record)
        self._here = [x for x in record.state.characters.values() if x.status != "dismissed"]
        self.standing = [x for x in self._here if x.standing and x.name not in self._yielded]
        self._out = [x for x in self._here if not x.standing or x.name in self._yielded]

    @property
    def is_won(self) -> bool:
        return bool(self._out) and len({who.side for who in self.standing}) == 1

    @property
    def verdict(self) -> str:
        if not self.standing:
            any_up = any(who.status in ("fled", "standing") for who in self._out)
            return "nobody holds the field" if any_up else "nobody is left standing"
        if not self._out:
            return "everyone is still standing"
        people = [who for who in self.standing if not is_summoned(who.name)] or self.standing
        return self._are(people, "holds the field" if self.is_won else "is still standing")

    def sentences(self, *clauses: str) -> str:
        record = self._record
        unfinished = [f"Turn {record.last_turn} is still being played"] * record.is_open
        return " ".join(f"{self.cast.capitalised(each)}." for each in (*clauses, *unfinished))

    def fates(self, told: Collection[str] = (), *, as_it_happens: bool = False) -> Iterator[str]:
        """Of those with names. The players' own are never listed with their enemies."""
        alike: dict[tuple[str, str], list[Combatant]] = {}
        for who in sorted(self._out, key=lambda each: each.side not in self.ours):
            if not self.cast.mob_of(who.name) and who.name not in told:
                alike.setdefault((who.side, self._fate(who)), []).append(who)
        reworded = _AS_IT_HAPPENS if as_it_happens else {}
        return (self._are(group, reworded.get(fate, fate)) for (_, fate), group in alike.items())

    def tolls(self) -> Iterator[str]:
        """`Of the thugs, two are dead and one has fled`."""
        for mob, fallen in self._mobs().items():
            fates = Counter(map(self._fate, fallen))
            counts = [f"{number_words(x)} {_agreeing(fate, x)}" for fate, x in fates.items()]
            yield f"of {mob}, {listed(counts)}" if counts[1:] else self._are(fallen, min(fates))

    def routs(self, told: Collection[str]) -> Iterator[tuple[Party, str]]:
        """`Four thugs fall and two flee`: only what may matter later is told apart."""
        for fallen in self._mobs().values():
            ways: dict[str, list[str]] = {way: [] for way in ("falls", *_WAYS_OUT.values())}
            for who in fallen:
                ways[_WAYS_OUT.get(who.status, "falls")].append(who.name)
            (verb, names), *rest = ((way, names) for way, names in ways.items() if names)
            mob = self.cast.mob_of(names[0])
            counted = f"one {mob.noun}" if mob and not names[1:] else self.cast.introduced(names)
            first = counted if rest else self.cast.called(names)
            more = (f"{number_words(len(x))} {_agreeing(way, len(x))}" for way, x in rest)
            party = tuple(who.name for who in fallen)
            if {*party}.difference(told):
                yield party, listed([f"{first} {_agreeing(verb, len(names))}", *more])

    def worst_hurt(self) -> list[str]:
        hurt = sorted((x for x in self._here if x.health.damage), key=lambda x: -x.health.damage)
        return [self._are([who], f"is {who.health.level}") for who in hurt[:1]]

    def _mobs(self) -> dict[str, list[Combatant]]:
        mobs: dict[str, list[Combatant]] = {}
        for who in self._out:
            if mob := self.cast.mob_of(who.name):
                mobs.setdefault(f"{mob.the} {mob.plural}", []).append(who)
        return mobs

    def _fate(self, who: Combatant) -> str:
        if who.standing:
            return "has surrendered"
        if who.status == "fled" and self.cast.is_an_ally(who.name):
            return "has got away"
        if who.status == "incapacitated" and "fled" in who.conditions:
            return "is down, but clear of the fight"
        status = "staked" if "staked" in who.conditions and who.status != "dead" else who.status
        return "is down" if status == "incapacitated" else state_words(status)

    def _are(self, group: list[Combatant], said_of_one: str) -> str:
        names = self.cast.each_called(who.name for who in group)
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = ["others"]
        return f"{listed(names)} {_agreeing(said_of_one, len(group))}"


def onlookers(record: Record) -> set[str]:
    """The sides that turned on nobody while others fought it out."""
    sides = {name: who.side for name, who in record.state.everyone.items()}
    deeds = (x for x in record.every(Declared) if x.verb in VIOLENT or x.verb == "uses")
    hostile = [each for each in deeds if each.targets]
    fighting = {sides.get(each.actor) for each in hostile}
    if len(fighting) < 2:  # it was over before their victims could strike back
        fighting |= {sides.get(name) for each in hostile for name in each.targets}
    return {*sides.values()} - fighting if len(fighting) > 1 else set()


def surrendered(record: Record) -> set[str]:
    return {name for name, who in record.state.everyone.items() if who.has_surrendered}


def _agreeing(said_of_one: str, many: int) -> str:
    verb, _, rest = said_of_one.partition(" ")
    return f"{plain_verb(verb) if many > 1 else verb} {rest}".rstrip()
