"""The same fight, as people type it and as their programs save it."""

import re
import unicodedata

import pytest

from combatlog import Chronicle, ScriptError
from combatlog.script.write.writer import write_script
from tests.support import CASES, SAMPLES, fight, report

PLAIN = """fight Zoë's night
rules v20
date 1997-10-31
armour vest: 1 1 2
manoeuvre haymaker: Brawl, damage 2, accuracy -1
character Zoë O'Hara: vampire, Strength 3, Dexterity 4, Stamina 3, Fortitude 1, wears vest
  Melee 2, Willpower 4/6
character Иван: ghoul, Brawl 2
turn
Zoë O'Hara attacks Иван with saber, difficulty 7, off-hand, "a flourish"
  hit: 9 8 10 3 2
  damage: 9 8 7 3 2 2 2
  soak: 9 2
Иван takes 1 aggravated
turn
Иван attacks Zoë O'Hara with haymaker, dice -1
  hit: [2]
"""


def each_line(change):
    return lambda text: "\n".join(map(change, text.splitlines()))


def swap(*pairs):
    def swapped(text):
        for old, new in pairs:
            assert old in text
            text = text.replace(old, new)
        return text

    return swapped


WAYS = {
    "no indentation": each_line(str.strip),
    "all indented": each_line(lambda line: f"\t{line}"),
    "tabs": swap((" ", "\t")),
    "no-break spaces": swap((" ", "\xa0")),
    "double spaces": lambda text: re.sub(r" (?!flourish)", "  ", text),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "blank lines": each_line(lambda line: f"{line}\n"),
    "comments": each_line(lambda line: f"# so\n{line}  # it goes"),
    "full stops": each_line(lambda line: f"{line}."),
    "word processor": swap(
        ("'", "’"), ('"a', "“a"), ('sh"', "sh”"), (" -1", " –1"), ("1997-10", "1997‑10")
    ),
    "bullets": each_line(lambda line: f"• {line}"),
    "dashes": each_line(lambda line: f"  - {line}"),
    "numbered turns": swap(("2\nturn\nZ", "2\nTurn 1:\nZ"), ("turn\nИ", "Round 2\nИ")),
    "colons": swap(("rules v20", "Rules: V20"), ("date", "Date:"), ("Strength 3", "Strength: 3")),
    "American": swap(("armour", "armor"), ("manoeuvre", "maneuver"), ("saber", "sabre")),
    "short": swap(
        *[("Strength", "Str"), ("Dexterity", "Dex"), ("Stamina", "Sta"), ("Fortitude", "For")],
        *[("Willpower", "WP"), ("difficulty", "TN"), ("aggravated", "agg")],
    ),
    "commas": swap(("9 8 10 3 2", "9,8,0,3,2"), ("9 8 7 3 2 2 2", "[9, 8, 7, 3, 2, 2, 2]")),
    "semicolons": swap(("9 8 10 3 2", "9; 8; 10; 3; 2")),
    "one line": swap(("\n  hit:", "; hit"), ("\n  damage:", "; damage"), ("\n  soak:", "; soak:")),
    "quoted names": lambda text: re.sub("Zoë O'Hara|Иван", r'"\g<0>"', text),
    "any case": lambda text: (
        text[: text.index("turn")]
        + text[text.index("turn") :].upper().replace("A FLOURISH", "a flourish")
    ),
    "no hyphen": swap(("off-hand", "off hand")),
    "long date": swap(("1997-10-31", "31 October 1997")),
    "American date": swap(("1997-10-31", "10/31/1997")),
    "dotted date": swap(("1997-10-31", "31.10.1997")),
    "spoken date": swap(("1997-10-31", "Friday, Oct 31st, 1997")),
}
SAVED = [
    ("utf-8-sig", "\r\n"),
    ("utf-16", "\r\n"),
    ("utf-32", "\n"),
    ("utf-8", "\r"),
]


@pytest.mark.parametrize("way", WAYS)
def test_the_same_result(way):
    assert report(WAYS[way](PLAIN)) == report(PLAIN)


