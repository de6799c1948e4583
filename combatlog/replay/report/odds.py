"""The odds from many replays, in words."""

from combatlog.cells import Cell, Table
from combatlog.replay.report.figures import chance_words, shift_words
from combatlog.replay.sampling.odds import CharacterOdds, Odds
from combatlog.words import counted, listed, percent, side_wins

COMPARING = (
    "Compare each with the fight's own rules on the same dice, and not with the record: a real "
    "fight stops when someone drops, so any replay looks gentler."
)


def heading(odds: Odds) -> str:
    return f"Odds over {counted(odds.runs, 'run')}, with 95% intervals"


def winners_words(odds: Odds) -> str:
    ends = [
        f"{side_wins(side or 'nobody')} {chance_words(chance)}"
        for side, chance in odds.winners.items()
    ]
    return "; ".join([*ends, f"undecided {chance_words(odds.undecided)}"])


def fate_words(odds: CharacterOdds) -> str:
    ends = [f"{x} {percent(chance.value)}" for x, chance in odds.status.items() if x != "standing"]
    spent = {"blood": odds.blood_spent, "Willpower": odds.willpower_spent}
    spends = listed([f"{mean:.1f} {what}" for what, mean in spent.items() if mean])
    return "; ".join(filter(None, [", ".join(ends), spends and f"spends {spends}"]))


def falls(own: Odds, other: Odds, title: str) -> Table:
    def chance(odds: CharacterOdds | None) -> Cell:
        return Cell(chance_words(odds.falls), odds.falls.value) if odds else Cell("absent")

    return Table(
        ("Who goes down", "Own rules", title, "Difference"),
        [
            (name, chance(own.characters.get(name)), chance(odds), shift_words(odds.falls_more))
            for name, odds in other.characters.items()
        ],
    )
