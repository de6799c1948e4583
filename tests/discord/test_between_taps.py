"""Sheets, arguments, recaps, what-ifs and forecasts."""

import pytest

HIT = "1.rook.1.hit"


@pytest.fixture
def fought(server):
    server.storyteller.do(
        "Rook attacks Marlowe with knife; hit 9 8 2 2 2 2; damage 3s; soak 0s", "turn"
    )
    return server


def test_a_sheet_is_shown_to_those_who_may_see_it(server):
    assert "Strength 4" in server.sam.slash("sheet")
    assert "Willpower 7" in server.storyteller.slash("sheet", character="marlowe")
    veiled = server.sam.slash("sheet", character="Marlowe")
    assert "unhurt" in veiled
    assert "Willpower" not in veiled
    assert "Nobody called Lurker" in server.sam.slash("sheet", character="Lurker")
    assert "did you mean" not in server.sam.slash("sheet", character="Lurkr")


def test_a_roll_is_audited_disputed_and_settled(combatlog, fought):
    jo, sam = fought.storyteller, fought.sam
    assert sam.complete("dispute", "roll", "rook hit").keys() == {HIT}
    assert "Dexterity 3 + Melee 2 + Celerity 1 = 6" in sam.slash("audit", roll=HIT)
    assert "Disputed:" in sam.slash("dispute", roll=HIT, reason="Those were ones")
    assert fought.public[-2].startswith("⚖ Sam disputed Rook's roll to hit")
    assert "Open: Sam disputed" in jo.slash("audit")
    assert next(iter(jo.complete("settle", "roll").values())).startswith("Disputed:")

    ruling = {"roll": HIT, "ruling": "dice", "dice": "2 2 2 2 2 2", "reason": "Misread"}
    assert "Storyteller's" in sam.slash("settle", **ruling)
    assert "Nothing was stored" in jo.slash("settle", **ruling, preview=True)
    assert "☒☒☒☐☐☐☐ **Marlowe**" in fought.tracker
    assert "→ unhurt" in jo.slash("settle", **ruling)
    assert "☐☐☐☐☐☐☐ **Marlowe**" in fought.tracker
    assert "Rook, to hit: a failure" in fought.public[0]
    assert any("The Storyteller settled" in each for each in fought.public)
    combatlog("verify")


def test_a_ruling_that_needs_dice_asks_for_them(server):
    jo = server.storyteller
    jo.do("Rook attacks Marlowe with knife; hit 2 2 2 2 2 2", "turn")
    ruling = {"roll": HIT, "ruling": "dice", "reason": "Misread"}
    assert "needs its option dice" in jo.slash("settle", **ruling)
    assert "1.rook.1.damage" in jo.slash("settle", **ruling, dice="9 2 2 2 2 2")
    given = "9 2 2 2 2 2; 1.rook.1.damage=2 2 2 2 2"
    assert "Settled:" in jo.slash("settle", **ruling, dice=given)


def test_a_recap_reaches_the_channel_only_when_the_storyteller_posts_it(fought):
    fought.storyteller.do("note secret: the Lurker is her sire", "end")
    told = fought.public
    assert fought.sam.slash("recap").labels == []
    assert "her sire" in fought.storyteller.slash("recap", secrets=True)
    assert "Storyteller's" in fought.sam.slash("recap", secrets=True)
    recap = fought.storyteller.slash("recap")
    assert fought.public == told
    assert recap.press("Post it").labels == []
    posted = fought.channel.history(viewer=fought.onlooker.actor)[-1]
    assert posted.content.startswith("# Alley")
    assert "Lurker" not in posted.content + fought.wait(posted.attachments[0].read()).decode()


@pytest.mark.slow
def test_a_what_if_by_name_or_from_a_file(fought):
    assert "say under which rules".capitalize() in fought.sam.slash("whatif")
    assert "Under Second Edition" in fought.sam.slash("whatif", rules="second")
    assert "did you mean revised" in fought.sam.slash("whatif", rules="revized")
    file = ("ours.toml", b'extends = "v20"\nhouse = ["free-dodges"]\n')
    assert "Alley, under ours" in fought.storyteller.slash("whatif", file=file)
    assert "Storyteller's" in fought.sam.slash("whatif", file=file)


@pytest.mark.slow
def test_a_forecast_is_the_storytellers(fought):
    assert "is the Storyteller's" in fought.sam.slash("forecast")
    odds = fought.storyteller.slash("forecast")
    assert odds.is_private
    assert "coterie wins" in odds
    assert "Lurker" in odds


def test_a_ruling_on_an_earlier_fight_is_told_to_its_channel(fought):
    jo = fought.storyteller
    jo.do("end")
    jo.slash("fight", title="Roof", continues="Alley")
    jo.slash("settle", roll=HIT, ruling="dice", dice="2 2 2 2 2 2", reason="Misread", fight="Alley")
    told = fought.public
    assert any(x.startswith("⚖ **Alley:** The Storyteller settled Rook's roll") for x in told)
    fought.restart()
    assert fought.public == told
