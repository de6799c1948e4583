"""What people jot, and the grammar's own line for it. ` | ` parts two lines."""

import pytest

from combatlog.script.lex.text import Misread
from combatlog.script.phrases.answers import as_plain_dice
from tests.script.wordings.typing_in import after, outcome

SLASH = "Rook attacks Prince with sword"
KICK, BITE = "Rook attacks Ash with kick", "Ash attacks Rook with bite"
MEANINGS = {
    f"{SLASH}; hit: 3s; damage: 4s; soak: 2s": [
        "Rook attacks Prince, 3 successes, 4 damage, she soaks 2",
        "Rook > Prince, 3 succ, 4 dmg, soak 2",
        "Rook slashes Prince 3 hit 4 damage 2 soak",
        "Rook slashes Prince 3 hits 4 dmg he soaks 2",
        "Prince hit by Rook, 3 succ, 4 dmg, soak 2",
        "Rook slashes Prince (3 sux) | 4 lethal | Prince soaks 2",
        "Rook's sword attack on the Prince: 3 successes, 4 lethal before soak, 2 soaked",
        "Rook rolls Dex + Melee to hit Prince, 3 successes total, 4 damage, soaks 2",
    ],
    f"{SLASH}; hit: 3s; damage: 4s; soak: 4s": [
        "Rook v Prince, 3s, 4 dmg, all soaked",
        "Rook slashes Prince - 3 successes, 4 damage, soaked",
        "Rook slashes Prince, 3s, but she soaks all 4 levels of damage",
        "Rook slashes Prince, 3s, 4 lethal; Prince soaks all four levels",
        "Sam rolls 3 successes to hit Prince. Damage comes to 4. Prince rolls Stamina and soaks 4",
    ],
    f"{SLASH}; hit: 3s; dodge: 1s; damage: 2s": [
        "Rook slashes Prince, 3s. Prince's dodge gets 1, leaving 2 net. He deals 2 damage",
    ],
    f"{SLASH}; hit: 9 8 6 4 1 1 = 1": ["Rook slashes Prince, 9, 8, 6, 4, 1 and 1, for 1 success"],
    f"{SLASH}, at head": ["Rook slashes Prince in the head, diff 8"],
    "Rook takes 2 aggravated": ["Rook takes 2 agg, which he cannot soak"],
    "Ash attacks Rook with punch; hit: 2s; damage: 3s; soak: 3s | Vesna shoots Ash": [
        "Ash punches Rook, 2s, 3 dmg | Vesna shoots Ash | Rook soaks all 3",
        "Ash punches Rook, 2s, 3 dmg | Vesna shoots Ash | Rook soaks it all",
    ],
    f"{SLASH}; hit: 2s | Rook attacks Ash with sword; hit: 1s": [
        "Rook slashes Prince and Ash, 2 successes against Prince and 1 against Ash",
    ],
    "Ash attacks Rook with punch; hit: 2s | go | Rook dodges; dodge: 3s | Prince stabs Rook, 2s": [
        "Ash punches Rook, 2s | go | Rook dodges, 3s | Prince stabs Rook, 2s",
    ],
    "Thug 1 shoots Ash with pistol, loaded with incendiary; hit: fail; courage Rook: fail": [
        "Thug 1 shoots Ash with incendiary rounds, misses | Rook rolls Courage, fails",
    ],
    "Thug 1 throws Molotov at Ash; hit: fail; courage Rook: 2s; courage Vesna: fail": [
        "Thug 1 throws Molotov at Ash, miss | Rook rolls Courage, 2s | Vesna rolls Courage, fails",
    ],
    "Ash attacks Rook with punch; hit: 1s; parry: 4s": [
        "Ash punches Rook, 1s | Rook parries with 4 | Rook takes no damage",
    ],
    "Ash attacks Rook with torch; hit: 2s; courage: fail": [
        "Ash attacks Rook with torch, 2s, Rook rolls Courage, fails",
    ],
    "initiative Rook: 10+8": ["initiative Rook: 0+8"],
    "Ash attacks Rook with hold | Rook escapes the hold": ["Ash grabs Rook | Rook escapes"],
    "Ash attacks Rook with punch; hit: 3s; parry: 1s | Ash takes 2 lethal, separately": [
        "Ash punches Rook, 3s | Rook parries with 1 | Ash takes 2 lethal",
    ],
    "Ash attacks Rook with torch; hit: fail; courage: 2s | Rook spends 1 willpower": [
        "Ash attacks Rook with torch, miss | Rook spends a Willpower | Rook rolls Courage, 2s",
    ],
    "Rook is prone": ["Ash knocks Rook down"],
    "Ash attacks Rook with tackle": ["Ash tries to knock Rook down"],
    "Ash attacks Rook with punch; hit: 3s | Rook parries with sword; parry: 4s": [
        "Ash swings at Rook, 3s, Rook parries 4s",
        "Ash punches Rook, 3s, but Rook parries with his sword for 4, so the attack fails",
    ],
    "Thug 1 shoots Ash with pistol; hit: fail | Thug 2 shoots Ash with pistol; hit: fail": [
        "both thugs shoot Ash, both miss",
    ],
    "Rook attacks Thug 1 with sword; hit: 2s | Rook attacks Thug 2 with sword; hit: 1s": [
        "Rook slashes both thugs, 1 success against Thug 2 and 2 against Thug 1",
    ],
    "initiative Vesna = 15, Rook = 11": [
        "Vesna goes first on 15, followed by Rook with 11",
        "For initiative, Vesna has 15 and Rook got 11",
        "Order: Vesna 9+6, Rook 11",
    ],
    f"{SLASH}; took: 2 lethal": [f"{SLASH} | Prince takes 2 lethal", f"{SLASH} | Prince 2L"],
    f"{SLASH}; took: 2 lethal | Prince is prone": [f"{SLASH} | -> 2 lethal, knocked down"],
    f"{SLASH} | Prince is dead": [f"{SLASH} | dead", f"{SLASH} | Prince dead"],
    f"{SLASH}; hit: 2s; dodge: 3s": [f"{SLASH}, 2 succ | Prince dodges with 3"],
    f"{SLASH}, willpower": [
        "Rook spends a Willpower and slashes Prince",
        "Rook slashes Prince, 1 WP",
    ],
    f"{SLASH}; hit: 3s": [
        "Rook slashes Prince, rolling Dexterity + Melee for three successes",
        "Rook slashes Prince, 3 successes on Dex + Melee",
    ],
    f"{SLASH}; hit: 8 7 3 2 9 10": ["Rook slashes Prince, rolls 8, 7, 3, 2, 9 and 10"],
    "Prince uses Command on Rook; roll: 4s": [
        "Prince uses Dominate on Rook, rolling Manipulation + Intimidation and getting 4 successes"
    ],
    "Vesna uses Feral Claws | Vesna attacks Ash with claws": ["Vesna pops claws and goes for Ash"],
    "Vesna shoots Ash, shots 2; hit: fail; hit: fail": ["Vesna shoots Ash twice, misses, misses"],
    SLASH: ["Rook attacks Prince", "Rook tries to kill Prince"],
    "Rook dodges, willpower": ["Rook dodges, 1 WP"],
    "Rook aborts to dodge": ["Rook spends a WP to abort to dodge"],
    "Vesna uses Feral Claws": [
        "Vesna spends a blood and grows claws",
        "Vesna spends one blood point on Feral Claws (Protean 2).",
        "Vesna grows claws | Vesna -1 blood",
        "Vesna grows claws | -1 blood",
    ],
    "Rook spends 1 blood on Celerity": ["Rook spends a blood point to activate Celerity"],
    "Rook heals 1 lethal": ["Rook: -1 BP, heals 1 L", "Rook heals 1 lethal | Rook loses 1 blood"],
    "Rook drinks 2 from Thug 1": [
        "Rook feeds on T1 and gains 2 blood",
        "Rook drinks 2 from Thug 1 | Rook +2 blood",
    ],
    "Ash shifts to crinos, rage": ["Ash -> Crinos (1 Rage)"],
    "Prince loses 1 willpower": ["Prince -1 WP"],
    "Prince loses 5 blood": ["Prince is now at 7 blood", "Prince blood 7"],
    "Vesna loses 2 blood | Vesna loses 1 willpower": ["Vesna: -2 blood, -1 WP"],
    "Rook takes 3 bashing": ["Rook 3 bashing"],
    "Thug 1 takes 2 bashing | Thug 2 takes 2 bashing": ["Thugs take 2 bashing each"],
    "Rook dodges | Vesna dodges": ["the coterie dodges"],
    "initiative Rook = 11": ["Rook rolls initiative: 4 + 7 = 11"],
    "initiative Rook = 14, Vesna = 14, Thug 1 = 9, Thug 2 = 9": ["init: coterie 14, thugs 9"],
}

