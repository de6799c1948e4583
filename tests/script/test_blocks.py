import json
import random
import re
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combatlog.errors import CombatlogError, ScriptError
from combatlog.rules.traits import DEFAULT_DOTS
from combatlog.script.blocks import is_stat_block, read_blocks
from tests.script.test_sheets import sheets_in
from tests.support import SAMPLES

BLOCKS = Path(__file__).parent / "blocks"


def blocks_in(text):
    """Whatever is read must also come back the same from the script lines."""
    blocks = read_blocks(dedent(text))
    assert sheets_in("\n".join(blocks.lines)) == {x.sheet.name: x.sheet for x in blocks.characters}
    return blocks.characters


def one(text):
    (block,) = blocks_in(text)
    return block


def given_by(block):
    return {trait: block.sheet.traits[trait] for trait in block.read}


@pytest.mark.parametrize("path", sorted(BLOCKS.glob("*.expected.json")), ids=lambda x: x.name)
def test_layouts_that_people_use(path):
    expected = json.loads(path.read_text("utf-8"))
    (file,) = set(BLOCKS.glob(path.name.replace("expected.json", "*"))) - {path}
    block = one(file.read_text(encoding="utf-8"))
    assert (block.sheet.name, block.sheet.kind) == (expected["name"], expected["kind"])
    assert given_by(block) == expected["traits"]
    assert not block.doubts


@pytest.mark.parametrize("file", sorted(BLOCKS.glob("unusual/*.txt")), ids=lambda x: x.stem)
def test_unusual_layouts(file):
    expected = json.loads(file.with_suffix(".expected.json").read_text("utf-8"))
    blocks = blocks_in(file.read_text(encoding="utf-8"))
    (sheet,) = (x.sheet for x in blocks if x.sheet.name == expected["name"])
    assert (len(blocks), sheet.kind) == (expected.get("characters", 1), expected["kind"])
    assert {trait: sheet.traits.get(trait) for trait in expected["traits"]} == expected["traits"]
    assert (sheet.points.get("blood"), sheet.player) == tuple(
        map(expected.get, ("blood", "player"))
    )


def cases_in(name):
    """Each is what is expected, a blank line, and the stat block."""
    cases = (BLOCKS / name).read_text(encoding="utf-8").split("\n%%\n")
    return [pytest.param(*case.split("\n\n", 1), id=case[:20]) for case in cases]


@pytest.mark.parametrize(("expected", "text"), cases_in("whole-sheets.layouts"))
def test_whole_sheets(expected, text):
    script = "\n".join(f"character {line}" for line in expected.split("\n"))
    assert {x.sheet.name: x.sheet for x in blocks_in(text)} == sheets_in(script)


@pytest.mark.parametrize(("expected", "text"), cases_in("refused.layouts"))
def test_a_doubtful_sheet_is_refused_at_its_line(expected, text):
    assert is_stat_block(text)
    with pytest.raises(ScriptError) as refusal:
        read_blocks(text, file="gang.txt")
    assert str(refusal.value).startswith(f"gang.txt:{expected}")


def test_import_names_the_file_and_line_of_a_refusal(combatlog):
    result = combatlog("import", combatlog.write("gang.txt", "Ana\nStr 4\n\nBo\nBrawl 2"), status=2)
    assert "gang.txt:4: 'Bo' has no Attributes" in result.stderr
    assert result.stderr.count("gang.txt") == 1


def test_yaml_that_grows_without_end_is_refused():
    levels = [f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 9)}]" for n in range(12)]
    for text in ("\n".join(["k0: &k0 [x]", *levels]), "a: &a [*a]", "a: " + "[" * 5000):
        with pytest.raises(ScriptError, match="nested too deeply, or its aliases grow"):
            read_blocks(text)


