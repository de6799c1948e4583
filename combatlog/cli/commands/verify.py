"""`verify`."""

import click

from combatlog.chronicle.store import storage, verifying
from combatlog.cli import common
from combatlog.cli.terminal import Screen
from combatlog.errors import CombatlogError
from combatlog.story.sentences import history_words
from combatlog.words import counted
from combatlog_events.chain import Receipt
from combatlog_events.store import Store

_WITHOUT_RECEIPT = (
    "The chain alone shows only that a log is consistent: its keeper could rewrite and rehash "
    "it. With --receipt, rewriting and truncation are caught too."
)
_WITH_RECEIPT = "The receipt vouches for the events up to its own, and not for any added since."
_NEVER = "Neither proves that typed dice were really rolled."


@click.command()
@common.optional_fight
@click.option("--receipt", metavar="R", help="A receipt that was posted earlier.")
@common.json_option
@common.pass_store
def verify(store: Store, name: str | None, receipt: str | None, as_json: bool) -> None:
    """Check the hash chain, and that the outcomes follow from the inputs.

    It exits with 1 if anything is wrong.

    \b
    Example:
      combatlog verify --receipt alley-mugging:37:5f0c2d…
    """
    pinned = Receipt.parse(receipt) if receipt else None
    if not store.path.exists():
        raise CombatlogError(f"no chronicle at {store.path}")
    wanted = storage.stored_name(store, name) if name else None
    if wanted and pinned and pinned.fight != wanted:
        raise CombatlogError(f"that receipt is for {pinned.fight}, not for {name}")
    if name and wanted and not pinned and not store.last(wanted):
        raise storage.no_such_fight(store, name)
    names = [pinned.fight] if pinned else [wanted] if wanted else store.fights()
    verdicts = [verifying.verify(each, store.rows(each), pinned) for each in names]
    limits = f"{_WITH_RECEIPT if pinned else _WITHOUT_RECEIPT} {_NEVER}"
    sound = not any(verdict.fault for verdict in verdicts)
    if as_json:
        common.print_json({"ok": sound, "fights": list(map(_report, verdicts)), "limits": limits})
    else:
        screen = Screen()
        for verdict in verdicts:
            _show(screen, verdict)
        screen.print()
        screen.print(limits, style="dim")
    if not sound:
        raise click.exceptions.Exit(common.FOUND_SOMETHING)


def _show(screen: Screen, verdict: verifying.Verdict) -> None:
    if verdict.fault:
        screen.print((f"{verdict.fight}: FAILED: ", "bold red"), verdict.fault)
    else:
        matched = ", and it matches the receipt" if verdict.receipt_matches else ""
        screen.print(
            (f"{verdict.fight}: consistent", "green"),
            f" ({counted(verdict.events, 'event')}){matched}",
        )
    for revised in verdict.revisions_since:
        screen.print(f"Since the receipt: {history_words(revised)}", style="yellow", indent=2)
    for note in verdict.notes:
        screen.print(f"Note: {note}", indent=2)


def _report(verdict: verifying.Verdict) -> dict[str, object]:
    return {
        "fight": verdict.fight,
        "ok": verdict.fault is None,
        "events": verdict.events,
        "first_bad": verdict.first_bad,
        "fault": verdict.fault,
        "receipt_matches": verdict.receipt_matches,
        "revisions_since": [
            {"revision": x.revision, "by": x.by, "reason": x.reason}
            for x in verdict.revisions_since
        ],
        "notes": verdict.notes,
    }