# Each would do something, if only some of its words were read.
MUST_BE_REFUSED = """\
Rook tries to flee
Rook tries to knock Thug 1 out
Rook bolts the door
Rook dies a little inside
Rook runs away from the question
Rook drops the subject
Rook kills time
Rook doesn't attack Prince
Rook almost hits Prince
Rook threatens to kill Prince
Rook attacks Prince if he moves
Rook attacks Thug 2, not Thug 1
Rook is shot by Thug 1
Rook is stabbed
Rook is not amused at all
Rook bites his lip
Prince dodges the question
Vesna shoots Prince a dirty look
Rook attacks Prince, Dex + Brawl, 3 successes
Rook slashes Prince, 3 aggravated before soak
Vesna bites Thug 1, -2 blood
Rook slashes Prince | 2 succ and dodges
the thugs dodge | -1 WP
Turn 2: Rook attacks Prince
Rook slashes Prince, rolls Dexterity + Athletics, 3 successes
Rook slashes Prince | Rook rolls Dexterity + Melee, 3 successes
Rook dodges | Rook rolls Dex + Athletics, 3 successes
Rook slashes Prince | Fight ends, coterie wins
Rook slashes Prince | Session over
Prince - 5 blood
Rook 2 blood
Rook slashes Prince, 3 succ, 4 dmg, soak 2 | Prince -1 WP | Prince takes 2 lethal
Rook slashes Prince, 3 succ | Vesna shoots Ash | Prince takes 2 lethal
Rook slashes Thug 1, botch, takes 1 lethal
Rook slashes Thug 1, misses, prone
Rook slashes Prince, 3 succ, dodged
Rook slashes Prince, 3 succ, she dodges it
Rook slashes Prince, 3 succ, 4 damage, she soaks all 3
Rook slashes Prince, 3 succ, she dodges with 1, so the attack misses
Rook slashes Prince, 3 succ, she dodges with 1, leaving 1 net
Rook slashes Prince, 3 succ against Ash
Rook slashes Prince, both miss
Vesna shoots Thug 1 and Thug 2, 1 success against Thug 2
Vesna botches her Dexterity + Melee roll to shoot Ash
Rook cuts down Thug 1
Rook feeds Vesna
Rook slashes Prince, 3s, 4 dmg | Vesna shoots Prince; hit: 2 3 4 | Prince soaks 0
Rook feeds on Thug 1 | go | Rook +3 blood
Rook slashes Prince, 3s, 4 dmg, soak 2 | go | Prince takes 2 lethal
Ash punches Rook, 1s | Rook parries with 4 | go | Ash takes 2 lethal
Ash punches Rook; hit: 7 2 2; parry: 9 9 8 | Ash takes 2 lethal
Rook feeds on Thug 1 | Ash punches Vesna, misses | Rook +3 blood
Rook slashes Prince, 3s, 4 dmg | Vesna shoots Prince, 2s | Prince dodges with 3 | Prince soaks 0
Vesna shoots Prince, 3s | Rook slashes Prince, 4s | Prince dodges Vesna with 2, leaving 2 net
Ash grabs Rook, 2s | turn | Rook breaks free, 5s | turn | Rook escapes
Ash attacks Rook with torch, miss | Rook spends a Willpower and rolls Courage, 1s
Ash punches Rook and knocks him down, 3s, 2 dmg
Rook slashes Prince | Prince dodges with 2, leaving 2 net, 4 dmg
Vesna shoots Ash and Prince, 2 successes against Ash and 3 against Prince | Ash soaks it all
Rook slashes Prince, 3s, 4 dmg | Ash punches Prince, misses | Prince soaks it all
Rook slashes Prince, 3s, 4 dmg | Ash punches Prince, misses | Prince no soak
Rook slashes Prince, 3s, 4 dmg, soak 2 | Ash punches Prince, misses | Prince takes 2 lethal
Ash punches Rook, 1s | Rook parries with 3 | Vesna shoots Prince | Ash takes 2 lethal
Rook slashes Prince, 3s | go | Prince dodges with 3, so it misses
Rook slashes Prince, 3s | Ash punches Vesna, 1s | Prince dodges with 1, 4 dmg, soak 1
Ash punches Rook, 2s | Vesna shoots Ash | Rook soaks all 3
Ash punches Rook, 1s | Rook parries with 3, deals 2 lethal
Ash punches Rook, 1s | Rook parries with 3 | Ash takes 2 lethal
Ash punches Rook, 1s | Rook parries with his sword, 3s | Ash takes 2 lethal
Ash punches Rook | Rook dodges with 1, so it misses
Thug 1 drops his gun and runs
Vesna shoots Thug 1 twice, misses
Vesna hits Prince with her pistol
Rook slashes Prince, 3 succ vs 2
"""


