"""Fights made up from a seed, by a few of V20's rules written out again, as each tool's export."""

import json
from datetime import UTC, datetime, timedelta
from random import Random

from attrs import Factory, define

from tests.importers import made_up

START = datetime(2026, 2, 6, 20, tzinfo=UTC)
PEOPLE = {"Rook Adler": "Sam", "Isaura": "Bea", "Ruiz": "Noor", "Old Tam": "Noor", "Vesk": "Noor"}
# The ability, the damage, the harm, and how a player might put it.
WEAPONS = {
    "Punch": ("Brawl", 0, "bashing", "punches"),
    "Club": ("Melee", 2, "bashing", "swings a club at"),
    "Knife": ("Melee", 1, "lethal", "lunges with a knife at"),
    "Sword": ("Melee", 2, "lethal", "swings a sword at"),
    "Heavy pistol": ("Firearms", 5, "lethal", "fires a heavy pistol at"),
}
PENALTIES = [0, 0, 1, 1, 2, 2, 5]
LEVELS = ["", "Bruised", "Hurt", "Injured", "Wounded", "Mauled", "Crippled"]
SMALL_TALK = ["nice", "brb", "ouch, poor {0}", "is {0} still up?", "{0} owes {1} a drink"]


@define(eq=False)
class Fighter:
    name: str
    kind: str
    traits: dict
    damage: int = 0

    @property
    def called(self):
        return self.name.removeprefix("Old ").split()[0]

    @property
    def penalty(self):
        return PENALTIES[min(self.damage, 6)]


@define
class Roll:
    role: str
    who: Fighter
    faces: list
    traits: tuple
    attack: dict
    wounds: int

    @property
    def successes(self):
        hits = sum(face >= 6 for face in self.faces)
        return hits if self.role in ("damage", "soak") else max(hits - self.faces.count(1), 0)

    @property
    def botched(self):
        return self.role not in ("damage", "soak") and max(self.faces) < 6 and 1 in self.faces


@define
class Night:
    """`events` are rolls, and tuples: initiative (who, die, bonus) and talk (player, words)."""

    fighters: list
    events: list = Factory(list)
    attacks: list = Factory(list)

    @property
    def sheets(self):
        lines = (
            f"character {x.name}: {x.kind}, {', '.join(f'{k} {v}' for k, v in x.traits.items())}"
            for x in self.fighters
        )
        return "\n".join(lines)

    @property
    def faces(self):
        return sorted(sorted(each.faces) for each in self.events if isinstance(each, Roll))


def night(seed, turns=3, initiative=True, monster="vampire"):
    random = Random(seed)
    traits = ("Strength", "Dexterity", "Stamina", "Wits", "Brawl", "Melee", "Firearms", "Athletics")
    fighters = [
        Fighter(name, random.choice([monster, "mortal"]), {x: random.randint(2, 4) for x in traits})
        for name in random.sample(list(PEOPLE), 4)
    ]
    played = Night(fighters)
    for turn in range(1, turns + 1):
        order = {x: random.randint(1, 10) for x in fighters if x.damage < 7}
        bonus = {x: x.traits["Dexterity"] + x.traits["Wits"] - x.penalty for x in order}
        if initiative:
            played.events += [(x, order[x], bonus[x]) for x in order]
        busy = set()
        for who in sorted(order, key=lambda x: -order[x] - bonus[x]):
            others = [x for x in fighters if x is not who and x.damage < 6]
            if who not in busy and who.damage < 6 and others:
                busy.add(who)
                _attack(random, played, turn, who, random.choice(others), busy)
    return played


