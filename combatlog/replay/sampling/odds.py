"""The chance of each end, with 95% intervals."""

from collections import Counter
from collections.abc import Mapping, Sequence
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
        spreads: dict[tuple[Any, ...], dict[Any, int]] = {}
        for (at, *what), count in counts.items():
            if at == place:
                spreads.setdefault(tuple(what[:-1]), {})[what[-1]] = count
        characters = {}
        for name, who in seen.characters.items():
            if ("status", name) not in spreads:
                continue  # summoned at the table, and in none of these runs
            status, damage = spreads["status", name], spreads["damage", name]
            present = sum(status.values())
            blood, willpower = (mean(spreads[x, name]).value for x in ("blood", "willpower"))
            characters[name] = CharacterOdds(
                {word: share(status[word], runs) for word in STATUSES if word in status},
                {levels: damage[levels] / present for levels in sorted(damage)},
                share(sum(count for word, count in status.items() if is_down(word)), runs),
                mean(damage).value,
                blood if "blood" in who.points else None,
                willpower if "willpower" in who.points else None,
                _paired(spreads["falls more", name]) if place else None,
                mean(spreads["damage more", name]) if place else None,
            )
        sides, wins = {None, *(who.side for who in seen.everyone.values())}, Counter[str | None]()
        for side, count in spreads.get(("winner",), {}).items():
            wins[side if side in sides else UNSEEN] += count
        winners = sorted(wins.items(), key=lambda x: (-x[1], x[0] or ""))
        return cls(
            runs,
            share(counts[place, "undecided"], runs),
            {side: share(count, runs) for side, count in winners},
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
            "nobody_standing": self.winners[None].value if None in self.winners else 0.0,
            "characters": {name: _report(odds) for name, odds in self.characters.items()},
        }


def share(count: int, runs: int) -> Estimate:
    """With Wilson's interval, which stays honest near never and always."""
    value, padding = count / runs, _Z**2 / runs
    middle = (value + padding / 2) / (1 + padding)
    margin = _Z * sqrt(value * (1 - value) / runs + padding / (4 * runs)) / (1 + padding)
    return Estimate(value, min(max(middle - margin, 0), value), max(min(middle + margin, 1), value))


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
    margin = (_Z + 2.5 / (runs - 1)) * sqrt(variance / runs)  # near enough Student's t
    return Estimate(value, value - margin, value + margin)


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
