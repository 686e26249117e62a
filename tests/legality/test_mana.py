"""Each kind of symbol and of mana source."""

import pytest

import castable
from tests.api.asking import extra, is_illegal, on, paid, play, position, same, spell
from tests.referee.tables import custom

SPRAWL = [on("Forest", id="f"), on("Utopia Sprawl", attached_to="f", chosen="black")]
TRON = ["Urza's Mine", "Urza's Power Plant", "Urza's Tower"]

# The battlefield, a cost that it pays, and one that it does not.
REACH = {
    "colours": (["Bayou", "Swamp"], "{B}{G}", "{G}{G}"),
    "colourless": (["Wastes", "City of Brass"], "{C}{U}", "{C}{C}"),
    "snow": (["Snow-Covered Swamp", "Swamp"], "{S}{B}", "{S}{S}"),
    "hybrid": (["Swamp", "Island"], "{B/G}{U/R}", "{B/G}{B/G}"),
    "two-brid": (["Plains", "2 Swamp"], "{2/W}{2/W}", "{2/W}{2/W}{2/W}"),
    "several mana": (["Sol Ring", "Rot Farm"], "{2}{B}{G}", "{B}{B}"),
    "three of one colour": (["Black Lotus"], "{U}{U}{U}", "{U}{B}"),
    "signet": (["Swamp", "Azorius Signet"], "{W}{U}", "{W}{B}"),
    "signets in a chain": (["Wastes", "Dimir Signet", "Simic Signet"], "{B}{G}{U}", "{4}"),
    "signets cannot start each other": (["Dimir Signet", "Simic Signet"], "{0}", "{1}"),
    "filter land": (["Island", "Sunken Ruins"], "{B}{B}", "{B}{B}{1}"),
    "filter land needs its colour": (["Forest", "Sunken Ruins"], "{G}{C}", "{B}"),
    "altar": (["Ashnod's Altar", "Llanowar Elves"], "{2}{G}", "{4}"),
    "drum": (["Springleaf Drum", "Llanowar Elves"], "{U}", "{2}"),
    "drum with a new creature": (
        ["Springleaf Drum", on("Pet", summoning_sick=True)],
        "{U}{B}",
        "{3}",
    ),
    "counters": ([on("Pentad Prism", counters={"charge": 2})], "{W}{U}", "{3}"),
    "storage": ([on("Vault", counters={"storage": 3})], "{B}{B}{B}", "{4}"),
    "once a turn": (["Wall of Roots"], "{G}", "{2}"),
    "verge": (["Verge", "Swamp"], "{B}{B}", "{3}"),
    "verge without its land": (["Verge", "Island"], "{G}{U}", "{B}"),
    "metalcraft": (["Mox Opal", "Ornithopter", "Treasure"], "{W}{U}", "{3}"),
    "no metalcraft": (["Mox Opal", "Treasure"], "{W}", "{2}"),
    "tron": (TRON, "{7}", "{8}"),
    "part of tron": (TRON[1:], "{2}", "{3}"),
    "cradle before the altar": (["Gaea's Cradle", "Ashnod's Altar", "2 Ornithopter"], "{6}", "{7}"),
    "nykthos": (["Nykthos, Shrine to Nyx", "Sol Ring", "3 Walking Corpse"], "{B}{B}{B}", "{4}"),
    "reflecting pool": (["Reflecting Pool", on("Bayou", tapped=True)], "{G}", "{U}"),
    "two reflecting pools": (["2 Reflecting Pool"], "{0}", "{1}"),
    "lantern": (["Chromatic Lantern", "Wastes"], "{W}{U}", "{3}"),
    "rite": (["Cryptolith Rite", "2 Grizzly Bears"], "{W}{U}", "{3}"),
    "urborg": (["Urborg, Tomb of Yawgmoth", "Wastes"], "{B}{B}", "{3}"),
    "sprawl": (SPRAWL, "{B}{G}", "{G}{G}"),
    "reflection": (["Mana Reflection", "Bayou", "Sol Ring"], "{4}{B}{B}", "{B}{G}"),
    "powerstone": (["Powerstone", "Swamp"], "{B}", "{2}"),
    "powerstone feeds a signet": (["Powerstone", "Dimir Signet"], "{U}{B}", "{3}"),
    "as though": (["Lattice", "2 Swamp"], "{W}{U}", "{C}"),
    "summoning sick": ([on("Llanowar Elves", summoning_sick=True)], "{0}", "{G}"),
    "haste": ([on("Runner", summoning_sick=True)], "{G}", "{2}"),
    "doubling cube": (["Doubling Cube", "7 Swamp"], "{8}", "{9}"),
    "untapping": ([on("Pili-Pala", tapped=True), "Sol Ring"], "{U}", "{U}{1}"),
}


