"""What the phrases of a house rule do, and which of them are refused."""

import json

import pytest

from combatlog.errors import ScriptError
from combatlog.rules.ruleset import Ruleset, load
from tests.engine.ring import blow, marks, play, script
from tests.support import fight, players_view, report

PUNCH, MISS = "Ana punches Bo", "Ana punches Bo; hit fail"


def rule(*effects):
    return f"set rule.ours.effects {json.dumps(effects)}"


def only_mistake(folder, text):
    file = folder / "ours.toml"
    file.write_text(text)
    with pytest.raises(ScriptError) as refused:
        load(str(file))
    (mistake,) = refused.value.mistakes
    return mistake


def under(effect, *lines, rules="v20", **more):
    return play(rules, rule(*([effect] if isinstance(effect, str) else effect)), *lines, **more)


@pytest.mark.parametrize(
    ("sum_", "dice"),
    [
        ("(Strength + 2)", 5),
        ("(Str+2)", 5),
        ("(2 x Wits - Perception)", 4),
        ("(Wits x 2)", 6),
        ("(half (Strength + Dexterity) rounded up)", 4),
        ("(half (Strength + Dexterity))", 3),
        ("(Athletics divided by 3, rounded up)", 2),
        ("(Dodge or Athletics)", 5),
        ("(Occult else Brawl)", 2),
        ("(Athletics at least 1 at most 4)", 4),
        ("(1 + 2 if target is mortal + 4 if Wits > 3)", 3),
        ("target Stamina", 3),
        ("(Armour + 1)", 3),
        ("(armour penalty + wound penalty + wounds)", 4),
        ("current Willpower", 5),
        ("Plating", 7),
        ("(60 + 60)", 120),
    ],
)
def test_sums(sum_, dice):
    sheet = "wears class 2, wounds 2 bashing, Plating 7"
    assert under(f"user rolls {sum_} dice on hit", MISS, ana=sheet).pools("Ana hit") == [dice]


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("user is vampire or mortal", True),
        ("user is a vampire", False),
        ("user is vampire or Wits is at least 3", True),
        ("target is not prone and Wits > 3 or Strength = 3", True),
        ("it is unarmed", True),
        ("it is called shot", False),
        ("user is player", False),
    ],
)
def test_tests(test, holds):
    assert under(f"if {test}: user gets +1 dice", MISS).pools("Ana hit") == [6 + holds]


def test_a_pool_can_differ_for_one_weapon():
    lines = ("Ana attacks Bo with axe; hit fail", "turn", "Ana attacks Bo with sword; hit fail")
    assert under("user rolls Wits + Melee on hit with axe", *lines).pools("Ana hit") == [6, 7]


def test_a_split_is_cut_from_the_pools_as_the_rules_have_them():
    lines = (MISS, "Ana attacks Bo with sword; hit fail")
    assert under("user gets -3 dice on hit with sword", *lines).pools("Ana hit") == [2, 2]


def test_a_weapon_is_touched_by_any_of_its_names():
    def pools(name):
        return play("v20", "Ana shifts to crinos", blow(0, f"with {name}"), ana="werewolf").pools(
            "Ana damage"
        )

    assert pools("claw") == pools("claws")


@pytest.mark.parametrize("on", ["dodge with hand-to-hand", "defence against unarmed"])
def test_a_defence_knows_what_it_is_against(on):
    lines = (f"{PUNCH}; hit 1s; dodge 1s", "turn", "Ana shoots Bo with carbine; hit 1s; dodge 1s")
    assert under(f"user gets +2 dice on {on}", *lines).pools("Bo dodge") == [11, 9]
    assert play("v20", f"Bo gets +2 dice on {on}", *lines).pools("Bo dodge") == [11, 9]


def test_a_limit_holds_after_willpower_has_bought_dice():
    lines = ("set dice.willpower_dice 3", f"{PUNCH}, willpower; hit fail")
    assert under("user gets at most 7 dice", *lines).pools("Ana hit") == [7]


def test_counting():
    faces = f"{PUNCH}; hit 10 7 1 1 2 2"
    assert under("user ignores ones on hit", f"{faces}; damage fail").results("Ana hit") == [2]
    assert under("user never botches", f"{PUNCH}; hit 1 2 2 2 2 2").results("Ana hit") == [0]
    capped = under("user gets at most 1 success on hit", f"{PUNCH}; hit 9 9 9 2 2 2; damage fail")
    assert capped.results("Ana hit") == [1]


