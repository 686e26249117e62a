"""What mana abilities do besides making mana: to life, to sizes and to the turn's counts."""

import pytest

import castable
from tests.api.asking import extra, is_illegal, on, paid, play, plays, position, spell
from tests.referee.tables import custom

CHALICE = custom("Cup", "Artifact", "{T}: Add {C}. You gain 1 life.")
WARD = custom("Ward", "Enchantment", "Prevent all damage that would be dealt to you.")
SAGE = custom(
    "Sage",
    "Creature — Elf",
    "{T}: Add X mana of any one color, where X is the greatest power among creatures you control.",
)


def cheaper(cost, words):
    return spell(cost, f"This spell costs {{2}} less to cast if {words}.")


def test_life_gained_beforehand_earns_a_discount():
    card = cheaper("{3}{B}", "you gained life this turn")
    assert paid(position([CHALICE, "Swamp"], [card])).steps[0].before
    assert is_illegal(position(["Wastes", "Swamp"], [card]))


def test_life_lost_beforehand_earns_a_discount():
    card = cheaper("{3}{B}", "you have 3 or less life")
    assert paid(position(["Llanowar Wastes", "Swamp"], [card], life=4)).life == 1
    assert is_illegal(position(["Llanowar Wastes", "Swamp"], [card], life=5))


def test_life_gained_while_paying_counts_for_a_later_source():
    text = "{T}: Add X mana of any one color, where X is the amount of life you gained this turn."
    at = position([CHALICE, custom("Still", "Artifact", text)], [spell("{X}")])
    assert play(at).x.max == 2


def test_a_counter_that_is_removed_no_longer_adds_to_power():
    horse = custom(
        "Horse", "Creature — Horse", "Remove a +1/+1 counter from this creature: Add {C}."
    )
    sage = SAGE | {"oracle_text": "{1}, " + SAGE["oracle_text"]}
    at = position([on("Horse", counters={"+1/+1": 1}), sage], [spell("{X}")], cards=[horse])
    assert play(at).x.max == 1


def test_a_counter_that_is_removed_no_longer_takes_from_power():
    text = "Remove a -1/-1 counter from this creature: Add {R}."
    ogre = custom("Ogre", "Creature — Ogre", text, power="3", toughness="3")
    at = position([on("Ogre", counters={"-1/-1": 2}), SAGE], [spell("{X}")], cards=[ogre])
    assert play(at).x.max == 5


def test_a_source_can_die_of_its_counters_beforehand():
    wall = on("Wall of Roots", counters={"-0/-1": 4})
    assert paid(position(["Swamp", wall], [cheaper("{3}{B}", "a creature died this turn")]))


def test_a_sacrifice_for_mana_is_counted_by_its_type():
    card = cheaper("{3}{R}", "you've sacrificed an artifact this turn")
    assert paid(position(["Lotus Petal", "Mountain"], [card])).sacrificed == ("Lotus Petal",)


def test_a_discount_that_a_sacrifice_may_earn_is_never_ruled_out():
    card = cheaper("{2}{B}", "a creature card was put into your graveyard from anywhere this turn")
    pet = custom("Pet", "Creature — Thrull", "Sacrifice this creature: Add {B}.")
    assert plays(position([pet], [card]))


def test_a_discount_on_the_first_ability_is_not_given_to_every_signet():
    text = "The first activated ability of an artifact you activate each turn costs {2} less to "
    tezzeret = custom("Schemer", "Enchantment", text + "activate.")
    (found,) = plays(position([tezzeret, "2 Dimir Signet"], [spell("{4}")]))
    assert found.verdict == "unsure"


@pytest.mark.parametrize("source", ["Ancient Tomb", "City of Brass"])
def test_prevented_damage_costs_no_life(source):
    assert paid(position([source], [spell("{1}")])).life > 0
    assert paid(position([source, WARD], [spell("{1}")])).life == 0
    protected = [{"text": "You gain protection from everything until your next turn."}]
    assert paid(position([source], [spell("{1}")], effects=protected)).life == 0


def test_life_that_is_paid_is_not_prevented():
    assert paid(position(["Mana Confluence", WARD], [spell("{1}")])).life == 1


def test_life_gain_that_is_replaced_pays_for_nothing():
    text = "If a player would gain life, that player gains no life instead."
    card = spell("{1}{B/P}")
    assert paid(position([CHALICE], [card], life=1)).life == 2
    assert is_illegal(position([CHALICE, custom("Vortex", "Enchantment", text)], [card], life=1))


def test_floating_mana_from_a_card_in_hand_is_not_a_creatures():
    card = spell("{1}", "Spend only mana produced by creatures to cast this spell.")
    assert paid(position([], [card], mana_pool=[{"mana": "{G}", "from": "Llanowar Elves"}]))
    assert is_illegal(
        position([], [card], mana_pool=[{"mana": "{G}", "from": "Elvish Spirit Guide"}])
    )


