"""No setting is dead weight, and the engine knows settings only, never a ruleset."""

import ast
import re
from functools import cache
from itertools import combinations

import pytest

from combatlog.rules.keys import about, choices, declared, spelled, values
from combatlog.rules.ruleset import SHIPPED, load
from tests.engine.ring import blow, script
from tests.support import ROOT, report

PUNCH, SHOOT, SPRAY = "Ana attacks Bo", "Ana shoots Bo with carbine", "Ana sprays Bo with carbine"
HIT, SHOT, CYS_HIT = f"{PUNCH}; hit 1s", f"{SHOOT}; hit 1s", "Cy attacks Bo; hit 1s"
VAMPIRE = "vampire, Fortitude 1, Potence 1, Celerity 2"


def turns(*lines):
    """Each line in a turn of its own."""
    return [part for line in lines for part in (line, "turn")]


def soaks(harm, *names):
    return [f"{name} takes 2 {harm}, soakable" for name in names]


def bout(rules, *lines, **cast):
    return rules, lines, cast


# For each section, small fights in which its settings tell.
FIGHTS = {
    "dice": [
        bout(
            "second",
            *(f"Ana rolls 3 dice; roll {faces}" for faces in ("7 1 1", "10+7 1 2", "10+2 2 2")),
            *(f"Ana rolls 3 dice, specialty; roll {x}" for x in ("10+1 7 2", "1 2 2", "10+7 2 2")),
            "Ana rolls 3 dice, willpower; roll 1 2 2",
            "Ana rolls Wits + Drive, difficulty +1",
            "Ana rolls 3 dice, difficulty 12",
        ),
        bout("v20", "Ana rolls 2 dice, specialty; roll 10 1"),
    ],
    "initiative": [
        bout(
            "basic",
            *("initiative Ana: 1s", "initiative Bo: botch", "Bo acts"),
            *(f"{PUNCH} with quick strike; hit botch", "turn", "initiative"),
            ana="wounds 2 lethal",
        ),
        bout("v20", "set initiative.once on", *turns("initiative Ana = 8", "initiative Ana = 12")),
    ],
    "actions": [
        bout("enhanced", *[f"{PUNCH} with sword"] * 2, "Ana aims"),
        bout("enhanced", PUNCH, "Ana rolls Wits"),
        bout("enhanced", "Ana rolls Wits", ana="wounds 6 lethal"),
        bout(
            "v20",
            "initiative Ana = 15, Bo = 11",
            *(f"{who} rolls Dexterity{x}" for who in ("Ana", "Bo") for x in ("", ", celerity") * 2),
            **dict.fromkeys(("ana", "bo"), VAMPIRE),
        ),
    ],
    "attack": [
        bout("second", *turns(f"{PUNCH}, off-hand; hit fail", f"{PUNCH}, blind; hit fail")),
        *(bout("v20", blow(3, f"with {x}, at heart"), bo="vampire") for x in ("stake", "yew")),
    ],
    "melee": [
        bout(
            "second",
            *turns(*(blow(0, f"with knife, {x}") for x in ("from behind", "from the flank"))),
            *(blow(0, "with sword, two-handed"), "Bo attacks Ana", "Cy attacks Ana"),
        ),
        bout("v20", *turns(f"{PUNCH} with bite", blow(0, "with clinch")), PUNCH, ana="vampire"),
    ],
    "ranged": [
        bout(
            "second",
            "weapon cannon: heavy",
            *turns("Ana aims", f"{SHOOT}, point blank; hit fail", f"{SHOOT}, long range; hit fail"),
            *turns(*(f"Ana shoots Bo with {x}; hit fail" for x in ("rifle", "cannon", "yew"))),
            *("Cy is prone", "Ana shoots Bo and Cy with carbine; hit fail; hit fail"),
            *("turn", "Ana throws frag at Bo"),
        ),
        bout("enhanced", *turns(*["Ana draws yew"] * 3, "Ana shoots Bo with yew")),
        bout("enhanced", "Ana shoots Bo with yew"),
        bout("v20", *turns(*["Ana reloads crossbow"] * 5), ana="ammo crossbow 0"),
        bout("v20", "weapon sniper: gun, scope", "Ana aims", "turn", "Ana shoots Bo with sniper"),
    ],
    "autofire": [
        bout(
            "second",
            *turns(f"{SHOOT}, burst; hit fail", f"{SHOOT}, auto 10; hit fail"),
            *("Bo is in light cover", "Bo dodges", f"{SPRAY}, hexes 2; hit 1s; dodge fail"),
        ),
        bout("v20", f"{SHOOT}, auto, at head"),
    ],
    "gunplay": [
        bout(
            "basic",
            *turns(f"{SHOOT}, auto 6; hit fail", f"{SHOOT}, auto 14; hit fail"),
            *("Bo is in good cover", f"{SPRAY}; hit 1s; dodge 1s"),
        )
    ],
    "locations": [
        bout("basic", "Bo is broken ribs", "Bo acts", blow(1, ", at chest")),
        bout("basic", blow(3, ", at chest, from behind"), bo="wounds 5 lethal"),
    ],
    "defence": [
        bout(
            "second",
            *turns(f"{SHOT}; dodge 1s", f"{HIT}; block 1s", f"{HIT}; parry 3s"),
            *("Bo aborts to move", f"{HIT}; dodge 1s", "turn"),
            *("Bo dodges everything", f"{HIT}; dodge 1s", f"{CYS_HIT}; dodge 1s", "turn"),
            *(f"{PUNCH}, from behind; hit 1s", "Bo dodges"),
        ),
        bout("v20", f"{PUNCH} with sword; hit 1s; block 1s"),
        bout("v20", "Bo parries with sword", f"{HIT}; parry 3s"),
        bout("gatherings", f"{SHOOT}, shots 2; hit 1s; hit 1s"),
        bout("enhanced", "weapon pike: melee, reach 9", f"{PUNCH} with pike; hit 6s; dodge 5s"),
    ],
    "damage": [
        bout(
            "second",
            *turns(f"{PUNCH}; hit 3s; damage 7 1 2", f"{PUNCH}, damage -9; hit 1s"),
            *turns(f"{PUNCH}; hit 3s; damage fail", f"{SHOOT}; hit 3s"),
            ana="wounds 2 lethal",
        ),
        bout("gatherings", f"{PUNCH} with sword; hit 1s; dodge 1s; soak fail"),
        bout("v20", f"{PUNCH} with club, at head; hit 1s; damage 3s"),
    ],
    "soak": [
        bout(
            "second",
            "character Di: ghoul, Fortitude 1, wears class 1",
            "character Ed: werewolf, Fortitude 1, wears class 1",
            "character Flo: werewolf, homid, Fortitude 1, wears class 1",
            *soaks("aggravated", "Bo", "Cy", "Di", "Ed", "Flo"),
            *soaks("lethal", "Cy"),
            bo=f"{VAMPIRE}, wears class 1",
            cy="Fortitude 1, wears class 1",
        ),
        bout("revised", blow(2, "with carbine"), bo="vampire"),
        bout("gatherings", f"{HIT}; dodge fail; soak 7 1 2"),
        bout("v20", *soaks("bashing", "Bo"), *soaks("lethal", "Bo"), bo=VAMPIRE),
    ],
    "protection": [
        bout(
            "enhanced",
            "armour mail: 1 1 1",
            *("Bo rolls Dexterity + Athletics", *soaks("aggravated", "Bo")),
            bo="wears mail and class 1",
        )
    ],
    "wounds": [
        bout("second", "Ana rolls Wits", "Ana rolls Courage, free", ana="wounds 2 lethal"),
        bout("second", blow(4, "with sword"), bo="vampire"),
        bout("second", "Ana takes 9 bashing", "Bo takes 9 bashing", bo="vampire"),
        bout(
            "v20", "Ana takes 9 bashing", "Bo takes 7 lethal", ana="werewolf", bo="vampire, blood 0"
        ),
    ],
    "blood": [
        bout(
            "second",
            *("Ana heals 1", *turns(*["Ana drinks 3 from Cy"] * 2), "Bo spends 1 blood"),
            ana="vampire, blood 2, wounds 1 lethal",
            bo="ghoul",
        ),
        bout("v20", "Ana heals 1; heal botch", PUNCH, ana="vampire, wounds 1 lethal"),
        bout("v20", "Ana spends 1 blood on Strength", ana="vampire, Strength 6"),
    ],
    "powers": [
        bout("second", blow(0), f"{PUNCH}, celerity; hit fail", ana=VAMPIRE),
        bout("second", *turns(blow(0), f"{PUNCH}; hit 1s"), *soaks("lethal", "Ana"), ana=VAMPIRE),
        bout("second", "Ana regenerates", "Ana takes 8 lethal", ana="werewolf, Rage 3"),
        bout("v20", PUNCH, "Ana rolls Wits, celerity", ana=VAMPIRE),
        bout("v20", "Ana uses Beckoning; roll 1s", "Ana is fled", ana="vampire, Animalism 2"),
    ],
    "beast": [
        bout("v20", "Ana resists frenzy; roll 2s", ana="vampire, blood 2"),
        bout("v20", "Ana resists rotschreck; roll botch", "Bo resists degeneration", ana="vampire"),
    ],
    "garou": [
        bout("v20", *[f"{PUNCH}, rage; hit fail"] * 4, ana="werewolf, Rage 6"),
        bout("v20", "Ana resists frenzy; roll 6s", ana="werewolf, Rage 6"),
        bout(
            "v20",
            *turns("Ana shifts to crinos", f"{PUNCH} with bite", "Ana takes 7 lethal"),
            ana="werewolf, homid",
        ),
        bout(
            "v20",
            "Ana regenerates; heal botch",
            "Ana takes 8 lethal; rage 3s",
            ana="werewolf, Rage 6",
        ),
        bout(
            "v20",
            "weapon pin: melee, silver",
            blow(0, "with pin"),
            bo="werewolf, Gnosis 2, carries pin",
        ),
    ],
    "rest": [
        bout(
            "v20",
            downtime=["Ana heals 1 aggravated", "a day passes"],
            ana="vampire, wounds 1 aggravated",
            bo="werewolf, wounds 2 aggravated",
        )
    ],
    "movement": [
        bout(
            "enhanced",
            *turns("Ana moves 4", "Ana runs 8", "Ana runs 12", "Ana moves to 4 4"),
            ana="at 0 0",
        ),
        bout("enhanced", "Ana runs 7", "Ana runs 7, celerity", ana=VAMPIRE),
    ],
    "grenades": [
        bout("second", "Ana throws frag at Bo, window, feet 45; hit 2s; soak fail"),
        bout("gatherings", f"{CYS_HIT}; dodge 5s", "Ana throws frag at Bo; hit 2s"),
    ],
    "fire": [
        bout(
            "second",
            *("weapon dragon: gun, dragon fire", "weapon flare: gun, incendiary"),
            *("Bo is burning", "Bo digs out"),
            *(f"Ana shoots Cy with {x}; hit fail; courage Bo: 1s" for x in ("dragon", "flare")),
            "Ana throws phosphorus grenade at Cy; hit fail",
            bo="vampire",
        )
    ],
}

