"""What must hold of every fight."""

import pytest
from attrs import evolve

from combatlog import Chronicle
from combatlog.chronicle.store.script_export import as_script
from combatlog.chronicle.store.verifying import verify
from combatlog.engine.turn.as_played import play_on, resume
from combatlog.rules.ruleset import SHIPPED
from combatlog.script.write.writer import write_script
from combatlog.story.blow_by_blow import blow_by_blow
from combatlog_events.codec import decode, encode
from combatlog_projections.state import State
from tests import generated
from tests.generated import each_seed
from tests.support import fight, players_view


def careless(seed):
    return generated.with_mistakes(as_script(fight(generated.script(seed))._version.record), seed)


def with_powers(seed):
    return as_script(fight(generated.with_powers(seed))._version.record)


def gist(report):
    keys = ("actor", "purpose", "pool", "difficulty", "dice", "successes", "botch", "source")
    return report["characters"], [[roll[key] for key in keys] for roll in report["rolls"]]


@pytest.mark.slow
@each_seed
def test_a_replay_under_its_own_rules_gives_back_the_outcomes(seed):
    for played in map(fight, (generated.script(seed), careless(seed), with_powers(seed))):
        assert (
            played.replay(seed="another")._version.record.outcomes
            == played._version.record.outcomes
        )


@each_seed
def test_a_fight_without_mistakes_is_the_same_by_the_book(seed):
    played = fight(generated.script(seed))
    if all(finding["kind"] == "check" for finding in played.report()["findings"]):
        assert gist(played.replay(by_the_book=True, seed="another").report()) == gist(
            played.report()
        )


@pytest.mark.slow
@each_seed
def test_state_rebuilt_from_stored_events_is_the_engines_at_every_step(seed):
    record, seen = fight(careless(seed))._version.record.unplayed(), []

    class Watched(list):
        def append(self, event):
            seen.append((decode(*encode(event)), playing.state.copy().characters))

    playing = evolve(resume(record, auto=False, seed=None), events=Watched())
    play_on(playing, record)
    rebuilt = State()
    for event, engines in seen:
        rebuilt.apply(event)
        assert rebuilt.characters == engines
    assert seen


@pytest.mark.slow
@each_seed
def test_every_event_survives_the_codec(seed):
    record = fight(generated.with_mistakes(with_powers(seed), seed))._version.record
    for event in (*record.inputs, *record.bindings, *record.outcomes):
        assert decode(*encode(event)) == event


@pytest.mark.slow
@each_seed
def test_any_fight_replays_under_any_ruleset(seed):
    played = fight(careless(seed))
    ids = {roll["id"] for roll in played.report()["rolls"]}
    assert len(ids) == len(played.report()["rolls"])
    for rules in SHIPPED:
        replay = played.replay(rules, finish=True, by_the_book=True)
        assert replay.report()["findings"] == []
        for roll in replay._version.record.rolls:
            assert len(roll.dice) == roll.pool == roll.book.pool > 0
        assert blow_by_blow(players_view(replay._version.record))


@pytest.mark.slow
@each_seed
def test_any_mix_of_settings_runs(seed):
    played, mix = fight(generated.script(seed)), generated.settings(seed)
    ended = played.replay(settings=mix).report()
    for who in ended["characters"].values():
        assert who["damage"] == who["bashing"] + who["lethal"] + who["aggravated"]
        assert min(who["bashing"], who["lethal"], who["blood"] or 0, who["willpower"]) >= 0
        assert who["damage"] < who["boxes"] or who["status"] != "standing"


@pytest.mark.slow
@each_seed
def test_a_script_written_from_its_inputs_reads_as_the_same_inputs(seed):
    inputs = fight(careless(seed))._version.record.inputs
    assert fight(write_script(inputs))._version.record.inputs == inputs


@pytest.mark.slow
@each_seed
def test_an_exported_script_comes_to_the_same_rolls_and_end(seed):
    for played in map(fight, (generated.with_powers(seed), careless(seed))):
        assert gist(fight(as_script(played._version.record)).report()) == gist(played.report())


