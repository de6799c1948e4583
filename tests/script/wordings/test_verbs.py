"""The table's words mean what the grammar's own do."""

import random
from functools import partial

import pytest

from combatlog.errors import CombatlogError
from tests.script.rewriting import rewritten
from tests.support import fight, report

CAST = """\
manoeuvre headlock: Brawl, holds
manoeuvre headbutt: Brawl, damage 1
manoeuvre Jab: Brawl
manoeuvre Stomp: Brawl, damage 2
manoeuvre Charge: Brawl, damage 1
character Rook: vampire, Presence 2, carries sword and Desert Eagle
character Marcus Vale: vampire, carries knife and axe
character Wolf: werewolf
character Cop: mortal
character Thug x3: mortal, carries shotgun
turn
"""


@pytest.fixture(scope="module")
def read():
    return partial(rewritten, fight(CAST)._version.record.inputs)


MEANINGS = {
    "Rook attacks Cop with punch": ["Rook punches the cop", "Rook: tries to punch Cop"],
    "Cop attacks Rook with punch": ["Cop attacks Rook", "Cop hit Rook!"],
    "Thug 1 shoots Rook with shotgun": ["Thug 1 attacks Rook"],
    "Rook attacks Cop with kick": ["Rook kicks Cop", "Rook kicked Cop"],
    "Rook attacks Cop with bite, at neck": ["Rook bit Cop in the throat", "Rook bites Cop's neck"],
    "Rook attacks Cop with headlock": ["Rook headlocks Cop"],
    "Rook attacks Cop with headbutt": [
        "Rook headbutts Cop",
        "Rook head-butts Cop",
        "Rook head butted Cop",
    ],
    "Rook attacks Cop with Jab": ["Rook jabbed Cop", "Rook jabs at Cop"],
    "Rook attacks Cop with Stomp": ["Rook stomps on Cop"],
    "Rook attacks Cop with Charge": ["Rook charges at Cop", "Rook charged into Cop"],
    "Rook attacks Cop with hold": ["Rook grabs Cop"],
    "Rook attacks Cop with sword": [
        *("Rook stabs Cop", "Rook slashes at Cop", "Rook strikes Cop", "Rook uses a sword on Cop"),
        *("Rook swings his blade at Cop", "Rook attacks the cop with his old katana"),
    ],
    "Wolf attacks Cop with claws": ["Wolf claws Cop", "Wolf slashes Cop"],
    "Cop attacks Marcus Vale with stake, at heart": [
        *("Cop stakes Marcus", "Cop drives a stake through Vale's heart"),
    ],
    "Rook shoots Cop with heavy pistol": ["Rook shot Cop", "Rook fires his pistol at Cop"],
    'Rook shoots Cop with "pistol"': [],
    "Rook shoots Cop with heavy pistol, celerity": ["Rook uses Celerity to shoot Cop"],
    "Rook shoots Cop with heavy pistol, shots 2": [
        "Rook shoots Cop twice",
        "Rook shoots Cop, 2 shots",
    ],
    "Cop shoots Rook with rifle | Cop reloads rifle": ["Cop shoots Rook with rifle | Cop reloads"],
    "Cop draws knife | Cop attacks Rook with knife": ["Cop pulls a knife and stabs Rook"],
    "Rook dodges Cop": ["Rook dodged Cop's shot"],
    "Rook picks up shotgun": ["Rook grabs the shotgun"],
    "Rook drinks 3 from Cop": ["Rook feeds on Cop"],
    "Rook spends 1 blood on Dexterity": ["Rook spends a blood on Dex", "Rook pumps Dex"],
    "Rook heals 2": ["Rook spends 2 blood to heal", "Rook spent two blood on healing"],
    "Rook takes 2 aggravated": ["Rook takes 2 agg", "Rook took 2A", "Rook is hit for two agg"],
    "Rook resists frenzy": ["Rook rolls for frenzy", "Rook rolls Self-Control to resist frenzy"],
    'Rook uses "Dread Gaze" on Cop': ["Rook uses his Dread Gaze against Cop"],
    'Rook uses "Spirit Claws" on Cop': ["Rook uses Spirit Claws on Cop"],
    'Rook uses "sword" on Cop': [],
    'Wolf uses "Delirium" on Cop': ["Wolf causes Delirium in the cop"],
    "Wolf shifts to crinos, rage": ["Wolf spends a Rage to shift into Crinos form"],
    "Cop is fled": ["Cop flees", "Cop runs away!"],
    'Cop is fled, "down the alley"': ["Cop ran off down the alley", "Cop escapes down the alley"],
    "Rook is frenzied": ["Rook frenzies", "Rook is in frenzy", "Rook goes into a frenzy"],
    "Cop is prone": ["Cop is knocked prone", "Cop drops", "Cop gets knocked down"],
    "Cop is dazed for 2 turns": ["Cop was stunned for the next 2 rounds"],
    "Cop is not dazed": ["Cop is not stunned anymore"],
    'Cop is "stunned"': [],
    "Cop is prone | Cop is held": ["Cop is prone and pinned"],
    "Cop stands": ["Cop gets to his feet"],
    'Cop acts "screams and flees"': [],
    "Thug 1 dodges | Thug 2 dodges | Thug 3 dodges": [
        *("Thug 1-3 dodge", "the thugs dodge", "Thugs 1, 2 and 3 dodge", "Thug 1 – 3 dodge"),
    ],
    "Cop attacks Rook with punch, at head | Cop attacks Wolf with punch, at head": [
        *("Cop attacks Rook, at head | Cop again on Wolf", "Cop hits Rook and Wolf in the face"),
    ],
    "Cop attacks Thug 1 with punch | hit: 3s | soak: 2s": [
        *("Cop attacks Thug 1, 3 successes | Thug 1 soaks 2", "Cop hits Thug #1 (3s); soak 2s"),
    ],
    "Cop attacks Rook with punch | hit: fail": [
        *("Cop attacks Rook and misses", "Cop hits Rook | Cop misses"),
    ],
    "Cop attacks Rook with punch | took: 2 lethal": ["Cop hits Rook for 2 lethal"],
    "Rook rolls Dexterity + Athletics": ["Rook rolls Dex Athletics"],
    "initiative Rook: [7]": ["Rook rolls initiative: 7"],
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "meant"), [(x, meant) for meant, others in MEANINGS.items() for x in (meant, *others)]
)
def test_what_is_typed_is_written_in_one_form(read, typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Marcus stabs Cop", "with knife` or `Marcus Vale attacks Cop with axe`"),
        ("Cop shoots Rook", "carries nothing to shoot with"),
        ("Rook stabs Cop with pistol", "is for shooting"),
        ("Rook stabs Cop with a silver knife", "no weapon"),
        ("Rook kicks the thug", "Thug 2 with kick` or `Rook attacks Thug 3 with kick`"),
        ("Rook attacks him", "could mean more than one thing"),
        ("Rook attacks Cop", "with sword` or `Rook shoots Cop with heavy pistol`"),
        ("Thug 2-4 dodge", "no character 'Thug 4'"),
        ("Thug 1-2 shoot Rook; hit 2s", "dice belong to one action"),
        ("Rook again", "has declared nothing yet"),
        ("Rook rolls soak", "calls for that roll by itself"),
        ("Rook rolls Dex + Brawl to hit Cop", "is rolled with Melee"),
        ("Rook rolls Dex + Brawl to hit", "declare the action itself"),
        ("Cop moves to 3", "expected a number"),
    ],
)
def test_what_could_be_misread_is_refused(read, typed, cause):
    with pytest.raises(CombatlogError, match=cause):
        read(typed)


