import os
import shlex
import signal
import sys

import pexpect
import pytest

from combatlog.live.suggestions import suggestions
from combatlog.script.reader import Reader
from tests import generated
from tests.support import CASES, COMMAND, fight, needs_unix, report

CAST = """\
character Rook: vampire, Strength 3, Dexterity 3, Brawl 2
character Thug: mortal
"""
PUNCH = "turn\nRook attacks Thug\n"


def play(combatlog, lines, *options, status=0):
    return combatlog("play", "docks", *options, input=lines, status=status)


def gist(report):
    return {key: report[key] for key in ("characters", "rolls", "skipped", "findings", "turns")}


def test_a_name_that_is_also_a_command_goes_by_its_spelling(combatlog):
    play(combatlog, "character Help: mortal\nturn\nHelp dodges\nhelp flees\nExit\n")
    assert combatlog("export", "docks", "--format", "script").stdout.endswith("Help dodges\n")


def test_prose_that_ends_does_not_end_a_pipe(combatlog):
    assert "no full stop" in play(combatlog, f"End.\n{CAST}", status=2).stderr
    assert list(combatlog.json("show", "docks")["characters"]) == ["Rook", "Thug"]


def start():
    environment = os.environ | {"PROMPT_TOOLKIT_NO_CPR": "1", "TERM": "xterm"}
    arguments = [*COMMAND[1:], "play", "docks"]
    return pexpect.spawn(COMMAND[0], arguments, env=environment, encoding="utf-8", timeout=60)


@needs_unix
def test_tab_takes_each_line_that_is_offered_in_turn(combatlog):
    terminal = start()
    terminal.expect_exact("setup>")
    terminal.send(f"{CAST}turn\nThug down\n".replace("\n", "\r"))
    terminal.expect_exact("Tab takes")
    terminal.expect_exact("turn 1>")
    terminal.send("\t\t\rquit\r")
    terminal.expect_exact("Receipt")
    assert combatlog.json("show", "docks")["characters"]["Thug"]["status"] == "incapacitated"


def test_a_jotted_line_is_said_back_and_a_soak_mends_the_wound_above_it(combatlog):
    jotted = "turn\nRook > Thug, 2 succ\n3 bashing\nhe soaks 1\n"
    assert "Rook attacks Thug with punch; hit: 2s" in play(combatlog, CAST + jotted).stdout
    script = f"{CAST}{PUNCH}hit: 2s\ndamage: 3s\nsoak: 1s\n"
    assert gist(combatlog.json("show", "docks")) == gist(report(script))
    combatlog("verify")


@pytest.mark.slow
@needs_unix
def test_in_a_terminal_with_a_typo_an_undo_and_a_kill(combatlog):
    def say(line, then):
        terminal.send(f"{line}\r")
        terminal.expect_exact(then)

    terminal = start()
    terminal.expect_exact("setup>")
    terminal.send(CAST.replace("\n", "\r"))
    say("turn", "turn 1>")
    say("Rok attacks Thug", "did you mean Rook?")
    terminal.expect_exact("Rok attacks Thug")  # it is there to be mended
    say("\x15Rook attacks Thug with kick\rundo", "Took back: Rook attacks Thug with kick")
    say("Rook attacks Thug\rgo", "Rook hit, 5 dice at 6>")
    say("9 8 3 3 2", "Rook damage, 4 dice at 6>")
    terminal.kill(signal.SIGKILL)
    terminal.wait()

    terminal = start()
    terminal.expect_exact("Rook damage, 4 dice at 6>")
    say("damage: 7 7 7 2", "Thug soak, 2 dice at 6>")
    say("1s", "takes 2 bashing")
    terminal.expect_exact("turn 1>")
    say("turn", "turn 2>")
    say("Rook attacks Thug; hit 3", "`3 successes`")
    say("\x15Thug attacks Rook; hit fail", "turn 2>")
    say("quit", "Receipt: docks:")
    assert terminal.wait() == 0

    first = f"{PUNCH}hit: 9 8 3 3 2\ndamage: 7 7 7 2\nsoak: 1s\ngo"
    script = combatlog.write("docks.fight", f"{CAST}{first}\nturn\nThug attacks Rook; hit fail")
    assert combatlog.json("show", "docks") == combatlog.json("show", script)
    assert combatlog.json("record", script)["result"] == "unchanged"
    assert combatlog.sql("SELECT count(*) FROM events WHERE type = 'retracted'") == [(1,)]
    combatlog("verify")


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_a_script_piped_in_is_the_same_fight(combatlog, case):
    play(combatlog, case.read_text(encoding="utf-8"))
    assert gist(combatlog.json("show", "docks")) == gist(combatlog.json("show", case))
    combatlog("verify")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_leaving_and_resuming_anywhere_is_the_same_fight(combatlog, seed):
    script = "seed s\n" + generated.script(seed)
    lines = script.splitlines(keepends=True)
    for start in range(0, len(lines), 7):
        play(combatlog, "".join(lines[start : start + 7]))
    assert gist(combatlog.json("show", "docks")) == gist(report(script))
    combatlog("verify")


