"""What a payment gains over those that differ from it in one object. It solves nothing."""

from collections.abc import Iterator
from typing import NamedTuple

from castable.board.objects import GameObject
from castable.casting.proposal import Proposal
from castable.legality.other_plays import other_plays_of
from castable.legality.terms import EACH_COLOR, Terms
from castable.payment.capacity import remainder, while_casting
from castable.payment.encode.appraisal import Appraisal
from castable.payment.fast.bounds import ruled_out
from castable.payment.matching import match
from castable.payment.objective import Level
from castable.payment.problem import (
    GONE,
    SLOT_BITS,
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
from castable.worth import ManaBonus
from castable_models.mana import COLORS
from castable_models.position.state import Id

_MOST_TRIED = 8
"""Swaps that are tested for the plays that they would lose."""


class Advantage(NamedTuple):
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


class _Contribution(NamedTuple):
    """One object that pays, as the source of a mana ability or as a cost."""

    purpose: Purpose
    move: Move
    makes: Pips = ()
    source: Source | None = None


class Swaps:
    """The payments that differ from a solution in one object."""

    def __init__(self, terms: Terms, problem: Problem, solution: Solution) -> None:
        self.terms, self.problem, self.solution = terms, problem, solution
        self.resources, self.bill = terms.candidate.analysis.resources, problem.bills[solution.bill]
        self.left, self.life = dict(problem.supply.stock), problem.supply.life - self.bill.life
        self.mana = problem.supply.pool
        """All that the payment has to pay the bill with, convoke and delve included."""
        self.picked = list(zip(self.bill.demands, solution.picks, strict=True))
        self.makers: list[_Contribution] = []
        if self.bill.card:
            shift(self.left, self.bill.card.moves[0])
        for demand, taken in self.picked:
            for move, count in taken:
                shift(self.left, move, count)
                if demand.until is Until.SUBSTITUTE:
                    self.mana += ((move.weight, count),)
                    self.makers.append(_Contribution(demand.purpose, move, ((move.weight, 1),)))
        for each in solution.mana.activations:
            source = each.source
            self.life -= (source.life + source.damage) * each.times
            self.mana += tuple([(mask, count * each.times) for mask, count in source.makes])
            for demand, taken in zip(source.demands, each.picks, strict=True):
                self.picked += [] if demand.purpose.own or source.stays else [(demand, taken)]
                for move, count in taken:
                    shift(self.left, move, count * each.times)
                    if source.is_plain:
                        self.makers.append(
                            _Contribution(demand.purpose, move, source.makes, source)
                        )
        if any([each.source.pips or each.source.doubles for each in solution.mana.activations]):
            self.makers, self.mana = [], ()  # The order of its mana matters, so none is swapped.
        self._manas: dict[tuple[Pips, Pips], Pips | None] = {}

    def advantages(self, as_reckoned: bool) -> list[Advantage]:
        """The greatest first. Other plays are told of only if they are left `as_reckoned`."""
        swaps = [*self._swaps_of_picks(), *self._swaps_of_mana()]
        found = [*self._spared(swaps), *self._earned()]
        found += self._kept(swaps) if as_reckoned and swaps else ()
        return sorted(found, key=lambda each: -each.gain)

    def _is_free(self, move: Move) -> bool:
        return (
            self.left.get(move.place, 0) > 0 < self.problem.supply.stock.get(move.place, 0)
            and move.place >> SLOT_BITS not in self.problem.spared
        )

    def _can_swap(self, used: Move, other: Move) -> bool:
        """Not for a copy, nor if a later cost takes the used object from where it went."""
        return used.place != other.place and (used.to == GONE or self.left.get(used.to, 0) > 0)

    def _swaps_of_picks(self) -> Iterator[tuple[_Contribution, _Contribution]]:
        for demand, taken in self.picked:
            if len(demand.moves) > 1 and demand.until is not Until.SUBSTITUTE:
                for other in filter(self._is_free, demand.moves):
                    for used, _ in taken:
                        if self._can_swap(used, other) and _does_as_much(demand, other, used):
                            yield (
                                _Contribution(demand.purpose, used),
                                _Contribution(demand.purpose, other),
                            )

    def _swaps_of_mana(self) -> Iterator[tuple[_Contribution, _Contribution]]:
        others = [
            _Contribution(demand.purpose, move, source.makes, source)
            for source in (self.problem.supply.sources if self.makers else ())
            if self.left.get(source.home) and source.is_plain and not source.needs_priority
            if source.life <= self.life and (demand := source.demands[0]).count == 1
            for move in demand.moves
            if move.place == source.home and self._is_free(move)
        ]
        others += [
            _Contribution(demand.purpose, move, ((move.weight, 1),))
            for demand in self.bill.demands
            if demand.until is Until.SUBSTITUTE
            for move in filter(self._is_free, demand.moves)
        ]
        for other in others:
            for used in self.makers:
                if self._can_swap(used.move, other.move) and self._mana_with(used, other):
                    yield used, other

    def _mana_with(self, used: _Contribution, other: _Contribution) -> Pips | None:
        """The mana that there is after the swap, if it pays the bill."""
        key = used.makes, other.makes
        if key not in self._manas:
            mana = summed(summed(self.mana, used.makes, -1), other.makes)
            self._manas[key] = mana if used.makes == other.makes or self._pays(mana) else None
        return self._manas[key]

    def _pays(self, mana: Pips) -> bool:
        symbols = [(mask, count, 1) for mask, count in self.bill.pips]
        return match([(mask, count, 0) for mask, count in mana], symbols) is not None

    def _cost(self, use: _Contribution) -> int:
        objective = self.terms.objective
        if use.source:
            return objective.of_source(use.source) + objective.of_move(use.purpose, use.move)
        return objective.of_pick(use.purpose, use.move)

    def _spared(self, swaps: list[tuple[_Contribution, _Contribution]]) -> Iterator[Advantage]:
        """Each object that could have paid, at a greater cost, and of which no copy did."""
        told = {move.place for _, taken in self.picked for move, _ in taken}
        told.update([use.move.place for use in self.makers])
        for used, other in swaps:
            group = self.resources.inventory.groups.get(other.move.place >> SLOT_BITS)
            if other.move.place in told or not group:
                continue
            if (gain := self._cost(other) - self._cost(used)) > 0:
                obj = group.member_other_than(self.terms.candidate.proposal.object.id)
                level = self._deciding(used, other)
                phrase = self._phrase(other, obj) if level is Level.WORTH else ""
                if level and (phrase or level is not Level.WORTH):
                    told.add(other.move.place)
                    yield Advantage(level, gain, (obj,), phrase)

    def _deciding(self, used: _Contribution, other: _Contribution) -> Level | None:
        """The level on which the other loses most."""
        ours, theirs = self._by_level(used), self._by_level(other)
        level = max(theirs, key=lambda level: theirs[level] - ours[level])
        return level if theirs[level] > ours[level] else None

    def _by_level(self, use: _Contribution) -> dict[Level, int]:
        objective, move, source = self.terms.objective, use.move, use.source
        life = move.damage + (source.life + source.damage if source else 0)
        worth = 0
        if appraiser := objective.appraiser:
            worth = appraiser.of_move(use.purpose, move)
            worth += appraiser.of_source(source) if source else 0
        return {
            Level.GIVEN_UP: move.given_up * objective.given_up,
            Level.LIFE: life * objective.life,
            Level.USEFUL: move.useful * objective.useful,
            Level.WORTH: worth * objective.worth,
            Level.VALUES: objective.values(move.place) * objective.value if objective.values else 0,
        }

    def _phrase(self, use: _Contribution, obj: GameObject) -> str:
        appraisal = self.terms.objective.appraiser
        assert isinstance(appraisal, Appraisal)
        losses = appraisal.losses(use.purpose, use.move)
        if use.source:
            losses.append(appraisal.worth.of_activation(obj, use.source.origin.ability))
        return sum(losses[1:], losses[0]).why if losses else ""

    def _kept(self, swaps: list[tuple[_Contribution, _Contribution]]) -> Iterator[Advantage]:
        """Each other play and reserve that it keeps, and that one of the swaps surely loses."""
        others, solution = self.problem.others, self.solution
        kept = {at: other for at, other in enumerate(others) if other not in solution.missed}
        risky = {(u.move, o.move): None for u, o in swaps if _may_lose_a_play(u, o)}
        if not (kept and risky) or solution.mana.left:
            return
        plays, board = other_plays_of(self.terms.candidate), self.terms.board
        for used, instead in list(risky)[:_MOST_TRIED]:
            stock = dict(self.left)
            shift(stock, used, -1)
            shift(stock, instead)
            after = remainder(while_casting(self.problem.supply), stock, (), self.life)
            for at, other in list(kept.items()):
                if not all([ruled_out(after, bill) for bill in other.bills]):
                    continue
                del kept[at]
                if at < len(plays):
                    play = plays[at].proposal
                    yield Advantage(Level.STRANDED, other.penalty, (play.object,), play=play)
                elif (reserve := self.terms.of_play.reserves[at - len(plays)]).loss.why:
                    objects = tuple(filter(None, map(board.by_id, reserve.objects)))
                    left = tuple([obj for obj in objects if self._remains(obj)])
                    yield Advantage(Level.WORTH, other.penalty, left, reserve.loss.why)
            if not kept:
                return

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
