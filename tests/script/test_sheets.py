from pathlib import Path
from textwrap import dedent

import pytest
from attrs import evolve

from combatlog.chronicle.reading import read
from combatlog.script.script import Source
from combatlog.script.writer import write_script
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
