"""Fights made up at random, using every kind of line."""

import os
import re
from random import Random

import pytest

from combatlog.rules.keys import choices, declared
from combatlog.rules.ruleset import SHIPPED, load

GEAR = """
weapon blade: melee, damage 2, parries, silver, difficulty 5
weapon flare: gun, damage 3, clip 4, impact 7, recoil 1, incendiary
weapon dragon: gun, damage 2, clip 2, dragon fire
weapon chopper: heavy, damage 4, clip 24, recoil 1, automatic, burst
weapon yew: bow, damage 3, wooden
manoeuvre haymaker: Brawl, initiative -2, accuracy -1, damage 3, move -1
armour plate: 3 2 1, fitted for Ana
"""
NAMES = ("Ana", "Bo", "Cy Young", "Dédé", "Eve")
KINDS = ("mortal", "ghoul", "vampire", "vampire", "werewolf")
TRAITS = (
    *("Strength", "Dexterity", "Stamina", "Wits", "Alertness", "Brawl", "Melee", "Firearms"),
    *("Dodge", "Athletics", "Survival", "Celerity", "Potence", "Fortitude", "Rage", "Courage"),
)
CLOSE = (
    *("punch", "kick", "bite", "claws", "clinch", "hold", "kiss", "tackle", "sweep", "disarm"),
    *("blade", "sword", "stake", "haymaker", "torch"),
)
GUNS = ("pistol", "shotgun", "flare", "dragon", "chopper", "chopper", "yew", "M1911")
PLACES = ("head", "neck", "arm", "chest", "vitals", "leg", "heart", "eyes", "random")
ANY_OPTION = (
    *("willpower", "specialty", "celerity", "rage", "secret", "dice +2", "difficulty +1"),
    *("difficulty 7", "successes +1", "share 2", '"with feeling"', "after {other}"),
)
ATTACK_OPTION = ("at {place}", "at {place}", "two-handed", "off-hand", "from behind", "blind")
ATTACKS = (
    *["attacks {other} with {close}"] * 5,
    *["shoots {other} with {gun}"] * 2,
    "shoots {other} with {gun}, shots 3",
    "shoots {other} and {third} with {gun}",
    "shoots {other} with chopper, burst",
    "shoots {other} with {gun}, loaded with silver",
    "shoots {other} with flamethrower",
    "shoots {other} with chopper, auto 12",
    "sprays {other} and {third} with chopper",
)
ACTIONS = (
    *("dodges", "dodges {other}", "parries {other} with blade", "blocks", "dodges everything"),
    *("aborts to dodge", "aborts to parry {other}", "aborts to move", "moves 2", "runs to 3 4"),
    *(
        "reloads {gun}",
        "aims",
        "draws yew",
        "digs out",
        "stands",
        "picks up blade",
        "escapes the hold",
    ),
    *('acts "shouts"', "rolls Dexterity + Athletics", "rolls 4 dice", "squeezes {other}"),
    'uses "Gaze" on {other}: Wits + Alertness against Willpower, blood 1',
    "throws grenade at {other}, room 3\n  blast {third}: 6 yards, cover 1",
    "throws phosphorus grenade at {other}, feet 20",
    *("drinks 2 from {other}", "resists frenzy", "resists rotschreck", "regenerates"),
    *("throws Molotov at {other}", "douses", "douses {other}", "ambushes {other} and {third}"),
    *(
        "unstakes {other}",
        "gives {other} 2 blood",
        "resists degeneration",
        "rolls Courage, separately",
    ),
    *(
        "uses Diablerie on {other}",
        "uses True Faith on {other}",
        "reloads {gun}, loaded with incendiary",
    ),
)
PLAIN = (
    *("does not dodge", "heals 1", "spends 1 blood on Dexterity", "spends 1 blood on Potence"),
    *("ignores wounds", "cancels", "releases {other}", "shifts to crinos"),
    "takes 2 lethal, separately",
    *("takes 3 aggravated, soakable", "recovers 2, separately"),
    *("gains 1 blood, separately", "loses 1 willpower, separately"),
    *("has Strength 4", "is surprised", "is prone", "is in good cover", "is not dazed"),
    *("is on fire", "is in sunlight, size 1, difficulty 5", "loses 1 dot of Courage, separately"),
)
WITH_POWERS = (
    *["uses {power} on {other}"] * 4,
    *("uses {power}", "uses {power} on {other} and {third}, spending 2", "ends {power}"),
    "uses {power} on {other}, secret\nthen {other} takes successes bashing",
    "uses Arms of the Abyss\ngo\n{name}'s Tentacle 2 attacks {other} with clinch",
    *("resists frenzy, taunts", "shifts to hispo, by roll", "gets -1 dice for 2 turns"),
)

each_seed = pytest.mark.parametrize("seed", range(int(os.environ.get("COMBATLOG_TEST_SEEDS", 25))))


