"""What the recap calls people, rolls and effects."""

import html
import re

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from combatlog.cli.terminal import Screen
from combatlog.cli.views.fight import show_list
from combatlog.recap.contents.tokens import initials, tokens
from combatlog.story.effects import effects_words
from combatlog_events.effects import Modifier
from combatlog_events.outcomes import EffectBegan
from tests.support import fight

DUEL = """
rules v20
character Ana: vampire, player Sam, Dexterity 3, Wits 2
character Bo: vampire, player Jo
character Cy: vampire
turn
"""


def page_text(combatlog, lines, *options):
    script = combatlog.write("duel.fight", DUEL + lines)
    page = combatlog("recap", script, "--format", "html", *options).stdout
    return html.unescape(re.sub(r"<[^>]*>", "", page[page.index("<body") :]))


@pytest.mark.parametrize(
    ("names", "marks"),
    [
        ("Rook, Roxy, Rx", "Ro Ry Rx"),
        ("Thug 1, Tough 1, Thug 12, Thug 112", "T1 To1 T12 T112"),
        ("Mary Ann, Mark Ash, M, ?, !", "MA Mr M ? ?1"),
    ],
)
def test_initials(names, marks):
    assert list(initials(names.split(", ")).values()) == marks.split()


@given(st.sets(st.text("aAb12 ß-", max_size=5), max_size=40))
def test_no_two_names_share_initials(names):
    assert len({mark.casefold() for mark in initials(sorted(names)).values()}) == len(names)


def test_a_token_stays_the_same_all_night():
    rook, roxy = "character Rook: mortal, side a\n", "character Roxy: mortal, side b\n"
    first, second = tokens([fight(f"{x}turn")._version.record.state for x in (rook + roxy, roxy)])
    assert (second["Roxy"].initials, second["Roxy"].side) == ("Rx", first["Roxy"].side)


def test_initiative_is_a_total_and_not_a_pool(combatlog):
    text = page_text(combatlog, "initiative Ana = 11, Bo = 9, Cy = 8")
    assert "Total11, from one die + Dexterity 3 + Wits 2" in text
    assert "one die 1" not in text


def test_a_roll_says_why_it_has_no_faces(combatlog):
    typed = page_text(combatlog, "Ana rolls 4 dice; roll 3s")
    hidden = page_text(combatlog, "Cy rolls 2 dice; roll 7 8")
    assert "Only the result was written down" in typed
    assert "hidden from the players" not in typed
    assert "The faces are hidden from the players." in hidden


@pytest.mark.parametrize("form", ["md", "discord"])
@pytest.mark.parametrize("options", [(), ("--brief",)])
def test_the_storytellers_text_says_so_first(combatlog, docks, form, options):
    recap = ("recap", docks, "--format", form, *options)
    assert combatlog(*recap, "--storyteller").stdout.startswith("> Storyteller's copy")
    assert "Storyteller" not in combatlog(*recap).stdout


def test_effects_are_on_the_cards_unless_the_sheet_is_hidden(combatlog):
    lines = "Ana spends 1 blood on Strength\nCy spends 1 blood on Stamina\n"
    lines += "turn\nAna spends 1 blood on Strength"
    players = [page_text(combatlog, lines), combatlog("watch", "duel.fight").stdout]
    whole = [
        page_text(combatlog, lines, "--storyteller"),
        combatlog("watch", "duel.fight", "--storyteller").stdout,
        combatlog("play", "Duel", input=DUEL + lines).stdout,
    ]
    for text in players + whole:
        assert "blood: +2 Strength, for the scene" in " ".join(text.split())
        assert ("+1 Stamina" in text) == (text in whole)


def test_an_effect_has_its_source_and_its_end():
    ana = fight(DUEL)._version.record.state.characters["Ana"]
    easier = Modifier(does="difficulty", amount=-2, on=("soak",))
    harder = Modifier(does="dice", amount=-1, against=True)
    effects = (
        EffectBegan("1.ana.1", "Ana", "Stone Skin", (easier, harder), until=3),
        EffectBegan("1.ana.2", "Ana", "Awe", lasts="night"),
    )
    assert effects_words(evolve(ana, effects=effects)) == [
        "Stone Skin: -2 difficulty on soak, -1 die against them, through turn 3",
        "Awe: for the night",
    ]


@pytest.mark.parametrize("length", [1, 5, 12])
def test_a_list_breaks_no_name(capsys, length):
    name, session = "-".join(["tollgate"] * length), "The extraordinarily long night"
    summary = {"fight": name, "session": session, "date": None, "rules": "v20"}
    show_list(Screen(), [summary | {"turns": 3, "revision": 1}])
    assert {name, *session.split()} <= set(capsys.readouterr().out.replace(",", "").split())