def test_gear_and_a_player_need_no_label():
    first, *rest = blocks_in((BLOCKS / "unusual/run-on-with-gear.txt").read_text("utf-8"))
    assert (first.sheet.carries, first.sheet.wears) == (("club",), ("reinforced clothing",))
    assert [x.sheet.name for x in rest] == ["Shovelhead 1", "Shovelhead 2", "Shovelhead 3"]


@pytest.mark.slow
def test_nothing_is_dropped_unlisted():
    """A made-up word, put anywhere, is read, or listed, or in prose that is listed by its start."""
    chance, checked = random.Random(26), 0
    texts = [*LAYOUTS, *(case.values[1] for case in cases_in("whole-sheets.layouts"))]
    forms = ["\nZyx\n", "\nzyx: qua\n", "\nNotes: zyx\n", " zyx ", ", zyx", " (zyx)", " Zyx 2"]
    for _ in range(600):
        text = chance.choice(texts)
        at = chance.choice([x.start() for x in re.finditer(r"(?m)$|, ", text)])
        text = text[:at] + chance.choice(forms) + text[at:]
        try:
            blocks = read_blocks(text)
        except ScriptError:
            continue
        if not blocks.characters:
            continue
        told = " ".join([*blocks.lines, *blocks.summary])
        before = " ".join(re.findall(r"\w+", text[:at])[-50:])
        starts = [x for y in blocks.characters for x in y.passed_over if x.endswith("…")]
        in_prose = any(" ".join(re.findall(r"\w+", x)[:3]) in before for x in starts)
        assert "zyx" in told.casefold() or in_prose, text
        checked += 1
    assert checked > 400


@pytest.mark.parametrize("between", ["\n\n", "\n", "\n\n-----\n\n"])
def test_several_to_a_file(between):
    files = [*sorted(BLOCKS.glob("*.txt")), *BLOCKS.glob("*.md")]
    texts = [file.read_text(encoding="utf-8") for file in files]
    for order in (texts, texts[::-1]):
        together = blocks_in(between.join(text.strip() for text in order))
        assert [x.sheet for x in together] == [one(text).sheet for text in order]


ANA = {"Strength": 4, "Dexterity": 3, "Stamina": 1, "Animal Ken": 2, "Self-Control": 5}
LAYOUTS = (BLOCKS / "one-character.layouts").read_text(encoding="utf-8").split("\n%%\n")


@pytest.mark.parametrize("text", LAYOUTS)
def test_traits_are_read_wherever_they_stand(text):
    block = one(text)
    assert (block.sheet.name, block.sheet.kind, given_by(block)) == ("Ana Voss", "mortal", ANA)
    assert is_stat_block(text.replace("\n", "\r\n"))


@pytest.mark.parametrize(
    "prose",
    [
        "She studied law 3 years, and can drive 2 cars at once.",
        "Drive 3 miles north and you find her haven.",
        "She has been at it for 3. Her man 2 doors down is worse, per 4 witnesses.",
        "Background: Her sire had Potence 5, Celerity 4 and Brawl 5.",
        "Her ghoul has Strength 5, Brawl 4, Melee 3.",
        "Notes: Strength 7 when angry. Dominate 3 fails on her.",
        "History: She took up medicine in 1971, and gave it up for the\nlaw 2 years later.",
        "History: She took up medicine in 1971, and then read\nlaw 2.",
        "Merits: Iron Will (3), Eat Food 1, Acute Perception 2",
        "Iron Will 3",
        "Dice Pools: Brawl 7, Firearms 5, Dodge 6",
        "Punch: Dexterity + Brawl 7",
        "Bite: Strength +1, Claw: Str+2",
        "Weakness: Appearance -1, Stealth -2",
        "Apparent Age: 30\nEmbrace: 1971\nHealth: OK, -1, -1, -2, -2, -5",
        "Her sire was of the 6th generation.",
        "Sire: Old Fenwick (7th generation Ventrue)",
        "Rituals: Blood Walk (2), Ward 3",
        "Security 24/7",
        "Finance 2.5 million",
        "Law\n\n1. Never be seen.",
    ],
)
def test_numbers_in_prose_are_not_traits(prose):
    for text in (f"Ana\n{prose}\nStr 4, Dex 3", f"Ana\nStr 4, Dex 3\n{prose}"):
        block = one(text)
        assert block.sheet.traits == DEFAULT_DOTS | {"Strength": 4, "Dexterity": 3}
        assert (block.sheet.name, block.sheet.generation, block.sheet.points) == ("Ana", 13, {})


