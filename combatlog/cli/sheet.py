"""`sheet`."""

import click

from combatlog.api import Chronicle
from combatlog.cli import common
from combatlog.cli.terminal import Screen, text
from combatlog.cli.views.sheet import sheet_data, show_sheet
from combatlog.errors import CombatlogError, did_you_mean
from combatlog.script.cursor import Names
from combatlog_events.inputs import CharacterJoined
from combatlog_events.outcomes import Entered
from combatlog_events.sheet import Sheet
from combatlog_projections.record import Record


@click.command()
@common.fight_argument
@click.argument("character", metavar="[NAME]", required=False)
@common.players_option
@common.json_option
@common.pass_chronicle
def sheet(
    chronicle: Chronicle, name: str, character: str | None, players: bool, as_json: bool
) -> None:
    """Print a fight's sheets as they were read, with dots, powers and gear.

    \b
    Example:
      combatlog sheet warehouse Rook
    """
    sheets = _sheets(common.open_fight(chronicle, name)._view(players=players))
    if character is not None:
        sheets = [_called(character, sheets, name)]
    if as_json:
        common.print_json({"characters": {x.name: sheet_data(x) for x in sheets}})
        return
    screen = Screen()
    for place, each in enumerate(sheets):
        if place:
            screen.print()
        show_sheet(screen, each)
    if not sheets:
        screen.show(text("There are no sheets to show."))


def _sheets(record: Record) -> list[Sheet]:
    """A sheet that the players' view has hidden is left out: it has no traits."""
    entered = (each.sheet for each in record.every(Entered))
    waiting = (each.sheet for each in record.every(CharacterJoined))  # in a turn still open
    return [x for x in {x.name: x for x in (*waiting, *entered)}.values() if x.traits]


def _called(name: str, sheets: list[Sheet], fight: str) -> Sheet:
    by_name = {each.name: each for each in sheets}
    if found := Names(by_name).find(name):
        return by_name[found]
    begun = [x for x in sheets if name and x.name.casefold().startswith(name.casefold())]
    if len(begun) != 1:
        raise CombatlogError(f"{fight} has no sheet for {name!r}{did_you_mean(name, by_name)}")
    return begun[0]
