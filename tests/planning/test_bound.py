"""The bound that proves that there is no line."""

import random
from itertools import islice

import pytest

import castable
from castable.board.board import Board
from castable.planning.bounds import rules_out
from castable.planning.wanted import Wanted
from tests.planning import every_line
from tests.resolving.games import custom, position

SPELL = custom("", "Creature", "Ox", cost="{2}{U}")


def is_ruled_out(text, type_line="Instant", cost="{R}", **zones):
    """For the Ox, with two Mountains and a card of this text in hand."""
    cards = [SPELL, custom(text, type_line, cost=cost)]
    zones = {"battlefield": ["2 Mountain"], "library": ["Island", "Island"], **zones}
    start = position(hand=["Ox", "Test Card"], cards=cards, library_size=2, **zones)._state
    return rules_out(Board(start), start, [Wanted(start.players[0].hand[0].card)])


@pytest.mark.parametrize(
    "text",
    [
        "Add {R}{R}{R}.",
        "Add {U}.",
        "Untap all lands you control.",
        "Create a Treasure token.",
        "Search your library for a basic land card, put it onto the battlefield, then shuffle.",
        "Test Card deals 2 damage divided as you choose among one or two targets.",
        "Each opponent draws a card.",
    ],
)
def test_too_little_mana_or_no_colour_is_proved_at_once(text):
    assert is_ruled_out(text)


@pytest.mark.parametrize(
    "text",
    [
        "Add {U}{U}.",
        "Create two Treasure tokens.",
        "Draw a card.\nAdd {R}.",
        "Search your library for up to two basic land cards, put them onto the battlefield, "
        "then shuffle.",
        "Put target land card from a graveyard onto the battlefield under your control.",
        "Frobnicate target land.",
    ],
)
def test_what_could_pay_is_not_ruled_out(text):
    assert not is_ruled_out(text)


def test_what_could_be_taken_from_an_opponent_counts():
    text, cost = "Gain control of target land until end of turn.", "{0}"
    assert is_ruled_out(text, cost=cost, opponent={"battlefield": ["Swamp"]})
    assert not is_ruled_out(text, cost=cost, opponent={"battlefield": ["Island"]})


def test_a_spell_with_flashback_gives_twice():
    assert is_ruled_out("Add {U}.")
    assert not is_ruled_out(
        "Create a Treasure token.\nFlashback {0}", cost="{0}", battlefield=["Swamp"]
    )


@pytest.mark.parametrize(
    ("hand", "theirs", "lands", "found"),
    [
        (["Counterspell", "Counterspell"], [], "6 Island", False),
        (["Counterspell", "Opt"], [], "2 Island", False),
        (["Counterspell", "Opt"], [], "3 Island", True),
        (["Doom Blade"], ["Scathe Zombies"], "2 Swamp", False),
        (["Doom Blade"], ["Hill Giant"], "2 Swamp", True),
    ],
)
def test_a_spell_needs_a_target_that_a_line_could_give_it(hand, theirs, lands, found):
    start = position(
        hand=hand,
        battlefield=[lands],
        library=["Plains"],
        library_size=1,
        lands_played=1,
        opponent={"battlefield": theirs},
    )
    state = start._state
    wanted = Wanted(state.players[0].hand[0].card)
    assert rules_out(Board(state), state, [wanted]) is not found
    assert castable.plan(start, hand[0]).found is found


def test_a_signet_may_pay_for_the_play_that_comes_first():
    start = position(
        battlefield=["2 Mountain", "Dimir Signet"],
        hand=["Opt"],
        library=["Dark Ritual"],
        library_size=1,
    )
    assert [step.card for step in castable.plan(start, "Dark Ritual").line if step.key] == [
        "Opt",
        "Dark Ritual",
    ]


def test_a_card_that_cannot_be_paid_for_gives_nothing():
    assert is_ruled_out("Add {U}{U}{U}{U}{U}.", cost="{G}")
    assert is_ruled_out("Add {U}{U}{U}{U}{U}.", cost="{3}")


def test_a_trigger_of_another_step_gives_nothing():
    gift = ", create two Treasure tokens."
    assert is_ruled_out(f"At the beginning of your end step{gift}", "Enchantment")
    assert not is_ruled_out(f"When this enchantment enters{gift}", "Enchantment")


def test_an_unknown_card_that_may_be_drawn_could_be_anything():
    assert is_ruled_out("Draw a card.", library=["2 Swamp"])
    assert not is_ruled_out("Draw a card.", library=["Swamp"])


def test_no_order_of_a_shuffled_library_helps():
    start = position(
        battlefield=["Island", "Evolving Wilds"],
        hand=["Opt", "Hill Giant"],
        library=["Island", "Island", "Opt"],
        library_size=3,
    )
    assert castable.plan(start, "Hill Giant").found is False


@pytest.mark.parametrize("seed", range(60))
def test_no_play_of_a_random_line_was_ruled_out_before(seed):
    chance = random.Random(seed)
    start = state = castable.Position.from_dict(every_line.generated(seed)[0])._state
    earlier = []
    for _ in range(12):
        earlier.append((Board(state), []))
        steps = [each for each in islice(every_line.steps_from(state), 40) if not each[0].lost]
        if not steps:
            break
        game, move = chance.choice([each for each in steps if each[1]] or steps)
        state = game.state
        if move and move.proposal.attempt.action in ("cast", "land"):
            made = Wanted(move.proposal.object.entry.card, None, move.proposal.attempt.action)
            for board, plays in earlier:
                plays.append(made)
                assert not rules_out(board, start, plays)
