"""Puts a set of activations in a workable order: two Signets cannot start each other."""

import msgspec

from castable.budget import OutOfWorkError
from castable.payment.fast.matching import Lot, match
from castable.payment.problem import AIDS, GONE, SLOT, Activation, Pips, Source, Supply, shift, size

MAX_TRIES = 600
MANY = 30
"""With more activations, as in a loop, the obvious order is tried before any search."""
_LAST = 1 << 20


class Arrangement(msgspec.Struct, frozen=True):
    activations: tuple[Activation, ...]
    spent: tuple[int, ...]
    aids: tuple[int, ...]
    """The pip that each aid pays; fewer than were given if one has nothing left to pay."""


def arrange(
    supply: Supply,
    activations: list[Activation],
    pips: Pips,
    aids: list[int],
    leftover: Pips = (),
) -> Arrangement | None:
    """An order, and kinds for all the mana, that pays `pips` and leaves `leftover` floating."""
    arranger = _Arranger(supply, pips, aids, leftover)
    quick = arranger.straight(activations) if len(activations) > MANY else None
    return quick or arranger.extend([], activations, dict(supply.stock), supply.life)


def _needs_nothing(source: Source) -> bool:
    """Nothing but its own object, as the position has it."""
    return len(source.demands) == 1 and not (source.pips or source.life or source.home & SLOT)


class _Arranger:
    def __init__(self, supply: Supply, pips: Pips, aids: list[int], leftover: Pips) -> None:
        self.supply = supply
        self.sources = supply.sources
        self.pips = pips
        self.aids = aids
        self.leftover = leftover
        self.tries = 0

    def straight(self, rest: list[Activation]) -> Arrangement | None:
        """Always the first that there is enough mana for. None proves nothing."""
        done: list[Activation] = []
        stock, life = dict(self.supply.stock), self.supply.life
        while True:
            done, rest, life = self._fire_harmless(done, rest, stock, life)
            if not rest:
                return self.extend(done, [], stock, life)
            sources = [self.sources[each.source] for each in done]
            mana = size(self.supply.pool) + sum([size(s.makes) - size(s.pips) for s in sources])
            ready = (f for f in dict.fromkeys(rest) if size(self.sources[f.source].pips) <= mana)
            activation = next((each for each in ready if self._fire(each, stock, life)), None)
            if activation is None:
                return None
            rest = list(rest)
            rest.remove(activation)
            done, life = [*done, activation], life - self._loss(activation)

    def extend(
        self, done: list[Activation], rest: list[Activation], stock: dict[int, int], life: int
    ) -> Arrangement | None:
        done, rest, life = self._fire_harmless(done, rest, stock, life)
        mana, symbols = self._lots(done, rest)
        paid = match(mana, symbols)
        if paid is None:
            return None
        if not rest:
            return self._assign(done, mana, symbols, paid)
        for activation in dict.fromkeys(rest):
            self.tries += 1
            if self.tries > MAX_TRIES:
                raise OutOfWorkError
            after = dict(stock)
            if self._fire(activation, after, life):
                others = list(rest)
                others.remove(activation)
                found = self.extend(
                    [*done, activation], others, after, life - self._loss(activation)
                )
                if found:
                    return found
        return None

    def _loss(self, activation: Activation) -> int:
        source = self.sources[activation.source]
        return source.life + source.damage - source.gain

    def _fire(self, activation: Activation, stock: dict[int, int], life: int) -> bool:
        """Move its objects, if it can be activated now."""
        source = self.sources[activation.source]
        if source.life and source.life > life:  # CR 119.4
            return False
        if source.needs and not any(stock.get(place) for place in source.needs):
            return False
        moves = [move for picked in activation.picks for move in picked]
        places = [move.place for move in moves]
        if any(stock.get(place, 0) < places.count(place) for place in places):
            return False
        if source.stays and not any(stock.get(p, 0) > places.count(p) for p in source.needs):
            return False
        for move in moves:
            shift(stock, move)
        return True

    def _fire_harmless(
        self, done: list[Activation], rest: list[Activation], stock: dict[int, int], life: int
    ) -> tuple[list[Activation], list[Activation], int]:
        """Activate all that cost no mana and take nothing that a later one needs to be there."""
        if not done and all([_needs_nothing(self.sources[each.source]) for each in rest]):
            return rest, [], life
        needed: set[int] = set()
        to_pay = to_lose = 0
        for activation in rest:
            source = self.sources[activation.source]
            needed.update(source.needs)
            needed.update(m.place for picked in activation.picks for m in picked if m.to == m.place)
            to_pay += source.life
            to_lose += source.damage
        tight = to_pay > 0 and life < to_pay + to_lose
        done = list(done)
        while True:
            waiting = []
            for activation in rest:
                source = self.sources[activation.source]
                moves = [move for picked in activation.picks for move in picked]
                risky = source.pips or (tight and source.damage) or source.stays
                if risky or any(m.place in needed and m.to not in needed for m in moves):
                    waiting.append(activation)
                elif self._fire(activation, stock, life):
                    done.append(activation)
                    life -= self._loss(activation)
                else:
                    waiting.append(activation)
            if len(waiting) == len(rest) or not waiting:
                return done, waiting, life
            rest = waiting

    def _lots(self, done: list[Activation], rest: list[Activation]) -> tuple[list[Lot], list[Lot]]:
        """Those not yet placed may all feed each other, so a failure here is final."""
        mana = [(mask, 1, _LAST - 1) for mask in self.aids]
        mana += [(mask, count, GONE) for mask, count in self.supply.pool]
        symbols = [(mask, count, _LAST) for mask, count in (*self.pips, *self.leftover)]
        for when, activation in enumerate(done):
            source = self.sources[activation.source]
            mana += [(mask, count, when) for mask, count in source.makes]
            symbols += [(mask, count, when) for mask, count in source.pips]
        for activation in rest:
            source = self.sources[activation.source]
            mana += [(mask, count, len(done)) for mask, count in source.makes]
            symbols += [(mask, count, len(done) + 1) for mask, count in source.pips]
        return mana, symbols

    def _assign(
        self,
        done: list[Activation],
        mana: list[Lot],
        symbols: list[Lot],
        paid: list[dict[int, int]],
    ) -> Arrangement:
        made: dict[int, list[int]] = {}
        spent: dict[int, list[int]] = {}
        aids: dict[int, int] = {}
        unspent = [count for _, count, _ in mana]
        for index, (wanted, _, due) in enumerate(symbols):
            for lot, count in paid[index].items():
                mask, _, when = mana[lot]
                unspent[lot] -= count
                if mask & AIDS:
                    if count:
                        aids[lot] = index
                    continue
                kind = mask & wanted & -(mask & wanted)
                made.setdefault(when, []).extend([kind] * count)
                if due != _LAST or index < len(self.pips):
                    spent.setdefault(due, []).extend([kind] * count)
        for (mask, _, when), count in zip(mana, unspent, strict=True):
            made.setdefault(when, []).extend([mask & -mask] * count)
        activations = tuple(
            Activation(
                f.source, f.picks, tuple(spent.get(when, ())), tuple(sorted(made.get(when, ())))
            )
            for when, f in enumerate(done)
        )
        return Arrangement(
            activations, tuple(spent.get(_LAST, ())), tuple(aids[lot] for lot in sorted(aids))
        )
