"""A marker word in every secret place, random steps at the table, and no marker for the players."""

import json
import os
import re
from random import Random

import pytest

from combatlog import Chronicle
from combatlog.recap.formats import FORMATS
from combatlog.story.players import ALL_PLAYERS, ONLOOKER, Viewer, players_view

MARKER = re.compile(r"""(?i)quince|(?<!of its )\b37 (dice|blood)|(blood|pool)["':= ]+37\b""")
SEEDS = range(int(os.environ.get("COMBATLOG_TEST_SEEDS", 5)))

CAST = """\
session Night 1
seed quince-{seed}
armour quince-vest: 1 1 1, penalty 0
weapon quince-needle: melee, damage 1
character Ana: vampire, side us, player Sam, Dexterity 4, Brawl 4, extra 25 bruised, at 1 1
character Bo: mortal, side us, player Jo, Dexterity 3, Brawl 3, extra 25 bruised, at 1 2
character Boss: vampire, side them, generation 5, blood 37, "Quince Lore" 4, wears quince-vest
  Dexterity 4, Brawl 4, extra 25 bruised, at 2 1
character Quincey: vampire, side them, condition obfuscated, Brawl 4, extra 25 bruised, at 2 2
"""
OPEN = (
    *("Ana attacks Boss", "Bo attacks Boss", "Boss attacks {pc}", "{pc} dodges", "note Rain."),
    *("{pc} rolls Wits + Alertness", "{pc} takes 1 bashing", "initiative", "go", "turn", "turn"),
)
SECRET = (
    "secret note The quince is under the stairs.",
    '{pc} rolls 37 dice, secret, "quince-hunch"',
    'Boss rolls Wits + "Quince Lore"',
    "Boss rolls 37 dice",
    "Boss attacks {pc} with quince-needle, secret",
    'Boss uses "quince-gaze" on {pc}, secret\nthen {pc} is prone, "kneel, quince"',
    'Boss uses "quince-word" on {pc}: Wits + Brawl, secret\nthen note A quince falls.',
    'Boss acts "quince-sign", secret\nthen {pc} loses 1 willpower, "quince-dread"',
    '{pc} takes 1 lethal, "quince-poison", secret',
    '{pc} is "quince-cursed", secret\ncheck {pc} is not "quince-cursed"',
    '{pc} has Wits 3, "quince-drug", secret',
    'Boss has Wits 4, "quince-boost"',
    'Boss loses 1 willpower, "quince-doubt"',
    "check Boss blood 37",
    'Quincey acts "quince-trap"\nthen {pc} takes 1 bashing, "quince-wire"',
    'Quincey rolls Wits + Stealth, "quince-creep"',
    "Quincey moves 1",
    'Quincey takes 1 bashing, "quince-stumble"',
    "weapon quince-dart-{n}: melee, damage 1",
    'character Guard {n}: mortal, side them, "Quince Lore" 2',
    "Boss attacks {pc} with quince-neddle",
)
READERS = (
    *(("recap", "cellar", "--format", form) for form in FORMATS),
    ("recap", "--session", "Night 1", "--json"),
    ("recap", "cellar", "--rules", "gatherings", "--runs", 2, "--format", "html"),
    ("watch", "cellar"),
    ("show", "cellar", "--players"),
    ("show", "attic", "--players", "--json"),
    ("audit", "cellar", "--players"),
    ("audit", "cellar", "--players", "--json"),
    ("luck", "--players"),
    ("luck", "--session", "Night 1", "--players", "--json"),
    ("replay", "cellar", "--rules", "basic", "--players", "--runs", 2),
)


