"""A fight blow by blow, and everyone's state."""

from collections.abc import Mapping, Sequence

from attrs import evolve
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from combatlog.cli.terminal import Screen, table, text
from combatlog.rules.ruleset import is_changed
from combatlog.story import rolls
from combatlog.story.blow_by_blow import Passage, blow_by_blow
from combatlog.story.effects import effects_words
from combatlog.story.players.disclosure import HELD_BACK
from combatlog.story.sentences import deed, history_words
from combatlog.story.summary import MARKS, form_words, health_words, points_words
from combatlog.words import counted, turn_words
from combatlog_events.ids import declaration_of
from combatlog_events.inputs import Declared, FightOpened, Line
from combatlog_events.outcomes import Adapted, Rolled, Soaked
from combatlog_projections.health import marked_boxes
from combatlog_projections.record import Record
from combatlog_projections.state import Combatant, State

KEY = "/ bashing   X lethal   * aggravated"

_BOXES_IN_A_ROW = 10
_LISTED = ("fight", "session", "date", "rules", "turns", "revision")
_HARM_STYLES = {"bashing": "yellow", "lethal": "red", "aggravated": "bold magenta", None: ""}
_FACE_STYLES = {"success": "bold green", "double": "bold cyan", "one": "bold red", "miss": "dim"}


def show_fight(screen: Screen, record: Record, owed: Rolled | None = None) -> None:
    """`owed` is the roll at which an open turn has stopped."""
    show_title(screen, record)
    for chapter in blow_by_blow(record):
        if chapter.told or chapter.turn:
            screen.heading(chapter.heading + " (open)" * (chapter.turn > record.closed))
        for passage in chapter.told:
            if owed and passage.line and passage.line.id == declaration_of(owed.action):
                passage = evolve(passage, text=_begun(passage.line))
            show_passage(screen, passage)
    if owed:
        screen.print(f"{owed.actor}'s {owed.purpose} roll is owed.", style="yellow", indent=4)
    if record.is_open:
        screen.heading(
            f"{turn_words(record.last_turn)} is still open: go on with `combatlog play`."
        )
    screen.print()
    screen.show(cast_table(record.state))
    screen.print(KEY, style="dim")
    if record.history:
        screen.print()
    for event in record.history:
        screen.print(history_words(event))
    if findings := record.findings:
        screen.print()
        screen.print(
            f"{counted(len(findings), 'finding')}: `combatlog audit` weighs each.", style="yellow"
        )


def _begun(line: Line) -> str:
    """How it ends is not known yet."""
    return f"{line.actor} {deed(line)}…" if isinstance(line, Declared) else ""


def show_list(screen: Screen, fights: Sequence[Mapping[str, object]]) -> None:
    """A table if it fits, or else two lines a fight. No name is broken: it is to be copied."""
    rows = [[text("" if each[x] is None else str(each[x])) for x in _LISTED] for each in fights]
    widths = [
        max(cell_len(heading), *(cell.cell_len for cell in cells))
        for heading, *cells in zip(_LISTED, *rows, strict=True)
    ]
    if sum(widths) + 2 * (len(widths) - 1) <= screen.console.width:
        listing = table(*_LISTED)
        for row in rows:
            listing.add_row(*row)
        screen.show(listing)
        return
    screen.console.width = max(screen.console.width, widths[0])
    for name, session, date, rules, turns, revision in rows:
        facts = (session, date, rules, f"turns {turns}", f"revision {revision}")
        screen.print(name, style="bold")
        screen.print(", ".join(filter(None, map(str, facts))), style="dim", indent=2)


def rules_named(opening: FightOpened) -> str:
    return opening.rules + (" with changes" if is_changed(opening) else "")


def show_title(screen: Screen, record: Record) -> None:
    opening = record.opening
    rules = rules_named(opening)
    revision = f"revision {record.revision}" if record.revision > 1 else None
    held = HELD_BACK if opening.secrets_unmarked else None
    facts = ", ".join(filter(None, (rules, opening.session, opening.date, revision, held)))
    screen.print((opening.title, "bold"), (f"  {facts}", "dim"))


def show_passage(screen: Screen, passage: Passage, style: str = "", indent: int = 2) -> None:
    if passage.text:
        secret = ("(secret) ", "magenta") if passage.secret else ""
        screen.print(
            secret, passage.text, style="italic cyan" if passage.is_note else style, indent=indent
        )
    for event in passage.outcomes:
        if isinstance(event, Rolled):
            screen.show(roll_line(event, screen.console.width - 4), indent=4)
        elif isinstance(event, Soaked):
            for words in rolls.soak_words(event):
                screen.print(words, style="dim", indent=4)
        elif isinstance(event, Adapted):
            screen.print(f"~ {event.message}", style="dim", indent=4)
    for remark in passage.remarks:
        screen.print(f"! {remark}", style="yellow", indent=4)


def roll_line(roll: Rolled, width: int) -> Text:
    pool = rolls.pool_words(roll)
    line = text((f"{roll.actor} {roll.purpose}{f', {pool}' if pool else ''}:", "dim"))
    for face, worth in rolls.faces(roll):
        line.append(f" {face}", _FACE_STYLES[worth])
    line.append(
        f"{' →' if roll.dice else ''} {rolls.outcome_words(roll)}", "bold red" if roll.botch else ""
    )
    if rolls.source_words(roll):
        line.append(
            " (program)" if roll.source == "rolled" else f" ({rolls.source_words(roll)})", "dim"
        )
    id = text((roll.id, "dim blue"))
    room = width - line.cell_len - id.cell_len
    line.append(" " * room if room > 1 else "\n" + " " * max(width - id.cell_len, 0))
    return text(line, id)


def track(who: Combatant) -> Text:
    marks, boxes = marked_boxes(who.health, len(who.boxes)), text()
    for place, harm in enumerate(marks[: len(who.boxes)]):
        boxes.append("\n" if place and not place % _BOXES_IN_A_ROW else "")
        boxes.append_text(text(("[", "dim"), (MARKS[harm], _HARM_STYLES[harm]), ("]", "dim")))
    further = len(marks) - len(who.boxes)
    return text(boxes, (f"+{further}", "red") if further else "")


def condition(who: Combatant) -> Text:
    return text((health_words(who), "" if who.standing else "bold red"))


def cast_table(state: State) -> Table:
    cast = table("", "", "", "", whole=[1])
    for who in state.characters.values():
        ammo = [f"{gun} {left}" for gun, left in who.ammo.items()]
        place = [f"at {who.position[0]} {who.position[1]}"] if who.position else []
        facts = ", ".join([*points_words(who), *form_words(who), *who.afflictions, *ammo, *place])
        effects = [text((effect, "magenta")) for effect in effects_words(who)]
        rest = Text("\n").join([text(facts), *effects] if facts else effects)
        cast.add_row(text((who.name, "bold")), track(who), condition(who), rest)
    return cast
