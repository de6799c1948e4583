"""Fire, sunlight, special rounds, True Faith and ambushes."""

import pytest

from combatlog.errors import ScriptError
from combatlog.rules.ruleset import SHIPPED
from tests.engine.ring import marks, play, script
from tests.support import report

KINDRED = "vampire, Fortitude 2, Courage 4, wears class 3"
BRAVE = "Bo endures; soak fail; courage 1s"

every_ruleset = pytest.mark.parametrize("rules", SHIPPED)


@every_ruleset
@pytest.mark.parametrize(
    ("line", "levels", "heat"),
    [
        ("is on fire", 1, 5),
        ("is on fire, size 2, difficulty 9", 2, 9),
        ("is engulfed in flames", 3, 5),
        ("is in sunlight", 3, 10),
        ("is in the sun, size 1, heat 3", 1, 3),
    ],
)
def test_what_burns_does_so_by_its_size_and_heat_past_armour(rules, line, levels, heat):
    bout = play(rules, f"Bo {line}", BRAVE, bo=KINDRED)
    dice = 5 if rules == "gatherings" else 2
    assert (marks(bout.bo), bout.asked("Bo soak")) == ((0, 0, levels), [(dice, heat)])


@pytest.mark.parametrize(
    ("line", "difficulty"), [("on fire", 7), ("in sunlight, size 1", 8), ("in the sun, heat 3", 7)]
)
def test_each_success_of_courage_buys_a_turn_of_it(line, difficulty):
    bout = play("v20", f"Bo is {line}", BRAVE, "turn", BRAVE, bo=KINDRED)
    assert bout.difficulties("Bo courage") == [difficulty] * 2


def test_five_of_them_are_enough_for_good():
    calm = "Bo endures; soak 1s"
    lines = "Bo is on fire", f"{calm}; courage 4s", *["turn", calm] * 4, "courage 1s"
    assert len(play("v20", *lines, *["turn", calm] * 3, bo=KINDRED).rolls("Bo courage")) == 2


@pytest.mark.parametrize(
    ("words", "heat"),
    [
        ("is in sunlight through a window", 7),
        ("is caught in the sun, cloudy", 9),
        ("is in sunlight, wrapped up", 5),
        ("is in the twilight", 3),
    ],
)
def test_the_light_can_be_described(words, heat):
    assert play("v20", f"Bo {words}", BRAVE, bo=KINDRED).difficulties("Bo soak") == [heat]


@pytest.mark.parametrize(
    "dice", ["; soak: 1s; courage: 2s", "\nsoak: 1s\ncourage: 2s", ", soak 1, courage 2"]
)
def test_dice_under_the_fire_are_for_the_end_of_the_turn(dice):
    bout = play("v20", f"Bo is on fire{dice}", bo=KINDRED)
    assert (bout.results("Bo soak"), bout.results("Bo courage")) == ([1], [2])


@pytest.mark.parametrize("flame", ["Ana attacks Bo with torch", "Bo is on fire"])
def test_a_line_that_resists_rotschreck_is_the_only_roll(flame):
    bout = play("v20", flame, "Bo resists rotschreck; roll 3s", "turn", bo=KINDRED)
    assert (bout.rolls("Bo courage"), bout.bo.status) == ([], "standing")


def test_its_damage_is_not_told_twice():
    with pytest.raises(ScriptError, match="wounds Bo by itself"):
        play("v20", "Bo is on fire", "turn", "Bo takes 1 agg from the fire")


@pytest.mark.parametrize(
    ("state", "words", "offer"),
    [
        ("on fire", "puts out the fire", "`Ana douses Bo`"),
        ("staked", "pulls out the stake", "`Ana unstakes Bo`"),
    ],
)
def test_what_may_be_done_for_another_is_asked_about(state, words, offer):
    with pytest.raises(ScriptError, match=offer):
        play("v20", f"Bo is {state}", f"Ana {words}")


@pytest.mark.parametrize(
    ("above", "roll", "whose"),
    [
        ("Ana attacks Bo with torch; hit fail", "Courage", "Bo courage"),
        ("Ana attacks Bo with torch; hit fail", "Courage, diff 5", "Bo courage"),
        ("Bo is on fire", "Courage", "Bo courage"),
        ("Ana ambushes Bo; roll 1s", "Perception + Alertness", "Bo resist"),
    ],
)
@pytest.mark.parametrize("dice", [", 2 successes", "; roll: 2s"])
def test_a_roll_that_is_called_for_can_have_a_line_of_its_own(above, roll, whose, dice):
    bout = play("v20", above, f"Bo rolls {roll}{dice}", bo=KINDRED)
    assert (bout.results(whose), bout.rolls("Bo roll")) == ([2], [])


