"""What somebody who has not read the manual types on a first night."""

from functools import partial

import pytest

from combatlog.errors import CombatlogError
from combatlog.script.blocks import read_blocks
from combatlog.script.reader import Reader
from tests.script.rewriting import rewritten
from tests.support import fight, report

CAST = """\
rules v20
dice auto
character Rook: Brujah, Presence 2, Celerity 2, Brawl 3, carries shotgun
character Ana Vane: Tremere, Dominate 2, Thaumaturgy 4
character Rat: Gangrel, Obfuscate 4, Protean 4, Vicissitude 4, Obtenebration 3
character Wolf: werewolf, Rage 5, Dexterity 3, Wits 3, Brawl 3, Gifts: Razor Claws, klaive
character Cop: mortal
turn
"""


@pytest.fixture(scope="module")
def read():
    return partial(rewritten, fight(CAST)._version.record.inputs)


MEANINGS = {
    'Rat uses "Horrid Form"': [
        *("Rat takes Horrid Form", "Rat assumes Horrid Form", "Rat erupts into Horrid Form"),
    ],
    'Rat uses "Shroud of Night" | roll: 3s': [
        *("Rat summons Shroud of Night, 3 successes", "Rat uses Shroud of Night (3 successes)"),
    ],
    'Rat uses "Shroud of Night" | roll: 8 7 6': ["Rat calls on Shroud of Night: 8, 7, 6"],
    'Rat uses "Shroud of Night" | Rat ends "Shroud of Night"': [
        "Rat uses Shroud of Night | Rat dismisses Shroud of Night",
        "Rat uses Shroud of Night | Rat drops the shroud",
    ],
    'Rat uses "Vanish"': ["Rat uses Obfuscate to vanish", "Rat uses Obfuscate: Vanish"],
    'Rat uses "Obfuscate", "vanish"': [],
    'Rook uses "Dread Gaze" on Cop': [
        *("Rook uses Presence (Dread Gaze) on Cop", "Rook uses Dread Gaze (Presence 2) on Cop"),
    ],
    'Ana Vane uses "Mesmerize" on Cop': ["Ana uses Dominate to mesmerize Cop"],
    'Ana Vane uses "Command" on Cop, "Drop it"': ['Ana dominates Cop: "Drop it"'],
    'Rat uses "Feral Claws"': ["Rat spends 1 blood to grow claws"],
    'Rat uses "Shape of the Bat"': ["Rat becomes a bat", "Rat turns into a bat"],
    'Rat uses "Shape of the Beast"': ["Rat turns into a wolf"],
    "Wolf shifts to lupus": ["Wolf turns into a wolf"],
    'Ana Vane uses "Aura Perception" on Cop | roll: 8 9 3': [
        "Ana uses Aura Perception on Cop: 8 9 3"
    ],
    'Rook acts "kicks down the door"': ["Rook kicks down the door"],
    "secret note Rat has a bomb": ["secret: Rat has a bomb", "(secret) Rat has a bomb"],
    "Rat spends 2 blood on Dexterity, secret": [
        *("Rat secretly spends 2 blood on Dex", "Rat spends 2 blood on Dexterity secretly"),
        *("secret: Rat spends 2 blood on Dex", "Rat spends 2 blood on Dex in secret"),
    ],
    'Rook spends 1 willpower on "Frenzy"': ["Rook spends a Willpower to control the frenzy"],
    'Rook spends 1 willpower, "to stay calm"': [],
    "Rook resists frenzy, willpower": ["Rook spends a Willpower to resist frenzy"],
    'Rat is fled, "through the shadows"': ["Rat escapes through the shadows"],
    'Rook attacks Rat with hold | Rat escapes the hold, "with a twist"': [],
    "Rook attacks Rat with hold | Rat escapes the hold": ["Rook grabs Rat | Rat slips away"],
    "initiative Rook = 14 | initiative Ana Vane = 9": [
        "initiative: Rook 14, Ana 9",
        "Initiative: Rook (14), Ana (9)",
    ],
    "initiative Rook: [4] | initiative Ana Vane: [9]": ["init: Rook: 4, Ana: 9"],
    "turn 2": ["next turn", "--- Round two ---", "Second round:"],
    "character Thug 1: vampire | character Thug 2: vampire": ["2 Thugs: vampire"],
    "character Bo: vampire, clan Brujah": ["Bo: Brujah"],
    "Rook shoots Cop with shotgun": ["Rook is attacking Cop", "Rook attacked Cop"],
    "Rook attacks Cop with punch": ["Rook keeps punching Cop"],
    "Rook is burning": [],
    "Rook attacks Cop with punch | damage: 3s": [
        *("Rook punches Cop | Rook deals 3 damage", "Rook punches Cop and deals 3 damage"),
    ],
    "Rook attacks Cop with punch | hit: 3s": [
        *("Rook punches Cop | 3 successes", "Rook punches Cop | to hit: 3s"),
        "Rook punches Cop and hits with 3 successes",
    ],
    "Rook attacks Cop with punch | hit: fail": ["Rook punches Cop | Rook misses Cop"],
    "Cop takes 3 lethal": ["Rook deals 3 lethal to Cop"],
    'Rook attacks Cop with club, at head, "chair"': ["Rook hits Cop over the head with a chair"],
    'Rook attacks Cop with club, "chair"': ["Rook uses chair on Cop"],
    "Wolf attacks Cop with klaive": ["Wolf stabs Cop"],
    'Rook shoots Cop with shotgun, "from across the room"': [
        "Rook shoots Cop from across the room"
    ],
    "Rook draws shotgun | Rook shoots Cop with shotgun": ["Rook draws his gun, fires at Cop"],
    "Rook shoots Cop with shotgun | Rook shoots Cop with shotgun": [
        "Rook shoots Cop at close range | Rook fires again"
    ],
    "Rook is in good cover": ["Rook ducks behind the car"],
    'Wolf uses "Razor Claws"': ["Wolf spends a Rage to use Razor Claws"],
    "Rook attacks Cop with punch | damage: 3s | soak: 1s": [
        "Rook punches Cop | damage: 3 succ, soak: 1 success"
    ],
    "Rook is frenzied": ["Rook fails his frenzy check"],
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "meant"), [(x, meant) for meant, others in MEANINGS.items() for x in (meant, *others)]
)
def test_what_is_typed_is_written_in_one_form(read, typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        *("Rook obliterates Cop", "Rook empties everything into Cop", "Rook atacks the door"),
        *("Rook brandishes a knife", "Rook wastes 2 blood", "Rook shrugs off Dread Gaze"),
        *("Rook breaks Cop's arm", "Rook spins and punches Cpo", "Rook grabs Wlof"),
        *("Rook deals 3 damage", "Rook spends 1 blood to punch Cpo", "Cop stabs Rook"),
        *("Rook opens fire", "Rook punches Cop | Rook fires again"),
        *("Rook spends a Willpower for an extra action", "Ana reads Cop's aura: 8 9 3"),
        *("Rat turns back to human", "init: Rook 4, Ana 9", "Turn 2: Rook kicks Cop"),
    ],
)
def test_what_may_have_been_meant_to_count_is_never_taken_for_colour(read, typed):
    with pytest.raises(CombatlogError):
        read(typed)


