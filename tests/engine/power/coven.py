"""Ana with every Discipline or every Gift, and Bo to use them on. The sheets are the ring's."""

from combatlog.rules.ruleset import load
from tests.engine import ring

POWERS = load("v20").rules.power
_SCHOOLS = {row.path or row.discipline for row in POWERS.values()} - {""}
_TALENTS = (
    "Charisma 3, Manipulation 4, Appearance 5, Intelligence 1, Intimidation 1, Empathy 2, "
    "Leadership 3, Subterfuge 4, Animal Ken 1, Survival 2, Performance 3, Stealth 4, Occult 2, "
    "Medicine 1, Awareness 3, Courage 4, Willpower 7"
)
_PASSIVE = {"Celerity", "Potence", "Fortitude"}
ELDER = ", ".join(
    ["vampire", "generation 8", _TALENTS, *(f"{x} 5" for x in sorted(_SCHOOLS - _PASSIVE))]
)
GIFTS = [name for name, row in POWERS.items() if row.level and not row.discipline]
GAROU = f"werewolf, {_TALENTS}, Rage 6, Gnosis 4, knows " + " and ".join(f'"{x}"' for x in GIFTS)
PUNCH = "Bo attacks Ana; hit fail"


def play(*lines, rules="v20", ana="", **cast):
    return ring.play(rules, *lines, ana=f"{ELDER}, {ana}", **cast)


def howl(*lines, rules="v20", ana="", **cast):
    return ring.play(rules, *lines, ana=f"{GAROU}, {ana}", **cast)


def strike(who="Ana", whom="Bo", how="", damage="fail", soak=""):
    return f"{who} attacks {whom} {how}; hit 1s; damage {damage}" + (soak and f"; soak {soak}")


def ends(who):
    return {effect["source"]: effect["end"] for effect in who.effects}


def warnings(bout):
    return [each["message"] for each in bout.report["warnings"]]