@pytest.mark.parametrize("undoing", ["go\nundo\nundo\n", "turn\nundo\nundo\n"])
def test_undoing_and_redoing_an_action_does_not_reroll_it(combatlog, undoing):
    action = "Rook rolls 30 dice\n"
    shown = play(combatlog, f"{CAST}turn\n{action}{undoing}{action}", "--dice", "auto").stdout
    (roll,) = combatlog.json("show", "docks")["rolls"]
    assert " ".join(shown.split()).count(" ".join(map(str, roll["dice"]))) == 2
    combatlog("verify")


@pytest.mark.parametrize("before", ["", CAST, f"{CAST}turn\n"])
def test_a_header_that_is_undone_is_gone_from_the_list_too(combatlog, before):
    headers = "session Night 1\nrules revised\nhouse free-dodges\nsession Night 2\n"
    play(combatlog, f"{headers}undo\n{before}session Night 3\nundo\n")
    (fight,) = combatlog.json("list")
    assert (fight["rules"], fight["session"]) == ("revised", "Night 1")
    assert "revised with changes" in combatlog("list").stdout
    combatlog("verify")


def test_headers_are_undone_one_by_one(combatlog):
    play(combatlog, f"rules revised\nhouse free-dodges\nundo\nundo\n{CAST}")
    assert combatlog.sql("SELECT rules, revision FROM fights") == [("v20", 1)]
    assert "with changes" not in combatlog("list").stdout
    combatlog("verify")


def test_enter_lets_the_program_roll_one_roll_and_typed_dice_go_to_the_roll_asked(combatlog):
    # With this seed, the first shot misses.
    shots = "Thug shoots Rook with pistol, shots 2, difficulty 9"
    play(combatlog, f"seed b\n{CAST}turn\n{shots}\ngo\n\n[2]\n")
    first, second = combatlog.json("show", "docks")["rolls"]
    assert (first["source"], second["source"], second["dice"]) == ("rolled", "table", [2])


def test_an_open_turn_stores_no_outcomes_and_says_what_it_owes(combatlog):
    assert "still open, and owes Rook damage" in " ".join(
        play(combatlog, f"{CAST}{PUNCH}go\n1s\n").stdout.split()
    )
    shown = combatlog.json("show", "docks")
    assert (shown["open_turn"], shown["rolls"]) == (1, [])
    combatlog("verify")
    combatlog("replay", "docks", "--rules", "all", "--once")
    assert "hit: 1s" in combatlog("export", "docks", "--format", "script").stdout
    play(combatlog, "took: 2\n")
    assert combatlog.json("show", "docks")["characters"]["Thug"]["damage"] == 2


def test_a_mistake_gets_its_message_and_loses_nothing(combatlog):
    result = play(
        combatlog, f"{CAST}character Cop: mortal, Dexterty 3\n{PUNCH}go\n3\nfail\n", status=2
    )
    assert "input:3: no trait 'Dexterty'" in result.stderr
    assert "input:7: a lone 3" in result.stderr
    assert gist(combatlog.json("show", "docks")) == gist(report(f"{CAST}{PUNCH}hit: fail"))


def test_edit_amends_and_keeps_a_refused_draft(combatlog, monkeypatch):
    editor = combatlog.write(
        "editor.py",
        """\
        import pathlib, sys
        path = pathlib.Path(sys.argv[1])
        text = path.read_text()
        slip = ("tkes 1", "takes 3") if "tkes" in text else ("takes", "tkes")
        path.write_text(text.replace(*slip))
        """,
    )
    monkeypatch.setenv("VISUAL", f"{sys.executable} {editor}")
    result = play(
        combatlog, f"{CAST}turn\nThug takes 1 lethal\nturn\nedit\nedit\nThug recovers 1\n", status=2
    )
    assert "write `Thug takes 1 lethal`" in result.stderr
    shown = combatlog.json("show", "docks")
    assert (shown["revision"], shown["turns"], shown["characters"]["Thug"]["damage"]) == (2, 2, 2)
    combatlog("verify")


def test_a_script_is_not_taken_for_a_title(combatlog):
    assert '`combatlog play "night"`' in combatlog.error("play", "night.fight")
    combatlog.write("night.fight", "fight The docks\ncharacter Ana: mortal\n")
    record, play = map(shlex.split, combatlog.error("play", "night.fight").splitlines()[1:])
    combatlog(*record[1:])
    combatlog(*play[1:], input="turn\nAna takes 1 lethal\n")
    assert [each["title"] for each in combatlog.json("list")] == ["The docks"]
    assert combatlog.json("show", "the-docks")["characters"]["Ana"]["lethal"] == 1


