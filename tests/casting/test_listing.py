"""The cache, and the work that listings share, change no proposal."""

import random

from castable.board.board import Board
from castable.casting.keys import key_of
from castable.casting.listing import propose, propose_untimed
from castable_models.position.parse import parse_position
from tests.board.layer_cards import CARDS, card, rule

RULES = [
    rule("Hush", "Your opponents can't cast creature spells."),
    rule("Rust", "Activated abilities of artifacts can't be activated."),
    rule("Rush", "You may cast creature spells as though they had flash."),
    rule("Quick", "Creature cards in your hand have flash."),
    card("Saga", "Sorcery", "Draw a card.\nEpic"),
]
OTHERS = ["Hush", "Rust", "Rush", "Quick", "Breach", "Kinship", "Meekness", "Jailer", "Again"]
PLAIN = ["Bear", "Bear", "Trick", "Relic", "Tomb", "Flames"]


def dealt(rng):
    you = {zone: rng.choices(PLAIN, k=4) for zone in ("hand", "graveyard")}
    you["battlefield"] = ["Relic", "Relic", *rng.choices(OTHERS, k=rng.randrange(2))]
    you["effects"] = rng.choice([[], [], ["Flames"], ["Saga"]])
    opponent = {"battlefield": rng.choices(OTHERS, k=rng.randrange(2))}
    step = rng.choice(["main1", "end"])
    return parse_position({"cards": CARDS + RULES, "step": step, "you": you, "opponent": opponent})


def described(proposals):
    return [
        (p.object.id, p.same_as, key_of(p), p.costs, p.attempt.subject.traits) for p in proposals
    ]


def test_listings_agree_with_the_search_that_keeps_nothing():
    listed = 0
    for seed in range(200):
        state = dealt(random.Random(seed))
        every = propose(Board(state), everything=True)
        now = [p for p in every if all(r.code in ("hidden", "unread") for r in p.reasons)]
        later = [p for p in every if all(r.code == "timing" for r in p.reasons)]
        board = Board(state)
        for _ in range(2):
            assert described(propose(board)) == described(now), seed
            assert described(propose_untimed(board)) == described(later), seed
        listed += len(later) - len(now)
    assert listed > 100
