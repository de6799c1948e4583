"""The tactician: how fast it plays, and whom it beats."""

import multiprocessing
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import d20

from benchmarks.measuring import COMMAND, Figure, best_of, quietly
from combatlog import Chronicle
from combatlog.dice.replayed import ReplayedDice
from combatlog.engine.core.fight import Fight
from combatlog.engine.core.referee import Referee
from combatlog.replay.answers.forecast import Onward, Setup
from combatlog.replay.sampling.budgets import FORECAST
from combatlog.replay.sampling.workers import in_batches
from combatlog.rules.ruleset import SHIPPED, Ruleset
from combatlog.tactics.deeds import by
from combatlog.tactics.habits import Habits, habits_in
from combatlog.tactics.options import enemies_of, lawful_options
from combatlog.tactics.playing import play_on
from combatlog.tactics.tactician import Orders, Tactician
from combatlog_events.inputs import Declared

ENCOUNTER = Path(__file__).with_name("five-against-four.fight")
SAMPLES = sorted((Path(__file__).parent.parent / "sample_logs").glob("*.fight"))

# Each side has the same sheets, and has made the same attacks, which all missed.
MIRRORS = {
    "swordsmen": [
        ("vampire, Strength 3, Dexterity 3, Melee 3, Celerity 1", "attacks {} with sword")
    ],
    "gunmen": [("mortal, Dexterity 3, Firearms 3, Athletics 2", "shoots {} with pistol")] * 3,
    "coteries": [
        ("vampire, generation 10, Strength 4, Dexterity 3, Brawl 3, Potence 2", "attacks {}"),
        ("vampire, Dexterity 4, Firearms 3, Fortitude 2", "shoots {} with heavy pistol"),
        ("ghoul, Strength 3, Dexterity 3, Melee 3, Athletics 2", "attacks {} with knife"),
    ],
    "werewolves": [("werewolf, Strength 3, Dexterity 3, Brawl 3, Rage 4", "attacks {}")] * 2,
}


def repeating(fight, who, habits, lots):
    """The last attack again: on the same enemy while they stand, and reloading if need be."""
    weapon, enemies = next(iter(habits.weapons)), [each.name for each in enemies_of(fight, who)]
    target = habits.quarry if habits.quarry in enemies else lots.choice(enemies)
    if who.ammo.get(weapon) == 0:
        return Orders([by(who, "reloads", gear=(weapon,))])
    verb = "attacks" if fight.weapon(weapon)[0].hand_to_hand else "shoots"
    return Orders([by(who, verb, targets=(target,), gear=(weapon,))], target)


def at_random(fight, who, habits, lots):
    options = lawful_options(fight, who, habits)
    return Orders([lots.choice(options).action] if options else [])


class Rivalry(Tactician):
    """The tactician plays side `ours`, and a rival the other."""

    def __init__(self, fight, habits, rival):
        super().__init__(fight, habits)
        self.habits, self.rival, self.lots = habits, rival, Random(0)

    def decide(self, fight, intents):
        theirs = {
            who.name: self.rival(fight, who, self.habits.get(who.name, Habits()), self.lots)
            for who in (intent.me.who for intent in intents)
            if who.side != "ours"
        }
        return super().decide(fight, intents) | theirs


def mirror_match(sheets, rules, rival, runs):
    """The fights that the tactician wins, and those that it loses."""
    sides = (("Red", "ours", "Blue"), ("Blue", "theirs", "Red"))
    cast = [
        (f"{x} {n}", side, f"{y} {n}", *each)
        for x, side, y in sides
        for n, each in enumerate(sheets, 1)
    ]
    script = [f"rules {rules}"]
    script += [f"character {name}: {sheet}, side {side}" for name, side, _, sheet, _ in cast]
    script += ["turn", *(f"{name} {deed.format(foe)}; hit fail" for name, _, foe, _, deed in cast)]
    record = (
        Chronicle(Path(__file__).with_name("none.db"))
        .preview_text("\n".join(script))
        ._version.record
    )
    start = Fight(Ruleset.of(record.opening).rules, Referee(None), record.state, events=None)
    rivalry, ends = Rivalry(start, habits_in(record.every(Declared)), rival), []
    for run in range(runs):
        fight = start.fork(ReplayedDice({}, f"dice {run}"))
        play_on(fight, rivalry, 1, f"lots {run}")
        ends.append(fight.state.sides_standing())
    return ends.count(["ours"]), ends.count(["theirs"])


def mirrors(folder: Path) -> Iterator[Figure]:
    rivals = {"repeating the last attack": repeating, "a random lawful choice": at_random}
    for words, rival in rivals.items():
        matches = [mirror_match(x, rules, rival, 60) for x in MIRRORS.values() for rules in SHIPPED]
        won, lost = map(sum, zip(*matches, strict=True))
        work = f"mirror matches under six rulesets, beside {words}"
        yield Figure(work, f"wins {won:,}", f"wins {lost:,}", won / max(lost, 1), 1.5)


def d20_seconds(rolls):
    started = time.process_time()
    for _ in range(rolls):
        d20.roll("6d10")
    return time.process_time() - started


def forecast(folder: Path) -> Iterator[Figure]:
    record = Chronicle(folder / "none.db").preview(ENCOUNTER)._version.record
    setup = Setup(record, Ruleset.of(record.opening), 0, "bench", "coterie")
    count, ours, theirs = 0, 0.0, 0.0
    # The two take turns, so that a busy spell slows each alike. d20 has a process of its own, or
    # it would be slowed by collecting our garbage.
    with multiprocessing.Pool(1) as peer:
        started = time.process_time()
        for ends in in_batches(lambda: Onward(setup), FORECAST.most, 1, lambda runs: None):
            ours += time.process_time() - started
            rolls = sum(end.rolls for end in ends)
            count, theirs = count + rolls, theirs + peer.apply(d20_seconds, (rolls,))
            started = time.process_time()
    rates = (f"{count / each:,.0f} a second" for each in (ours, theirs))
    work = "five against four with powers, thinking included, beside d20's bare 6d10"
    yield Figure(work, *rates, theirs / ours, 0.3)


def verdict(folder: Path) -> Iterator[Figure]:
    replays = [partial(quietly, *COMMAND, "replay", each, "--rules", "all") for each in SAMPLES]
    times = best_of(3, *replays)
    for which, taken in (("middle", median(times)), ("slowest", max(times))):
        work = f"verdicts under six rulesets: the {which} of the sample fights"
        yield Figure(work, f"{taken:.1f} s", "5 s", taken / 5, most=1.2)