def test_courage_is_not_rolled_twice_for_one_flame_unless_a_line_says_so():
    torch = "Ana attacks Bo with torch; hit fail"
    with pytest.raises(ScriptError, match="calls for that roll by itself"):
        play("v20", torch, "Bo rolls Courage", bo=KINDRED)
    bout = play("v20", torch, "Bo rolls Courage, separately; roll: 2s", bo=KINDRED)
    assert (len(bout.rolls("Bo courage")), bout.results("Bo roll")) == (1, [2])


@pytest.mark.parametrize(
    "order", [(), ("initiative Bo = 15, Ana = 8",), ("initiative Bo = 15, Ana = 8", "go")]
)
def test_the_victim_of_an_ambush_acts_last(order):
    lines = (
        "Ana ambushes Bo; roll 2s; resist 1s",
        "Bo punches Ana; hit fail",
        "Ana punches Bo; hit fail",
    )
    assert play("v20", *order, *lines).order == ["Ana", "Bo"]


def test_faith_shields_only_whoever_holds_up_the_symbol():
    wards = "Ana wards off Bo; roll 1s", "Cy wards off Di; roll 1s"
    cast = dict.fromkeys(("ana", "cy"), "True Faith 2")
    lines = "character Di: vampire", *wards, "Bo punches Cy", "Di punches Cy"
    assert play("v20", *lines, bo="vampire", **cast).skipped == ["Di"]


@pytest.mark.parametrize("gun", ["shotgun (incendiary)", "shotgun (loaded with incendiary)"])
def test_rounds_can_be_named_in_brackets(gun):
    bout = play("v20", "Ana shoots Bo; hit fail", ana=f"carries {gun}", bo=KINDRED)
    assert len(bout.rolls("Bo courage")) == 1


def test_the_sun_does_nothing_to_the_living_nor_a_fire_before_the_fight():
    bout = play("v20", "Bo is in sunlight", downtime=["Cy is on fire"])
    assert (bout.bo.damage, bout.cy.damage) == (0, 1)


@pytest.mark.parametrize(
    "line", ["Bo douses", "Bo drops and rolls", "Ana puts Bo out", "Bo is no longer burning"]
)
def test_an_action_puts_it_out(line):
    bout = play("v20", "Bo is on fire", "turn", line, "turn")
    assert (bout.bo.damage, bout.bo.conditions) == (1, [])


def test_only_what_burns_has_a_size():
    with pytest.raises(ScriptError, match="only a fire"):
        play("v20", "Bo is prone, size 2")


@pytest.mark.parametrize(
    ("dice", "difficulty"), [("hit fail", 5), ("hit 1s; damage 1s; soak fail", 7)]
)
def test_only_its_target_faces_a_torch(dice, difficulty):
    bout = play("v20", f"Ana attacks Bo with torch; {dice}; courage 1s", bo=KINDRED, cy="vampire")
    assert (bout.difficulties("Bo courage"), bout.rolls("Cy courage")) == ([difficulty], [])


@pytest.mark.parametrize(
    ("attack", "heat", "size"),
    [("throws a Molotov at Bo", 7, 1), ("shoots Bo with flamethrower", 9, 2)],
)
def test_a_larger_flame_sets_its_victim_alight_and_is_seen_by_all(attack, heat, size):
    dice = "hit 1s; damage 1s; soak Bo: fail; courage Bo: 1s; courage Cy: botch"
    bout = play("v20", f"Ana {attack}; {dice}", "Bo endures; soak fail", bo=KINDRED, cy="vampire")
    assert (bout.asked("Bo soak"), bout.bo.aggravated) == ([(2, heat)] * 2, 1 + size)
    assert (bout.difficulties("Cy courage"), bout.cy.conditions) == ([6], ["frenzied"])


def test_the_blind_see_no_fire():
    lines = "Cy is blind", "Ana throws phosphorus grenade at Bo; hit fail"
    assert play("gatherings", *lines, cy="vampire").rolls("Cy courage") == []


def test_whoever_catches_fire_only_in_a_replay_puts_it_out(combatlog, tmp_path):
    lines = (
        "Ana throws a Molotov at Bo; hit 6 5 2 2 2 2 2 2 1",
        "turn",
        "Bo aims",
        "turn",
        "Bo aims",
    )
    (file := tmp_path / "fire.fight").write_text(script("v20", *lines))
    (again,) = combatlog.json("replay", file, "--once", "--set", "dice.difficulty=5")["replays"]
    assert "on fire" not in again["characters"]["Bo"]["conditions"]
    assert any("beats out the flames" in each["message"] for each in again["adaptations"])


