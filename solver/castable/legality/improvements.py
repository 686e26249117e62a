"""Whether some order of mana abilities could pay a bill with more than the problem reckons."""

from collections.abc import Callable

from castable.board.context import Undecided
from castable.legality.source_changes import SourceChanges
from castable.legality.suiting import suiting_bill
from castable.legality.what_if import WhatIfBoard
from castable.payment.fast.bounds import ruled_out
from castable.payment.problem import IN_GRAVEYARD, SLOT, Bill, Bills, Demand
from castable.structs import replace
from castable_models.vocabulary.casting import CostProhibition
from castable_models.vocabulary.continuous import ExileInstead
from castable_models.vocabulary.costs import TapSymbol, Use
from castable_models.vocabulary.terms import Zone


class Improvements:
    """What the what-if boards of one position do for bills."""

    def __init__(self, sources: SourceChanges, doubt: Undecided | None) -> None:
        """`doubt` says why there may be side effects that no source of the problem has."""
        self.sources, self.doubt = sources, doubt
        self.board, self.resources = sources.board, sources.resources
        self.singles, self.combined = sources.singles, sources.combined
        self._suited: dict[Bill, list[WhatIfBoard]] = {}

    def may_bury_more(self, bills: Bills) -> bool:
        """Whether the graveyard may come to hold more for these bills than the problem reckons."""
        is_beyond = self.doubt is not None or bool(self._indirect())
        return is_beyond and self._needs_graveyard(bills)

    def _needs_graveyard(self, bills: Bills) -> bool:
        """Whether these bills, or some source, can take cards from a graveyard."""
        demands = [demand for bill in bills for demand in bill.demands]
        demands += [d for source in self.resources.supply.sources for d in source.demands]
        digs = any([move.place & SLOT == IN_GRAVEYARD for d in demands for move in d.moves])
        return digs or any(map(_takes_from_graveyard, demands))

    def improving(self, bills: Bills) -> list[WhatIfBoard]:
        """The boards on which a source is better, or there is more to pay these bills with."""
        digs = self._needs_graveyard(bills)
        bans = (CostProhibition, ExileInstead) if digs else (CostProhibition,)
        lifting = [
            what_if
            for what_if in self.singles
            if any(
                obj.zone is Zone.BATTLEFIELD and not obj.traits.by_kind.keys().isdisjoint(bans)
                for obj, _ in what_if.moved.values()
            )
        ]
        more = lifting + (self._indirect() if digs else []) + self._suiting(bills)
        return list(dict.fromkeys([*self.sources.gains, *more]))

    def _suiting(self, bills: Bills) -> list[WhatIfBoard]:
        """The boards on which some object is better suited to one of the bills."""
        found: list[WhatIfBoard] = []
        for bill in bills:
            if bill.demands and bill not in self._suited:
                self._suited[bill] = suiting_bill(self.board, self.singles + self.combined, bill)
            found += self._suited.get(bill, ())
        return found

    def _indirect(self) -> list[WhatIfBoard]:
        return [each for each in (*self.singles, *self.combined) if each.is_indirect]

    def may_bring_in_reach(self, bills: Bills) -> bool:
        """Whether some order may pay one of the bills with more than the problem reckons."""
        improving = [] if self.lacks_objects(bills) else self.improving(bills)
        return bool(improving) and not self.out_of_reach(bills, improving)

    def lacks_objects(self, bills: Bills) -> bool:
        """True only if each bill takes more counters or permanents than any order leaves it."""
        if not self._lacks(bills, _takes_permanents):
            return False
        may_lift = bool(self.board.statics(CostProhibition) or self.doubt)
        return self._lacks(bills, _takes_counters) or not (may_lift or self._suiting(bills))

    def _lacks(self, bills: Bills, is_asked: Callable[[Demand], bool]) -> bool:
        asked = [Bill((), demands=tuple(filter(is_asked, b.demands))) for b in bills]
        supply = self.resources.supply
        return bool(bills) and all([bill.demands and ruled_out(supply, bill) for bill in asked])

    def out_of_reach(self, bills: Bills, improving: list[WhatIfBoard]) -> bool:
        """True only if no bill can be paid even with the sources at their best."""
        gone = {
            kind
            for each in improving
            for obj, _ in each.moved.values()
            for kind in obj.traits.by_kind
        }
        if CostProhibition in gone:  # It may have barred the bill itself, or any source.
            return self._lacks(bills, _takes_counters)
        supply = self.sources.hopeful_supply
        if self._suiting(bills):  # Only their mana is then known to be needed.
            bills = tuple([Bill(() if b.has_substitutes() else b.pips) for b in bills])
        if ExileInstead in gone or any([each.is_indirect for each in improving]):
            digs = any([_takes_from_graveyard(d) for s in supply.sources for d in s.demands])
            bills = tuple(
                Bill(
                    () if digs or b.has_substitutes() else b.pips,
                    demands=tuple(filter(_takes_counters, b.demands)),
                )
                for b in bills
            )
        return all([ruled_out(supply, replace(bill, life=0)) for bill in bills])


def _takes_from_graveyard(demand: Demand) -> bool:
    objects = getattr(demand.purpose.cost, "objects", None)
    return "delve" in demand.purpose.verbs or bool(objects and Zone.GRAVEYARD in objects.zones)


def _takes_counters(demand: Demand) -> bool:
    return demand.purpose.verbs in (("remove_counters",), ("player_counters",))


def _takes_permanents(demand: Demand) -> bool:
    """Whether it takes permanents or counters, to which a mana ability seldom adds."""
    cost = demand.purpose.cost
    is_in_play = isinstance(cost, Use) and cost.objects.zones == (Zone.BATTLEFIELD,)
    return is_in_play or isinstance(cost, TapSymbol) or _takes_counters(demand)
