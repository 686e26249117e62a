"""Unusual text, from a card's words to the verdict on a play."""

import pytest

import castable
from tests.casting.plays import custom, named

LEGAL, UNSURE, ILLEGAL = "legal", "unsure", "illegal"
FLAGBEARER = (
    "While an opponent is choosing targets as part of casting a spell they control or activating "
    "an ability they control, that player must choose at least one Flagbearer on the battlefield "
    "if able."
)
CARDS = [
    custom("Bear", "Creature — Bear", mana_cost="{G}", colors=["G"]),
    custom("Zap", "Instant", "Zap deals 1 damage to any target.", "{0}", colors=["R"]),
    custom("Peek", "Instant", "Target opponent reveals their hand.", "{0}", colors=["U"]),
    custom("Giant", "Artifact Creature — Golem", mana_cost="{9}"),
    custom("Club", "Artifact — Equipment", "Equip {9}"),
    custom("Drifter", "Creature — Bird", "Cycling {9}"),
    custom("Sage", "Planeswalker — Sage", "+1: Scry 1.", loyalty="3"),
    custom("Druid", "Creature — Druid", "Put a -1/-1 counter on Druid: Scry 1."),
    custom("Roots", "Creature — Wall",
           "Put a -0/-1 counter on Roots: Add {G}. Activate only once each turn."),
    custom("Bargain", "Instant",
           "Rather than pay this spell's mana cost, you may have an opponent gain 3 life.", "{9}"),
    custom("Flag", "Creature — Flagbearer", FLAGBEARER),
]  # fmt: skip


def plays(text, name, type_line="Enchantment", top=None, they=None, **you):
    """The plays of `name`, where the card Test has this text."""
    cards = [*CARDS, custom("Test", type_line, text, "{0}")]
    data = {"cards": cards, "you": you, "opponent": they or {}, **(top or {})}
    return [p for p in castable.legal_plays(castable.Position.from_dict(data)) if p.card == name]


def verdict(*args, **keys):
    verdicts = {play.verdict for play in plays(*args, **keys)}
    return LEGAL if LEGAL in verdicts else UNSURE if verdicts else ILLEGAL


def as_test(**state):
    return {"card": "Test", **state}


@pytest.mark.parametrize(("before", "expected"), [(0, LEGAL), (1, ILLEGAL)])
def test_the_first_equip_may_have_another_cost(before, expected):
    text = (
        "You may pay {0} rather than pay the equip cost of the first equip ability you activate "
        "each turn."
    )
    board = {"battlefield": ["Test", "Club", "Bear"], "this_turn": {"equip_activated": before}}
    assert verdict(text, "Club", **board) == expected
    assert verdict("", "Club", **board) == ILLEGAL


@pytest.mark.parametrize(("before", "expected"), [(0, LEGAL), (1, UNSURE)])
def test_the_first_ability_with_such_a_target_is_cheaper(before, expected):
    text = (
        "The first activated ability you activate during your turn that targets a creature you "
        "control costs {9} less to activate."
    )
    board = {"battlefield": ["Test", "Club", "Bear"], "this_turn": {"abilities_activated": before}}
    assert verdict(text, "Club", **board) == expected


def test_a_card_cycled_for_another_cost_is_still_discarded():
    text = "You may pay {0} rather than pay cycling costs."
    (play,) = plays(text, "Drifter", battlefield=["Test"], hand=["Drifter"])
    assert (play.via, play.alternative_cost, play.granted_by) == ("cycling", "alternative", "Test")
    assert list(play.payment.discarded) == ["Drifter"]


@pytest.mark.parametrize(("others", "expected"), [(["Sage"], LEGAL), (["Bear"], ILLEGAL)])
def test_a_vehicle_may_have_its_own_other_crew_cost(others, expected):
    text = (
        "Crew 3\nYou may remove a loyalty counter from a planeswalker you control rather than pay "
        "Test's crew cost."
    )
    assert verdict(text, "Test", "Artifact — Vehicle", battlefield=["Test", *others]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", LEGAL),
        ("Counters can't be put on artifacts, creatures, enchantments, or lands.", ILLEGAL),
        ("Creatures you control can't have -1/-1 counters put on them.", ILLEGAL),
        ("Creatures your opponents control can't have -1/-1 counters put on them.", LEGAL),
        ("Creatures you control can't have +1/+1 counters put on them.", LEGAL),
    ],
)
def test_counters_that_cannot_be_put_cannot_pay(text, expected):
    assert verdict(text, "Druid", battlefield=["Test", "Druid"]) == expected


