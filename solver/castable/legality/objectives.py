"""What a caller may wish of a payment, and the problems that those wishes make of its bills."""

from collections.abc import Iterator
from itertools import chain, permutations, product

import msgspec
from msgspec.structs import replace

from castable.board.board import Board
from castable.board.objects import GameObject
from castable.game.state_based import survives
from castable.legality.analysis import Analysis
from castable.legality.candidate import Candidate
from castable.legality.other_plays import OtherPlay, arrivals_of, other_plays_of
from castable.payment.encode.resources import Resources
from castable.payment.problem import DEFAULT_LEVELS, Bills, Level, Problem, Supply, kinds, mana_type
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
    keep: tuple[tuple[OtherPlay, ...], ...] = ()
    """For each card to keep, the ways to play it."""
    spare: frozenset[Id] = frozenset()
    weigh_other_plays: bool = True


NO_WISHES = Wishes()


def levels_of(candidate: Candidate, wishes: Wishes) -> tuple[Level, ...]:
    """They are the same along every route, so that scores compare."""
    levels = OBJECTIVES[wishes.objective]
    return levels[1:] if survives(candidate.analysis.board) else levels


def problems(
    candidate: Candidate, analysis: Analysis, bills: Bills, wishes: Wishes
) -> Iterator[Problem]:
    """The problem on this inquiry's board: one for each order of the kept plays that may matter."""
    resources, levels = analysis.resources, levels_of(candidate, wishes)
    weighed = (
        wishes.weigh_other_plays and candidate.proposal.attempt.action != "land"
    )  # A land is free.
    other_plays = _other_play_bills(candidate, analysis, bills) if weighed else ()
    problem = Problem(resources.supply, bills, levels, other_plays)
    if wishes is NO_WISHES:
        yield problem
        return
    objects = (_off_stack(analysis.board, id) for id in wishes.spare)
    spared = frozenset(resources.inventory.group_of(obj).number for obj in objects if obj)
    problem = replace(problem, spared=spared, worth=worth_of(resources, wishes))
    for keep in kept_bills(analysis, wishes.keep, arrivals_of(bills)):
        yield replace(problem, keep=keep)


def _other_play_bills(candidate: Candidate, analysis: Analysis, bills: Bills) -> tuple[Bills, ...]:
    other_plays, arrivals = other_plays_of(candidate), arrivals_of(bills)
    if analysis is not candidate.analysis:
        return tuple([other_play.billed(analysis, arrivals) for other_play in other_plays])
    return tuple(
        [
            r.billed(analysis, arrivals) if arrivals and r.minds_objects() else r.bills
            for r in other_plays
        ]
    )


def kept_bills(
    analysis: Analysis, keep: tuple[tuple[OtherPlay, ...], ...], arrivals: frozenset[int]
) -> Iterator[tuple[Bills, ...]]:
    """The bills of the plays to keep, in each order that could make a difference."""

    for other_play in chain(*keep):
        arrivals |= arrivals_of(other_play.billed(analysis, arrivals))
    for bills in product(*(_by_card(analysis, ways, arrivals) for ways in keep)):
        feeds = any(bill.demands or bill.life for each in bills for bill in each)
        yield from permutations(bills) if feeds and len(bills) <= MAX_REORDERED else (bills,)


def _by_card(
    analysis: Analysis, ways: tuple[OtherPlay, ...], arrivals: frozenset[int]
) -> list[Bills]:
    """Bills that are offered together must be for one card, not a copy in each zone."""
    found: dict[object, Bills] = {}
    for bill in chain(*(other_play.billed(analysis, arrivals) for other_play in ways)):
        card = bill.card and bill.card.moves
        found[card] = (*found.get(card, ()), bill)
    return list(found.values())


def affordable_together(
    analysis: Analysis, plays: tuple[tuple[OtherPlay, ...], ...], supply: Supply | None = None
) -> bool:
    """Whether one way to make each of these plays can be paid for, one after another."""
    supply = supply or analysis.resources.supply
    return any(
        analysis.payer.best(Problem(supply, first, levels=(), keep=tuple(rest)))
        for first, *rest in kept_bills(analysis, plays, frozenset())
    )


def _off_stack(board: Board, id: Id) -> GameObject | None:
    obj = board.by_id(id)
    return obj if obj and obj.zone is not Zone.STACK else None


def worth_of(resources: Resources, wishes: Wishes) -> dict[int, int]:
    """What it costs to use an object of each group, by the place where they start."""
    inventory = resources.inventory
    if wishes.objective == "sources":
        return {group.start: 1 for group in inventory.groups.values()}
    if wishes.objective == "flexible":
        types: dict[int, set[int]] = {}
        for source in resources.supply.sources:
            made = {mana_type(kind) for mask, _ in source.makes for kind in kinds(mask)}
            types.setdefault(inventory.groups[source.tag.group].start, set()).update(made)
        return {place: len(made) for place, made in types.items()}
    objects = ((_off_stack(resources.board, id), worth) for id, worth in wishes.values)
    return {inventory.group_of(obj).start: worth for obj, worth in objects if obj}
