"""What a seat is offered, and the pages between fights."""

import html
import re
import time
from collections import Counter

import pytest

from tests.support import SAMPLES
from tests.table.serving import Served


def buttons(panel):
    """Each choice's label, with its dice and its line."""
    found = re.findall(r'<button class="choice.*?</button>', panel, re.DOTALL)
    choices = {}
    for button in found:
        label, dice, line = (
            html.unescape("".join(re.findall(pattern, button, re.DOTALL)))
            for pattern in ("<b>(.*?)</b>", "<small>(.*?)</small>", 'data-line="([^"]*)"')
        )
        choices[label] = dice, line
    return choices


def leaves(sitter, who, path=()):
    for label, (dice, line) in buttons(sitter.panel("choose", who=who, path=path)).items():
        if line:
            yield dice, line
        elif not label.startswith("Another"):
            yield from leaves(sitter, who, (*path, label))


def test_whatever_is_offered_is_accepted_and_rolls_what_it_said(table):
    storyteller = table.storyteller
    offered = [(x, y) for x, y in leaves(storyteller, "Vesna") if "Thug" not in y]
    assert len(offered) > 10
    for dice, line in offered:
        storyteller.enter(f"{line}\ngo")
        report = storyteller.report()
        assert report["skipped"] == [], line
        for roll in report["owed"]:
            assert re.fullmatch(f"{roll['pool']} di.?e at {roll['difficulty']}", dice), line
        storyteller.enter("undo")


def test_a_second_action_is_offered_with_the_pool_that_is_left_for_it(table):
    asked = {"who": "Rook", "path": ["Attack", "Punch"]}
    assert buttons(table.sam.panel("choose", **asked))["Marlowe"][0] == "8 dice at 6"
    table.sam.enter("Rook punches Thug 1")
    assert buttons(table.sam.panel("choose", **asked))["Marlowe"][0] == "4 dice at 6"


def test_a_group_is_offered_what_all_of_them_can_do(table):
    thugs = table.storyteller.panel("choose", who=["Thug 1", "Thug 2"], path=["Attack", "Kick"])
    line = "Thug 1 attacks Vesna with kick\nThug 2 attacks Vesna with kick"
    assert buttons(thugs)["Vesna"][1] == line
    mixed = table.storyteller.panel("choose", who=["Thug 1", "Marlowe"], path="Attack")
    assert not any("istol" in label for label in buttons(mixed))


@pytest.mark.slow
def test_only_a_dodge_is_offered_against_a_gun(table):
    table.storyteller.enter("Thug 1 shoots Rook with pistol")
    assert list(buttons(table.sam.screen()["desk"])) == ["Dodge", "Take it"]
    table.sam.enter(buttons(table.sam.screen()["desk"])["Take it"][1])
    assert buttons(table.sam.screen()["desk"]) == {}


def test_an_action_that_awaits_a_roll_is_not_told_as_if_it_were_over(table):
    table.storyteller.enter("Marlowe attacks Rook; hit: 2s; damage: 3s\ngo")
    screen = table.sam.screen()
    assert "<p>Marlowe attacks Rook with punch…</p>" in screen["turn-1"]
    assert "Soak, 3 dice at 6" in screen["desk"]


def test_a_declaration_whose_figures_are_hidden_is_told_without_them(table):
    table.storyteller.enter("Marlowe heals 2\nThug 1 rolls Wits + Alertness")
    told = re.findall('"declared">(.*?)<', table.sam.screen()["coming"])
    assert told == ["Marlowe heals", "Thug 1 rolls"]


def test_a_roll_that_the_end_of_a_turn_asks_for_can_be_left_to_the_program(table, combatlog):
    table.storyteller.enter("Rook is burning\nend")
    while owed := table.storyteller.owed():
        table.storyteller.roll(owed[0])
    assert table.storyteller.report()["open_turn"] is None
    combatlog("verify", "alley")


def read(sitter, kind, **asked):
    while True:
        answer = sitter.http.get(f"{sitter.path}/readings/{kind}", params=asked).json()
        if "label" not in answer:
            return answer.get("html") or answer["error"]
        time.sleep(0.2)


