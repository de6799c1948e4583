"""Viewers, the obfuscated, secret effects and nights."""

import os
import re
from random import Random

import pytest
from attrs import evolve

from combatlog import ScriptError
from combatlog.recap.formats.by_name import FORMATS
from combatlog.story.blow_by_blow import blow_by_blow
from combatlog.story.players import ALL_PLAYERS, ONLOOKER, Viewer
from combatlog.story.report import report
from combatlog_events.dice import Term
from combatlog_events.effects import Modifier
from combatlog_events.outcomes import EffectBegan, EffectEnded, Rolled
from tests import generated
from tests.support import fight, players_view

CAST = """
character Ana: vampire, player Sam, side us, at 1 1
character Bo: mortal, player Jo, side us
character Cy: mortal, player Kit, side rivals
character Nos: vampire, side them, at 5 5
"""


def seen(script, viewer=ALL_PLAYERS):
    return players_view(fight(CAST + script)._version.record, viewer)


def story(record):
    return [each.text for chapter in blow_by_blow(record) for each in chapter.told if each.text]


def test_what_follows_from_a_secret_action_is_shown_with_no_words():
    record = seen("""turn
        Nos uses "Command" on Ana, secret
        then Ana is prone, "kneel to me"
        then note She hears him in her head.
        note The lights flicker.""")
    assert story(record) == ["The lights flicker.", "Ana is prone."]


def test_a_condition_given_in_secret_is_hidden_unless_it_is_plain_to_see():
    record = seen("turn\nAna is cursed, secret\nAna is prone, secret\nturn\nAna is not cursed")
    assert story(record) == ["Ana is prone."]


SLIPS_AWAY = """turn
Nos attacks Ana; hit fail
Nos is obfuscated
turn
initiative Ana = 9, Nos = 12
Nos moves to 4 4
Nos takes 2 lethal
Ana aims
turn
Nos is not obfuscated
"""


def test_somebody_obfuscated_is_left_out_while_it_holds():
    record = seen(SLIPS_AWAY)
    away = record.through(2)
    assert list(report(away)["characters"]) == ["Ana", "Bo", "Cy"]
    assert "Nos" not in repr([x for x in (*away.inputs, *away.outcomes) if x.turn == 2])
    assert story(record)[1:] == [
        "Nos is obfuscated.",
        "Ana takes aim.",
        "Nos is no longer obfuscated.",
    ]
    nos = report(record)["characters"]["Nos"]
    assert (nos["position"], nos["damage"], nos["conditions"]) == ([4, 4], 2, [])


def test_somebody_who_lies_in_wait_is_never_named_until_they_show_themselves():
    record = seen("""Nos is obfuscated
        turn
        Nos acts "topples a shelf"
        then Bo takes 1 bashing, "the shelf"
        turn
        Nos is not obfuscated""")
    assert "nos" not in repr(record.through(1).outcomes + record.through(1).inputs[1:]).lower()
    assert story(record)[:2] == ["Bo takes 1 bashing and is bruised.", "Nos joins the fight."]


@pytest.mark.parametrize(
    ("viewer", "sees_ana", "sees_blood"),
    [
        (ALL_PLAYERS, True, True),
        (Viewer("sam"), True, True),
        (Viewer("Jo"), True, True),
        (Viewer("Kit"), False, True),
        (ONLOOKER, False, False),
    ],
)
def test_each_viewer(viewer, sees_ana, sees_blood):
    record = seen("turn\nAna aims\nturn\nAna is obfuscated", viewer)
    assert ("Ana" in record.state.characters) == sees_ana
    then = report(record.through(1))["characters"]
    assert (then["Ana"]["blood"] is not None, then["Nos"]["blood"]) == (sees_blood, None)


