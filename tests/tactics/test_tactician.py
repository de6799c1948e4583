"""What it does in invented turns, seen as a Storyteller would see it.

Nothing is searched for here, so everybody has the usual style, or the one on record.
"""

import re
from collections import Counter
from pathlib import Path

import pytest

import combatlog.tactics
from combatlog.engine.character.holds import has_hold_of
from combatlog.rules.ruleset import SHIPPED
from combatlog.rules.traits import DISCIPLINES
from combatlog_events.inputs import Declared
from combatlog_events.outcomes import ActionSkipped, ConditionGained, Hit, Missed
from combatlog_projections.state import State
from tests import matchups
from tests.support import SAMPLES, fight

BRUTE = "Strength 4, Dexterity 3, Stamina 3, Brawl 3, Melee 3, Athletics 2"
OVERTAKEN = re.compile(
    "is (dead|incapacitated|in torpor|dazed|unconscious)|has fled|no dice|initiative roll botched"
)


def tellings(script, rules=None, seeds=6):
    played = fight(script)
    return [
        played.replay(rules, finish=True, seed=str(seed))._version.record for seed in range(seeds)
    ]


def lines(records, actor, verb=None, turn=None):
    return [
        line
        for record in records
        for line in record.every(Declared)
        if line.actor == actor and verb in (None, line.verb) and turn in (None, line.turn)
    ]


def weapons(records, actor, after=0):
    attacks = (x for x in lines(records, actor) if x.targets and x.gear and x.turn > after)
    return Counter(line.gear[0] for line in attacks)


def as_it_unfolds(record):
    state = State()
    for event in record.outcomes:
        yield event, state
        state.apply(event)


@pytest.mark.parametrize("rules", SHIPPED)
def test_it_uses_what_is_carried(rules):
    script = """
        character Ana: mortal, Dexterity 3, Firearms 3, carries heavy pistol
        character Bo: mortal, Melee 3, Strength 3, carries sword
    """
    told = tellings(script, rules)
    assert (set(weapons(told, "Ana")), set(weapons(told, "Bo"))) == ({"heavy pistol"}, {"sword"})


def test_it_prefers_what_was_done_on_record():
    script = """
        weapon cutlass: melee, damage 2
        weapon machete: melee, damage 2
        character Ana: mortal, Melee 3, carries cutlass and machete
        character Bo: ghoul, Stamina 5
        turn
        Ana attacks Bo with {}; hit fail
    """
    for weapon in ("cutlass", "machete"):
        assert set(weapons(tellings(script.format(weapon)), "Ana", after=1)) == {weapon}


def test_it_reloads_an_empty_gun():
    told = tellings(
        """
        weapon musket: gun, damage 1, clip 1
        character Ana: ghoul, Firearms 4, Stamina 30, carries musket
        character Bo: ghoul, Stamina 30
    """,
        seeds=1,
    )
    deeds = [line.verb for line in lines(told, "Ana") if line.gear == ("musket",)]
    assert deeds[:3] == ["shoots", "reloads", "shoots"]


@pytest.mark.parametrize("rules", SHIPPED)
def test_it_bites_only_what_it_holds_and_leaves_the_fallen_alone(rules):
    script = f"""
        character Fang x2: vampire, side a, {BRUTE}, Celerity 2
        character Gun: mortal, side a, Dexterity 4, Firearms 4, carries pistol
        character Prey x4: vampire, side b, Stamina 3
    """
    bites = 0
    for record in tellings(script, rules):
        for event, state in as_it_unfolds(record):
            if isinstance(event, Hit | Missed) and not getattr(event, "riposte", False):
                target = state.characters[event.target]
                assert target.standing
                if record.lines[event.action].gear == ("bite",):
                    bites += 1
                    assert has_hold_of(state.characters[event.attacker], target)
    assert bites


def test_it_buys_extra_actions_with_celerity_and_rage():
    told = tellings(f"""
        character Swift: vampire, {BRUTE}, Celerity 2, carries sword
        character Wolf: werewolf, {BRUTE}, Rage 6
    """)
    assert "celerity" in {line.options.extra for line in lines(told, "Swift")}
    assert "rage" in {line.options.extra for line in lines(told, "Wolf")}
    assert {line.word for line in lines(told, "Wolf", "shifts", turn=1)} <= {"crinos", "hispo"}
    assert weapons(told, "Wolf").keys() <= {"claws", "bite"}