@pytest.mark.parametrize(("battlefield", "within", "beyond"), REACH.values(), ids=REACH)
def test_what_the_sources_can_pay(battlefield, within, beyond):
    assert paid(position(battlefield, [spell(within)])).optimal
    assert is_illegal(position(battlefield, [spell(beyond)]))


def test_phyrexian_mana_takes_life_only_when_it_must():
    assert paid(position(["3 Swamp"], [spell("{1}{B/P}{B/P}")])).life == 0
    assert paid(position(["Swamp", "Island"], [spell("{1}{B/P}{B/P}")])).life == 2


def test_life_may_be_paid_down_to_zero_and_no_further():
    assert paid(position([], [spell("{B/P}")], life=2)).lethal
    assert is_illegal(position([], [spell("{B/P}")], life=1))
    assert is_illegal(position(["Mana Confluence"], [spell("{1}{B/P}")], life=2))


def test_damage_is_never_limited():
    payment = paid(position(["Ancient Tomb"], [spell("{2}")], life=1))
    assert (payment.life, payment.lethal) == (2, True)


def test_a_pain_land_makes_colourless_for_the_generic_part():
    assert paid(position(["Llanowar Wastes", "Swamp"], [spell("{1}{B}")])).life == 0


def test_city_of_brass_hurts_only_after_the_life_is_paid():
    assert paid(position(["City of Brass"], [spell("{1}{B/P}")], life=2)).life == 3


def test_floating_mana_goes_first():
    payment = paid(position(["2 Swamp"], [spell("{1}{B}")], mana_pool="G"))
    assert (payment.tapped, payment.floating) == (("Swamp",), "")


def test_floating_mana_keeps_its_restriction():
    pool = [{"mana": "{C}{C}", "from": "Eldrazi Temple"}]
    assert is_illegal(position([], [spell("{2}")], mana_pool=pool))
    assert paid(position([], [spell("{2}", type_line="Creature — Eldrazi")], mana_pool=pool))


def test_a_treasure_is_tapped_and_sacrificed_and_comes_after_life():
    payment = paid(position(["Treasure"], [spell("{B}")]))
    assert payment.tapped == payment.sacrificed == ("Treasure",)
    assert paid(position(["Treasure", "City of Brass"], [spell("{B}")])).life == 1
    assert paid(position(["Treasure", "City of Brass"], [spell("{B}")], life=1)).life == 0


def test_a_spirit_guide_pays_from_the_hand_but_not_for_itself():
    assert paid(position([], ["Elvish Spirit Guide", spell("{G}")])).exiled
    assert is_illegal(position(["2 Forest"], ["Elvish Spirit Guide"]), "Elvish Spirit Guide")
    assert paid(position(["2 Forest"], ["2 Elvish Spirit Guide"]), "Elvish Spirit Guide").exiled


def test_a_creature_card_is_no_creature():
    picky = spell("{2}", "Spend only mana produced by creatures to cast this spell.")
    assert is_illegal(position(["Llanowar Elves"], ["Elvish Spirit Guide", picky]))
    assert paid(position(["2 Llanowar Elves"], [picky]))


def test_command_tower_makes_the_commanders_colours():
    assert paid(position(["Command Tower"], [spell("{G}")], command=["Chief"]))
    assert is_illegal(position(["Command Tower"], [spell("{U}")], command=["Chief"]))


def test_cavern_makes_colour_only_for_the_chosen_type():
    cavern = [on("Cavern of Souls", chosen="Elf")]
    assert paid(position(cavern, ["Llanowar Elves"]), "Llanowar Elves")
    assert is_illegal(position(cavern, ["Birds of Paradise"]), "Birds of Paradise")


def test_energy_is_spent_once():
    assert paid(position(["2 Aether Hub"], [spell("{1}{U}")], counters={"energy": 1}))
    assert is_illegal(position(["2 Aether Hub"], [spell("{U}{U}")], counters={"energy": 1}))


def test_the_largest_x():
    x = play(position(["3 Mountain", "Sol Ring", "Izzet Signet"], ["Blaze"]), "Blaze").x
    assert (x.min, x.max, x.value) == (0, 5, 5)
    assert play(position(["5 Swamp"], ["Walking Ballista"]), "Walking Ballista").x.max == 2