@pytest.mark.parametrize("bearer", ["Ana", "Nos"])
def test_an_effect_from_a_secret_line_keeps_its_size_and_loses_its_name(bearer):
    script = 'turn\nNos uses "Hex" on Ana, secret\nturn\nAna attacks Nos; hit 2 2'
    record = fight(CAST + script)._version.record
    less = Modifier(does="dice", amount=-1, against=bearer == "Nos")
    outcomes = []
    for event in record.outcomes:
        if isinstance(event, Rolled):
            event = evolve(event, pool_terms=(*event.pool_terms, Term("Hex", -1, "powers.Hex")))
        outcomes.append(event)
        if event.action == "1.nos.h1":
            outcomes.append(EffectBegan("1.nos.h1", bearer, "Hex", (less,), rule="powers.Hex"))
    outcomes.append(EffectEnded("2", bearer, "Hex", "1.nos.h1"))
    shown = players_view(evolve(record, outcomes=outcomes))
    assert "Hex" not in repr(shown.outcomes)
    assert shown.rolls[0].pool_terms[-1] == Term("something unseen", -1, "storyteller")


def test_somebody_hidden_in_one_fight_of_a_night_is_hidden_in_all(combatlog):
    night = (
        "session Night 1\ncharacter Boss: vampire\ncharacter {}\nturn\nBoss rolls Wits; roll 7 2"
    )
    for name, other in (("a", "Ana: mortal, player Sam"), ("b", "Cop: mortal")):
        combatlog("record", combatlog.write(f"{name}.fight", night.format(other)))
    alone = combatlog.json("show", "b", "--players")
    for shown in (alone, combatlog.json("recap", "--session", "night 1")["fights"][1]):
        assert [x["willpower"] for x in shown["characters"].values()] == [None, None]
        assert shown["rolls"][0]["dice"] is None
    for which in ((), ("b",), ("--session", "Night 1")):
        assert combatlog.json("luck", *which, "--players")["characters"] == {}


@pytest.mark.parametrize("typed", ["undo", 'Ana takes 1 lethal, "quince", secret'])
def test_a_revision_made_at_the_table_does_not_quote_its_line(combatlog, typed):
    combatlog("play", "a", input=f'{CAST}turn\nNos acts "quince", secret\n')
    combatlog("play", "a", input=typed)
    assert "quince" in combatlog.json("show", "a")["history"][0]["reason"]
    (revised,) = combatlog.json("show", "a", "--players")["history"]
    assert revised["reason"] == ("undo" if typed == "undo" else "entered late")


def test_a_settlement_that_lacks_dice_names_no_hidden_pool_and_no_secret_roll(combatlog):
    script = "turn\nAna attacks Nos; hit fail\nNos attacks Bo, secret; hit fail"
    combatlog("record", combatlog.write("a.fight", CAST + script))

    def error(roll, *options):
        return combatlog.error("settle", "a", roll, "--by", "Jo", "--dice", "4s", "so", *options)

    assert "Nos soak, 2 dice at 6" in error("1.ana.1.hit")
    assert "Ana damage, 5 dice at 6\n" in error("1.ana.1.hit", "--players")
    assert not error("1.ana.1.hit", "--players").count("Nos soak,")
    assert "1.nos" not in error("1.nos.h1.hit", "--players")
    assert "1.nos.h1.hit" in error("1.nos.h1.hti")
    assert "1.nos.h1.hit" not in error("1.nos.h1.hti", "--players")


