"""What a tool logged is kept as evidence, and only what a player wrote is told."""

import json

import pytest

from combatlog.importers.labels import label_for
from combatlog.importers.record import Pool
from tests.importers.made_up import answer, card, channel, embed, said, script, text_log


def label(note, *logged):
    whole = ", ".join([note, *logged])
    return label_for(Pool(faces=(), difficulty=6, reported=0, label=whole, note=note), ["Ana Ruiz"])


@pytest.mark.parametrize(
    "note",
    [
        *("Dex + Brawl", "dex+melee, diff 7", "5 + WP", "Perception + Alertness (spec)", "5d10"),
        *("soak", "Ruiz soaks 3 lethal", "damage roll", "Courage", "dodge"),
        *("knife at ruiz", "punch -> Vic", "I shoot at Old Tom", "Ana attacks with her sword"),
        *("#big-swing", "$combo", "sneak_attack"),
    ],
)
def test_a_note_that_repeats_the_mechanics_is_only_logged(note):
    assert label(note) == f"[log: {note}]"


@pytest.mark.parametrize(
    ("note", "logged", "written"),
    [
        ("Shake it off", (), "Shake it off"),
        ("I swing, and I mean it", (), "I swing, and I mean it"),
        ("Courage, little brother", (), "Courage, little brother"),
        (f"swing at {'A' * 60}!", (), f"swing at {'A' * 60}!"),
        ("For Maria!", ("Knives",), "For Maria! [log: Knives]"),
        ("Dex + Brawl - go for the throat", (), "go for the throat [log: Dex + Brawl]"),
        ("leap the gap, diff 8", ("Hurt",), "leap the gap [log: diff 8, Hurt]"),
    ],
)
def test_colour_is_kept_apart(note, logged, written):
    assert label(note, *logged) == written


def rolled(asker, dice, note):
    result = f"`{len(dice)}wod6` Roll: `{dice}` = **{sum(x > 5 for x in dice)}** successes"
    return answer(f"🎲 **{asker}** Request: {result} Reason: `{note}`", asker=asker)


NIGHT = channel(
    said("Bo", "Come on, then."),
    said("Ana", "!roll 3d10"),
    rolled("Ana", [9, 8, 2], "Dex + Brawl, punch at Bo"),
    rolled("Ana", [9, 8, 2], "damage"),
    rolled("Bo", [3, 2], "soak"),
    rolled("Bo", [9, 2], "Wits + Stealth: slip behind the bar"),
    answer("🎲 **Bo** Request: `1d20` Roll: `[17]` = **17**", asker="Bo"),
    answer("", embed("Macro saved")),
)


def test_the_story_has_only_what_people_wrote_and_the_audit_has_the_rest(combatlog):
    combatlog.write("chat.json", json.dumps(NIGHT))
    combatlog("import", "chat.json", "--attacks", "-o", "night.fight")
    for form in ((), ("--brief",)):
        told = combatlog("recap", "night.fight", "--storyteller", *form).stdout
        assert "Bo: Come on, then." in told
        assert not any(x in told for x in ("log:", "Dex", "Stealth", "d10", "d20", "Macro"))
    assert "Bo manages to slip behind the bar." in combatlog("recap", "night.fight").stdout
    evidence = combatlog.json("audit", "night.fight", "1.ana.1.hit")
    assert "[log: Dex + Brawl, punch at Bo]" in json.dumps(evidence)
    labels = {each["label"] for each in combatlog.json("show", "night.fight")["rolls"]}
    assert labels == {"Dex + Brawl, punch at Bo", "slip behind the bar, Wits + Stealth"}


@pytest.mark.parametrize(("sheet", "is_shown"), [("mortal", False), ("mortal, player Sam", True)])
def test_a_card_does_not_show_the_players_a_hidden_sheet(combatlog, sheet, is_shown):
    roll = card("Brawl", "Wits (3)", "Difficulty: 7", "Successes: 2", dice=(9, 7, 2))
    published = script(text_log(roll)).replace("secrets unmarked", "")
    combatlog.write("night.fight", published.replace("mortal", sheet))
    assert "Wits (3)" in combatlog("show", "night.fight").stdout
    assert ("Wits (3)" in combatlog("show", "night.fight", "--players").stdout) == is_shown


def test_a_long_answer_of_a_bot_is_logged_to_its_end(combatlog):
    combatlog.write("night.fight", script(channel(answer("word " * 2000))))
    assert combatlog("show", "night.fight").stdout.count("word") > 1990
    assert "word" not in combatlog("recap", "night.fight", "--storyteller").stdout