def script(seed, rules=None, turns=3):
    """A fight whose dice the program rolls."""
    random = Random(seed)
    names = NAMES[: random.randint(3, 5)]
    lines = [f"fight Made up {seed}", f"rules {rules or random.choice(SHIPPED)}", "dice auto", GEAR]
    for place, name in enumerate(names):
        traits = [f"{trait} {random.randint(1, 5)}" for trait in random.sample(TRAITS, 11)]
        traits += random.sample(["wears plate", "extra 2 bruised", "at 1 1", "player Sam"], 1)
        lines.append(
            f"character {name}: {random.choice(KINDS)}, side s{place % 2}, {', '.join(traits)}"
        )
    for _ in range(turns):
        lines += ["turn", *["initiative"] * (random.random() < 0.6)]
        for _ in range(random.randint(2, 8)):
            lines += _declaration(random, *random.sample(names, 3))
        if random.random() < 0.3:
            lines.append(f"check {random.choice(names)} damage {random.randint(0, 3)}")
    return "\n".join(lines) + "\n"


def with_mistakes(text, seed):
    """A script with all its dice written out, as a careless table might have kept it."""
    random = Random(seed)

    def miswritten(found):
        start, faces = found[1], found[2]
        return start + random.choice(
            [f"[{faces}]"] * 5 + [f"{faces} 7", f"[{faces}] vs 5", f"[{faces}] = 2", "2s", "fail"]
        )

    return re.sub(r"(?m)^(  (?!location)\w.*: )\[?([\d+ ]+?)\]? rolled$", miswritten, text)


def settings(seed):
    """A mix of settings that no ruleset has."""
    random = Random(seed)
    mixed = {}
    for key in random.sample([key for key in declared() if "." in key], 40):
        if choices(key):
            mixed[key] = random.choice(choices(key))
        elif declared()[key].type is int:
            mixed[key] = max(declared()[key].metadata["least"], random.randint(0, 6))
    return mixed


def _declaration(random, name, other, third):
    kind = random.choices([ATTACKS, ACTIONS, PLAIN], [5, 4, 2])[0]
    options = [] if kind is PLAIN else random.sample(ANY_OPTION, random.choice([0, 0, 1]))
    if kind is ATTACKS and random.random() < 0.4:
        options.append(random.choice(ATTACK_OPTION))
    first, newline, rest = random.choice(kind).partition("\n")
    lines = [", ".join([f"{name} {first}", *options]) + newline + rest]
    if kind is not PLAIN and random.random() < 0.1:
        lines += ["then {other} is prone", "note Something happens."]
    lines += ["go"] * (random.random() < 0.08)
    words = {
        "other": other,
        "third": third,
        "close": random.choice(CLOSE),
        "gun": random.choice(GUNS),
        "place": random.choice(PLACES),
    }
    return [line.format(**words) for line in lines]


def with_powers(seed):
    """Such a fight, in which everybody has some powers and tries them."""
    random, powers = Random(f"powers {seed}"), load("v20").rules.power
    known, lines = {}, []
    for line in script(seed).splitlines():
        if found := re.match(r"character (.*?):", line):
            known[found[1]] = random.sample(list(powers), 6)
            listed = " and ".join(f'"{name}"' for name in known[found[1]])
            line += f", generation 7, Gnosis 5, breed homid, knows {listed}"
        lines.append(line)
        for _ in range(4 * (line == "turn")):
            name, other, third = random.sample(list(known), 3)
            power, text = random.choice(known[name]), random.choice(WITH_POWERS)
            lines.append(
                f"{{name}} {text}".format(name=name, power=f'"{power}"', other=other, third=third)
            )
    return "\n".join(lines) + "\n"


BETWEEN_FIGHTS = (
    *("a day passes", "3 days pass", "{name} heals 1 aggravated", "{name} takes 6 lethal"),
    *("{name} gains 2 gnosis", "{name} loses 1 gnosis, separately"),
    *("{name} loses 1 rage, separately", "{name} recovers 9, separately"),
    *("{name} is cowed", "{name} is not dead", '{name} uses "Arms of the Abyss"'),
    "{name} gets -1 dice for the night, secret",
)


def chain(seed):
    """Three such fights, each of which takes its people from the last, with days between."""
    random, first = Random(f"chain {seed}"), with_powers(seed)
    head, _, _ = first.partition("\nturn\n")
    names = re.findall(r"(?m)^character (.*?):", head)
    scripts = [first if seed % 2 else first.replace(", Gnosis 5", "")]
    for number in (1, 2):
        lines = [f"fight Made up {seed} {number}", *head.splitlines()[1:3]]
        earlier = scripts[-1].splitlines()[0].removeprefix("fight ")
        lines.append(f'continues "{earlier}" with {" and ".join(names)}')
        lines += [x.format(name=random.choice(names)) for x in random.sample(BETWEEN_FIGHTS, 5)]
        for _ in range(2):
            lines.append("turn")
            for _ in range(random.randint(2, 5)):
                name, other, third = random.sample(names, 3)
                lines += _declaration(random, name, other, third)
                power, text = random.choice(re.findall(r'".*?"', head)), random.choice(WITH_POWERS)
                lines.append(
                    f"{{name}} {text}".format(name=name, power=power, other=other, third=third)
                )
        scripts.append("\n".join(lines) + "\n")
    return scripts