def test_prompts_and_errors_in_play_go_through_the_filter(combatlog):
    lines = "turn\nNos attacks Bo\nCy rolls 9 dice, secret\ngo\n3\n1s\n1s\n1s\n1s\nundo\n"
    shown = combatlog("play", "a", "--players", input=CAST + lines, status=2)
    for prompt in ("Nos hit>", "Bo soak, 2 dice at 6>", "the Storyteller's roll>"):
        assert prompt in shown.stdout
    assert "9 dice" not in shown.output
    assert "pool of" not in shown.stderr


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("COMBATLOG_TEST_SEEDS", 8))))
def test_every_report_copes_with_whoever_comes_and_goes(combatlog, seed):
    random, lines = Random(seed), []
    for line in generated.script(seed, turns=4).replace(", player Sam", "").splitlines():
        lines.append(line + ", player Sam" * line.startswith("character Ana"))
        if (
            line.startswith(("Ana ", "Bo ", "turn")) and "throws" not in line
        ) and random.random() < 0.4:
            lines.append(random.choice(["Bo is obfuscated", "Bo is not obfuscated"]))
    script = combatlog.write("a.fight", "\n".join(lines))
    assert combatlog.json("show", script, "--players")["characters"]["Ana"]["player"] == "Sam"
    for form in FORMATS:
        combatlog("recap", script, "--format", form, "--rules", "basic", "--runs", 2)
    combatlog("replay", script, "--players", "--rules", "basic", "--runs", 2)
    combatlog("luck", script, "--players")
    assert combatlog("audit", script, "--players", status=None).exit_code in (0, 1)


def sheet(properties):
    return f"character Spy: mortal, side them, {properties}\n"


@pytest.mark.parametrize(
    "hides",
    [
        *(sheet(x) for x in ("hidden", "obfuscated", "condition hidden", "carries rifle, hidden")),
        *(sheet("Wits 3") + x for x in ("  Hidden: yes", "Spy is hidden", "Spy is lying in wait")),
        sheet("Wits 3") + "Spy uses Unseen Presence",
        "character Spy: mortal, side us, hidden",
    ],
)
def test_neither_days_nor_the_next_fight_name_somebody_who_was_never_met(combatlog, hides):
    first = combatlog.write("a.fight", f"{CAST}{hides}\na day passes\nturn\nSpy moves 1\nAna aims")
    second = combatlog.write("b.fight", "continues a\na day passes\nturn\nAna aims")
    combatlog("record", first, second)
    assert "Spy" not in combatlog("recap", "--all", "--json").stdout
    combatlog("record", combatlog.append(second, "\nturn\nSpy punches Ana; hit fail"))
    assert "Spy throws a punch at Ana" in combatlog("recap", "b").stdout


def test_a_sniper_who_shoots_in_secret_stays_hidden():
    shot = "turn\nSpy shoots Bo with rifle, secret; took 2 lethal\n"
    played = fight(f"{CAST}{sheet('hidden')}{shot}")
    assert played.report()["characters"]["Spy"]["conditions"] == ["hidden"]
    assert story(players_view(played._version.record)) == ["Bo takes 2 lethal and is hurt."]


@pytest.mark.parametrize(
    "line",
    [
        *("note secret: Vic did it", "note (secret) Vic did it", 'note "Secret: Vic did it"'),
        *(
            "note **secret:** Vic did it",
            "note Vic did it, secret",
            "note Vic did it [ST only]",
            "secret: Vic did it",
        ),
        *(
            "secret: Tremere",
            "Ana is secretly Vic",
            "Ana is Vic (secret)",
            'Bo says "Vic" secretly',
            'Bo whispers "Vic", in secret',
            *("Ana is cursed secret", "Nos hides secret", 'Nos says "now" secret'),
            *("note Vic did it, secret!", "note Vic did it (keep this secret)"),
        ),
        'Nos uses "Hex" on Ana, secret\nthen Ana is "Vic"',
    ],
)
def test_whatever_says_that_it_is_secret_is(line):
    played = fight(f"{CAST}turn\n{line}")
    assert story(played._version.record)
    assert story(players_view(played._version.record)) == []
    assert len(played.report()["characters"]) == 4


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("note secret doors line the hall", "`secret note …`"),
        ("character Spy (hidden): mortal", "put `hidden` after the colon"),
        ("character Spy: mortal, side them hidden", "a comma is missing"),
        ("character Spy: mortal, carries rifle hidden", "a comma is missing"),
        ("Nos uses Hex secret", ", secret`"),
        ("Nos uses Plan A secret!", ", secret`"),
        ("Nos says we met in secret", "`secret note Nos says"),
        ("note The prince is the killer secret", "`secret note …`"),
        ("note Vic did it secret!", "`secret note …`"),
        ("Ana is secretely cursed", ", secret`"),
        ("secret character Spy: mortal", "no line starts with 'secret'"),
    ],
)
def test_what_may_have_been_meant_as_a_secret_is_refused(line, cure):
    with pytest.raises(ScriptError, match=cure):
        fight(CAST + line)


