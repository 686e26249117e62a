"""The best payment for a play, or every distinct one, under the caller's wishes."""

from collections.abc import Iterator
from itertools import permutations

import msgspec
from msgspec.structs import replace

from castable.board.context import Undecided
from castable.board.reasons import Reason
from castable.payment.problem import (
    DEFAULT_LEVELS,
    Bills,
    Level,
    OutOfWorkError,
    Problem,
    Solution,
    kinds,
    mana_type,
)
from castable.pricing.record import Record
from castable.pricing.till import Till
from castable.pricing.total import Price
from castable.proposals.proposal import Announcement, Proposal
from castable.questions.case import Case, priced, replayed
from castable.questions.detours import detours_of
from castable.questions.inquiry import Choice, Inquiry
from castable.questions.rivals import Rival, arrivals_of, rivals_of
from castable.questions.routes import Route, Routes
from castable.referee import Receipt, Table
from castable.referee.priority import survives
from castable.referee.steps import Step, TotalCost
from castable_models.position.state import YOU, GameState, Id
from castable_models.vocabulary.terms import Zone

MAX_REORDERED = 4
"""Plays to keep are tried in every order up to this many, if their costs can feed each other."""


def _first(level: Level, after: int = 1) -> tuple[Level, ...]:
    rest = [each for each in DEFAULT_LEVELS if each is not level]
    return (*rest[:after], level, *rest[after:])


OBJECTIVES = {
    "default": DEFAULT_LEVELS,
    "life": _first(Level.LIFE),
    "sources": _first(Level.WORTH),
    "flexible": _first(Level.WORTH, after=3),
    "colors": _first(Level.COLORS_MISSED),
    "values": _first(Level.WORTH),
}


class Wishes(msgspec.Struct, frozen=True):
    objective: str = "default"
    values: tuple[tuple[Id, int], ...] = ()
    keep: tuple[tuple[Rival, ...], ...] = ()
    """For each card to keep, the ways to play it."""
    spare: frozenset[Id] = frozenset()
    weigh_rivals: bool = True


NO_WISHES = Wishes()


class Deal(msgspec.Struct, frozen=True, eq=False):
    """One payment, with all that the referee needs to replay it."""

    proposal: Proposal
    price: Price
    total: TotalCost
    steps: tuple[Step, ...]
    receipt: Receipt
    score: tuple[int, ...]
    optimal: bool


def best(case: Case, choice: Choice, wishes: Wishes = NO_WISHES) -> Deal | None:
    """Raises OutOfWorkError or Undecided only if it has no payment at all to give."""
    prices = _prices(case, choice)
    deal, payable = None, False
    for problem in (
        _problems(
            case,
            case.inquiry,
            case.inquiry.till.bills(prices, case.inquiry.card(case.proposal)),
            wishes,
        )
        if prices
        else ()
    ):
        solution = case.inquiry.payer.best(problem)
        payable = payable or solution is not None
        found = solution and _checked(case, problem, solution)
        deal = found if found and (deal is None or found.score < deal.score) else deal
    detours = detours_of(case.inquiry)
    if detours is None or (deal and not _gives_up(deal)):
        return deal
    routes = case.routes(detours, choice, prices, payable)
    return _best_route(case, routes, choice, wishes, deal) if routes else deal


def every(case: Case, choice: Choice, wishes: Wishes = NO_WISHES) -> Iterator[Deal]:
    """Each minimal payment up to symmetry, best first."""
    prices = _prices(case, choice)
    inquiry, seen = case.inquiry, set()
    bills = inquiry.till.bills(prices, inquiry.card(case.proposal)) if prices else ()
    first = best(case, choice, wishes)
    if first is None:
        return
    seen.add(_outcome(first))
    yield first
    for problem in _problems(case, inquiry, bills, wishes) if bills else ():
        for solution in inquiry.payer.every(problem):
            deal = _checked(case, problem, solution)
            if deal and _outcome(deal) not in seen:
                seen.add(_outcome(deal))
                yield deal


