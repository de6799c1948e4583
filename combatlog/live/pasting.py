"""Telling a pasted stat block from the script's lines around it."""

from contextlib import suppress

from combatlog.errors import CombatlogError
from combatlog.live.desk import COMMANDS, SYNONYMS
from combatlog.live.game import Game
from combatlog.script.blocks import is_stat_block, read_blocks
from combatlog.script.grammar.dice_lines import PURPOSES
from combatlog.script.grammar.forms import DEEDS
from combatlog.script.grammar.keywords import KEYWORDS
from combatlog.script.lex.cursor import Cursor
from combatlog_events.inputs import CharacterJoined, DiceGiven

LONGEST_BLOCK = 500  # lines


def may_begin_block(refused: str) -> bool:
    """A line that was meant as script has its mistake told at once, with no waiting for more."""
    keys = Cursor(refused).keys
    begins_as_script = bool(keys) and keys[0] in (*KEYWORDS, *PURPOSES, *COMMANDS, "then")
    return not begins_as_script and not any(key in DEEDS for key in keys[1:4])


def ends_block(game: Game, block: str, line: str) -> bool:
    """Whether a line is script again. `Rage 4` and `Strength 3` could be, but here they are not."""
    keys = Cursor(line).keys
    if len(keys) == 1 and keys[0] in (*COMMANDS, *SYNONYMS):
        return True
    reader = game.fresh_reader()
    with suppress(CombatlogError):  # a block that is refused ends all the same
        if any(key in DEEDS for key in keys[1:]) and is_stat_block(block):
            reader.take_in(list(read_blocks(block).inputs))  # it may be about one of them
    try:
        read = reader.read(line, 0)
    except CombatlogError:
        return False
    return bool(read) and (
        keys[0] == "character" or not isinstance(read[0], CharacterJoined | DiceGiven)
    )
