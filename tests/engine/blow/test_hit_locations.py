"""Where a blow lands under the basic rules, and what it breaks."""

import pytest

from tests.engine.ring import blow, play

OX, TOUGH = "Strength 9", "Stamina 9"


def struck(place, levels, dice="", *after, bo=TOUGH):
    return play("basic", blow(levels, f", at {place}") + dice, *after, ana=OX, bo=bo)


@pytest.mark.parametrize(
    ("aim", "accuracy", "damage"),
    [
        *(("at head", -3, 4), ("at neck", -3, 4), ("at arm", -3, -1), ("at hand", -3, -1)),
        *(("at chest", -1, 0), ("at vitals", -2, 3), ("at leg", -2, 0), ("at foot", -2, 0)),
        *(("at heart", -4, 3), ("at eyes", -5, 3), ("for damage", -2, 3), ("to disable", -3, -1)),
    ],
)
def test_an_aimed_blow_trades_accuracy_for_damage(aim, accuracy, damage):
    bout = play("basic", blow(0, f", {aim}"))
    assert (bout.asked("Ana hit"), bout.pools("Ana damage")) == ([(6 + accuracy, 6)], [3 + damage])


@pytest.mark.parametrize(
    ("faces", "damage", "injury"),
    [
        ([1], 4, "paralysed"),
        ([2, 3], -1, "arm broken"),
        ([4, 5, 6, 7], 0, "broken ribs"),
        ([8], 3, "gut wound"),
        ([9, 10], 0, "leg broken"),
    ],
)
def test_a_random_place_gives_its_damage_but_not_its_accuracy(faces, damage, injury):
    for face in faces:
        bout = struck("random", 5, f"; location {face}")
        assert (bout.pools("Ana hit"), bout.pools("Ana damage")) == ([6], [9 + damage])
        assert injury in bout.bo.conditions


def test_a_miss_rolls_no_location():
    assert play("basic", "Ana attacks Bo, at random; hit fail").rolls("Ana location") == []


@pytest.mark.parametrize(
    ("place", "levels", "conditions"),
    [
        ("head", 2, ""),
        ("head", 3, "dazed"),
        ("neck", 3, "dazed, mute"),
        ("head", 5, "dazed, paralysed"),
        ("neck", 5, "dazed, mute, paralysed"),
        *((arm, 4, "arm broken, disarmed") for arm in ("arm", "hand")),
        *((arm, 6, "arm broken, arm severed, disarmed") for arm in ("arm", "hand")),
        ("chest", 3, ""),
        ("chest", 4, "dazed"),
        ("chest", 5, "broken ribs, dazed"),
        ("vitals", 2, ""),
        ("vitals", 3, "dazed"),
        ("vitals", 4, "dazed, gut wound"),
        ("vitals", 5, "dazed, gut wound, helpless"),
        ("leg", 3, ""),
        *((leg, 4, "leg broken") for leg in ("leg", "foot")),
        *((leg, 6, "leg broken, leg severed") for leg in ("leg", "foot")),
        ("eyes", 1, ""),
    ],
)
def test_an_injury_includes_the_lesser_ones(place, levels, conditions):
    stays_awake = "; stamina 1s" if "paralysed" in conditions else ""
    assert ", ".join(sorted(struck(place, levels, stays_awake).bo.conditions)) == conditions


def test_only_this_blows_levels_after_soak_count():
    bout = play(
        "basic", "Ana attacks Bo, at leg; hit 1s; damage 6s; soak 3s", ana=OX, bo="wounds 3 lethal"
    )
    assert (bout.bo.damage, bout.bo.conditions) == (6, [])


@pytest.mark.parametrize("place", ["head", "neck"])
def test_six_levels_to_the_head_kill_without_a_roll(place):
    bout = struck(place, 6)
    assert (bout.bo.status, bout.rolls("Bo stamina")) == ("dead", [])


@pytest.mark.parametrize(("place", "levels"), [("head", 4), ("arm", 3)])
def test_the_incapacitated_roll_for_nothing(place, levels):
    assert struck(place, levels, bo=f"wounds {7 - levels} lethal").rolls("Bo stamina") == []


@pytest.mark.parametrize(("roll", "status"), [("1s", "standing"), ("fail", "unconscious")])
def test_four_levels_to_the_head_knock_out_unless_stamina_holds(roll, status):
    bout = struck("head", 4, f"; stamina {roll}")
    assert (bout.asked("Bo stamina"), bout.bo.status) == ([(9, 8)], status)


@pytest.mark.parametrize(("point", "left"), [("willpower", (4, 3)), ("rage", (5, 2))])
def test_or_a_point_is_spent(point, left):
    bo = struck("head", 4, f"; stamina {point}", bo="werewolf, Rage 3").bo
    assert (bo.status, (bo.willpower, bo.rage)) == ("standing", left)


