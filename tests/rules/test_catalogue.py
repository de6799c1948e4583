"""Each house rule of the catalogue does what its sentence says, over any ruleset and in company."""

from itertools import combinations
from random import Random

import pytest

from combatlog.chronicle.store.script_export import as_script
from combatlog.errors import CombatlogError
from combatlog.replay.rerun.replayer import Manner, Replayer
from combatlog.rules.house import catalogue, text_of
from combatlog.rules.keys import leaves
from combatlog.rules.ruleset import SHIPPED, house_rules, load
from combatlog.story.blow_by_blow import blow_by_blow
from tests import generated
from tests.engine.ring import blow, marks, play
from tests.generated import each_seed
from tests.support import CASES, fight, players_view

PUNCH, MISS = "Ana punches Bo", "Ana punches Bo; hit fail"
QUICK = "vampire, generation 8, Celerity 3"
THRICE = [f"{PUNCH}, celerity; hit fail"] * 3


def under(name, *lines, **more):
    return play("v20", f"house {name}", *lines, **more)


def spent(who):
    return 15 - who.blood


class TestWhatIsNotInTheCases:
    def test_initiative_by_wits(self):
        bout = under("initiative-by-wits", "initiative Ana: 5", MISS)
        assert bout.results("Ana initiative") == [5 + 3]

    def test_ties_to_celerity(self):
        blows = (MISS, "Bo punches Cy; hit fail", "Cy punches Ana; hit fail")
        tied = "initiative Ana = 12, Bo = 12, Cy = 12"
        bout = under("ties-to-celerity", tied, *blows, bo="Potence 2", cy="Celerity 1")
        assert bout.order == ["Cy", "Bo", "Ana"]

    def test_two_full_actions(self):
        bout = under("two-full-actions", MISS, MISS, PUNCH)
        assert (bout.pools("Ana hit"), bout.skipped) == ([6, 6], ["Ana"])

    def test_tens_explode_on_soak(self):
        bout = under("tens-explode-on-soak", "Bo takes 3 bashing, soakable; soak 10+8 2 2")
        assert bout.results("Bo soak") == [2]

    def test_tens_double_on_damage(self):
        bout = under("tens-double-on-damage", f"{PUNCH}; hit 10 2 2 2 2 2; damage 10 2 2")
        assert bout.results("Ana hit") + bout.results("Ana damage") == [1, 2]

    def test_tens_double_on_frenzy(self):
        bout = under("tens-double-on-frenzy", "Ana resists frenzy; roll 10 2 2", ana="vampire")
        assert bout.results("Ana roll") == [2]

    def test_one_dodge_for_all(self):
        blows = (f"{PUNCH}; hit 2s; dodge 2s", "Cy punches Bo; hit 2s")
        bout = under("one-dodge-for-all", "Bo dodges", *blows)
        assert (bout.asked("Bo dodge"), marks(bout.bo)) == ([(9, 6 + 2)], (0, 0, 0))

    def test_surprised_dodge_with_wits(self):
        bout = under("surprised-dodge-with-wits", "Bo is surprised", f"{PUNCH}; hit 1s; dodge 1s")
        assert bout.pools("Bo dodge") == [3 + 5]

    def test_stamina_sets_damage_difficulty(self):
        name, sheet = "stamina-sets-damage-difficulty", "Fortitude 1, wears class 1"
        bout = under(name, f"{PUNCH}; hit 1s; damage 2s", bo=sheet)
        assert (bout.asked("Ana damage"), marks(bout.bo)) == ([(3, 3 + 1 + 1)], (2, 0, 0))

    def test_armour_rolled_apart(self):
        line = f"{PUNCH}; hit 1s; damage 3s; soak 1s; resist 1s"
        bout = under("armour-rolled-apart", line, bo="wears class 2")
        assert bout.asked("Bo soak") + bout.asked("Bo resist") == [(3, 6), (2, 7)]
        assert marks(bout.bo) == (1, 0, 0)

    def test_rifles_pierce_armour(self):
        line = "Ana shoots Bo with rifle; hit 1s; damage 1s"
        assert under("rifles-pierce-armour", line, bo="wears class 3").pools("Bo soak") == [3 - 2]

    def test_aggravated_up_to_protean(self):
        cast = {"ana": "vampire, Protean 2", "bo": "vampire, Fortitude 1"}
        bout = under("aggravated-up-to-protean", blow(3, "with claws"), **cast)
        assert marks(bout.bo) == (0, 1, 2)

    def test_fiery_blows_do_both(self):
        gun = "weapon dragon: gun, damage 4, dragon fire"
        bout = under("fiery-blows-do-both", gun, "Ana shoots Bo with dragon; hit 1s; damage 3s")
        assert marks(bout.bo) == (0, 1, 2)

    def test_celerity_for_one_point(self):
        bout = under("celerity-for-one-point", *THRICE, ana=QUICK)
        assert (bout.pools("Ana hit"), spent(bout.ana)) == ([9, 9, 9], 1)

    def test_celerity_dice_or_actions(self):
        bout = under("celerity-dice-or-actions", *THRICE[:2], ana=QUICK)
        assert (bout.pools("Ana hit"), spent(bout.ana)) == ([7, 7], 1)

    def test_celerity_at_half_price(self):
        assert spent(under("celerity-at-half-price", *THRICE, ana=QUICK).ana) == 2

    def test_celerity_within_the_limit(self):
        twice = [f"{PUNCH}, celerity"] * 2
        assert under("celerity-within-the-limit", *twice, ana="vampire, Celerity 2").skipped

    def test_fortitude_for_blood(self):
        lines = (blow(1), "turn", "Bo spends 1 blood on Fortitude", blow(1))
        bout = under("fortitude-for-blood", *lines, bo="vampire, Fortitude 2")
        assert bout.pools("Bo soak") == [5, 3]

    def test_fortitude_turns_lethal(self):
        bout = under("fortitude-turns-lethal", blow(2, "with sword"), bo="vampire, Fortitude 4")
        assert marks(bout.bo) == (2, 0, 0)

    def test_fortitude_buys_bruises(self):
        line, sheet = "Bo spends 1 blood on Fortitude", "vampire, Fortitude 2, wounds 3 lethal"
        bo = under("fortitude-buys-bruises", line, bo=sheet).bo
        assert (bo.boxes, bo.level, bo.blood) == (9, "bruised", 9)
        bo = under("fortitude-buys-bruises", line, "Bo ends Fortitude", bo=sheet).bo
        assert (bo.boxes, bo.level) == (7, "injured")

    def test_potence_for_the_scene(self):
        lines = (blow(0), "turn", "Ana spends 1 blood on Potence", "turn", blow(0))
        bout = under("potence-for-the-scene", *lines, ana="vampire, Potence 2")
        assert (bout.pools("Ana damage"), bout.ana.blood) == ([5, 3], 9)

    def test_players_extra_bruised(self):
        bout = under("players-extra-bruised", ana="player Sam")
        assert (bout.ana.boxes, bout.bo.boxes) == (8, 7)

    def test_garou_regenerate_in_breed_form(self):
        sheet = "werewolf, breed homid, wounds 2 lethal"
        bout = under("garou-regenerate-in-breed-form", "Ana regenerates; heal 1s", ana=sheet)
        assert marks(bout.ana) == (0, 1, 0)