@pytest.mark.parametrize(
    "text",
    [
        "Ana\nStr 4, Dex 3\n\nBo Lind\nStr 1, Brawl 2",
        "Ana\nStr 4, Dex 3\nBo Lind\nStr 1, Brawl 2",
        "Ana: Str 4, Dex 3\nBo Lind: Str 1, Brawl 2",
        "- **Ana** (human): Str 4, Dex 3\n- **Bo Lind**, her driver. Str 1, Brawl 2",
        "The Dock Gang\n\nAna\nThe Butcher of Leeds\nStr 4, Dex 3\n\nBo Lind\n\nStr 1\n\nBrawl 2",
        "# The Dock Gang\n## Ana\n### Stats\nStr 4, Dex 3\n## Bo Lind\n### Stats\nStr 1, Brawl 2",
        "Name: Ana\nStr 4, Dex 3\nPack Name: Red Hand\nName: Bo Lind\nStr 1, Brawl 2",
        "Character: Ana\nStr 4, Dex 3\nCharacter Name: Bo Lind\nStr 1, Brawl 2",
        "Ana\nStr 4, Dex 3\nEquipment:\n- Rope\nBo Lind\nStr 1, Brawl 2",
        "Ana\nStr 4, Dex 3\nEquipment: rope, torch\nBo Lind, a driver\nSire: Ana\nStr 1, Brawl 2",
        "| Name | Str | Dex | Brawl |\n|--|--|--|--|\n| Ana | 4 | 3 | |\n| Bo Lind | 1 | - | 2 |",
        "Name\tStr\tDex\tBrawl\nAna\t4\t3\t0\nBo Lind\t1\t\t2",
        "\tStr\tDex\tBrawl\nAna\t4\t3\t\nBo Lind\t1\t\t2",
        "Name Str Dex Brawl\nAna 4 3 0\nBo Lind 1 - 2",
        "          Str  Dex  Brawl\nAna       4    3    0\nBo Lind   1    -    2",
        "| | Ana | Bo Lind |\n|--|--|--|\n| Str | 4 | 1 |\n| Dex | 3 | |\n| Brawl | 0 | 2 |",
        "Ana              Bo Lind\nStrength 4       Strength 1\nDexterity 3      Brawl 2",
    ],
)
def test_each_character_gets_their_own_traits(text):
    assert {x.sheet.name: given_by(x) for x in blocks_in(text)} == {
        "Ana": {"Strength": 4, "Dexterity": 3},
        "Bo Lind": {"Strength": 1, "Brawl": 2},
    }


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Thug x3: Str 3", ["Thug 1", "Thug 2", "Thug 3"]),
        ("Thug (x2)\nStr 3", ["Thug 1", "Thug 2"]),
        ("Thug\nStr 3\n\nThug\nStr 4", ["Thug", "Thug 2"]),
        ("Thug 1\nStr 3\n\nThug 2\nStr 4", ["Thug 1", "Thug 2"]),
        ('Tommy "Two Guns" O’Hare\nStr 3', ['Tommy "Two Guns" O\'Hare']),
        ("Dr. Élise van der Berg, Primogen\nStr 3", ["Dr. Élise van der Berg"]),
        ("Will Turner\nStr 3\n\nSecurity Guard\nStr 3", ["Will Turner", "Security Guard"]),
        ("Dom\nStr 3\n\nVic\nStr 3", ["Dom", "Vic"]),
        ("Str 3, Dex 4", ["Somebody"]),
        ("Str 3, Dex 4\nName: Ana\nClan: Gangrel", ["Ana"]),
        ("> [!npc] Kit\n> Clan Toreador\n> Str 3", ["Kit"]),
        ("Victor Lang is a Ventrue. He has Strength 2 and Stamina 4.", ["Victor Lang"]),
    ],
)
def test_names(text, names):
    assert [x.sheet.name for x in blocks_in(text)] == names


