"""One total cost, cut into the parts that a player would name."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from castable.board.objects import GameObject
from castable.explain.words import deed, listed
from castable.legality.analysis import Choice
from castable.legality.candidate import Candidate
from castable.legality.shortfall import trials
from castable.payment.conflicts import BillTrial, Part, other_parts
from castable.payment.problem import (
    FOR_WATERBEND,
    SUBSTITUTES,
    Until,
    kinds,
    mana_type,
)
from castable.payment.solve import Payer
from castable.structs import replace
from castable_models.mana import MANA_TYPES, ManaCost
from castable_models.vocabulary.costs import Cost, PayLife

GENERIC, FUSSY_X = "1", "X"
_MOST_COSTS = 12


class CostParts:
    def __init__(self, candidate: Candidate, trial: BillTrial, hopeful: bool) -> None:
        self.candidate, self.trial, self.hopeful = candidate, trial, hopeful
        self.board, self.resources = candidate.analysis.board, candidate.analysis.resources
        assert trial.bill.price
        self.price = trial.bill.price
        self.symbols = self._symbols()
        """Each part that is mana, with its symbol. Generic mana comes last."""
        self.others = [part for part in other_parts(trial.bill) if self.cost_of(part)]

    def _symbols(self) -> dict[Part, str]:
        total = self.price.total
        found = {
            Part(count, self.mask_of(ManaCost(0, (symbol,)))): symbol
            for symbol, count in Counter(total.mana.symbols).items()
        }
        left = Counter(dict(self.trial.bill.pips))
        for part in found:
            left[part.mask or 0] -= part.count
        for mask, count in (+left).items():
            fussy = total.x_mana and types_in(mask) != types_in(self.mask_of(ManaCost(1)))
            found[Part(count, mask)] = FUSSY_X if fussy else GENERIC
        return dict(sorted(found.items(), key=lambda item: item[1] == GENERIC))

    def mask_of(self, symbol: ManaCost) -> int:
        """What would pay for one more such symbol: the bill has merged those that pay alike."""
        total = self.price.total
        more = self.resources.mana_kinds.pips(
            replace(total, mana=total.mana + symbol), self.hopeful
        )
        before = dict(self.trial.bill.pips)
        return next(mask for mask, count in more if count > before.get(mask, 0))

    @cached_property
    def missing(self) -> dict[Part, int]:
        """Generic mana is paid last, since any source makes up for it."""
        return self.trial.missing([*self.others, *self.symbols])

    def distance(self) -> int:
        """Roughly how many more cards it would take."""
        return sum(
            1 if part.demand and part.demand.until is Until.WEIGHT else count
            for part, count in self.missing.items()
        )

    def cost_of(self, part: Part) -> Cost | None:
        cost: Cost | None = part.demand.purpose.cost if part.demand else PayLife(part.count)
        return cost

    def text(self, part: Part) -> str:
        symbol = self.symbols.get(part)
        if symbol is None:
            return deed(self.cost_of(part) or Cost(), self.board)
        if (part.mask or 0) & FOR_WATERBEND:
            return f"waterbend {ManaCost(part.count)}"
        if symbol in (GENERIC, FUSSY_X):
            return str(ManaCost(part.count)) if symbol == GENERIC else "{X}"
        return str(ManaCost(0, (symbol,) * part.count))

    def summary(self) -> str:
        mana = [str(self.price.total.mana)] if self.symbols else []
        others = [
            f"\u201c{self.text(part)}\u201d" if part.demand else f"{part.count} life"
            for part in self.others
        ]
        return listed([*mana, *others])

    def objects(self, groups: Iterable[int]) -> list[GameObject]:
        """Their members, without a card that is being cast (CR 601.2a)."""
        known, proposal = self.resources.inventory.groups, self.candidate.proposal
        cast = proposal.object.id if proposal.attempt.action == "cast" else None
        members = (obj for n in sorted(groups) if n in known for obj in known[n].members)
        return [obj for obj in members if obj.id != cast]


def types_in(mask: int) -> str:
    """The mana types among these kinds, in WUBRGC order."""
    found = {mana_type(kind) for kind in kinds(mask & ~SUBSTITUTES)}
    return "".join(MANA_TYPES[index] for index in sorted(found))


def nearest_first(
    candidate: Candidate, choice: Choice, payer: Payer, hopeful: bool = True
) -> list[CostParts]:
    """The ways in which the cost can be locked in, or of very many those with the least mana."""
    itemised_costs = [
        CostParts(candidate, trial, hopeful)
        for trial in _cheapest(trials(candidate, choice, payer, hopeful))
    ]
    return sorted(map(_truthful, itemised_costs), key=CostParts.distance)


def _truthful(itemised: CostParts) -> CostParts:
    """CR 601.2g: with no mana in the cost, no mana ability can help to pay the rest."""
    if itemised.missing or itemised.price.total.has_mana:
        return itemised
    trial = itemised.trial
    idle = replace(trial.supply.with_only(()), pool=())
    return CostParts(itemised.candidate, BillTrial(trial.payer, idle, trial.bill), itemised.hopeful)


def _cheapest(ways: Iterable[BillTrial]) -> list[BillTrial]:
    found = list(ways)
    if len(found) > _MOST_COSTS:
        found.sort(key=lambda way: sum(count for _, count in way.bill.pips))
    return found[:_MOST_COSTS]
