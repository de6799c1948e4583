"""`sheet`."""

import click
from attrs import evolve

from combatlog.chronicle.continuity.carrying_over import HandedOn
from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.cli import common
from combatlog.cli.terminal import Screen, text
from combatlog.cli.views.sheet import sheet_data, show_career, show_sheet
from combatlog.errors import CombatlogError, did_you_mean
from combatlog.rules.ruleset import Ruleset
from combatlog.script.lex.cursor import Names
from combatlog.script.lex.text import keys_of
from combatlog.story.careers import careers, state_report
from combatlog.story.players import view_for
from combatlog.words import listed
from combatlog_events.inputs import CharacterJoined
from combatlog_events.outcomes import Entered
from combatlog_events.sheet import Sheet
from combatlog_events.store import Store
from combatlog_projections.record import Record


@click.command()
@common.optional_fight
@click.argument("character", metavar="[NAME]", required=False)
@click.option("--character", "someone", metavar="NAME", help="As they stand now, and their story.")
@common.players_option
@common.json_option
@common.pass_store
def sheet(
    store: Store,
    name: str | None,
    character: str | None,
    someone: str | None,
    players: bool,
    as_json: bool,
) -> None:
    """Print a fight's sheets as they were read, with dots, powers and gear.

    With --character, print somebody as they stand now, or after FIGHT, and each of their fights.

    \b
    Examples:
      combatlog sheet warehouse Rook
      combatlog sheet --character Rook
    """
    if someone is not None and character is None:
        _story_of(store, someone, name, players=players, as_json=as_json)
        return
    if name is None or someone is not None:
        raise click.UsageError("give either FIGHT [NAME] or --character NAME")
    sheets = _sheets(common.open_fight(store, name).seen(players=players))
    if character is not None:
        found = _called(character, [each.name for each in sheets], name)
        sheets = [each for each in sheets if each.name == found]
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


def _story_of(store: Store, name: str, until: str | None, *, players: bool, as_json: bool) -> None:
    continuity = Continuity(store)
    names = continuity.by_date()
    if until is not None:
        names = names[: names.index(continuity.fight(until).name) + 1]
    records = {each: continuity.fight(each).record for each in names}
    view = view_for(players=players, night=records.values())
    known = {x: y for x, y in careers(map(view, records.values())).items() if not y.now.veiled}
    called = _called(name, list(known), str(continuity.store.path))
    career, others = known[called].among_namesakes()
    namesakes = [each.fight.name for each in others]
    last, who = career.outings[-1].fight.name, career.now
    # Under the players' view, what was done in secret is not in `who`, and so is not shown.
    now = HandedOn(view(records[last]), 0).sheet_of(who, Ruleset.of(records[last].opening).rules)
    now = evolve(now, origin=None)
    stale = continuity.stale(each.fight.name for each in career.outings)
    if as_json:
        fights = [x.report() | {"stale": x.fight.name in stale} for x in career.outings]
        story = {"sheet": sheet_data(now), "fights": fights, "namesakes": namesakes}
        common.print_json({"name": who.name, **state_report(who), **story})
        return
    screen = Screen()
    show_sheet(screen, now)
    show_career(screen, career)
    if namesakes:
        screen.print()
        screen.print(
            f"Somebody called {called} is also in {listed(namesakes)}, but nothing shows that it "
            "is the same character. To see them, name the fight, as in "
            f'`combatlog sheet {namesakes[-1]} --character "{called}"`.'
        )
    if stale:
        screen.print()
        mend = "`combatlog refresh` brings this up to date."
        screen.print(f"Stale since a correction: {listed(list(stale))}. {mend}", style="yellow")


def _sheets(record: Record) -> list[Sheet]:
    """A sheet that the players' view has hidden is left out: it has no traits."""
    entered = (each.sheet for each in record.every(Entered))
    waiting = (each.sheet for each in record.every(CharacterJoined))  # in a turn still open
    return [x for x in {x.name: x for x in (*waiting, *entered)}.values() if x.traits]


def _called(name: str, names: list[str], where: str) -> str:
    if found := Names(names).find(name):
        return found
    keys = set(keys_of(name)) - {"the"}
    begun = [x for x in names if keys and keys <= set(keys_of(x))]
    begun = begun or [x for x in names if name and x.casefold().startswith(name.casefold())]
    if len(begun) > 1:
        raise CombatlogError(f"say which: {listed(begun, 'or')}")
    if not begun:
        raise CombatlogError(f"{where} has no sheet for {name!r}{did_you_mean(name, names)}")
    return begun[0]
