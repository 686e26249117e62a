"""Verdicts by counting: Hall's condition on a relaxation, and on a restriction.

For every union of a bill's masks, there must be as much mana of those kinds as the symbols inside
it ask for. If an overestimate of the sources fails that, no payment exists. If sources that need
no particular order pass it, one does.
"""

from castable.payment.capacity import (
    Capacity,
    Layout,
    capacity,
    feeders,
    hall_sets,
    leaving_card,
    made,
    net,
    reach,
    untaps,
)
from castable.payment.matching import Lot, match
from castable.payment.problem import (
    ANY_KIND,
    GONE,
    Bill,
    Demand,
    Move,
    Pips,
    Source,
    Supply,
    Until,
    size,
    summed,
)
from castable.structs import KeyStruct
from castable_models.caching import cached
from castable_models.vocabulary.footprint import GRAVEYARD, HAND


class Requirement(KeyStruct):
    """The most mana of these kinds, and these places' objects by weight, must come to `need`."""

    kinds: int
    need: int
    places: tuple[tuple[int, int], ...] = ()

    def spare(self, have: Capacity) -> int:
        total = have.most(self.kinds) if self.kinds else 0
        for place, weight in self.places:
            total += weight * have.stock.get(place, 0)
        return total - self.need


@cached(8192)
def _of_mana(pips: Pips) -> tuple[Requirement, ...]:
    return tuple([Requirement(wanted, need) for wanted, need in hall_sets(pips)])


@cached(4096)
def card_requirement(moves: tuple[Move, ...]) -> Requirement:
    return Requirement(0, 1, tuple([(place, 1) for place in feeders(Demand(moves))]))


def requirements(layout: Layout, bill: Bill) -> tuple[Requirement, ...]:
    """What every supply with these sources has if it can pay the bill."""
    found = cost_requirements(layout, bill)
    return (card_requirement(bill.card.moves), *found) if bill.card else found


def cost_requirements(layout: Layout, bill: Bill) -> tuple[Requirement, ...]:
    """Those that are not for the card itself."""
    if not bill.demands:
        return _of_mana(bill.pips)
    found: tuple[Requirement, ...] | None = layout.memo.get(bill)
    if found is None:
        found = layout.memo[bill] = _with_demands(layout, bill)
    return found


def _with_demands(layout: Layout, bill: Bill) -> tuple[Requirement, ...]:
    if layout.cyclic or untaps(bill.demands):
        return tuple([Requirement(0, 1) for d in bill.demands if d.count and not d.moves])
    found: list[Requirement] = []
    played = {m.place for m in bill.card.moves if m.to != m.place} if bill.card else None
    substitutes: list[dict[int, Move]] = []
    for demand in bill.demands:
        if demand.until is Until.SUBSTITUTE:
            substitutes.append(feeders(demand))
        elif demand.until is Until.COUNT and demand.count:
            places = feeders(demand)
            need = demand.count + bool(played and played <= places.keys())
            found.append(Requirement(0, need, tuple([(place, 1) for place in places])))
    using_up = _using_up(bill) if bill.pips else []
    for wanted, need in hall_sets(bill.pips):
        values = layout.values(wanted)[0]
        for demand in using_up:  # The mana that its objects could have made is forgone.
            need += demand.count * min([values.get(move.place, 0) for move in demand.moves])
        extra: dict[int, int] = {}
        for places in substitutes:
            for place, move in places.items():
                if move.weight & wanted and not values.get(move.place):
                    extra[place] = extra.get(place, 0) + 1
        need += bool(played and played <= extra.keys())
        found.append(Requirement(wanted, need, tuple(extra.items()) if extra else ()))
    return tuple(found)


def _using_up(bill: Bill) -> list[Demand]:
    """The demands that take a number of objects away from where they were before the bill."""
    found = []
    filled: list[int] = []
    for demand in bill.demands:
        is_fresh = demand.until is Until.COUNT and bool(demand.moves)
        before = set(filled) if filled else ()
        for move in demand.moves:
            is_fresh = is_fresh and move.to != move.place and move.place not in before
            filled.append(move.to)
        if is_fresh:
            found.append(demand)
    return found