def test_nor_can_they_pay_for_mana():
    board = {"battlefield": ["Test", "Roots"], "hand": ["Bear"]}
    assert verdict("", "Bear", **board) == LEGAL
    assert verdict("Counters can't be put on creatures.", "Bear", **board) == ILLEGAL


@pytest.mark.parametrize(
    ("who", "expected"), [("Players", ILLEGAL), ("Your opponents", ILLEGAL), ("You", LEGAL)]
)
def test_life_that_cannot_be_gained_cannot_pay(who, expected):
    board = {"battlefield": ["Test"], "hand": ["Bargain"]}
    assert verdict(f"{who} can't gain life.", "Bargain", **board) == expected


@pytest.mark.parametrize(
    ("used", "expected"), [(["ability"], LEGAL), (["ability"] * 2, ILLEGAL), (True, ILLEGAL)]
)
def test_twice_each_turn_is_counted(used, expected):
    text = "{0}: Scry 1. Activate no more than twice each turn."
    assert verdict(text, "Test", battlefield=[as_test(used=used)]) == expected


@pytest.mark.parametrize(
    ("used", "expected"), [(["loyalty"], LEGAL), (["loyalty"] * 2, ILLEGAL), (True, UNSURE)]
)
def test_an_effect_may_allow_a_second_loyalty_ability(used, expected):
    text = (
        "You may activate the loyalty abilities of planeswalkers you control twice each turn "
        "rather than only once."
    )
    assert verdict(text, "Sage", battlefield=["Test", {"card": "Sage", "used": used}]) == expected


@pytest.mark.parametrize(
    ("used", "expected"),
    [(False, LEGAL), (["mode 2"], LEGAL), (["mode 1"], ILLEGAL), (True, UNSURE)],
)
def test_a_mode_that_has_been_chosen_is_gone(used, expected):
    text = "{0}: Choose one that hasn't been chosen —\n• Scry 1.\n• Destroy target land."
    assert verdict(text, "Test", battlefield=[as_test(used=used)]) == expected


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        ({"chosen": "Zap"}, ILLEGAL),
        ({"chosen": "Bear"}, LEGAL),
        ({"chosen": "none"}, LEGAL),
        ({}, UNSURE),
    ],
)
def test_a_choice_that_is_not_stated_is_in_doubt(state, expected):
    text = "As Test enters, choose a card name.\nSpells with the chosen name can't be cast."
    assert verdict(text, "Zap", battlefield=[as_test(**state)], hand=["Zap"]) == expected


@pytest.mark.parametrize(
    ("state", "expected"), [({"chosen": "b"}, LEGAL), ({"chosen": "none"}, ILLEGAL), ({}, UNSURE)]
)
def test_soulbond_reaches_the_chosen_partner(state, expected):
    text = (
        "Soulbond\nAs long as Test is paired with another creature, each of those creatures has "
        '"{0}: Scry 1."'
    )
    board = [as_test(**state), named("Bear", "b")]
    assert verdict(text, "Bear", "Creature — Spirit", battlefield=board) == expected


@pytest.mark.parametrize(("command", "expected"), [([], ILLEGAL), (["Bear"], LEGAL)])
def test_a_cost_by_colour_identity_needs_a_commander(command, expected):
    text = "Pay life equal to the number of colors in your commanders' color identity: Scry 1."
    assert verdict(text, "Test", battlefield=["Test"], command=command) == expected


@pytest.mark.parametrize(("life", "expected"), [(9, LEGAL), (8, ILLEGAL)])
def test_an_effect_may_turn_life_into_mana(life, expected):
    text = (
        "Until end of turn, any time you could activate a mana ability, you may pay 1 life. "
        "If you do, add {C}."
    )
    board = {"effects": ["Test"], "hand": ["Giant"], "life": life}
    assert verdict(text, "Giant", "Sorcery", **board) == expected
    assert [play.payment.life for play in plays(text, "Giant", "Sorcery", **board)] in ([], [9])


@pytest.mark.parametrize(
    ("cast", "expected"), [(["Zap", "Test"], LEGAL), (["Test", "Zap"], ILLEGAL), (["Zap"], UNSURE)]
)
def test_one_more_spell_counts_from_the_effect(cast, expected):
    text = "Add {R}. You can cast only one more spell this turn."
    board = {"effects": ["Test"], "hand": ["Zap"], "cast_this_turn": cast}
    assert verdict(text, "Zap", "Sorcery", **board) == expected


