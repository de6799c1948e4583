"""Fights come back from their logs. No wound is invented, and no die is lost."""

import json
import re
from collections import Counter
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combatlog.cli.interview import Interview
from combatlog.importers.conversion import import_text
from combatlog.importers.fights.night import Rebuilding
from combatlog.importers.window import Window
from combatlog.importers.witness import NOBODY_PRESENT, Witness
from combatlog_events.inputs import CharacterJoined, Declared
from combatlog_events.outcomes import Wounded
from tests.importers import made_up
from tests.importers.made_up_fights import EXPORTS, START, foundry_text, night
from tests.support import fight, report


def rebuilt(export, sheets="", witness=NOBODY_PRESENT, **options):
    text = export if isinstance(export, str) else json.dumps(export)
    lines = fight(sheets)._version.record.inputs[1:] if sheets else ()
    given = Rebuilding(definitions=lines, **options)
    return import_text(text, Path("log"), Window(), rebuilding=given, witness=witness)


def attacks(script):
    """Who attacked whom with what, and the levels that it cost."""
    record, levels = fight(script)._version.record, Counter()
    for wound in record.every(Wounded):
        levels[wound.action] += wound.levels
    struck = (x for x in record.every(Declared) if x.verb in ("attacks", "shoots"))
    return [(x.actor, x.targets[0], "".join(x.gear) or "punch", levels[x.id]) for x in struck]


def faces(script):
    rolls = (x for x in report(script)["rolls"] if x["purpose"] != "initiative")
    return sorted(sorted(roll["dice"] or ()) for roll in rolls)


def channel(*lines):
    """`Sam: words` is talk. `Sam | note | 7 7 2` is a roll, with `Sam as Rook` for a character."""
    messages = []
    for number, line in enumerate(lines):
        at = (START + timedelta(seconds=number)).isoformat()
        if "|" not in line:
            messages.append(made_up.said(*line.split(": ", 1), at))
            continue
        who, note, dice, *switches = map(str.strip, line.split("|"))
        player, _, character = who.partition(" as ")
        rolled = list(map(int, dice.split()))
        fields = {"Character": character, "Dice": dice, "Notes": note}
        fields["Result"] = f"Rolled: {sum(x >= 6 for x in rolled)} Sux"
        embed = made_up.embed(" | ".join([f"Pool {len(rolled)}", "Diff 6", *switches]), fields)
        messages.append(made_up.answer("", embed, asker=player, at=at))
    return made_up.channel(*messages)


def cards(*entries):
    logs = (
        made_up.text_log(made_up.card(*lines, dice=dice), who=who) for who, lines, dice in entries
    )
    return f"\n{'-' * 27}\n".join(logs)


def card(who, title, pool, dice, *remarks):
    result = f"Successes: {sum(x >= 6 for x in dice)}"
    return who, (title, pool, "Difficulty: 6", *remarks, result), dice


@pytest.mark.slow
@pytest.mark.parametrize("with_sheets", [True, False])
@pytest.mark.parametrize("form", EXPORTS)
@pytest.mark.parametrize("seed", range(8))
def test_a_made_up_fight(seed, form, with_sheets):
    monster = "werewolf" if form == "roll20" else "vampire"
    played = night(seed, initiative=seed % 4 > 0, monster=monster)
    imported = rebuilt(EXPORTS[form](played), played.sheets * with_sheets)
    shown = [x for x in played.attacks if x["said"] or x["answered"] or form == "dice_maiden"]

    found = attacks(imported.script)
    assert len(found) == len(shown) == imported.summary.attacks
    assert imported.summary.loose_attacks == len(played.attacks) - len(shown)
    for (attacker, target, weapon, levels), attack in zip(found, shown, strict=True):
        assert attack["who"].called in attacker
        assert attack["target"].called in target
        assert weapon == attack["weapon"].lower()
        assert levels == attack["levels"] if with_sheets else levels <= attack["levels"]
    assert faces(imported.script) == played.faces
    assert report(imported.script)["findings"] == []
    assert imported.script.count("# Target: ") == len(shown)


@pytest.mark.parametrize("form", EXPORTS)
def test_turns_keep_their_initiative_and_a_replay_changes_nothing(form):
    played = night(1)
    result = fight(rebuilt(EXPORTS[form](played), played.sheets).script)
    shown = result.report()
    totals = [x["successes"] for x in shown["rolls"] if x["purpose"] == "initiative"]
    rolled = [sum(x[1:]) for x in played.events if isinstance(x, tuple) and len(x) == 3]
    assert (sorted(totals), shown["rolls"][-1]["turn"]) == (sorted(rolled), 3)
    assert result.replay().report()["characters"] == shown["characters"]


