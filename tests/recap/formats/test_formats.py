import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combatlog.recap.contents.recap import Recap
from combatlog.recap.formats.by_name import FORMATS
from combatlog.recap.formats.discord import messages
from combatlog.recap.formats.markdown import backslashed, length
from tests.support import CASES, fight, players_view


def brawl(turns, thugs=2):
    cast = f"dice auto\nseed brawl\ncharacter Thug x{thugs}: vampire, Stamina 5\n"
    turn = (
        "turn\nThug 1 attacks Thug 2\nThug 2 attacks Thug 1\nThug 1 recovers 7\nThug 2 recovers 7\n"
    )
    return cast + turn * turns


def test_markdown_tells_the_story(combatlog, docks):
    lines = combatlog("recap", docks).stdout.splitlines()
    assert lines[:7:2] == [
        "# Ambush at the docks",
        "*Night 3 · 1997-10-31 · v20 rules with changes · 4 turns*",
        "**Flint kills the Boss, and both thugs are beaten.**",
        "Rook (Sam), Vesna (Priya) and Flint (Jo) against the Boss and two thugs. "
        "After four turns, Rook, Vesna and Flint hold the field. "
        "The Boss is dead. Of the thugs, one is down and one has fled.",
    ]
    assert "- **Death, turn 4:** Flint kills the Boss with a sweep of claws." in lines
    assert "- **Rook:** Wounding the Boss bare-handed." in lines
    assert "> Something howls on the warehouse roof." in lines
    assert "| Rook | 3 | 1 | 2 blood | unhurt, prone, blood 8, Willpower 6 |" in lines


def test_a_night_is_its_fights_in_order_and_their_totals(combatlog, night):
    markdown = combatlog("recap", *night).stdout
    headings = [line for line in markdown.splitlines() if line.startswith(("# ", "## "))]
    assert headings == ["# Night 3", "## Ambush at the docks", "## The pier", "## The night in all"]
    assert combatlog.json("recap", *night)["totals"]["Rook"] == {
        "dealt": 5,
        "taken": 2,
        "blood_spent": 3,
        "willpower_spent": 0,
        "rage_spent": None,
        "gnosis_spent": None,
    }


@pytest.mark.parametrize("form", ["md", "discord", "html"])
def test_disputes_and_revisions_are_noted(combatlog, docks, form):
    combatlog("record", docks)
    name, roll = "ambush-at-the-docks", "1.vesna.1.damage"
    combatlog("dispute", name, roll, "--by", "Sam", "one was cocked")
    combatlog("settle", name, roll, "--by", "Jo", "--dice", "10 9 8 8 7 6 9", "rolled again")
    printed = combatlog("recap", name, "--format", form).stdout
    called = "Vesna&#39;s damage against" if form == "html" else roll
    assert re.search(f"Sam disputed .*{called}.*: one was cocked", printed)
    assert "Revision 2, by Jo" in printed


@pytest.mark.slow
def test_rules_add_the_what_if_that_replay_gives(combatlog, docks):
    options = (docks, "--rules", "gatherings", "--runs", 20)
    (recapped,) = combatlog.json("recap", *options)["fights"]
    replayed = combatlog.json("replay", *options, "--players")
    assert recapped["replays"] == replayed["replays"]
    assert recapped["odds"] == replayed["original"]["odds"]
    markdown = combatlog("recap", *options).stdout
    assert "## What if: gatherings" in markdown
    assert "| Thug 2 | 0% (0–17) | 0% (0–17) |" in markdown  # who fled unhurt


def test_csv_has_a_row_a_roll(combatlog, docks):
    rows = list(csv.DictReader(io.StringIO(combatlog("recap", docks, "--format", "csv").stdout)))
    assert [row["id"] for row in rows] == [x["id"] for x in combatlog.json("show", docks)["rolls"]]
    keys = ("actor", "pool", "difficulty", "dice", "successes", "chance")
    assert [rows[0][key] for key in keys] == ["Rook", "6", "6", "10 9 8 8 7 6", "6", "0.01562"]
    assert [rows[2][key] for key in keys] == ["Boss", "", "", "", "0", ""]


def test_discord_is_split_between_lines(combatlog):
    script = combatlog.write("long.fight", brawl(150))
    parts = combatlog("recap", script, "--format", "discord").stdout.split("\n---\n")
    assert len(parts) > 3
    assert all(1500 < len(part) <= 2000 for part in parts[:-1])
    assert not any(part.splitlines()[-1].startswith("#") for part in parts)
    story = [x for x in combatlog("recap", script).stdout.splitlines() if x.startswith("**Turn")]
    assert story
    assert [x for part in parts for x in part.splitlines() if x.startswith("**Turn")] == story


