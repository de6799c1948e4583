"""The headline, the turning points, the best moments and the "previously"."""

import pytest

from combatlog.recap.contents.recap import Recap
from combatlog.story.players import whole_view
from tests.support import SAMPLES, fight

# The characters and players are made up.
CAST = """
character Ana: vampire, side us, player Sam, blood 2, Dexterity 3, Brawl 3, Melee 3
character Bo: vampire, side us, player Jo, Dexterity 3, Firearms 3
character Vance: vampire, side them, Dexterity 3, Brawl 3, Melee 3
character Thug x4: mortal, side them
turn
"""


def tale(*lines):
    return Recap.of([fight(CAST + "\n".join(lines))._version.record], whole_view).tales[0]


def points(*lines):
    return [(point.kind, point.text) for point in tale(*lines).turning_points]


def test_nobody_avenges_themselves():
    told = tale("Vance kicks Ana; took 9 aggravated", "Ana kicks Vance; took 9 aggravated")
    assert "venge" not in " ".join([told.headline, *(x.text for x in told.turning_points)])


def test_a_frenzy_that_falls_on_a_friend_is_a_turning_point():
    found = points("Ana resists frenzy; roll fail", "turn", "Ana kicks Bo; took 2")
    assert found[-1] == ("frenzy", "Ana turns on Bo in frenzy.")


def test_the_death_of_a_friend_is_no_rescue():
    found = points("Ana kicks Thug 1; took 5", "Vance kicks Ana; took 9 aggravated")
    assert "rescue" not in [kind for kind, _ in found]


def test_a_headline_puts_a_frenzy_before_what_it_led_to():
    lines = "Ana resists frenzy; roll fail", "turn", "Ana kicks Vance; took 9 aggravated"
    assert tale(*lines).headline == "Ana flies into a frenzy and destroys Vance"


def test_a_headline_counts_those_who_gave_up():
    lines = "Thug 1 is dead", "Thug 2 flees", "Thug 3 surrenders"
    assert tale(*lines).headline == "Three of the thugs are beaten"


def test_harm_to_a_bystander_is_nobodys_best_moment():
    lines = "Vance kicks Ana; took 1", "Ana kicks Vance; took 1", "Ana kicks Danny; took 9 lethal"
    told = tale("character Danny: mortal, side passers", *lines)
    assert "Danny" not in told.best_moments[0].text + told.previously.partition(".")[0]


def test_a_miss_is_nobodys_best_moment():
    told = tale("Ana kicks Vance; hit botch", "Vance kicks Ana; took 9 aggravated")
    assert told.best_moments[0].text == "Facing Vance."


def test_a_bystander_is_no_foe_and_a_surrender_is_recalled_once():
    lines = ["Vance kicks Ana; took 1", "Bo surrenders", "note It is over."]
    told = tale("character Danny: mortal, side passers", *lines)
    assert told.previously.startswith("You face four thugs and Vance.")
    assert told.previously.count("surrender") == 1


def test_a_staking_and_a_rescue_are_turning_points():
    record = fight((SAMPLES / "hunters-at-dawn.fight").read_text("utf-8"))._version.record
    (told,) = Recap.of([record], whole_view).tales
    assert told.headline == "Wren kills Hob and wakes Ilse from torpor"
    assert [each.kind for each in told.turning_points][:1] == ["staked"]
    assert ("rescue", "Wren pulls the stake out of Ilse.") in [
        (each.kind, each.text) for each in told.turning_points
    ]


@pytest.mark.parametrize(
    ("lines", "point"),
    [
        (["Ana resists frenzy; roll fail"], ("frenzy", "Ana flies into a frenzy.")),
        (["Ana loses 2 blood"], ("last blood", "Ana runs out of blood.")),
        (["Ana flees", "Bo flees"], ("fled", "Ana and Bo flee.")),
        (["Vance kicks Ana; took 4"], ("worst blow", "Vance leaves Ana badly hurt with a kick.")),
        (["Vance takes 7 lethal", "Vance is dead"], ("fell", "Vance meets Final Death.")),
    ],
)
def test_what_is_dramatic(lines, point):
    assert points(*lines) == [point]


def test_felling_whoever_holds_a_friend_is_a_rescue():
    lines = "Vance holds Ana; hit 3s", "turn", "Bo shoots Vance with pistol; took 7 lethal"
    assert points(*lines) == [("rescue", "Bo brings down Vance with the pistol and frees Ana.")]


