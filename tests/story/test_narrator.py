"""What the story chooses, what it joins, and what it calls things."""

import re

import pytest

from combatlog import ScriptError
from combatlog.rules.ruleset import SHIPPED, load
from combatlog.rules.told import SLOT
from combatlog.story.narrator import narrate
from combatlog.story.narrator.phrasebook import power_words, sorts_of_weapons
from combatlog.words import gerund, plain_verb
from tests.support import SAMPLES, fight, players_view

# The characters and players are made up.
CAST = """fight Test
character Ana: vampire, side us, player Sam, Dexterity 3, Brawl 3, Celerity 2
character Bo: mortal, side them, Athletics 2
character Thug x3: mortal, side them
"""


def story(record):
    return " ".join(x.text for chapter in narrate(record) for x in chapter.passages if x.text)


def told(lines, sheets="", view=lambda record: record):
    return story(view(fight(f"{CAST}{sheets}\nturn\n{lines}")._version.record))


def test_the_opening_of_the_moot():
    moot = fight((SAMPLES / "moot-at-the-pumping-station.fight").read_text("utf-8"))
    assert (
        "Sedge surges into Crinos before anyone else has moved, then hones Razor Claws. "
        "Sasha answers with Horrid Form, and Ruiz calls up two tentacles of shadow."
    ) in story(players_view(moot._version.record))


@pytest.mark.parametrize(
    "lines",
    [
        "initiative Ana = 7, Bo = 9",
        "Bo hides",
        "Bo moves 2",
        "Ana spends 1 blood on Strength",
        "Ana rolls Wits; roll 2s",
    ],
)
def test_what_changed_nothing_is_left_out(lines):
    assert told(lines) == ""


def test_nothing_more_is_said_of_somebody_who_is_out_of_it():
    assert re.fullmatch(r"Bo (flees|bolts|turns and runs)\.", told("Bo flees\nBo attacks Ana"))
    assert told("Bo is dazed\nBo is unconscious\nturn\nturn").count("Bo") <= 2


BIKERS = "character Biker x6: mortal, side them"


def test_one_of_a_crowd_is_known_again_by_an_odd_weapon_or_a_wound():
    lines = "Biker 1 attacks Ana with a pool cue; took 1\nBiker 2 kicks Ana; took 1\nturn\n"
    words = told(f"{lines}Ana kicks Biker 1; took 1", BIKERS)
    assert "the biker with the pool cue" in words.casefold()
    words = told("Ana kicks Biker 3; took 2\nturn\nBiker 3 flees", BIKERS)
    assert "The wounded biker" in words


def test_somebody_who_has_been_told_of_is_not_another():
    lines = "Biker 1 kicks Ana; took 1\nAna kicks Biker 2; took 7\nAna punches Biker 1; took 1"
    assert told(lines, BIKERS).casefold().count("another") == 1
    both = "Biker 1 kicks Ana; took 1\nBiker 2 kicks Ana; took 1\n"
    lines = f"{both}Ana kicks Biker 3; took 7\nAna punches Biker 1; took 1"
    assert "another" not in told(lines, BIKERS).casefold()


def test_a_label_stays_with_whoever_it_is_about():
    words = told('Bo kicks Ana, "hands shaking"; took 4')
    assert re.fullmatch(r"Bo [^.]*Ana[^.,]* \(“hands shaking”\)\. Ana [^.]+\.", words)


def test_a_blow_by_the_fallen_does_not_pass_for_usual():
    assert "Though already down, Bo" in told("Bo takes 7 lethal\nturn\nBo kicks Ana; took 1")


def test_a_blow_of_another_kind_is_no_repeat_and_the_dead_do_not_mend():
    assert "more," not in (words := told("Ana tackles Bo; took 1\nturn\nAna kicks Bo; took 1"))
    assert "Again" not in words
    assert told("Bo takes 9 lethal\nturn\nBo recovers 1").count("Bo") == 1


def test_several_can_surrender_at_once():
    assert told("Thug 1 and Thug 2 surrender") == "Two of the thugs surrender."


def test_catching_fire_is_told_even_of_the_fallen():
    assert "catches fire" in told("Bo takes 7 bashing\nBo is on fire")


