"""Each kind of cost, and what changes costs."""

import pytest

from castable.board.board import Board
from castable.casting import propose
from castable.legality.analysis import Analysis
from castable.legality.candidate import Candidate
from castable.legality.ruling import Ruling
from castable.payment.solve import Payer
from castable.structs import replace
from castable_models.vocabulary.costs import PayManaCost
from tests.api.asking import extra, is_illegal, on, paid, play, position, same, spell
from tests.referee.tables import custom


def adept(cost, type_line="Creature — Elf"):
    return custom("Adept", type_line, f"{cost}: You gain 1 life.")


def test_delve_pays_only_generic_mana():
    at = position(["Swamp", "Island"], ["Gurmag Angler"], graveyard=["5 Opt"])
    payment = paid(at, "Gurmag Angler")
    assert (payment.total_cost, len(payment.exiled)) == ("{6}{B}", 5)
    assert is_illegal(position(["Island"], ["Gurmag Angler"], graveyard=["9 Opt"]), "Gurmag Angler")


def test_a_petal_pays_and_is_then_delved():
    payment = paid(position(["Lotus Petal"], [spell("{1}{B}", "Delve")]))
    assert payment.sacrificed == payment.exiled == ("Lotus Petal",)
    assert is_illegal(position(["Treasure"], [spell("{1}{B}", "Delve")]))


def test_a_card_is_not_both_delved_and_exiled():
    both = spell(
        "{1}", "Delve\nAs an additional cost to cast this spell, exile a card from your graveyard."
    )
    assert is_illegal(position([], [both], graveyard=["Opt"]))
    assert same(paid(position([], [both], graveyard=["2 Opt"])).exiled, "2 Opt")


def test_convoke_pays_with_a_creatures_colour():
    new = on("Walking Corpse", summoning_sick=True)
    assert paid(position([new, "Ornithopter"], [spell("{1}{B}", "Convoke")]))
    assert is_illegal(position(["Grizzly Bears", "Ornithopter"], [spell("{1}{B}", "Convoke")]))


def test_an_elf_is_not_tapped_for_both_mana_and_convoke():
    assert is_illegal(position(["Llanowar Elves"], [spell("{1}{G}", "Convoke")]))


def test_a_creature_sacrificed_for_mana_cannot_convoke():
    assert is_illegal(position(["Pet"], [spell("{2}", "Convoke")]))


def test_improvise_taps_artifacts():
    payment = paid(
        position(["2 Island", "3 Bonesplitter"], ["Reverse Engineer"]), "Reverse Engineer"
    )
    assert same(payment.tapped, "2 Island", "3 Bonesplitter")


def test_affinity_counts_the_treasure_that_then_pays():
    payment = paid(position(["Treasure", "3 Ornithopter"], ["Thoughtcast"]), "Thoughtcast")
    assert (payment.total_cost, payment.sacrificed) == ("{U}", ("Treasure",))


def test_emerge_takes_off_the_mana_value():
    at = position(["2 Island", "Hill Giant", "Ornithopter"], ["Wretched Gryff"])
    payment = paid(at, "Wretched Gryff", via="emerge")
    assert (payment.total_cost, payment.sacrificed) == ("{1}{U}", ("Hill Giant",))


def test_offering_takes_off_coloured_mana_too():
    at = position(["4 Mountain", "Goblin Electromancer"], ["Patron of the Akki"])
    assert paid(at, "Patron of the Akki").total_cost == "{3}{R}"


def test_harmonize_taps_one_creature():
    at = position(["2 Island", "Hill Giant", "Grizzly Bears"], graveyard=["Winternight Stories"])
    payment = paid(at, "Winternight Stories")
    assert payment.total_cost == "{1}{U}"
    assert same(payment.tapped, "2 Island", "Hill Giant")


def test_waterbend_taps_artifacts_and_creatures():
    at = position(["Flexible Waterbender", "Ornithopter", "Island"])
    assert len(paid(at, "Flexible Waterbender").tapped) == 3
    assert is_illegal(position(["3 Ornithopter"], [extra("{1}", "waterbend {2}")]))


