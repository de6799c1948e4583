"""`recap`."""

from pathlib import Path

import click

from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.store import storage
from combatlog.chronicle.store.version import Version
from combatlog.cli import common
from combatlog.cli.commands.replay import rules_option, rulesets_named, runs_option
from combatlog.cli.terminal import progress_bar
from combatlog.errors import CombatlogError
from combatlog.recap.contents.recap import Recap
from combatlog.recap.formats.by_name import FORMATS, SUFFIXES
from combatlog.replay.rerun.chain import Chain
from combatlog.replay.rerun.replayer import Manner
from combatlog_events.store import Store


@click.command()
@common.optional_fight
@common.session_option
@click.option("--all", "whole", is_flag=True, help="The whole chronicle, night by night.")
@click.option(
    "--format",
    "form",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="By default, what the suffix of -o says, or else md.",
)
@click.option("--brief", is_flag=True, help="Only as much as fits in one Discord message.")
@rules_option
@runs_option
@click.option("--odds", is_flag=True, help="Chart the chance of winning, turn by turn.")
@common.output_option
@common.force_option
@common.storyteller_option
@common.json_option
@common.pass_store
def recap(
    store: Store,
    name: str | None,
    session: str | None,
    whole: bool,
    form: str | None,
    brief: bool,
    rules: tuple[str, ...],
    runs: int | None,
    odds: bool,
    output: Path | None,
    force: bool,
    storyteller: bool,
    as_json: bool,
) -> None:
    """Tell the story of a fight, a game night or the chronicle, for the players.

    \b
    Examples:
      combatlog recap alley-mugging --format discord
      combatlog recap --session "Night 3" --rules v20 --runs 500 -o night-3.html
      combatlog recap --all -o chronicle.html
    """
    if as_json and form not in (None, "json"):
        raise click.UsageError(f"give either --json or --format {form}")
    suffix = output.suffix.lower() if output else ""
    form = "json" if as_json else form or SUFFIXES.get(suffix, "md")
    if brief and form == "csv":
        raise click.UsageError("there is no --brief for csv, which has a row for every roll")
    if odds and form == "csv":
        raise click.UsageError("there is no --odds for csv, which has a row for every roll")
    if runs and not rules:
        raise click.UsageError("--runs gives the odds under other rules: name them with --rules")
    if whole and (name is not None or session is not None):
        raise click.UsageError("--all is every fight: it cannot go with a FIGHT or --session")
    continuity = Continuity(store)
    if whole:
        fights = [Version.latest(x) for x in map(continuity.fight, continuity.by_date())]
        if not fights:
            raise CombatlogError(f"no fights in {continuity.store.path} yet")
    else:
        fights = common.open_night(store, name, session)
    if name is None and not storyteller:
        fights = [each for each in fights if storage.has_begun(store, each.name)]
        if not fights:
            raise CombatlogError("none of those fights has begun: add --storyteller to see them")
    names, chained = [fight.name for fight in fights], rules and name is None and form != "csv"
    stale = continuity.stale(fight.name for fight in fights if fight.stored)
    view = common.view_of(fights, players=not storyteller)
    story = Recap.of(
        [fight.record for fight in fights],
        view,
        night=session is not None,
        brief=brief,
        storyteller=storyteller,
        rulesets=rulesets_named(rules),
        runs=runs,
        judge=form != "csv" and not (runs and form == "json"),  # which is as `replay` gives it
        odds=odds,
        chain=Chain.of(continuity, names, Manner(), view) if chained else None,
        stale=stale,
        progress=progress_bar,
    )
    story = story.as_chronicle() if whole else story
    if form == "csv":  # which has no place to say so
        common.warn_of(stale)
    common.write_out(FORMATS[form](story), output, overwrite=force)
