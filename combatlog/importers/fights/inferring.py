"""A sheet for someone who has none, from what their rolls show."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from statistics import mode
from typing import NamedTuple

from attrs import Factory, define, frozen

from combatlog import limits
from combatlog.importers.fights.armoury import Arm, base_damage
from combatlog.importers.fights.exchanges import DEFENDS_WITH, Bout, Exchange, Throw
from combatlog.importers.fights.wording import words_of
from combatlog.importers.record import harm_named
from combatlog.rules.settings import Rules
from combatlog.rules.traits import DEFAULT_DOTS, KNOWN
from combatlog_events.gear import Harm
from combatlog_events.sheet import LEVELS, Kind, Sheet

_KINDS: tuple[Kind, ...] = ("ghoul", "vampire", "werewolf", "mortal")


@frozen
class Inferred:
    sheet: Sheet
    why: str  # the evidence for its kind


class _Pool(NamedTuple):
    """Dexterity and one other trait, with the wound penalty of the time put back."""

    if_halving: int
    otherwise: int


@define
class _Seen:
    """All that a fight shows of one character."""

    rated: dict[str, int] = Factory(dict)  # by a card
    pools: defaultdict[str, list[_Pool]] = Factory(lambda: defaultdict(list))  # by other trait
    strengths: list[int] = Factory(list)  # that damage pools imply
    hurt_strengths: list[int] = Factory(list)  # the same, once wounded
    soaks: defaultdict[Harm, list[Throw]] = Factory(lambda: defaultdict(list))
    bullets_soaked_as: set[Harm | None] = Factory(set)
    unsoaked_lethal: bool = False
    garou: bool = False  # has a werewolf game's sheet
    levels: int = 0  # so far, with bashing in full
    spared: int = 0  # of those, the ones that a vampire would not have taken
    halving: int = 0  # how much better the wound penalties fit a vampire than anyone else


class Inference:
    def __init__(self, bout: Bout, arms: Mapping[Exchange, Arm], rules: Rules) -> None:
        self._said = bout.kinds
        self._penalties = [0, *(rules.penalties[level] for level in LEVELS)]
        self._seen: defaultdict[str, _Seen] = defaultdict(_Seen)
        self._wounds_known = True  # until some damage has no sure target
        for each in bout.rounds:
            for name, place in each.places.items():
                if place.initiative.die:
                    self._sum(name, "Wits", place.initiative.total - place.initiative.die)
            for throw in each.throws():
                if throw.exchange is None:
                    self._card(throw)
                elif throw.exchange.hit is throw:
                    self._exchange(throw.exchange, arms[throw.exchange])

    def sheet(self, name: str) -> Inferred:
        seen = self._seen[name]
        kind, why = _kind(seen)
        if name in self._said:
            kind, why = self._said[name], "the chat says so"
        elif called := next((x for x in _KINDS if x in words_of(name)), None):
            kind, why = called, "the name says so"
        traits = dict(_dexterous(seen, kind)) | dict(_soaking(seen, kind))
        if strengths := seen.strengths or seen.hurt_strengths:
            traits["Strength"] = max(mode(strengths), 1)
        dots = {
            trait: min(max(dots, 0), limits.DOTS) for trait, dots in (traits | seen.rated).items()
        }
        sheet = Sheet(name=name, slug="", kind=kind, traits=DEFAULT_DOTS | dots, inferred=True)
        return Inferred(sheet, why)

    def wounds_weaken_blows(
        self, sheets: Mapping[str, Sheet], *, potence_is_dice: bool
    ) -> bool | None:
        """Whether the table took wound penalties off damage pools. None if nothing shows it."""
        weakened = []
        for name, seen in self._seen.items():
            sheet = sheets.get(name) or self.sheet(name).sheet
            if name in sheets or seen.strengths or "Strength" in seen.rated:
                whole = sheet.traits["Strength"] + sheet.traits.get("Potence", 0) * potence_is_dice
                weakened += [dice < whole for dice in seen.hurt_strengths]
        return mode(weakened) if weakened else None

    def _card(self, throw: Throw) -> None:
        seen = self._seen[throw.roller]
        for trait, dots in throw.card.traits:
            if trait in KNOWN:
                seen.rated.setdefault(trait, dots)
        if throw.card.penalty is not None:
            halved, whole = self._penalty(seen)
            self._weigh(seen, halved == throw.card.penalty, whole == throw.card.penalty)
        seen.garou |= throw.card.garou
        if throw.role == "soak" and not throw.exchange and throw.card.harm:
            seen.soaks[throw.card.harm].append(throw)

    def _weigh(self, seen: _Seen, fits_halving: bool, fits_otherwise: bool) -> None:
        """A heavier penalty proves nothing once a wound may have gone unrecorded."""
        if fits_halving != fits_otherwise:
            seen.halving += 1 if fits_halving else -self._wounds_known

    def _penalty(self, seen: _Seen) -> tuple[int, int]:
        """By the wounds so far: for someone who halves bashing, and for anyone else."""
        halved, whole = (min(x, len(LEVELS)) for x in (seen.levels - seen.spared, seen.levels))
        return self._penalties[halved], self._penalties[whole]

    def _exchange(self, exchange: Exchange, arm: Arm) -> None:
        attacker = self._seen[exchange.attacker]
        for throw in exchange.throws:
            self._card(throw)
        self._pool(exchange.hit, arm.ability, arm.weapon.accuracy)
        if exchange.defence:
            self._pool(exchange.defence, DEFENDS_WITH[exchange.defence.role])
        if exchange.damage is None:
            return
        if arm.weapon.hand_to_hand:
            strengths = (
                attacker.hurt_strengths if any(self._penalty(attacker)) else attacker.strengths
            )
            strengths.append(base_damage(exchange) - (arm.weapon.damage or 0))
            if exchange.damage.pool.automatic > 0:
                attacker.rated.setdefault("Potence", exchange.damage.pool.automatic)
        if exchange.target:
            self._blow(self._seen[exchange.target], exchange.damage.successes, exchange.soak, arm)
        elif exchange.damage.successes:
            self._wounds_known = False

    def _pool(self, throw: Throw, ability: str, accuracy: int = 0) -> None:
        if throw.card.penalty is None:
            self._sum(throw.roller, ability, throw.dice - accuracy)

    def _sum(self, name: str, trait: str, dice: int) -> None:
        seen = self._seen[name]
        halved, whole = self._penalty(seen)
        pool = _Pool(dice + halved, dice + whole)
        if earlier := seen.pools[trait]:
            first = earlier[0]
            self._weigh(
                seen, pool.if_halving == first.if_halving, pool.otherwise == first.otherwise
            )
        earlier.append(pool)

    def _blow(self, seen: _Seen, levels: int, soak: Throw | None, arm: Arm) -> None:
        bullet = arm.weapon.firearm and arm.harm == "lethal"
        if soak and soak.dice > 0:
            seen.soaks[arm.harm].append(soak)
            if bullet:
                seen.bullets_soaked_as.add(soak.card.harm or harm_named(soak.pool.label))
            levels = max(levels - soak.successes, 0)
        elif levels and arm.harm == "lethal":
            seen.unsoaked_lethal = True
        seen.levels += levels
        if bullet or arm.harm == "bashing":
            seen.spared += levels - levels // 2


def _kind(seen: _Seen) -> tuple[Kind, str]:
    lethal, aggravated = seen.soaks["lethal"], seen.soaks["aggravated"]
    if "bashing" in seen.bullets_soaked_as:
        return "vampire", "soaks bullets as bashing"
    if seen.garou and (lethal or aggravated) and seen.halving <= 0:
        return "werewolf", "soaks more than bashing, on a werewolf's sheet"
    ordinary = {soak.dice for soak in (*lethal, *seen.soaks["bashing"])}
    if any(soak.dice in ordinary for soak in aggravated):
        return "werewolf", "soaks aggravated damage with a full pool"
    if lethal or aggravated:
        if seen.halving < 0 or (not seen.halving and "lethal" in seen.bullets_soaked_as):
            return "ghoul", "soaks lethal damage, but is hurt by bashing or bullets in full"
        return "vampire", f"soaks {'lethal' if lethal else 'aggravated'} damage"
    if seen.halving > 0:
        return "vampire", "has the wound penalties of someone who halves bashing"
    if seen.unsoaked_lethal:
        return "mortal", "does not soak lethal damage"
    if seen.halving < 0:
        return "mortal", "has the wound penalties of someone who takes bashing in full"
    if seen.spared and not seen.garou:
        return "vampire", "nothing shows the kind, so this is the one that bashing hurts least"
    return "mortal", "nothing shows the kind"


def _dexterous(seen: _Seen, kind: Kind) -> Iterator[tuple[str, int]]:
    """A pool shows only the sum of its two traits, so they are taken to be about equal."""
    sums = {
        trait: mode(x.if_halving if kind == "vampire" else x.otherwise for x in pools)
        for trait, pools in seen.pools.items()
    }
    if sums:
        dexterity = seen.rated.get("Dexterity", max((min(sums.values()) + 1) // 2, 1))
        yield "Dexterity", dexterity
        yield from ((trait, dice - dexterity) for trait, dice in sums.items())


def _soaking(seen: _Seen, kind: Kind) -> Iterator[tuple[str, int]]:
    pools = [soak.dice for soak in (*seen.soaks["bashing"], *seen.soaks["lethal"])]
    aggravated, fortitude = [soak.dice for soak in seen.soaks["aggravated"]], 0
    if kind == "werewolf":
        pools += aggravated
    elif aggravated:
        yield "Fortitude", (fortitude := mode(aggravated))
    if pools:
        yield "Stamina", mode(pools) - fortitude
