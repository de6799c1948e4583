"""Setting the table: which fight is on it, who is in it, and who has a seat."""

from functools import partial

from attrs import evolve

from combatlog.chronicle.store import storage
from combatlog.live.session import entering
from combatlog.live.session.host import Host
from combatlog.live.session.refusals import Refused
from combatlog.live.session.seats import STORYTELLER, Answer
from combatlog.resolver import NoFiles
from combatlog.rules.ruleset import DEFAULT, load
from combatlog.script import header
from combatlog.script.blocks import Blocks, read_blocks
from combatlog.script.cursor import Cursor
from combatlog.script.reader import DEFINING
from combatlog.script.spelling import spell_title
from combatlog.table.address import Address
from combatlog.table.web.guard import Body
from combatlog_events.sheet import HIDDEN

_OPENERS = {word.split()[0] for word in (*header.WORDS, *DEFINING, "continues")}


def opens(line: str) -> bool:
    """Whether a line could begin a fight. Any other, sent to no fight, has a misspelt name."""
    return Cursor(line.strip().partition("\n")[0]).peek() in _OPENERS


def put_on(host: Host, body: Body) -> Answer:
    """A stored `fight`; or a new one, by its `title`."""
    if name := body.name("fight"):
        return Answer(200, {"fight": host.put_on(host.sitting(name, STORYTELLER).name).name})
    title = body.name("title") or body.text("title")
    sitting = host.sitting(title, STORYTELLER, create=True)
    is_repeated = body.key and sitting.signatures.receipt_for(STORYTELLER, body.key)
    if storage.find_latest(host.store, title) and not is_repeated:
        raise Refused(f"there is already a fight called {title}: choose another title")
    lines = [f"fight {spell_title(title)}"]
    lines += [f"rules {load(body.name('rules') or DEFAULT, NoFiles()).name}"]
    lines += [f"{x} {spell_title(y)}" for x in ("session", "continues") if (y := body.name(x))]
    lines += filter(None, [body.maybe("more"), body.maybe("dice")])
    answer = host.do(sitting, partial(entering.enter, "\n".join(lines)), STORYTELLER, body.key)
    if answer.status != 200:
        return answer
    return Answer(200, answer.body | {"fight": host.put_on(sitting.name).name})


def pasted(text: str, side: str | None, player: str | None, *, hidden: bool) -> Blocks:
    blocks = read_blocks(text)
    if not blocks.characters:
        raise Refused("no stat block was found: it needs traits with their dots, as in Strength 3")
    for block in blocks.characters:
        sheet = block.sheet
        if hidden and HIDDEN not in sheet.conditions:
            sheet = evolve(sheet, conditions=(*sheet.conditions, HIDDEN))
        block.sheet = evolve(sheet, side=side or sheet.side, player=player or sheet.player)
    return blocks


def seat(host: Host, address: Address, body: Body) -> Answer:
    """Seat a `player`; or `revoke` a seat's link, and give it another."""
    if name := body.maybe("revoke"):
        host.seats.revoke(found := host.seats.named(name))
    else:
        host.seats.seat([name := body.name("player") or body.text("player")])
        found = host.seats.named(name)
    return Answer(200, {"link": address.link(host.seats.tokens[found])})
