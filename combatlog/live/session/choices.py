"""What a seat can declare by tapping: the lawful options, as a tree of menus."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, get_args

from attrs import evolve

from combatlog.dice.call import Dice
from combatlog.engine.character.flames import ON_FIRE
from combatlog.engine.character.holds import has_hold_of
from combatlog.engine.core.declarations import ATTACKS, Action
from combatlog.engine.core.fight import Fight
from combatlog.engine.power.forms import take_form
from combatlog.engine.power.knowing import powers_of, usable_powers
from combatlog.engine.turn.questions import supposing
from combatlog.live.session.knowledge import as_far_as_known, unknown_gear
from combatlog.live.session.refusals import NotFound
from combatlog.live.session.seated_fight import SeatedFight
from combatlog.live.session.sight import Sight
from combatlog.live.session.wording import Scribe, deed, dice_words, manner
from combatlog.live.threats import against
from combatlog.replay.sampling import budgets
from combatlog.rules.powers import takes_targets
from combatlog.rules.traits import morality_of
from combatlog.script.lex.text import quoted
from combatlog.tactics.deeds import by
from combatlog.tactics.ground import toward
from combatlog.tactics.habits import Habits, habits_in
from combatlog.tactics.options import (
    Option,
    attacks,
    attempted,
    defences,
    lawful_options,
    powers,
    weighed,
)
from combatlog.tactics.playing import require_sides
from combatlog.tactics.purse import Purse
from combatlog.tactics.search import Search
from combatlog.tactics.style import BOUGHT, Extra
from combatlog.tactics.tactician import orders_for
from combatlog.tactics.targets import Targets
from combatlog.words import listed
from combatlog_events.dice import Term
from combatlog_events.gear import Load
from combatlog_events.ids import declaration_of
from combatlog_events.inputs import Declared, Options
from combatlog_events.sheet import HIDING
from combatlog_projections.state import Combatant

Path = tuple[str, ...]


class Choice(NamedTuple):
    label: str
    dice: str
    line: str | None  # None if it leads to a further menu
    rolls: bool = False  # so that Willpower can go on it


class Menu(NamedTuple):
    path: Path  # further than was asked, if there was only one way on
    choices: list[Choice]


class Chooser:
    def __init__(self, seated: SeatedFight, sight: Sight, instead_of: str | None = None) -> None:
        """`instead_of` is the id of a waiting line that the choice is to replace."""
        self._seated, self._sight, self._instead_of = seated, sight, instead_of
        self._habits = habits_in(seated.deeds(sight))
        self._scribe = Scribe(self._sight.everyone.values())

    def menu(self, names: Sequence[str], path: Path, weapon: str | None = None) -> Menu:
        """The next step along `path`, among what is open to every one of them."""
        if weapon is not None and weapon not in self.weapons(names):
            raise NotFound(f"no weapon {weapon!r}")
        choices, attack = self._steps(names, path, weapon), self._sight.threats.get(names[0])
        if weapon and len(path) == 1 and len(choices) == 1:
            return self.menu(names, (*path, choices[0].label), weapon)
        if path == ("Defend",) and attack and len(names) == 1:
            against_all = [each for each in choices if "everything" in each.label]
            return Menu(path, [*self.defences(names[0], attack), *against_all])
        return Menu(path, choices)

    def weapons(self, names: Sequence[str]) -> list[str]:
        """What they last used comes first, and then what they carry.

        The fight's own may be a surprise, so only the Storyteller is offered those.
        """
        game, habits = self._seated.game, self._habits
        own = [x.name for x in game.progress.state.gear if x.weapon and not self._sight.night]
        weapons = [*own, *sorted(game.reader.glossary.rules.weapons, key=str.casefold)]
        used = (x for name in names if name in habits for x in reversed([*habits[name].weapons]))
        carried = (x for name in names for x in self._sight.everyone[name].sheet.carries)
        at_hand = [each for each in (*used, *carried) if each in weapons]
        return list(dict.fromkeys([*at_hand, *weapons]))

    def powers(self, name: str) -> list[str]:
        """Those that a character could choose to use, as far as this seat knows."""
        return usable_powers(self._fight, self._fight.who(name))

    def defences(self, name: str, attack: Declared) -> list[Choice]:
        fight, who = self._fight, self._fight.who(name)
        habits = self._habits.get(name, Habits())
        answers = [evolve(x, targets=(attack.actor,)) for x in defences(fight, who, habits)]
        if self._has_an_action_to_give_up(who, attack) and not fight.rules.defence.free_dodge:
            answers.append(by(who, "aborts", word="dodge", targets=(attack.actor,)))
        options = filter(None, (weighed(fight, x, Action.of(attack)) for x in answers))
        offered = [self._choice(deed(x.action), x) for x in options]
        why = None if offered else attempted(fight, answers[0], Action.of(attack)).refusal
        waiver = by(who, "declines", options=Options(label=against(attack)))
        told = f"no dodge, as {why.reason}" if why else "no defence"
        return [*offered, Choice("Take it", told, self._scribe.line(waiver))]

    def extra_actions(self, names: Sequence[str]) -> dict[str, int]:
        """How many more of each kind every one of them could pay for."""
        fight = self._fight

        def spare(name: str, kind: Extra) -> int:
            who = fight.who(name)
            bought = sum(each.extra == kind for each in fight.doings(who).declared)
            return len(list(Purse(fight, who, ()).extra_actions([kind]))) - bought

        kinds = {x: min(spare(name, x) for name in names) for x in BOUGHT}
        return {kind: most for kind, most in kinds.items() if most > 0}

    def suggested(self) -> list[str]:
        """What the tactician would have the Storyteller's characters do, who are yet to act."""
        fight, lines = self._fight, list[str]()
        require_sides(fight.state, "the tactician")
        if len(fight.state.sides_fighting()) < 2:
            return []
        standing = [who for who in fight.state.characters.values() if who.standing]
        search = Search(fight, fight.turn.number, self._habits)
        styles = search("suggested", budgets.FOR_A_TURN.rolls_for(search.groups))
        orders = orders_for(fight, standing, styles, Targets(standing))
        for who in standing:
            if who.sheet.player or who.name in self._sight.acted:
                continue
            own = orders[who.name]
            lines += [f"{quoted(who.name)} is fled"] * own.flees
            for action in own.actions:
                moves = action.verb in ("moves", "runs")
                step = toward(fight, action, own.target) if moves and own.target else action
                lines += [self._scribe.line(step)] if step else []
        return lines

    @cached_property
    def _fight(self) -> Fight:
        """With what has been declared since the last `go`, as far as this seat can tell."""
        waiting = (x for x in self._sight.waiting if x.id != self._instead_of)
        resolved = self._seated.game.in_hand(None if self._sight.night else self._instead_of)
        fight = as_far_as_known(resolved, self._sight).fork(Dice())
        here = fight.state.characters.keys()
        declared = [x for x in waiting if isinstance(x, Declared) and {x.actor, *x.targets} <= here]
        for line in (x for x in (*self._held_back, *declared) if x.actor in here):
            if line.verb == "shifts" and line.word and not line.options.by_roll:
                take_form(fight, fight.who(line.actor), line.word)
        return supposing(fight, list(map(Action.of, declared)))

    def _has_an_action_to_give_up(self, who: Combatant, attack: Declared) -> bool:
        """When the blow comes. By then, whoever is quicker has taken their only one."""
        doings, order = self._fight.doings(who), self._sight.order
        if doings.actions_left < 1:
            return False
        own = [each for each in doings.declared if each.takes_time and not each.defends]
        if len(own) != 1 or own[0].options.share or own[0].options.after or own[0].extra:
            return True
        is_quicker = [x for x in order if x in (who.name, attack.actor)] == [who.name, attack.actor]
        return not (is_quicker or attack.options.extra)

    @property
    def _held_back(self) -> list[Declared]:
        """What a `go` has set going, though it is waiting for an answer and nothing is told."""
        now = self._sight.now
        told = {declaration_of(each.action) for each in now.outcomes}
        untold = (x for x in now.every(Declared) if x.turn == now.last_turn and x.id not in told)
        return [x for x in untold if x.id != self._instead_of and x not in self._sight.waiting]

    @cached_property
    def _unknown(self) -> set[str]:
        return unknown_gear(self._seated, self._sight)

    def _steps(self, names: Sequence[str], path: Path, weapon: str | None) -> list[Choice]:
        trees = [dict(self._tree(name, weapon, path)) for name in names]
        shared = (x for x in trees[0] if x[: len(path)] == path and all(x in y for y in trees))
        steps: dict[str, list[Path]] = {}
        for each in shared:
            if len(each) > len(path):
                steps.setdefault(each[len(path)], []).append(each)
        choices = []
        for label, paths in steps.items():
            dice = {tree[each].dice for tree in trees for each in paths}
            lines = "\n".join(tree[paths[0]].line or "" for tree in trees)
            is_last = len(paths[0]) == len(path) + 1
            dice = dice if len(dice) == 1 else {each.partition(" at ")[0] for each in dice}
            told = dice.pop() if len(dice) == 1 and path else "dice vary" * is_last
            rolls = any(all(tree[each].rolls for tree in trees) for each in paths)
            choices.append(Choice(label, told, lines if is_last else None, rolls))
        return choices

    def _tree(self, name: str, weapon: str | None, along: Path) -> Iterator[tuple[Path, Choice]]:
        fight, seen = self._fight, self._sight.everyone.keys()
        if name not in fight.state.characters:
            return
        who, habits = fight.who(name), self._habits.get(name, Habits())
        if weapon:
            habits = evolve(habits, weapons={weapon: None, **habits.weapons})
        unusual = self._unusual_attacks(who, habits) if along[:1] == ("Other",) else ()
        others = filter(None, map(self._weighed, (*self._further(who), *unusual)))
        for option in (*lawful_options(fight, who, habits), *others):
            action = option.action
            if action.word in self._unknown:
                continue
            if set(action.targets) <= seen and (weapon is None or action.gear == (weapon,)):
                path = self._path(action)
                yield path, self._choice(path[-1], option)

    def _weighed(self, action: Action) -> Option | None:
        """Whether a stranger has a use for blood is found out by offering it."""
        fight = self._fight
        if action.verb != "gives" or not fight.who(action.targets[0]).veiled:
            return weighed(fight, action)
        has_the_time = weighed(fight, by(fight.who(action.actor), "acts"))
        return evolve(has_the_time, action=action) if has_the_time else None

    def _further(self, who: Combatant) -> Iterator[Action]:
        """What the tactician never weighs."""
        everyone = self._fight.state.characters.values()
        others = [x for x in everyone if x is not who and x.standing]
        for ally in (other for other in others if other.side == who.side):
            yield from powers(self._fight, who, ally)
        for other in (each for each in everyone if each is not who):
            yield from self._up_close(who, other)
        foes = tuple(other.name for other in others if other.side != who.side)
        is_unmet = self._fight.turn.number < 2 or not who.conditions.keys().isdisjoint(HIDING)
        for victims in dict.fromkeys([*zip(foes), foes]) if is_unmet and foes else ():
            yield by(who, "ambushes", targets=victims)
        for gun in (name for name in who.sheet.carries if self._fight.weapon(name)[0].firearm):
            for load in (each for each in get_args(Load) if each != who.loads.get(gun, "plain")):
                yield by(who, "reloads", gear=(gun,), options=Options(load=load))
        if morality_of(who.ratings) in who.ratings:
            yield by(who, "resists", word="degeneration")
        if who.sheet.kind == "vampire":
            burned = ("being burned",) * (ON_FIRE in who.conditions)
            yield by(who, "resists", word="rotschreck", provocations=burned)
        yield by(who, "aims")

    def _unusual_attacks(self, who: Combatant, habits: Habits) -> Iterator[Action]:
        """A friend in frenzy has to be staked, and a fallen vampire may rise."""
        for other in self._fight.state.characters.values():
            is_gone = other.status in ("dead", "fled", "dismissed")
            if other is not who and not is_gone and not _is_a_foe(other, who):
                yield from attacks(self._fight, who, other, habits)

    def _up_close(self, who: Combatant, other: Combatant) -> Iterator[Action]:
        """It goes by what anybody can see of the other, so that no menu tells what they are."""
        them = (other.name,)
        is_in_hand = has_hold_of(who, other)
        if is_in_hand:
            yield from (by(who, verb, targets=them) for verb in ("squeezes", "releases"))
        if is_in_hand or not other.standing:
            yield by(who, "drinks", targets=them, amount=1)
        if who.sheet.kind == "vampire" and other.status in ("torpor", "staked"):
            yield by(who, "uses", word="Diablerie", targets=them)
        if other.side == who.side:
            yield from (by(who, "gives", targets=them, amount=points) for points in (1, 2, 3))
        yield from (by(who, verb, targets=them) for verb in ("unstakes", "douses"))

    def _path(self, action: Action) -> Path:
        if action.verb in ATTACKS:
            who, target = map(self._fight.who, (action.actor, action.targets[0]))
            how = manner(action, who.sheet)
            if not _is_a_foe(target, who):
                return "Other", "Attack a friend, or the fallen", target.name, how
            return "Extra action" if action.options.extra else "Attack", how, target.name
        if action.verb == "uses":
            power = powers_of(self._fight, self._fight.who(action.actor)).get(action.word or "")
            whom = action.targets or ["Nobody else"] * bool(power and takes_targets(power))
            return "Power", action.word or "", *whom
        if action.verb == "shifts":
            return "Power", deed(action)
        if action.verb == "douses":
            return "Other", "Put out the fire", *(action.targets or [action.actor])
        if action.word == "rotschreck":
            return "Other", "Resist Rötschreck"
        if action.options.load:
            return "Other", "Change rounds", f"{action.weapon.capitalize()}: {action.options.load}"
        whom = [listed(action.targets)] if action.targets else []
        return "Defend" if action.defends else "Other", deed(action), *whom

    def _choice(self, label: str, option: Option) -> Choice:
        price = option.call.price if option.call else None
        pool = None if price and self._is_secret(price.pool) else option.pool
        difficulty = None if price and self._is_secret(price.difficulty) else option.difficulty
        dice = dice_words(pool, difficulty) if price else "no roll"
        return Choice(label, dice, self._scribe.line(option.action), rolls=bool(price))

    def _is_secret(self, terms: Sequence[Term]) -> bool:
        return any(self._sight.veils(term.of) for term in terms)


def _is_a_foe(other: Combatant, who: Combatant) -> bool:
    return other.standing and other.side != who.side
