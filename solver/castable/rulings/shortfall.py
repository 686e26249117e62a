"""Which side of a cost cannot be paid: its mana, the rest of it, or only both together.

These are the bare codes, which are all that a verdict needs. `explaining` has the particulars.
"""

from collections.abc import Iterator

from castable.board.reasons import Reason
from castable.payment.conflicts import Part, Trial, other_parts
from castable.payment.tiers import Payer
from castable.rulings.case import Case
from castable.rulings.inquiry import Choice

NO_MANA = Reason("mana", "118.3", "You cannot make its mana.")
NO_REST = Reason("cost", "118.3", "You cannot pay all of its cost.")


def trials(case: Case, choice: Choice, payer: Payer, hopeful: bool = True) -> Iterator[Trial]:
    """One for each total cost. With `hopeful`, what fails does so whatever is hidden."""
    inquiry, proposal = case.inquiry, case.proposal
    announcements = inquiry.announcements(proposal, choice)
    if isinstance(announcements, Reason):
        return
    prices = inquiry.prices(proposal, announcements, choice, hopeful)
    supply = inquiry.till.hopeful_supply() if hopeful else inquiry.till.supply
    for bill in inquiry.bills(proposal, prices, hopeful):
        yield Trial(payer, supply, bill)


def shortfall(case: Case, choice: Choice) -> tuple[Reason, ...]:
    """For a play that cannot be paid for."""
    ways = list(trials(case, choice, case.inquiry.payer))
    if not any(way.bill.pips for way in ways):  # There is none if each would take forbidden life.
        return (NO_REST,)
    mana_fails = all(way.fails([Part(n, mask) for mask, n in way.bill.pips]) for way in ways)
    rest_fails = all(way.fails(other_parts(way.bill)) for way in ways)
    if mana_fails != rest_fails:
        return (NO_MANA,) if mana_fails else (NO_REST,)
    return (NO_MANA, NO_REST) if any(other_parts(way.bill) for way in ways) else (NO_MANA,)
