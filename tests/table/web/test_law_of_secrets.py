"""At two tables that differ only in their secrets, every route gives a player the same."""

from contextlib import ExitStack

import pytest

from tests.story.test_law_of_secrets import each_pair, without_receipts
from tests.table.pages.test_pages import read
from tests.table.serving import Served, Sitter
from tests.twins import Twin

MENUS = ([], ["Attack"], ["Attack", "Punch"], ["Power"], ["Power", "Dread Gaze"], ["Defend"])


def all_that_is_sent(sitter):
    panels = [sitter.panel(name) for name in ("story", "chronicle", "notices")]
    with sitter.stream() as changes:
        return [sitter.report(), next(changes), *panels]


def offered(sam):
    return [
        sam.panel("weapons", who="Ana"),
        *(sam.panel("choose", who="Ana", path=x) for x in MENUS),
    ]


def assert_alike(pair):
    one, other = ([without_receipts(str(each)) for each in twin] for twin in pair)
    assert one == other


@pytest.mark.slow
@each_pair
def test_in_every_route(combatlog, seed):
    with ExitStack() as stack:
        tables = []
        for name in "ab":
            (folder := combatlog.folder / name).mkdir()
            table, twin = stack.enter_context(Served(folder, "cellar")), Twin(seed, name)
            table.storyteller.enter(twin.first(turns=0))
            link = table.storyteller.post("/api/seats", player="Sam")["link"]
            table.players["Sam"] = table.sam = Sitter(link, "cellar")
            tables.append((table, twin))
        for _ in range(3):
            for table, twin in tables:
                for line in twin.turn():
                    table.storyteller.enter(line)
                table.sam.enter("Ana attacks Boss")
            for step in ("note Waiting.", "go"):
                for table, _ in tables:
                    table.storyteller.enter(step)
                assert_alike([[*all_that_is_sent(x.sam), *offered(x.sam)] for x, _ in tables])
                assert_alike([all_that_is_sent(x.screen) for x, _ in tables])
        for table, _ in tables:
            while awaited := table.storyteller.report()["awaited"]:
                table.storyteller.enter(f"{awaited[0]} does not dodge")
            table.storyteller.enter("end")
        kinds = ("recap", "audit", "receipt")
        assert_alike([[read(table.sam, kind) for kind in kinds] for table, _ in tables])


def test_a_menu_does_not_show_a_secret_effect_before_any_roll_does(table):
    def menus():
        return [table.sam.panel("choose", who="Rook", path=path) for path in MENUS[:3]]

    before = menus()
    table.storyteller.enter(
        "Rook gets -2 dice for the scene, secret\nRook cannot attack, secret\ngo"
    )
    assert menus() == before


def test_blood_can_be_offered_to_an_ally_whatever_they_are(table):
    side = table.storyteller.report()["characters"]["Rook"]["side"]
    for name, kind in (("Ilse", "vampire, blood 0"), ("Hob", "mortal")):
        table.storyteller.enter(f"character {name}: {kind}, side {side}")
    table.storyteller.enter("go")
    menu = table.sam.panel("choose", who="Rook", path=["Other", "Give 1 blood"])
    assert ("Ilse" in menu, "Hob" in menu) == (True, True)
