"""What happened beside what would have."""

from collections.abc import Iterator

from combatlog.cli.terminal import Fact, Screen, bar, column_chart, fact_table, table, text
from combatlog.cli.views.fight import KEY, condition, show_title, track
from combatlog.replay import wording
from combatlog.replay.comparison import Comparison, WhatIf
from combatlog.replay.finishing import MOST_TURNS
from combatlog.replay.odds import Odds
from combatlog.replay.why import Cause
from combatlog.story.summary import points_words, state_in_full
from combatlog.words import counted, listed, percent
from combatlog_events.outcomes import TurnBegan

_ADAPTATIONS_SHOWN = 8
_CAUSES_SHOWN = 10


def show_comparison(screen: Screen, comparison: Comparison) -> None:
    show_title(screen, comparison.original)
    screen.print()
    _show_ends(screen, comparison)
    alike: dict[tuple[str, tuple[Fact, ...]], list[str]] = {}
    for what_if in comparison.what_ifs:
        alike.setdefault((_verdict(what_if), tuple(_facts(what_if))), []).append(what_if.title)
    for (verdict, facts), titles in alike.items():
        screen.heading(f"Under {listed(titles)}, {verdict}")
        screen.show(fact_table(facts), indent=2)
    if comparison.odds:
        _show_odds(screen, comparison, comparison.odds)
    for what_if in comparison.what_ifs:
        if what_if.causes is not None:
            _show_causes(screen, what_if.title, what_if.causes)


def _show_ends(screen: Screen, comparison: Comparison) -> None:
    ends = table("", "", "", "", "", whole=[2])
    for name, played in comparison.original.state.characters.items():
        others = [(each.title, each.record.state.characters[name]) for each in comparison.what_ifs]
        rows = [("as played", played), *others]
        if all(state_in_full(who) == state_in_full(played) for _, who in others):
            rows = [("every time" if len(others) > 1 else "both ways", played)]
        for place, (title, who) in enumerate(rows):
            differs = state_in_full(who) != state_in_full(played)
            ends.add_row(
                text((name if not place else "", "bold")),
                text((title, "" if differs or not place else "dim")),
                track(who),
                condition(who),
                text((", ".join([*who.afflictions, *points_words(who)]), "dim")),
            )
    screen.show(ends)
    screen.print(KEY, style="dim")


def _verdict(what_if: WhatIf) -> str:
    if what_if.parting:
        return f"it parts from the record in turn {what_if.parting.turn}"
    return "it is played on fresh dice" if what_if.fresh else "it goes just as it did"


def _facts(what_if: WhatIf) -> Iterator[Fact]:
    if parting := what_if.parting:
        yield Fact("as played", parting.played)
        yield Fact("instead", parting.replayed)
        yield Fact("because", wording.cause_words(parting), "yellow")
    adaptations = what_if.adaptations
    for place, each in enumerate(adaptations[:_ADAPTATIONS_SHOWN]):
        yield Fact("" if place else "adapted", f"turn {each.turn}: {each.message}")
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


def _show_odds(screen: Screen, comparison: Comparison, baseline: Odds) -> None:
    own = f"{comparison.original.opening.rules} (original)"
    every = [(own, baseline), *((x.title, x.odds) for x in comparison.what_ifs if x.odds)]
    screen.heading(f"Odds over {counted(baseline.runs, 'run')}, with 95% intervals")
    screen.print(
        "Compare each with the original rules on the same seeds, not with the record: a real "
        "fight stops when someone drops, so any re-run looks gentler.",
        style="dim",
    )
    for name in baseline.characters:
        screen.heading(name)
        widest = max(max(odds.characters[name].damage) for _, odds in every)
        top = min(max(widest, 7), 12)
        rows = table(
            "rules", "goes down", "difference", f"damage 0–{top}{'+' * (widest > top)}", "mean"
        )
        details = []
        for title, odds in every:
            own_odds = odds.characters[name]
            spread = [0.0] * (top + 1)
            for levels, chance in own_odds.damage.items():
                spread[min(levels, top)] += chance
            shift = own_odds.falls_more
            clear = shift is not None and (shift.low > 0 or shift.high < 0)
            rows.add_row(
                text(title),
                text(wording.chance_words(own_odds.falls)),
                text(
                    (wording.shift_words(shift) if shift else "", "bold yellow" if clear else "dim")
                ),
                text((column_chart(spread), "red")),
                text(f"{own_odds.mean_damage:.1f}"),
            )
            ends = [f"{word} {percent(chance.value)}" for word, chance in own_odds.status.items()]
            spent = {"blood": own_odds.blood_spent, "Willpower": own_odds.willpower_spent}
            spends = listed([f"{mean:.1f} {what}" for what, mean in spent.items() if mean])
            details.append(f"{title}: {', '.join(ends)}{f'; spends {spends}' if spends else ''}")
        screen.show(rows, indent=2)
        for line in details:
            screen.print(line, style="dim", indent=2)
    screen.heading("Who wins")
    winners = table("", "")
    for title, odds in every:
        winners.add_row(text(title), text(wording.winners_words(odds)))
    screen.show(winners, indent=2)


def _show_causes(screen: Screen, title: str, causes: list[Cause]) -> None:
    screen.heading(f"Why {title} differs")
    weighty = [cause for cause in causes if cause.weight][:_CAUSES_SHOWN]
    rows = table("", "setting, switched alone", "moves most")
    for cause in weighty:
        falls, damage = cause.odds.falls_more, cause.odds.damage_more
        assert falls
        assert damage
        moved = f"{cause.character}: {damage.value:+.1f} levels"
        moved += f", goes down {wording.points(falls.value)}"
        weight = bar(cause.weight / weighty[0].weight, 8) or "▏"
        rows.add_row(
            text((weight, "yellow")),
            text(wording.change_words(cause.setting, cause.values)),
            text(moved),
        )
    if weighty:
        screen.show(rows, indent=2)
    rest = len(causes) - len(weighty)
    if not causes:
        screen.print("No setting that the fight reads differs: name others with --rules.", indent=2)
    elif rest:
        others = counted(rest, "other setting") if weighty else counted(rest, "setting")
        screen.print(f"{others} that the fight reads moved it little or not at all.", indent=2)
    screen.print("The effects do not add up: settings act on one another.", style="dim", indent=2)
