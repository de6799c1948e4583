"""Two fights that differ only in their secrets must look the same to the players, to the byte."""

import pytest

from combatlog.recap.formats.by_name import FORMATS
from combatlog.story.blow_by_blow import blow_by_blow
from combatlog_events.outcomes import Defended, Soaked
from tests.support import fight, rolls

SCRIPT = """
fight Cellar
session Night 1
seed {word}-seed
armour {word}-vest: 1 1 1, penalty 0
weapon {word}-needle: melee, damage 1
character Ana: vampire, side us, player Sam, Dexterity 4, Brawl 5, Stealth {small}
character Boss: vampire, side them, generation {generation}, blood {blood}, wears {word}-vest
  Strength {small}, Dexterity {small}, Melee {large}, Obfuscate {small}, Willpower {large}

turn
initiative Ana: [9]
initiative Boss: [{small}]
secret note The {word}-note is under the stairs.
Boss spends {small} blood on Stamina
Boss ignores wounds
Boss has Wits {large}, "{word}-boost"
Boss loses {small} willpower
Ana attacks Boss
  hit: 9 8 7 2 2 2 2 2 2
  damage: 9 8 7 2
  soak: 8 {blanks}
Boss attacks Ana, dice +{small}
  hit: 9 {blanks}
  damage: 9 8 {blanks}
  soak: 3 2
check Boss blood {large}

turn
Ana rolls {pool} dice, secret, "{word}-hunch"
  roll: {faces}
Boss uses "{word}-power" on Ana: Wits + Obfuscate, secret, blood 1
  roll: {faces}
  then Ana is prone
Ana takes 1 lethal, "{word}-poison", secret

turn
Boss attacks Ana with {word}-needle, secret
  hit: 9 9 9 {blanks}
  dodge: 9 {blanks}
  damage: 9 {blanks}
  soak: 3 2

turn
Ana rolls Wits + Stealth, secret
  roll: 9 {blanks}
Ana attacks Boss
  hit: 2 {blanks}
Boss rolls Wits + {trait}
  roll: 9 {blanks}
"""
ONE = {"word": "quince", "small": 1, "large": 6, "generation": 8, "blood": 14, "pool": 37}
OTHER = {"word": "medlar", "small": 2, "large": 9, "generation": 7, "blood": 19, "pool": 41}
OUTPUTS = [
    *(("recap", "cellar", "--format", form) for form in FORMATS),
    ("recap", "--session", "Night 1", "--brief"),
    ("watch", "cellar"),
    ("show", "cellar", "--players"),
    ("show", "cellar", "--players", "--json"),
    ("luck", "cellar", "--players", "--json"),
]


def plant(combatlog, secrets, trait):
    word, pool = secrets["word"], secrets["pool"]
    script = SCRIPT.format(
        **secrets, trait=trait, faces="7 " * pool, blanks="3 " * (secrets["small"] + 1)
    )

    def run(*arguments):
        return combatlog("--db", f"{word}.db", *arguments, status=None).stdout

    combatlog("--db", f"{word}.db", "record", combatlog.write(f"{word}.fight", script))
    for roll in combatlog.json("--db", f"{word}.db", "show", "cellar")["rolls"]:
        if roll["pool"] == pool or roll["id"] == "1.boss.1.hit":
            run("dispute", "cellar", roll["id"], "--by", "Sam", f"{word}-grudge")
            run("settle", "cellar", roll["id"], "--by", "Jo", "--stands", f"{word}-ruling")
    return run


def test_no_secret_makes_any_difference_to_what_the_players_get(combatlog):
    one, other = plant(combatlog, ONE, "Obfuscate"), plant(combatlog, OTHER, "Stealth")
    for output in OUTPUTS:
        assert "Ana" in one(*output)
        assert one(*output) == other(*output), output


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMATS)
def test_nor_is_one_in_a_what_if(combatlog, form):
    run = plant(combatlog, ONE, "Obfuscate")
    printed = run("recap", "cellar", "--format", form, "--rules", "all", "--runs", 3)
    assert "gatherings" in printed
    for secret in ("quince", "Obfuscate", "37 dice", '"pool": 37', ",37,", "<b>37</b>"):
        assert secret not in printed


def test_the_storyteller_gets_them_all(combatlog):
    printed = plant(combatlog, ONE, "Obfuscate")("recap", "cellar", "--storyteller", "--json")
    for secret in ("note", "boost", "hunch", "power", "poison", "needle", "grudge", "ruling"):
        assert f"quince-{secret}" in printed
    assert '"pool": 37' in printed


def test_a_secret_attack_leaves_its_wound_and_no_more():
    seen = fight("""
        character Ana: mortal, player Sam
        character Boss: mortal
        turn
        Ana dodges
        Boss attacks Ana, secret; hit 2s; dodge 1s; damage 2s; soak 1s
    """)._version.seen(players=True)
    assert [each.text for each in blow_by_blow(seen)[1].told] == [
        "Ana takes 1 bashing and is bruised."
    ]
    assert (seen.rolls, seen.every(Defended)) == ([], [])


def test_halving_a_blow_does_not_unmask_a_vampire():
    played = fight("""
        character Ana: mortal, player Sam
        character Boss: vampire
        turn
        Ana attacks Boss; hit 1s; damage 2s; soak fail
    """)
    halved = [played._version.seen(players=x).every(Soaked)[0].halved for x in (False, True)]
    assert halved == [True, False]


def test_a_difficulty_that_is_a_hidden_strength_is_hidden():
    played = fight("""
        rules gatherings
        character Ana: vampire, player Sam
        character Boss: vampire, Strength 5
        turn
        Ana does not dodge
        Boss attacks Ana; hit 2s; soak 7 2
    """)
    (soak,) = rolls(played.report(players=True), "Ana", "soak")
    assert (soak["pool"], soak["difficulty"], soak["dice"], soak["successes"]) == (2, None, None, 1)


@pytest.mark.slow
def test_a_what_if_does_not_name_a_hidden_power_as_its_cause(combatlog):
    script = """
        character Ana: mortal, player Sam, Stamina 5
        character Boss: vampire, Potence 3
        turn
        Boss attacks Ana; hit 1s; damage 2 2 2 2 2; soak 2 2 2 2 2
    """
    house = combatlog.write("house.toml", 'extends = "v20"\npowers.potence = "successes"')
    options = ("recap", combatlog.write("a.fight", script), "--rules", house)
    assert "because Potence" in combatlog(*options, "--storyteller").stdout
    assert "potence" not in combatlog(*options).stdout.lower()
    assert "potence" not in combatlog(*options, "--json").stdout.lower()


def test_with_no_player_every_sheet_is_hidden():
    played = fight("character Boss: vampire\nturn\nBoss rolls Wits; roll 7 2")
    seen = played.report(players=True)
    assert (seen["characters"]["Boss"]["blood"], seen["rolls"][0]["dice"]) == (None, None)


def test_an_invented_turn_does_not_show_what_an_enemy_has_kept_back(combatlog):
    script = """
        character Ana: mortal, player Sam, Brawl 3, extra 9 bruised
        character Boss: vampire, generation 8, Vicissitude 4, favours Horrid Form
        turn
        Ana attacks Boss; hit fail
    """
    options = ("replay", combatlog.write("a.fight", script), "--finish", "--blows")
    assert "Horrid" in combatlog(*options).stdout
    assert "Horrid" not in combatlog(*options, "--players").stdout
