"""It knows no power by name, so each of these is found useful by trying it."""

import pytest

from combatlog.rules.ruleset import SHIPPED, load
from combatlog_events.inputs import Declared
from tests.generated import with_powers
from tests.support import fight

ABLE = "Strength 3, Dexterity 3, Stamina 3, Brawl 3, Willpower 8, generation 8"
FOES = "character Foe x2: vampire, side b, Strength 3, Melee 2, Stamina 4, carries knife"
WEAKLING = "character Foe: mortal, side b, Melee 1, carries club"


def used(sheet, more="", foes=FOES, rules=None):
    played = fight(f"character Ana: {sheet}, side a\n{foes}\n{more}")
    records = [
        played.replay(rules, finish=True, seed=str(seed))._version.record for seed in range(3)
    ]
    lines = (
        x
        for record in records
        for x in record.every(Declared)
        if x.turn > played._version.record.turns
    )
    return [x.word if x.verb == "uses" else "".join(x.gear) for x in lines if x.actor == "Ana"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sheet", "deeds"),
    [
        (f"vampire, {ABLE}, Protean 2", {"Feral Claws", "claws"}),
        (f"vampire, {ABLE}, Vicissitude 4", {"Horrid Form"}),
        ("vampire, Charisma 5, Intimidation 5, Presence 2", {"Dread Gaze"}),
        ("vampire, Manipulation 4, Occult 4, Obtenebration 3", {"Arms of the Abyss"}),
        ("vampire, Willpower 9, Thaumaturgy 4, Lure of Flames 4", {"Lure of Flames 4"}),
        ("vampire, Strength 1, Manipulation 5, Intimidation 5, Dominate 1", {"Command"}),
    ],
    ids=lambda each: min(each) if isinstance(each, set) else "",
)
@pytest.mark.searches
def test_it_uses_a_power_that_would_help(sheet, deeds):
    assert deeds <= set(used(sheet))


@pytest.mark.slow
@pytest.mark.searches
def test_it_leaves_alone_those_that_would_not():
    deeds = used(f"vampire, {ABLE}, Melee 3, Auspex 2, Chimerstry 2, carries sword")
    assert set(deeds) <= {"sword", "clinch", "bite", ""}


def test_a_lasting_power_is_used_once():
    assert (
        used(f"vampire, {ABLE}, Protean 2, tactics never wrestles").count("Feral Claws") == 3
    )  # in three tellings


def test_what_rests_on_a_ruling_is_tried_only_if_the_sheet_favours_it():
    sheet = "vampire, Charisma 5, Survival 5, Animalism 2"
    assert "Beckoning" not in used(sheet)
    assert "Beckoning" in used(f"{sheet}, tactics favours beckoning")


@pytest.mark.slow
@pytest.mark.searches
def test_a_tables_own_power_is_used_too():
    own = "power Hex: roll Willpower; difficulty 4; target takes successes aggravated\n"
    assert "Hex" in used("mortal, Willpower 8, knows Hex", foes=own + WEAKLING)


def test_any_power_can_be_played():
    rows = {name: row for name, row in load("v20").rules.power.items() if row.level}
    werewolf = "werewolf, Rage 5, Gnosis 5, Rank 5, Brawl 3"
    kinds = {name: f"vampire, {ABLE}" if row.discipline else werewolf for name, row in rows.items()}
    roster = [
        f'character Kin {n}: {kind}, side {"ab"[n % 2]}, knows "{name}", tactics favours "{name}"'
        for n, (name, kind) in enumerate(kinds.items(), 1)
    ]
    told = fight("\n".join(roster)).replay(finish=True)._version.record
    assert len(told.state.sides_fighting()) < 2 or told.turns == 20
    assert len({x.word for x in told.every(Declared) if x.verb == "uses"}) > 20


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(SHIPPED)))
def test_it_plays_on_from_any_tangle_of_holds_and_powers(seed, rules):
    played = fight(with_powers(seed))
    told = played.replay(rules, finish=True)._version.record
    assert len(told.state.sides_fighting()) < 2 or told.turns == played._version.record.turns + 20


def test_it_copes_with_somebody_held_by_a_friend():
    more = "character Pal: mortal, side a\nturn\nPal attacks Ana with hold; hit 3s"
    played = fight(f"character Ana: vampire, side a, {ABLE}\n{FOES}\n{more}")
    lines = played.replay(finish=True)._version.record.every(Declared)
    assert "escapes" in {line.verb for line in lines if line.actor == "Ana"}


def test_it_does_not_stretch_a_power_past_its_sense():
    sheet = "vampire, Willpower 9, Strength 5, Medicine 5, Thaumaturgy 1, Movement of the Mind 1"
    assert "Movement of the Mind 1" not in used(sheet)
    played = fight(f"character Ana: {sheet}, Vicissitude 3, side a\n{FOES}")
    lines = played.replay(finish=True)._version.record.every(Declared)
    assert not [line for line in lines if line.word == "Spikes" and line.targets]


@pytest.mark.parametrize(("wounds", "heals"), [("", False), (", wounds 4 lethal", True)])
def test_a_power_that_heals_waits_for_a_wound(wounds, heals):
    own = "power Knit: time reflexive; user recovers 2 lethal\n"
    played = fight(f"{own}character Ana: mortal, side a, knows Knit{wounds}\n{FOES}")
    lines = played.replay(finish=True)._version.record.every(Declared)
    assert ("Knit" in {x.word for x in lines if x.turn == 1}) == heals


def test_a_power_that_leads_comes_before_any_claws_and_takes_no_blood_for_the_body():
    sheet = f"vampire, {ABLE}, Protean 2, Presence 2, Charisma 4, tactics favours Dread Gaze"
    assert set(used(sheet, foes=WEAKLING)) == {"Dread Gaze"}


def test_nobody_maims_themselves_unasked_or_keeps_trying_what_can_never_work():
    assert not {"Spikes", "Quills"} & set(used(f"vampire, {ABLE}, Medicine 4, Vicissitude 4"))
    elder = "character Foe: vampire, side b, generation 5"
    assert "Command" not in used(f"vampire, {ABLE}, Dominate 1, favours Command", foes=elder)


def test_a_favoured_delirium_is_used_on_all_who_see_it():
    guards = "character Guard x5: mortal, side b, Willpower 2"
    played = fight(f"character Ana: werewolf, side a, Rage 4, favours Delirium\n{guards}")
    ended = played.replay(finish=True).report()["characters"]
    assert {ended[f"Guard {nth}"]["status"] for nth in range(1, 6)} == {"fled"}
