"""Two nights that differ only in their secrets look the same to the players, but for receipts."""

import os
import re
from difflib import unified_diff

import pytest

from combatlog import Chronicle
from combatlog.recap.formats.by_name import FORMATS
from combatlog.story.players import ALL_PLAYERS, ONLOOKER, Viewer
from tests.support import players_view
from tests.twins import Twin

each_pair = pytest.mark.parametrize("seed", range(int(os.environ.get("COMBATLOG_TEST_SEEDS", 4))))

NIGHT = ("--session", "Night 1")
FOR_PLAYERS = (
    *(("recap", *NIGHT, "--format", form) for form in FORMATS),
    ("recap", "--all", "--format", "html"),
    ("recap", "cellar", "--brief", "--format", "discord"),
    ("watch", *NIGHT),
)
WITH_THE_OPTION = (
    *((command, fight) for command in ("show", "audit", "sheet") for fight in ("cellar", "attic")),
    *(("show", "cellar", "--turn", 1), ("show", "cellar", "--revision", 1), ("luck",)),
    *(("sheet", "--character", "Ana"), ("sheet", "--character", "Lurker"), ("refresh",)),
)
WHAT_IFS = (
    ("replay", "cellar", "--players", "--rules", "gatherings", "--runs", 3, "--finish", "--blows"),
    ("replay", "attic", "--players", "--rules", "basic", "--json"),
    ("replay", "cellar", "--players", "--onward", "--rules", "second", "--runs", 2, "--finish"),
    ("recap", *NIGHT, "--rules", "revised", "--runs", 2, "--format", "html"),
)


def without_receipts(text):
    return re.sub(r"[\w-]+:\d+:[0-9a-f]{32}", "RECEIPT", text)


@pytest.fixture
def twins(combatlog, monkeypatch, seed):
    """It runs a command beside each twin's chronicle, and gives what both of them printed."""
    folders = [combatlog.folder / name for name in "ab"]
    for folder in folders:
        folder.mkdir()

    def run(*arguments, inputs=(None, None)):
        printed = []
        for folder, input in zip(folders, inputs, strict=True):
            monkeypatch.chdir(folder)
            result = combatlog(*arguments, status=None, input=input)
            printed.append((result.exit_code, without_receipts(result.output)))
        (status, one), (other_status, other) = printed
        differences = list(unified_diff(one.splitlines(), other.splitlines(), n=2))
        assert not differences, "\n".join([str(arguments), *differences[:30]])
        assert status == other_status
        return printed[0]

    run.folders = folders
    return run


@pytest.fixture
def cellar(twins, seed):
    for folder in twins.folders:
        twin = Twin(seed, folder.name)
        (folder / "cellar.fight").write_text(twin.first(), encoding="utf-8")
        (folder / "attic.fight").write_text(twin.second(), encoding="utf-8")
    assert twins("record", "cellar.fight", "--players")[0] == 0
    return twins


@pytest.fixture
def night(cellar):
    assert cellar("record", "attic.fight", "--players")[0] == 0
    return cellar


@pytest.mark.slow
@each_pair
def test_in_every_report(night):
    views = []
    for folder in night.folders:
        with Chronicle(folder / "combatlog.db") as chronicle:
            records = [chronicle.fight(name)._version.record for name in chronicle.names()]
        viewers = (ALL_PLAYERS, Viewer("Jo"), ONLOOKER)
        views.append((records, [players_view(x, who) for x in records for who in viewers]))
    assert views[0][0] != views[1][0]
    for one, other in zip(views[0][1], views[1][1], strict=True):
        assert [*one.inputs, *one.outcomes] == [*other.inputs, *other.outcomes]

    for command in FOR_PLAYERS:
        assert night(*command)[0] == 0
    for command in WITH_THE_OPTION:
        night(*command, "--players")
        night(*command, "--players", "--json")


@pytest.mark.slow
@each_pair
def test_in_a_what_if(night):
    for command in WHAT_IFS:
        assert night(*command)[0] == 0


@pytest.mark.slow
@each_pair
def test_in_an_argument(cellar, combatlog):
    seen = combatlog.json("show", "cellar", "--players")["rolls"]
    rolls = [roll["id"] for roll in seen if roll["purpose"] != "initiative"]
    for roll in (*rolls[:2], *(x for x in rolls if ".nos." in x)):
        cellar("audit", "cellar", roll, "--players")
        cellar("dispute", "cellar", roll, "--players", "--by", "Sam", "cocked")
        cellar("settle", "cellar", roll, "--players", "--by", "Jo", "--dice", "4s", "so")
    cellar("settle", "cellar", rolls[0], "--players", "--by", "Jo", "--dice", "4s", "--roll", "so")
    cellar("audit", "cellar", "1.ana.h1.roll", "--players")
    for command in (("audit", "cellar", "--players"), ("recap", *NIGHT, "--json")):
        cellar(*command)


@pytest.mark.slow
@each_pair
def test_at_the_prompt(twins, seed):
    scripts = [Twin(seed, folder.name).first() for folder in twins.folders]
    assert twins("play", "cellar", "--players", inputs=scripts)[0] == 0