@pytest.mark.parametrize(
    ("text", "kind", "clan", "generation"),
    [
        ("Ana\nClan: Brujah antitribu\nGeneration: 9th", "vampire", "Brujah", 9),
        ("Ana, 8th-generation Toreador", "vampire", "Toreador", 8),
        ("Ana | Tzimisce | 8th", "vampire", "Tzimisce", 8),
        ("> [!npc]+ Ana\n> **Clan** Toreador | **Generation** 11th", "vampire", "Toreador", 11),
        ("Ana - Sabbat shock trooper, 11th gen.", "vampire", None, 11),
        ('name = "Ana"\nclan = "Tremere"', "vampire", "Tremere", 13),
        ("Name\nAna\nClan\nBrujah\nGeneration\n9th\nSire\nOld Tom", "vampire", "Brujah", 9),
        ("Name\nAna\nBreed\nLupus\nTribe\nUktena", "werewolf", "Uktena", 13),
        ("Ana\nBrujah, 10th gen", "vampire", "Brujah", 10),
        ("Ana\nA ninth generation Follower of Set.", "vampire", "Followers of Set", 9),
        ("Ana\nClan Gangrel\nBackgrounds: Generation 4, Herd 1", "vampire", "Gangrel", 9),
        ("Ana\nClan: Ahrimanes\nGeneration ●●", "vampire", "Ahrimanes", 11),
        ("Ana\nGeneration: 5\nBackgrounds: Generation 5", "vampire", None, 5),
        ("Ana\n| Clan | Tremere |\n| Generation | 7th |", "vampire", "Tremere", 7),
        ("Ana\nDisciplines: Auspex 2", "vampire", None, 13),
        ("Ana (Ventrue ghoul)\nPotence 1", "ghoul", "Ventrue", 13),
        ("Ana\nA ghoul of the Ventrue prince.\nPotence 1", "ghoul", None, 13),
        ("Ana\nDomitor: Vesna\nClan: Tzimisce\nPotence 1", "ghoul", "Tzimisce", 13),
        ("Ghoul Bodyguard\nPotence 1", "ghoul", None, 13),
        ("Ana\nClan: Ventrue\nShe keeps a ghoul or two.", "vampire", "Ventrue", 13),
        ("Ana\nClan: Nosferatu\nConcept: Ghoul wrangler\nGeneration: 9", "vampire", "Nosferatu", 9),
        ("Ana, vampire hunter", "mortal", None, 13),
        ("Ana\nShe hunts the Brujah who killed her son.", "mortal", None, 13),
        ("Ana\nShe killed a werewolf once.", "mortal", None, 13),
        ("Ana\nType: Mortal\nBlood Pool: 10", "mortal", None, 13),
        ("Ana\nTribe: Get of Fenris", "werewolf", "Get of Fenris", 13),
        ("Ana - Bone Gnawer Ragabash", "werewolf", "Bone Gnawers", 13),
        ("Ana, Fianna Kinfolk", "mortal", "Fianna", 13),
        ("Ana\nOnce human, now a vampire.\nCelerity 2", "vampire", None, 13),
        ("Ana\nRage 4, Gnosis 3", "werewolf", None, 13),
    ],
)
def test_the_kind_follows_from_the_clan_tribe_or_wording(text, kind, clan, generation):
    sheet = one(f"{text}\nStr 3").sheet
    assert (sheet.kind, sheet.clan, sheet.generation) == (kind, clan, generation)


