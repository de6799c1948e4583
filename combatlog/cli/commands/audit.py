"""`audit`."""

from functools import partial

import click

from combatlog.audit.evidence import Evidence
from combatlog.audit.review import review
from combatlog.cli import common
from combatlog.cli.terminal import Screen
from combatlog.cli.views.audit import show_evidence, show_review
from combatlog_events.store import Store


@click.command()
@common.fight_argument
@click.argument("roll", required=False)
@common.players_option
@common.json_option
@common.pass_store
def audit(store: Store, name: str, roll: str | None, players: bool, as_json: bool) -> None:
    """Weigh a fight's findings, or explain one roll term by term.

    It exits with 1 if there is a finding or an open dispute, or if the fight is stale.

    \b
    Examples:
      combatlog audit alley-mugging
      combatlog audit alley-mugging 1.allen.1.soak --players
    """
    fight = common.open_fight(store, name)
    view = common.view_of([fight], players=players)
    if roll is None:
        events = fight.stored.events if fight.stored else []
        stale = common.staleness(store, [fight]).get(fight.name)
        reviewed = review(fight.record, events, view, stale)
        report, show = reviewed.report, partial(show_review, review=reviewed)
        found = reviewed.found_something
    else:
        evidence = Evidence.of(view(fight.record), roll)
        report, show = evidence.report, partial(show_evidence, evidence=evidence)
        found = bool(evidence.findings)
    if as_json:
        common.print_json(report())
    else:
        show(Screen())
    if found:
        raise click.exceptions.Exit(common.FOUND_SOMETHING)