def test_a_least_result_holds_of_one_that_was_written_as_a_result():
    bout = under("user gets at least 1 success on damage", f"{PUNCH}; hit 1s; damage fail; soak 0s")
    assert marks(bout.bo) == (1, 0, 0)


def test_an_attack_and_a_defence_need_no_roll():
    scores = ("user scores (half pool) on hit", "user scores 2 on dodge")
    bout = under(scores, "Bo dodges", f"{PUNCH}; damage 1s; soak fail")
    assert (bout.pools("Ana hit"), bout.pools("Ana damage"), marks(bout.bo)) == ([], [3], (1, 0, 0))


@pytest.mark.parametrize(
    ("effect", "line", "skipped"),
    [
        ("user cannot attack with kick", "Ana kicks Bo", ["Ana"]),
        ("user cannot attack with kick", MISS, []),
        ("user cannot dodge against gun", "Ana shoots Bo with carbine; hit 1s", ["Bo"]),
        ("if wounds > 0: user cannot run", "Ana runs 3", ["Ana"]),
        ("if target is mortal: user cannot attack", PUNCH, ["Ana"]),
        ("user cannot aim", "Ana aims", ["Ana"]),
    ],
)
def test_forbidding(effect, line, skipped):
    assert under(effect, "Bo dodges", line, ana="wounds 1 bashing").skipped == skipped


def test_what_is_forbidden_from_the_start_takes_no_share():
    assert under("user cannot defend", "Ana dodges", MISS).pools("Ana hit") == [6]


def test_wounds():
    assert marks(under("user takes (levels at most 2) levels", blow(3)).bo) == (2, 0, 0)
    by_sword = under(
        "user takes (levels + 1) levels from lethal",
        blow(1),
        "Ana attacks Bo with sword; hit 1s; damage 1s",
    )
    assert marks(by_sword.bo) == (1, 2, 0)
    assert marks(under("user gets lethal on punch", blow(2).replace("; soak fail", "")).bo)[1] == 2


@pytest.mark.parametrize(
    ("change", "levels"), [("+1", 4), ("-1", 2), ("-(Stamina + 1)", 0), ("1", 1)]
)
def test_a_sign_adds_to_a_wound(change, levels):
    bout = under(f"user takes {change} levels from sword", blow(3, "with sword"), bo="vampire")
    assert bout.bo.lethal == levels


def test_a_harm_can_be_soaked_with_stamina():
    bout = under("user soaks lethal with Stamina", blow(3, "with sword"))
    assert bout.pools("Bo soak") == [3]


@pytest.mark.parametrize(
    ("effect", "levels"),
    [
        ("user gets at most 2 dice on damage", 2),
        ("user gets at least 5 successes on damage", 5),
        ("user scores (hit + 2) on damage", 3),
        ("user scores (half pool) on damage", 3),
    ],
)
def test_limits_hold_where_damage_is_not_rolled(effect, levels):
    lines = "Bo does not dodge", "Ana attacks Bo with sword; hit 1s; soak fail"
    assert under(effect, *lines, rules="gatherings").bo.lethal == levels


def test_what_a_hit_roll_sets_off_comes_before_the_damage():
    effect = "on a success on hit: user gets +2 dice on damage this turn"
    assert under(effect, blow(0, "with sword")).pools("Ana damage") == [7]


def test_blood_does_not_buy_a_power_whose_needs_are_not_met():
    power = [
        'set power.Fortitude.cost "1 blood"',
        "set power.Fortitude.time reflexive",
        'set power.Fortitude.needs ["user is prone"]',
        'set power.Fortitude.effects ["user gets +1 Hurt for the scene"]',
    ]
    line = "Ana spends 1 blood on Fortitude"
    play("v20", *power, line, ana="vampire, Fortitude 1", findings=["forbidden"])


def test_a_wound_that_is_written_with_its_kind_keeps_it():
    turned = "user takes lethal as bashing"
    assert marks(under(turned, "Ana attacks Bo with sword; took 2").bo) == (2, 0, 0)
    assert marks(under(turned, "Ana attacks Bo with sword; took 2 lethal").bo) == (0, 2, 0)