ROOK, RUIZ, VIC = "Sam as Rook", "Noor as Ruiz", "Noor as Vic"
PRESENT = (f"{RUIZ} | Wits + Alertness | 7", f"{VIC} | Wits + Alertness | 7")
STAB = (f"{ROOK} | knife | 7 7 2", f"{ROOK} | damage | 8 8 8 2")
HURT = ("Rook", "Ruiz", "knife", 3)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (["Sam: I stab Ruiz."], [], [HURT]),
        (["Noor: Rook lunges at ruiz!"], [], [HURT]),
        (["Sam: Rook runs past Vic and attacks Ruiz"], [], []),
        (["Sam: Rook charges past Vic at Ruiz"], [], [HURT]),
        ([], ["Noor: Ruiz takes 3 lethal."], [HURT]),
        (["Sam: I stab Vic."], [f"{RUIZ} | soak | 7 2"], [("Rook", "Ruiz", "knife", 2)]),
        (["Sam: Should I stab Ruiz?"], [], []),
        (["Sam: I don't want to stab Ruiz"], [], []),
        (["Sam: Rook glares at Ruiz."], [], []),
        (["Sam: Rook attacks Ruiz or Vic"], [], []),
        (["Noor: Ruiz attacks Rook."], [], []),
        (["Noor: Vic attacks Ruiz."], [], []),
        (["Noor: Rook is attacked by Ruiz."], [], []),
        (["Sam: I stab Vic."], ["Noor: Ruiz takes 3."], []),
        ([], [f"{RUIZ} | soak the fire | 7 2"], []),
        ([], [], []),
    ],
)
def test_the_chat_names_a_target_only_when_it_is_plain(before, after, expected):
    script = rebuilt(channel(*PRESENT, *before, *STAB, *after)).script
    assert attacks(script) == expected
    assert ("# Left loose: " in script) == (not expected)


def test_a_soak_by_someone_other_than_the_noted_target_leaves_it_in_doubt():
    log = channel(*PRESENT, f"{ROOK} | knife at Vic | 7 7", STAB[1], f"{RUIZ} | soak | 7 2")
    script = rebuilt(log).script
    assert attacks(script) == []
    assert "Perhaps: Rook attacks Vic with knife (or Ruiz)" in script


def test_attacks_that_overlap_are_told_apart_by_their_notes_or_not_at_all():
    def log(first, second):
        hits = f"{ROOK} | {first} | 7 7", f"Bea as Isa | {second} | 7"
        damage = f"{ROOK} | damage | 8 8 8 2", "Bea as Isa | damage | 8 8 2"
        return channel(*hits, *damage, f"{RUIZ} | soak | 7 2", f"{VIC} | soak | 2 2")

    noted = rebuilt(log("knife at Ruiz", "knife at Vic")).script
    assert attacks(noted) == [("Rook", "Ruiz", "knife", 2), ("Isa", "Vic", "knife", 2)]
    assert attacks(rebuilt(log("knife", "knife")).script) == []


def test_two_soaks_in_a_row_are_for_the_blows_in_their_order():
    blows = (*STAB, "Bea as Isa | knife at Ruiz | 7", "Bea as Isa | damage | 8 2")
    log = channel("Sam: I stab Ruiz", *blows, f"{RUIZ} | soak | 7 7", f"{RUIZ} | soak | 2 2")
    assert [levels for *_, levels in attacks(rebuilt(log).script)] == [1, 1]


def test_a_wound_that_got_no_soak_does_not_take_a_much_later_one():
    later = "Bea as Isa | punch | 7", "Bea as Isa | damage | 8 8", f"{RUIZ} | soak | 7 2"
    log = channel("Sam: I stab Ruiz", *STAB, f"{VIC} | kick | 2", *later)
    script = rebuilt(log, "character Ruiz: mortal").script
    assert attacks(script) == [HURT, ("Isa", "Ruiz", "punch", 1)]


def test_rolls_with_no_notes_are_known_by_where_they_stand():
    log = channel(
        "Sam: Rook punches Ruiz.",
        f"{ROOK} | | 7 7 7 2",
        "Noor: Ruiz dodges",
        f"{RUIZ} | | 7 2 2",
        f"{ROOK} | | 8 8 8 8 | No Botch",
        f"{RUIZ} | | 7 2 | No Botch",
    )
    script = rebuilt(log, "character Ruiz: mortal").script
    assert attacks(script) == [("Rook", "Ruiz", "punch", 3)]
    assert "Known by where it stands in the log: hit, dodge, damage and soak." in script