@pytest.mark.parametrize(
    "use", ["Nos uses Arms of the Abyss, secret", "Nos is hidden\nNos uses Arms of the Abyss"]
)
def test_what_is_summoned_unseen_does_not_name_its_summoner(use):
    cast = "character Ana: vampire, player Sam\ncharacter Nos: vampire, Obtenebration 3\n"
    script = f"{cast}turn\n{use}; roll 2s\nturn\nTentacle 2 attacks Ana; hit fail"
    shown = fight(script).report(players=True)
    shown["characters"].pop("Nos", None)
    assert list(shown["characters"]) == ["Ana", "Tentacle 1", "Tentacle 2"]
    assert not re.search(r"(?i)\bnos\b", str(shown))


def test_a_gap_in_the_ids_is_closed_and_a_dispute_finds_its_roll(combatlog):
    lines = "Nos uses Unseen Presence\nturn\nNos rolls 2 dice; roll 1s\nNos attacks Ana; hit fail"
    combatlog("record", combatlog.write("a.fight", CAST + lines))
    assert [x["id"] for x in combatlog.json("show", "a", "--players")["rolls"]] == ["1.nos.1.hit"]
    shown = combatlog.json("dispute", "a", "1.nos.1.hit", "--by", "Sam", "cocked", "--players")
    assert shown["history"][0]["roll"] == "1.nos.1.hit"
    assert combatlog.json("show", "a")["history"][0]["roll"] == "1.nos.2.hit"


def test_a_rating_changed_in_secret_is_as_it_was_on_the_next_sheet(combatlog):
    first = combatlog.write("a.fight", f"{CAST}turn\nAna has Wits 5, secret")
    combatlog("record", first, combatlog.write("b.fight", "continues a"))
    export = combatlog.write("c.fight", combatlog("export", "b", "--format", "script").stdout)
    for name in ("b", export):
        sheets = (combatlog.json("sheet", name, *who) for who in ((), ("--players",)))
        assert [each["characters"]["Ana"]["traits"]["Wits"] for each in sheets] == [5, 2]


@pytest.mark.slow
def test_a_replay_shows_nobody_whom_the_real_fight_never_did(combatlog):
    lurker = sheet("hidden, Brawl 5") + 'turn\nSpy acts "trap"\nthen Bo takes 1 lethal\nAna aims'
    script = combatlog.write("a.fight", "seed quince\n" + CAST + lurker.replace("them", "spies"))
    for how in (("--finish", "--blows", "--runs", 9), ("--json",), ("--finish", "--json")):
        shown = combatlog("replay", script, "--players", "--rules", "basic", *how).output
        assert not re.search("(?i)spy|spies|quince", shown)


@pytest.mark.parametrize(
    "line",
    [
        "Ana rolls Perception + Alertness on Spy; roll fail",
        "Ana shoots Spy with pistol, blind; hit fail",
        "Ana shoots Spy with pistol, blind; hit 2s; damage 3s",
        "Ana attacks Spy\nBo rolls 1 dice; roll fail",
        "Ana uses Command on Spy; roll 1s",
        "Ana throws grenade at Spy, blind; hit 3s",
    ],
)
def test_aiming_at_somebody_hidden_does_not_name_them(line):
    record = seen(f"{sheet('hidden')}dice auto\nturn\n{line}")
    assert "spy" not in repr([record.inputs[1:], record.outcomes]).casefold()
    assert "unseen" in " ".join(story(record))


