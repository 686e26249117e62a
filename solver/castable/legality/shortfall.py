"""Which side of a cost cannot be paid: its mana, the rest of it, or only both together.

These are the bare codes, which are all that a verdict needs. `explaining` has the particulars.
"""

from collections.abc import Iterator

from castable.board.reasons import Reason
from castable.casting.doubts import weigh
from castable.legality.analysis import Choice
from castable.legality.candidate import Candidate
from castable.legality.order_analysis import OrderAnalysis, orders_of
from castable.payment.conflicts import BillTrial, Part, other_parts
from castable.payment.solve import Payer

NO_MANA = Reason("mana", "118.3", "You cannot make its mana.")
NO_REST = Reason("cost", "118.3", "You cannot pay all of its cost.")


def trials(
    candidate: Candidate, choice: Choice, payer: Payer, hopeful: bool = True
) -> Iterator[BillTrial]:
    """One for each total cost. With `hopeful`, what fails does so whatever is hidden."""
    analysis, proposal = candidate.analysis, candidate.proposal
    announcements = analysis.announcements(proposal, choice)
    if isinstance(announcements, Reason):
        return
    prices = analysis.prices(proposal, announcements, choice, hopeful)
    supply = analysis.resources.hopeful_supply() if hopeful else analysis.resources.supply
    for bill in analysis.bills(proposal, prices, hopeful):
        yield BillTrial(payer, supply, bill)


def shortfall(candidate: Candidate, choice: Choice) -> tuple[Reason, ...]:
    """For a play that cannot be paid for."""
    ways = list(trials(candidate, choice, candidate.analysis.payer))
    if not any(way.bill.pips for way in ways):  # There is none if each would take forbidden life.
        return (NO_REST,)
    mana_fails, rest_fails = _fail_alone(ways)
    if mana_fails != rest_fails:
        return (NO_MANA,) if mana_fails else (NO_REST,)
    return (NO_MANA, NO_REST) if any(other_parts(way.bill) for way in ways) else (NO_MANA,)


def excuses(
    candidate: Candidate, choice: Choice, reasons: tuple[Reason, ...]
) -> tuple[Reason, ...]:
    """The doubts that could overturn these reasons against it.

    Where its mana and the rest of its cost fail only together, help with either is enough.
    """
    analysis, proposal = candidate.analysis, candidate.proposal
    found = weigh(analysis.board, proposal, reasons)
    others = [reason for reason in reasons if reason not in (NO_MANA, NO_REST)]
    if found or len(others) == len(reasons):
        return found
    helped = {side: weigh(analysis.board, proposal, [*others, side]) for side in (NO_REST, NO_MANA)}
    ways = list(trials(candidate, choice, analysis.payer)) if any(helped.values()) else []
    if not _has_two_sides(ways):
        return ()
    mana_fails, rest_fails = _fail_alone(ways, orders_of(analysis))
    if (mana_fails and not helped[NO_MANA]) or (rest_fails and not helped[NO_REST]):
        return ()
    return tuple(dict.fromkeys(helped[NO_REST] + helped[NO_MANA]))


def _has_two_sides(ways: list[BillTrial]) -> bool:
    return any(way.bill.pips for way in ways) and any(other_parts(way.bill) for way in ways)


def _fail_alone(ways: list[BillTrial], orders: OrderAnalysis | None = None) -> tuple[bool, bool]:
    """Whether the mana alone is too much in every way; and whether the rest alone is.

    With `orders`, it must be so whatever an order of mana abilities gains.
    """

    def fails(way: BillTrial, parts: list[Part]) -> bool:
        portion = {part: part.count for part in parts}
        return way.fails(parts) and not (
            orders and orders.improvements.may_bring_in_reach(way.bills(portion))
        )

    mana = all(fails(way, [Part(n, mask) for mask, n in way.bill.pips]) for way in ways)
    return mana, all(fails(way, other_parts(way.bill)) for way in ways)
