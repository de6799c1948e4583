"""A chain's verdict: who is still alive at the end, and in which fight it turns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Self

from attrs import frozen

from combatlog.progress_bar import Progress
from combatlog.replay.answers.verdict import FEWEST_RUNS, MOST_RUNS
from combatlog.replay.report.verdict_words import rough
from combatlog.replay.rerun.chain import Chain, Leg, Person
from combatlog.replay.rerun.replayer import Replayer
from combatlog.replay.sampling.ends import seed_of
from combatlog.replay.sampling.odds import Estimate, share
from combatlog.rules.ruleset import Ruleset
from combatlog.words import counted, listed
from combatlog_projections.record import Record
from combatlog_projections.state import State

_ROLLS = 16_000  # for each ruleset; but however long the chain, it gets the fewest runs
_ROLLS_TO_SET_UP = 20  # what a fight costs before any die is rolled, roughly
_LIKELY = 0.6
_WORTH_TELLING = 0.25
_MOST_TOLD = 12


class Run(NamedTuple):
    status: dict[Person, str]  # as the last fight that they are in leaves them
    died_in: dict[Person, str]
    turned_in: str | None  # the first fight with another winner, or other dead among the leads


@frozen
class Life:
    name: str  # with their first fight, if somebody else has the name too
    is_lead: bool
    played: str
    died_in: str | None  # as played
    alive: Estimate
    status: dict[str, float]
    dies_in: dict[str, float]  # the likeliest first

    @property
    def changes(self) -> float:
        """The chance that they live where they died, or die where they lived."""
        return self.alive.value if self.died_in else 1 - self.alive.value

    @property
    def turns_in(self) -> str | None:
        return (self.died_in or next(iter(self.dies_in))) if self.changes else None

    @property
    def words(self) -> str:
        now = f"alive {rough(self.alive.value)}"
        barely = {"torpor": "in torpor", "incapacitated": "left incapacitated"}
        if parts := [f"{barely[x]} {rough(self.status[x])}" for x in barely if self.status.get(x)]:
            now += f" ({', '.join(parts)})"
        if deaths := [f"{fight} {rough(x)}" for fight, x in self.dies_in.items()][:3]:
            now += f", dies in {listed(deaths)}"
        lived = "ended in torpor" if self.played == "torpor" else "lived"
        return f"{now}; as played, {f'died in {self.died_in}' if self.died_in else lived}"

    def report(self) -> dict[str, Any]:
        return {
            "played": self.played,
            "died_in": self.died_in,
            "alive": self.alive.value,
            "alive_interval": self.alive.interval,
            "status": self.status,
            "dies_in": self.dies_in,
            "turns_in": self.turns_in,
        }


@frozen
class Survival:
    title: str
    runs: int
    lives: list[Life]
    turns: dict[str, float]  # the chance that it first turns in each fight, the likeliest first
    typical: str  # the seed of a run with the likeliest survivors

    @classmethod
    def of(
        cls,
        title: str,
        chain: Chain,
        rulesets: Sequence[Ruleset],
        seen: Sequence[Record],
        runs: int | None,
        progress: Progress,
    ) -> Self:
        """`seen` is each fight as the reader may see it. Nobody else is counted."""
        census = _Census(chain, seen)
        real = census.run([leg.played.state for leg in chain.legs])
        done, rolls = list[Run](), 0
        with progress(f"Weighing {title}", runs or MOST_RUNS) as advance:
            while len(done) < (runs or (MOST_RUNS if rolls < _ROLLS else FEWEST_RUNS)):
                ends = list(chain.walk(rulesets, seed_of(chain.seed, len(done)), _ending))
                done.append(census.run([end for end, _ in ends]))
                rolls += sum(count + _ROLLS_TO_SET_UP for _, count in ends)
                advance(1)
        turns = _shares([run.turned_in for run in done])
        typical = seed_of(chain.seed, _typical(done, census.leads))
        return cls(title, len(done), list(census.lives(real, done)), turns, typical)

    @property
    def turns_in(self) -> str | None:
        return next(iter(self.turns), None)

    @property
    def headline(self) -> str:
        leads = [life for life in self.lives if life.is_lead]
        if len(leads) > _MOST_TOLD:
            alive = round(sum(life.alive.value for life in leads))
            return f"Under {self.title}, about {alive} of {len(leads)} would be alive at the end."
        groups: dict[str, list[str]] = {}
        for life in sorted(leads, key=lambda life: -life.alive.value):
            groups.setdefault(_outlook(life.alive.value), []).append(life.name)
        told = "; ".join(f"{listed(names)} {outlook}" for outlook, names in groups.items())
        return f"Under {self.title}, {told or 'there is nobody to tell of'}."

    @property
    def lines(self) -> list[tuple[str, str]]:
        told = [x for x in self.lives if x.is_lead or x.changes >= _WORTH_TELLING]
        if len(told) > _MOST_TOLD:
            told = sorted(told, key=lambda life: (not life.is_lead, -life.changes))[:_MOST_TOLD]
        runs = f"{counted(self.runs, 'run')}, which keep the dice that fell"
        return [*((life.name, life.words) for life in told), self._turning, ("From", runs)]

    @property
    def _turning(self) -> tuple[str, str]:
        fights = [f"{fight} ({rough(chance)})" for fight, chance in self.turns.items()][:3]
        if not fights:
            return "It never turns", "every run has the same winners, and the same of them live"
        if (chance := sum(self.turns.values())) < 0.5:
            return (
                "It may turn",
                f"another winner or death in {rough(chance)} of runs, in {listed(fights, 'or')}",
            )
        return "It turns", f"in {listed(fights, 'or')}"

    def __str__(self) -> str:
        return "\n".join([self.headline, *(f"{label}: {words}" for label, words in self.lines)])

    def report(self) -> dict[str, Any]:
        return {
            "rules": self.title,
            "runs": self.runs,
            "text": str(self),
            "characters": {life.name: life.report() for life in self.lives},
            "turns_in": self.turns_in,
            "turns": self.turns,
            "typical": {"seed": self.typical},
        }


class _Census:
    def __init__(self, chain: Chain, seen: Sequence[Record]) -> None:
        self._chain = chain
        self._known: dict[Person, bool] = {}  # and whether they have a player
        for leg, record in zip(chain.legs, seen, strict=True):
            for name, who in leg.played.state.characters.items():
                if name in record.state.characters and who.sheet.kind != "creature":
                    person = chain.person(leg, who.sheet)
                    self._known[person] = self._known.get(person) or bool(who.sheet.player)
        self.leads = {x for x, played in self._known.items() if played} or set(self._known)

    def run(self, ends: Sequence[State]) -> Run:
        status, died_in, turned_in = dict[Person, str](), dict[Person, str](), None
        for leg, end in zip(self._chain.legs, ends, strict=True):
            played = leg.played.state
            turned = leg.replayer.manner.finish and _winner(end) != _winner(played)
            for name, who in end.characters.items():
                person, real = self._chain.person(leg, who.sheet), played.characters.get(name)
                status[person] = who.status
                if who.status == "dead":
                    died_in.setdefault(person, leg.name)
                else:
                    died_in.pop(person, None)
                if real and person in self.leads:
                    turned |= (who.status == "dead") != (real.status == "dead")
            turned_in = turned_in or (leg.name if turned else None)
        return Run(status, died_in, turned_in)

    def lives(self, real: Run, runs: Sequence[Run]) -> Iterator[Life]:
        namesakes = Counter(person.name for person in self._known)
        for person in self._known:
            name, first_in = person
            yield Life(
                f"{name} ({first_in})" if first_in and namesakes[name] > 1 else name,
                person in self.leads,
                real.status[person],
                real.died_in.get(person),
                share(sum(person not in run.died_in for run in runs), len(runs)),
                _shares([run.status.get(person) for run in runs]),
                _shares([run.died_in.get(person) for run in runs]),
            )


def _ending(leg: Leg, replayer: Replayer, ruleset: Ruleset) -> tuple[State, tuple[State, int]]:
    end, rolls = replayer.ending(ruleset.rules)
    return end, (end, rolls)


def _winner(end: State) -> str | None:
    sides = end.sides_standing()
    return sides[0] if len(sides) == 1 else None


def _shares(found: Sequence[str | None]) -> dict[str, float]:
    return {what: count / len(found) for what, count in Counter(found).most_common() if what}


def _typical(runs: Sequence[Run], leads: set[Person]) -> int:
    """Of the runs in which the likeliest leads die, one that turns where most of them do."""
    dead = [frozenset(run.died_in.keys() & leads) for run in runs]
    usual = Counter(dead).most_common(1)[0][0]
    alike = [number for number in range(len(runs)) if dead[number] == usual]
    turn = Counter(runs[number].turned_in for number in alike).most_common(1)[0][0]
    return next(number for number in alike if runs[number].turned_in == turn)


def _outlook(alive: float) -> str:
    for chance, end in ((alive, "alive at the end"), (1 - alive, "dead")):
        if chance >= _LIKELY:
            return f"would {'almost surely' if chance >= 0.95 else 'probably'} be {end}"
    return "could live or die"