def ruled_out(supply: Supply, bill: Bill) -> bool:
    """True only if no payment exists."""
    have = capacity(supply)
    if have.layout.needs_priority:
        have = capacity(leaving_card(supply, bill.card))
    if bill.life and bill.life > have.most_life():  # CR 119.4
        return True
    for requirement in requirements(have.layout, bill):
        if requirement.spare(have) < 0:
            return True
    if not bill.demands or have.layout.cyclic or untaps(bill.demands):
        return False
    for demand in bill.demands:
        if demand.until is not Until.COUNT and reach(demand, supply.stock) < demand.count:
            return True
    return False


def within_reach(supply: Supply, bill: Bill) -> bool:
    """True only if a payment exists, and works as reckoned."""
    have = capacity(supply)
    layout = have.layout
    if (bill.life or layout.sure.pays_life) and supply.life < have.sure_loss + bill.life:
        return False
    if bill.prerequisite or (bill.pips and supply.reading(bill.reads) & layout.sure.changes):
        return False
    if not bill.demands and _is_at_hand(bill.card, have):
        for wanted, need in hall_sets(bill.pips):
            if have.sure(wanted) < need:
                return False
        return True
    taken = _set_aside(bill, have)
    if taken is None:
        return False
    spare = _idle_substitutes(bill, have, taken)
    for place, count in taken.items():
        for mask, each in layout.sure.makes.get(place, ()):
            spare += ((mask, -count * each),)
    for wanted, need in hall_sets(bill.pips):
        if have.sure(wanted) + made(spare, wanted) < need:
            return False
    return True


def _is_at_hand(card: Demand | None, have: Capacity) -> bool:
    """Whether the play's card, if it has one, is there and takes nothing from the sure mana."""
    if card is None:
        return True
    if not card.moves:
        return False
    move = card.moves[0]
    place = move.place
    is_free = move.to == place or place not in have.layout.sure.makes
    return is_free and have.stock.get(place, 0) >= card.count


def leaves_no_choice(supply: Supply, bill: Bill) -> bool:
    """True only if every payment uses the same objects in the same way, and nothing else helps."""
    layout = capacity(supply).layout
    if bill.demands or supply.pool or layout.gains or layout.reads or not layout.exact:
        return False
    wanted, have, last = 0, 0, 0
    for mask, _ in bill.pips:
        wanted |= mask
    homes: list[int] = []
    for source in supply.sources:
        if made(source.makes, wanted) and (objects := supply.stock.get(source.home, 0)):
            if source.home in homes:
                return False
            homes.append(source.home)
            last = size(source.makes)
            have += objects * last
    return have == size(bill.pips) or len(homes) == last == 1


def clash(have: Capacity, first: Bill, second: Bill) -> bool:
    """True only if no payment of the first bill leaves the life and the mana for the second."""
    if second.life and first.life + second.life > have.most_life():  # CR 119.4
        return True
    if first.has_substitutes() or second.has_substitutes():
        return False
    for wanted, need in hall_sets(summed(first.pips, second.pips)):
        if have.most(wanted) < need:
            return True
    return False


def within_reach_of_converters(supply: Supply, bill: Bill) -> bool:
    """The same, with Signets and filter lands that the plain sources start."""
    have = capacity(supply)
    layout = have.layout
    if layout.exact or supply.life < have.sure_loss + bill.life or bill.prerequisite:
        return False
    taken = _set_aside(bill, have)
    if taken is None or supply.reading(bill.reads) & layout.sure.changes:
        return False
    gainful: dict[int, Source] = {}
    filters = []
    for source in layout.sources:
        home = source.home
        if home != GONE and supply.stock.get(home, 0) > taken.get(home, 0):
            gain = net(source.makes, source.pips, ANY_KIND)
            if gain < 0 or not _only_converts(source, supply, layout):
                continue
            if gain and home not in layout.sure.makes:
                gainful[home] = source
            else:
                filters.append(source)
    base = list(gainful.values())
    tries = [base, *[[*base, source] for source in filters if source.home not in gainful]]
    extra = (*supply.pool, *_idle_substitutes(bill, have, taken))
    return any(chosen and _starts(chosen, have, taken, extra, bill.pips) for chosen in tries)


