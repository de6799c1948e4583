"""The Storyteller sets the table: which fight is in a channel, who is in it, and who sits where."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from attrs import evolve

from combatlog.chronicle.store import storage
from combatlog.discord.desk import desk
from combatlog.discord.memory import Showing
from combatlog.discord.presses import Enter
from combatlog.discord.refusing import refusing
from combatlog.discord.replies import ROWS, Button, Reply
from combatlog.discord.visit import Visit
from combatlog.errors import CombatlogError, did_you_mean
from combatlog.live.session import entering, setting_up
from combatlog.live.session.refusals import Refused
from combatlog.live.session.seats import SCREEN
from combatlog.live.session.table_rules import TableRules, sent_as_a_file
from combatlog.recap.formats.outline import Aside, Block, Item, Paragraph
from combatlog.rules.ruleset import rules_words
from combatlog.script.grammar.spelling import spell_title
from combatlog.script.lex.text import quoted
from combatlog.words import listed
from combatlog_projections.record import Record

_RULES = re.compile(r"^\s*(\[rule\.|extends *=)", re.MULTILINE)


class Header(NamedTuple):
    """What may be said of a new fight."""

    rules: str | None = None
    file: tuple[str, str] | None = None  # of rules: its name, and its text
    continues: str | None = None
    night: str | None = None


def fight(title: str, header: Header, visit: Visit) -> Reply:
    visit.must_tell()
    host, title = visit.host, " ".join(title.split())
    if title.lower().endswith(".fight"):
        raise storage.no_such_fight(host.store, title)
    is_new = host.store.last(storage.stored_name(host.store, title)) is None
    earlier = host.fight(header.continues, visit.seat).game.record if header.continues else None
    # The shared table follows one channel, so a fight in another turns nobody's phone to it.
    on_the_table = host.seats.current in (None, visit.fight)
    if is_new or header.file or header.continues or header.night:
        rules, more = _rules(header, earlier), _further_lines(header, earlier)
        seated = setting_up.begin(host, title, visit.key, rules, more, on_the_table=on_the_table)
    else:
        named = header.rules and TableRules.chosen(header.rules).name
        seated = setting_up.take_up(host, title, named, on_the_table=on_the_table)
    sight, opening = seated.sights.of(SCREEN), seated.game.reader.opening
    showing = Showing(visit.caller.channel, seated.name, sight.turn, len(sight.now.history))
    visit.memory.show(showing)
    verb = "begins" if is_new else "goes on"
    lead = Paragraph("", f"{opening.title} {verb} here, under {rules_words(opening)}.")
    reply = desk(visit).after(lead)
    if earlier and (night := earlier.opening.session) and not header.night:  # or it is next week
        same = Button(f"It is still {night}", Enter(f"session {quoted(night)}"), "primary")
        return evolve(reply, rows=[[same], *reply.rows][:ROWS])
    return reply


def _rules(header: Header, earlier: Record | None) -> TableRules:
    if header.file:
        return TableRules.of(sent_as_a_file(*header.file))
    return TableRules.chosen(header.rules, earlier.opening if earlier else None)


def _further_lines(header: Header, earlier: Record | None) -> Iterator[str]:
    if header.night:
        yield f"session {spell_title(header.night)}"
    if earlier:
        yield from ["dice auto"] * earlier.opening.auto
        yield from ["dice players"] * earlier.opening.players_roll
        yield setting_up.continuing(earlier, coterie_only=True)


def seat(member: int, called: str, player: str | None, visit: Visit) -> Reply:
    visit.must_tell()
    host, server = visit.host, visit.caller.server
    if not (player := " ".join((player or "").split())):
        visit.memory.unseat(server, member)
        return Reply([Paragraph(f"{called} now has no seat.")])
    known = [each.player for each in host.seats.tokens if each.player]
    player = next((name for name in known if name.casefold() == player.casefold()), player)
    visit.memory.seat(server, member, player)
    seated = Paragraph(f"{called} now has {player}'s seat, and nobody else here does.")
    everyone = visit.sight.everyone.values() if visit.fight else ()
    own = [x.name for x in everyone if (x.sheet.player or "").casefold() == player.casefold()]
    if own:
        return Reply([seated, Aside(f"They play {listed(own)}.")])
    hint = did_you_mean(player, (name for name in known if name != player)) or "."
    return Reply([seated, Aside(f"No character in this fight has the player {player} yet{hint}")])


def characters(
    text: str, side: str | None, player: str | None, hidden: bool, visit: Visit
) -> Reply:
    """Stat blocks; or lines of script, since no command can be given more than one."""
    visit.must_tell()
    if _RULES.search(text):
        raise Refused("that is a file of rules: save it as ours.toml, and give it to /fight")
    before = set(visit.sight.everyone)
    lines, blocks = setting_up.pasted(text, side, player, hidden=hidden)
    visit.do(partial(entering.enter, "\n".join(lines)))
    told = list[Block]()
    for heading, *details in (block.summary for block in blocks):
        told += [Paragraph("", f"Added {heading}"), *map(Item, details)]
    if not blocks:
        added = [name for name in visit.sight.everyone if name not in before]
        told.append(Paragraph(listed(added), "Added") if added else Paragraph("", "Stored."))
    return desk(visit).after(*told)


def pasted(text: str, side: str | None, player: str | None, hidden: bool, visit: Visit) -> Reply:
    """A form is gone once it is sent, so whatever is refused is handed back."""
    try:
        return characters(text, side, player, hidden, visit)
    except CombatlogError as error:
        refused = refusing(error, storyteller=visit.seat.tells)
        blocks = [*refused.blocks, Aside("Here is what you pasted.")]
        return Reply(blocks, files={"pasted.txt": text})
