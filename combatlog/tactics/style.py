"""How somebody fights: a short script, which the tactician follows turn after turn."""

from collections.abc import Mapping
from typing import Literal

from attrs import frozen

from combatlog_events.inputs import NO_OPTIONS, Options

Extra = Literal["granted", "celerity", "rage"]
# What goes into a turn. The last three differ from one blow only when she is set upon.
Rhythm = Literal["two blows", "one blow", "three blows", "dodges", "wards", "lies low"]
Healing = Literal["resting", "fighting on"]

BOUGHT: tuple[Extra, ...] = ("celerity", "rage")
BLOWS: dict[Rhythm, int] = {"two blows": 2, "three blows": 3}


@frozen
class Way:
    """A weapon, and the manner of using it."""

    weapon: str
    manner: Options = NO_OPTIONS
    grown: bool = False  # it is there only while a form or a power gives it
    power: str | None = None  # that gives it
    lead: str | None = None  # a power that is used on the enemy instead, whenever it can be


FISTS, WRESTLING = Way("punch"), Way("clinch")


@frozen(kw_only=True)
class Style:
    way: Way | None = None  # or else whatever is at hand
    form: str | None = None
    boon: str | None = None  # a power that she gives a turn to, whenever it is not in force
    knack: str | None = None  # and one that takes no time
    rhythm: Rhythm = "one blow"
    extras: tuple[Extra, ...] = ()  # the kinds of extra action that she buys
    blood_on: str | None = None  # a trait
    heals: Healing = "resting"
    presses: bool = False  # puts Willpower behind her first blow
    breaks_free: bool = True  # of a hold, and does not fight on in it
    prey: tuple[str, ...] = ()  # whom she goes for first
    on_record: bool = False


Styles = Mapping[str, Style]  # by name
