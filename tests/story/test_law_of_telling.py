"""Every wound, fall and death in the log is in the story, and none is made up."""

import re
from collections import Counter

import pytest

from combatlog.recap.contents.recap import Recap
from combatlog.story.narrator import narrate
from combatlog.story.narrator.cast import Cast
from combatlog.story.players import whole_view
from combatlog.story.players.viewer import cast_of
from combatlog_events import outcomes as out
from combatlog_events.inputs import Noted
from tests import generated
from tests.support import CASES, SAMPLES, fight, players_view

# These are read from the story as a person would read it, and not from the narrator's data.
FALLS = {
    "dead": r"\b(dies?|dead|killed|kills|Final Death|(?<!all but )finishes)\b",
    "torpor": r"into torpor",
    "staked": r"\bstaked\b|through \S.*? heart",
    "unconscious": r"knock\w+ (.* )?out|blacks? out",
    "fled": r"\b(flees?|bolts?|turns? and runs?|gets? away)\b",
}
GOES_DOWN = r"\b(go(es)? down|collapses?|crumples?|fells|drops .* with)\b"
NO_HARM = r"\b(miss(es)?|no harm|nowhere|to no effect|without a mark|shrugs?|not even hurt)\b"
MECHANICS = r"success|\bdice\b|difficulty|bashing|lethal|aggravated|[+-]\d|\(\d|\d\.\w|warning|[{}]"


def records():
    for path in (*CASES, *SAMPLES.glob("*.fight")):
        if " from " not in "".join(
            re.findall(r"(?m)^character.*", text := path.read_text("utf-8"))
        ):
            yield pytest.param(lambda text=text: fight(text), id=path.stem)
    for seed in range(60):
        yield pytest.param(lambda x=seed: fight(generated.script(x, turns=4)), id=f"made up {seed}")
        yield pytest.param(lambda x=seed: fight(generated.with_powers(x)), id=f"powers {seed}")


def own_words(record):
    """The table's, which may say anything."""
    lines = record.lines.values()
    said = [x.options.label for x in lines] + [x.word for x in lines if x.verb in ("acts", "is")]
    return sorted(filter(None, said), key=len, reverse=True)


def passages(record):
    """Each with its words, and everyone as they were before it and after."""
    state, theirs = record.start, own_words(record)
    for passage in (each for chapter in narrate(record) for each in chapter.passages):
        before, state = state, state.plus(passage.outcomes)
        text = "" if passage.is_note else passage.text
        for words in theirs:
            text = text.replace(words, "…") if words not in FALLS else text
        yield passage, text, before.everyone, state.everyone
    assert state.characters == record.state.characters, "what was joined changed the outcome"


def is_named(name, text, cast):
    mob, pronouns = cast.mob_of(name), filter(None, cast.pronouns((name,)))
    ways = [mob.noun, mob.plural] if mob else name.split()
    return any(re.search(rf"(?i)\b{re.escape(way)}\b", text) for way in (*ways, *pronouns))


@pytest.fixture(params=[whole_view, players_view], ids=["whole", "players"])
def view(request):
    return request.param


@pytest.mark.slow
@pytest.mark.parametrize("played", list(records()))
def test_the_story_has_what_the_log_has_and_no_more(played, view):
    record = view(played()._version.record)
    cast = Cast(cast_of(record))
    for passage, text, before, after in passages(record):
        gained = {x.condition for x in passage.outcomes if isinstance(x, out.ConditionGained)}
        wounds = [x for x in passage.outcomes if isinstance(x, out.Wounded)]
        assert all(is_named(wound.who, text, cast) for wound in wounds), text
        for name, who in after.items():
            was = before.get(name, who)
            if who.status != was.status and who.status not in ("standing", "dismissed"):
                is_a_recovery = not was.standing and who.status not in gained and not wounds
                words = FALLS.get(who.status, GOES_DOWN)
                assert is_a_recovery or re.search(words, text), (name, who.status, text)
                assert is_a_recovery or is_named(name, text, cast), (name, text)
        plain = re.sub(r"from the dead|from torpor", "", text)
        for fall, words in FALLS.items():
            assert fall in gained or not re.search(words, plain), (fall, text)
        assert wounds or not re.search(r"(?<!Though )badly (hurt|wounded)|a bad way", text), text
        if len(passage.parts) == 1 and len(wounds) == 1 and len(passage.parts[0].rolls) < 5:
            is_one_blow = passage.parts[0].line and len(passage.parts[0].line.targets) == 1
            hits = Counter(type(x) for x in passage.outcomes)
            if is_one_blow and hits[out.Hit] == 1 and not hits[out.Missed] + hits[out.Avoided]:
                assert not re.search(NO_HARM, text), text
        assert not re.search(MECHANICS, plain), text
        assert not re.search(r"  | [,.]|,,|\.\.|^[a-z]", text.lstrip("…")) or text[0] in "".join(
            after
        )


@pytest.mark.slow
@pytest.mark.parametrize("played", list(records())[::5])
def test_nothing_is_lost_in_the_telling(played, view):
    record = view(played()._version.record)
    told = [each for chapter in narrate(record) for each in chapter.passages]
    assert Counter(x.id for each in told for x in each.rolls) == Counter(x.id for x in record.rolls)
    notes = {
        note.text for note in record.every(Noted) if not note.then and note.turn <= record.closed
    }
    assert notes <= {each.text for each in told if each.is_note}
    assert [x.text for chapter in narrate(record) for x in chapter.passages] == [
        x.text for x in told
    ]


@pytest.mark.slow
@pytest.mark.parametrize("played", list(records())[::2])
def test_the_highlights_tell_only_of_what_happened(played, view):
    (tale,) = Recap.of([played()._version.record], view).tales
    gained = {x.condition for x in tale.record.every(out.ConditionGained)}
    gained |= {x for sheet in cast_of(tale.record) for x in sheet.conditions}
    texts = [tale.headline, *(x.text for x in (*tale.turning_points, *tale.best_moments))]
    for text in texts:
        for words in own_words(tale.record):
            text = text.replace(words, "…")
        assert not re.search(MECHANICS, text), text
        assert "dead" in gained or not re.search(r"(?i)\b(kill|destroy|dies)", text), text
        assert "staked" in gained or not re.search(r"(?i)\bstak(es|ing)\b", text), text
    assert bool(tale.headline) == bool(tale.record.turns and tale.record.state.characters)
    assert tale.previously
