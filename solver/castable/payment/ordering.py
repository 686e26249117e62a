"""Puts a set of activations in a workable order: two Signets cannot start each other.

Where one activation changes what another reads, the reader goes first: Gaea's Cradle before the
Altar that eats what it counts. An order that keeps to that works just as the problem reckons.
"""

from castable.budget import spend
from castable.payment.matching import Lot, match
from castable.payment.problem import (
    ANY_MANA,
    GONE,
    SLOT,
    SUBSTITUTES,
    TAPPED,
    Activation,
    Arrangement,
    Bill,
    Pips,
    Supply,
    Until,
    joined,
    shift,
    size,
    summed,
)
from castable.structs import replace

_LAST = 1 << 40


def arrange(
    supply: Supply, bill: Bill, activations: list[Activation], substitutes: Pips, left: Pips | int
) -> Arrangement | None:
    """An order, and kinds for all the mana, that pays the bill's pips and leaves `left` floating.

    `left` is the very kinds, or only how much. None means that there is no such order.
    """
    leftover = (((ANY_MANA, left),) if left else ()) if isinstance(left, int) else left
    arranger = _Arranger(supply, bill, substitutes, leftover)
    if not bill.prerequisite and arranger.needs_no_order(activations):
        return arranger.with_kinds(activations, [])
    order = arranger.dominant_order(activations)
    found = None if order is None else arranger.with_kinds(order, [])
    return found or arranger.any_order([], activations, dict(supply.stock), supply.life)


def is_sure(supply: Supply, bill: Bill, order: list[Activation] | tuple[Activation, ...]) -> bool:
    """Whether no step of the payment reads what an earlier one, or the step itself, changes."""
    changed = bill.card.moves[0].changes if bill.card and bill.card.moves else 0
    for each in order:
        changed |= each.changes()
        if each.source.needs_priority or supply.reading(each.source.reads) & changed:
            return False
    return not (bill.prerequisite or (order and supply.reading(bill.reads) & changed))