def test_luck_counts_only_if_it_was_rare_and_mattered():
    idle = "Ana rolls 2 dice, difficulty 9; roll 9 9", "Bo rolls 3 dice, difficulty 2; roll 1 1 1"
    assert points(*idle) == []
    likely = "Ana attacks Vance with sword; hit 7 7 7 2 2 2; damage 7s; soak fail"
    assert "luckiest roll" not in dict(points(likely))
    rare = tale("Ana attacks Vance with sword; hit 9 9 9 9 9 9; damage 7s; soak fail")
    assert rare.turning_points[0].text == "Ana beats odds of 1 in 64 to hit Vance so hard."
    assert rare.turning_points[0].chance == 1 / 64


@pytest.mark.parametrize(
    ("lines", "headline"),
    [
        ([], "Nobody falls"),
        (["Ana kicks Vance; took 7 lethal", "Bo flees"], "Ana brings down Vance, but Bo flees"),
        (
            ["Vance kicks Ana; took 7 lethal", "Bo flees"],
            "Vance brings down Ana, and the fight is lost",
        ),
        (["Vance is dead", "Bo is dead"], "Vance meets Final Death, at the cost of Bo's life"),
        (["Vance flees", "Bo flees"], "Vance flees, but Bo flees too"),
        ([f"Thug {n} flees" for n in range(1, 5)], "All four thugs are beaten"),
    ],
)
def test_headlines(lines, headline):
    assert tale(*lines).headline == headline


def test_each_players_character_has_a_best_moment():
    told = tale("Ana kicks Thug 1; took 7", "turn", "Ana kicks Thug 2; took 7")
    assert [(each.who, each.text) for each in told.best_moments] == [
        ("Ana", "Accounting for two thugs."),
        ("Bo", "Coming through without a scratch."),
    ]


def test_so_does_one_who_fell_before_they_could_act():
    assert tale("Vance kicks Bo; took 7 lethal").best_moments[1].text == "Facing Vance."


def test_harm_to_a_friend_is_nobodys_best_moment():
    assert "Bo" not in tale("Ana kicks Bo; took 5").best_moments[0].text


def test_previously_is_built_around_the_notes_and_keeps_secrets_back():
    told = tale(
        "note The lights go out",
        'Bo acts "opens the safe"',
        "note It is empty.",
        "secret note Vance has the will.",
        "turn",
        "Ana kicks Vance; took 7 lethal",
    )
    assert told.previously == (
        "The lights go out. You face four thugs and Vance. Bo opens the safe. It is empty. "
        "Ana brings down Vance with a kick. Ana, Bo and all four thugs are still standing."
    )


def test_a_fall_is_not_recalled_without_the_rally_from_it():
    told = tale("Bo kicks Vance; took 7", "turn", "Vance recovers 3")
    assert told.headline == "Bo brings down Vance, who gets back up"
    assert "Vance gets back up" in told.previously


def test_a_rally_is_not_recalled_without_the_fall_before_it():
    rally = ("Vance kicks Ana; took 7", "turn", "Ana recovers 3", "turn")
    assert tale(*rally, "Vance kicks Ana; took 3 lethal").previously == (
        "You face four thugs and Vance. Vance brings down Ana with a kick. "
        "Bo, Vance and all four thugs are still standing."
    )


def test_a_frenzy_is_recalled_with_its_end_and_its_cost():
    frenzy = "Ana is frenzied", "turn", "Bo holds Ana; hit 3s", "turn", "Ana is not frenzied"
    assert (
        "Ana flies into a frenzy. Bo holds back Ana. Ana calms down, then feels no remorse."
    ) in tale(*frenzy, "Ana resists degeneration; roll fail").previously


def test_a_mob_that_is_beaten_early_is_recalled_in_its_place():
    rout = (f"Thug {n} flees" for n in range(1, 5))
    told = tale(*rout, "turn", "Ana kicks Vance; took 7 lethal").previously
    assert told.endswith(
        "All four thugs flee. Ana brings down Vance with a kick. You hold the field."
    )


def test_a_death_by_sunlight_is_not_left_to_seem_the_stakes_doing():
    told = tale("Vance takes 6 lethal", "Vance is staked", "Vance is in sunlight", *["turn"] * 3)
    assert told.headline == "Vance burns to death in the sun"


@pytest.mark.parametrize(("levels", "is_a_rescue"), [(5, False), (6, True)])
def test_a_rescue_is_of_somebody_who_can_take_no_more(levels, is_a_rescue):
    found = points(f"Vance kicks Bo; took {levels}", "turn", "Ana kicks Vance; took 7 lethal")
    assert ("rescue" in dict(found)) == is_a_rescue


def test_a_deed_is_not_recalled_without_whom_it_speaks_of():
    lines = "Vance surrenders", 'Ana acts "takes the axe off him"', "note It is over."
    told = tale(*lines)
    assert "axe" not in told.previously + told.best_moments[0].text


