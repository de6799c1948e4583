"""Setting the table: which fight is on it, and who is in it."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from attrs import evolve

from combatlog.chronicle.store import storage
from combatlog.live.session import entering
from combatlog.live.session.host import Host
from combatlog.live.session.plans import coterie_of
from combatlog.live.session.refusals import Refused
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.seats import STORYTELLER
from combatlog.live.session.table_rules import TableRules
from combatlog.rules.ruleset import load
from combatlog.script.blocks import read_blocks
from combatlog.script.blocks.reading import Block
from combatlog.script.grammar.keywords import DEFINING, HEADER
from combatlog.script.grammar.spelling import spell_title
from combatlog.script.lex.cursor import Cursor
from combatlog.script.lex.text import quoted
from combatlog.script.sheets.labels import is_script
from combatlog_events.sheet import HIDDEN
from combatlog_projections.record import Record

_OPENERS = {word.split()[0] for word in (*HEADER, *DEFINING, "continues")}


class Pasted(NamedTuple):
    lines: Sequence[str]
    characters: Sequence[Block]  # none, if it was script already


def opens(line: str) -> bool:
    """Whether a line could begin a fight. Any other, sent to no fight, has a misspelt name."""
    return Cursor(line.strip().partition("\n")[0]).peek() in _OPENERS


def begin(
    host: Host,
    title: str,
    key: str | None,
    rules: TableRules,
    more: Iterable[str] = (),
    *,
    on_the_table: bool = True,
) -> SeatedFight:
    """Start a new fight. `more` are further lines of its header."""
    seated = host.fight(title, STORYTELLER, create=True)
    is_repeated = key and seated.signatures.receipt_for(STORYTELLER, key)
    if storage.find_latest(host.store, title) and not is_repeated:
        raise Refused(f"there is already a fight called {title}: choose another title")
    lines = [f"fight {spell_title(title)}", *rules.lines, *more]
    host.do(seated, partial(entering.enter, "\n".join(lines)), STORYTELLER, key)
    return host.put_on(seated.name) if on_the_table else seated


def take_up(
    host: Host, title: str, rules: str | None = None, *, on_the_table: bool = True
) -> SeatedFight:
    """If the fight is stored, it must be played under those rules."""
    stored = storage.find_latest(host.store, title)
    if stored and rules and stored.record.opening.rules != load(rules).name:
        raise Refused(f"{stored.name} is already played under {stored.record.opening.rules}")
    return host.put_on(title, rules) if on_the_table else host.fight(title, STORYTELLER)


def continuing(earlier: Record, *, coterie_only: bool) -> str:
    """The line of a header by which a fight follows from that one."""
    names = " and ".join(map(quoted, coterie_of(earlier))) * coterie_only
    return f"continues {spell_title(earlier.opening.name)}" + f" with {names}" * bool(names)


def pasted(text: str, side: str | None, player: str | None, *, hidden: bool) -> Pasted:
    if is_script(text):
        if side or player or hidden:
            raise Refused("that is script: put any side, player or `hidden` on its own lines")
        return Pasted(text.splitlines(), [])
    blocks = read_blocks(text)
    if not blocks.characters:
        raise Refused("no stat block was found: it needs traits with their dots, as in Strength 3")
    for block in blocks.characters:
        sheet = block.sheet
        if hidden and HIDDEN not in sheet.conditions:
            sheet = evolve(sheet, conditions=(*sheet.conditions, HIDDEN))
        block.sheet = evolve(sheet, side=side or sheet.side, player=player or sheet.player)
    return Pasted(blocks.lines, blocks.characters)
