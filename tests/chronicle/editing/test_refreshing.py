"""Corrections carry forward, in chronicles of this format and of the first."""

import shutil

import pexpect
import pytest

from combatlog import Chronicle
from combatlog.chronicle.continuity.links import in_order
from tests.chronicle import three_nights
from tests.support import COMMAND, ROOT, SAMPLES, needs_unix

LIGHTER = "Rook takes 3", "Rook takes 1"


@pytest.fixture(params=["today", "format 1"])
def nights(combatlog, request):
    scripts = three_nights.write(combatlog)
    if request.param == "today":
        combatlog("record", *scripts)
    else:
        shutil.copy(ROOT / "tests/golden/format-1-nights.db", combatlog.folder / "combatlog.db")
    return scripts


def amend(combatlog, old, new, *more, script="docks.fight"):
    """Held back from later fights, unless `more` says otherwise."""
    edited = combatlog.edit(script, old, new)
    return combatlog("record", edited, "--amend", "misheard", "--no-cascade", *more)


def stale(combatlog):
    return [each["fight"] for each in combatlog.json("list") if each["stale"]]


def cast(combatlog, fight, *more):
    return combatlog.json("show", fight, *more)["characters"]


def test_an_amendment_is_carried_forward_unasked(combatlog, nights):
    amended = combatlog.json("record", combatlog.edit("docks.fight", *LIGHTER), "--amend", "x")
    assert [each["fight"] for each in amended["refreshed"]] == ["cellar", "attic"]
    assert (stale(combatlog), cast(combatlog, "attic")["Rook"]["lethal"]) == ([], 6)


def test_so_is_one_made_by_a_program(combatlog, nights):
    with Chronicle() as chronicle:
        chronicle.record(combatlog.edit("docks.fight", *LIGHTER), amend="x")
        assert stale(combatlog) == []
        chronicle.record(combatlog.edit("docks.fight", *LIGHTER[::-1]), amend="x", cascade=False)
        assert stale(combatlog) == ["cellar", "attic"]


def test_and_one_made_in_the_editor(combatlog, nights, monkeypatch):
    monkeypatch.setattr("click.edit", lambda script, **_: script.replace(*LIGHTER))
    assert "attic: refreshed" in combatlog("play", "docks", input="edit\n").stdout
    assert stale(combatlog) == []


def test_everything_says_so_until_it_is_mended(combatlog, nights):
    assert stale(combatlog) == []
    assert "leaves cellar and attic stale" in amend(combatlog, *LIGHTER).stdout
    assert stale(combatlog) == ["cellar", "attic"]
    assert "attic is stale: docks changed" in combatlog("list").stdout
    assert "stale. It follows from docks" in combatlog("show", "attic").stdout
    assert "stale. It follows from docks" in combatlog("audit", "attic", status=1).stdout
    assert cast(combatlog, "attic")["Rook"]["status"] == "dead"

    said = combatlog("refresh", "--by", "Jo").stdout
    assert "Rook: dead with 8 lethal" in said
    assert "→ crippled (-5) with 6 lethal" in said
    assert stale(combatlog) == []
    assert "stale" not in combatlog("show", "attic").stdout + combatlog("audit", "attic").stdout
    assert combatlog.json("audit", "attic")["revisions"][0]["by"] == "Jo"
    assert combatlog("refresh").stdout == "Nothing is stale.\n"


def test_earlier_revisions_stay_and_receipts_verify(combatlog, nights):
    receipt = combatlog.json("record", "attic.fight")["receipt"]
    amend(combatlog, *LIGHTER, "--cascade")
    assert cast(combatlog, "attic")["Rook"]["lethal"] == 6
    assert cast(combatlog, "attic", "--revision", 1)["Rook"]["status"] == "dead"
    combatlog("verify", "attic", "--receipt", receipt)
    combatlog("verify")


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        LIGHTER,
        ("Thug takes 9", "Thug takes 1"),
        ("Vesna has Brawl 2", "Vesna has Brawl 4\nVesna is cursed\nVesna loses 2 willpower"),
        ("player Sam", "player Alex, wears Kevlar vest"),
        ("damage 2", "damage 3\nweapon oar: melee, damage 1"),
    ],
)
def test_it_comes_to_what_the_corrected_scripts_would(combatlog, nights, change):
    amend(combatlog, *change)
    for script in nights:
        (combatlog.folder / script).rename(combatlog.folder / f"{script}.away")
    combatlog("refresh")
    for script in nights:
        (combatlog.folder / f"{script}.away").rename(combatlog.folder / script)
    assert {each["result"] for each in combatlog.json("record", *nights)} == {"unchanged"}
    combatlog("--db", "anew.db", "record", *nights)
    for fight in ("cellar", "attic"):
        export = "export", fight, "--format", "script"
        ours, theirs = (combatlog("--db", x, *export).stdout for x in ("combatlog.db", "anew.db"))
        assert ours.partition("session")[2] == theirs.partition("session")[2]


