"""A forecast, as one table."""

from rich.table import Table
from rich.text import Text

from combatlog.cli.terminal import Screen, table, text
from combatlog.replay.answers.forecast import Forecast, Outlook
from combatlog.replay.report.verdict_words import rough, side_words
from combatlog.tactics.playing import BLIND_SPOTS, MOST_TURNS
from combatlog.words import counted

_DANGER_STYLES = {"trivial": "green", "easy": "green", "risky": "yellow", "dangerous": "yellow"}


def show_forecast(screen: Screen, forecast: Forecast) -> None:
    outlook, setup = forecast.outlook, forecast.outlook.setup
    start = f"after turn {setup.turn}" if setup.turn else "from the start"
    about = f"  {setup.ruleset.name}, {start}, {counted(outlook.odds.runs, 'run')}"
    screen.print((setup.record.opening.title, "bold"), (about, "dim"))
    for warning in forecast.warnings:
        screen.print(f"Warning: {warning}", style="yellow")
    screen.print()
    if not forecast.varied and len(outlook.state.sides_standing()) < 2:
        earlier = " --turn N plays on from an earlier turn." * bool(setup.turn)
        screen.print(f"This fight is over already.{earlier}")
        return
    ours = side_words(outlook.side, outlook.state)
    if forecast.varied:
        screen.show(_by_number(forecast.varied))
        screen.print(f"Danger, losses and points spent are those of {ours}.", style="dim")
    else:
        screen.print(_danger(outlook, capital=True), f" for {ours}. {_length_words(outlook)}")
        screen.print()
        screen.show(_by_character(outlook))
    screen.print()
    screen.print(BLIND_SPOTS, style="dim")


def _by_character(outlook: Outlook) -> Table:
    odds, everyone = outlook.odds, outlook.state.characters
    anyone_flees = any(
        "fled" in odds.characters[x].status for x in everyone if everyone[x].standing
    )
    fates = ("goes down", "dies", *["flees"] * anyone_flees)
    rows = table("side", "wins", "", *fates, "blood spent", "Willpower spent")
    for side in dict.fromkeys([outlook.side, *(who.side for who in everyone.values())]):
        heading = [(side, "bold"), (rough(odds.wins(side).value), "bold")]
        for name in (name for name, who in everyone.items() if who.side == side):
            fate = odds.characters[name]
            figures = [rough(fate.falls.value), rough(fate.dies)]
            figures += [rough(fate.chance_of("fled"))] * anyone_flees
            figures += [_points(fate.blood_spent), _points(fate.willpower_spent)]
            if not everyone[name].standing:
                figures = [f"({everyone[name].status})"]
            rows.add_row(*map(text, heading), text(name), *map(text, figures))
            heading = [("", ""), ("", "")]
    if odds.undecided.value:
        rows.add_row(text(("undecided", "dim")), text((rough(odds.undecided.value), "dim")))
    return rows


def _by_number(outlooks: list[Outlook]) -> Table:
    last = outlooks[-1]
    assert last.setup.number
    others = [
        x
        for x in dict.fromkeys(who.side for who in last.state.characters.values())
        if x != last.side
    ]
    rows = table(
        *(
            last.setup.number.name,
            "danger",
            "wins",
            "goes down (dies)",
            "turns",
            "blood",
            "Willpower",
        ),
        whole=[1, 4, 5, 6],
    )
    for outlook in outlooks:
        assert outlook.setup.number
        odds = outlook.odds
        wins = [f"{side} {rough(odds.wins(side).value)}" for side in (last.side, *others)]
        wins += [f"undecided {rough(odds.undecided.value)}"] * (odds.undecided.value >= 0.01)
        ours = {name: odds.characters[name] for name in outlook.ours}
        losses = [f"{x} {rough(y.falls.value)} ({rough(y.dies)})" for x, y in ours.items()]
        rows.add_row(
            text((str(outlook.setup.number.many), "bold")),
            text(_danger(outlook)),
            *(Text("\n").join(map(text, lines)) for lines in (wins, losses)),
            text(str(outlook.length[1])),
            text(_points(sum(each.blood_spent or 0 for each in ours.values()))),
            text(_points(sum(each.willpower_spent or 0 for each in ours.values()))),
        )
    return rows


def _danger(outlook: Outlook, *, capital: bool = False) -> tuple[str, str]:
    word = outlook.danger
    return word.capitalize() if capital else word, f"bold {_DANGER_STYLES.get(word, 'red')}"


def _length_words(outlook: Outlook) -> str:
    low, usual, high = outlook.length
    if outlook.odds.undecided.value >= 0.5:
        return f"It is usually still undecided after {MOST_TURNS} turns."
    turns = counted(usual, "more turn" if outlook.setup.turn else "turn")
    return f"It usually takes {turns}{f' (mostly {low} to {high})' * (low != high)}."


def _points(mean: float | None) -> str:
    return "" if mean is None else f"{mean:.1f}"
