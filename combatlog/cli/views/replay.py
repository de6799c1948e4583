"""What happened beside what would have."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from combatlog.cli.terminal import Fact, Screen, bar, column_chart, fact_table, table, text
from combatlog.cli.views.fight import KEY, condition, show_fight, show_title, track
from combatlog.replay.answers.causes import Cause
from combatlog.replay.report import wording
from combatlog.replay.report.chain_comparison import ChainComparison
from combatlog.replay.report.comparison import Comparison, WhatIf
from combatlog.replay.report.phrases import phrase
from combatlog.replay.report.verdict_words import usual_words
from combatlog.replay.sampling.odds import CharacterOdds, Odds
from combatlog.story.summary import points_words, state_in_full
from combatlog.tactics.playing import MOST_TURNS
from combatlog.words import counted, listed, percent
from combatlog_events.outcomes import TurnBegan
from combatlog_projections.state import State

_ADAPTATIONS_SHOWN = 8
_CAUSES_SHOWN = 10
_LONGEST_LABEL = 24


def show_comparison(
    screen: Screen, comparison: Comparison, *, blows: bool = False, finished: bool = False
) -> None:
    what_ifs = comparison.what_ifs
    show_title(screen, comparison.original)
    for what_if in what_ifs:
        if what_if.said:
            screen.heading(what_if.said.headline)
        if what_if.said and what_if.said.lines:
            screen.show(fact_table(Fact(*line) for line in what_if.said.lines), indent=2)
    if any(each.said and each.said.lacks_a_cause for each in what_ifs):
        screen.print()
        screen.print("To look longer for a cause, add --why --fresh-dice --finish.", style="dim")
    tellings = [each.telling for each in what_ifs]
    if any(each.said for each in what_ifs):
        typical = any(each.typical for each in what_ifs)
        screen.heading(
            "One typical telling" if typical else "One replay, as far as the record goes"
        )
    else:
        screen.print()
    _show_ends(screen, comparison.original.state, tellings)
    alike: dict[tuple[str, tuple[Fact, ...]], list[str]] = {}
    for what_if, telling in zip(what_ifs, tellings, strict=True):
        facts = tuple(_facts(telling))
        if what_if.verdict and what_if.typical:
            facts += (Fact("how usual", usual_words(what_if.verdict)),)
        alike.setdefault((_where_it_parts(telling), facts), []).append(what_if.title)
    for (where, facts), titles in alike.items():
        screen.heading(f"Under {listed(titles)}, {where}")
        screen.show(fact_table(facts), indent=2)
    if comparison.odds:
        _show_odds(screen, comparison, comparison.odds, finished)
    for what_if in what_ifs:
        if what_if.causes is not None:
            _show_causes(screen, what_if.title, what_if.causes)
    if blows:
        for telling in tellings:
            screen.print()
            show_fight(screen, telling.record)


def show_retelling(screen: Screen, retelling: ChainComparison, *, blows: bool = False) -> None:
    for verdict in retelling.verdicts:
        screen.print(verdict.headline, style="bold")
        screen.show(fact_table(Fact(*line) for line in verdict.lines), indent=2)
        screen.print()
    if any(each.typical for each in retelling.fights[0].what_ifs):
        screen.print("One typical telling, fight by fight:")
        screen.print()
    for place, comparison in enumerate(retelling.fights):
        if place:
            screen.print()
        show_comparison(screen, comparison, blows=blows)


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


def _where_it_parts(what_if: WhatIf) -> str:
    if what_if.parting:
        return f"the first difference is in turn {what_if.parting.turn}"
    if all(each.invented for each in what_if.record.every(TurnBegan) if each.turn):
        return "no turn is on record"
    return "it is played on fresh dice" if what_if.fresh else "it goes just as it did"


def _facts(what_if: WhatIf) -> Iterator[Fact]:
    if parting := what_if.parting:
        yield Fact("as played", parting.played)
        yield Fact("instead", parting.replayed)
        yield Fact("owing to", wording.cause_words(parting), "yellow")
    adaptations = list(dict.fromkeys(f"turn {x.turn}: {x.message}" for x in what_if.adaptations))
    for place, each in enumerate(adaptations[:_ADAPTATIONS_SHOWN]):
        yield Fact("" if place else "adapted", each)
    if len(adaptations) > _ADAPTATIONS_SHOWN:
        yield Fact("", f"and {len(adaptations) - _ADAPTATIONS_SHOWN} more, which --blows shows")
    invented = sum(each.invented for each in what_if.record.every(TurnBegan))
    if invented:
        yield Fact("played on", f"{counted(invented, 'invented turn')}, of at most {MOST_TURNS}")
    if what_if.undecided and (parting or invented):
        yield Fact(
            "ends", f"undecided: {listed(what_if.record.state.sides_standing())} still stand"
        )
    yield Fact("dice", wording.unrolled_words(what_if.unrolled))


def _show_odds(screen: Screen, comparison: Comparison, baseline: Odds, finished: bool) -> None:
    own = comparison.original.opening.rules
    # The fight's own rules are the first row already, if they were asked for too.
    others = {x.title: x.odds for x in comparison.what_ifs if x.odds and not x.own_rules}
    every = [(f"{own} (original)", baseline), *others.items()]
    screen.heading(f"Odds over {counted(baseline.runs, 'run')}, with 95% intervals")
    if others:
        screen.print(
            "Compare each with the original rules on the same seeds, not with the record: a real "
            "fight stops when someone drops, so any re-run looks gentler.",
            style="dim",
        )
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
            if each and (details := _details(each)):
                screen.print(details, style="dim", indent=4)
    screen.heading("Who wins")
    winners = table("", "")
    for title, odds in every:
        winners.add_row(text(title), text(wording.winners_words(odds)))
    screen.show(winners, indent=2)
    if not finished and any(odds.undecided.value > 0.5 for _, odds in every):
        screen.print("Most runs end undecided: add --finish to play them on.", indent=2)


def _odds_cells(odds: CharacterOdds, top: int) -> Iterator[Text]:
    spread, shift = [0.0] * (top + 1), odds.falls_more
    for levels, chance in odds.damage.items():
        spread[min(levels, top)] += chance
    yield text(wording.chance_words(odds.falls))
    clear = shift is not None and (shift.low > 0 or shift.high < 0)
    yield text((wording.shift_words(shift) if shift else "", "bold yellow" if clear else "dim"))
    yield text((column_chart(spread), "red"))
    yield text(f"{odds.mean_damage:.1f}")


def _details(odds: CharacterOdds) -> str:
    ends = [f"{x} {percent(chance.value)}" for x, chance in odds.status.items() if x != "standing"]
    spent = {"blood": odds.blood_spent, "Willpower": odds.willpower_spent}
    spends = listed([f"{mean:.1f} {what}" for what, mean in spent.items() if mean])
    return "; ".join(filter(None, [", ".join(ends), spends and f"spends {spends}"]))


def _show_causes(screen: Screen, title: str, causes: list[Cause]) -> None:
    screen.heading(f"Why {title} differs")
    clear = [cause for cause in causes if cause.clear][:_CAUSES_SHOWN]
    rows = table("share", "", "because", "moves most", whole=[0, 1])
    for cause in clear:
        share = cause.share.value
        moved = f"{cause.character}: {cause.damage_more.value:+.1f} levels"
        moved += f", goes down {wording.points(cause.falls_more.value)}"
        size = abs(share / (causes[0].share.value or 1))
        rows.add_row(
            text(f"{share:+.0%}"),
            text((bar(size, 6) or "▏", "yellow" if share > 0 else "blue")),
            text(
                phrase(cause.setting, cause.values),
                (f" ({wording.change_words(cause.setting, cause.values)})", "dim"),
            ),
            text(moved),
        )
    if clear:
        screen.show(rows, indent=2)
    rest = [cause for cause in causes if cause not in clear]
    others = counted(len(rest), "other setting" if clear else "setting")
    if not causes:
        screen.print(
            "There is no setting to name: try others with --rules, or without --players.", indent=2
        )
    elif any(each.is_large and not each.clear for each in rest):
        unsure = f"The shares of {others} could be chance: more --runs would tell."
        screen.print(unsure, indent=2)
    elif rest:
        screen.print(f"{others} that the fight reads moved it little or not at all.", indent=2)
    if clear:
        adding = "All the shares add up to 100%. One below zero pulls the other way."
        screen.print(adding, style="dim", indent=2)
