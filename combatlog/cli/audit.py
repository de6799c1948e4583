"""`audit`."""

import click

from combatlog.api import Chronicle
from combatlog.audit.evidence import Evidence
from combatlog.audit.review import review
from combatlog.cli import common
from combatlog.cli.terminal import Screen
from combatlog.cli.views.audit import show_evidence, show_review


@click.command()
@common.fight_argument
@click.argument("roll", required=False)
@common.players_option
@common.json_option
@common.pass_chronicle
def audit(chronicle: Chronicle, name: str, roll: str | None, players: bool, as_json: bool) -> None:
    """Weigh a fight's findings, or explain one roll term by term.

    It exits with 1 if there is a finding or an open dispute.

    \b
    Examples:
      combatlog audit alley-mugging
      combatlog audit alley-mugging 1.allen.1.soak --players
    """
    fight = common.open_fight(chronicle, name)
    if roll is None:
        events = fight._stored.events if fight._stored else []
        reviewed = review(chronicle._store, fight._record, events, players=players)
        common.print_json(reviewed.report()) if as_json else show_review(Screen(), reviewed)
        found = reviewed.found_something
    else:
        evidence = Evidence.of(fight._view(players=players), roll)
        common.print_json(evidence.report()) if as_json else show_evidence(Screen(), evidence)
        found = bool(evidence.findings)
    if found:
        raise click.exceptions.Exit(common.FOUND_SOMETHING)