def test_the_shown_x_is_the_largest_that_is_not_lethal():
    x = play(position(["2 Mountain", "Ancient Tomb"], ["Blaze"], life=2), "Blaze").x
    assert (x.max, x.value) == (3, 1)


def test_a_larger_x_can_earn_mana_that_a_smaller_cannot_use():
    text = (
        "{T}: Add {R}{R}{R}{R}. Spend this mana only to cast spells with mana value 4 or greater."
    )
    forge = custom("Forge", "Land", text)
    assert play(position([forge], ["Blaze"]), "Blaze").x == castable.Range(3, 3, 3)
    assert play(position([forge, "Mountain"], ["Blaze"]), "Blaze").x == castable.Range(
        0, 4, 4, gaps=(1, 2)
    )


def test_a_larger_x_can_earn_convoke():
    hall = custom(
        "Hall", "Enchantment", "Spells you cast with mana value 3 or greater have convoke."
    )
    at = position([hall, "3 Grizzly Bears"], [spell("{X}{G}")])
    assert play(at).x == castable.Range(2, 2, 2)
    assert same(paid(at).tapped, "3 Grizzly Bears")


def test_only_some_mana_may_pay_for_x():
    drain = spell("{X}{1}", "Spend only black mana on X.")
    assert play(position(["2 Swamp", "3 Island"], [drain])).x.max == 2
    assert play(position(["2 Swamp", "3 Island", "Lattice"], [drain])).x.max == 4


def test_a_reduction_comes_off_the_fussy_x_even_under_a_minimum():
    drain = spell("{X}", "Spend only black mana on X.")
    assert paid(position(["3 Island", "Medallion", "Trinisphere"], [drain])).x == 1


def test_a_loop_gives_an_unbounded_x():
    at = position(["Engine", "Mountain"], ["Blaze"])
    assert play(at, "Blaze").x.max is None
    assert paid(at, "Blaze", {"x": 25}).x == 25


def test_a_loop_through_two_permanents():
    tapper = custom("Architect", "Artifact", "Tap an untapped creature you control: Add {C}{C}.")
    at = position(["Pili-Pala", tapper], ["Blaze"])
    assert play(at, "Blaze").x.max is None
    assert paid(at, "Blaze", {"x": 6}).x == 6


def test_a_loop_can_be_run_for_hundreds_of_rounds():
    engine = custom("Engine", "Artifact", "{T}: Add {C}{C}.\n{1}, {Q}: Add {C}.")
    at = position([engine], [spell("{200}")])
    assert len(play(at).payment.steps) > 150


def test_a_loop_that_gains_nothing_is_bounded():
    assert play(position(["Sieve", "4 Mountain"], ["Blaze"]), "Blaze").x.max == 3


def test_doubling_cube_doubles_what_is_left():
    assert play(position(["Doubling Cube", "9 Mountain"], ["Blaze"]), "Blaze").x.max == 11
    assert play(position(["2 Doubling Cube", "8 Mountain"], ["Blaze"]), "Blaze").x.max == 13


def test_lions_eye_diamond_cannot_pay_for_a_card_in_hand():
    assert is_illegal(position(["Lion's Eye Diamond"], [spell("{B}")]))


def test_lions_eye_diamond_pays_for_the_card_that_it_discards():
    at = position(["Lion's Eye Diamond"], ["Faithless Looting", "Opt"])
    payment = paid(at, "Faithless Looting", via="flashback")
    assert same(payment.discarded, "Faithless Looting", "Opt")
    assert payment.steps[0].before


def test_two_diamonds_both_pay():
    at = position(["2 Lion's Eye Diamond"], graveyard=[spell("{B}", "Flashback {4}{B}{G}")])
    assert len(paid(at).sacrificed) == 2


def test_a_source_that_takes_the_whole_hand_can_be_used_while_casting():
    pit = custom("Pit", "Artifact", "{T}, Discard your hand: Add {B}{B}.")
    assert paid(position([pit], [spell("{B}{B}"), "Opt"])).discarded == ("Opt",)


def test_the_card_itself_can_be_revealed_beforehand():
    text = "{T}: Reveal any number of artifact cards in your hand. "
    worker = custom("Worker", "Artifact", text + "Add {C}{C} for each card revealed this way.")
    at = position([worker], [spell("{4}", type_line="Artifact"), "Ornithopter"])
    assert paid(at).steps[0].before
    assert is_illegal(position([worker], [spell("{4}"), "Ornithopter"]))


