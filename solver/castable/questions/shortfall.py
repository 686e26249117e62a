"""Why a cost cannot be paid: its mana, the rest of it, or only both together."""

from msgspec.structs import replace

from castable.board.reasons import Reason
from castable.payment.problem import Until
from castable.questions.case import Case
from castable.questions.inquiry import Choice


def shortfall(case: Case, choice: Choice) -> tuple[Reason, ...]:
    inquiry, proposal = case.inquiry, case.proposal
    announcements = inquiry.announcements(proposal, choice)
    if isinstance(announcements, Reason):
        return ()
    prices = inquiry.prices(proposal, announcements, choice)
    bills = inquiry.bills(proposal, prices)
    supply, payer = inquiry.till.supply, inquiry.payer
    mana = tuple(
        replace(bill, life=0, demands=tuple(d for d in bill.demands if d.until is Until.AID))
        for bill in bills
    )
    rest = tuple(replace(bill, pips=()) for bill in bills)
    mana_ok, rest_ok = payer.affordable(supply, mana), payer.affordable(supply, rest)
    cost = prices[0].shown if prices else "its cost"
    if mana_ok and rest_ok:
        return (
            Reason("mana", "601.2h", f"You can make {cost}, but not with the rest of the cost."),
            Reason(
                "cost", "118.3", "The rest of the cost needs something that the mana needs too."
            ),
        )
    found = () if mana_ok else (Reason("mana", "601.2h", f"You cannot make {cost}."),)
    return (
        found if rest_ok else (*found, Reason("cost", "118.3", "You cannot pay all of its cost."))
    )
