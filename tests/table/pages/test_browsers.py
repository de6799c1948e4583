"""Whole fights, with a Storyteller and two phones at once."""

import re

import pytest
from playwright.sync_api import expect

from tests.table.pages.test_corrections import nights, settle  # noqa: F401
from tests.table.serving import Served

PHONE, LAPTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 760}
MARKUP = "<img src=x onerror=alert(1)> {name} [a]"
BLOCK = "Big Tony\nStrength 4, Dexterity 2, Stamina 1\nBrawl 3, Melee 2\nWillpower 4"

expect.set_options(timeout=180_000)  # a forecast gives way to whatever else is running


class Screen:
    def __init__(self, page):
        self.page = page

    @property
    def front(self):
        dialog = self.page.locator("dialog[open]")
        return dialog.last if dialog.count() else self.page.locator("body")

    def tap(self, *names):
        for name in names:
            self.front.get_by_role("button", name=name).first.click()
            self.settle()

    def settle(self):
        self.page.wait_for_selector("body:not(.busy)")

    def fill(self, **fields):
        for name, value in fields.items():
            field = self.front.locator(f"[name={name}]:visible")
            is_list = field.evaluate("field => field.matches('select')")
            field.select_option(value) if is_list else field.fill(value)

    def tick(self, *labels):
        for label in labels:
            self.front.get_by_label(label).locator("visible=true").check()

    def type(self, line):
        self.fill(line=line)
        self.page.keyboard.press("Enter")
        self.settle()

    def shows(self, words, where="main:visible"):
        expect(self.page.locator(where)).to_contain_text(words)

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture
def sit(browser):
    """The test fails if a page throws anything, breaks the content policy or asks elsewhere."""
    contexts, noise = [], []

    def opened(link, viewport):
        contexts.append(context := browser.new_context(viewport=viewport))
        page, site = context.new_page(), link.partition("#")[0]
        page.on("pageerror", lambda error: noise.append(error))
        page.on("console", lambda said: "Policy" in said.text and noise.append(said.text))
        page.on("request", lambda sent: sent.url.startswith(site) or noise.append(sent.url))
        page.goto(link)
        return Screen(page)

    yield opened
    for context in contexts:
        context.close()
    assert noise == []


def test_a_night_without_the_terminal(combatlog, sit):
    with Served(combatlog.folder, None) as table:
        storyteller = sit(table.storyteller.link, LAPTOP)
        storyteller.tap("Start a fight")
        storyteller.fill(title="Dockside", dice="dice table")
        storyteller.tap("Start the fight")
        storyteller.shows("Dockside", "#head")
        storyteller.tap("Add characters")
        storyteller.fill(text=BLOCK, side="gang")
        storyteller.tap("Add them")
        storyteller.shows("Added Big Tony", "#panel")
        storyteller.front.get_by_text("Fill in a form").click()
        storyteller.fill(name="Rook", side="coterie", player="Sam", Brawl="3", carries="knife")
        storyteller.tap("Add")
        storyteller.type("character Vesna: vampire, side coterie, player Priya, Athletics 2")
        storyteller.tap("Seats")
        sam, priya = (
            sit(storyteller.front.get_by_label(f"The link of {name}").input_value(), PHONE)
            for name in ("Sam", "Priya")
        )
        storyteller.tap("Close", "Begin")

        priya.tap("My dice", "2", "These are my dice")
        sam.shows("Initiative", "#desk")
        sam.tap("My dice", "10", "These are my dice")
        storyteller.tap("Dice for Big Tony")
        storyteller.fill(dice="= 9")
        storyteller.tap("These are my dice")
        sam.shows("Rook is up", "#desk")
        sam.tap("Attack", "Kick", "Big Tony", "Change", "Attack", "Punch", "Big Tony")
        storyteller.tap("Declare", "All of gang", "Choose what", "Attack", "Punch", "Vesna")
        priya.tap("Dodge 4 dice at 6")
        storyteller.tap("Resolve")
        sam.shows("To hit, 5 dice at 6", "#desk")
        sam.tap("My dice", *"99992", "These are my dice")
        sam.tap("My dice", *"22222", "These are my dice")
        storyteller.tap("Dice for Big Tony")
        storyteller.fill(dice="1 success")
        storyteller.tap("These are my dice")
        priya.tap("My dice", *"8822", "These are my dice")
        sam.shows("Vesna dodges", "#story")

        sam.page.get_by_text("Rook damage").click()
        sam.shows("Strength 2", ".roll[open]")
        sam.tap("Dispute")
        sam.fill(reason=MARKUP)
        sam.tap("Put it on record")
        storyteller.shows(MARKUP, "#desk")
        storyteller.tap("Settle")
        storyteller.fill(dice="7 7 7 7 7", reason="Sevens")
        storyteller.tick("The program may roll")
        storyteller.tap("Show before and after")
        storyteller.shows("a failure → 5 successes", "#panel")
        storyteller.tap("Settle it")
        priya.shows("Rook damage 5 successes", "#story")

        storyteller.tap("Next turn", "Roll for everyone", "Ruling")
        storyteller.tick("Big Tony")
        storyteller.fill(n="7", why=MARKUP)
        storyteller.tap("Give the wound")
        storyteller.type("secret note A witness")
        storyteller.tap("End fight")
        priya.shows("After turn 2", "#head")
        assert "witness" not in priya.page.content()
        assert not priya.page.locator("img").count()
        assert priya.fits()

        sam.page.get_by_role("link", name="Chronicle").click()
        sam.page.get_by_role("link", name="Dockside", exact=True).click()
        sam.shows("Rook and Vesna hold the field")
        sam.tap("Step back")
        assert sam.fits()
        assert "witness" not in sam.page.content()
    combatlog("verify", "dockside")
    assert combatlog.json("show", "dockside")["revision"] == 2


