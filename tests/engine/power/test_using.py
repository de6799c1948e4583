"""How a `uses` line is read, a table's own powers, and a Storyteller's single effects."""

import pytest

from combatlog.chronicle.store.script_export import as_script
from combatlog.errors import CombatlogError, ScriptError
from combatlog.rules.checks import idle_phrases
from combatlog.rules.powers import phrase_faults
from combatlog.rules.ruleset import SHIPPED, load
from combatlog.story.blow_by_blow import blow_by_blow
from tests.engine import ring
from tests.engine.power.coven import ELDER, GAROU, GIFTS, POWERS, PUNCH, ends, play, warnings
from tests.support import fight, players_view, report, rolls

TABLE = """
    character Mira: vampire, Charisma 3, Intimidation 3, Presence 5, Protean 2
    character Thug: mortal, Brawl 2
    turn
    Thug attacks Mira; hit fail
    turn
"""
CHILL = """power Chill Touch: Necromancy 2; cost 1 blood
    roll Wits + Occult; difficulty target Stamina + 3
    target gets -successes dice for 2 turns
    3+ successes: unless target rolls Stamina at 7: target is prone"""


@pytest.mark.parametrize(
    "words", ["uses Dread Gaze", 'uses "dread gaze"', "casts Dread Gaze", "activates Presence 2"]
)
def test_a_power_is_found_however_it_is_named(words):
    assert play(f"Ana {words} on Bo; roll 3s").bo.status == "fled"


@pytest.mark.parametrize(
    ("line", "sheet"),
    [
        ("Ana uses Dread Gaze on Bo", "Presence 1"),
        ("Ana uses Resist Pain", ""),
        ("Ana uses Theft of Vitae on Bo", "Path of Blood 3"),
        ("Ana uses Feral Claws", "blood 0"),
        ("Ana uses Horrid Form", "generation 10"),
        ("Ana uses Majesty", "generation 14"),
    ],
)
def test_a_power_that_the_sheet_lacks_or_cannot_pay_for_stands_with_a_finding(line, sheet):
    play(line, ana=sheet, findings=["forbidden"])
    replay = fight(ring.script("v20", line, ana=f"{ELDER}, {sheet}")).replay(by_the_book=True)
    assert [each["actor"] for each in replay.report()["skipped"]] == ["Ana"]


def test_blood_can_be_put_toward_a_power_over_several_turns():
    bout = play(
        "Ana spends 1 blood on Horrid Form", "turn", "Ana uses Horrid Form", ana="generation 13"
    )
    assert (bout.ana.blood, ends(bout.ana)) == (8, {"Horrid Form": "for the scene"})


def test_a_misspelt_gift_on_a_sheet_is_warned_of():
    bout = ring.play("v20", ana="werewolf, knows Resit Pain and Sense Wyrm")
    assert warnings(bout) == ["no power 'Resit Pain': did you mean Resist Pain?"]


def test_a_discipline_with_no_path_listed_gives_any_of_its_paths():
    ring.play("v20", "Ana uses Theft of Vitae on Bo", ana="vampire, Thaumaturgy 4")


@pytest.mark.parametrize(
    ("line", "offer"),
    [("uses Dread Gaez on Thug", "Dread Gaze"), ("uses Presence on Thug", "Awe")],
)
def test_a_power_that_is_misspelt_or_left_open_is_asked_about(line, offer):
    with pytest.raises(ScriptError, match=f'`Mira uses "{offer}" on Thug`'):
        fight(f"{TABLE}    Mira {line}")


def test_a_power_that_lacks_its_target_is_a_label_with_a_warning():
    played = fight(f"{TABLE}    Mira uses Dread Gaze")
    told = played.report()
    assert "needs somebody" in told["warnings"][0]["message"]
    assert (told["characters"]["Mira"]["blood"], len(told["rolls"]), told["findings"]) == (
        10,
        1,
        [],
    )
    assert len(played.replay("revised").report()["rolls"]) == 1


