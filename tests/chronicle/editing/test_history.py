"""No surprises: exports go on, disputes stay with their rolls, and nothing is dropped unsaid."""

import json
import os
import signal
import subprocess
import sys

import pexpect
import pytest

from combatlog import Chronicle, CombatlogError
from combatlog.chronicle.store.script_export import as_script
from combatlog.chronicle.store.transfer import exported
from combatlog_events.chain import Row, link
from combatlog_events.codec import to_json
from tests import generated
from tests.support import COMMAND, ROOT, fight, needs_unix

CAST = """\
character Ana: mortal, player Sam, Dexterity 4, Brawl 4, Strength 3
character Bo: mortal, extra 9 bruised
"""
ATTACK = "Ana attacks Bo; hit 3s; damage 2s; soak fail\n"
TURN = "turn\nAna rolls 3 dice; roll 7 7 7\n"


def rolls_of(report):
    return [(x["id"], x["dice"], x["successes"]) for x in report["rolls"]]


def disputes(combatlog, *options):
    return [
        (x["roll"], x["open"])
        for x in combatlog.json("audit", "a", *options, status=None)["disputes"]
    ]


@pytest.mark.slow
@generated.each_seed
def test_an_exported_script_keeps_every_id_and_can_be_added_to(tmp_path, seed):
    text = "seed s\n" + generated.script(seed)
    if seed % 2:
        text = generated.with_mistakes(as_script(fight(text)._version.record), seed)
    with Chronicle(tmp_path / "a.db") as chronicle:
        stored = chronicle.record_text(text)
        script = as_script(stored._version.record)
        assert rolls_of(fight(script).report()) == rolls_of(stored.report())
        assert chronicle.record_text(script).receipt == stored.receipt
        for more in (1, 2):
            longer = chronicle.record_text(script + "turn\nAna rolls 3 dice\n" * more)
            assert longer._version.record.turns == stored._version.record.turns + more
            assert longer._version.record.revision == 1


@pytest.mark.parametrize("ruling", [("--dice", "1s"), ("--adjust", "Bo recovers 1")])
def test_so_can_that_of_a_settled_fight_under_house_rules_that_continues_another(combatlog, ruling):
    combatlog.write("house.toml", 'dice.tens = "double"')
    script = f"rules house.toml\ncontinues first\nturn\nBo escapes\n{ATTACK}"
    combatlog("record", combatlog.write("first.fight", CAST), combatlog.write("a.fight", script))
    settled = combatlog.json("settle", "a", "1.ana.1.soak", "--by", "Jo", *ruling, "so")
    combatlog.write("b.fight", combatlog("export", "a", "--format", "script").stdout + TURN)
    assert combatlog.json("record", "b.fight")["result"] == "appended"
    amended = combatlog.json("record", combatlog.edit("b.fight", "7 7 7", "7 7 2"), "--amend", "x")
    assert amended["characters"] == settled["characters"]


@pytest.mark.parametrize(
    "inserted",
    ["Ana attacks Bo; hit fail\n", "Ana attacks Bo with kick; hit 1s; damage 1s; soak 1s\n"],
)
def test_a_dispute_and_typed_results_stay_with_an_attack_that_moves_down(combatlog, inserted):
    combatlog("record", combatlog.write("a.fight", f"{CAST}turn\n{ATTACK}"))
    combatlog("dispute", "a", "1.ana.1.damage", "--by", "Sam", "it was 3")
    combatlog.edit("a.fight", "turn\n", f"turn\n{inserted}")
    amended = combatlog.json("record", "a.fight", "--amend", "forgot one")
    assert rolls_of(amended)[-3:] == [
        *(("1.ana.2.hit", None, 3), ("1.ana.2.damage", None, 2), ("1.ana.2.soak", None, 0))
    ]
    assert disputes(combatlog) == [("1.ana.2.damage", True)]
    assert combatlog.json("show", "a", "--revision", 1)["history"][0]["roll"] == "1.ana.1.damage"
    settled = combatlog.json("settle", "a", "1.ana.2.damage", "--by", "Jo", "--by-the-book", "so")
    assert rolls_of(settled) == rolls_of(amended)
    assert disputes(combatlog) == [("1.ana.2.damage", False)]
    combatlog("verify")