def test_a_scripts_own_changes_stay(combatlog, nights):
    amend(combatlog, "Vesna has Brawl 2", "Vesna loses 4 blood\nVesna takes 1 lethal", "--cascade")
    cellar, attic = (cast(combatlog, fight)["Vesna"] for fight in ("cellar", "attic"))
    assert (cellar["blood"], attic["blood"], attic["lethal"]) == (5, 7, 1)


def test_so_does_one_that_changed_nothing_when_it_was_written(combatlog):
    scripts = three_nights.write(combatlog)
    combatlog.edit("attic.fight", "blood 7", "blood 9, Willpower 5")
    combatlog.edit("docks.fight", "Strength 2", "Strength 2, Willpower 5")
    combatlog("record", *scripts)
    amend(combatlog, "Vesna rolls", "Vesna loses 4 blood\nVesna loses 1 willpower\nVesna rolls")
    combatlog("refresh")
    vesna = cast(combatlog, "attic")["Vesna"]
    assert (vesna["blood"], vesna["willpower"]) == (9, 5)


def test_the_dead_stay_in_the_fights_that_speak_of_them(combatlog, nights):
    amend(combatlog, "Rook takes 3", "Rook takes 9", "--cascade")
    assert cast(combatlog, "cellar")["Rook"]["status"] == "dead"
    assert {each["result"] for each in combatlog.json("record", *nights)} == {"unchanged"}
    amend(combatlog, "roll 7 3", "roll 7 4", script="cellar.fight")
    amend(combatlog, "Rook takes 9", "Rook takes 1", "--cascade")
    assert cast(combatlog, "attic")["Rook"]["lethal"] == 6


def test_and_leave_those_that_do_not(combatlog):
    scripts = three_nights.write(combatlog)
    combatlog.edit("cellar.fight", "Rook takes 2 lethal", "")
    combatlog("record", *scripts)
    amend(combatlog, "Rook takes 3", "Rook takes 9", "--cascade")
    assert list(cast(combatlog, "cellar")) == ["Vesna"]
    assert cast(combatlog, "attic")["Rook"]["status"] == "dead"
    assert stale(combatlog) == []
    assert {each["result"] for each in combatlog.json("record", *scripts)} == {"unchanged"}


def test_somebody_who_is_written_out_stops_it(combatlog, nights):
    amend(combatlog, "Rook", "Raven")
    assert "cellar takes Rook from docks, which no longer has them" in combatlog.error("refresh")
    assert stale(combatlog) == ["cellar", "attic"]


def test_what_changes_nobody_leaves_nothing_stale(combatlog, nights):
    combatlog("dispute", "docks", "1.vesna.1.roll", "--by", "Sam", "cocked")
    combatlog("settle", "docks", "1.vesna.1.roll", "--by", "Jo", "--dice", "7 2", "so it was")
    assert stale(combatlog) == []


def test_more_turns_do(combatlog, nights):
    more = combatlog.append("cellar.fight", "turn\nRook recovers 2\n")
    assert combatlog.json("record", more)["left_stale"] == ["attic"]
    assert "gone on for more turns" in combatlog.json("audit", "attic", status=1)["notes"][0]


def test_a_dry_run_tells_the_same_and_stores_nothing(combatlog, nights):
    amend(combatlog, *LIGHTER)
    before = (combatlog.folder / "combatlog.db").read_bytes()
    tried = combatlog.json("refresh", "--dry-run")["refreshed"]
    assert (combatlog.folder / "combatlog.db").read_bytes() == before
    done = combatlog.json("refresh", "attic")["refreshed"]
    assert [each["fight"] for each in done] == ["cellar", "attic"]
    assert tried == [each | {"receipt": None} for each in done]


