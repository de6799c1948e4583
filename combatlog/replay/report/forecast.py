"""A forecast in words and tables, and as JSON holds it."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from attrs import frozen

from combatlog.cells import Cell, Table
from combatlog.replay.answers.forecast import Forecast, Outlook
from combatlog.replay.report.figures import rough, rough_range, side_words
from combatlog.replay.report.styles import alike_together, of_wrestling, styles_in_words
from combatlog.replay.sampling.odds import Odds
from combatlog.rules.ruleset import is_changed
from combatlog.tactics.playing import BLIND_SPOTS, MOST_TURNS
from combatlog.words import counted
from combatlog_projections.state import Combatant


class Side(NamedTuple):
    name: str
    wins: str
    members: list[tuple[str | Cell, ...]]  # a name, and then a cell for each heading


@frozen
class ForecastTold:
    about: str
    warnings: list[str]
    over: str | None
    headline: tuple[str, str]  # the word for the danger, and what follows it
    headings: tuple[str, ...]
    sides: list[Side]  # the one whose danger is told comes first, and no decision last
    by_number: Table | None  # a cell with several lines has one for each side, or each character
    whose: str
    styles: list[tuple[str, str]]  # some names, and how they are played
    wrestling: str | None
    blind_spots: str = BLIND_SPOTS

    @classmethod
    def of(cls, forecast: Forecast) -> Self:
        outlook, setup = forecast.outlook, forecast.outlook.setup
        state, odds, ours = outlook.state, outlook.odds, side_words(outlook.side, outlook.state)
        start = f"after turn {setup.turn}" if setup.turn else "from the start"
        is_over = not forecast.varied and len(state.sides_fighting()) < 2
        changed = " with changes" if is_changed(setup.ruleset) else ""
        everyone = state.characters.values()
        flees = any("fled" in odds.characters[who.name].status for who in everyone if who.standing)
        sides = [
            Side(
                x,
                rough_range(odds.wins(x)),
                [_fate(y, odds, flees) for y in everyone if y.side == x],
            )
            for x in _sides(outlook)
        ]
        return cls(
            f"{setup.ruleset.name}{changed}, {start}, {counted(odds.runs, 'run')}",
            [f"Warning: {each}" for each in forecast.warnings],
            "This fight is over already." if is_over else None,
            (outlook.danger.capitalize(), f" for {ours}. {_length(outlook)}"),
            ("goes down", "dies", *["flees"] * flees, "blood spent", "Willpower spent"),
            sides
            + [Side("undecided", rough(odds.undecided.value), [])] * bool(odds.undecided.value),
            _by_number(forecast.varied) if forecast.varied else None,
            f"Danger, losses and points spent are those of {ours}.",
            alike_together(styles_in_words(state, outlook.styles)),
            of_wrestling(state, outlook.styles),
        )


def forecast_data(forecast: Forecast) -> dict[str, Any]:
    setup = forecast.outlook.setup
    data = {"fight": setup.record.opening.name, "rules": setup.ruleset.name, "turn": setup.turn}
    data["warnings"] = forecast.warnings
    rows = [
        {"name": number.name, "count": number.many, **_outlook_data(each)}
        for each in forecast.varied
        if (number := each.setup.number)
    ]
    return data | _outlook_data(forecast.outlook) | ({"vary": rows} if rows else {})


def _outlook_data(outlook: Outlook) -> dict[str, Any]:
    low, usual, high = outlook.length
    return {
        "side": outlook.side,
        "danger": outlook.danger,
        "turns": {"usual": usual, "low": low, "high": high},
        "odds": outlook.odds.report(),
        "styles": styles_in_words(outlook.state, outlook.styles),
    }


def _sides(outlook: Outlook) -> Iterable[str]:
    return dict.fromkeys([outlook.side, *(who.side for who in outlook.state.characters.values())])


def _fate(who: Combatant, odds: Odds, anyone_flees: bool) -> tuple[str | Cell, ...]:
    if not who.standing:
        return who.name, f"({who.status})"
    if who.has_surrendered and not odds.characters[who.name].falls.value:  # as to a fire
        return who.name, "(surrendered)"
    fate = odds.characters[who.name]
    chances = [fate.falls.value, fate.dies, *[fate.chance_of("fled")] * anyone_flees]
    spent = map(_points, (fate.blood_spent, fate.willpower_spent))
    return who.name, *(Cell(rough(x), x) for x in chances), *spent


def _by_number(outlooks: list[Outlook]) -> Table:
    assert outlooks[0].setup.number
    headings = ("danger", "wins", "goes down (dies)", "turns", "blood", "Willpower")
    rows = [_row(each, _sides(outlooks[-1])) for each in outlooks]
    return Table((outlooks[0].setup.number.name, *headings), rows)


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


def _length(outlook: Outlook) -> str:
    low, usual, high = outlook.length
    if outlook.odds.undecided.value >= 0.5:
        return f"It is usually still undecided after {MOST_TURNS} turns."
    turns = counted(usual, "more turn" if outlook.setup.turn else "turn")
    return f"It usually takes {turns}{f' (mostly {low} to {high})' * (low != high)}."


def _points(mean: float | None) -> str:
    return "" if mean is None else f"{mean:.1f}"
