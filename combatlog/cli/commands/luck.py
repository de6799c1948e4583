"""`luck`."""

from collections.abc import Iterator

import click

from combatlog.api import Chronicle
from combatlog.audit.fairness import FALSE_ALARMS, LEAST_DICE
from combatlog.audit.luck import Luck, Table, luck_of
from combatlog.cli import common
from combatlog.cli.terminal import Screen, column_chart, table, text
from combatlog.story.players import View
from combatlog.words import counted
from combatlog_projections.record import Record

_VERDICTS = {
    "too few dice": ("too few dice to tell", "dim"),
    "fair": ("no sign of bias", "green"),
    "suspect": ("suspect", "bold red"),
}


@click.command()
@common.optional_fight
@common.session_option
@common.players_option
@common.json_option
@common.pass_chronicle
def luck(
    chronicle: Chronicle, name: str | None, session: str | None, players: bool, as_json: bool
) -> None:
    """Set each player's dice against chance: in a fight, a night or the whole chronicle.

    \b
    Example:
      combatlog luck --session "Night 3"
    """
    if name is None and session is None:
        records = _whole_chronicle(chronicle, players=players)
    else:
        fights = common.open_night(chronicle, name, session)
        records = map(common.view_of(fights, players=players), (each._record for each in fights))
    everyone = luck_of(records)
    if as_json:
        common.print_json(everyone.report())
        return
    screen = Screen()
    for heading, group in (("player", everyone.players), ("character", everyone.characters)):
        if group:
            _show(screen, everyone, heading, group)
    screen.print(
        f"In brackets: what fair dice give on average. A verdict needs {LEAST_DICE} faces. With "
        f"{counted(everyone.compared, 'set')} of dice compared, fair dice raise a false alarm at "
        f"most {FALSE_ALARMS:.0%} of the time in all. Inferred and filled dice are not counted."
        if everyone.characters
        else "No dice have been rolled.",
        style="dim",
    )


def _whole_chronicle(chronicle: Chronicle, *, players: bool) -> Iterator[Record]:
    views: dict[str, View] = {}  # by night
    for fight in map(chronicle.fight, chronicle.names()):
        session = fight._record.opening.session
        view = views.get(session or "") or common.view_of([fight], players=players)
        if session:
            views[session] = view
        yield view(fight._record)


def _show(screen: Screen, everyone: Table, heading: str, group: list[Luck]) -> None:
    rows = table(heading, "dice", "faces 1–10", "successes", "botches", "fairness")
    for each in group:
        verdict, p = everyone.verdict(each), everyone.p_value(each)
        rows.add_row(
            text((each.name, "bold")),
            str(each.dice),
            text((column_chart(list(each.faces)), "cyan")),
            f"{each.successes} ({each.expected_successes:.1f})",
            f"{each.botches} ({each.expected_botches:.1f})",
            text(_VERDICTS[verdict], f" (p = {p:.1g})" if verdict == "suspect" else ""),
        )
    screen.show(rows)
    screen.print()
