import re

import pytest

from combatlog import ScriptError, limits
from tests.support import report

CAST = "character Allen: vampire\ncharacter Bo: mortal\nturn\n"


def mistakes(script):
    with pytest.raises(ScriptError) as raised:
        report(script)
    return [(each.line, each.cause) for each in raised.value.mistakes]


def test_three_mistakes_get_three_errors_and_nothing_is_stored(combatlog):
    script = combatlog.write(
        "bad.fight",
        """\
        character Allen: vampire, Dexterty 4
          Melee 3
        character Bo: mortal
        turn
        Alen attacks Bo
          hit: 9 7
        Allen attacks Bo with swrod
          hit: 9 7
        """,
    )
    lines = combatlog.error("record", script).splitlines()
    assert [line.split(" ")[0] for line in lines[::2]] == [f"bad.fight:{n}:" for n in (1, 5, 7)]
    assert lines[2:4] == [
        "bad.fight:5: no character 'Alen': did you mean Allen? Write `Allen attacks Bo with punch`",
        "    Alen attacks Bo",
    ]
    assert [path.name for path in combatlog.folder.iterdir()] == [script]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Allen atacks Bo", "write `Allen attacks Bo with punch`"),
        ("Allen attacks", "expected a character, but the line ends"),
        ("Allen attacks Boo", "no character 'Boo': did you mean Bo?"),
        ("Allen attacks Bo, wilpower", "did you mean willpower?"),
        ("Allen attacks Bo, at haed", "found 'haed'"),
        ("Allen attacks Bo, burst", "`burst` does not go with `attacks`"),
        ("Allen attacks Bo, at head, at leg", "contradicts"),
        ("Allen shoots Bo with sword", "sword is not a gun"),
        ("Allen attacks Bo; hit 9 11", "has no 11"),
        ("Allen attacks Bo; hit 98763", "has no 98763: put spaces between faces"),
        ("Took attacks Bo", "as in `character Took: mortal`"),
        ("Allen slashes Big Tony, 3 succ", "as in `character Big Tony: mortal`"),
        ("Cop 2 kicks Cy", "`character Cop 2: mortal` and `character Cy: mortal`"),
        ("Cy uses Celerity to kick Bo", "no character 'Cy': define"),
        ("Allen uses Awe on Cy", "no character 'Cy': define"),
        ("Allen uses Presence on Bo", "say which power"),
        ("Allen kicks Wolf", "no character 'Wolf': define"),
        ("Allen attacks Bo with chainsaw", "as in `weapon chainsaw: melee, damage 3`"),
        ("Allen shoots Bo with blunderbuss", "as in `weapon blunderbuss: gun, damage 3`"),
        ("Thunder rumbles", "write `note Thunder rumbles`"),
        ("Allen attacks Bo; hit 9+3", "only a ten is re-rolled"),
        ("Allen attacks Bo; hti 9 3", "did you mean hit?"),
        ('Allen acts "shouts', "never closed"),
        ("Allen rolls Dextrity + Brawl", "did you mean Dexterity?"),
        ("Allen is suprised", "did you mean surprised?"),
        ("Allen is half prone", "is one word, or is in double quotes"),
        ("Allen is dazed for 2 weeks", "say how long as in `for 2 turns`"),
        ("Allen takes 2 damage", "`Allen takes 2 lethal`"),
        ("Allen spends 2 blood on Strength and Stamina", "cannot tell what 'Stamina' means here"),
        ("character Cy: mortal, side gang Brawl 3", "a comma is missing before `Brawl 3`"),
        ("character Cy: mortal, carries sword Brawl 3", "a comma is missing before `Brawl`"),
        ("character Cy: mortal, Name: Di", "a new sheet starts with `character NAME:`"),
        ("character Cy: vampire, player Sam gen 8", "a comma is missing before `gen 8`"),
        ("Allen takes 2", "to say what kind of wound it is"),
        ("Allen rolls 201 dice", "from 1 to 200"),
        ("then Bo is prone", "needs an action above it"),
        ("hit: 9 7", "dice belong under a declaration"),
        ("blast Bo: 2 yards", "belongs under a `throws` line"),
        ("trun", "did you mean turn?"),
        ("rules v21", "did you mean v20?"),
        ("set dice.botchh never", "did you mean dice.botch?"),
        ("set dice.botch sometimes", "choose from"),
        ("date yesterday", "is not a date"),
        ("date October 1997", "needs a day, a month and a year"),
        ("character Bo: ghoul", "already a character called Bo"),
        ("character Cy: vampier", "did you mean vampire?"),
        ("character Cy: mage, Arete 3", "no kind of character 'mage': choose from mortal"),
        ("character Cy mortal, Brawl 3", "a colon follows the name"),
        ("Cy kicks Bo\nturn\ncharacter Cy: mortal", "define them above"),
        ("difficulty: 7", "after a comma"),
        ("character Cy: mortal, generaton 8", "did you mean generation?"),
        ("character Cy: mortal, Str 3, Strength 4", "Strength is given twice"),
        ("character Cy: mortal, Brawl", "the dots in Brawl"),
        ("character Cy: mortal, wears kevlar vets", "did you mean Kevlar vest?"),
        ("weapon pike: melee, damge 3", "did you mean damage?"),
        ("armour plate: 5 5 5", "needs a `penalty N`"),
        ("include nothing.fight", "no file can be read"),
        ("continues nothing", "record it first"),
    ],
)
def test_a_mistake_names_its_line_and_cause(line, cause):
    ((number, found),) = mistakes(CAST + line)
    assert number == 4
    assert cause in found