@pytest.mark.parametrize(
    ("text", "willpower", "points"),
    [
        ("Willpower 4/6, Blood Pool 7/13", 6, {"willpower": 4, "blood": 7}),
        ("Willpower: 6 (current 4)\nBP: 8", 6, {"willpower": 4, "blood": 8}),
        ("Temporary Willpower: 4\nPermanent Willpower: 6", 6, {"willpower": 4}),
        ("Willpower ●●●●●●○○○○ □□□□□□□□□□\nBlood Pool □□□□□□□□□□", 6, {}),
        ("Willpower\n●●●●●●○○○○\nBlood Pool: 12 (1 per turn)", 6, {"blood": 12}),
        ("Dex 3/5, Willpower 7/10", 7, {}),
    ],
)
def test_points(text, willpower, points):
    sheet = one(f"Ana, Brujah\nStr 3\n{text}").sheet
    assert (sheet.traits["Willpower"], sheet.points) == (willpower, points)


@pytest.mark.parametrize(
    ("gun", "load"),
    [
        ("rifle loaded with silver", "silver"),
        ("Rifle (silver bullets)", "silver"),
        ("rifle w/ incendiary ammo", "incendiary"),
        ("rifle (Damage 8, dragon's breath)", "dragon fire"),
    ],
)
def test_special_rounds_are_loaded_into_the_plain_gun(gun, load):
    sheet = one(f"Zeke\nStrength 2, Dexterity 3, Firearms 3\nWeapons: {gun}").sheet
    assert (sheet.carries, sheet.loads) == (("rifle",), {"rifle": load})


def test_a_werewolf_with_gifts_and_gear():
    block = one("""
        Sedge Harrow
        Breed: Metis    Auspice: Ahroun    Tribe: Fianna
        Rank: Fostern
        Physical: Strength 4 (6/8/7/5), Dexterity 3, Stamina 3
        Gifts: (1) Razor Claws, Resist Pain (Level 1); (2) Spirit of the
        Fray, Luna’s Armor
        Rage 5; Gnosis 3; Willpower 6
        Weapons: Moonfang (Str+2 aggravated, silver, difficulty 6), a battered Glock 17, two knives
        Equipment: shotgun shells, leather jacket, phone
    """)
    sheet, (own,) = block.sheet, block.gear
    assert (sheet.breed, sheet.traits["Rank"], sheet.traits["Strength"]) == ("metis", 2, 4)
    assert sheet.knows == ("Razor Claws", "Resist Pain", "Spirit of the Fray", "Luna's Armor")
    assert (sheet.carries, sheet.wears) == (
        ("Moonfang", "light pistol", "knife"),
        ("reinforced clothing",),
    )
    assert block.lines[0] == "weapon Moonfang: melee, damage 2, difficulty 6, aggravated, silver"
    assert own.name == "Moonfang"
    assert block.passed_over == [
        *("shotgun shells", "phone", "6/8/7/5 (beside Strength 4)"),
        "Ahroun (no rule turns on an auspice)",
    ]