def test_the_card_itself_counts_in_the_graveyard_only_beforehand():
    crypt = custom("Crypt", "Land", "{T}: Add {B} for each black card in your graveyard.")
    at = position(
        [crypt], graveyard=[spell("{B}", "Flashback {B}{B}") | {"colors": ["B"]}, "Duress"]
    )
    assert paid(at).steps[0].before


def test_a_card_that_is_kept_cannot_count_the_one_that_was_cast():
    at = position(["Worker", "Swamp"], [spell("{B}"), "Mind Stone"])
    assert paid(at, choices={"keep": ["Mind Stone"]}).floating == "{C}{C}"


def test_counting_the_graveyard_leaves_a_spell_in_the_hand_decided():
    crypt = custom("Crypt", "Land", "{2}, {T}: Add {B} for each black card in your graveyard.")
    lands = [crypt, "Bayou", "Island", "Forest", "Swamp", "Plains", "Mountain", "Wastes"]
    assert paid(position(lands, [spell("{8}")], graveyard=["3 Duress"])).optimal
    assert is_illegal(position(lands, [spell("{9}")], graveyard=["3 Duress"]))


def test_a_source_that_adds_nothing_still_reaches_the_graveyard():
    text = "{T}, Sacrifice this artifact: Add {B} for each petal counter on this artifact."
    bud = custom("Bud", "Artifact", text, "{2}")
    assert paid(position([bud, "Swamp"], [extra("{B}", "collect evidence 2")])).exiled == ("Bud",)
    assert is_illegal(position([bud, "Swamp"], [extra("{B}", "collect evidence 3")]))


def test_what_exiles_instead_may_be_sacrificed_first():
    text = "{4}: Return this card from your graveyard to your hand."
    lich = custom("Lich", "Creature — Zombie", text)
    at = position(["Ashnod's Altar", "Peace", lich])
    assert paid(at, "Lich").sacrificed == ("Peace", "Lich")


def test_life_that_cannot_be_gained_cannot_be_paid():
    hand, ban = [spell("{1}{B/P}")], custom("Ban", "Enchantment", "Players can't gain life.")
    assert paid(position(["Chalice"], hand, life=1)).lethal
    assert is_illegal(position(["Chalice", ban], hand, life=1))


def test_a_doubt_about_where_a_creature_goes_leaves_other_payments_alone():
    text = "Target creature gets -1/-1. If that creature would die this turn, exile it instead."
    mark = spell("{B}", text, name="Mark", type_line="Instant")
    at = position(["Llanowar Elves", "Pet"], [spell("{G}")], [mark], effects=["Mark"])
    assert paid(at).tapped == ("Llanowar Elves",)


def test_ironworks_eats_the_cage_beforehand():
    board = ["Krark-Clan Ironworks", "Grafdigger's Cage", "Mountain"]
    payment = paid(position(board, graveyard=["Faithless Looting"]), "Faithless Looting")
    assert (payment.sacrificed, payment.steps[0].before) == (("Grafdigger's Cage",), True)
    theirs = position(board[::2], graveyard=["Faithless Looting"], opponent=[board[1]])
    assert is_illegal(theirs, "Faithless Looting")


def test_a_trigger_set_off_beforehand_stops_a_sorcery():
    dies = custom("Mourner", "Creature — Elf", "When this creature dies, draw a card.")
    cheaper = "This spell costs {2} less to cast if a creature died this turn."
    assert paid(position(["Ashnod's Altar", dies], [spell("{4}", cheaper, type_line="Instant")]))
    assert is_illegal(position(["Ashnod's Altar", dies], [spell("{4}", cheaper)]))


def test_a_source_that_lacks_the_cards_for_its_cost_sets_off_no_search():
    palace = custom("Palace", "Land", "{1}, {T}, Exile seven cards from your graveyard: Add {U}.")
    lands = ["Reflecting Pool", "Forest", "Island", "Swamp", "Plains", "Mountain", "Bayou", palace]
    chosen = play(position(lands, [spell("{2}{G}"), "Opt", "Counterspell"], graveyard=["Opt"]))
    assert chosen.payment.optimal
    assert "cp-sat" not in chosen._ruling.candidate.analysis.payer.answered


def test_orders_that_give_up_more_than_the_best_payment_are_not_searched():
    elves = [custom(f"Elf {n}", "Creature — Elf", "", f"{{{n}}}") for n in range(9)]
    at = position([*elves, "Ashnod's Altar", "Gaea's Cradle", "Polluted Delta"], ["Opt"])
    payment = play(at, "Polluted Delta").payment
    assert (payment.sacrificed, payment.optimal) == (("Polluted Delta",), True)