def test_players_are_named_by_as_by_their_notes_and_by_their_sheets():
    log = channel("Sam | knife at Ruiz | 7 7", "Sam | dmg | 8 8 8 2", "Noor | soak | 7 2")
    expected = [("Rook", "Ruiz", "knife", 2)]
    told = rebuilt(
        log, played_by=[("sam", "Rook"), ("Noor", "Ruiz"), ("Noor", "Vic"), ("Zed", "Y")]
    )
    assert (attacks(told.script), told.summary.unheard) == (expected, ["Zed"])
    sheets = "character Rook: mortal, player Sam\ncharacter Ruiz: vampire"
    assert attacks(rebuilt(log, sheets).script) == expected
    noted = channel(
        "Sam | Rook stabs Ruiz, knife | 7 7", "Sam | dmg | 8 8 8 2", "Noor | soak | 7 2"
    )
    assert attacks(rebuilt(noted).script) == expected


def test_as_says_who_is_meant_by_i_in_foundrys_chat():
    miss = card("Ana", "Knife (Attack)", "Dexterity (1) + Melee (1)", (2, 2))
    log = cards(card("Bo", "Wits", "Wits (1)", (2,)), ("Sam", ("I go for Bo.",), ()), miss)
    assert "Perhaps: Ana attacks Bo" in rebuilt(log).script
    assert attacks(rebuilt(log, played_by=[("Sam", "Ana")]).script) == [("Ana", "Bo", "knife", 0)]


def test_a_missing_soak_leaves_the_rolls_loose_and_a_missing_damage_roll_wounds_nobody():
    sheets = "character Ruiz: vampire"
    unsoaked = rebuilt(channel("Sam: I stab Ruiz", *STAB), sheets)
    assert (attacks(unsoaked.script), unsoaked.summary.loose_attacks) == ([], 1)
    assert "the log has no soak by Ruiz" in unsoaked.script
    unfinished = rebuilt(channel("Sam: I stab Ruiz", STAB[0]), sheets).script
    assert attacks(unfinished) == [("Rook", "Ruiz", "knife", 0)]


def test_a_soak_that_the_book_does_not_give_stands_with_a_finding():
    script = rebuilt(channel(*STAB, f"{RUIZ} | soak | 7 2"), "character Ruiz: mortal").script
    assert attacks(script) == [("Rook", "Ruiz", "knife", 2)]
    assert [7, 2] in [roll["dice"] for roll in report(script)["rolls"]]
    assert [(x["played"], x["book"]) for x in report(script)["findings"]] == [(2, 3)]


def test_a_shot_that_was_blocked_needs_no_damage_roll():
    log = channel(f"{ROOK} | rifle | 7", f"{RUIZ} | block | 7 7 | WP")
    assert attacks(rebuilt(log).script) == [("Rook", "Ruiz", "rifle", 0)]


def test_a_wrong_pool_is_a_finding_only_against_a_real_sheet():
    log = channel(
        f"{ROOK} | knife at Ruiz | 2 2 2 2 2", *PRESENT, f"{ROOK} | knife at Ruiz | 2 2 2 2 2 2 2"
    )
    assert report(rebuilt(log).script)["findings"] == []
    found = report(rebuilt(log, "character Rook: mortal, Melee 3").script)["findings"]
    assert [(x["kind"], x["played"], x["book"]) for x in found] == [("pool", 7, 5)]


def test_potence_is_not_taken_for_a_table_that_ignores_wounds():
    hurt = [
        "Jo as Ruiz | punch at Rook | 7 2 2",
        "Jo as Ruiz | damage | 7 7 7",
        f"{ROOK} | soak | 2 2",
    ]
    blow = [f"{ROOK} | punch at Ruiz | 7 2 2 2", f"{ROOK} | damage | 2 2 2 2 2"]
    sheets = "character Rook: ghoul, Strength 4, Brawl 3, Potence 2"
    sheets += "\ncharacter Ruiz: mortal, Strength 3, Brawl 1"
    script = rebuilt(channel(*hurt, "Jo: New turn", *blow), sheets).script
    assert len(attacks(script)) == 2
    assert "wound_penalty" not in script


