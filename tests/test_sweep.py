"""A seeded sample of the sweep over every card in every zone."""

from castable_models.cards.catalog import find_card
from tests import sweep

ONCE_FAULTY = ["Scorchmark", "Triskelavus", "Geth, Thane of Contracts", "Sengir Nosferatu"]


def test_no_card_of_a_sample_breaks_the_solver(all_cards):
    cards = [find_card(name)[0] for name in ONCE_FAULTY] + sweep.shuffled(seed=2, sample=296)
    assert list(sweep.faults(cards)) == []