def _only_converts(source: Source, supply: Supply, layout: Layout) -> bool:
    """It turns mana into other mana by its own object, and neither disturbs nor is disturbed."""
    if not source.pips or len(source.demands) > 1 or source.doubles or source.growth:
        return False
    changes = source.changes | source.demands[0].moves[0].changes
    # The play's own card leaves its zone first (CR 601.2a), and its costs may take others.
    moving = layout.changes | HAND | GRAVEYARD
    disturbs = changes & layout.reads or supply.reading(source.reads) & moving
    return not (source.life or source.damage or source.needs_priority or disturbs)


def _starts(
    chosen: list[Source], have: Capacity, taken: dict[int, int], extra: Pips, pips: Pips
) -> bool:
    busy = [source.home for source in chosen]
    mana: list[Lot] = [(mask, count, 0) for mask, count in extra]
    for home, makes in have.layout.sure.makes.items():
        left = have.stock.get(home, 0) - taken.get(home, 0) - (home in busy)
        mana += [(mask, count * left, 0) for mask, count in makes if left > 0]
    if sum([n for _, n, _ in mana]) + sum([size(s.makes) - size(s.pips) for s in chosen]) < size(
        pips
    ):
        return False
    symbols: list[Lot] = [(mask, count, len(chosen) + 1) for mask, count in pips]
    for when, source in enumerate(chosen, 1):
        symbols += [(mask, count, when) for mask, count in source.pips]
        mana += [(mask, count, when) for mask, count in source.makes]
    return match(mana, symbols) is not None


def _idle_substitutes(bill: Bill, have: Capacity, taken: dict[int, int]) -> Pips:
    """Those that are no plain source, no converter, and pay no other cost."""
    if not bill.has_substitutes():
        return ()
    masks: dict[int, int] = {}
    homes = {source.home for source in have.layout.sources if len(source.demands) == 1}
    for demand in bill.demands:
        for move in demand.moves if demand.until is Until.SUBSTITUTE else ():
            if move.place not in homes:
                masks[move.place] = masks.get(move.place, 0) | move.weight
    return tuple([(mask, have.stock.get(p, 0) - taken.get(p, 0)) for p, mask in masks.items()])


def _set_aside(bill: Bill, have: Capacity) -> dict[int, int] | None:
    """The objects, by place, that meet the bill's demands and do nothing else; sources last."""
    taken: dict[int, int] = {}
    arrived: dict[int, int] = {}
    card = bill.card
    if card and card.moves and card.moves[0].to == card.moves[0].place:
        if not any([have.stock.get(move.place) for move in card.moves]):
            return None
    elif card and not _meet(card, have, taken, arrived):
        return None
    for demand in bill.demands:
        if demand.until is not Until.SUBSTITUTE and not _meet(demand, have, taken, arrived):
            return None
    return taken


def _meet(demand: Demand, have: Capacity, taken: dict[int, int], arrived: dict[int, int]) -> bool:
    got = types = 0
    moves, until = demand.moves, demand.until
    if until is Until.EXACT_WEIGHT:
        return False
    if len(moves) > 1:
        moves = tuple(sorted(moves, key=lambda move: move.place in have.layout.sure.makes))
    leaving: list[tuple[int, int]] = []
    for move in moves:
        if got >= demand.count and until is not Until.EMPTY:
            break
        place = move.place
        count = there = arrived.get(place, 0) + have.stock.get(place, 0) - taken.get(place, 0)
        if until is Until.TYPES:
            count = min(there, bool(move.weight & ~types))
        elif until is not Until.EMPTY:
            count = min(there, -((got - demand.count) // move.weight)) if move.weight > 0 else 0
        if count > 0:
            came = min(count, arrived.get(place, 0))
            arrived[place] = arrived.get(place, 0) - came
            taken[place] = taken.get(place, 0) + count - came
            types |= move.weight
            got = types.bit_count() if until is Until.TYPES else got + count * move.weight
            leaving.append((move.to, count))
    for place, count in leaving:
        arrived[place] = arrived.get(place, 0) + count
    return got >= demand.count
