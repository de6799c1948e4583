from pathlib import Path
from textwrap import dedent

import pytest
from attrs import evolve

from combatlog.chronicle.editing.reading import read
from combatlog.errors import ScriptError
from combatlog.rules.ruleset import load
from combatlog.rules.traits import DEFAULT_DOTS, virtue_of
from combatlog.script.script import Source
from combatlog.script.write.writer import write_script
from combatlog_events.gear import Armour
from combatlog_events.inputs import CharacterJoined
from combatlog_events.sheet import Tactics


def inputs_of(text):
    return read(Source(dedent(text), "test.fight", Path()), None)


def sheets_in(text):
    return {x.sheet.name: x.sheet for x in inputs_of(text) if isinstance(x, CharacterJoined)}


def sheet(properties):
    return sheets_in(f"character Ana: {properties}")["Ana"]


EVERYTHING = """
    character Sedge: werewolf, get of fenris, breed homid, inferred, Gnosis 2/4, Rank 2
      knows Resist Pain and razor claws, carries dagger and cleaver, specialty Brawl: Claws
      tactics flees when wounded, targets rook, keeps 1 rage and 2 willpower, favours dagger
      never wrestles
    character Rook: vampire, clan Brujah, path of blood 3
    weapon Cleaver: melee, damage 2
"""


def test_a_sheet_holds_lineage_powers_gear_and_tactics():
    sedge, rook = sheets_in(EVERYTHING).values()
    assert (sedge.clan, sedge.breed, sedge.inferred) == ("Get of Fenris", "homid", True)
    assert (sedge.traits["Gnosis"], sedge.points) == (4, {"gnosis": 2})
    assert (sedge.knows, sedge.carries) == (("Resist Pain", "razor claws"), ("knife", "Cleaver"))
    assert sedge.specialties == {"Brawl": "Claws"}
    assert sedge.tactics == Tactics(
        never_wrestles=True,
        flees_when="wounded",
        targets=("Rook",),
        keeps={"rage": 1, "willpower": 2},
        favours=("knife",),
    )
    assert (rook.clan, rook.traits["Path of Blood"]) == ("Brujah", 3)


def test_all_of_it_is_written_back():
    assert sheets_in(write_script(inputs_of(EVERYTHING))) == sheets_in(EVERYTHING)


@pytest.mark.parametrize(
    "trait", ["Tactics", "Clan Prestige", "Brujah Lore", "Pure Breed", "Favors", "Creed", "Tank"]
)
def test_a_trait_that_looks_like_another_property_is_a_trait(trait):
    assert sheet(f"mortal, {trait} 3").traits[trait] == 3


def test_a_trait_stored_under_an_older_spelling_is_written_as_today():
    opening, joined = inputs_of("character Ana: vampire, Path of Blood 3, Rank 1")
    traits = {trait.title(): dots for trait, dots in joined.sheet.traits.items()}
    stored = evolve(joined, sheet=evolve(joined.sheet, traits=traits))
    assert write_script([opening, stored]) == write_script([opening, joined])


@pytest.mark.parametrize(
    ("loose", "plain"),
    [
        ("Brujah, 12th generation", "vampire, clan Brujah, generation 12"),
        ("Clan: Brujah antitribu, Generation: 9th", "vampire, clan Brujah, generation 9"),
        ("9th gen Toreador elder", "vampire, clan Toreador, generation 9"),
        ("Brujah Str 3 Dex 4", "vampire, clan Brujah, Strength 3, Dexterity 4"),
        ("Kindred, Generation ●●●", "vampire, generation 10"),
        ("vampire (Brujah, 9th gen), Str 3 (5)", "Brujah, generation 9, Strength 3"),
        ("vampire, Nature Rebel, Disciplines Celerity 2", "vampire, Celerity 2"),
        ("Tremere, Thaum 3 (Path of Blood 2)", "Tremere, Thaumaturgy 3, Path of Blood 2"),
        ("Tremere, Thaum (Lure of Flames) 3", "Tremere, Thaumaturgy 3, Lure of Flames 3"),
        ("vampire, knows Awe, Blood Rage", "vampire, knows Awe and Blood Rage"),
        ("mortal, has a Glock 17 and Melee 3", "mortal, Melee 3, carries pistol"),
        ("mortal, shotgun, Kevlar vest", "mortal, carries shotgun, wears Kevlar vest"),
        ("Ventrue ghoul", "ghoul, clan Ventrue"),
        ("Fianna Ahroun, metis, Rank: Adren", "werewolf, tribe Fianna, breed metis, Rank 3"),
        ("human, Str4 | Dex 3/Sta 1", "mortal, Strength 4, Dexterity 3, Stamina 1"),
        ("vampire, Fort 2, Pot 2, Cel 1", "vampire, Fortitude 2, Potence 2, Celerity 1"),
        ("vampire, BP 4, WP 3/6", "vampire, blood 4, Willpower 3/6"),
        ("vampire, Blood Pool 7/13", "vampire, blood 7"),
        ("vampire, Blood Pool/Max per Turn: 13/1", "vampire, blood 13"),
        ("mortal, Brawl ●●●○○, Melee•• and Law: XOOOO", "mortal, Brawl 3, Melee 2, Law 1"),
        ("mortal, Melee 4 (swords)", "mortal, Melee 4, specialty Melee: swords"),
        ("mortal, Brawl (Dirty, Low) 4", 'mortal, Brawl 4, specialty Brawl: "Dirty, Low"'),
        ("vampire, path of night 6, Instincts 4", "vampire, Path of Night 6, Instinct 4"),
        ("mortal, Physical: Str 3; Talents: Brawl 2", "mortal, Strength 3, Brawl 2"),
        ("Nature: Rebel, Sire: Old Tom, vampire, Brawl ●●", "vampire, Brawl 2"),
        ("vampire, Backgrounds: Herd 2, Generation 3, Willpower 6", "vampire, Willpower 6"),
        ("mortal, carries a sword, a Glock 17, Str 3", "mortal, Str 3, carries sword and pistol"),
        ("mortal, carries AK-47, and two knives", "mortal, carries assault rifle and knife"),
        (
            "mortal, carries .44 Magnum, wears a Kevlar",
            "mortal, carries heavy revolver and Kevlar vest",
        ),
        ("mortal, armed with Uzi, ambidextrous", "mortal, ambidextrous, carries large SMG"),
        ("werewolf, Gifts: A, B and C, Rage 3", "werewolf, Rage 3, knows A and B and C"),
        ("\n  Str 3\n  Clan: Gangrel", "vampire, clan Gangrel, Strength 3"),
        (
            "vampire\nClan: Brujah\nImage: Tall.\nWeapons: Sword (Str+2, lethal)\nArmor: none",
            "vampire, clan Brujah, carries sword",
        ),
    ],
)
def test_a_character_line_is_as_loose_as_a_stat_block(loose, plain):
    assert sheet(loose) == sheet(plain)
    assert sheet(loose).warnings == ()


