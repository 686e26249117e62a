"""The total cost of a play (CR 601.2f): each way in which it can be locked in."""

from collections.abc import Callable, Iterator
from itertools import product

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import covers, holds, partition, stat_of, value
from castable.board.mana import as_banned
from castable.board.objects import GameObject
from castable.board.spending import life_for_symbols
from castable.budget import spend_on_writing
from castable.casting.locking import Adjustments, LifePrices, LockedCost, is_known, locked_in
from castable.casting.picked_costs import picked_costs
from castable.casting.proposal import Announcement, Proposal
from castable.casting.symbols import Adjustment, decisions
from castable.referee.steps import TotalCost
from castable.structs import FrozenStruct, replace
from castable_models.caching import cached
from castable_models.mana import ManaCost
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.casting import AdditionalCost, CostModifier, CostProhibition
from castable_models.vocabulary.costs import (
    Cost,
    Costs,
    OneOf,
    PayMana,
    Total,
    Use,
)
from castable_models.vocabulary.mana_abilities import PayWithLife
from castable_models.vocabulary.terms import Amount, Objects, Quantity, WithId, Zone, walk

COMMANDER_TAX = 2  # CR 903.8
_UNKNOWN_AMOUNT = 99
"""Stands in for a number that nothing in the position bounds."""
_PART_WORK = 2

Repeats = tuple[tuple[str, int], ...]
Ways = tuple[tuple[Costs, Adjustments, tuple[LockedCost, ...]], ...]
"""Costs with every choice made, each with the reductions that its choices earn.

Those that are the same on every board come locked in as printed, too.
"""


class Price(FrozenStruct):
    """One total cost, with how it came about."""

    total: TotalCost
    shown: ManaCost
    """With hybrid and Phyrexian symbols as printed, unless the choice changed the sum."""
    announcement: Announcement
    base: ManaCost
    """The mana cost or alternative cost, with additional costs."""
    adjustments: tuple[Adjustment, ...] = ()
    for_life: int = 0
    repeats: Repeats = ()


def modifiers_of(board: Board, proposal: Proposal) -> list[tuple[GameObject, CostModifier]]:
    """Those that might apply, with their sources."""
    action = proposal.attempt.action
    found = [(proposal.attempt.subject, modifier) for modifier in proposal.modifiers]
    found += [
        (source, modifier)
        for source, modifier in board.statics(CostModifier)
        if modifier.plays is not None and action in modifier.plays.actions
    ]
    return found


def repeated(costs: Costs, count: int) -> Costs:
    """The costs paid so many times over (CR 702.33c), with their mana as one sum."""
    if not count:
        return ()
    mana = [cost for cost in costs if isinstance(cost, PayMana)]
    others = tuple([cost for cost in costs if not isinstance(cost, PayMana)])
    spend_on_writing(count * len(others) * _PART_WORK)
    return (*[PayMana(_multiple(cost.mana, count), cost.times) for cost in mana], *others * count)


def _multiple(mana: ManaCost, times: int) -> ManaCost:
    """Generic mana is a number, but each other symbol is written out."""
    spend_on_writing(times * len(mana.symbols) * _PART_WORK)
    return mana * times


