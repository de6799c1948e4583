"""What happened beside what would have."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from combatlog.cli.terminal import Fact, Screen, bar, column_chart, fact_table, table, text
from combatlog.cli.views.fight import KEY, condition, show_fight, show_title, track
from combatlog.replay.answers.causes import Cause
from combatlog.replay.answers.comparison import Comparison, FightCompared, WhatIf
from combatlog.replay.report import causes as cause_words
from combatlog.replay.report import odds as odds_words
from combatlog.replay.report.figures import chance_words, shift_words
from combatlog.replay.report.lives import said_of_a_night
from combatlog.replay.report.telling import Telling
from combatlog.replay.report.verdict import Said, said_of
from combatlog.replay.sampling.odds import CharacterOdds, Odds
from combatlog.rules.setting_words import change_words, phrase
from combatlog.story.summary import points_words, state_in_full
from combatlog.words import listed
from combatlog_projections.state import State

_ADAPTATIONS_SHOWN = 8
_LONGEST_LABEL = 24


def show_comparison(
    screen: Screen, comparison: Comparison, *, blows: bool = False, finished: bool = False
) -> None:
    if comparison.verdicts:
        _show_verdicts(screen, [said_of_a_night(*each) for each in comparison.verdicts])
        screen.print()
    if comparison.verdicts and any(each.typical for each in comparison.fights[0].what_ifs):
        screen.print("One typical telling, fight by fight:")
        screen.print()
    for place, fight in enumerate(comparison.fights):
        if place:
            screen.print()
        _show_fight(screen, fight, blows=blows, finished=finished)


def _show_fight(screen: Screen, fight: FightCompared, *, blows: bool, finished: bool) -> None:
    what_ifs, tellings = fight.what_ifs, [Telling.of(each, by_key=True) for each in fight.what_ifs]
    show_title(screen, fight.original)
    findings = [each.verdict for each in what_ifs if each.verdict]
    if findings:
        screen.print()
        _show_verdicts(screen, [x for y in what_ifs if (x := said_of(y, fight.original))])
    if any(each.lack == "time" for each in findings):
        screen.print("To take the time, add --runs N --finish.", style="dim")
    if any(x.contest and x.contest.lacks_a_cause and not x.contest.is_partial for x in findings):
        screen.print()
        screen.print("To look longer for a cause, add --why --fresh-dice --finish.", style="dim")
    screen.print()
    if findings:
        typical = next((x for x in tellings if x.how_usual), tellings[0])
        screen.print(str(typical.kind).capitalize(), style="bold")
    _show_ends(screen, fight.original.state, [each.replay for each in tellings])
    alike: dict[tuple[str, tuple[Fact, ...]], list[str]] = {}
    for each in tellings:
        alike.setdefault((each.where_it_parts, tuple(_facts(each))), []).append(each.replay.title)
    for (where, facts), titles in alike.items():
        screen.heading(f"Under {listed(titles)}, {where}")
        screen.show(fact_table(facts), indent=2)
    if fight.odds:
        _show_odds(screen, fight, fight.odds, finished)
    for what_if in what_ifs:
        if what_if.causes is not None:
            _show_causes(screen, what_if.title, what_if.causes)
    if blows:
        for telling in tellings:
            screen.print()
            show_fight(screen, telling.replay.record)


def _show_verdicts(screen: Screen, verdicts: Sequence[Said]) -> None:
    for place, said in enumerate(verdicts):
        if place:
            screen.print()
        screen.print(said.headline, style="bold")
        if said.lines:
            screen.show(fact_table(Fact(*line) for line in said.lines), indent=2)
    for rule in {said.rule for said in verdicts if said.rule}:
        screen.print()
        screen.print(rule, style="dim")


def _show_ends(screen: Screen, original: State, tellings: Sequence[WhatIf]) -> None:
    ends = table("", "", "", "", "", whole=[2])
    states = [("as played", original), *((_label(x, tellings), x.record.state) for x in tellings)]
    for name in dict.fromkeys(name for _, state in states for name in state.characters):
        rows = [(title, x.characters[name]) for title, x in states if name in x.characters]
        first = state_in_full(rows[0][1])
        if len(rows) == len(states) and all(state_in_full(who) == first for _, who in rows):
            rows = [("every time" if len(tellings) > 1 else "both ways", rows[0][1])]
        for place, (title, who) in enumerate(rows):
            ends.add_row(
                text((name if not place else "", "bold")),
                text((title, "dim" if place and state_in_full(who) == first else "")),
                track(who),
                condition(who),
                text((", ".join([*who.afflictions, *points_words(who)]), "dim")),
            )
    screen.show(ends)
    screen.print(KEY, style="dim")


def _label(what_if: WhatIf, tellings: Sequence[WhatIf]) -> str:
    """A title that lists changed settings is too long for a column."""
    if len(what_if.title) <= _LONGEST_LABEL:
        return what_if.title
    return "instead" if len(tellings) == 1 else f"{what_if.record.opening.rules}, changed"


def _facts(telling: Telling) -> Iterator[Fact]:
    if parts := telling.replay.divergence:
        yield Fact("as played", parts.played)
        yield Fact("instead", parts.replayed)
        yield Fact("owing to", telling.cause or "no one setting can be named", "yellow")
    adaptations = telling.adaptations
    for place, each in enumerate(adaptations[:_ADAPTATIONS_SHOWN]):
        yield Fact("" if place else "adapted", each)
    if len(adaptations) > _ADAPTATIONS_SHOWN:
        yield Fact("", f"and {len(adaptations) - _ADAPTATIONS_SHOWN} more, which --blows shows")
    rest = {
        "played on": telling.played_on,
        "ends": telling.undecided,
        "dice": telling.dice,
        "how usual": telling.how_usual,
    }
    yield from (Fact(label, words) for label, words in rest.items() if words)


def _show_odds(screen: Screen, comparison: FightCompared, baseline: Odds, finished: bool) -> None:
    own = comparison.original.opening.rules
    # The fight's own rules are the first row already, if they were asked for too.
    others = {x.title: x.odds for x in comparison.what_ifs if x.odds and not x.own_rules}
    every = [(f"{own} (original)", baseline), *others.items()]
    screen.heading(odds_words.heading(baseline))
    if others:
        screen.print(odds_words.COMPARING, style="dim")
    for name in baseline.characters:
        screen.heading(name)
        theirs = {title: x.characters[name] for title, x in every if name in x.characters}
        widest = max(max(each.damage) for each in theirs.values())
        top = min(max(widest, 7), 12)
        heads = ("rules", "goes down", "difference", f"damage 0–{top}{'+' * (widest > top)}")
        rows = [[text((head, "dim")) for head in (*heads, "mean")]]
        rows += [[text(title), *_odds_cells(each, top)] for title, each in theirs.items()]
        widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
        for row, each in zip(rows, [None, *theirs.values()], strict=True):
            cells = zip(row, widths, strict=True)
            screen.print(*(text(x, " " * (wide + 2 - x.cell_len)) for x, wide in cells), indent=2)
            if each and (details := odds_words.fate_words(each)):
                screen.print(details, style="dim", indent=4)
    screen.heading("Who wins")
    winners = table("", "")
    for title, odds in every:
        winners.add_row(text(title), text(odds_words.winners_words(odds)))
    screen.show(winners, indent=2)
    if not finished and any(odds.undecided.value > 0.5 for _, odds in every):
        screen.print("Most runs end undecided: add --finish to play them on.", indent=2)


def _odds_cells(odds: CharacterOdds, top: int) -> Iterator[Text]:
    spread, shift = [0.0] * (top + 1), odds.falls_more
    for levels, chance in odds.damage.items():
        spread[min(levels, top)] += chance
    yield text(chance_words(odds.falls))
    clear = shift is not None and (shift.low > 0 or shift.high < 0)
    yield text((shift_words(shift), "bold yellow" if clear else "dim"))
    yield text((column_chart(spread), "red"))
    yield text(f"{odds.mean_damage:.1f}")


def _show_causes(screen: Screen, title: str, causes: list[Cause]) -> None:
    screen.heading(f"Why {title} differs")
    rows, clear = (
        table("share", "", "because", "moves most", whole=[0, 1]),
        cause_words.told(causes),
    )
    for cause in clear:
        share = cause.share.value
        size = abs(share / (causes[0].share.value or 1))
        setting = f" ({change_words(cause.setting, cause.values)})"
        rows.add_row(
            text(f"{share:+.0%}"),
            text((bar(size, 6) or "▏", "yellow" if share > 0 else "blue")),
            text(phrase(cause.setting, cause.values), (setting, "dim")),
            text(cause_words.moves_most(cause)),
        )
    if clear:
        screen.show(rows, indent=2)
    if rest := cause_words.of_the_rest(causes):
        screen.print(rest, indent=2)
    if clear:
        screen.print(cause_words.ADDING_UP, style="dim", indent=2)