def test_a_split_pool_and_celerity_are_read_from_the_pools():
    log = ["Noor: Round 1", f"{ROOK} | knife at Ruiz | 2 2 2 2", f"{ROOK} | knife at Vic | 2 2"]
    log += ["Noor: Round 2", *[f"{ROOK} | knife at Ruiz | 2 2 2 2 2 2"] * 2, *PRESENT]
    script = rebuilt(channel(*log), "character Rook: vampire, Melee 4, Celerity 1").script
    assert re.findall(r"share \d|celerity", script) == ["share 4", "share 2", "celerity"]
    assert report(script)["findings"] == []


def test_a_weapon_that_the_catalogue_lacks_is_defined_from_its_cards():
    log = cards(
        card("Ana", "Widow (Attack)", "Dexterity (3) + Melee (1)", (7, 7, 2, 2)),
        card("Ana", "Widow (Damage)", "Strength (1) + 1 + 2 (Aggravated)", (8, 8, 8, 2)),
        card("Bo", "Rolling soak", "Aggravated (0)", (), "Unsoaked damage: 3 (3)", "Fail"),
    )
    script = rebuilt(log).script
    assert "weapon Widow: melee, damage 2, aggravated" in script
    assert attacks(script) == [("Ana", "Bo", "Widow", 3)]


def test_a_soak_against_other_damage_is_not_taken_for_this_attacks():
    log = cards(
        card("Ana", "Knife (Attack)", "Dexterity (3) + Melee (1)", (7, 2, 2, 2)),
        card("Ana", "Knife (Damage)", "Strength (2) + 1 (Lethal)", (8, 8, 8)),
        card("Bo", "Rolling soak", "Lethal (2)", (7, 2), "Unsoaked damage: 4 (5)"),
    )
    assert attacks(rebuilt(log).script) == []


def test_cards_in_another_language():
    log = cards(
        card("Ana", "Navaja (Ataque)", "Destreza (3) + Pelea con Armas (1)", (7, 7, 2, 2)),
        card("Bo", "Atletismo", "Destreza (2) + Atletismo (1)", (7, 2, 2)),
        card("Ana", "Navaja (Daño)", "Fuerza (2) + 1 (Letal)", (8, 8, 8)),
        card("Bo", "Tirada de absorción", "Letal (2)", (7, 2)),
    )
    script = rebuilt(log).script
    assert attacks(script) == [("Ana", "Bo", "Navaja", 2)]
    assert "  dodge: 7 2 2 = 1" in script


@pytest.mark.parametrize(
    ("weapon", "damage", "soak", "kind"),
    [
        ("Knife", "Lethal", "Lethal (2)", "vampire"),
        ("Rifle", "Lethal", "Bashing (2)", "vampire"),
        ("Rifle", "Lethal", "Lethal (2)", "ghoul"),
        ("Knife", "Lethal", "Lethal (0)", "mortal"),
    ],
)
def test_the_soak_shows_the_kind(weapon, damage, soak, kind):
    log = cards(
        card("Ana", f"{weapon} (Attack)", "Dexterity (3) + Melee (1)", (7, 2, 2, 2)),
        card("Ana", f"{weapon} (Damage)", f"3 ({damage})", (8, 8, 8)),
        card("Bo", "Rolling soak", soak, (2, 2) if "2" in soak else ()),
    )
    ana, bo = (
        line.sheet for line in fight(rebuilt(log).script)._version.record.every(CharacterJoined)
    )
    assert (ana.traits["Dexterity"], ana.traits["Melee"], bo.kind, bo.inferred) == (
        3,
        1,
        kind,
        True,
    )


def test_a_whispered_soak_makes_the_attack_secret():
    played = night(1)
    export = [
        x | {"whisper": ["gm"] * ("soak" in x["content"])}
        for x in json.loads(EXPORTS["foundry_data"](played))
    ]
    rolls = report(rebuilt(export).script)["rolls"]
    assert {roll["secret"] for roll in rolls if roll["purpose"] == "soak"} == {True}


def test_an_unsure_target_is_asked_for_with_the_likeliest_first(monkeypatch, capsys):
    log = channel(*PRESENT, "Sam: Rook glares at Vic.", *STAB, *STAB, *STAB)
    answers = iter(["2", "q"])
    monkeypatch.setattr("click.termui.visible_prompt_func", lambda prompt: next(answers))
    imported = rebuilt(log, witness=Interview())
    assert (attacks(imported.script), imported.summary.loose_attacks) == ([HURT], 2)
    assert "# Target: you chose Ruiz." in imported.script
    assert "    Rook, damage: 3 successes\n  1. Vic\n  2. Ruiz\n" in capsys.readouterr().err