@given(st.lists(st.tuples(st.text("a *\\-😀", min_size=1, max_size=4), st.integers(1, 1500))))
def test_a_line_too_long_for_discord_is_split_with_nothing_lost(runs):
    text = "\n".join(f"> {backslashed(piece * times)}" for piece, times in runs)
    parts = list(messages(text))
    for part in parts:
        assert 0 < length(part) <= 2000
        assert "---" not in part.splitlines()
        assert (len(part) - len(part.rstrip("\\"))) % 2 == 0
    assert "".join("".join(parts).replace("\u200b", "").split()) == "".join(text.split())


@pytest.mark.slow
@pytest.mark.parametrize("form", ["md", "discord"])
def test_brief_fits_one_message_however_large_the_fight(combatlog, docks, form):
    horde = combatlog.write("horde.fight", brawl(5, thugs=200))
    brief = combatlog("recap", horde, "--brief", "--format", form, "--rules", "all").stdout
    assert len(brief) <= 2000
    assert "\n---\n" not in brief
    assert "Everyone is still standing." in brief
    for number in range(40):
        script = f"fight Bout {number}\nsession Night 3\n" + docks.read_text().partition("v20")[2]
        combatlog("record", combatlog.write("bout.fight", script))
    brief = combatlog("recap", "--session", "Night 3", "--brief", "--format", form).stdout
    assert len(brief) <= 2000
    assert "**Bout 38.** Flint kills the Boss" in brief
    assert "**Bout 39.** Fog rolls in" in brief
    assert brief.endswith("*There is more in the full recap.*\n")


@pytest.mark.parametrize("form", ["md", "discord", "html"])
def test_brief_has_no_word_of_revisions(combatlog, docks, form):
    combatlog("record", docks)
    name = "ambush-at-the-docks"
    combatlog("settle", name, "1.vesna.1.damage", "--by", "Jo", "--dice", "9 9 8 8 7 6 9", "cocked")
    assert "revision" in combatlog("recap", name, "--format", form).stdout
    assert "evision" not in combatlog("recap", name, "--brief", "--format", form).stdout


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.HTML", "<!doctype html>"), ("a.csv", '"fight"'), ("a.json", "{"), ("a.txt", "# Ambush")],
)
def test_the_suffix_picks_the_format(combatlog, docks, name, start):
    assert combatlog("recap", docks, "-o", name).stdout == ""
    assert (combatlog.folder / name).read_text(encoding="utf-8").startswith(start)


def test_a_file_is_overwritten_only_by_force(combatlog, docks):
    path = combatlog.folder / combatlog.write("recap.html", "mine")
    assert "add --force" in combatlog.error("recap", docks, "-o", path)
    assert path.read_text() == "mine"
    combatlog("recap", docks, "-o", path, "--force", "--format", "md")
    assert path.read_text(encoding="utf-8").startswith("# Ambush")


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (("--runs", 5), "name them with --rules"),
        (("--json", "--format", "html"), "either --json or --format html"),
        (("--brief", "--format", "csv"), "no --brief for csv"),
        (("--session", "Night 3"), "either a FIGHT or --session"),
    ],
)
def test_options_that_do_not_go_together(combatlog, docks, options, complaint):
    assert complaint in combatlog.error("recap", docks, *options)


@pytest.mark.parametrize("script", ["fight Empty", "turn\nnote Rain.", "character Ana: mortal"])
def test_a_fight_with_next_to_nothing_in_it(combatlog, script):
    path = combatlog.write("empty.fight", script)
    assert "The fight has not begun." in combatlog("recap", path, "--rules", "second").stdout
    for form in FORMATS:
        assert combatlog("recap", path, "--format", form, "--rules", "second", "--runs", 2).stdout


def test_a_turn_still_being_played_is_left_out(combatlog):
    lines = "character Ana: mortal\nturn\nAna takes 1 lethal\nturn\nAna aims\nAna rolls Wits\n"
    combatlog("play", "open", "--dice", "table", input=lines, status=None)
    for form in ("md", "html"):
        printed = combatlog("recap", "open", "--format", form, "--rules", "second").stdout
        assert "Ana is bruised. Turn 2 is still being played." in printed
        assert "takes aim" not in printed


@pytest.mark.slow
@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_every_case_is_told_in_every_format(path):
    recap = Recap.of([fight(path.read_text(encoding="utf-8"))._version.record], players_view)
    for name, write in FORMATS.items():
        assert name == "csv" or recap.tales[0].ending in write(recap)


def test_the_page_grows_in_step_with_the_fight():
    short, long = (
        len(FORMATS["html"](Recap.of([fight(brawl(turns))._version.record], players_view)))
        for turns in (30, 300)
    )
    assert long < 11 * short


@pytest.mark.parametrize("command", ["recap", "watch"])
def test_a_fight_without_players_does_not_show_the_nights_enemies(combatlog, night, command):
    script = "fight Offstage\nsession Night 3\ncharacter Boss: vampire, blood 9\nturn"
    combatlog("record", combatlog.write("offstage.fight", script))
    for which in (night, ["offstage"]):
        fights = combatlog.json(command, *which)["fights"]
        assert {x["characters"]["Boss"]["blood"] for x in fights if "Boss" in x["characters"]} == {
            None
        }