def test_a_mob_that_misses_is_one_subject_and_one_sentence():
    words = told("".join(f"Thug {n} punches Ana; hit fail\n" for n in (1, 2, 3)))
    assert re.fullmatch(r"All three thugs [a-z ]+ Ana but miss\.", words)


def test_a_mob_is_joined_past_whatever_has_no_bearing_on_it():
    lines = "Thug 1 punches Ana; took 2\nBo is prone\nThug 2 punches Ana; took 2"
    assert re.match(r"Two of the thugs [a-z ]+ Ana, who is [a-z ]*(badly|bad way)", told(lines))


def test_a_mob_is_not_joined_past_the_fall_of_one_of_it():
    lines = "Thug 1 punches Ana; hit fail\nAna kicks Thug 1; took 7\nThug 2 punches Ana; hit fail"
    assert told(lines).startswith("Two of the thugs")  # the second had no part in that
    lines = "Thug 1 punches Ana; hit fail\nAna kicks Thug 2; took 1\nThug 2 punches Ana; hit fail"
    assert told(lines).startswith("The first thug")


def test_a_feud_is_followed_across_turns():
    words = told("Bo kicks Ana; took 1\nturn\nAna kicks Bo; took 1")
    assert re.search(r"(With a wound to repay|Paying back the earlier wound), Ana", words)


def test_sentences_vary():
    words = told("Ana kicks Thug 1; took 1\nThug 1 recovers 1\nturn\n" * 4)
    assert len({x for x in words.split(". ") if "kick" in x}) >= 3


@pytest.mark.parametrize(
    ("sheet", "pronoun"),
    [("she/her", "her"), ("pronouns: he/him", "his"), ("they", "their"), ("Wits 2", "the")],
)
def test_a_pronoun_is_used_only_if_the_sheet_gives_one(sheet, pronoun):
    cy = f"character Cy: mortal, side us, carries sword, {sheet}"
    words = told('Cy attacks Bo; took 2\nCy acts "bows"', cy)
    assert f"{pronoun} sword" in words
    assert pronoun != "the" or not re.search(r"\b(s?he|her|his|him|they|their)\b", words)


def test_the_tables_own_words_are_kept():
    words = told(
        'note It rains  *hard*\nAna kicks Bo, "for Eve"; hit fail\nBo acts "bars the door"'
    )
    assert re.fullmatch(r"It rains +\*hard\* Ana .* \(“for Eve”\)\. Bo bars the door\.", words)


def test_a_first_name_will_do_before_the_tables_own_words():
    assert told('Cy acts "waves"', "character Cy Young: mortal") == "Cy Young waves."


@pytest.mark.parametrize(
    ("carries", "line", "name"),
    [
        ("tire iron", "Cy attacks Bo", "the tire iron"),
        ("his old Glock 17", "Cy shoots Bo", "the Glock 17"),
        ("knife", "Cy attacks Bo with crowbar", "the crowbar"),
        ("knife", "Cy attacks Bo with a chair", "a chair"),
        ("knife", 'Cy attacks Bo with a chair, "sorry"', "a chair"),
        ("knife", 'Cy carries "katana"\nturn\nCy attacks Bo with sword', "the katana"),
    ],
)
def test_a_weapon_keeps_its_name(carries, line, name):
    cy = f"character Cy: mortal, side them, carries {carries}"
    assert name in told(f"{line}; took 2", cy, players_view)


def test_names_and_phrases_survive_an_export(combatlog):
    own = 'weapon pike: melee, damage 3, told "spits {target} on the pike"\n'
    own += "character Cy: mortal, she/her, carries tire iron\n"
    lines = "turn\nCy attacks Bo; took 1\nturn\nCy attacks Ana with pike; took 2"
    combatlog("record", combatlog.write("a.fight", CAST + own + lines))
    script = combatlog("export", "test", "--format", "script").stdout
    assert story(fight(script)._version.record) == told(lines.removeprefix("turn\n"), own)


def test_what_a_weapon_is_called_changes_no_fight(combatlog):
    for name in ("club", "tire iron"):
        script = f"{CAST}character Cy: mortal, carries {name}\nturn\nCy attacks Bo; took 1"
        printed = combatlog("record", combatlog.write("a.fight", script)).stdout
    assert "unchanged" in printed


