"""The Storyteller sets the table: which fight is in a channel, who is in it, and who sits where."""

from functools import partial

from combatlog.chronicle.store import storage
from combatlog.discord.desk import desk
from combatlog.discord.memory import Showing
from combatlog.discord.presses import Enter
from combatlog.discord.refusing import refusing
from combatlog.discord.replies import Button, Reply
from combatlog.discord.visit import Visit
from combatlog.errors import CombatlogError, did_you_mean
from combatlog.live.session import entering, setting_up
from combatlog.live.session.refusals import Refused
from combatlog.live.session.seats import SCREEN
from combatlog.recap.formats.outline import Aside, Block, Item, Paragraph
from combatlog.resolver import NoFiles
from combatlog.rules.ruleset import load
from combatlog.script.grammar.spelling import spell_title
from combatlog.script.sheets.labels import is_script
from combatlog.words import listed

_MY_DICE = Button("Always roll my characters' dice for me", Enter("dice players"), "primary")


def fight(
    title: str, rules: str | None, continues: str | None, night: str | None, visit: Visit
) -> Reply:
    visit.must_tell()
    host, title = visit.host, " ".join(title.split())
    if title.lower().endswith(".fight"):
        raise storage.no_such_fight(host.store, title)
    is_new = host.store.last(storage.stored_name(host.store, title)) is None
    if is_new or continues or night:
        more = [f"session {spell_title(night)}"] if night else []
        more += [setting_up.continuing(host, continues, coterie_only=True)] if continues else []
        seated = setting_up.begin(host, title, visit.key, rules=rules, more=more)
    else:
        seated = setting_up.take_up(host, title, rules and load(rules, NoFiles()).name)
    sight = seated.sights.of(SCREEN)
    visit.memory.show(
        Showing(visit.caller.channel, seated.name, sight.turn, len(sight.now.history))
    )
    lead = f"{sight.now.opening.title} {'begins' if is_new else 'goes on'} here."
    reply = desk(visit).after(Paragraph("", lead))
    return Reply(reply.blocks, [[_MY_DICE], *reply.rows]) if is_new else reply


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
    before, told = set(visit.sight.everyone), list[Block]()
    if is_script(text):
        if side or player or hidden:
            raise Refused("that is script, which names its own sides and players: leave those out")
        visit.do(partial(entering.enter, text))
        added = [name for name in visit.sight.everyone if name not in before]
        told.append(Paragraph(listed(added), "Added") if added else Paragraph("", "Stored."))
    else:
        blocks = setting_up.pasted(text, side, player, hidden=hidden)
        visit.do(partial(entering.enter, "\n".join(blocks.lines)))
        for heading, *lines in (block.summary for block in blocks.characters):
            told += [Paragraph("", f"Added {heading}"), *map(Item, lines)]
    return desk(visit).after(*told)


def pasted(text: str, side: str | None, player: str | None, hidden: bool, visit: Visit) -> Reply:
    """A form is gone once it is sent, so whatever is refused is handed back."""
    try:
        return characters(text, side, player, hidden, visit)
    except CombatlogError as error:
        refused = refusing(error, storyteller=visit.seat.tells)
        return Reply(
            [*refused.blocks, Aside("Here is what you pasted.")], files={"pasted.txt": text}
        )
