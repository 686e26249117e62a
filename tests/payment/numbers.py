"""Payment problems in numbers: small ones by hand, and seeded ones with every kind of source."""

from random import Random

from castable.payment.objective import PLAIN_LEVELS, Level, Objective, Ranking, in_order
from castable.payment.problem import (
    FIRST_TALLY,
    FOR_GENERIC,
    GONE,
    IN_GRAVEYARD,
    SLOT_BITS,
    TAPPED,
    Bill,
    Bonus,
    Demand,
    Growth,
    Move,
    Problem,
    Purpose,
    SoftBills,
    Source,
    SourceAbility,
    Supply,
    Until,
    plain_kind,
)
from castable_models.vocabulary.mana_abilities import ManaAbility

W, U, B, R, G, C = KINDS = tuple(map(plain_kind, range(6)))
ANY = W | U | B | R | G | C
USE = Purpose(("use",))


def source(group, demands, makes, **fields):
    return Source(SourceAbility(group, ManaAbility("", (), ())), demands, makes, **fields)


def tapping(group, makes, *more, to=TAPPED, given_up=0, **fields):
    home = group << SLOT_BITS
    own = Demand((Move(home, home + to, given_up),), purpose=Purpose(("tap",), own=True))
    return source(group, (own, *more), makes, home=home, **fields)


def supply(*sources, life=20):
    """Each source is (how many, what it makes, and any other fields)."""
    made = [tapping(group, makes, **fields) for group, (_, makes, fields) in enumerate(sources)]
    return Supply(
        tuple(made), {s.home: n for s, (n, _, _) in zip(made, sources, strict=True)}, (), life
    )


def lands(count, mask, **fields):
    return count, ((mask, 1),), fields


def signet(first, second):
    return 1, ((first, 1), (second, 1)), {"pips": ((ANY, 1),)}


class Prices:
    """A worth for each move and source, fixed by a seed."""

    def __init__(self, seed):
        self.seed = seed

    def of_move(self, purpose, move):
        return Random(hash((self.seed, move.place, move.to))).choice([0, 10, 10, 10, 13, 40])

    def of_source(self, source):
        return Random(hash((self.seed, source.origin.group))).choice([0, 0, 0, 25])


class _Dealer:
    def __init__(self, seed):
        self.random = Random(seed)
        self.stock, self.sources = {}, []
        self.creatures = [self.group() for _ in range(self.random.randint(1, 3))]
        self.cards = [self.group(IN_GRAVEYARD) for _ in range(self.random.randint(0, 4))]

    def group(self, slot=0):
        place = len(self.stock) << SLOT_BITS | slot
        self.stock[place] = self.random.choice([1, 1, 1, 2, 3])
        return place

    def mask(self):
        return sum(self.random.sample(KINDS[1:], self.random.choice([1, 1, 2, 2, 5])))

    def sacrifice(self):
        moves = [
            Move(p + slot, p + IN_GRAVEYARD, 1) for p in self.creatures for slot in (0, TAPPED)
        ]
        return Demand(tuple(moves), purpose=USE)

    def tap(self, count=1, until=Until.COUNT, weight=lambda: 1):
        moves = [Move(place, place + TAPPED, weight=weight()) for place in self.creatures]
        return Demand(tuple(moves), count, until, USE)

    def exile(self, count, until=Until.COUNT, weight=lambda: 1):
        places = self.cards + [place + IN_GRAVEYARD for place in self.creatures]
        moves = [Move(p, GONE, useful=p % 3 == 0, weight=weight()) for p in places]
        return Demand(tuple(moves), count, until, USE)

    def add_source(self):
        random, home = self.random, self.group()
        group, one = home >> SLOT_BITS, ((self.mask(), 1),)
        two = random.choice([((C, 2),), ((B, 1), (G, 1)), ((self.mask(), 2),)])
        counters = home + FIRST_TALLY
        storage = Demand((Move(counters, GONE, steps=0),), 1, purpose=USE)
        kinds = [
            *[lambda: [tapping(group, one)]] * 6,
            lambda: [tapping(group, two)],
            lambda: [tapping(group, ((C, 1),)), tapping(group, one, damage=1)],
            lambda: [tapping(group, one, life=1)],
            lambda: [tapping(group, one, gain=1)],
            lambda: [tapping(group, one, to=IN_GRAVEYARD, given_up=1)],
            lambda: [tapping(group, two, pips=((ANY, 1),))],
            lambda: [tapping(group, ((C, 1),)), tapping(group, two, pips=((self.mask(), 1),))],
            lambda: [tapping(group, one, self.tap())],
            lambda: [tapping(group, two, self.sacrifice())],
            lambda: [source(group, (self.sacrifice(),), two, needs=(home, home + TAPPED))],
            lambda: [source(group, (), one, pips=((ANY, 1),), needs=(home, home + TAPPED))],
            lambda: [tapping(self.creatures[0] >> SLOT_BITS, one)],
            lambda: [tapping(group, ((B, 1),), storage, growth=Growth((0, 1), makes=((B, 1),)))],
        ]
        made = random.choice(kinds)()
        if made[0].growth:
            self.stock[home], self.stock[counters] = 1, random.randint(1, 3)
        self.sources += made

    def bill(self):
        random = self.random
        pips = {ANY: random.randint(0, 3)}
        for _ in range(random.randint(0, 2)):
            mask = random.choice([*KINDS[1:], B | G])
            pips[mask] = pips.get(mask, 0) + 1
        demands = random.choice(
            [
                *[()] * 6,
                (self.sacrifice(),),
                (self.exile(2),),
                (self.sacrifice(), self.exile(2)),
                (self.tap(3, Until.WEIGHT, lambda: random.randint(1, 3)),),
                (self.exile(3, Until.EXACT_WEIGHT, lambda: random.randint(0, 3)),),
                (self.exile(2, Until.TYPES, lambda: random.randint(1, 7)),),
                (self.exile(0, Until.SUBSTITUTE, lambda: FOR_GENERIC),),
                (self.tap(0, Until.SUBSTITUTE, lambda: FOR_GENERIC),),
            ]
        )
        if any(demand.until is Until.SUBSTITUTE for demand in demands):
            pips[ANY | FOR_GENERIC] = pips.pop(ANY) + 1
        pips = tuple((mask, count) for mask, count in pips.items() if count)
        return Bill(pips, random.choice([0, 0, 0, 2]), demands)


def dealt(seed):
    """A problem with other plays, bonuses and a worth for everything."""
    dealer = _Dealer(seed)
    random = dealer.random
    for _ in range(random.randint(2, 7)):
        dealer.add_source()
    pool = random.choice([(), (), (), ((B, 1),), ((G, 1), (C, 2))])
    have = Supply(tuple(dealer.sources), dealer.stock, pool, random.choice([2, 3, 20, 20]))
    objective = Objective(
        Ranking(in_order(*PLAIN_LEVELS[:-1], Level.WORTH, Level.STEPS)), Prices(seed)
    )
    penalties = [objective.stranded, objective.stranded, 30 * objective.worth]
    others = [
        SoftBills((dealer.bill(),), random.choice(penalties)) for _ in range(random.randint(0, 4))
    ]
    bonuses = [
        Bonus(dealer.mask(), random.randint(1, 2), 20 * objective.worth)
        for _ in range(random.choice([0, 0, 1, 3]))
    ]
    bills = tuple(dealer.bill() for _ in range(random.choice([1, 1, 1, 2])))
    return Problem(have, bills, objective, tuple(others), tuple(bonuses))
