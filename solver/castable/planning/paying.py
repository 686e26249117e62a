"""One board's payments as steps, and the state that each leaves."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from castable.board.board import Board
from castable.board.context import Attempt
from castable.board.objects import GameObject
from castable.budget import Budget, OutOfWorkError, spend
from castable.casting.proposal import Announcement, Proposal
from castable.casting.total_cost import Price
from castable.game.snapshot import Snapshot
from castable.game.state_based import survives
from castable.payment.capacity import capacity, changes_of
from castable.payment.encode.record import Record
from castable.payment.encode.resources import Resources
from castable.payment.fast.alternatives import Alternatives, LaterUse
from castable.payment.fast.bounds import ruled_out
from castable.payment.problem import (
    FIRST_KIND,
    SLOT,
    SLOT_BITS,
    TYPES,
    Bill,
    Problem,
    Solution,
    Source,
    Supply,
    Until,
    size,
)
from castable.payment.solve import Payer
from castable.planning.profile import engine_parts, profile_of
from castable.planning.survey import LineSurvey
from castable.referee import Referee
from castable.referee.steps import Step, TotalCost
from castable_models.errors import IllegalPlayError
from castable_models.mana import MANA_TYPES, ManaCost, type_bits
from castable_models.oracle.facts import has_rider
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.casting import Activated
from castable_models.vocabulary.costs import Use, Verb
from castable_models.vocabulary.footprint import (
    COUNTERS,
    MANA_RULES,
    NEW_USES,
    PLAY_RULES,
    THEIR_LIFE,
    TRAITS,
    footprint,
)
from castable_models.vocabulary.mana_abilities import ManaAbility, SpendOnly
from castable_models.vocabulary.terms import THIS, Zone

_WANTED, _ENGINE, _USEFUL = 100, 10, 1


class BoardPayments:
    """What you have to pay with on one board."""

    def __init__(
        self, board: Board, survey: LineSurvey, breadth: int, apart: frozenset[Id]
    ) -> None:
        """No copy stands in for the objects that are `apart`: they are the play's targets."""
        self.board, self.survey, self.breadth, self.apart = board, survey, breadth, apart
        by_source = survey.has(SpendOnly) or survey.has_riders
        self.resources = resources = Resources(board, apart=apart, by_source=by_source)
        self.payer = Payer()
        self.left_out = [each for each in resources.supply.sources if _is_left_out(each)]

    @cached_property
    def alternatives(self) -> Alternatives:
        survey, supply = self.survey, _one_by_one(self.resources.supply)
        homes = Counter([source.home for source in supply.sources])
        alike = [s for s in supply.sources if homes[s.home] == 1 and self._is_only_mana(s)]
        types = type_bits("".join(letter for letter in MANA_TYPES if letter in survey.colors))
        later = LaterUse(frozenset(alike), types, self._worth, survey.sources_differ)
        return Alternatives(supply, later, self.breadth, not survives(self.board))

    def _members(self, source: Source) -> list[GameObject]:
        return self.resources.inventory.groups[source.origin.group].members

    def _is_only_mana(self, source: Source) -> bool:
        """Whether to have it unused is just the same as to have its mana."""
        survey, obj = self.survey, self._members(source)[0]
        if survey.sources_differ or not source.is_plain or obj.id in self.apart:
            return False
        if source.life or source.damage or source.gain or Activated in obj.traits.by_kind:
            return False
        mixed = size(source.makes) > 1 and any(mask & mask - 1 for mask, _ in source.makes)
        restricted = any(mask >> FIRST_KIND + 2 * TYPES for mask, _ in source.makes)
        stays = _taps_itself(source) or (obj.entry.token and not survey.minds_tokens)
        steady = footprint(obj.traits.of(ManaAbility)).is_steady
        return stays and steady and not (mixed or restricted)

    def _worth(self, place: int) -> int:
        group = self.resources.inventory.groups.get(place >> SLOT_BITS)
        card = group.members[0].entry.card if group else None
        if group is None or group.members[0].zone is not Zone.GRAVEYARD:
            return _WANTED if card in self.survey.wanted else _USEFUL + (not place & SLOT)
        if card is None or (self.survey.is_blank(card) and group.members[0].controller == YOU):
            return 0
        profile = profile_of(card)
        worth = _USEFUL + _ENGINE * engine_parts(card)
        worth += _WANTED * (card in self.survey.wanted)
        return 1 + worth * _ENGINE // (len(group.members) + profile.least)

    def records(
        self, proposal: Proposal, prices: list[Price]
    ) -> Iterator[tuple[Price, Record, int]]:
        """Each payment, with how much mana it spends on the play itself."""
        resources = self.resources
        bills = resources.bills(prices, resources.card(proposal))
        for bill in bills:
            for solution in self._solutions(bill):
                assert bill.price
                named = bool(resources.mana_kinds.labels) or "S" in bill.price.total.mana.symbols
                record = Record(resources, bill, solution, named)
                yield bill.price, record, size(solution.mana.spent)

    def _solutions(self, bill: Bill) -> Iterator[Solution]:
        """Under `cp-sat` the model says whether it can be paid, and gives the first way."""
        if self.payer.engine == "auto":
            if not ruled_out(self.resources.supply, bill):
                yield from self.alternatives.payments(bill)
            return
        listed = self.alternatives
        problem = Problem(
            listed.supply, (bill,), listed.objective, must_survive=listed.must_survive
        )
        try:
            with Budget():
                best = self.payer.best(problem)
        except OutOfWorkError:
            listed.cut_short = True
            return
        if best is None:
            return
        yield best
        yield from listed.payments(bill)

    def paid(
        self, proposal: Proposal, total: TotalCost, steps: tuple[Step, ...]
    ) -> Snapshot | None:
        """What the steps leave; None if the referee refuses them."""
        try:
            referee = Referee(self.board, [proposal.object.id]).pay(total, steps)
        except IllegalPlayError:
            return None
        return referee.snapshot

    def activations(self, ids: frozenset[Id] | None) -> Iterator[tuple[Step, ...]]:
        """Mana abilities of these objects; by default, those worth a step of their own."""
        resources = self.resources
        for source in self.alternatives.supply.sources:
            members = self._members(source)
            if self._stands_alone(source) if ids is None else any(obj.id in ids for obj in members):
                nothing = TotalCost(
                    Attempt("activate", members[0], members[0].zone), ManaCost(), has_mana=False
                )
                bill = Bill(
                    (), price=Price(nothing, ManaCost(), Announcement(nothing.attempt), ManaCost())
                )
                for solution in self.alternatives.activations(source):
                    yield Record(resources, bill, solution).steps
        left_out = frozenset(obj.id for source in self.left_out for obj in self._members(source))
        if left_out and ids is None:
            for step, _ in Referee(self.board).moves(before=True, only=left_out):
                named = set(step.mana or "") & set(self.survey.colors)
                if (
                    named
                    or not set(self.survey.colors) & set("WUBRG")
                    or "{C}" in (step.mana or "")
                ):
                    yield (step,)

    def _stands_alone(self, source: Source) -> bool:
        """Whether activating it does something, or its mana may not be there later."""
        survey, obj = self.survey, self._members(source)[0]
        if (
            survey.spoils_sources
            or source.origin not in self.alternatives.searched
            or not footprint(source.origin.ability).is_steady
        ):
            return True
        changes = footprint(source.origin.ability).changes
        is_felt = source.life or source.damage or source.gain or changes & THEIR_LIFE
        if is_felt and (survey.minds_life or survey.tallies or survey.minds_speed):
            return True
        if "energy_spent" in survey.tallies and changes & COUNTERS:
            return True
        if any([each.pips or each.doubles for each in self.left_out]):  # It needs mana in the pool.
            return True
        if survey.watched & {"tap", "mana"} or has_rider(source.origin.ability.text):
            return True
        if changes & COUNTERS and changes & NEW_USES:  # CR 704.5f: its creature may die.
            return True
        if _taps_itself(source):
            return False
        if changes_of(source) & (MANA_RULES | PLAY_RULES | TRAITS):  # It may end an effect.
            return True
        is_card = not obj.entry.token or len(source.demands) > 1
        takes = [cost for cost in source.origin.ability.cost if isinstance(cost, Use)]
        fodder = any(use.verb is Verb.SACRIFICE and use.objects.filter != THIS for use in takes)
        if (fodder and survey.takes_permanents) or (takes and self._takes_commander(source)):
            return True
        return bool(takes) and (
            survey.minds_leaving or (is_card and (survey.minds_graveyard or survey.minds_hand))
        )

    def _takes_commander(self, source: Source) -> bool:
        """If so, that may then be cast from the command zone (CR 903.9)."""
        groups = self.resources.inventory.groups
        taken = [groups.get(m.place >> SLOT_BITS) for d in source.demands for m in d.moves]
        return any(group and group.members[0].entry.commander for group in taken)


def _taps_itself(source: Source) -> bool:
    return len(source.demands) == 1 and source.demands[0].moves[0].to == source.home + 1 > 0


def _is_left_out(source: Source) -> bool:
    """Whether only the referee can say what it takes and makes, in a step of its own."""
    uncounted = any([demand.until is not Until.COUNT for demand in source.demands])
    return source.needs_priority or source.doubles or uncounted


def _one_by_one(supply: Supply) -> Supply:
    """With a source for each value of a mana ability's X that its objects allow."""
    sources = []
    for source in supply.sources:
        for more in range(len(supply.stock) + sum(supply.stock.values()) if source.growth else 1):
            each = source.raised(more)
            if _is_left_out(each) or (more and not capacity(supply).most_activations(each)):
                break
            spend(10)
            sources.append(each)
    return supply.with_only(tuple(sources))


def activated(board: Board, steps: tuple[Step, ...]) -> Referee:
    """Mana abilities on their own. Raises IllegalPlayError unless the referee allows them."""
    referee = Referee(board)
    for step in steps:
        referee = referee.activate(step)
    return referee