def test_a_waiting_trigger_leaves_no_doubt():
    text = "When you next cast an instant or sorcery spell this turn, copy that spell."
    assert verdict(text, "Zap", "Sorcery", effects=["Test"], hand=["Zap"]) == LEGAL


def test_an_effect_has_no_counters_to_pay_with():
    effects = [{"text": "Remove a charge counter from this artifact: Scry 1."}]
    assert verdict("", "an effect", effects=effects) == ILLEGAL


def test_a_flagbearer_must_be_chosen_if_it_can_be():
    they = {"battlefield": [named("Bear", "bear"), named("Flag", "flag")]}
    (zap,) = plays("", "Zap", hand=["Zap"], they=they)
    assert [list(each.ids) for each in zap.targets] == [["flag"]]
    assert zap.pay(targets=["flag"]) is not None
    assert zap.pay(targets=["bear"]) is None
    assert verdict("", "Peek", hand=["Peek"], they=they) == LEGAL
    (zap,) = plays("", "Zap", hand=["Zap"], battlefield=they["battlefield"])
    assert zap.pay(targets=["bear"]) is not None


@pytest.mark.parametrize(("life", "expected"), [(21, LEGAL), (20, ILLEGAL)])
def test_a_target_player_may_have_to_meet_a_condition(life, expected):
    text = "{0}: Choose target opponent who has more life than you do as you activate this ability."
    assert verdict(text, "Test", battlefield=["Test"], they={"life": life}) == expected


@pytest.mark.parametrize(("active", "expected"), [("you", LEGAL), ("opponent", ILLEGAL)])
def test_their_turn_is_the_activators(active, expected):
    text = "{0}: Scry 1. Any player may activate this ability but only during their turn."
    assert verdict(text, "Test", top={"active": active}, they={"battlefield": ["Test"]}) == expected


def test_a_players_hexproof_may_be_ignored():
    they = {"effects": [{"text": "You have hexproof."}]}
    text = (
        "Your opponents and permanents your opponents control with hexproof can be the targets of "
        "spells and abilities you control as though they didn't have hexproof."
    )
    board = {"battlefield": ["Test"], "hand": ["Peek"], "they": they}
    assert (verdict("", "Peek", **board), verdict(text, "Peek", **board)) == (ILLEGAL, LEGAL)


def test_commander_tax_may_be_paid_in_life():
    text = (
        "Rather than pay {2} for each previous time you've cast this spell from the command zone "
        "this game, pay 2 life that many times."
    )
    (play,) = plays(text, "Test", "Creature — Angel", command=[as_test(casts=2)])
    assert (play.total_cost, play.payment.life) == ("{0}", 4)


def test_devotion_may_be_increased():
    text = (
        "Your devotion to each color and each combination of colors is increased by one.\n"
        "{0}: Scry 1. Activate only if your devotion to green is two or more."
    )
    assert verdict(text, "Test", battlefield=["Test", "Bear"]) == LEGAL
    assert verdict(text, "Test", battlefield=["Test"]) == ILLEGAL


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("If you would pay life, frolic instead.", "Zap", LEGAL),
        ("If a creature would die, frolic instead.", "Zap", LEGAL),
        ("Loyalty abilities you activate cost an additional frolic to activate.", "Druid", LEGAL),
        ("Loyalty abilities you activate cost an additional frolic to activate.", "Sage", UNSURE),
        ("{T}, Remove a charge counter from Test: Add a frolic of mana.", "Giant", ILLEGAL),
        ("{T}: Add a frolic of mana.", "Giant", UNSURE),
    ],
)
def test_unread_text_doubts_only_what_it_could_change(text, name, expected):
    board = {"battlefield": ["Test", "Druid", "Sage"], "hand": ["Zap", "Giant"]}
    assert verdict(text, name, **board) == expected


def test_unread_text_that_animates_may_make_a_new_land_sick():
    text = "All Forests are frolicsome creatures in addition to their other types."
    for sick, expected in ((True, UNSURE), (False, LEGAL)):
        board = ["Test", {"card": "Forest", "summoning_sick": sick}]
        assert verdict(text, "Bear", battlefield=board, hand=["Bear"]) == expected