def test_nobody_in_horrid_form_throws_a_punch():
    sasha = "character Sasha: Tzimisce, side them, Vicissitude 4, generation 8"
    lines = "Sasha uses Horrid Form\n" + "turn\nSasha attacks Ana; took 1\n" * 5
    assert not re.search("punch|fist|jab|slug", told(lines, sasha, players_view))


def test_a_tables_own_phrases_are_told_to_the_players_only_once_used():
    own = 'power Grave Word: target is dazed; told "whispers {the} word to {target}"'
    with pytest.raises(ScriptError, match=r"`told` has no \{the\}"):
        told("", own)
    own = own.replace("{the}", "a") + '\nweapon pike: melee, damage 3, told "spits {target}"'
    seen = players_view(fight(f"{CAST}{own}\nturn\nBo uses Grave Word on Ana")._version.record)
    assert story(seen).startswith("Bo whispers a word to Ana, who")
    assert "spits" not in repr(seen.on_show)


def test_a_rules_file_can_have_phrases(combatlog):
    rules = '[weapons.sword]\ntold = ["carves {target}"]\n[shapes.crinos]\ntold = ["erupts"]\n'
    combatlog.write("ours.toml", rules)
    lines = (
        "character Wolf: werewolf\nturn\nAna attacks Bo with sword; took 1\nWolf shifts to crinos"
    )
    script = combatlog.write("a.fight", f"rules ours.toml\n{CAST}{lines}")
    printed = combatlog("recap", script).stdout
    assert re.search("Ana carves Bo.*Wolf erupts", printed)
    combatlog.write("ours.toml", rules.replace(" {target}", ""))
    assert "ours.toml:2: weapons.sword: a weapon's `told` needs" in combatlog.error("recap", script)


@pytest.mark.parametrize("name", SHIPPED)
def test_everything_in_the_rules_has_phrases(name):
    rules = load(name).rules
    assert rules.weapons.keys() <= sorts_of_weapons().keys()
    assert rules.forms.keys() <= power_words()["forms"].keys()
    for power in rules.power:
        phrases = power_words()["powers"][power]
        assert len(phrases) > 1
        assert {x for each in phrases for x in SLOT.findall(each)} <= {
            *("target", "target's", "their", "summoned")
        }


@pytest.mark.parametrize(
    "forms",
    [
        "fires fire firing",
        "flies fly flying",
        "puts put putting",
        "is are being",
        "frees free freeing",
    ],
)
def test_verbs(forms):
    verb, *others = forms.split()
    assert [plain_verb(verb), gerund(verb)] == others


def test_what_a_player_summons_is_a_mob_and_no_character_of_theirs():
    cy = "character Cy: Lasombra, side us, player Jo, Obtenebration 3"
    words = told("Cy uses Arms of the Abyss; roll 2s", cy)
    assert words == "Cy calls up two tentacles of shadow."


def test_a_note_after_go_follows_all_that_was_resolved():
    lines = (
        "initiative Ana = 12, Bo = 11\nBo kicks Ana; took 1\nAna kicks Bo; took 1\ngo\nnote Enough."
    )
    assert told(lines, view=players_view).endswith("Enough.")


def test_somebody_who_stays_hidden_breaks_no_cover():
    sniper = "character Cy: mortal, hidden, carries rifle"
    assert not re.search("cover|hiding", told("Cy shoots Ana, secret; took 2", sniper))
    assert re.search("cover|hiding", told("Cy shoots Ana; took 2", sniper))


@pytest.mark.parametrize(
    "head",
    ["Cy (she/her)", "Name: Cy, she/they", "Cy\nShe/Her", "Name: Cy\nPronouns: she/her/hers"],
)
def test_a_stat_block_gives_its_pronoun(combatlog, head):
    result = combatlog("import", "-", input=f"{head}\nMortal\nStrength 3, Dexterity 2")
    assert "character Cy: mortal, pronoun she" in result.stdout
    assert "passed over" not in result.output


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("character Cy: mortal, pronoun xe/xem", "has the pronouns she, he, they and it"),
        ("character Cy (she/her): mortal", "put `she/her` after the colon"),
        ('weapon hook: melee, told "the hook bites {target}"', "starts with a verb"),
        ('weapon hook: melee, told "hooks {target}", "Gaffs {target}."', "in small letters"),
    ],
)
def test_slips(line, cause):
    with pytest.raises(ScriptError, match=cause):
        told("", line)


