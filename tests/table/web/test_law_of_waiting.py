"""However taps fall, an attack on a player's character is put to them, and play can go on."""

from random import Random

import pytest

from combatlog.dice.chance import Chance
from tests.table.pages.test_pages import buttons
from tests.table.serving import Served, Sitter

# The characters and players are made up.
BRAWL = """fight Brawl
seed {seed}
{dice}
character Rook: vampire, side coterie, player Sam, Dexterity 4, Stamina 5, Brawl 4, Athletics 4
character Thug x3: mortal, side gang, Dexterity 3, Brawl 2"""


@pytest.mark.slow
@pytest.mark.parametrize("dice", ["dice auto", "dice players", "dice table"])
@pytest.mark.parametrize("seed", range(3))
def test_no_wound_is_rolled_before_its_attack_is_answered(combatlog, dice, seed):
    random = Random(seed)
    with Served(combatlog.folder, "brawl") as table:
        storyteller = table.storyteller
        storyteller.enter(BRAWL.format(seed=seed, dice=dice))
        link = storyteller.post("/api/seats", player="Sam")["link"]
        table.players["Sam"] = sam = Sitter(link, "brawl")
        for turn in (1, 2):
            storyteller.enter(random.choice(["turn", "turn\ninitiative\ngo"]))
            attackers = random.sample(["Thug 1", "Thug 2", "Thug 3"], random.randint(1, 3))
            storyteller.enter("".join(f"{x} punches Rook\n" for x in attackers) + "go")
            answers, told = 0, []
            while (report := storyteller.report())["owed"] or report["awaited"]:
                rolls = [x for x in report["rolls"] if x["id"].startswith(f"{turn}.")]
                assert all(each in rolls for each in told)
                assert sum(x["purpose"] == "damage" for x in rolls) <= answers
                told = rolls
                if report["awaited"] and (not report["owed"] or random.random() < 0.5):
                    offers = buttons(random.choice([sam, storyteller]).screen()["desk"])
                    sam.enter(offers["Take it" if answers else random.choice([*offers])][1])
                    answers += 1
                else:
                    storyteller.roll(random.choice(report["owed"])["id"])
            assert answers or dice == "dice table"
        storyteller.enter("end")
    combatlog("verify", "brawl")


AMBUSH = """fight Brawl
dice players
character Rook: vampire, side coterie, player Sam, Athletics 2
character Ash: vampire, side coterie, player Priya
character Thug: mortal, side gang, Strength 9
character Lurker: vampire, side gang, hidden
turn
Thug punches Ash
Ash does not dodge
Lurker punches Rook"""


def test_no_die_is_drawn_twice_on_the_way_to_an_ambush(combatlog, monkeypatch):
    """With no seed, a second draw would miss where the first had hit."""
    drawn = []

    def faces(self, key, count):
        drawn.append(key)
        return (8 if drawn.count(key) == 1 else 2,) * count

    monkeypatch.setattr(Chance, "faces", faces)
    with Served(combatlog.folder, "brawl") as table:
        table.storyteller.enter(AMBUSH)
        table.storyteller.enter("go")
        storyteller = table.storyteller
        assert [set(x["dice"]) for x in storyteller.report()["rolls"]] == [{8}, {8}]
        storyteller.roll("1.thug.1.soak")
        assert storyteller.report()["awaited"] == ["Rook"]
        assert len(drawn) == len(set(drawn))
