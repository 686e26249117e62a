"""Where the payment problem alone is not the whole truth: orders, doubts and the referee."""

import castable
from tests.api.asking import is_illegal, paid, play, position, spell
from tests.referee.tables import custom


def test_unread_text_that_might_make_more_mana_puts_the_largest_x_in_doubt():
    odd = custom("Odd Field", "Land", "{T}: Add {R} for each flumph that you have grokked.")
    found = play(position(["2 Mountain", odd], [spell("{X}{R}")]))
    assert found.x.max == 1
    assert [(reason.code, reason.card) for reason in found.reasons] == [("unread", "Odd Field")]


def test_a_sorcery_whose_only_target_would_come_with_a_trigger_is_illegal_beside_many_creatures():
    artist = custom("Artist", "Creature — Vampire", "Whenever a creature dies, you gain 1 life.")
    herd = [custom(f"Beast {number}", "Creature — Beast") for number in range(20)]
    raising = spell("{B}", "Return target creature card from your graveyard to the battlefield.")
    assert paid(position(["Swamp", "Ashnod's Altar", *herd], [raising]))
    assert is_illegal(position(["Swamp", "Ashnod's Altar", artist, *herd], [raising]))


def test_a_discount_is_given_up_to_spend_more_colors():
    at = position(["Krark-Clan Ironworks", "Island", "Medallion"], [spell("{1}")])
    assert play(at).pay(objective="colors").tapped == ("Island",)
    assert play(at).payment.steps == ()


def test_ward_does_not_make_a_payment_need_the_referee():
    warded = custom("Warded", "Creature — Elf", "Ward {2}")
    (found,) = castable.legal_plays(position(["Forest"], [spell("{G}")], opponent=[warded]))
    assert not found._ruling.candidate.analysis.resources.supply.reads


def test_a_listed_payment_is_optimal_only_if_it_ties_with_the_first():
    at = position(["Forest", "Mountain", "Treasure"], [spell("{1}")])
    listed = [(each.sacrificed, each.optimal) for each in play(at).payments(objective="plain")]
    assert listed == [((), True), ((), True), (("Treasure",), False)]
