"""The single things that the search can do to get mana, each with its objects chosen."""

from itertools import combinations_with_replacement, product
from math import comb, prod

from castable.budget import spend
from castable.payment.capacity import ENDLESS, at_hand, capacity, reach, untaps, within
from castable.payment.fast.stranding import LARGEST
from castable.payment.objective import NEVER, Objective
from castable.payment.problem import (
    GONE,
    Activation,
    Bill,
    Demand,
    Move,
    Picks,
    Pips,
    Source,
    Supply,
    Taken,
    Until,
    size,
)
from castable.structs import MutableStruct

_FRACTION_BITS = 32
_WAYS = 120
"""A source with more ways to be activated than this is no longer plain enough to search."""


class Option:
    """One activation with its objects chosen, or one object used in place of mana."""

    def __init__(self, moves: Taken, cost: int, makes: Pips, pips: Pips, most: int) -> None:
        self.moves, self.cost, self.makes, self.pips, self.most = moves, cost, makes, pips, most
        self.net = size(makes) - size(pips) if pips else size(makes)
        self.unit_cost = cost << _FRACTION_BITS
        """For each mana gained, as a fixed-point number."""
        if self.net > 1:
            self.unit_cost //= self.net
        self.activation: Activation | None = None
        self.loss = 0
        """Of life, less any gained."""
        self.demand = GONE
        """For a substitute: the index of its demand."""


class Options(MutableStruct):
    found: list[Option]
    unsearched: int = NEVER
    """The least that it costs to use a source that has no options here."""


def gives_up(source: Source) -> bool:
    """Whether every activation gives up a card or a permanent."""
    for demand in source.demands:
        if demand.count and all([move.given_up for move in demand.moves]):
            return True
    return False


def options_of(supply: Supply, objective: Objective, giving_up: bool) -> Options:
    """Those of the sources that give something up, or of the others."""
    memo = capacity(supply).memo
    options: Options | None = memo.get((objective, giving_up))
    if options is None:
        options = Options([])
        for source in supply.sources:
            if gives_up(source) == giving_up:
                _add(options, source, supply, objective)
        memo[objective, giving_up] = options
    return options


def _add(options: Options, source: Source, supply: Supply, objective: Objective) -> None:
    if source.is_plain and not untaps(source.demands) and size(source.makes) < LARGEST:
        if most := supply.stock.get(source.home):
            picks: Picks = (((source.demands[0].moves[0], 1),),)
            options.found.append(_option(source, picks, most, objective))
        return
    usable = at_hand(source, supply)
    if usable is None:
        return
    ways = _ways(usable, supply)
    if ways is None:
        least = objective.step + objective.given_up * gives_up(source)
        options.unsearched = min(options.unsearched, least)
        return
    most = capacity(supply).most_activations(usable)
    spend(5 * len(ways))
    for more, picks in ways:
        options.found.append(_option(source.raised(more), picks, most, objective))


def _option(source: Source, picks: Picks, most: int, objective: Objective) -> Option:
    cost, loss = objective.of_source(source), source.life + source.damage - source.gain
    moves: Taken = ()
    for demand, taken in zip(source.demands, picks, strict=True):
        moves += taken
        for move, count in taken:
            cost += count * objective.of_move(demand.purpose, move)
            loss += count * move.damage
    option = Option(moves, cost, source.makes, source.pips, most)
    option.activation, option.loss = Activation(source, picks), loss
    return option


def _ways(source: Source, supply: Supply) -> list[tuple[int, Picks]] | None:
    """Each amount by which its X is raised, with each choice of objects; None if there are many."""
    have = capacity(supply)
    if source.doubles or untaps(source.demands) or size(source.makes) >= LARGEST:
        return None
    one_for_one = size(source.pips) == 1 == size(source.makes) and not source.gain
    if source.pips and not one_for_one and have.most_activations(source) >= ENDLESS:
        return None
    found: list[tuple[int, Picks]] = []
    for more in range(_WAYS + 1 if source.growth else 1):
        demands = source.raised(more).demands
        if any([reach(demand, supply.stock) < demand.count for demand in demands]):
            break
        each = [_choices(demand, source, supply) for demand in demands]
        choices = [ways for ways in each if ways is not None]
        if len(choices) < len(each) or len(found) + prod(map(len, choices)) > _WAYS:
            return None
        found += [(more, picks) for picks in product(*choices)]
    return found


def _choices(demand: Demand, source: Source, supply: Supply) -> list[Taken] | None:
    moves, stock = demand.moves, supply.stock
    if demand.until is Until.EMPTY:
        places = {move.place for move in moves}
        demands = [d for s in supply.sources for d in s.demands if d.until is not Until.EMPTY]
        taken = any([m.place in places or m.to in places for d in demands for m in d.moves])
        if taken or not source.needs_priority:
            return None
        everything = tuple([(move, stock[move.place]) for move in moves if stock.get(move.place)])
        return list(dict.fromkeys([everything, ()]))  # A second one finds nothing left.
    if len(moves) == 1 and demand.until is Until.COUNT:
        return [((moves[0], demand.count),)]
    if demand.until is not Until.COUNT or comb(len(moves) + demand.count - 1, demand.count) > _WAYS:
        return None
    found: list[Taken] = []
    for way in combinations_with_replacement(moves, demand.count):
        counts: dict[Move, int] = {}
        for move in way:
            counts[move] = counts.get(move, 0) + 1
        if all([count <= within(stock, move.place) for move, count in counts.items()]):
            found.append(tuple(counts.items()))
    return found


def is_prerequisite(option: Option, bill: Bill) -> bool:
    """Whether it brings the bill's price about."""
    needed = bill.prerequisite
    return bool(needed and option.activation and option.activation.meets(needed))


def substitutes_of(supply: Supply, bill: Bill, objective: Objective) -> list[Option]:
    """An option for each object that could convoke, delve or the like."""
    found = []
    for index, demand in enumerate(bill.demands):
        for move in demand.moves if demand.until is Until.SUBSTITUTE else ():
            cost, most = objective.of_pick(demand.purpose, move), within(supply.stock, move.place)
            option = Option(((move, 1),), cost, ((move.weight, 1),), (), most)
            option.loss, option.demand = move.damage, index
            found.append(option)
    return found


def startable(options: list[Option], pool: Pips) -> list[Option]:
    """Without those whose mana cost asks for kinds that only they themselves could make."""
    waiting = [option for option in options if option.pips]
    if not waiting:
        return options
    kinds = 0
    for mask, _ in pool:
        kinds |= mask
    started = [option for option in options if not option.pips]
    while waiting:
        for option in started:
            for mask, _ in option.makes:
                kinds |= mask
        started = [each for each in waiting if all([mask & kinds for mask, _ in each.pips])]
        if not started:
            break
        spend(len(waiting) * (1 + len(started) // 20))
        waiting = [each for each in waiting if each not in started]
    return [option for option in options if option not in waiting] if waiting else options