class TestDiceThatNobodyRolled:
    """With fewer wounds, Rook's pool in the last fight is a die short."""

    SETTLE = "settle", "docks", "1.vesna.1.roll", "--by", "Jo", "--adjust", "Rook recovers 3", "so"

    @pytest.fixture(autouse=True)
    def recorded(self, combatlog):
        scripts = three_nights.write(combatlog)
        combatlog.edit("attic.fight", "Rook takes 3 lethal", "Rook rolls Strength; roll 7")
        combatlog("record", *scripts)

    def revisions(self, combatlog):
        return [each["revision"] for each in combatlog.json("list")]

    def test_they_are_named_and_nothing_is_stored(self, combatlog):
        assert "attic:1.rook.1.roll" in combatlog.error(*self.SETTLE)
        assert self.revisions(combatlog) == [1, 1, 1]
        assert combatlog.json(*self.SETTLE, "--no-cascade")["left_stale"] == ["cellar", "attic"]
        assert "nobody rolled" in combatlog.error("refresh")
        assert self.revisions(combatlog) == [2, 1, 1]

    def test_the_program_may_roll_them(self, combatlog):
        combatlog(*self.SETTLE, "--roll", "--dry-run")
        assert self.revisions(combatlog) == [1, 1, 1]
        combatlog(*self.SETTLE, "--cascade", "--roll")
        assert self.revisions(combatlog) == [2, 2, 2]
        assert combatlog.json("show", "attic")["rolls"][0]["filled"] == 1

    @pytest.mark.slow
    @pytest.mark.parametrize(
        ("answers", "filled"), [(["7 x", "7 9 9", "7 9"], 0), (["9"], 0), ([""], 1)]
    )
    @needs_unix
    def test_a_terminal_asks_for_them(self, combatlog, answers, filled):
        terminal = pexpect.spawn(COMMAND[0], [*COMMAND[1:], *self.SETTLE], encoding="utf-8")
        for answer in answers:
            terminal.expect_exact("Rook roll, 2 dice at 6, 1 die short after 7: ")
            assert self.revisions(combatlog) == [1, 1, 1]
            terminal.sendline(answer)
        terminal.expect(pexpect.EOF)
        terminal.close()
        assert self.revisions(combatlog) == [2, 2, 2]
        roll = combatlog.json("show", "attic")["rolls"][0]
        assert (roll["pool"], roll["dice"][0], roll["filled"]) == (2, 7, filled)

    @pytest.mark.parametrize("fight", ["attic:", ""])
    def test_they_may_be_given(self, combatlog, fight):
        combatlog(*self.SETTLE, "--no-cascade")
        assert "calls for" in combatlog.error("refresh", "--roll", "--dice", f"{fight}9.a.1.hit=7")
        combatlog("refresh", "--dice", f"{fight}1.rook.1.roll=7 9")
        assert combatlog.json("show", "attic")["rolls"][0]["dice"] == [7, 9]


def test_a_fight_that_is_amended_to_continue_its_sequel_still_settles_down(combatlog, nights):
    amend(combatlog, "character Thug: mortal, side gang", "character Thug from docks")
    amend(combatlog, "Vesna: vampire, side crew, player Priya,", "Vesna from attic:", "--cascade")
    assert stale(combatlog) == []


def test_a_fight_in_play_stays_open(combatlog, nights):
    combatlog("play", "roof", input="continues cellar\nturn\nRook attacks Vesna; hit 2s\n")
    amend(combatlog, *LIGHTER, "--cascade")
    assert "still open" in combatlog("show", "roof").stdout
    assert cast(combatlog, "roof")["Rook"]["lethal"] == 3


class TestWhoGoesOn:
    FIRST = """
        fight Dinner with the Prince
        character Rook: vampire, side coterie
        character Vesna: vampire, side coterie
        character Old Tom: ghoul, side court
        character Page: mortal, side court, condition dead
    """

    def going_on(self, combatlog, line):
        combatlog("record", combatlog.write("first.fight", self.FIRST))
        return cast(combatlog, combatlog.write("next.fight", line))

    @pytest.mark.parametrize(
        ("words", "names"),
        [
            ("Dinner with the Prince", ["Rook", "Vesna", "Old Tom"]),
            ("Dinner with the Prince with the coterie", ["Rook", "Vesna"]),
            ('"Dinner with the Prince" with Court', ["Old Tom"]),
            ("dinner-with-the-prince with old tom, Rook", ["Rook", "Old Tom"]),
            ("dinner-with-the-prince with Vesna and court.  # and no more", ["Vesna", "Old Tom"]),
        ],
    )
    def test_a_side_or_names(self, combatlog, words, names):
        assert list(self.going_on(combatlog, f"continues {words}")) == names

    def test_a_slip_is_refused(self, combatlog):
        self.going_on(combatlog, "note Nothing.")
        script = combatlog.write("a.fight", "continues dinner-with-the-prince with cotery")
        assert "did you mean coterie?" in combatlog.error("show", script)

    def test_a_line_beneath_changes_each_as_they_are(self, combatlog):
        cast = self.going_on(combatlog, "continues dinner-with-the-prince\n  blood 1")
        assert [(x["side"], x["blood"]) for x in cast.values()][1:] == [
            ("coterie", 1),
            ("court", 1),
        ]

    def test_those_left_behind_stay_behind(self, combatlog):
        self.going_on(combatlog, "continues dinner-with-the-prince with coterie")
        combatlog("record", "next.fight")
        amend(combatlog, ", condition dead", "", script="first.fight")
        assert stale(combatlog) == []
        amend(
            combatlog, "ghoul, side court", "ghoul, side coterie", "--cascade", script="first.fight"
        )
        assert list(cast(combatlog, "next")) == ["Rook", "Vesna", "Old Tom"]


def test_scripts_are_recorded_in_the_order_that_they_need(combatlog):
    recorded = combatlog.json("record", *sorted(three_nights.write(combatlog)))
    assert [each["fight"] for each in recorded] == ["docks", "cellar", "attic"]
    combatlog("record", *sorted(SAMPLES.glob("*.fight")))


def test_the_order_is_kept_where_it_can_be():
    assert in_order({"a": "c", "b": "", "c": "", "d": "z"}) == list("bcad")
    assert in_order({"a": "b", "b": "ab"}) == list("ab")