def test_a_wound_is_told_though_no_phrase_of_the_tables_fits():
    pike = 'weapon pike: melee, told "puts {their} pike through {target}"'
    words = told("Ana attacks Bo with pike; took 1", pike)
    assert re.fullmatch(r"Ana (clips Bo with the pike|gets a glancing blow in on Bo)\.", words)


@pytest.mark.parametrize("sheet", ["Conscience 3", "Conscience 3, Humanity 7"])
@pytest.mark.parametrize(("roll", "is_sorry"), [("1s", True), ("fail", False), ("botch", False)])
def test_remorse_is_told_as_it_was_rolled(sheet, roll, is_sorry):
    words = told(f"Cy resists degeneration; roll {roll}", f"character Cy: vampire, {sheet}")
    assert ("no remorse" in words) != is_sorry
    assert ("cost" in words) == ("Humanity" in sheet and not is_sorry)


def test_a_failure_that_leaves_no_mark_is_no_success():
    words = told("Ana is frenzied\nturn\nAna resists frenzy; roll fail")
    assert not re.search("holds the Beast|on its chain", words)
    assert told("Bo ambushes Ana; roll fail; resist 2s") == "Bo fails to take Ana by surprise."


def test_a_wound_from_a_lingering_power_has_its_cause():
    cy = "character Cy: Tremere, side us, player Jo, Thaumaturgy 3"
    lines = "turn\nCy casts Lure of Flames 3 on Bo; roll 3s\nturn\nBo resists frenzy; roll 1s"
    record = players_view(fight(f"{CAST}{cy}\n{lines}")._version.record)
    upkeep = narrate(record)[-1].passages[-1]
    assert re.search(r"(grip of|from) Lure of Flames and is", upkeep.text)
    assert "Bo takes 2 aggravated from Cy's Lure of Flames 3" in upkeep.in_figures


ANSWERS = "In return|Hitting back|In answer"


def test_a_blow_answers_only_the_one_just_before_it():
    blow, answer = "Bo kicks Ana; took 1\n", "Ana kicks Bo; took 1"
    assert re.search(ANSWERS, told(blow + answer))
    assert not re.search(ANSWERS, told(f"{blow}Thug 1 kicks Thug 2; took 1\n{answer}"))


def test_nobody_is_killed_again():
    words = told("Ana kicks Bo; took 1\nturn\nAna kicks Bo; took 9 lethal")
    assert not re.search("Again|Once more", words)


def test_a_pronoun_is_not_used_if_it_would_fit_one_of_a_pair():
    sheets = "character Cy: werewolf, side us, she/her\ncharacter Di: werewolf, side us, she/her"
    sheets += "\ncharacter Ed: werewolf, side us, he/him"
    lines = "Cy shifts to hispo, rage\nDi shifts to crinos, rage\nEd shifts to crinos, rage\n"
    assert not re.search(r"(?i)\bshe\b", told(f"{lines}Cy bites Bo; took 1", sheets))


def test_the_tables_own_words_are_not_run_into_what_another_does():
    assert told('Ana acts "begs her to stop"\nBo surrenders') == (
        "Ana begs her to stop. Bo surrenders."
    )


def test_a_staking_that_fails_is_known_for_one():
    assert told("Bo stakes Ana; hit fail") == "Bo tries to stake Ana and misses."


def test_a_tackler_is_not_said_to_fall_beside_whoever_is_tackled():
    words = told("Ana tackles Bo; took 1\nthen Ana is prone\nthen Bo is prone")
    assert words.count("the ground") == 1


def test_a_note_that_ends_the_fight_is_its_last_word():
    order = "initiative Ana = 5, Bo = 11\nAna kicks Bo; took 1\nBo kicks Ana; took 1\nnote Enough."
    assert told(order, view=players_view).endswith("Enough.")
    assert not told(f"{order}\nturn\nBo hides").endswith("Enough.")


