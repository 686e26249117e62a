"""What a payment gains over those that differ from it in one object. It solves nothing."""

from collections.abc import Iterator

from castable.board.objects import GameObject
from castable.casting.proposal import Proposal
from castable.legality.other_plays import other_plays_of
from castable.legality.terms import EACH_COLOR, Terms
from castable.payment.capacity import hall_sets, made, remainder, while_casting
from castable.payment.encode.appraisal import Appraisal
from castable.payment.fast.bounds import ruled_out
from castable.payment.objective import Level
from castable.payment.problem import (
    GONE,
    SLOT_BITS,
    Activation,
    Demand,
    Move,
    Pips,
    Problem,
    Purpose,
    Solution,
    Source,
    Until,
    shift,
    size,
    summed,
)
from castable.structs import MutableStruct, ValueStruct
from castable.worth import ManaBonus
from castable_models.mana import COLORS
from castable_models.position.state import Id

_MOST_TRIED = 8
"""Swaps that are tested for the plays that they would lose."""
_LEVELS = (Level.GIVEN_UP, Level.LIFE, Level.USEFUL, Level.WORTH, Level.VALUES)
"""Those on which one object can be dearer than another."""


class Advantage(ValueStruct):
    level: Level
    gain: int
    """By the objective, so that the greatest can be told first."""
    objects: tuple[GameObject, ...] = ()
    phrase: str = ""
    """At the level `worth`, what its loss says."""
    play: Proposal | None = None
    """Another play that stays affordable."""
    colors: int = 0
    """How many are spent, where each earns something."""


class _Contribution(MutableStruct):
    """One object that pays, as the source of a mana ability or as a cost."""

    purpose: Purpose
    move: Move
    cost: int
    """By the objective."""
    makes: Pips = ()
    source: Source | None = None
    by_level: tuple[int, ...] = ()
    """Its cost on each of `_LEVELS`, once that has been asked for."""


_Swap = tuple[_Contribution, _Contribution]
"""One that the payment uses, and one that could take its place."""


def advantages(
    terms: Terms, problem: Problem, solution: Solution, as_reckoned: bool
) -> list[Advantage]:
    """The greatest first. Other plays are told of only if they are left `as_reckoned`."""
    demands = problem.bills[solution.bill].demands
    has_choice = solution.mana.activations or any(len(each.moves) > 1 for each in demands)
    if not (has_choice or problem.bonuses):
        return []
    return _Swaps(terms, problem, solution).advantages(as_reckoned)


