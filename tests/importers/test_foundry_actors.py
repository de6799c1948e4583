import json

import pytest

from tests.importers.made_up import actor, imported, item, script, weapon
from tests.support import report, rolls

EXPECTED = (
    "character Ana: vampire, generation 10, Strength 3, Dexterity 4, Conviction 4, Brawl 2, "
    "Animal Ken 1, Potence 2, Willpower 4/7, blood 8, wounds 2 lethal, extra 1 bruised\n"
)
HEALTH = {"damage": {"lethal": 2}, "bruised": {"total": 2}}
POWERS = [
    item("potence", "Power", type="wod.types.discipline", value="2"),
    item("Potence", "Power", type="wod.types.disciplinepower", value=5),
]
ADVANTAGES = {
    "willpower": {"permanent": 7, "temporary": 4},
    "bloodpool": {"temporary": 8, "max": 13},
    "rage": {"permanent": 0, "temporary": 0},
}
CONVICTION = {"permanent": 4, "label": "wod.advantages.virtue.conviction"}
BRAWL, ANIMAL_KEN = {"brawl": {"value": 2}}, {"animalken": {"value": 1}, "drive": {"value": 0}}


@pytest.mark.parametrize("abilities", [{"talent": BRAWL, "skill": ANIMAL_KEN}, BRAWL | ANIMAL_KEN])
def test_the_older_sheets(abilities):
    advantages = ADVANTAGES | {"virtues": {"conscience": CONVICTION}}
    export = actor(
        items=POWERS, abilities=abilities, advantages=advantages, health=HEALTH, generation="10"
    )
    assert script(export) == EXPECTED


def test_the_pc_sheet():
    items = [
        *POWERS,
        *(item("Any", "Ability", id=id, **x) for id, x in (BRAWL | ANIMAL_KEN).items()),
        *(item("Any", "Advantage", id=id, **x) for id, x in ADVANTAGES.items()),
        item("Any", "Advantage", id="conscience", **CONVICTION),
    ]
    bio = {"splatfields": {"generation": {"value": 11, "mod": 1}}}
    export = actor(kind="PC", items=items, bio=bio, health=HEALTH, settings={"splat": "vampire"})
    assert script(export) == EXPECTED


@pytest.mark.parametrize(
    ("kind", "settings", "written", "remarks"),
    [
        ("Mortal", {"variant": "ghoul"}, "ghoul", 0),
        ("PC", {"splat": "mortal", "game": "vampire"}, "mortal", 0),
        ("Changing Breed", {}, "werewolf", 0),
        ("Mage", {}, "mortal", 1),
    ],
)
def test_kinds(kind, settings, written, remarks):
    result = imported(actor(kind=kind, settings=settings))
    assert result.script.startswith(f"character Ana: {written},")
    assert len(result.summary.remarks) == remarks


def test_gear():
    gun = {"range": 50, "rate": "3", "clip": {"max": 32}, "mode": {"hasfullauto": True}}
    items = [
        weapon("Knife", difficulty="5"),
        weapon("knife", bonus=2),
        weapon("Bite", ability="brawl", isnatural=True),
        weapon("Taser", adds="", bonus=5),
        weapon("Dart", "Ranged Weapon", "athletics"),
        weapon("Uzi", "Ranged Weapon", "firearms", "", 4, **gun),
        item("Vest", "Armor", soak={"bashing": 2, "lethal": 3}, dexpenalty=-1, isequipped=True),
    ]
    assert script(actor(items=items)).splitlines() == [
        "weapon Knife: melee, damage 1, difficulty 5, lethal",
        "weapon knife 2: melee, damage 2, lethal",
        "manoeuvre Bite: Brawl, damage 1, lethal, bites",
        "weapon Taser: melee, damage 2, lethal",
        "manoeuvre Dart: Athletics, damage 1, lethal",
        "weapon Uzi: gun, damage 4, clip 32, range 50, rate 3, lethal, automatic",
        "armour Vest: 2 3 3, penalty 1",
        "character Ana: vampire, Strength 3, Dexterity 4, wears Vest",
    ]


def test_several_actors_share_their_gear():
    both = [actor(name, items=[weapon("Knife")]) for name in ("Ana", "Bo")]
    assert script(both).count("weapon") == 1
    assert list(report(script(both))["characters"]) == ["Ana", "Bo"]