def test_every_rule_with_a_phrase_has_a_fight():
    tested = {x.removeprefix("test_").replace("_", "-") for x in vars(TestWhatIsNotInTheCases)}
    with_phrases = {name for name, row in catalogue().items() if "effects" in row}
    assert with_phrases <= {*tested, *(case.stem for case in CASES)}


@pytest.mark.slow
@pytest.mark.parametrize("name", catalogue())
def test_each_is_a_small_file_that_anybody_could_have_written(combatlog, name):
    row, printed = catalogue()[name], combatlog("rules", "house", name).stdout
    assert printed == text_of(name)
    assert row["about"]
    assert row["seen"]
    assert len(printed.splitlines()) <= 12
    assert house_rules([combatlog.write("copy.toml", printed)]) == {name: row}
    for base in SHIPPED:
        now = dict(leaves(load(base).with_house({name: row}).tree))
        assert dict(leaves(row.get("set", {}))).items() <= now.items()


def clash(*names):
    try:
        load("v20").with_house(house_rules(names))
    except CombatlogError as error:
        return str(error)


@pytest.mark.parametrize(
    "pair",
    [
        "all-actions-at-once extra-actions-in-passes",
        "dark-ages-multiple-actions smallest-pool-less-actions",
        "free-dodges static-defence",
        "celerity-as-dice celerity-for-one-point",
        "celerity-at-half-price celerity-within-the-limit",
        "tens-double tens-explode",
        "tens-double-on-damage tens-explode-on-damage-and-soak",
        "automatic-fortitude fortitude-for-blood",
    ],
)
def test_two_that_clash_are_an_error_that_names_both(pair):
    for one, other in (pair.split(), pair.split()[::-1]):
        assert f"{one} and {other} clash" in clash(one, other)


def test_those_that_are_about_different_things_mix():
    apart = (
        "a-hit-always-wounds all-actions-at-once armour-subtracts automatic-fortitude "
        "celerity-as-dice dark-ages-multiple-actions difficulty-thresholds free-dodges "
        "initiative-keeps-its-die only-successes-past-three twenty-dice-at-most "
        "two-bashing-for-a-point no-splitting-with-extra-actions"
    )
    assert not any(clash(*pair) for pair in combinations(apart.split(), 2))


def some_that_mix(seed):
    names = []
    for name in Random(seed).sample(list(catalogue()), 14):
        names += [] if clash(*names, name) else [name]
    return names


@pytest.mark.slow
@each_seed
def test_any_mix_plays_stores_exports_and_replays(combatlog, seed):
    header = "".join(f"house {name}\n" for name in some_that_mix(seed))
    text = generated.with_powers(seed).replace("dice auto\n", f"dice auto\nseed s\n{header}")
    combatlog("record", combatlog.write("a.fight", text))
    played = fight(text)
    record = played._version.record
    assert [(x["ok"], x["notes"]) for x in combatlog.json("verify")["fights"]] == [(True, [])]
    assert fight(as_script(record)).report()["characters"] == played.report()["characters"]
    assert played.replay()._version.record.outcomes == record.outcomes
    assert blow_by_blow(players_view(record))
    finished = played.replay(by_the_book=True, finish=True).report()
    assert finished["findings"] == []


@pytest.mark.slow
@each_seed
def test_runs_that_remember_their_answers_end_as_those_that_do_not(seed):
    record = fight(generated.script(seed).replace("dice auto", "dice auto\nseed s"))._version.record
    ruleset = load(record.opening.rules).with_house(house_rules(some_that_mix(seed)))
    replayer = Replayer(record, Manner(by_the_book=True))
    quickly, _, _ = replayer.ending(ruleset.rules, plays_on=False)
    assert quickly.characters == replayer.replay(ruleset).state.characters