def test_prices_and_allowances():
    garou, rage = "werewolf, Rage 6", [f"{PUNCH}, rage"] * 2
    assert under("user buys 1 action with Rage", *rage, ana=garou).skipped == ["Ana"]
    assert under("user pays (2 x number) Rage for actions", *rage, ana=garou).ana.rage == 2
    assert under("user gets 1 extra action", *[f"{PUNCH}, extra"] * 2).skipped == ["Ana"]
    aborts = ("Bo aborts to dodge", f"{PUNCH}; hit 1s; dodge 1s")
    assert under("user pays 2 Willpower for aborting", *aborts).bo.willpower == 3
    paces = ("user walks Dexterity", "user runs (usual + 1)")
    assert under(paces, "Ana moves 4", "Bo moves 5", "Cy runs 50").skipped == ["Bo"]


def test_healing_goes_as_far_as_the_blood_does():
    bout = play(
        "v20",
        "house two-bashing-for-a-point",
        "Ana heals 3",
        ana="vampire, generation 8, wounds 2 bashing 1 lethal",
    )
    assert (marks(bout.ana), bout.ana.blood) == ((0, 0, 0), 13)
    with pytest.raises(ScriptError):
        play("v20", "house two-bashing-for-a-point", "Ana spends 2 blood to heal", ana="vampire")


def test_things_that_happen():
    effects = (
        "on a hit with hand-to-hand: if levels >= 2: target is prone",
        "on a botch on hit: user is off balance",
        "if user is werewolf: each turn: user recovers 1",
    )
    bout = under(effects, blow(2), "Cy punches Ana; hit botch", cy="werewolf, wounds 2 lethal")
    assert (bout.bo.conditions, bout.cy.conditions) == (["prone"], ["off balance"])
    assert marks(bout.cy) == (0, 1, 0)


GAROU = "werewolf, breed metis, Rage 1/10"


@pytest.mark.parametrize(
    ("trigger", "lines", "times"),
    [
        ("when hit with lethal", [blow(1), "Ana attacks Bo with sword; hit 1s; damage 0s"], 1),
        ("when attacked with weapon", [MISS, "Ana attacks Bo with sword; hit fail"], 1),
        ("when hit: if it is bashing", [blow(1)], 1),
        ("when wounded with lethal or aggravated", ["Bo takes 1 lethal", "Bo takes 1 bashing"], 1),
        ("on a botch on Athletics", ["Bo rolls Dexterity + Athletics; roll botch"], 1),
        ("on a botch on any roll", [f"{blow(0, 'with sweep')}; resist botch"], 1),
        ("on a failure on hit", ["Bo punches Cy; hit fail", "Bo punches Cy; hit botch"], 2),
        ("on a success on dodge: if successes > 1", [f"{PUNCH}; hit 1s; dodge 2s"], 1),
        ("on becoming prone", ["Bo is prone", "Bo is prone"], 1),
        ("on shifting to crinos or hispo", ["Bo shifts to glabro", "Bo shifts to crinos"], 1),
        ("once a scene: when wounded", ["Bo takes 1 lethal", "turn", "Bo takes 1 lethal"], 1),
        ("when wounded: once a turn", [*["Bo takes 1 lethal"] * 2, "turn", "Bo takes 1 lethal"], 2),
        ("when an ally is wounded", ["Cy takes 1 lethal", "Ana takes 1 lethal"], 1),
        ("when an ally becomes dead", ["Cy takes 9 lethal"], 1),
    ],
)
def test_triggers(trigger, lines, times):
    cast = {"bo": f"{GAROU}, side pack", "cy": "side pack"}
    assert under(f"{trigger}: user gains 1 rage", *lines, **cast).bo.rage == 1 + times


def test_one_rules_phrases_share_a_roll():
    test = "on becoming prone: {} user rolls Wits at 6: user is {}"
    effects = test.format("if", "calm"), test.format("unless", "dazed")
    bout = under(effects, "Bo is prone")
    assert len(bout.rolls("Bo roll")) == 1
    assert len({"calm", "dazed"} & set(bout.bo.conditions)) == 1


def test_rules_that_set_each_other_off_come_to_an_end():
    assert marks(under("when wounded: user takes 1 bashing", "Bo takes 1 lethal").bo) == (4, 1, 0)


def test_any_deed_can_have_a_price():
    effect = "unless user is frenzied: user pays 1 Rage for shifting to crinos"
    bout = under(effect, *(f"Bo shifts to {x}" for x in ("crinos", "homid", "crinos")), bo=GAROU)
    assert (bout.bo.rage, bout.skipped) == (0, ["Bo"])
    parried = under("user pays 1 Willpower to parry", f"{PUNCH}; hit 1s; parry 1s")
    assert parried.bo.willpower == 4


