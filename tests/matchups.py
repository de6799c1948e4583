"""Seeded match-ups, each with some advantages given to one character."""

from collections import Counter
from copy import deepcopy
from random import Random

from tests import support

RULES = ("v20", "revised", "gatherings")
SIZES = [(1, 1)] * 5 + [(2, 2), (2, 2), (2, 1), (3, 3), (4, 4)]
KINDS = ["vampire"] * 6 + ["ghoul", "mortal", "werewolf", "werewolf"]
DOTS = ("Celerity", "Potence", "Fortitude")
POWERS = {"Protean 2": ("Protean", 2), "Presence 2": ("Presence", 2), "Dominate 1": ("Dominate", 1)}
WEAPONS = {"knife": "knife", "sword": "sword", "pistol": "heavy pistol"}
ADVANTAGES = (*DOTS, *POWERS, *WEAPONS, "+2 Rage", "ally", "+1 Dexterity")


def character(lots: Random, kind: str) -> dict:
    traits = {x: lots.choice((2, 3, 3, 4)) for x in ("Strength", "Dexterity", "Stamina")}
    traits |= {x: lots.randint(2, 3) for x in ("Wits", "Charisma", "Manipulation", "Brawl")}
    traits |= {x: lots.randint(1, 3) for x in ("Melee", "Firearms", "Athletics", "Intimidation")}
    traits["Willpower"] = lots.randint(4, 7)
    if kind == "vampire":
        traits["generation"] = lots.randint(9, 13)
        for name in lots.sample(("Celerity", "Potence", "Fortitude", "Protean", "Presence"), 2):
            if lots.random() < 0.6:
                traits[name] = lots.randint(1, 2)
    elif kind == "ghoul":
        traits["Potence"] = 1
    elif kind == "werewolf":
        traits |= {"Rage": lots.randint(2, 5), "Gnosis": 3, "Primal-Urge": lots.randint(1, 3)}
    arms = ("knife", "baseball bat", "sword", "axe", "heavy pistol", "shotgun")
    armed = lots.random() < {"vampire": 0.5, "werewolf": 0}.get(kind, 0.8)
    return {"kind": kind, "traits": traits, "carries": [lots.choice(arms)] if armed else []}


def matchup(seed: int, nth: int) -> dict:
    """Like meets like more often than not, or most would be foregone conclusions."""
    lots = Random(f"{seed}.{nth}")
    many, against = SIZES[nth % len(SIZES)]
    ours = [lots.choice(KINDS) for _ in range(many)]
    theirs = [x if lots.random() < 0.75 else lots.choice(KINDS) for x in ours[:against]]
    if many > against:
        theirs = ["vampire" if set(ours) <= {"ghoul", "mortal"} else "werewolf"]
    sides = {"a": [character(lots, x) for x in ours], "b": [character(lots, x) for x in theirs]}
    return {"name": f"m{nth}", "rules": RULES[nth % len(RULES)], "sides": sides}


def given(base: dict, advantage: str) -> dict | None:
    """None if it does not fit, or she has it already."""
    better = deepcopy(base)
    who = better["sides"]["a"][0]
    kind, traits = who["kind"], who["traits"]
    if advantage in DOTS and kind in ("vampire", "ghoul"):
        traits[advantage] = traits.get(advantage, 0) + 1
    elif advantage in POWERS and kind == "vampire":
        name, dots = POWERS[advantage]
        traits[name] = max(traits.get(name, 0), dots)
    elif advantage in WEAPONS and WEAPONS[advantage] not in who["carries"]:
        who["carries"].append(WEAPONS[advantage])
    elif advantage == "+2 Rage" and kind == "werewolf":
        traits["Rage"] += 2
    elif advantage == "+1 Dexterity":
        traits["Dexterity"] += 1
    elif advantage == "ally":
        better["sides"]["a"].append(character(Random(base["name"]), "ghoul"))
    return None if better == base else better


def script(fight: dict) -> str:
    lines = [f"fight {fight['name']}", f"rules {fight['rules']}", f"seed {fight['name']}"]
    for side, people in fight["sides"].items():
        for letter, who in zip("pqrstuvw", people, strict=False):
            parts = [who["kind"], f"side {side}", *(f"{x} {n}" for x, n in who["traits"].items())]
            parts += [f"carries {x}" for x in who["carries"]]
            lines.append(f"character {side.upper()}{letter}: {', '.join(parts)}")
    return "\n".join(lines) + "\n"


def pairs(matchups: int = 40, each: int = 5, seed: int = 1):
    """Each match-up, with some of its bettered forms: those tried least so far."""
    tried: Counter = Counter()
    for nth in range(matchups):
        base = matchup(seed, nth)
        order = Random(f"{seed}.{nth}.advantages").sample(ADVANTAGES, len(ADVANTAGES))
        fitting = [(x, y) for x in sorted(order, key=tried.__getitem__) if (y := given(base, x))]
        tried.update(x for x, _ in fitting[:each])
        yield base, dict(fitting[:each])


def chance(matchup: dict, runs: int = 200) -> float:
    """That side `a` wins."""
    return support.fight(script(matchup)).forecast(runs=runs)["odds"]["winners"].get("a", 0.0)