# The cost, what the position needs for it, and a position that just falls short.
OTHER_COSTS = {
    "pay 3 life": ({"life": 3}, {"life": 2}),
    "pay {E}{E}": ({"counters": {"energy": 2}}, {"counters": {"energy": 1}}),
    "sacrifice a creature": ({"battlefield": ["Ornithopter"]}, {"opponent": ["Ornithopter"]}),
    "discard a card": ({"hand": ["Opt"]}, {}),
    "discard a card at random": ({"hand": ["Opt"]}, {}),
    "exile a creature card from your graveyard": ({"graveyard": ["Pet"]}, {"graveyard": ["Opt"]}),
    "return a land you control to its owner's hand": ({"battlefield": ["Swamp"]}, {}),
    "reveal a blue card from your hand": ({"hand": ["Opt"]}, {"hand": ["Duress"]}),
    "tap an untapped creature you control": (
        {"battlefield": [on("Hill Giant", summoning_sick=True)]},
        {"battlefield": [on("Hill Giant", tapped=True)]},
    ),
    "remove a +1/+1 counter from a creature you control": (
        {"battlefield": [on("Hill Giant", counters={"+1/+1": 1})]},
        {"battlefield": ["Hill Giant"]},
    ),
    "collect evidence 6": ({"graveyard": ["Hill Giant", "2 Opt"]}, {"graveyard": ["5 Opt"]}),
    "discard a card or pay 3 life": ({"life": 3}, {"life": 2}),
    "mill two cards": ({"library": ["2 Opt"]}, {"library": ["Opt"]}),
}


@pytest.mark.parametrize("words", OTHER_COSTS)
def test_costs_other_than_mana(words):
    enough, short = (
        position(**{**you, "hand": [extra("{0}", words), *you.get("hand", ())]})
        for you in OTHER_COSTS[words]
    )
    assert paid(enough).optimal
    assert is_illegal(short)


def test_a_creature_is_tapped_for_mana_and_then_sacrificed():
    payment = paid(position(["Birds of Paradise"], ["Village Rites"]), "Village Rites")
    assert payment.tapped == payment.sacrificed == ("Birds of Paradise",)
    assert is_illegal(position(["Pet"], ["Village Rites"]), "Village Rites")


def test_a_land_does_not_pay_for_its_own_tap_ability():
    assert is_illegal(position(["Manor"]), "Manor")
    assert same(paid(position(["2 Manor"]), "Manor").tapped, "2 Manor")


def test_either_or_takes_life_before_a_card():
    payment = paid(position([], [extra("{0}", "discard a card or pay 3 life"), "Opt"]))
    assert (payment.life, payment.discarded) == (3, ())


def test_a_random_discard_comes_after_the_other_costs():
    text = "Delve\nAs an additional cost to cast this spell, discard a card at random."
    payment = paid(position([], [spell("{1}", text), "Opt"], graveyard=["Duress"]))
    assert [step.do for step in payment.steps] == ["delve", "discard"]
    assert is_illegal(position([], [spell("{1}", text), "Opt"]))


def test_the_hand_is_discarded_after_other_costs_have_used_it():
    text = "Evoke—Exile a blue card from your hand.\n"
    text += "As an additional cost to cast this spell, discard your hand."
    payment = paid(position([], [spell("{1}", text, type_line="Creature"), "Opt", "Duress"]))
    assert (payment.exiled, payment.discarded) == (("Opt",), ("Duress",))


def test_a_source_cannot_be_sacrificed_before_its_own_ability():
    digs = adept("Exile two cards from your graveyard")
    assert is_illegal(position(["Ashnod's Altar", digs, "Hill Giant"]), "Adept")
    assert paid(position(["Ashnod's Altar", digs, "2 Hill Giant"]), "Adept").steps[0].before


def test_a_permanent_that_paid_for_mana_no_longer_changes_that_mana():
    at = position(["Krark-Clan Ironworks", "Lattice"], [spell("{2}{B}")])
    assert is_illegal(at)


def test_the_top_card_of_the_graveyard_is_the_very_one():
    graveyard = [on("Pet", id="deep"), "Hill Giant", on("Pet", id="top"), "Opt"]
    at = position([adept("Exile the top creature card of your graveyard")], graveyard=graveyard)
    assert [step.id for step in paid(at, "Adept").steps] == ["top"]