def test_a_form_is_not_a_breed():
    lines = (MISS, "turn", "Ana shifts to glabro", MISS)
    effects = (
        "if user is in homid form: user gets +2 dice",
        "if user is born homid: user gets +1 dice",
    )
    assert under(effects, *lines, ana="werewolf, breed homid").pools("Ana hit") == [9, 7]


def test_a_sort_of_weapon_and_a_list_of_them():
    lines = [
        x
        for gun in ("heavy pistol", "rifle", "carbine")
        for x in (f"Ana shoots Bo with {gun}; hit fail", "turn")
    ]
    assert under("user gets +1 dice on attack with pistol or rifle", *lines).pools("Ana hit") == [
        9,
        9,
        8,
    ]


def test_a_replay_gives_free_dodges_only_to_those_who_never_had_them():
    def dodges(*header, **changes):
        played = fight(script("v20", *header, blow(1)))
        return [x["purpose"] for x in played.replay(**changes).report()["rolls"]].count("dodge")

    assert dodges(house=["free-dodges"]) == 1
    assert dodges("house free-dodges", settings={"wounds.stun": False}) == 0


class TestPowers:
    def test_a_passive_sum_keeps_up(self):
        power = "power Hide: passive; passive: user gets +Stamina dice on soak for good"
        lines = (blow(1), "turn", "Bo spends 1 blood on Stamina", blow(1))
        assert play("v20", power, *lines, bo="vampire").pools("Bo soak") == [6, 8]

    def test_one_that_feeds_on_itself_does_not_soar(self):
        power = "power Bulk: passive; passive: user gets +Strength Strength for good"
        assert play("v20", power, blow(0), "turn", blow(0)).pools("Ana damage") == [6, 6]

    def test_automatic_soak_needs_no_dice(self):
        lines = ("Bo gets +2 successes on soak", "Ana attacks Bo with sword; hit 1s; damage 3s")
        assert marks(play("v20", *lines).bo) == (0, 1, 0)

    def test_a_storyteller_can_lend_boxes(self):
        assert play("v20", "Bo gets +2 Bruised").bo.boxes == 9


def test_a_rule_is_a_named_term_and_is_not_narrated(combatlog):
    text = script("v20", "house armour-subtracts", blow(3), bo="wears class 2")
    file = combatlog.write("a.fight", text)
    assert "armour-subtracts" not in combatlog("show", file).stdout
    evidence = combatlog.json("audit", file, "1.ana.1.soak")
    (term,) = evidence["bonus_terms"]
    assert (term["label"], term["value"]) == ("armour-subtracts", 2)
    assert "Each point of armour takes away a level" in term["rule"]


def test_so_it_is_where_there_is_no_roll(combatlog):
    line = "Ana attacks Bo with sword; hit 1s; damage 3s"
    file = combatlog.write(
        "a.fight", script("v20", "house armour-subtracts", line, bo="wears class 2")
    )
    (term,) = combatlog.json("audit", file, "1.ana.1.damage")["wound_terms"]
    assert (term["label"], term["value"]) == ("armour-subtracts", -2)


@pytest.mark.parametrize(
    "name",
    ["static-defence", "damage-less-soak", "armour-subtracts", "stamina-sets-damage-difficulty"],
)
@pytest.mark.parametrize("rules", ["v20", "gatherings"])
def test_no_rule_shows_the_players_a_hidden_sheet(name, rules):
    def seen(sheet):
        line = f"{PUNCH}; hit 1s; took 1"
        record = fight(script(rules, f"house {name}", line, ana="player Sam", bo=sheet))
        return players_view(record._version.record).outcomes

    assert seen("Stamina 1, Athletics 0") == seen("Stamina 4, Athletics 3, wears class 1")