@pytest.mark.parametrize("result", ["3s", "3s of 8", "3s vs 6"])
def test_a_typed_result_is_final_when_an_amendment_changes_its_pool(combatlog, result):
    combatlog("record", combatlog.write("a.fight", f"{CAST}turn\n{ATTACK.replace('3s', result)}"))
    combatlog.edit("a.fight", "Brawl 4, Strength 3", "Brawl 1, Strength 1")
    amended = combatlog.json("record", "a.fight", "--amend", "x")
    assert [x["successes"] for x in amended["rolls"]] == [3, 2, 0]
    assert amended["rolls"] == combatlog.json("show", "a.fight")["rolls"]
    assert combatlog.json("replay", "a")["replays"][0]["rolls"] == amended["rolls"]
    combatlog("verify")


def test_a_dispute_is_not_left_with_the_attack_that_takes_its_number(combatlog):
    other = "Ana attacks Bo with knife, from behind; hit fail\n"
    combatlog("record", combatlog.write("a.fight", f"{CAST}turn\n{ATTACK}{other}"))
    combatlog("dispute", "a", "1.ana.1.hit", "--by", "Sam", "cocked")
    combatlog("record", combatlog.edit("a.fight", ATTACK, ""), "--amend", "never happened")
    assert disputes(combatlog) == [("1.ana.1.hit@1", True)]
    combatlog("settle", "a", "1.ana.1.hit", "--by", "Jo", "--stands", "moot")
    assert disputes(combatlog) == [("1.ana.1.hit@1", False)]


@pytest.mark.parametrize("secret", ["", ", secret"])
def test_a_dispute_on_a_roll_that_was_undone_can_be_closed(combatlog, secret):
    combatlog("play", "a", input=f"{CAST}turn\nAna rolls 2 dice{secret}; roll 7 7\n")
    roll = "1.ana.h1.roll" if secret else "1.ana.1.roll"
    combatlog("dispute", "a", roll, "--by", "Sam", "cocked")
    combatlog("play", "a", input="undo\n")
    assert len(disputes(combatlog, "--players")) == (not secret)
    settle = ("settle", "a", roll, "--by", "Jo", "moot")
    assert "close its dispute with --stands" in combatlog.error(*settle, "--dice", "2s")
    combatlog(*settle, "--stands")
    combatlog("audit", "a")


class TestAnAmendmentThatDropsTurns:
    @pytest.fixture(autouse=True)
    def played_on(self, combatlog):
        combatlog("record", combatlog.write("a.fight", f"{CAST}turn\n{ATTACK}note Rian.\n"))
        combatlog("play", "a", input=TURN * 2)
        combatlog.edit("a.fight", "Rian", "Rain")

    def test_it_says_so_and_how_to_get_them_back(self, combatlog):
        before = combatlog.json("show", "a")
        assert "drops 2 turns" in combatlog.error("record", "a.fight")
        assert "add --yes" in combatlog.error("record", "a.fight", "--amend", "typo")
        with Chronicle() as chronicle, pytest.raises(CombatlogError, match="drops 2 turns"):
            chronicle.record("a.fight", amend="typo")
        assert combatlog.json("show", "a") == before
        said = combatlog("record", "a.fight", "--amend", "typo", "--yes").stdout
        assert "drops 2 turns." in said
        command = next(x for x in said.splitlines() if "combatlog export" in x).split()[1:]
        combatlog(*command)
        assert "--force" in combatlog.error(*command)
        back = combatlog.json("record", "whole.fight", "--amend", "oops")
        assert (back["rolls"], "dropped" in back) == (before["rolls"], False)

    @pytest.mark.parametrize("form", ["script", "jsonl"])
    def test_an_export_is_saved_as_it_is_printed(self, combatlog, form):
        combatlog("play", "a", input="note Déjà vu, Иван.\n")
        printed = combatlog("export", "a", "--format", form).stdout
        combatlog("export", "a", "--format", form, "-o", "a.fight", "--force")
        assert (combatlog.folder / "a.fight").read_bytes() == printed.encode()

    def test_lines_are_counted_too(self, combatlog):
        amended = combatlog.json("record", combatlog.edit("a.fight", ATTACK, ""), "--amend=x", "-y")
        assert amended["dropped"] == {"turns": 2, "lines": 1}

    @pytest.mark.slow
    @pytest.mark.parametrize(("answer", "turns"), [("", 3), ("y", 1)])
    @needs_unix
    def test_a_terminal_asks_first(self, combatlog, answer, turns):
        arguments = [*COMMAND[1:], "record", "a.fight", "--amend", "typo"]
        terminal = pexpect.spawn(COMMAND[0], arguments, encoding="utf-8", timeout=60)
        terminal.expect_exact("drops 2 turns")
        terminal.expect_exact("[y/N]")
        terminal.sendline(answer)
        terminal.expect(pexpect.EOF)
        terminal.close()
        assert combatlog.json("show", "a")["turns"] == turns