# For each table: a change to one row, and a fight in which it tells.
TABLES = {
    "penalties": ("hurt 3", bout("v20", PUNCH, ana="wounds 2 lethal")),
    "generations": ("13.pool 7", bout("v20", ana="vampire")),
    "forms": ("crinos.Strength 1", bout("v20", "Ana shifts to crinos", HIT, ana="werewolf")),
    "footwork": ("runs.move 0", bout("basic", "Ana runs 6")),
    "called_shots": ("head.difficulty 1", bout("v20", f"{PUNCH}, at head")),
    "hit_locations": ("head.accuracy -1", bout("basic", f"{PUNCH}, at head")),
    "conditions": ("prone.cover 3", bout("v20", "Bo is prone", SHOOT)),
    "weapons": ("axe.damage 9", bout("v20", f"{PUNCH} with axe; hit 1s")),
    "convalescence": ("bruised 2", bout("v20", downtime=["a day passes"], ana="wounds 1 lethal")),
    "shapes": ("homid.difficulty 9", bout("v20", "Ana shifts to crinos, by roll", ana="werewolf")),
    "provocations": ("torch.difficulty 9", bout("v20", "Ana resists rotschreck, torch")),
    "power": ('Awe.difficulty "9"', bout("v20", "Ana uses Awe", ana="vampire, Presence 1")),
    "disciplines": (
        'Thaumaturgy.difficulty "9"',
        bout("v20", "Ana uses Blood Rage on Bo", ana="vampire"),
    ),
    "creatures": ("animal.levels 2", bout("v20", "Ana uses Beckoning; roll 1s", ana="vampire")),
    "rule": ('lucky.effects ["user gets +1 dice"]', bout("v20", PUNCH)),
    "armour": ("mail.penalty 2", bout("v20", PUNCH, ana="wears mail")),
}
MAIL = "set armour.mail {bashing = 1, lethal = 1, ballistic = 1, penalty = 0}"


