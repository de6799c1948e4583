"""A whole script, read."""

from collections.abc import Callable

from attrs import field, frozen

from combatlog.errors import Mistake, ScriptError
from combatlog.resolver import Resolver, resolver
from combatlog.rules.ruleset import HOUSE_RULES
from combatlog.script.reader import Reader
from combatlog.script.sheets.definitions import CarriedOver
from combatlog.script.sheets.worn_armour import dressed, undefined_armour
from combatlog_events.base import Input
from combatlog_events.inputs import CharacterJoined, FightOpened
from combatlog_projections.record import tidy


@frozen
class Source:
    """A script's text, with its name for messages and the files that it may name."""

    text: str
    file: str
    files: Resolver = field(converter=resolver)

    def mistake(self, line: int, cause: str) -> Mistake:
        return Mistake(self.file, line, cause, "".join(self.text.splitlines()[line - 1 : line]))


def read_script(
    source: Source, opening: FightOpened, carried_from: Callable[[str], CarriedOver]
) -> list[Input]:
    """`opening` holds whatever the script's header leaves unsaid."""
    reader = Reader([opening], source.files, carried_from)
    mistakes = reader.read_all(source.text, source.file)
    causes: dict[str, int] = {}
    for line in () if reader.names_missing else reader.inputs:
        for cause in undefined_armour(line, reader.glossary):
            causes.setdefault(cause, line.line)
    mistakes += [source.mistake(number, cause) for cause, number in causes.items()]
    for fight, rules in reader.rules_left_unsaid.items():
        lines = (x.line for x in reader.inputs if isinstance(x, CharacterJoined) and x.sheet.origin)
        to_keep = (
            "copy the `rules`, `house` and `set` lines from "
            f"`combatlog export {fight} --format script`"
            if rules == HOUSE_RULES
            else f"write `rules {rules}` to keep them"
        )
        cause = (
            f"{fight} was played under {rules}, and this script names no rules: "
            f"{to_keep}, or write `rules {opening.rules}`"
        )
        mistakes.append(source.mistake(next(lines, 0), cause))
    if mistakes:
        raise ScriptError(sorted(mistakes, key=lambda each: (each.file == source.file, each.line)))
    return [dressed(line, reader.glossary) for line in tidy(reader.inputs)]
