import pytest

from combatlog.recap.contents.timeline import everyone_after, timeline, turn_ends
from combatlog.story.blow_by_blow import blow_by_blow
from combatlog.story.summary import changes
from combatlog_projections.state import turn_by_turn
from tests.support import CASES, fight

CAST = """
character Ana: vampire, Dexterity 3, Brawl 3
character Bo: mortal, Athletics 2
character Wolf: werewolf
"""


def told(lines):
    chapters = blow_by_blow(fight(f"{CAST}turn\n{lines}")._version.record)
    return " ".join(passage.text for chapter in chapters for passage in chapter.told)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("Ana attacks Bo; hit fail", "Ana throws a punch at Bo and misses."),
        (
            "Ana attacks Bo with tire iron; hit fail",
            "Ana attacks Bo with the tire iron and misses.",
        ),
        ("Ana attacks Bo with a chair; hit fail", "Ana attacks Bo with the chair and misses."),
        ("Ana attacks Bo with kick; hit botch", "Ana aims a kick at Bo and botches."),
        ("Ana attacks Bo; hit 1s; dodge 2s", "Ana throws a punch at Bo, but Bo dodges."),
        (
            "Ana attacks Bo; hit 2s; dodge 1s; damage 1s; soak 1s",
            "Ana throws a punch at Bo and hits despite a dodge, but Bo shrugs it off.",
        ),
        (
            "Ana attacks Bo, willpower; hit 1s; damage fail",
            "Ana throws a punch at Bo, spends 1 Willpower and hits, but Bo is not harmed.",
        ),
        (
            "Ana attacks Bo; hit 3s; damage 3s; soak fail\nBo attacks Ana",
            "Ana throws a punch at Bo and hits. Bo takes 3 bashing and is injured and dazed. "
            "Bo is dazed, and so cannot attack Ana. Bo is no longer dazed.",
        ),
        ('Bo takes 8 lethal, "the train"', "Bo takes 8 lethal (the train) and dies."),
        ("Bo is prone\nBo stands", "Bo is prone. Bo stands up."),
        (
            "Wolf shifts to crinos",
            "Wolf shifts to crinos.",
        ),
        ("initiative Ana = 7, Bo = 9, Wolf = 5", "Bo has the initiative, then Ana and Wolf."),
    ],
)
def test_prose(lines, words):
    assert told(lines) == words


def test_a_note_follows_the_line_above_it_wherever_initiative_puts_that():
    lines = "initiative Ana = 7, Bo = 9, Wolf = 5\nAna aims\nnote A hush.\nBo moves 1"
    assert told(lines).endswith("Bo moves 1 space. Ana takes aim. A hush.")


def test_the_first_step_has_everyone_as_they_arrive():
    for downtime in ("note Dusk.", "Bo takes 1 lethal"):
        first, *_ = timeline(blow_by_blow(fight(CAST + downtime)._version.record))
        assert [who.health.damage for who in first.changed] == [0, 0, 0]


@pytest.mark.slow
@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_the_last_step_of_a_turn_has_everyone_as_it_ended(path):
    record = fight(path.read_text(encoding="utf-8"))._version.record
    steps = timeline(blow_by_blow(record))
    ends = {x.chapter.turn: everyone_after(steps[: x.number + 1]) for x in turn_ends(steps)}
    assert not any(changes(ends[turn], state) for turn, state in turn_by_turn(record.outcomes))


@pytest.mark.parametrize("rules", ["second", "v20"])
def test_one_in_torpor_is_never_told_as_incapacitated(rules):
    script = f"rules {rules}\ncharacter Ana: vampire, blood 1\nturn\n"
    record = fight(script + "Ana takes 9 lethal\nAna takes 1 lethal")._version.record
    story = " ".join(each.text for each in blow_by_blow(record)[1].told)
    assert "falls into torpor" in story
    assert "incapacitated" not in story


def test_a_timed_ruling_says_how_long_it_lasts_and_ends_once():
    assert told("Bo is prone for 2 turns\nturn\nturn") == (
        "Bo is prone for 2 turns. Bo is no longer prone."
    )


def test_ending_what_is_not_there_stops_nobody_acting():
    assert told("Ana ends Majesty") == "Ana has no Majesty to end."


def test_nothing_is_said_to_wear_off_a_corpse():
    assert "no longer" in told("Bo is dazed\nturn\nturn")
    assert "no longer" not in told("Bo is dazed\nBo is dead\nturn\nturn")


def test_invented_turns_tell_nothing_twice():
    script = """
        character Ilya: vampire, side a, Dominate 1, Manipulation 5, Intimidation 5
        character Mara: vampire, side a, Dexterity 4, Melee 4, Celerity 2, carries sword
        character Ghoul x3: ghoul, side b, Dexterity 4, Melee 4, Willpower 3, carries knife
    """
    skips = 0
    for seed in range(8):
        for chapter in blow_by_blow(
            fight(script).replay(finish=True, seed=str(seed))._version.record
        ):
            texts = [passage.text for passage in chapter.told]
            assert not any("no longer commanded and" in text for text in texts)
            skipped = [text for text in texts if "and so cannot" in text and "." not in text[:-1]]
            assert len(skipped) == len(set(skipped))
            skips += len(skipped)
    assert skips