@pytest.mark.slow
@pytest.mark.parametrize(("encoding", "ending"), SAVED)
def test_the_samples_saved_in_other_ways(tmp_path, encoding, ending):
    for sample in (*SAMPLES.glob("*.fight"), *SAMPLES.glob("*.toml")):
        text = f"# Déjà vu\n{sample.read_text(encoding='utf-8')}".replace("\n", ending)
        (tmp_path / sample.name).write_bytes(text.encode(encoding, errors="replace"))
    chronicle = Chronicle(tmp_path / "none.db")
    for sample in SAMPLES.glob("*.fight"):
        ours, theirs = chronicle.preview(sample), chronicle.preview(tmp_path / sample.name)
        assert theirs.report() == ours.report()
    assert (
        theirs.replay(tmp_path / "house.toml").report()
        == ours.replay(SAMPLES / "house.toml").report()
    )


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_every_case_shouted(case):
    text = case.read_text(encoding="utf-8")
    shouted, plain = report(text.upper()), report(text)
    assert [(x["id"], x["pool"], x["successes"]) for x in shouted["rolls"]] == [
        (x["id"], x["pool"], x["successes"]) for x in plain["rolls"]
    ]


def test_other_wordings():
    cast = "character A: mortal\ncharacter B: mortal\n"
    loose = f"Dice: auto\n{cast}B doesn’t dodge\nA shoots at B with the pistol; hit 1s"
    assert report(loose) == report(
        f"dice auto\n{cast}B does not dodge\nA shoots B with pistol; hit 1s"
    )


@pytest.mark.parametrize(
    ("loose", "plain"),
    [
        ("A is no longer prone", "A is not prone"),
        ("A takes 2 levels of lethal damage", "A takes 2 lethal"),
        ("A moves 1 hex", "A moves 1"),
        ("A runs 5 squares", "A runs 5"),
    ],
)
def test_words_that_add_nothing(loose, plain):
    cast = "character A: mortal, condition prone\nturn\n"
    assert fight(cast + loose)._version.record.inputs == fight(cast + plain)._version.record.inputs


@pytest.mark.parametrize("written", ["deaf", "Drenched", "broken", '"on edge"', '"playing dead"'])
def test_any_other_word_is_a_condition(written):
    who = report(f"character A: mortal\nA is {written}")["characters"]["A"]
    assert (who["status"], who["conditions"]) == ("standing", [written.strip('"').lower()])


def test_a_trait_or_a_side_may_hold_a_known_word():
    played = fight("""
        character A: mortal, side Team 1, player "Big Brawl 3", Computer Hacking 3
        A rolls Wits + Computer Hacking
        A rolls Wits + Vampire Lore
    """)
    for result in (played.report(), report(write_script(played._version.record.inputs))):
        who = result["characters"]["A"]
        assert (who["side"], who["player"]) == ("Team 1", "Big Brawl 3")
        assert [roll["pool"] for roll in result["rolls"]] == [5, 2]


def test_an_ambiguous_date_is_refused_by_name():
    with pytest.raises(ScriptError, match="ambiguous, 2 January or 1 February"):
        report("date 01/02/2024")


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("note Room #4 — “quiet”, isn’t it?", "Room #4 — “quiet”, isn’t it?"),
        ("note -1 die from here on", "-1 die from here on"),
        ("Note: 3 doors. # for the map", "3 doors."),
        ('note "Stop," she says. "Now."', '"Stop," she says. "Now."'),
        (r'secret note "a # b\u000ac"', "a # b\nc"),
    ],
)
def test_a_note_keeps_its_words(line, text):
    assert fight(line)._version.record.inputs[-1].text == text


def test_names_that_hold_the_grammars_own_words():
    result = report("""
        character Man from Leeds: mortal
        character Salt and Pepper: mortal
        character Salt: mortal
        character "Note: attacks, #1": mortal
        character Dr. Who Jr.: mortal
        Man from Leeds shoots Salt and Pepper and Salt with pistol; hit fail; hit fail
        "Note: attacks, #1" attacks Dr. Who Jr.
          took: 1
    """)
    assert len(result["rolls"]) == 2
    assert result["characters"]["Dr. Who Jr."]["damage"] == 1