def test_a_special_action_may_pay_life_where_abilities_may_not():
    text = "Players can't pay life or sacrifice nonland permanents to cast spells or activate "
    boar = custom("Boar", "Enchantment", text + "abilities.")
    channel = (
        "Until end of turn, any time you could activate a mana ability, you may pay 1 life. If you "
        "do, add {C}."
    )
    assert paid(position([boar], [spell("{3}")], effects=[{"text": channel}])).life == 3


def test_treasures_sacrificed_beforehand_count_as_artifacts_or_creatures():
    text = "for each other artifact or creature you've sacrificed this turn."
    card = spell("{6}{R}", "This spell costs {2} less to cast " + text)
    assert len(paid(position([{"token": "Treasure", "count": 3}], [card])).sacrificed) == 3
    assert paid(position(["Mountain"], [card], this_turn={"artifacts_sacrificed": 3}))
    assert is_illegal(position(["Mountain"], [card], this_turn={"artifacts_sacrificed": 2}))


def test_a_trigger_with_several_events_is_read():
    text = (
        "Whenever another creature dies, or a creature card is put into a graveyard from anywhere "
        "other than the battlefield, or a creature card leaves your graveyard, you gain 1 life."
    )
    picker = spell("{3}{B}", "This spell costs {3} less to cast if a creature died this turn.")
    assert play(position(["Pet"], [picker]))
    at = position(["Pet"], [picker], opponent=[custom("Watcher", "Creature", text)])
    assert is_illegal(at)


def test_a_creature_may_be_tapped_for_no_mana_to_become_a_target():
    sage = custom("Sage", "Creature", "{T}: Add {G} for each +1/+1 counter on this creature.")
    at = position([sage, "Swamp"], [spell("{B}", "Destroy target tapped creature.")])
    assert "Sage" in paid(at).tapped


HUSH = custom("Hush", "Creature", "Activated abilities of artifacts can't be activated.")
TOWER = custom("Tower", "Land", "{T}, Sacrifice a creature: Add {B}.")


@pytest.mark.parametrize(
    ("text", "hand", "card"),
    [
        ("You may cast this card from your graveyard.", [], "Star"),
        ("", [spell("{2}{B}{B}", "Delve")], "Spell"),
        (
            "When this artifact is put into a graveyard from the battlefield, draw a card.",
            [spell("{B}{B}", "Counter target triggered ability.", type_line="Instant")],
            "Spell",
        ),
    ],
)
def test_a_source_that_a_sacrifice_frees_has_side_effects_of_its_own(text, hand, card):
    star = custom("Star", "Artifact", f"Sacrifice this artifact: Add {{B}}.\n{text}", "{B}")
    assert paid(position([HUSH, TOWER, star], hand), card).sacrificed == ("Hush", "Star")


def test_a_counting_source_goes_between_two_sacrifices_to_float_nothing():
    cradle = custom("Nest", "Land", "{T}: Add {G} for each creature you control.")
    oven = "Sacrifice a creature: Add {R}.\nEscape—{4}{R}, Exile another card from your graveyard."
    tomb = custom("Pit", "Land", "{T}: Add {C}{C}.")
    battlefield = [cradle, tomb, custom("Oven", "Creature", oven), custom("Dog", "Creature")]
    assert not paid(position(battlefield), "Oven", action="cast").floating


PETAL = custom("Petal", "Artifact", "Sacrifice this artifact: Add {B}.")
FOUR_MANA_IN_ORDER = [
    custom("Ossuary", "Land", "{T}: Add {B} for each card in your graveyard."),
    PETAL,
    PETAL,
]


@pytest.mark.parametrize(
    ("change", "mana_cost", "verdict"),
    [
        ("{2} less", "{4}", "legal"),
        ("{2} less", "{6}", "unsure"),
        ("{2} less", "{7}", "illegal"),
        ("{3} more", "{1}", "legal"),
        ("{3} more", "{4}", "unsure"),
        ("{3} more", "{5}", "illegal"),
    ],
)
def test_a_price_in_doubt_is_weighed_against_what_an_order_can_make(change, mana_cost, verdict):
    text = "As this artifact enters, choose a card name.\n"
    horn = custom("Horn", "Artifact", f"{text}Spells with the chosen name cost {change} to cast.")
    at = position([*FOUR_MANA_IN_ORDER, horn], [spell(mana_cost)])
    assert [each.verdict for each in castable.why(at, "Spell")] == [verdict]


@pytest.mark.parametrize(("mana_cost", "verdict"), [("{4}", "unsure"), ("{5}", "illegal")])
def test_unread_text_may_pay_the_rest_where_an_order_makes_the_mana(mana_cost, verdict):
    odd = custom("Odd", "Enchantment", "Creatures you control that frobnicate are green.")
    card = extra(mana_cost, "sacrifice a green creature")
    at = position([*FOUR_MANA_IN_ORDER, custom("Dog", "Creature — Dog"), odd], [card])
    assert [each.verdict for each in castable.why(at, "Spell")] == [verdict]