def _attack(random, played, turn, who, target, busy):
    weapon = random.choice(list(WEAPONS))
    ability, bonus, harm, verb = WEAPONS[weapon]
    attack = {"turn": turn, "who": who, "target": target, "weapon": weapon, "levels": 0}
    attack |= {"said": random.random() < 0.4, "answered": False, "harm": harm}
    played.attacks.append(attack)

    def roll(role, roller, traits, dice=None):
        dice = dice or sum(roller.traits[x] for x in traits) - roller.penalty
        faces = random.choices(range(1, 11), k=dice)
        played.events.append(Roll(role, roller, faces, traits, attack, roller.damage))
        attack["answered"] |= roller is target
        return played.events[-1].successes

    if random.random() < 0.3:
        talk = random.choice(SMALL_TALK).format(
            *(x.called for x in random.sample(played.fighters, 2))
        )
        played.events.append((random.choice(list(PEOPLE.values())), talk))
    if attack["said"]:
        played.events.append((PEOPLE[who.name], f"{who.called} {verb} {target.called}."))
    through = attack["hit"] = roll("hit", who, ("Dexterity", ability))
    if through and target not in busy and random.random() < 0.4:
        busy.add(target)
        parries = ability != "Firearms" and random.random() < 0.5
        defence = ("parry", "Melee") if parries else ("dodge", "Athletics")
        through -= roll(defence[0], target, ("Dexterity", defence[1]))
    if through < 1:
        return
    muscle = () if ability == "Firearms" else ("Strength",)
    attack["extra"] = through - 1
    dice = sum(who.traits[x] for x in muscle) + bonus + through - 1
    levels = attack["damage"] = roll("damage", who, muscle, dice)
    if target.kind == "vampire" and ability == "Firearms":
        attack["harm"] = harm = "bashing"
    if levels and (target.kind != "mortal" or harm == "bashing"):
        levels = max(levels - roll("soak", target, ("Stamina",), target.traits["Stamina"]), 0)
    attack["levels"] = levels // 2 if target.kind == "vampire" and harm == "bashing" else levels
    target.damage += attack["levels"]


def _timed(played, start=START):
    return ((start + timedelta(seconds=20 * n), each) for n, each in enumerate(played.events))


def _card(roll):
    attack, who = roll.attack, roll.who
    weapon, rated = attack["weapon"], [f"{x} ({who.traits[x]})" for x in roll.traits]
    wound = [f"{LEVELS[roll.wounds]} (-{PENALTIES[roll.wounds]})"] * (roll.wounds > 1)
    if roll.role == "damage":
        _, bonus, harm, _ = WEAPONS[weapon]
        pool = " + ".join([*rated, *(str(x) for x in (attack["extra"], bonus) if x)])
        heading = [f"{weapon} (Damage)", f"{pool} ({harm.title()})"]
    elif roll.role == "soak":
        heading = ["Rolling soak", f"{attack['harm'].title()} ({len(roll.faces)})"]
    else:
        title = f"{weapon} (Attack)" if roll.role == "hit" else roll.traits[1]
        heading = [title, " + ".join(rated), *wound]
    return [*heading, "Difficulty: 6", *["Botch"] * roll.botched, f"Successes: {roll.successes}"]


def foundry_text(played, start=START):
    entries = []
    for time, event in _timed(played, start):
        match event:
            case Roll():
                who, text = event.who.name, made_up.card(*_card(event), dice=event.faces)
            case (fighter, die, bonus):
                who, text = (
                    fighter.name,
                    f"{die + bonus}\n1d10 + {bonus} = {die} + {bonus} = {die + bonus}",
                )
            case (who, text):
                pass
        entries.append(f"[{time:%m/%d/%Y, %I:%M:%S %p}] {who}\n{text}")
    return f"\n{'-' * 27}\n".join(entries)


def foundry_data(played):
    messages = []
    for at, event in enumerate(played.events):
        match event:
            case Roll():
                lines = "".join(f'<div class="tray-action-area">{x}</div>' for x in _card(event))
                dice = [made_up.foundry_roll("1d10", [face], face) for face in event.faces]
                message = made_up.stored(*dice, who=event.who.name, content=lines)
            case (who, die, bonus):
                roll = made_up.foundry_roll(f"1d10 + {bonus}", [die], die + bonus)
                message = made_up.stored(roll, who=who.name, flavor="Rolls for Initiative!")
            case (player, words):
                message = made_up.stored(who=player, content=words)
        messages.append(message | {"_id": str(at), "timestamp": made_up.EVENING + 20_000 * at})
    return json.dumps(messages)


