"""A sensible greedy payer beside the solver, on spells that cost only mana and life.

It pays the scarcest coloured symbol first. For each symbol it takes floating mana, or else the
source that gives up least, hurts least and makes the fewest kinds of mana. It feeds Signets and
filter lands the same way. Like the engines that it stands for, it never takes a choice back.
"""

from collections import Counter

import castable
from benchmarks.positions import Data
from castable.legality import paying
from castable.legality.objectives import Wishes
from castable.legality.other_plays import other_plays_of
from castable.payment.capacity import made, remainder
from castable.payment.objective import PLAIN, Level
from castable.payment.problem import Bill, Pips, Source, Supply, shift, size


class Greedy:
    def __init__(self, supply: Supply) -> None:
        self.supply, self.stock = supply, dict(supply.stock)
        self.pool = [kind for kind, count in supply.pool for _ in range(count)]
        self.life_lost = 0

    def pay(self, pips: Pips, depth: int = 0) -> bool:
        def scarcity(mask: int) -> int:
            return sum(made(source.makes, mask) > 0 for source in self.supply.sources)

        owed = sorted((mask for mask, count in pips for _ in range(count)), key=scarcity)
        owed.sort(key=int.bit_count)
        return all(self._pay_one(mask, owed[at:], depth) for at, mask in enumerate(owed))

    def _pay_one(self, mask: int, owed: list[int], depth: int) -> bool:
        if not any(held & mask for held in self.pool):
            fitting = [s for s in self.supply.sources if made(s.makes, mask) and self._is_ready(s)]
            fitting.sort(key=lambda source: self._reluctance(source, owed))
            if not any(self._activate(source, depth) for source in fitting):
                return False
        self.pool.remove(min((held for held in self.pool if held & mask), key=int.bit_count))
        return True

    def _is_ready(self, source: Source) -> bool:
        present = not source.needs or any(self.stock.get(place) for place in source.needs)
        stocked = (
            sum(self.stock.get(m.place, 0) for m in d.moves) >= d.count for d in source.demands
        )
        return present and all(stocked) and source.life <= self.supply.life - self.life_lost

    def _reluctance(self, source: Source, owed: list[int]) -> tuple[int, ...]:
        moves = [demand.moves[0] for demand in source.demands]
        hurt = source.life + source.damage + sum(move.damage for move in moves)
        useful = sum(n for kinds, n in source.makes if any(kinds & mask for mask in owed))
        waste = size(source.makes) - min(useful, len(owed))
        breadth = max(kinds.bit_count() for kinds, _ in source.makes)
        return sum(m.given_up for m in moves), hurt, waste, size(source.pips), breadth, -useful

    def _activate(self, source: Source, depth: int) -> bool:
        before = dict(self.stock), list(self.pool), self.life_lost
        for demand in source.demands:
            for _ in range(demand.count):
                stocked = [move for move in demand.moves if self.stock.get(move.place, 0) > 0]
                if not stocked:
                    self.stock, self.pool, self.life_lost = before
                    return False
                shift(self.stock, stocked[0])
                self.life_lost += stocked[0].damage
        if source.pips and (depth > 2 or not self.pay(source.pips, depth + 1)):
            self.stock, self.pool, self.life_lost = before
            return False
        self.life_lost += source.life + source.damage
        self.pool += [kinds for kinds, count in source.makes for _ in range(count)]
        return True

    def left(self) -> Supply:
        pool = tuple(Counter(held & -held for held in self.pool).items())
        return remainder(self.supply, self.stock, pool, self.supply.life - self.life_lost)


def _greedily(supply: Supply, bills: tuple[Bill, ...]) -> Greedy | None:
    for bill in bills:
        payer = Greedy(supply)
        if bill.card:
            shift(payer.stock, bill.card.moves[0])
        if payer.pay(bill.pips) and (not bill.life or bill.life <= supply.life - payer.life_lost):
            payer.life_lost += bill.life
            return payer
    return None


def _compare(play: castable.Play, tally: Counter[str]) -> None:
    candidate, deal = play._ruling.candidate, play._best_payment()
    analysis = candidate.analysis
    if deal is None or any(step.before for step in deal.steps):
        return
    prices = analysis.surest_prices(candidate.proposal, play._shown().choice)
    bills = analysis.resources.bills(prices, analysis.resources.card(candidate.proposal))
    if any(bill.demands for bill in bills) or not any(bill.pips for bill in bills):
        return
    tally["spells"] += 1
    plain = paying.best(candidate, play._shown().choice, Wishes("plain"))
    assert plain
    greedy = _greedily(analysis.resources.supply, bills)
    if greedy is None:
        tally["fails to pay"] += 1
        return
    score = {Level.LIFE: deal.receipt.life, Level.STRANDED: PLAIN.split(plain.cost)[3]}
    left = greedy.left()
    stranded = sum(
        not analysis.payer.affordable(left, other_play.bills)
        for other_play in other_plays_of(candidate)
    )
    tally["loses more life"] += greedy.life_lost > score[Level.LIFE]
    tally["strands more plays"] += stranded > score[Level.STRANDED]
    tally["loses less life, by giving up more"] += greedy.life_lost < score[Level.LIFE]
    tally["strands fewer, by paying more life or cards"] += stranded < score[Level.STRANDED]


def report(positions: list[Data]) -> None:
    tally: Counter[str] = Counter({"spells": 0, "fails to pay": 0})
    for data in positions:
        for play in castable.legal_plays(castable.Position.from_dict(data)):
            if play.action == "cast" and play.verdict == "legal":
                _compare(play, tally)
    spells = tally.pop("spells")
    print(f"Of {spells} spells that the solver pays for, the greedy payer:")
    for outcome, count in tally.items():
        print(f"  {outcome}: {count} ({count / max(spells, 1):.1%})")