@pytest.mark.parametrize("levels", [0, 3])
@pytest.mark.parametrize(("roll", "conditions"), [("1s", []), ("fail", ["disarmed"])])
def test_any_hit_on_an_arm_may_disarm(levels, roll, conditions):
    bout = struck("arm", levels, f"; stamina {roll}")
    assert (bout.asked("Bo stamina"), bout.bo.conditions) == ([(9, 7)], conditions)


def test_a_broken_arm_drops_its_weapon_without_a_roll():
    assert struck("arm", 4).rolls("Bo stamina") == []


each_agony = pytest.mark.parametrize(
    ("injury", "place"), [("broken ribs", "chest"), ("gut wound", "vitals")]
)


@each_agony
def test_agony_takes_one_willpower_roll_a_turn_to_act(injury, place):
    lines = "Bo acts; willpower 1s", "Bo aims", "turn", "Bo acts; willpower fail", "Bo aims"
    bout = play("basic", f"Bo is {injury}", *lines)
    assert bout.asked("Bo willpower") == [(5, 8), (5, 8)]
    assert [each["turn"] for each in bout.report["skipped"]] == [2, 2]


@each_agony
@pytest.mark.parametrize(
    ("action", "lethal"),
    [
        ("attacks Cy; hit fail; willpower 1s", 1),
        ("rolls Strength; willpower 1s", 1),
        ("rolls Wits; willpower 1s", 0),
        ("runs 1; willpower 1s", 0),
        ("rolls Stamina, free", 0),
    ],
)
def test_each_physical_actions_roll_tears_the_wound(injury, place, action, lethal):
    assert play("basic", f"Bo is {injury}", f"Bo {action}").bo.lethal == lethal


@each_agony
def test_a_later_hand_to_hand_hit_there_does_two_levels_more(injury, place):
    for how, damage in [(f", at {place}", 3), (", at leg", 1), (f"with carbine, at {place}", 1)]:
        assert play("basic", f"Bo is {injury}", blow(1, how)).bo.damage == damage


@pytest.mark.parametrize(
    ("setting", "how", "paralysed"),
    [("on", ", from behind", True), ("on", "", False), ("off", ", from behind", False)],
)
def test_a_felling_blow_to_the_back_may_break_the_spine_instead(setting, how, paralysed):
    bo = struck(f"chest {how}", 8, "", f"set locations.broken_spine {setting}").bo
    assert ("paralysed" in bo.conditions, bo.status == "dead") == (paralysed, not paralysed)


@pytest.mark.parametrize(
    ("levels", "difficulties"), [(2, [6, 8, 6, 6]), (3, [6, 8, 8, 6]), (4, [8, 8, 8, 8])]
)
def test_a_blow_to_the_eyes_blinds(levels, difficulties):
    bout = struck("eyes", levels, "", *["Bo attacks Cy; hit fail", "turn"] * 4)
    assert bout.difficulties("Bo hit") == difficulties


LAME = "Bo is leg broken", "Bo ignores wounds"


@pytest.mark.parametrize(("hexes", "skipped"), [(2, []), (3, ["Bo"])])
def test_a_broken_leg_takes_the_wound_penalty_off_movement(hexes, skipped):
    assert play("basic", *LAME, f"Bo moves {hexes}", bo="wounds 4 lethal").skipped == skipped


@pytest.mark.parametrize("injury", ["leg broken", "leg severed"])
@pytest.mark.parametrize(
    ("lines", "roll", "pools"),
    [
        (["Bo attacks Cy"], "hit", [6]),
        (["Bo attacks Cy with kick"], "hit", [4]),
        (["Ana attacks Bo; hit 1s; dodge 1s"], "dodge", [3]),
        (["Bo attacks Cy; hit fail", "Bo attacks Cy with kick"], "hit", [2, 2]),
    ],
)
def test_willpower_does_not_lift_it_from_dodges_and_kicks(injury, lines, roll, pools):
    bout = play("basic", f"Bo is {injury}", "Bo ignores wounds", *lines, bo="wounds 4 lethal")
    assert bout.pools(f"Bo {roll}") == pools


@pytest.mark.parametrize(("roll", "dodges"), [("1s", 1), ("fail", 0)])
def test_a_defence_takes_that_willpower_roll_too(roll, dodges):
    lines = "Bo is broken ribs", f"Bo dodges; willpower {roll}", "Ana attacks Bo; hit 1s"
    assert len(play("basic", *lines).rolls("Bo dodge")) == dodges


def test_digging_out_a_round_tears_such_a_wound_too():
    lines = "Bo is broken ribs", "Bo is burning", "Bo digs out; willpower 1s; stamina 1s"
    bout = play("basic", *lines)
    assert (bout.bo.lethal, bout.bo.aggravated) == (1, 0)