def test_a_line_that_spells_out_its_cost_has_only_that():
    told = report(f"{TABLE}    Mira uses Majesty, blood 1")
    assert [told["characters"]["Mira"][key] for key in ("blood", "willpower", "effects")] == [
        9,
        5,
        [],
    ]


@pytest.mark.parametrize(
    ("lines", "owed"),
    [
        ("Mira uses Dread Gaze on Thug", "Mira roll, 6 dice at 5"),
        ("Mira uses Dread Gaze on Thug\nthen Thug is prone", "Mira roll, 6 dice at 5"),
        ("Mira uses Majesty\nturn\nThug attacks Mira; hit fail", "Thug courage, 3 dice"),
    ],
)
def test_a_powers_roll_and_its_targets_are_owed_like_any_other(lines, owed):
    with pytest.raises(CombatlogError, match=f"a roll is owed: {owed}"):
        fight(TABLE + lines)


def test_then_lines_add_to_what_a_power_does():
    rolled = play("Ana uses Command on Bo; roll 2s", "then Bo is prone")
    assert rolled.bo.conditions == ["commanded", "prone"]
    clawed = play("Ana uses Feral Claws", "then Bo is prone")
    assert (clawed.ana.blood, clawed.bo.conditions) == (14, ["prone"])


def test_a_power_that_wounds_leave_no_dice_for_verifies(combatlog):
    sheets = "character Mira: Toreador, Presence 2, wounds 6 lethal\ncharacter Thug: mortal"
    script = f"dice auto\n{sheets}\nturn\nMira uses Dread Gaze on Thug"
    combatlog("record", combatlog.write("gaze.fight", script))
    assert combatlog.json("verify")["fights"][0]["notes"] == []


def test_a_then_line_counts_each_targets_successes():
    use = 'Ana uses "Hex" on Bo and Cy: Wits + Occult against Willpower'
    use += "; roll 4s; resist Bo: 1s; resist Cy: 3s"
    follow = (
        "then Bo takes successes lethal",
        "then Cy loses successes willpower",
        "then Cy gets -successes dice",
    )
    bout = play(use, *follow, "turn", "Cy attacks Ana")
    assert (bout.bo.lethal, bout.cy.willpower, bout.pools("Cy hit")) == (3, 4, [5])


def test_a_script_defines_its_own_power():
    bout = play(
        *("Ana uses Chill Touch on Bo; roll 3s; stamina fail", *("turn", PUNCH) * 3),
        downtime=[CHILL],
        ana="Necromancy 2",
    )
    assert (bout.asked("Ana roll"), bout.pools("Bo hit")) == ([(5, 6)], [3, 3, 6])
    assert (bout.bo.conditions, bout.ana.blood) == (["prone"], 14)


def test_house_rules_define_a_power_and_change_one(combatlog):
    house = """
        power."Dread Gaze".difficulty = 4
        [power.Bellow]
        effects = ["target is prone"]
    """
    combatlog.write("house.toml", house)
    lines = "Mira uses Dread Gaze on Thug; roll 1s\n    Thug uses Bellow on Mira"
    told = combatlog.json(
        "show", combatlog.write("a.fight", f"    rules house.toml{TABLE}    {lines}")
    )
    assert (told["rolls"][1]["difficulty"], told["characters"]["Mira"]["conditions"]) == (
        4,
        ["prone"],
    )


def test_a_set_line_changes_a_power_in_any_letter_case():
    assert play("set power.awe.difficulty 9", "Ana uses Awe on Bo").asked("Ana roll") == [(6, 9)]


def test_a_bad_phrase_in_house_rules_names_its_line(combatlog):
    combatlog.write("house.toml", '[power.Bellow]\nlevel = 1\neffects = ["target falls over"]')
    assert "house.toml:3: power.Bellow: no effect 'falls over'" in combatlog.error(
        "rules", "show", "house.toml"
    )