def test_it_spends_blood_and_willpower_but_keeps_what_the_sheet_says():
    script = f"""
        character Ana: vampire, generation 9, {BRUTE}, Survival 3, carries club{{}}
        character Bo: vampire, {BRUTE}, Fortitude 1, carries knife
    """
    told = tellings(script.format(""), seeds=10)
    assert "Dexterity" in {line.word for line in lines(told, "Ana", "spends")}
    assert any(each.state.characters["Ana"].spent("willpower") for each in told)
    assert min(each.state.characters["Ana"].left("blood") for each in told) < 12
    thrifty = tellings(script.format(", tactics keeps 12 blood"), seeds=10)
    assert max(each.state.characters["Ana"].spent("blood") for each in thrifty) == 2


@pytest.mark.parametrize("defence", ["dodges", "parries"])
def test_one_who_defended_as_she_struck_goes_on_so_when_set_upon(defence):
    script = f"""
        character Ana: mortal, side a, Dexterity 4, Athletics 4, Melee 4, carries sword
        character Pal: mortal, side a
        character Thug: ghoul, side b, Stamina 9, Melee 1, carries club, tactics targets {{}}
        turn
        Ana attacks Thug with sword; hit fail
        Ana {defence}
    """
    for victim, deeds in (("Ana", ["attacks", defence]), ("Pal", ["attacks"])):
        told = tellings(script.format(victim), seeds=1)
        assert [line.verb for line in lines(told, "Ana", turn=2)] == deeds


def test_whoever_is_seized_before_their_moment_answers_the_hold():
    told = tellings(f"""
        character Kin: vampire, {BRUTE}, Wits 30, Fortitude 9
        character Wolf: werewolf, {BRUTE}, Wits 3, Rage 6, tactics never wrestles
    """)
    deeds = [[x.verb for x in lines([each], "Wolf", turn=1)] for each in told]
    assert sum(each[:2] == ["shifts", "escapes"] and "attacks" in each for each in deeds) > 2
    assert not [x for each in told for x in each.every(ActionSkipped) if "is held" in x.why]


def test_the_commanded_obey_only_until_they_are_attacked():
    script = f"""
        character Ana: vampire, side a, {BRUTE}, Wits 30, carries knife, tactics targets {{}}
        character Bo: ghoul, side b, {BRUTE}, Stamina 30, carries club
        character Cy: ghoul, side b, Stamina 30
        Bo is commanded
    """.replace("Stamina 3, ", "")
    spared, struck = (tellings(script.format(victim), seeds=1) for victim in ("Cy", "Bo"))
    assert not lines(spared, "Bo", turn=1)
    assert any(
        x.attacker == "Bo" for x in struck[0].through(1).outcomes if type(x) in (Hit, Missed)
    )


def test_a_bow_is_drawn_and_shot_as_often_as_the_turn_allows():
    (told,) = tellings(
        """
        rules enhanced
        character Ana: vampire, Dexterity 5, Archery 5, Celerity 5, generation 8, carries long bow
        character Bo: ghoul, Stamina 30
        """,
        seeds=1,
    )
    deeds = [line.verb for line in lines([told], "Ana", turn=2) if line.gear]
    assert deeds.count("draws") > 1
    assert "shoots" in deeds
    assert not [x for x in told.every(ActionSkipped) if "drawn" in x.why or "rate" in x.why]


@pytest.mark.slow
@pytest.mark.parametrize("nth", range(20))
def test_nobody_declares_what_could_never_have_been_done(nth):
    """What is skipped was lawful when it was declared, and somebody has fallen or reeled since."""
    rules = SHIPPED[nth % len(SHIPPED)]
    for told in tellings(matchups.script(matchups.matchup(5, nth)), rules, seeds=3):
        assert not [x.why for x in told.every(ActionSkipped) if not OVERTAKEN.search(x.why)]


