"""Whole fights, by commands and by buttons."""

import random
from contextlib import closing

import pytest

from combatlog.live.session.host import Host
from tests.support import ROOT
from tests.table.serving import Served

STAT_BLOCK = """Brick
Clan: Brujah
Strength 4, Dexterity 3, Stamina 3
Brawl 3, Potence 2
"""


def lines_of(server):
    return server.storyteller.press("More").options


def test_a_fight_from_nothing_to_its_recap(combatlog, empty):
    jo, sam = empty.storyteller, empty.sam
    jo.slash("fight", title="The Pier", rules="revised").press("Roll my characters")
    added = jo.slash("characters", side="us", player="Sam").fill(
        text=STAT_BLOCK, side="us", player="Sam"
    )
    assert "Added Brick: vampire, Brujah" in added
    jo.slash("characters", file=("gang.fight", b"character Thug: mortal, side them"))
    assert "They play Brick" in jo.slash("seat", member=sam.actor, player="sam")
    jo.press("Next turn")
    assert "Waiting for Brick. Initiative: press Roll." in empty.tracker
    sam.press("Roll").pick("10")
    sam.press("Attack").press("Punch").press("Thug")
    jo.press("Resolve")
    assert "Brick: To hit, 6 dice at 6" in sam.press("Roll")
    assert "Brick, to hit: 9 9 9 9 9 2 at 6 → 5 successes" in sam.slash("roll", dice="9 9 9 9 9 2")
    sam.press("Roll").press("Type real dice").fill(dice="12 successes")
    assert "holds the field" not in empty.tracker
    jo.press("More").press("End fight")
    assert "holds the field" in empty.tracker

    report = combatlog.json("show", "the-pier")
    assert (report["rules"], report["turns"]) == ("revised", 1)
    assert report["characters"]["Thug"]["status"] != "standing"
    combatlog("verify")
    recap = sam.slash("recap")
    assert recap.is_private
    (page,) = recap.messages[-1].attachments
    assert "The Pier" in empty.wait(page.read()).decode()


def test_an_attack_is_three_clicks_and_is_told_in_one_message(server):
    assert "Rook attacks Marlowe with knife" in server.sam.press("Attack").press("Knife").press(
        "Marlowe"
    )
    assert "Declared: Rook attacks Marlowe with knife" in server.tracker
    server.storyteller.press("Resolve")
    server.sam.slash("roll", dice="3 successes")
    server.sam.slash("roll", dice="4 successes")
    server.storyteller.slash("roll", dice="1 success")
    story, tracker = server.public
    assert story.startswith("### Turn 1\nRook ")
    assert "Rook, damage: 4 successes" in story
    assert "☒☒☒☐☐☐☐ **Marlowe**" in tracker


def test_an_attack_on_a_player_waits_for_their_answer(server):
    jo = server.storyteller
    jo.press("Declare").press("Every Thug").press("Attack").press("Light pistol").press("Rook")
    jo.press("Resolve")
    assert "Waiting for Rook to answer an attack: press Defend." in server.tracker
    assert "Rook has an attack to answer first" in jo.press("Next turn")
    second = server.sam.press("Defend").press("Dodge")
    assert "Thug 2 shoots Rook" in second
    second.press("Take it")
    jo.press("Roll for the slow")
    report = server.report("alley")
    assert (report["owed"], report["awaited"]) == ([], [])
    assert {"Thug 1", "Thug 2"} <= {x["actor"] for x in report["rolls"] if x["purpose"] == "hit"}


def test_what_is_ticked_goes_on_the_lines(server):
    menu = server.sam.press("Attack").press("☐ Spend Willpower").pick("1 more, with Celerity")
    menu.press("Knife").press("Thug 1")
    chosen = server.storyteller.press("Declare").pick("Marlowe", "Thug 2").press("☐ In secret")
    chosen.press("Attack").press("Punch").press("Vesna")
    lines = lines_of(server)
    assert [("willpower" in x, "celerity" in x.lower(), "secret" in x) for x in lines] == [
        (True, False, False),
        (False, True, False),
        (False, False, True),
        (False, False, True),
    ]
    assert "Vesna" not in server.tracker.partition("Declared")[2].partition("Yet to")[0]


