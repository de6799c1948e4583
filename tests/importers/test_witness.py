"""What no log shows is asked at a terminal: blind rolls, and who has healed."""

from datetime import timedelta
from pathlib import Path

import pytest

from combatlog.cli.interview import Interview
from combatlog.importers.conversion import import_text
from combatlog.importers.fights.night import Rebuilding
from combatlog.importers.window import Window
from combatlog.importers.witness import NOBODY_PRESENT, Witness
from tests.importers.made_up_fights import START, foundry_text, night
from tests.support import report


class NobodyHeals(Witness):
    def still_hurt(self, hurt, bout, number):
        return [who.name for who in hurt]


def imported(fights, witness, rebuilding=None, **options):
    logs = [foundry_text(x, START + timedelta(hours=n)) for n, x in enumerate(fights)]
    text = f"\n{'-' * 27}\n".join(logs)
    return import_text(
        text, Path("log"), Window(), rebuilding=rebuilding, witness=witness, **options
    )


@pytest.fixture
def answering(monkeypatch):
    def typed(*lines):
        answers = iter(lines)
        monkeypatch.setattr("click.termui.visible_prompt_func", lambda prompt: next(answers))
        return Interview()

    return typed


def secret_and_open(script):
    rolls = [x for x in report(script)["rolls"] if x["purpose"] != "initiative"]
    return [{x["actor"] for x in rolls if x["secret"] == secret} for secret in (True, False)]


@pytest.mark.parametrize("rebuilding", [None, Rebuilding()])
def test_whoever_rolled_blind_has_no_roll_shown(answering, capsys, rebuilding):
    result = imported([night(1)], answering("", "9", "Rook", " 1, ", "q"), rebuilding)
    first = capsys.readouterr().err.partition("  1. ")[2].partition("\n")[0]
    secret, open = secret_and_open(result.script)
    assert first in secret - open
    assert 0 < result.summary.secret_rolls < result.summary.rolls


def test_all_or_none_may_have_rolled_blind(answering):
    assert not secret_and_open(imported([night(1)], answering("ALL")).script)[1]
    assert not secret_and_open(imported([night(1)], answering("none")).script)[0]


def test_nothing_is_asked_of_a_log_that_is_all_public(answering):
    assert not secret_and_open(imported([night(1)], answering(), public_chat=True).script)[0]


@pytest.mark.parametrize("rebuilding", [None, Rebuilding(), Rebuilding(split=True)])
@pytest.mark.parametrize("seed", range(3))
def test_with_nobody_to_ask_no_roll_is_shown_until_the_storyteller_says(
    combatlog, rebuilding, seed
):
    def rolls(*options):
        return combatlog.json("show", name, *options)["rolls"]

    script = imported([night(seed)], NOBODY_PRESENT, rebuilding).script
    combatlog("record", combatlog.write("night.fight", script))
    name = combatlog.json("list")[0]["fight"]
    ids = [roll["id"] for roll in rolls()]
    assert [x for x in rolls("--players") if x["purpose"] != "initiative"] == []

    combatlog.write("night.fight", script.replace("secrets unmarked", ""))
    combatlog("record", "night.fight", "--amend", "nothing was blind")
    assert [roll["id"] for roll in rolls("--players")] == ids != []


def recorded(combatlog, result):
    files = [combatlog.write(f"{n}.fight", script) for n, script in enumerate(result.scripts)]
    combatlog("record", *files)
    return [combatlog.json("show", each["fight"]) for each in combatlog.json("list")]


@pytest.mark.parametrize("seed", range(6))
def test_those_who_are_still_hurt_bring_their_wounds_and_every_die_is_kept(combatlog, seed):
    fights = [night(seed + more) for more in (0, 10, 20)]
    carried = imported(fights, NobodyHeals(), Rebuilding(split=True))
    assert " from " in carried.scripts[1]
    assert not carried.summary.taken_as_healed
    for shown, played in zip(recorded(combatlog, carried), fights, strict=True):
        rolls = (x for x in shown["rolls"] if x["purpose"] != "initiative")
        assert sorted(sorted(roll["dice"] or ()) for roll in rolls) == played.faces


def test_the_wounded_are_asked_about_one_by_one(combatlog, answering, capsys):
    fights, split = [night(1), night(2)], Rebuilding(split=True)
    healed = imported(fights, NOBODY_PRESENT, split)
    first, *others = healed.summary.taken_as_healed
    assert f"healed between fights: {first}" in " ".join(healed.summary.lines())

    result = imported(fights, answering("none", "q", "1"), split)
    assert "fight 2 began, at 2026-02-06 " in capsys.readouterr().err
    assert result.summary.taken_as_healed == others
    recorded(combatlog, result)
    one, two = combatlog.json("sheet", "--character", first)["fights"]
    assert two["entered"]["damage"] == one["damage"] > 0
