"""What a seat is asked for now, and what else it could do: the private reply to most things."""

from collections.abc import Iterator

from combatlog.chronicle.editing.disputes import open_disputes
from combatlog.discord import presses
from combatlog.discord.menus import BACK_TO_DESK, menu
from combatlog.discord.presses import Choose, Enter, Roll, RollAll
from combatlog.discord.replies import IN_A_ROW, OPTIONS, ROWS, Button, Picker, Reply, Row, in_rows
from combatlog.discord.visit import Visit
from combatlog.live.session import mending
from combatlog.live.session.sight import Sight
from combatlog.live.session.wording import ENDING, Scribe, owed_words
from combatlog.recap.formats.outline import Aside, Block, Item, Note, Paragraph
from combatlog.story import rolls
from combatlog.words import counted, listed
from combatlog_events.outcomes import Rolled
from combatlog_events.sheet import HIDING

_MOST_LISTED = 12
_MOST_COUNTED = 20


def desk(visit: Visit) -> Reply:
    return _storytellers(visit) if visit.seat.tells else _players(visit)


def rolls_owed(visit: Visit, *, others_too: bool = True) -> list[Rolled]:
    """The Storyteller's own come before the players'. A player answers any attack first."""
    sight, own = visit.sight, visit.own
    if not visit.seat.tells:
        return [] if own & sight.threats.keys() else [x for x in sight.owed if x.actor in own]
    played = {name for name, who in sight.everyone.items() if who.sheet.player}
    unasked = visit.seated.sights.unasked
    theirs = [roll for roll in sight.owed if roll.actor in played and roll.id not in unasked]
    return [roll for roll in sight.owed if roll not in theirs] + theirs * others_too


def asking_for_a_roll(visit: Visit) -> Reply:
    if not (owed := rolls_owed(visit)):
        return desk(visit).after(Aside("You have no roll to make just now."))
    roll, sight = owed[0], visit.sight
    buttons = [
        Button(f"Roll for {roll.actor}" if visit.seat.tells else "Roll", Roll(roll.id), "success"),
        Button("Type real dice", Roll(roll.id), asks_for_dice=True),
    ]
    if visit.seat.tells:
        buttons += [Button("Roll mine", RollAll(everyones=False), "primary"), BACK_TO_DESK]
    blocks: list[Block] = [Paragraph("", _owed(roll, sight)), *_terms(roll)]
    return Reply(blocks, [buttons, *_results(roll)])


def asking_to_undo(visit: Visit) -> Reply:
    if (tap := mending.last_tap(visit.seated)) is None:
        return desk(visit).after(Aside("There is nothing to undo."))
    whose = f"{tap.seat.player}'s" if tap.seat and tap.seat.player else "the last"
    undo = Button("Undo it", presses.Undo(tap.words), "danger")
    return Reply([Paragraph(tap.words, f"Undo {whose} tap?")], [[undo, BACK_TO_DESK]])


def _players(visit: Visit) -> Reply:
    news = visit.seated.news_for(visit.seat)
    said = [Note(news)] if news else []
    if visit.sight.threats.keys() & visit.own:
        return menu(visit, Choose(("Defend",))).after(*said)
    if rolls_owed(visit):
        return asking_for_a_roll(visit).after(*said)
    sight, own = visit.sight, visit.own
    blocks: list[Block] = [*said, *_declared(sight, own)]
    rows = [*_new_targets(visit, blocks), *_removals(visit)]
    if not own:
        blocks.append(Aside("You have no character in this fight yet."))
    elif not sight.is_open:
        blocks.append(Aside("Waiting for the next turn."))
    elif not own & {who.name for who in sight.standing}:
        blocks.append(Aside("You are out of the fight."))
    else:
        blocks.append(Aside(f"{sight.when}. " + "Others are rolling. " * sight.is_held_up))
        kinds = ("Attack", "Defend", "Power", "Other")
        rows.insert(0, [Button(kind, Choose((kind,))) for kind in kinds])
    return Reply(blocks, rows)


def _storytellers(visit: Visit) -> Reply:
    sight = visit.sight
    blocks = [*_unfinished(visit), *_agenda(sight)]
    defending = [*sight.awaited, *(x for x in sight.threats if x not in sight.awaited)]
    defences = [Button(f"Defend {x}", Choose(("Defend",), (x,))) for x in defending[:IN_A_ROW]]
    rows = [*in_rows([*_moves(sight)]), *in_rows(defences), *in_rows([*_tools(visit)])]
    return Reply(blocks, [*rows, *_new_targets(visit, blocks), *_removals(visit)][:ROWS])


def _unfinished(visit: Visit) -> Iterator[Block]:
    for each in visit.seated.unfinished:
        if each.stale_by:
            yield Note(f"{listed(each.stale_by)} has changed since: run `combatlog refresh`.")
        yield from (Note(f"In {each.title}, {x.by} disputes {roll}.") for x, roll in each.disputes)
    if disputes := open_disputes(visit.sight.now):
        yield Note(f"{counted(len(disputes), 'dispute')} to /settle.")
    if findings := visit.sight.now.findings:
        yield Note(f"{counted(len(findings), 'finding')} in this turn: see /audit.")


