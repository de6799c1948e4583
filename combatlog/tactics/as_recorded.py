"""The style that the record shows somebody to have. A sheet's `tactics` have the last word."""

from collections.abc import Sequence

from attrs import evolve

from combatlog.engine.core.declarations import ATTACKS, defence_kind, is_defence, shots_of
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.knowing import look_up
from combatlog.engine.supernatural.spending import takes_blood
from combatlog.tactics import repertoire
from combatlog.tactics.habits import Habits, weapon_of
from combatlog.tactics.options import is_wrestling
from combatlog.tactics.powers import Role
from combatlog.tactics.repertoire import Repertoire
from combatlog.tactics.style import BLOWS, WRESTLING, Rhythm, Style, Way
from combatlog_events.inputs import Declared
from combatlog_projections.state import Combatant

_TURNS_TO_TELL = 3


def style_on_record(fight: Fight, who: Combatant, habits: Habits) -> Style | None:
    """That of her last attack that could be made again, if there is one."""
    lines, ways = habits.lines, repertoire.ways_of(fight, who, habits)
    attacks = (line for line in reversed(lines) if line.verb in ATTACKS)
    shown = ((line, way) for line in attacks if (way := _way_of(fight, who, line, ways)))
    attack, way = next(shown, (None, None))
    if not (attack and way):
        return None
    that_turn = [line for line in lines if line.turn == attack.turn]
    forms = [x.word for x in lines if x.verb == "shifts" and x.word and x.word != "homid"]
    boosts = [x.word for x in lines if x.resource == "blood" and x.word in takes_blood(fight)]
    fuel = next(iter(repertoire.fuelled(fight, who)), None)
    # A turn or two without spending does not show that she never would.
    is_thrifty = len({line.turn for line in lines if line.verb in ATTACKS}) >= _TURNS_TO_TELL
    usual = repertoire.usual_style(repertoire.repertoire(fight, who, habits))
    return evolve(
        usual,
        way=evolve(way, lead=_last_power(fight, who, habits, "lead", since=attack.turn)),
        form=forms[-1] if forms else usual.form,
        boon=_last_power(fight, who, habits, "boon"),
        knack=_last_power(fight, who, habits, "knack") or usual.knack,
        rhythm=_rhythm(that_turn),
        blood_on=boosts[-1] if boosts else fuel if is_thrifty else usual.blood_on,
        presses=not is_thrifty or any(line.options.willpower for line in lines),
        breaks_free=usual.breaks_free or any(line.verb == "escapes" for line in lines),
        prey=attack.targets,
        on_record=True,
    )


def repertoire_on_record(fight: Fight, who: Combatant, habits: Habits) -> Repertoire:
    """For somebody who is yet to attack: she keeps to any power that she has used."""
    parts = repertoire.repertoire(fight, who, habits)
    for role in ("boon", "knack"):
        if power := _last_power(fight, who, habits, role):
            parts[role] = [power]
    if lead := _last_power(fight, who, habits, "lead"):
        parts["way"] = list(dict.fromkeys(evolve(way, lead=lead) for way in parts["way"]))
    return parts


def _last_power(
    fight: Fight, who: Combatant, habits: Habits, role: Role, since: int = 0
) -> str | None:
    if favourites := repertoire.favoured_powers(fight, who, role):
        return favourites[0]
    powers = repertoire.fighting_powers(fight, who, role)
    uses = (x for x in reversed(habits.lines) if x.verb == "uses" and x.turn >= since)
    return next((name for x in uses if (name := look_up(fight, who, x.word or "")) in powers), None)


def _way_of(fight: Fight, who: Combatant, attack: Declared, ways: Sequence[Way]) -> Way | None:
    """The first with a weapon is the one that the record has."""
    weapon = weapon_of(attack)
    weapon = WRESTLING.weapon if is_wrestling(fight, who, weapon) else weapon
    return next((way for way in ways if way.weapon == weapon), None)


def _rhythm(turn: Sequence[Declared]) -> Rhythm:
    blows = sum(shots_of(x) for x in turn if x.verb in ATTACKS and not x.options.extra)
    if several := [rhythm for rhythm, count in BLOWS.items() if count <= blows]:
        return several[-1]
    defences = {defence_kind(line) for line in turn if is_defence(line)}
    return "wards" if defences - {"dodge", "move"} else "dodges" if defences else "one blow"