@pytest.mark.parametrize(
    ("sheet", "lines"),
    [
        ("carries pistol loaded with silver", ()),
        ("carries a Glock 17 (silver bullets)", ()),
        ("carries pistol, loaded with silver", ()),
        ("ammo pistol silver", ()),
        ("carries pistol", ("Ana reloads pistol with silver rounds", "turn")),
        ("carries pistol", ("Ana shoots Cy with pistol loaded with silver; hit fail", "turn")),
        ("carries pistol loaded with silver", ("Ana reloads pistol", "turn")),
    ],
)
def test_a_gun_keeps_the_rounds_that_it_is_loaded_with(sheet, lines):
    shot = "Ana shoots Bo with pistol; hit 1s; damage 2s"
    assert marks(play("v20", *lines, shot, ana=sheet, bo="werewolf").bo) == (0, 0, 2)


@pytest.mark.parametrize(
    ("load", "wounds"), [("incendiary rounds", (0, 1, 1)), ("dragon's breath", (0, 0, 2))]
)
def test_fiery_rounds(load, wounds):
    shot = "Ana shoots Bo with shotgun; hit 1s; damage 2s; soak fail; courage 1s"
    bout = play("v20", shot, ana=f"carries shotgun loaded with {load}", bo=KINDRED)
    assert marks(bout.bo) == wounds


def test_rounds_that_no_rule_knows_are_warned_of():
    (warning,) = report("character Ana: mortal, carries pistol loaded with rock salt")["warnings"]
    assert "is taken for a plain light pistol" in warning["message"]


@every_ruleset
@pytest.mark.parametrize(
    ("roll", "attack", "skipped"),
    [
        ("1s", "punches Ana", ["Bo"]),
        ("1s", "shoots Ana with carbine", []),
        ("1s", "punches Cy", []),
        ("botch", "punches Ana", []),
    ],
)
def test_true_faith_keeps_a_vampire_off(rules, roll, attack, skipped):
    lines = f"Ana holds up a crucifix against Bo; roll {roll}", f"Bo {attack}"
    bout = play(rules, *lines, ana="True Faith 3", bo="vampire, Willpower 7")
    assert (bout.asked("Ana roll"), bout.skipped) == ([(3, 7)], skipped)


@pytest.mark.parametrize(
    ("rules", "kind", "wounds"),
    [("v20", "vampire", (0, 0, 2)), ("second", "vampire", (0, 2, 0)), ("v20", "ghoul", (0, 0, 0))],
)
def test_its_touch_burns(rules, kind, wounds):
    line = "Ana presses her cross to Bo; roll 2s"
    assert marks(play(rules, line, ana="Faith 3", bo=kind).bo) == wounds


@every_ruleset
def test_an_ambush_gives_a_free_attack_with_the_margin_as_dice(rules):
    lines = (
        "Ana punches Bo; hit fail",
        "Ana kicks Cy; hit fail",
        "Ana ambushes Bo; roll 3s; resist 1s",
    )
    bout = play(rules, *lines, ana="Stealth 3")
    assert (bout.pools("Ana roll"), bout.pools("Bo resist")) == ([7], [4])
    assert bout.pools("Ana hit") == [8, 6]


@pytest.mark.parametrize(
    ("resist", "order", "dodges"), [("1s", "Ana", 0), ("2s", "Ana", 1), ("3s", "Bo", 1)]
)
def test_a_tie_only_lets_the_ambusher_go_first(resist, order, dodges):
    lines = "initiative", "Bo punches Cy; hit fail", "Bo dodges", "Ana punches Bo; hit 1s"
    ambush = f"Ana ambushes Bo; roll 2s; resist {resist}"
    bout = play("v20", *lines, downtime=[ambush], bo="Wits 15")
    assert (bout.order[0], len(bout.rolls("Bo dodge"))) == (order, dodges)


@pytest.mark.parametrize(("resist", "conditions"), [("1s", ["prone"]), ("2s", [])])
def test_a_then_line_hangs_on_it(resist, conditions):
    lines = "Cy punches Ana; hit fail", f"Ana ambushes Bo; roll 2s; resist {resist}"
    assert play("v20", *lines, "then Bo is prone").bo.conditions == conditions


def test_a_second_courage_roll_is_pointed_out_unless_it_says_what_it_is_for():
    torch = "Ana attacks Bo with torch; hit fail; courage 1s"
    assert play("v20", torch, "go", "Bo rolls Courage", bo=KINDRED).report["warnings"]
    assert not play("v20", torch, 'Bo rolls Courage, "a ghost"', bo=KINDRED).report["warnings"]


def test_rounds_on_the_sheet_call_for_the_courage_that_is_written_under_them():
    lines = "Ana shoots Bo with shotgun; hit fail", "Bo rolls Courage, fails"
    bout = play("v20", *lines, ana="carries shotgun loaded with incendiary", bo=KINDRED)
    assert (bout.bo.status, bout.rolls("Bo roll")) == ("fled", [])
