"""Static abilities and resolved effects, from a card's text to the verdict on a play."""

import pytest

import castable
from castable.api.answers import legal_answer


def card(name, type_line, text="", cost="{1}", **more):
    return {"name": name, "type_line": type_line, "oracle_text": text, "mana_cost": cost, **more}


CARDS = [
    card("Bear", "Creature — Bear", power="2", toughness="2"),
    card("Trick", "Instant", "Draw a card."),
    card("Cart", "Artifact — Vehicle", "Crew 4", power="4", toughness="4"),
    card("Pony", "Creature — Mount", "Saddle 4", power="0", toughness="1"),
    card("Guide", "Creature", "Exile this card from your hand: Add {G}.", "{5}"),
]


def verdicts(text, name, action="cast", *, theirs=False, kind="Enchantment", opponent=(), **you):
    """The verdicts on a card's plays that are not illegal, with `text` on the battlefield."""
    lands = {"battlefield": ["3 Forest", *you.pop("battlefield", ())]}
    sides = {"you": lands | you, "opponent": {"battlefield": list(opponent)}}
    sides["opponent" if theirs else "you"]["battlefield"].append("Subject")
    size = {"power": "2", "toughness": "2"} if kind == "Creature" else {}
    position = castable.Position.from_dict(
        sides | {"cards": [*CARDS, card("Subject", kind, text, **size)]}
    )
    plays = legal_answer(position, payments=False)["plays"]
    return [play["verdict"] for play in plays if (play["card"], play["action"]) == (name, action)]


def test_a_ban_on_opponents_binds_only_them():
    text = "Your opponents can't cast creature spells."
    assert verdicts(text, "Bear", hand=["Bear"]) == ["legal"]
    assert verdicts(text, "Bear", hand=["Bear"], theirs=True) == []


@pytest.mark.parametrize(("opponent", "expected"), [([], []), (["Bear"], ["legal"])])
def test_a_ban_on_some_players_asks_about_the_caster(opponent, expected):
    text = "Each opponent who controls more creatures than you can't cast creature spells."
    sides = {"hand": ["Bear"], "battlefield": ["Bear"], "opponent": opponent}
    assert verdicts(text, "Bear", theirs=True, **sides) == expected


@pytest.mark.parametrize(("lands", "expected"), [(1, ["legal"]), (0, [])])
def test_that_players_lands_are_the_casters(lands, expected):
    text = (
        "Each opponent can't cast noncreature spells with mana value greater than the number of "
        "Islands that player controls."
    )
    mine = [f"{lands} Island"] if lands else []
    sides = {"hand": ["Trick"], "battlefield": mine, "opponent": ["5 Island"]}
    assert verdicts(text, "Trick", theirs=True, **sides) == expected


def test_one_permission_covers_lands_and_spells():
    text = "You may play lands and cast creature spells from your graveyard."
    graveyard = ["Forest", "Bear", "Trick"]
    assert verdicts(text, "Forest", "land", graveyard=graveyard) == ["legal"]
    assert verdicts(text, "Bear", graveyard=graveyard) == ["legal"]
    assert verdicts(text, "Trick", graveyard=graveyard) == []


def test_a_land_that_cannot_enter_cannot_be_played():
    text = (
        "You may play lands from your graveyard.\n"
        "Permanent cards in graveyards can't enter the battlefield."
    )
    assert verdicts(text, "Forest", "land", graveyard=["Forest"]) == []


def test_a_granted_ability_costs_the_cards_mana_cost():
    text = (
        "Each creature card in your graveyard has unearth. The unearth cost is equal to its mana "
        "cost."
    )
    assert verdicts(text, "Bear", "activate", graveyard=["Bear"]) == ["legal"]
    assert verdicts(text, "Guide", "activate", graveyard=["Guide"]) == []


def test_a_grant_that_a_hidden_card_decides_is_unsure():
    text = (
        "As long as there is a land card in your graveyard, each instant card in your graveyard "
        "has flashback {1}."
    )
    assert verdicts(text, "Trick", graveyard=["Trick"]) == []
    assert verdicts(text, "Trick", graveyard=["Trick", "unknown"]) == ["unsure"]
    assert verdicts(text, "Trick", graveyard=["Trick", "Forest"]) == ["legal"]


def test_a_pilot_crews_as_though_stronger_and_saddles_as_it_is():
    text = "This creature crews Vehicles as though its power were 2 greater."
    assert verdicts(text, "Cart", "activate", kind="Creature", battlefield=["Cart"]) == ["legal"]
    assert verdicts(text, "Pony", "activate", kind="Creature", battlefield=["Pony"]) == []


def test_anyone_may_pay_to_ignore_an_effect():
    text = (
        "Players can't search libraries. Any player may pay {2} for that player to ignore this "
        "effect until end of turn."
    )
    assert verdicts(text, "Subject", "special", theirs=True) == ["legal"]