@pytest.mark.parametrize("rules", ["basic", "enhanced", "v20"])
def test_it_closes_the_distance_before_it_strikes(rules):
    script = f"""
        character Ana: mortal, {BRUTE}, carries sword, at 0 0
        character Bo: ghoul, Firearms 0, Stamina 4, carries pistol, at 14 0
    """
    blows = 0
    for record in tellings(script, rules):
        assert not [x for x in record.every(ActionSkipped) if "too long" in x.why]
        for event, state in as_it_unfolds(record):
            if isinstance(event, Hit | Missed) and event.attacker == "Ana":
                ana, bo = (state.characters[name].position for name in ("Ana", "Bo"))
                assert max(abs(ana[0] - bo[0]), abs(ana[1] - bo[1])) <= 1
                blows += 1
    assert blows


class TestSteering:
    def test_targets(self):
        told = tellings(f"""
            character Thug: mortal, side a, {BRUTE}, tactics targets Rook
            character Frail: mortal, side b, Stamina 1, Firearms 5, carries pistol
            character Rook: vampire, side b, Stamina 5, Fortitude 5
        """)
        assert {x.targets for x in lines(told, "Thug", "attacks", turn=1)} == {("Rook",)}

    def test_favours(self):
        script = f"""
            character Ana: mortal, Melee 2, Firearms 4, carries shotgun and sword{{}}
            character Bo: ghoul, {BRUTE}
        """
        assert set(weapons(tellings(script.format("")), "Ana")) == {"shotgun"}
        assert set(weapons(tellings(script.format(", tactics favours sword")), "Ana")) == {"sword"}

    def test_never_wrestles(self):
        script = f"character Ana: vampire, {BRUTE}{{}}\ncharacter Bo: vampire, {BRUTE}"
        assert set(weapons(tellings(script.format("")), "Ana")) == {"clinch", "bite"}
        told = tellings(script.format(", tactics never wrestles"))
        assert set(weapons(told, "Ana")) == {"punch"}
        assert lines(told, "Ana", "escapes")
        assert not lines(told, "Ana", "squeezes")

    @pytest.mark.parametrize(("levels", "flees"), [(3, False), (4, True)])
    def test_flees(self, levels, flees):
        (told,) = tellings(
            f"""
            character Ana: mortal, tactics flees when wounded
            character Bo: mortal
            turn
            Ana takes {levels} lethal
            """,
            seeds=1,
        )
        gone = [x.turn for x in told.every(ConditionGained) if x.condition == "fled"]
        assert (gone == [2]) == flees


@pytest.mark.slow
@pytest.mark.searches
def test_the_order_of_the_roster_changes_nothing():
    roster = [
        f"character Ana: vampire, side a, {BRUTE}, carries sword",
        "character Bo: mortal, side a, Firearms 3, carries pistol",
        f"character Cy: vampire, side b, {BRUTE}",
        "character Di x2: ghoul, side b, Melee 2, carries knife",
    ]
    one, other = (fight("\n".join(x)).forecast(runs=40)["odds"] for x in (roster, roster[::-1]))
    assert one == other


def test_it_has_no_sight_of_the_dice_to_come():
    script = f"""
        character Ana: vampire, {BRUTE}, Celerity 1, carries sword
        character Bo: vampire, {BRUTE}, carries axe
    """
    told = tellings(script, seeds=12)
    assert len({repr(lines([each], "Ana", turn=1)[0]) for each in told}) == 1
    assert len({each.state.characters["Bo"].health for each in told}) > 1


@pytest.mark.slow
@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.fight")), ids=lambda path: path.stem)
def test_invented_turns_are_marked_and_hold_nothing_unlawful(combatlog, sample):
    if "from warehouse" in sample.read_text():
        combatlog("record", SAMPLES / "warehouse.fight")
    compared = combatlog.json("replay", sample, "--rules", "all", "--finish")
    for replay in compared["replays"]:
        first = compared["original"]["turns"] + 1
        assert replay["invented_turns"] == list(range(first, replay["turns"] + 1))
        reasons = [each["reason"] for each in replay["skipped"] if each["turn"] >= first]
        assert not [x for x in reasons if re.search("empty|rate of|paid for|not drawn|too long", x)]