def test_nor_do_the_boxes_that_a_rule_lends():
    def seen(sheet):
        lines = rule("user gets +Stamina Bruised"), "Bo takes 1 bashing, unsoakable"
        return players_view(
            fight(script("v20", *lines, ana="player Sam", bo=sheet))._version.record
        )

    assert seen("Stamina 1").outcomes == seen("Stamina 4").outcomes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('house = ["free-dodges"]', "move it above"),
        ('effect = ["user walks 2"]', "write `effects`"),
    ],
)
def test_a_slip_under_a_heading_is_named(tmp_path, text, cause):
    mistake = only_mistake(tmp_path, f'[rule.ours]\nabout = "Ours"\n{text}\n')
    assert (mistake.line, cause in mistake.cause) == (3, True), mistake.cause


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        ("user gets +1 dice on sword", "say which roll"),
        ("user gets +1 dice on initiative with sword", "no roll is"),
        ("user gets +1 dice on dodgge", "did you mean"),
        ("user gets +hit dice on hit", "no `hit` to count on hit"),
        ("user gets +target Wits dice on initiative", "has no target"),
        ("user gets +Damage dice", "is no trait"),
        ("user gets +Stanima dice", "did you mean Stamina"),
        ("user gets +successes dice", "no `successes`"),
        ("user gets +(Wits + 1 dice", "no effect"),
        ("user gets +1 dice for 2 turns", "always holds"),
        ("user gets +1 Strength", "only a power"),
        ("target gets -1 dice", "befalls `user`"),
        ("user is prone", "say when"),
        ("if user is vampier: user gets +1 dice", "did you mean vampire"),
        ("if user is blessed: user gets +1 dice", "a condition of your own"),
        ("if user rolls Wits at 6: user gets +1 dice", "after a trigger"),
        ("if user is homid: user gets +1 dice", "`in homid form` or `born homid`"),
        ("if it is lethal: user gets +1 dice on hit", "no such roll is ever"),
        ("user gets +1 dice on hit against vampire", "if target is vampire"),
        ("on a botch on soak: user is prone", "cannot botch"),
        ("when wounded with sword: user is prone", "choose from bashing"),
        ("each turn with sword: user is prone", "cannot be narrowed"),
        ("when scared: user is prone", "when wounded"),
        ("user pays a lot", "the nearest is"),
        ("botch: user is prone", "no roll of its own"),
        ("if wounds > 2: user ignores wounds", "not on `wounds`"),
        ("user walks target Dexterity", "no target"),
        ("user rolls Dexterity + Archery else Athletics on hit", "`rolls (SUM) dice`"),
        ("user rolls Wits plus Melee on parry", "`rolls (SUM) dice`"),
        ("user gets +(Blood Pool) dice", "`current blood`"),
        ("user gets +(Double Strength) dice", "is no trait"),
        ("user gets +(weapon damage) dice on hit", "no `weapon damage` to count on hit"),
        ("if it is hand-to-hand: user gets 1 free dodge", "no roll in mind"),
        ("each turn: target loses 1 blood", "no target"),
        ("on shifting: target is prone", "no target"),
        ("on a hit: user gets +2 dice on damage", "after the wound"),
        ("user gets +1 dice on Celerity", "is not rolled"),
        ("if user is in crinos form: user gets +2 Bruised", "as a character enters"),
        ("if user is wounded: user gets +1 dice", "`wounds > 0`"),
        ("if user is Garou: user gets +1 dice", "`werewolf`"),
    ],
)
def test_a_rule_that_cannot_work_is_an_error_at_its_line(tmp_path, effect, cause):
    text = f'[rule.ours]\neffects = [\n"user gets +1 dice",\n"{effect}",\n]\n'
    mistake = only_mistake(tmp_path, text)
    assert (mistake.line, cause in mistake.cause) == (4, True), mistake.cause


@pytest.mark.parametrize(
    "phrase",
    ["user rerolls tens", "user gets +2 Armour", "user gets +hit dice", "user gets +pool dice"],
)
def test_so_is_a_power(phrase):
    with pytest.raises(ScriptError):
        report(f"power Hex: {phrase}")


def test_but_stored_rules_open_whatever_they_say():
    tree = load("v20").tree
    tree = {**tree, "power": {"Hex": {"effects": ["user gets +2 Armour", "user gets +hit dice"]}}}
    assert Ruleset("old", "v20", tree).rules.power["Hex"].effects


def test_a_powers_test_sees_the_condition_that_a_phrase_above_it_gave():
    hex_ = "power Hex: target is prone for the scene; if target is prone: target loses 1 willpower"
    bout = play("v20", hex_, "Ana uses Hex on Bo", "Ana uses Hex on Cy", ana="knows Hex")
    assert bout.bo.willpower == bout.ana.willpower - 1


def test_ignoring_wounds_can_be_forbidden():
    effect = "if user is werewolf: user cannot ignore wounds"
    bout = under(effect, "Ana ignores wounds", "Bo ignores wounds", ana="werewolf")
    assert (bout.skipped, bout.ana.willpower - bout.bo.willpower) == (["Ana"], 1)


def test_one_who_cannot_act_can_still_ignore_wounds():
    assert under("user cannot act", "Ana ignores wounds").skipped == []
