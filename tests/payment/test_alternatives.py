"""Whatever one payment leaves the mana for, a listed payment does too."""

import random

import pytest

from castable.board.board import Board
from castable.payment.capacity import remainder
from castable.payment.encode.resources import Resources
from castable.payment.fast.alternatives import Alternatives, LaterUse
from castable.payment.problem import ANY_MANA, Bill, Problem, plain_kind, shift
from castable.payment.solve import Payer
from tests.resolving.games import custom, position

PLAIN = {
    "Dual WU": "{T}: Add {W} or {U}.",
    "Dual UB": "{T}: Add {U} or {B}.",
    "Pair": "{T}: Add {W}{U}.",
    "Dual WB": "{T}: Add {W} or {B}.",
    "White": "{T}: Add {W}.",
    "Blue": "{T}: Add {U}.",
    "Black": "{T}: Add {B}.",
    "Grey": "{T}: Add {C}.",
    "Ring": "{T}: Add {C}{C}.",
    "Any": "{T}: Add one mana of any color.",
}
OTHERS = {
    "Signet": "{1}, {T}: Add {U}{B}.",
    "Prism": "{1}, {T}: Add one mana of any color.",
    "Lotus": "{T}: Add three mana of any one color.",
    "Petal": "{T}, Sacrifice this artifact: Add one mana of any color.",
}
CARDS = [custom(text, "Artifact", name) for name, text in (PLAIN | OTHERS).items()]


def _listing(battlefield, pool=""):
    start = position(battlefield=battlefield, mana_pool=pool, cards=CARDS)
    resources = Resources(Board(start._state))
    groups, supply = resources.inventory.groups, resources.supply
    plain = [s for s in supply.sources if groups[s.origin.group].members[0].name in PLAIN]
    return Alternatives(supply, LaterUse(frozenset(plain), 0b111, lambda _: 1), 200, True)


def _left(supply, solution):
    stock = dict(supply.stock)
    for each in solution.mana.activations:
        for move, count in sum(each.picks, ()):
            shift(stock, move, count * each.times)
    return remainder(supply, stock, solution.mana.left, supply.life)


def _bill(rng):
    pips = [(plain_kind(color), rng.choice([0, 0, 1, 1, 2])) for color in range(3)]
    return Bill(tuple(pip for pip in [*pips, (ANY_MANA, rng.randint(0, 2))] if pip[1]))


def test_a_source_with_fewer_colours_goes_first():
    listing = _listing(["Grey", "Blue", "Dual WU", "Any", "Black"])
    assert len(list(listing.payments(Bill(((ANY_MANA, 1),))))) == 1
    assert len(list(listing.payments(Bill(((ANY_MANA, 2),))))) == 2


@pytest.mark.parametrize("first", range(0, 80, 40))
def test_it_keeps_each_later_bill_that_the_model_can_keep(first):
    payer, kept = Payer("cp-sat"), 0
    for seed in range(first, first + 40):
        rng = random.Random(seed)
        battlefield = rng.choices([*PLAIN], k=rng.randint(3, 6)) + rng.sample([*OTHERS], seed % 3)
        listing = _listing(battlefield, rng.choice(["", "", "{U}", "{W}{B}"]))
        supply, now, later = listing.supply, _bill(rng), _bill(rng)
        possible = payer.best(Problem(supply, (now,), keep=((later,),))) is not None
        lefts = [_left(supply, each) for each in listing.payments(now)]
        assert any(Payer().affordable(left, (later,)) for left in lefts) == possible, seed
        assert not listing.cut_short
        kept += possible
    assert 5 < kept < 38