class _Arranger:
    def __init__(self, supply: Supply, bill: Bill, substitutes: Pips, leftover: Pips) -> None:
        self.supply, self.bill, self.substitutes, self.leftover = (
            supply,
            bill,
            substitutes,
            leftover,
        )

    def needs_no_order(self, activations: list[Activation]) -> bool:
        """Each takes only its own untapped object, and none changes what another reads."""
        card = self.bill.card
        reads, changes = 0, card.moves[0].changes if card and card.moves else 0
        for each in activations:
            source = each.source
            if not source.is_plain or source.life or source.needs_priority:
                return False
            if source.home & SLOT == TAPPED:
                return False
            reads |= source.reads
            changes |= each.changes()
        return not self.supply.reading(reads) & changes

    def dominant_order(self, activations: list[Activation]) -> list[Activation] | None:
        """Each as soon as it can go without harm to those still waiting. None proves nothing."""
        early = 0
        for each in filter(self._is_early, activations):
            early |= each.changes()
        waiting = sorted(activations, key=lambda each: self._urgency(each, early))
        done: list[Activation] = []
        stock, life, mana = dict(self.supply.stock), self.supply.life, size(self.supply.pool)
        while waiting:
            spend(len(waiting) + 5)
            chosen, times, least = None, 0, _LAST
            for each in waiting:
                most = self._times_now(each, stock, life, mana)
                harm = self._harm(each, most, waiting, stock, life) if most else _LAST
                if harm < least:
                    chosen, times, least = each, most, harm
                    if not harm:
                        break
            if chosen is None:
                return None
            waiting = _without(waiting, chosen, times)
            life = self._activate(chosen, times, stock, life)
            mana += times * (size(chosen.source.makes) - size(chosen.source.pips))
            done.append(replace(chosen, times=times))
        return done

    def _is_early(self, activation: Activation) -> bool:
        """It comes before the play is announced."""
        source, card = activation.source, self.bill.card
        counts_card = card and card.moves and source.reads & card.moves[0].changes
        return bool(
            source.needs_priority or counts_card or activation.meets(self.bill.prerequisite)
        )

    def _urgency(self, activation: Activation, early_changes: int) -> tuple[bool, bool, int]:
        """What must come before the play goes first, so that as little as can be goes with it."""
        source = activation.source
        early = self._is_early(activation) or self.supply.reading(source.reads) & early_changes
        gain = size(source.makes) - size(source.pips)
        return not early, bool(source.pips), -gain if source.pips else 0

    def _harm(
        self,
        activation: Activation,
        times: int,
        waiting: list[Activation],
        stock: dict[int, int],
        life: int,
    ) -> int:
        """How many of those waiting it may make worse; very many if it makes one impossible."""
        changes, harm = activation.changes(), 0
        removed: dict[int, int] = {}
        for taken in activation.picks:
            for move, count in taken:
                shift(removed, move, count * times)
        for other in waiting:
            if other is activation and times == other.times:
                continue
            source = other.source
            harm += bool(changes & self.supply.reading(source.reads))
            if source.needs and not sum(
                [stock.get(p, 0) + removed.get(p, 0) for p in source.needs]
            ):
                return _LAST - 1
            for taken in other.picks if not source.is_plain else ():
                for move, count in taken:
                    if move.to == move.place and removed.get(move.place, 0) < 0:
                        harm += stock.get(move.place, 0) + removed[move.place] < count
            if source.life and activation.source.damage:  # CR 119.4
                harm += life < sum([e.times * (e.source.life + e.source.damage) for e in waiting])
        return harm

    def _times_now(
        self, activation: Activation, stock: dict[int, int], life: int, mana: int
    ) -> int:
        """How many of its activations can be made at once, from what is there now."""
        source, times = activation.source, activation.times
        if source.pips:
            times = min(times, mana // size(source.pips))
        if source.life:  # CR 119.4
            loss = source.life + source.damage - source.gain
            if life < source.life:
                return 0
            times = min(times, (life - source.life) // loss + 1) if loss > 0 else times
        used: dict[int, int] = {}
        for demand, taken in zip(source.demands, activation.picks, strict=True):
            for move, count in taken:
                if move.to != move.place:
                    used[move.place] = used.get(move.place, 0) + count
                elif stock.get(move.place, 0) < count:
                    return 0
            if demand.until is Until.EMPTY and not self._empties(activation, stock, used):
                return 0
        for place, count in used.items():
            times = min(times, stock.get(place, 0) // count)
        if source.needs:
            there = sum([stock.get(place, 0) for place in source.needs]) - source.stays
            taken_away = sum([used.get(place, 0) for place in source.needs])
            if there + source.stays <= 0:
                return 0
            times = min(times, there // taken_away) if taken_away else times
        return max(times, 0)

    def _empties(self, activation: Activation, stock: dict[int, int], used: dict[int, int]) -> bool:
        """CR 601.2a: while the play is being cast, its own card is no longer in the hand."""
        source, card = activation.source, self.bill.card
        places = [m.place for d in source.demands if d.until is Until.EMPTY for m in d.moves]
        left = sum([stock.get(place, 0) - used.get(place, 0) for place in places])
        is_cast = card and not source.needs_priority and card.moves[0].place in places
        return left <= bool(is_cast)

    def _activate(
        self, activation: Activation, times: int, stock: dict[int, int], life: int
    ) -> int:
        """Move its objects, and return the life that is left."""
        for taken in activation.picks:
            for move, count in taken:
                shift(stock, move, count * times)
        source = activation.source
        return life - times * (source.life + source.damage - source.gain)

    def any_order(
        self, done: list[Activation], waiting: list[Activation], stock: dict[int, int], life: int
    ) -> Arrangement | None:
        """Tries every order of those that cost mana, or could make another impossible."""
        done = list(done)
        while free := next((e for e in waiting if self._is_free(e, waiting, stock, life)), None):
            waiting = _without(waiting, free, free.times)
            life = self._activate(free, free.times, stock, life)
            done.append(free)
        found = self.with_kinds(done, waiting)
        if found is None or not waiting:
            return found
        for each in waiting:
            if self._times_now(each, stock, life, _LAST):
                spend(len(done) ** 2)  # This also keeps the recursion shallow.
                after = dict(stock)
                left = self._activate(each, 1, after, life)
                order = [*done, replace(each, times=1)]
                if found := self.any_order(order, _without(waiting, each, 1), after, left):
                    return found
        return None

    def _is_free(
        self, activation: Activation, waiting: list[Activation], stock: dict[int, int], life: int
    ) -> bool:
        """It can be made now, and taking it first rules out no order."""
        source, times = activation.source, activation.times
        if source.pips or self._times_now(activation, stock, life, 0) < times:
            return False
        if source.damage and any([each.source.life for each in waiting]):
            return False
        needed = {place for each in waiting for place in each.source.needs}
        needed |= {m.place for e in waiting for t in e.picks for m, _ in t if m.to == m.place}
        moves = [move for taken in activation.picks for move, _ in taken]
        return not any([move.place in needed and move.to not in needed for move in moves])

    def with_kinds(self, done: list[Activation], waiting: list[Activation]) -> Arrangement | None:
        """Matches mana to symbols. Those waiting may all feed each other, so a failure is final."""
        mana: list[Lot] = [(mask, count, _LAST - 1) for mask, count in self.substitutes]
        mana += [(mask, count, GONE) for mask, count in self.supply.pool]
        symbols: list[Lot] = [(mask, n, _LAST) for mask, n in (*self.bill.pips, *self.leftover)]
        for at, each in enumerate((*done, *waiting)):
            made, due = (at, at) if at < len(done) else (len(done), len(done) + 1)
            for mask, count in each.source.makes:
                mana.append((mask, count * each.times, made))
            for mask, count in each.source.pips:
                symbols.append((mask, count * each.times, due))
        spend(10 + len(mana) * len(symbols) // 4)
        paid = match(mana, symbols)
        if paid is None:
            return None
        made_kinds: list[Pips] = [()] * len(mana)
        spent_kinds: list[Pips] = []
        substitutes = []
        for (wanted, _, _), lots in zip(symbols, paid, strict=True):
            kinds: Pips = ()
            for lot, count in lots.items():
                shared = mana[lot][0] & wanted
                if count and shared & SUBSTITUTES:
                    substitutes.append((mana[lot][0], wanted, count))
                elif count:
                    some = ((shared & -shared, count),)
                    made_kinds[lot] += some
                    kinds += some
            spent_kinds.append(kinds)
        own, lot = len(self.bill.pips), len(self.substitutes) + len(self.supply.pool)
        symbol = own + len(self.leftover)
        spent = joined(spent_kinds[:own])
        left = summed(joined(spent_kinds[own:symbol]), ()) if self.leftover else ()
        order = []
        for each in done:
            source = each.source
            costs = tuple(spent_kinds[symbol : symbol + len(source.pips)]) if source.pips else ()
            makes = tuple(made_kinds[lot : lot + len(source.makes)])
            order.append(Activation(source, each.picks, each.times, costs, makes))
            symbol, lot = symbol + len(costs), lot + len(makes)
        sure = is_sure(self.supply, self.bill, order)
        return Arrangement(tuple(order), spent, tuple(substitutes), left, sure)


def _without(waiting: list[Activation], activation: Activation, times: int) -> list[Activation]:
    if times == activation.times:
        return [each for each in waiting if each is not activation]
    rest = replace(activation, times=activation.times - times)
    return [rest if each is activation else each for each in waiting]
