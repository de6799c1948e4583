"""The rows of a ruleset's tables."""

from typing import Literal

from attrs import frozen

Flag = Literal[
    "no-actions",
    "no-defence",
    "no-ranged-defence",
    "no-running",
    "one-armed",
    "lame",
    "blind",
    "agony",
    "painless",
    "fearless",
    "unready",  # acts last, and is caught without a defence
    "must-dig",  # does nothing else until the burning round is out
    "gone",  # nobody attacks them
    "no-spending",
    "no-reflexes",  # not even what takes no action
    "senseless",  # past rolling against an injury
    "no-bleeding",
]


@frozen(kw_only=True)
class Condition:
    effects: tuple[Flag, ...] = ()
    lasting: bool = False  # carried into the next fight
    injury: bool = False  # a werewolf can heal it
    severed: bool = False  # but only once the limb is reattached
    ends_on_healing: bool = False
    harder: int = 0  # added to the difficulty of its sufferer's actions
    cover: int = 0  # added to the difficulty of shooting its sufferer
    dodge: int | None = None  # the difficulty of dodging gunfire from here
    tender: str | None = None  # the place where another blow hurts more


@frozen(kw_only=True)
class Injury:
    """What a blow of `levels` or more does to a place."""

    levels: int
    condition: str
    turns: int | None = None  # it holds for this many turns after this one
    stamina: int | None = None  # the difficulty of a roll that avoids it
    point: bool = False  # a Willpower or Rage point avoids it too


@frozen(kw_only=True)
class Place:
    accuracy: int = 0
    difficulty: int = 0
    damage: int = 0
    faces: tuple[int, ...] = ()  # of the die for a random location
    injuries: tuple[Injury, ...] = ()


@frozen(kw_only=True)
class Generation:
    pool: int
    per_turn: int


@frozen(kw_only=True)
class Footwork:
    initiative: int = 0
    move: int = 0
