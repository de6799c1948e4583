"""Whatever the readers are given, only clear errors come out."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combatlog import Chronicle, CombatlogError
from combatlog.chronicle.store.transfer import restore
from combatlog.files import decode
from combatlog.rules.keys import declared
from combatlog.rules.ruleset import load
from combatlog.story.blow_by_blow import blow_by_blow
from combatlog_events.chain import link
from combatlog_events.codec import to_json
from tests.support import CASES, ROOT, fight, players_view

SCRIPTS = [case.read_text(encoding="utf-8").split("#>")[0].splitlines() for case in CASES]
LINES = [line for script in SCRIPTS for line in script]
ODD = [
    "-1",
    "0",
    "99999999999999999999",
    '"',
    ";",
    ",",
    ":",
    "+",
    "=",
    "[",
    "then",
    "²",
    "٣",
    "1/0",
]
words = st.sampled_from(sorted({word for line in LINES for word in line.split()}) + ODD * 20)
values = st.recursive(
    st.booleans()
    | st.integers(-3, 12)
    | st.integers()
    | st.text(max_size=4)
    | st.floats(allow_nan=False),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=4,
)
ROWS = [
    "weapons.sword",
    "weapons.sword.rate",
    "penalties.hurt",
    "conditions.dazed.effects",
    "forms.crinos.Strength",
    "generations.13.pool",
    "hit_locations.head.injuries",
    "extends",
]


@st.composite
def garbled(draw):
    lines = [line.split(" ") for line in draw(st.sampled_from(SCRIPTS))]
    for _ in range(draw(st.integers(1, 3))):
        line = draw(st.sampled_from(lines))
        at = draw(st.integers(0, len(line)))
        match draw(st.sampled_from(["word", "cut", "copy", "drop"])):
            case "word":
                line[at : at + draw(st.integers(0, 1))] = [draw(words | st.text(max_size=3))]
            case "cut":
                del line[at:]
            case "copy":
                lines.insert(draw(st.integers(0, len(lines))), list(line))
            case "drop":
                line.clear()
    return "\n".join(["dice auto", *map(" ".join, lines)])


@pytest.mark.slow
@given(garbled())
def test_scripts(script):
    try:
        played = fight(script)
    except CombatlogError as error:
        assert str(error).startswith("script:")  # noqa: PT017
    else:
        assert blow_by_blow(players_view(played.replay("gatherings")._version.record))


@given(st.binary(max_size=40))
def test_bytes(data):
    with suppress(CombatlogError):
        assert "\0" not in decode(data, "file")


@given(st.sampled_from([*declared(), *ROWS]), values, st.sampled_from(SCRIPTS))
def test_rules(tmp_path_factory, key, value, script):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    path.write_text(f"{key} = {json.dumps(value).replace(':', ' =')}", encoding="utf-8")
    with suppress(CombatlogError):
        assert load(str(path)).rules
        assert fight("\n".join(script)).replay(path).report()


@pytest.mark.parametrize("rehashed", [False, True])
@given(data=st.data())
def test_exports(tmp_path_factory, rehashed, data):
    folder = tmp_path_factory.mktemp("fuzz")
    export = (ROOT / "tests" / "golden" / "small.jsonl").read_text(encoding="utf-8")
    rows = [json.loads(line) for line in export.splitlines()]
    row = data.draw(st.sampled_from(rows))
    victim = data.draw(st.sampled_from([row, row["payload"]])) or row
    victim[data.draw(st.sampled_from(sorted(victim)))] = data.draw(values | st.none())
    previous = ""
    for row in rows if rehashed else ():
        fields = (row[key] for key in ("fight", "sequence", "type", "version"))
        row["hash"] = previous = link(previous, *fields, to_json(row["payload"]))
    (folder / "x.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    with Chronicle(folder / "log.db") as chronicle:
        try:
            restore(chronicle._store, folder / "x.jsonl")
        except CombatlogError:
            assert not (folder / "log.db").exists()
        else:
            assert blow_by_blow(chronicle.fight(chronicle.names()[0])._version.record)