@pytest.fixture
def warehouse(combatlog):
    combatlog("record", SAMPLES / "warehouse.fight")
    with Served(combatlog.folder, "warehouse") as served:
        yield served


@pytest.mark.slow
def test_the_pages_between_fights_are_each_seats_own(warehouse):
    storyteller, sam = warehouse.storyteller, warehouse.sam
    assert "pressed the alarm" in read(storyteller, "recap")
    assert "pressed the alarm" not in read(sam, "recap")
    assert "Marlowe&#39;s hit" in read(storyteller, "audit")
    assert "Marlowe&#39;s hit" not in read(sam, "audit")
    assert "That receipt matches" in read(sam, "receipt", word=sam.report()["receipt"])
    assert "Storyteller's" in read(sam, "forecast")
    assert "No file can be read" in read(storyteller, "what-if", rules="house.toml")


@pytest.mark.slow
def test_long_work_does_not_hold_up_the_table(warehouse):
    storyteller = warehouse.storyteller
    path = f"{storyteller.path}/readings/forecast?turn=2"
    assert "label" in storyteller.http.get(path).json()
    storyteller.enter("note Play goes on.")
    assert "label" in storyteller.http.get(path).json()
    assert "It usually takes" in read(storyteller, "forecast", turn=2)


@pytest.mark.slow
@pytest.mark.parametrize("vary", [None, "Thug=1-2"])
def test_the_page_and_the_terminal_give_one_forecast(warehouse, combatlog, vary):
    asked = ("--vary", vary) if vary else ()
    printed = combatlog("forecast", "warehouse", "--turn", "2", *asked).stdout
    control = {"vary": "Thug", "least": 1, "most": 2} if vary else {}
    page = read(warehouse.storyteller, "forecast", turn=2, **control)
    shown = re.sub("<[^>]*>", " ", page.partition("</form>")[2])
    assert len(figures := Counter(re.findall(r"[\d.]*\d%?", printed))) > 5
    assert Counter(re.findall(r"[\d.]*\d%?", shown)) == figures


def test_taking_one_attack_leaves_the_others_to_be_answered(table):
    sam = table.sam
    table.storyteller.enter("Marlowe attacks Rook\nMarlowe kicks Rook\nThug 1 attacks Rook")
    for attack in (
        "Marlowe attacks Rook with punch",
        "Marlowe attacks Rook with kick",
        "Thug 1 shoots Rook with light pistol",
    ):
        desk = sam.screen()["desk"]
        assert f'data-prompt="{attack}. Defend?"' in desk
        sam.enter(buttons(desk)["Take it"][1])
    assert buttons(sam.screen()["desk"]) == {}
    table.storyteller.enter("go")
    table.storyteller.post("rolls", everyones=True)
    assert table.storyteller.report()["skipped"] == []


def test_an_attack_that_was_taken_and_is_over_waives_no_later_one(table):
    table.storyteller.enter("Marlowe attacks Rook; hit: 0s\nThug 1 attacks Rook")
    table.sam.enter(buttons(table.sam.screen()["desk"])["Take it"][1])
    table.storyteller.enter("go")
    assert "Thug 1 shoots Rook with light pistol. Defend?" in table.sam.screen()["desk"]


def test_downtime_shows_as_it_is_entered(combatlog, alley):
    with Served(combatlog.folder, "alley") as table:
        storyteller = table.storyteller
        storyteller.post("/api/table", title="Later", continues="alley")
        for sitter in (storyteller, table.sam):
            sitter.path = "/api/fights/later"
        assert 'data-panel="days"' in storyteller.screen()["desk"]
        assert "{days} days pass" in storyteller.panel("days")
        for line, blood in (("3 days pass", 7), ("Rook loses 2 blood", 5), ("undo", 7)):
            storyteller.enter(line)
            screen = table.sam.screen()
            assert f"blood <b>{blood}</b>" in screen["own"].casefold()
            assert "Rook" in screen["turn-0"]
            assert "Begin" in storyteller.screen()["desk"]
        storyteller.enter("Rook takes 2 lethal\nRook heals 1")
        cards = table.sam.screen()["own"]
        assert "bruised" in cards
        storyteller.enter("Rook rolls Wits + Brawl")
        assert table.sam.screen()["own"] == cards
        assert re.findall('"declared">(.*?) ', table.sam.screen()["coming"]) == ["Rook"]
        storyteller.enter("undo\nturn")
        assert table.sam.screen()["own"] == cards
        assert 'data-panel="days"' not in storyteller.screen()["desk"]