def test_a_first_name_will_do_after_then():
    words = told("Ana kicks Cy; took 1\nthen Cy is disarmed", "character Cy Young: mortal")
    assert "disarmed" in words


def test_healing_that_had_no_dice_says_so():
    lines = "Ana takes 5 lethal\nturn\nAna heals 1\nAna waits\nAna kicks Bo; took 1"
    record = fight(f"rules v20\n{CAST}turn\n{lines}")._version.record
    remarks = [x for chapter in narrate(record) for y in chapter.passages for x in y.remarks]
    assert "warning: Ana has no dice left for the roll to heal while acting" in remarks


def test_a_gain_is_not_told_as_a_harm():
    fed = 'Ana loses 5 blood\nCy loses 5 blood\nAna gains 3 blood, "fed"\nCy gains 1 blood, "fed"'
    assert told(fed, "character Cy: vampire") == "Ana and Cy take in fresh blood (fed)."


def test_a_thing_that_was_snatched_up_is_known_the_next_time():
    words = told("Ana attacks Bo with a chair; hit fail\nturn\n" * 6)
    assert (words.count("a chair"), "the chair" in words) == (1, True)


def test_a_surname_will_do_if_the_table_uses_it():
    lines = "Cy Young flees\nturn\nCy Young is dead"
    cy = "character Cy Young: mortal, side them"
    assert told(lines, cy).count("Cy Young") == 2
    assert told(f"{lines}\nnote Young is not missed.", cy).count("Cy Young") == 1


def test_a_blow_at_the_fallen_is_not_told_as_a_fresh_feat():
    assert told("Ana is staked\nturn\nBo kicks Ana; took 1").endswith(" for good measure.")


def test_one_who_misses_a_hold_is_not_counted_among_the_holders():
    assert "Two of" not in told("Thug 1 holds Ana; hit 3s\nThug 2 holds Ana; hit fail")


def test_what_is_summoned_needs_its_owners_name_only_beside_anothers():
    cast = "".join(f"character {x}: Lasombra, side us, Obtenebration 3\n" for x in ("Cy", "Di"))
    calls = [f"{x} uses Arms of the Abyss; roll 2s\n" for x in ("Cy", "Di")]
    blow = "turn\nCy's Tentacle 1 attacks Bo; hit fail"
    assert "One of the tentacles" in told(calls[0] + blow, cast)
    assert "One of Cy's tentacles" in told("".join(calls) + blow, cast)


def test_a_blow_with_its_own_reason_is_given_no_other():
    assert "wound" not in told('Bo kicks Ana; took 1\nturn\nAna kicks Bo, "for Eve"; took 1')


def test_a_werewolf_masters_rage_and_not_the_beast():
    words = told("Cy resists frenzy; roll fail", "character Cy: werewolf, she/her, Rage 3")
    assert "Beast" not in words


def test_a_wound_is_not_laid_to_an_earlier_power():
    powers = "power Hex: target is dazed\n"
    powers += "power Fuse: target is prone this turn; when it ends: target takes 1 lethal"
    assert (
        "Hex"
        not in told("Ana uses Hex on Bo\nturn\nAna uses Fuse on Bo", powers).partition("Fuse")[2]
    )


@pytest.mark.parametrize("before", ["", "Ana kicks Sedge; took 1 aggravated\n"])
@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("9 9 9 9 2", "rages back from death's door"),
        ("9 9 2 2 2", "clings to life by Rage alone"),
        ("2 2 2 2 2", "fails to rage back"),
    ],
)
def test_a_rage_roll_to_stay_alive_is_told(before, dice, words):
    blow = f"Ana attacks Sedge with kick; took: {8 if before else 9} aggravated; rage: {dice}"
    assert told(before + blow, "character Sedge: werewolf, Rage 5").count(words) == 1


def test_standing_up_to_rotschreck_is_told_once():
    text = told("Ana resists rotschreck; roll: 1s\nturn\nAna resists rotschreck; roll: 1s")
    assert text in ("Ana stands firm against Rötschreck.", "Ana masters the red fear.")