def lines(text):
    return text.replace(" | ", "\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "meant"), [(x, meant) for meant, others in MEANINGS.items() for x in others]
)
def test_a_jotted_line_ends_as_the_grammars_does(typed, meant):
    assert outcome(lines(typed)) == outcome(lines(meant))


@pytest.mark.slow
@pytest.mark.parametrize("typed", MUST_BE_REFUSED.splitlines())
def test_what_only_looks_like_a_wording_is_refused(typed):
    *above, line = typed.split(" | ")
    reader = after(*above)
    before = list(reader.inputs)
    with pytest.raises(Misread):
        reader.read(line, 200)
    assert reader.inputs == before


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("Thug 1 down", ["Thug 1 is prone", "Thug 1 is incapacitated"]),
        ("Ash 2 rage", ["Ash spends 2 rage", "Ash has 2 rage left"]),
        ("Rook slashes Prince for 2", [f"{SLASH}; damage: 2s", f"{SLASH}; took: 2"]),
        ("Rook slashes Prince 4/6/3", [f"{SLASH}; hit: 4s; damage: 6s; soak: 3s"]),
        ("Rook slashes Prnce", [SLASH]),
        ("Rook stabs Prince with machette", ["Rook attacks Prince with knife"]),
        (
            "Rook slashes Prince in the head, diff 7",
            [f"{SLASH}, at head, difficulty 5", f"{SLASH}, at head, difficulty 7"],
        ),
        ("Rook kicks Ash at difficulty 7", [KICK, f"{KICK}, difficulty 7"]),
        ("Ash bites Rook, diff 5", [BITE, f"{BITE}, difficulty 5"]),
        ("Rook feeds on Thug 1 | Rook +2 blood", ["Rook gains 2 blood, separately"]),
        ("Rook squeezes Ash | Ash takes 2 bashing", ["Ash takes 2 bashing, separately"]),
        ("Rook spends 2 blood on Strength and Stamina", []),
        ("Rook bolts the door", ['Rook acts "bolts the door", free', "note Rook bolts the door"]),
    ],
)
def test_a_refusal_offers_what_could_have_been_meant_and_no_more(typed, offers):
    with pytest.raises(Misread) as refused:
        after(*typed.split(" | "))
    assert list(refused.value.offers) == offers


@pytest.mark.parametrize(
    ("typed", "purpose", "dice"),
    [
        ("4 dmg", "damage", "4s"),
        ("he soaks 2", "soak", "2s"),
        ("Prince soaks 2", "soak", "2s"),
        ("no soak", "soak", "fail"),
        ("he dodges with 1", "dodge", "1s"),
        ("whiffs", "hit", "fail"),
        ("parries with 1", "dodge", None),
        ("Ash soaks 2", "soak", None),
        ("4 dmg", "soak", None),
        ("2 lethal", "damage", None),
        ("soak: 2", "soak", None),
    ],
)
def test_a_roll_that_is_asked_for_may_be_jotted(typed, purpose, dice):
    assert as_plain_dice(typed, purpose, "Prince", after().glossary) == (dice or typed)