def test_any_weapon_is_a_few_pages_away(server):
    page = server.sam.press("Attack").press("Another weapon")
    while "Sword" not in page.labels:
        assert "Widowmaker" not in page.labels
        page = page.press("More (")
    assert "Rook attacks Marlowe with sword" in page.press("Sword").press("Marlowe")


def test_undo_says_what_went_and_takes_it_from_the_channel(server):
    server.storyteller.do("note It begins to rain.", "go")
    assert any("> It begins to rain." in each for each in server.public)
    one, again = (server.storyteller.press("Undo") for _ in range(2))
    assert "Undone: resolving" in one.press("Undo it")
    assert "has moved on" in again.press("Undo it")
    assert "Undone: the note" in server.storyteller.press("Undo").press("Undo it")
    assert not any("rain" in each for each in server.public)


def test_a_player_takes_back_their_own_line(server):
    server.sam.do("Rook attacks Marlowe").pick("Rook attacks Marlowe with knife")
    assert lines_of(server) == []


def test_a_line_that_could_mean_two_things_offers_both(server):
    refused = server.priya.slash("do", line="Vesna shoots Thug")
    assert refused.is_private
    refused.press("Vesna shoots Thug 2")
    assert lines_of(server) == ["Vesna shoots Thug 2 with heavy pistol"]


def test_a_menu_left_open_is_not_taken_for_a_later_turn(server):
    menu = server.sam.press("Attack").press("Knife")
    server.storyteller.do("turn")
    assert "it is now turn 2" in menu.press("Marlowe")
    assert lines_of(server) == []


def test_it_asks_when_somebody_else_has_declared_meanwhile(server):
    menu = server.sam.press("Attack").press("Knife")
    server.storyteller.do("Rook dodges")
    asked = menu.press("Marlowe")
    assert len(lines_of(server)) == 1
    asked.press("Declare this as well")
    assert len(lines_of(server)) == 2


def test_lines_are_completed_from_what_the_seat_knows(server):
    assert list(server.sam.complete("do", "line", "Rook att")) == ["Rook att", "Rook attacks"]
    assert "Rook attacks Lurker" in server.storyteller.complete("do", "line", "Rook attacks L")
    assert "Rook attacks Lurker" not in server.sam.complete("do", "line", "Rook attacks L")
    assert "Rook attacks with Widowmaker" not in server.sam.complete(
        "do", "line", "Rook attacks with W"
    )
    assert server.onlooker.complete("do", "line", "Ro") == {}


def test_the_tactician_suggests(server):
    server.storyteller.press("More").press("Suggest").press("Declare them")
    assert {"Marlowe", "Thug"} <= {line.split()[0] for line in lines_of(server)}


def test_the_table_and_the_channel_serve_one_fight(combatlog, server):
    with Served(combatlog.folder, "alley") as table:
        table.priya.enter("Vesna shoots Thug 1")
        server.pass_time(3)
        assert "Declared: Vesna shoots Thug 1" in server.tracker
        server.storyteller.press("Resolve")
        assert table.priya.owed() == ["1.vesna.1.hit"]
        server.priya.slash("roll", dice="0 successes")
        assert table.priya.owed() == []


def test_the_next_fight_takes_the_channel_and_the_coterie(server):
    menu = server.sam.press("Attack").press("Knife")
    server.storyteller.do("Rook takes 2 aggravated", "end")
    server.storyteller.slash("fight", title="Roof", continues="Alley")
    assert server.tracker.startswith("### Roof")
    assert "■■☐☐☐☐☐ **Rook**" in server.tracker
    assert "Marlowe" not in server.tracker
    assert "another fight" in menu.press("Marlowe")
    told = server.public[:-1]
    server.storyteller.slash("fight", title="alley")
    assert server.public[: len(told)] == told
    assert sum("Rook" in each for each in server.public[len(told) : -1]) == 0
    assert "already played under v20" in server.storyteller.slash(
        "fight", title="alley", rules="second"
    )