def test_nothing_typed_stores_nothing(combatlog):
    assert "aborts to" in " ".join(play(combatlog, "help\nhelp shoots\nstatus\n").stdout.split())
    assert list(combatlog.folder.iterdir()) == []


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("ro", "Rook"),
        ("Rook att", "Rook attacks"),
        ("Rook attacks t", "Rook attacks Thug"),
        ("Rook attacks Thug with heavy k", "Rook attacks Thug with heavy kick"),
        ("Rook attacks Thug, at he", "Rook attacks Thug, at head"),
        ("Rook rolls Dexterity + Ath", "Rook rolls Dexterity + Athletics"),
        ("Thug is in go", "Thug is in good cover"),
    ],
)
def test_completion(typed, completed):
    glossary = Reader(fight(CAST)._version.record.inputs, None, None).glossary
    assert completed in [
        typed[: len(typed) - cut] + word for word, cut in suggestions(typed, glossary)
    ]


def test_a_late_dice_line_cannot_overrule_a_roll_that_was_shown(combatlog):
    lines = f"{CAST}turn\nRook rolls 9 dice\ngo\nroll: fail\n"
    assert "which is resolved" in play(combatlog, lines, "--dice", "auto", status=2).stderr
    assert combatlog.json("show", "docks")["rolls"][0]["source"] == "rolled"


def test_only_initiative_answers_an_initiative_prompt(combatlog):
    lines = f"{CAST}turn\ninitiative\ngo\nsoak: 1s\n= 9\ninitiative Thug: 4\n"
    assert "initiative comes first" in play(combatlog, lines, status=2).stderr
    assert [roll["successes"] for roll in combatlog.json("show", "docks")["rolls"]] == [9, 8]


def test_every_command_copes_with_a_fight_in_which_nothing_is_resolved(combatlog):
    play(combatlog, f"{CAST}Rook attacks Thug\nquit\n")
    assert "is still open" in combatlog("show", "docks").stdout
    assert "nothing in docks is resolved yet" in combatlog.error("replay", "docks")
    for command in ("audit", "luck", "verify", "export", "recap", "watch"):
        combatlog(command, "docks")
    combatlog("recap", "docks", "--format", "html")


def test_a_night_in_play_can_go_on_as_a_script(combatlog):
    play(combatlog, f"{CAST}turn\nRook rolls 3 dice\nRook rolls 2 dice\ngo\n\n7 7\n")
    script = combatlog.write(
        "docks.fight", combatlog("export", "docks", "--format", "script").stdout
    )
    assert (
        combatlog.json("record", combatlog.append(script, "turn\nRook aims"))["result"]
        == "appended"
    )


BLOCK = """\
Marcus Vale
Clan: Brujah
Generation: 10th
Strength 4, Dexterity 3, Stamina 3

Brawl 3, Potence 2
Willpower 6
"""


def test_a_stat_block_in_a_pipe_is_a_character_and_leaves_the_sheet_above_alone(combatlog):
    play(
        combatlog,
        f"{CAST}{BLOCK}Marcus Vale attacks Thug; hit fail\nturn\nThug rolls Strength; roll 1s\n",
    )
    shown = combatlog.json("show", "docks")
    assert shown["characters"]["Marcus Vale"]["willpower"] == 6
    assert [(x["turn"], x["pool"]) for x in shown["rolls"]] == [(0, 6), (1, 2)]


def test_lines_that_are_no_stat_block_are_refused_one_by_one(combatlog):
    errors = play(combatlog, f"{CAST}Lorem\nipsum dolor\nturn\nRok aims\n", status=2).stderr
    assert [x.split(":")[1] for x in errors.splitlines() if x.startswith("input")] == [
        "3",
        "4",
        "6",
    ]


def test_the_rest_of_a_refused_sheet_is_no_stat_block(combatlog):
    play(combatlog, "character Boss: vampire, at\n  Strength 4, Dexterity 3\nturn\n", status=2)
    assert combatlog.json("show", "docks")["characters"] == {}


@needs_unix
def test_a_paste_in_a_terminal(combatlog):
    environment = os.environ | {"PROMPT_TOOLKIT_NO_CPR": "1", "TERM": "xterm"}
    terminal = pexpect.spawn(
        COMMAND[0], [*COMMAND[1:], "play", "docks"], env=environment, encoding="utf-8", timeout=60
    )
    terminal.expect_exact("setup>")
    for pasted in (BLOCK, f"{CAST}turn\n"):
        terminal.send(f"\x1b[200~{pasted}\x1b[201~\r")
    terminal.expect_exact("turn 1>")
    terminal.send("quit\r")
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert list(combatlog.json("show", "docks")["characters"]) == ["Marcus Vale", "Rook", "Thug"]


def test_armour_may_be_defined_after_its_wearer(combatlog):
    shown = play(
        combatlog, "character A: mortal, wears jack\narmour Jack: 1 1 1\n  \nturn\n"
    ).stdout
    assert shown.count("no known armour") == 1
    assert "wears Jack" in combatlog("export", "docks", "--format", "script").stdout
    assert combatlog.json("show", "docks")["warnings"] == []


def test_a_warning_about_a_sheet_is_given_once(combatlog):
    shown = play(combatlog, "character A: mortal, carries wand\nturn\nA aims\n").stdout
    assert shown.count("no known weapon") == 1