class Table:
    """Each step is taken with --players, so whatever it prints is the players' to read."""

    def __init__(self, combatlog, seed):
        self.combatlog, self.random, self.count = combatlog, Random(seed), 0

    def run(self, *arguments, input=None):
        result = self.combatlog(*arguments, status=None, input=input)
        leak = MARKER.search(result.output)
        assert not leak, (arguments, input, result.output[max(leak.start() - 150, 0) :][:300])
        return result

    def lines(self, how_many):
        lines = []
        for _ in range(how_many):
            self.count += 1
            line = self.random.choice(self.random.choice([OPEN, SECRET]))
            lines.append(line.format(pc=self.random.choice(["Ana", "Bo"]), n=self.count))
        return "\n".join(lines) + "\n"

    def type_in(self, text):
        self.run("play", "cellar", "--players", "--dice", "auto", input=text)

    def play(self):
        self.type_in("turn\n" + self.lines(self.random.randint(2, 7)))

    def answer_prompts(self):
        lines = self.lines(4).replace("initiative\n", "").replace("go\n", "").replace("turn\n", "")
        self.run("play", "cellar", "--players", input=f"turn\n{lines}go\n3\n" + "\n" * 30)

    def enter_late(self):
        self.type_in(self.lines(2))

    def undo(self):
        self.type_in("undo\n" * self.random.randint(1, 3))

    def amend(self):
        script = self.combatlog("export", "cellar", "--format", "script").stdout
        *head, last = script.split("\nturn ")
        number, _, rest = last.partition("\n")
        edited = "\nturn ".join([*head, f"{number}\n{self.lines(1)}{rest}"])
        file = self.combatlog.write("cellar.fight", "dice auto\n" + edited)
        self.run("record", file, "--players")
        self.run("record", file, "--players", "--amend", "a slip")

    def argue(self):
        whole = self.combatlog.json("show", "cellar")["rolls"]
        seen = {x["id"]: x for x in self.combatlog.json("show", "cellar", "--players")["rolls"]}
        if not whole:
            return
        roll = self.random.choice(whole)
        # The secret rolls of player characters are the ones that could later be mistaken for open.
        said = "so" if seen.get(roll["id"]) == roll else "quince-grudge"
        self.run("dispute", "cellar", roll["id"], "--players", "--by", "Sam", said)
        self.run("dispute", "cellar", "1.quincy.1.rol", "--players", "--by", "Sam", "so")
        if roll["id"] in seen:
            self.run("audit", "cellar", roll["id"], "--players")
        rulings = [("--stands",), ("--by-the-book",), ("--dice", "9s"), ("--dice", "9s", "--roll")]
        rulings.append(("--adjust", 'Boss gains 1 blood, "quince-gift"'))
        if self.random.random() < 0.7:
            ruling = self.random.choice(rulings)
            self.run("settle", "cellar", roll["id"], "--players", "--by", "Jo", *ruling, said)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_marker_reaches_the_players(combatlog, seed):
    table = Table(combatlog, seed)
    table.type_in(CAST.format(seed=seed) + "turn\nAna attacks Boss\nturn\nBoss aims\nturn\n")
    steps = [table.play, table.answer_prompts, table.enter_late, table.undo, table.amend]
    for step in table.random.sample([*steps, table.argue] * 2 + [table.play] * 2, 14):
        step()
        table.run("show", "cellar", "--players", "--json")
    attic = 'session Night 1\ncharacter Boss from cellar\nturn\nBoss has "Quince Lore" 5\n'
    combatlog("record", combatlog.write("attic.fight", attic + "Boss rolls 37 dice\n"))

    assert MARKER.search(combatlog("show", "cellar").stdout)
    for reader in READERS:
        assert table.run(*reader).exit_code in (0, 1), reader
    latest = json.loads(table.run("show", "cellar", "--players", "--json").stdout)["revision"]
    for revision in range(1, latest):
        table.run("show", "cellar", "--players", "--revision", revision)
    with Chronicle() as chronicle:
        record = chronicle.fight("cellar")._record
    for viewer in (ALL_PLAYERS, Viewer("Jo"), ONLOOKER):
        assert not MARKER.search(repr(players_view(record, viewer)))
    combatlog("verify")
