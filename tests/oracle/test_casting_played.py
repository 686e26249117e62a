"""Keywords and lines about casting, from a card's text to the solver's answer."""

import pytest

import castable
from castable.api.answers import legal_answer


def card(name, text="", cost="{2}{G}", type_line="Creature — Elf"):
    return {
        "name": name, "oracle_text": text, "mana_cost": cost, "type_line": type_line,
        "power": "2", "toughness": "2", "colors": ["G"],
    }  # fmt: skip


BEAR = card("Bear", cost="{1}{G}", type_line="Creature — Bear")


def costs(cards, you, opponent=None):
    """The total cost of each legal play of Test, by its `via` and options."""
    data = {"cards": [BEAR, *cards], "you": you, "opponent": opponent or {}}
    answer = legal_answer(castable.Position.from_dict(data))
    assert not answer["unread"]
    return {
        " ".join([play["via"], *play["options"]]): play["total_cost"]
        for play in answer["plays"]
        if play["card"] == "Test" and play["verdict"] == "legal"
    }


@pytest.mark.parametrize(
    ("text", "battlefield", "expected"),
    [
        ("Emerge {3}{G}", ["2 Forest", "Bear"], {"emerge": "{1}{G}"}),
        ("Bear offering", ["Forest", "Bear"], {"normal offering": "{1}"}),
        ("Affinity for Bears", ["Forest", "2 Bear"], {"normal": "{G}"}),
        ("Bestow {G}", ["Forest"], {}),
        ("Bestow {G}", ["Forest", "Bear"], {"bestow": "{G}"}),
        ("Web-slinging {G}", ["Forest", "Bear"], {}),
        ("Web-slinging {G}", ["Forest", {"card": "Bear", "tapped": True}], {"web-slinging": "{G}"}),
        (
            "Kicker {G} and/or {U}",
            ["4 Forest"],
            {"normal": "{2}{G}", "normal kicker {G}": "{2}{G}{G}"},
        ),
        ("Morph {G}", ["3 Island"], {"morph": "{3}"}),
    ],
)
def test_from_the_hand(text, battlefield, expected):
    assert costs([card("Test", text)], {"hand": ["Test"], "battlefield": battlefield}) == expected


@pytest.mark.parametrize(
    ("others", "expected"), [(["Island"], {}), (["Island", "Bear"], {"alternative": "{0}"})]
)
def test_two_things_to_discard_are_two_cards(others, expected):
    text = "You may discard an Island card and another card rather than pay this spell's mana cost."
    assert costs([card("Test", text)], {"hand": ["Test", *others]}) == expected


def test_warp_works_from_a_graveyard_that_its_card_names():
    text = "You may cast this card from your graveyard using its warp ability.\nWarp {G}"
    you = {"graveyard": ["Test"], "battlefield": ["3 Forest"]}
    assert costs([card("Test", text)], you) == {"warp": "{G}"}


@pytest.mark.parametrize(
    ("hand", "battlefield", "legal"), [(["Guide"], [], False), ([], ["Druid"], True)]
)
def test_a_card_in_hand_is_no_creature(hand, battlefield, legal):
    cards = [
        card("Test", "Spend only mana produced by creatures to cast this spell.", "{1}"),
        card("Guide", "Exile this card from your hand: Add {G}."),
        card("Druid", "{T}: Add {G}."),
    ]
    assert bool(costs(cards, {"hand": ["Test", *hand], "battlefield": battlefield})) == legal


def test_a_tax_counts_the_spells_of_the_player_who_casts():
    text = (
        "Each spell a player casts costs {1} more to cast "
        "for each other spell that player has cast this turn."
    )
    you = {"hand": ["Test"], "battlefield": ["9 Forest"], "cast_this_turn": ["Bear"]}
    opponent = {"battlefield": ["Tax"], "cast_this_turn": ["Bear", "Bear"]}
    assert costs([card("Test"), card("Tax", text)], you, opponent) == {"normal": "{3}{G}"}


@pytest.mark.parametrize(("whom", "total"), [("opponent", "{4}{G}"), ("player", "{2}{G}")])
def test_a_tax_on_targeting_a_player(whom, total):
    cards = [
        card("Test", f"Target {whom} draws a card.", type_line="Sorcery"),
        card(
            "Tax",
            "Spells your opponents cast that target you or a permanent you control "
            "cost {2} more to cast.",
        ),
    ]
    you = {"hand": ["Test"], "battlefield": ["5 Forest"]}
    assert costs(cards, you, {"battlefield": ["Tax"]}) == {"normal": total}


@pytest.mark.parametrize(("mine", "legal"), [([], False), (["Swamp"], True)])
def test_an_opponents_tax_is_paid_with_your_own_permanents(mine, legal):
    text = (
        'Spells cost an additional "Sacrifice a Swamp" to cast '
        "for each green mana symbol in their mana costs."
    )
    you = {"hand": ["Test"], "battlefield": ["3 Forest", *mine]}
    found = costs([card("Test"), card("Tax", text)], you, {"battlefield": ["Tax", "Swamp"]})
    assert bool(found) == legal


@pytest.mark.parametrize(("host", "legal"), [(None, False), ("mine", True), ("theirs", True)])
def test_only_what_is_attached_can_be_unattached(host, legal):
    blade = card("Test", "Unattach this Equipment: Draw a card.", type_line="Artifact — Equipment")
    entry = {"card": "Test", "attached_to": host} if host else "Test"
    you = {"battlefield": ["Bear", {"card": "Bear", "id": "mine"}, entry]}
    opponent = {"battlefield": ["Bear", {"card": "Bear", "id": "theirs"}]}
    assert bool(costs([blade], you, opponent)) == legal


@pytest.mark.parametrize(
    ("cost", "theirs"),
    [
        (
            "Put a card an opponent owns from exile into that player's graveyard",
            {"exile": ["Bear"]},
        ),
        ("Exile a Bear card from a graveyard", {"graveyard": ["Bear"]}),
        (
            "Untap a tapped land an opponent controls",
            {"battlefield": [{"card": "Island", "tapped": True}]},
        ),
    ],
)
def test_a_cost_may_use_what_an_opponent_has(cost, theirs):
    cards, you = [card("Test", f"{cost}: Draw a card.")], {"battlefield": ["Test"]}
    assert costs(cards, you, theirs) == {"normal": "{0}"}
    assert costs(cards, you) == {}