def test_it_names_no_ruleset_and_no_discipline():
    source = "".join(x.read_text() for x in Path(combatlog.tactics.__file__).parent.glob("*.py"))
    quoted = set(re.findall(r'"([^"\n]*)"', source))
    assert not quoted & {*SHIPPED, *DISCIPLINES}


def test_one_who_is_badly_hurt_gives_a_turn_to_healing_all_that_her_blood_allows():
    told = tellings("""
        character Ada: vampire, generation 8, wounds 5 lethal, Firearms 2, carries pistol
        character Bo: vampire, Stamina 4, Firearms 2, carries pistol
    """)
    assert [(x.verb, x.amount) for x in lines(told, "Ada", turn=1)] == [("heals", 3)] * len(told)


def test_nobody_heals_twice_in_a_turn():
    script = f"""
        character Old x2: vampire, side a, generation 6, wounds 4 lethal, {BRUTE}, Survival 5
        character Foe x2: vampire, side b, {BRUTE}, carries axe
    """
    for record in tellings(script):
        turns = Counter(line.turn for line in lines([record], "Old 1", "heals"))
        assert set(turns.values()) == {1}


@pytest.mark.parametrize(("generation", "points"), [(8, 3), (13, 1)])
def test_thick_blood_is_spent_faster(generation, points):
    script = f"""
        character Ana: vampire, generation {generation}, {BRUTE}, carries sword
        character Bo: vampire, {BRUTE}, Fortitude 2, carries sword
    """
    assert (
        sum(x.amount for x in lines(tellings(script, seeds=1), "Ana", "spends", turn=1)) == points
    )


class TestACrossbow:
    HUNTER = "character Hob: ghoul, side a, Dexterity 3, Melee 3, Archery 3, Stamina 30"

    def deeds(self, carries, foe, rules="v20"):
        sheets = f"{self.HUNTER}, carries {carries}\ncharacter Bo: ghoul, side b, Stamina 30, {foe}"
        told = tellings(sheets, rules, seeds=1)
        return [(x.verb, *x.gear) for x in lines(told, "Hob") if x.gear and x.turn <= 7]

    @pytest.mark.parametrize("rules", ["v20", "second", "enhanced"])
    def test_is_shot_every_sixth_turn(self, rules):
        shot, reload = ("shoots", "crossbow"), ("reloads", "crossbow")
        assert self.deeds("crossbow", "carries pistol", rules) == [shot, *[reload] * 5, shot]

    def test_is_put_aside_for_another_weapon(self):
        first, *rest = self.deeds("crossbow and sword", "carries pistol")
        assert (first, set(rest)) == (("shoots", "crossbow"), {("attacks", "sword")})

    def test_is_not_wound_under_blows(self):
        assert set(self.deeds("crossbow", "carries club")[1:]) == {("attacks", "punch")}


class TestCoveringGround:
    def first_turn(self, away, foe="carries pistol", more="", ana="vampire, Celerity 2"):
        script = f"""
            rules enhanced
            {more}
            character Ana: {ana}, side a, {BRUTE}, Wits 30, carries sword, at 0 0
            character Bo: ghoul, side b, Stamina 30, {foe}, at {away} 0
        """
        told = tellings(script, seeds=1)
        assert not [x for x in told[0].through(1).every(ActionSkipped) if x.actor == "Ana"]
        return [x.verb for x in lines(told, "Ana", turn=1) if x.verb in ("runs", "attacks")]

    @pytest.mark.parametrize(
        ("away", "deeds"),
        [
            (8, ["runs", "attacks", "attacks"]),
            (15, ["runs", "runs", "attacks"]),
            (40, ["runs", "runs", "runs"]),
        ],
    )
    def test_extra_actions_go_on_running_and_then_on_blows(self, away, deeds):
        assert self.first_turn(away) == deeds

    def test_rage_does_as_well(self):
        assert self.first_turn(15, ana="werewolf, Rage 4") == ["runs", "runs", "attacks"]

    def test_nothing_is_spent_to_meet_somebody_who_is_coming_anyway(self):
        assert self.first_turn(40, foe="carries club") == ["runs"]

    def test_nor_where_the_rules_give_no_more_ground_for_it(self):
        assert self.first_turn(15, more="set movement.extra_runs off") == ["runs"]
