"""The payment part on its own, in numbers."""

import pytest

import castable
from castable.payment.fast.matching import match
from castable.payment.problem import (
    TAPPED,
    Bill,
    Demand,
    Move,
    Problem,
    Source,
    Supply,
    plain_kind,
)
from castable.payment.solve import Payer

W, U, B, R, G, C = map(plain_kind, range(6))
ANY = W | U | B | R | G | C
ENGINES = pytest.mark.parametrize("engine", ["auto", "cp-sat"])


def supply(*sources, life=20):
    """Each source is (how many, what it makes, and any other fields)."""
    made, stock = [], {}
    for group, (count, makes, fields) in enumerate(sources):
        home = group << 8
        stock[home] = count
        made.append(Source((Demand((Move(home, home + TAPPED),)),), makes, home=home, **fields))
    return Supply(tuple(made), stock, (), life)


def lands(count, mask, **fields):
    return count, ((mask, 1),), fields


def signet(first, second):
    return 1, ((first, 1), (second, 1)), {"pips": ((ANY, 1),)}


def test_matching_gives_up_an_early_choice():
    paid = match([(G | U, 1, 0), (G, 1, 0)], [(G, 1, 1), (U, 1, 1)])
    assert [{lot for lot, n in each.items() if n} for each in paid] == [{1}, {0}]


def test_mana_cannot_pay_for_what_came_before_it():
    assert match([(G, 1, 2)], [(G, 1, 1)]) is None


@ENGINES
def test_two_signets_cannot_start_each_other(engine):
    bill = (Bill(((ANY, 1),)),)
    assert not Payer(engine).affordable(supply(signet(W, U), signet(B, R)), bill)
    assert Payer(engine).affordable(supply(signet(W, U), signet(B, R), lands(1, G)), bill)


@ENGINES
def test_a_large_cost_takes_the_painless_sources_first(engine):
    payer = Payer(engine)
    board = supply(lands(10, G, damage=1), lands(12, G | U), lands(3, U))
    solution = payer.best(Problem(board, (Bill(((U, 4), (ANY, 13))),)))
    assert solution.score == (0, 0, 2, 0, 0, 0, 17)
    assert list(payer.answered) == ["flow" if engine == "auto" else "cp-sat"]


@ENGINES
def test_sources_alike_to_the_bill_but_not_to_a_lost_other_play_are_all_usable(engine):
    masks = [W | U, W, U | G, G, W | G, U, B | R, W | U | G]
    board = supply(*(lands(1, mask) for mask in masks))
    other_plays = ((Bill(((W, 2), (U, 2))),), (Bill(((G, 3),)),))
    solution = Payer(engine).best(
        Problem(board, (Bill(((R, 1), (ANY, 7))),), other_plays=other_plays)
    )
    assert (len(solution.activations), solution.score[3]) == (8, 2)


@ENGINES
def test_spending_more_than_enough_can_keep_a_other_play(engine):
    board = supply((1, ((B, 1), (G, 1)), {}), lands(1, U), lands(1, B, damage=1))
    problem = Problem(board, (Bill(((B, 1), (ANY, 1))),), other_plays=((Bill(((B, 1), (G, 1))),),))
    assert Payer(engine).best(problem).score == (0, 0, 0, 0, 0, 1, 2)


@ENGINES
@pytest.mark.parametrize("order", [1, -1])
def test_a_land_does_not_pay_for_its_own_ability_on_a_tie(engine, order):
    text = "{T}: Add {C}.\n{1}: This land becomes a 2/2 creature until end of turn."
    vault = {"token": "Vault", "type_line": "Land", "oracle_text": text}
    position = castable.Position.from_dict({"you": {"battlefield": [vault, "Island"][::order]}})
    [play] = castable.legal_plays(position, engine=engine)
    assert play.payment.tapped == ("Island",)


@ENGINES
def test_a_spell_does_not_sacrifice_its_own_target_on_a_tie(engine):
    creatures = [{"card": "Grizzly Bears", "id": "bears"}, "Hill Giant"]
    you = {"battlefield": ["Swamp", *creatures], "hand": ["Bone Shards"]}
    [play] = castable.legal_plays(castable.Position.from_dict({"you": you}), engine=engine)
    assert play.pay(targets=["bears"]).sacrificed == ("Hill Giant",)
