"""The words that open a line which is about nobody in particular."""

from combatlog.script.lex.cursor import Cursor

HEADER = (
    *("fight", "rules", "house", "set", "session", "date", "dice auto", "dice table", "seed"),
    *("dice players", "table difficulty", "imported from", "secrets unmarked"),
)
GEAR = ("weapon", "manoeuvre", "armour", "power")
DEFINING = (*GEAR, "character", "include")
NOTES = ("note", "secret note", "then note", "then secret note")
KEYWORDS = (
    *HEADER,
    *DEFINING,
    *("continues", "turn", "round", "go", "initiative", "blast", "check"),
    *NOTES,
)
# And those that open a property of a `character` line.
ON_A_SHEET = (
    *("side", "player", "generation", "blood", "ambidextrous", "wears", "wounds", "extra"),
    *("at", "condition", "ammo", "believed", "rested"),
)


def keyword_at(cursor: Cursor) -> str | None:
    """`Dice: auto` has one too."""
    for keyword in KEYWORDS:
        if keyword.startswith(cursor.peek()) and cursor.one_of(
            (keyword, keyword.replace(" ", ": ", 1))
        ):
            return keyword
    return None