@pytest.mark.parametrize(
    ("text", "carries", "wears", "defined"),
    [
        ("Weapons:\n- Sword (Str+2 L)\n- Colt Python .357", ["sword", "heavy revolver"], [], []),
        ("Gear: Heavy pistol (Desert Eagle), Kevlar", ["heavy pistol"], ["Kevlar vest"], []),
        ("Weapon: Remington 870 shotgun\nArmor: Class III", ["shotgun"], ["Kevlar vest"], []),
        ("Weapons: Knife (Str+3)", ["Ana's Knife"], [], ["melee, damage 3"]),
        ("Attack: Machete Str+2, Bite Str+1", ["Machete"], [], ["melee, damage 2"]),
        (
            "Gear: Nailer: damage 3, range 10",
            ["Nailer"],
            [],
            ["gun, damage 3, range 10"],
        ),
        ("Armor: Duster (+2 soak, -1 Dex)", [], ["Duster"], ["2 2 2, penalty 1"]),
        ("Armour: Jack (-1Dex, B1, L0, A1)", [], ["Jack"], ["1 0 1, penalty 1"]),
        ("Armor: 2", [], ["Ana's armour"], ["2 2 2, penalty 0"]),
        ("Gear: Hvy. pistol, knife or club", ["heavy pistol", "knife", "club"], [], []),
        ("Gear: Revolver, Hvy.; SMG, Large", ["heavy revolver", "large SMG"], [], []),
        ("Gear: big old pistol, Beretta shotgun", ["heavy pistol", "shotgun"], [], []),
        ("| Weapons | Armor |\n|--|--|\n| Sword | Kevlar vest |", ["sword"], ["Kevlar vest"], []),
        ("**Gear** rapier; Walther PPK (7 rounds)", ["rapier", "light pistol"], [], []),
        ("Armor: none\nWeapons: None", [], [], []),
        (
            "## Weapons\n| Weapon | Damage | Range | Rate | Clip |\n|--|--|--|--|--|\n"
            "| Nailer | 3 | 10 | 2 | 30 |\n| Machete | Str+2 | - | - | - |",
            ["Nailer", "Machete"],
            [],
            ["gun, damage 3, clip 30, range 10, rate 2", "melee, damage 2"],
        ),
    ],
)
def test_gear(text, carries, wears, defined):
    block = one(f"Ana\nStr 3\n{text}\n\nWillpower 4")
    assert (list(block.sheet.carries), list(block.sheet.wears)) == (carries, wears)
    assert given_by(block) == {"Strength": 3, "Willpower": 4}
    assert all(x in line for x, line in zip(defined, block.lines[:-1], strict=True))


def test_levels_in_words_and_roman_numerals():
    block = one("Ana\nWits 3\nDisciplines: Auspex II, Fortitude: Level 3, Potence IV")
    assert given_by(block) == {"Wits": 3, "Auspex": 2, "Fortitude": 3, "Potence": 4}


def test_a_number_near_a_trait_is_mentioned_even_where_it_is_not_read():
    block = one("Ana\nStr 3\nHer Willpower is really 8.")
    assert block.passed_over == ["Willpower is really 8 (not in a list of traits)"]


def test_paths_and_specialties():
    sheet = one("""
        Weiss
        Clan: Tremere
        Attributes: Strength 2, Wits 4 (Ambushes)
        Disciplines: Auspex 2, Thaumaturgy 4 (Path of Blood 4, The Lure of Flames 2)
        Virtues: Conviction 3, Instinct 4, Courage 2
        Morality: Path of Power and the Inner Voice 6
    """).sheet
    assert sheet.specialties == {"Wits": "Ambushes"}
    assert sheet.traits == DEFAULT_DOTS | {
        **{"Wits": 4, "Auspex": 2, "Thaumaturgy": 4, "Path of Blood": 4, "Lure of Flames": 2},
        **{"Instinct": 4, "Courage": 2, "Path of Power and the Inner Voice": 6},
    }


def test_it_says_what_was_read_and_what_was_passed_over():
    text = "Ana\nClan: Brujah\nNature: Rebel\nStr 3, Str 4\nSkills: Haggling 2\nWeapons: flail"
    assert read_blocks(text).summary == [
        "Ana: vampire, Brujah, generation 13; 1 trait",
        "  read: Strength 3",
        "  not given, so 2: Dexterity, Stamina, Charisma, Manipulation, Appearance, Perception, "
        "Intelligence, Wits",
        "  passed over: Str 4 (Strength is already 3); "
        "flail (it is not in the catalogue, and has no figures); Nature: Rebel; "
        "Haggling 2 (no known trait)",
    ]


