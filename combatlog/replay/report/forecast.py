"""A forecast in words and tables."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from attrs import frozen

from combatlog.cells import Cell, Table
from combatlog.replay.answers.forecast import Forecast, Outlook
from combatlog.replay.report.figures import rough, side_words
from combatlog.tactics.playing import BLIND_SPOTS, MOST_TURNS
from combatlog.words import counted
from combatlog_projections.state import Combatant


class Side(NamedTuple):
    name: str
    wins: Cell
    members: list[tuple[str | Cell, ...]]  # a name, and then a cell for each heading


@frozen
class ForecastTold:
    forecast: Forecast

    blind_spots: ClassVar = BLIND_SPOTS

    @property
    def about(self) -> str:
        setup, runs = self._outlook.setup, counted(self._outlook.odds.runs, "run")
        start = f"after turn {setup.turn}" if setup.turn else "from the start"
        return f"{setup.ruleset.name}, {start}, {runs}"

    @property
    def warnings(self) -> list[str]:
        return [f"Warning: {each}" for each in self.forecast.warnings]

    @property
    def over(self) -> str | None:
        is_over = not self.forecast.varied and len(self._outlook.state.sides_standing()) < 2
        return "This fight is over already." if is_over else None

    @property
    def headline(self) -> tuple[str, str]:
        """The word for the danger, and what follows it."""
        return self._outlook.danger.capitalize(), f" for {self._ours}. {_length(self._outlook)}"

    @property
    def headings(self) -> tuple[str, ...]:
        return (
            "goes down",
            "dies",
            *["flees"] * self._anyone_flees,
            "blood spent",
            "Willpower spent",
        )

    @property
    def sides(self) -> list[Side]:
        """The one whose danger is told comes first, and a fight that nobody wins last."""
        odds, everyone = self._outlook.odds, self._outlook.state.characters.values()
        names = dict.fromkeys([self._outlook.side, *(who.side for who in everyone)])
        sides = [
            Side(x, _chance(odds.wins(x).value), [self._fate(y) for y in everyone if y.side == x])
            for x in names
        ]
        if odds.undecided.value:
            sides.append(Side("undecided", _chance(odds.undecided.value), []))
        return sides

    @property
    def by_number(self) -> Table | None:
        """A cell with several lines has one for each side, or each character."""
        if not (outlooks := self.forecast.varied):
            return None
        last = outlooks[-1]
        assert last.setup.number
        sides = dict.fromkeys([last.side, *(who.side for who in last.state.characters.values())])
        headings = ("danger", "wins", "goes down (dies)", "turns", "blood", "Willpower")
        return Table((last.setup.number.name, *headings), [_row(x, sides) for x in outlooks])

    @property
    def whose(self) -> str:
        return f"Danger, losses and points spent are those of {self._ours}."

    @property
    def _outlook(self) -> Outlook:
        return self.forecast.outlook

    @property
    def _ours(self) -> str:
        return side_words(self._outlook.side, self._outlook.state)

    @property
    def _anyone_flees(self) -> bool:
        everyone, fates = self._outlook.state.characters, self._outlook.odds.characters
        return any("fled" in fates[name].status for name, who in everyone.items() if who.standing)

    def _fate(self, who: Combatant) -> tuple[str | Cell, ...]:
        if not who.standing:
            return who.name, f"({who.status})"
        fate = self._outlook.odds.characters[who.name]
        chances = [fate.falls.value, fate.dies, *[fate.chance_of("fled")] * self._anyone_flees]
        spent = map(_points, (fate.blood_spent, fate.willpower_spent))
        return who.name, *map(_chance, chances), *spent


def _row(outlook: Outlook, sides: Iterable[str]) -> tuple[str | Cell, ...]:
    assert outlook.setup.number
    odds = outlook.odds
    wins = [f"{side} {rough(odds.wins(side).value)}" for side in sides]
    wins += [f"undecided {rough(odds.undecided.value)}"] * (odds.undecided.value >= 0.01)
    ours = {name: odds.characters[name] for name in outlook.ours}
    return (
        str(outlook.setup.number.many),
        outlook.danger,
        "\n".join(wins),
        "\n".join(f"{name} {rough(x.falls.value)} ({rough(x.dies)})" for name, x in ours.items()),
        str(outlook.length[1]),
        _points(sum(each.blood_spent or 0 for each in ours.values())),
        _points(sum(each.willpower_spent or 0 for each in ours.values())),
    )


def _chance(chance: float) -> Cell:
    return Cell(rough(chance), chance)


def _length(outlook: Outlook) -> str:
    low, usual, high = outlook.length
    if outlook.odds.undecided.value >= 0.5:
        return f"It is usually still undecided after {MOST_TURNS} turns."
    turns = counted(usual, "more turn" if outlook.setup.turn else "turn")
    return f"It usually takes {turns}{f' (mostly {low} to {high})' * (low != high)}."


def _points(mean: float | None) -> str:
    return "" if mean is None else f"{mean:.1f}"