@pytest.mark.parametrize(
    ("properties", "warning"),
    [
        ("mortal, Haggling 3", "'Haggling' is no known trait"),
        ("mortal, Haggling ●●●", "'Haggling' is no known trait"),
        ("vampire, Path Blood 3", "did you mean Path of Blood?"),
        ("mortal, condition wobbly", "'wobbly' is no known condition"),
        (
            "mortal, carries swrod",
            "'swrod' is no known weapon, so it has no effect: did you mean sw",
        ),
        ("mortal, carries silver knife", "is taken for a plain knife"),
        ("Str 3", "its kind is a guess"),
    ],
)
def test_what_has_no_effect_is_accepted_with_a_warning(properties, warning):
    (given,) = sheet(properties).warnings
    assert warning in given


def test_quoted_traits_and_backgrounds_get_no_warning():
    ana = sheet('mortal, "Haggling" 3, "Fort" 1, Allies 2, Vampire Lore 1, condition "wobbly"')
    assert ana.traits == DEFAULT_DOTS | {"Haggling": 3, "Fort": 1, "Allies": 2, "Vampire Lore": 1}
    assert (ana.kind, ana.warnings) == ("mortal", ())


@pytest.mark.parametrize("first", ["wears class 1", "carries sword", "knows Awe", "Nature: Rebel"])
@pytest.mark.parametrize("trait", ['"Quince Lore" 4', "Quince Lore: 4", "Quince Lore 4", "Bow 4"])
def test_a_list_ends_where_a_trait_begins(first, trait):
    assert 4 in sheet(f"vampire, {first}, {trait}").traits.values()


def test_two_fields_of_one_ability_stay_apart():
    ana = sheet("mortal, Lore (Kindred) 3, Crafts (Wood) 2, Crafts (Iron) 1")
    assert ana.traits == DEFAULT_DOTS | {"Lore (Kindred)": 3, "Crafts": 2, "Crafts (Iron)": 1}


def test_a_roll_may_name_a_trait_with_its_specialty():
    *_, roll = inputs_of("character A: mortal, Crafts (Wood) 2\nA rolls Dex + Crafts (Wood)")
    assert roll.traits == ("Dexterity", "Crafts")


def test_instinct_stands_in_for_self_control():
    assert virtue_of(sheet("vampire, Instinct 5").traits, "Self-Control") == "Instinct"
    assert virtue_of(sheet("vampire, Self-Control 2").traits, "Self-Control") == "Self-Control"


def test_a_well_known_gun_is_its_class_unless_the_script_has_its_own():
    cast = "character A: mortal, carries Glock 17\ncharacter B: mortal\n"
    *_, shot = inputs_of(f"{cast}A shoots B with Desert Eagle")
    assert shot.gear == ("heavy pistol",)
    own = sheets_in(f"weapon Glock: gun, damage 9\n{cast}  ammo Glock 17")
    assert (own["A"].carries, own["B"].ammo) == (("Glock",), {"Glock": 17})


@pytest.mark.parametrize(
    "figures",
    [
        "-1Dex, B1, L0, A2",
        "-1Dex, 1, 0, 2",
        "−1 dex, A2, B1, L0",
        "1 0 2, Dex -1",
        "B1 L0 A2, -1Dex",
    ],
)
def test_armour_in_the_house_rules_own_notation(figures):
    _, jack = inputs_of(f"armour jack: {figures}")
    assert jack.armour == Armour(bashing=1, lethal=0, ballistic=2, penalty=1)


def test_an_armour_rating_cannot_be_given_twice():
    with pytest.raises(ScriptError, match="the bashing rating is given twice"):
        inputs_of("armour jack: B1, B0, A1")


def test_a_house_rules_value_may_be_in_any_case(tmp_path):
    rules = '[dice]\ntens = "Double"\n[wounds]\nstun = True\n[weapons.pike]\nkind = "Melee"\n'
    (tmp_path / "a.toml").write_text(rules + 'qualities = ["Two-Handed"]\nability = "melee"')
    (tmp_path / "b.toml").write_text(
        rules.lower() + 'qualities = ["two-handed"]\nability = "Melee"'
    )
    assert load("a.toml", tmp_path).tree == load("b.toml", tmp_path).tree
    assert load("v20").changed({"dice.tens": "DOUBLE"}).rules.dice.tens == "double"
