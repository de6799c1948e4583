"""Chronicles and fights, for programs.

The engine and the script reader are imported where they are needed: showing a stored fight
takes neither.
"""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from combatlog.chronicle.store.version import Version
from combatlog.story.report import Report
from combatlog_events.store import Store

if TYPE_CHECKING:
    from combatlog.rules.ruleset import Ruleset
    from combatlog.script.script import Source

PathLike = str | os.PathLike[str]


class Fight:
    """One revision of a fight, or a replay of it. It never changes."""

    def __init__(self, version: Version) -> None:
        self._version = version

    @property
    def name(self) -> str:
        return self._version.name

    @property
    def receipt(self) -> str | None:
        """The word to post in the group's chat; None for a fight that is not stored."""
        return self._version.receipt

    def report(self, *, turn: int | None = None, players: bool = False) -> Report:
        """What `combatlog show --json` prints: at the end, or as `turn` ended."""
        return self._version.report(turn=turn, players=players)

    def replay(
        self,
        rules: PathLike | None = None,
        *,
        house: Iterable[PathLike] = (),
        settings: Mapping[str, object] | None = None,
        by_the_book: bool = False,
        seed: str | None = None,
        finish: bool = False,
    ) -> "Fight":
        """The same choices under a shipped ruleset or a file of house rules. Nothing is stored."""
        from combatlog.replay.rerun.replayer import Manner, Replayer

        manner = Manner(seed=seed, by_the_book=by_the_book, finish=finish)
        replayed = Replayer(self._version.record, manner).replay(
            self._ruleset(rules, house, settings)
        )
        return Fight(self._version.replayed_as(replayed))

    def verdict(
        self,
        rules: PathLike | None = None,
        *,
        house: Iterable[PathLike] = (),
        settings: Mapping[str, object] | None = None,
        seed: str | None = None,
        players: bool = False,
    ) -> dict[str, Any]:
        """How it would probably have gone, and why: the `verdict` of `replay --json`."""
        from combatlog.replay.answers.comparison import compare
        from combatlog.replay.report.data import verdict_data
        from combatlog.replay.rerun.chain import Chain, in_place_of_any
        from combatlog.replay.rerun.replayer import Manner

        rewrite = in_place_of_any(self._ruleset(rules, house, settings))
        view = self._version.view(players=players)
        chain = Chain.of_one(self._version.record, Manner(seed=seed), view)
        (fight,) = compare(chain, [rewrite], view, judge=True, jobs=1).fights
        return verdict_data(fight.what_ifs[0], fight.original)

    def forecast(
        self,
        rules: PathLike | None = None,
        *,
        house: Iterable[PathLike] = (),
        settings: Mapping[str, object] | None = None,
        turn: int | None = None,
        runs: int | None = None,
        vary: str | None = None,
        seed: str | None = None,
    ) -> dict[str, Any]:
        """The odds from where it stands: what `combatlog forecast --json` prints."""
        from combatlog.replay.answers.forecast import forecast
        from combatlog.replay.report.forecast import forecast_data

        ruleset = self._ruleset(rules, house, settings)
        found = forecast(
            self._version.record, ruleset, turn=turn, runs=runs, vary=vary, seed=seed, jobs=1
        )
        return forecast_data(found)

    def _ruleset(
        self,
        rules: PathLike | None,
        house: Iterable[PathLike],
        settings: Mapping[str, object] | None,
    ) -> "Ruleset":
        from combatlog.rules.ruleset import Ruleset, house_rules, load

        own = self._version.record.opening
        ruleset = Ruleset.of(own) if rules is None else load(os.fspath(rules))
        names = [house] if isinstance(house, str) else [os.fspath(each) for each in house]
        return ruleset.with_house(house_rules(names)).changed(settings or {})


class Chronicle:
    """A file of fights. It is created when the first one is recorded."""

    def __init__(self, path: PathLike = "combatlog.db") -> None:
        self._store = Store(Path(path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    def names(self) -> list[str]:
        """The stored fights, in the order first recorded."""
        return self._store.fights()

    def fight(self, name: str, *, revision: int | None = None) -> Fight:
        """A stored fight, as it now stands or as an earlier revision had it."""
        return Fight(Version.fetch(self._store, name, revision))

    def record(
        self,
        script: PathLike,
        *,
        amend: str | None = None,
        by: str | None = None,
        cascade: bool = True,
        roll: bool = False,
        yes: bool = False,
    ) -> Fight:
        """Store a script file, or add to the fight that it stored. `amend` says why it changed.

        An amendment is carried into later fights unless `cascade` is off. The program may `roll`
        what those newly need, and with `yes` it may drop turns.
        """
        from combatlog.chronicle.editing.reading import source_at

        return self._record(source_at(Path(script)), amend, by, cascade, roll, yes)

    def record_text(
        self,
        text: str,
        *,
        amend: str | None = None,
        by: str | None = None,
        cascade: bool = True,
        roll: bool = False,
        yes: bool = False,
        folder: PathLike | None = None,
    ) -> Fight:
        """`record`, for a script held in a string. It can read files only if given a `folder`."""
        return self._record(_source_of(text, folder), amend, by, cascade, roll, yes)

    def preview(self, script: PathLike) -> Fight:
        """Play a script file in memory, and store nothing."""
        from combatlog.chronicle.editing.reading import play_in_memory, source_at

        return Fight(Version.in_memory(play_in_memory(self._store, source_at(Path(script)))))

    def preview_text(self, text: str, *, folder: PathLike | None = None) -> Fight:
        """`preview`, for a script held in a string."""
        from combatlog.chronicle.editing.reading import play_in_memory

        return Fight(Version.in_memory(play_in_memory(self._store, _source_of(text, folder))))

    def _record(
        self,
        source: "Source",
        amend: str | None,
        by: str | None,
        cascade: bool,
        roll: bool,
        yes: bool,
    ) -> Fight:
        from combatlog.chronicle.continuity.continuity import Continuity
        from combatlog.chronicle.editing.recording import record_script, storyteller
        from combatlog.chronicle.editing.refreshing import Refresh, carry_forward

        def write(store: Store) -> Fight:
            stored, done = record_script(store, source, amend, by, may_drop=yes)
            if cascade and done == "amended":
                how = Refresh(by=by or storyteller(), may_roll=roll)
                carry_forward(Continuity(store), [stored.name], how)
            return Fight(Version.latest(stored))

        return self._store.transact(write)


def _source_of(text: str, folder: PathLike | None) -> "Source":
    from combatlog.resolver import NoFiles, Within
    from combatlog.script.script import Source

    files = NoFiles() if folder is None else Within(Path(folder))
    return Source(text.encode(errors="replace").decode(), "script", files)
