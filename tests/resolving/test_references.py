"""What "it", "that" and "that many" stand for."""

import pytest

from tests.resolving.games import custom, ending, endings, entry, names, played, position, you

GIANT = {"card": "Hill Giant", "id": "it"}
GROWN = GIANT | {"counters": {"+1/+1": 2}}
TOKEN = {"token": "Ox", "type_line": "Creature", "power": 4, "toughness": 4, "id": "it"}


def cast(text, targets=None, opponent=None, cards=(), **zones):
    zones["hand"] = ["Test Card", *zones.get("hand", [])]
    start = position(opponent, cards=[custom(text), *cards], **zones)
    return played(start, "Test Card", **({"targets": targets} if targets else {}))


@pytest.mark.parametrize(
    ("most", "revolt", "dies"), [(2, 0, False), (4, 0, True), (2, 1, False), (3, 1, True)]
)
def test_a_condition_after_a_target_is_about_that_target(most, revolt, dies):
    text = (
        f"Destroy target creature if it has mana value {most} or less.\n"
        f"Destroy that creature if it has mana value {most + 1} or less instead "
        "if you control a land."
    )
    after = ending(cast(text, ["it"], battlefield=[GIANT, *["Swamp"] * revolt]))
    assert ("Hill Giant" in names(after, "graveyard")) is dies


def test_x_after_a_target_is_about_that_target():
    text = "Put X +1/+1 counters on target creature, where X is its power."
    after = ending(cast(text, ["it"], battlefield=[GIANT]))
    assert entry(after, "Hill Giant")["counters"] == {"+1/+1": 3}


def test_that_player_in_an_amount_is_the_target():
    text = "Target player loses X life, where X is the number of cards in that player's graveyard."
    after = ending(cast(text, ["opponent"], {"graveyard": ["3 Opt"]}, graveyard=["Opt"]))
    assert after.to_dict()["opponent"]["life"] == 17


@pytest.mark.parametrize(("creature", "life"), [(GROWN, 25), (TOKEN, 24)])
def test_an_exiled_permanent_is_read_as_it_last_was(creature, life):
    text = "Exile target creature. Its controller gains life equal to its power."
    assert you(ending(cast(text, ["it"], battlefield=[creature])))["life"] == life


@pytest.mark.parametrize(
    ("text", "targets", "pool"),
    [
        ("As an additional cost to cast this spell, sacrifice a creature.\n"
         "Add an amount of {B} equal to the sacrificed creature's power.", None, "{B}" * 5),
        ("Tap target creature. Add an amount of {C} equal to that creature's mana value.",
         ["it"], "{C}" * 4),
        ("Sacrifice all creatures you control, then add that much {C}.", None, "{C}"),
    ],
)  # fmt: skip
def test_mana_for_another_object(text, targets, pool):
    assert you(ending(cast(text, targets, battlefield=[GROWN])))["mana_pool"] == pool


@pytest.mark.parametrize(
    ("words", "drawn"),
    [
        ("that many cards", 1),
        ("cards equal to the greatest number of cards a player discarded this way", 3),
    ],
)
def test_that_many_is_counted_for_each_player(words, drawn):
    text = f"Each player discards their hand, then draws {words}."
    start = cast(text, None, {"hand": ["3 Opt"]}, hand=["Shock"], library=["5 Opt"])
    assert names(ending(start), "hand") == ["Opt"] * drawn


def test_the_life_lost_this_way():
    text = "Each opponent loses 3 life. You gain life equal to the life lost this way."
    assert you(ending(cast(text)))["life"] == 23


def test_what_nothing_has_named_is_not_modelled():
    (only,) = endings(cast("Return the exiled card to its owner's hand."))
    assert only.not_modelled


def test_a_size_that_the_stack_cannot_hold_is_named():
    text = "Whenever a creature dies, you gain life equal to its power plus its toughness."
    cards = [custom(text, "Enchantment", name="Watcher")]
    start = cast("Destroy all creatures.", cards=cards, battlefield=[GROWN, "Watcher"])
    assert all(each.not_modelled for each in endings(start))


@pytest.mark.parametrize("lands", [0, 1])
def test_an_unread_sentence_is_missing_only_if_its_condition_holds(lands):
    (only,) = endings(
        cast("If you control a land, clash with an opponent.", battlefield=["Swamp"] * lands)
    )
    assert len(only.not_modelled) == lands


def test_the_controller_of_a_token_that_died():
    text = "Whenever a creature an opponent controls dies, that player loses 2 life."
    cards = [custom(text, "Enchantment", name="Watcher")]
    start = cast(
        "Destroy all creatures.", None, {"battlefield": [TOKEN]}, cards, battlefield=["Watcher"]
    )
    assert ending(start).to_dict()["opponent"]["life"] == 18