def test_unattaching_needs_it_to_be_attached():
    gear = adept("Unattach this Equipment", "Artifact — Equipment")
    assert is_illegal(position([gear, "Hill Giant"]), "Adept")
    worn = [on("Adept", attached_to="g"), on("Hill Giant", id="g")]
    assert paid(position(worn, cards=[gear]), "Adept")


def test_crew_counts_a_pilots_bonus():
    text = "This creature crews Vehicles as though its power were 2 greater."
    cart = custom("Cart", "Artifact — Vehicle", "Crew 3", power="3", toughness="3")
    assert paid(position([cart, custom("Pilot", "Creature — Pilot", text)]), "Cart")
    assert is_illegal(position([cart, "Grizzly Bears"]), "Cart")


def test_a_counter_goes_on_a_creature_that_survives_it():
    blight = extra("{0}", "put a -1/-1 counter on a creature you control")
    assert (
        paid(position(["Gladecover Scout", "Hill Giant"], [blight])).steps[0].card == "Hill Giant"
    )


def test_a_cost_of_an_unknown_kind_is_never_free():
    board = Board(position([adept("{1}")])._state)
    proposal = replace(propose(board)[0], costs=(PayManaCost(),))
    assert Ruling(Candidate(Analysis(board, Payer()), proposal)).verdict == "unsure"


# The card, how it is cast, the battlefield, and the total cost.
WAYS = [
    ("Burst Lightning", {"options": ("kicker",)}, ["5 Mountain"], "{4}{R}"),
    ("Capsize", {"options": ("buyback",)}, ["6 Island"], "{4}{U}{U}"),
    ("Barbed Lightning", {"options": ("entwine",)}, ["5 Mountain", "Hill Giant"], "{4}{R}"),
    ("Candy Grapple", {"options": ("bargain",)}, ["2 Swamp", "Ornithopter"], "{1}{B}"),
    ("A Little Chat", {"options": ("casualty",)}, ["2 Island", "Hill Giant"], "{1}{U}"),
    ("Three Steps Ahead", {}, ["3 Island"], "{2}{U}"),
    ("Mulldrifter", {"via": "evoke"}, ["3 Island"], "{2}{U}"),
    ("Zurgo Bellstriker", {"via": "dash"}, ["2 Mountain"], "{1}{R}"),
    ("Mayhem Patrol", {"via": "blitz"}, ["2 Mountain"], "{1}{R}"),
    ("Cyclonic Rift", {"via": "overload"}, ["7 Island"], "{6}{U}"),
    ("Nyxborn Rollicker", {"via": "bestow"}, ["2 Mountain", "Hill Giant"], "{1}{R}"),
    ("Nova Hellkite", {"via": "warp"}, ["3 Mountain"], "{2}{R}"),
    ("Fireblast", {"via": "alternative"}, ["2 Mountain"], "{0}"),
    ("Hill Giant", {"via": "alternative"}, ["Omniscience", "Sphere of Resistance", "Swamp"], "{1}"),
]


@pytest.mark.parametrize(("card", "way", "battlefield", "cost"), WAYS, ids=[w[0] for w in WAYS])
def test_optional_and_alternative_costs(card, way, battlefield, cost):
    assert paid(position(battlefield, [card]), card, **way).total_cost == cost
    assert is_illegal(position(battlefield[:-1], [card]), card, **way)


def test_a_pitch_spell_cannot_pitch_itself():
    def facing(*hand):
        return position([], ["Force of Will", *hand], stack=["Shock"])

    payment = paid(facing("Opt"), "Force of Will")
    assert (payment.exiled, payment.life) == (("Opt",), 1)
    assert is_illegal(facing("Duress"), "Force of Will")


def test_multikicker_is_a_range():
    chalice = play(position(["5 Swamp"], ["Everflowing Chalice"]), "Everflowing Chalice")
    assert (chalice.repeats["multikicker"].max, chalice.total_cost) == (2, "{4}")


def test_a_free_cast_has_no_x():
    assert play(position(["Omniscience"], ["Blaze"]), "Blaze").x is None


