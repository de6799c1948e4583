"""Lines, dice and buttons on their way into the session, and what is said back."""

from functools import partial

from attrs import evolve

from combatlog.discord import presses
from combatlog.discord.desk import asking_for_a_roll, asking_to_undo, desk, rolls_owed
from combatlog.discord.menus import BACK_TO_DESK, menu
from combatlog.discord.presses import Choose, Doing, Enter, Moment, Press
from combatlog.discord.replies import Button, Later, Reply
from combatlog.discord.reports import shared_recap
from combatlog.discord.visit import Visit
from combatlog.discord.words import as_a_sentence, roll_line
from combatlog.errors import CombatlogError
from combatlog.live.session import entering, mending
from combatlog.live.session.choices import Chooser
from combatlog.live.session.refusals import Overtaken, Refused, Stale
from combatlog.live.session.seated_fight import Deed, SeatedFight
from combatlog.live.session.seats import Seat
from combatlog.live.session.sight import Sight
from combatlog.live.session.timeliness import in_time
from combatlog.recap.formats.outline import Aside, Block, Item, Note, Paragraph
from combatlog.script.grammar.dice_lines import read_reading
from combatlog.script.lex.cursor import Cursor
from combatlog.words import counted, listed
from combatlog_events.base import Outcome
from combatlog_events.outcomes import Finding, Rolled, Warned

_MOST_TOLD = 12
_STORYTELLERS = (
    presses.RollAll
    | presses.Resolve
    | presses.NextTurn
    | presses.Undo
    | presses.ShowUndo
    | presses.Suggest
)


def do(line: str, visit: Visit) -> Reply:
    read_as: list[str] = []
    reply = _done(partial(entering.enter, line, read_as=read_as), visit)
    return reply.after(_stored("\n".join(read_as) or line))


def roll(dice: str | None, visit: Visit) -> Reply:
    """The program's dice cannot be taken back, so a /roll too many never makes a player's."""

    def deed(seated: SeatedFight, seat: Seat) -> list[int]:
        if not (owed := rolls_owed(visit, others_too=dice is not None)):
            _refuse_while_held_up(visit.sight, "you have no roll to make: ")
            raise Refused("you have no roll to make")
        return entering.roll(owed[0].id, dice, seated, seat)

    return _done(deed, visit)


def pressed(ids: list[str], dice: str | None, visit: Visit) -> Reply | Later:
    """A button of a private reply; or all that was ticked in a list, which is then of names."""
    (press, moment), *others = map(visit.memory.offered, ids)
    if isinstance(press, Choose):
        more = (name for each, _ in others if isinstance(each, Choose) for name in each.names)
        press = evolve(press, names=(*press.names, *more))
    if isinstance(press, presses.Roll) and dice is not None:
        if not dice.strip():
            raise Refused("no dice were typed")
        press = evolve(press, dice=dice)
        if doubt := _miscounted(press, visit):
            return doubt
    else:
        visit.key = f"discord {ids[0]}"  # so that a double click counts once
    return answer(press, moment, visit)


def answer(press: Press, moment: Moment, visit: Visit) -> Reply | Later:
    if isinstance(press, presses.Share):
        return shared_recap(press, visit)
    if isinstance(press, _STORYTELLERS):
        visit.must_tell()
    if moment.fight not in (None, visit.fight):
        raise Stale("that button was for another fight: use the tracker's")
    match press:
        case presses.ShowDesk():
            return desk(visit)
        case presses.ShowRolls():
            return asking_for_a_roll(visit)
        case presses.ShowUndo():
            return asking_to_undo(visit)
        case Choose():
            return menu(visit, press)
        case presses.Suggest():
            return _suggested(visit)
    return _doing(press, moment, visit)


def _miscounted(press: presses.Roll, visit: Visit) -> Reply | None:
    """A face too many or too few is more often a slip of the thumb than of the hand."""
    pool = next((each.pool for each in visit.sight.owed if each.id == press.id), None)
    try:
        faces = read_reading(Cursor(press.dice or "")).dice
    except CombatlogError:
        return None  # the session will say why
    if not faces or pool is None or len(faces) == pool:
        return None
    again = Button("Let me fix it", presses.Roll(press.id), "primary", asks_for_dice=True)
    words = f"That is {counted(len(faces), 'die', 'dice')}, and the roll has {pool}."
    return Reply([Paragraph(words)], [[again, Button("That is what I rolled", press)]])