@pytest.mark.slow
@each_seed
def test_recording_turn_by_turn_is_recording_at_once(tmp_path, seed):
    head, *turns = careless(seed).replace("dice auto", "dice auto\nseed s").split("\nturn")
    with Chronicle(tmp_path / "log.db") as chronicle:
        for count in range(len(turns) + 1):
            text = "\nturn".join([head, *turns[:count]])
            stored = chronicle.record_text(text)
        assert stored._version.record.outcomes == fight(text)._version.record.outcomes
        assert verify(stored.name, chronicle._store.rows(stored.name)).fault is None


@pytest.mark.slow
@each_seed
def test_a_revision_that_changes_nothing_that_matters_changes_no_outcome(tmp_path, seed):
    text = "seed s\n" + careless(seed)
    with Chronicle(tmp_path / "log.db") as chronicle:
        first = chronicle.record_text(text)
        second = chronicle.record_text(f"session Another\n{text}", amend="a new name for the night")
        assert second.report()["revision"] == 2
        assert second._version.record.outcomes == first._version.record.outcomes


@pytest.mark.slow
@each_seed
def test_no_revision_gives_anybody_a_new_finding(tmp_path, seed):
    """But a result that was typed as one is kept, even if its new pool could not give it."""
    text = "seed s\n" + careless(seed)
    with Chronicle(tmp_path / "log.db") as chronicle:
        before = chronicle.record_text(text).report()["findings"]
        hurt = text.replace("\nturn 1", "\nAna takes 4 lethal\nBo is dead\nturn 1")
        revised = chronicle.record_text(hurt, amend="they were hurt already")
        after = [x for x in revised.report()["findings"] if "can give only" not in x["message"]]
        assert {(x["kind"], x["turn"]) for x in after} <= {(x["kind"], x["turn"]) for x in before}
        assert verify(revised.name, chronicle._store.rows(revised.name)).fault is None
        assert gist(fight(as_script(revised._version.record)).report()) == gist(revised.report())


def test_dice_that_a_revision_left_unused_are_not_revived_by_its_export(tmp_path):
    cast = "rules gatherings\ncharacter Ana: mortal\ncharacter Bo: mortal, Dodge 2\n"
    turn = "turn\nAna shoots Bo with shotgun; hit: 9 9; dodge: 3 6 7\n"
    with Chronicle(tmp_path / "log.db") as chronicle:
        chronicle.record_text(f"dice auto\n{cast}{turn}")
        revised = chronicle.record_text(f"dice auto\n{cast}Bo is unconscious\n{turn}", amend="out")
        assert gist(fight(as_script(revised._version.record)).report()) == gist(revised.report())


@pytest.mark.slow
@each_seed
def test_a_chain_of_fights_verifies_restores_and_exports_to_the_same_end(combatlog, seed):
    scripts = [f"seed {seed}\n{text}" for text in generated.chain(seed)]
    files = [combatlog.write(f"{n}.fight", text) for n, text in enumerate(scripts)]
    played = combatlog.json("record", *files)
    assert [(x["ok"], x["notes"]) for x in combatlog.json("verify")["fights"]] == [(True, [])] * 3
    export = "".join(combatlog("export", each["fight"]).stdout for each in played)
    combatlog("--db", "copy.db", "restore", combatlog.write("all.jsonl", export))
    for each in played:
        assert combatlog.json("--db", "copy.db", "show", each["fight"]).items() <= each.items()
        script = combatlog("export", each["fight"], "--format", "script").stdout
        assert gist(fight(script).report()) == gist(each)
    assert {each["result"] for each in combatlog.json("record", *files)} == {"unchanged"}


@pytest.mark.parametrize("seed", [66, 93])
def test_an_export_gives_no_dice_to_a_roll_that_could_be_left_out(combatlog, seed):
    texts = enumerate(generated.chain(seed))
    files = [combatlog.write(f"{n}.fight", f"seed {seed}\n{text}") for n, text in texts]
    for each in combatlog.json("record", *files):
        again = fight(combatlog("export", each["fight"], "--format", "script").stdout).report()
        assert again["characters"] == each["characters"]
        assert [x["dice"] for x in again["rolls"] if x["dice"]] == [
            x["dice"] for x in each["rolls"]
        ]