def _outcome(deal: Deal) -> object:
    """Payments that do the same things to the same objects are one."""
    parts = [part for step in deal.steps for part in (step, *step.costs)]
    done = sorted((p.do, str(p.id), p.amount or 0) for p in parts if p.id is not None)
    return tuple(done), deal.total.mana, deal.total.others


def _gives_up(deal: Deal) -> bool:
    """Another order must move an object, so it can only beat a payment that does, or that kills."""
    receipt = deal.receipt
    return bool(
        receipt.lethal
        or receipt.sacrificed
        or receipt.discarded
        or receipt.exiled
        or receipt.returned
    )


def _prices(case: Case, choice: Choice) -> list[Price]:
    if case.against or not case.native:
        return []
    announcements = case.inquiry.announcements(case.proposal, choice)
    if isinstance(announcements, Reason):
        return []
    sure = [each for each in announcements if not each.doubts]
    return case.inquiry.prices(case.proposal, sure or announcements, choice)


def _problems(case: Case, inquiry: Inquiry, bills: Bills, wishes: Wishes) -> Iterator[Problem]:
    """The problem on this inquiry's board: one for each order of the kept plays that may matter."""
    till = inquiry.till
    arrivals = arrivals_of(bills)
    same = inquiry is case.inquiry

    def billed(rival: Rival) -> Bills:
        stale = not same or (arrivals and any(bill.demands for bill in rival.bills))
        return rival.billed(inquiry, arrivals) if stale else rival.bills

    levels = OBJECTIVES[wishes.objective]
    if till.supply.life < 10 and survives(inquiry.board):
        levels = levels[1:]
    rivals = tuple(map(billed, rivals_of(case))) if wishes.weigh_rivals else ()
    problem = Problem(till.supply, bills, levels, rivals)
    if wishes is NO_WISHES:
        yield problem
        return
    objects = [
        obj
        for id in wishes.spare
        if (obj := inquiry.board.by_id(id)) and obj.zone is not Zone.STACK
    ]
    spared = frozenset(till.inventory.group_of(obj).number for obj in objects)
    problem = replace(problem, spared=spared, worth=_worth(till, wishes))
    for keep in kept_bills(inquiry, wishes.keep, arrivals):
        yield replace(problem, keep=keep)


def kept_bills(
    inquiry: Inquiry, keep: tuple[tuple[Rival, ...], ...], arrivals: frozenset[int]
) -> Iterator[tuple[Bills, ...]]:
    """The bills of the plays to keep, in each order that could make a difference."""
    for ways in keep:
        arrivals |= arrivals_of(sum((rival.billed(inquiry, arrivals) for rival in ways), ()))
    bills = [sum((rival.billed(inquiry, arrivals) for rival in ways), ()) for ways in keep]
    feeds = any(bill.demands or bill.life for each in bills for bill in each)
    yield from permutations(bills) if feeds and len(bills) <= MAX_REORDERED else (tuple(bills),)


def _worth(till: Till, wishes: Wishes) -> dict[int, int]:
    """What it costs to use an object of each group, by the place where they start."""
    inventory = till.inventory
    if wishes.objective == "sources":
        return {group.start: 1 for group in inventory.groups.values()}
    if wishes.objective == "flexible":
        types: dict[int, set[int]] = {}
        for source in till.supply.sources:
            made = {mana_type(kind) for mask, _ in source.makes for kind in kinds(mask)}
            types.setdefault(inventory.groups[source.tag.group].start, set()).update(made)
        return {place: len(made) for place, made in types.items()}
    objects = ((till.board.by_id(id), worth) for id, worth in wishes.values)
    return {
        inventory.group_of(o).start: worth for o, worth in objects if o and o.zone is not Zone.STACK
    }


