"""No power that is used in secret is named to the players, whatever it goes on to do."""

import pytest

from combatlog.rules.ruleset import load
from combatlog.story.blow_by_blow import blow_by_blow
from tests.support import fight, players_view

CAST = """
seed s
dice auto
character Ana: vampire, player Sam, side us, Brawl 3, Auspex 4, Perception 5, Awareness 5
character Nos: vampire, side them, generation 7, Rage 5, Gnosis 5, Brawl 3, Obfuscate 2
"""
BRAWL = "turn\nAna punches Nos\nNos punches Ana\n"


def seen(script):
    return players_view(fight(CAST + script)._version.record)


def story(record):
    return " ".join(each.text for chapter in blow_by_blow(record) for each in chapter.told)


@pytest.mark.slow
@pytest.mark.parametrize("power", load("v20").rules.power)
def test_a_secret_power_is_never_named(power):
    use = f'turn\nNos uses "{power}" on Ana, secret, successes +4\n'
    record = seen(f'{use}{BRAWL * 2}turn\nNos ends "{power}"\n{BRAWL}')
    assert power not in repr([record.inputs[1:], record.outcomes])
    assert "Ana" in record.state.characters
    blow_by_blow(record)


def test_the_attack_that_gives_an_ambusher_away_is_seen():
    record = seen('Nos uses "Unseen Presence"\nturn\nAna aims\nturn\nNos attacks Ana; hit fail')
    assert list(record.through(1).state.characters) == ["Ana"]
    assert "Nos throws a punch at Ana" in story(record)


def test_somebody_who_is_made_out_is_in_sight():
    look = 'turn\nAna uses "See the Unseen" on Nos; roll {}\nNos aims'
    for result, in_sight in (("3s", True), ("fail", False)):
        record = seen("Nos is obfuscated\n" + look.format(result))
        assert ("Nos" in record.state.characters, "takes aim" in story(record)) == (in_sight,) * 2


def test_what_an_effect_brings_is_not_carried_into_the_next_fight(combatlog):
    first = combatlog.write("a.fight", f'{CAST}turn\nNos uses "Unseen Presence"')
    second = combatlog.json("record", first, combatlog.write("b.fight", "continues a"))[1]
    assert second["characters"]["Nos"]["conditions"] == []
