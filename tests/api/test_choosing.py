"""The objective, and the caller's own choices."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import castable
from castable.api.answers import legal_answer, pay_answer
from tests.api.asking import checked, extra, on, paid, play, position, same, spell
from tests.referee.tables import custom


def test_the_default_keeps_other_plays_affordable_whatever_their_timing():
    at = position(["2 Island", "2 Swamp"], [spell("{2}"), "Counterspell"])
    assert same(paid(at).tapped, "2 Swamp")


def test_life_comes_before_other_plays():
    assert (
        paid(position(["Island", "City of Brass"], [spell("{U}"), spell("{0}", name="Other")])).life
        == 0
    )
    at = position(["Island", "Ancient Tomb"], [spell("{1}"), "Opt"])
    assert paid(at).tapped == ("Island",)


def test_floating_mana_comes_before_steps():
    assert same(
        paid(position(["Black Lotus", "Sol Ring", "Swamp"], [spell("{1}")])).tapped, "Swamp"
    )
    assert same(paid(position(["Sol Ring", "2 Swamp"], [spell("{2}")])).tapped, "Sol Ring")


def test_a_land_is_tapped_before_it_is_sacrificed_if_that_keeps_a_play():
    at = position(["Island"], [extra("{0}", "sacrifice a land"), "Opt"])
    assert paid(at).floating == "{U}"


def test_a_further_land_is_tapped_if_the_mana_left_floating_keeps_a_play():
    at = position(["Rot Farm", "Island"], [spell("{1}{B}"), "Llanowar Elves"])
    assert paid(at).floating == "{G}"


def test_an_ability_is_stranded_when_its_source_is_sacrificed():
    at = position(["Shade", "Hill Giant", "2 Swamp"], ["Village Rites"])
    assert paid(at, "Village Rites").sacrificed == ("Hill Giant",)


def test_a_source_can_be_tapped_for_its_own_ability_that_is_to_stay_affordable():
    rock = custom("Rock", "Artifact", "{T}: Add {C}{C}{C}.\n{4}: Untap this artifact.")
    at = position([rock, "Lotus Petal", "Mox Opal"], [spell("{0}")])
    assert paid(at).tapped == ()
    at = position([rock, "Lotus Petal", "Mox Opal"], [spell("{1}")])
    assert paid(at).tapped == ("Mox Opal",)


def test_what_a_sacrifice_does_to_other_sources_is_counted():
    at = position(
        ["Verge", "Swamp", "Island"],
        [extra("{U}", "sacrifice a land"), spell("{B}{B}", name="Other")],
    )
    assert paid(at).sacrificed == ("Island",)
    at = position(
        ["Mox Opal", "2 Ornithopter", "Hill Giant"], [extra("{0}", "sacrifice a creature"), "Opt"]
    )
    payment = paid(at)
    assert (payment.sacrificed, payment.optimal) == (("Hill Giant",), True)


def test_tapping_the_target_beforehand_can_be_cheaper():
    text = "This spell costs {2} less to cast if it targets a tapped creature."
    at = position(
        ["Birds of Paradise", "2 Swamp"], [spell("{2}{B}", f"{text}\nDestroy target creature.")]
    )
    assert paid(at).tapped == ("Birds of Paradise",)


def test_the_target_is_tapped_beforehand_for_a_card_in_the_graveyard_too():
    text = "Destroy target tapped creature.\nFlashback {B}"
    assert paid(position(["Birds of Paradise"], graveyard=[spell("{B}", text)])).steps[0].before


def test_a_copy_is_not_listed_again_for_being_left_after_a_sacrifice():
    at = position(["Ashnod's Altar", "2 Shade", "Swamp"])
    assert len(play(at, "Shade").same_as) == 1


def test_a_cost_that_untaps_a_source_does_not_claim_to_be_optimal():
    adept = spell("", "{T}: Add {G}.\n{1}, {Q}: You gain 1 life.", "Adept", "Artifact")
    at = position(["Swamp", "Sol Ring", on("Adept", tapped=True)], [spell("{2}{B}")], [adept])
    payment = paid(at, "Adept")
    assert payment.tapped == ("Sol Ring",) or not payment.optimal


def test_a_dearer_cost_can_use_up_the_mana():
    payment = paid(position(["Krark-Clan Ironworks", "Medallion"], [spell("{2}")]))
    assert (payment.sacrificed, payment.floating) == (("Medallion",), "")


def test_keep_holds_up_cards_together():
    lands = ["Volcanic Island", "Island", "Mountain", "Swamp", "Ancient Tomb"]
    at = position(lands, [spell("{2}"), "Counterspell", "Shock"])
    assert same(paid(at, choices={"keep": ["Counterspell"]}).tapped, "Mountain", "Swamp")
    assert same(paid(at, choices={"keep": ["Counterspell", "Shock"]}).tapped, "Ancient Tomb")


def test_keep_that_cannot_be_met():
    at = position(["3 Island"], [spell("{2}"), "Counterspell"])
    assert paid(at, choices={"keep": "Counterspell"}) is None
    assert pay_answer(at, "Spell", keep=["Counterspell"])["plays"][0]["verdict"] == "illegal"


def test_keep_protects_the_card_and_its_pitch():
    at = position([], [extra("{0}", "discard a card"), "Force of Will", "Opt", "Duress"])
    assert paid(at, choices={"keep": ["Force of Will"]}).discarded == ("Duress",)


def test_keep_may_use_either_copy_of_a_card():
    at = position(
        ["3 Mountain"],
        [extra("{0}", "discard a card"), "Faithless Looting"],
        graveyard=["Faithless Looting"],
    )
    assert paid(at, choices={"keep": ["Faithless Looting"]}).discarded == ("Faithless Looting",)


def test_keep_counts_the_sources_as_they_are_afterwards():
    at = position(
        ["Verge", on("Swamp", tapped=True), on("Island", tapped=True)],
        [extra("{0}", "sacrifice a land"), "Duress"],
    )
    assert paid(at, choices={"keep": ["Duress"]}).sacrificed == ("Island",)


def test_keep_lowers_x():
    at = position(["3 Mountain", "2 Island"], ["Blaze", "Counterspell"])
    assert paid(at, "Blaze", {"keep": ["Counterspell"]}).x == 2


def test_spare_by_name_and_by_id():
    at = position([on("Swamp", id=1), on("Swamp", id=2), "City of Brass"], [spell("{B}")])
    assert paid(at, choices={"spare": ["Swamp"]}).tapped == ("City of Brass",)
    assert paid(at, choices={"spare": [1]}).steps[0].id == 2
    assert paid(at, choices={"spare": ["Swamp", "City of Brass"]}) is None


def test_spare_holds_beforehand_too():
    at = position(["Lion's Eye Diamond"], ["Opt"], graveyard=["Faithless Looting"])
    assert paid(at, "Faithless Looting", {"spare": ["Opt"]}) is None


def test_the_life_objective_gives_up_a_treasure():
    at = position(["Treasure", "City of Brass"], [spell("{B}")])
    assert paid(at, choices={"objective": "life"}).sacrificed == ("Treasure",)


def test_the_sources_objective_uses_the_fewest():
    at = position(["Ancient Tomb", "2 Swamp"], [spell("{2}")])
    assert paid(at, choices={"objective": "sources"}).tapped == ("Ancient Tomb",)


def test_the_flexible_objective_leaves_the_most_colours():
    at = position(["Birds of Paradise", "Bayou", "Swamp"], [spell("{2}")])
    assert same(paid(at, choices={"objective": "flexible"}).tapped, "Bayou", "Swamp")


def test_the_colors_objective_spends_the_most_colours():
    at = position(["3 Swamp", "Bayou", "Island"], [spell("{3}")])
    steps = paid(at, choices={"objective": "colors"}).steps
    assert steps[-1].mana == "{U}{B}{G}"


def test_the_callers_own_values():
    at = position([on("Swamp", id="a"), on("Swamp", id="b"), "Treasure"], [spell("{B}")])
    assert paid(at, choices={"values": {"Swamp": 5, "Treasure": 1}}).sacrificed == ("Treasure",)
    assert paid(at, choices={"values": {"Swamp": 5, "Treasure": 3, "b": 1}}).steps[0].id == "b"


def test_a_chosen_x():
    at = position(["4 Mountain"], ["Blaze"])
    assert paid(at, "Blaze", {"x": 1}).total_cost == "{1}{R}"
    assert paid(at, "Blaze", {"x": 4}) is None


def test_chosen_modes_and_targets_set_the_cost():
    at = position(["3 Swamp"], ["Borrowed Malevolence"], opponent=[on("Hill Giant", id=7)])
    name = "Borrowed Malevolence"
    assert paid(at, name).total_cost == "{B}"
    both = paid(at, name, {"modes": [1, 2], "targets": [7, 7]})
    assert (both.total_cost, both.modes, both.targets) == ("{2}{B}", (1, 2), (7, 7))
    assert paid(at, name, {"targets": ["opponent"]}) is None


def test_a_chosen_repeat_count():
    at = position(["5 Swamp"], ["Everflowing Chalice"])
    assert paid(at, "Everflowing Chalice", {"repeats": {"multikicker": 1}}).total_cost == "{2}"


def _all(at, card="Spell", engine="auto", **choices):
    chosen = play(at, card, engine)
    return [checked(at, chosen, payment) for payment in chosen.payments(**choices)]


@pytest.mark.parametrize("engine", ["auto", "cp-sat"])
def test_all_payments_are_minimal_distinct_and_best_first(engine):
    at = position(["3 Swamp", "Sol Ring", "Ancient Tomb", "Treasure"], [spell("{1}{B}")])
    assert [sorted(payment.tapped) for payment in _all(at, engine=engine)] == [
        ["Swamp", "Swamp"],
        ["Sol Ring", "Swamp"],
        ["Ancient Tomb", "Swamp"],
        ["Swamp", "Treasure"],
        ["Sol Ring", "Treasure"],
        ["Ancient Tomb", "Treasure"],
    ]


def test_all_payments_cover_each_way_to_meet_the_cost():
    assert [p.life for p in _all(position(["Swamp"], [spell("{B/P}")]))] == [0, 2]
    at = position(["5 Swamp"], graveyard=["Underworld Charger", "3 Opt", "2 Duress"])
    assert sorted(p.exiled.count("Opt") for p in _all(at, "Underworld Charger")) == [1, 2, 3]


def test_a_pain_land_is_listed_once_for_a_generic_symbol():
    assert [p.life for p in _all(position(["Llanowar Wastes"], [spell("{1}")]))] == [0]


def test_all_payments_include_those_begun_beforehand():
    at = position(["Lion's Eye Diamond", "3 Mountain"], graveyard=["Faithless Looting"])
    found = [(len(p.tapped), p.sacrificed) for p in _all(at, "Faithless Looting")]
    assert found == [(3, ()), (0, ("Lion's Eye Diamond",))]


def test_a_limit_on_the_list():
    at = position(["Swamp", "Island", "Forest"], [spell("{1}")])
    (listed,) = pay_answer(at, "Spell", all=True, limit=2)["plays"]
    assert (len(listed["payments"]), listed["more_payments"]) == (2, True)


@pytest.mark.parametrize("engine", ["auto", "cp-sat"])
def test_can_pay(engine):
    at = position(["Volcanic Island", "2 Island"], ["Counterspell", "Shock", "Opt"])
    assert castable.can_pay(at, ["Counterspell", "Shock"], engine=engine)
    assert not castable.can_pay(at, ["Counterspell", "Shock", "Opt"], engine=engine)
    assert not castable.can_pay(at, ["Opt", "Opt"], engine=engine)
    assert castable.can_pay(at, [play(at, "Opt"), "Shock"], engine=engine)
    assert castable.can_pay(at, [], engine=engine)


def test_can_pay_shares_one_signet_between_two_spells():
    assert castable.can_pay(
        position(["Wastes", "Izzet Signet"], ["Shock", "Opt"]), ["Shock", "Opt"]
    )


def test_can_pay_finds_the_order_in_which_costs_feed_each_other():
    at = position(["Pet"], [spell("{1}", "Delve"), "Duress"])
    assert castable.can_pay(at, ["Spell", "Duress"])


def test_can_pay_uses_a_copy_in_each_zone():
    at = position(["4 Mountain"], ["Faithless Looting"], graveyard=["Faithless Looting"])
    assert castable.can_pay(at, ["Faithless Looting"] * 2)
    assert not castable.can_pay(
        position(["4 Mountain"], ["Faithless Looting"]), ["Faithless Looting"] * 2
    )


def test_can_pay_with_a_source_that_works_only_beforehand():
    at = position(["Lion's Eye Diamond"], graveyard=["Faithless Looting"])
    assert castable.can_pay(at, ["Faithless Looting"])
    assert not castable.can_pay(position(["Lion's Eye Diamond"], ["Shock"]), ["Shock"])


def test_can_pay_uses_a_source_that_needs_priority_between_the_plays():
    at = position(["Lion's Eye Diamond", "Mountain"], ["Shock"], graveyard=["Faithless Looting"])
    assert castable.can_pay(at, ["Shock", "Faithless Looting"])
    assert castable.can_pay(at, ["Faithless Looting", "Shock"])


def test_a_creature_that_convoked_can_still_be_sacrificed_for_a_later_play():
    at = position(["Pet", "Swamp"], [spell("{1}", "Convoke"), spell("{B}{B}", name="Other")])
    assert paid(at).tapped == ("Pet",)


def test_the_life_that_another_play_would_pay_is_not_yours_to_lose():
    hand = ["Elvish Spirit Guide", "Grizzly Bears", spell("{1}{B/P}")]
    at = position([on("Pili-Pala", tapped=True), "Sol Ring"], hand, life=2)
    assert paid(at, "Grizzly Bears").floating == "{C}"


def _busy():
    lands = ["2 Bayou", "Volcanic Island", "City of Brass", "Sol Ring", "Dimir Signet", "Treasure"]
    hand = ["Blaze", "Counterspell", "Gurmag Angler", "Thrill of Possibility", "Grizzly Bears"]
    return position(lands, hand, graveyard=["Underworld Charger", "2 Opt", "2 Duress"])


def test_answers_use_the_callers_ids():
    at = position([on("Swamp", id=0), on("Ornithopter", id="x")], [on("Village Rites", id=9)])
    assert play(at, "Village Rites").id == 9
    assert [step.id for step in paid(at, "Village Rites").steps if step.id is not None] == [0, "x"]


def test_answers_do_not_depend_on_the_order_of_asking():
    backwards = [play.payment for play in reversed(castable.legal_plays(_busy()))]
    assert [play.payment for play in castable.legal_plays(_busy())] == backwards[::-1]
    assert legal_answer(_busy()) == legal_answer(_busy())


def test_positions_plays_and_payments_pickle():
    at = _busy()
    assert pickle.loads(pickle.dumps(at)) == at
    for each in castable.legal_plays(at):
        copy = pickle.loads(pickle.dumps(each))
        assert (copy, copy.payment) == (each, pickle.loads(pickle.dumps(each.payment)))


def test_plays_may_be_shared_between_threads():
    expected = [play.to_dict() for play in castable.legal_plays(_busy())]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(castable.Play.to_dict, castable.legal_plays(_busy()) * 3))
    assert found == expected * 3


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"x": -1}, "X must be a whole number"),
        ({"x": "2"}, "X must be a whole number"),
        ({"x": True}, "X must be a whole number"),
        ({"keep": ["Conterspell"]}, "did you mean 'Counterspell'"),
        ({"keep": [None]}, "None"),
        ({"spare": ["Nothing"]}, "matches 'Nothing'"),
        ({"spare": [["Bayou"]]}, "Bayou"),
        ({"objective": "cheap"}, "no objective 'cheap'"),
        ({"values": {"Bayou": -1}}, "value of 'Bayou'"),
        ({"values": ["Bayou"]}, "values"),
        ({"values": {"Bayou": 1}, "objective": "life"}, "cannot go with"),
        ({"repeats": {"multikicker": 1}}, "no repeatable cost"),
        ({"modes": ["first"]}, "a mode must be"),
        ({"targets": ["Nobody"]}, "matches 'Nobody'"),
        ({"targets": [{}]}, "{}"),
    ],
)
def test_bad_choices_are_named(choices, words):
    with pytest.raises(castable.ChoiceError, match=words):
        play(_busy(), "Blaze").pay(**choices)


def test_other_bad_arguments_are_named():
    with pytest.raises(castable.ChoiceError, match="no X"):
        play(_busy(), "Grizzly Bears").pay(x=1)
    with pytest.raises(castable.ChoiceError, match="no engine"):
        castable.legal_plays(_busy(), engine="greedy")
    with pytest.raises(castable.ChoiceError, match="only via: normal"):
        pay_answer(_busy(), "Blaze", via="escape")