@pytest.mark.parametrize(
    ("effect", "asked"),
    [
        ("gets -1 dice for the scene", [(5, 6), (3, 6)] * 3),
        ("gets a die less", [(5, 6), (3, 6)] * 3),
        ("gets soak difficulty -2 for two turns", [(6, 6), (3, 4)] * 2 + [(6, 6), (3, 6)]),
        ("gets difficulty 4 on soak this turn", [(6, 6), (3, 4)] + [(6, 6), (3, 6)] * 2),
        ("gets +2 Stamina next turn", [(6, 6), (3, 6), (6, 6), (5, 6), (6, 6), (3, 6)]),
        ("cannot attack for 2 turns", [(3, 6), (3, 6), (6, 6), (3, 6)]),
    ],
)
def test_a_storyteller_gives_one_effect(effect, asked):
    turn = ("Bo attacks Cy", "Bo takes 1 bashing, soakable; soak 1s")
    told = play(f"Bo {effect}", *turn, "turn", *turn, "turn", *turn).report
    assert [
        (x["pool"], x["difficulty"]) for x in rolls(told, "Bo") if x["purpose"] != "damage"
    ] == asked


def test_a_reason_names_the_effect_and_ends_it():
    given = 'Bo gets -1 dice, "smoke"'
    assert play(given).bo.effects == [
        {"source": "smoke", "by": None, "does": ["-1 die"], "end": "for the scene", "until": None}
    ]
    assert play(given, "turn", "Bo ends smoke", PUNCH).pools("Bo hit") == [6]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Bo gets -1 dice on sok", "did you mean soak?"),
        ("Bo gets +1 Strenght", "did you mean Strength?"),
        ("Bo gets -1 dice for ages", "nothing lasts for 'ages'"),
        ("Bo gets 2 bonuses", "no effect"),
        ("Bo takes successes lethal", "only a `then` line"),
        ("power Loop: user ends it", "needs a trigger"),
        ("power Loop: when it ends: user ends it", "cannot follow"),
        ("power Dear: cost lots", "is no cost"),
        ("power Swarm: user summons 2 bees", "no creature called 'bees'"),
    ],
)
def test_a_phrase_that_cannot_be_read_is_refused(line, cause):
    with pytest.raises(CombatlogError, match=cause.replace("?", r"\?")):
        play(line)


def test_every_shipped_phrase_reads_and_names_real_things():
    for name in SHIPPED:
        ruleset = load(name)
        for table in ("power", "disciplines", "shapes", "creatures"):
            for row in ruleset.tree[table].values():
                assert list(phrase_faults(row)) == []
        assert list(idle_phrases(ruleset.tree, {}, ruleset.rules)) == []
        assert ruleset.rules.power.keys() == POWERS.keys()


@pytest.mark.slow
@pytest.mark.parametrize("name", [*POWERS, "Chill Touch"])
def test_a_power_survives_recording_export_replay_and_the_players_view(combatlog, name):
    brawl = ("Bo attacks Ana", "Ana attacks Bo with claws", "Cy shoots Ana with carbine", "turn")
    sheet = GAROU if name in (*GIFTS, "Delirium") else f"{ELDER}, Brujah, Necromancy 2"
    lines = (f'Ana uses "{name}" on Bo', "turn", *brawl * 3)
    cast = {"bo": "vampire, player Sam", "cy": "player Kit", "downtime": [CHILL]}
    combatlog.write("a.fight", ring.script("v20", *lines, ana=sheet, **cast))
    stored = combatlog.json("record", "a.fight")
    combatlog("verify", "a")
    exported = fight(combatlog("export", "a", "--format", "script").stdout)
    assert [exported.report()[key] for key in ("characters", "rolls")] == [
        stored["characters"],
        stored["rolls"],
    ]
    assert as_script(exported._version.record).count(name) >= 1
    for rules in SHIPPED:
        replay = exported.replay(rules)
        assert not any("only a label" in each["message"] for each in replay.report()["warnings"])
        assert blow_by_blow(players_view(replay._version.record))
    seen = combatlog.json("show", "a", "--players")["characters"].get("Ana")
    assert seen is None or (seen["effects"], seen["blood"]) == ([], None)
    assert "<html" in combatlog("recap", "a", "--format", "html").stdout