@pytest.mark.parametrize(
    ("line", "warned"),
    [
        ('Rook acts "lights a candle"', False),
        *(("Rook has Luck 3", True), ('Rook has "Luck" 3', False), ("Rook has Brawl 4", False)),
        *(("Rook spends 1 blood on Luck", True), ("Rat spends 1 blood on Horrid Form", False)),
    ],
)
def test_what_has_no_effect_gets_a_warning(line, warned):
    assert bool(report(CAST + line)["warnings"]) == warned


@pytest.mark.parametrize("option", ["", ", rage"])
def test_rage_spent_for_an_extra_action_buys_it_once(option):
    def pools_and_state(lines):
        shown = report(CAST + lines)
        pools = [x["pool"] for x in shown["rolls"] if x["purpose"] == "hit"]
        return pools, shown["characters"]["Wolf"]

    blows = "Wolf punches Rat; hit fail\nWolf kicks Rat{}; hit fail\n"
    said = pools_and_state("Wolf spends 1 Rage for an extra action\n" + blows.format(option))
    assert said == pools_and_state(blows.format(", rage"))


def test_an_included_file_may_name_the_rules_if_it_agrees(tmp_path):
    (tmp_path / "pcs.fight").write_text("rules v20\ncharacter Ana: Brujah\n")

    def cast(rules):
        opening = fight(f"rules {rules}\n")._version.record.inputs
        reader = Reader(opening, tmp_path, None)
        reader.read("include pcs.fight", 2)
        return list(reader.glossary.sheets)

    assert cast("v20") == ["Ana"]
    with pytest.raises(CombatlogError, match="put `rules v20` above the `include`"):
        cast("revised")


def test_a_block_accounts_for_all_that_it_holds():
    (block,) = read_blocks(
        "Ash\nHomid Ahroun\nStr 3, Dex 3, Sta 3\nRage 5, Plating 2\nGifts: Razor Claws, klaive"
    ).characters
    assert block.sheet.name == "Ash"
    assert (block.sheet.knows, block.sheet.carries) == (("Razor Claws",), ("klaive",))
    assert [x.partition(" (")[0] for x in block.passed_over] == ["Plating 2", "Ahroun"]


def test_conviction_at_the_usual_dots_is_not_lost():
    (block,) = read_blocks("Ana (Lasombra)\nStr 3, Dex 3\nConviction 3, Instinct 3").characters
    assert "Conviction 3, Instinct 3" in block.lines[0]


def test_a_sheet_takes_a_described_weapon_and_who_plays_it(combatlog):
    script = combatlog.write("a.fight", "character Wren: Gangrel, played by Kim, hunting knife")
    shown = combatlog("sheet", script).stdout
    assert "played by Kim" in shown
    assert "knife" in shown.partition("Carries")[2]


@pytest.mark.parametrize("words", ["Fights with", "Armed with", "Wields", "Carrying"])
def test_a_block_says_in_a_phrase_what_it_fights_with(combatlog, words):
    block = f"Butcher, Lasombra\nSTR 4 / DEX 3 / STA 4\n{words} a fire axe, wears a biker jacket"
    script = combatlog("import", "-", input=block).stdout
    assert "carries fire axe" in script
    assert "wears reinforced clothing" in script


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        ("Rook spends 1 Willpower\nRook attacks Cop, separately", "buys nothing by itself"),
        ("Cop is dead\nCop flees", "is dead, and so does not flee"),
        ("Rook takes 1 bashing\nRook heals 1 lethal", "nothing of lethal damage to heal"),
    ],
)
def test_a_line_that_cannot_do_what_was_meant_says_so(lines, warning):
    assert warning in report(CAST + lines)["warnings"][0]["message"]
