"""What no log shows is asked at a terminal: blind rolls, and who has healed."""

from datetime import timedelta
from itertools import product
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
    rolls = report(script)["rolls"]
    return [{x["actor"] for x in rolls if x["secret"] == secret} for secret in (True, False)]


def seen_rolling(combatlog, result):
    shown = combatlog.json("show", combatlog.write("night.fight", result.script), "--players")
    return {roll["actor"] for roll in shown["rolls"]}


def listed_first(capsys):
    return capsys.readouterr().err.partition("  1. ")[2].partition("\n")[0]


@pytest.mark.parametrize("rebuilding", [None, Rebuilding()])
@pytest.mark.parametrize("seed", range(6))
def test_whoever_rolled_blind_has_no_roll_shown(combatlog, answering, capsys, rebuilding, seed):
    result = imported([night(seed)], answering("", "9", "Rook", " 1, ", "q"), rebuilding)
    first, seen = listed_first(capsys), seen_rolling(combatlog, result)
    assert first in result.script
    assert seen
    assert first not in seen
    assert 0 < result.summary.secret_rolls < result.summary.rolls


def test_all_or_none_may_have_rolled_blind(answering):
    assert not secret_and_open(imported([night(1)], answering("ALL")).script)[1]
    assert not secret_and_open(imported([night(1)], answering("none")).script)[0]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("blind", ["1", "2 3", "all"])
def test_blind_initiative_changes_no_turn_or_wound(answering, seed, blind):
    marked, plain = (
        imported([night(seed)], answering(answer, "q"), Rebuilding()).script
        for answer in (blind, "none")
    )
    assert marked.count("\nturn ") == plain.count("\nturn ")
    assert wounds(marked) == wounds(plain)


def test_whoever_rolled_only_a_blind_initiative_is_kept_but_not_shown(combatlog, answering):
    watcher = f"[{START:%m/%d/%Y, %I:%M:%S %p}] Watcher\n9\n1d10 + 5 = 4 + 5 = 9"
    text = f"{watcher}\n{'-' * 27}\n{foundry_text(night(1), START)}"
    result = import_text(
        text, Path("log"), Window(), rebuilding=Rebuilding(), witness=answering("1", "q")
    )
    script = combatlog.write("night.fight", result.script)
    assert "Watcher" in combatlog.json("show", script)["characters"]
    assert "Watcher" not in combatlog("show", script, "--players").stdout


def wounds(script):
    harms = ("bashing", "lethal", "aggravated")
    return {
        name: [who[harm] for harm in harms] for name, who in report(script)["characters"].items()
    }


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
    assert rolls("--players") == []

    combatlog.write("night.fight", script.replace("secrets unmarked", ""))
    combatlog("record", "night.fight", "--amend", "nothing was blind")
    assert [roll["id"] for roll in rolls("--players")] == ids != []


LURKING = """\
fight The yard
{header}
character Rook: vampire, player Sam
character Lurker: mortal
character Guard: mortal
turn 1
Rook rolls 3 dice
  roll: 6 7 4
Lurker rolls 3 dice, secret
  roll: 8 2 2
Guard rolls 3 dice, secret
  roll: 9 2 2
turn 2
Guard rolls 2 dice
  roll: 9 9
"""


@pytest.mark.parametrize(
    ("header", "command"),
    [
        *product(["imported from Roll20", "secrets unmarked"], ["show", "audit", "luck"]),
        ("imported from Roll20", "replay --rules second"),
    ],
)
def test_a_blind_roll_alone_brings_nobody_into_view(combatlog, command, header):
    combatlog("record", combatlog.write("yard.fight", LURKING.format(header=header)))
    assert "Lurker" not in combatlog(*command.split(), "the-yard", "--players").stdout
    assert "Lurker" not in combatlog("recap", "the-yard").stdout


@pytest.mark.parametrize(
    ("header", "seen"),
    [
        ("", ["Rook", "Lurker", "Guard"]),
        ("imported from Roll20", ["Rook", "Guard"]),
        ("secrets unmarked", ["Rook"]),
    ],
)
def test_whoever_is_played_or_rolls_openly_stays_in_view(combatlog, header, seen):
    shown = combatlog(
        "show", combatlog.write("yard.fight", LURKING.format(header=header)), "--players"
    )
    assert [name for name in ("Rook", "Lurker", "Guard") if name in shown.stdout] == seen


@pytest.mark.parametrize(
    "command", ["replay --rules second --players", "recap --rules second", "recap --odds"]
)
def test_the_players_get_no_odds_against_enemies_who_are_all_held_back(combatlog, command):
    combatlog("record", combatlog.write("yard.fight", LURKING.format(header="secrets unmarked")))
    refusal = combatlog(*command.split(), "the-yard", status=None)
    assert refusal.exit_code
    assert "`secrets unmarked` is taken out" in refusal.output
    assert "Lurker" not in refusal.output
    assert "Lurker" in combatlog("replay", "the-yard", "--rules", "second").stdout


def test_somebody_whose_roll_was_made_a_note_is_not_in_view(combatlog):
    script = LURKING.format(header="imported from Roll20") + "character Watcher: mortal\n"
    assert (
        "Watcher" not in combatlog("show", combatlog.write("a.fight", script), "--players").stdout
    )


@pytest.mark.parametrize("command", ["show", "show --players", "recap"])
def test_a_report_says_that_rolls_are_held_back(combatlog, command):
    script = combatlog.write("yard.fight", LURKING.format(header="secrets unmarked"))
    assert "held back" in combatlog(*command.split(), script).stdout


@pytest.mark.parametrize("header", ["imported from Roll20", "secrets unmarked"])
def test_a_stranger_stays_unknown_in_later_fights_until_named_openly(combatlog, header):
    def goes_on(name, after, lines):
        script = f"fight {name}\ncontinues {after}\ndice auto\nseed 1\nturn\n{lines}\n"
        combatlog("record", combatlog.write(f"{name}.fight", script))
        return combatlog("show", name, "--players").stdout

    combatlog("record", combatlog.write("yard.fight", LURKING.format(header=header)))
    second = goes_on("second", "the-yard", "initiative\nRook punches Guard")
    assert "Guard" in second
    assert "Lurker" not in second
    exported = combatlog("export", "second", "--format", "script").stdout
    assert (
        "Lurker"
        not in combatlog("show", combatlog.write("copy.fight", exported), "--players").stdout
    )
    assert "Lurker" not in goes_on("third", "second", "Rook rolls 2 dice")
    assert "Lurker" in goes_on("fourth", "third", "Rook punches Lurker")
    assert "Rook hit" in combatlog("show", "fourth").stdout
    assert "Lurker" in goes_on("fifth", "fourth", "Rook rolls 2 dice")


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
