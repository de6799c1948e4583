"""The kinds of event. A fight is its inputs; its outcomes are `run(rules, inputs)`."""

from attrs import field, frozen

from combatlog_events.ids import turn_of


@frozen
class Event:
    pass


@frozen(kw_only=True)
class Input(Event):
    """A line of the script: a choice, or dice as they were written down."""

    turn: int = 0  # 0 is downtime, before the first turn
    line: int = field(default=0, eq=False)


@frozen
class Binding(Event):
    """Ties dice to a roll for good, so that no later change can shift them to another."""

    roll: str


@frozen
class Outcome(Event):
    """Something that the rules made of the inputs."""

    action: str  # the id of the line behind it, or only the turn's number

    @property
    def turn(self) -> int:
        return turn_of(self.action)


@frozen
class Change(Outcome):
    """An outcome that leaves a mark on one character."""

    who: str
