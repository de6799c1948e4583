"""`luck`."""

from collections.abc import Iterator

import click

from combatlog.audit.fairness import FALSE_ALARMS, LEAST_DICE
from combatlog.audit.luck import Luck, Table, luck_of
from combatlog.chronicle.store.version import Version
from combatlog.cli import common
from combatlog.cli.terminal import Screen, column_chart, table, text
from combatlog.story.players import View
from combatlog.words import counted
from combatlog_events.store import Store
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
@common.pass_store
def luck(store: Store, name: str | None, session: str | None, players: bool, as_json: bool) -> None:
    """Set each player's dice against chance: in a fight, a night or the whole chronicle.

    \b
    Example:
      combatlog luck --session "Night 3"
    """
    if name is None and session is None:
        records = _whole_chronicle(store, players=players)
    else:
        fights = common.open_night(store, name, session)
        records = map(common.view_of(fights, players=players), (each.record for each in fights))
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


def _whole_chronicle(store: Store, *, players: bool) -> Iterator[Record]:
    views: dict[str, View] = {}  # by night
    for name in store.fights():
        fight = Version.fetch(store, name)
        session = fight.record.opening.session
        view = views.get(session or "") or common.view_of([fight], players=players)
        if session:
            views[session] = view
        yield view(fight.record)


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