def test_x_decides_whether_a_mana_value_is_even():
    cards = [custom("Hydra", "Creature — Hydra", mana_cost="{X}")]
    cards.append(custom("Ban", "Enchantment", "You can't cast spells with even mana values."))
    you = {"battlefield": ["Ban", "4 Forest"], "hand": ["Hydra"]}
    (play,) = castable.legal_plays(castable.Position.from_dict({"cards": cards, "you": you}))
    shown = play.to_dict()["x"]
    assert (shown["min"], shown["max"], list(shown["except"])) == (1, 3, [2])


@pytest.mark.parametrize(
    ("quality", "chosen", "expected"),
    [
        ("each mana value of the chosen quality", "even", []),
        ("each mana value of the chosen quality", "odd", ["t"]),
        ("each mana value other than the chosen number", 0, ["t"]),
        ("each mana value other than the chosen number", 2, []),
    ],
)
def test_protection_from_a_chosen_mana_value(quality, chosen, expected):
    text, they = f"Test has protection from {quality}.", [as_test(id="t", chosen=chosen)]
    (zap,) = plays(text, "Zap", "Creature — Human", hand=["Zap"], they={"battlefield": they})
    assert [id for id in zap.targets[0].ids if id == "t"] == expected
    assert not zap.targets[0].unsure


def test_a_card_foretold_by_an_effect_has_that_effects_cost():
    text = (
        "Each nonland card in your hand without foretell has foretell. Its foretell cost is equal "
        "to its mana cost reduced by {2}."
    )
    exile = [{"card": "Giant", "exiled_by": "foretell"}]
    (play,) = plays(text, "Giant", battlefield=["Test", "7 Forest"], exile=exile)
    assert (play.verdict, play.via, play.total_cost) == (LEGAL, "foretell", "{7}")
    assert verdict(text, "Giant", battlefield=["Test", "6 Forest"], exile=exile) == ILLEGAL
    assert verdict(text, "Giant", battlefield=["7 Forest"], exile=exile) == UNSURE


def test_a_discount_works_from_the_zones_that_it_names():
    text = (
        "As long as Test is in the command zone or on the battlefield, other Bear spells you cast "
        "cost {G} less to cast."
    )
    for zone, expected in (("command", LEGAL), ("battlefield", LEGAL), ("graveyard", ILLEGAL)):
        assert (
            verdict(text, "Bear", "Creature — Bear", hand=["Bear"], **{zone: ["Test"]}) == expected
        )


def test_an_opponents_effect_may_let_an_owner_cast_for_more():
    text = (
        "Exile target nonland permanent. For as long as that card remains exiled, its owner may "
        "play it. A spell cast by an opponent this way costs {2} more to cast."
    )
    effects = {"effects": [as_test(target="b")]}
    board = {"battlefield": ["3 Forest"], "exile": [named("Bear", "b")]}
    (taxed,) = plays(text, "Bear", "Instant", they=effects, **board)
    (own,) = plays(text, "Bear", "Instant", **effects, **board)
    assert (taxed.total_cost, own.total_cost) == ("{2}{G}", "{G}")


@pytest.mark.parametrize(
    ("zone", "expected"), [("battlefield", [1]), ("graveyard", [1]), ("exile", [])]
)
def test_an_ability_works_from_both_zones_that_it_names(zone, expected):
    text = "{0}: Scry 1. Activate only if Test is on the battlefield or in your graveyard."
    assert [1 for _ in plays(text, "Test", **{zone: ["Test"]})] == expected


def test_a_spell_keeps_the_flashback_that_its_card_was_given():
    text = (
        "Each instant card in your graveyard has flashback {U}.\n"
        "{T}: Add {U}. Spend this mana only to cast spells with flashback from a graveyard."
    )
    assert verdict(text, "Zap", "Artifact", battlefield=["Test"], graveyard=["Zap"]) == LEGAL


@pytest.mark.parametrize(("counters", "expected"), [({"stash": 1}, LEGAL), ({}, ILLEGAL)])
def test_cards_that_you_do_not_own_are_in_an_opponents_exile(counters, expected):
    text = "You may play cards you don't own with stash counters on them from exile."
    they = {"exile": [{"card": "Zap", "counters": counters}]}
    assert verdict(text, "Zap", battlefield=["Test"], they=they) == expected


@pytest.mark.parametrize(("life", "expected"), [(1, LEGAL), (0, ILLEGAL)])
def test_a_mana_ability_may_cost_additional_life(life, expected):
    text = "{T}: Add {G}.\nMana abilities of this land cost an additional 1 life to activate."
    assert verdict(text, "Bear", "Land", battlefield=["Test"], hand=["Bear"], life=life) == expected
