"""What each attack was made with."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve, frozen

from combatlog import limits
from combatlog.importers.fights.exchanges import Bout, Exchange
from combatlog.importers.fights.wording import cuts, gist_of, is_ranged, weapon_in, words_of
from combatlog.importers.names import Register
from combatlog.importers.record import harm_named
from combatlog.rules.gear import by_every_name
from combatlog.rules.settings import Rules
from combatlog.rules.traits import DEFAULT_DOTS, KNOWN
from combatlog.script.lex.text import keys_of
from combatlog_events.gear import Harm, Weapon
from combatlog_events.inputs import GearDefined
from combatlog_events.sheet import Sheet

_ABILITIES = {"manoeuvre": "Brawl", "melee": "Melee", "bow": "Athletics"}


@frozen
class Arm:
    name: str
    weapon: Weapon
    is_named: bool = True  # the log says what it was
    is_sure: bool = True  # and a sheet or the catalogue has its figures

    @property
    def ability(self) -> str:
        return self.weapon.ability or _ABILITIES.get(self.weapon.kind, "Firearms")

    @property
    def harm(self) -> Harm:
        return self.weapon.harm or ("bashing" if self.weapon.kind == "manoeuvre" else "lethal")


class Armoury:
    def __init__(self, rules: Rules, gear: Sequence[GearDefined], sheets: Mapping[str, Sheet]):
        self.own = {line.name: line.weapon for line in gear if line.weapon}
        self._given = {words_of(name): name for name in self.own}
        self._catalogue = rules.weapons
        self._rows = {words_of(x): row for x, row in by_every_name(rules.weapons).items()}
        self._sheets = sheets
        self._register = Register(keys_of)
        for name in (*(line.name for line in gear), *by_every_name(rules.weapons)):
            self._register.reserve(name)
        self._made: dict[tuple[str, Harm | None], Arm] = {}
        self._in_hand: dict[str, Arm] = {}

    def arm(self, bout: Bout) -> dict[Exchange, Arm]:
        """Each attack's weapon. Those with damage go first in defining one, as they show more."""
        for exchange in bout.exchanges():
            if exchange.damage and exchange.hit.card.weapon:
                self._arm(exchange)
        self._in_hand.clear()
        arms = {}
        for exchange in bout.exchanges():
            arms[exchange] = self._in_hand[exchange.attacker] = arm = self._arm(exchange)
            if arm.weapon.kind == "grenade":
                exchange.flaw = "a log does not show whom a grenade caught"
        self._keep_loaded(arms)
        return arms

    def _arm(self, exchange: Exchange) -> Arm:
        arm, harm = self._named(exchange) or self._guessed(exchange), harm_shown(exchange)
        # The rules know that a bullet only bruises a vampire.
        if harm in (None, arm.harm) or (arm.weapon.firearm and harm == "bashing"):
            return arm
        weapon = evolve(arm.weapon, harm=harm, aka=(), estimated=())
        return self._make(f"{arm.name} ({harm})", weapon, is_named=arm.is_named)

    def _named(self, exchange: Exchange) -> Arm | None:
        if name := exchange.hit.card.weapon:
            words = words_of(name)
            known = self._given.get(words) or self._rows.get(words)
            return self._known(known) if known else self._from_cards(name, exchange)
        for text in _texts(exchange):
            given = (name for name in self._given.values() if _has(text, name))
            if name := max(given, key=len, default=""):
                return self._known(name)
            if row := weapon_in(text):
                return self._kind_of(row, text, exchange.attacker)
        return None

    def _kind_of(self, row: str, text: str, attacker: str) -> Arm:
        """`pistol` is the heavy pistol of someone who carries one, or who last used one."""
        if _has(text, row) or self._catalogue[row].kind == "manoeuvre":
            return self._known(self._given.get(words_of(row), row))
        alike = (x for x in self._at_hand(attacker) if words_of(x.name)[-1:] == words_of(row)[-1:])
        return evolve(next(alike, None) or self._known(row), is_sure=False)

    def _known(self, name: str) -> Arm:
        return Arm(name, self.own.get(name) or self._catalogue[name])

    def _at_hand(self, attacker: str) -> Iterator[Arm]:
        if last := self._in_hand.get(attacker):
            yield last
        if sheet := self._sheets.get(attacker):
            yield from (
                self._known(x) for x in sheet.carries if x in self.own or x in self._catalogue
            )

    def _from_cards(self, name: str, exchange: Exchange) -> Arm:
        traits = [trait for trait, _ in exchange.hit.card.traits if trait in KNOWN]
        ability = traits[1] if len(traits) > 1 else None
        adds_strength = exchange.damage and exchange.damage.card.traits
        if ability == "Firearms" or (not ability and exchange.damage and not adds_strength):
            weapon = Weapon(kind="gun")
        elif ability in ("Melee", None):
            weapon = Weapon(kind="melee")
        elif ability == "Archery":
            weapon = Weapon(kind="bow")
        else:
            weapon = Weapon(kind="manoeuvre", attribute=traits[0], ability=ability)
        return self._make(name, self._measured(weapon, exchange), same_name=True)

    def _guessed(self, exchange: Exchange) -> Arm:
        """With nothing to go by, the one that would do the least."""
        text = " ".join(_texts(exchange))
        abilities = self._abilities(exchange, text)
        at_hand = (arm for arm in self._at_hand(exchange.attacker) if arm.ability in abilities)
        if arm := next(at_hand, None):
            return evolve(arm, is_named=False, is_sure=False)
        unsoaked = exchange.damage and exchange.damage.successes and not exchange.soak
        harm = harm_shown(exchange) or ("lethal" if unsoaked or cuts(text) else "bashing")
        if abilities == ["Firearms"]:
            name, weapon = "gun", Weapon(kind="gun")
        elif harm == "bashing" and "Brawl" in abilities:
            return evolve(self._known("punch"), is_named=False, is_sure=False)
        else:
            name, weapon = f"{harm} weapon", Weapon(kind="melee", harm=harm)
        return self._make(name, self._measured(weapon, exchange), is_named=False)

    def _abilities(self, exchange: Exchange, text: str) -> list[str]:
        """Those that the attack may have been rolled with, by its words or the size of its pool."""
        if is_ranged(text):
            return ["Firearms"]
        if (ability := gist_of(exchange.hit.wording).ability) in ("melee", "brawl"):
            return [ability.title()]
        abilities = ["Melee"] if cuts(text) else ["Brawl", "Melee", "Firearms"]
        if sheet := self._sheets.get(exchange.attacker):
            dice = exchange.hit.dice - sheet.traits["Dexterity"]
            spare = {each: sheet.traits.get(each, 0) - dice for each in abilities}
            least = min((each for each in spare.values() if each >= 0), default=max(spare.values()))
            return [each for each in abilities if spare[each] == least]
        return abilities

    def _measured(self, weapon: Weapon, exchange: Exchange) -> Weapon:
        if exchange.damage is None:
            return weapon
        sheet = self._sheets.get(exchange.attacker)
        strength = (sheet.traits if sheet else DEFAULT_DOTS)["Strength"]
        shown = exchange.damage.card.traits
        rated = [dots for trait, dots in shown if trait != exchange.damage.card.weapon]
        dice = base_damage(exchange) - (sum(rated) if rated else strength) * weapon.hand_to_hand
        dice = min(max(dice, 0), limits.DOTS)
        return evolve(weapon, damage=dice, harm=harm_shown(exchange) or weapon.harm)

    def _make(
        self, name: str, weapon: Weapon, *, is_named: bool = True, same_name: bool = False
    ) -> Arm:
        key = name, None if same_name else weapon.harm
        if key not in self._made:
            arm = self._made[key] = Arm(self._register.new(name), weapon, is_named, is_sure=False)
            self.own[arm.name] = weapon
        return self._made[key]

    def _keep_loaded(self, arms: Mapping[Exchange, Arm]) -> None:
        """Nobody rolls to reload, so a gun that fires more than it holds is given no clip."""
        shots = Counter((exchange.attacker, arm.name) for exchange, arm in arms.items())
        for (_, name), count in shots.items():
            weapon = self._known(name).weapon
            if weapon.clip and count > weapon.clip:
                self.own[name] = evolve(weapon, clip=None, aka=(), estimated=())


def harm_shown(exchange: Exchange) -> Harm | None:
    damage = exchange.damage
    if damage and damage.card.weapon:
        return damage.card.harm
    # Soaking a bullet as bashing, or silver as aggravated, says nothing of the weapon.
    labels = (each.pool.label for each in (damage, exchange.hit) if each and not each.card.weapon)
    return next(filter(None, map(harm_named, labels)), None)


def base_damage(exchange: Exchange) -> int:
    """The damage pool, less the dice that the hit earned."""
    return (exchange.damage.dice if exchange.damage else 0) - max(exchange.through - 1, 0)


def _has(text: str, name: str) -> bool:
    return f" {' '.join(words_of(name))} " in f" {' '.join(words_of(text))} "


def _texts(exchange: Exchange) -> list[str]:
    labels = [each.wording for each in (exchange.hit, exchange.damage) if each]
    return [*labels, exchange.said.words] if exchange.said else labels
