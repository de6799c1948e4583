"""A forecast, as one table."""

from rich.table import Table as Rows
from rich.text import Text

from combatlog.cells import Table
from combatlog.cli.terminal import Screen, table, text
from combatlog.replay.answers.forecast import Forecast
from combatlog.replay.report.forecast import ForecastTold

_DANGER_STYLES = {"trivial": "green", "easy": "green", "risky": "yellow", "dangerous": "yellow"}


def show_forecast(screen: Screen, forecast: Forecast) -> None:
    told, setup = ForecastTold.of(forecast), forecast.outlook.setup
    screen.print((setup.record.opening.title, "bold"), (f"  {told.about}", "dim"))
    for warning in told.warnings:
        screen.print(warning, style="yellow")
    screen.print()
    if told.over:
        screen.print(told.over, " --turn N plays on from an earlier turn." * bool(setup.turn))
        return
    if by_number := told.by_number:
        screen.show(_by_number(by_number))
        screen.print(told.whose, style="dim")
    else:
        danger, rest = told.headline
        screen.print(_coloured(danger), rest)
        screen.print()
        screen.show(_by_character(told))
    screen.print()
    for names, style in told.styles:
        screen.print((f"{names}: ", "bold"), style)
    if told.wrestling:
        screen.print()
        cure = "add `tactics never wrestles` to every sheet, on both sides"
        screen.print(f"{told.wrestling} To rule that out, {cure}.")
    screen.print()
    screen.print(told.blind_spots, style="dim")


def _by_character(told: ForecastTold) -> Rows:
    rows = table("side", "wins", "", *told.headings)
    for side in told.sides:
        style = "bold" if side.members else "dim"
        heading = [text((side.name, style)), text((side.wins, style))]
        for member in side.members or [()]:
            rows.add_row(*heading, *(text(str(cell)) for cell in member))
            heading = [text(), text()]
    return rows


def _by_number(by_number: Table) -> Rows:
    rows = table(*by_number.headings, whole=[1, 4, 5, 6])
    for many, danger, *cells in by_number.rows:
        figures = (Text("\n").join(map(text, str(cell).split("\n"))) for cell in cells)
        rows.add_row(text((str(many), "bold")), text(_coloured(str(danger))), *figures)
    return rows


def _coloured(danger: str) -> tuple[str, str]:
    return danger, f"bold {_DANGER_STYLES.get(danger.lower(), 'red')}"
