"""Who is still alive at the end of a chain of fights, and in which of them it turns."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from attrs import frozen

from combatlog.replay.rerun.chain import Chain, Person
from combatlog.replay.sampling.ends import End
from combatlog.replay.sampling.odds import Estimate, share
from combatlog_projections.record import Record


class Toll(NamedTuple):
    """Of one run."""

    status: dict[Person, str]  # as the last fight that they are in leaves them
    died_in: dict[Person, str]
    turned_in: str | None  # the first fight with another winner, or other dead among the leads
    spared_in: dict[Person, str]


@frozen
class Life:
    name: str  # with their first fight, if somebody else has the name too
    is_lead: bool
    played: str
    died_in: str | None  # as played
    alive: Estimate
    status: dict[str, float]
    dies_in: dict[str, float]  # the likeliest first
    spared_in: dict[str, float]  # the fights that were broken off, and would else have killed them

    @property
    def changes(self) -> float:
        """The chance that they live where they died, or die where they lived."""
        return self.alive.value if self.died_in else 1 - self.alive.value

    @property
    def turns_in(self) -> str | None:
        return (self.died_in or next(iter(self.dies_in))) if self.changes else None


@frozen
class Lives:
    people: list[Life]
    turns: dict[str, float]  # the chance that it first turns in each fight, the likeliest first


class Census:
    def __init__(self, chain: Chain, seen: Sequence[Record]) -> None:
        """`seen` is each fight as the reader may see it. Nobody else is counted."""
        self._chain = chain
        self._known: dict[Person, bool] = {}  # and whether they have a player
        for leg, record in zip(chain.legs, seen, strict=True):
            for name, who in leg.played.state.characters.items():
                if name in record.state.characters and who.sheet.kind != "creature":
                    person = chain.person(leg, who.sheet)
                    self._known[person] = self._known.get(person) or bool(who.sheet.player)
        self._leads = {x for x, played in self._known.items() if played} or set(self._known)

    def toll(self, ends: Sequence[End]) -> Toll:
        status, died_in, turned_in = dict[Person, str](), dict[Person, str](), None
        spared_in: dict[Person, str] = {}
        for leg, final in zip(self._chain.legs, ends, strict=True):
            played, end = leg.played.state, final.on_record if leg.is_broken_off else final
            winner = _winner(played.sides_fighting())
            turned = not leg.is_broken_off and _winner(end.sides) != winner
            for name, real in played.characters.items():
                if name not in end.fates:
                    continue
                person = self._chain.person(leg, real.sheet)
                status[person] = end.fates[name].status
                if status[person] == "dead":
                    died_in.setdefault(person, leg.name)
                else:
                    died_in.pop(person, None)
                    if final.fate(name).status == "dead":
                        spared_in.setdefault(person, leg.name)
                if person in self._leads:
                    turned |= (status[person] == "dead") != (real.status == "dead")
            turned_in = turned_in or (leg.name if turned else None)
        return Toll(status, died_in, turned_in, spared_in)

    def dead_leads(self, toll: Toll) -> frozenset[Person]:
        return frozenset(toll.died_in.keys() & self._leads)

    def lives(self, tolls: Sequence[Toll]) -> Lives:
        real = self.toll([End.of(leg.played.state, 0, 0) for leg in self._chain.legs])
        namesakes = Counter(person.name for person in self._known)

        def life(person: Person) -> Life:
            name, first_in = person
            return Life(
                f"{name} ({first_in})" if first_in and namesakes[name] > 1 else name,
                person in self._leads,
                real.status[person],
                real.died_in.get(person),
                share(sum(person not in toll.died_in for toll in tolls), len(tolls)),
                _shares([toll.status.get(person) for toll in tolls]),
                _shares([toll.died_in.get(person) for toll in tolls]),
                _shares([toll.spared_in.get(person) for toll in tolls]),
            )

        return Lives(list(map(life, self._known)), _shares([toll.turned_in for toll in tolls]))


def _winner(standing: Collection[str]) -> str | None:
    return next(iter(standing)) if len(standing) == 1 else None


def _shares(found: Sequence[str | None]) -> dict[str, float]:
    return {what: count / len(found) for what, count in Counter(found).most_common() if what}
