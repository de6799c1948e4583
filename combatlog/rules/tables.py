"""The rows of a ruleset's tables."""

from typing import Any, Literal

from attrs import Factory, frozen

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
    "slow",  # only acts last
    "must-dig",  # does nothing else until the burning round is out
    "gone",  # nobody attacks them
    "no-spending",
    "no-reflexes",  # not even what takes no action
    "senseless",  # past rolling against an injury
    "no-bleeding",
    "no-attacks",
    "no-willpower",
    "no-regeneration",
    "no-stake",
    "unseen",
    "free-abort",
    "free-bite",  # needs no hold
    "swift",
    "potent",  # Potence's dice are successes
    "hardy",  # regenerates even in breed form
    "in-darkness",
    "keen",  # darkness is half the hindrance
    "night-eyes",  # and here it is none
]


@frozen(kw_only=True)
class Condition:
    effects: tuple[Flag, ...] = ()
    lasting: bool = False  # carried into the next fight
    lurking: bool = False  # neither passing days nor a secret attack ends it
    injury: bool = False  # a werewolf can heal it
    severed: bool = False  # but only once the limb is reattached
    mends: bool = False  # anybody is rid of it on healing fully
    ends_on_healing: bool = False
    harder: int = 0  # added to the difficulty of its sufferer's actions
    exposed: int = 0  # dice that attacks on its sufferer gain
    easier: int = 0  # and what comes off their difficulty
    sure_hit: bool = False  # they need no roll at all
    firing: int = 0  # added to the difficulty of its sufferer's shots
    cover: int = 0  # added to the difficulty of shooting its sufferer
    dodge: int | None = None  # the difficulty of dodging gunfire from here
    burns: Literal["fire", "sun"] | None = None
    size: int = 0  # the aggravated levels that it then does in a turn
    heat: int = 0  # and the difficulty of soaking them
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
    traits: int = 5  # the most dots in one
    disciplines: int = 0  # and in a Discipline, where thin blood sets a limit
    dregs: int = 0  # points that keep a vampire up, and cannot be spent
    price: int = 1  # points that do the work of one


@frozen(kw_only=True)
class Footwork:
    initiative: int = 0
    move: int = 0


@frozen(kw_only=True)
class Shape:
    """What a werewolf's form does besides adding dots."""

    difficulty: int = 6  # of shifting from it
    effects: tuple[str, ...] = ()
    told: tuple[str, ...] = ()  # how the story has it taken


@frozen(kw_only=True)
class Creature:
    levels: int
    traits: dict[str, str] = Factory(dict)  # sums, in which a trait is the summoner's
    effects: tuple[str, ...] = ()
    estimated: tuple[str, ...] = ()


@frozen(kw_only=True)
class Provocation:
    beast: Literal["frenzy", "rotschreck", "rage"] = "frenzy"
    difficulty: int = 0
    harder: int = 0
    not_in: str = ""  # a form that does as much already
    aka: tuple[str, ...] = ()


@frozen(kw_only=True)
class HouseRule:
    about: str = ""  # a sentence for people
    seen: str = ""
    replaces: tuple[str, ...] = ()  # two rules that replace the same thing clash
    effects: tuple[str, ...] = ()  # standing rules
    set: dict[str, Any] = Factory(dict)  # the settings that it changes, as a tree
