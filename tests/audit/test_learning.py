"""Rules that were played by and never written down are found, and slips are left as slips."""

import pytest

from combatlog.audit.learning.lesson import learn
from tests.audit.unwritten import as_written_down
from tests.support import fight


def nights(header, count=4):
    return [as_written_down(seed, header, slips=seed % 2, turns=3) for seed in range(count)]


def learnt(header):
    found = learn([fight(text)._version.record for text in nights(header)]).report()
    return found["rules"], sorted(found["house"]), found["set"], len(found["slips"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("header", "rules", "house", "settings"),
    [
        ([], "v20", [], {}),
        (["rules second"], "second", [], {}),
        (["house static-defence"], "v20", ["static-defence"], {}),
        (["set weapons.sword.damage 4"], "v20", [], {"weapons.sword.damage": 4}),
        (
            ["rules revised", "house only-successes-past-three", "house automatic-fortitude"],
            "revised",
            ["automatic-fortitude", "only-successes-past-three"],
            {},
        ),
        (
            ["house dark-ages-multiple-actions", "set damage.ones_cancel off"],
            "v20",
            ["dark-ages-multiple-actions"],
            {"damage.ones_cancel": False},
        ),
    ],
)
def test_hidden_rules_are_found_among_slips(header, rules, house, settings):
    assert learnt(header) == (rules, house, settings, 2)


def test_one_slip_is_not_a_house_rule():
    text = """
        character Ana: mortal
        character Bo: vampire, Fortitude 2
        turn
        Ana punches Bo; hit 1s; damage 2s; soak 7 2
    """
    found = learn([fight(text)._version.record]).report()
    assert (found["house"], found["set"], len(found["slips"])) == ([], {}, 1)


@pytest.mark.slow
def test_the_file_that_it_writes_leaves_only_the_slips(combatlog):
    texts = nights(["house armour-subtracts", "set damage.melee_successes all"])
    combatlog("record", *(combatlog.write(f"{n}.fight", x) for n, x in enumerate(texts)))
    said = combatlog("rules", "learn", "-o", "learnt.toml").stdout
    assert "house armour-subtracts" in said
    assert "contradicted by none" in " ".join(said.split())
    again = [combatlog.write("again.fight", f"rules learnt.toml\n{x}") for x in texts[-1:]]
    assert len(combatlog.json("show", *again)["findings"]) == 1
    assert "--force" in combatlog("rules", "learn", "-o", "learnt.toml", status=2).stderr


@pytest.mark.slow
def test_rules_that_the_fights_already_state_are_kept(combatlog):
    header = ["house twenty-dice-at-most", "set wounds.stun off"]
    text = "\n".join([*header, as_written_down(0, [*header, "house static-defence"])])
    found = combatlog.json("rules", "learn", combatlog.write("a.fight", text))
    assert found["house"] == ["twenty-dice-at-most", "static-defence"]
    assert found["set"] == {"wounds.stun": False}


def test_there_must_be_a_fight(combatlog):
    assert "no fight to learn from" in combatlog("rules", "learn", status=2).stderr


@pytest.mark.slow
def test_an_audit_groups_what_shares_a_cause(combatlog):
    file = combatlog.write("a.fight", as_written_down(1, ["house static-defence"], slips=1))
    audit = combatlog.json("audit", file, status=1)
    assert [each["line"] for each in audit["causes"]] == ["house static-defence"]
    assert [each["cause"] for each in audit["findings"]].count(None) == 1
    said = combatlog("audit", file, status=1).stdout
    assert "1 other finding" in said
    assert "combatlog rules learn" in " ".join(said.split())
