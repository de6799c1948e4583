"""`refresh`, and what any command says of the fights that follow from one that it has changed."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any, Self

import click
from attrs import frozen

from combatlog.audit.contrast import Contrast
from combatlog.chronicle.continuity.continuity import Continuity
from combatlog.chronicle.editing import refreshing
from combatlog.chronicle.editing.recording import storyteller
from combatlog.chronicle.editing.refreshing import Refresh, Refreshed
from combatlog.chronicle.store import storage
from combatlog.cli import common
from combatlog.cli.asking import asking_for_dice
from combatlog.cli.terminal import Screen
from combatlog.replay.sampling.workers import seldom_collecting
from combatlog.story.players import view_for
from combatlog.words import listed
from combatlog_events.store import Store


@frozen
class Aftermath:
    refreshed: list[Refreshed]
    stale: list[str]
    how: Refresh | None

    @classmethod
    def of(cls, continuity: Continuity, changed: Sequence[str], how: Refresh | None) -> Self:
        """Refresh all that follows from the `changed` fights, if it is told `how`."""
        with seldom_collecting():
            refreshed = refreshing.carry_forward(continuity, changed, how) if how else []
        # Mending what one of them follows from may leave its other sequels behind.
        revised = [each.after.name for each in refreshed]
        later = continuity.onward(*changed, *revised) if changed else []
        return cls(refreshed, list(continuity.stale(later)), how)

    @property
    def dry_run(self) -> bool:
        return bool(self.how and self.how.dry_run)

    def report(self, *, players: bool) -> dict[str, Any]:
        refreshed = [
            {
                "fight": each.after.name,
                "revision": each.after.record.revision,
                "receipt": None if self.dry_run else str(each.after.receipt),
                "changes": {
                    name: {"before": x, "after": y} for name, (x, y) in contrast.ends().items()
                },
                "faces": [x.report() for x in contrast.faces()],
            }
            for each, contrast in self._contrasts(players)
        ]
        return ({"refreshed": refreshed} if self.how else {}) | (
            {"left_stale": self.stale} if self.stale else {}
        )

    def show(self, screen: Screen, *, players: bool) -> None:
        for each, contrast in self._contrasts(players):
            done = "would be refreshed" if self.dry_run else "refreshed"
            screen.heading(f"{each.after.name}: {done} (revision {each.after.record.revision})")
            for faces in contrast.faces():
                screen.print(str(faces), indent=2)
            ends = contrast.ends()
            for name, (was, now) in ends.items():
                screen.print(f"{name}: {was} → {now}", indent=2)
            if not ends:
                screen.print("Nobody ends differently.", indent=2)
            if not self.dry_run:
                screen.receipt(str(each.after.receipt))
        if self.stale:
            screen.print()
            screen.print(stale_words(self.stale), style="yellow")

    def _contrasts(self, players: bool) -> list[tuple[Refreshed, Contrast]]:
        night = storage.with_their_nights([x.after for x in self.refreshed]) if players else []
        view = view_for(players=players, night=night)
        return [(x, Contrast(x.before.record, x.after.record, view)) for x in self.refreshed]


def stale_words(fights: Sequence[str]) -> str:
    return f"This leaves {listed(fights)} stale. `combatlog refresh` carries the change forward."


@click.command()
@common.optional_fight
@click.option("--by", metavar="NAME", type=common.Words(), help="Who does; your login by default.")
@click.option("--dry-run", is_flag=True, help="Show who would end differently, and store nothing.")
@common.roll_option
@click.option("--dice", multiple=True, metavar="[FIGHT:]ID=FACES", help="Dice that are missing.")
@common.players_option
@common.json_option
@common.pass_store
def refresh(
    store: Store,
    name: str | None,
    by: str | None,
    dry_run: bool,
    may_roll: bool,
    dice: tuple[str, ...],
    players: bool,
    as_json: bool,
) -> None:
    """Carry corrections forward into the fights that they have left stale.

    With FIGHT: only that fight, those that it follows from, and those that follow from it.

    \b
    Examples:
      combatlog refresh --dry-run
      combatlog refresh getaway --by Jo --roll
    """
    names = [storage.fetch(store, name).name] if name is not None else store.fights()

    def attempt(how: Refresh) -> Aftermath:
        with nullcontext() if dry_run or not names else store.writing():
            return Aftermath.of(Continuity(store), names, how)

    how = Refresh(by=by or storyteller(), dice=dice, may_roll=may_roll, dry_run=dry_run)
    aftermath = asking_for_dice(attempt, how, players=players)
    if as_json:
        common.print_json({"dry_run": dry_run, **aftermath.report(players=players)})
        return
    screen = Screen()
    aftermath.show(screen, players=players)
    if not aftermath.refreshed:
        screen.print("Nothing is stale.")
    elif dry_run:
        screen.print()
        screen.print("Nothing was stored." + " The program's dice will be rolled anew." * may_roll)
