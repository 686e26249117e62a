"""What a position says of a card counts when the card is played."""

import castable


def plays(**you):
    return castable.legal_plays(castable.Position.from_dict({"you": you}))


def test_a_card_keeps_what_it_gains_as_it_is_cast():
    hand = [{"card": "Grizzly Bears", "gains": ["Convoke"]}]
    [play] = plays(battlefield=["2 Grizzly Bears"], hand=hand)
    assert play.payment.tapped == ("Grizzly Bears", "Grizzly Bears")


def test_a_chosen_creature_type_may_be_plural():
    cavern = {"card": "Cavern of Souls", "chosen": "Elves"}
    assert [play.card for play in plays(battlefield=[cavern], hand=["Llanowar Elves"])] == [
        "Llanowar Elves"
    ]


def test_the_cost_shown_without_a_payment_is_one_that_can_be_paid():
    board = ["Ashnod's Altar", "Thalia, Guardian of Thraben", "Mountain", "2 Sphere of Resistance"]
    [play] = plays(battlefield=board, hand=["Lightning Bolt"])
    assert play.to_dict(payments=False)["total_cost"] == "{2}{R}"