def test_ending_what_an_enemy_has_in_secret_is_like_ending_nothing():
    ending = "Ana ends Feral Claws on Nos, by right"
    secret = "Nos uses Feral Claws, secret\n"
    assert story(seen(f"turn\n{secret}{ending}")) == story(seen(f"turn\n{ending}"))


@pytest.mark.slow
def test_the_odds_do_not_show_how_strong_somebody_never_met_is(combatlog):
    def odds(traits):
        blow = "turn\nAna aims\nSpy shoots Ana with pistol, secret; took 1 bashing"
        script = combatlog.write("a.fight", CAST + sheet(f"hidden, {traits}") + blow)
        return combatlog.json("recap", script, "--odds")["fights"][0]["chances"]

    assert odds("Strength 1") == odds("Strength 5, Dexterity 5, Brawl 5, extra 9 bruised")


@pytest.mark.parametrize(
    "deed",
    ["{} shoots Bo with rifle, secret; hit 2s; damage 3s", "{} uses Arms of the Abyss; roll 1s"],
)
def test_neither_the_name_nor_the_place_of_somebody_never_met_shows(combatlog, deed):
    def shown(name, place):
        lurker = f"character {name}: vampire, side them, hidden, Obtenebration 3, at {place}\n"
        script = combatlog.write("a.fight", f"{CAST}{lurker}turn\n{deed.format(name)}")
        return combatlog.json("replay", script, "--players", "--rules", "second", "--finish")

    assert shown("Al", "7 7") == shown("Zed", "7 7")
    assert [7, 7] not in [
        x["position"] for x in shown("Al", "7 7")["original"]["characters"].values()
    ]


@pytest.mark.parametrize(
    "deed",
    [
        'says "I know your secret"',
        'is "in on the secret"',
        'uses "Dark Secret"',
        'acts "hides secret"',
    ],
)
def test_a_secret_may_be_spoken_of_in_the_open(deed):
    assert "secret" in " ".join(story(seen(f"turn\nNos {deed}"))).lower()


def test_a_villains_power_is_no_part_of_a_what_if_until_it_is_seen(combatlog):
    def shown(power):
        script = combatlog.write("a.fight", f"dice auto\n{power}{CAST}turn\nAna punches Nos")
        return combatlog.json("replay", script, "--players", "--rules", "revised", "--finish")

    assert shown("power Hexbolt: cost 1 blood; target takes 5 aggravated\n") == shown("")


@pytest.mark.slow
@pytest.mark.searches
def test_a_power_used_only_in_secret_stays_its_users_in_a_what_if(combatlog):
    power = "power Zap: cost 1 blood; target takes 3 lethal\n"
    script = combatlog.write("a.fight", f"dice auto\n{power}{CAST}turn\nNos uses Zap on Cy, secret")

    def blows(*options):
        return combatlog("replay", script, "--rules", "revised", "--finish", "--blows", *options)

    assert "Ana uses Zap" in blows().stdout
    assert "Ana spends 1 blood. Nos takes 3 lethal" not in " ".join(
        blows("--players").stdout.split()
    )


@pytest.mark.parametrize(
    "note", ["They keep it secret", "Vic tells her secret", "It was secret", '"A dark secret"']
)
def test_a_note_may_speak_of_a_secret(note):
    assert note.strip('"') in story(seen(f"turn\nnote {note}"))


def test_a_difficulty_does_not_show_that_a_hidden_trait_is_nothing():
    cast = "dice auto\ncharacter Mira: vampire, player Al, Dominate 1\ncharacter Dupe: mortal, "
    (roll,) = players_view(
        fight(f"{cast}Willpower 0\nturn\nMira uses Command on Dupe")._version.record
    ).rolls
    assert (roll.difficulty, roll.difficulty_terms, roll.dice) == (None, (), None)