def test_a_fight_that_is_resumed_is_not_told_again_from_its_start(combatlog, empty):
    combatlog("record", ROOT / "sample_logs" / "warehouse.fight")
    turns = combatlog.json("show", "warehouse")["turns"]
    empty.storyteller.slash("fight", title="warehouse")
    assert [x.partition("\n")[0] for x in empty.public if x.startswith("### Turn")] == [
        f"### Turn {turns}"
    ]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_pressed_is_answered_in_private_and_the_log_stays_whole(
    combatlog, server, seed
):
    chance, members = random.Random(seed), [server.storyteller, server.sam, server.priya]
    labels = [x.label for row in server.tracker_in(server.channel).components for x in row.children]
    for step in range(30):
        answer = chance.choice(members).press(chance.choice(labels))
        for _ in range(4):
            assert answer.is_private, answer
            assert "has a fault" not in answer
            if not (onward := [x for x in answer.labels if x not in ("Type real dice", "Back")]):
                break
            answer = answer.press(chance.choice(onward))
        if step == 15:
            told = server.public
            server.restart()
            assert server.public == told
    assert server.public[-1] == server.tracker
    combatlog("verify")


def test_the_storyteller_never_rolls_for_a_player_unawares(server):
    server.storyteller.do("Rook attacks Marlowe", "go")
    assert "waiting for Rook to roll" in server.storyteller.slash("roll")
    assert "Rook, to hit" in server.storyteller.press("Roll").press("Roll for Rook")


def test_a_second_copy_of_a_menu_asks_before_it_declares_again(server):
    server.storyteller.do("Marlowe attacks Rook", "go")
    one, other = server.sam.press("Defend"), server.sam.press("Defend")
    one.press("Dodge")
    assert "“Rook dodges Marlowe” was declared meanwhile" in other.press("Block")
    assert len(lines_of(server)) == 2


def test_the_wrong_number_of_real_dice_does_not_pass_unseen(server):
    server.storyteller.do("Rook attacks Marlowe with knife", "go")
    doubt = server.sam.press("Roll").press("Type real dice").fill(dice="9 9 9 2 2 2 2")
    assert "That is 7 dice, and the roll has 6." in doubt
    assert server.report("alley")["rolls"] == []
    assert "⚠" not in doubt.press("Let me fix it").fill(dice="9 9 9 2 2 2")
    assert "⚠" in server.sam.slash("roll", dice="9 9")
    assert "1 finding in this turn" in server.storyteller.press("More")
    assert "Alley: 1 finding" in server.sam.slash("audit")


def test_a_file_of_rules_goes_on_into_the_next_fight(combatlog, empty):
    jo, rules = (
        empty.storyteller,
        'extends = "revised"\n[rule.mighty]\neffects = ["user gets +2 dice on hit"]',
    )
    begun = jo.slash("fight", title="One", file=("ours.toml", rules.encode()))
    assert "under Revised with house rules" in begun
    begun.press("Roll my characters")
    assert "give it to /fight" in jo.slash("characters").fill(text=rules)
    jo.do("house free-dodges", "character Ana: vampire, player Sam", "end")
    assert (
        "Roll my characters' dice for me"
        not in jo.slash("fight", title="Two", continues="One").labels
    )
    assert "Revised with house rules" in empty.tracker
    one, two = (combatlog("export", x, "--format", "script").stdout for x in ("one", "two"))
    assert two.split("\n\n")[0].replace("Two", "One") == one.split("\n\n")[0]
    assert "under Second Edition." in jo.slash(
        "fight", title="Three", continues="One", rules="second"
    )


def test_it_asks_whether_the_next_fight_is_of_the_same_night(empty):
    jo = empty.storyteller
    jo.slash("fight", title="One", night="Night 3")
    jo.do("character Ana: vampire, player Sam", "turn", "end")
    begun = jo.slash("fight", title="Two", continues="One")
    assert "has no game night" in jo.slash("recap", of="night")
    begun.press("It is still Night 3")
    jo.do("turn")
    night = jo.slash("recap", of="night")
    assert "# One" in night
    assert "Turn 1 is still being played" in night


def test_the_table_follows_its_own_channel_and_no_other(server):
    def on_the_table():
        with closing(Host(server.path)) as host:
            return host.seats.current

    own = server.build(lambda: server.guild.create_text_channel("own"))
    server.storyteller.in_channel(own).slash("fight", title="Trap")
    assert on_the_table() == "alley"
    server.storyteller.slash("fight", title="Roof")
    assert on_the_table() == "roof"
