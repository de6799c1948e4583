"""The chance of each end, with 95% intervals."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import fsum, sqrt
from statistics import fmean
from typing import Any, NamedTuple, Self

from attrs import frozen

from combatlog.replay.sampling.ends import Counts, is_down
from combatlog.story.players.traces import UNSEEN
from combatlog_projections.health import STATUSES
from combatlog_projections.state import State

_Z = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def interval(self) -> list[float]:
        return [self.low, self.high]

    def stands_out(self, strictness: float = 1) -> bool:
        """Whether its interval, made so many times as wide, still leaves out zero."""
        return abs(self.value) > max(strictness * (self.high - self.low) / 2, 1e-9)


@frozen
class CharacterOdds:
    status: dict[str, Estimate]
    damage: dict[int, float]
    falls: Estimate
    mean_damage: float
    blood_spent: float | None  # None where it is hidden, or there is none to spend
    willpower_spent: float | None
    falls_more: Estimate | None  # than under the original rules, on the same seeds
    damage_more: Estimate | None

    @property
    def dies(self) -> float:
        return self.chance_of("dead")

    def chance_of(self, status: str) -> float:
        return self.status[status].value if status in self.status else 0


@frozen
class Odds:
    runs: int
    undecided: Estimate
    winners: dict[str | None, Estimate]  # by side; None if nobody is left standing
    characters: dict[str, CharacterOdds]
    turns: dict[int, int]  # how many runs end in each

    @classmethod
    def of(cls, counts: Counts, place: int, runs: int, seen: State) -> Self:
        """`seen` is the fight as the reader may see it: hidden points get no statistic."""
        tally = _Tally(counts, place)
        spreads = tally.spreads
        characters = {}
        for name, who in seen.characters.items():
            if ("status", name) not in spreads:
                continue  # summoned at the table, and in none of these runs
            status, damage = spreads["status", name], spreads["damage", name]
            present = sum(status.values())
            blood, willpower = (mean(spreads[x, name]).value for x in ("blood", "willpower"))
            characters[name] = CharacterOdds(
                {x: tally.chance(("status", name), [x]) for x in STATUSES if x in status},
                {levels: damage[levels] / present for levels in sorted(damage)},
                tally.chance(("status", name), filter(is_down, status)),
                mean(damage).value,
                blood if "blood" in who.points else None,
                willpower if "willpower" in who.points else None,
                _paired(spreads["falls more", name]) if place else None,
                mean(spreads["damage more", name]) if place else None,
            )
        known, names = {None, *(x.side for x in seen.everyone.values())}, dict[Any, list[Any]]()
        for side in spreads.get(("winner",), {}):
            names.setdefault(side if side in known else UNSEEN, []).append(side)
        wins = {name: tally.chance(("winner",), sides) for name, sides in names.items()}
        return cls(
            runs,
            tally.chance(("undecided",), [True]),
            dict(sorted(wins.items(), key=lambda x: (-x[1].value, x[0] or ""))),
            characters,
            dict(sorted(spreads[("turns",)].items())),
        )

    def wins(self, side: str) -> Estimate:
        return self.winners.get(side) or share(0, self.runs)

    def report(self) -> dict[str, Any]:
        return {
            "runs": self.runs,
            "undecided": self.undecided.value,
            "undecided_interval": self.undecided.interval,
            "winners": {side: odds.value for side, odds in self.winners.items() if side},
            "winners_intervals": {side: x.interval for side, x in self.winners.items() if side},
            "nobody_standing": self.winners[None].value if None in self.winners else 0.0,
            "characters": {name: _report(odds) for name, odds in self.characters.items()},
        }


class _Tally:
    """The counts under one set of rules."""

    def __init__(self, counts: Counts, place: int) -> None:
        self.spreads: dict[tuple[Any, ...], Counter[Any]] = {}
        self._counts, self._place, self._runs = counts, place, Counter[int]()
        for (search, at, *what, value), count in counts.items():
            if at == place:
                self.spreads.setdefault(tuple(what), Counter())[value] += count
                self._runs[search] += count * (what == ["turns"])

    def chance(self, what: tuple[Any, ...], values: Iterable[Any]) -> Estimate:
        """That `what` is any of these."""
        values = list(values)
        return share_among(
            [
                (sum(self._counts[search, self._place, *what, x] for x in values), runs)
                for search, runs in sorted(self._runs.items())
            ]
        )


def share(count: float, runs: float) -> Estimate:
    """With Wilson's interval, which stays honest near never and always."""
    value, padding = count / runs, _Z**2 / runs
    middle = (value + padding / 2) / (1 + padding)
    margin = _Z * sqrt(value * (1 - value) / runs + padding / (4 * runs)) / (1 + padding)
    return Estimate(value, min(max(middle - margin, 0), value), max(min(middle + margin, 1), value))


def share_among(searches: Sequence[tuple[int, int]]) -> Estimate:
    """From each search's count and runs. The more they disagree, the less their runs are worth."""
    count, runs = map(sum, zip(*searches, strict=True))
    value, many = count / runs, len(searches)
    if many < 2 or count in (0, runs):
        return share(count, runs)
    of_dice = value * (1 - value) / runs
    in_all = fsum((x - value * n) ** 2 for x, n in searches) / runs**2 * many / (many - 1)
    of_styles = max(in_all - of_dice, 0) * (_students_t(many) / _Z) ** 2
    worth = runs * of_dice / (of_dice + of_styles)
    _, low, high = share(value * worth, worth)
    return Estimate(value, min(low, value), max(high, value))


def mean(spread: Mapping[int, float]) -> Estimate:
    runs = sum(spread.values())
    value = sum(figure * count for figure, count in spread.items()) / runs
    variance = sum(figure**2 * count for figure, count in spread.items()) / runs - value**2
    margin = _Z * sqrt(max(variance, 0) / runs)
    return Estimate(value, value - margin, value + margin)


def mean_of(figures: Sequence[float]) -> Estimate:
    """With a sample's own spread, so that a few runs claim little."""
    runs = len(figures)
    value = fmean(figures)
    if runs < 2:
        return Estimate(value, value - 1, value + 1)
    variance = fsum((figure - value) ** 2 for figure in figures) / (runs - 1)
    margin = _students_t(runs) * sqrt(variance / runs)
    return Estimate(value, value - margin, value + margin)


def _students_t(samples: int) -> float:
    return _Z + 2.5 / (samples - 1)  # near enough


def _paired(spread: Mapping[int, int]) -> Estimate:
    """Agresti and Min's half a run in each cell, so that no difference seen is not certainty."""
    padded = mean({step: spread.get(step, 0) + (0.5 if step else 1) for step in (-1, 0, 1)})
    value = mean(spread).value
    return Estimate(value, max(min(padded.low, value), -1), min(max(padded.high, value), 1))


def _report(odds: CharacterOdds) -> dict[str, Any]:
    return {
        "status": {word: estimate.value for word, estimate in odds.status.items()},
        "status_intervals": {word: estimate.interval for word, estimate in odds.status.items()},
        "damage": {str(levels): chance for levels, chance in odds.damage.items()},
        "mean_damage": odds.mean_damage,
        "blood_spent": odds.blood_spent,
        "willpower_spent": odds.willpower_spent,
        "falls": odds.falls._asdict(),
        "falls_more": odds.falls_more and odds.falls_more._asdict(),
        "damage_more": odds.damage_more and odds.damage_more._asdict(),
    }