@pytest.mark.parametrize(
    "first",
    ["weapon pike: mele\ncharacter Cy: mortal", "charcter Cy: mortal", "include gone.fight"],
)
def test_one_mistake_is_not_reported_again_at_every_use(first):
    assert [line for line, _ in mistakes(f"{first}\n{CAST}Cy attacks Bo with pike\n  hit: 1s")] == [
        1
    ]


def test_whatever_a_first_script_leaves_undefined_it_is_told_how_to_define():
    script = """\
turn
Rook attacks Guard with axe
  hit: 2s
  damage: 1s
Guard shoots Rook with blunderbuss
  hit: fail
"""
    found = mistakes(script)
    assert [line for line, _ in found] == [2, 5]
    advice = [line for _, cause in found for line in re.findall("`(.*?)`", cause)]
    assert report("\n".join([*advice, script]))["characters"]["Guard"]["lethal"] == 1


def test_a_result_in_brackets_is_told_where_it_goes():
    ((_, cause),) = mistakes(f"{CAST}Allen kicks Bo\n  hit: 9 7 (2 successes)")
    assert "`9 7 2 = 2`" in cause


def test_a_script_that_notepad_saved_as_text_is_pointed_out(combatlog):
    combatlog.write("night.fight.txt", CAST)
    for command in ("show", "record"):
        assert "but there is night.fight.txt" in combatlog.error(command, "night.fight")


def test_a_mistake_in_an_included_file_names_that_file(combatlog):
    combatlog.write("coterie.fight", "character Ana: vampire\ninclude coterie.fight\nturn\n")
    error = combatlog.error("show", combatlog.write("night.fight", "include coterie.fight"))
    assert "coterie.fight:2: files include one another in a circle" in error
    assert "coterie.fight:3: an included file may hold only characters, gear and powers" in error


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04word/document.xml", "save it as plain text"),
        (b" \r\n", "it is empty"),
        (b"fight Alley mugging\nturn\x00\nturn\n", "bad.fight:2: this is not UTF-8"),
        (b"{\\rtf1 turn}", "save it as plain text"),
        ("note é\nnote ".encode() + b"\xff", "bad.fight:2: this is not UTF-8"),
        (b"\x89PNG\r\n\x00\x00\x00\x00\x00", "bad.fight"),
    ],
)
def test_files_that_are_no_script(combatlog, content, cause):
    (combatlog.folder / "bad.fight").write_bytes(content)
    assert cause in combatlog.error("show", "bad.fight")


@pytest.mark.parametrize("line", ["note Rain.", "Ana rolls 2 dice; roll 7 2"])
def test_a_turn_may_have_just_as_many_lines_as_the_limit(monkeypatch, line):
    monkeypatch.setattr(limits, "LINES_IN_A_TURN", 20)
    full = "character Ana: mortal\nturn\n" + f"{line}\n" * 20
    assert report(f"{full}turn\n{line}")["turns"] == 2
    with pytest.raises(ScriptError, match="script:23: a turn can have at most 20 lines"):
        report(full + line)