@pytest.mark.parametrize("verb", ["licks", "bakes", "drives", "ruins", "stalks", "prays", "hauls"])
def test_a_hint_never_suggests_a_verb_of_another_meaning(read, verb):
    with pytest.raises(CombatlogError) as error:
        read(f"Rook {verb} Cop")
    assert "did you mean" not in str(error.value)


def test_the_tables_words_take_over_no_name_and_no_other_line():
    shown = report(
        """\
        character Claws: mortal
        character Hit Man: mortal
        character Note: mortal
        character Rook: mortal
        character Rook Bites: mortal
          Brawl 3
          flees when wounded
        turn
        Rook Bites attacks Claws
          hit: fail
        note flees
        Claws kicks Rook Bites; hit fail
        """
    )
    assert [(x["actor"], x["pool"]) for x in shown["rolls"]] == [("Rook Bites", 5), ("Claws", 2)]
    assert {who["status"] for who in shown["characters"].values()} == {"standing"}


@pytest.mark.parametrize(
    ("condition", "warned"), [("angry", True), ('"angry"', False), ("commanded", False)]
)
def test_a_condition_that_means_nothing_gets_a_warning(condition, warned):
    assert bool(report(f"character A: mortal\nA is {condition}")["warnings"]) == warned


def test_a_condition_may_be_given_an_end():
    played = fight("character A: mortal\nturn\nA is prone for 2 turns\nturn\nturn\nturn")
    prone = [bool(played.report(turn=x)["characters"]["A"]["conditions"]) for x in (1, 4)]
    assert prone == [True, False]