def _checked(case: Case, problem: Problem, solution: Solution) -> Deal | None:
    """The payment, unless it changes the board in a way that the referee finds fault with."""
    inquiry, bill = case.inquiry, problem.bills[solution.bill]
    record = Record(inquiry.till, bill, solution)
    receipt = record.receipt()
    moves = any(
        problem.supply.sources[firing.source] in inquiry.till.sources.moving
        for firing in solution.firings
    )
    detours = detours_of(inquiry)
    if (moves and (bill.demands or (detours and detours.readers))) or any(
        s.before for s in record.steps
    ):
        table = replayed(Table(inquiry.board), record.total, record.steps)
        if table is None:
            return None
        receipt = table.receipt
    elif receipt.lethal and survives(inquiry.board):
        receipt = replace(receipt, lethal=False)
    return Deal(
        case.proposal,
        bill.tag,
        record.total,
        record.steps,
        receipt,
        solution.score,
        solution.optimal,
    )


def _best_route(
    case: Case, routes: Routes, choice: Choice, wishes: Wishes, deal: Deal | None
) -> Deal | None:
    try:
        for route, bills in priced(routes, choice):
            used = {part.id for step in route.steps for part in (step, *step.costs)}
            if not route.steps or route.doubts or not used.isdisjoint(wishes.spare):
                continue
            for problem in _problems(case, route.paying, bills, wishes):
                spent = _spent_on(route, case.inquiry.board.state, problem, wishes)
                if deal and spent > deal.score:
                    continue
                found = _by_route(route, problem, spent)
                deal = found if found and (deal is None or found.score < deal.score) else deal
    except (OutOfWorkError, Undecided):
        if deal is None:
            raise
        return replace(deal, optimal=False)
    return deal


def _spent_on(route: Route, root: GameState, problem: Problem, wishes: Wishes) -> tuple[int, ...]:
    """What the route's own steps add to each level."""
    assert route.proposal is not None
    before, after = root.players[YOU], route.table.state.players[YOU]
    parts = [part for step in route.steps for part in (step, *step.costs) if part.id is not None]
    used = {part.id for part in parts}
    left = {e.id for e in before.hand} - {e.id for e in after.hand}
    left |= {e.id for e in before.battlefield} - {e.id for e in after.battlefield}
    worth = (
        len(used)
        if wishes.objective == "sources"
        else sum(n for id, n in wishes.values if id in used)
    )
    amounts = {
        Level.GIVEN_UP: len(left & used),
        Level.LIFE: route.table.receipt.life,
        Level.STEPS: len(route.steps),
        Level.WORTH: worth,
    }
    return tuple(amounts.get(level, 0) for level in problem.levels)


def _by_route(route: Route, problem: Problem, spent: tuple[int, ...]) -> Deal | None:
    assert route.proposal is not None
    solution = route.paying.payer.best(problem)
    if solution is None:
        return None
    bill = problem.bills[solution.bill]
    record = Record(route.paying.till, bill, solution, name_makers=False)
    table = replayed(route.table, record.total, record.steps)
    if table is None:
        return None
    receipt = table.receipt
    score = tuple(
        int(receipt.lethal) if level is Level.DYING else a + b
        for level, a, b in zip(problem.levels, spent, solution.score, strict=True)
    )
    steps = route.steps + record.steps
    return Deal(route.proposal, bill.tag, record.total, steps, receipt, score, solution.optimal)


def any_deal(case: Case, choice: Choice) -> Deal | None:
    """For when the best payment is beyond the work limit: one that leaves rivals out of account."""
    try:
        deal = best(case, choice, Wishes(weigh_rivals=False))
    except (OutOfWorkError, Undecided):
        return None
    return deal and replace(deal, optimal=False)


def listed_price(case: Case, choice: Choice) -> Price | None:
    """A total cost to show without a payment: the first that can be paid, or else the first."""
    inquiry, proposal = case.inquiry, case.proposal
    if any(reason.code in ("permission", "unpayable") for reason in case.against):
        return None
    try:
        if not case.native:
            deal = any_deal(case, choice)
            return deal and deal.price
        announcements = inquiry.announcements(proposal, choice)
        if isinstance(announcements, Reason):
            announcements = [Announcement(replace(proposal.attempt, x=choice.x))]
        prices = inquiry.prices(proposal, announcements, choice)
        payable = (p for p in prices if len(prices) > 1 and inquiry.affordable(proposal, [p]))
        return next(payable, prices[0] if prices else None)
    except (OutOfWorkError, Undecided):
        return None