def test_a_long_log_is_split_into_a_night(combatlog):
    fights = [night(seed) for seed in (1, 2)]
    logs = [foundry_text(x, START + timedelta(hours=n)) for n, x in enumerate(fights)]
    combatlog.write("log.txt", f"\n{'-' * 27}\n".join(logs))
    assert "try --split" in combatlog("import", "log.txt", "--attacks").stderr
    assert "with -o" in combatlog.error("import", "log.txt", "--split")

    summary = combatlog.json("import", "log.txt", "--split", "-o", "night.fight")
    assert summary["scripts"] == ["night-1.fight", "night-2.fight"]
    for name, played in zip(summary["scripts"], fights, strict=True):
        script = (combatlog.folder / name).read_text(encoding="utf-8")
        assert faces(script) == played.faces
        assert "\nsession log 2026-02-06\n" in script
    combatlog("record", *summary["scripts"])
    assert "--force" in combatlog.error("import", "log.txt", "--split", "-o", "night.fight")


def test_sheets_come_from_scripts_actors_and_stat_blocks(combatlog):
    combatlog.write("log", json.dumps(channel(*PRESENT, *STAB, f"{RUIZ} | soak | 7 2")))
    files = [
        combatlog.write("rook.json", json.dumps(made_up.actor("Rook Adler"))),
        combatlog.write("ruiz.txt", "Ruiz\nClan: Brujah\nStrength 3, Dexterity 4, Stamina 2"),
        combatlog.write("vic “1”.fight", "armour coat: 1 1 1\ncharacter Vic: ghoul, wears coat"),
    ]
    options = [word for file in files for word in ("--sheets", file)]
    assert combatlog.json("import", "log", *options, "-o", "night.fight")["inferred"] == []
    shown = combatlog.json("show", "night.fight")["characters"]
    assert {name: x["damage"] for name, x in shown.items()} == {
        "Rook Adler": 0,
        "Ruiz": 2,
        "Vic": 0,
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--as", "Sam"], '"Sam=Rook"'),
        (["--sheets", "nowhere"], "nowhere: no such file"),
        (["--sheets", "log"], "this is a chat log"),
        (["--sheets", "bad.fight"], "bad.fight:1"),
        (["--sheets", "bad.fight", "-o", "bad.fight", "--force"], "would overwrite"),
    ],
)
def test_bad_options(combatlog, options, cause):
    combatlog.write("log", json.dumps(channel(*STAB)))
    combatlog.write("bad.fight", "character Rook: elf")
    assert cause in combatlog.error("import", "log", *options)


def test_a_plain_import_counts_the_attacks_and_rebuilds_none():
    imported = made_up.imported(channel(*STAB, f"{RUIZ} | soak | 7 2", *STAB))
    assert attacks(imported.script) == []
    assert (
        "With --attacks it could rebuild 1 attack, and ask about 1 more."
        in imported.summary.lines()
    )


WHO = ["Sam", "Noor", ROOK, RUIZ, VIC, 'Bea as "Rook" #2', "Bea as turn"]
NOTES = ["", "damage", "soak", "dodge", "parry", "bashing", "agg dmg", "Dex + Melee", "Rook: soak"]
NOTES += [
    f"{how} {whom}"
    for how in ("tackle", "hold", "bite", "shotgun", "bow", "disarm", "grenade")
    for whom in ("Ruiz", "Rook")
]
DICE = st.lists(st.sampled_from(["1", "2", "7", "8", "10"]), min_size=1, max_size=9).map(" ".join)
ROLLS = st.tuples(
    st.sampled_from(WHO),
    st.sampled_from(NOTES),
    DICE,
    st.sampled_from(["WP", "No Botch", "Mod 2", "x"]),
)
TALK = st.sampled_from(
    ["Noor: New turn", "Sam: I shoot Ruiz", "Noor: Vic stabs Rook", "Noor: Ruiz takes 2"]
)
SHEETS = ["", "character Ruiz: werewolf, Rage 3\ncharacter Rook: vampire, Celerity 2, Potence 1"]


class Hasty(Witness):
    def target(self, attack, suspects):
        return suspects[0]


@pytest.mark.slow
@given(st.lists(ROLLS.map(" | ".join) | TALK, min_size=8, max_size=40), st.sampled_from(SHEETS))
def test_any_muddle_of_rolls_plays_with_every_die_and_no_other(lines, sheets):
    log = channel(*lines)
    script = rebuilt(log, sheets, Hasty() if len(lines) % 2 else NOBODY_PRESENT).script
    assert faces(script) == faces(made_up.script(log))