def _doing(press: Doing, moment: Moment, visit: Visit) -> Reply:
    is_wary = isinstance(press, Enter) and not press.insists
    deed = in_time(_deed(press), moment.turn, moment.seen if is_wary else None, is_live=False)
    try:
        reply = _done(deed, visit)
    except Overtaken as overtaken:
        assert isinstance(press, Enter)
        both = Button("Declare this as well", evolve(press, insists=True), "danger")
        return Reply([Paragraph(as_a_sentence(str(overtaken)))], [[both, BACK_TO_DESK]])
    if isinstance(press, presses.Undo):
        return reply.after(Paragraph(press.words, "Undone:"))
    return reply.after(_stored(press.line)) if isinstance(press, Enter) else reply


def _deed(press: Doing) -> Deed:
    match press:
        case Enter():
            return partial(entering.enter, press.line)
        case presses.Roll():
            return partial(entering.roll, press.id, press.dice, counted=press.counted)
        case presses.RollAll():
            return partial(entering.roll_all, everyones=press.everyones)
        case presses.Resolve():
            return _resolve
        case presses.NextTurn():
            return partial(_begin_the_next_turn, press)
        case presses.Undo():
            return lambda seated, seat: mending.undo(seated, press.words)
        case presses.Remove():
            return mending.removing(press.id, press.words)
        case presses.Retarget():
            return mending.retargeting(press.id, press.target)


def _resolve(seated: SeatedFight, seat: Seat) -> list[int]:
    if not (sight := seated.sights.of(seat)).waiting:
        _refuse_while_held_up(sight)
        raise Refused("nothing has been declared that is still to be resolved")
    return entering.enter("go", seated, seat)


def _begin_the_next_turn(press: presses.NextTurn, seated: SeatedFight, seat: Seat) -> list[int]:
    _refuse_while_held_up(seated.sights.of(seat))
    return entering.enter("turn\ninitiative\ngo" if press.with_initiative else "turn", seated, seat)


def _refuse_while_held_up(sight: Sight, so: str = "") -> None:
    if sight.awaited:
        raise Refused(f"{so}{listed(sight.awaited)} has an attack to answer first")
    if rollers := list(dict.fromkeys(each.actor for each in sight.owed)):
        raise Refused(f"{so}the fight is waiting for {listed(rollers)} to roll")


def _done(deed: Deed, visit: Visit) -> Reply:
    """The channel has no faces and no findings, so whoever brought them about is shown them."""
    known = set(_news(visit))
    visit.do(deed)
    news = [Note(each[-1]) for each in _news(visit) if each not in known]
    return desk(visit).after(*news[-_MOST_TOLD:])


def _news(visit: Visit) -> list[tuple[str, str]]:
    sight = visit.sight
    outcomes = [*(sight.last.outcomes if sight.last else ()), *sight.now.outcomes]
    return [(x.action, words) for x in outcomes if (words := _told(x, visit))]


def _told(outcome: Outcome, visit: Visit) -> str | None:
    if isinstance(outcome, Finding | Warned):
        return f"⚠ {as_a_sentence(outcome.message)}"
    if isinstance(outcome, Rolled) and (outcome.dice is not None or outcome.actor in visit.own):
        return roll_line(outcome, visit.sight.cause_of(outcome))
    return None


def _stored(lines: str) -> Paragraph:
    return Paragraph(" / ".join(lines.splitlines()), "Stored:")


def _suggested(visit: Visit) -> Reply:
    if not (lines := Chooser(visit.seated, visit.sight).suggested()):
        return desk(visit).after(Aside("None of yours has anything left to declare."))
    blocks: list[Block] = [Paragraph("", "The tactician would declare:"), *map(Item, lines)]
    accept = Button("Declare them", Enter("\n".join(lines)), "primary")
    return Reply(blocks, [[accept, BACK_TO_DESK]])