def test_included_sheets_fight_with_their_own_pools(combatlog):
    pistol = weapon("Pistol (lt.)", "Ranged Weapon", "firearms", "", 4, difficulty=6)
    for name in ("Ana", "Bo"):
        items = [pistol, weapon("Claw", ability="brawl")]
        export = actor(name, items=items, abilities=BRAWL | {"firearms": {"value": 1}})
        combatlog.write("actor.json", json.dumps(export))
        combatlog("import", "actor.json", "-o", f"{name}.fight")
    combatlog.write(
        "night.fight",
        """
        include Ana.fight
        include Bo.fight
        seed 1
        turn
        Ana attacks Bo with Claw; hit fail
        Bo shoots Ana with Pistol (lt.), point blank; hit fail
        """,
    )
    hits = rolls(combatlog.json("show", "night.fight"), purpose="hit")
    assert [(roll["pool"], roll["difficulty"]) for roll in hits] == [(6, 6), (5, 4)]


def sheet_line(export):
    return script(export).splitlines()[-1].partition(": ")[2]


@pytest.mark.parametrize(
    ("kind", "system", "written"),
    [
        ("Vampire", {"clan": "Brujah"}, "vampire, clan Brujah, "),
        ("Vampire", {"clan": "wod.bio.vampire.set"}, "vampire, clan Followers of Set, "),
        ("Vampire", {"bio": {"splatfields": {"clan": {"value": "Malk"}}}}, "clan Malkavian, "),
        ("Vampire", {"clan": "wod.labels.customclan"}, "vampire, Strength"),
        ("Werewolf", {"tribe": "wod.bio.werewolf.redtalon"}, "werewolf, clan Red Talons, "),
        ("Werewolf", {"breed": "Metis", "renown": {"rank": 2}}, "breed metis, "),
        ("Werewolf", {"renown": {"rank": 2}}, "Rank 2"),
        ("Mortal", {"clan": "Brujah"}, "mortal, Strength"),
    ],
)
def test_lineage(kind, system, written):
    assert written in sheet_line(actor(kind=kind, **system))


def test_specialties_gifts_and_what_is_in_hand_are_kept():
    gun = {"ability": "firearms", "adds": "", "kind": "Ranged Weapon"}
    items = [
        item("• Resist Pain", "Power", type="wod.types.gift"),
        weapon("Colt", **gun, clip={"value": 2, "max": 6}, isequipped=True),
        weapon("Spare", **gun, clip={"value": 0, "max": 6}),
        weapon("Bite", ability="brawl", isnatural=True, isequipped=True),
    ]
    abilities = {"brawl": {"value": 4, "speciality": "Claws"}, "drive": {"speciality": "Vans"}}
    export = actor(kind="Werewolf", items=items, abilities=abilities)
    assert sheet_line(export).endswith(
        'Brawl 4, specialty Brawl: Claws, knows "Resist Pain", carries Colt, ammo "Colt" 2'
    )
    assert report(script(export))["characters"]["Ana"]["ammo"] == {"Colt": 2}


def test_a_form_that_a_sheet_cannot_hold_is_remarked_on():
    shapes = {"homid": {"isactive": False}, "crinos": {"isactive": True}}
    assert imported(actor(kind="Werewolf", shapes=shapes)).summary.remarks == [
        "Ana was in crinos form, which a sheet does not hold."
    ]


@pytest.mark.parametrize(
    ("key", "written", "remarks"),
    [
        ("humanity", "Humanity", 0),
        ("night", "Path of Night", 0),
        ("feralheart", "Path of the Feral Heart", 0),
        ("blood", "Humanity", 1),
    ],
)
def test_a_path_keeps_its_name_unless_it_would_become_blood_magic(key, written, remarks):
    path = {"permanent": 6, "label": f"wod.advantages.path.{key}"}
    result = imported(actor(advantages={"path": path}))
    assert result.script.replace('"', "").endswith(f", {written} 6\n")
    assert len(result.summary.remarks) == remarks


def test_a_name_of_two_traits_is_settled_by_its_place_on_the_sheet():
    virtue = {"permanent": 4, "label": "Instinkt"}
    ability = item("Instinkt", "Trait", type="wod.types.talentsecondability", value=2)
    export = actor(items=[ability], advantages={"virtues": {"selfcontrol": virtue}})
    assert sheet_line(export).endswith("Instinct 4, Primal-Urge 2")