# What is on the battlefield, the printed cost, and the total.
CHANGES = {
    "increase": (["Thalia, Guardian of Thraben"], "{B}", "{1}{B}"),
    "generic reduction": (["2 Medallion"], "{1}{B}", "{B}"),
    "increase before reduction": (["Medallion", "Sphere of Resistance"], "{B}", "{B}"),
    "coloured reduction": (["Edge"], "{1}{B}{B}", "{1}{B}"),
    "coloured only": (["Edge"], "{1}{G}", "{1}{G}"),
    "coloured spills": (["Totem"], "{1}{B}", "{B}"),
    "the payer picks the hybrid half": (["Edge"], "{1}{B/G}", "{1}"),
    "a two-brid symbol is reduced": (["2 Medallion"], "{2/W}", "{0}"),
    "minimum": (["Trinisphere"], "{B}", "{2}{B}"),
    "minimum after reduction": (["Trinisphere", "2 Medallion"], "{3}{B}", "{2}{B}"),
    "tapped minimum": ([on("Trinisphere", tapped=True)], "{B}", "{B}"),
}


@pytest.mark.parametrize(("permanents", "printed", "total"), CHANGES.values(), ids=CHANGES)
def test_increases_and_reductions(permanents, printed, total):
    assert paid(position([*permanents, "4 Bayou"], [spell(printed)])).total_cost == total


def test_trinisphere_does_not_count_life():
    payment = paid(position(["Trinisphere", "3 Island"], [spell("{1}{B/P}")]))
    assert (payment.total_cost, payment.life) == ("{3}", 2)


def test_a_symbol_is_shown_as_printed_unless_the_choice_mattered():
    assert paid(position(["Trinisphere", "3 Swamp"], [spell("{B/P}")])).total_cost == "{2}{B}"
    assert paid(position(["Medallion", "3 Swamp"], [spell("{2}{B/P}")])).total_cost == "{1}{B/P}"


def test_a_reduction_leaves_mana_value_alone_and_pays_for_x():
    blaze = play(position(["Goblin Electromancer", "2 Mountain"], ["Blaze"]), "Blaze")
    assert (blaze.x.max, blaze.total_cost, blaze.mana_value) == (2, "{1}{R}", 3)


def test_a_reduction_that_depends_on_x():
    text = "Spells you cast with mana value 4 or greater cost {2} less to cast."
    x = play(position([custom("Lodge", "Artifact", text), "2 Mountain"], ["Blaze"]), "Blaze").x
    assert (x.min, x.max, x.gaps) == (0, 3, (2,))


def test_a_reduction_that_depends_on_the_target():
    text = "This spell costs {2} less to cast if it targets a tapped creature."
    creatures = [on("Hill Giant", id="up"), on("Hill Giant", id="down", tapped=True)]
    at = position(["Swamp"], [spell("{2}{B}", f"{text}\nDestroy target creature.")], (), creatures)
    assert paid(at).targets == ("down",)
    assert play(at).pay(targets=["up"]) is None


def test_commander_tax():
    assert (
        paid(position(["6 Bayou"], command=[on("Chief", casts=2)]), "Chief").total_cost
        == "{4}{B}{G}"
    )
    assert is_illegal(position(["5 Bayou"], command=[on("Chief", casts=2)]), "Chief")


def test_modifiers_for_activated_abilities():
    assert paid(position([adept("{2}"), "Grounds", "Swamp"]), "Adept").total_cost == "{1}"
    assert paid(position([adept("{T}"), "Field", "Swamp"]), "Adept").total_cost == "{1}"


@pytest.mark.parametrize(
    ("change", "chosen", "mana_cost", "cost", "codes"),
    [
        ("less", None, "{2}{G}", "{2}{G}", ["hidden"]),
        ("more", None, "{2}{G}", "{3}{G}", ["hidden"]),
        ("less", None, "{G}", "{G}", []),
        ("less", "Elf", "{2}{G}", "{1}{G}", []),
        ("less", "Dog", "{2}{G}", "{2}{G}", []),
    ],
)
def test_a_legal_play_says_that_it_may_cost_less(change, chosen, mana_cost, cost, codes):
    text = "As this artifact enters, choose a creature type.\n"
    text += f"Creature spells of the chosen type cost {{1}} {change} to cast."
    horn = on("Horn", chosen=chosen) if chosen else "Horn"
    elf = spell(mana_cost, type_line="Creature — Elf")
    at = position(["4 Forest", horn], [elf], [custom("Horn", "Artifact", text)])
    found = play(at)
    assert (found.total_cost, [each.code for each in found.reasons]) == (cost, codes)
    assert at.apply(found) != at