def _agenda(sight: Sight) -> Iterator[Block]:
    if not sight.everyone:
        yield Aside("Add the characters with /characters, and give out seats with /seat.")
        return
    if sight.awaited:
        yield Item(listed(sight.awaited), "Waiting for an answer")
    yield from (Item(_owed(roll, sight), "Owed") for roll in sight.owed[:_MOST_LISTED])
    yield from _declared(sight, set(sight.everyone))
    idle = [who.name for who in sight.standing if who.name not in sight.acted]
    if sight.is_called_off or (sight.is_decided and not sight.owed):
        yield Aside("It is over. /recap tells the story." if not sight.is_open else "It is over.")
    elif idle and sight.turn and sight.is_open and not sight.owed:
        yield Item(listed(idle), "Yet to declare")
    elif not (sight.owed or sight.waiting or sight.awaited):
        yield Aside(f"{sight.when}. Nothing is waiting.")


def _moves(sight: Sight) -> Iterator[Button]:
    if sight.owed:
        yield Button("Roll mine", RollAll(everyones=False), "primary")
        yield Button("One at a time", presses.ShowRolls())
        yield Button("Roll for the slow", RollAll(everyones=True))
    elif sight.waiting and not sight.awaited:
        yield Button("Resolve", presses.Resolve(), "primary")
    elif sight.everyone and not sight.awaited:
        is_over = sight.is_decided or sight.is_called_off
        begin = Button("Next turn" if sight.turn else "Begin", presses.NextTurn())
        yield begin if is_over else begin._replace(style="primary")
        yield Button(f"{begin.label} with no initiative", presses.NextTurn(with_initiative=False))
        if sight.turn and sight.is_decided and sight.is_open:
            yield Button("End fight", Enter("end"), "primary")
        elif sight.turn and not is_over:
            yield Button("End fight", Enter(f"note {ENDING}\nend"), "danger")


def _tools(visit: Visit) -> Iterator[Button]:
    sight = visit.sight
    opening = visit.seated.game.reader.opening
    if not (sight.turn or opening.auto or opening.players_roll):
        yield Button("Roll my characters' dice for me", Enter("dice players"))
    if sight.standing and sight.is_open:
        yield Button("Declare", Choose())
    if sight.turn and sight.is_open:
        yield Button("Suggest", presses.Suggest())
    if tap := mending.last_tap(visit.seated):
        yield Button(f"Undo {tap.words}", presses.Undo(tap.words))


def _declared(sight: Sight, actors: set[str]) -> Iterator[Block]:
    scribe = Scribe(sight.everyone.values())
    lines = [scribe.line(line) for line in sight.waiting if line.actor in actors]
    if len(lines) > _MOST_LISTED:
        yield Item(f"{len(lines) - _MOST_LISTED} earlier lines", "Declared")
    yield from (Item(line, "Declared") for line in lines[-_MOST_LISTED:])


def _removals(visit: Visit) -> Iterator[Row]:
    scribe = Scribe(visit.sight.everyone.values())
    lines = {x.id: scribe.line(x) for x in mending.removable(visit.seated, visit.seat)[-OPTIONS:]}
    if lines:
        yield Picker(
            "Take back a line", [Button(y, presses.Remove(x, y)) for x, y in lines.items()]
        )


def _new_targets(visit: Visit, blocks: list[Block]) -> list[Row]:
    sight = visit.sight
    for line in mending.astray(visit.seated, visit.seat):
        side = sight.everyone[line.actor].side
        foes = (
            x for x in sight.standing if x.side != side and x.conditions.keys().isdisjoint(HIDING)
        )
        if options := [Button(x.name, presses.Retarget(line.id, x.name)) for x in foes][:OPTIONS]:
            blocks.append(Note(f"{line.targets[0]} fell before {line.actor} could strike."))
            return [Picker("Attack instead", options)]
    return []


def _owed(roll: Rolled, sight: Sight) -> str:
    return f"{roll.actor}: {owed_words(roll, sight.cause_of(roll))}"


def _terms(roll: Rolled) -> Iterator[Block]:
    if rolls.is_total(roll):
        yield Paragraph(f"Roll {rolls.total_words(roll)}.")
    elif roll.pool_terms:
        yield Paragraph(f"{rolls.terms_words(roll.pool_terms)}.")
    elif roll.pool is None:
        yield Aside("Its pool rests on a hidden sheet. For real dice, ask the Storyteller.")
    if len(roll.difficulty_terms) > 1:
        yield Paragraph(f"Difficulty: {rolls.terms_words(roll.difficulty_terms)}.")


def _results(roll: Rolled) -> Iterator[Row]:
    """Real dice with no typing: what they came to, or the face of a single die."""
    if rolls.is_total(roll) and roll.pool == 1:
        faces = [Button(str(face), Roll(roll.id, dice=f"[{face}]")) for face in range(1, 11)]
        yield Picker("Or what your real die shows", faces)
    elif not rolls.is_total(roll) and roll.pool and roll.difficulty:
        may_botch = roll.scoring.botch != "never" and not roll.scoring.automatic
        counts = ["botch"] * may_botch + [str(x) for x in range(min(roll.pool, _MOST_COUNTED) + 1)]
        options = [Button(count.capitalize(), Roll(roll.id, counted=count)) for count in counts]
        added = f", before the {roll.scoring.automatic} automatic" * bool(roll.scoring.automatic)
        yield Picker(f"Or the successes on your real dice{added}", options)
