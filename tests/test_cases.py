"""The fights in tests/cases, against what their `#>` lines expect.

#> NAME: key=value ...            a character's end; `conditions+x` has x, `conditions-x` has not
#> roll TURN NAME PURPOSE [N]: ...
#> no roll TURN NAME PURPOSE [N]
#> order TURN: NAME ...           who made the turn's to-hit rolls
#> skipped: TURN NAME; ...        exactly these; none if there is no such line
#> findings: KIND TURN NAME; ...  likewise
#> replay ARGUMENTS               the lines below are about this replay
"""

import json
import re
from contextlib import suppress
from functools import reduce

import pytest

from tests.support import CASES, rolls

each_case = pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)


@each_case
def test_case(combatlog, case):
    lines = re.findall(r"^#> *(.+)", case.read_text(encoding="utf-8"), re.MULTILINE)
    report = combatlog.json("show", case)
    if "dice auto" not in case.read_text(encoding="utf-8"):
        assert {roll["source"] for roll in report["rolls"]} <= {"table"}
    for silent in ("skipped", "findings"):
        if not any(
            line.startswith(silent) for line in " \n".join(lines).split("replay")[0].split("\n")
        ):
            assert report[silent] == []
    for line in lines:
        if line.startswith("replay"):
            report = combatlog.json("replay", case, "--once", *line.split()[1:])["replays"][0]
        else:
            expect(report, *line.partition(":")[::2])


@pytest.mark.slow
@each_case
def test_case_replays_under_every_ruleset(combatlog, case):
    compared = combatlog.json("replay", case, "--rules", "all", "--once")
    assert len(compared["replays"]) == 6
    for replay in compared["replays"]:
        assert replay["characters"].keys() == compared["original"]["characters"].keys()
        parting = replay["parting"]
        assert parting is None or parting["setting"] or parting["mistake"]
    assert "as played" in combatlog(
        "replay", case, "--rules", "all", "--once", "--blows"
    ).stdout or not any(replay["parting"] for replay in compared["replays"])


def expect(report, subject, claims):
    match [word.replace("_", " ") for word in subject.split()]:
        case ["no", "roll", turn, name, purpose, *nth]:
            assert len(rolls(report, name, purpose, int(turn))) < int(*nth or "1")
        case ["roll", turn, name, purpose, *nth]:
            holds(rolls(report, name, purpose, int(turn))[int(*nth or "1") - 1], claims)
        case ["order", turn]:
            assert words(rolls(report, None, "hit", int(turn)), "actor") == claims.split()
        case ["skipped"]:
            assert sorted(words(report["skipped"], "turn", "actor")) == listed(claims)
        case ["findings"]:
            assert sorted(words(report["findings"], "kind", "turn", "actor")) == listed(claims)
        case [name]:
            holds(report["characters"][name], claims)
        case _:
            raise AssertionError(f"cannot read the expectation {subject!r}")


def holds(record, claims):
    for path, sign, wanted in re.findall(r"([\w.]+)([=+-])(\S+)", claims):
        found = reduce(dict.__getitem__, path.split("."), record)
        if sign == "=":
            with suppress(ValueError):
                wanted = json.loads(wanted)
            assert found == wanted, path
        else:
            assert (wanted.replace("_", " ") in found) == (sign == "+"), wanted


def words(rows, *keys):
    return [" ".join(str(row[key]).replace(" ", "_") for key in keys) for row in rows]


def listed(claims):
    return sorted(claim.strip() for claim in claims.split(";"))