def test_a_fight_can_be_ended_while_both_sides_stand(table):
    storyteller = table.storyteller
    line = re.search('data-line="([^"]*)">End fight', storyteller.screen()["desk"])[1]
    storyteller.enter(html.unescape(line))
    assert storyteller.report()["open_turn"] is None
    assert "It is over" in storyteller.screen()["desk"]
    assert "The fight is over" in table.sam.screen()["desk"]
    storyteller.enter("turn")
    assert "It is over" not in storyteller.screen()["desk"]


def test_a_fight_is_over_once_all_of_one_side_have_surrendered(table):
    storyteller = table.storyteller
    storyteller.enter("dice auto\nRook surrenders\ngo")
    assert "It is over" not in storyteller.screen()["desk"]
    storyteller.enter("Vesna surrenders\ngo")
    desk = storyteller.screen()["desk"]
    assert "Marlowe, Thug 1, Thug 2 and Lurker hold the field" in desk


def test_an_ambusher_takes_a_place_in_the_order_only_once_seen(table):
    def order(sitter):
        return re.findall("<li.*?>([^<]+)", sitter.screen()["order"])

    table.storyteller.enter("dice auto\ninitiative\nRook kicks Marlowe\ngo")
    assert "Lurker" in order(table.storyteller)
    assert order(table.sam) == [x for x in order(table.storyteller) if x != "Lurker"]
    table.storyteller.enter("Lurker attacks Vesna with Widowmaker; took 1\ngo")
    assert "Lurker" in order(table.sam)
    assert order(table.sam) == order(table.storyteller)


def test_house_rules_are_named_wherever_the_rules_are(combatlog):
    script = "fight Alley\nhouse free-dodges\ncharacter Rook: vampire, player Sam\nturn"
    combatlog("record", combatlog.write("alley.fight", script))
    assert "v20 with changes" in combatlog("list").stdout
    with Served(combatlog.folder, "alley") as table:
        assert "V20 with house rules" in table.storyteller.panel("chronicle")


def test_a_prompt_explains_its_difficulty(table):
    table.storyteller.enter("Rook kicks Marlowe\ngo")
    for sitter in (table.sam, table.storyteller):
        assert re.search(r"Difficulty 7: [^<]*kick", sitter.screen()["desk"])


def test_a_powers_prompt_names_it(table):
    table.storyteller.enter("Vesna uses Command on Marlowe\ngo")
    assert "Vesna: Command, 7 dice" in table.priya.screen()["desk"]
    assert "Vesna: Command, 7 dice at 7" in table.storyteller.screen()["desk"]
    assert "Willpower 7" not in table.priya.screen()["desk"]


def test_a_card_shows_special_rounds_to_those_who_may_see_the_sheet(table):
    for who in ("Hob: mortal, side gang", "Ash: mortal, side coterie, player Sam"):
        table.storyteller.enter(f"character {who}, carries rifle loaded with silver")
    seats = table.storyteller, table.sam, table.screen
    assert [x.screen()["cast"].count("rifle: silver rounds") for x in seats] == [2, 1, 0]


def test_weapons_at_hand_are_offered_first(table):
    table.sam.enter("Rook kicks Marlowe")
    assert list(buttons(table.sam.panel("weapons", who="Rook")))[:2] == ["kick", "knife"]


@pytest.mark.slow
def test_a_page_that_nobody_waited_for_is_not_served_once_play_has_gone_on(table):
    storyteller = table.storyteller
    storyteller.http.get(f"{storyteller.path}/readings/receipt")
    receipt = storyteller.post("lines", line="note Play goes on.")["receipt"]
    assert receipt in read(storyteller, "receipt")