def test_titles_with_no_letters_are_fights_of_their_own(combatlog):
    for title in ("???", "⚔️", "!!!"):
        combatlog("record", combatlog.write("a.fight", f"fight {title}\n{CAST}"))
    combatlog("play", "...", input=CAST)
    assert len({each["fight"] for each in combatlog.json("list")}) == 4
    assert combatlog.json("show", "???")["title"] == "???"
    assert combatlog.json("record", "a.fight")["result"] == "unchanged"


def test_one_that_was_stored_as_fight_still_is(combatlog, monkeypatch):
    script = combatlog.write("a.fight", f"fight ???\n{CAST}")
    with monkeypatch.context() as once:
        once.setattr("combatlog.script.sheets.header.fight_name", lambda title: "fight")
        combatlog("record", script)
    again = combatlog.json("record", combatlog.append(script, TURN))
    assert (again["fight"], again["result"]) == ("fight", "appended")


@pytest.mark.parametrize("count", ["1001", "1000000000", "9" * 90])
def test_too_many_of_a_character_are_refused(combatlog, count):
    error = combatlog.error("show", combatlog.write("a.fight", f"character Thug x{count}: mortal"))
    assert "1000" in error.splitlines()[0].replace(",", "")


@pytest.mark.parametrize("engine", [None, 99])
@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("dice_given", lambda x: x["reading"].update(dice=[10**9, 7])),
        ("dice_given", lambda x: x["reading"].update(dice=[7] * 10_000)),
        ("rolled", lambda x: x.update(dice=[10**9])),
        ("rolled", lambda x: x.update(pool=9_000)),
        ("declared", lambda x: x.update(options={"shots": 10**9})),
        ("declared", lambda x: x.update(turn=10**9)),
        ("character_joined", lambda x: x["sheet"].update(extra_boxes={"hurt": 10**9})),
        ("wounded", lambda x: x.update(health={"lethal": 10**9})),
        ("wounded", lambda x: x.update(who="Nobody")),
        ("wounded", lambda x: x.update(action="soon")),
    ],
)
def test_a_rehashed_export_is_checked_before_it_is_restored(
    combatlog, mugging, kind, change, engine
):
    rows, previous = [], ""
    for line in map(json.loads, combatlog("export", "alley-mugging").stdout.splitlines()):
        if line["type"] == kind:
            change(line["payload"])
        if line["type"] == "written" and engine:
            line["payload"]["engine"] = engine
        row = *(line[key] for key in Row._fields[:4]), to_json(line["payload"])
        rows.append(Row(*row, previous := link(previous, *row)))
    file = combatlog.write("a.jsonl", "".join(exported(rows)))
    error = combatlog.error("--db", "copy.db", "restore", file)
    assert error.startswith("a.jsonl:")
    assert "nothing was restored" in error


@pytest.mark.parametrize("module", ["click", "attrs", "combatlog.chronicle", "rich"])
@needs_unix
def test_ctrl_c_while_it_starts_is_quiet(module):
    program = f"""if True:
        import os, signal, sys
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
        def hook(event, arguments):
            if event == "import" and arguments[0].startswith({module!r}):
                os.kill(os.getpid(), {int(signal.SIGINT)})
        sys.addaudithook(hook)
        from combatlog.cli import main
        main()"""
    done = subprocess.run(
        [sys.executable, "-c", program, "show", os.devnull],
        capture_output=True,
        text=True,
        cwd=ROOT,
    )
    assert (done.returncode, done.stderr) == (130, "interrupted\n")


def test_a_power_that_was_only_a_label_is_exported_as_one(combatlog):
    combatlog("restore", ROOT / "tests" / "golden" / "format-1.jsonl")
    cast = "character Mira: vampire, Presence 2\ncharacter Cop: mortal\n"
    lines = f'turn\n{cast}Mira uses "Dread Gaze" on Cop\nCop rolls 2 dice\n'
    combatlog("play", "every-event", "--dice", "auto", input=lines)
    script = combatlog.write(
        "e.fight", combatlog("export", "every-event", "--format", "script").stdout
    )
    shown = combatlog.json("show", "every-event")
    assert shown["characters"]["Cop"]["effects"] == []
    again = combatlog.json("show", script)
    assert [x[1:] for x in rolls_of(again)] == [x[1:] for x in rolls_of(shown)]
    assert 'Mira acts "uses Dread Gaze on Cop"' in (combatlog.folder / script).read_text("utf-8")
