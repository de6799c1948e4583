"""Going on from a kept place must come to the same as running the turn from its start."""

from contextlib import closing

import pytest

from combatlog.engine.turn import turns
from combatlog.live import bookmark
from combatlog.live.game import Game
from combatlog.live.open_turn import run_open_turn
from combatlog.rules.ruleset import DEFAULT, load
from combatlog.script.sheets.header import opening_for
from combatlog_events.outcomes import OrderSet
from combatlog_events.store import Store
from tests import generated


@pytest.fixture
def game(tmp_path):
    with closing(Store(tmp_path / "a.db")) as store:
        yield Game(store, opening_for("a", load(DEFAULT)), auto=False)


def gist(progress):
    # A later declaration can reorder a tie between two who have yet to act.
    outcomes = [x for x in progress.outcomes if not isinstance(x, OrderSet)]
    return outcomes, progress.state.characters, progress.owed and progress.owed.id


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_after_every_line_and_every_answer(game, seed):
    def check():
        whole = run_open_turn(
            game.progress.rest.plus(game.progress.lasting), auto=False, close=False
        )
        if whole.rest.closed == game.progress.rest.closed:
            assert gist(game.progress) == gist(whole)

    for number, line in enumerate(f"seed s\n{generated.script(seed)}turn".splitlines()):
        for typed in (line, "go")[: 1 + (number > 16 and number % 3 == 0 and "throws" not in line)]:
            game.enter(typed)
            check()
            while game.progress.owed:
                game.answer("2s" if number % 2 and game.progress.owed.asked.difficulty else "")
                check()
    assert game.record.turns == 3


@pytest.mark.parametrize("each", [["go"], []])
def test_an_attack_is_resolved_a_fixed_number_of_times(game, monkeypatch, each):
    taken = []
    for module in (bookmark, turns):
        monkeypatch.setattr(module, "act", lambda *x, act=module.act: taken.append(1) or act(*x))
    attacks = [line for n in range(1, 31) for line in (f"A {n} attacks B", *each)]
    for line in ("character A x30: mortal", "character B: mortal", "turn", *attacks, "turn"):
        game.enter(line)
        while game.progress.owed:
            game.answer("1s")
    assert len(game.record.rolls) == 90
    assert len(taken) == 30 * 5  # for each of its three rolls, once whole, and as the turn closes