def test_phones_catch_up_and_a_tap_counts_once(table, combatlog, sit):
    storyteller = sit(table.storyteller.link, LAPTOP)
    sam, shared = sit(table.sam.link, PHONE), sit(table.screen.link, LAPTOP)
    expect(sam.page).to_have_url(table.sam.link)
    sam.page.reload()

    token = storyteller.page.locator(".token", has_text="Marlowe")
    token.click()
    box = token.bounding_box()
    storyteller.page.mouse.click(box["x"] + 1.6 * box["width"], box["y"] + box["height"] / 2)
    shared.shows("Marlowe moves to 2 0", "#coming")
    storyteller.settle()
    storyteller.tap("Resolve")
    shared.shows("at 2, 0", "#cast")
    storyteller.tap("Suggest", "Declare these")
    storyteller.shows("Lurker attacks", "#desk")
    assert not shared.page.locator("#desk button").count()

    # A tap while the server is down is sent when it is back.
    sam.tap("More", "Other")
    table.stop()
    sam.front.get_by_role("button", name="blood on Stamina").dblclick()
    sam.shows("“Rook spends 1 blood on Stamina” is waiting", "#question")
    combatlog("play", "alley", input="note Meanwhile, it rains.\nquit\n")
    with Served(combatlog.folder, "alley", int(table.url.rpartition(":")[2])) as again:
        sam.shows("Meanwhile, it rains.", "#story")
        storyteller.shows("Rook spends 1 blood", "#desk")
        assert again.storyteller.screen()["desk"].count("<span>Rook spends") == 1
        expect(sam.page.locator("#trouble")).to_be_hidden()
        again.storyteller.post("/api/seats", revoke="Sam")
        sam.shows("no seat", "#trouble")
        assert "Rook" not in sam.page.locator("body").inner_text()


def test_an_earlier_night_is_mended_from_the_chronicle(nights, sit):  # noqa: F811
    sam, storyteller = sit(nights.sam.link, PHONE), sit(nights.storyteller.link, LAPTOP)
    sam.page.goto(f"{nights.url}/read?fight=docks#docks/1.guard.1.soak")
    sam.page.get_by_role("button", name="Dispute").click()
    sam.fill(reason="Two eights")
    sam.tap("Put it on record")
    sam.shows("Two eights")
    assert sam.fits()
    storyteller.shows("Sam disputes Rook's soak against Guard, turn 1 of Docks")
    storyteller.page.goto(f"{nights.url}/read?fight=docks")
    storyteller.tap("Settle")
    storyteller.fill(dice="7 8 8", reason="Misread")
    storyteller.tap("Show before and after")
    storyteller.shows("It is carried forward", "#panel")
    storyteller.tick("Leave later fights")
    storyteller.tap("Settle it")
    storyteller.shows("Cellar is stale")
    storyteller.tap("Carry it forward", "Carry it forward")
    expect(storyteller.page.locator(".unfinished")).to_have_count(0)
    assert "bruised" in nights.sam.screen()["own"]


