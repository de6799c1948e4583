"""What `import` asks at a terminal. It goes to standard error, as the script may be piped."""

from collections.abc import Iterable, Sequence

import click

from combatlog.importers.fights.exchanges import Bout, Exchange
from combatlog.importers.witness import Witness
from combatlog.words import result_words, visible
from combatlog_projections.state import Combatant


class Interview(Witness):
    def __init__(self) -> None:
        self._has_left_the_rest = False

    def target(self, attack: Exchange, suspects: Sequence[str]) -> str | None:
        if self._has_left_the_rest:
            return None
        time = attack.hit.message.time
        lines = [f"Whom did {attack.attacker} attack{f' at {time:%H:%M}' if time else ''}?"]
        for throw in attack.throws:
            result = result_words((throw.successes, throw.pool.botch))
            lines.append(f"    {throw.roller}, {throw.pool.label or throw.role}: {result}")
        _put(lines, suspects)
        answer = click.prompt(
            "A number, Enter to leave it loose, or q to leave the rest",
            "",
            type=click.Choice([*_numbered(suspects), "q", ""], case_sensitive=False),
            show_choices=False,
            show_default=False,
            err=True,
        )
        self._has_left_the_rest = answer == "q"
        return _numbered(suspects).get(answer)

    def rolled_unseen(self, rollers: Sequence[str]) -> Sequence[str]:
        question = [
            "This export does not mark blind or private rolls. Who made any?",
            "All of their rolls will be kept from the players, with the attacks that they answer.",
        ]
        _put(question, rollers)
        return _some_of(rollers)

    def still_hurt(self, hurt: Sequence[Combatant], bout: Bout, number: int) -> Sequence[str]:
        when = f", at {bout.start:%Y-%m-%d %H:%M}" if bout.start else ""
        question = f"No log shows healing. Who was still hurt when fight {number} began{when}?"
        _put([question], (f"{who.name}, {who.health.level}" for who in hurt))
        return _some_of([who.name for who in hurt])


def _put(question: Iterable[str], answers: Iterable[str]) -> None:
    numbered = (f"  {number}. {answer}" for number, answer in enumerate(answers, start=1))
    click.echo("\n".join(map(visible, ["", *question, *numbered])), err=True)


def _numbered(names: Sequence[str]) -> dict[str, str]:
    return {str(number): name for number, name in enumerate(names, start=1)}


def _some_of(names: Sequence[str]) -> Sequence[str]:
    """Enter alone is no answer, since neither all nor none is safe to assume."""
    by_number = _numbered(names)

    def chosen(answer: str) -> Sequence[str]:
        match answer.casefold().replace(",", " ").split():
            case ["all"]:
                return names
            case ["none"]:
                return []
            case numbers if numbers and by_number.keys() >= set(numbers):
                return [by_number[number] for number in numbers]
        raise click.BadParameter("type numbers from the list, `all` or `none`.")

    answer: Sequence[str] = click.prompt("Their numbers, all, or none", value_proc=chosen, err=True)
    return answer