def _discord(played, pool, initiative):
    messages = []
    for time, event in _timed(played):
        match event:
            case Roll():
                content, *embeds = pool(event)
                player = PEOPLE[event.who.name]
            case (who, die, bonus):
                content, *embeds = initiative(who, die, bonus)
                player = PEOPLE[who.name]
            case (player, words):
                messages.append(made_up.said(player, words, time.isoformat()))
                continue
        messages.append(made_up.answer(content, *embeds, asker=player, at=time.isoformat()))
    return json.dumps(made_up.channel(*messages))


def realm_of_darkness(played):
    """The character is named by the bot, and the notes are terse."""

    def pool(roll):
        spared = roll.role in ("damage", "soak")
        note = {"hit": roll.attack["weapon"].lower(), "damage": "dmg"}.get(roll.role, roll.role)
        fields = {"Character": roll.who.name, "Dice": str(roll.faces), "Notes": note}
        fields["Result"] = f"Rolled: {roll.successes} Sux {'Botched' * roll.botched}"
        return "", made_up.embed(f"Pool {len(roll.faces)} | Diff 6{' | No Botch' * spared}", fields)

    def initiative(who, die, bonus):
        figures = {"Dex + Wits": str(bonus), "1d10": str(die), "Initiative of": str(die + bonus)}
        return "", made_up.embed("Initiative", {"Character": who.name} | figures)

    return _discord(played, pool, initiative)


def dice_maiden(played):
    """The bot knows only the player, so the notes name the characters."""

    def pool(roll):
        who, attack = roll.who.called, roll.attack
        note = {
            "hit": f"{who} attacks {attack['target'].called} with {attack['weapon'].lower()}",
            "damage": "damage",
            "soak": f"{who} soaks",
        }.get(roll.role, f"{who}: {roll.role}")
        asked = f"{len(roll.faces)}{'d10 t' if roll.role in ('damage', 'soak') else 'wod'}6"
        return [f"Request: `{asked}` Roll: `{roll.faces}` = **{roll.successes}** Reason: `{note}`"]

    def initiative(who, die, bonus):
        answer = f"Roll: `[{die}]` = **{die + bonus}** Reason: `{who.called} init`"
        return [f"Request: `1d10+{bonus}` {answer}"]

    return _discord(played, pool, initiative)


def roll20(played):
    """With the fields of the W20 sheet."""
    messages = []
    for event in played.events:
        match event:
            case Roll(who=who):
                rated = [f"{x} {who.traits[x]}" for x in event.traits]
                fields = dict(zip(("attr", "skill"), rated, strict=False))
                weapon = event.attack["weapon"]
                fields |= {
                    "hit": {"attack": weapon},
                    "damage": {"damage": weapon, "type": WEAPONS[weapon][2].title()},
                    "soak": {"pool": f"{event.attack['harm'].title()} Soak"},
                }.get(event.role, {"pool": event.role.title()})
                formula = f"{{{len(event.faces)}d10}}>6"
                results = made_up.results(event.faces, event.successes)
            case (who, die, bonus):
                fields, formula = {"pool": "Initiative"}, f"1d10+{bonus}"
                results = made_up.results([die], die + bonus)
            case (player, words):
                messages.append({"type": "general", "who": player, "content": words})
                continue
        fields |= {"name": who.name, "result": "$[[0]]"}
        messages.append(
            {
                **{"type": "general", "who": PEOPLE[who.name], "rolltemplate": "wod"},
                "content": " ".join(f"{{{{{key}= {value} }}}}" for key, value in fields.items()),
                "inlinerolls": [{"expression": formula, "results": results}],
            }
        )
    return made_up.archive(*messages)


EXPORTS = {
    x.__name__: x for x in (foundry_text, foundry_data, realm_of_darkness, dice_maiden, roll20)
}
