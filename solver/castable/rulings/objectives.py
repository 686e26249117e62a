"""What a caller may wish of a payment, and the problems that those wishes make of its bills."""

from collections.abc import Iterator
from itertools import chain, permutations, product

import msgspec
from msgspec.structs import replace

from castable.board.board import Board
from castable.board.objects import GameObject
from castable.payment.problem import DEFAULT_LEVELS, Bills, Level, Problem, Supply, kinds, mana_type
from castable.pricing.till import Till
from castable.referee.priority import survives
from castable.rulings.case import Case
from castable.rulings.inquiry import Inquiry
from castable.rulings.rivals import Rival, arrivals_of, rivals_of
from castable_models.position.state import Id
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


def levels_of(case: Case, wishes: Wishes) -> tuple[Level, ...]:
    """They are the same along every route, so that scores compare."""
    levels = OBJECTIVES[wishes.objective]
    return levels[1:] if survives(case.inquiry.board) else levels


def problems(case: Case, inquiry: Inquiry, bills: Bills, wishes: Wishes) -> Iterator[Problem]:
    """The problem on this inquiry's board: one for each order of the kept plays that may matter."""
    till, levels = inquiry.till, levels_of(case, wishes)
    weighed = wishes.weigh_rivals and case.proposal.attempt.action != "land"  # A land is free.
    rivals = _rival_bills(case, inquiry, bills) if weighed else ()
    problem = Problem(till.supply, bills, levels, rivals)
    if wishes is NO_WISHES:
        yield problem
        return
    objects = (_off_stack(inquiry.board, id) for id in wishes.spare)
    spared = frozenset(till.inventory.group_of(obj).number for obj in objects if obj)
    problem = replace(problem, spared=spared, worth=worth_of(till, wishes))
    for keep in kept_bills(inquiry, wishes.keep, arrivals_of(bills)):
        yield replace(problem, keep=keep)


def _rival_bills(case: Case, inquiry: Inquiry, bills: Bills) -> tuple[Bills, ...]:
    rivals, arrivals = rivals_of(case), arrivals_of(bills)
    if inquiry is not case.inquiry:
        return tuple([rival.billed(inquiry, arrivals) for rival in rivals])
    return tuple(
        [r.billed(inquiry, arrivals) if arrivals and r.minds_objects() else r.bills for r in rivals]
    )


def kept_bills(
    inquiry: Inquiry, keep: tuple[tuple[Rival, ...], ...], arrivals: frozenset[int]
) -> Iterator[tuple[Bills, ...]]:
    """The bills of the plays to keep, in each order that could make a difference."""

    for rival in chain(*keep):
        arrivals |= arrivals_of(rival.billed(inquiry, arrivals))
    for bills in product(*(_by_card(inquiry, ways, arrivals) for ways in keep)):
        feeds = any(bill.demands or bill.life for each in bills for bill in each)
        yield from permutations(bills) if feeds and len(bills) <= MAX_REORDERED else (bills,)


def _by_card(inquiry: Inquiry, ways: tuple[Rival, ...], arrivals: frozenset[int]) -> list[Bills]:
    """Bills that are offered together must be for one card, not a copy in each zone."""
    found: dict[object, Bills] = {}
    for bill in chain(*(rival.billed(inquiry, arrivals) for rival in ways)):
        card = bill.card and bill.card.moves
        found[card] = (*found.get(card, ()), bill)
    return list(found.values())


def affordable_together(
    inquiry: Inquiry, plays: tuple[tuple[Rival, ...], ...], supply: Supply | None = None
) -> bool:
    """Whether one way to make each of these plays can be paid for, one after another."""
    supply = supply or inquiry.till.supply
    return any(
        inquiry.payer.best(Problem(supply, first, levels=(), keep=tuple(rest)))
        for first, *rest in kept_bills(inquiry, plays, frozenset())
    )


def _off_stack(board: Board, id: Id) -> GameObject | None:
    obj = board.by_id(id)
    return obj if obj and obj.zone is not Zone.STACK else None


def worth_of(till: Till, wishes: Wishes) -> dict[int, int]:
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
    objects = ((_off_stack(till.board, id), worth) for id, worth in wishes.values)
    return {inventory.group_of(obj).start: worth for obj, worth in objects if obj}