def test_what_is_done_for_any_friend_is_recalled():
    lines = 'Ana acts "unchains Toby"', "turn", "Ana kicks Vance; took 7 lethal"
    assert "Ana unchains Toby" in tale("character Toby: mortal, side us", *lines).previously


def test_one_of_a_mob_surrenders_once():
    told = tale("Bo kicks Vance; took 7", "Thug 1 flees", "Thug 2 surrenders", "note It is over.")
    assert told.previously.count("surrender") == 1


def test_what_was_summoned_holds_no_field():
    cy = "character Cy: Lasombra, side us, Obtenebration 3"
    lines = cy, "Cy uses Arms of the Abyss; roll 2s", "Vance flees"
    assert "tentacles" not in tale(*lines).previously.rpartition("flees")[2]


def test_a_deed_is_recalled_if_the_notes_speak_of_what_it_is_about():
    lines = 'Ana acts "takes the ledger"', 'Bo acts "shuts the window"', "turn", "Vance flees"
    told = tale("note Vance has the ledger.", *lines).previously
    assert ("takes the ledger" in told, "window" in told) == (True, False)


def test_a_fall_on_the_storytellers_word_comes_with_the_wound_before_it():
    feeding = "Ana drinks 3 from Cy", "turn", "Ana drinks 3 from Cy"
    told = tale("character Cy: mortal, side them", *feeding, "Cy passes out")
    assert "Ana drinks deep from Cy" in told.previously
    assert told.best_moments[0].text == "Drinking deep from Cy."


def test_a_friend_who_is_not_played_gets_away():
    assert points("character Toby: mortal, side us", "Toby flees") == [("fled", "Toby gets away.")]


def test_one_who_is_carried_off_is_not_left_lying():
    told = tale("Vance kicks Bo; took 7 lethal", "turn", "Bo is fled")
    assert "Bo is down, but clear of the fight" in told.ending


def test_a_surrender_is_recalled_in_its_place():
    lines = "character Cy: mortal, side them", "Cy surrenders", "turn", "Ana kicks Vance; took 7"
    assert "Cy surrenders. Ana brings down Vance" in tale(*lines).previously


def test_a_headline_has_room_for_what_was_done_for_a_friend():
    told = tale('Ana acts "unchains Bo"', "turn", "Bo kicks Vance; took 7")
    assert told.headline == "Bo brings down Vance, and Ana unchains Bo"


def test_finishing_a_cripple_saves_nobody():
    lines = "Vance kicks Bo; took 6", "Vance takes 6 lethal", "turn", "Ana kicks Vance; took 1"
    assert "rescue" not in dict(points(*lines))


def test_what_was_summoned_and_did_nothing_has_no_row():
    cy = "character Cy: Lasombra, side us, Obtenebration 3"
    told = tale(
        cy, "Cy uses Arms of the Abyss; roll 2s", "turn", "Tentacle 2 attacks Vance; took 1"
    )
    rows = [each.who.name for each in told.ledger if each.is_worth_a_row]
    assert rows[-2:] == ["Cy", "Cy's Tentacle 2"]


@pytest.mark.parametrize("flees_first", [True, False])
def test_a_headline_does_not_set_a_flight_beside_a_friends_fall(flees_first):
    lines = ["Vance kicks Bo; took 8 lethal", "turn", "Ana flees"]
    told = tale(*(reversed(lines) if flees_first else lines))
    assert told.headline == "Vance sends Bo into torpor, and the fight is lost"


def test_a_brief_says_how_a_werewolf_got_back_up():
    blow = "Vance attacks Sedge with kick; took: 8 aggravated; rage: 3s"
    told = tale("character Sedge: werewolf, side us, player Al, Rage 5", blow)
    assert "Sedge rages back from death's door, then flies into a frenzy." in told.previously


@pytest.mark.parametrize(
    ("plight", "downtime", "opening"),
    [
        ("wounds 7 lethal", "Bo heals 3", "Beforehand, Bo "),
        ("condition staked", "Ana unstakes Bo", "Beforehand, Ana pulls the stake out of Bo. "),
        ("wounds 3 lethal", "Bo heals 3", "You face"),
    ],
)
def test_a_brief_says_who_was_revived_since_the_last_fight(plight, downtime, opening):
    cast = CAST.replace("player Jo", f"player Jo, {plight}").replace("turn", f"{downtime}\nturn")
    (told,) = Recap.of([fight(cast + "Bo kicks Vance; took 1")._version.record], whole_view).tales
    assert told.previously.startswith(opening)
