"""How a sheet steers its character in turns that the program invents."""

from attrs import evolve

from combatlog.script.lex.cursor import Cursor
from combatlog_events.sheet import LEVELS, RESOURCES, Tactics

_NO_WRESTLING = [
    f"{never} {verb}"
    for never in ("never", "does not")
    for verb in ("wrestles", "wrestle", "grapples", "grapple", "clinches", "clinch")
]


def read_tactics(cursor: Cursor, tactics: Tactics) -> Tactics | None:
    """One instruction, with or without the word `tactics`; but `Tactics 3` is a trait."""
    start = cursor.at
    labelled = cursor.one_of(("tactics", "tactic"))
    cursor.take(":")
    if cursor.one_of(("flees when", "flees at", "flees if", "flees once")):
        return evolve(tactics, flees_when=cursor.expect(*LEVELS[:-1]))
    if cursor.one_of(_NO_WRESTLING):
        return evolve(tactics, never_wrestles=True)
    if labelled and cursor.take("never"):
        cursor.fail("`wrestles`")
    if cursor.peek() == "keeps" and cursor.peek(2) in RESOURCES:
        cursor.at += 1
        return _keeping(cursor, tactics)
    word = cursor.one_of(("targets", "favours", "favors", "prefers"))
    cursor.take(":")
    if word == "targets" and not cursor.at_number():
        return evolve(tactics, targets=cursor.new_names())
    if word and not cursor.at_number():
        return evolve(tactics, favours=cursor.new_names())
    if labelled and not cursor.at_number():
        cursor.fail("`flees when`, `targets`, `keeps`, `favours` or `never wrestles`")
    cursor.at = start
    return None


def _keeping(cursor: Cursor, tactics: Tactics) -> Tactics:
    keeps = dict(tactics.keeps)
    while True:
        points, word = cursor.number(), cursor.expect(*RESOURCES)
        keeps |= {resource: points for resource in RESOURCES if resource == word}
        if not (cursor.peek(1).isdecimal() and cursor.take("and")):
            return evolve(tactics, keeps=keeps)
