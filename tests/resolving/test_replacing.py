"""Replacement effects on draws, tokens, counters, entering and damage."""

from collections import Counter

import pytest

import castable
from tests.resolving.games import after, custom, endings, entry, names, played, position

BEAR = {"card": "Grizzly Bears", "id": "bear"}
TWICE = (
    "If one or more tokens would be created under your control, "
    "twice that many of those tokens are created instead."
)
FOOD = (
    "If one or more tokens would be created under your control, "
    "those tokens plus an additional Food token are created instead."
)
EACH = "If you would create a Clue, Food, or Treasure token, instead create one of each."
ANGELS = (
    "If one or more creature tokens would be created under your control, that many 4/4 white "
    "Angel creature tokens with flying are created instead."
)
ONE_MORE = "If you would draw one or more cards, you draw that many cards plus one instead."
DOUBLE = "If you would draw a card, draw two cards instead."
SCALES = (
    "If one or more +1/+1 counters would be put on a creature you control, "
    "that many plus one +1/+1 counters are put on it instead."
)
SEASON = (
    "If an effect would put one or more counters on a permanent you control, "
    "it puts twice that many of those counters on that permanent instead."
)
HALVE = (
    "If an opponent would put one or more counters on a permanent or player, they put half that "
    "many of each of those kinds of counters on that permanent or player instead, rounded down."
)
VOID = (
    "If a card would be put into an opponent's graveyard from anywhere, "
    "instead exile it with a void counter on it."
)


def start_with(spell, mine=(), theirs=(), opponent=(), kind="Sorcery", **zones):
    texts = {f"Rule {number}": text for number, text in enumerate([*mine, *theirs])}
    cards = [custom(spell, kind), *(custom(t, "Enchantment", name) for name, t in texts.items())]
    zones = {"hand": ["Test Card"], "library": ["9 Swamp"]} | zones
    zones["battlefield"] = [*zones.get("battlefield", []), *list(texts)[: len(mine)]]
    other = {"battlefield": [*opponent, *list(texts)[len(mine) :]]}
    return position(other, cards=cards, **zones)


def end_of(spell, *more, **zones):
    return after(start_with(spell, *more, **zones), "Test Card")


def tokens(at, player="you"):
    return Counter(name for name in names(at, "battlefield", player) if "Rule" not in name)


@pytest.mark.parametrize(
    ("mine", "theirs", "made"),
    [
        ([FOOD], [], {"Treasure": 2, "Food": 1}),
        ([], [FOOD], {"Treasure": 2}),
        ([EACH], [], {"Treasure": 2, "Food": 2, "Clue": 2}),
        ([EACH, EACH], [], {"Treasure": 6, "Food": 6, "Clue": 6}),
        ([TWICE, FOOD], [], {"Treasure": 4, "Food": 2}),
        ([ANGELS], [], {"Treasure": 2}),
    ],
)
def test_tokens(mine, theirs, made):
    assert tokens(end_of("Create two Treasure tokens.", mine, theirs)) == made


def test_other_tokens_take_their_place():
    assert tokens(end_of("Create two 1/1 red Goblin creature tokens.", [ANGELS])) == {"Angel": 2}


def test_each_order_of_effects_on_tokens_is_an_outcome():
    ends = endings(played(start_with("Create a Treasure token.", [TWICE, FOOD]), "Test Card"))
    assert [tokens(each.position)["Food"] for each in ends] == [2, 1]


@pytest.mark.parametrize(
    ("mine", "theirs", "cards"),
    [
        ([ONE_MORE], [], 3),
        ([], [ONE_MORE], 2),
        ([ONE_MORE, ONE_MORE], [], 4),
        ([f"As long as you have no cards in hand, i{ONE_MORE[1:]}"], [], 3),
        ([f"As long as you have five or more cards in hand, i{ONE_MORE[1:]}"], [], 2),
        ([DOUBLE], [], 4),
        ([DOUBLE, DOUBLE], [], 8),
        ([DOUBLE, ONE_MORE], [], 6),
        ([], ["If a player would draw a card, that player skips that draw instead."], 0),
    ],
)
def test_draws(mine, theirs, cards):
    assert len(end_of("Draw two cards.", mine, theirs).you.hand) == cards


def test_an_opponent_gets_something_in_place_of_your_draws():
    rule = (
        "If an opponent would draw a card except the first one they draw in each of their draw "
        "steps, instead you create a Treasure token."
    )
    end = end_of("Draw two cards.", [], [rule])
    assert (len(end.you.hand), tokens(end, "opponent")) == (0, {"Treasure": 2})


@pytest.mark.parametrize(("cards", "won"), [(1, True), (2, False)])
def test_a_draw_from_an_empty_library_wins(cards, won):
    rule = (
        "If you would draw a card while your library has no cards in it, you win the game instead."
    )
    start = start_with("Draw two cards.", [rule], library=["Swamp"] * cards, library_size=cards)
    (end,) = castable.resolve(played(start, "Test Card"))
    assert (end.won, end.lost, end.not_modelled) == (won, False, ())


def test_more_cards_are_milled():
    rule = "If an opponent would mill one or more cards, they mill twice that many cards instead."
    assert names(end_of("Mill two cards.", [], [rule]), "graveyard").count("Swamp") == 4
    assert names(end_of("Mill two cards.", [rule]), "graveyard").count("Swamp") == 2


@pytest.mark.parametrize(
    ("mine", "theirs", "count"),
    [([SEASON], [], 6), ([SEASON, SCALES], [], 8), ([], [HALVE], 1), ([HALVE], [], 3)],
)
def test_counters(mine, theirs, count):
    end = end_of("Put three +1/+1 counters on each creature.", mine, theirs, battlefield=[BEAR])
    assert entry(end, "Grizzly Bears")["counters"] == {"+1/+1": count}