class Pricer:
    """Where hidden facts decide, it takes the worst for the payer, or with `hopeful` the best."""

    def __init__(
        self, board: Board, first_copy: Callable[[GameObject], GameObject], hopeful: bool = False
    ) -> None:
        """`first_copy` gives the object that stands for all that are interchangeable with one."""
        self.board, self.first_copy, self.hopeful = board, first_copy, hopeful
        self.doubt: Undecided | None = None
        self._quiet = not any(
            self.board.statics(kind)
            for kind in (CostModifier, AdditionalCost, CostProhibition, PayWithLife)
        )

    def prices(
        self, proposal: Proposal, announcement: Announcement, repeats: Repeats = ()
    ) -> list[Price]:
        attempt, costs = announcement.attempt, proposal.costs + announcement.costs
        for optional in proposal.repeatable:
            costs += repeated(optional.cost, dict(repeats).get(optional.option, 0))
        adjustments: Adjustments = ()
        life_prices: LifePrices = ()
        if not self._quiet or proposal.modifiers or attempt.zone is Zone.COMMAND:
            adjustments = tuple(self._adjustments(proposal, attempt))
            costs += self._imposed(attempt)
            life_prices = tuple(life_for_symbols(self.board, YOU).items())
        x_types, found = proposal.x_rule.spend_only if proposal.x_rule else "", []
        is_printed = not (attempt.x or x_types or adjustments or life_prices)
        for parts, more, printed in _as_they_are(costs) or self._on_this_board(costs, attempt):
            changes = adjustments + more
            locked = printed if is_printed else ()
            for each in locked or locked_in(parts, attempt.x, x_types, changes, life_prices):
                for cost in each.unknown:
                    payable(cost, attempt)
                if each.takes_life and not may_pay_life(self.board, attempt):
                    continue
                total = TotalCost(
                    attempt,
                    each.mana,
                    each.others,
                    each.x_mana,
                    x_types,
                    each.waterbend,
                    each.had_x,
                    proposal.any_mana,
                    each.has_mana,
                )
                shown, base, for_life = each.shown, each.base, each.for_life
                found.append(Price(total, shown, announcement, base, changes, for_life, repeats))
        return found

    def _on_this_board(self, costs: Costs, attempt: Attempt) -> Ways:
        """Each way to decide the costs, with every amount a number."""
        context = Context(self.board, attempt.subject, attempt)
        return tuple(
            [
                (_multiplied(self._settled(parts, context)), tuple(more), ())
                for flat in choices(costs)
                for parts, more in self._reducers(flat, context)
            ]
        )

    def _applies(self, source: GameObject, ability: Ability, attempt: Attempt, good: bool) -> bool:
        context = Context(self.board, source, attempt)
        plays = getattr(ability, "plays", None)
        try:
            covered = plays is None or covers(plays, attempt, context)
            return covered and holds(ability.condition, context)
        except Undecided as doubt:
            self.doubt = doubt
            return good == self.hopeful

    def _number(self, amount: Amount, context: Context, good: bool = False) -> int:
        try:
            return max(0, value(amount, context))  # CR 107.1b
        except Undecided as doubt:
            self.doubt = doubt
            if good == self.hopeful:
                return _UNKNOWN_AMOUNT if doubt.most is None else max(0, doubt.most)
            return max(0, doubt.least or 0)

    def _imposed(self, attempt: Attempt) -> Costs:
        """Additional costs that other cards add."""
        return tuple(
            part
            for source, extra in self.board.statics(AdditionalCost)
            if extra.plays is not None and self._applies(source, extra, attempt, good=False)
            for part in self._settled(extra.cost, Context(self.board, source, attempt))
        )

    def _adjustments(self, proposal: Proposal, attempt: Attempt) -> list[Adjustment]:
        found = []
        entry = proposal.object.entry
        if attempt.action == "cast" and attempt.zone is Zone.COMMAND and entry.casts:
            found.append(Adjustment("more", ManaCost(COMMANDER_TAX * entry.casts), None))
        for source, modifier in modifiers_of(self.board, proposal):
            good = modifier.change == "less"
            if self._applies(source, modifier, attempt, good):
                times = self._number(modifier.times, Context(self.board, source, attempt), good)
                if times:
                    mana, card = modifier.mana * times, source.name
                    found.append(
                        Adjustment(
                            modifier.change, mana, card, modifier.colored_only, modifier.floor
                        )
                    )
        return found

    def _reducers(self, costs: Costs, context: Context) -> Iterator[tuple[Costs, list[Adjustment]]]:
        """CR 601.2b: what is tapped or sacrificed to reduce the cost is chosen before the sum."""
        ways = [
            self._chosen_first(cost, context)
            if isinstance(cost, Use) and cost.is_chosen_first
            else [((cost,), None)]
            for cost in costs
        ]
        for way in product(*ways):
            yield tuple([c for parts, _ in way for c in parts]), [less for _, less in way if less]

    def _chosen_first(self, cost: Use, context: Context) -> list[tuple[Costs, Adjustment | None]]:
        if cost.reduces_by or cost.reduces_each:
            return [((part,), less) for part, less in self._reductions(cost, context)]
        fitting, maybe = partition(cost.objects, context)
        if maybe or any(obj.traits.hidden for obj in fitting):
            self.doubt = Undecided("hidden", None, "an unknown card")
            if self.hopeful:
                return [((Use(cost.verb, cost.objects, cost.count),), None)]
        return [(parts, None) for parts in picked_costs(cost, fitting)]

    def _reductions(self, cost: Use, context: Context) -> Iterator[tuple[Cost, Adjustment | None]]:
        fitting, _ = partition(cost.objects, context)
        name = context.source.name
        if cost.reduces_each:
            most = len(fitting)
            if isinstance(cost.count, int | Quantity):
                most = min(most, self._number(cost.count, context))
            for count in range(most + 1):
                less = Adjustment("less", cost.reduces_each * count, name) if count else None
                yield Use(cost.verb, cost.objects, count), less
            return
        for obj in dict.fromkeys(map(self.first_copy, fitting)):
            pinned = Use(cost.verb, Objects(WithId(obj.id), cost.objects.zones))
            for mana in self._worth(obj, cost, context):
                yield pinned, Adjustment("less", mana, obj.name)
        if not fitting:
            yield Use(cost.verb, cost.objects), None

    def _worth(self, obj: GameObject, cost: Use, context: Context) -> list[ManaCost]:
        if cost.reduces_by == "mana_cost":  # CR 702.48c, 118.7e-f
            own = obj.traits.mana_cost or ManaCost()
            ways = decisions(ManaCost(own.generic, own.symbols), hybrids_too=True)
            return [way.mana for way in ways if not way.life]
        try:
            stat = stat_of("power" if cost.reduces_by == "power" else "mana_value", obj, context)
        except Undecided as doubt:
            self.doubt, stat = doubt, _UNKNOWN_AMOUNT * self.hopeful
        return [ManaCost(max(stat or 0, 0))]

    def _settled(self, costs: Costs, context: Context) -> Costs:
        """The same costs with every amount a number (CR 601.2f)."""
        settled: list[Cost] = []
        for cost in costs:
            for field in ("amount", "times", "count"):
                amount = getattr(cost, field, None)
                if isinstance(amount, Quantity):
                    cost = replace(cost, **{field: self._number(amount, context)})
                elif isinstance(amount, Total) and isinstance(amount.at_least, Quantity):
                    cost = replace(
                        cost, count=replace(amount, at_least=self._number(amount.at_least, context))
                    )
            settled.append(cost)
        return tuple(settled)


