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
    is_of_a_file = storyteller and isinstance(error, ScriptError)
    causes = str(error).splitlines() if is_of_a_file else map(as_a_sentence, refusal.causes)
    blocks: list[Block] = [Paragraph("", "Nothing was done.")]
    blocks += [Note(refusal.line)] * bool(refusal.line)
    blocks += map(Item, causes)
    offers = [[Button(line, Enter(line), "primary")] for line in refusal.offers[: ROWS - 1]]
    blocks += [Aside("Press the one that you mean.")] * bool(offers)
    return Reply(blocks, offers + [[BACK_TO_DESK]] * with_a_way_back)
