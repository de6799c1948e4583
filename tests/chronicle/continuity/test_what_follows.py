"""What a later fight must not lose unawares: its place in the order, and the table's rules."""

import pytest

FIRST = "fight One\ndate 12 March 1998\n{}\ncharacter Ana: vampire, side us, blood 1\nturn"
SECOND = "fight Two\ncontinues one\ncharacter Bo: mortal, side them\n"


def test_a_fight_with_no_date_is_listed_after_the_dated_one_before_it(combatlog):
    combatlog("record", combatlog.write("one.fight", FIRST.format("")))
    combatlog("record", combatlog.write("two.fight", SECOND))
    listed = combatlog("list").stdout
    assert listed.index("one") < listed.index("two")


@pytest.mark.parametrize("rule", ["house free-dodges", "set soak.ones_cancel false"])
def test_house_rules_are_not_dropped_in_silence(combatlog, rule):
    combatlog("record", combatlog.write("one.fight", FIRST.format(rule)))
    refusal = combatlog.error("record", combatlog.write("two.fight", SECOND))
    assert "two.fight:2: one was played under house rules" in refusal
    combatlog("show", combatlog.write("plain.fight", f"{SECOND}rules v20"))
    told = combatlog("forecast", combatlog.append("two.fight", rule), "--runs", 5).stdout
    assert "v20 with changes" in told


@pytest.mark.parametrize("edition", ["second", "revised"])
def test_nor_is_another_edition(combatlog, edition):
    combatlog("record", combatlog.write("one.fight", FIRST.format(f"rules {edition}")))
    refusal = combatlog.error("record", combatlog.write("two.fight", SECOND))
    assert f"two.fight:2: one was played under {edition}" in refusal
    assert f"write `rules {edition}` to keep them" in refusal
    combatlog("record", combatlog.append("two.fight", f"rules {edition}"))
    assert edition in combatlog("show", "two").stdout


def test_a_forecast_warns_of_what_the_days_between_did(combatlog):
    combatlog("record", combatlog.write("one.fight", FIRST.format("")))
    script = combatlog.write("two.fight", f"{SECOND}3 days pass")
    assert "Ana runs out of blood" in combatlog("forecast", script, "--runs", 5).stdout
