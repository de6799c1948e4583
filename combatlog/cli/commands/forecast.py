"""`forecast`."""

import click

from combatlog import limits
from combatlog.cli import common
from combatlog.cli.commands.house_rules import house_option
from combatlog.cli.commands.replay import amending, jobs_option, set_option
from combatlog.cli.terminal import Screen, progress_bar
from combatlog.cli.views.forecast import show_forecast
from combatlog.replay.answers import forecast as forecasting
from combatlog.replay.report.forecast import forecast_data
from combatlog.rules.ruleset import Ruleset, load
from combatlog_events.store import Store


@click.command()
@common.fight_argument
@click.option("--turn", type=click.IntRange(0), metavar="N", help="From the end of this turn.")
@click.option("--rules", metavar="NAME|FILE", help="Under these rules, and not the fight's own.")
@house_option
@set_option
@click.option("--runs", type=click.IntRange(1, limits.RUNS), metavar="N", help="Play it N times.")
@click.option(
    "--vary", metavar="NAME=1-8", multiple=True, help="Give a row for each number of this enemy."
)
@click.option("--seed", metavar="S", help="Another draw of the dice.")
@jobs_option
@common.json_option
@common.pass_store
def forecast(
    store: Store,
    name: str,
    turn: int | None,
    rules: str | None,
    house: tuple[str, ...],
    changes: tuple[str, ...],
    runs: int | None,
    vary: tuple[str, ...],
    seed: str | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Play a fight on from where it stands, and give the odds.

    From a file of sheets alone, this tries out an encounter.

    \b
    Examples:
      combatlog forecast warehouse --turn 1
      combatlog forecast ambush.fight --vary "Shovelhead=1-8"
    """
    if len(vary) > 1:
        raise click.UsageError("give --vary once: only one enemy's number can vary at a time")
    record = common.open_fight(store, name).record
    ruleset = Ruleset.of(record.opening) if rules is None else load(rules)
    found = forecasting.forecast(
        record,
        amending(house, changes)(ruleset),
        turn=turn,
        runs=runs,
        vary=vary[0] if vary else None,
        seed=seed,
        jobs=jobs,
        progress=progress_bar,
    )
    if as_json:
        common.print_json(forecast_data(found))
    else:
        show_forecast(Screen(), found)
