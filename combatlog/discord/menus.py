"""A seat's choices as buttons: whose action it is, and then each step of the session's menus."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from attrs import evolve

from combatlog.discord.presses import Choose, Enter, ShowDesk
from combatlog.discord.replies import IN_A_ROW, OPTIONS, Button, Picker, Reply, Row, in_rows
from combatlog.discord.visit import Visit
from combatlog.live.session.choices import Choice, Chooser
from combatlog.live.session.refusals import Refused
from combatlog.live.session.sight import Sight
from combatlog.live.session.wording import Scribe
from combatlog.recap.formats.outline import Aside, Block, Paragraph
from combatlog.replay.answers.forecast import kind_of
from combatlog.story.summary import health_words
from combatlog.words import listed
from combatlog_projections.state import Combatant

BACK_TO_DESK = Button("Back", ShowDesk())

_ON_A_PAGE = 3 * IN_A_ROW  # which leaves a row for further attacks, and one for the rest


def menu(visit: Visit, at: Choose) -> Reply:
    sight = visit.sight
    if not at.names:
        return _whose(visit, at)
    names, chooser = sight.acted_for(at.names, visit.seat), Chooser(visit.seated, sight)
    if at.is_arming:
        armed = evolve(at, is_arming=False, page=0)
        weapons = [Button(x.capitalize(), evolve(armed, weapon=x)) for x in chooser.weapons(names)]
        rows, turning = _paged(weapons, at)
        return Reply([_title(at)], [*rows, [Button("Back", armed), *turning]])
    path, choices = chooser.menu(names, at.path, at.weapon)
    at = evolve(at, path=path)
    buttons = [_button(each, at, sight) for each in choices]
    if path == ("Attack",) and not at.weapon:
        buttons.append(Button("Another weapon or manoeuvre", evolve(at, is_arming=True, page=0)))
    rows, turning = _paged(buttons, at)
    if path[:1] == ("Attack",) and (extras := chooser.extra_actions(names)):
        rows.append(_further_attacks(extras, at))
    has_willpower = all(sight.everyone[name].left("willpower") for name in names)
    may_spend = bool(path) and has_willpower and any(each.rolls for each in choices)
    controls = [_back(at), *_ticks(at, willpower=may_spend, secret=visit.seat.tells), *turning]
    return Reply([_title(at), *_remarks(at, sight, is_empty=not choices)], [*rows, controls])


def _whose(visit: Visit, at: Choose) -> Reply:
    """It asks only if there is more than one."""
    sight, seat = visit.sight, visit.seat
    own = [who for who in sight.standing if seat.acts_for(who.sheet)]
    if not own:
        raise Refused("you have nobody who is standing in this fight")
    if at.path == ("Defend",):
        own = [who for who in own if who.name in sight.threats] or own
    theirs = [who for who in own if not (seat.tells and who.sheet.player)] or own
    if len(own) == 1 or (len(theirs) == 1 and at.path):
        return menu(visit, evolve(at, names=(theirs[0].name,)))

    def button(label: str, party: Sequence[Combatant]) -> Button:
        has_acted = all(who.name in sight.acted for who in party)
        names = tuple(who.name for who in party)
        return Button(
            label, evolve(at, names=names, page=0), "secondary" if has_acted else "primary"
        )

    buttons = [button(label, party) for label, party in _parties(theirs)]
    rows, turning = _paged(buttons, at)
    everybody = [button(who.name, [who]) for who in (*theirs, *(x for x in own if x not in theirs))]
    if seat.tells:
        rows.append(
            Picker("Or tick any, the players' too", everybody[:OPTIONS], takes_several=True)
        )
    return Reply([Paragraph("", "For whom?")], [*rows, [BACK_TO_DESK, *turning]])


def _parties(everyone: list[Combatant]) -> Iterator[tuple[str, list[Combatant]]]:
    for kind, members in groupby(everyone, lambda who: kind_of(who.name)):
        if len(alike := list(members)) > 1:
            yield f"Every {kind}", alike
    yield from ((who.name, [who]) for who in everyone)


def _button(choice: Choice, at: Choose, sight: Sight) -> Button:
    target = sight.everyone.get(choice.label)
    health = health_words(target) if target else ""
    label = " · ".join(filter(None, (choice.label, health, choice.dice)))
    if choice.line is None:
        return Button(label, evolve(at, path=(*at.path, choice.label), page=0))
    secret = ["secret"] * at.secret
    first = ["willpower"] * (at.willpower and choice.rolls) + secret
    each_time = [first, *([extra, *secret] for extra in at.extras)]
    lines = (", ".join([line, *x]) for line in choice.line.splitlines() for x in each_time)
    return Button(label, Enter("\n".join(lines)), "primary")


def _paged(buttons: list[Button], at: Choose) -> tuple[list[Row], list[Button]]:
    """The rows of one page, and a button for the next if there are others."""
    pages = [buttons[x : x + _ON_A_PAGE] for x in range(0, len(buttons), _ON_A_PAGE)] or [[]]
    page = at.page % len(pages)
    onward = Button(f"More ({page + 1} of {len(pages)})", evolve(at, page=page + 1))
    return in_rows(pages[page]), [onward] * (len(pages) > 1)


def _further_attacks(extras: dict[str, int], at: Choose) -> Picker:
    ways = [(kind,) * count for kind, most in extras.items() for count in range(1, most + 1)]
    options = [Button(_extras_words(way), evolve(at, extras=way)) for way in [(), *ways]]
    return Picker(_extras_words(at.extras) if at.extras else "Further attacks", options[:OPTIONS])


def _extras_words(extras: tuple[str, ...]) -> str:
    return f"{len(extras)} more, with {extras[0].capitalize()}" if extras else "No further attacks"


def _ticks(at: Choose, *, willpower: bool, secret: bool) -> Iterator[Button]:
    if willpower or at.willpower:
        yield _tick("Spend Willpower", evolve(at, willpower=not at.willpower), is_on=at.willpower)
    if secret:
        yield _tick("In secret", evolve(at, secret=not at.secret), is_on=at.secret)


def _tick(label: str, flipped: Choose, *, is_on: bool) -> Button:
    return Button(f"{'☑' if is_on else '☐'} {label}", flipped, "success" if is_on else "secondary")


def _back(at: Choose) -> Button:
    path = at.path[:1] if at.weapon else at.path[:-1]
    extras = at.extras if path else ()
    earlier = evolve(at, path=path, weapon=None, page=0, extras=extras)
    return Button("Back", earlier) if at.path else BACK_TO_DESK


def _title(at: Choose) -> Paragraph:
    return Paragraph("", " › ".join([listed(at.names), *at.path]))


def _remarks(at: Choose, sight: Sight, *, is_empty: bool) -> Iterator[Block]:
    if at.path == ("Defend",) and (attack := sight.threats.get(at.names[0])):
        yield Paragraph(f"{Scribe(sight.everyone.values()).line(attack)}.")
    if is_empty:
        yield Aside("The rules allow nothing of this kind just now.")
    elif at.path[:1] in ((), ("Other",)):
        yield Aside("Anything else can be typed, with /do.")