def test_the_ticks_hold_through_every_menu(table, sit, combatlog):
    table.storyteller.enter("character Mira x3: vampire, side gang, Presence 2, Protean 2")
    storyteller = sit(table.storyteller.link, LAPTOP)
    storyteller.tap(re.compile("^Mira 1 ?$"), "Power")
    storyteller.tick("In secret", "Spend Willpower")
    storyteller.tap("Dread Gaze", "Rook")
    storyteller.tap(re.compile("^Mira 2 ?$"))
    storyteller.tick("In secret")
    storyteller.tap("Power", "Feral Claws")
    storyteller.tap(re.compile("^Mira 3 ?$"), "Attack", "Punch", "Rook")
    assert combatlog("export", "alley", "--format", "script").stdout.splitlines()[-3:] == [
        'Mira 1 uses "Dread Gaze" on Rook, willpower, secret',
        'Mira 2 uses "Feral Claws", secret',
        "Mira 3 attacks Rook with punch",
    ]


def test_the_box_says_how_it_read_a_line_and_tab_takes_an_offer(sit, table):
    st = sit(table.storyteller.link, LAPTOP)
    st.type("Marlowe -1 WP")
    st.shows("Read as: Marlowe loses 1 willpower", ".read")
    st.type("Thug 1 down")
    for key in ("Tab", "Tab", "Enter"):
        st.page.keyboard.press(key)
    st.settle()
    table.storyteller.enter("go")
    assert table.storyteller.report()["characters"]["Thug 1"]["status"] == "incapacitated"


def test_a_waiting_tap_can_be_cancelled_and_one_that_is_overtaken_asks(table, sit):
    sam = sit(table.sam.link, PHONE)
    sam.tap("Attack", "Punch")
    sam.page.route("**/lines", lambda route: route.abort())
    sam.front.get_by_role("button", name="Marlowe").click()
    sam.shows("is waiting", "#question")
    sam.tap("Cancel it")
    sam.page.unroute("**/lines")

    table.storyteller.enter("Rook kicks Thug 1")
    sam.front.get_by_role("button", name="Marlowe").click()
    sam.shows("“Rook attacks Thug 1 with kick” was declared meanwhile", "#question")
    sam.tap("No, drop mine")
    assert "Marlowe" not in table.screen.screen()["coming"]


def test_real_dice_take_one_tap_and_a_wrong_number_of_them_is_questioned(table, sit):
    sam = sit(table.sam.link, PHONE)
    sam.tap("Attack")
    sam.front.get_by_label("Further attacks").select_option("celerity")
    sam.tick("Spend Willpower")
    sam.tap("Knife", "Marlowe")
    table.storyteller.enter("go")
    sam.shows("1 automatic will be added", "#desk")
    sam.tap("My dice", *"987")
    sam.front.get_by_role("button", name="These are my dice").click()
    sam.shows("That is 3 dice, and the roll has 5", "#question")
    sam.tap("Let me fix it", "Close", re.compile("^2$"))
    assert [x["successes"] for x in table.sam.report()["rolls"]] == [3]
    assert "Rook attacks Marlowe with knife, celerity" in table.storyteller.screen()["desk"]


def test_an_open_page_follows_a_ruling(nights, sit):  # noqa: F811
    sam = sit(nights.sam.link, PHONE)
    sam.page.goto(f"{nights.url}/read?fight=docks")
    sam.shows("Rook soak 1 success")
    settle(nights)
    sam.shows("Rook soak 3 successes")


def test_a_plan_becomes_a_fight(nights, sit):  # noqa: F811
    storyteller = sit(nights.storyteller.link, LAPTOP)
    storyteller.tap("Fights", "Plan one")
    storyteller.fill(title="Rooftop", continues="docks")
    storyteller.front.get_by_role("button", name="Begin the plan").click()
    storyteller.shows("needs two sides")
    storyteller.tap("Add characters")
    storyteller.fill(text=BLOCK, side="gang")
    storyteller.tap("Add them", "Close")
    storyteller.shows("How each is played")
    title = storyteller.page.get_by_label("Title, as the players will see it")
    title.clear()
    title.press_sequentially("Later")
    title.press("Tab")
    storyteller.shows("Later", "#plan h1")
    storyteller.page.reload()
    assert title.input_value() == "Later"
    title.fill("A quiet night")
    storyteller.front.get_by_role("button", name="Put it on the table").click()
    storyteller.shows("Big Tony", "#cast")
    storyteller.shows("A quiet night")
