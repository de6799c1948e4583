"""What a character carries from one turn into the next, short of a condition."""

from attrs import Factory, evolve, frozen

from combatlog_events.outcomes import Readied


@frozen
class Readiness:
    wielding: str | None = None
    turns_aimed: int = 0
    draws: dict[str, int] = Factory(dict)
    fumbled_in: int | None = None
    initiative: int | None = None
    has_raged: bool = False
    progress: dict[str, int] = Factory(dict)  # toward whatever takes several turns


AT_EASE = Readiness()


def fold(readiness: Readiness, event: Readied) -> Readiness:
    match event.what:
        case "wield":
            return evolve(readiness, wielding=event.gear)
        case "aim":
            return evolve(readiness, turns_aimed=event.value)
        case "draw":
            return evolve(readiness, draws={**readiness.draws, event.gear: event.value})
        case "fumble":
            return evolve(readiness, fumbled_in=event.value)
        case "initiative":
            return evolve(readiness, initiative=event.value)
        case "rage":
            return evolve(readiness, has_raged=True)
        case "progress":
            return evolve(readiness, progress={**readiness.progress, event.gear: event.value})
