"""Where each statement of a line goes on the page, given what stands above it."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from combatlog.dice.call import needs_name, usual_roller
from combatlog.engine.core.agenda import UPKEEP, upkeep_line
from combatlog.engine.core.declarations import shots_of
from combatlog.script.grammar.glossary import Glossary
from combatlog.script.grammar.meaning import Said, Statement, own_roll
from combatlog.script.grammar.pen import Pen
from combatlog.script.lex.text import Misread
from combatlog.script.phrases.purchases import pays_for_itself
from combatlog.script.phrases.readings import Reading
from combatlog.script.turn import wounds
from combatlog.script.turn.belonging import (
    attack_behind,
    attack_further_up,
    counted_by,
    deed_behind,
    last_declared,
    may_belong_above,
    payment_beside,
)
from combatlog.script.turn.called_for import burning_behind, refuse_burning_twice, roll_called_for
from combatlog.script.turn.extras import as_extra
from combatlog.script.turn.lone_numbers import as_a_result
from combatlog.script.turn.page import Page
from combatlog_events.base import Input
from combatlog_events.inputs import NO_OPTIONS, Declared, DiceGiven, Line, Ruled


class GivenAlready(Misread):
    """The action has this already, so another reading of the line may be taken."""


class Placed(NamedTuple):
    inputs: list[Input]
    written: str = ""  # in the grammar's own words, unless it was typed so
    replaces_last: bool = False  # the first of the inputs is the last one, said better
    upkeep: Line | None = None  # an `endures`, which is never stored


class Placing:
    """It works on a copy of the page, as the line may yet be refused."""

    def __init__(self, page: Page, turn: int, glossary: Glossary, *, lenient: bool) -> None:
        """If the line above could not be read, it is `lenient` with what would belong under it."""
        self._page, self._turn, self._glossary, self._lenient = page.copy(), turn, glossary, lenient
        self._new: list[Input] = []
        self._apart: set[str] = set()
        self._replaces_last = self._is_reworded = self._is_news = False
        self._upkeep: Line | None = None
        self._remark = ""  # for a line that adds nothing

    def place(self, reading: Reading) -> Placed:
        self._is_reworded, self._is_news = reading.is_reworded, reading.is_filled_in
        for said in _each_with_its_dice(reading.said):
            for statement in () if self._is_called_for(said) else said:
                line = self._line(statement)
                for given in statement.dice if line or not self._lenient else ():
                    self._place_dice(given, statement, line)
        return Placed(self._new, self._written(), self._replaces_last, self._upkeep)

    def _is_called_for(self, said: Sequence[Statement]) -> bool:
        """If so, its dice are put under the line that asks for them."""
        page, roll = self._page, said[0].line
        if not isinstance(roll, Declared) or said[0].separately:
            return False
        if not (found := roll_called_for(roll, page.unresolved, self._glossary)):
            return False
        deed, purpose = found
        if any(each.roller in (None, roll.actor) for each in page.dice(deed, purpose)):
            return False
        dice = [each for statement in said for each in statement.dice]
        is_plain = evolve(roll.options, difficulty=None) == NO_OPTIONS
        if len(dice) != 1 or not is_plain:
            apart = Pen(self._glossary.sheets.values()).declaration(roll, separately=True)
            cause = "the line above calls for that roll by itself: its dice go as in "
            more = "" if is_plain else ", with any bonus counted in and paid for on its own line"
            raise Misread(f"{cause}`{purpose}: 2s`{more}. If this is another", 0, [apart])
        reading = dice[0].reading
        reading = evolve(reading, difficulty=roll.options.difficulty or reading.difficulty)
        self._is_news = True
        self._dice(evolve(dice[0], purpose=purpose, roller=roll.actor, reading=reading), deed)
        return True

    def _place_dice(self, given: DiceGiven, statement: Statement, line: Line | None) -> None:
        page = self._page
        if statement.at:
            self._dice_further_up(given, page.attack_on(statement.at, statement.under))
        elif statement.is_net:
            wounds.check_what_is_left(given.reading, page.owner(given, strictly=True), page)
        elif statement.is_all_soaked:
            soak = evolve(given, purpose="soak")
            owner = wounds.unsoaked(soak, page) or page.owner(soak, strictly=True)
            for each in wounds.all_soaked(given, owner, page):
                if each.purpose == "soak":
                    self._dice(each, line)
                else:
                    self._dice_further_up(each, owner)
        else:
            self._dice(given, line, statement.under)

    def _dice_further_up(self, given: DiceGiven, owner: Line) -> None:
        """The grammar can put them only under their own line, or under the last that fits."""
        if owner not in self._new and self._page.owner(given, strictly=True) != owner:
            raise Misread(f"put that `{given.purpose}` straight under {owner.actor}'s attack")
        self._dice(given, owner)
        if owner in self._new:  # they go before the next line, as the grammar would have them
            later = self._new[self._new.index(owner) + 1 :]
            if following := next((x for x in later if isinstance(x, Line)), None):
                self._new.insert(self._new.index(following), self._new.pop())

    def _line(self, statement: Statement) -> Line | None:
        line, page = statement.line, self._page
        if line is None:
            return None
        if not isinstance(line, Declared | Ruled):
            return self._endures(line.actor)
        if isinstance(line, Ruled) and line.then and page.action is None and not self._lenient:
            raise Misread("`then` needs an action above it in the same turn")
        if not statement.separately:
            self._refuse_paying_twice(line)
        if isinstance(line, Ruled) and not statement.separately:
            self._refuse_telling_again(line)
            if self._is_counted_already(line):
                return None
            if attack := self._as_an_attacks_wound(line):
                return attack
        (line,) = page.ids.lines([as_extra(line, page.lines)], page.action)
        if may_belong_above(line, page.lines):
            self._apart.add(line.id)
        self._add(line)
        return line

    def _refuse_telling_again(self, wound: Ruled) -> None:
        if self._is_reworded:
            refuse_burning_twice(wound, self._glossary)
        wounds.refuse_wounding_twice(wound, self._page, self._glossary)

    def _as_an_attacks_wound(self, wound: Ruled) -> Declared | None:
        """Gives the attack, if the wound has been put under one as its `took`."""
        page = self._page
        attack = attack_behind(wound, page.unresolved)
        if attack and (given := wounds.as_the_attacks(wound, attack, page, self._glossary)):
            self._is_news = True
            self._dice(given, attack)
            return attack
        landed = [each for each in page.lines if not page.is_a_miss(each)]
        if attack := attack_further_up(wound, landed):
            wounds.refuse_telling_twice(wound, attack, page, self._glossary)
        return None

    def _endures(self, name: str) -> Line:
        self._upkeep = upkeep_line(self._turn, self._glossary.sheets[name].slug, name)
        self._page.lines.append(self._upkeep)
        return self._upkeep

    def _refuse_paying_twice(self, line: Said) -> None:
        paid, deed = payment_beside(line, self._page.unresolved) or (None, None)
        if paid is None or deed is None or self._page.unresolved[-1] in self._new:
            return
        buys = paid.resource == (
            "rage" if deed.verb == "shifts" else "willpower" * bool(own_roll(deed))
        )
        if buys or pays_for_itself(deed, paid.resource, self._glossary):
            apart = Pen(self._glossary.sheets.values()).declaration(line, separately=True)
            cause = f"is the {paid.resource} that {paid.actor} spends for this? If so, put the two "
            raise Misread(f"{cause}on one line, with `and` between them. If not", 0, [apart])

    def _is_counted_already(self, change: Ruled) -> bool:
        """As `Vesna -1 blood` is, under the power that cost it."""
        deed = deed_behind(change, self._page.lines)
        counted = counted_by(deed, change, self._glossary) if deed else None
        if deed is None or counted is None:
            return False
        pen = Pen(self._glossary.sheets.values())
        cause = f"`{pen.declaration(deed)}` counts that by itself"
        is_just_above = deed is last_declared(self._page.unresolved)
        if counted != str(change.amount) or change.options.secret or not is_just_above:
            apart = pen.declaration(change, separately=True)
            raise GivenAlready(f"{cause}. If this is more besides", 0, [apart])
        self._remark = f"# {cause}"
        return True

    def _dice(self, given: DiceGiven, inline: Line | None, under: str | None = None) -> None:
        page = self._page
        is_loose = self._is_reworded or given.reading.lone is not None
        if ablaze := burning_behind(given, inline or self._last_unless_attacked()):
            inline = self._endures(ablaze.actor)
        owner = (
            inline
            or wounds.unsoaked(given, page)
            or page.owner(given, strictly=self._is_reworded, under=under)
        )
        if owner.id.endswith(UPKEEP):
            given = evolve(given, roller=given.roller or owner.actor)
        given = as_a_result(given, owner, page, self._glossary, is_jotted=self._is_reworded)
        if self._is_reworded and wounds.is_not_soaked(given, owner):
            return
        if given.purpose == "soak" and not inline:
            owner = self._before_soak(given, owner, may_mend=is_loose)
        if self._is_reworded:
            if wounds.only_sums_up(given, owner, page):
                return
            given = _for_its_owner(wounds.after_soak(given, owner, page), owner, page)
        self._add(page.ids.dice(given, owner.id))

    def _last_unless_attacked(self) -> Line | None:
        """An attack further up could be meant as well as the last line."""
        lines = self._page.lines
        return lines[-1] if lines and all(lines[-1].actor not in x.targets for x in lines) else None

    def _before_soak(self, soak: DiceGiven, owner: Line, *, may_mend: bool) -> Line:
        """A wound that is then soaked was not yet the wound."""
        wound = wounds.given_as_final(soak, owner, self._page)
        if wound is None:
            return owner
        mended = wounds.before_soak(wound, owner, self._glossary)
        if wound not in self._new and not (may_mend and wound == self._page.last):
            raise wounds.too_late_to_soak(mended, self._glossary)
        self._is_news = True
        self._page.strike_out(wound)
        if wound in self._new:
            self._new.remove(wound)
        else:
            self._replaces_last = True
        self._add(
            self._page.ids.dice(mended, owner.id) if isinstance(mended, DiceGiven) else mended
        )
        return mended if isinstance(mended, Ruled) else owner

    def _add(self, line: Input) -> None:
        self._page.take_in(line)
        self._new.append(line)

    def _written(self) -> str:
        pen, lines, open_line = Pen(self._glossary.sheets.values()), list[str](), None
        for each in self._new if self._is_reworded or self._is_news else ():
            if isinstance(each, Declared | Ruled):
                lines.append(pen.declaration(each, separately=each.id in self._apart))
                open_line = each.id
            elif isinstance(each, DiceGiven):
                if each.action == open_line:
                    lines[-1] += f"; {pen.dice(each)}"
                elif self._upkeep and each.action == self._upkeep.id:
                    lines.append(f"{pen.name(self._upkeep.actor)} endures; {pen.dice(each)}")
                    open_line = each.action
                else:
                    lines.append(pen.dice(self._named_if_far(each)))
                    open_line = None
        return "\n".join(lines) or self._remark

    def _named_if_far(self, given: DiceGiven) -> DiceGiven:
        if self._page.owner(given, strictly=False).id == given.action:
            return given
        owner = next(line for line in self._page.lines if line.id == given.action)
        return evolve(given, roller=given.roller or usual_roller(owner, given.purpose))


def _each_with_its_dice(said: Sequence[Statement]) -> list[list[Statement]]:
    runs: list[list[Statement]] = []
    for statement in said:
        if statement.line or not runs:
            runs.append([])
        runs[-1].append(statement)
    return runs


def _for_its_owner(given: DiceGiven, owner: Line, page: Page) -> DiceGiven:
    """With no name that it can do without; and never a roll more than the line has."""
    roller, is_a_dodge = given.roller, isinstance(owner, Declared) and owner.verb == "dodges"
    if given.purpose in ("damage", "soak", "took") and is_a_dodge:
        raise Misread(f"put that `{given.purpose}` straight under the attack on {owner.actor}")
    if given.purpose in ("soak", "took") and isinstance(owner, Declared) and roller == owner.actor:
        if owner.targets and owner.verb != "throws":
            raise Misread(f"{roller} is the attacker here, and not the one who is hit")
    earlier = [x for x in page.dice(owner, given.purpose) if x.roller in (None, roller)]
    if len(earlier) >= (shots_of(owner) if isinstance(owner, Declared) else 1):
        raise GivenAlready(f"the `{given.purpose}` of that action is given already")
    return (
        given if roller and needs_name(owner, given.purpose, roller) else evolve(given, roller=None)
    )
