"""Saying why nothing was done."""

from combatlog.discord.menus import BACK_TO_DESK
from combatlog.discord.presses import Enter
from combatlog.discord.replies import ROWS, Button, Reply
from combatlog.discord.words import as_a_sentence
from combatlog.errors import CombatlogError, ScriptError
from combatlog.live.session.refusals import refusal_for
from combatlog.recap.formats.outline import Aside, Block, Item, Note, Paragraph


def refusing(error: CombatlogError, *, storyteller: bool, with_a_way_back: bool = False) -> Reply:
    refusal = refusal_for(error, storyteller=storyteller)
    # A mistake in a file keeps its line's number, and the line.
    causes = [str(error)] if storyteller and isinstance(error, ScriptError) else refusal.causes
    blocks: list[Block] = [Paragraph("", "Nothing was done.")]
    blocks += [Note(refusal.line)] * bool(refusal.line)
    for line in (line for cause in causes for line in cause.splitlines()):
        blocks.append(Note(line) if line.startswith(" ") else Item(as_a_sentence(line)))
    offers = [[Button(line, Enter(line), "primary")] for line in refusal.offers[: ROWS - 1]]
    blocks += [Aside("Press the one that you mean.")] * bool(offers)
    return Reply(blocks, offers + [[BACK_TO_DESK]] * with_a_way_back)