def test_counters_of_a_cost_are_put_by_no_effect():
    spell = "+1: You gain 1 life."
    walker = {"card": "Test Card", "counters": {"loyalty": 2}}
    start = start_with(spell, [SEASON], kind="Planeswalker", hand=[], battlefield=[walker])
    assert entry(after(start, "Test Card"), "Test Card")["counters"] == {"loyalty": 3}


def test_more_energy():
    rule = "If you would get one or more {E}, you get that many plus one {E} instead."
    assert end_of("You get {E}{E}.", [rule]).to_dict()["you"]["counters"] == {"energy": 3}


@pytest.mark.parametrize(
    ("rule", "zone"),
    [
        ("Creature cards in graveyards and libraries can't enter the battlefield.", "graveyard"),
        ("Artifact cards in graveyards can't enter the battlefield.", "battlefield"),
        ("If a nontoken creature would enter and it wasn't cast, exile it instead.", "exile"),
    ],
)
def test_a_card_is_kept_out(rule, zone):
    spell = "Return target creature card from your graveyard to the battlefield."
    assert "Grizzly Bears" in names(end_of(spell, [], [rule], graveyard=[BEAR]), zone)
    assert names(end_of("", [], [rule], kind="Creature"), "battlefield") == ["Test Card"]


def test_counters_for_each_one_already_there():
    rule = (
        "Each other Bear you control enters with an additional +1/+1 counter on it "
        "for each Bear you already control."
    )
    end = end_of("", [rule], kind="Creature — Bear", battlefield=["2 Grizzly Bears"])
    assert entry(end, "Test Card")["counters"] == {"+1/+1": 2}


def test_a_card_is_exiled_with_a_counter_only_in_place_of_a_graveyard():
    end = end_of("Exile all creatures.", [], [VOID], battlefield=[BEAR])
    assert entry(end, "Test Card", "exile")["counters"] == {"void": 1}
    assert "counters" not in entry(end, "Grizzly Bears", "exile")


def test_counters_in_place_of_damage():
    rule = (
        "If a source you control would deal noncombat damage to a creature an opponent controls, "
        "put that many -1/-1 counters on that creature instead."
    )
    spell = "Test Card deals 1 damage to each creature."
    end = end_of(spell, [rule], [], ["Grizzly Bears"], battlefield=[BEAR])
    (theirs,) = end.to_dict()["opponent"]["battlefield"]
    assert (theirs["counters"], theirs.get("damage")) == ({"-1/-1": 1}, None)
    assert entry(end, "Grizzly Bears")["damage"] == 1


@pytest.mark.parametrize("lands", [5, 0])
@pytest.mark.parametrize(("mine", "theirs", "count"), [([SCALES], [], 3), ([], [SCALES], 2)])
def test_a_play_tells_the_counters_that_it_really_adds(mine, theirs, count, lands):
    start = start_with(
        "", mine, theirs, hand=[], graveyard=["Woe Strider", "4 Opt"], battlefield=["Swamp"] * lands
    )
    play = next(each for each in castable.why(start, "Woe Strider") if each.via == "escape")
    assert play.after == {"goes_to": "battlefield", "counters": {"+1/+1": count}}


@pytest.mark.parametrize(
    ("text", "key", "options"),
    [
        ("This creature enters with your choice of a flying counter or a reach counter on it.",
         "counters", [{"flying": 1}, {"reach": 1}]),
        ("This creature enters with two +1/+1 counters and a shield counter on it.",
         "counters", [{"+1/+1": 2, "shield": 1}]),
        ("As this creature enters, choose a player.", "chosen", [["opponent"], ["you"]]),
        ("As this creature enters, choose an opponent.", "chosen", [["opponent"]]),
        ("As this creature enters, choose Elf, Giant, or Goblin.",
         "chosen", [["Elf"], ["Giant"], ["Goblin"]]),
    ],
)  # fmt: skip
def test_choices_as_it_enters(text, key, options):
    ends = endings(played(start_with(text, kind="Creature"), "Test Card"))
    assert [entry(each.position, "Test Card")[key] for each in ends] == options
    assert not any(each.not_modelled for each in ends)


@pytest.mark.parametrize(("whom", "left"), [("creatures", 2), ("Slivers", 1)])
def test_an_exception_to_the_legend_rule(whom, left):
    rule = f'The "legend rule" doesn\'t apply to {whom} you control.'
    end = end_of("", [rule], kind="Legendary Creature", battlefield=["Test Card"])
    assert names(end, "battlefield").count("Test Card") == left


@pytest.mark.parametrize(("mine", "life"), [([], 21), ([SEASON], 31)])
def test_a_saga_that_enters_with_two_lore_counters_has_two_chapters(mine, life):
    saga = "I — You gain 1 life.\nII — You gain 10 life.\nIII — Draw a card."
    assert end_of(saga, mine, kind="Enchantment — Saga").you.life == life


@pytest.mark.parametrize(("lands", "loyalty"), [(3, 6), (2, 4), (1, 2)])
def test_life_paid_for_a_compleated_planeswalker_costs_loyalty(lands, loyalty):
    card = custom("Compleated", "Planeswalker", cost="{B}{B/P}{B/P}") | {"loyalty": "6"}
    start = position(cards=[card], hand=["Test Card"], battlefield=["Swamp"] * lands)
    assert entry(after(start, "Test Card"), "Test Card")["counters"] == {"loyalty": loyalty}