class _Swaps:
    """The payments that differ from a solution in one object."""

    def __init__(self, terms: Terms, problem: Problem, solution: Solution) -> None:
        self.terms, self.problem, self.solution = terms, problem, solution
        self.resources, self.bill = terms.candidate.analysis.resources, problem.bills[solution.bill]
        self.left, self.life = dict(problem.supply.stock), problem.supply.life - self.bill.life
        self.mana = problem.supply.pool
        """All that the payment has to pay the bill with, convoke and delve included."""
        self.picked = list(zip(self.bill.demands, solution.picks, strict=True))
        self.makers: list[_Contribution] = []
        self._of_sources = _contributions_of_sources(terms)
        if self.bill.card:
            shift(self.left, self.bill.card.moves[0])
        for demand, taken in self.picked:
            for move, count in taken:
                shift(self.left, move, count)
                if demand.until is Until.SUBSTITUTE:
                    self.mana += ((move.weight, count),)
                    self.makers.append(self._of_pick(demand, move))
        for each in solution.mana.activations:
            self._add(each)
        if any(each.source.pips or each.source.doubles for each in solution.mana.activations):
            self.makers, self.mana = [], ()  # The order of its mana matters, so none is swapped.
        self._manas: dict[tuple[Pips, Pips], Pips | None] = {}

    def _add(self, activation: Activation) -> None:
        source, times = activation.source, activation.times
        self.life -= (source.life + source.damage) * times
        self.mana += source.makes if times == 1 else summed((), source.makes, times)
        for demand, taken in zip(source.demands, activation.picks, strict=True):
            if not (demand.purpose.own or source.stays):
                self.picked.append((demand, taken))
            for move, count in taken:
                shift(self.left, move, count * times)
        if source.is_plain:
            self.makers += [self._of_source(source, move) for move, _ in activation.picks[0]]

    def _of_pick(self, demand: Demand, move: Move) -> _Contribution:
        makes = ((move.weight, 1),) if demand.until is Until.SUBSTITUTE else ()
        cost = self.terms.objective.of_pick(demand.purpose, move)
        return _Contribution(demand.purpose, move, cost, makes)

    def _of_source(self, source: Source, move: Move) -> _Contribution:
        """For a plain source, which has no other move."""
        found = self._of_sources.get(source)
        if found is None:
            objective, purpose = self.terms.objective, source.demands[0].purpose
            cost = objective.of_source(source) + objective.of_move(purpose, move)
            found = _Contribution(purpose, move, cost, source.makes, source)
            self._of_sources[source] = found
        return found

    def advantages(self, as_reckoned: bool) -> list[Advantage]:
        swaps = self._swaps_of_picks() + self._swaps_of_mana()
        found = self._spared(swaps) if swaps else []
        if self.problem.bonuses:
            found += self._earned()
        if as_reckoned and swaps and not self.solution.mana.left:
            found += self._kept(swaps)
        found.sort(key=lambda each: -each.gain)
        return found

    def _is_free(self, move: Move) -> bool:
        return (
            self.left.get(move.place, 0) > 0 < self.problem.supply.stock.get(move.place, 0)
            and move.place >> SLOT_BITS not in self.problem.spared
        )

    def _may_spare(self, used: Move) -> bool:
        """Not if a later cost takes the object from where it went."""
        return used.to == GONE or self.left.get(used.to, 0) > 0

    def _swaps_of_picks(self) -> list[_Swap]:
        swaps = []
        for demand, taken in self.picked:
            if len(demand.moves) < 2 or demand.until is Until.SUBSTITUTE:
                continue
            uses = [self._of_pick(demand, move) for move, _ in taken if self._may_spare(move)]
            for move in filter(self._is_free, demand.moves if uses else ()):
                other = self._of_pick(demand, move)
                for used in uses:
                    if used.move.place != move.place and _does_as_much(demand, move, used.move):
                        swaps.append((used, other))
        return swaps

    def _swaps_of_mana(self) -> list[_Swap]:
        uses = [each for each in self.makers if self._may_spare(each.move)]
        if not uses:
            return []
        others = []
        for source in self.problem.supply.sources:
            if self.left.get(source.home) and source.is_plain and not source.needs_priority:
                demand = source.demands[0]
                move = demand.moves[0]
                if source.life <= self.life and demand.count == 1 and self._is_free(move):
                    others.append(self._of_source(source, move))
        for demand in self.bill.demands:
            if demand.until is Until.SUBSTITUTE:
                others += [self._of_pick(demand, m) for m in demand.moves if self._is_free(m)]
        return [
            (used, other)
            for other in others
            for used in uses
            if used.move.place != other.move.place and self._mana_with(used, other)
        ]

    def _mana_with(self, used: _Contribution, other: _Contribution) -> Pips | None:
        """The mana that there is after the swap, if it pays the bill."""
        key = used.makes, other.makes
        if key not in self._manas:
            mana = summed(self.mana + other.makes, used.makes, -1)
            self._manas[key] = mana if used.makes == other.makes or self._pays(mana) else None
        return self._manas[key]

    def _pays(self, mana: Pips) -> bool:
        """Hall's condition."""
        return all(made(mana, wanted) >= need for wanted, need in hall_sets(self.bill.pips))

    def _spared(self, swaps: list[_Swap]) -> list[Advantage]:
        """Each object that could have paid, at a greater cost, and of which no copy did."""
        told = {move.place for _, taken in self.picked for move, _ in taken}
        told.update([use.move.place for use in self.makers])
        found = []
        for used, other in swaps:
            if other.cost <= used.cost or other.move.place in told:
                continue
            group = self.resources.inventory.groups.get(other.move.place >> SLOT_BITS)
            level = self._deciding(used, other) if group else None
            if group and level:
                obj = group.member_other_than(self.terms.candidate.proposal.object.id)
                phrase = self._phrase(other, obj) if level is Level.WORTH else ""
                if phrase or level is not Level.WORTH:
                    told.add(other.move.place)
                    found.append(Advantage(level, other.cost - used.cost, (obj,), phrase))
        return found

    def _deciding(self, used: _Contribution, other: _Contribution) -> Level | None:
        """The level on which the other loses most."""
        ours, theirs = self._by_level(used), self._by_level(other)
        deciding, most = None, 0
        for at, level in enumerate(_LEVELS):
            if theirs[at] - ours[at] > most:
                deciding, most = level, theirs[at] - ours[at]
        return deciding

    def _by_level(self, use: _Contribution) -> tuple[int, ...]:
        if use.by_level:
            return use.by_level
        objective, move, source = self.terms.objective, use.move, use.source
        life = move.damage + (source.life + source.damage if source else 0)
        worth = 0
        if appraiser := objective.appraiser:
            worth = appraiser.of_move(use.purpose, move)
            worth += appraiser.of_source(source) if source else 0
        use.by_level = (
            move.given_up * objective.given_up,
            life * objective.life,
            move.useful * objective.useful,
            worth * objective.worth,
            objective.values(move.place) * objective.value if objective.values else 0,
        )
        return use.by_level

    def _phrase(self, use: _Contribution, obj: GameObject) -> str:
        appraisal = self.terms.objective.appraiser
        assert isinstance(appraisal, Appraisal)
        losses = appraisal.losses(use.purpose, use.move)
        if use.source:
            losses.append(appraisal.worth.of_activation(obj, use.source.origin.ability))
        return sum(losses[1:], losses[0]).why if losses else ""

    def _kept(self, swaps: list[_Swap]) -> list[Advantage]:
        """Each other play and reserve that it keeps, and that one of the swaps surely loses."""
        others, missed = self.problem.others, self.solution.missed
        kept = [at for at, other in enumerate(others) if other not in missed]
        risky = {(u.move, o.move): None for u, o in swaps if _may_lose_a_play(u, o)} if kept else {}
        supply, lost = while_casting(self.problem.supply), list[int]()
        for used, instead in list(risky)[:_MOST_TRIED]:
            stock = dict(self.left)
            shift(stock, used, -1)
            shift(stock, instead)
            after = remainder(supply, stock, (), self.life)
            for at in kept:
                if at not in lost and all(ruled_out(after, bill) for bill in others[at].bills):
                    lost.append(at)
            if len(lost) == len(kept):
                break
        plays, found = other_plays_of(self.terms.candidate) if lost else [], []
        for at in lost:
            if at < len(plays):
                play = plays[at].proposal
                found.append(
                    Advantage(Level.STRANDED, others[at].penalty, (play.object,), "", play)
                )
            elif (reserve := self.terms.of_play.reserves[at - len(plays)]).loss.why:
                objects = filter(None, map(self.terms.board.by_id, reserve.objects))
                left = tuple([obj for obj in objects if self._remains(obj)])
                found.append(Advantage(Level.WORTH, others[at].penalty, left, reserve.loss.why))
        return found

    def _remains(self, obj: GameObject) -> bool:
        return any(map(self.left.get, self.resources.inventory.group_of(obj).present()))

    def _earned(self) -> Iterator[Advantage]:
        """Each bonus that it earns, and that the same mana or a swap could miss."""
        objective, bonuses = self.terms.objective, self.terms.of_play.bonuses
        colored = [b for b in bonuses if len(b.types) == b.at_least == 1 and b.makers is None]
        if {bonus.types for bonus in colored} != set(COLORS):
            colored = []
        if objective.color_missed or colored:
            earned = list(filter(self._earns, EACH_COLOR))
            if len(earned) > 1 and any(map(self._could_miss, earned)):
                level = Level.COLORS_MISSED if objective.color_missed else Level.WORTH
                gain = objective.color_missed or colored[0].loss.amount * objective.worth
                yield Advantage(level, gain, colors=len(earned))
        for bonus in bonuses:
            if bonus not in colored and self._earns(bonus) and self._could_miss(bonus):
                gain, makers = bonus.loss.amount * objective.worth, self._used(bonus.makers)
                yield Advantage(Level.WORTH, gain, makers, bonus.loss.why)

    def _used(self, ids: frozenset[Id] | None) -> tuple[GameObject, ...]:
        groups = self.resources.inventory.groups
        used = [groups[each.source.origin.group] for each in self.solution.mana.activations]
        return tuple([group.members[0] for group in used if group.members[0].id in (ids or ())])

    def _earns(self, bonus: ManaBonus) -> bool:
        mask = self.resources.mana_kinds.earning(bonus)
        return sum([n for kind, n in self.solution.mana.spent if kind & mask]) >= bonus.at_least

    def _could_miss(self, bonus: ManaBonus) -> bool:
        mask = self.resources.mana_kinds.earning(bonus)
        for mana in filter(None, (self.mana, *self._manas.values())):
            other = tuple([(kinds & ~mask, count) for kinds, count in mana if kinds & ~mask])
            if self._pays((*other, (self._kinds_in(mana) & mask, bonus.at_least - 1))):
                return True
        return False

    @staticmethod
    def _kinds_in(mana: Pips) -> int:
        found = 0
        for kinds, _ in mana:
            found |= kinds
        return found


def _contributions_of_sources(terms: Terms) -> dict[Source, _Contribution]:
    """Those worked out so far, which plays with the same objective share."""
    memo, key = terms.candidate.analysis.memo, (_Contribution, terms.objective)
    known = memo.get(key)
    if not isinstance(known, dict):
        known = memo[key] = {}
    return known


def _does_as_much(demand: Demand, other: Move, used: Move) -> bool:
    if demand.until is Until.TYPES:
        return not used.weight & ~other.weight
    if demand.until is Until.WEIGHT:
        return other.weight >= used.weight
    return demand.until is Until.COUNT or other.weight == used.weight


def _may_lose_a_play(used: _Contribution, other: _Contribution) -> bool:
    """Not if it leaves mana floating, which is not followed, or takes a lesser source of mana."""
    if size(used.makes) != size(other.makes):
        return False
    if used.source and other.source and len(used.makes) == len(other.makes) == 1:
        return bool(other.makes[0][0] & ~used.makes[0][0])
    return True