def test_include_takes_a_stat_block_and_warns_of_what_it_passed_over(combatlog):
    combatlog.write("gang.txt", "Character: Ana\nStr 4\nSkills: Haggling 2\n\nBo\nStr 1, Cel 2")
    script = combatlog.write("night.fight", "include gang.txt\nturn\nAna attacks Bo")
    report = combatlog.json("show", script)
    assert (report["rolls"][0]["pool"], report["characters"]["Bo"]["blood"]) == (2, 10)
    assert [each["message"] for each in report["warnings"]] == [
        "'Haggling 2' in the stat block was passed over: no known trait"
    ]


def test_a_script_or_a_letter_is_no_stat_block():
    scripts = [path.read_text(encoding="utf-8") for path in SAMPLES.glob("*.fight")]
    assert not any(map(is_stat_block, [*scripts, "", "Dear Bo,\nI will be away for 3 days."]))


PIECES = [*'\n\n\n ,:|()#*●○-/\t"', "Str", "Dex 3", "Ana", "3", "9th", "Name: ", "Gifts: ", "x2"]
PIECES += ["Weapons: ", "Armor: ", "Str+2", "Clan: ", "Path of ", "Generation ", "Willpower ", "0"]


@pytest.mark.slow
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_whatever_is_read_is_a_script_that_reads_back(text):
    try:
        blocks = read_blocks(text)
    except CombatlogError:
        return
    assert list(sheets_in("\n".join(blocks.lines)).values()) == [x.sheet for x in blocks.characters]


@pytest.mark.parametrize(
    ("line", "conditions"),
    [
        ("Condition: obfuscated", ["obfuscated"]),
        ("**Conditions:** prone, Hidden in the rafters", ["prone", "hidden"]),
        ("Status: hidden", ["hidden"]),
        ("Hidden", ["hidden"]),
        ("hidden: true", ["hidden"]),
        ("Willpower 6, hidden", ["hidden"]),
        ("Hidden: no", []),
        ("Weapons: knife (concealed)", []),
    ],
)
def test_a_block_says_how_its_character_starts(line, conditions):
    (block,) = read_blocks(f"Vic Marsh\nStrength 3, Dexterity 4\n{line}\n").characters
    assert (block.sheet.name, list(block.sheet.conditions)) == ("Vic Marsh", conditions)


@pytest.mark.parametrize("text", ["Vic Marsh (hidden)", "Name: Vic Marsh, hidden"])
def test_so_does_its_heading(text):
    (block,) = read_blocks(f"{text}\nStrength 3, Dexterity 4\n").characters
    assert (block.sheet.name, block.sheet.conditions) == ("Vic Marsh", ("hidden",))


@pytest.mark.parametrize("line", ["Notes: he has a hidden agenda", "Condition: sulking"])
def test_what_may_have_been_a_condition_is_not_dropped_unsaid(line):
    (block,) = read_blocks(f"Vic Marsh\nStrength 3, Dexterity 4\n{line}\n").characters
    assert not block.sheet.conditions
    assert "`Condition: hidden`" in block.doubts[0]


@pytest.mark.parametrize(
    "who",
    [
        "Brujah, childe of Marcus (7th gen)",
        "Ghoul (domitor: Marcus, 7th gen Ventrue)",
        "ghoul of the Lasombra bishop (7th gen)",
    ],
)
def test_an_elders_generation_is_not_theirs(who):
    block = one(f"Anna\n{who}\nStrength 3, Dexterity 2")
    assert block.sheet.generation == 13
    assert any("7th" in each for each in block.passed_over)


@pytest.mark.parametrize("row", ["■■■■■ ■■□□□", "XXXXX XXOOO", "●●●●● ●●○○○"])
def test_a_row_of_boxes_goes_on_past_its_gap(row):
    block = one(f"Name: “Big” Tom\nBrujah\nStrength 3, Dexterity 2\nBlood Pool {row}")
    assert (block.sheet.name, block.sheet.points["blood"]) == ('"Big" Tom', 7)