@cached(8192)
def are_constant(costs: Costs) -> bool:
    """Whether no part of them reads the board."""
    for term in walk(costs):
        is_open = isinstance(term, Use) and term.is_chosen_first
        if is_open or isinstance(term, Quantity):
            return False
    return True


@cached(8192)
def _as_they_are(costs: Costs) -> Ways:
    """Each way to decide the costs, if that is the same on every board."""
    if not are_constant(costs) or any(
        [isinstance(c, PayMana) and c.times != 1 for c in walk(costs)]
    ):
        return ()
    return tuple([(flat, (), locked_in(flat, 0, "", (), ())) for flat in choices(costs)])


def _multiplied(costs: Costs) -> Costs:
    """With the mana of each part written out as often as it is paid."""
    return tuple(
        [
            PayMana(_multiple(cost.mana, cost.times))
            if isinstance(cost, PayMana) and isinstance(cost.times, int) and cost.times != 1
            else cost
            for cost in costs
        ]
    )


def payable(cost: Cost, attempt: Attempt) -> Cost:
    """The cost, if it is of a kind that a payment can meet. No other may pass for free."""
    if not is_known(cost):
        raise Undecided("unread", attempt.subject.name, f"a cost of the kind {type(cost).__name__}")
    return cost


def choices(costs: Costs) -> list[Costs]:
    """The costs with each either-or decided, in every way (CR 601.2b)."""
    ways = [
        [flat for choice in cost.choices for flat in choices(choice)]
        if isinstance(cost, OneOf)
        else [(cost,)]
        for cost in costs
    ]
    return [sum(way, ()) for way in product(*ways)]


def may_pay_life(board: Board, attempt: Attempt) -> bool:
    for source, ban in board.statics(CostProhibition):
        attempt = as_banned(board, attempt)
        context = Context(board, source, attempt)
        if ban.life and covers(ban.plays, attempt, context) and holds(ban.condition, context):
            return False
    return True