def outcome(fight, *settings):
    rules, lines, cast = fight
    told = report(script(rules, *settings, *lines, **cast))
    kinds = [finding["kind"] for finding in told["findings"]]
    return told["characters"], told["rolls"], told["skipped"], kinds


def pairs_that_must_differ(key, usual):
    """Every two alternatives; or else the usual value and any one of a few others."""
    if alternatives := choices(key):
        return [[pair] for pair in combinations(alternatives, 2)]
    if isinstance(usual, str):
        return [[(usual, "Firearms"), (usual, "Occult")]]
    least = declared()[key].metadata["least"]
    return [
        [(usual, other) for other in (usual + 1, usual - 1, usual + 4, least) if other >= least]
    ]


@pytest.mark.slow
@pytest.mark.parametrize("key", [key for key in declared() if "." in key])
def test_a_setting_can_change_a_fight(key):
    fights = FIGHTS[key.partition(".")[0]]

    @cache
    def under(number, value):
        return outcome(fights[number], f"set {key} {spelled(value)}")

    told_apart = [
        [
            any(under(number, one) != under(number, other) for one, other in pairs)
            for pairs in pairs_that_must_differ(key, values(load(rules).rules)[key])
        ]
        for number, (rules, _, _) in enumerate(fights)
    ]
    assert all(map(any, zip(*told_apart, strict=True)))


@pytest.mark.parametrize("table", [key for key in declared() if "." not in key])
def test_a_table_can_change_a_fight(table):
    change, fight = TABLES[table]
    assert outcome(fight, MAIL) != outcome(fight, MAIL, f"set {table}.{change}")


def test_every_setting_has_a_description_of_one_line():
    assert [key for key in declared() if not 0 < len(about(key)) <= 90 or "\n" in about(key)] == []


def test_no_ruleset_is_named_in_the_engine():
    files = sorted((ROOT / "combatlog" / "engine").rglob("*.py"))
    assert files
    for path in files:
        source = path.read_text(encoding="utf-8")
        constants = {x.value for x in ast.walk(ast.parse(source)) if isinstance(x, ast.Constant)}
        assert not constants & set(SHIPPED), path.name
        assert not re.search(r"based_on|opening\.rules", source), path.name