def test_a_trait_of_the_tables_own_is_rolled_whatever_it_is_called():
    shown = report("character A: mortal, Soak 3, Frenzy 4\nA rolls Soak\nA rolls Frenzy")
    assert [roll["pool"] for roll in shown["rolls"]] == [3, 4]


@pytest.mark.slow
def test_any_jumble_of_the_tables_words_is_refused_or_written_back_the_same(read):
    words = sorted({word for lines in MEANINGS.values() for x in lines for word in x.split()})
    lines = sorted(x for others in MEANINGS.values() for x in others if "|" not in x)
    chance = random.Random(0)
    for _ in range(300):
        line = chance.choice(lines).split()
        at = chance.randrange(1, len(line) + 1)
        line[at : at + chance.randrange(3)] = chance.choices(words, k=chance.randrange(3))
        try:
            written = read(" ".join(word for word in line if word != "|"))
        except CombatlogError:
            continue
        assert read(written) == written, line


def test_the_dazed_and_those_who_have_acted_can_surrender():
    lines = "Cop is dazed\nCop surrenders\nThug 1 kicks Rook; hit fail\ngo\nThug 1 gives up"
    played = report(CAST + lines)
    assert (played["skipped"], played["findings"]) == ([], [])


class TestTheSummoned:
    ARMS = """\
character Ruiz: vampire, Obtenebration 3, Manipulation 3
character Lu: vampire, Obtenebration 3, Manipulation 3
character Bo: vampire
dice auto
turn
Ruiz uses Arms of the Abyss; roll 5s
turn
"""

    @pytest.mark.parametrize(
        "who", ["Tentacle 3-5", "tentacles 3, 4 and 5", "Ruiz's Tentacle 3 to 5"]
    )
    def test_go_by_their_numbers_as_a_group_does(self, who):
        rolled = report(f"{self.ARMS}{who} attack Bo")["rolls"]
        hits = [each["actor"] for each in rolled if each["purpose"] == "hit"]
        assert hits == [f"Ruiz's Tentacle {n}" for n in (3, 4, 5)]

    @pytest.mark.parametrize(
        ("lines", "cause"),
        [
            ("the tentacles attack Bo", "give their numbers"),
            ("Ruiz's Tentacles attack Bo", "give their numbers"),
            ("Lu uses Arms of the Abyss\nTentacle 1-2 attack Bo", "Ruiz's Tentacle or Lu's"),
        ],
    )
    def test_are_never_guessed_at(self, lines, cause):
        with pytest.raises(CombatlogError, match=cause):
            report(self.ARMS + lines)
